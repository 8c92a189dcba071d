//! Convolutions that are composed from the plain one, from sampling or from shifted products.

use nbla_core::{Array, AxisRange, Result, Shape, Variable, basic, ensure, error, resolve_axis};

use crate::Methods;
use crate::f::{self, FusedActivation, PadMode};
use crate::padding::pad_axis;
use crate::parts::{Width, joined, move_axis, product};
use crate::warping::{Outside, sample};

/// The number of channels of `x`, and `weight` with an axis for the one channel that each kernel has.
fn depthwise(x: &Variable, weight: Variable, base_axis: isize) -> Result<(usize, Variable)> {
    let base = resolve_axis(base_axis, x.rank())?;
    ensure!(weight.rank() == x.rank() - base, "expected weights with {} axes", x.rank() - base);
    Ok((x.shape()[base], weight.unsqueeze(1)))
}

impl f::DepthwiseConvolution {
    pub(crate) fn compose(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let (channels, weight) = depthwise(&x, weight, self.base_axis)?;
        let kernels = channels.saturating_mul(self.multiplier);
        ensure!(weight.shape()[0] == kernels, "expected {kernels} kernels: {} for each channel", self.multiplier);
        let plain = f::Convolution::new().base_axis(self.base_axis).group(channels);
        plain.pad(&self.pad).stride(&self.stride).dilation(&self.dilation).try_call(x, weight, bias.as_ref())
    }
}

impl f::DepthwiseDeconvolution {
    pub(crate) fn compose(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let ((channels, weight), divisor) = (depthwise(&x, weight, self.base_axis)?, self.divisor);
        ensure!(divisor > 0 && channels.is_multiple_of(divisor), "{divisor} does not divide {channels} channels");
        let plain = f::Deconvolution::new().base_axis(self.base_axis).group(channels / divisor);
        plain.pad(&self.pad).stride(&self.stride).dilation(&self.dilation).try_call(x, weight, bias.as_ref())
    }
}

impl f::FusedConvolution {
    fn activate(&self, x: Variable) -> Result<Variable> {
        Ok(match (self.nonlinearity, &*self.nonlinearity_args) {
            (FusedActivation::Identity, []) => x,
            (FusedActivation::Relu, []) => f::relu(x),
            (FusedActivation::Sigmoid, []) => f::sigmoid(x),
            (FusedActivation::Tanh, []) => f::tanh(x),
            (FusedActivation::Relu6, []) => f::relu6(x),
            (FusedActivation::LeakyRelu, &[alpha]) => f::leaky_relu(x, alpha),
            (FusedActivation::Elu, &[alpha]) => f::Elu::new().alpha(alpha).call(x),
            (activation, given) => return Err(error!("{activation:?} does not take the arguments {given:?}")),
        })
    }

    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub(crate) fn compose(
        &self,
        mut x: Variable,
        weight: Variable,
        bias: Option<Variable>,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
        z: Option<Variable>,
    ) -> Result<Variable> {
        let plain = f::Convolution::new().base_axis(self.base_axis).group(self.group).channel_last(self.channel_last);
        let mut plain = plain.stride(&self.stride).dilation(&self.dilation);
        if self.pad_mode == PadMode::Constant && self.constant_value == 0.0 {
            plain = plain.pad(&self.pad);
        } else {
            let widths: Vec<_> = self.pad.iter().chain(self.channel_last.then_some(&0)).map(|&pad| [pad; 2]).collect();
            x = f::Pad::new(widths).mode(self.pad_mode).constant_value(self.constant_value).try_call(x)?;
        }
        let mut y = plain.try_call(x, weight, bias.as_ref())?;
        if [&beta, &gamma, &mean, &variance].iter().any(|input| input.is_some()) {
            let normalization =
                f::BatchNormalization::new().axes([if self.channel_last { -1 } else { self.base_axis }]);
            let normalization = normalization.decay_rate(self.decay_rate).eps(self.eps).batch_stat(self.batch_stat);
            y = normalization.try_call(y, beta.as_ref(), gamma.as_ref(), mean.as_ref(), variance.as_ref())?;
        }
        self.activate(z.into_iter().fold(y, |y, z| y + z))
    }
}

