//! Normalisations that keep running statistics.

use nbla_core::{Result, Shape, Variable, basic, ensure, resolve_axis};

use crate::parts::{Width, product, storing};
use crate::{Methods, f};

impl f::FusedBatchNormalization {
    pub(crate) fn compose(
        &self,
        x: Variable,
        beta: Variable,
        gamma: Variable,
        mean: Option<Variable>,
        variance: Option<Variable>,
        z: Option<Variable>,
    ) -> Result<Variable> {
        ensure!(z.as_ref().is_none_or(|z| z.shape() == x.shape()), "expected `z` to have the shape of `x`");
        let normalization = f::BatchNormalization::new().axes(&self.axes).decay_rate(self.decay_rate).eps(self.eps);
        let y = normalization.batch_stat(self.batch_stat).try_call(
            x,
            Some(&beta),
            Some(&gamma),
            mean.as_ref(),
            variance.as_ref(),
        )?;
        Ok(match self.nonlinearity {
            f::FusedNonlinearity::Relu => f::relu(z.into_iter().fold(y, |y, z| y + z)),
        })
    }
}

impl f::MeanSubtraction {
    pub(crate) fn compose(&self, x: Variable, mean: Variable, count: Variable) -> Result<Variable> {
        x.spec().expect_float()?;
        let (batch, sample) = x.shape().split_at(resolve_axis(self.base_axis, x.rank())?);
        ensure!(mean.shape() == sample, "expected a running mean of shape {sample:?}");
        ensure!(count.size() == 1, "expected a count of one element");
        if !self.update_running_mean {
            return Ok(x - mean);
        }
        ensure!(product(batch) > 0, "an empty batch has no mean");
        let width = Width::of(&x);
        let (wide, before, next) = (width.widen(x.clone()), width.widen(mean.detach()), count.detach() + 1.0);
        let own = basic::sum(wide.clone(), &(0..batch.len()).collect::<Shape>(), false) / product(batch) as f64;
        let after = (own - &before) / basic::reshape(next.cast(wide.dtype()), &[]) + before;
        Ok(storing(width.narrow(wide - &after), [(mean, width.narrow(after)), (count, next)]))
    }
}
