//! Copies a matrix between any two layouts.

use crate::vector::{Lane, MAX_LANES, RawKernel, Vector};

/// Copies `rows` by `columns` elements to a target whose rows are `pitch` apart.
///
/// Every element of both matrices must be within its allocation, and the two must not overlap.
#[derive(Clone, Copy)]
pub(crate) struct CopyMatrix<T> {
    pub source: *const T,
    /// Between the source's rows, and between its columns.
    pub strides: [isize; 2],
    pub target: *mut T,
    pub pitch: usize,
    pub rows: usize,
    pub columns: usize,
}

impl<T: Lane> RawKernel<T> for CopyMatrix<T> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        let Self { source, strides: [down, across], target, pitch, rows, columns } = self;
        // SAFETY: only elements of the two matrices are touched, which the caller promises.
        unsafe {
            if across == 1 {
                for row in 0..rows {
                    let (source, target) = (source.offset(row as isize * down), target.add(row * pitch));
                    for column in (0..columns).step_by(V::LANES) {
                        zero.load(source.add(column), columns - column).store(target.add(column), columns - column);
                    }
                }
            } else if down == 1 && rows.min(columns) > 2 {
                for column in (0..columns).step_by(V::LANES) {
                    for row in (0..rows).step_by(V::LANES) {
                        let source = source.offset(column as isize * across).add(row);
                        let target = target.add(row * pitch + column);
                        if rows - row >= V::LANES && columns - column >= V::LANES {
                            transpose(zero, source, across, target, pitch, V::LANES, V::LANES);
                        } else {
                            transpose(zero, source, across, target, pitch, rows - row, columns - column);
                        }
                    }
                }
            } else {
                for row in 0..rows {
                    for column in 0..columns {
                        *target.add(row * pitch + column) =
                            *source.offset(row as isize * down + column as isize * across);
                    }
                }
            }
        }
    }
}

/// Turns up to `LANES` source columns, which are contiguous, into as many target rows.
#[inline(always)]
unsafe fn transpose<V: Vector>(
    zero: V,
    source: *const V::Lane,
    across: isize,
    target: *mut V::Lane,
    pitch: usize,
    rows: usize,
    columns: usize,
) {
    let mut square = [zero; MAX_LANES];
    for (column, vector) in square[..V::LANES].iter_mut().enumerate() {
        if column < columns {
            // SAFETY: the lanes are elements of the source.
            *vector = unsafe { zero.load(source.offset(column as isize * across), rows) };
        }
    }
    // Each perfect shuffle rotates the bits of an element's index by one, so these rounds swap row and column.
    for _ in 0..V::LANES.ilog2() {
        let before = square;
        for pair in 0..V::LANES / 2 {
            (square[2 * pair], square[2 * pair + 1]) = before[pair].interleave(before[pair + V::LANES / 2]);
        }
    }
    for (row, vector) in square[..V::LANES].iter().enumerate() {
        if row < rows {
            // SAFETY: the lanes are elements of the target.
            unsafe { vector.store(target.add(row * pitch), columns) };
        }
    }
}
