// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Pooling over the last axes.

use crate::wrapper::*;

/// The greatest element of each window, or NaN if it holds one. The first of equals takes the gradient.
///
/// `y[i] = max over k of x[i stride + k - pad]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 3.0, 4.0, 2.0]]]);
/// let y = x.max_pooling([2]);
/// assert_close(&y, [[[3.0, 4.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MaxPooling {
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// The step between windows on each spatial axis, or the kernel if it is empty.
    pub stride: Shape,
    /// Whether to drop the windows that hang over the end of the padded input.
    pub ignore_border: bool,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl MaxPooling {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(kernel: impl AsRef<[usize]>) -> Self {
        Self {
            kernel: kernel.as_ref().into(),
            stride: Default::default(),
            ignore_border: true,
            pad: Default::default(),
            channel_last: false,
        }
    }

    /// The step between windows on each spatial axis, or the kernel if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// Whether to drop the windows that hang over the end of the padded input.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ignore_border(mut self, ignore_border: bool) -> Self {
        self.ignore_border = ignore_border;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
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
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::MaxPooling(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("max_pooling", &specs, || self.compose(x))
    }
}

impl Unary for MaxPooling {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The greatest element of each window, or NaN if it holds one. The first of equals takes the gradient.
///
/// `y[i] = max over k of x[i stride + k - pad]`
///
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`MaxPooling`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn max_pooling(x: impl Into<Variable>, kernel: impl AsRef<[usize]>) -> Variable {
    MaxPooling::new(kernel).call(x)
}

/// The mean of each window.
///
/// `y[i] = mean over k of x[i stride + k - pad]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 3.0, 4.0, 2.0]]]);
/// let y = x.average_pooling([2]);
/// assert_close(&y, [[[2.0, 3.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct AveragePooling {
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// The step between windows on each spatial axis, or the kernel if it is empty.
    pub stride: Shape,
    /// Whether to drop the windows that hang over the end of the padded input.
    pub ignore_border: bool,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
    /// Whether the padding counts in the divisor.
    pub including_pad: bool,
}

impl AveragePooling {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(kernel: impl AsRef<[usize]>) -> Self {
        Self {
            kernel: kernel.as_ref().into(),
            stride: Default::default(),
            ignore_border: true,
            pad: Default::default(),
            channel_last: false,
            including_pad: true,
        }
    }

    /// The step between windows on each spatial axis, or the kernel if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// Whether to drop the windows that hang over the end of the padded input.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ignore_border(mut self, ignore_border: bool) -> Self {
        self.ignore_border = ignore_border;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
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

