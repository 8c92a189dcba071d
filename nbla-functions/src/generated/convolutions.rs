// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Convolutions over one to three spatial axes.

use crate::wrapper::*;

/// The activation at the end of a fused convolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FusedActivation {
    /// None.
    Identity,
    /// The rectifier.
    Relu,
    /// The logistic function.
    Sigmoid,
    /// The hyperbolic tangent.
    Tanh,
    /// The leaky rectifier, whose slope is the one argument.
    LeakyRelu,
    /// The exponential linear unit, whose `alpha` is the one argument.
    Elu,
    /// The rectifier, capped at six.
    Relu6,
}

/// Slides a kernel over the input. `weight` is `(outputs, channels / group, kernel..)`.
///
/// `y[o, i] = bias[o] + sum over c, k of weight[o, c, k] x[c, i stride + k dilation - pad]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0, 3.0]]]);
/// let weight = Variable::new([[[1.0, 10.0]]]);
/// let y = x.convolution(weight, None);
/// assert_close(&y, [[[21.0, 32.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Convolution {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// The step between windows on each spatial axis, or 1 if it is empty.
    pub stride: Shape,
    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    pub dilation: Shape,
    /// The number of groups of channels. Each output sees only its own group.
    pub group: usize,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl Convolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            group: 1,
            channel_last: false,
        }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.dilation = dilation.as_ref().into();
        self
    }

    /// The number of groups of channels. Each output sees only its own group.
    ///
    /// The default is `1`.
    #[inline]
    pub fn group(mut self, group: usize) -> Self {
        self.group = group;
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.channel_last = channel_last;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        self.run(x.into(), weight.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), bias.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, bias);
        }
        let inputs = Slots::default().one(x).one(weight).optional(bias);
        inputs.record(Operation::Convolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).all(bias.as_slice());
        composition("convolution", &specs, || self.compose(x, weight, bias))
    }
}

impl Default for Convolution {
    fn default() -> Self {
        Self::new()
    }
}

/// Slides a kernel over the input. `weight` is `(outputs, channels / group, kernel..)`.
///
/// `y[o, i] = bias[o] + sum over c, k of weight[o, c, k] x[c, i stride + k dilation - pad]`
///
/// [`Convolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn convolution(x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
    Convolution::new().call(x, weight, bias)
}

/// The transpose of a convolution. `weight` is `(channels, outputs / group, kernel..)`.
///
/// `y[o, i stride + k dilation - pad] += weight[c, o, k] x[c, i]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0]]]);
/// let weight = Variable::new([[[1.0, 10.0]]]);
/// let y = x.deconvolution(weight, None);
/// assert_close(&y, [[[1.0, 12.0, 20.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Deconvolution {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// The step between windows on each spatial axis, or 1 if it is empty.
    pub stride: Shape,
    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    pub dilation: Shape,
    /// The number of groups of channels. Each output sees only its own group.
    pub group: usize,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
    /// How much to lengthen each spatial axis of the output, or nothing if it is empty.
    pub output_padding: Shape,
}

impl Deconvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            group: 1,
            channel_last: false,
            output_padding: Default::default(),
        }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.dilation = dilation.as_ref().into();
        self
    }

    /// The number of groups of channels. Each output sees only its own group.
    ///
    /// The default is `1`.
    #[inline]
    pub fn group(mut self, group: usize) -> Self {
        self.group = group;
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.channel_last = channel_last;
        self
    }

    /// How much to lengthen each spatial axis of the output, or nothing if it is empty.
    #[inline]
    pub fn output_padding(mut self, output_padding: impl AsRef<[usize]>) -> Self {
        self.output_padding = output_padding.as_ref().into();
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        self.run(x.into(), weight.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), bias.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, bias);
        }
        let inputs = Slots::default().one(x).one(weight).optional(bias);
        inputs.record(Operation::Deconvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).all(bias.as_slice());
        composition("deconvolution", &specs, || self.compose(x, weight, bias))
    }
}

impl Default for Deconvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// The transpose of a convolution. `weight` is `(channels, outputs / group, kernel..)`.
///
/// `y[o, i stride + k dilation - pad] += weight[c, o, k] x[c, i]`
///
/// [`Deconvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn deconvolution(x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
    Deconvolution::new().call(x, weight, bias)
}

