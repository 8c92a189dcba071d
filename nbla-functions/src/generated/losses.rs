// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Losses. Only `cross_entropy` is reduced, so most are followed by `mean`.

use crate::wrapper::*;

/// The mean cross-entropy of scores against class labels or probabilities, as in PyTorch.
///
/// Labels lack the class axis, or have 1 there. Ignored ones do not count in the mean, and a batch that has no others gives
/// zero. A target with the shape of the scores holds probabilities.
///
/// `y = -sum(w[target] log_softmax(x)[target]) / sum(w[target])`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 0.0], [1.0, 0.0]]);
/// let target = Variable::new([1.0, -100.0]);
/// let y = x.cross_entropy(target);
/// assert_close(&y, 1.31326);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct CrossEntropy {
    /// The class axis. Without it, that is axis 1 or the last, whichever the target's shape shows, and an error if it could be either.
    pub axis: Option<isize>,
    /// The label that marks examples to leave out, such as padding.
    pub ignore_label: isize,
    /// The weight `w` of each class, if they differ.
    pub class_weights: List<f64>,
    /// The share of the target that is spread evenly over all classes.
    pub label_smoothing: f64,
}

impl CrossEntropy {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: None, ignore_label: -100, class_weights: Default::default(), label_smoothing: 0.0 }
    }

    /// The class axis. Without it, that is axis 1 or the last, whichever the target's shape shows, and an error if it could be either.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = Some(axis);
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

    /// The weight `w` of each class, if they differ.
    #[inline]
    pub fn class_weights(mut self, class_weights: impl AsRef<[f64]>) -> Self {
        self.class_weights = class_weights.as_ref().into();
        self
    }

    /// The share of the target that is spread evenly over all classes.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn label_smoothing(mut self, label_smoothing: f64) -> Self {
        self.label_smoothing = label_smoothing;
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
        inputs.record(Operation::CrossEntropy(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("cross_entropy", &specs, || self.compose(x, target))
    }
}

impl Default for CrossEntropy {
    fn default() -> Self {
        Self::new()
    }
}

/// The mean cross-entropy of scores against class labels or probabilities, as in PyTorch.
///
/// `y = -sum(w[target] log_softmax(x)[target]) / sum(w[target])`
///
/// [`CrossEntropy`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn cross_entropy(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    CrossEntropy::new().call(x, target)
}

/// The cross-entropy of scores against class labels, for each example.
///
/// The labels lack the class axis, or have 1 there, and the loss has their shape. One that is not a class is an error.
/// With labels to ignore, [`CrossEntropy`] gives the mean over the others.
///
/// `y = -log_softmax(x)[target]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[0.0, 0.0], [1.0, 3.0]]);
/// let target = Variable::new([0.0, 1.0]);
/// let y = x.softmax_cross_entropy(target);
/// assert_close(&y, [0.69315, 0.12693]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SoftmaxCrossEntropy {
    /// The class axis.
    pub axis: isize,
    /// The share of the target that is spread evenly over all classes.
    pub label_smoothing: f64,
    /// A label that marks examples to leave out, such as padding. Their result and their gradient are zero.
    pub ignore_label: Option<isize>,
    /// Whether, without `ignore_label`, every negative label is left out, as in NNabla and so in a call by name.
    pub ignore_negative: bool,
}

impl SoftmaxCrossEntropy {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, label_smoothing: 0.0, ignore_label: None, ignore_negative: false }
    }

    /// The class axis.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// The share of the target that is spread evenly over all classes.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn label_smoothing(mut self, label_smoothing: f64) -> Self {
        self.label_smoothing = label_smoothing;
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
        inputs.record(Operation::SoftmaxCrossEntropy(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("softmax_cross_entropy", &specs, || self.compose(x, target))
    }
}

impl Default for SoftmaxCrossEntropy {
    fn default() -> Self {
        Self::new()
    }
}

/// The cross-entropy of scores against class labels, for each example.
///
/// `y = -log_softmax(x)[target]`
///
/// [`SoftmaxCrossEntropy`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn softmax_cross_entropy(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    SoftmaxCrossEntropy::new().call(x, target)
}

/// The cross-entropy of logits against targets from 0 to 1, accurate for any logit.
///
/// `y = -target ln(sigmoid(x)) - (1 - target) ln(1 - sigmoid(x))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.0, 2.0]);
/// let target = Variable::new([0.0, 1.0]);
/// let y = x.sigmoid_cross_entropy(target);
/// assert_close(&y, [0.69315, 0.12693]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SigmoidCrossEntropy {
    /// Whether a probability outside 0 to 1, beyond rounding, is an error. It is not in NNabla, or in a call by name.
    pub check_range: bool,
}

