//! Normalisations of a layer's weight.

use nbla_core::{Result, Variable, basic, ensure, resolve_axis};

use super::other_axes;
use crate::parts::{Width, along, move_axis, product, storing};
use crate::{Methods, f};

/// More rounds of the power method than this are refused.
const MAX_ITERATIONS: usize = 1000;

impl f::WeightNormalization {
    pub(crate) fn compose(&self, w: Variable, g: Variable) -> Result<Variable> {
        let axis = resolve_axis(self.dim, w.rank())?;
        let len = w.shape()[axis];
        ensure!(g.shape() == [len], "expected {len} lengths, one for each position of axis {axis}");
        let axes = other_axes(&[self.dim], w.rank())?;
        w.spec().expect_float()?;
        let width = Width::of(&w);
        let [w, g] = [w, g].map(|x| width.widen(x));
        let norm = (basic::sum(w.square(), &axes, true) + self.eps).sqrt();
        Ok(width.narrow(basic::reshape(g, &along(w.rank(), axis, len)) / norm * w))
    }
}

impl f::WeightStandardization {
    fn general(&self) -> f::TensorNormalization {
        f::TensorNormalization::new().axes([self.channel_axis]).eps(self.eps)
    }

    pub(crate) fn compose(&self, w: Variable) -> Result<Variable> {
        self.general().try_call(w, None, None)
    }

    pub(crate) fn compose_with_statistics(&self, w: Variable) -> Result<(Variable, Variable, Variable)> {
        self.general().try_call_with_statistics(w, None, None)
    }
}

impl f::SpectralNorm {
    pub(crate) fn compose(&self, w: Variable, u: Variable) -> Result<Variable> {
        let axis = resolve_axis(self.dim, w.rank())?;
        let rows = w.shape()[axis];
        ensure!(u.shape() == [rows], "expected a vector `u` of {rows} elements, the size of axis {axis}");
        ensure!(
            (1..=MAX_ITERATIONS).contains(&self.itr),
            "expected 1 to {MAX_ITERATIONS} iterations, not {}",
            self.itr
        );
        let width = Width::of(&w);
        let w = width.widen(w);
        let matrix = move_axis(w.clone(), axis, 0);
        let shape = [rows, product(&matrix.shape()[1..])];
        let matrix = basic::reshape(matrix, &shape);
        let (fixed, unit) = (matrix.detach(), |x: Variable| &x / (x.square().sum() + self.eps).sqrt());
        let round = |left: &Variable| {
            let right = unit(left.matmul(&fixed));
            (unit(f::BatchMatmul::new().transpose_b(true).call(&right, &fixed)), right)
        };
        let (left, right) =
            (1..self.itr).fold(round(&width.widen(u.detach()).unsqueeze(0)), |(left, _), _| round(&left));
        let normalized = width.narrow(w / (left.matmul(matrix) * right).sum());
        Ok(if self.test { normalized } else { storing(normalized, [(u, width.narrow(left.squeeze(0)))]) })
    }

    pub(crate) fn compose_with_u(&self, w: Variable, u: Variable) -> Result<(Variable, Variable)> {
        let before = u.detach();
        Ok((self.compose(w, u)?, before))
    }
}
