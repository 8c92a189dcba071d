// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Comparisons and logic. Zero is false, all else is true, and results are 0 or 1 in the inputs' dtype.

use crate::wrapper::*;

/// Marks where `x0` is equal to `x1`.
///
/// `y = x0 == x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.equal(x1);
/// assert_close(&y, [1.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Equal;

impl Equal {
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
        inputs.record(Operation::Equal(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("equal", &specs, || self.compose(x0, x1))
    }
}

impl Default for Equal {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where `x0` is equal to `x1`.
///
/// `y = x0 == x1`
///
/// [`Equal`] has an example.
#[track_caller]
#[inline]
pub fn equal(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Equal::new().call(x0, x1)
}

/// Marks the elements that are equal to a scalar.
///
/// `y = x == val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.equal_scalar(2.0);
/// assert_close(&y, [0.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct EqualScalar {
    /// The scalar.
    pub val: f64,
}

impl EqualScalar {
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
        inputs.record(Operation::EqualScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("equal_scalar", &specs, || self.compose(x))
    }
}

impl Default for EqualScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for EqualScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are equal to a scalar.
///
/// `y = x == val`
///
/// - `val`: The scalar.
///
/// [`EqualScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn equal_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    EqualScalar::new().val(val).call(x)
}

/// Marks where `x0` is not equal to `x1`.
///
/// `y = x0 != x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.not_equal(x1);
/// assert_close(&y, [0.0, 1.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct NotEqual;

impl NotEqual {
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
        inputs.record(Operation::NotEqual(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("not_equal", &specs, || self.compose(x0, x1))
    }
}

impl Default for NotEqual {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where `x0` is not equal to `x1`.
///
/// `y = x0 != x1`
///
/// [`NotEqual`] has an example.
#[track_caller]
#[inline]
pub fn not_equal(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    NotEqual::new().call(x0, x1)
}

/// Marks the elements that are not equal to a scalar.
///
/// `y = x != val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.not_equal_scalar(2.0);
/// assert_close(&y, [1.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct NotEqualScalar {
    /// The scalar.
    pub val: f64,
}

impl NotEqualScalar {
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
        inputs.record(Operation::NotEqualScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("not_equal_scalar", &specs, || self.compose(x))
    }
}

impl Default for NotEqualScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for NotEqualScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are not equal to a scalar.
///
/// `y = x != val`
///
/// - `val`: The scalar.
///
/// [`NotEqualScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn not_equal_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    NotEqualScalar::new().val(val).call(x)
}

/// Marks where `x0` is greater than `x1`.
///
/// `y = x0 > x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.greater(x1);
/// assert_close(&y, [0.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Greater;

impl Greater {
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
        inputs.record(Operation::Greater(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("greater", &specs, || self.compose(x0, x1))
    }
}

impl Default for Greater {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where `x0` is greater than `x1`.
///
/// `y = x0 > x1`
///
/// [`Greater`] has an example.
#[track_caller]
#[inline]
pub fn greater(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Greater::new().call(x0, x1)
}

/// Marks the elements that are greater than a scalar.
///
/// `y = x > val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.greater_scalar(2.0);
/// assert_close(&y, [0.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GreaterScalar {
    /// The scalar.
    pub val: f64,
}

impl GreaterScalar {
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
        inputs.record(Operation::GreaterScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("greater_scalar", &specs, || self.compose(x))
    }
}

impl Default for GreaterScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for GreaterScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are greater than a scalar.
///
/// `y = x > val`
///
/// - `val`: The scalar.
///
/// [`GreaterScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn greater_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    GreaterScalar::new().val(val).call(x)
}

/// Marks where `x0` is at least `x1`.
///
/// `y = x0 >= x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.greater_equal(x1);
/// assert_close(&y, [1.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GreaterEqual;

