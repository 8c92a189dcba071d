// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Functions of square matrices, which are the last two axes.

use crate::wrapper::*;

/// The determinant. Its gradient is an error for a singular matrix.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0], [3.0, 4.0]]]);
/// let y = x.batch_det();
/// assert_close(&y, [-2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BatchDet;

impl BatchDet {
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
        inputs.record(Operation::BatchDet(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("batch_det", &specs, || self.compose(x))
    }
}

impl Default for BatchDet {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for BatchDet {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The determinant. Its gradient is an error for a singular matrix.
///
/// [`BatchDet`] has an example.
#[track_caller]
#[inline]
pub fn batch_det(x: impl Into<Variable>) -> Variable {
    BatchDet::new().call(x)
}

/// The logarithm of the determinant's absolute value.
///
/// `y = ln |det(x)|`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0], [3.0, 4.0]]]);
/// let y = x.batch_logdet();
/// assert_close(&y, [0.69315]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BatchLogdet;

impl BatchLogdet {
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
        inputs.record(Operation::BatchLogdet(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("batch_logdet", &specs, || self.compose(x))
    }
}

impl Default for BatchLogdet {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for BatchLogdet {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The logarithm of the determinant's absolute value.
///
/// `y = ln |det(x)|`
///
/// [`BatchLogdet`] has an example.
#[track_caller]
#[inline]
pub fn batch_logdet(x: impl Into<Variable>) -> Variable {
    BatchLogdet::new().call(x)
}

/// The inverse. A singular matrix is an error.
///
/// `y x = I`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0], [3.0, 4.0]]]);
/// let y = x.batch_inv();
/// assert_close(&y, [[[-2.0, 1.0], [1.5, -0.5]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BatchInv;

impl BatchInv {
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
        inputs.record(Operation::BatchInv(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("batch_inv", &specs, || self.compose(x))
    }
}

impl Default for BatchInv {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for BatchInv {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The inverse. A singular matrix is an error.
///
/// `y x = I`
///
/// [`BatchInv`] has an example.
#[track_caller]
#[inline]
pub fn batch_inv(x: impl Into<Variable>) -> Variable {
    BatchInv::new().call(x)
}

/// The Cholesky factor of a matrix's symmetric part. It is an error if that is not positive definite.
///
/// `y yᵀ = (x + xᵀ) / 2, with y lower triangular`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[4.0, 2.0], [2.0, 10.0]]]);
/// let y = x.batch_cholesky();
/// assert_close(&y, [[[2.0, 0.0], [1.0, 3.0]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BatchCholesky {
    /// Whether to give the transpose, which is upper triangular.
    pub upper: bool,
}

impl BatchCholesky {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { upper: false }
    }

    /// Whether to give the transpose, which is upper triangular.
    ///
    /// The default is `false`.
    #[inline]
    pub fn upper(mut self, upper: bool) -> Self {
        self.upper = upper;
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
        inputs.record(Operation::BatchCholesky(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("batch_cholesky", &specs, || self.compose(x))
    }
}

impl Default for BatchCholesky {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for BatchCholesky {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The Cholesky factor of a matrix's symmetric part. It is an error if that is not positive definite.
///
/// `y yᵀ = (x + xᵀ) / 2, with y lower triangular`
///
/// [`BatchCholesky`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn batch_cholesky(x: impl Into<Variable>) -> Variable {
    BatchCholesky::new().call(x)
}