/// Convolves each channel by itself. `weight` is `(channels * multiplier, kernel..)`.
///
/// `y[o, i] = bias[o] + sum over k of weight[o, k] x[o / multiplier, i stride + k dilation - pad]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0], [3.0, 4.0]]]);
/// let weight = Variable::new([[1.0, 10.0], [1.0, 1.0]]);
/// let y = x.depthwise_convolution(weight, None);
/// assert_close(&y, [[[21.0], [7.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct DepthwiseConvolution {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// The step between windows on each spatial axis, or 1 if it is empty.
    pub stride: Shape,
    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    pub dilation: Shape,
    /// The number of outputs for each channel.
    pub multiplier: usize,
}

impl DepthwiseConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            multiplier: 1,
        }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.dilation = dilation.as_ref().into();
        self
    }

    /// The number of outputs for each channel.
    ///
    /// The default is `1`.
    #[inline]
    pub fn multiplier(mut self, multiplier: usize) -> Self {
        self.multiplier = multiplier;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        self.run(x.into(), weight.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), bias.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, bias);
        }
        let inputs = Slots::default().one(x).one(weight).optional(bias);
        inputs.record(Operation::DepthwiseConvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).all(bias.as_slice());
        composition("depthwise_convolution", &specs, || self.compose(x, weight, bias))
    }
}

impl Default for DepthwiseConvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// Convolves each channel by itself. `weight` is `(channels * multiplier, kernel..)`.
///
/// `y[o, i] = bias[o] + sum over k of weight[o, k] x[o / multiplier, i stride + k dilation - pad]`
///
/// [`DepthwiseConvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn depthwise_convolution(x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
    DepthwiseConvolution::new().call(x, weight, bias)
}

/// The transpose of a depthwise convolution. `weight` is `(channels, kernel..)`.
///
/// `y[c / divisor, i stride + k dilation - pad] += weight[c, k] x[c, i]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0]]]);
/// let weight = Variable::new([[1.0, 10.0]]);
/// let y = x.depthwise_deconvolution(weight, None);
/// assert_close(&y, [[[1.0, 12.0, 20.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct DepthwiseDeconvolution {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// The step between windows on each spatial axis, or 1 if it is empty.
    pub stride: Shape,
    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    pub dilation: Shape,
    /// The number of channels for each output.
    pub divisor: usize,
}

impl DepthwiseDeconvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            divisor: 1,
        }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.dilation = dilation.as_ref().into();
        self
    }

    /// The number of channels for each output.
    ///
    /// The default is `1`.
    #[inline]
    pub fn divisor(mut self, divisor: usize) -> Self {
        self.divisor = divisor;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        self.run(x.into(), weight.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), bias.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, bias);
        }
        let inputs = Slots::default().one(x).one(weight).optional(bias);
        inputs.record(Operation::DepthwiseDeconvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).all(bias.as_slice());
        composition("depthwise_deconvolution", &specs, || self.compose(x, weight, bias))
    }
}

impl Default for DepthwiseDeconvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// The transpose of a depthwise convolution. `weight` is `(channels, kernel..)`.
///
/// `y[c / divisor, i stride + k dilation - pad] += weight[c, k] x[c, i]`
///
/// [`DepthwiseDeconvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn depthwise_deconvolution(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    bias: Option<&Variable>,
) -> Variable {
    DepthwiseDeconvolution::new().call(x, weight, bias)
}

