//! Clipping gradients by their norm.

use nbla_core::primitives::{map, map_sum};
use nbla_core::{Array, Result, Shape, ensure, formula};

/// The limits on each gradient's norm, and on the norm of them all.
#[derive(Default)]
pub(super) struct Clipping {
    pub each: Option<f64>,
    pub global: Option<f64>,
    /// The joint norm at the last update, before the global limit.
    pub last_norm: Option<f64>,
}

impl Clipping {
    pub fn apply(&mut self, mut gradients: Vec<Array>) -> Result<Vec<Array>> {
        for limit in [self.each, self.global].into_iter().flatten() {
            ensure!(
                limit > 0.0 && limit.is_finite(),
                "the limit on a gradient's norm must be positive and finite, not {limit}"
            );
        }
        if let Some(limit) = self.each {
            gradients = gradients.into_iter().map(|gradient| clipped(norm(&gradient), limit, gradient)).collect();
        }
        if let Some(limit) = self.global {
            let total = *self.last_norm.insert(gradients.iter().map(norm).fold(0.0, f64::hypot));
            gradients = gradients.into_iter().map(|gradient| clipped(total, limit, gradient)).collect();
        }
        Ok(gradients)
    }
}

/// The Euclidean norm of an `f32` or `f64` array, also where the squares overflow or vanish.
pub(super) fn norm(array: &Array) -> f64 {
    let axes: Shape = (0..array.rank()).collect();
    let scaled = |scale: f64| {
        let [sum] = map_sum(formula!(|[x], [scale] = [scale]| [(x * scale) * (x * scale)]), [array.clone()], &axes);
        sum.item().sqrt() / scale
    };
    // This power of two brings the squares of the dtype's largest and smallest numbers into its range.
    let shift = 2f64.powi(if array.dtype().size() == 4 { 90 } else { 600 });
    match scaled(1.0) {
        f64::INFINITY => scaled(shift.recip()),
        norm if norm < shift.recip().sqrt() => scaled(shift),
        norm => norm,
    }
}

fn clipped(norm: f64, limit: f64, gradient: Array) -> Array {
    if norm <= limit {
        return gradient;
    }
    // The whole factor may be too small for `f32`.
    let factor = limit / norm;
    let factors = if factor < 1e-30 { [factor.sqrt(); 2] } else { [factor, 1.0] };
    let [first, second] = factors.map(|factor| Array::filled([], factor, gradient.dtype()));
    let [gradient] = map(formula!(|[g, first, second]| [g * first * second]), [gradient, first, second]);
    gradient
}