impl GreaterEqual {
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
        inputs.record(Operation::GreaterEqual(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("greater_equal", &specs, || self.compose(x0, x1))
    }
}

impl Default for GreaterEqual {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where `x0` is at least `x1`.
///
/// `y = x0 >= x1`
///
/// [`GreaterEqual`] has an example.
#[track_caller]
#[inline]
pub fn greater_equal(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    GreaterEqual::new().call(x0, x1)
}

/// Marks the elements that are at least a scalar.
///
/// `y = x >= val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.greater_equal_scalar(2.0);
/// assert_close(&y, [0.0, 1.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GreaterEqualScalar {
    /// The scalar.
    pub val: f64,
}

impl GreaterEqualScalar {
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
        inputs.record(Operation::GreaterEqualScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("greater_equal_scalar", &specs, || self.compose(x))
    }
}

impl Default for GreaterEqualScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for GreaterEqualScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are at least a scalar.
///
/// `y = x >= val`
///
/// - `val`: The scalar.
///
/// [`GreaterEqualScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn greater_equal_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    GreaterEqualScalar::new().val(val).call(x)
}

/// Marks where `x0` is less than `x1`.
///
/// `y = x0 < x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.less(x1);
/// assert_close(&y, [0.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Less;

impl Less {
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
        inputs.record(Operation::Less(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("less", &specs, || self.compose(x0, x1))
    }
}

impl Default for Less {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where `x0` is less than `x1`.
///
/// `y = x0 < x1`
///
/// [`Less`] has an example.
#[track_caller]
#[inline]
pub fn less(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    Less::new().call(x0, x1)
}

/// Marks the elements that are less than a scalar.
///
/// `y = x < val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.less_scalar(2.0);
/// assert_close(&y, [1.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LessScalar {
    /// The scalar.
    pub val: f64,
}

impl LessScalar {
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
        inputs.record(Operation::LessScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("less_scalar", &specs, || self.compose(x))
    }
}

impl Default for LessScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for LessScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are less than a scalar.
///
/// `y = x < val`
///
/// - `val`: The scalar.
///
/// [`LessScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn less_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    LessScalar::new().val(val).call(x)
}

/// Marks where `x0` is at most `x1`.
///
/// `y = x0 <= x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.less_equal(x1);
/// assert_close(&y, [1.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LessEqual;

