// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Quantisation and pruning. Gradients pass straight through the steps.
//!
//! `Parameters::transformed` applies any of these to the weights of any layer.

use crate::wrapper::*;

/// Where halves go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoundMode {
    /// Away from zero.
    HalfAwayFromZero,
    /// To the even neighbour.
    HalfToEven,
}

/// Which weights incremental quantisation fixes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InqSelection {
    /// Those of greatest absolute value.
    LargestAbs,
    /// Each with a chance of one half.
    Random,
}

/// Rounds to a multiple of `delta` that `n` bits can count.
///
/// `y = delta round(clamp(x, min, max) / delta)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-9.0, 0.3, 1.2]);
/// let y = x.fixed_point_quantize(3, 0.5);
/// assert_close(&y, [-1.5, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct FixedPointQuantize {
    /// Whether one bit is a sign.
    pub sign: bool,
    /// The number of bits.
    pub n: usize,
    /// The step between levels.
    pub delta: f64,
    /// Whether the gradient is zero outside the range of the levels.
    pub ste_fine_grained: bool,
}

impl FixedPointQuantize {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { sign: true, n: 8, delta: 0.0625, ste_fine_grained: true }
    }

    /// Whether one bit is a sign.
    ///
    /// The default is `true`.
    #[inline]
    pub fn sign(mut self, sign: bool) -> Self {
        self.sign = sign;
        self
    }

    /// The number of bits.
    ///
    /// The default is `8`.
    #[inline]
    pub fn n(mut self, n: usize) -> Self {
        self.n = n;
        self
    }

    /// The step between levels.
    ///
    /// The default is `0.0625`.
    #[inline]
    pub fn delta(mut self, delta: f64) -> Self {
        self.delta = delta;
        self
    }

    /// Whether the gradient is zero outside the range of the levels.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ste_fine_grained(mut self, ste_fine_grained: bool) -> Self {
        self.ste_fine_grained = ste_fine_grained;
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
        inputs.record(Operation::FixedPointQuantize(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("fixed_point_quantize", &specs, || self.compose(x))
    }
}

impl Default for FixedPointQuantize {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for FixedPointQuantize {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Rounds to a multiple of `delta` that `n` bits can count.
///
/// `y = delta round(clamp(x, min, max) / delta)`
///
/// - `n`: The number of bits.
/// - `delta`: The step between levels.
///
/// [`FixedPointQuantize`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn fixed_point_quantize(x: impl Into<Variable>, n: usize, delta: f64) -> Variable {
    FixedPointQuantize::new().n(n).delta(delta).call(x)
}

/// Rounds to a power of two whose exponent `n` bits can count.
///
/// `y = sign(x) 2^min(round(log₂ |x|), m)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-9.0, 0.01, 0.6]);
/// let y = x.pow2_quantize(4, 1);
/// assert_close(&y, [-2.0, 0.0, 0.5]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Pow2Quantize {
    /// Whether one bit is a sign.
    pub sign: bool,
    /// Whether one bit is for zero.
    pub with_zero: bool,
    /// The number of bits.
    pub n: usize,
    /// The greatest exponent.
    pub m: i32,
    /// Whether the gradient is zero outside the range of the levels.
    pub ste_fine_grained: bool,
}

impl Pow2Quantize {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { sign: true, with_zero: true, n: 8, m: 1, ste_fine_grained: true }
    }

    /// Whether one bit is a sign.
    ///
    /// The default is `true`.
    #[inline]
    pub fn sign(mut self, sign: bool) -> Self {
        self.sign = sign;
        self
    }

    /// Whether one bit is for zero.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_zero(mut self, with_zero: bool) -> Self {
        self.with_zero = with_zero;
        self
    }

    /// The number of bits.
    ///
    /// The default is `8`.
    #[inline]
    pub fn n(mut self, n: usize) -> Self {
        self.n = n;
        self
    }

    /// The greatest exponent.
    ///
    /// The default is `1`.
    #[inline]
    pub fn m(mut self, m: i32) -> Self {
        self.m = m;
        self
    }

    /// Whether the gradient is zero outside the range of the levels.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ste_fine_grained(mut self, ste_fine_grained: bool) -> Self {
        self.ste_fine_grained = ste_fine_grained;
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
        inputs.record(Operation::Pow2Quantize(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("pow2_quantize", &specs, || self.compose(x))
    }
}

