// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Elementwise mathematical functions.

use crate::wrapper::*;

/// The absolute value. Its slope at zero is 1.
///
/// `y = |x|`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.abs();
/// assert_close(&y, [1.0, 0.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Abs;

impl Abs {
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
        inputs.record(Operation::Abs(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Abs, [x])
    }
}

impl Default for Abs {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Abs {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The absolute value. Its slope at zero is 1.
///
/// `y = |x|`
///
/// [`Abs`] has an example.
#[track_caller]
#[inline]
pub fn abs(x: impl Into<Variable>) -> Variable {
    Abs::new().call(x)
}

/// The exponential.
///
/// `y = e^x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.exp();
/// assert_close(&y, [0.36788, 1.0, 7.38906]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Exp;

impl Exp {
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
        inputs.record(Operation::Exp(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Exp, [x])
    }
}

impl Default for Exp {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Exp {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The exponential.
///
/// `y = e^x`
///
/// [`Exp`] has an example.
#[track_caller]
#[inline]
pub fn exp(x: impl Into<Variable>) -> Variable {
    Exp::new().call(x)
}

/// The natural logarithm.
///
/// `y = ln(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = x.log();
/// assert_close(&y, [0.0, 0.69315]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Log;

impl Log {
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
        inputs.record(Operation::Log(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Log, [x])
    }
}

impl Default for Log {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Log {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The natural logarithm.
///
/// `y = ln(x)`
///
/// [`Log`] has an example.
#[track_caller]
#[inline]
pub fn log(x: impl Into<Variable>) -> Variable {
    Log::new().call(x)
}

/// The natural logarithm.
///
/// `y = ln(x)`
///
/// [`Log`] has an example.
#[track_caller]
#[inline]
pub fn ln(x: impl Into<Variable>) -> Variable {
    Log::new().call(x)
}

/// The exponential less one, which is accurate near zero.
///
/// `y = e^x - 1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 1.0]);
/// let y = x.expm1();
/// assert_close(&y, [0.0, 1.71828]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Expm1;

impl Expm1 {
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
        inputs.record(Operation::Expm1(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::ExpM1, [x])
    }
}

impl Default for Expm1 {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Expm1 {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The exponential less one, which is accurate near zero.
///
/// `y = e^x - 1`
///
/// [`Expm1`] has an example.
#[track_caller]
#[inline]
pub fn expm1(x: impl Into<Variable>) -> Variable {
    Expm1::new().call(x)
}

/// The logarithm of one more than the input, which is accurate near zero.
///
/// `y = ln(1 + x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 1.0]);
/// let y = x.log1p();
/// assert_close(&y, [0.0, 0.69315]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Log1p;

impl Log1p {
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
        inputs.record(Operation::Log1p(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Log1p, [x])
    }
}

impl Default for Log1p {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Log1p {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The logarithm of one more than the input, which is accurate near zero.
///
/// `y = ln(1 + x)`
///
/// [`Log1p`] has an example.
#[track_caller]
#[inline]
pub fn log1p(x: impl Into<Variable>) -> Variable {
    Log1p::new().call(x)
}

/// The square root.
///
/// `y = sqrt(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 4.0]);
/// let y = x.sqrt();
/// assert_close(&y, [1.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sqrt;

impl Sqrt {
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
        inputs.record(Operation::Sqrt(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Sqrt, [x])
    }
}

impl Default for Sqrt {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sqrt {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The square root.
///
/// `y = sqrt(x)`
///
/// [`Sqrt`] has an example.
#[track_caller]
#[inline]
pub fn sqrt(x: impl Into<Variable>) -> Variable {
    Sqrt::new().call(x)
}

/// The input, as a new variable.
///
/// `y = x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.identity();
/// assert_close(&y, [-1.0, 0.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Identity;

impl Identity {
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
        inputs.record(Operation::Identity(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("identity", &specs, || self.compose(x))
    }
}

impl Default for Identity {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Identity {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The input, as a new variable.
///
/// `y = x`
///
/// [`Identity`] has an example.
#[track_caller]
#[inline]
pub fn identity(x: impl Into<Variable>) -> Variable {
    Identity::new().call(x)
}

/// The sign. The gradient passes straight through.
///
/// `y = 1 if x > 0, -1 if x < 0, else alpha`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-3.0, 0.0, 2.0]);
/// let y = x.sign();
/// assert_close(&y, [-1.0, 1.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sign {
    /// The output at zero.
    pub alpha: f64,
}

impl Sign {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { alpha: 1.0 }
    }

