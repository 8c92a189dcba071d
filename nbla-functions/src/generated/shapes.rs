// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Changes of shape, order and dtype.

use crate::wrapper::*;

/// What padding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadMode {
    /// One value.
    Constant,
    /// The mirror image, without the edge itself: `c b | a b c`.
    Reflect,
    /// The edge: `a a | a b c`.
    Repeat,
}

/// What fills the space that a shift leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BorderMode {
    /// The edge: `a a | a b c`.
    Nearest,
    /// The mirror image, with the edge itself: `b a | a b c`.
    Reflect,
    /// One value.
    Constant,
}

/// The same elements, in row-major order, under another shape.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.reshape([-1]);
/// assert_close(&y, [1.0, 2.0, 3.0, 4.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Reshape {
    /// The new shape. One size may be -1, which stands for whatever is left.
    pub shape: Sizes,
}

impl Reshape {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(shape: impl Into<Sizes>) -> Self {
        Self { shape: shape.into() }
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
        inputs.record(Operation::Reshape(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("reshape", &specs, || self.compose(x))
    }
}

impl Unary for Reshape {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The same elements, in row-major order, under another shape.
///
/// - `shape`: The new shape. One size may be -1, which stands for whatever is left.
///
/// [`Reshape`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn reshape(x: impl Into<Variable>, shape: impl Into<Sizes>) -> Variable {
    Reshape::new(shape).call(x)
}

/// Merges the axes of each sample into one.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0, 2.0], [3.0, 4.0]]]);
/// let y = x.flatten();
/// assert_close(&y, [[1.0, 2.0, 3.0, 4.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Flatten {
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
}

impl Flatten {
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
        inputs.record(Operation::Flatten(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("flatten", &specs, || self.compose(x))
    }
}

impl Default for Flatten {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Flatten {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Merges the axes of each sample into one.
///
/// [`Flatten`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn flatten(x: impl Into<Variable>) -> Variable {
    Flatten::new().call(x)
}

/// Removes an axis of size 1.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0]]);
/// let y = x.squeeze(0);
/// assert_close(&y, [1.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Squeeze {
    /// The axis to remove.
    pub axis: isize,
}

impl Squeeze {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(axis: isize) -> Self {
        Self { axis }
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
        inputs.record(Operation::Squeeze(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("squeeze", &specs, || self.compose(x))
    }
}

impl Unary for Squeeze {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Removes an axis of size 1.
///
/// - `axis`: The axis to remove.
///
/// [`Squeeze`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn squeeze(x: impl Into<Variable>, axis: isize) -> Variable {
    Squeeze::new(axis).call(x)
}

/// Inserts an axis of size 1.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = x.unsqueeze(-1);
/// assert_close(&y, [[1.0], [2.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Unsqueeze {
    /// The place of the new axis in the output.
    pub axis: isize,
}

impl Unsqueeze {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(axis: isize) -> Self {
        Self { axis }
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
        inputs.record(Operation::Unsqueeze(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("unsqueeze", &specs, || self.compose(x))
    }
}

impl Unary for Unsqueeze {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Inserts an axis of size 1.
///
/// - `axis`: The place of the new axis in the output.
///
/// [`Unsqueeze`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn unsqueeze(x: impl Into<Variable>, axis: isize) -> Variable {
    Unsqueeze::new(axis).call(x)
}

/// Reorders the axes. NNabla calls it `transpose`.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.permute([1, 0]);
/// assert_close(&y, [[1.0, 3.0], [2.0, 4.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Permute {
    /// For each axis of the output, the axis of the input that it is.
    pub axes: List<isize>,
}

impl Permute {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(axes: impl AsRef<[isize]>) -> Self {
        Self { axes: axes.as_ref().into() }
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
        inputs.record(Operation::Permute(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("transpose", &specs, || self.compose(x))
    }
}

impl Unary for Permute {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Reorders the axes. NNabla calls it `transpose`.
///
/// - `axes`: For each axis of the output, the axis of the input that it is.
///
/// [`Permute`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn permute(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Permute::new(axes).call(x)
}

/// Exchanges two axes.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.swap_axes(-1, -2);
/// assert_close(&y, [[1.0, 3.0], [2.0, 4.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct SwapAxes {
    /// One axis.
    pub first: isize,
    /// The other.
    pub second: isize,
}

impl SwapAxes {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(first: isize, second: isize) -> Self {
        Self { first, second }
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
        inputs.record(Operation::SwapAxes(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("swap_axes", &specs, || self.compose(x))
    }
}

impl Unary for SwapAxes {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Exchanges two axes.
///
/// - `first`: One axis.
/// - `second`: The other.
///
/// [`SwapAxes`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn swap_axes(x: impl Into<Variable>, first: isize, second: isize) -> Variable {
    SwapAxes::new(first, second).call(x)
}

/// Exchanges two axes.
///
/// - `first`: One axis.
/// - `second`: The other.
///
/// [`SwapAxes`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn transpose(x: impl Into<Variable>, first: isize, second: isize) -> Variable {
    SwapAxes::new(first, second).call(x)
}

/// Converts to another dtype. The gradient passes between floating-point ones.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.7, -1.7]);
/// let y = x.cast(DType::I32);
/// assert_close(&y, [1.0, -1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Cast {
    /// The dtype of the output.
    pub dtype: DType,
}

impl Cast {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(dtype: DType) -> Self {
        Self { dtype }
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
        inputs.record(Operation::Cast(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("cast", &specs, || self.compose(x))
    }
}

impl Unary for Cast {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Converts to another dtype. The gradient passes between floating-point ones.
///
/// - `dtype`: The dtype of the output.
///
/// [`Cast`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn cast(x: impl Into<Variable>, dtype: DType) -> Variable {
    Cast::new(dtype).call(x)
}

/// Joins variables along an axis that they have.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let a = Variable::new([1.0, 2.0]);
/// let b = Variable::new([3.0]);
/// let y = f::concatenate([a, b], 0);
/// assert_close(&y, [1.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Concatenate {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
}

impl Concatenate {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1 }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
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
        inputs.record(Operation::Concatenate(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Vec<Variable>) -> Result<Variable> {
        let specs = Specs::new().all(&x);
        composition("concatenate", &specs, || self.compose(x))
    }
}

impl Default for Concatenate {
    fn default() -> Self {
        Self::new()
    }
}

/// Joins variables along an axis that they have.
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Concatenate`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn concatenate(x: impl IntoIterator<Item: Into<Variable>>, axis: isize) -> Variable {
    Concatenate::new().axis(axis).call(x)
}

/// Joins variables of one shape along a new axis.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let a = Variable::new([1.0, 2.0]);
/// let b = Variable::new([3.0, 4.0]);
/// let y = f::stack([a, b], 0);
/// assert_close(&y, [[1.0, 2.0], [3.0, 4.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Stack {
    /// The place of the new axis in the output.
    pub axis: isize,
}

impl Stack {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: 0 }
    }

    /// The place of the new axis in the output.
    ///
    /// The default is `0`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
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
        inputs.record(Operation::Stack(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Vec<Variable>) -> Result<Variable> {
        let specs = Specs::new().all(&x);
        composition("stack", &specs, || self.compose(x))
    }
}

impl Default for Stack {
    fn default() -> Self {
        Self::new()
    }
}

/// Joins variables of one shape along a new axis.
///
/// - `axis`: The place of the new axis in the output.
///
/// [`Stack`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn stack(x: impl IntoIterator<Item: Into<Variable>>, axis: isize) -> Variable {
    Stack::new().axis(axis).call(x)
}

/// Takes a variable apart along an axis, which the parts lack. It undoes `stack`. NNabla calls it `split`.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.unstack(1).remove(0);
/// assert_close(&y, [1.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Unstack {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
}

impl Unstack {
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
    pub fn call(&self, x: impl Into<Variable>) -> Vec<Variable> {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Vec<Variable>> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Vec<Variable>> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::Unstack(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Vec<Variable>> {
        let specs = Specs::new().one(&x);
        composition("split", &specs, || self.compose(x))
    }
}

impl Default for Unstack {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Unstack {
    type Output = Vec<Variable>;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Takes a variable apart along an axis, which the parts lack. It undoes `stack`. NNabla calls it `split`.
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Unstack`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn unstack(x: impl Into<Variable>, axis: isize) -> Vec<Variable> {
    Unstack::new().axis(axis).call(x)
}

/// Cuts an axis into equal parts.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0, 4.0]);
/// let y = x.chunk(2, -1).remove(1);
/// assert_close(&y, [3.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Chunk {
    /// The number of parts, which must divide the axis.
    pub count: usize,
    /// The axis.
    pub axis: isize,
}

impl Chunk {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(count: usize, axis: isize) -> Self {
        Self { count, axis }
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Vec<Variable> {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Vec<Variable>> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Vec<Variable>> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::Chunk(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Vec<Variable>> {
        let specs = Specs::new().one(&x);
        composition("chunk", &specs, || self.compose(x))
    }
}

impl Unary for Chunk {
    type Output = Vec<Variable>;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Cuts an axis into equal parts.
///
/// - `count`: The number of parts, which must divide the axis.
/// - `axis`: The axis.
///
/// [`Chunk`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn chunk(x: impl Into<Variable>, count: usize, axis: isize) -> Vec<Variable> {
    Chunk::new(count, axis).call(x)
}

/// Part of a variable, by the rules of slices in Python.
///
/// Each list has an entry for each of the first axes, or is empty. `Variable::slice` does the same with ranges.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0, 4.0]);
/// let y = x.apply(f::Slice::new().start([1]).step([2]));
/// assert_close(&y, [2.0, 4.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Slice {
    /// The first positions.
    pub start: List<isize>,
    /// The positions to stop before.
    pub stop: List<isize>,
    /// The steps, which may be negative.
    pub step: List<isize>,
}

impl Slice {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { start: Default::default(), stop: Default::default(), step: Default::default() }
    }

