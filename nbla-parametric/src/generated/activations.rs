// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Activations that learn, or that depend on the mode.

use crate::layers::wrapper::*;

/// Zeroes elements at random in training, and does nothing in an `eval` view.
///
/// It calls [`f::Dropout`].
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([1.0, 2.0]);
/// let y = pf::dropout(x, 0.5, p.eval());
/// assert_close(&y, [1.0, 2.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Dropout {
    /// The arguments of the layer's function.
    pub function: f::Dropout,
}

impl Dropout {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { function: f::Dropout::new() }
    }

    /// The probability of zeroing an element, from 0 to below 1.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn probability(mut self, probability: f64) -> Self {
        self.function.probability = probability;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.function.seed = Some(seed);
        self
    }

    /// Calls the layer.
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
        let specs = Specs::new().one(&x);
        composition("dropout", &specs, || self.compose(x, p))
    }
}

impl Default for Dropout {
    fn default() -> Self {
        Self::new()
    }
}

/// Zeroes elements at random in training, and does nothing in an `eval` view.
///
/// - `probability`: The probability of zeroing an element, from 0 to below 1.
///
/// [`Dropout`] has all the arguments, and an example.
#[track_caller]
pub fn dropout(x: impl Into<Variable>, probability: f64, p: impl Borrow<Parameters>) -> Variable {
    Dropout::new().probability(probability).call(x, p)
}

/// The rectifier with a learned slope.
///
/// It calls [`f::Prelu`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `prelu/slope` | `()` if it is shared and `(channels)` if not, 0.25. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[-4.0, 2.0]]);
/// let y = pf::prelu(x, &p);
/// assert_close(&y, [[-1.0, 2.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Prelu {
    /// Whether all channels have the same slope.
    pub shared: bool,
    /// The arguments of the layer's function.
    pub function: f::Prelu,
    /// Replaces the usual initializer of `slope`.
    pub slope_initializer: Option<Initializer>,
}

impl Prelu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { shared: true, function: f::Prelu::new(), slope_initializer: None }
    }

    /// Whether all channels have the same slope.
    ///
    /// The default is `true`.
    #[inline]
    pub fn shared(mut self, shared: bool) -> Self {
        self.shared = shared;
        self
    }

    /// The channel axis.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
    }

    /// Replaces the usual initializer of `slope`.
    #[inline]
    pub fn slope_initializer(mut self, initializer: Initializer) -> Self {
        self.slope_initializer = Some(initializer);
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
        let p = &p.scope("prelu");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [slope] = self.plan(&x)?;
            Ok((slope.get(p, "slope", &self.slope_initializer, true)?,))
        };
        let (slope,) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("prelu", &specs, error)),
        };
        self.function.try_call(x, slope)
    }
}

impl Default for Prelu {
    fn default() -> Self {
        Self::new()
    }
}

/// The rectifier with a learned slope.
///
/// [`Prelu`] has all the arguments, and an example.
#[track_caller]
pub fn prelu(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    Prelu::new().call(x, p)
}