/// A 2-D convolution whose taps are moved by learned offsets, and read between pixels.
///
/// `offset` is `(batch, deformable_group * taps * 2, height, width)`, with a vertical and a horizontal move for each tap,
/// and `mask` has one factor for each. Both have the size of the input, and are read at the position times the stride.
///
/// `y[o, i] = bias[o] + sum over c, k of weight[o, c, k] mask[k] x[c, i stride + k dilation - pad + offset[k]]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[[1.0, 3.0]]]]);
/// let weight = Variable::new([[[[1.0]]]]);
/// let offset = Variable::new([[[[0.0, 0.0]], [[0.5, 0.0]]]]);
/// let y = x.deformable_convolution(weight, offset, None, None);
/// assert_close(&y, [[[[2.0, 3.0]]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct DeformableConvolution {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// The step between windows on each spatial axis, or 1 if it is empty.
    pub stride: Shape,
    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    pub dilation: Shape,
    /// The number of groups of channels. Each output sees only its own group.
    pub group: usize,
    /// The number of groups of channels that have their own offsets.
    pub deformable_group: usize,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl DeformableConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            group: 1,
            deformable_group: 1,
            channel_last: false,
        }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.dilation = dilation.as_ref().into();
        self
    }

    /// The number of groups of channels. Each output sees only its own group.
    ///
    /// The default is `1`.
    #[inline]
    pub fn group(mut self, group: usize) -> Self {
        self.group = group;
        self
    }

    /// The number of groups of channels that have their own offsets.
    ///
    /// The default is `1`.
    #[inline]
    pub fn deformable_group(mut self, deformable_group: usize) -> Self {
        self.deformable_group = deformable_group;
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.channel_last = channel_last;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        offset: impl Into<Variable>,
        mask: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), weight.into(), offset.into(), mask.cloned(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        offset: impl Into<Variable>,
        mask: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), offset.into(), mask.cloned(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        weight: Variable,
        offset: Variable,
        mask: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, offset, mask, bias);
        }
        let inputs = Slots::default().one(x).one(weight).one(offset).optional(mask).optional(bias);
        inputs.record(Operation::DeformableConvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        offset: Variable,
        mask: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).one(&offset).all(mask.as_slice()).all(bias.as_slice());
        composition("deformable_convolution", &specs, || self.compose(x, weight, offset, mask, bias))
    }
}

impl Default for DeformableConvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// A 2-D convolution whose taps are moved by learned offsets, and read between pixels.
///
/// `y[o, i] = bias[o] + sum over c, k of weight[o, c, k] mask[k] x[c, i stride + k dilation - pad + offset[k]]`
///
/// [`DeformableConvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn deformable_convolution(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    offset: impl Into<Variable>,
    mask: Option<&Variable>,
    bias: Option<&Variable>,
) -> Variable {
    DeformableConvolution::new().call(x, weight, offset, mask, bias)
}

/// Filters each pixel of `(batch, channels, height, width)` with its own vertical and horizontal kernel.
///
/// `y[c, h, w] = sum over i, j of vertical_kernel[i, h, w] horizontal_kernel[j, h, w] x[c, h + i, w + j]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[[1.0, 2.0]]]]);
/// let vertical_kernel = Variable::new([[[[2.0]]]]);
/// let horizontal_kernel = Variable::new([[[[1.0]], [[10.0]]]]);
/// let y = x.adaptive_separable_convolution(vertical_kernel, horizontal_kernel);
/// assert_close(&y, [[[[42.0]]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct AdaptiveSeparableConvolution;

impl AdaptiveSeparableConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        vertical_kernel: impl Into<Variable>,
        horizontal_kernel: impl Into<Variable>,
    ) -> Variable {
        self.run(x.into(), vertical_kernel.into(), horizontal_kernel.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        vertical_kernel: impl Into<Variable>,
        horizontal_kernel: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), vertical_kernel.into(), horizontal_kernel.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, vertical_kernel: Variable, horizontal_kernel: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, vertical_kernel, horizontal_kernel);
        }
        let inputs = Slots::default().one(x).one(vertical_kernel).one(horizontal_kernel);
        inputs.record(Operation::AdaptiveSeparableConvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        vertical_kernel: Variable,
        horizontal_kernel: Variable,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&vertical_kernel).one(&horizontal_kernel);
        composition("adaptive_separable_convolution", &specs, || self.compose(x, vertical_kernel, horizontal_kernel))
    }
}

impl Default for AdaptiveSeparableConvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// Filters each pixel of `(batch, channels, height, width)` with its own vertical and horizontal kernel.
///
/// `y[c, h, w] = sum over i, j of vertical_kernel[i, h, w] horizontal_kernel[j, h, w] x[c, h + i, w + j]`
///
/// [`AdaptiveSeparableConvolution`] has an example.
#[track_caller]
#[inline]
pub fn adaptive_separable_convolution(
    x: impl Into<Variable>,
    vertical_kernel: impl Into<Variable>,
    horizontal_kernel: impl Into<Variable>,
) -> Variable {
    AdaptiveSeparableConvolution::new().call(x, vertical_kernel, horizontal_kernel)
}

