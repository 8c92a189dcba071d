// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Arithmetic, most of which is also written with operators. Operands broadcast.

use crate::wrapper::*;

/// Which way bits move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// Towards the most significant bit.
    Left,
    /// Towards the least significant bit.
    Right,
}

/// Adds two variables.
///
/// `y = x0 + x1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = f::add2(x0, x1);
/// assert_close(&y, [2.0, 6.0, 9.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Add2;

impl Add2 {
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
        inputs.record(Operation::Add2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Add2, [x0, x1])
    }
}

impl Default for Add2 {
    fn default() -> Self {
        Self::new()
    }
}

/// Adds two variables.
///
/// `y = x0 + x1`
///
/// [`Add2`] has an example.
#[track_caller]
#[inline]
pub fn add2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Add2::new().call(x0, x1)
}

/// Adds two variables, under the name that some model files use.
///
/// `y = x0 + x1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = f::bc_add2(x0, x1);
/// assert_close(&y, [2.0, 6.0, 9.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BcAdd2;

impl BcAdd2 {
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
        inputs.record(Operation::BcAdd2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Add2, [x0, x1])
    }
}

impl Default for BcAdd2 {
    fn default() -> Self {
        Self::new()
    }
}

/// Adds two variables, under the name that some model files use.
///
/// `y = x0 + x1`
///
/// [`BcAdd2`] has an example.
#[track_caller]
#[inline]
pub fn bc_add2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    BcAdd2::new().call(x0, x1)
}

/// Subtracts one variable from another.
///
/// `y = x0 - x1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = f::sub2(x0, x1);
/// assert_close(&y, [0.0, -2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sub2;

impl Sub2 {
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
        inputs.record(Operation::Sub2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Sub2, [x0, x1])
    }
}

impl Default for Sub2 {
    fn default() -> Self {
        Self::new()
    }
}

/// Subtracts one variable from another.
///
/// `y = x0 - x1`
///
/// [`Sub2`] has an example.
#[track_caller]
#[inline]
pub fn sub2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Sub2::new().call(x0, x1)
}

/// Multiplies two variables.
///
/// `y = x0 x1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = f::mul2(x0, x1);
/// assert_close(&y, [1.0, 8.0, 18.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Mul2;

impl Mul2 {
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
        inputs.record(Operation::Mul2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Mul2, [x0, x1])
    }
}

impl Default for Mul2 {
    fn default() -> Self {
        Self::new()
    }
}

/// Multiplies two variables.
///
/// `y = x0 x1`
///
/// [`Mul2`] has an example.
#[track_caller]
#[inline]
pub fn mul2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Mul2::new().call(x0, x1)
}

/// Divides one variable by another.
///
/// `y = x0 / x1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = f::div2(x0, x1);
/// assert_close(&y, [1.0, 0.5, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Div2;

impl Div2 {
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
        inputs.record(Operation::Div2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Div2, [x0, x1])
    }
}

impl Default for Div2 {
    fn default() -> Self {
        Self::new()
    }
}

/// Divides one variable by another.
///
/// `y = x0 / x1`
///
/// [`Div2`] has an example.
#[track_caller]
#[inline]
pub fn div2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Div2::new().call(x0, x1)
}

/// Raises one variable to the power of another.
///
/// `y = x0 ^ x1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.pow2(x1);
/// assert_close(&y, [1.0, 16.0, 216.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Pow2;

impl Pow2 {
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
        inputs.record(Operation::Pow2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Pow2, [x0, x1])
    }
}

impl Default for Pow2 {
    fn default() -> Self {
        Self::new()
    }
}

/// Raises one variable to the power of another.
///
/// `y = x0 ^ x1`
///
/// [`Pow2`] has an example.
#[track_caller]
#[inline]
pub fn pow2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Pow2::new().call(x0, x1)
}

/// Raises one variable to the power of another.
///
/// `y = x0 ^ x1`
///
/// [`Pow2`] has an example.
#[track_caller]
#[inline]
pub fn pow(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Pow2::new().call(x0, x1)
}