impl Default for Pow2Quantize {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Pow2Quantize {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Rounds to a power of two whose exponent `n` bits can count.
///
/// `y = sign(x) 2^min(round(log₂ |x|), m)`
///
/// - `n`: The number of bits.
/// - `m`: The greatest exponent.
///
/// [`Pow2Quantize`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn pow2_quantize(x: impl Into<Variable>, n: usize, m: i32) -> Variable {
    Pow2Quantize::new().n(n).m(m).call(x)
}

/// Rounds to one of the levels `ql_min` to `ql_max`, spread over the range `qr_min` to `qr_max` so that zero is one.
///
/// The four have the rank of `x`. The range is learned, unless it follows `x` or `ema` is set.
///
/// `y = qr_min + scale round((clamp(x, qr_min, qr_max) - qr_min) / scale)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.4, 9.0]);
/// let qr_min = Variable::new([0.0]);
/// let qr_max = Variable::new([1.5]);
/// let ql_min = Variable::new([0.0]);
/// let ql_max = Variable::new([3.0]);
/// let y = f::min_max_quantize(x, qr_min, qr_max, ql_min, ql_max);
/// assert_close(&y, [0.0, 0.5, 1.5]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MinMaxQuantize {
    /// The share of the range that `ema` keeps.
    pub decay: f64,
    /// Whether the range follows the least and greatest of `x`, and is stored.
    pub x_min_max: bool,
    /// Whether it follows them as a moving average.
    pub ema: bool,
    /// Whether the gradient is zero outside the range of the levels.
    pub ste_fine_grained: bool,
    /// The least width of the range.
    pub eps: f64,
}

impl MinMaxQuantize {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { decay: 0.999, x_min_max: false, ema: false, ste_fine_grained: true, eps: 0.01 }
    }

    /// The share of the range that `ema` keeps.
    ///
    /// The default is `0.999`.
    #[inline]
    pub fn decay(mut self, decay: f64) -> Self {
        self.decay = decay;
        self
    }

    /// Whether the range follows the least and greatest of `x`, and is stored.
    ///
    /// The default is `false`.
    #[inline]
    pub fn x_min_max(mut self, x_min_max: bool) -> Self {
        self.x_min_max = x_min_max;
        self
    }

    /// Whether it follows them as a moving average.
    ///
    /// The default is `false`.
    #[inline]
    pub fn ema(mut self, ema: bool) -> Self {
        self.ema = ema;
        self
    }

    /// Whether the gradient is zero outside the range of the levels.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ste_fine_grained(mut self, ste_fine_grained: bool) -> Self {
        self.ste_fine_grained = ste_fine_grained;
        self
    }

    /// The least width of the range.
    ///
    /// The default is `0.01`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        qr_min: impl Into<Variable>,
        qr_max: impl Into<Variable>,
        ql_min: impl Into<Variable>,
        ql_max: impl Into<Variable>,
    ) -> Variable {
        self.run(x.into(), qr_min.into(), qr_max.into(), ql_min.into(), ql_max.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        qr_min: impl Into<Variable>,
        qr_max: impl Into<Variable>,
        ql_min: impl Into<Variable>,
        ql_max: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), qr_min.into(), qr_max.into(), ql_min.into(), ql_max.into())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        qr_min: Variable,
        qr_max: Variable,
        ql_min: Variable,
        ql_max: Variable,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, qr_min, qr_max, ql_min, ql_max);
        }
        let inputs = Slots::default().one(x).one(qr_min).one(qr_max).one(ql_min).one(ql_max);
        inputs.record(Operation::MinMaxQuantize(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        qr_min: Variable,
        qr_max: Variable,
        ql_min: Variable,
        ql_max: Variable,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&qr_min).one(&qr_max).one(&ql_min).one(&ql_max);
        composition("min_max_quantize", &specs, || self.compose(x, qr_min, qr_max, ql_min, ql_max))
    }
}

