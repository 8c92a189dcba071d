// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Reading and writing by index. Indices are whole numbers of any dtype but `bool`, and one out of range is an error.

use crate::wrapper::*;

/// Looks up rows of a table.
///
/// `y[i, ..] = weight[x[i], ..]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 1.0, 0.0]);
/// let weight = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.embed(weight);
/// assert_close(&y, [[3.0, 4.0], [3.0, 4.0], [1.0, 2.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Embed;

impl Embed {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, weight: impl Into<Variable>) -> Variable {
        self.run(x.into(), weight.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, weight: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), weight.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, weight: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, weight);
        }
        let inputs = Slots::default().one(x).one(weight);
        inputs.record(Operation::Embed(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, weight: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&weight);
        composition("embed", &specs, || self.compose(x, weight))
    }
}

impl Default for Embed {
    fn default() -> Self {
        Self::new()
    }
}

/// Looks up rows of a table.
///
/// `y[i, ..] = weight[x[i], ..]`
///
/// [`Embed`] has an example.
#[track_caller]
#[inline]
pub fn embed(x: impl Into<Variable>, weight: impl Into<Variable>) -> Variable {
    Embed::new().call(x, weight)
}

/// Takes slices along an axis, which gives way to the axes of `indices`. Negative indices count from the end. NNabla calls it `gather`.
///
/// `y[a, i, b] = x[a, indices[i], b]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let indices = Variable::new([1.0, 1.0, 0.0]);
/// let y = x.take(indices, 1);
/// assert_close(&y, [[2.0, 2.0, 1.0], [4.0, 4.0, 3.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Take {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
    /// The number of leading axes that `x` and `indices` share.
    pub batch_dims: usize,
}

impl Take {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: 0, batch_dims: 0 }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `0`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// The number of leading axes that `x` and `indices` share.
    ///
    /// The default is `0`.
    #[inline]
    pub fn batch_dims(mut self, batch_dims: usize) -> Self {
        self.batch_dims = batch_dims;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, indices: impl Into<Variable>) -> Variable {
        self.run(x.into(), indices.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, indices: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), indices.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, indices: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, indices);
        }
        let inputs = Slots::default().one(x).one(indices);
        inputs.record(Operation::Take(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, indices: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&indices);
        composition("gather", &specs, || self.compose(x, indices))
    }
}

impl Default for Take {
    fn default() -> Self {
        Self::new()
    }
}

/// Takes slices along an axis, which gives way to the axes of `indices`. Negative indices count from the end. NNabla calls it `gather`.
///
/// `y[a, i, b] = x[a, indices[i], b]`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Take`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn take(x: impl Into<Variable>, indices: impl Into<Variable>, axis: isize) -> Variable {
    Take::new().axis(axis).call(x, indices)
}

/// Takes single elements along an axis. Negative indices count from the end.
///
/// `y[a, i, b] = x[a, indices[a, i, b], b]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let indices = Variable::new([[1.0], [0.0]]);
/// let y = x.take_along_axis(indices, 1);
/// assert_close(&y, [[2.0], [3.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TakeAlongAxis {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
    /// Whether the other axes broadcast, as in NumPy. Otherwise the result has the shape of `indices`, as in PyTorch's `gather`.
    pub broadcast: bool,
}

impl TakeAlongAxis {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, broadcast: true }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Whether the other axes broadcast, as in NumPy. Otherwise the result has the shape of `indices`, as in PyTorch's `gather`.
    ///
    /// The default is `true`.
    #[inline]
    pub fn broadcast(mut self, broadcast: bool) -> Self {
        self.broadcast = broadcast;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, indices: impl Into<Variable>) -> Variable {
        self.run(x.into(), indices.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, indices: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), indices.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, indices: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, indices);
        }
        let inputs = Slots::default().one(x).one(indices);
        inputs.record(Operation::TakeAlongAxis(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, indices: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&indices);
        composition("take_along_axis", &specs, || self.compose(x, indices))
    }
}

impl Default for TakeAlongAxis {
    fn default() -> Self {
        Self::new()
    }
}

/// Takes single elements along an axis. Negative indices count from the end.
///
/// `y[a, i, b] = x[a, indices[a, i, b], b]`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`TakeAlongAxis`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn take_along_axis(x: impl Into<Variable>, indices: impl Into<Variable>, axis: isize) -> Variable {
    TakeAlongAxis::new().axis(axis).call(x, indices)
}

