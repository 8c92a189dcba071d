// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Normalisation layers.

use crate::layers::wrapper::*;

/// Normalises each channel over the batch, and learns a scale and a shift.
///
/// An `eval` view uses the running statistics instead. They stay as they are in `frozen` and `fixed_statistics` views and
/// under `no_grad`. Each parameter has the rank of the input, as in `(1, channels, 1, 1)`.
///
/// It calls [`f::BatchNormalization`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `bn/beta` | The shift, zero. |
/// | `bn/gamma` | The scale, one. |
/// | `bn/mean` | The running mean, zero. Solvers leave it alone. |
/// | `bn/var` | The running variance, one. Solvers leave it alone. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[1.0], [3.0]]);
/// let y = pf::batch_normalization(x, &p);
/// assert_close(&y, [[-1.0], [1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BatchNormalization {
    /// Whether there is a bias.
    pub with_bias: bool,
    /// Whether there is a scale.
    pub with_scale: bool,
    /// The arguments of the layer's function.
    pub function: f::BatchNormalization,
    /// Replaces the usual initializer of `beta`.
    pub beta_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `gamma`.
    pub gamma_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `mean`.
    pub mean_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `var`.
    pub variance_initializer: Option<Initializer>,
}

impl BatchNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            with_bias: true,
            with_scale: true,
            function: f::BatchNormalization::new(),
            beta_initializer: None,
            gamma_initializer: None,
            mean_initializer: None,
            variance_initializer: None,
        }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// Whether there is a scale.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_scale(mut self, with_scale: bool) -> Self {
        self.with_scale = with_scale;
        self
    }

    /// The channel axes.
    ///
    /// The default is `[1]`.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.function.axes = axes.as_ref().into();
        self
    }

    /// The share of the running statistics that is kept.
    ///
    /// The default is `0.9`.
    #[inline]
    pub fn decay_rate(mut self, decay_rate: f64) -> Self {
        self.function.decay_rate = decay_rate;
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `beta`.
    #[inline]
    pub fn beta_initializer(mut self, initializer: Initializer) -> Self {
        self.beta_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `gamma`.
    #[inline]
    pub fn gamma_initializer(mut self, initializer: Initializer) -> Self {
        self.gamma_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `mean`.
    #[inline]
    pub fn mean_initializer(mut self, initializer: Initializer) -> Self {
        self.mean_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `var`.
    #[inline]
    pub fn variance_initializer(mut self, initializer: Initializer) -> Self {
        self.variance_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("bn");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [beta, gamma, mean, variance] = self.plan(&x)?;
            Ok((
                self.with_bias.then(|| beta.get(p, "beta", &self.beta_initializer, true)).transpose()?,
                self.with_scale.then(|| gamma.get(p, "gamma", &self.gamma_initializer, true)).transpose()?,
                mean.get(p, "mean", &self.mean_initializer, false)?,
                variance.get(p, "var", &self.variance_initializer, false)?,
            ))
        };
        let (beta, gamma, mean, variance) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("batch_normalization", &specs, error)),
        };
        composition("batch_normalization", &specs, || self.compose(x, beta, gamma, mean, variance, p))
    }
}

impl Default for BatchNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each channel over the batch, and learns a scale and a shift.
///
/// [`BatchNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn batch_normalization(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    BatchNormalization::new().call(x, p)
}

/// A batch normalisation layer whose statistics are those of all ranks' batches together.
///
/// It has the parameters of `batch_normalization`, and is that layer in a single process.
///
/// It calls [`f::SyncBatchNormalization`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `bn/beta` | The shift, zero. |
/// | `bn/gamma` | The scale, one. |
/// | `bn/mean` | The running mean, zero. Solvers leave it alone. |
/// | `bn/var` | The running variance, one. Solvers leave it alone. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[1.0], [3.0]]);
/// let y = pf::sync_batch_normalization(x, &p);
/// assert_close(&y, [[-1.0], [1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SyncBatchNormalization {
    /// Whether there is a bias.
    pub with_bias: bool,
    /// Whether there is a scale.
    pub with_scale: bool,
    /// The arguments of the layer's function.
    pub function: f::SyncBatchNormalization,
    /// Replaces the usual initializer of `beta`.
    pub beta_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `gamma`.
    pub gamma_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `mean`.
    pub mean_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `var`.
    pub variance_initializer: Option<Initializer>,
}