impl Default for MinMaxQuantize {
    fn default() -> Self {
        Self::new()
    }
}

/// Rounds to one of the levels `ql_min` to `ql_max`, spread over the range `qr_min` to `qr_max` so that zero is one.
///
/// `y = qr_min + scale round((clamp(x, qr_min, qr_max) - qr_min) / scale)`
///
/// [`MinMaxQuantize`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn min_max_quantize(
    x: impl Into<Variable>,
    qr_min: impl Into<Variable>,
    qr_max: impl Into<Variable>,
    ql_min: impl Into<Variable>,
    ql_max: impl Into<Variable>,
) -> Variable {
    MinMaxQuantize::new().call(x, qr_min, qr_max, ql_min, ql_max)
}

/// The values of 8-bit integers that stand for `x`, still as floats.
///
/// `y = saturate(round(x / scale) + zero_point)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.7, 99.0]);
/// let scale = Variable::new(0.5);
/// let zero_point = Variable::new(10.0);
/// let y = x.quantize_linear(scale, zero_point);
/// assert_close(&y, [11.0, 127.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct QuantizeLinear {
    /// Where halves go.
    pub round_mode: RoundMode,
    /// Whether the lowest integer is left out.
    pub narrow_range: bool,
    /// 1 for the range of `i8`, and 2 for that of `u8`.
    pub dtype: usize,
}

impl QuantizeLinear {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { round_mode: RoundMode::HalfAwayFromZero, narrow_range: false, dtype: 1 }
    }

    /// Where halves go.
    ///
    /// The default is `RoundMode::HalfAwayFromZero`.
    #[inline]
    pub fn round_mode(mut self, round_mode: RoundMode) -> Self {
        self.round_mode = round_mode;
        self
    }

    /// Whether the lowest integer is left out.
    ///
    /// The default is `false`.
    #[inline]
    pub fn narrow_range(mut self, narrow_range: bool) -> Self {
        self.narrow_range = narrow_range;
        self
    }

    /// 1 for the range of `i8`, and 2 for that of `u8`.
    ///
    /// The default is `1`.
    #[inline]
    pub fn dtype(mut self, dtype: usize) -> Self {
        self.dtype = dtype;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        scale: impl Into<Variable>,
        zero_point: impl Into<Variable>,
    ) -> Variable {
        self.run(x.into(), scale.into(), zero_point.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        scale: impl Into<Variable>,
        zero_point: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), scale.into(), zero_point.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, scale: Variable, zero_point: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, scale, zero_point);
        }
        let inputs = Slots::default().one(x).one(scale).one(zero_point);
        inputs.record(Operation::QuantizeLinear(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, scale: Variable, zero_point: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&scale).one(&zero_point);
        composition("quantize_linear", &specs, || self.compose(x, scale, zero_point))
    }
}

impl Default for QuantizeLinear {
    fn default() -> Self {
        Self::new()
    }
}

/// The values of 8-bit integers that stand for `x`, still as floats.
///
/// `y = saturate(round(x / scale) + zero_point)`
///
/// [`QuantizeLinear`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn quantize_linear(
    x: impl Into<Variable>,
    scale: impl Into<Variable>,
    zero_point: impl Into<Variable>,
) -> Variable {
    QuantizeLinear::new().call(x, scale, zero_point)
}

/// The values that quantised ones stand for.
///
/// `y = (x - zero_point) scale`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([11.0, 127.0]);
/// let scale = Variable::new(0.5);
/// let zero_point = Variable::new(10.0);
/// let y = x.dequantize_linear(scale, zero_point);
/// assert_close(&y, [0.5, 58.5]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct DequantizeLinear;

