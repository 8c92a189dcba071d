// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Transforms of a weight that have parameters of their own.
//!
//! [`Parameters::transformed`](crate::Parameters::transformed) applies these to any layer, and so it does plain functions
//! such as `sign`, `binary_weight`, `fixed_point_quantize`, `pow2_quantize`, `prune` and `weight_standardization`.

use crate::layers::wrapper::*;

/// Divides a weight by its largest singular value. The estimate improves with each call in training.
///
/// It calls [`f::SpectralNorm`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `spectral-norm/u` | The left singular vector, standard normal. Solvers leave it alone. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3, 5, 5]);
/// let y = pf::convolution(x, 4, [3, 3], p.transformed("W", |w, p| pf::spectral_norm(w, p)));
/// assert_eq!(y.shape(), [2, 4, 3, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SpectralNorm {
    /// The arguments of the layer's function.
    pub function: f::SpectralNorm,
    /// Replaces the usual initializer of `u`.
    pub u_initializer: Option<Initializer>,
}

impl SpectralNorm {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { function: f::SpectralNorm::new(), u_initializer: None }
    }

    /// The axis of outputs: 0 for a convolution, and 1 for `affine`.
    ///
    /// The default is `0`.
    #[inline]
    pub fn dim(mut self, dim: isize) -> Self {
        self.function.dim = dim;
        self
    }

    /// The number of rounds of the power method, at most 1,000.
    ///
    /// The default is `1`.
    #[inline]
    pub fn itr(mut self, itr: usize) -> Self {
        self.function.itr = itr;
        self
    }

    /// Is added to squared lengths, so that nothing is divided by zero.
    ///
    /// The default is `1e-12`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `u`.
    #[inline]
    pub fn u_initializer(mut self, initializer: Initializer) -> Self {
        self.u_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(w.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(w.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("spectral-norm");
        let specs = Specs::new().one(&w);
        let parameters = || {
            let [u] = self.plan(&w)?;
            Ok((u.get(p, "u", &self.u_initializer, false)?,))
        };
        let (u,) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("spectral_norm", &specs, error)),
        };
        composition("spectral_norm", &specs, || self.compose(w, u, p))
    }
}

impl Default for SpectralNorm {
    fn default() -> Self {
        Self::new()
    }
}

/// Divides a weight by its largest singular value. The estimate improves with each call in training.
///
/// [`SpectralNorm`] has all the arguments, and an example.
#[track_caller]
pub fn spectral_norm(w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    SpectralNorm::new().call(w, p)
}

/// Learns the length of each slice of a weight apart from its direction. The lengths, `wn/g`, start as they are.
///
/// It calls [`f::WeightNormalization`].
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3, 5, 5]);
/// let y = pf::convolution(x, 4, [3, 3], p.transformed("W", |w, p| pf::weight_normalization(w, p)));
/// assert_eq!(y.shape(), [2, 4, 3, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct WeightNormalization {
    /// The arguments of the layer's function.
    pub function: f::WeightNormalization,
}

impl WeightNormalization {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { function: f::WeightNormalization::new() }
    }

    /// The axis of outputs: 0 for a convolution, and 1 for `affine`.
    ///
    /// The default is `0`.
    #[inline]
    pub fn dim(mut self, dim: isize) -> Self {
        self.function.dim = dim;
        self
    }

    /// Is added to the squared length, so that nothing is divided by zero.
    ///
    /// The default is `1e-12`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Calls the layer.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(w.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(w.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("wn");
        let specs = Specs::new().one(&w);
        composition("weight_normalization", &specs, || self.compose(w, p))
    }
}

impl Default for WeightNormalization {
    fn default() -> Self {
        Self::new()
    }
}

/// Learns the length of each slice of a weight apart from its direction. The lengths, `wn/g`, start as they are.
///
/// [`WeightNormalization`] has all the arguments, and an example.
#[track_caller]
pub fn weight_normalization(w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    WeightNormalization::new().call(w, p)
}

/// Quantises a weight or an activation over a range that is learned, or that follows its values.
///
/// It calls [`f::MinMaxQuantize`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `min_max_quantize/ql_min` | The first level, 0. Solvers leave it alone. |
/// | `min_max_quantize/ql_max` | The last level. Solvers leave it alone. |
/// | `min_max_quantize/qr_min` | The lower end of the range, -6. |
/// | `min_max_quantize/qr_max` | The upper end of the range, 6. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3]);
/// let y = pf::affine(x, 4, p.transformed("W", |w, p| pf::MinMaxQuantize::new().x_min_max(true).call(w, p)));
/// assert_eq!(y.shape(), [2, 4]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MinMaxQuantize {
    /// The number of levels.
    pub levels: usize,
    /// The arguments of the layer's function.
    pub function: f::MinMaxQuantize,
    /// Replaces the usual initializer of `ql_min`.
    pub ql_min_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `ql_max`.
    pub ql_max_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `qr_min`.
    pub qr_min_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `qr_max`.
    pub qr_max_initializer: Option<Initializer>,
}