/// Takes single elements along an axis. Negative indices count from the end.
///
/// `y[a, i, b] = x[a, indices[a, i, b], b]`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
/// - `broadcast` is `false`.
///
/// [`TakeAlongAxis`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn gather(x: impl Into<Variable>, indices: impl Into<Variable>, axis: isize) -> Variable {
    TakeAlongAxis::new().axis(axis).broadcast(false).call(x, indices)
}

/// Takes the elements or slices whose coordinates lie along the first axis of `indices`.
///
/// `y[i, ..] = x[indices[0, i], indices[1, i], ..]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let indices = Variable::new([[1.0, 0.0], [0.0, 1.0]]);
/// let y = x.gather_nd(indices);
/// assert_close(&y, [3.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct GatherNd;

impl GatherNd {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, indices: impl Into<Variable>) -> Variable {
        self.run(x.into(), indices.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, indices: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), indices.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, indices: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, indices);
        }
        let inputs = Slots::default().one(x).one(indices);
        inputs.record(Operation::GatherNd(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, indices: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&indices);
        composition("gather_nd", &specs, || self.compose(x, indices))
    }
}

impl Default for GatherNd {
    fn default() -> Self {
        Self::new()
    }
}

/// Takes the elements or slices whose coordinates lie along the first axis of `indices`.
///
/// `y[i, ..] = x[indices[0, i], indices[1, i], ..]`
///
/// [`GatherNd`] has an example.
#[track_caller]
#[inline]
pub fn gather_nd(x: impl Into<Variable>, indices: impl Into<Variable>) -> Variable {
    GatherNd::new().call(x, indices)
}

/// Puts elements or slices at the coordinates in `indices`, among zeros or into `out`, which changes too outside `no_grad`.
///
/// `y[indices[0, i], indices[1, i], ..] = data[i, ..]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let data = Variable::new([5.0, 6.0]);
/// let indices = Variable::new([[2.0, 0.0]]);
/// let y = f::scatter_nd(data, indices, None, [3]);
/// assert_close(&y, [6.0, 0.0, 5.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ScatterNd {
    /// The shape of the output, where `out` is absent.
    pub shape: Shape,
    /// Whether to add to what is there. Otherwise the last write to a place stays.
    pub accumulate: bool,
}

impl ScatterNd {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { shape: Default::default(), accumulate: false }
    }

    /// The shape of the output, where `out` is absent.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// Whether to add to what is there. Otherwise the last write to a place stays.
    ///
    /// The default is `false`.
    #[inline]
    pub fn accumulate(mut self, accumulate: bool) -> Self {
        self.accumulate = accumulate;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, data: impl Into<Variable>, indices: impl Into<Variable>, out: Option<&Variable>) -> Variable {
        self.run(data.into(), indices.into(), out.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        data: impl Into<Variable>,
        indices: impl Into<Variable>,
        out: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(data.into(), indices.into(), out.cloned())
    }

    #[track_caller]
    fn run(&self, data: Variable, indices: Variable, out: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(data, indices, out);
        }
        let inputs = Slots::default().one(data).one(indices).optional(out);
        inputs.record(Operation::ScatterNd(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, data: Variable, indices: Variable, out: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&data).one(&indices).all(out.as_slice());
        composition("scatter_nd", &specs, || self.compose(data, indices, out))
    }
}

impl Default for ScatterNd {
    fn default() -> Self {
        Self::new()
    }
}

/// Puts elements or slices at the coordinates in `indices`, among zeros or into `out`, which changes too outside `no_grad`.
///
/// `y[indices[0, i], indices[1, i], ..] = data[i, ..]`
///
/// - `shape`: The shape of the output, where `out` is absent.
///
/// [`ScatterNd`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn scatter_nd(
    data: impl Into<Variable>,
    indices: impl Into<Variable>,
    out: Option<&Variable>,
    shape: impl AsRef<[usize]>,
) -> Variable {
    ScatterNd::new().shape(shape).call(data, indices, out)
}

/// Adds the elements of `x1` to those of `x0` that `indices` names along an axis.
///
/// `y = x0, then y[a, indices[a, i, b], b] += x1[a, i, b]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x0 = Variable::new([1.0, 2.0]);
/// let indices = Variable::new([1.0, 1.0]);
/// let x1 = Variable::new([10.0, 20.0]);
/// let y = x0.scatter_add(indices, x1, 0);
/// assert_close(&y, [1.0, 32.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ScatterAdd {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
}

impl ScatterAdd {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: 0 }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `0`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x0: impl Into<Variable>, indices: impl Into<Variable>, x1: impl Into<Variable>) -> Variable {
        self.run(x0.into(), indices.into(), x1.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x0: impl Into<Variable>,
        indices: impl Into<Variable>,
        x1: impl Into<Variable>,
    ) -> Result<Variable> {
        self.run(x0.into(), indices.into(), x1.into())
    }