impl SyncBatchNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            with_bias: true,
            with_scale: true,
            function: f::SyncBatchNormalization::new(),
            beta_initializer: None,
            gamma_initializer: None,
            mean_initializer: None,
            variance_initializer: None,
        }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// Whether there is a scale.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_scale(mut self, with_scale: bool) -> Self {
        self.with_scale = with_scale;
        self
    }

    /// The channel axes.
    ///
    /// The default is `[1]`.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.function.axes = axes.as_ref().into();
        self
    }

    /// The share of the running statistics that is kept.
    ///
    /// The default is `0.9`.
    #[inline]
    pub fn decay_rate(mut self, decay_rate: f64) -> Self {
        self.function.decay_rate = decay_rate;
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `beta`.
    #[inline]
    pub fn beta_initializer(mut self, initializer: Initializer) -> Self {
        self.beta_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `gamma`.
    #[inline]
    pub fn gamma_initializer(mut self, initializer: Initializer) -> Self {
        self.gamma_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `mean`.
    #[inline]
    pub fn mean_initializer(mut self, initializer: Initializer) -> Self {
        self.mean_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `var`.
    #[inline]
    pub fn variance_initializer(mut self, initializer: Initializer) -> Self {
        self.variance_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("bn");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [beta, gamma, mean, variance] = self.plan(&x)?;
            Ok((
                self.with_bias.then(|| beta.get(p, "beta", &self.beta_initializer, true)).transpose()?,
                self.with_scale.then(|| gamma.get(p, "gamma", &self.gamma_initializer, true)).transpose()?,
                mean.get(p, "mean", &self.mean_initializer, false)?,
                variance.get(p, "var", &self.variance_initializer, false)?,
            ))
        };
        let (beta, gamma, mean, variance) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("sync_batch_normalization", &specs, error)),
        };
        composition("sync_batch_normalization", &specs, || self.compose(x, beta, gamma, mean, variance, p))
    }
}

impl Default for SyncBatchNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// A batch normalisation layer whose statistics are those of all ranks' batches together.
///
/// [`SyncBatchNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn sync_batch_normalization(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    SyncBatchNormalization::new().call(x, p)
}

/// Normalises each sample, which unless `batch_axis` says otherwise is the last axis, and learns a scale and a shift.
///
/// Each parameter has the shape of the input, with size 1 on the batch axes.
///
/// It calls [`f::LayerNormalization`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `layer_normalization/beta` | The shift, zero. |
/// | `layer_normalization/gamma` | The scale, one. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[1.0, 3.0]]);
/// let y = pf::layer_normalization(x, &p);
/// assert_close(&y, [[-1.0, 1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LayerNormalization {
    /// Whether there is a bias.
    pub with_bias: bool,
    /// Whether there is a scale.
    pub with_scale: bool,
    /// The arguments of the layer's function.
    pub function: f::LayerNormalization,
    /// Replaces the usual initializer of `beta`.
    pub beta_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `gamma`.
    pub gamma_initializer: Option<Initializer>,
}

impl LayerNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            with_bias: true,
            with_scale: true,
            function: f::LayerNormalization::new(),
            beta_initializer: None,
            gamma_initializer: None,
        }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// Whether there is a scale.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_scale(mut self, with_scale: bool) -> Self {
        self.with_scale = with_scale;
        self
    }

    /// The axes that tell samples apart, or all but the last if it is empty.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.function.batch_axis = batch_axis.as_ref().into();
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `beta`.
    #[inline]
    pub fn beta_initializer(mut self, initializer: Initializer) -> Self {
        self.beta_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `gamma`.
    #[inline]
    pub fn gamma_initializer(mut self, initializer: Initializer) -> Self {
        self.gamma_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("layer_normalization");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [beta, gamma] = self.plan(&x)?;
            Ok((
                self.with_bias.then(|| beta.get(p, "beta", &self.beta_initializer, true)).transpose()?,
                self.with_scale.then(|| gamma.get(p, "gamma", &self.gamma_initializer, true)).transpose()?,
            ))
        };
        let (beta, gamma) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("layer_normalization", &specs, error)),
        };
        self.function.try_call(x, beta.as_ref(), gamma.as_ref())
    }
}

impl Default for LayerNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each sample, which unless `batch_axis` says otherwise is the last axis, and learns a scale and a shift.
///
/// [`LayerNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn layer_normalization(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    LayerNormalization::new().call(x, p)
}

/// Divides each sample, which unless `batch_axis` says otherwise is the last axis, by its root mean square, and learns a scale.
///
/// The scale has the shape of the input, with size 1 on the batch axes.
///
/// It calls [`f::RmsNormalization`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `rms_normalization/gamma` | The scale, one. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[1.0, 7.0]]);
/// let y = pf::rms_normalization(x, &p);
/// assert_close(&y, [[0.2, 1.4]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RmsNormalization {
    /// The arguments of the layer's function.
    pub function: f::RmsNormalization,
    /// Replaces the usual initializer of `gamma`.
    pub gamma_initializer: Option<Initializer>,
}

