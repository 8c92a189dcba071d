// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Measures of how well a classifier does.

use crate::wrapper::*;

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
}

impl TopNError {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, n: 1 }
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
    pub(crate) fn run(&self, x: Variable, target: Variable) -> Result<Variable> {
        if is_tracing() {
            return traced("top_n_error", &[("axis", &self.axis), ("n", &self.n)], &[&x, &target], &|| {
                self.run(x.clone(), target.clone()).map(Outputs::list)
            })
            .map(Outputs::from_list);
        }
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
pub struct BinaryError;

impl BinaryError {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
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
    pub(crate) fn run(&self, x: Variable, target: Variable) -> Result<Variable> {
        if is_tracing() {
            return traced("binary_error", &[], &[&x, &target], &|| {
                self.run(x.clone(), target.clone()).map(Outputs::list)
            })
            .map(Outputs::from_list);
        }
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
/// [`BinaryError`] has an example.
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
}

impl ConfusionMatrix {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1 }
    }

    /// The class axis.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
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
    pub(crate) fn run(&self, x: Variable, target: Variable) -> Result<Variable> {
        if is_tracing() {
            return traced("confusion_matrix", &[("axis", &self.axis)], &[&x, &target], &|| {
                self.run(x.clone(), target.clone()).map(Outputs::list)
            })
            .map(Outputs::from_list);
        }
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
