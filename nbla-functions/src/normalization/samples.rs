//! Normalisations that need nothing from other samples or earlier calls.

use nbla_core::{Result, Shape, Variable, basic, ensure, resolve_axes, resolve_axis};

use super::{other_axes, rescaled, standardized, with_statistics};
use crate::parts::{in_full_width, joined};
use crate::{Methods, f};

type Statistics = (Variable, Variable, Variable);

/// Implements a function that differs from the others only in the axes of its statistics.
macro_rules! standardization {
    ($type:ty, $by_channel:literal, |$self:ident, $rank:ident| $axes:expr) => {
        impl $type {
            fn statistic_axes(&$self, $rank: usize) -> Result<Shape> {
                $axes
            }

            pub(crate) fn compose(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
                let axes = self.statistic_axes(x.rank())?;
                if $by_channel {
                    expect_all_axes(&x, &axes, [&beta, &gamma])?;
                }
                standardized(x, axes, self.eps, beta, gamma)
            }

            pub(crate) fn compose_with_statistics(
                &self,
                x: Variable,
                beta: Option<Variable>,
                gamma: Option<Variable>,
            ) -> Result<Statistics> {
                Ok(with_statistics(self.compose(x.clone(), beta, gamma)?, &x, &self.statistic_axes(x.rank())?))
            }
        }
    };
}

standardization!(f::TensorNormalization, true, |self, rank| other_axes(&self.axes, rank));
standardization!(f::LayerNormalization, false, |self, rank| sample_axes(&self.batch_axis, rank));
standardization!(f::InstanceNormalization, true, |self, rank| other_axes(
    &[&self.batch_axis[..], &[self.channel_axis]].concat(),
    rank
));

/// A vector with a value for each channel would otherwise broadcast along the last axis, though that is of `pixels`.
fn expect_all_axes(x: &Variable, pixels: &[usize], parameters: [&Option<Variable>; 2]) -> Result<()> {
    let fits = |shape: &[usize]| {
        let mut sizes = (0..x.rank()).rev().zip(shape.iter().rev());
        shape.len() == x.rank() || sizes.all(|(axis, &size)| size == 1 || !pixels.contains(&axis))
    };
    let complete = parameters.into_iter().flatten().all(|parameter| fits(parameter.shape()));
    ensure!(complete, "expected a scale and a shift with all {} axes, such as [1, channels, 1, 1]", x.rank());
    Ok(())
}

/// The axes that are not batch axes, or the last if none is named.
fn sample_axes(batch_axis: &[isize], rank: usize) -> Result<Shape> {
    if batch_axis.is_empty() { resolve_axes(&[-1], rank) } else { other_axes(batch_axis, rank) }
}

impl f::GroupNormalization {
    /// `x` with its channel axis split into groups and their members, and the axes of its statistics.
    fn grouped(&self, x: Variable) -> Result<(Variable, Shape)> {
        let (channel, groups) = (resolve_axis(self.channel_axis, x.rank())?, self.num_groups);
        let (shape, channels) = (x.shape(), x.shape()[channel]);
        ensure!(groups > 0 && channels.is_multiple_of(groups), "{groups} groups do not divide {channels} channels");
        let others = other_axes(&[&self.batch_axis[..], &[self.channel_axis]].concat(), x.rank())?;
        let mut axes: Shape =
            others.iter().map(|&axis| axis + usize::from(axis > channel)).chain([channel + 1]).collect();
        axes.sort_unstable();
        let shape = joined(&[&shape[..channel], &[groups, channels / groups], &shape[channel + 1..]]);
        Ok((basic::reshape(x, &shape), axes))
    }

    pub(crate) fn compose(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        expect_all_axes(&x, &other_axes(&[self.channel_axis], x.rank())?, [&beta, &gamma])?;
        let shape = Shape::from_slice(x.shape());
        let (grouped, axes) = self.grouped(x)?;
        rescaled(basic::reshape(standardized(grouped, axes, self.eps, None, None)?, &shape), beta, gamma)
    }

    pub(crate) fn compose_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<Statistics> {
        let (grouped, axes) = self.grouped(x.clone())?;
        Ok(with_statistics(self.compose(x, beta, gamma)?, &grouped, &axes))
    }
}

impl f::RmsNormalization {
    pub(crate) fn compose(&self, x: Variable, gamma: Option<Variable>) -> Result<Variable> {
        let axes = sample_axes(&self.batch_axis, x.rank())?;
        let count: f64 = axes.iter().map(|&axis| x.shape()[axis] as f64).product();
        let normalize = |x: Variable| Ok((1.0 / (basic::sum(x.square(), &axes, true) / count + self.eps).sqrt()) * x);
        rescaled(in_full_width(x, normalize)?, None, gamma)
    }
}

impl f::NormNormalization {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let norm = f::Norm::new().p(self.p).keep_dims(true);
        let norm = if self.axes.is_empty() { norm } else { norm.axes(&self.axes) };
        in_full_width(x, |x| Ok(&x / norm.try_call(&x)?.maximum_scalar(self.eps)))
    }
}
