// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Normalisation.

use crate::wrapper::*;

/// The activation at the end of a fused batch normalisation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FusedNonlinearity {
    /// The rectifier.
    Relu,
}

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
    fn run(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, beta, gamma, mean, variance);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma).optional(mean).optional(variance);
        inputs.record(Operation::BatchNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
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
    fn run_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_statistics(x, beta, gamma, mean, variance);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma).optional(mean).optional(variance);
        inputs.record(Operation::BatchNormalizationWithStatistics(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_statistics(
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

/// Batch normalisation whose statistics are those of all ranks' batches together.
///
/// With `batch_stat` it is collective, and so is its derivative. In a single process it is `batch_normalization`, and
/// it is exported as that.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0], [3.0]]);
/// let y = f::sync_batch_normalization(x, None, None, None, None);
/// assert_close(&y, [[-1.0], [1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SyncBatchNormalization {
    /// The channel axes.
    pub axes: List<isize>,
    /// The share of the running statistics that is kept.
    pub decay_rate: f64,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
    /// Whether to use the batch's statistics instead of the running ones.
    pub batch_stat: bool,
}

impl SyncBatchNormalization {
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
    fn run(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, beta, gamma, mean, variance);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma).optional(mean).optional(variance);
        inputs.record(Operation::SyncBatchNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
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
        composition("sync_batch_normalization", &specs, || self.compose(x, beta, gamma, mean, variance))
    }
}

impl Default for SyncBatchNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Batch normalisation whose statistics are those of all ranks' batches together.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// [`SyncBatchNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sync_batch_normalization(
    x: impl Into<Variable>,
    beta: Option<&Variable>,
    gamma: Option<&Variable>,
    mean: Option<&Variable>,
    variance: Option<&Variable>,
) -> Variable {
    SyncBatchNormalization::new().call(x, beta, gamma, mean, variance)
}

/// Normalises each sample, which unless `batch_axis` says otherwise is the last axis, then scales and shifts it.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 3.0], [8.0, 0.0]]);
/// let y = x.layer_normalization(None, None);
/// assert_close(&y, [[-1.0, 1.0], [1.0, -1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LayerNormalization {
    /// The axes that tell samples apart, or all but the last if it is empty.
    pub batch_axis: List<isize>,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
}

impl LayerNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { batch_axis: Default::default(), eps: 1e-5 }
    }

    /// The axes that tell samples apart, or all but the last if it is empty.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.batch_axis = batch_axis.as_ref().into();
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

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
        self.run(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::LayerNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("layer_normalization", &specs, || self.compose(x, beta, gamma))
    }

    /// Also returns the mean and the biased variance.
    ///
    /// The outputs are `(y, mean, variance)`.
    #[track_caller]
    pub fn call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> (Variable, Variable, Variable) {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call_with_statistics`](Self::call_with_statistics), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_statistics(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::LayerNormalizationWithStatistics(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("layer_normalization", &specs, || self.compose_with_statistics(x, beta, gamma))
    }
}

impl Default for LayerNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each sample, which unless `batch_axis` says otherwise is the last axis, then scales and shifts it.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// [`LayerNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn layer_normalization(x: impl Into<Variable>, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
    LayerNormalization::new().call(x, beta, gamma)
}

/// Divides each sample, which unless `batch_axis` says otherwise is the last axis, by its root mean square.
///
/// `y = gamma x / sqrt(mean(x²) + eps)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 7.0]]);
/// let y = x.rms_normalization(None);
/// assert_close(&y, [[0.2, 1.4]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RmsNormalization {
    /// The axes that tell samples apart, or all but the last if it is empty.
    pub batch_axis: List<isize>,
    /// Is added to the mean square, so that nothing is divided by zero.
    pub eps: f64,
}

impl RmsNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { batch_axis: Default::default(), eps: 1e-5 }
    }

    /// The axes that tell samples apart, or all but the last if it is empty.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.batch_axis = batch_axis.as_ref().into();
        self
    }

    /// Is added to the mean square, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, gamma: Option<&Variable>) -> Variable {
        self.run(x.into(), gamma.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, gamma: Option<&Variable>) -> Result<Variable> {
        self.run(x.into(), gamma.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, gamma: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, gamma);
        }
        let inputs = Slots::default().one(x).optional(gamma);
        inputs.record(Operation::RmsNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, gamma: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).all(gamma.as_slice());
        composition("rms_normalization", &specs, || self.compose(x, gamma))
    }
}

