// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Sorting and searching. NaN sorts after everything else, and positions are `i32`.

use crate::wrapper::*;

/// Sorts along an axis. Equal elements keep their order.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([3.0, 1.0, 2.0]);
/// let y = x.sort(-1);
/// assert_close(&y, [1.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Sort {
    /// The axis to work along. Negative ones count from the end.
    pub axis: isize,
    /// Whether the greatest come first.
    pub reverse: bool,
}

impl Sort {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axis: -1, reverse: false }
    }

    /// The axis to work along. Negative ones count from the end.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = axis;
        self
    }

    /// Whether the greatest come first.
    ///
    /// The default is `false`.
    #[inline]
    pub fn reverse(mut self, reverse: bool) -> Self {
        self.reverse = reverse;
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
        inputs.record(Operation::Sort(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("sort", &specs, || self.compose(x))
    }

    /// The positions that would sort an axis.
    #[track_caller]
    pub fn call_only_index(&self, x: impl Into<Variable>) -> Variable {
        self.run_only_index(x.into()).or_raise()
    }

    /// Like [`call_only_index`](Self::call_only_index), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_only_index(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run_only_index(x.into())
    }

    #[track_caller]
    fn run_only_index(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate_only_index(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::SortOnlyIndex(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_only_index(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("sort", &specs, || self.compose_only_index(x))
    }

    /// Sorts along an axis, and also returns where each element came from.
    ///
    /// The outputs are `(y, index)`.
    #[track_caller]
    pub fn call_with_index(&self, x: impl Into<Variable>) -> (Variable, Variable) {
        self.run_with_index(x.into()).or_raise()
    }

    /// Like [`call_with_index`](Self::call_with_index), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_index(&self, x: impl Into<Variable>) -> Result<(Variable, Variable)> {
        self.run_with_index(x.into())
    }

    #[track_caller]
    fn run_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_index(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::SortWithIndex(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x);
        composition("sort", &specs, || self.compose_with_index(x))
    }
}

impl Default for Sort {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Sort {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Sorts along an axis. Equal elements keep their order.
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Sort`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sort(x: impl Into<Variable>, axis: isize) -> Variable {
    Sort::new().axis(axis).call(x)
}

/// The positions that would sort an axis.
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Sort`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn argsort(x: impl Into<Variable>, axis: isize) -> Variable {
    Sort::new().axis(axis).call_only_index(x)
}

/// Sorts along an axis, and also returns where each element came from.
///
/// - `axis`: The axis to work along. Negative ones count from the end.
///
/// [`Sort`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn sort_with_index(x: impl Into<Variable>, axis: isize) -> (Variable, Variable) {
    Sort::new().axis(axis).call_with_index(x)
}

/// The `k` greatest elements along an axis, from the greatest down, and their positions.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[3.0, 1.0, 4.0]]);
/// let y = x.top_k(2, -1).1;
/// assert_close(&y, [[2.0, 0.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TopK {
    /// How many to keep.
    pub k: usize,
    /// The axis.
    pub axis: isize,
    /// Whether to keep the greatest instead of the smallest.
    pub largest: bool,
}

impl TopK {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(k: usize, axis: isize) -> Self {
        Self { k, axis, largest: true }
    }

    /// Whether to keep the greatest instead of the smallest.
    ///
    /// The default is `true`.
    #[inline]
    pub fn largest(mut self, largest: bool) -> Self {
        self.largest = largest;
        self
    }

    /// Calls the function.
    ///
    /// The outputs are `(y, indices)`.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> (Variable, Variable) {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<(Variable, Variable)> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::TopK(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x);
        composition("top_k", &specs, || self.compose(x))
    }
}

impl Unary for TopK {
    type Output = (Variable, Variable);

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The `k` greatest elements along an axis, from the greatest down, and their positions.
///
/// - `k`: How many to keep.
/// - `axis`: The axis.
///
/// [`TopK`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn top_k(x: impl Into<Variable>, k: usize, axis: isize) -> (Variable, Variable) {
    TopK::new(k, axis).call(x)
}

/// The `k` greatest elements of each sample, from the greatest down.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[3.0, 1.0, 4.0]]);
/// let y = x.top_k_data(2);
/// assert_close(&y, [[4.0, 3.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TopKData {
    /// How many to keep.
    pub k: usize,
    /// Whether to rank by absolute value.
    pub abs: bool,
    /// Whether to drop the other elements. Otherwise they are zeroed, and the gradient passes straight through.
    pub reduce: bool,
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// Whether to keep the greatest instead of the smallest.
    pub largest: bool,
}

impl TopKData {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(k: usize) -> Self {
        Self { k, abs: false, reduce: true, base_axis: 1, largest: true }
    }

    /// Whether to rank by absolute value.
    ///
    /// The default is `false`.
    #[inline]
    pub fn abs(mut self, abs: bool) -> Self {
        self.abs = abs;
        self
    }

