// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Normalisation.

use crate::wrapper::*;

/// Normalises each channel over the batch, then scales and shifts it.
///
/// The other inputs have the rank of `x`, with size 1 on all but `axes`. With `batch_stat`, `mean` and `variance` move
/// towards those of the batch, and the variance that they store is the unbiased one.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0], [3.0]]);
/// let y = f::batch_normalization(x, None, None, None, None);
/// assert_close(&y, [[-1.0], [1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BatchNormalization {
    /// The channel axes.
    pub axes: List<isize>,
    /// The share of the running statistics that is kept.
    pub decay_rate: f64,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
    /// Whether to use the batch's statistics instead of the running ones.
    pub batch_stat: bool,
}

impl BatchNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: nbla_core::list![1], decay_rate: 0.9, eps: 1e-5, batch_stat: true }
    }

    /// The channel axes.
    ///
    /// The default is `[1]`.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = axes.as_ref().into();
        self
    }

    /// The share of the running statistics that is kept.
    ///
    /// The default is `0.9`.
    #[inline]
    pub fn decay_rate(mut self, decay_rate: f64) -> Self {
        self.decay_rate = decay_rate;
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
        self
    }

    /// Whether to use the batch's statistics instead of the running ones.
    ///
    /// The default is `true`.
    #[inline]
    pub fn batch_stat(mut self, batch_stat: bool) -> Self {
        self.batch_stat = batch_stat;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), beta.cloned(), gamma.cloned(), mean.cloned(), variance.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), beta.cloned(), gamma.cloned(), mean.cloned(), variance.cloned())
    }

    #[track_caller]
    pub(crate) fn run(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new()
            .one(&x)
            .all(beta.as_slice())
            .all(gamma.as_slice())
            .all(mean.as_slice())
            .all(variance.as_slice());
        composition("batch_normalization", &specs, || self.compose(x, beta, gamma, mean, variance))
    }

    /// Also returns the mean and the biased variance of the batch.
    ///
    /// The outputs are `(y, mean, variance)`.
    #[track_caller]
    pub fn call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
    ) -> (Variable, Variable, Variable) {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned(), mean.cloned(), variance.cloned()).or_raise()
    }

    /// Like [`call_with_statistics`](Self::call_with_statistics), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned(), mean.cloned(), variance.cloned())
    }

    #[track_caller]
    pub(crate) fn run_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let specs = Specs::new()
            .one(&x)
            .all(beta.as_slice())
            .all(gamma.as_slice())
            .all(mean.as_slice())
            .all(variance.as_slice());
        composition("batch_normalization", &specs, || self.compose_with_statistics(x, beta, gamma, mean, variance))
    }
}

impl Default for BatchNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each channel over the batch, then scales and shifts it.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// [`BatchNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn batch_normalization(
    x: impl Into<Variable>,
    beta: Option<&Variable>,
    gamma: Option<&Variable>,
    mean: Option<&Variable>,
    variance: Option<&Variable>,
) -> Variable {
    BatchNormalization::new().call(x, beta, gamma, mean, variance)
}