/// Adds any number of variables.
///
/// `y = x[0] + x[1] + ...`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = f::add_n([&x, &x, &x]);
/// assert_close(&y, [3.0, 6.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct AddN;

impl AddN {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Variable {
        self.run(x.into_iter().map(Into::into).collect()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Result<Variable> {
        self.run(x.into_iter().map(Into::into).collect())
    }

    #[track_caller]
    fn run(&self, x: Vec<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().many(x);
        inputs.record(Operation::AddN(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Vec<Variable>) -> Result<Variable> {
        let specs = Specs::new().all(&x);
        composition("add_n", &specs, || self.compose(x))
    }
}

impl Default for AddN {
    fn default() -> Self {
        Self::new()
    }
}

/// Adds any number of variables.
///
/// `y = x[0] + x[1] + ...`
///
/// [`AddN`] has an example.
#[track_caller]
#[inline]
pub fn add_n(x: impl IntoIterator<Item: Into<Variable>>) -> Variable {
    AddN::new().call(x)
}

/// Multiplies any number of variables.
///
/// `y = x[0] x[1] ...`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = f::mul_n([&x, &x, &x]);
/// assert_close(&y, [1.0, 8.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MulN;

impl MulN {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Variable {
        self.run(x.into_iter().map(Into::into).collect()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Result<Variable> {
        self.run(x.into_iter().map(Into::into).collect())
    }

    #[track_caller]
    fn run(&self, x: Vec<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().many(x);
        inputs.record(Operation::MulN(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Vec<Variable>) -> Result<Variable> {
        let specs = Specs::new().all(&x);
        composition("mul_n", &specs, || self.compose(x))
    }
}

impl Default for MulN {
    fn default() -> Self {
        Self::new()
    }
}

/// Multiplies any number of variables.
///
/// `y = x[0] x[1] ...`
///
/// [`MulN`] has an example.
#[track_caller]
#[inline]
pub fn mul_n(x: impl IntoIterator<Item: Into<Variable>>) -> Variable {
    MulN::new().call(x)
}

/// Adds a scalar.
///
/// `y = x + val`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.add_scalar(2.0);
/// assert_close(&y, [3.0, 4.0, 5.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct AddScalar {
    /// The scalar.
    pub val: f64,
}

impl AddScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::AddScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::AddScalar(self.val), [x])
    }
}

impl Default for AddScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for AddScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Adds a scalar.
///
/// `y = x + val`
///
/// - `val`: The scalar.
///
/// [`AddScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn add_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    AddScalar::new().val(val).call(x)
}

/// Multiplies by a scalar.
///
/// `y = x val`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.mul_scalar(2.0);
/// assert_close(&y, [2.0, 4.0, 6.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MulScalar {
    /// The scalar.
    pub val: f64,
}

impl MulScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::MulScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::MulScalar(self.val), [x])
    }
}

impl Default for MulScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for MulScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Multiplies by a scalar.
///
/// `y = x val`
///
/// - `val`: The scalar.
///
/// [`MulScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn mul_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    MulScalar::new().val(val).call(x)
}

/// Raises to a scalar power.
///
/// `y = x ^ val`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.pow_scalar(2.0);
/// assert_close(&y, [1.0, 4.0, 9.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct PowScalar {
    /// The scalar.
    pub val: f64,
}

impl PowScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::PowScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("pow_scalar", &specs, || self.compose(x))
    }
}

impl Default for PowScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for PowScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Raises to a scalar power.
///
/// `y = x ^ val`
///
/// - `val`: The scalar.
///
/// [`PowScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn pow_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    PowScalar::new().val(val).call(x)
}

/// Raises to a scalar power.
///
/// `y = x ^ val`
///
/// - `val`: The scalar.
///
/// [`PowScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn powf(x: impl Into<Variable>, val: f64) -> Variable {
    PowScalar::new().val(val).call(x)
}

/// Subtracts from a scalar.
///
/// `y = val - x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.r_sub_scalar(2.0);
/// assert_close(&y, [1.0, 0.0, -1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RSubScalar {
    /// The scalar.
    pub val: f64,
}

impl RSubScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::RSubScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::RSubScalar(self.val), [x])
    }
}