impl Default for RmsNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Divides each sample, which unless `batch_axis` says otherwise is the last axis, by its root mean square.
///
/// `y = gamma x / sqrt(mean(x²) + eps)`
///
/// [`RmsNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn rms_normalization(x: impl Into<Variable>, gamma: Option<&Variable>) -> Variable {
    RmsNormalization::new().call(x, gamma)
}

/// Normalises each group of channels of each sample, then scales and shifts each channel.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 3.0, 8.0, 0.0]]);
/// let y = x.group_normalization(None, None, 2);
/// assert_close(&y, [[-1.0, 1.0, 1.0, -1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GroupNormalization {
    /// The number of groups.
    pub num_groups: usize,
    /// The channel axis.
    pub channel_axis: isize,
    /// The axes that tell samples apart.
    pub batch_axis: List<isize>,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
}

impl GroupNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { num_groups: 1, channel_axis: 1, batch_axis: nbla_core::list![0], eps: 1e-5 }
    }

    /// The number of groups.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_groups(mut self, num_groups: usize) -> Self {
        self.num_groups = num_groups;
        self
    }

    /// The channel axis.
    ///
    /// The default is `1`.
    #[inline]
    pub fn channel_axis(mut self, channel_axis: isize) -> Self {
        self.channel_axis = channel_axis;
        self
    }

    /// The axes that tell samples apart.
    ///
    /// The default is `[0]`.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.batch_axis = batch_axis.as_ref().into();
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

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
        self.run(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::GroupNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("group_normalization", &specs, || self.compose(x, beta, gamma))
    }

    /// Also returns the mean and the biased variance.
    ///
    /// The outputs are `(y, mean, variance)`.
    #[track_caller]
    pub fn call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> (Variable, Variable, Variable) {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call_with_statistics`](Self::call_with_statistics), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_statistics(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::GroupNormalizationWithStatistics(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("group_normalization", &specs, || self.compose_with_statistics(x, beta, gamma))
    }
}

impl Default for GroupNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each group of channels of each sample, then scales and shifts each channel.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// - `num_groups`: The number of groups.
///
/// [`GroupNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn group_normalization(
    x: impl Into<Variable>,
    beta: Option<&Variable>,
    gamma: Option<&Variable>,
    num_groups: usize,
) -> Variable {
    GroupNormalization::new().num_groups(num_groups).call(x, beta, gamma)
}

/// Normalises each channel of each sample, then scales and shifts it.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 3.0], [8.0, 0.0]]]);
/// let y = x.instance_normalization(None, None);
/// assert_close(&y, [[[-1.0, 1.0], [1.0, -1.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct InstanceNormalization {
    /// The channel axis.
    pub channel_axis: isize,
    /// The axes that tell samples apart.
    pub batch_axis: List<isize>,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
}

impl InstanceNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { channel_axis: 1, batch_axis: nbla_core::list![0], eps: 1e-5 }
    }

    /// The channel axis.
    ///
    /// The default is `1`.
    #[inline]
    pub fn channel_axis(mut self, channel_axis: isize) -> Self {
        self.channel_axis = channel_axis;
        self
    }

    /// The axes that tell samples apart.
    ///
    /// The default is `[0]`.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.batch_axis = batch_axis.as_ref().into();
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

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
        self.run(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::InstanceNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("instance_normalization", &specs, || self.compose(x, beta, gamma))
    }

    /// Also returns the mean and the biased variance.
    ///
    /// The outputs are `(y, mean, variance)`.
    #[track_caller]
    pub fn call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> (Variable, Variable, Variable) {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call_with_statistics`](Self::call_with_statistics), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_statistics(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::InstanceNormalizationWithStatistics(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("instance_normalization", &specs, || self.compose_with_statistics(x, beta, gamma))
    }
}

impl Default for InstanceNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each channel of each sample, then scales and shifts it.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// [`InstanceNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn instance_normalization(x: impl Into<Variable>, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
    InstanceNormalization::new().call(x, beta, gamma)
}

/// Normalises over all axes but the given ones, then scales and shifts.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 8.0], [3.0, 0.0]]);
/// let y = x.tensor_normalization(None, None);
/// assert_close(&y, [[-1.0, 1.0], [1.0, -1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TensorNormalization {
    /// The axes along which the statistics differ.
    pub axes: List<isize>,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
}