    #[track_caller]
    fn run(&self, x0: Variable, indices: Variable, x1: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x0, indices, x1);
        }
        let inputs = Slots::default().one(x0).one(indices).one(x1);
        inputs.record(Operation::ScatterAdd(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x0: Variable, indices: Variable, x1: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x0).one(&indices).one(&x1);
        composition("scatter_add", &specs, || self.compose(x0, indices, x1))
    }
}

impl Default for ScatterAdd {
    fn default() -> Self {
        Self::new()
    }
}

/// Adds the elements of `x1` to those of `x0` that `indices` names along an axis.
///
/// `y = x0, then y[a, indices[a, i, b], b] += x1[a, i, b]`
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`ScatterAdd`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn scatter_add(
    x0: impl Into<Variable>,
    indices: impl Into<Variable>,
    x1: impl Into<Variable>,
    axis: isize,
) -> Variable {
    ScatterAdd::new().axis(axis).call(x0, indices, x1)
}

/// Takes the elements or slices that a mask over the first axes marks. The output's shape depends on its values.
///
/// `y = x[mask]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let mask = Variable::new([1.0, 0.0, 1.0]);
/// let y = x.bool_gather(mask);
/// assert_close(&y, [1.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BoolGather;

impl BoolGather {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, mask: impl Into<Variable>) -> Variable {
        self.run(x.into(), mask.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, mask: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), mask.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, mask: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, mask);
        }
        let inputs = Slots::default().one(x).one(mask);
        inputs.record(Operation::BoolGather(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, mask: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&mask);
        composition("bool_gather", &specs, || self.compose(x, mask))
    }
}

impl Default for BoolGather {
    fn default() -> Self {
        Self::new()
    }
}

/// Takes the elements or slices that a mask over the first axes marks. The output's shape depends on its values.
///
/// `y = x[mask]`
///
/// [`BoolGather`] has an example.
#[track_caller]
#[inline]
pub fn bool_gather(x: impl Into<Variable>, mask: impl Into<Variable>) -> Variable {
    BoolGather::new().call(x, mask)
}

/// Puts elements or slices where a mask marks, among zeros or into `output`, which changes too outside `no_grad`.
///
/// `y[mask] = x`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([5.0, 6.0]);
/// let mask = Variable::new([1.0, 0.0, 1.0]);
/// let y = f::bool_scatter(x, mask, None);
/// assert_close(&y, [5.0, 0.0, 6.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BoolScatter;

impl BoolScatter {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, mask: impl Into<Variable>, output: Option<&Variable>) -> Variable {
        self.run(x.into(), mask.into(), output.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        mask: impl Into<Variable>,
        output: Option<&Variable>,
    ) -> Result<Variable> {
        self.run(x.into(), mask.into(), output.cloned())
    }

    #[track_caller]
    fn run(&self, x: Variable, mask: Variable, output: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, mask, output);
        }
        let inputs = Slots::default().one(x).one(mask).optional(output);
        inputs.record(Operation::BoolScatter(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, mask: Variable, output: Option<Variable>) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&mask).all(output.as_slice());
        composition("bool_scatter", &specs, || self.compose(x, mask, output))
    }
}

impl Default for BoolScatter {
    fn default() -> Self {
        Self::new()
    }
}

/// Puts elements or slices where a mask marks, among zeros or into `output`, which changes too outside `no_grad`.
///
/// `y[mask] = x`
///
/// [`BoolScatter`] has an example.
#[track_caller]
#[inline]
pub fn bool_scatter(x: impl Into<Variable>, mask: impl Into<Variable>, output: Option<&Variable>) -> Variable {
    BoolScatter::new().call(x, mask, output)
}

/// The coordinates of the elements that are not zero, as `i32` with a row for each axis. Their number depends on the values.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[0.0, 5.0], [7.0, 0.0]]);
/// let y = x.nonzero();
/// assert_close(&y, [[0.0, 1.0], [1.0, 0.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Nonzero;

impl Nonzero {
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
        inputs.record(Operation::Nonzero(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("nonzero", &specs, || self.compose(x))
    }
}

impl Default for Nonzero {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Nonzero {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The coordinates of the elements that are not zero, as `i32` with a row for each axis. Their number depends on the values.
///
/// [`Nonzero`] has an example.
#[track_caller]
#[inline]
pub fn nonzero(x: impl Into<Variable>) -> Variable {
    Nonzero::new().call(x)
}