impl Default for RSubScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for RSubScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Subtracts from a scalar.
///
/// `y = val - x`
///
/// - `val`: The scalar.
///
/// [`RSubScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn r_sub_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    RSubScalar::new().val(val).call(x)
}

/// Divides a scalar.
///
/// `y = val / x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.r_div_scalar(6.0);
/// assert_close(&y, [6.0, 3.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RDivScalar {
    /// The scalar.
    pub val: f64,
}

impl RDivScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::RDivScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(basic::RDivScalar(self.val), [x])
    }
}

impl Default for RDivScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for RDivScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Divides a scalar.
///
/// `y = val / x`
///
/// - `val`: The scalar.
///
/// [`RDivScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn r_div_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    RDivScalar::new().val(val).call(x)
}

/// Raises a scalar to each element.
///
/// `y = val ^ x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.r_pow_scalar(2.0);
/// assert_close(&y, [2.0, 4.0, 8.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RPowScalar {
    /// The scalar.
    pub val: f64,
}

impl RPowScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::RPowScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for RPowScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for RPowScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Raises a scalar to each element.
///
/// `y = val ^ x`
///
/// - `val`: The scalar.
///
/// [`RPowScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn r_pow_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    RPowScalar::new().val(val).call(x)
}

/// Squares each element.
///
/// `y = x^2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.square();
/// assert_close(&y, [1.0, 0.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Square;

impl Square {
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
        inputs.record(Operation::Square(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Square {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Square {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Squares each element.
///
/// `y = x^2`
///
/// [`Square`] has an example.
#[track_caller]
#[inline]
pub fn square(x: impl Into<Variable>) -> Variable {
    Square::new().call(x)
}

/// The greater of two variables. At a tie, the second takes the gradient.
///
/// `y = max(x0, x1)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.maximum2(x1);
/// assert_close(&y, [1.0, 4.0, 6.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Maximum2;

impl Maximum2 {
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
        inputs.record(Operation::Maximum2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Maximum2, [x0, x1])
    }
}

impl Default for Maximum2 {
    fn default() -> Self {
        Self::new()
    }
}

/// The greater of two variables. At a tie, the second takes the gradient.
///
/// `y = max(x0, x1)`
///
/// [`Maximum2`] has an example.
#[track_caller]
#[inline]
pub fn maximum2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Maximum2::new().call(x0, x1)
}

/// The greater of two variables. At a tie, the second takes the gradient.
///
/// `y = max(x0, x1)`
///
/// [`Maximum2`] has an example.
#[track_caller]
#[inline]
pub fn maximum(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Maximum2::new().call(x0, x1)
}

/// The smaller of two variables. At a tie, the second takes the gradient.
///
/// `y = min(x0, x1)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.minimum2(x1);
/// assert_close(&y, [1.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Minimum2;

impl Minimum2 {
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
        inputs.record(Operation::Minimum2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        try_elementwise(basic::Minimum2, [x0, x1])
    }
}

impl Default for Minimum2 {
    fn default() -> Self {
        Self::new()
    }
}

/// The smaller of two variables. At a tie, the second takes the gradient.
///
/// `y = min(x0, x1)`
///
/// [`Minimum2`] has an example.
#[track_caller]
#[inline]
pub fn minimum2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Minimum2::new().call(x0, x1)
}

/// The smaller of two variables. At a tie, the second takes the gradient.
///
/// `y = min(x0, x1)`
///
/// [`Minimum2`] has an example.
#[track_caller]
#[inline]
pub fn minimum(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Minimum2::new().call(x0, x1)
}

/// The greater of each element and a scalar.
///
/// `y = max(x, val)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.maximum_scalar(2.0);
/// assert_close(&y, [2.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MaximumScalar {
    /// The scalar.
    pub val: f64,
}

impl MaximumScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::MaximumScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for MaximumScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for MaximumScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The greater of each element and a scalar.
///
/// `y = max(x, val)`
///
/// - `val`: The scalar.
///
/// [`MaximumScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn maximum_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    MaximumScalar::new().val(val).call(x)
}

