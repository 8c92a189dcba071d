//! Strided views of slices, and copies between them.

use bytemuck::Pod;
use smallvec::SmallVec;

use crate::threads::{self, Shared};
use crate::transpose::CopyMatrix;
use crate::vector::RawKernel;

/// Elements that one task of a memory-bound kernel handles.
pub(crate) const TASK_ELEMENTS: usize = 1 << 14;

/// The product of sizes, for checking a slice's length. It panics where it would wrap around and so pass the check.
pub(crate) fn count(sizes: &[usize]) -> usize {
    let product = sizes.iter().try_fold(1usize, |product, &size| product.checked_mul(size));
    product.or(sizes.contains(&0).then_some(0)).unwrap_or_else(|| panic!("the sizes {sizes:?} are too large"))
}

/// Where the elements of an array are in a slice.
#[derive(Clone, Copy, Debug)]
pub struct Placement<'a> {
    /// The index of the first element.
    pub offset: usize,
    /// The distance between neighbours along each axis.
    pub strides: &'a [isize],
}

impl Placement<'_> {
    /// Panics unless an array of `shape`, placed so, is within `len` elements.
    pub(crate) fn check(&self, shape: &[usize], len: usize) {
        assert_eq!(shape.len(), self.strides.len(), "one stride per axis");
        if !shape.contains(&0) {
            let reach = shape.iter().zip(self.strides).map(|(&size, &stride)| (size as i128 - 1) * stride as i128);
            // Any one reach beyond the slice fails the check, so limiting them keeps the sums from wrapping around.
            let reach = reach.map(|reach| reach.clamp(-(1 << 64), 1 << 64));
            let (low, high) = reach.fold((0, 0), |(low, high), reach| (low + reach.min(0), high + reach.max(0)));
            let offset = self.offset as i128;
            assert!(offset + low >= 0 && offset + high < len as i128, "{self:?} of {shape:?} leaves {len} elements");
        }
    }
}

/// One axis, with its stride in each of `N` arrays.
#[derive(Clone, Copy)]
pub(crate) struct Axis<const N: usize> {
    pub size: usize,
    pub strides: [isize; N],
}

pub(crate) type Axes<const N: usize> = SmallVec<[Axis<N>; 4]>;

/// Drops axes of size one, and joins neighbours that every array steps through evenly. At least one axis is left.
pub(crate) fn coalesce<const N: usize>(axes: impl IntoIterator<Item = Axis<N>>) -> Axes<N> {
    let mut joined = Axes::new();
    for axis in axes.into_iter().filter(|axis| axis.size != 1) {
        match joined.last_mut() {
            Some(outer) if outer.strides == axis.strides.map(|stride| stride * axis.size as isize) => {
                *outer = Axis { size: outer.size * axis.size, ..axis };
            }
            _ => joined.push(axis),
        }
    }
    if joined.is_empty() {
        joined.push(Axis { size: 1, strides: [1; N] });
    }
    joined
}

/// The offsets of the element with the row-major number `index`.
pub(crate) fn offsets<const N: usize>(axes: &[Axis<N>], mut index: usize) -> [isize; N] {
    let mut offsets = [0; N];
    for (position, axis) in axes.iter().enumerate().rev() {
        let along = if position == 0 { index } else { index % axis.size };
        index = if position == 0 { 0 } else { index / axis.size };
        for (offset, stride) in offsets.iter_mut().zip(axis.strides) {
            *offset += along as isize * stride;
        }
    }
    offsets
}

/// Copies an array of `shape` from one placement to another. The target's elements must be distinct.
pub fn copy<T: Pod + Send + Sync>(shape: &[usize], source: &[T], from: Placement, target: &mut [T], to: Placement) {
    from.check(shape, source.len());
    to.check(shape, target.len());
    if shape.contains(&0) {
        return;
    }
    let mut axes: Axes<2> =
        (0..shape.len()).map(|i| Axis { size: shape[i], strides: [from.strides[i], to.strides[i]] }).collect();
    axes.sort_by_key(|axis| std::cmp::Reverse(axis.strides[1].abs()));
    let mut axes = coalesce(axes);
    axes.iter().rev().fold(0, |reach, axis| {
        assert!(axis.strides[1].abs() > reach, "the target's elements overlap");
        reach + axis.strides[1].abs() * (axis.size as isize - 1)
    });

    // The array is copied as matrices: along the target's fastest axis, and the source's if that is another.
    let across = axes.pop().expect("an axis is left");
    let fastest = axes.iter().rposition(|axis| axis.strides[0] == 1).or(axes.len().checked_sub(1));
    let down = fastest.map_or(Axis { size: 1, strides: [0; 2] }, |index| axes.remove(index));
    let width = across.size.min(TASK_ELEMENTS / down.size.min(64));
    let height = down.size.min((TASK_ELEMENTS / width).next_multiple_of(16));
    let (wide, high) = (across.size.div_ceil(width), down.size.div_ceil(height));
    let pieces = axes.iter().map(|axis| axis.size).product::<usize>() * high * wide;
    let pieces_per_task = (TASK_ELEMENTS / (width * height)).max(1);
    let target = Shared::new(target);
    threads::for_each(pieces.div_ceil(pieces_per_task), |task| {
        for piece in task * pieces_per_task..pieces.min((task + 1) * pieces_per_task) {
            let (row, column) = (piece / wide % high * height, piece % wide * width);
            let outer = offsets(&axes, piece / (wide * high));
            let [read, written] =
                [0, 1].map(|i| outer[i] + row as isize * down.strides[i] + column as isize * across.strides[i]);
            let down = Axis { size: height.min(down.size - row), ..down };
            let across = Axis { size: width.min(across.size - column), ..across };
            // SAFETY: both placements were checked, and pieces are disjoint because the target's elements are.
            unsafe {
                copy_piece(
                    source.as_ptr().add(from.offset).offset(read),
                    target.at(to.offset).offset(written),
                    down,
                    across,
                );
            }
        }
    });
}

unsafe fn copy_piece<T: Pod>(source: *const T, target: *mut T, down: Axis<2>, across: Axis<2>) {
    // SAFETY: the caller promises every element of the piece. Any four aligned bytes can be moved as an `f32`.
    unsafe {
        if size_of::<T>() == 4
            && align_of::<T>() == 4
            && across.strides[0] != 0
            && across.strides[1] == 1
            && down.strides[1] >= 0
        {
            let (strides, pitch) = ([down.strides[0], across.strides[0]], down.strides[1] as usize);
            let (source, target) = (source.cast::<f32>(), target.cast());
            return CopyMatrix { source, strides, target, pitch, rows: down.size, columns: across.size }.dispatch();
        }
        for row in 0..down.size as isize {
            copy_run(source.offset(row * down.strides[0]), target.offset(row * down.strides[1]), across);
        }
    }
}

/// # Safety
/// Every element along `axis` must be valid in both arrays, which must not overlap.
#[inline]
pub(crate) unsafe fn copy_run<T: Pod>(source: *const T, target: *mut T, axis: Axis<2>) {
    // SAFETY: the caller promises every element.
    unsafe {
        match axis.strides {
            [1, 1] => std::ptr::copy_nonoverlapping(source, target, axis.size),
            [0, 1] => std::slice::from_raw_parts_mut(target, axis.size).fill(*source),
            [from, to] => (0..axis.size as isize).for_each(|i| *target.offset(i * to) = *source.offset(i * from)),
        }
    }
}