impl TensorNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: nbla_core::list![1], eps: 1e-5 }
    }

    /// The axes along which the statistics differ.
    ///
    /// The default is `[1]`.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = axes.as_ref().into();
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

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
        self.run(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::TensorNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("tensor_normalization", &specs, || self.compose(x, beta, gamma))
    }

    /// Also returns the mean and the biased variance.
    ///
    /// The outputs are `(y, mean, variance)`.
    #[track_caller]
    pub fn call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> (Variable, Variable, Variable) {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned()).or_raise()
    }

    /// Like [`call_with_statistics`](Self::call_with_statistics), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_statistics(
        &self,
        x: impl Into<Variable>,
        beta: Option<&Variable>,
        gamma: Option<&Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        self.run_with_statistics(x.into(), beta.cloned(), gamma.cloned())
    }

    #[track_caller]
    fn run_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_statistics(x, beta, gamma);
        }
        let inputs = Slots::default().one(x).optional(beta).optional(gamma);
        inputs.record(Operation::TensorNormalizationWithStatistics(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let specs = Specs::new().one(&x).all(beta.as_slice()).all(gamma.as_slice());
        composition("tensor_normalization", &specs, || self.compose_with_statistics(x, beta, gamma))
    }
}

impl Default for TensorNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises over all axes but the given ones, then scales and shifts.
///
/// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
///
/// [`TensorNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn tensor_normalization(x: impl Into<Variable>, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
    TensorNormalization::new().call(x, beta, gamma)
}

/// Scales to a norm of one.
///
/// `y = x / max(norm(x), eps)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[3.0, 4.0], [0.0, 2.0]]);
/// let y = x.norm_normalization([1]);
/// assert_close(&y, [[0.6, 0.8], [0.0, 1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct NormNormalization {
    /// The order of the norm.
    pub p: f64,
    /// The axes of the norm, or all of them if it is empty.
    pub axes: List<isize>,
    /// The least divisor.
    pub eps: f64,
}

impl NormNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { p: 2.0, axes: Default::default(), eps: 1e-12 }
    }

    /// The order of the norm.
    ///
    /// The default is `2.0`.
    #[inline]
    pub fn p(mut self, p: f64) -> Self {
        self.p = p;
        self
    }

    /// The axes of the norm, or all of them if it is empty.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = axes.as_ref().into();
        self
    }

    /// The least divisor.
    ///
    /// The default is `1e-12`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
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
        inputs.record(Operation::NormNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("norm_normalization", &specs, || self.compose(x))
    }
}

impl Default for NormNormalization {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for NormNormalization {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Scales to a norm of one.
///
/// `y = x / max(norm(x), eps)`
///
/// - `axes`: The axes of the norm, or all of them if it is empty.
///
/// [`NormNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn norm_normalization(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    NormNormalization::new().axes(axes).call(x)
}

/// Gives each slice of a weight the length in `g` (Salimans and Kingma, 2016).
///
/// `y = g w / sqrt(sum(w²) + eps)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let w = Variable::new([[3.0, 4.0]]);
/// let g = Variable::new([10.0]);
/// let y = w.weight_normalization(g);
/// assert_close(&y, [[6.0, 8.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct WeightNormalization {
    /// The axis of outputs: 0 for a convolution, and 1 for `affine`.
    pub dim: isize,
    /// Is added to the squared length, so that nothing is divided by zero.
    pub eps: f64,
}