/// A convolution, then batch normalisation if `beta` is given, the addition of `z` if it is, and an activation.
///
/// `y = nonlinearity(batch_normalization(convolution(x)) + z)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, -2.0]]]);
/// let weight = Variable::new([[[3.0]]]);
/// let y = f::fused_convolution(x, weight, None, None, None, None, None, None);
/// assert_close(&y, [[[3.0, 0.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct FusedConvolution {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// The step between windows on each spatial axis, or 1 if it is empty.
    pub stride: Shape,
    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    pub dilation: Shape,
    /// The number of groups of channels. Each output sees only its own group.
    pub group: usize,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
    /// The share of the running statistics that is kept.
    pub decay_rate: f64,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
    /// Whether to use the batch's statistics, and move the running ones.
    pub batch_stat: bool,
    /// The activation.
    pub nonlinearity: FusedActivation,
    /// The arguments of the activation.
    pub nonlinearity_args: List<f64>,
    /// What the padding holds.
    pub pad_mode: super::PadMode,
    /// The value of constant padding.
    pub constant_value: f64,
}

impl FusedConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            group: 1,
            channel_last: false,
            decay_rate: 0.9,
            eps: 1e-5,
            batch_stat: true,
            nonlinearity: FusedActivation::Relu,
            nonlinearity_args: Default::default(),
            pad_mode: super::PadMode::Constant,
            constant_value: 0.0,
        }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.dilation = dilation.as_ref().into();
        self
    }

    /// The number of groups of channels. Each output sees only its own group.
    ///
    /// The default is `1`.
    #[inline]
    pub fn group(mut self, group: usize) -> Self {
        self.group = group;
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.channel_last = channel_last;
        self
    }

    /// The share of the running statistics that is kept.
    ///
    /// The default is `0.9`.
    #[inline]
    pub fn decay_rate(mut self, decay_rate: f64) -> Self {
        self.decay_rate = decay_rate;
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
        self
    }

    /// Whether to use the batch's statistics, and move the running ones.
    ///
    /// The default is `true`.
    #[inline]
    pub fn batch_stat(mut self, batch_stat: bool) -> Self {
        self.batch_stat = batch_stat;
        self
    }

    /// The activation.
    ///
    /// The default is `FusedActivation::Relu`.
    #[inline]
    pub fn nonlinearity(mut self, nonlinearity: FusedActivation) -> Self {
        self.nonlinearity = nonlinearity;
        self
    }

    /// The arguments of the activation.
    #[inline]
    pub fn nonlinearity_args(mut self, nonlinearity_args: impl AsRef<[f64]>) -> Self {
        self.nonlinearity_args = nonlinearity_args.as_ref().into();
        self
    }

    /// What the padding holds.
    ///
    /// The default is `super::PadMode::Constant`.
    #[inline]
    pub fn pad_mode(mut self, pad_mode: super::PadMode) -> Self {
        self.pad_mode = pad_mode;
        self
    }

    /// The value of constant padding.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn constant_value(mut self, constant_value: f64) -> Self {
        self.constant_value = constant_value;
        self
    }

    /// Calls the function.
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        bias: Option<&Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
        z: Option<&Variable>,
    ) -> Variable {
        self.run(
            x.into(),
            weight.into(),
            bias.cloned(),
            beta.cloned(),
            gamma.cloned(),
            mean.cloned(),
            variance.cloned(),
            z.cloned(),
        )
        .or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        bias: Option<&Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
        z: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(
            x.into(),
            weight.into(),
            bias.cloned(),
            beta.cloned(),
            gamma.cloned(),
            mean.cloned(),
            variance.cloned(),
            z.cloned(),
        )
    }

    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    fn run(
        &self,
        x: Variable,
        weight: Variable,
        bias: Option<Variable>,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
        z: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, bias, beta, gamma, mean, variance, z);
        }
        let inputs = Slots::default()
            .one(x)
            .one(weight)
            .optional(bias)
            .optional(beta)
            .optional(gamma)
            .optional(mean)
            .optional(variance)
            .optional(z);
        inputs.record(Operation::FusedConvolution(Self::clone(self)))
    }

    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        bias: Option<Variable>,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
        z: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new()
            .one(&x)
            .one(&weight)
            .all(bias.as_slice())
            .all(beta.as_slice())
            .all(gamma.as_slice())
            .all(mean.as_slice())
            .all(variance.as_slice())
            .all(z.as_slice());
        composition("fused_convolution", &specs, || self.compose(x, weight, bias, beta, gamma, mean, variance, z))
    }
}