    /// Whether the padding counts in the divisor.
    ///
    /// The default is `true`.
    #[inline]
    pub fn including_pad(mut self, including_pad: bool) -> Self {
        self.including_pad = including_pad;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::AveragePooling(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("average_pooling", &specs, || self.compose(x))
    }
}

impl Unary for AveragePooling {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The mean of each window.
///
/// `y[i] = mean over k of x[i stride + k - pad]`
///
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`AveragePooling`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn average_pooling(x: impl Into<Variable>, kernel: impl AsRef<[usize]>) -> Variable {
    AveragePooling::new(kernel).call(x)
}

/// The sum of each window.
///
/// `y[i] = sum over k of x[i stride + k - pad]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 3.0, 4.0, 2.0]]]);
/// let y = x.sum_pooling([2]);
/// assert_close(&y, [[[4.0, 6.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SumPooling {
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// The step between windows on each spatial axis, or the kernel if it is empty.
    pub stride: Shape,
    /// Whether to drop the windows that hang over the end of the padded input.
    pub ignore_border: bool,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl SumPooling {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(kernel: impl AsRef<[usize]>) -> Self {
        Self {
            kernel: kernel.as_ref().into(),
            stride: Default::default(),
            ignore_border: true,
            pad: Default::default(),
            channel_last: false,
        }
    }

    /// The step between windows on each spatial axis, or the kernel if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// Whether to drop the windows that hang over the end of the padded input.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ignore_border(mut self, ignore_border: bool) -> Self {
        self.ignore_border = ignore_border;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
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
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::SumPooling(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("sum_pooling", &specs, || self.compose(x))
    }
}

impl Unary for SumPooling {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The sum of each window.
///
/// `y[i] = sum over k of x[i stride + k - pad]`
///
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`SumPooling`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sum_pooling(x: impl Into<Variable>, kernel: impl AsRef<[usize]>) -> Variable {
    SumPooling::new(kernel).call(x)
}

/// The mean of each map of `(batch, channels, ..)`. The spatial axes stay, with size 1.
///
/// `y[n, c] = mean(x[n, c, ..])`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[[1.0, 2.0], [3.0, 6.0]]]]);
/// let y = x.global_average_pooling();
/// assert_close(&y, [[[[3.0]]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GlobalAveragePooling;

impl GlobalAveragePooling {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::GlobalAveragePooling(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("global_average_pooling", &specs, || self.compose(x))
    }
}

impl Default for GlobalAveragePooling {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for GlobalAveragePooling {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The mean of each map of `(batch, channels, ..)`. The spatial axes stay, with size 1.
///
/// `y[n, c] = mean(x[n, c, ..])`
///
/// [`GlobalAveragePooling`] has an example.
#[track_caller]
#[inline]
pub fn global_average_pooling(x: impl Into<Variable>) -> Variable {
    GlobalAveragePooling::new().call(x)
}

/// Repeats each element over a window.
///
/// `y[i kernel + k] = x[i]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0]]);
/// let y = x.unpooling([2]);
/// assert_close(&y, [[1.0, 1.0, 2.0, 2.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Unpooling {
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl Unpooling {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(kernel: impl AsRef<[usize]>) -> Self {
        Self { kernel: kernel.as_ref().into(), channel_last: false }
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
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::Unpooling(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("unpooling", &specs, || self.compose(x))
    }
}

impl Unary for Unpooling {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Repeats each element over a window.
///
/// `y[i kernel + k] = x[i]`
///
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`Unpooling`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn unpooling(x: impl Into<Variable>, kernel: impl AsRef<[usize]>) -> Variable {
    Unpooling::new(kernel).call(x)
}

/// The gradient of max pooling: each element of `dy` goes to where its window of `x` is greatest.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let dy = Variable::new([[[5.0, 7.0]]]);
/// let x = Variable::new([[[1.0, 3.0, 4.0, 2.0]]]);
/// let y = f::max_pooling_backward(dy, x, [2]);
/// assert_close(&y, [[[0.0, 5.0, 7.0, 0.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MaxPoolingBackward {
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// The step between windows on each spatial axis, or the kernel if it is empty.
    pub stride: Shape,
    /// Whether to drop the windows that hang over the end of the padded input.
    pub ignore_border: bool,
    /// The padding on both sides of each spatial axis, or none if it is empty.
    pub pad: Shape,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl MaxPoolingBackward {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(kernel: impl AsRef<[usize]>) -> Self {
        Self {
            kernel: kernel.as_ref().into(),
            stride: Default::default(),
            ignore_border: true,
            pad: Default::default(),
            channel_last: false,
        }
    }

    /// The step between windows on each spatial axis, or the kernel if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.stride = stride.as_ref().into();
        self
    }

    /// Whether to drop the windows that hang over the end of the padded input.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ignore_border(mut self, ignore_border: bool) -> Self {
        self.ignore_border = ignore_border;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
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
    pub fn call(&self, dy: impl Into<Variable>, x: impl Into<Variable>) -> Variable {
        self.run(dy.into(), x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, dy: impl Into<Variable>, x: impl Into<Variable>) -> Result<Variable> {
        self.run(dy.into(), x.into())
    }

    #[track_caller]
    fn run(&self, dy: Variable, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(dy, x);
        }
        let inputs = Slots::default().one(dy).one(x);
        inputs.record(Operation::MaxPoolingBackward(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, dy: Variable, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&dy).one(&x);
        composition("max_pooling_backward", &specs, || self.compose(dy, x))
    }
}

/// The gradient of max pooling: each element of `dy` goes to where its window of `x` is greatest.
///
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`MaxPoolingBackward`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn max_pooling_backward(dy: impl Into<Variable>, x: impl Into<Variable>, kernel: impl AsRef<[usize]>) -> Variable {
    MaxPoolingBackward::new(kernel).call(dy, x)
}