/// The vertical and the horizontal value of an argument.
fn pair(list: &[usize], default: usize, least: usize, name: &str) -> Result<[usize; 2]> {
    let pair = if list.is_empty() { Ok([default; 2]) } else { list.try_into() };
    let usable = pair.ok().filter(|pair| pair.iter().all(|value| (least..=i32::MAX as usize).contains(value)));
    usable.ok_or_else(|| error!("`{name}` needs two values from {least} to 2^31 - 1, not {list:?}"))
}

impl f::DeformableConvolution {
    /// Works on `[batch, channels, height, width]`.
    fn convolve(&self, x: Variable, weight: Variable, offset: Variable, mask: Option<Variable>) -> Result<Variable> {
        let (&[batch, channels, height, width], &[outputs, inputs, rows, columns]) = (x.shape(), weight.shape()) else {
            return Err(error!("expected two spatial axes, and weights with four axes"));
        };
        let (groups, movers, taps) = (self.group, self.deformable_group, rows * columns);
        let divides = |groups: usize, count: usize| groups > 0 && count.is_multiple_of(groups);
        ensure!(divides(movers, channels), "{movers} deformable groups do not divide {channels} channels");
        let fits = divides(groups, outputs) && inputs.checked_mul(groups) == Some(channels) && weight.size() > 0;
        ensure!(fits, "the weights do not fit {channels} channels in {groups} groups");
        let (pad, stride) = (pair(&self.pad, 0, 0, "pad")?, pair(&self.stride, 1, 1, "stride")?);
        let (dilation, kernel) = (pair(&self.dilation, 1, 1, "dilation")?, [rows, columns]);
        let mut cuts = [AxisRange::whole(0); 2];
        for (axis, size) in [height, width].into_iter().enumerate() {
            let slack =
                (size + 2 * pad[axis]).checked_sub((kernel[axis] - 1).saturating_mul(dilation[axis]).saturating_add(1));
            let slack = slack.filter(|&slack| slack / stride[axis] * stride[axis] < size);
            let slack = slack.ok_or_else(|| error!("the output must fit within the offsets, and not be empty"))?;
            cuts[axis] = AxisRange { start: 0, len: slack / stride[axis] + 1, step: stride[axis] as isize };
        }
        let (output, points) = (cuts.map(|cut| cut.len), product(&[taps, cuts[0].len, cuts[1].len]));
        // Gives `[batch * movers, taps, parts, output rows, output columns]`.
        let at_outputs = |field: Variable, parts: usize, name: &str| {
            let expected = [batch, product(&[movers, taps, parts]), height, width];
            ensure!(field.shape() == expected, "expected `{name}` to hold {expected:?}, channels first");
            let field = basic::reshape(field, &[batch * movers, taps, parts, height, width]);
            Ok(basic::slice(
                field,
                &[AxisRange::whole(batch * movers), AxisRange::whole(taps), AxisRange::whole(parts), cuts[0], cuts[1]],
            ))
        };
        let offset = at_outputs(offset, 2, "offset")?;
        let coordinates = [0, 1].map(|axis| {
            let shape = [1, taps, 1, if axis == 0 { output[0] } else { 1 }, if axis == 0 { 1 } else { output[1] }];
            let unmoved = Array::from_fn(shape, |i| {
                let (tap, position) = (i / output[axis], i % output[axis]);
                ([tap / columns, tap % columns][axis] * dilation[axis] + position * stride[axis]) as f64
                    - pad[axis] as f64
            });
            (offset.narrow(2, axis, 1) + Variable::from(unmoved.cast(x.dtype()))).reshape([batch * movers, 1, points])
        });
        let images = x.reshape([batch * movers, channels / movers, height, width]);
        let mut patches = sample(images, &coordinates, true, Outside::Zero);
        if let Some(mask) = mask {
            patches *= at_outputs(mask, 1, "mask")?.reshape([batch * movers, 1, points]);
        }
        let weight = weight.reshape([1, groups, outputs / groups, inputs * taps]);
        let y = weight.matmul(patches.reshape([batch, groups, inputs * taps, points / taps]));
        Ok(basic::reshape(y, &[batch, outputs, output[0], output[1]]))
    }

    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        offset: Variable,
        mask: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        x.spec().expect_float()?;
        let batch = Shape::from_slice(&x.shape()[..resolve_axis(self.base_axis, x.rank())?]);
        let width = Width::of(&x);
        let standard = |x: Variable, batch: &[usize]| {
            ensure!(x.shape().starts_with(batch) && x.rank() == batch.len() + 3, "expected three axes after {batch:?}");
            let shape = joined(&[&[product(batch)], &x.shape()[batch.len()..]]);
            Ok(move_axis(basic::reshape(width.widen(x), &shape), if self.channel_last { 3 } else { 1 }, 1))
        };
        let outputs = weight.shape().first().copied().unwrap_or(0);
        let (weight, mask) = (standard(weight, &[outputs])?, mask.map(|mask| standard(mask, &batch)).transpose()?);
        let mut y = self.convolve(standard(x, &batch)?, weight, standard(offset, &batch)?, mask)?;
        if let Some(bias) = bias {
            ensure!(bias.shape() == [outputs], "expected a bias of shape [{outputs}]");
            y += width.widen(bias).reshape([1, outputs, 1, 1]);
        }
        let y = move_axis(width.narrow(y), 1, if self.channel_last { 3 } else { 1 });
        Ok(y.reshape(joined(&[&batch, &y.shape()[1..]])))
    }
}