impl MinMaxQuantize {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            levels: 256,
            function: f::MinMaxQuantize::new(),
            ql_min_initializer: None,
            ql_max_initializer: None,
            qr_min_initializer: None,
            qr_max_initializer: None,
        }
    }

    /// The number of levels.
    ///
    /// The default is `256`.
    #[inline]
    pub fn levels(mut self, levels: usize) -> Self {
        self.levels = levels;
        self
    }

    /// The share of the range that `ema` keeps.
    ///
    /// The default is `0.999`.
    #[inline]
    pub fn decay(mut self, decay: f64) -> Self {
        self.function.decay = decay;
        self
    }

    /// Whether the range follows the least and greatest of `x`, and is stored.
    ///
    /// The default is `false`.
    #[inline]
    pub fn x_min_max(mut self, x_min_max: bool) -> Self {
        self.function.x_min_max = x_min_max;
        self
    }

    /// Whether it follows them as a moving average.
    ///
    /// The default is `false`.
    #[inline]
    pub fn ema(mut self, ema: bool) -> Self {
        self.function.ema = ema;
        self
    }

    /// Whether the gradient is zero outside the range of the levels.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ste_fine_grained(mut self, ste_fine_grained: bool) -> Self {
        self.function.ste_fine_grained = ste_fine_grained;
        self
    }

    /// The least width of the range.
    ///
    /// The default is `0.01`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.function.eps = eps;
        self
    }

    /// Replaces the usual initializer of `ql_min`.
    #[inline]
    pub fn ql_min_initializer(mut self, initializer: Initializer) -> Self {
        self.ql_min_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `ql_max`.
    #[inline]
    pub fn ql_max_initializer(mut self, initializer: Initializer) -> Self {
        self.ql_max_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `qr_min`.
    #[inline]
    pub fn qr_min_initializer(mut self, initializer: Initializer) -> Self {
        self.qr_min_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `qr_max`.
    #[inline]
    pub fn qr_max_initializer(mut self, initializer: Initializer) -> Self {
        self.qr_max_initializer = Some(initializer);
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
        let p = &p.scope("min_max_quantize");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [ql_min, ql_max, qr_min, qr_max] = self.plan(&x)?;
            Ok((
                ql_min.get(p, "ql_min", &self.ql_min_initializer, false)?,
                ql_max.get(p, "ql_max", &self.ql_max_initializer, false)?,
                qr_min.get(p, "qr_min", &self.qr_min_initializer, true)?,
                qr_max.get(p, "qr_max", &self.qr_max_initializer, true)?,
            ))
        };
        let (ql_min, ql_max, qr_min, qr_max) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("min_max_quantize", &specs, error)),
        };
        composition("min_max_quantize", &specs, || self.compose(x, ql_min, ql_max, qr_min, qr_max, p))
    }
}

impl Default for MinMaxQuantize {
    fn default() -> Self {
        Self::new()
    }
}

/// Quantises a weight or an activation over a range that is learned, or that follows its values.
///
/// [`MinMaxQuantize`] has all the arguments, and an example.
#[track_caller]
pub fn min_max_quantize(x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
    MinMaxQuantize::new().call(x, p)
}

/// Fixes more and more of a weight at powers of two, counting the calls in training.
///
/// It calls [`f::InqQuantize`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `I` | One for each fixed element, zero. Solvers leave it alone. |
/// | `W_q` | The weight after the last call. Solvers leave it alone. |
/// | `t` | The number of calls so far. Solvers leave it alone. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3]);
/// let y = pf::affine(x, 4, p.transformed("W", |w, p| pf::inq_quantize(w, [100, 200, 300], p)));
/// assert_eq!(y.shape(), [2, 4]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct InqQuantize {
    /// Which half is fixed.
    pub selection_algorithm: f::InqSelection,
    /// The arguments of the layer's function.
    pub function: f::InqQuantize,
    /// Replaces the usual initializer of `I`.
    pub fixed_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `W_q`.
    pub held_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `t`.
    pub count_initializer: Option<Initializer>,
}

impl InqQuantize {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            selection_algorithm: f::InqSelection::LargestAbs,
            function: f::InqQuantize::new(),
            fixed_initializer: None,
            held_initializer: None,
            count_initializer: None,
        }
    }

    /// Which half is fixed.
    ///
    /// The default is `f::InqSelection::LargestAbs`.
    #[inline]
    pub fn selection_algorithm(mut self, selection_algorithm: f::InqSelection) -> Self {
        self.selection_algorithm = selection_algorithm;
        self
    }

    /// The number of bits, of which one is for zero and one for the sign.
    ///
    /// The default is `4`.
    #[inline]
    pub fn num_bits(mut self, num_bits: usize) -> Self {
        self.function.num_bits = num_bits;
        self
    }

    /// The calls, counted from 0, that fix half of the free weights. The last fixes all.
    #[inline]
    pub fn inq_iterations(mut self, inq_iterations: impl AsRef<[usize]>) -> Self {
        self.function.inq_iterations = inq_iterations.as_ref().into();
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.function.seed = Some(seed);
        self
    }

    /// Replaces the usual initializer of `I`.
    #[inline]
    pub fn fixed_initializer(mut self, initializer: Initializer) -> Self {
        self.fixed_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `W_q`.
    #[inline]
    pub fn held_initializer(mut self, initializer: Initializer) -> Self {
        self.held_initializer = Some(initializer);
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
    pub fn call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(w.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(w.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let specs = Specs::new().one(&w);
        let parameters = || {
            let [fixed, held, count] = self.plan(&w)?;
            Ok((
                fixed.get(p, "I", &self.fixed_initializer, false)?,
                held.get(p, "W_q", &self.held_initializer, false)?,
                count.get(p, "t", &self.count_initializer, false)?,
            ))
        };
        let (fixed, held, count) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("inq_quantize", &specs, error)),
        };
        composition("inq_quantize", &specs, || self.compose(w, fixed, held, count, p))
    }
}

