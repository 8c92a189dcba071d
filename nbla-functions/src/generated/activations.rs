// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Activation functions.

use crate::wrapper::*;

/// The rectified linear unit.
///
/// `y = max(x, 0)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.relu();
/// assert_close(&y, [0.0, 0.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Relu;

impl Relu {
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
        inputs.record(Operation::Relu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Relu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Relu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The rectified linear unit.
///
/// `y = max(x, 0)`
///
/// [`Relu`] has an example.
#[track_caller]
#[inline]
pub fn relu(x: impl Into<Variable>) -> Variable {
    Relu::new().call(x)
}

/// The rectifier with a slope below zero.
///
/// `y = x if x > 0, else alpha x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.leaky_relu(0.2);
/// assert_close(&y, [-0.2, 0.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LeakyRelu {
    /// The slope below zero.
    pub alpha: f64,
}

impl LeakyRelu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { alpha: 0.1 }
    }

    /// The slope below zero.
    ///
    /// The default is `0.1`.
    #[inline]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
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
        inputs.record(Operation::LeakyRelu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for LeakyRelu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for LeakyRelu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The rectifier with a slope below zero.
///
/// `y = x if x > 0, else alpha x`
///
/// - `alpha`: The slope below zero.
///
/// [`LeakyRelu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn leaky_relu(x: impl Into<Variable>, alpha: f64) -> Variable {
    LeakyRelu::new().alpha(alpha).call(x)
}

/// The exponential linear unit.
///
/// `y = x if x > 0, else alpha (exp(x) - 1)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.elu();
/// assert_close(&y, [-0.63212, 0.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Elu {
    /// How far below zero the output can go.
    pub alpha: f64,
}

impl Elu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { alpha: 1.0 }
    }

    /// How far below zero the output can go.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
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
        inputs.record(Operation::Elu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("elu", &specs, || self.compose(x))
    }
}

impl Default for Elu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Elu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The exponential linear unit.
///
/// `y = x if x > 0, else alpha (exp(x) - 1)`
///
/// [`Elu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn elu(x: impl Into<Variable>) -> Variable {
    Elu::new().call(x)
}

/// The scaled exponential linear unit, which keeps the mean and the variance steady.
///
/// `y = scale elu(x, alpha)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.selu();
/// assert_close(&y, [-1.11133, 0.0, 2.1014]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Selu {
    /// The factor on the output.
    pub scale: f64,
    /// The `alpha` of the exponential linear unit.
    pub alpha: f64,
}

impl Selu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { scale: 1.05070098735548, alpha: 1.673263242354377 }
    }

    /// The factor on the output.
    ///
    /// The default is `1.05070098735548`.
    #[inline]
    pub fn scale(mut self, scale: f64) -> Self {
        self.scale = scale;
        self
    }

    /// The `alpha` of the exponential linear unit.
    ///
    /// The default is `1.673263242354377`.
    #[inline]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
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
        inputs.record(Operation::Selu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Selu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Selu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The scaled exponential linear unit, which keeps the mean and the variance steady.
///
/// `y = scale elu(x, alpha)`
///
/// [`Selu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn selu(x: impl Into<Variable>) -> Variable {
    Selu::new().call(x)
}

/// The logistic function.
///
/// `y = 1 / (1 + exp(-x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.sigmoid();
/// assert_close(&y, [0.26894, 0.5, 0.8808]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sigmoid;

impl Sigmoid {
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
        inputs.record(Operation::Sigmoid(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Sigmoid, [x])
    }
}

impl Default for Sigmoid {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sigmoid {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The logistic function.
///
/// `y = 1 / (1 + exp(-x))`
///
/// [`Sigmoid`] has an example.
#[track_caller]
#[inline]
pub fn sigmoid(x: impl Into<Variable>) -> Variable {
    Sigmoid::new().call(x)
}

/// The hyperbolic tangent.
///
/// `y = tanh(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.tanh();
/// assert_close(&y, [-0.76159, 0.0, 0.96403]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Tanh;

impl Tanh {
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
        inputs.record(Operation::Tanh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Tanh, [x])
    }
}

impl Default for Tanh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Tanh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The hyperbolic tangent.
///
/// `y = tanh(x)`
///
/// [`Tanh`] has an example.
#[track_caller]
#[inline]
pub fn tanh(x: impl Into<Variable>) -> Variable {
    Tanh::new().call(x)
}

/// Turns scores into probabilities along an axis.
///
/// `y[i] = exp(x[i]) / sum(exp(x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.softmax(-1);
/// assert_close(&y, [0.09003, 0.24473, 0.66524]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Softmax {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
}