impl WeightNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { dim: 0, eps: 1e-12 }
    }

    /// The axis of outputs: 0 for a convolution, and 1 for `affine`.
    ///
    /// The default is `0`.
    #[inline]
    pub fn dim(mut self, dim: isize) -> Self {
        self.dim = dim;
        self
    }

    /// Is added to the squared length, so that nothing is divided by zero.
    ///
    /// The default is `1e-12`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>, g: impl Into<Variable>) -> Variable {
        self.run(w.into(), g.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, g: impl Into<Variable>) -> Result<Variable> {
        self.run(w.into(), g.into())
    }

    #[track_caller]
    fn run(&self, w: Variable, g: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(w, g);
        }
        let inputs = Slots::default().one(w).one(g);
        inputs.record(Operation::WeightNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, w: Variable, g: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&w).one(&g);
        composition("weight_normalization", &specs, || self.compose(w, g))
    }
}

impl Default for WeightNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Gives each slice of a weight the length in `g` (Salimans and Kingma, 2016).
///
/// `y = g w / sqrt(sum(w²) + eps)`
///
/// [`WeightNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn weight_normalization(w: impl Into<Variable>, g: impl Into<Variable>) -> Variable {
    WeightNormalization::new().call(w, g)
}

/// Gives each slice of a weight mean zero and variance one (Qiao et al., 2019).
///
/// `y = (w - mean) / sqrt(variance + eps)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let w = Variable::new([[1.0, 3.0]]);
/// let y = w.weight_standardization();
/// assert_close(&y, [[-1.0, 1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct WeightStandardization {
    /// The axis of outputs.
    pub channel_axis: isize,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
}

impl WeightStandardization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { channel_axis: 0, eps: 1e-5 }
    }

    /// The axis of outputs.
    ///
    /// The default is `0`.
    #[inline]
    pub fn channel_axis(mut self, channel_axis: isize) -> Self {
        self.channel_axis = channel_axis;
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

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>) -> Variable {
        self.run(w.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>) -> Result<Variable> {
        self.run(w.into())
    }

    #[track_caller]
    fn run(&self, w: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(w);
        }
        let inputs = Slots::default().one(w);
        inputs.record(Operation::WeightStandardization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, w: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&w);
        composition("weight_standardization", &specs, || self.compose(w))
    }

    /// Also returns the mean and the biased variance.
    ///
    /// The outputs are `(y, mean, variance)`.
    #[track_caller]
    pub fn call_with_statistics(&self, w: impl Into<Variable>) -> (Variable, Variable, Variable) {
        self.run_with_statistics(w.into()).or_raise()
    }

    /// Like [`call_with_statistics`](Self::call_with_statistics), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_statistics(&self, w: impl Into<Variable>) -> Result<(Variable, Variable, Variable)> {
        self.run_with_statistics(w.into())
    }

    #[track_caller]
    fn run_with_statistics(&self, w: Variable) -> Result<(Variable, Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_statistics(w);
        }
        let inputs = Slots::default().one(w);
        inputs.record(Operation::WeightStandardizationWithStatistics(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_statistics(&self, w: Variable) -> Result<(Variable, Variable, Variable)> {
        let specs = Specs::new().one(&w);
        composition("weight_standardization", &specs, || self.compose_with_statistics(w))
    }
}

impl Default for WeightStandardization {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for WeightStandardization {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Gives each slice of a weight mean zero and variance one (Qiao et al., 2019).
///
/// `y = (w - mean) / sqrt(variance + eps)`
///
/// [`WeightStandardization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn weight_standardization(w: impl Into<Variable>) -> Variable {
    WeightStandardization::new().call(w)
}

/// Divides a weight by its largest singular value, as the power method estimates it (Miyato et al., 2018).
///
/// The method starts from `u`, and stores its result there. The gradient takes both singular vectors as constants.
///
/// `y = w / (uᵀ w v)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let w = Variable::new([[4.0, 0.0], [0.0, 1.0]]);
/// let u = Variable::new([1.0, 0.0]);
/// let y = f::spectral_norm(w, u);
/// assert_close(&y, [[1.0, 0.0], [0.0, 0.25]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SpectralNorm {
    /// The axis of outputs: 0 for a convolution, and 1 for `affine`.
    pub dim: isize,
    /// The number of rounds of the power method, at most 1,000.
    pub itr: usize,
    /// Is added to squared lengths, so that nothing is divided by zero.
    pub eps: f64,
    /// Whether to leave `u` as it is.
    pub test: bool,
}

impl SpectralNorm {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { dim: 0, itr: 1, eps: 1e-12, test: false }
    }

    /// The axis of outputs: 0 for a convolution, and 1 for `affine`.
    ///
    /// The default is `0`.
    #[inline]
    pub fn dim(mut self, dim: isize) -> Self {
        self.dim = dim;
        self
    }

    /// The number of rounds of the power method, at most 1,000.
    ///
    /// The default is `1`.
    #[inline]
    pub fn itr(mut self, itr: usize) -> Self {
        self.itr = itr;
        self
    }

    /// Is added to squared lengths, so that nothing is divided by zero.
    ///
    /// The default is `1e-12`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
        self
    }

    /// Whether to leave `u` as it is.
    ///
    /// The default is `false`.
    #[inline]
    pub fn test(mut self, test: bool) -> Self {
        self.test = test;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>, u: impl Into<Variable>) -> Variable {
        self.run(w.into(), u.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, u: impl Into<Variable>) -> Result<Variable> {
        self.run(w.into(), u.into())
    }

    #[track_caller]
    fn run(&self, w: Variable, u: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(w, u);
        }
        let inputs = Slots::default().one(w).one(u);
        inputs.record(Operation::SpectralNorm(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, w: Variable, u: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&w).one(&u);
        composition("spectral_norm", &specs, || self.compose(w, u))
    }

    /// Also returns `u` as it was before.
    ///
    /// The outputs are `(y, u)`.
    #[track_caller]
    pub fn call_with_u(&self, w: impl Into<Variable>, u: impl Into<Variable>) -> (Variable, Variable) {
        self.run_with_u(w.into(), u.into()).or_raise()
    }

    /// Like [`call_with_u`](Self::call_with_u), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_u(&self, w: impl Into<Variable>, u: impl Into<Variable>) -> Result<(Variable, Variable)> {
        self.run_with_u(w.into(), u.into())
    }

    #[track_caller]
    fn run_with_u(&self, w: Variable, u: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_u(w, u);
        }
        let inputs = Slots::default().one(w).one(u);
        inputs.record(Operation::SpectralNormWithU(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_u(&self, w: Variable, u: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&w).one(&u);
        composition("spectral_norm", &specs, || self.compose_with_u(w, u))
    }
}