impl Default for InqQuantize {
    fn default() -> Self {
        Self::new()
    }
}

/// Fixes more and more of a weight at powers of two, counting the calls in training.
///
/// - `inq_iterations`: The calls, counted from 0, that fix half of the free weights. The last fixes all.
///
/// [`InqQuantize`] has all the arguments, and an example.
#[track_caller]
pub fn inq_quantize(
    w: impl Into<Variable>,
    inq_iterations: impl AsRef<[usize]>,
    p: impl Borrow<Parameters>,
) -> Variable {
    InqQuantize::new().inq_iterations(inq_iterations).call(w, p)
}

/// Replaces the weight of `affine` by the product of `U`, `(inputs, rank)`, and `V`, `(rank, outputs..)`.
///
/// They start as its best approximation, so a trained weight can be compressed. Only they train from then on.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3]);
/// let y = pf::affine(x, 4, p.transformed("W", |w, p| pf::svd_affine(w, 2, p)));
/// assert_eq!(y.shape(), [2, 4]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SvdAffine {
    /// The rank.
    pub rank: usize,
}

impl SvdAffine {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(rank: usize) -> Self {
        Self { rank }
    }

    /// Calls the layer.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(w.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(w.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let specs = Specs::new().one(&w);
        composition("svd_affine", &specs, || self.compose(w, p))
    }
}

/// Replaces the weight of `affine` by the product of `U`, `(inputs, rank)`, and `V`, `(rank, outputs..)`.
///
/// - `rank`: The rank.
///
/// [`SvdAffine`] has all the arguments, and an example.
#[track_caller]
pub fn svd_affine(w: impl Into<Variable>, rank: usize, p: impl Borrow<Parameters>) -> Variable {
    SvdAffine::new(rank).call(w, p)
}

/// Replaces a convolution's weight by a depthwise `U`, `(channels * rank, kernel..)`, and a pointwise `V`.
///
/// They start as its best approximation, so a trained weight can be compressed. Only they train from then on.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3, 5, 5]);
/// let y = pf::convolution(x, 4, [3, 3], p.transformed("W", |w, p| pf::svd_convolution(w, 2, p)));
/// assert_eq!(y.shape(), [2, 4, 3, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SvdConvolution {
    /// The rank.
    pub rank: usize,
}

impl SvdConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(rank: usize) -> Self {
        Self { rank }
    }

    /// Calls the layer.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(w.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(w.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let specs = Specs::new().one(&w);
        composition("svd_convolution", &specs, || self.compose(w, p))
    }
}

/// Replaces a convolution's weight by a depthwise `U`, `(channels * rank, kernel..)`, and a pointwise `V`.
///
/// - `rank`: The rank.
///
/// [`SvdConvolution`] has all the arguments, and an example.
#[track_caller]
pub fn svd_convolution(w: impl Into<Variable>, rank: usize, p: impl Borrow<Parameters>) -> Variable {
    SvdConvolution::new(rank).call(w, p)
}

/// Replaces a convolution's weight by a pointwise `I`, a depthwise `K`, `(rank, kernel..)`, and a pointwise `O`.
///
/// They start as its approximation by alternating least squares. Only they train from then on.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3, 5, 5]);
/// let y = pf::convolution(x, 4, [3, 3], p.transformed("W", |w, p| pf::cpd3_convolution(w, 2, p)));
/// assert_eq!(y.shape(), [2, 4, 3, 3]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Cpd3Convolution {
    /// The rank.
    pub rank: usize,
}

impl Cpd3Convolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(rank: usize) -> Self {
        Self { rank }
    }

    /// Calls the layer.
    #[track_caller]
    pub fn call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(w.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, w: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(w.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let specs = Specs::new().one(&w);
        composition("cpd3_convolution", &specs, || self.compose(w, p))
    }
}

/// Replaces a convolution's weight by a pointwise `I`, a depthwise `K`, `(rank, kernel..)`, and a pointwise `O`.
///
/// - `rank`: The rank.
///
/// [`Cpd3Convolution`] has all the arguments, and an example.
#[track_caller]
pub fn cpd3_convolution(w: impl Into<Variable>, rank: usize, p: impl Borrow<Parameters>) -> Variable {
    Cpd3Convolution::new(rank).call(w, p)
}