impl DequantizeLinear {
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
        scale: impl Into<Variable>,
        zero_point: impl Into<Variable>,
    ) -> Variable {
        self.run(x.into(), scale.into(), zero_point.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        scale: impl Into<Variable>,
        zero_point: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), scale.into(), zero_point.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, scale: Variable, zero_point: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, scale, zero_point);
        }
        let inputs = Slots::default().one(x).one(scale).one(zero_point);
        inputs.record(Operation::DequantizeLinear(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, scale: Variable, zero_point: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&scale).one(&zero_point);
        composition("dequantize_linear", &specs, || self.compose(x, scale, zero_point))
    }
}

impl Default for DequantizeLinear {
    fn default() -> Self {
        Self::new()
    }
}

/// The values that quantised ones stand for.
///
/// `y = (x - zero_point) scale`
///
/// [`DequantizeLinear`] has an example.
#[track_caller]
#[inline]
pub fn dequantize_linear(
    x: impl Into<Variable>,
    scale: impl Into<Variable>,
    zero_point: impl Into<Variable>,
) -> Variable {
    DequantizeLinear::new().call(x, scale, zero_point)
}

/// Zeroes the elements of least absolute value.
///
/// `y = 0 if |x| < sort(|x|)[floor(rate (size - 1))], else x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([3.0, -1.0, 2.0, -5.0, 4.0]);
/// let y = x.prune(0.5);
/// assert_close(&y, [3.0, 0.0, 0.0, -5.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Prune {
    /// The fraction to zero.
    pub rate: f64,
}