impl f::AdaptiveSeparableConvolution {
    pub(crate) fn compose(&self, x: Variable, vertical: Variable, horizontal: Variable) -> Result<Variable> {
        ensure!(
            [&x, &vertical, &horizontal].iter().all(|x| x.rank() == 4 && x.size() > 0),
            "expected inputs with four axes, none empty"
        );
        let (rows, columns) = (vertical.shape()[1], horizontal.shape()[1]);
        let (height, width) = ((x.shape()[2] + 1).saturating_sub(rows), (x.shape()[3] + 1).saturating_sub(columns));
        let fits = |kernel: &Variable| kernel.shape()[0] == x.shape()[0] && kernel.shape()[2..] == [height, width];
        ensure!(
            fits(&vertical) && fits(&horizontal),
            "expected kernels for {} images of {height} by {width}",
            x.shape()[0]
        );
        let full = Width::of(&x);
        let x = full.widen(x);
        let [vertical, horizontal] = [vertical, horizontal].map(|kernel| full.widen(kernel).unsqueeze(2).unstack(1));
        let row = |(i, weight): (usize, Variable)| {
            let band = x.narrow(2, i, height);
            let terms = horizontal.iter().enumerate().map(|(j, weight)| band.narrow(3, j, width) * weight);
            terms.reduce(|sum, term| sum + term).map(|sum| sum * weight)
        };
        let rows = vertical.into_iter().enumerate().filter_map(row);
        Ok(full.narrow(rows.reduce(|sum, row| sum + row).ok_or_else(|| error!("a kernel is empty"))?))
    }
}

impl f::PatchCorrelation {
    pub(crate) fn compose(&self, x1: Variable, x2: Variable) -> Result<Variable> {
        ensure!(x1.rank() == 4 && x1.shape() == x2.shape(), "expected two inputs of one shape, with four axes");
        ensure!(self.padding.len() == 4, "`padding` needs a top, a bottom, a left and a right");
        let (patch, patch_step) = (pair(&self.patch, 1, 1, "patch")?, pair(&self.patch_step, 1, 1, "patch_step")?);
        let (shift, shift_step) = (pair(&self.shift, 0, 0, "shift")?, pair(&self.shift_step, 1, 1, "shift_step")?);
        let counts = [0, 1].map(|axis| 2 * shift[axis] / shift_step[axis] + 1);
        ensure!(product(&counts) <= 1 << 16, "there may be at most 2^16 shifts, not {counts:?}");
        let width = Width::of(&x1);
        let [x1, x2] = [x1, x2].map(|x| width.widen(x));
        let padded = pad_axis(pad_axis(x2, 1, [shift[0]; 2], 0.0), 2, [shift[1]; 2], 0.0);
        let products = (0..product(&counts)).map(|number| {
            let band = padded.narrow(1, number / counts[1] * shift_step[0], x1.shape()[1]);
            (band.narrow(2, number % counts[1] * shift_step[1], x1.shape()[2]) * &x1).sum_axes([3])
        });
        let pooled =
            f::SumPooling::new(patch).stride(patch_step).call(f::stack(products, 1).pad(self.padding.as_chunks().0));
        let pooled = move_axis(width.narrow(pooled), 1, 3);
        Ok(pooled.reshape(joined(&[&pooled.shape()[..3], &counts])))
    }
}
