// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Random values, in `f32` unless they are counts.

use crate::wrapper::*;

/// Zeroes elements at random, and scales up the others. `pf::dropout` does so only in training.
///
/// `y = 0 with probability p, else x / (1 - p)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::randn([2, 3]);
/// let y = f::dropout(x, 0.5);
/// assert_eq!(y.shape(), [2, 3]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Dropout {
    /// The probability of zeroing an element, from 0 to below 1.
    pub probability: f64,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl Dropout {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { probability: 0.5, seed: None }
    }

    /// The probability of zeroing an element, from 0 to below 1.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn probability(mut self, probability: f64) -> Self {
        self.probability = probability;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::Dropout(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("dropout", &specs, || self.compose(x))
    }
}

impl Default for Dropout {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Dropout {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Zeroes elements at random, and scales up the others. `pf::dropout` does so only in training.
///
/// `y = 0 with probability p, else x / (1 - p)`
///
/// - `probability`: The probability of zeroing an element, from 0 to below 1.
///
/// [`Dropout`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn dropout(x: impl Into<Variable>, probability: f64) -> Variable {
    Dropout::new().probability(probability).call(x)
}

/// Draws from a uniform distribution.
///
/// `low <= y < high`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::rand([2, 3]);
/// assert_eq!(y.shape(), [2, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Rand {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The shape of the output.
    pub shape: Shape,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl Rand {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { low: 0.0, high: 1.0, shape: Default::default(), seed: None }
    }

    /// The lower end.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn low(mut self, low: f64) -> Self {
        self.low = low;
        self
    }

    /// The upper end.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn high(mut self, high: f64) -> Self {
        self.high = high;
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::Rand(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("rand", &specs, || self.compose())
    }
}

impl Default for Rand {
    fn default() -> Self {
        Self::new()
    }
}

/// Draws from a uniform distribution.
///
/// `low <= y < high`
///
/// - `shape`: The shape of the output.
///
/// [`Rand`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn rand(shape: impl AsRef<[usize]>) -> Variable {
    Rand::new().shape(shape).call()
}

/// Draws from a normal distribution.
///
/// `y ~ N(mu, sigma^2)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::randn([2, 3]);
/// assert_eq!(y.shape(), [2, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Randn {
    /// The mean.
    pub mu: f64,
    /// The standard deviation.
    pub sigma: f64,
    /// The shape of the output.
    pub shape: Shape,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl Randn {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { mu: 0.0, sigma: 1.0, shape: Default::default(), seed: None }
    }

    /// The mean.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn mu(mut self, mu: f64) -> Self {
        self.mu = mu;
        self
    }

    /// The standard deviation.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn sigma(mut self, sigma: f64) -> Self {
        self.sigma = sigma;
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::Randn(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("randn", &specs, || self.compose())
    }
}

impl Default for Randn {
    fn default() -> Self {
        Self::new()
    }
}

/// Draws from a normal distribution.
///
/// `y ~ N(mu, sigma^2)`
///
/// - `shape`: The shape of the output.
///
/// [`Randn`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn randn(shape: impl AsRef<[usize]>) -> Variable {
    Randn::new().shape(shape).call()
}

/// Draws integers, as `i32`, each as likely as any other.
///
/// `low <= y < high`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::randint(0, 10, [2, 3]);
/// assert_eq!(y.shape(), [2, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Randint {
    /// The least value.
    pub low: i32,
    /// One more than the greatest value.
    pub high: i32,
    /// The shape of the output.
    pub shape: Shape,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl Randint {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { low: 0, high: 1, shape: Default::default(), seed: None }
    }

    /// The least value.
    ///
    /// The default is `0`.
    #[inline]
    pub fn low(mut self, low: i32) -> Self {
        self.low = low;
        self
    }

    /// One more than the greatest value.
    ///
    /// The default is `1`.
    #[inline]
    pub fn high(mut self, high: i32) -> Self {
        self.high = high;
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::Randint(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("randint", &specs, || self.compose())
    }
}

impl Default for Randint {
    fn default() -> Self {
        Self::new()
    }
}

/// Draws integers, as `i32`, each as likely as any other.
///
/// `low <= y < high`
///
/// - `low`: The least value.
/// - `high`: One more than the greatest value.
/// - `shape`: The shape of the output.
///
/// [`Randint`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn randint(low: i32, high: i32, shape: impl AsRef<[usize]>) -> Variable {
    Randint::new().low(low).high(high).shape(shape).call()
}

/// Draws the number of successes in `n` trials, as `i32`.
///
/// `y ~ B(n, p)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::rand_binomial(5, 0.5, [2, 3]);
/// assert_eq!(y.shape(), [2, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandBinomial {
    /// The number of trials.
    pub n: usize,
    /// The probability of a success.
    pub p: f64,
    /// The shape of the output.
    pub shape: Shape,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl RandBinomial {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { n: 1, p: 0.5, shape: Default::default(), seed: None }
    }

    /// The number of trials.
    ///
    /// The default is `1`.
    #[inline]
    pub fn n(mut self, n: usize) -> Self {
        self.n = n;
        self
    }

    /// The probability of a success.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn p(mut self, p: f64) -> Self {
        self.p = p;
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::RandBinomial(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("rand_binomial", &specs, || self.compose())
    }
}

impl Default for RandBinomial {
    fn default() -> Self {
        Self::new()
    }
}

/// Draws the number of successes in `n` trials, as `i32`.
///
/// `y ~ B(n, p)`
///
/// - `n`: The number of trials.
/// - `p`: The probability of a success.
/// - `shape`: The shape of the output.
///
/// [`RandBinomial`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn rand_binomial(n: usize, p: f64, shape: impl AsRef<[usize]>) -> Variable {
    RandBinomial::new().n(n).p(p).shape(shape).call()
}

