//! Other shapes and orders of the same elements.

use super::{Array, AxisRange, Indices, Strides, packed_strides};
use crate::error::require;
use crate::spec::same;
use crate::{DType, OrRaise, Shape, primitives};

impl Array {
    /// The same elements in row-major order, in another shape. Memory is shared where the layout allows.
    #[track_caller]
    pub fn reshape(&self, shape: impl AsRef<[usize]>) -> Self {
        let shape = shape.as_ref();
        if same(shape, self.shape()) {
            return self.clone();
        }
        let spec = self.spec().with_shape(shape);
        spec.validate().or_raise();
        require!(spec.size() == self.size(), "cannot reshape {:?} to {shape:?}: the sizes differ", self.shape());
        match self.strides_for(shape) {
            Some(strides) => self.view(shape, strides, self.0.offset),
            None => self.contiguous().reshape(shape),
        }
    }

    /// Strides that show the elements in `shape`, unless that would join axes that memory does not step through evenly.
    fn strides_for(&self, shape: &[usize]) -> Option<Strides> {
        let mut strides = packed_strides(shape, &(0..shape.len()).collect::<Shape>());
        if self.is_contiguous() {
            return Some(strides);
        }
        let mut old = self.shape().iter().zip(self.strides()).filter(|(size, _)| **size != 1).rev();
        // What is left of the run of memory that the new axes are being cut from.
        let (mut left, mut step) = (1usize, 1);
        for (&size, stride) in shape.iter().zip(&mut strides).rev() {
            while !left.is_multiple_of(size) {
                let (&next_size, &next_step) = old.next()?;
                if left == 1 {
                    step = next_step;
                } else if next_step != step * left as isize {
                    return None;
                }
                left *= next_size;
            }
            (*stride, left, step) = (step, left / size, step * size as isize);
        }
        Some(strides)
    }

    /// A view whose axis `i` is this array's axis `axes[i]`.
    #[track_caller]
    pub fn permute(&self, axes: impl AsRef<[usize]>) -> Self {
        let axes = axes.as_ref();
        self.expect_each_axis(axes);
        let shape: Shape = axes.iter().map(|&axis| self.shape()[axis]).collect();
        self.view(&shape, axes.iter().map(|&axis| self.strides()[axis]).collect(), self.0.offset)
    }

    #[track_caller]
    fn expect_each_axis(&self, axes: &[usize]) {
        let complete = axes.len() == self.rank() && (0..self.rank()).all(|axis| axes.contains(&axis));
        require!(complete, "{axes:?} must name each of the {} axes once", self.rank());
    }

    /// A view that repeats axes of size one, and adds leading axes, to have `shape`.
    #[track_caller]
    pub fn broadcast_to(&self, shape: impl AsRef<[usize]>) -> Self {
        let shape = shape.as_ref();
        if same(shape, self.shape()) {
            return self.clone();
        }
        let fits = self.shape().iter().rev().zip(shape.iter().rev()).all(|(own, size)| own == size || *own == 1);
        require!(fits && shape.len() >= self.rank(), "cannot broadcast {:?} to {shape:?}", self.shape());
        self.view(shape, self.broadcast_strides(shape.len()), self.0.offset)
    }

    pub(crate) fn broadcast_strides(&self, rank: usize) -> Strides {
        let own = self.shape().iter().zip(self.strides()).map(|(&size, &stride)| if size == 1 { 0 } else { stride });
        std::iter::repeat_n(0, rank - self.rank()).chain(own).collect()
    }

    /// A view chosen as in NumPy: `a.slice((0, 1..-1))`. See [`Indices`].
    #[track_caller]
    pub fn slice(&self, indices: impl Indices) -> Self {
        let (ranges, shape) = indices.resolve(self.shape()).or_raise();
        self.slice_ranges(&ranges).reshape(&shape)
    }

    /// A view of `len` positions from `start` along one axis.
    #[track_caller]
    pub fn narrow(&self, axis: usize, start: usize, len: usize) -> Self {
        require!(axis < self.rank(), "axis {axis} is out of range for {} axes", self.rank());
        self.slice_ranges(&AxisRange::along(self.shape(), axis, AxisRange { start, len, step: 1 }))
    }

    /// A view with one [`AxisRange`] for each axis.
    #[track_caller]
    pub fn slice_ranges(&self, ranges: &[AxisRange]) -> Self {
        let shape = AxisRange::shape(ranges, self.shape()).or_raise();
        let (offset, strides) = AxisRange::place(ranges, self.placement());
        self.view(&shape, strides, offset)
    }

    /// The same values in row-major memory, copied only if they are not already.
    pub fn contiguous(&self) -> Self {
        if self.is_contiguous() { self.clone() } else { self.in_order(&(0..self.rank()).collect::<Shape>()) }
    }

    /// The same values without gaps or repeats in memory.
    pub(crate) fn dense(&self) -> Self {
        if self.is_dense() { self.clone() } else { self.contiguous() }
    }

    /// The same values with the axes in `order` in memory, from the slowest to the fastest.
    #[track_caller]
    pub fn in_order(&self, order: &[usize]) -> Self {
        self.expect_each_axis(order);
        if self.has_order(order) { self.clone() } else { primitives::copy_in_order(self, order) }
    }

    /// The values converted as by Rust's `as`. Any value but zero is `true`.
    pub fn cast(&self, dtype: DType) -> Self {
        if dtype == self.dtype() { self.clone() } else { primitives::cast(self, dtype) }
    }
}