impl RmsNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { function: f::RmsNormalization::new(), gamma_initializer: None }
    }

    /// The axes that tell samples apart, or all but the last if it is empty.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.function.batch_axis = batch_axis.as_ref().into();
        self
    }

    /// Is added to the mean square, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `gamma`.
    #[inline]
    pub fn gamma_initializer(mut self, initializer: Initializer) -> Self {
        self.gamma_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("rms_normalization");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [gamma] = self.plan(&x)?;
            Ok((gamma.get(p, "gamma", &self.gamma_initializer, true)?,))
        };
        let (gamma,) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("rms_normalization", &specs, error)),
        };
        self.function.try_call(x, Some(&gamma))
    }
}

impl Default for RmsNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Divides each sample, which unless `batch_axis` says otherwise is the last axis, by its root mean square, and learns a scale.
///
/// [`RmsNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn rms_normalization(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    RmsNormalization::new().call(x, p)
}

/// Normalises each group of channels of each sample, and learns a scale and a shift for each channel.
///
/// It calls [`f::GroupNormalization`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `group_normalization/beta` | The shift, zero. |
/// | `group_normalization/gamma` | The scale, one. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[1.0, 3.0, 8.0, 0.0]]);
/// let y = pf::group_normalization(x, 2, &p);
/// assert_close(&y, [[-1.0, 1.0, 1.0, -1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GroupNormalization {
    /// Whether there is a bias.
    pub with_bias: bool,
    /// Whether there is a scale.
    pub with_scale: bool,
    /// The arguments of the layer's function.
    pub function: f::GroupNormalization,
    /// Replaces the usual initializer of `beta`.
    pub beta_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `gamma`.
    pub gamma_initializer: Option<Initializer>,
}

impl GroupNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            with_bias: true,
            with_scale: true,
            function: f::GroupNormalization::new(),
            beta_initializer: None,
            gamma_initializer: None,
        }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// Whether there is a scale.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_scale(mut self, with_scale: bool) -> Self {
        self.with_scale = with_scale;
        self
    }

    /// The number of groups.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_groups(mut self, num_groups: usize) -> Self {
        self.function.num_groups = num_groups;
        self
    }

    /// The channel axis.
    ///
    /// The default is `1`.
    #[inline]
    pub fn channel_axis(mut self, channel_axis: isize) -> Self {
        self.function.channel_axis = channel_axis;
        self
    }

    /// The axes that tell samples apart.
    ///
    /// The default is `[0]`.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.function.batch_axis = batch_axis.as_ref().into();
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `beta`.
    #[inline]
    pub fn beta_initializer(mut self, initializer: Initializer) -> Self {
        self.beta_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `gamma`.
    #[inline]
    pub fn gamma_initializer(mut self, initializer: Initializer) -> Self {
        self.gamma_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("group_normalization");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [beta, gamma] = self.plan(&x)?;
            Ok((
                self.with_bias.then(|| beta.get(p, "beta", &self.beta_initializer, true)).transpose()?,
                self.with_scale.then(|| gamma.get(p, "gamma", &self.gamma_initializer, true)).transpose()?,
            ))
        };
        let (beta, gamma) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("group_normalization", &specs, error)),
        };
        self.function.try_call(x, beta.as_ref(), gamma.as_ref())
    }
}

impl Default for GroupNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each group of channels of each sample, and learns a scale and a shift for each channel.
///
/// - `num_groups`: The number of groups.
///
/// [`GroupNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn group_normalization(x: impl Into<Variable>, num_groups: usize, p: impl Borrow<Parameters>) -> Variable {
    GroupNormalization::new().num_groups(num_groups).call(x, p)
}

/// Normalises each channel of each sample, and learns a scale and a shift for each channel.
///
/// It calls [`f::InstanceNormalization`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `instance_normalization/beta` | The shift, zero. |
/// | `instance_normalization/gamma` | The scale, one. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[[1.0, 3.0]]]);
/// let y = pf::instance_normalization(x, &p);
/// assert_close(&y, [[[-1.0, 1.0]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct InstanceNormalization {
    /// Whether there is a bias.
    pub with_bias: bool,
    /// Whether there is a scale.
    pub with_scale: bool,
    /// The arguments of the layer's function.
    pub function: f::InstanceNormalization,
    /// Replaces the usual initializer of `beta`.
    pub beta_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `gamma`.
    pub gamma_initializer: Option<Initializer>,
}

