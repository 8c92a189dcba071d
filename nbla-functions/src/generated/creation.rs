// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Constants and ranges, in `f32`.

use crate::wrapper::*;

/// A variable that holds one value everywhere.
///
/// `y = val`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::constant(3.0, [2]);
/// assert_close(&y, [3.0, 3.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Constant {
    /// The scalar.
    pub val: f64,
    /// The shape of the output.
    pub shape: Shape,
}

impl Constant {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { val: 0.0, shape: Default::default() }
    }

    /// The scalar.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn val(mut self, val: f64) -> Self {
        self.val = val;
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self) -> Variable {
        self.run().or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self) -> Result<Variable> {
        self.run()
    }

    #[track_caller]
    fn run(&self) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate();
        }
        let inputs = Slots::default();
        inputs.record(Operation::Constant(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("constant", &specs, || self.compose())
    }
}

impl Default for Constant {
    fn default() -> Self {
        Self::new()
    }
}

/// A variable that holds one value everywhere.
///
/// `y = val`
///
/// - `val`: The scalar.
/// - `shape`: The shape of the output.
///
/// [`Constant`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn constant(val: f64, shape: impl AsRef<[usize]>) -> Variable {
    Constant::new().val(val).shape(shape).call()
}

/// Evenly spaced values, up to an end that is left out.
///
/// `y[i] = start + i step`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::arange(1.0, 4.0);
/// assert_close(&y, [1.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Arange {
    /// The first value.
    pub start: f64,
    /// The value to stop before.
    pub stop: f64,
    /// The spacing.
    pub step: f64,
}

impl Arange {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(start: f64, stop: f64) -> Self {
        Self { start, stop, step: 1.0 }
    }

    /// The spacing.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn step(mut self, step: f64) -> Self {
        self.step = step;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self) -> Variable {
        self.run().or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self) -> Result<Variable> {
        self.run()
    }

    #[track_caller]
    fn run(&self) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate();
        }
        let inputs = Slots::default();
        inputs.record(Operation::Arange(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("arange", &specs, || self.compose())
    }
}

/// Evenly spaced values, up to an end that is left out.
///
/// `y[i] = start + i step`
///
/// - `start`: The first value.
/// - `stop`: The value to stop before.
///
/// [`Arange`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn arange(start: f64, stop: f64) -> Variable {
    Arange::new(start, stop).call()
}

/// A number of evenly spaced values, with both ends.
///
/// `y[i] = start + i (stop - start) / (num - 1)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::linspace(0.0, 1.0, 3);
/// assert_close(&y, [0.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Linspace {
    /// The first value.
    pub start: f64,
    /// The last value.
    pub stop: f64,
    /// The number of values.
    pub num: usize,
}

impl Linspace {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(start: f64, stop: f64, num: usize) -> Self {
        Self { start, stop, num }
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self) -> Variable {
        self.run().or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self) -> Result<Variable> {
        self.run()
    }

    #[track_caller]
    fn run(&self) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate();
        }
        let inputs = Slots::default();
        inputs.record(Operation::Linspace(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("linspace", &specs, || self.compose())
    }
}

/// A number of evenly spaced values, with both ends.
///
/// `y[i] = start + i (stop - start) / (num - 1)`
///
/// - `start`: The first value.
/// - `stop`: The last value.
/// - `num`: The number of values.
///
/// [`Linspace`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn linspace(start: f64, stop: f64, num: usize) -> Variable {
    Linspace::new(start, stop, num).call()
}

/// The identity matrix.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::eye(2);
/// assert_close(&y, [[1.0, 0.0], [0.0, 1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Eye {
    /// The number of rows and of columns.
    pub size: usize,
}

impl Eye {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(size: usize) -> Self {
        Self { size }
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self) -> Variable {
        self.run().or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self) -> Result<Variable> {
        self.run()
    }

    #[track_caller]
    fn run(&self) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate();
        }
        let inputs = Slots::default();
        inputs.record(Operation::Eye(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("eye", &specs, || self.compose())
    }
}

/// The identity matrix.
///
/// - `size`: The number of rows and of columns.
///
/// [`Eye`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn eye(size: usize) -> Variable {
    Eye::new(size).call()
}

/// A matrix of the input's shape and dtype, with ones on a diagonal.
///
/// `y[i, j] = j - i == k`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.eye_like();
/// assert_close(&y, [[1.0, 0.0], [0.0, 1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct EyeLike {
    /// The diagonal. Those above the main one are positive.
    pub k: isize,
}

impl EyeLike {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { k: 0 }
    }

    /// The diagonal. Those above the main one are positive.
    ///
    /// The default is `0`.
    #[inline]
    pub fn k(mut self, k: isize) -> Self {
        self.k = k;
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
        inputs.record(Operation::EyeLike(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("eye_like", &specs, || self.compose(x))
    }
}

impl Default for EyeLike {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for EyeLike {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A matrix of the input's shape and dtype, with ones on a diagonal.
///
/// `y[i, j] = j - i == k`
///
/// [`EyeLike`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn eye_like(x: impl Into<Variable>) -> Variable {
    EyeLike::new().call(x)
}

/// Marks with a one the position that each index names.
///
/// The last axis of `x` holds one index for each axis of `shape`. With one such axis, `x` may also be a vector
/// of labels.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([2.0, 0.0]);
/// let y = x.one_hot([3]);
/// assert_close(&y, [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct OneHot {
    /// The number of positions along each new axis.
    pub shape: Shape,
}

impl OneHot {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(shape: impl AsRef<[usize]>) -> Self {
        Self { shape: shape.as_ref().into() }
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
        inputs.record(Operation::OneHot(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("one_hot", &specs, || self.compose(x))
    }
}

impl Unary for OneHot {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Marks with a one the position that each index names.
///
/// - `shape`: The number of positions along each new axis.
///
/// [`OneHot`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn one_hot(x: impl Into<Variable>, shape: impl AsRef<[usize]>) -> Variable {
    OneHot::new(shape).call(x)
}
