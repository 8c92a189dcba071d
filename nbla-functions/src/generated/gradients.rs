// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Functions that steer gradients or change their inputs, instead of computing a value.

use crate::wrapper::*;

/// The input, whose gradient is limited to a range on the way back.
///
/// `y = x; dx = clamp(dy, min, max)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 1.0]).with_grad();
/// let w = Variable::new([3.0, -4.0]);
/// let y = grad((x.clip_grad_by_value(Variable::new(-1.0), Variable::new(2.0)) * w).sum(), [&x])[0].clone();
/// assert_close(&y, [2.0, -1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ClipGradByValue;

impl ClipGradByValue {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, min: impl Into<Variable>, max: impl Into<Variable>) -> Variable {
        self.run(x.into(), min.into(), max.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        min: impl Into<Variable>,
        max: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), min.into(), max.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, min: Variable, max: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, min, max);
        }
        let inputs = Slots::default().one(x).one(min).one(max);
        inputs.record(Operation::ClipGradByValue(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, min: Variable, max: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&min).one(&max);
        composition("clip_grad_by_value", &specs, || self.compose(x, min, max))
    }
}

impl Default for ClipGradByValue {
    fn default() -> Self {
        Self::new()
    }
}

/// The input, whose gradient is limited to a range on the way back.
///
/// `y = x; dx = clamp(dy, min, max)`
///
/// [`ClipGradByValue`] has an example.
#[track_caller]
#[inline]
pub fn clip_grad_by_value(x: impl Into<Variable>, min: impl Into<Variable>, max: impl Into<Variable>) -> Variable {
    ClipGradByValue::new().call(x, min, max)
}

/// The input, whose gradient is scaled to a given length on the way back, whether it is longer or shorter.
///
/// `y = x; dx = clip_norm dy / norm(dy)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 1.0]).with_grad();
/// let w = Variable::new([3.0, -4.0]);
/// let y = grad((x.clip_grad_by_norm(1.0) * w).sum(), [&x])[0].clone();
/// assert_close(&y, [0.6, -0.8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ClipGradByNorm {
    /// The length.
    pub clip_norm: f64,
    /// The axes of the norm. Without it, all of them.
    pub axes: Option<List<isize>>,
}

impl ClipGradByNorm {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { clip_norm: 1.0, axes: None }
    }

    /// The length.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn clip_norm(mut self, clip_norm: f64) -> Self {
        self.clip_norm = clip_norm;
        self
    }

    /// The axes of the norm. Without it, all of them.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = Some(axes.as_ref().into());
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
        inputs.record(Operation::ClipGradByNorm(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("clip_grad_by_norm", &specs, || self.compose(x))
    }
}

impl Default for ClipGradByNorm {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for ClipGradByNorm {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The input, whose gradient is scaled to a given length on the way back, whether it is longer or shorter.
///
/// `y = x; dx = clip_norm dy / norm(dy)`
///
/// - `clip_norm`: The length.
///
/// [`ClipGradByNorm`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn clip_grad_by_norm(x: impl Into<Variable>, clip_norm: f64) -> Variable {
    ClipGradByNorm::new().clip_norm(clip_norm).call(x)
}

/// The input, of whose gradient only each sample's `k` greatest elements pass.
///
/// `y = x; dx = top_k_data(dy, reduce = false)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 1.0]).with_grad();
/// let w = Variable::new([3.0, -4.0]);
/// let y = grad((x.apply(f::TopKGrad::new(1).base_axis(0)) * w).sum(), [&x])[0].clone();
/// assert_close(&y, [3.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TopKGrad {
    /// How many pass.
    pub k: usize,
    /// Whether to rank by absolute value.
    pub abs: bool,
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
}

impl TopKGrad {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(k: usize) -> Self {
        Self { k, abs: false, base_axis: 1 }
    }

