// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Fourier transforms.

use crate::wrapper::*;

/// A periodic window of `n` samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowType {
    /// `0.5 - 0.5 cos(2π j / n)`.
    Hanning,
    /// `0.54 - 0.46 cos(2π j / n)`.
    Hamming,
    /// All ones.
    Rectangular,
}

/// What lies beyond the ends of a signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignalPadMode {
    /// Zeros.
    Constant,
    /// The mirror image, without the end itself.
    Reflect,
}

/// The discrete Fourier transform. The last axis holds the real and the imaginary part.
///
/// `y[k] = sum over j of x[j] exp(-2πi j k / n)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 0.0], [2.0, 1.0]]);
/// let y = x.fft(1);
/// assert_close(&y, [[3.0, 1.0], [-1.0, -1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Fft {
    /// The number of axes, before the last, to transform.
    pub signal_ndim: usize,
    /// Whether the factor is `1 / sqrt(n)`, which makes the transform unitary.
    pub normalized: bool,
}

impl Fft {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(signal_ndim: usize) -> Self {
        Self { signal_ndim, normalized: false }
    }

    /// Whether the factor is `1 / sqrt(n)`, which makes the transform unitary.
    ///
    /// The default is `false`.
    #[inline]
    pub fn normalized(mut self, normalized: bool) -> Self {
        self.normalized = normalized;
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
        inputs.record(Operation::Fft(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("fft", &specs, || self.compose(x))
    }
}

impl Unary for Fft {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The discrete Fourier transform. The last axis holds the real and the imaginary part.
///
/// `y[k] = sum over j of x[j] exp(-2πi j k / n)`
///
/// - `signal_ndim`: The number of axes, before the last, to transform.
///
/// [`Fft`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn fft(x: impl Into<Variable>, signal_ndim: usize) -> Variable {
    Fft::new(signal_ndim).call(x)
}

/// The inverse of the discrete Fourier transform. The last axis holds the real and the imaginary part.
///
/// `y[j] = sum over k of x[k] exp(2πi j k / n) / n`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[3.0, 1.0], [-1.0, -1.0]]);
/// let y = x.ifft(1);
/// assert_close(&y, [[1.0, 0.0], [2.0, 1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Ifft {
    /// The number of axes, before the last, to transform.
    pub signal_ndim: usize,
    /// Whether the factor is `1 / sqrt(n)`, which makes the transform unitary.
    pub normalized: bool,
}

impl Ifft {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(signal_ndim: usize) -> Self {
        Self { signal_ndim, normalized: false }
    }

    /// Whether the factor is `1 / sqrt(n)`, which makes the transform unitary.
    ///
    /// The default is `false`.
    #[inline]
    pub fn normalized(mut self, normalized: bool) -> Self {
        self.normalized = normalized;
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
        inputs.record(Operation::Ifft(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("ifft", &specs, || self.compose(x))
    }
}

impl Unary for Ifft {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse of the discrete Fourier transform. The last axis holds the real and the imaginary part.
///
/// `y[j] = sum over k of x[k] exp(2πi j k / n) / n`
///
/// - `signal_ndim`: The number of axes, before the last, to transform.
///
/// [`Ifft`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn ifft(x: impl Into<Variable>, signal_ndim: usize) -> Variable {
    Ifft::new(signal_ndim).call(x)
}

/// The short-time Fourier transform of `(batch, samples)`, as two parts of `(batch, fft_size / 2 + 1, frames)`.
///
/// `y[k, t] = sum over j of window[j] x[t stride + j] exp(-2πi j k / fft_size)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0, 3.0, 4.0]]);
/// let y = x.stft(2, 2, 2).0;
/// assert_close(&y, [[[1.0, 3.0, 3.0], [-1.0, -3.0, -3.0]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Stft {
    /// The length of the window, which is centred in the frame.
    pub window_size: usize,
    /// The step between frames.
    pub stride: usize,
    /// The length of a frame.
    pub fft_size: usize,
    /// The window.
    pub window_type: WindowType,
    /// Whether the signal is padded by half a frame on both sides.
    pub center: bool,
    /// What the padding of `stft` holds.
    pub pad_mode: SignalPadMode,
    /// Whether to compute the transpose of `istft` instead.
    pub as_istft_backward: bool,
}

impl Stft {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(window_size: usize, stride: usize, fft_size: usize) -> Self {
        Self {
            window_size,
            stride,
            fft_size,
            window_type: WindowType::Hanning,
            center: true,
            pad_mode: SignalPadMode::Reflect,
            as_istft_backward: false,
        }
    }

    /// The window.
    ///
    /// The default is `WindowType::Hanning`.
    #[inline]
    pub fn window_type(mut self, window_type: WindowType) -> Self {
        self.window_type = window_type;
        self
    }