    /// The first positions.
    #[inline]
    pub fn start(mut self, start: impl AsRef<[isize]>) -> Self {
        self.start = start.as_ref().into();
        self
    }

    /// The positions to stop before.
    #[inline]
    pub fn stop(mut self, stop: impl AsRef<[isize]>) -> Self {
        self.stop = stop.as_ref().into();
        self
    }

    /// The steps, which may be negative.
    #[inline]
    pub fn step(mut self, step: impl AsRef<[isize]>) -> Self {
        self.step = step.as_ref().into();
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
        inputs.record(Operation::Slice(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("slice", &specs, || self.compose(x))
    }
}

impl Default for Slice {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Slice {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Part of a variable, by the rules of slices in Python.
///
/// - `start`: The first positions.
/// - `stop`: The positions to stop before.
/// - `step`: The steps, which may be negative.
///
/// [`Slice`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn slice(
    x: impl Into<Variable>,
    start: impl AsRef<[isize]>,
    stop: impl AsRef<[isize]>,
    step: impl AsRef<[isize]>,
) -> Variable {
    Slice::new().start(start).stop(stop).step(step).call(x)
}

/// A run of positions along one axis.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.narrow(1, 1, 1);
/// assert_close(&y, [[2.0], [4.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Narrow {
    /// The axis.
    pub axis: isize,
    /// The first position.
    pub start: usize,
    /// The number of positions.
    pub length: usize,
}

impl Narrow {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(axis: isize, start: usize, length: usize) -> Self {
        Self { axis, start, length }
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
        inputs.record(Operation::Narrow(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("narrow", &specs, || self.compose(x))
    }
}

impl Unary for Narrow {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// A run of positions along one axis.
///
/// - `axis`: The axis.
/// - `start`: The first position.
/// - `length`: The number of positions.
///
/// [`Narrow`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn narrow(x: impl Into<Variable>, axis: isize, start: usize, length: usize) -> Variable {
    Narrow::new(axis, start, length).call(x)
}

/// Stretches the axes of size 1, and adds leading axes, to reach a shape.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = x.broadcast([2, 2]);
/// assert_close(&y, [[1.0, 2.0], [1.0, 2.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Broadcast {
    /// The shape of the output.
    pub shape: Shape,
}

impl Broadcast {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(shape: impl AsRef<[usize]>) -> Self {
        Self { shape: shape.as_ref().into() }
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
        inputs.record(Operation::Broadcast(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("broadcast", &specs, || self.compose(x))
    }
}

impl Unary for Broadcast {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Stretches the axes of size 1, and adds leading axes, to reach a shape.
///
/// - `shape`: The shape of the output.
///
/// [`Broadcast`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn broadcast(x: impl Into<Variable>, shape: impl AsRef<[usize]>) -> Variable {
    Broadcast::new(shape).call(x)
}

/// Stretches `y` to the shape of `x`.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = Variable::new([5.0, 6.0]);
/// let y = f::BroadcastTo::new().axis(0).call(x, y);
/// assert_close(&y, [[5.0, 5.0], [6.0, 6.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct BroadcastTo {
    /// The axis of `x` at which those of `y` begin. If it is negative, they end together.
    pub axis: isize,
}

impl BroadcastTo {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1 }
    }

    /// The axis of `x` at which those of `y` begin. If it is negative, they end together.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, y: impl Into<Variable>) -> Variable {
        self.run(x.into(), y.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, y: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), y.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, y: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, y);
        }
        let inputs = Slots::default().one(x).one(y);
        inputs.record(Operation::BroadcastTo(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, y: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&y);
        composition("broadcast_to", &specs, || self.compose(x, y))
    }
}

impl Default for BroadcastTo {
    fn default() -> Self {
        Self::new()
    }
}

/// Stretches `y` to the shape of `x`.
///
/// [`BroadcastTo`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn broadcast_to(x: impl Into<Variable>, y: impl Into<Variable>) -> Variable {
    BroadcastTo::new().call(x, y)
}

/// Repeats the whole variable, as NumPy does.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = x.tile([2]);
/// assert_close(&y, [1.0, 2.0, 1.0, 2.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Tile {
    /// The number of copies along each of the last axes.
    pub reps: Shape,
}

impl Tile {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(reps: impl AsRef<[usize]>) -> Self {
        Self { reps: reps.as_ref().into() }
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
        inputs.record(Operation::Tile(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("tile", &specs, || self.compose(x))
    }
}

impl Unary for Tile {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Repeats the whole variable, as NumPy does.
///
/// - `reps`: The number of copies along each of the last axes.
///
/// [`Tile`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn tile(x: impl Into<Variable>, reps: impl AsRef<[usize]>) -> Variable {
    Tile::new(reps).call(x)
}

/// Reverses the order along axes.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.flip([1]);
/// assert_close(&y, [[2.0, 1.0], [4.0, 3.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Flip {
    /// The axes to reverse.
    pub axes: List<isize>,
}

impl Flip {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: nbla_core::list![-1] }
    }