    /// Whether to rank by absolute value.
    ///
    /// The default is `false`.
    #[inline]
    pub fn abs(mut self, abs: bool) -> Self {
        self.abs = abs;
        self
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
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
        inputs.record(Operation::TopKGrad(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("top_k_grad", &specs, || self.compose(x))
    }
}

impl Unary for TopKGrad {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The input, of whose gradient only each sample's `k` greatest elements pass.
///
/// `y = x; dx = top_k_data(dy, reduce = false)`
///
/// - `k`: How many pass.
///
/// [`TopKGrad`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn top_k_grad(x: impl Into<Variable>, k: usize) -> Variable {
    TopKGrad::new(k).call(x)
}

/// The input, cut off from its gradient: `Variable::detach` under the name that model files use.
///
/// `y = x`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([-1.0, 0.0, 2.0]);
/// let y = f::unlink(x);
/// assert_close(&y, [-1.0, 0.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Unlink;

impl Unlink {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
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
        inputs.record(Operation::Unlink(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("unlink", &specs, || self.compose(x))
    }
}

impl Default for Unlink {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Unlink {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The input, cut off from its gradient: `Variable::detach` under the name that model files use.
///
/// `y = x`
///
/// [`Unlink`] has an example.
#[track_caller]
#[inline]
pub fn unlink(x: impl Into<Variable>) -> Variable {
    Unlink::new().call(x)
}

/// A zero that depends on all its inputs, so that one pass covers them.
///
/// `y = 0; dx = 1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = f::sink([&x, &x]);
/// assert_close(&y, 0.0);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sink {
    /// Whether each input gets a gradient of ones, instead of none.
    pub one_input_grad: bool,
}

impl Sink {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { one_input_grad: true }
    }

    /// Whether each input gets a gradient of ones, instead of none.
    ///
    /// The default is `true`.
    #[inline]
    pub fn one_input_grad(mut self, one_input_grad: bool) -> Self {
        self.one_input_grad = one_input_grad;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Variable {
        self.run(x.into_iter().map(Into::into).collect()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Result<Variable> {
        self.run(x.into_iter().map(Into::into).collect())
    }

    #[track_caller]
    fn run(&self, x: Vec<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().many(x);
        inputs.record(Operation::Sink(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Vec<Variable>) -> Result<Variable> {
        let specs = Specs::new().all(&x);
        composition("sink", &specs, || self.compose(x))
    }
}

impl Default for Sink {
    fn default() -> Self {
        Self::new()
    }
}

/// A zero that depends on all its inputs, so that one pass covers them.
///
/// `y = 0; dx = 1`
///
/// [`Sink`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sink(x: impl IntoIterator<Item: Into<Variable>>) -> Variable {
    Sink::new().call(x)
}

/// Copies `src` into `dst` each time that it is computed, and returns it. The gradient goes to `dst`.
///
/// `y = dst = src`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let dst = Variable::new([1.0, 2.0]);
/// let src = Variable::new([3.0, 4.0]);
/// let y = { f::assign(&dst, src); dst };
/// assert_close(&y, [3.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Assign;

impl Assign {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, dst: impl Into<Variable>, src: impl Into<Variable>) -> Variable {
        self.run(dst.into(), src.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, dst: impl Into<Variable>, src: impl Into<Variable>) -> Result<Variable> {
        self.run(dst.into(), src.into())
    }

    #[track_caller]
    fn run(&self, dst: Variable, src: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(dst, src);
        }
        let inputs = Slots::default().one(dst).one(src);
        inputs.record(Operation::Assign(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, dst: Variable, src: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&dst).one(&src);
        composition("assign", &specs, || self.compose(dst, src))
    }
}

impl Default for Assign {
    fn default() -> Self {
        Self::new()
    }
}

/// Copies `src` into `dst` each time that it is computed, and returns it. The gradient goes to `dst`.
///
/// `y = dst = src`
///
/// [`Assign`] has an example.
#[track_caller]
#[inline]
pub fn assign(dst: impl Into<Variable>, src: impl Into<Variable>) -> Variable {
    Assign::new().call(dst, src)
}

/// Scales each sample to a given length, and on the way back stores the scaled gradient in `w`.
///
/// `y = eps x / norm(x); w = eps dy`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[3.0, 4.0]]);
/// let w = Variable::new([[0.0, 0.0]]);
/// let y = f::vat_noise(x, w);
/// assert_close(&y, [[0.6, 0.8]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct VatNoise {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// The length.
    pub eps: f64,
}

impl VatNoise {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { base_axis: 1, eps: 1.0 }
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// The length.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn eps(mut self, eps: f64) -> Self {
        self.eps = eps;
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
        inputs.record(Operation::VatNoise(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, w: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&w);
        composition("vat_noise", &specs, || self.compose(x, w))
    }
}

impl Default for VatNoise {
    fn default() -> Self {
        Self::new()
    }
}

/// Scales each sample to a given length, and on the way back stores the scaled gradient in `w`.
///
/// `y = eps x / norm(x); w = eps dy`
///
/// [`VatNoise`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn vat_noise(x: impl Into<Variable>, w: impl Into<Variable>) -> Variable {
    VatNoise::new().call(x, w)
}
