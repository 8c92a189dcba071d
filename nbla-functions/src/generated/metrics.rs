// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Measures of how well a classifier does.

use crate::wrapper::*;

/// The share of the examples whose label is not among the `n` best scores. Ignored ones do not count, and a batch that has no others gives zero.
///
/// `y = sum(top_n_error(x, target)) / count(target != ignore_label)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[2.0, 1.0], [1.0, 3.0], [0.0, 0.0]]);
/// let target = Variable::new([1.0, 1.0, -100.0]);
/// let y = x.error_rate(target);
/// assert_close(&y, 0.5);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ErrorRate {
    /// The class axis. Without it, that is axis 1 or the last, whichever the target's shape shows, and an error if it could be either.
    pub axis: Option<isize>,
    /// How many of the best scores count as right.
    pub n: usize,
    /// The label that marks examples to leave out, such as padding.
    pub ignore_label: isize,
}

impl ErrorRate {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: None, n: 1, ignore_label: -100 }
    }

    /// The class axis. Without it, that is axis 1 or the last, whichever the target's shape shows, and an error if it could be either.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = Some(axis);
        self
    }

    /// How many of the best scores count as right.
    ///
    /// The default is `1`.
    #[inline]
    pub fn n(mut self, n: usize) -> Self {
        self.n = n;
        self
    }

    /// The label that marks examples to leave out, such as padding.
    ///
    /// The default is `-100`.
    #[inline]
    pub fn ignore_label(mut self, ignore_label: isize) -> Self {
        self.ignore_label = ignore_label;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
        self.run(x.into(), target.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), target.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, target: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, target);
        }
        let inputs = Slots::default().one(x).one(target);
        inputs.record(Operation::ErrorRate(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("error_rate", &specs, || self.compose(x, target))
    }
}

impl Default for ErrorRate {
    fn default() -> Self {
        Self::new()
    }
}

/// The share of the examples whose label is not among the `n` best scores. Ignored ones do not count, and a batch that has no others gives zero.
///
/// `y = sum(top_n_error(x, target)) / count(target != ignore_label)`
///
/// [`ErrorRate`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn error_rate(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    ErrorRate::new().call(x, target)
}

/// Marks the samples whose label is not among the `n` best scores. Ties and NaN count against it.
///
/// `y = count(x >= x[target]) > n`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[2.0, 1.0], [1.0, 3.0]]);
/// let target = Variable::new([1.0, 1.0]);
/// let y = x.top_n_error(target, 1);
/// assert_close(&y, [1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TopNError {
    /// The class axis.
    pub axis: isize,
    /// How many of the best scores count as right.
    pub n: usize,
    /// A label that marks examples to leave out, such as padding. Their result and their gradient are zero.
    pub ignore_label: Option<isize>,
    /// Whether, without `ignore_label`, every negative label is left out, as in NNabla and so in a call by name.
    pub ignore_negative: bool,
}

impl TopNError {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, n: 1, ignore_label: None, ignore_negative: false }
    }

    /// The class axis.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// How many of the best scores count as right.
    ///
    /// The default is `1`.
    #[inline]
    pub fn n(mut self, n: usize) -> Self {
        self.n = n;
        self
    }

    /// A label that marks examples to leave out, such as padding. Their result and their gradient are zero.
    #[inline]
    pub fn ignore_label(mut self, ignore_label: isize) -> Self {
        self.ignore_label = Some(ignore_label);
        self
    }

    /// Whether, without `ignore_label`, every negative label is left out, as in NNabla and so in a call by name.
    ///
    /// The default is `false`.
    #[inline]
    pub fn ignore_negative(mut self, ignore_negative: bool) -> Self {
        self.ignore_negative = ignore_negative;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
        self.run(x.into(), target.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), target.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, target: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, target);
        }
        let inputs = Slots::default().one(x).one(target);
        inputs.record(Operation::TopNError(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("top_n_error", &specs, || self.compose(x, target))
    }
}

impl Default for TopNError {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks the samples whose label is not among the `n` best scores. Ties and NaN count against it.
///
/// `y = count(x >= x[target]) > n`
///
/// - `n`: How many of the best scores count as right.
///
/// [`TopNError`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn top_n_error(x: impl Into<Variable>, target: impl Into<Variable>, n: usize) -> Variable {
    TopNError::new().n(n).call(x, target)
}

/// Marks the probabilities that fall on the other side of one half from their targets, or are NaN.
///
/// `y = (x >= 0.5) != (target >= 0.5)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.2, 0.7]);
/// let target = Variable::new([1.0, 1.0]);
/// let y = x.binary_error(target);
/// assert_close(&y, [1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryError {
    /// Whether a probability outside 0 to 1, beyond rounding, is an error. It is not in NNabla, or in a call by name.
    pub check_range: bool,
}

impl BinaryError {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { check_range: true }
    }

    /// Whether a probability outside 0 to 1, beyond rounding, is an error. It is not in NNabla, or in a call by name.
    ///
    /// The default is `true`.
    #[inline]
    pub fn check_range(mut self, check_range: bool) -> Self {
        self.check_range = check_range;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
        self.run(x.into(), target.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), target.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, target: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, target);
        }
        let inputs = Slots::default().one(x).one(target);
        inputs.record(Operation::BinaryError(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("binary_error", &specs, || self.compose(x, target))
    }
}

impl Default for BinaryError {
    fn default() -> Self {
        Self::new()
    }
}

/// Marks the probabilities that fall on the other side of one half from their targets, or are NaN.
///
/// `y = (x >= 0.5) != (target >= 0.5)`
///
/// [`BinaryError`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn binary_error(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    BinaryError::new().call(x, target)
}

/// Counts, as `i32`, how often each label meets each best-scoring class.
///
/// `y[i, j] = count(target == i and argmax(x) == j)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[2.0, 1.0], [1.0, 3.0]]);
/// let target = Variable::new([1.0, 1.0]);
/// let y = x.confusion_matrix(target);
/// assert_close(&y, [[0.0, 0.0], [1.0, 1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ConfusionMatrix {
    /// The class axis.
    pub axis: isize,
    /// A label that marks examples to leave out, such as padding. Their result and their gradient are zero.
    pub ignore_label: Option<isize>,
    /// Whether, without `ignore_label`, every negative label is left out, as in NNabla and so in a call by name.
    pub ignore_negative: bool,
}

impl ConfusionMatrix {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, ignore_label: None, ignore_negative: false }
    }

    /// The class axis.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// A label that marks examples to leave out, such as padding. Their result and their gradient are zero.
    #[inline]
    pub fn ignore_label(mut self, ignore_label: isize) -> Self {
        self.ignore_label = Some(ignore_label);
        self
    }

    /// Whether, without `ignore_label`, every negative label is left out, as in NNabla and so in a call by name.
    ///
    /// The default is `false`.
    #[inline]
    pub fn ignore_negative(mut self, ignore_negative: bool) -> Self {
        self.ignore_negative = ignore_negative;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
        self.run(x.into(), target.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, target: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), target.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, target: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, target);
        }
        let inputs = Slots::default().one(x).one(target);
        inputs.record(Operation::ConfusionMatrix(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("confusion_matrix", &specs, || self.compose(x, target))
    }
}

impl Default for ConfusionMatrix {
    fn default() -> Self {
        Self::new()
    }
}

/// Counts, as `i32`, how often each label meets each best-scoring class.
///
/// `y[i, j] = count(target == i and argmax(x) == j)`
///
/// [`ConfusionMatrix`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn confusion_matrix(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    ConfusionMatrix::new().call(x, target)
}
