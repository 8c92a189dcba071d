//! What a device must implement.
//!
//! A [primitive](crate::primitives) checks its arguments and then calls the backend of its inputs' device, so a backend
//! checks nothing but its own limits. The primitives that are not listed here read a copy of their inputs on the host.

mod cpu;
mod device;

use std::any::Any;

pub use device::{Device, DeviceMemory};
use nbla_cpu::map::{Block, Summed, Written};
use nbla_formula::Expression;
use smallvec::SmallVec;

#[cfg(doc)]
use crate::primitives;
use crate::primitives::{Convolution, Direction, Geometry, Reduction};
use crate::{Array, AxisRange, DType, Formula, Precision, Shape, Spec};

/// The kernels of a device. Inputs have any layout, and some may be on the host. An error is [`raise`](crate::raise)d.
pub trait Backend: Send + Sync {
    /// The name of its device.
    fn name(&self) -> String;

    /// A copy on this device of a dense array from the host, in the same order of memory.
    fn upload(&self, array: &Array) -> Array;

    /// Waits for the work that writes a buffer of this device, and reads its first bytes.
    fn download(&self, buffer: &dyn Any, bytes: &mut [u8]);

    /// An array of `spec` with its axes in `order` in memory, with each part copied in turn to its ranges.
    fn assemble(&self, spec: Spec, order: &[usize], parts: &[(&Array, &[AxisRange])]) -> Array;

    /// The elements of a dense array, converted as by Rust's `as`.
    fn cast(&self, x: &Array, dtype: DType) -> Array;

    /// See [`primitives::uniform`].
    fn uniform(&self, key: u64, shape: &[usize]) -> Array;

    /// Runs the stages at each position, and gives an array for each value that is [`Value::Stored`].
    fn map(&self, chain: Chain) -> Vec<Option<Array>>;

    /// See [`primitives::reduce`].
    fn reduce(&self, reduction: Reduction, x: &Array, axes: &[usize]) -> Array;

    /// See [`primitives::matrix_product`]. The result has `spec`.
    fn matrix_product(&self, precision: Precision, spec: Spec, a: &Array, b: &Array, bias: Option<&Array>) -> Array;

    /// See [`Convolution::apply`]. The result has `spec`.
    fn convolution(&self, spec: Spec, convolution: &Convolution, direction: Direction, inputs: &[Array]) -> Array;

    /// See [`Convolution::weight_gradient`]. The result has `spec`.
    fn weight_gradient(&self, spec: Spec, convolution: &Convolution, input: &Array, gradient: &Array) -> Array;

    /// The sum of each window, or the element of each that is named.
    fn pooling(&self, geometry: &Geometry, direction: Direction, source: &Array, pooling: Pooling) -> Array;

    /// See [`primitives::max_pooling`].
    fn max_pooling(&self, geometry: &Geometry, source: &Array) -> [Array; 2];

    /// See [`primitives::gather`]. The result has `spec`, and nothing is empty.
    fn gather(&self, spec: Spec, source: &Array, indices: &Array, axis: usize) -> Array;

    /// See [`primitives::scatter_add`]. The result has `spec`, and nothing is empty.
    fn scatter_add(&self, spec: Spec, values: &Array, indices: &Array, axis: usize) -> Array;

    /// Like [`map`](Self::map), with the outputs of the last stage summed over `axes`.
    fn map_sum(&self, chain: Chain, axes: &[usize]) -> Vec<Option<Array>> {
        map_then_sum(self, chain, axes)
    }

    /// See [`primitives::softmax`]. The input is `f32` or `f64`.
    fn softmax(&self, x: &Array, axis: usize, logarithm: bool) -> Array;
}

fn map_then_sum(backend: &(impl Backend + ?Sized), chain: Chain, axes: &[usize]) -> Vec<Option<Array>> {
    let (summed, mut values) = (chain.outputs(), backend.map(chain));
    summed.into_iter().for_each(|at| values[at] = values[at].as_ref().map(|x| backend.reduce(Reduction::Sum, x, axes)));
    values
}

/// What [`Backend::pooling`] takes from each window.
#[derive(Clone, Copy)]
pub enum Pooling<'a> {
    /// The sum, times this.
    Sum(f64),
    /// The element whose tap these winners of [`primitives::max_pooling`] name.
    Select(&'a Array),
}

/// A formula, compiled for each type that the CPU computes in, and as an expression for other devices.
pub trait Compiled: Block<f32> + Block<f64> + Block<i128> {
    /// Its terms.
    fn expression(&self) -> Expression;

    /// A copy.
    fn boxed(&self) -> Box<dyn Compiled>;
}

impl<F: Formula<N, M>, const N: usize, const M: usize> Compiled for Written<F, N, M> {
    fn expression(&self) -> Expression {
        Expression::of(&self.0)
    }

    fn boxed(&self) -> Box<dyn Compiled> {
        Box::new(*self)
    }
}

/// A formula whose outputs are added to what is there, for the CPU's sums.
pub(crate) trait Accumulating: Block<f32> + Block<f64> {}

impl<F: Formula<N, M>, const N: usize, const M: usize> Accumulating for Summed<F, N, M> {}

/// Maps that run together in one pass over memory.
pub struct Chain<'a> {
    /// The shape and the dtype of every result. Inputs broadcast to it.
    pub spec: Spec,
    /// The results' axes, from the slowest in memory to the fastest.
    pub order: Shape,
    /// What the stages read and write. An input's memory may be reused if this is its last handle.
    pub values: Vec<Value>,
    /// In the order in which they run.
    pub stages: SmallVec<[Stage<'a>; 2]>,
    /// The last stage's formula, if its outputs are summed.
    pub(crate) accumulating: Option<&'a dyn Accumulating>,
}

impl Chain<'_> {
    /// The numbers of the values that the last stage writes.
    pub fn outputs(&self) -> Numbers {
        self.stages[self.stages.len() - 1].outputs.clone()
    }
}

/// A value of a [`Chain`].
pub enum Value {
    /// An array that exists.
    Input(Array),
    /// A result that only later stages read.
    Temporary,
    /// A result that is wanted as an array.
    Stored,
}

/// Numbers of a chain's values.
pub type Numbers = SmallVec<[usize; 8]>;

/// One map of a [`Chain`].
pub struct Stage<'a> {
    /// What it computes.
    pub formula: &'a dyn Compiled,
    /// What it reads.
    pub inputs: Numbers,
    /// What it writes.
    pub outputs: Numbers,
}