    /// The axes to reverse.
    ///
    /// The default is `[-1]`.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = axes.as_ref().into();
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
        inputs.record(Operation::Flip(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("flip", &specs, || self.compose(x))
    }
}

impl Default for Flip {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Flip {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Reverses the order along axes.
///
/// - `axes`: The axes to reverse.
///
/// [`Flip`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn flip(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    Flip::new().axes(axes).call(x)
}

/// Lengthens the last axes at both ends.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = x.pad([[1, 2]]);
/// assert_close(&y, [0.0, 1.0, 2.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Pad {
    /// The lengths to add before and after, for each of the last axes in order.
    pub pad_width: Shape,
    /// What the padding holds.
    pub mode: PadMode,
    /// The value of constant padding.
    pub constant_value: f64,
}

impl Pad {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(pad_width: impl AsRef<[[usize; 2]]>) -> Self {
        Self { pad_width: pad_width.as_ref().as_flattened().into(), mode: PadMode::Constant, constant_value: 0.0 }
    }

    /// What the padding holds.
    ///
    /// The default is `PadMode::Constant`.
    #[inline]
    pub fn mode(mut self, mode: PadMode) -> Self {
        self.mode = mode;
        self
    }

    /// The value of constant padding.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn constant_value(mut self, constant_value: f64) -> Self {
        self.constant_value = constant_value;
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
        inputs.record(Operation::Pad(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("pad", &specs, || self.compose(x))
    }
}

impl Unary for Pad {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Lengthens the last axes at both ends.
///
/// - `pad_width`: The lengths to add before and after, for each of the last axes in order.
///
/// [`Pad`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn pad(x: impl Into<Variable>, pad_width: impl AsRef<[[usize; 2]]>) -> Variable {
    Pad::new(pad_width).call(x)
}

/// Moves the elements along an axis. Those that leave at one end enter at the other.
///
/// `y[i] = x[(i - shift) mod n]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.roll(1, 0);
/// assert_close(&y, [3.0, 1.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Roll {
    /// How far to move.
    pub shift: isize,
    /// The axis.
    pub axis: isize,
}

impl Roll {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(shift: isize, axis: isize) -> Self {
        Self { shift, axis }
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
        inputs.record(Operation::Roll(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("roll", &specs, || self.compose(x))
    }
}

impl Unary for Roll {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Moves the elements along an axis. Those that leave at one end enter at the other.
///
/// `y[i] = x[(i - shift) mod n]`
///
/// - `shift`: How far to move.
/// - `axis`: The axis.
///
/// [`Roll`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn roll(x: impl Into<Variable>, shift: isize, axis: isize) -> Variable {
    Roll::new(shift, axis).call(x)
}

/// Moves the elements along the last axes.
///
/// `y[i] = x[i - shift]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let y = x.shift([1]);
/// assert_close(&y, [1.0, 1.0, 2.0]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Shift {
    /// How far to move along each of the last axes.
    pub shifts: List<isize>,
    /// What fills the space that is left. The constant is zero.
    pub border_mode: BorderMode,
}

impl Shift {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { shifts: Default::default(), border_mode: BorderMode::Nearest }
    }

