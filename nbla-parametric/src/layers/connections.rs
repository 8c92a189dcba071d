//! Fully connected layers, convolutions and embeddings.

use nbla_core::{Result, Shape, Variable, ensure, error, list, resolve_axis};

use super::Plan;
use crate::{Initializer, Parameters, pf};

pub(super) fn dense(inputs: usize, outputs: &[usize]) -> [Plan; 2] {
    let count = outputs.iter().fold(1usize, |count, &size| count.saturating_mul(size));
    let shape: Shape = [inputs].into_iter().chain(outputs.iter().copied()).collect();
    [Plan::new(&shape, Initializer::glorot_uniform(inputs, count, &[])), Plan::new(outputs, Initializer::ZERO)]
}

impl pf::Affine {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        ensure!(
            x.rank() > 1 || self.function.base_axis != 1,
            "expected a batch axis; add one with `unsqueeze(0)`, or use `linear`"
        );
        let sample = &x.shape()[resolve_axis(self.function.base_axis, x.rank())?..];
        Ok(dense(sample.iter().product(), &self.outputs.shape()?))
    }
}

impl pf::Linear {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        Ok(dense(*x.shape().last().ok_or_else(|| error!("expected at least one axis"))?, &[self.outputs]))
    }

    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        bias: Option<Variable>,
        _: &Parameters,
    ) -> Result<Variable> {
        self.function.base_axis(-1).try_call(x, weight, bias.as_ref())
    }
}

impl pf::Embed {
    pub(crate) fn plan(&self, _: &Variable) -> Result<[Plan; 1]> {
        Ok([Plan::new(&[self.count, self.features], Initializer::uniform(-(3f64.sqrt()), 3f64.sqrt()))])
    }
}

/// The number of channels of `x`. A wrong rank is refused here, before it could leave a wrong parameter behind.
fn channels(x: &Variable, base_axis: isize, kernel: &[usize], channel_last: bool) -> Result<usize> {
    let base = resolve_axis(base_axis, x.rank())?;
    let spatial = kernel.len();
    if x.rank() != base + 1 + spatial {
        let mut axes = [vec!["batch"; base], ["depth", "height", "width"][3 - spatial.min(3)..].to_vec()].concat();
        axes.insert(if channel_last { axes.len() } else { base }, "channels");
        return Err(error!("expected the axes [{}] for the kernel {kernel:?}", axes.join(", ")));
    }
    Ok(x.shape()[if channel_last { x.rank() - 1 } else { base }])
}

fn share(count: usize, groups: usize) -> Result<usize> {
    ensure!(groups > 0 && count.is_multiple_of(groups), "{groups} groups do not divide {count} channels");
    Ok(count / groups)
}

/// The weights and the bias of a convolution between `fans` channels, whose weights begin with the axis `first`.
fn kernels(first: usize, second: usize, kernel: &[usize], channel_last: bool, fans: [usize; 2]) -> [Plan; 2] {
    let mut shape: Shape = list![first];
    shape.extend_from_slice(kernel);
    shape.insert(if channel_last { shape.len() } else { 1 }, second);
    let initializer = Initializer::glorot_uniform(fans[0], fans[1], kernel);
    [Plan { shape, initializer, is_kernel: !channel_last }, Plan::new(&fans[1..], Initializer::ZERO)]
}

impl pf::Convolution {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        let (function, outputs) = (&self.function, self.outputs);
        let inputs = channels(x, function.base_axis, &self.kernel, function.channel_last)?;
        Ok(kernels(outputs, share(inputs, function.group)?, &self.kernel, function.channel_last, [inputs, outputs]))
    }
}

impl pf::Deconvolution {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        let (function, outputs) = (&self.function, self.outputs);
        let inputs = channels(x, function.base_axis, &self.kernel, function.channel_last)?;
        Ok(kernels(inputs, share(outputs, function.group)?, &self.kernel, function.channel_last, [inputs, outputs]))
    }
}

impl pf::DeformableConvolution {
    pub(crate) fn plan(&self, x: &Variable, _: &Variable, _: Option<&Variable>) -> Result<[Plan; 2]> {
        let (function, outputs) = (&self.function, self.outputs);
        let inputs = channels(x, function.base_axis, &self.kernel, function.channel_last)?;
        let [weight, bias] =
            kernels(outputs, share(inputs, function.group)?, &self.kernel, function.channel_last, [inputs, outputs]);
        Ok([Plan { is_kernel: false, ..weight }, bias])
    }
}

/// `count` kernels of one channel each, for `inputs` channels.
fn depthwise(count: usize, inputs: usize, kernel: &[usize], outputs: usize) -> [Plan; 2] {
    let shape: Shape = [count].into_iter().chain(kernel.iter().copied()).collect();
    [Plan::new(&shape, Initializer::glorot_uniform(count, inputs, kernel)), Plan::new(&[outputs], Initializer::ZERO)]
}

impl pf::DepthwiseConvolution {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        let inputs = channels(x, self.function.base_axis, &self.kernel, false)?;
        let outputs = inputs.saturating_mul(self.function.multiplier);
        Ok(depthwise(outputs, inputs, &self.kernel, outputs))
    }
}

impl pf::DepthwiseDeconvolution {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 2]> {
        let inputs = channels(x, self.function.base_axis, &self.kernel, false)?;
        Ok(depthwise(inputs, inputs, &self.kernel, share(inputs, self.function.divisor)?))
    }
}
