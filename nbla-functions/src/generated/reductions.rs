// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Sums, extremes and running totals along axes.

use crate::wrapper::*;

/// The sum of the elements.
///
/// `y = sum(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.sum_axes([1]);
/// assert_close(&y, [3.0, 9.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sum {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Sum {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Sum(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("sum", &specs, || self.compose(x))
    }
}

impl Default for Sum {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sum {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The sum of the elements.
///
/// `y = sum(x)`
///
/// [`Sum`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sum(x: impl Into<Variable>) -> Variable {
    Sum::new().call(x)
}

/// The sum of the elements.
///
/// `y = sum(x)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Sum`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sum_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Sum::new().axes(axes).call(x)
}

/// The sum of the elements.
///
/// `y = sum(x)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Sum`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sum_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Sum::new().axes(axes).keep_dims(true).call(x)
}

/// The mean of the elements.
///
/// `y = sum(x) / n`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.mean_axes([1]);
/// assert_close(&y, [1.5, 4.5]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Mean {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Mean {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Mean(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("mean", &specs, || self.compose(x))
    }
}

impl Default for Mean {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Mean {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The mean of the elements.
///
/// `y = sum(x) / n`
///
/// [`Mean`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn mean(x: impl Into<Variable>) -> Variable {
    Mean::new().call(x)
}

/// The mean of the elements.
///
/// `y = sum(x) / n`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Mean`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn mean_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Mean::new().axes(axes).call(x)
}

/// The mean of the elements.
///
/// `y = sum(x) / n`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Mean`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn mean_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Mean::new().axes(axes).keep_dims(true).call(x)
}

/// The variance of the elements.
///
/// `y = sum((x - mean(x))^2) / (n - correction)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.var_axes([1]);
/// assert_close(&y, [0.5, 4.5]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Var {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
    /// 1 gives the unbiased estimate of the variance, and 0 the mean squared deviation.
    pub correction: usize,
}

impl Var {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false, correction: 1 }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
        self
    }

    /// 1 gives the unbiased estimate of the variance, and 0 the mean squared deviation.
    ///
    /// The default is `1`.
    #[inline]
    pub fn correction(mut self, correction: usize) -> Self {
        self.correction = correction;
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
        inputs.record(Operation::Var(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("var", &specs, || self.compose(x))
    }
}

impl Default for Var {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Var {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The variance of the elements.
///
/// `y = sum((x - mean(x))^2) / (n - correction)`
///
/// [`Var`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn var(x: impl Into<Variable>) -> Variable {
    Var::new().call(x)
}

/// The variance of the elements.
///
/// `y = sum((x - mean(x))^2) / (n - correction)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Var`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn var_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Var::new().axes(axes).call(x)
}

/// The variance of the elements.
///
/// `y = sum((x - mean(x))^2) / (n - correction)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Var`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn var_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Var::new().axes(axes).keep_dims(true).call(x)
}

/// The standard deviation of the elements. Its slope is zero where they are all equal.
///
/// `y = sqrt(var(x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0, 3.0], [3.0, 6.0, 9.0]]);
/// let y = x.std_axes([1]);
/// assert_close(&y, [1.0, 3.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Std {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
    /// 1 gives the unbiased estimate of the variance, and 0 the mean squared deviation.
    pub correction: usize,
}

impl Std {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false, correction: 1 }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
        self
    }

    /// 1 gives the unbiased estimate of the variance, and 0 the mean squared deviation.
    ///
    /// The default is `1`.
    #[inline]
    pub fn correction(mut self, correction: usize) -> Self {
        self.correction = correction;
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
        inputs.record(Operation::Std(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("std", &specs, || self.compose(x))
    }
}

impl Default for Std {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Std {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The standard deviation of the elements. Its slope is zero where they are all equal.
///
/// `y = sqrt(var(x))`
///
/// [`Std`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn std(x: impl Into<Variable>) -> Variable {
    Std::new().call(x)
}

/// The standard deviation of the elements. Its slope is zero where they are all equal.
///
/// `y = sqrt(var(x))`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Std`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn std_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Std::new().axes(axes).call(x)
}

/// The standard deviation of the elements. Its slope is zero where they are all equal.
///
/// `y = sqrt(var(x))`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Std`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn std_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Std::new().axes(axes).keep_dims(true).call(x)
}