    /// How far to move along each of the last axes.
    #[inline]
    pub fn shifts(mut self, shifts: impl AsRef<[isize]>) -> Self {
        self.shifts = shifts.as_ref().into();
        self
    }

    /// What fills the space that is left. The constant is zero.
    ///
    /// The default is `BorderMode::Nearest`.
    #[inline]
    pub fn border_mode(mut self, border_mode: BorderMode) -> Self {
        self.border_mode = border_mode;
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
        inputs.record(Operation::Shift(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("shift", &specs, || self.compose(x))
    }
}

impl Default for Shift {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Shift {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Moves the elements along the last axes.
///
/// `y[i] = x[i - shift]`
///
/// - `shifts`: How far to move along each of the last axes.
///
/// [`Shift`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn shift(x: impl Into<Variable>, shifts: impl AsRef<[isize]>) -> Variable {
    Shift::new().shifts(shifts).call(x)
}

/// Makes diagonal matrices from the last axis.
///
/// `y[.., i, i] = x[.., i]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0]);
/// let y = x.matrix_diag();
/// assert_close(&y, [[1.0, 0.0], [0.0, 2.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MatrixDiag;

impl MatrixDiag {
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
        inputs.record(Operation::MatrixDiag(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("matrix_diag", &specs, || self.compose(x))
    }
}

impl Default for MatrixDiag {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for MatrixDiag {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Makes diagonal matrices from the last axis.
///
/// `y[.., i, i] = x[.., i]`
///
/// [`MatrixDiag`] has an example.
#[track_caller]
#[inline]
pub fn matrix_diag(x: impl Into<Variable>) -> Variable {
    MatrixDiag::new().call(x)
}

/// The diagonals of square matrices.
///
/// `y[.., i] = x[.., i, i]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.matrix_diag_part();
/// assert_close(&y, [1.0, 4.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MatrixDiagPart;

impl MatrixDiagPart {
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
        inputs.record(Operation::MatrixDiagPart(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("matrix_diag_part", &specs, || self.compose(x))
    }
}

impl Default for MatrixDiagPart {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for MatrixDiagPart {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The diagonals of square matrices.
///
/// `y[.., i] = x[.., i, i]`
///
/// [`MatrixDiagPart`] has an example.
#[track_caller]
#[inline]
pub fn matrix_diag_part(x: impl Into<Variable>) -> Variable {
    MatrixDiagPart::new().call(x)
}

/// Keeps a triangle of each matrix, and zeroes the rest.
///
/// `y[.., i, j] = x[.., i, j] if j - i >= k (upper) or j - i <= k (lower), else 0`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.tril(0);
/// assert_close(&y, [[1.0, 0.0], [3.0, 4.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Trilu {
    /// The last diagonal that is kept. Those above the main one are positive.
    pub k: isize,
    /// Whether to keep the upper triangle.
    pub upper: bool,
}

impl Trilu {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { k: 0, upper: true }
    }

    /// The last diagonal that is kept. Those above the main one are positive.
    ///
    /// The default is `0`.
    #[inline]
    pub fn k(mut self, k: isize) -> Self {
        self.k = k;
        self
    }

    /// Whether to keep the upper triangle.
    ///
    /// The default is `true`.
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
        inputs.record(Operation::Trilu(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("trilu", &specs, || self.compose(x))
    }
}

impl Default for Trilu {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Trilu {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Keeps a triangle of each matrix, and zeroes the rest.
///
/// `y[.., i, j] = x[.., i, j] if j - i >= k (upper) or j - i <= k (lower), else 0`
///
/// - `k`: The last diagonal that is kept. Those above the main one are positive.
///
/// [`Trilu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn triu(x: impl Into<Variable>, k: isize) -> Variable {
    Trilu::new().k(k).call(x)
}

/// Keeps a triangle of each matrix, and zeroes the rest.
///
/// `y[.., i, j] = x[.., i, j] if j - i >= k (upper) or j - i <= k (lower), else 0`
///
/// - `k`: The last diagonal that is kept. Those above the main one are positive.
/// - `upper` is `false`.
///
/// [`Trilu`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn tril(x: impl Into<Variable>, k: isize) -> Variable {
    Trilu::new().k(k).upper(false).call(x)
}

/// Spreads vectors over the grid that they span.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let a = Variable::new([1.0, 2.0]);
/// let b = Variable::new([3.0, 4.0]);
/// let y = f::meshgrid([a, b]).remove(0);
/// assert_close(&y, [[1.0, 2.0], [1.0, 2.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Meshgrid {
    /// Whether the first vector runs along the first axis, instead of the second.
    pub ij_indexing: bool,
}

impl Meshgrid {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { ij_indexing: false }
    }

    /// Whether the first vector runs along the first axis, instead of the second.
    ///
    /// The default is `false`.
    #[inline]
    pub fn ij_indexing(mut self, ij_indexing: bool) -> Self {
        self.ij_indexing = ij_indexing;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Vec<Variable> {
        self.run(x.into_iter().map(Into::into).collect()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl IntoIterator<Item: Into<Variable>>) -> Result<Vec<Variable>> {
        self.run(x.into_iter().map(Into::into).collect())
    }

    #[track_caller]
    fn run(&self, x: Vec<Variable>) -> Result<Vec<Variable>> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().many(x);
        inputs.record(Operation::Meshgrid(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Vec<Variable>) -> Result<Vec<Variable>> {
        let specs = Specs::new().all(&x);
        composition("meshgrid", &specs, || self.compose(x))
    }
}

impl Default for Meshgrid {
    fn default() -> Self {
        Self::new()
    }
}

/// Spreads vectors over the grid that they span.
///
/// [`Meshgrid`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn meshgrid(x: impl IntoIterator<Item: Into<Variable>>) -> Vec<Variable> {
    Meshgrid::new().call(x)
}

/// The shape, as a variable of `i32`.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
/// let y = x.shape_of();
/// assert_close(&y, [2.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ShapeOf {
    /// The first axis to list.
    pub start: isize,
    /// The axis to stop before. Zero means that there is none.
    pub end: isize,
}

impl ShapeOf {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { start: 0, end: 0 }
    }

    /// The first axis to list.
    ///
    /// The default is `0`.
    #[inline]
    pub fn start(mut self, start: isize) -> Self {
        self.start = start;
        self
    }

    /// The axis to stop before. Zero means that there is none.
    ///
    /// The default is `0`.
    #[inline]
    pub fn end(mut self, end: isize) -> Self {
        self.end = end;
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
        inputs.record(Operation::ShapeOf(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("shape", &specs, || self.compose(x))
    }
}

impl Default for ShapeOf {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for ShapeOf {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The shape, as a variable of `i32`.
///
/// [`ShapeOf`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn shape_of(x: impl Into<Variable>) -> Variable {
    ShapeOf::new().call(x)
}