impl LessEqual {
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
        inputs.record(Operation::LessEqual(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("less_equal", &specs, || self.compose(x0, x1))
    }
}

impl Default for LessEqual {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where `x0` is at most `x1`.
///
/// `y = x0 <= x1`
///
/// [`LessEqual`] has an example.
#[track_caller]
#[inline]
pub fn less_equal(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    LessEqual::new().call(x0, x1)
}

/// Marks the elements that are at most a scalar.
///
/// `y = x <= val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.less_equal_scalar(2.0);
/// assert_close(&y, [1.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LessEqualScalar {
    /// The scalar.
    pub val: f64,
}

impl LessEqualScalar {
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
        inputs.record(Operation::LessEqualScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("less_equal_scalar", &specs, || self.compose(x))
    }
}

impl Default for LessEqualScalar {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for LessEqualScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are at most a scalar.
///
/// `y = x <= val`
///
/// - `val`: The scalar.
///
/// [`LessEqualScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn less_equal_scalar(x: impl Into<Variable>, val: f64) -> Variable {
    LessEqualScalar::new().val(val).call(x)
}

/// Marks where, of two variables, both are true.
///
/// `y = x0 and x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([0.0, 0.0, 1.0, 1.0]);
/// let x1 = Variable::new([0.0, 1.0, 0.0, 1.0]);
/// let y = x0.logical_and(x1);
/// assert_close(&y, [0.0, 0.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogicalAnd;

impl LogicalAnd {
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
        inputs.record(Operation::LogicalAnd(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("logical_and", &specs, || self.compose(x0, x1))
    }
}

impl Default for LogicalAnd {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where, of two variables, both are true.
///
/// `y = x0 and x1`
///
/// [`LogicalAnd`] has an example.
#[track_caller]
#[inline]
pub fn logical_and(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    LogicalAnd::new().call(x0, x1)
}

/// Marks where, of an element and a scalar, both are true.
///
/// `y = x and val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 1.0]);
/// let y = x.logical_and_scalar(true);
/// assert_close(&y, [0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogicalAndScalar {
    /// The scalar.
    pub val: bool,
}

impl LogicalAndScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(val: bool) -> Self {
        Self { val }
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
        inputs.record(Operation::LogicalAndScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("logical_and_scalar", &specs, || self.compose(x))
    }
}

impl Unary for LogicalAndScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks where, of an element and a scalar, both are true.
///
/// `y = x and val`
///
/// - `val`: The scalar.
///
/// [`LogicalAndScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn logical_and_scalar(x: impl Into<Variable>, val: bool) -> Variable {
    LogicalAndScalar::new(val).call(x)
}

/// Marks where, of two variables, at least one is true.
///
/// `y = x0 or x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([0.0, 0.0, 1.0, 1.0]);
/// let x1 = Variable::new([0.0, 1.0, 0.0, 1.0]);
/// let y = x0.logical_or(x1);
/// assert_close(&y, [0.0, 1.0, 1.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogicalOr;

impl LogicalOr {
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
        inputs.record(Operation::LogicalOr(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("logical_or", &specs, || self.compose(x0, x1))
    }
}

impl Default for LogicalOr {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where, of two variables, at least one is true.
///
/// `y = x0 or x1`
///
/// [`LogicalOr`] has an example.
#[track_caller]
#[inline]
pub fn logical_or(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    LogicalOr::new().call(x0, x1)
}

/// Marks where, of an element and a scalar, at least one is true.
///
/// `y = x or val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 1.0]);
/// let y = x.logical_or_scalar(true);
/// assert_close(&y, [1.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogicalOrScalar {
    /// The scalar.
    pub val: bool,
}

impl LogicalOrScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(val: bool) -> Self {
        Self { val }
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
        inputs.record(Operation::LogicalOrScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("logical_or_scalar", &specs, || self.compose(x))
    }
}

impl Unary for LogicalOrScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks where, of an element and a scalar, at least one is true.
///
/// `y = x or val`
///
/// - `val`: The scalar.
///
/// [`LogicalOrScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn logical_or_scalar(x: impl Into<Variable>, val: bool) -> Variable {
    LogicalOrScalar::new(val).call(x)
}

/// Marks where, of two variables, exactly one is true.
///
/// `y = x0 xor x1`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([0.0, 0.0, 1.0, 1.0]);
/// let x1 = Variable::new([0.0, 1.0, 0.0, 1.0]);
/// let y = x0.logical_xor(x1);
/// assert_close(&y, [0.0, 1.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogicalXor;

impl LogicalXor {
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
        inputs.record(Operation::LogicalXor(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("logical_xor", &specs, || self.compose(x0, x1))
    }
}

impl Default for LogicalXor {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks where, of two variables, exactly one is true.
///
/// `y = x0 xor x1`
///
/// [`LogicalXor`] has an example.
#[track_caller]
#[inline]
pub fn logical_xor(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    LogicalXor::new().call(x0, x1)
}

/// Marks where, of an element and a scalar, exactly one is true.
///
/// `y = x xor val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 1.0]);
/// let y = x.logical_xor_scalar(true);
/// assert_close(&y, [1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogicalXorScalar {
    /// The scalar.
    pub val: bool,
}

impl LogicalXorScalar {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(val: bool) -> Self {
        Self { val }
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
        inputs.record(Operation::LogicalXorScalar(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("logical_xor_scalar", &specs, || self.compose(x))
    }
}

impl Unary for LogicalXorScalar {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks where, of an element and a scalar, exactly one is true.
///
/// `y = x xor val`
///
/// - `val`: The scalar.
///
/// [`LogicalXorScalar`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn logical_xor_scalar(x: impl Into<Variable>, val: bool) -> Variable {
    LogicalXorScalar::new(val).call(x)
}

/// Marks the elements that are false.
///
/// `y = not x`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = x.logical_not();
/// assert_close(&y, [0.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LogicalNot;

impl LogicalNot {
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
        inputs.record(Operation::LogicalNot(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("logical_not", &specs, || self.compose(x))
    }
}

impl Default for LogicalNot {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for LogicalNot {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are false.
///
/// `y = not x`
///
/// [`LogicalNot`] has an example.
#[track_caller]
#[inline]
pub fn logical_not(x: impl Into<Variable>) -> Variable {
    LogicalNot::new().call(x)
}

/// Marks the elements that are NaN.
///
/// `y = x != x`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, f32::NAN, f32::INFINITY]);
/// let y = x.isnan();
/// assert_close(&y, [0.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Isnan;

impl Isnan {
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
        inputs.record(Operation::Isnan(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("isnan", &specs, || self.compose(x))
    }
}

impl Default for Isnan {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Isnan {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are NaN.
///
/// `y = x != x`
///
/// [`Isnan`] has an example.
#[track_caller]
#[inline]
pub fn isnan(x: impl Into<Variable>) -> Variable {
    Isnan::new().call(x)
}

/// Marks the elements that are infinite.
///
/// `y = |x| == inf`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, f32::NAN, f32::INFINITY]);
/// let y = x.isinf();
/// assert_close(&y, [0.0, 0.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Isinf;

impl Isinf {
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
        inputs.record(Operation::Isinf(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for Isinf {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Isinf {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks the elements that are infinite.
///
/// `y = |x| == inf`
///
/// [`Isinf`] has an example.
#[track_caller]
#[inline]
pub fn isinf(x: impl Into<Variable>) -> Variable {
    Isinf::new().call(x)
}

/// Replaces NaN by a scalar.
///
/// `y = val if x is NaN, else x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, f32::NAN]);
/// let y = x.reset_nan(5.0);
/// assert_close(&y, [1.0, 5.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ResetNan {
    /// The scalar.
    pub val: f64,
}

impl ResetNan {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 0.0 }
    }

    /// The scalar.
    ///
    /// The default is `0.0`.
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
        inputs.record(Operation::ResetNan(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for ResetNan {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for ResetNan {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Replaces NaN by a scalar.
///
/// `y = val if x is NaN, else x`
///
/// - `val`: The scalar.
///
/// [`ResetNan`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn reset_nan(x: impl Into<Variable>, val: f64) -> Variable {
    ResetNan::new().val(val).call(x)
}

/// Replaces both infinities by a scalar.
///
/// `y = val if x is infinite, else x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, f32::INFINITY]);
/// let y = x.reset_inf(5.0);
/// assert_close(&y, [1.0, 5.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ResetInf {
    /// The scalar.
    pub val: f64,
}

impl ResetInf {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 0.0 }
    }

    /// The scalar.
    ///
    /// The default is `0.0`.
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
        inputs.record(Operation::ResetInf(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        try_elementwise(*self, [x])
    }
}

impl Default for ResetInf {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for ResetInf {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Replaces both infinities by a scalar.
///
/// `y = val if x is infinite, else x`
///
/// - `val`: The scalar.
///
/// [`ResetInf`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn reset_inf(x: impl Into<Variable>, val: f64) -> Variable {
    ResetInf::new().val(val).call(x)
}

/// Chooses between two variables, as NumPy's `where` does. The three broadcast, and the condition may have any dtype.
///
/// `y = x_true if condition, else x_false`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let condition = Variable::new([1.0, 0.0]);
/// let x_true = Variable::new([1.0, 2.0]);
/// let x_false = Variable::new([3.0, 4.0]);
/// let y = condition.if_else(x_true, x_false);
/// assert_close(&y, [1.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct IfElse;

impl IfElse {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        condition: impl Into<Variable>,
        x_true: impl Into<Variable>,
        x_false: impl Into<Variable>,
    ) -> Variable {
        self.run(condition.into(), x_true.into(), x_false.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        condition: impl Into<Variable>,
        x_true: impl Into<Variable>,
        x_false: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(condition.into(), x_true.into(), x_false.into())
    }

    #[track_caller]
    fn run(&self, condition: Variable, x_true: Variable, x_false: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(condition, x_true, x_false);
        }
        let inputs = Slots::default().one(condition).one(x_true).one(x_false);
        inputs.record(Operation::IfElse(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, condition: Variable, x_true: Variable, x_false: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&condition).one(&x_true).one(&x_false);
        composition("if_else", &specs, || self.compose(condition, x_true, x_false))
    }
}

impl Default for IfElse {
    fn default() -> Self {
        Self::new()
    }
}

/// Chooses between two variables, as NumPy's `where` does. The three broadcast, and the condition may have any dtype.
///
/// `y = x_true if condition, else x_false`
///
/// [`IfElse`] has an example.
#[track_caller]
#[inline]
pub fn if_else(condition: impl Into<Variable>, x_true: impl Into<Variable>, x_false: impl Into<Variable>) -> Variable {
    IfElse::new().call(condition, x_true, x_false)
}

/// NNabla's `where`: like `if_else`, but a condition of lower rank is matched with the first axes.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let condition = Variable::new([1.0, 0.0]);
/// let x_true = Variable::new([[1.0], [2.0]]);
/// let x_false = Variable::new([[3.0], [4.0]]);
/// let y = f::WhereLeading::new().call(condition, x_true, x_false);
/// assert_close(&y, [[1.0], [4.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct WhereLeading;

impl WhereLeading {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        condition: impl Into<Variable>,
        x_true: impl Into<Variable>,
        x_false: impl Into<Variable>,
    ) -> Variable {
        self.run(condition.into(), x_true.into(), x_false.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        condition: impl Into<Variable>,
        x_true: impl Into<Variable>,
        x_false: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(condition.into(), x_true.into(), x_false.into())
    }

    #[track_caller]
    fn run(&self, condition: Variable, x_true: Variable, x_false: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(condition, x_true, x_false);
        }
        let inputs = Slots::default().one(condition).one(x_true).one(x_false);
        inputs.record(Operation::WhereLeading(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, condition: Variable, x_true: Variable, x_false: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&condition).one(&x_true).one(&x_false);
        composition("where", &specs, || self.compose(condition, x_true, x_false))
    }
}

impl Default for WhereLeading {
    fn default() -> Self {
        Self::new()
    }
}

/// Replaces by a scalar the elements that a mask marks. The mask broadcasts.
///
/// `y = value if mask, else data`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let data = Variable::new([1.0, 2.0]);
/// let mask = Variable::new([1.0, 0.0]);
/// let y = data.bool_fill(mask, 9.0);
/// assert_close(&y, [9.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BoolFill {
    /// The replacement.
    pub value: f64,
}

impl BoolFill {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { value: 0.0 }
    }

    /// The replacement.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn value(mut self, value: f64) -> Self {
        self.value = value;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, data: impl Into<Variable>, mask: impl Into<Variable>) -> Variable {
        self.run(data.into(), mask.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, data: impl Into<Variable>, mask: impl Into<Variable>) -> Result<Variable> {
        self.run(data.into(), mask.into())
    }

    #[track_caller]
    fn run(&self, data: Variable, mask: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(data, mask);
        }
        let inputs = Slots::default().one(data).one(mask);
        inputs.record(Operation::BoolFill(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, data: Variable, mask: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&data).one(&mask);
        composition("bool_fill", &specs, || self.compose(data, mask))
    }
}

impl Default for BoolFill {
    fn default() -> Self {
        Self::new()
    }
}

/// Replaces by a scalar the elements that a mask marks. The mask broadcasts.
///
/// `y = value if mask, else data`
///
/// - `value`: The replacement.
///
/// [`BoolFill`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn bool_fill(data: impl Into<Variable>, mask: impl Into<Variable>, value: f64) -> Variable {
    BoolFill::new().value(value).call(data, mask)
}