/// A smooth maximum, computed without overflow.
///
/// `y = log(sum(exp(x)))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[0.0, 0.0], [1000.0, 0.0]]);
/// let y = x.logsumexp_axes([1]);
/// assert_close(&y, [0.69315, 1000.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Logsumexp {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Logsumexp {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Logsumexp(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("logsumexp", &specs, || self.compose(x))
    }
}

impl Default for Logsumexp {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Logsumexp {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A smooth maximum, computed without overflow.
///
/// `y = log(sum(exp(x)))`
///
/// [`Logsumexp`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn logsumexp(x: impl Into<Variable>) -> Variable {
    Logsumexp::new().call(x)
}

/// A smooth maximum, computed without overflow.
///
/// `y = log(sum(exp(x)))`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Logsumexp`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn logsumexp_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Logsumexp::new().axes(axes).call(x)
}

/// A smooth maximum, computed without overflow.
///
/// `y = log(sum(exp(x)))`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Logsumexp`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn logsumexp_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Logsumexp::new().axes(axes).keep_dims(true).call(x)
}

/// The greatest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = max(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.max_axes([1]);
/// assert_close(&y, [2.0, 6.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Max {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Max {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Max(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("max", &specs, || self.compose(x))
    }

    /// The position of the greatest element, counted in row-major order over the reduced axes.
    #[track_caller]
    pub fn call_only_index(&self, x: impl Into<Variable>) -> Variable {
        self.run_only_index(x.into()).or_raise()
    }

    /// Like [`call_only_index`](Self::call_only_index), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_only_index(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run_only_index(x.into())
    }

    #[track_caller]
    fn run_only_index(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate_only_index(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::MaxOnlyIndex(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_only_index(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("max", &specs, || self.compose_only_index(x))
    }

    /// The greatest element and its position, counted in row-major order over the reduced axes.
    ///
    /// The outputs are `(y, index)`.
    #[track_caller]
    pub fn call_with_index(&self, x: impl Into<Variable>) -> (Variable, Variable) {
        self.run_with_index(x.into()).or_raise()
    }

    /// Like [`call_with_index`](Self::call_with_index), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_index(&self, x: impl Into<Variable>) -> Result<(Variable, Variable)> {
        self.run_with_index(x.into())
    }

    #[track_caller]
    fn run_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_index(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::MaxWithIndex(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x);
        composition("max", &specs, || self.compose_with_index(x))
    }
}

impl Default for Max {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Max {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The greatest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = max(x)`
///
/// [`Max`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn max(x: impl Into<Variable>) -> Variable {
    Max::new().call(x)
}

/// The greatest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = max(x)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Max`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn max_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Max::new().axes(axes).call(x)
}

/// The greatest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = max(x)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Max`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn max_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Max::new().axes(axes).keep_dims(true).call(x)
}

/// The greatest element and its position, counted in row-major order over the reduced axes.
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Max`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn max_with_index(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> (Variable, Variable) {
    Max::new().axes(axes).call_with_index(x)
}

/// The smallest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = min(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.min_axes([1]);
/// assert_close(&y, [1.0, 3.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Min {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Min {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Min(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("min", &specs, || self.compose(x))
    }

    /// The position of the smallest element, counted in row-major order over the reduced axes.
    #[track_caller]
    pub fn call_only_index(&self, x: impl Into<Variable>) -> Variable {
        self.run_only_index(x.into()).or_raise()
    }

    /// Like [`call_only_index`](Self::call_only_index), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_only_index(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run_only_index(x.into())
    }

    #[track_caller]
    fn run_only_index(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate_only_index(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::MinOnlyIndex(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_only_index(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("min", &specs, || self.compose_only_index(x))
    }

    /// The smallest element and its position, counted in row-major order over the reduced axes.
    ///
    /// The outputs are `(y, index)`.
    #[track_caller]
    pub fn call_with_index(&self, x: impl Into<Variable>) -> (Variable, Variable) {
        self.run_with_index(x.into()).or_raise()
    }

    /// Like [`call_with_index`](Self::call_with_index), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_index(&self, x: impl Into<Variable>) -> Result<(Variable, Variable)> {
        self.run_with_index(x.into())
    }

    #[track_caller]
    fn run_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_index(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::MinWithIndex(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x);
        composition("min", &specs, || self.compose_with_index(x))
    }
}

impl Default for Min {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Min {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The smallest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = min(x)`
///
/// [`Min`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn min(x: impl Into<Variable>) -> Variable {
    Min::new().call(x)
}

