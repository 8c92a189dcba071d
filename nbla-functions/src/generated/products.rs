// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Matrix products and their relatives.

use crate::wrapper::*;

/// A fully connected map. The axes from `base_axis` on are flattened, and give way to the output axes of `weight`.
///
/// `y = x weight + bias`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0]]);
/// let weight = Variable::new([[1.0, 0.0, 2.0], [0.0, 1.0, 2.0]]);
/// let y = x.affine(weight, None);
/// assert_close(&y, [[1.0, 2.0, 6.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Affine {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
}

impl Affine {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { base_axis: 1 }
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
    pub fn call(&self, x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        self.run(x.into(), weight.into(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        weight: impl Into<Variable>,
        bias: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), weight.into(), bias.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight, bias);
        }
        let inputs = Slots::default().one(x).one(weight).optional(bias);
        inputs.record(Operation::Affine(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight).all(bias.as_slice());
        composition("affine", &specs, || self.compose(x, weight, bias))
    }
}

impl Default for Affine {
    fn default() -> Self {
        Self::new()
    }
}

/// A fully connected map. The axes from `base_axis` on are flattened, and give way to the output axes of `weight`.
///
/// `y = x weight + bias`
///
/// [`Affine`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn affine(x: impl Into<Variable>, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
    Affine::new().call(x, weight, bias)
}

/// The matrix product over the last two axes. The axes before them broadcast.
///
/// `y[.., i, j] = sum over k of a[.., i, k] b[.., k, j]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let a = Variable::new([[[1.0, 2.0]]]);
/// let b = Variable::new([[[3.0], [4.0]]]);
/// let y = a.batch_matmul(b);
/// assert_close(&y, [[[11.0]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BatchMatmul {
    /// Whether to transpose the matrices of `a` first.
    pub transpose_a: bool,
    /// Whether to transpose the matrices of `b` first.
    pub transpose_b: bool,
}

impl BatchMatmul {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { transpose_a: false, transpose_b: false }
    }

    /// Whether to transpose the matrices of `a` first.
    ///
    /// The default is `false`.
    #[inline]
    pub fn transpose_a(mut self, transpose_a: bool) -> Self {
        self.transpose_a = transpose_a;
        self
    }

    /// Whether to transpose the matrices of `b` first.
    ///
    /// The default is `false`.
    #[inline]
    pub fn transpose_b(mut self, transpose_b: bool) -> Self {
        self.transpose_b = transpose_b;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, a: impl Into<Variable>, b: impl Into<Variable>) -> Variable {
        self.run(a.into(), b.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, a: impl Into<Variable>, b: impl Into<Variable>) -> Result<Variable> {
        self.run(a.into(), b.into())
    }

    #[track_caller]
    fn run(&self, a: Variable, b: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(a, b);
        }
        let inputs = Slots::default().one(a).one(b);
        inputs.record(Operation::BatchMatmul(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, a: Variable, b: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&a).one(&b);
        composition("batch_matmul", &specs, || self.compose(a, b))
    }
}

impl Default for BatchMatmul {
    fn default() -> Self {
        Self::new()
    }
}

/// The matrix product over the last two axes. The axes before them broadcast.
///
/// `y[.., i, j] = sum over k of a[.., i, k] b[.., k, j]`
///
/// [`BatchMatmul`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn batch_matmul(a: impl Into<Variable>, b: impl Into<Variable>) -> Variable {
    BatchMatmul::new().call(a, b)
}

/// NumPy's matrix product: `batch_matmul`, where a vector stands for a row on the left and for a column on the right.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let a = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let b = Variable::new([1.0, 1.0]);
/// let y = a.matmul(b);
/// assert_close(&y, [3.0, 7.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Matmul;

impl Matmul {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, a: impl Into<Variable>, b: impl Into<Variable>) -> Variable {
        self.run(a.into(), b.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, a: impl Into<Variable>, b: impl Into<Variable>) -> Result<Variable> {
        self.run(a.into(), b.into())
    }

    #[track_caller]
    fn run(&self, a: Variable, b: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(a, b);
        }
        let inputs = Slots::default().one(a).one(b);
        inputs.record(Operation::Matmul(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, a: Variable, b: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&a).one(&b);
        composition("matmul", &specs, || self.compose(a, b))
    }
}

impl Default for Matmul {
    fn default() -> Self {
        Self::new()
    }
}

/// NumPy's matrix product: `batch_matmul`, where a vector stands for a row on the left and for a column on the right.
///
/// [`Matmul`] has an example.
#[track_caller]
#[inline]
pub fn matmul(a: impl Into<Variable>, b: impl Into<Variable>) -> Variable {
    Matmul::new().call(a, b)
}

/// Sums products of any number of variables, in Einstein's notation as NumPy reads it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let a = Variable::new([[1.0, 2.0]]);
/// let b = Variable::new([[3.0], [4.0]]);
/// let y = f::einsum([a, b], "ij,jk->ik");
/// assert_close(&y, [[11.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Einsum {
    /// A letter for each axis of each input, then `->` and those of the output. `...` stands for any axes.
    pub equation: String,
}

impl Einsum {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(equation: impl Into<String>) -> Self {
        Self { equation: equation.into() }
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
        inputs.record(Operation::Einsum(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Vec<Variable>) -> Result<Variable> {
        let specs = Specs::new().all(&x);
        composition("einsum", &specs, || self.compose(x))
    }
}

/// Sums products of any number of variables, in Einstein's notation as NumPy reads it.
///
/// - `equation`: A letter for each axis of each input, then `->` and those of the output. `...` stands for any axes.
///
/// [`Einsum`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn einsum(x: impl IntoIterator<Item: Into<Variable>>, equation: impl Into<String>) -> Variable {
    Einsum::new(equation).call(x)
}