impl Prune {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { rate: 0.9 }
    }

    /// The fraction to zero.
    ///
    /// The default is `0.9`.
    #[inline]
    pub fn rate(mut self, rate: f64) -> Self {
        self.rate = rate;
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
        inputs.record(Operation::Prune(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("prune", &specs, || self.compose(x))
    }
}

impl Default for Prune {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Prune {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Zeroes the elements of least absolute value.
///
/// `y = 0 if |x| < sort(|x|)[floor(rate (size - 1))], else x`
///
/// - `rate`: The fraction to zero.
///
/// [`Prune`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn prune(x: impl Into<Variable>, rate: f64) -> Variable {
    Prune::new().rate(rate).call(x)
}

/// A step from 0 to 1.
///
/// `y = 1 if x > 0, else 0; dx = dy / 2 if |x| < 1, else 0`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.binary_sigmoid();
/// assert_close(&y, [0.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinarySigmoid;

impl BinarySigmoid {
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
        inputs.record(Operation::BinarySigmoid(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for BinarySigmoid {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for BinarySigmoid {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A step from 0 to 1.
///
/// `y = 1 if x > 0, else 0; dx = dy / 2 if |x| < 1, else 0`
///
/// [`BinarySigmoid`] has an example.
#[track_caller]
#[inline]
pub fn binary_sigmoid(x: impl Into<Variable>) -> Variable {
    BinarySigmoid::new().call(x)
}

/// A step from -1 to 1.
///
/// `y = 1 if x > 0, else -1; dx = dy if |x| < 1, else 0`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.binary_tanh();
/// assert_close(&y, [-1.0, -1.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryTanh;

impl BinaryTanh {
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
        inputs.record(Operation::BinaryTanh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for BinaryTanh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for BinaryTanh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A step from -1 to 1.
///
/// `y = 1 if x > 0, else -1; dx = dy if |x| < 1, else 0`
///
/// [`BinaryTanh`] has an example.
#[track_caller]
#[inline]
pub fn binary_tanh(x: impl Into<Variable>) -> Variable {
    BinaryTanh::new().call(x)
}

/// The signs of a weight, times the mean absolute value of each output's (Rastegari et al., 2016).
///
/// `y = sign(w) mean(|w|)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let w = Variable::new([[1.0, -3.0]]);
/// let y = w.binary_weight(0);
/// assert_close(&y, [[2.0, -2.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryWeight {
    /// The axis of outputs: 0 for a convolution, and 1 for `affine`.
    pub axis: isize,
    /// The sign of zero.
    pub quantize_zero_to: f64,
}

impl BinaryWeight {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(axis: isize) -> Self {
        Self { axis, quantize_zero_to: 1.0 }
    }

    /// The sign of zero.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn quantize_zero_to(mut self, quantize_zero_to: f64) -> Self {
        self.quantize_zero_to = quantize_zero_to;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>) -> Variable {
        self.run(w.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>) -> Result<Variable> {
        self.run(w.into())
    }

    #[track_caller]
    fn run(&self, w: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(w);
        }
        let inputs = Slots::default().one(w);
        inputs.record(Operation::BinaryWeight(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, w: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&w);
        composition("binary_weight", &specs, || self.compose(w))
    }
}

impl Unary for BinaryWeight {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The signs of a weight, times the mean absolute value of each output's (Rastegari et al., 2016).
///
/// `y = sign(w) mean(|w|)`
///
/// - `axis`: The axis of outputs: 0 for a convolution, and 1 for `affine`.
///
/// [`BinaryWeight`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn binary_weight(w: impl Into<Variable>, axis: isize) -> Variable {
    BinaryWeight::new(axis).call(w)
}

/// Fixes more and more of a weight at powers of two, while the rest trains on (Zhou et al., 2017).
///
/// All inputs are state. `fixed` marks the fixed elements, `held` keeps their values from solvers, and `count` counts the
/// calls. Without the last two, only a static graph remembers its earlier calls.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let w = Variable::new([0.9, -2.1]);
/// let fixed = Variable::new([0.0, 1.0]);
/// let y = f::inq_quantize(w, fixed, None, None);
/// assert_close(&y, [0.9, -2.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct InqQuantize {
    /// The number of bits, of which one is for zero and one for the sign.
    pub num_bits: usize,
    /// The calls, counted from 0, that fix half of the free weights. The last fixes all.
    pub inq_iterations: Shape,
    /// Which half is fixed.
    pub selection_algorithm: InqSelection,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl InqQuantize {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            num_bits: 4,
            inq_iterations: Default::default(),
            selection_algorithm: InqSelection::LargestAbs,
            seed: None,
        }
    }

    /// The number of bits, of which one is for zero and one for the sign.
    ///
    /// The default is `4`.
    #[inline]
    pub fn num_bits(mut self, num_bits: usize) -> Self {
        self.num_bits = num_bits;
        self
    }

    /// The calls, counted from 0, that fix half of the free weights. The last fixes all.
    #[inline]
    pub fn inq_iterations(mut self, inq_iterations: impl AsRef<[usize]>) -> Self {
        self.inq_iterations = inq_iterations.as_ref().into();
        self
    }

    /// Which half is fixed.
    ///
    /// The default is `InqSelection::LargestAbs`.
    #[inline]
    pub fn selection_algorithm(mut self, selection_algorithm: InqSelection) -> Self {
        self.selection_algorithm = selection_algorithm;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        weight: impl Into<Variable>,
        fixed: impl Into<Variable>,
        held: Option<&Variable>,
        count: Option<&Variable>,
    ) -> Variable {
        self.run(weight.into(), fixed.into(), held.cloned(), count.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        weight: impl Into<Variable>,
        fixed: impl Into<Variable>,
        held: Option<&Variable>,
        count: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(weight.into(), fixed.into(), held.cloned(), count.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        weight: Variable,
        fixed: Variable,
        held: Option<Variable>,
        count: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(weight, fixed, held, count);
        }
        let inputs = Slots::default().one(weight).one(fixed).optional(held).optional(count);
        inputs.record(Operation::InqQuantize(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        weight: Variable,
        fixed: Variable,
        held: Option<Variable>,
        count: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&weight).one(&fixed).all(held.as_slice()).all(count.as_slice());
        composition("inq_quantize", &specs, || self.compose(weight, fixed, held, count))
    }
}

impl Default for InqQuantize {
    fn default() -> Self {
        Self::new()
    }
}

/// Fixes more and more of a weight at powers of two, while the rest trains on (Zhou et al., 2017).
///
/// [`InqQuantize`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn inq_quantize(
    weight: impl Into<Variable>,
    fixed: impl Into<Variable>,
    held: Option<&Variable>,
    count: Option<&Variable>,
) -> Variable {
    InqQuantize::new().call(weight, fixed, held, count)
}

/// `affine` with the signs of its weight, which `binary_weight` stores.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 10.0]]);
/// let w = Variable::new([[0.9], [-2.1]]);
/// let signs = Variable::new([[0.0], [0.0]]);
/// let y = f::binary_connect_affine(x, w, signs, None);
/// assert_close(&y, [[-9.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryConnectAffine {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The sign of zero.
    pub quantize_zero_to: f64,
}

impl BinaryConnectAffine {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { base_axis: 1, quantize_zero_to: 1.0 }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The sign of zero.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn quantize_zero_to(mut self, quantize_zero_to: f64) -> Self {
        self.quantize_zero_to = quantize_zero_to;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), weight.into(), binary_weight.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), binary_weight.into(), bias.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable, binary_weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, binary_weight, bias);
        }
        let inputs = Slots::default().one(x).one(weight).one(binary_weight).optional(bias);
        inputs.record(Operation::BinaryConnectAffine(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        binary_weight: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).one(&binary_weight).all(bias.as_slice());
        composition("binary_connect_affine", &specs, || self.compose(x, weight, binary_weight, bias))
    }
}

impl Default for BinaryConnectAffine {
    fn default() -> Self {
        Self::new()
    }
}

/// `affine` with the signs of its weight, which `binary_weight` stores.
///
/// [`BinaryConnectAffine`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn binary_connect_affine(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    binary_weight: impl Into<Variable>,
    bias: Option<&Variable>,
) -> Variable {
    BinaryConnectAffine::new().call(x, weight, binary_weight, bias)
}

/// `convolution` with the signs of its weight, which `binary_weight` stores.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 10.0]]]);
/// let w = Variable::new([[[0.9, -2.1]]]);
/// let signs = Variable::new([[[0.0, 0.0]]]);
/// let y = f::binary_connect_convolution(x, w, signs, None);
/// assert_close(&y, [[[-9.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryConnectConvolution {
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
    /// The sign of zero.
    pub quantize_zero_to: f64,
}

impl BinaryConnectConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            group: 1,
            quantize_zero_to: 1.0,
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

    /// The sign of zero.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn quantize_zero_to(mut self, quantize_zero_to: f64) -> Self {
        self.quantize_zero_to = quantize_zero_to;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), weight.into(), binary_weight.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), binary_weight.into(), bias.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable, binary_weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, binary_weight, bias);
        }
        let inputs = Slots::default().one(x).one(weight).one(binary_weight).optional(bias);
        inputs.record(Operation::BinaryConnectConvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        binary_weight: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).one(&binary_weight).all(bias.as_slice());
        composition("binary_connect_convolution", &specs, || self.compose(x, weight, binary_weight, bias))
    }
}