/// The smallest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = min(x)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Min`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn min_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Min::new().axes(axes).call(x)
}

/// The smallest element, or NaN if there is one. The first of equals takes the gradient.
///
/// `y = min(x)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Min`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn min_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Min::new().axes(axes).keep_dims(true).call(x)
}

/// The smallest element and its position, counted in row-major order over the reduced axes.
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Min`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn min_with_index(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> (Variable, Variable) {
    Min::new().axes(axes).call_with_index(x)
}

/// The position, as an `i32`, of the first greatest element along an axis. NaN counts as greatest.
///
/// `x[y] = max(x)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.argmax(-1);
/// assert_close(&y, [1.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Argmax {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Argmax {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, keep_dims: false }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Argmax(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("argmax", &specs, || self.compose(x))
    }
}

impl Default for Argmax {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Argmax {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The position, as an `i32`, of the first greatest element along an axis. NaN counts as greatest.
///
/// `x[y] = max(x)`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Argmax`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn argmax(x: impl Into<Variable>, axis: isize) -> Variable {
    Argmax::new().axis(axis).call(x)
}

/// The position, as an `i32`, of the first smallest element along an axis. NaN counts as smallest.
///
/// `x[y] = min(x)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.argmin(-1);
/// assert_close(&y, [0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Argmin {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Argmin {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, keep_dims: false }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Argmin(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("argmin", &specs, || self.compose(x))
    }
}

impl Default for Argmin {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Argmin {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The position, as an `i32`, of the first smallest element along an axis. NaN counts as smallest.
///
/// `x[y] = min(x)`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Argmin`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn argmin(x: impl Into<Variable>, axis: isize) -> Variable {
    Argmin::new().axis(axis).call(x)
}

/// The product of the elements.
///
/// `y = x[0] x[1] ...`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.prod_axes([1]);
/// assert_close(&y, [2.0, 18.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Prod {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
}

impl Prod {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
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
        inputs.record(Operation::Prod(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("prod", &specs, || self.compose(x))
    }
}

impl Default for Prod {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Prod {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The product of the elements.
///
/// `y = x[0] x[1] ...`
///
/// [`Prod`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn prod(x: impl Into<Variable>) -> Variable {
    Prod::new().call(x)
}

/// The product of the elements.
///
/// `y = x[0] x[1] ...`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Prod`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn prod_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Prod::new().axes(axes).call(x)
}

/// The product of the elements.
///
/// `y = x[0] x[1] ...`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Prod`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn prod_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Prod::new().axes(axes).keep_dims(true).call(x)
}

/// The p-norm. Its gradient at the origin is zero.
///
/// `y = sum(|x|^p)^(1/p)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = x.norm_axes([1]);
/// assert_close(&y, [2.23607, 6.7082]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Norm {
    /// The axes to reduce. Without it, all of them.
    pub axes: Option<List<isize>>,
    /// Whether the reduced axes stay, with size 1.
    pub keep_dims: bool,
    /// The order, from 1 to infinity.
    pub p: f64,
}

impl Norm {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: None, keep_dims: false, p: 2.0 }
    }

    /// The axes to reduce. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
        self
    }

    /// Whether the reduced axes stay, with size 1.
    ///
    /// The default is `false`.
    #[inline]
    pub fn keep_dims(mut self, keep_dims: bool) -> Self {
        self.keep_dims = keep_dims;
        self
    }

    /// The order, from 1 to infinity.
    ///
    /// The default is `2.0`.
    #[inline]
    pub fn p(mut self, p: f64) -> Self {
        self.p = p;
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
        inputs.record(Operation::Norm(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("norm", &specs, || self.compose(x))
    }
}

impl Default for Norm {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Norm {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The p-norm. Its gradient at the origin is zero.
///
/// `y = sum(|x|^p)^(1/p)`
///
/// [`Norm`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn norm(x: impl Into<Variable>) -> Variable {
    Norm::new().call(x)
}

/// The p-norm. Its gradient at the origin is zero.
///
/// `y = sum(|x|^p)^(1/p)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
///
/// [`Norm`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn norm_axes(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Norm::new().axes(axes).call(x)
}

/// The p-norm. Its gradient at the origin is zero.
///
/// `y = sum(|x|^p)^(1/p)`
///
/// - `axes`: The axes to reduce. Without it, all of them.
/// - `keep_dims` is `true`.
///
/// [`Norm`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn norm_keep_dims(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Norm::new().axes(axes).keep_dims(true).call(x)
}