impl Default for SpectralNorm {
    fn default() -> Self {
        Self::new()
    }
}

/// Divides a weight by its largest singular value, as the power method estimates it (Miyato et al., 2018).
///
/// `y = w / (uᵀ w v)`
///
/// [`SpectralNorm`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn spectral_norm(w: impl Into<Variable>, u: impl Into<Variable>) -> Variable {
    SpectralNorm::new().call(w, u)
}

/// Batch normalisation, then the addition of `z` if it is given, and an activation.
///
/// `y = nonlinearity(batch_normalization(x) + z)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0], [3.0]]);
/// let beta = Variable::new([[0.0]]);
/// let gamma = Variable::new([[2.0]]);
/// let y = f::fused_batch_normalization(x, beta, gamma, None, None, None);
/// assert_close(&y, [[0.0], [2.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct FusedBatchNormalization {
    /// The channel axes.
    pub axes: List<isize>,
    /// The share of the running statistics that is kept.
    pub decay_rate: f64,
    /// Is added to the variance, so that nothing is divided by zero.
    pub eps: f64,
    /// Whether to use the batch's statistics, and move the running ones.
    pub batch_stat: bool,
    /// The activation.
    pub nonlinearity: FusedNonlinearity,
}

impl FusedBatchNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            axes: nbla_core::list![1],
            decay_rate: 0.9,
            eps: 1e-5,
            batch_stat: true,
            nonlinearity: FusedNonlinearity::Relu,
        }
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

    /// Whether to use the batch's statistics, and move the running ones.
    ///
    /// The default is `true`.
    #[inline]
    pub fn batch_stat(mut self, batch_stat: bool) -> Self {
        self.batch_stat = batch_stat;
        self
    }

    /// The activation.
    ///
    /// The default is `FusedNonlinearity::Relu`.
    #[inline]
    pub fn nonlinearity(mut self, nonlinearity: FusedNonlinearity) -> Self {
        self.nonlinearity = nonlinearity;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        beta: impl Into<Variable>,
        gamma: impl Into<Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
        z: Option<&Variable>,
    ) -> Variable {
        self.run(x.into(), beta.into(), gamma.into(), mean.cloned(), variance.cloned(), z.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        beta: impl Into<Variable>,
        gamma: impl Into<Variable>,
        mean: Option<&Variable>,
        variance: Option<&Variable>,
        z: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), beta.into(), gamma.into(), mean.cloned(), variance.cloned(), z.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        beta: Variable,
        gamma: Variable,
        mean: Option<Variable>,
        variance: Option<Variable>,
        z: Option<Variable>,
    ) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, beta, gamma, mean, variance, z);
        }
        let inputs = Slots::default().one(x).one(beta).one(gamma).optional(mean).optional(variance).optional(z);
        inputs.record(Operation::FusedBatchNormalization(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        beta: Variable,
        gamma: Variable,
        mean: Option<Variable>,
        variance: Option<Variable>,
        z: Option<Variable>,
    ) -> Result<Variable> {
        let specs =
            Specs::new().one(&x).one(&beta).one(&gamma).all(mean.as_slice()).all(variance.as_slice()).all(z.as_slice());
        composition("fused_batch_normalization", &specs, || self.compose(x, beta, gamma, mean, variance, z))
    }
}