impl Default for BinaryConnectConvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// `convolution` with the signs of its weight, which `binary_weight` stores.
///
/// [`BinaryConnectConvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn binary_connect_convolution(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    binary_weight: impl Into<Variable>,
    bias: Option<&Variable>,
) -> Variable {
    BinaryConnectConvolution::new().call(x, weight, binary_weight, bias)
}

/// `affine` with the scaled signs of its weight. `binary_weight` stores the signs, and `alpha` the scales.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 10.0]]);
/// let w = Variable::new([[0.9], [-2.1]]);
/// let signs = Variable::new([[0.0], [0.0]]);
/// let alpha = Variable::new([0.0]);
/// let y = f::binary_weight_affine(x, w, signs, alpha, None);
/// assert_close(&y, [[-13.5]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryWeightAffine {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The sign of zero.
    pub quantize_zero_to: f64,
}

impl BinaryWeightAffine {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { base_axis: 1, quantize_zero_to: 1.0 }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The sign of zero.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn quantize_zero_to(mut self, quantize_zero_to: f64) -> Self {
        self.quantize_zero_to = quantize_zero_to;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        alpha: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), weight.into(), binary_weight.into(), alpha.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        alpha: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), binary_weight.into(), alpha.into(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        weight: Variable,
        binary_weight: Variable,
        alpha: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, binary_weight, alpha, bias);
        }
        let inputs = Slots::default().one(x).one(weight).one(binary_weight).one(alpha).optional(bias);
        inputs.record(Operation::BinaryWeightAffine(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        binary_weight: Variable,
        alpha: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).one(&binary_weight).one(&alpha).all(bias.as_slice());
        composition("binary_weight_affine", &specs, || self.compose(x, weight, binary_weight, alpha, bias))
    }
}

