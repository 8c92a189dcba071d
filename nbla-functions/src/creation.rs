//! Constants and ranges.

use nbla_core::primitives::Negative;
use nbla_core::{Array, Result, Variable, basic, ensure, primitives};

use crate::indexing::flat_positions;
use crate::parts::{joined, known, move_axis, product, scatter_add};
use crate::shapes::diagonal_columns;
use crate::{Methods, f};

impl f::Constant {
    pub(crate) fn compose(&self) -> Result<Variable> {
        Ok(known(Array::full(&self.shape, self.val)))
    }
}

impl f::Arange {
    pub(crate) fn compose(&self) -> Result<Variable> {
        let Self { start, stop, step } = *self;
        let count = (stop - start) / step;
        ensure!(count.is_finite() && step.is_finite(), "there is no range from {start} to {stop} in steps of {step}");
        // Bounds that went through `f32` must not let `stop` itself in.
        let count =
            if (count - count.round()).abs() <= (count * 2e-7).min(1e-3) { count.round() } else { count.ceil() };
        Ok(known(primitives::progression(start, step, count as usize)))
    }
}

impl f::Linspace {
    pub(crate) fn compose(&self) -> Result<Variable> {
        let step = (self.stop - self.start) / self.num.saturating_sub(1).max(1) as f64;
        let mut values = primitives::progression(self.start, step, self.num);
        if let [_, .., last] = values.as_mut_slice() {
            *last = self.stop as f32;
        }
        Ok(known(values))
    }
}

impl f::Eye {
    pub(crate) fn compose(&self) -> Result<Variable> {
        Ok(f::eye_like(Array::zeros([self.size; 2])))
    }
}

impl f::EyeLike {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let [diagonal, columns] = diagonal_columns(&x, self.k)?;
        Ok(basic::broadcast(diagonal.equal(columns).cast(x.dtype()), x.shape()))
    }
}

impl f::OneHot {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let x = if x.rank() == 1 && self.shape.len() == 1 { x.unsqueeze(1) } else { x };
        let count = self.shape.len();
        ensure!(
            count > 0 && x.shape().last() == Some(&count),
            "expected a last axis of {count} indices; use `unsqueeze`"
        );
        let batch = &x.shape()[..x.rank() - 1];
        let places = flat_positions(move_axis(x.clone(), x.rank() - 1, 0), &self.shape, Negative::Refused).unsqueeze(1);
        let marks = scatter_add(Array::ones(places.shape()).into(), places, 1, product(&self.shape));
        Ok(basic::reshape(marks, &joined(&[batch, &self.shape])))
    }
}
