//! Normalisation layers other than the plain batch normalisation.

use nbla_core::{Result, Shape, Variable, list, resolve_axes, resolve_axis};
use nbla_functions::f;

use super::Plan;
use crate::{Initializer, Parameters, pf};

/// A shift and a scale for each element of a sample.
fn per_element(x: &Variable, batch_axis: &[isize]) -> Result<[Plan; 2]> {
    if batch_axis.is_empty() {
        return per_channel(x, -1);
    }
    let mut shape = Shape::from_slice(x.shape());
    resolve_axes(batch_axis, x.rank())?.into_iter().for_each(|axis| shape[axis] = 1);
    Ok(shift_and_scale(&shape))
}

fn per_channel(x: &Variable, channel_axis: isize) -> Result<[Plan; 2]> {
    let (mut shape, axis): (Shape, _) = (list![1; x.rank()], resolve_axis(channel_axis, x.rank())?);
    shape[axis] = x.shape()[axis];
    Ok(shift_and_scale(&shape))
}

fn shift_and_scale(shape: &[usize]) -> [Plan; 2] {
    [Initializer::ZERO, Initializer::ONE].map(|initializer| Plan::new(shape, initializer))
}

impl pf::LayerNormalization {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        per_element(x, &self.function.batch_axis)
    }
}

impl pf::RmsNormalization {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 1]> {
        per_element(x, &self.function.batch_axis).map(|[_, scale]| [scale])
    }
}

impl pf::GroupNormalization {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        per_channel(x, self.function.channel_axis)
    }
}

impl pf::InstanceNormalization {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        per_channel(x, self.function.channel_axis)
    }
}

impl pf::FusedBatchNormalization {
    pub(crate) fn compose(&self, x: Variable, z: Option<Variable>, p: &Parameters) -> Result<Variable> {
        let f::FusedBatchNormalization { ref axes, decay_rate, eps, .. } = self.function;
        let y = pf::BatchNormalization::new().axes(axes).decay_rate(decay_rate).eps(eps).try_call(x, p)?;
        Ok(f::relu(z.into_iter().fold(y, |y, z| y + z)))
    }
}

impl pf::MeanSubtraction {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        let sample = &x.shape()[resolve_axis(self.function.base_axis, x.rank())?..];
        Ok([sample, &[1]].map(|shape| Plan::new(shape, Initializer::ZERO)))
    }

    pub(crate) fn compose(&self, x: Variable, mean: Variable, count: Variable, p: &Parameters) -> Result<Variable> {
        self.function.update_running_mean(p.updates_statistics()).try_call(x, mean, count)
    }
}