/// The running sum along an axis.
///
/// `y[i] = x[0] + ... + x[i]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 4.0]);
/// let y = x.cumsum(0);
/// assert_close(&y, [1.0, 3.0, 7.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Cumsum {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
    /// Whether each output leaves out its own element.
    pub exclusive: bool,
    /// Whether to start from the end.
    pub reverse: bool,
}

impl Cumsum {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: 0, exclusive: false, reverse: false }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `0`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Whether each output leaves out its own element.
    ///
    /// The default is `false`.
    #[inline]
    pub fn exclusive(mut self, exclusive: bool) -> Self {
        self.exclusive = exclusive;
        self
    }

    /// Whether to start from the end.
    ///
    /// The default is `false`.
    #[inline]
    pub fn reverse(mut self, reverse: bool) -> Self {
        self.reverse = reverse;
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
        inputs.record(Operation::Cumsum(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("cumsum", &specs, || self.compose(x))
    }
}

impl Default for Cumsum {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Cumsum {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The running sum along an axis.
///
/// `y[i] = x[0] + ... + x[i]`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Cumsum`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn cumsum(x: impl Into<Variable>, axis: isize) -> Variable {
    Cumsum::new().axis(axis).call(x)
}

/// The running product along an axis.
///
/// `y[i] = x[0] ... x[i]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 4.0]);
/// let y = x.cumprod(0);
/// assert_close(&y, [1.0, 2.0, 8.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Cumprod {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
    /// Whether each output leaves out its own element.
    pub exclusive: bool,
    /// Whether to start from the end.
    pub reverse: bool,
}

impl Cumprod {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: 0, exclusive: false, reverse: false }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `0`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Whether each output leaves out its own element.
    ///
    /// The default is `false`.
    #[inline]
    pub fn exclusive(mut self, exclusive: bool) -> Self {
        self.exclusive = exclusive;
        self
    }

    /// Whether to start from the end.
    ///
    /// The default is `false`.
    #[inline]
    pub fn reverse(mut self, reverse: bool) -> Self {
        self.reverse = reverse;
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
        inputs.record(Operation::Cumprod(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("cumprod", &specs, || self.compose(x))
    }
}

impl Default for Cumprod {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Cumprod {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The running product along an axis.
///
/// `y[i] = x[0] ... x[i]`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Cumprod`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn cumprod(x: impl Into<Variable>, axis: isize) -> Variable {
    Cumprod::new().axis(axis).call(x)
}

/// The sum of all the elements, under the name that some model files use.
///
/// `y = sum(x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = f::reduce_sum(x);
/// assert_close(&y, 12.0);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ReduceSum;

impl ReduceSum {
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
        inputs.record(Operation::ReduceSum(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("reduce_sum", &specs, || self.compose(x))
    }
}

impl Default for ReduceSum {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for ReduceSum {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The sum of all the elements, under the name that some model files use.
///
/// `y = sum(x)`
///
/// [`ReduceSum`] has an example.
#[track_caller]
#[inline]
pub fn reduce_sum(x: impl Into<Variable>) -> Variable {
    ReduceSum::new().call(x)
}

/// The mean of all the elements, under the name that some model files use.
///
/// `y = sum(x) / n`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 6.0]]);
/// let y = f::reduce_mean(x);
/// assert_close(&y, 3.0);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ReduceMean;

impl ReduceMean {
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
        inputs.record(Operation::ReduceMean(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("reduce_mean", &specs, || self.compose(x))
    }
}

impl Default for ReduceMean {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for ReduceMean {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The mean of all the elements, under the name that some model files use.
///
/// `y = sum(x) / n`
///
/// [`ReduceMean`] has an example.
#[track_caller]
#[inline]
pub fn reduce_mean(x: impl Into<Variable>) -> Variable {
    ReduceMean::new().call(x)
}