impl SigmoidCrossEntropy {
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
        inputs.record(Operation::SigmoidCrossEntropy(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("sigmoid_cross_entropy", &specs, || self.compose(x, target))
    }
}

impl Default for SigmoidCrossEntropy {
    fn default() -> Self {
        Self::new()
    }
}

/// The cross-entropy of logits against targets from 0 to 1, accurate for any logit.
///
/// `y = -target ln(sigmoid(x)) - (1 - target) ln(1 - sigmoid(x))`
///
/// [`SigmoidCrossEntropy`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sigmoid_cross_entropy(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    SigmoidCrossEntropy::new().call(x, target)
}

/// The cross-entropy of probabilities against targets from 0 to 1.
///
/// `y = -target ln(x) - (1 - target) ln(1 - x)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([0.5, 0.9]);
/// let target = Variable::new([0.0, 1.0]);
/// let y = x.binary_cross_entropy(target);
/// assert_close(&y, [0.69315, 0.10536]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BinaryCrossEntropy {
    /// Whether a probability outside 0 to 1, beyond rounding, is an error. It is not in NNabla, or in a call by name.
    pub check_range: bool,
}

impl BinaryCrossEntropy {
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
        inputs.record(Operation::BinaryCrossEntropy(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("binary_cross_entropy", &specs, || self.compose(x, target))
    }
}

impl Default for BinaryCrossEntropy {
    fn default() -> Self {
        Self::new()
    }
}

/// The cross-entropy of probabilities against targets from 0 to 1.
///
/// `y = -target ln(x) - (1 - target) ln(1 - x)`
///
/// [`BinaryCrossEntropy`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn binary_cross_entropy(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    BinaryCrossEntropy::new().call(x, target)
}

/// The cross-entropy of probabilities against class labels.
///
/// `y = -ln(x[target])`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[0.5, 0.5], [0.1, 0.9]]);
/// let target = Variable::new([0.0, 1.0]);
/// let y = x.categorical_cross_entropy(target);
/// assert_close(&y, [0.69315, 0.10536]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct CategoricalCrossEntropy {
    /// The class axis.
    pub axis: isize,
    /// A label that marks examples to leave out, such as padding. Their result and their gradient are zero.
    pub ignore_label: Option<isize>,
    /// Whether, without `ignore_label`, every negative label is left out, as in NNabla and so in a call by name.
    pub ignore_negative: bool,
    /// Whether a probability outside 0 to 1, beyond rounding, is an error. It is not in NNabla, or in a call by name.
    pub check_range: bool,
}

impl CategoricalCrossEntropy {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, ignore_label: None, ignore_negative: false, check_range: true }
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
        inputs.record(Operation::CategoricalCrossEntropy(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, target: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&target);
        composition("categorical_cross_entropy", &specs, || self.compose(x, target))
    }
}

impl Default for CategoricalCrossEntropy {
    fn default() -> Self {
        Self::new()
    }
}

/// The cross-entropy of probabilities against class labels.
///
/// `y = -ln(x[target])`
///
/// [`CategoricalCrossEntropy`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn categorical_cross_entropy(x: impl Into<Variable>, target: impl Into<Variable>) -> Variable {
    CategoricalCrossEntropy::new().call(x, target)
}

/// The square of the difference.
///
/// `y = (x0 - x1)^2`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.squared_error(x1);
/// assert_close(&y, [0.0, 4.0, 9.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SquaredError;

