//! The vectors of AArch64, with and without its dot product.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::{Kernel, Packing, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Set {
    Widening,
    Dot,
}

impl Set {
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Widening].into_iter().chain(is_aarch64_feature_detected!("dotprod").then_some(Self::Dot))
    }

    /// # Safety
    /// The set must be [available](Self::available).
    pub unsafe fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "dotprod")]
        unsafe fn with_dot<K: Kernel>(kernel: K) -> K::Output {
            // SAFETY: the processor has the dot product.
            unsafe { kernel.run::<Neon<true>>() }
        }
        // SAFETY: NEON is part of AArch64, and the caller vouches for the dot product.
        unsafe {
            match self {
                Self::Widening => kernel.run::<Neon<false>>(),
                Self::Dot => with_dot(kernel),
            }
        }
    }
}

/// Its intrinsic is not stable.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sum: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "sdot {sum:v}.4s, {a:v}.16b, {b:v}.16b",
            sum = inout(vreg) sum,
            a = in(vreg) a,
            b = in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon<const DOT: bool>(int32x4_t);

impl<const DOT: bool> Vector for Neon<DOT> {
    const LANES: usize = 4;
    const REGISTERS: usize = 32;
    const PACKING: Packing = Packing::Signed;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        // SAFETY: NEON is part of AArch64.
        Self(unsafe { vdupq_n_s32(word) })
    }

    #[inline(always)]
    unsafe fn dot(self, x: Self, weights: Self) -> Self {
        // SAFETY: the caller vouches for the instructions.
        Self(unsafe {
            let (x, weights) = (vreinterpretq_s8_s32(x.0), vreinterpretq_s8_s32(weights.0));
            if DOT {
                sdot(self.0, x, weights)
            } else {
                // No weight is -128, so two products fit in 16 bits.
                let low = vmull_s8(vget_low_s8(x), vget_low_s8(weights));
                vpadalq_s16(self.0, vpaddq_s16(low, vmull_high_s8(x, weights)))
            }
        })
    }

    #[inline(always)]
    unsafe fn look_up(table: &[i8; 256], x: &[i8; 64]) -> [i8; 64] {
        let mut result = [0; 64];
        // SAFETY: NEON is part of AArch64, and each pointer is to a chunk of the size that is read or written.
        unsafe {
            for (x, result) in x.as_chunks::<16>().0.iter().zip(result.as_chunks_mut::<16>().0) {
                let (mut index, mut y) = (vld1q_u8(x.as_ptr().cast()), vdupq_n_s8(0));
                // An index beyond a quarter of the table leaves its lane as it was.
                for quarter in table.as_chunks::<64>().0 {
                    y = vqtbx4q_s8(y, vld1q_s8_x4(quarter.as_ptr()), index);
                    index = vsubq_u8(index, vdupq_n_u8(64));
                }
                vst1q_s8(result.as_mut_ptr(), y);
            }
        }
        result
    }
}
