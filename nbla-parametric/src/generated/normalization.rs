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