impl Default for FusedConvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// A convolution, then batch normalisation if `beta` is given, the addition of `z` if it is, and an activation.
///
/// `y = nonlinearity(batch_normalization(convolution(x)) + z)`
///
/// [`FusedConvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
#[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
pub fn fused_convolution(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    bias: Option<&Variable>,
    beta: Option<&Variable>,
    gamma: Option<&Variable>,
    mean: Option<&Variable>,
    variance: Option<&Variable>,
    z: Option<&Variable>,
) -> Variable {
    FusedConvolution::new().call(x, weight, bias, beta, gamma, mean, variance, z)
}

/// Correlates patches of one `(batch, height, width, channels)` image with shifted patches of another.
///
/// The output is `(batch, rows, columns, vertical shifts, horizontal shifts)`.
///
/// `y[i, s] = sum over c, k of x1[i + k, c] x2[i + k + s, c]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x1 = Variable::new([[[[1.0, 2.0]]]]);
/// let x2 = Variable::new([[[[3.0, 4.0]]]]);
/// let y = x1.patch_correlation(x2);
/// assert_close(&y, [[[[[11.0]]]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct PatchCorrelation {
    /// The height and the width of a patch.
    pub patch: Shape,
    /// The largest vertical and horizontal shift.
    pub shift: Shape,
    /// The steps between patches.
    pub patch_step: Shape,
    /// The steps between shifts.
    pub shift_step: Shape,
    /// The zeros to add at the top, bottom, left and right.
    pub padding: Shape,
}

impl PatchCorrelation {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            patch: nbla_core::list![1, 1],
            shift: nbla_core::list![0, 0],
            patch_step: nbla_core::list![1, 1],
            shift_step: nbla_core::list![1, 1],
            padding: nbla_core::list![0, 0, 0, 0],
        }
    }

    /// The height and the width of a patch.
    ///
    /// The default is `[1,1]`.
    #[inline]
    pub fn patch(mut self, patch: impl AsRef<[usize]>) -> Self {
        self.patch = patch.as_ref().into();
        self
    }

    /// The largest vertical and horizontal shift.
    ///
    /// The default is `[0,0]`.
    #[inline]
    pub fn shift(mut self, shift: impl AsRef<[usize]>) -> Self {
        self.shift = shift.as_ref().into();
        self
    }

    /// The steps between patches.
    ///
    /// The default is `[1,1]`.
    #[inline]
    pub fn patch_step(mut self, patch_step: impl AsRef<[usize]>) -> Self {
        self.patch_step = patch_step.as_ref().into();
        self
    }

    /// The steps between shifts.
    ///
    /// The default is `[1,1]`.
    #[inline]
    pub fn shift_step(mut self, shift_step: impl AsRef<[usize]>) -> Self {
        self.shift_step = shift_step.as_ref().into();
        self
    }

    /// The zeros to add at the top, bottom, left and right.
    ///
    /// The default is `[0,0,0,0]`.
    #[inline]
    pub fn padding(mut self, padding: impl AsRef<[usize]>) -> Self {
        self.padding = padding.as_ref().into();
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x1: impl Into<Variable>, x2: impl Into<Variable>) -> Variable {
        self.run(x1.into(), x2.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x1: impl Into<Variable>, x2: impl Into<Variable>) -> Result<Variable> {
        self.run(x1.into(), x2.into())
    }

    #[track_caller]
    fn run(&self, x1: Variable, x2: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x1, x2);
        }
        let inputs = Slots::default().one(x1).one(x2);
        inputs.record(Operation::PatchCorrelation(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x1: Variable, x2: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x1).one(&x2);
        composition("patch_correlation", &specs, || self.compose(x1, x2))
    }
}

impl Default for PatchCorrelation {
    fn default() -> Self {
        Self::new()
    }
}

/// Correlates patches of one `(batch, height, width, channels)` image with shifted patches of another.
///
/// `y[i, s] = sum over c, k of x1[i + k, c] x2[i + k + s, c]`
///
/// [`PatchCorrelation`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn patch_correlation(x1: impl Into<Variable>, x2: impl Into<Variable>) -> Variable {
    PatchCorrelation::new().call(x1, x2)
}