impl SquaredError {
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
        inputs.record(Operation::SquaredError(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("squared_error", &specs, || self.compose(x0, x1))
    }
}

impl Default for SquaredError {
    fn default() -> Self {
        Self::new()
    }
}

/// The square of the difference.
///
/// `y = (x0 - x1)^2`
///
/// [`SquaredError`] has an example.
#[track_caller]
#[inline]
pub fn squared_error(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    SquaredError::new().call(x0, x1)
}

/// The size of the difference.
///
/// `y = |x0 - x1|`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0, 6.0]);
/// let x1 = Variable::new([1.0, 4.0, 3.0]);
/// let y = x0.absolute_error(x1);
/// assert_close(&y, [0.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct AbsoluteError;

impl AbsoluteError {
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
        inputs.record(Operation::AbsoluteError(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("absolute_error", &specs, || self.compose(x0, x1))
    }
}

impl Default for AbsoluteError {
    fn default() -> Self {
        Self::new()
    }
}

/// The size of the difference.
///
/// `y = |x0 - x1|`
///
/// [`AbsoluteError`] has an example.
#[track_caller]
#[inline]
pub fn absolute_error(x0: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
    AbsoluteError::new().call(x0, x1)
}

/// The squared error near zero, continued by straight lines.
///
/// `y = d^2 if |d| < delta, else delta (2 |d| - delta), where d = x0 - x1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([0.5, 3.0]);
/// let x1 = Variable::new([0.0, 0.0]);
/// let y = x0.huber_loss(x1, 1.0);
/// assert_close(&y, [0.25, 5.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct HuberLoss {
    /// Where the straight lines begin.
    pub delta: f64,
}

impl HuberLoss {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { delta: 1.0 }
    }

    /// Where the straight lines begin.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn delta(mut self, delta: f64) -> Self {
        self.delta = delta;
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
        inputs.record(Operation::HuberLoss(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("huber_loss", &specs, || self.compose(x0, x1))
    }
}

impl Default for HuberLoss {
    fn default() -> Self {
        Self::new()
    }
}

/// The squared error near zero, continued by straight lines.
///
/// `y = d^2 if |d| < delta, else delta (2 |d| - delta), where d = x0 - x1`
///
/// - `delta`: Where the straight lines begin.
///
/// [`HuberLoss`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn huber_loss(x0: impl Into<Variable>, x1: impl Into<Variable>, delta: f64) -> Variable {
    HuberLoss::new().delta(delta).call(x0, x1)
}

/// The part of the absolute error that lies past a margin.
///
/// `y = max(|x0 - x1| - epsilon, 0)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([0.5, 3.0]);
/// let x1 = Variable::new([0.0, 0.0]);
/// let y = x0.epsilon_insensitive_loss(x1, 1.0);
/// assert_close(&y, [0.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct EpsilonInsensitiveLoss {
    /// The margin.
    pub epsilon: f64,
}

impl EpsilonInsensitiveLoss {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(epsilon: f64) -> Self {
        Self { epsilon }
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
        inputs.record(Operation::EpsilonInsensitiveLoss(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&x1);
        composition("epsilon_insensitive_loss", &specs, || self.compose(x0, x1))
    }
}

/// The part of the absolute error that lies past a margin.
///
/// `y = max(|x0 - x1| - epsilon, 0)`
///
/// - `epsilon`: The margin.
///
/// [`EpsilonInsensitiveLoss`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn epsilon_insensitive_loss(x0: impl Into<Variable>, x1: impl Into<Variable>, epsilon: f64) -> Variable {
    EpsilonInsensitiveLoss::new(epsilon).call(x0, x1)
}

/// The Kullback-Leibler divergence between two distributions, for each sample.
///
/// `y = sum(p ln(p / q))`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let p = Variable::new([[0.5, 0.5]]);
/// let q = Variable::new([[0.1, 0.9]]);
/// let y = p.kl_multinomial(q);
/// assert_close(&y, [[0.51083]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct KlMultinomial {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// Whether a probability outside 0 to 1, beyond rounding, is an error. It is not in NNabla, or in a call by name.
    pub check_range: bool,
}

impl KlMultinomial {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { base_axis: 1, check_range: true }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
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
    pub fn call(&self, p: impl Into<Variable>, q: impl Into<Variable>) -> Variable {
        self.run(p.into(), q.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, p: impl Into<Variable>, q: impl Into<Variable>) -> Result<Variable> {
        self.run(p.into(), q.into())
    }

    #[track_caller]
    fn run(&self, p: Variable, q: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(p, q);
        }
        let inputs = Slots::default().one(p).one(q);
        inputs.record(Operation::KlMultinomial(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, p: Variable, q: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&p).one(&q);
        composition("kl_multinomial", &specs, || self.compose(p, q))
    }
}

impl Default for KlMultinomial {
    fn default() -> Self {
        Self::new()
    }
}

/// The Kullback-Leibler divergence between two distributions, for each sample.
///
/// `y = sum(p ln(p / q))`
///
/// [`KlMultinomial`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn kl_multinomial(p: impl Into<Variable>, q: impl Into<Variable>) -> Variable {
    KlMultinomial::new().call(p, q)
}