impl Softmax {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1 }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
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
        inputs.record(Operation::Softmax(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("softmax", &specs, || self.compose(x))
    }
}

impl Default for Softmax {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Softmax {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Turns scores into probabilities along an axis.
///
/// `y[i] = exp(x[i]) / sum(exp(x))`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Softmax`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn softmax(x: impl Into<Variable>, axis: isize) -> Variable {
    Softmax::new().axis(axis).call(x)
}

/// Turns scores into log-probabilities along an axis.
///
/// `y[i] = x[i] - ln(sum(exp(x)))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.log_softmax(-1);
/// assert_close(&y, [-2.40761, -1.40761, -0.40761]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogSoftmax {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
}

impl LogSoftmax {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1 }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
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
        inputs.record(Operation::LogSoftmax(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("log_softmax", &specs, || self.compose(x))
    }
}

impl Default for LogSoftmax {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for LogSoftmax {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Turns scores into log-probabilities along an axis.
///
/// `y[i] = x[i] - ln(sum(exp(x)))`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`LogSoftmax`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn log_softmax(x: impl Into<Variable>, axis: isize) -> Variable {
    LogSoftmax::new().axis(axis).call(x)
}

/// The Gaussian error linear unit, in its tanh form.
///
/// `y = x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.gelu();
/// assert_close(&y, [-0.15881, 0.0, 1.9546]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Gelu;

impl Gelu {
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
        inputs.record(Operation::Gelu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Gelu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Gelu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The Gaussian error linear unit, in its tanh form.
///
/// `y = x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2`
///
/// [`Gelu`] has an example.
#[track_caller]
#[inline]
pub fn gelu(x: impl Into<Variable>) -> Variable {
    Gelu::new().call(x)
}

/// The Gaussian error linear unit, with no approximation.
///
/// `y = x (1 + erf(x / sqrt(2))) / 2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.gelu_exact();
/// assert_close(&y, [-0.15866, 0.0, 1.9545]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GeluExact;

impl GeluExact {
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
        inputs.record(Operation::GeluExact(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for GeluExact {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for GeluExact {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The Gaussian error linear unit, with no approximation.
///
/// `y = x (1 + erf(x / sqrt(2))) / 2`
///
/// [`GeluExact`] has an example.
#[track_caller]
#[inline]
pub fn gelu_exact(x: impl Into<Variable>) -> Variable {
    GeluExact::new().call(x)
}

/// The input times its sigmoid, also known as SiLU.
///
/// `y = x sigmoid(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.swish();
/// assert_close(&y, [-0.26894, 0.0, 1.76159]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Swish;

impl Swish {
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
        inputs.record(Operation::Swish(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Swish {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Swish {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The input times its sigmoid, also known as SiLU.
///
/// `y = x sigmoid(x)`
///
/// [`Swish`] has an example.
#[track_caller]
#[inline]
pub fn swish(x: impl Into<Variable>) -> Variable {
    Swish::new().call(x)
}

/// The input times its sigmoid, also known as SiLU.
///
/// `y = x sigmoid(x)`
///
/// [`Swish`] has an example.
#[track_caller]
#[inline]
pub fn silu(x: impl Into<Variable>) -> Variable {
    Swish::new().call(x)
}

/// A smooth rectifier that dips below zero.
///
/// `y = x tanh(softplus(x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.mish();
/// assert_close(&y, [-0.3034, 0.0, 1.94396]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Mish;

impl Mish {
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
        inputs.record(Operation::Mish(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Mish {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Mish {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A smooth rectifier that dips below zero.
///
/// `y = x tanh(softplus(x))`
///
/// [`Mish`] has an example.
#[track_caller]
#[inline]
pub fn mish(x: impl Into<Variable>) -> Variable {
    Mish::new().call(x)
}

/// The rectifier with a learned slope: one in all, or one for each channel.
///
/// `y = x if x >= 0, else slope x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[-1.0, -2.0], [3.0, -4.0]]);
/// let slope = Variable::new([0.5, 0.25]);
/// let y = x.prelu(slope);
/// assert_close(&y, [[-0.5, -0.5], [3.0, -1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Prelu {
    /// The channel axis.
    pub base_axis: isize,
}

impl Prelu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { base_axis: 1 }
    }

    /// The channel axis.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, slope: impl Into<Variable>) -> Variable {
        self.run(x.into(), slope.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, slope: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), slope.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, slope: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, slope);
        }
        let inputs = Slots::default().one(x).one(slope);
        inputs.record(Operation::Prelu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, slope: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&slope);
        composition("prelu", &specs, || self.compose(x, slope))
    }
}

impl Default for Prelu {
    fn default() -> Self {
        Self::new()
    }
}

/// The rectifier with a learned slope: one in all, or one for each channel.
///
/// `y = x if x >= 0, else slope x`
///
/// [`Prelu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn prelu(x: impl Into<Variable>, slope: impl Into<Variable>) -> Variable {
    Prelu::new().call(x, slope)
}

/// The rectifier, capped at six.
///
/// `y = min(max(x, 0), 6)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 2.0, 7.0]);
/// let y = x.relu6();
/// assert_close(&y, [0.0, 2.0, 6.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Relu6;

impl Relu6 {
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
        inputs.record(Operation::Relu6(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Relu6 {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Relu6 {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The rectifier, capped at six.
///
/// `y = min(max(x, 0), 6)`
///
/// [`Relu6`] has an example.
#[track_caller]
#[inline]
pub fn relu6(x: impl Into<Variable>) -> Variable {
    Relu6::new().call(x)
}

/// Rectifies the input and its negation, and joins the two.
///
/// `y = concatenate(relu(x), relu(-x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[-1.0, 2.0]]);
/// let y = x.crelu();
/// assert_close(&y, [[0.0, 2.0, 1.0, 0.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Crelu {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
}

impl Crelu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: 1 }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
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
        inputs.record(Operation::Crelu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("crelu", &specs, || self.compose(x))
    }
}

impl Default for Crelu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Crelu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Rectifies the input and its negation, and joins the two.
///
/// `y = concatenate(relu(x), relu(-x))`
///
/// [`Crelu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn crelu(x: impl Into<Variable>) -> Variable {
    Crelu::new().call(x)
}

/// Applies the exponential linear unit to the input and to its negation, and joins the two.
///
/// `y = concatenate(elu(x), elu(-x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0]]);
/// let y = x.celu();
/// assert_close(&y, [[1.0, -0.63212]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Celu {
    /// The `alpha` of the exponential linear unit.
    pub alpha: f64,
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
}

impl Celu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { alpha: 1.0, axis: 1 }
    }

    /// The `alpha` of the exponential linear unit.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
        self
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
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
        inputs.record(Operation::Celu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("celu", &specs, || self.compose(x))
    }
}

impl Default for Celu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Celu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Applies the exponential linear unit to the input and to its negation, and joins the two.
///
/// `y = concatenate(elu(x), elu(-x))`
///
/// [`Celu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn celu(x: impl Into<Variable>) -> Variable {
    Celu::new().call(x)
}

/// A sigmoid made of three straight lines.
///
/// `y = clamp(0.2 x + 0.5, 0, 1)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-3.0, 1.0, 3.0]);
/// let y = x.hard_sigmoid();
/// assert_close(&y, [0.0, 0.7, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct HardSigmoid;

impl HardSigmoid {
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
        inputs.record(Operation::HardSigmoid(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for HardSigmoid {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for HardSigmoid {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A sigmoid made of three straight lines.
///
/// `y = clamp(0.2 x + 0.5, 0, 1)`
///
/// [`HardSigmoid`] has an example.
#[track_caller]
#[inline]
pub fn hard_sigmoid(x: impl Into<Variable>) -> Variable {
    HardSigmoid::new().call(x)
}

/// A tanh made of three straight lines.
///
/// `y = clamp(x, -1, 1)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-3.0, 0.5, 3.0]);
/// let y = x.hard_tanh();
/// assert_close(&y, [-1.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct HardTanh;

impl HardTanh {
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
        inputs.record(Operation::HardTanh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("hard_tanh", &specs, || self.compose(x))
    }
}

impl Default for HardTanh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for HardTanh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A tanh made of three straight lines.
///
/// `y = clamp(x, -1, 1)`
///
/// [`HardTanh`] has an example.
#[track_caller]
#[inline]
pub fn hard_tanh(x: impl Into<Variable>) -> Variable {
    HardTanh::new().call(x)
}

/// The logarithm of the sigmoid, accurate for any input.
///
/// `y = -ln(1 + exp(-x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.log_sigmoid();
/// assert_close(&y, [-1.31326, -0.69315, -0.12693]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogSigmoid;

impl LogSigmoid {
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
        inputs.record(Operation::LogSigmoid(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for LogSigmoid {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for LogSigmoid {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The logarithm of the sigmoid, accurate for any input.
///
/// `y = -ln(1 + exp(-x))`
///
/// [`LogSigmoid`] has an example.
#[track_caller]
#[inline]
pub fn log_sigmoid(x: impl Into<Variable>) -> Variable {
    LogSigmoid::new().call(x)
}

/// A smooth rectifier.
///
/// `y = ln(1 + exp(beta x)) / beta`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.softplus();
/// assert_close(&y, [0.31326, 0.69315, 2.12693]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Softplus {
    /// The sharpness of the bend.
    pub beta: f64,
}

impl Softplus {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { beta: 1.0 }
    }

    /// The sharpness of the bend.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn beta(mut self, beta: f64) -> Self {
        self.beta = beta;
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
        inputs.record(Operation::Softplus(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Softplus {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Softplus {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A smooth rectifier.
///
/// `y = ln(1 + exp(beta x)) / beta`
///
/// [`Softplus`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn softplus(x: impl Into<Variable>) -> Variable {
    Softplus::new().call(x)
}

/// A squashing function with slowly flattening tails.
///
/// `y = x / (1 + |x|)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.softsign();
/// assert_close(&y, [-0.5, 0.0, 0.66667]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Softsign;

impl Softsign {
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
        inputs.record(Operation::Softsign(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Softsign {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Softsign {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A squashing function with slowly flattening tails.
///
/// `y = x / (1 + |x|)`
///
/// [`Softsign`] has an example.
#[track_caller]
#[inline]
pub fn softsign(x: impl Into<Variable>) -> Variable {
    Softsign::new().call(x)
}

/// What the hyperbolic tangent leaves of its input.
///
/// `y = x - tanh(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.tanh_shrink();
/// assert_close(&y, [-0.23841, 0.0, 1.03597]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TanhShrink;

impl TanhShrink {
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
        inputs.record(Operation::TanhShrink(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for TanhShrink {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for TanhShrink {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// What the hyperbolic tangent leaves of its input.
///
/// `y = x - tanh(x)`
///
/// [`TanhShrink`] has an example.
#[track_caller]
#[inline]
pub fn tanh_shrink(x: impl Into<Variable>) -> Variable {
    TanhShrink::new().call(x)
}

/// The unnormalised cardinal sine.
///
/// `y = sin(x) / x, and 1 at 0`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.sinc();
/// assert_close(&y, [0.84147, 1.0, 0.45465]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sinc;

impl Sinc {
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
        inputs.record(Operation::Sinc(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Sinc {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sinc {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The unnormalised cardinal sine.
///
/// `y = sin(x) / x, and 1 at 0`
///
/// [`Sinc`] has an example.
#[track_caller]
#[inline]
pub fn sinc(x: impl Into<Variable>) -> Variable {
    Sinc::new().call(x)
}