/// Draws from a beta distribution.
///
/// `density ~ y^(alpha - 1) (1 - y)^(beta - 1)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::rand_beta(2.0, 5.0, [2, 3]);
/// assert_eq!(y.shape(), [2, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandBeta {
    /// The first shape parameter.
    pub alpha: f64,
    /// The second shape parameter.
    pub beta: f64,
    /// The shape of the output.
    pub shape: Shape,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl RandBeta {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { alpha: 0.5, beta: 0.5, shape: Default::default(), seed: None }
    }

    /// The first shape parameter.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
        self
    }

    /// The second shape parameter.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn beta(mut self, beta: f64) -> Self {
        self.beta = beta;
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::RandBeta(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("rand_beta", &specs, || self.compose())
    }
}

impl Default for RandBeta {
    fn default() -> Self {
        Self::new()
    }
}

/// Draws from a beta distribution.
///
/// `density ~ y^(alpha - 1) (1 - y)^(beta - 1)`
///
/// - `alpha`: The first shape parameter.
/// - `beta`: The second shape parameter.
/// - `shape`: The shape of the output.
///
/// [`RandBeta`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn rand_beta(alpha: f64, beta: f64, shape: impl AsRef<[usize]>) -> Variable {
    RandBeta::new().alpha(alpha).beta(beta).shape(shape).call()
}

/// Draws from a gamma distribution.
///
/// `density ~ y^(k - 1) exp(-y / theta)`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let y = f::rand_gamma(2.0, 1.0, [2, 3]);
/// assert_eq!(y.shape(), [2, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandGamma {
    /// The shape parameter.
    pub k: f64,
    /// The scale.
    pub theta: f64,
    /// The shape of the output.
    pub shape: Shape,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl RandGamma {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { k: 0.5, theta: 1.0, shape: Default::default(), seed: None }
    }

    /// The shape parameter.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn k(mut self, k: f64) -> Self {
        self.k = k;
        self
    }

    /// The scale.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn theta(mut self, theta: f64) -> Self {
        self.theta = theta;
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::RandGamma(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self) -> Result<Variable> {
        let specs = Specs::new();
        composition("rand_gamma", &specs, || self.compose())
    }
}

impl Default for RandGamma {
    fn default() -> Self {
        Self::new()
    }
}

/// Draws from a gamma distribution.
///
/// `density ~ y^(k - 1) exp(-y / theta)`
///
/// - `k`: The shape parameter.
/// - `theta`: The scale.
/// - `shape`: The shape of the output.
///
/// [`RandGamma`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn rand_gamma(k: f64, theta: f64, shape: impl AsRef<[usize]>) -> Variable {
    RandGamma::new().k(k).theta(theta).shape(shape).call()
}

/// Draws `i32` positions along the last axis, with chances in proportion to the elements.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[0.0, 1.0, 0.0], [0.0, 0.0, 5.0]]);
/// let y = x.multinomial(1);
/// assert_close(&y, [[1.0], [2.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Multinomial {
    /// The number of draws from each row, which is the result's last axis.
    pub count: usize,
    /// Whether a position can be drawn again.
    pub replace: bool,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl Multinomial {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(count: usize) -> Self {
        Self { count, replace: false, seed: None }
    }

    /// Whether a position can be drawn again.
    ///
    /// The default is `false`.
    #[inline]
    pub fn replace(mut self, replace: bool) -> Self {
        self.replace = replace;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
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
        inputs.record(Operation::Multinomial(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("multinomial", &specs, || self.compose(x))
    }
}

impl Unary for Multinomial {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Draws `i32` positions along the last axis, with chances in proportion to the elements.
///
/// - `count`: The number of draws from each row, which is the result's last axis.
///
/// [`Multinomial`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn multinomial(x: impl Into<Variable>, count: usize) -> Variable {
    Multinomial::new(count).call(x)
}

/// Draws from the last axis of `x`, with chances in proportion to `w`.
///
/// The gradient of a draw goes to the element that was chosen, and to its weight.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([5.0, 6.0, 7.0]);
/// let w = Variable::new([0.0, 1.0, 0.0]);
/// let y = x.random_choice(w, [2]);
/// assert_close(&y, [6.0, 6.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandomChoice {
    /// The shape of the draws from each row, or `[1]` if it is empty.
    pub shape: Shape,
    /// Whether an element can be drawn again.
    pub replace: bool,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl RandomChoice {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { shape: Default::default(), replace: true, seed: None }
    }

    /// The shape of the draws from each row, or `[1]` if it is empty.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Whether an element can be drawn again.
    ///
    /// The default is `true`.
    #[inline]
    pub fn replace(mut self, replace: bool) -> Self {
        self.replace = replace;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, w: impl Into<Variable>) -> Variable {
        self.run(x.into(), w.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, w: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), w.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, w: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, w);
        }
        let inputs = Slots::default().one(x).one(w);
        inputs.record(Operation::RandomChoice(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, w: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&w);
        composition("random_choice", &specs, || self.compose(x, w))
    }
}

impl Default for RandomChoice {
    fn default() -> Self {
        Self::new()
    }
}

/// Draws from the last axis of `x`, with chances in proportion to `w`.
///
/// - `shape`: The shape of the draws from each row, or `[1]` if it is empty.
///
/// [`RandomChoice`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn random_choice(x: impl Into<Variable>, w: impl Into<Variable>, shape: impl AsRef<[usize]>) -> Variable {
    RandomChoice::new().shape(shape).call(x, w)
}
