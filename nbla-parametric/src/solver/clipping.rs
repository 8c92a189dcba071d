//! Clipping gradients by their norm.

use nbla_core::primitives::{Reduction, concatenate, map, map_sum, reduce};
use nbla_core::{Array, DType, Result, Shape, ensure, formula};

/// The limits on each gradient's norm, and on the norm of them all.
#[derive(Default)]
pub(super) struct Clipping {
    pub each: Option<f64>,
    pub global: Option<f64>,
}

impl Clipping {
    pub fn apply(&self, mut gradients: Vec<Array>) -> Result<Vec<Array>> {
        for limit in [self.each, self.global].into_iter().flatten() {
            ensure!(
                limit > 0.0 && limit.is_finite(),
                "the limit on a gradient's norm must be positive and finite, not {limit}"
            );
        }
        if let Some(limit) = self.each {
            let clip = |gradient| clipped(squared_norm(&gradient), limit, gradient);
            gradients = gradients.into_iter().map(clip).collect();
        }
        if let Some(limit) = self.global {
            let squares = gradients.iter().map(|gradient| squared_norm(gradient).cast(DType::F64).reshape([1]));
            let total = reduce(Reduction::Sum, &concatenate(&squares.collect::<Vec<_>>(), 0), &[0]).reshape([]);
            gradients = gradients.into_iter().map(|gradient| clipped(total.clone(), limit, gradient)).collect();
        }
        Ok(gradients)
    }
}

/// The sum of the squares, as an array of rank 0.
pub(super) fn squared_norm(array: &Array) -> Array {
    let [sum] = map_sum(formula!(|[x]| [x * x]), [array.clone()], &(0..array.rank()).collect::<Shape>());
    sum.reshape([])
}

fn clipped(squared_norm: Array, limit: f64, gradient: Array) -> Array {
    let factor = formula!(|[square], [limit] = [limit]| [square.constant(limit) / square.sqrt().maximum(limit)]);
    let [factor] = map(factor, [squared_norm]);
    let factor = factor.cast(gradient.dtype());
    let [gradient] = map(formula!(|[g, factor]| [g * factor]), [gradient, factor]);
    gradient
}