    /// The output at zero.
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
        inputs.record(Operation::Sign(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Sign {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sign {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The sign. The gradient passes straight through.
///
/// `y = 1 if x > 0, -1 if x < 0, else alpha`
///
/// [`Sign`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sign(x: impl Into<Variable>) -> Variable {
    Sign::new().call(x)
}

/// The nearest whole number, with halves away from zero. The gradient passes straight through.
///
/// `y = sign(x) floor(|x| + 1/2)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-0.5, 1.2, 2.5]);
/// let y = x.round();
/// assert_close(&y, [-1.0, 1.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Round;

impl Round {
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
        inputs.record(Operation::Round(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Round {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Round {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The nearest whole number, with halves away from zero. The gradient passes straight through.
///
/// `y = sign(x) floor(|x| + 1/2)`
///
/// [`Round`] has an example.
#[track_caller]
#[inline]
pub fn round(x: impl Into<Variable>) -> Variable {
    Round::new().call(x)
}

/// The smallest whole number that is not less. The gradient passes straight through.
///
/// `y = -floor(-x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.5, 1.2]);
/// let y = x.ceil();
/// assert_close(&y, [-1.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Ceil;

impl Ceil {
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
        inputs.record(Operation::Ceil(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Ceil {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Ceil {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The smallest whole number that is not less. The gradient passes straight through.
///
/// `y = -floor(-x)`
///
/// [`Ceil`] has an example.
#[track_caller]
#[inline]
pub fn ceil(x: impl Into<Variable>) -> Variable {
    Ceil::new().call(x)
}

/// The largest whole number that is not greater. The gradient passes straight through.
///
/// `y = floor(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.5, 1.2]);
/// let y = x.floor();
/// assert_close(&y, [-2.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Floor;

impl Floor {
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
        inputs.record(Operation::Floor(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Floor {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Floor {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The largest whole number that is not greater. The gradient passes straight through.
///
/// `y = floor(x)`
///
/// [`Floor`] has an example.
#[track_caller]
#[inline]
pub fn floor(x: impl Into<Variable>) -> Variable {
    Floor::new().call(x)
}

/// The sine.
///
/// `y = sin(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.sin();
/// assert_close(&y, [0.0, 0.47943]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sin;

impl Sin {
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
        inputs.record(Operation::Sin(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Sin, [x])
    }
}

impl Default for Sin {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sin {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The sine.
///
/// `y = sin(x)`
///
/// [`Sin`] has an example.
#[track_caller]
#[inline]
pub fn sin(x: impl Into<Variable>) -> Variable {
    Sin::new().call(x)
}

/// The cosine.
///
/// `y = cos(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.cos();
/// assert_close(&y, [1.0, 0.87758]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Cos;

impl Cos {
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
        inputs.record(Operation::Cos(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Cos, [x])
    }
}

impl Default for Cos {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Cos {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The cosine.
///
/// `y = cos(x)`
///
/// [`Cos`] has an example.
#[track_caller]
#[inline]
pub fn cos(x: impl Into<Variable>) -> Variable {
    Cos::new().call(x)
}

/// The tangent.
///
/// `y = sin(x) / cos(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.tan();
/// assert_close(&y, [0.0, 0.5463]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Tan;

impl Tan {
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
        inputs.record(Operation::Tan(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Tan {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Tan {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The tangent.
///
/// `y = sin(x) / cos(x)`
///
/// [`Tan`] has an example.
#[track_caller]
#[inline]
pub fn tan(x: impl Into<Variable>) -> Variable {
    Tan::new().call(x)
}

/// The hyperbolic sine.
///
/// `y = (e^x - e^-x) / 2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.sinh();
/// assert_close(&y, [0.0, 0.5211]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sinh;

impl Sinh {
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
        inputs.record(Operation::Sinh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Sinh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sinh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The hyperbolic sine.
///
/// `y = (e^x - e^-x) / 2`
///
/// [`Sinh`] has an example.
#[track_caller]
#[inline]
pub fn sinh(x: impl Into<Variable>) -> Variable {
    Sinh::new().call(x)
}

/// The hyperbolic cosine.
///
/// `y = (e^x + e^-x) / 2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.cosh();
/// assert_close(&y, [1.0, 1.12763]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Cosh;

impl Cosh {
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
        inputs.record(Operation::Cosh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Cosh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Cosh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The hyperbolic cosine.
///
/// `y = (e^x + e^-x) / 2`
///
/// [`Cosh`] has an example.
#[track_caller]
#[inline]
pub fn cosh(x: impl Into<Variable>) -> Variable {
    Cosh::new().call(x)
}

/// The inverse of the sine.
///
/// `sin(y) = x, with |y| <= pi / 2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.asin();
/// assert_close(&y, [0.0, 0.5236]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Asin;

impl Asin {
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
        inputs.record(Operation::Asin(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Asin {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Asin {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse of the sine.
///
/// `sin(y) = x, with |y| <= pi / 2`
///
/// [`Asin`] has an example.
#[track_caller]
#[inline]
pub fn asin(x: impl Into<Variable>) -> Variable {
    Asin::new().call(x)
}

/// The inverse of the cosine.
///
/// `cos(y) = x, with 0 <= y <= pi`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.acos();
/// assert_close(&y, [1.5708, 1.0472]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Acos;

impl Acos {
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
        inputs.record(Operation::Acos(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Acos {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Acos {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse of the cosine.
///
/// `cos(y) = x, with 0 <= y <= pi`
///
/// [`Acos`] has an example.
#[track_caller]
#[inline]
pub fn acos(x: impl Into<Variable>) -> Variable {
    Acos::new().call(x)
}

/// The inverse of the tangent.
///
/// `tan(y) = x, with |y| <= pi / 2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.atan();
/// assert_close(&y, [0.0, 0.46365]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Atan;

impl Atan {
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
        inputs.record(Operation::Atan(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Atan {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Atan {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse of the tangent.
///
/// `tan(y) = x, with |y| <= pi / 2`
///
/// [`Atan`] has an example.
#[track_caller]
#[inline]
pub fn atan(x: impl Into<Variable>) -> Variable {
    Atan::new().call(x)
}

/// The angle of the point whose abscissa is `x1` and whose ordinate is `x0`.
///
/// `tan(y) = x0 / x1, with |y| <= pi`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, -1.0]);
/// let x1 = Variable::new([1.0, -1.0]);
/// let y = x0.atan2(x1);
/// assert_close(&y, [0.7854, -2.35619]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Atan2;

impl Atan2 {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
        self.run(x0.into(), x1.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x0: impl Into<Variable>, x1: impl Into<Variable>) -> Result<Variable> {
        self.run(x0.into(), x1.into())
    }

    #[track_caller]
    fn run(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x0, x1);
        }
        let inputs = Slots::default().one(x0).one(x1);
        inputs.record(Operation::Atan2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(*self, [x0, x1])
    }
}

impl Default for Atan2 {
    fn default() -> Self {
        Self::new()
    }
}

/// The angle of the point whose abscissa is `x1` and whose ordinate is `x0`.
///
/// `tan(y) = x0 / x1, with |y| <= pi`
///
/// [`Atan2`] has an example.
#[track_caller]
#[inline]
pub fn atan2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Atan2::new().call(x0, x1)
}

/// The inverse of the hyperbolic sine.
///
/// `y = ln(x + sqrt(x^2 + 1))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.asinh();
/// assert_close(&y, [0.0, 0.48121]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Asinh;

impl Asinh {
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
        inputs.record(Operation::Asinh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Asinh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Asinh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse of the hyperbolic sine.
///
/// `y = ln(x + sqrt(x^2 + 1))`
///
/// [`Asinh`] has an example.
#[track_caller]
#[inline]
pub fn asinh(x: impl Into<Variable>) -> Variable {
    Asinh::new().call(x)
}

/// The inverse of the hyperbolic cosine.
///
/// `y = ln(x + sqrt(x^2 - 1))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = x.acosh();
/// assert_close(&y, [0.0, 1.31696]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Acosh;

impl Acosh {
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
        inputs.record(Operation::Acosh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Acosh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Acosh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse of the hyperbolic cosine.
///
/// `y = ln(x + sqrt(x^2 - 1))`
///
/// [`Acosh`] has an example.
#[track_caller]
#[inline]
pub fn acosh(x: impl Into<Variable>) -> Variable {
    Acosh::new().call(x)
}

/// The inverse of the hyperbolic tangent.
///
/// `y = ln((1 + x) / (1 - x)) / 2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.atanh();
/// assert_close(&y, [0.0, 0.54931]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Atanh;

impl Atanh {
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
        inputs.record(Operation::Atanh(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Atanh {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Atanh {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse of the hyperbolic tangent.
///
/// `y = ln((1 + x) / (1 - x)) / 2`
///
/// [`Atanh`] has an example.
#[track_caller]
#[inline]
pub fn atanh(x: impl Into<Variable>) -> Variable {
    Atanh::new().call(x)
}

/// The error function.
///
/// `y = 2 / sqrt(pi) times the integral of exp(-t^2) from 0 to x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 0.5]);
/// let y = x.erf();
/// assert_close(&y, [0.0, 0.5205]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Erf;

impl Erf {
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
        inputs.record(Operation::Erf(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::Erf, [x])
    }
}

impl Default for Erf {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Erf {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The error function.
///
/// `y = 2 / sqrt(pi) times the integral of exp(-t^2) from 0 to x`
///
/// [`Erf`] has an example.
#[track_caller]
#[inline]
pub fn erf(x: impl Into<Variable>) -> Variable {
    Erf::new().call(x)
}