/// The smaller of each element and a scalar.
///
/// `y = min(x, val)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.minimum_scalar(2.0);
/// assert_close(&y, [1.0, 2.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MinimumScalar {
    /// The scalar.
    pub val: f64,
}

impl MinimumScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 1.0 }
    }

    /// The scalar.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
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
        inputs.record(Operation::MinimumScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for MinimumScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for MinimumScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The smaller of each element and a scalar.
///
/// `y = min(x, val)`
///
/// - `val`: The scalar.
///
/// [`MinimumScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn minimum_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    MinimumScalar::new().val(val).call(x)
}

/// Limits each element to a range. The gradient passes within it, ends included.
///
/// `y = min(max(x, min), max)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.5, 2.0]);
/// let y = x.clamp(0.0, 1.0);
/// assert_close(&y, [0.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Clamp {
    /// The lower end, which may be minus infinity.
    pub min: f64,
    /// The upper end, which may be infinity.
    pub max: f64,
}

impl Clamp {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(min: f64, max: f64) -> Self {
        Self { min, max }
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
        inputs.record(Operation::Clamp(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("clamp", &specs, || self.compose(x))
    }
}

impl Unary for Clamp {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Limits each element to a range. The gradient passes within it, ends included.
///
/// `y = min(max(x, min), max)`
///
/// - `min`: The lower end, which may be minus infinity.
/// - `max`: The upper end, which may be infinity.
///
/// [`Clamp`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn clamp(x: impl Into<Variable>, min: f64, max: f64) -> Variable {
    Clamp::new(min, max).call(x)
}

/// The remainder of a division.
///
/// `y = x0 - x1 round_towards_zero(x0 / x1)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([7.0, -7.0]);
/// let x1 = Variable::new([4.0, 4.0]);
/// let y = x0.mod2(x1);
/// assert_close(&y, [3.0, -3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Mod2 {
    /// Whether integers take the sign of `x0`, as floats always do, instead of that of `x1`.
    pub fmod: bool,
}

impl Mod2 {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { fmod: false }
    }

    /// Whether integers take the sign of `x0`, as floats always do, instead of that of `x1`.
    ///
    /// The default is `false`.
    #[inline]
    pub fn fmod(mut self, fmod: bool) -> Self {
        self.fmod = fmod;
        self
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
        inputs.record(Operation::Mod2(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("mod2", &specs, || self.compose(x0, x1))
    }
}

impl Default for Mod2 {
    fn default() -> Self {
        Self::new()
    }
}

/// The remainder of a division.
///
/// `y = x0 - x1 round_towards_zero(x0 / x1)`
///
/// [`Mod2`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn mod2(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Mod2::new().call(x0, x1)
}

/// Shifts the bits of integers. Bits that leave are lost, and a negative shift moves them all out.
///
/// `y = x << shift, or x >> shift`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1u8, 3]);
/// let shift = Variable::new([4u8, 1]);
/// let y = x.bit_shift(shift);
/// assert_close(&y, [16.0, 6.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BitShift {
    /// Which way the bits move.
    pub direction: Direction,
}

impl BitShift {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { direction: Direction::Left }
    }

    /// Which way the bits move.
    ///
    /// The default is `Direction::Left`.
    #[inline]
    pub fn direction(mut self, direction: Direction) -> Self {
        self.direction = direction;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, shift: impl Into<Variable>) -> Variable {
        self.run(x.into(), shift.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, shift: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), shift.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, shift: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, shift);
        }
        let inputs = Slots::default().one(x).one(shift);
        inputs.record(Operation::BitShift(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, shift: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&shift);
        composition("bit_shift", &specs, || self.compose(x, shift))
    }
}

impl Default for BitShift {
    fn default() -> Self {
        Self::new()
    }
}

/// Shifts the bits of integers. Bits that leave are lost, and a negative shift moves them all out.
///
/// `y = x << shift, or x >> shift`
///
/// [`BitShift`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn bit_shift(x: impl Into<Variable>, shift: impl Into<Variable>) -> Variable {
    BitShift::new().call(x, shift)
}
