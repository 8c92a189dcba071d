//! Operands for bf16 products.
//!
//! The processor multiplies pairs of bf16 values and adds both products to one `f32`. A pair is as wide as an `f32`, so
//! once the operands are paired along the axis that is summed over, the tile runs as ever, on half as many steps.

use crate::buffer::Scratch;
use crate::transpose::CopyMatrix;
use crate::vector::{self, Lane, RawKernel, Vector};

/// How the factors of matrix products and convolutions are rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Precision {
    /// Not at all.
    #[default]
    F32,
    /// To bf16, with sums in `f32`, wherever that is faster on this processor.
    Bf16,
}

/// Whether the processor has bf16 dot products, at the level in use.
pub fn has_bf16() -> bool {
    #[cfg(target_arch = "x86_64")]
    return crate::level() == crate::Level::Avx512 && is_x86_feature_detected!("avx512bf16");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

impl Precision {
    /// Whether to pair the operands of a product on `T`. Nothing else in this module may run unless this holds.
    pub(crate) fn paired<T: Lane>(self) -> bool {
        self == Self::Bf16 && has_bf16() && vector::dimensions::<T>().0 == 16
    }
}

/// Each method has the terms of a [`CopyMatrix`], for a target of the size that it names. An odd element out is
/// paired with zero.
impl<T: Lane> CopyMatrix<T> {
    /// Pairs each element with the one `partner` further on. The source's rows must be contiguous.
    pub(crate) unsafe fn pair_with(self, partner: isize) {
        // SAFETY: the caller meets its terms.
        unsafe { Rows { matrix: self, partner: Some(partner) }.dispatch() };
    }

    /// Pairs neighbouring columns, which halves their number. The source's rows must be contiguous.
    pub(crate) unsafe fn pair_columns(self) {
        // SAFETY: the caller meets its terms.
        unsafe { Columns(self).dispatch() };
    }

    /// Pairs neighbouring rows, which halves their number. The source's rows or its columns must be contiguous.
    pub(crate) unsafe fn pair_rows(self) {
        let Self { source, strides: [down, across], target, pitch, rows, columns } = self;
        // SAFETY: the parts below make up the two matrices, and the scratch holds the pairs of each column.
        unsafe {
            if across == 1 {
                Self { strides: [2 * down, 1], rows: rows / 2, ..self }.pair_with(down);
                let (source, target) =
                    (source.offset((rows - 1) as isize * down), target.wrapping_add(rows / 2 * pitch));
                Rows { matrix: Self { source, target, rows: rows % 2, ..self }, partner: None }.dispatch();
            } else {
                let line = rows.div_ceil(2).next_multiple_of(16);
                let mut turned = Scratch::new(columns * line);
                Self {
                    source,
                    strides: [across, down],
                    target: turned.as_mut_ptr(),
                    pitch: line,
                    rows: columns,
                    columns: rows,
                }
                .pair_columns();
                Self { source: turned.as_ptr(), strides: [1, line as isize], rows: rows.div_ceil(2), ..self }
                    .dispatch();
            }
        }
    }

    /// [`pair_rows`](Self::pair_rows) if `paired`, and else a plain copy.
    pub(crate) unsafe fn pack(self, paired: bool) {
        // SAFETY: the caller meets the terms of either.
        unsafe { if paired { self.pair_rows() } else { self.dispatch() } }
    }
}

struct Rows<T> {
    matrix: CopyMatrix<T>,
    partner: Option<isize>,
}

impl<T: Lane> RawKernel<T> for Rows<T> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        let CopyMatrix { source, strides: [down, _], target, pitch, rows, columns } = self.matrix;
        for row in 0..rows {
            for column in (0..columns).step_by(V::LANES) {
                // SAFETY: only elements of the matrices and their partners are touched, and `paired` held.
                unsafe {
                    let (source, lanes) = (source.offset(row as isize * down).add(column), columns - column);
                    let second =
                        if let Some(partner) = self.partner { zero.load(source.offset(partner), lanes) } else { zero };
                    let (low, high) = zero.load(source, lanes).interleave(second);
                    low.narrow(high).store(target.add(row * pitch + column), lanes);
                }
            }
        }
    }
}

struct Columns<T>(CopyMatrix<T>);

impl<T: Lane> RawKernel<T> for Columns<T> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        let CopyMatrix { source, strides: [down, _], target, pitch, rows, columns } = self.0;
        for row in 0..rows {
            for column in (0..columns).step_by(2 * V::LANES) {
                // SAFETY: only elements of the two matrices are touched, and `paired` held.
                unsafe {
                    let (source, left) = (source.offset(row as isize * down).add(column), columns - column);
                    let high = zero.load(source.wrapping_add(V::LANES), left.saturating_sub(V::LANES));
                    zero.load(source, left).narrow(high).store(target.add(row * pitch + column / 2), left.div_ceil(2));
                }
            }
        }
    }
}