impl Default for FusedBatchNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Batch normalisation, then the addition of `z` if it is given, and an activation.
///
/// `y = nonlinearity(batch_normalization(x) + z)`
///
/// [`FusedBatchNormalization`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn fused_batch_normalization(
    x: impl Into<Variable>,
    beta: impl Into<Variable>,
    gamma: impl Into<Variable>,
    mean: Option<&Variable>,
    variance: Option<&Variable>,
    z: Option<&Variable>,
) -> Variable {
    FusedBatchNormalization::new().call(x, beta, gamma, mean, variance, z)
}

/// Subtracts the mean of all batches so far, which `rmean` stores. `t` counts them.
///
/// `rmean += (mean(x) - rmean) / (t + 1); t += 1; y = x - rmean`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0], [3.0]]);
/// let rmean = Variable::new([0.0]);
/// let t = Variable::new([1.0]);
/// let y = f::mean_subtraction(x, rmean, t);
/// assert_close(&y, [[0.0], [2.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MeanSubtraction {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// Whether this batch joins the mean.
    pub update_running_mean: bool,
}

impl MeanSubtraction {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { base_axis: 1, update_running_mean: true }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// Whether this batch joins the mean.
    ///
    /// The default is `true`.
    #[inline]
    pub fn update_running_mean(mut self, update_running_mean: bool) -> Self {
        self.update_running_mean = update_running_mean;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, rmean: impl Into<Variable>, t: impl Into<Variable>) -> Variable {
        self.run(x.into(), rmean.into(), t.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        rmean: impl Into<Variable>,
        t: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), rmean.into(), t.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, rmean: Variable, t: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, rmean, t);
        }
        let inputs = Slots::default().one(x).one(rmean).one(t);
        inputs.record(Operation::MeanSubtraction(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, rmean: Variable, t: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&rmean).one(&t);
        composition("mean_subtraction", &specs, || self.compose(x, rmean, t))
    }
}

impl Default for MeanSubtraction {
    fn default() -> Self {
        Self::new()
    }
}

/// Subtracts the mean of all batches so far, which `rmean` stores. `t` counts them.
///
/// `rmean += (mean(x) - rmean) / (t + 1); t += 1; y = x - rmean`
///
/// [`MeanSubtraction`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn mean_subtraction(x: impl Into<Variable>, rmean: impl Into<Variable>, t: impl Into<Variable>) -> Variable {
    MeanSubtraction::new().call(x, rmean, t)
}