    /// Whether the signal is padded by half a frame on both sides.
    ///
    /// The default is `true`.
    #[inline]
    pub fn center(mut self, center: bool) -> Self {
        self.center = center;
        self
    }

    /// What the padding of `stft` holds.
    ///
    /// The default is `SignalPadMode::Reflect`.
    #[inline]
    pub fn pad_mode(mut self, pad_mode: SignalPadMode) -> Self {
        self.pad_mode = pad_mode;
        self
    }

    /// Whether to compute the transpose of `istft` instead.
    ///
    /// The default is `false`.
    #[inline]
    pub fn as_istft_backward(mut self, as_istft_backward: bool) -> Self {
        self.as_istft_backward = as_istft_backward;
        self
    }

    /// Calls the function.
    ///
    /// The outputs are `(y_r, y_i)`.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> (Variable, Variable) {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<(Variable, Variable)> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::Stft(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x);
        composition("stft", &specs, || self.compose(x))
    }
}

impl Unary for Stft {
    type Output = (Variable, Variable);

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The short-time Fourier transform of `(batch, samples)`, as two parts of `(batch, fft_size / 2 + 1, frames)`.
///
/// `y[k, t] = sum over j of window[j] x[t stride + j] exp(-2πi j k / fft_size)`
///
/// - `window_size`: The length of the window, which is centred in the frame.
/// - `stride`: The step between frames.
/// - `fft_size`: The length of a frame.
///
/// [`Stft`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn stft(x: impl Into<Variable>, window_size: usize, stride: usize, fft_size: usize) -> (Variable, Variable) {
    Stft::new(window_size, stride, fft_size).call(x)
}

/// The inverse of `stft`. It is an error if the windows leave a sample uncovered.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let parts = Variable::new([[1.0, 2.0, 3.0, 4.0]]).stft(4, 1, 4);
/// let y = f::istft(parts.0, parts.1, 4, 1, 4);
/// assert_close(&y, [[1.0, 2.0, 3.0, 4.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Istft {
    /// The length of the window, which is centred in the frame.
    pub window_size: usize,
    /// The step between frames.
    pub stride: usize,
    /// The length of a frame.
    pub fft_size: usize,
    /// The window.
    pub window_type: WindowType,
    /// Whether the signal is padded by half a frame on both sides.
    pub center: bool,
    /// What the padding of `stft` holds.
    pub pad_mode: SignalPadMode,
    /// Whether to compute the transpose of `stft` instead.
    pub as_stft_backward: bool,
}

impl Istft {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(window_size: usize, stride: usize, fft_size: usize) -> Self {
        Self {
            window_size,
            stride,
            fft_size,
            window_type: WindowType::Hanning,
            center: true,
            pad_mode: SignalPadMode::Reflect,
            as_stft_backward: false,
        }
    }

    /// The window.
    ///
    /// The default is `WindowType::Hanning`.
    #[inline]
    pub fn window_type(mut self, window_type: WindowType) -> Self {
        self.window_type = window_type;
        self
    }

    /// Whether the signal is padded by half a frame on both sides.
    ///
    /// The default is `true`.
    #[inline]
    pub fn center(mut self, center: bool) -> Self {
        self.center = center;
        self
    }

    /// What the padding of `stft` holds.
    ///
    /// The default is `SignalPadMode::Reflect`.
    #[inline]
    pub fn pad_mode(mut self, pad_mode: SignalPadMode) -> Self {
        self.pad_mode = pad_mode;
        self
    }

    /// Whether to compute the transpose of `stft` instead.
    ///
    /// The default is `false`.
    #[inline]
    pub fn as_stft_backward(mut self, as_stft_backward: bool) -> Self {
        self.as_stft_backward = as_stft_backward;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, y_r: impl Into<Variable>, y_i: impl Into<Variable>) -> Variable {
        self.run(y_r.into(), y_i.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, y_r: impl Into<Variable>, y_i: impl Into<Variable>) -> Result<Variable> {
        self.run(y_r.into(), y_i.into())
    }

    #[track_caller]
    fn run(&self, y_r: Variable, y_i: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(y_r, y_i);
        }
        let inputs = Slots::default().one(y_r).one(y_i);
        inputs.record(Operation::Istft(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, y_r: Variable, y_i: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&y_r).one(&y_i);
        composition("istft", &specs, || self.compose(y_r, y_i))
    }
}

/// The inverse of `stft`. It is an error if the windows leave a sample uncovered.
///
/// - `window_size`: The length of the window, which is centred in the frame.
/// - `stride`: The step between frames.
/// - `fft_size`: The length of a frame.
///
/// [`Istft`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn istft(
    y_r: impl Into<Variable>,
    y_i: impl Into<Variable>,
    window_size: usize,
    stride: usize,
    fft_size: usize,
) -> Variable {
    Istft::new(window_size, stride, fft_size).call(y_r, y_i)
}