impl InstanceNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            with_bias: true,
            with_scale: true,
            function: f::InstanceNormalization::new(),
            beta_initializer: None,
            gamma_initializer: None,
        }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// Whether there is a scale.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_scale(mut self, with_scale: bool) -> Self {
        self.with_scale = with_scale;
        self
    }

    /// The channel axis.
    ///
    /// The default is `1`.
    #[inline]
    pub fn channel_axis(mut self, channel_axis: isize) -> Self {
        self.function.channel_axis = channel_axis;
        self
    }

    /// The axes that tell samples apart.
    ///
    /// The default is `[0]`.
    #[inline]
    pub fn batch_axis(mut self, batch_axis: impl AsRef<[isize]>) -> Self {
        self.function.batch_axis = batch_axis.as_ref().into();
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `beta`.
    #[inline]
    pub fn beta_initializer(mut self, initializer: Initializer) -> Self {
        self.beta_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `gamma`.
    #[inline]
    pub fn gamma_initializer(mut self, initializer: Initializer) -> Self {
        self.gamma_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("instance_normalization");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [beta, gamma] = self.plan(&x)?;
            Ok((
                self.with_bias.then(|| beta.get(p, "beta", &self.beta_initializer, true)).transpose()?,
                self.with_scale.then(|| gamma.get(p, "gamma", &self.gamma_initializer, true)).transpose()?,
            ))
        };
        let (beta, gamma) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("instance_normalization", &specs, error)),
        };
        self.function.try_call(x, beta.as_ref(), gamma.as_ref())
    }
}

impl Default for InstanceNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Normalises each channel of each sample, and learns a scale and a shift for each channel.
///
/// [`InstanceNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn instance_normalization(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    InstanceNormalization::new().call(x, p)
}

/// A batch normalisation layer, then the addition of `z` if it is given, and the rectifier.
///
/// It calls [`f::FusedBatchNormalization`].
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[1.0], [3.0]]);
/// let y = pf::fused_batch_normalization(x, None, &p);
/// assert_close(&y, [[0.0], [1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct FusedBatchNormalization {
    /// The arguments of the layer's function.
    pub function: f::FusedBatchNormalization,
}

impl FusedBatchNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { function: f::FusedBatchNormalization::new() }
    }

    /// The channel axes.
    ///
    /// The default is `[1]`.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.function.axes = axes.as_ref().into();
        self
    }

    /// The share of the running statistics that is kept.
    ///
    /// The default is `0.9`.
    #[inline]
    pub fn decay_rate(mut self, decay_rate: f64) -> Self {
        self.function.decay_rate = decay_rate;
        self
    }

    /// Is added to the variance, so that nothing is divided by zero.
    ///
    /// The default is `1e-5`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Calls the layer.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, z: Option<&Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), z.cloned(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        z: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> Result<Variable> {
        self.run(x.into(), z.cloned(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, z: Option<Variable>, p: &Parameters) -> Result<Variable> {
        let specs = Specs::new().one(&x).all(z.as_slice());
        composition("fused_batch_normalization", &specs, || self.compose(x, z, p))
    }
}

impl Default for FusedBatchNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// A batch normalisation layer, then the addition of `z` if it is given, and the rectifier.
///
/// [`FusedBatchNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn fused_batch_normalization(x: impl Into<Variable>, z: Option<&Variable>, p: impl Borrow<Parameters>) -> Variable {
    FusedBatchNormalization::new().call(x, z, p)
}

/// Subtracts the mean of all the batches that it has trained on.
///
/// It calls [`f::MeanSubtraction`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `mean_subtraction/mean` | The running mean, of the shape of a sample, zero. Solvers leave it alone. |
/// | `mean_subtraction/t` | `(1)`, the number of batches so far. Solvers leave it alone. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[1.0], [3.0]]);
/// let y = pf::mean_subtraction(x, &p);
/// assert_close(&y, [[-1.0], [1.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MeanSubtraction {
    /// The arguments of the layer's function.
    pub function: f::MeanSubtraction,
    /// Replaces the usual initializer of `mean`.
    pub mean_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `t`.
    pub count_initializer: Option<Initializer>,
}

impl MeanSubtraction {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { function: f::MeanSubtraction::new(), mean_initializer: None, count_initializer: None }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
    }

    /// Replaces the usual initializer of `mean`.
    #[inline]
    pub fn mean_initializer(mut self, initializer: Initializer) -> Self {
        self.mean_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `t`.
    #[inline]
    pub fn count_initializer(mut self, initializer: Initializer) -> Self {
        self.count_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("mean_subtraction");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [mean, count] = self.plan(&x)?;
            Ok((
                mean.get(p, "mean", &self.mean_initializer, false)?,
                count.get(p, "t", &self.count_initializer, false)?,
            ))
        };
        let (mean, count) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("mean_subtraction", &specs, error)),
        };
        composition("mean_subtraction", &specs, || self.compose(x, mean, count, p))
    }
}

impl Default for MeanSubtraction {
    fn default() -> Self {
        Self::new()
    }
}

/// Subtracts the mean of all the batches that it has trained on.
///
/// [`MeanSubtraction`] has all the arguments, and an example.
#[track_caller]
pub fn mean_subtraction(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    MeanSubtraction::new().call(x, p)
}