impl Default for BinaryWeightAffine {
    fn default() -> Self {
        Self::new()
    }
}

/// `affine` with the scaled signs of its weight. `binary_weight` stores the signs, and `alpha` the scales.
///
/// [`BinaryWeightAffine`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn binary_weight_affine(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    binary_weight: impl Into<Variable>,
    alpha: impl Into<Variable>,
    bias: Option<&Variable>,
) -> Variable {
    BinaryWeightAffine::new().call(x, weight, binary_weight, alpha, bias)
}

/// `convolution` with the scaled signs of its weight. `binary_weight` stores the signs, and `alpha` the scales.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 10.0]]]);
/// let w = Variable::new([[[0.9, -2.1]]]);
/// let signs = Variable::new([[[0.0, 0.0]]]);
/// let alpha = Variable::new([0.0]);
/// let y = f::binary_weight_convolution(x, w, signs, alpha, None);
/// assert_close(&y, [[[-13.5]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryWeightConvolution {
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
    /// The sign of zero.
    pub quantize_zero_to: f64,
}

impl BinaryWeightConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            group: 1,
            quantize_zero_to: 1.0,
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

    /// The sign of zero.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn quantize_zero_to(mut self, quantize_zero_to: f64) -> Self {
        self.quantize_zero_to = quantize_zero_to;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        alpha: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), weight.into(), binary_weight.into(), alpha.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        binary_weight: impl Into<Variable>,
        alpha: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), binary_weight.into(), alpha.into(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        weight: Variable,
        binary_weight: Variable,
        alpha: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, binary_weight, alpha, bias);
        }
        let inputs = Slots::default().one(x).one(weight).one(binary_weight).one(alpha).optional(bias);
        inputs.record(Operation::BinaryWeightConvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        binary_weight: Variable,
        alpha: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).one(&binary_weight).one(&alpha).all(bias.as_slice());
        composition("binary_weight_convolution", &specs, || self.compose(x, weight, binary_weight, alpha, bias))
    }
}

impl Default for BinaryWeightConvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// `convolution` with the scaled signs of its weight. `binary_weight` stores the signs, and `alpha` the scales.
///
/// [`BinaryWeightConvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn binary_weight_convolution(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    binary_weight: impl Into<Variable>,
    alpha: impl Into<Variable>,
    bias: Option<&Variable>,
) -> Variable {
    BinaryWeightConvolution::new().call(x, weight, binary_weight, alpha, bias)
}

/// `affine` with `inq_quantize` of its weight.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 10.0]]);
/// let w = Variable::new([[0.9], [-2.1]]);
/// let fixed = Variable::new([[0.0], [1.0]]);
/// let y = f::inq_affine(x, w, fixed, None);
/// assert_close(&y, [[-19.1]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct InqAffine {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The number of bits, of which one is for zero and one for the sign.
    pub num_bits: usize,
    /// The calls, counted from 0, that fix half of the free weights. The last fixes all.
    pub inq_iterations: Shape,
    /// Which half is fixed.
    pub selection_algorithm: InqSelection,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl InqAffine {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            num_bits: 4,
            inq_iterations: Default::default(),
            selection_algorithm: InqSelection::LargestAbs,
            seed: None,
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

    /// The number of bits, of which one is for zero and one for the sign.
    ///
    /// The default is `4`.
    #[inline]
    pub fn num_bits(mut self, num_bits: usize) -> Self {
        self.num_bits = num_bits;
        self
    }

    /// The calls, counted from 0, that fix half of the free weights. The last fixes all.
    #[inline]
    pub fn inq_iterations(mut self, inq_iterations: impl AsRef<[usize]>) -> Self {
        self.inq_iterations = inq_iterations.as_ref().into();
        self
    }

    /// Which half is fixed.
    ///
    /// The default is `InqSelection::LargestAbs`.
    #[inline]
    pub fn selection_algorithm(mut self, selection_algorithm: InqSelection) -> Self {
        self.selection_algorithm = selection_algorithm;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        indicator_fixedweights: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), weight.into(), indicator_fixedweights.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        indicator_fixedweights: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), indicator_fixedweights.into(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        weight: Variable,
        indicator_fixedweights: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, indicator_fixedweights, bias);
        }
        let inputs = Slots::default().one(x).one(weight).one(indicator_fixedweights).optional(bias);
        inputs.record(Operation::InqAffine(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        indicator_fixedweights: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).one(&indicator_fixedweights).all(bias.as_slice());
        composition("inq_affine", &specs, || self.compose(x, weight, indicator_fixedweights, bias))
    }
}