    /// Whether to drop the other elements. Otherwise they are zeroed, and the gradient passes straight through.
    ///
    /// The default is `true`.
    #[inline]
    pub fn reduce(mut self, reduce: bool) -> Self {
        self.reduce = reduce;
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

    /// Whether to keep the greatest instead of the smallest.
    ///
    /// The default is `true`.
    #[inline]
    pub fn largest(mut self, largest: bool) -> Self {
        self.largest = largest;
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
        inputs.record(Operation::TopKData(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("top_k_data", &specs, || self.compose(x))
    }

    /// The `k` greatest elements of each sample, and their positions in it.
    ///
    /// The outputs are `(y, indices)`.
    #[track_caller]
    pub fn call_with_index(&self, x: impl Into<Variable>) -> (Variable, Variable) {
        self.run_with_index(x.into()).or_raise()
    }

    /// Like [`call_with_index`](Self::call_with_index), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_index(&self, x: impl Into<Variable>) -> Result<(Variable, Variable)> {
        self.run_with_index(x.into())
    }

    #[track_caller]
    fn run_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_index(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::TopKDataWithIndex(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x);
        composition("top_k_data", &specs, || self.compose_with_index(x))
    }
}

impl Unary for TopKData {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The `k` greatest elements of each sample, from the greatest down.
///
/// - `k`: How many to keep.
///
/// [`TopKData`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn top_k_data(x: impl Into<Variable>, k: usize) -> Variable {
    TopKData::new(k).call(x)
}

/// Where along the last axis of `sorted_sequence` each value would go. The other axes must agree.
///
/// `sorted_sequence[y - 1] < value <= sorted_sequence[y]`
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let sorted_sequence = Variable::new([1.0, 3.0, 5.0]);
/// let values = Variable::new([3.0, 6.0]);
/// let y = sorted_sequence.searchsorted(values);
/// assert_close(&y, [1.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Searchsorted {
    /// Whether a value goes after those that equal it.
    pub right: bool,
}

impl Searchsorted {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { right: false }
    }

    /// Whether a value goes after those that equal it.
    ///
    /// The default is `false`.
    #[inline]
    pub fn right(mut self, right: bool) -> Self {
        self.right = right;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, sorted_sequence: impl Into<Variable>, values: impl Into<Variable>) -> Variable {
        self.run(sorted_sequence.into(), values.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, sorted_sequence: impl Into<Variable>, values: impl Into<Variable>) -> Result<Variable> {
        self.run(sorted_sequence.into(), values.into())
    }

    #[track_caller]
    fn run(&self, sorted_sequence: Variable, values: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(sorted_sequence, values);
        }
        let inputs = Slots::default().one(sorted_sequence).one(values);
        inputs.record(Operation::Searchsorted(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, sorted_sequence: Variable, values: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&sorted_sequence).one(&values);
        composition("searchsorted", &specs, || self.compose(sorted_sequence, values))
    }
}

impl Default for Searchsorted {
    fn default() -> Self {
        Self::new()
    }
}

/// Where along the last axis of `sorted_sequence` each value would go. The other axes must agree.
///
/// `sorted_sequence[y - 1] < value <= sorted_sequence[y]`
///
/// [`Searchsorted`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn searchsorted(sorted_sequence: impl Into<Variable>, values: impl Into<Variable>) -> Variable {
    Searchsorted::new().call(sorted_sequence, values)
}

/// The distinct elements, or the distinct slices along an axis. Their number depends on the values.
///
/// They are the first output. Those that the flags ask for follow, in the order of the flags.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([3.0, 1.0, 3.0]);
/// let y = x.unique().remove(0);
/// assert_close(&y, [1.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Unique {
    /// Whether to compare elements instead of slices.
    pub flatten: bool,
    /// The axis that numbers the slices.
    pub axis: Option<isize>,
    /// Whether to sort them. Otherwise they come in the order of their first appearance.
    pub sorted: bool,
    /// Whether to return where each first appears.
    pub with_index: bool,
    /// Whether to return, for each of the input, which of the output it is.
    pub with_inverse: bool,
    /// Whether to return how often each appears.
    pub with_counts: bool,
}

impl Unique {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { flatten: true, axis: None, sorted: true, with_index: false, with_inverse: false, with_counts: false }
    }

    /// Whether to compare elements instead of slices.
    ///
    /// The default is `true`.
    #[inline]
    pub fn flatten(mut self, flatten: bool) -> Self {
        self.flatten = flatten;
        self
    }

    /// The axis that numbers the slices.
    #[inline]
    pub fn axis(mut self, axis: isize) -> Self {
        self.axis = Some(axis);
        self
    }

    /// Whether to sort them. Otherwise they come in the order of their first appearance.
    ///
    /// The default is `true`.
    #[inline]
    pub fn sorted(mut self, sorted: bool) -> Self {
        self.sorted = sorted;
        self
    }

    /// Whether to return where each first appears.
    ///
    /// The default is `false`.
    #[inline]
    pub fn with_index(mut self, with_index: bool) -> Self {
        self.with_index = with_index;
        self
    }

    /// Whether to return, for each of the input, which of the output it is.
    ///
    /// The default is `false`.
    #[inline]
    pub fn with_inverse(mut self, with_inverse: bool) -> Self {
        self.with_inverse = with_inverse;
        self
    }

    /// Whether to return how often each appears.
    ///
    /// The default is `false`.
    #[inline]
    pub fn with_counts(mut self, with_counts: bool) -> Self {
        self.with_counts = with_counts;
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
        inputs.record(Operation::Unique(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Vec<Variable>> {
        let specs = Specs::new().one(&x);
        composition("unique", &specs, || self.compose(x))
    }
}

impl Default for Unique {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for Unique {
    type Output = Vec<Variable>;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The distinct elements, or the distinct slices along an axis. Their number depends on the values.
///
/// [`Unique`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn unique(x: impl Into<Variable>) -> Vec<Variable> {
    Unique::new().call(x)
}