impl Default for InqAffine {
    fn default() -> Self {
        Self::new()
    }
}

/// `affine` with `inq_quantize` of its weight.
///
/// [`InqAffine`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn inq_affine(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    indicator_fixedweights: impl Into<Variable>,
    bias: Option<&Variable>,
) -> Variable {
    InqAffine::new().call(x, weight, indicator_fixedweights, bias)
}

/// `convolution` with `inq_quantize` of its weight.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 10.0]]]);
/// let w = Variable::new([[[0.9, -2.1]]]);
/// let fixed = Variable::new([[[0.0, 1.0]]]);
/// let y = f::inq_convolution(x, w, fixed, None);
/// assert_close(&y, [[[-19.1]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct InqConvolution {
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
    /// The number of bits, of which one is for zero and one for the sign.
    pub num_bits: usize,
    /// The calls, counted from 0, that fix half of the free weights. The last fixes all.
    pub inq_iterations: Shape,
    /// Which half is fixed.
    pub selection_algorithm: InqSelection,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl InqConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            base_axis: 1,
            pad: Default::default(),
            stride: Default::default(),
            dilation: Default::default(),
            group: 1,
            num_bits: 4,
            inq_iterations: Default::default(),
            selection_algorithm: InqSelection::LargestAbs,
            seed: None,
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

    /// The number of bits, of which one is for zero and one for the sign.
    ///
    /// The default is `4`.
    #[inline]
    pub fn num_bits(mut self, num_bits: usize) -> Self {
        self.num_bits = num_bits;
        self
    }

    /// The calls, counted from 0, that fix half of the free weights. The last fixes all.
    #[inline]
    pub fn inq_iterations(mut self, inq_iterations: impl AsRef<[usize]>) -> Self {
        self.inq_iterations = inq_iterations.as_ref().into();
        self
    }

    /// Which half is fixed.
    ///
    /// The default is `InqSelection::LargestAbs`.
    #[inline]
    pub fn selection_algorithm(mut self, selection_algorithm: InqSelection) -> Self {
        self.selection_algorithm = selection_algorithm;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        indicator_fixedweights: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), weight.into(), indicator_fixedweights.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        indicator_fixedweights: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), indicator_fixedweights.into(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        weight: Variable,
        indicator_fixedweights: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, indicator_fixedweights, bias);
        }
        let inputs = Slots::default().one(x).one(weight).one(indicator_fixedweights).optional(bias);
        inputs.record(Operation::InqConvolution(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        weight: Variable,
        indicator_fixedweights: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).one(&indicator_fixedweights).all(bias.as_slice());
        composition("inq_convolution", &specs, || self.compose(x, weight, indicator_fixedweights, bias))
    }
}

impl Default for InqConvolution {
    fn default() -> Self {
        Self::new()
    }
}

/// `convolution` with `inq_quantize` of its weight.
///
/// [`InqConvolution`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn inq_convolution(
    x: impl Into<Variable>,
    weight: impl Into<Variable>,
    indicator_fixedweights: impl Into<Variable>,
    bias: Option<&Variable>,
) -> Variable {
    InqConvolution::new().call(x, weight, indicator_fixedweights, bias)
}
