//! Native vectors of `f32`.

use std::ops::Neg;
#[cfg(target_arch = "x86_64")]
use std::{arch::x86_64 as x86, mem::transmute_copy};

use fearless_simd::prelude::*;

use super::{Kernel, Lane, MAX_LANES, Vector, maths};
use crate::level::TOKEN;
use crate::{Number, number_operators};

#[derive(Clone, Copy)]
pub(crate) struct Floats<S: Simd>(pub(crate) S::f32s);

impl Lane for f32 {
    #[inline]
    fn dispatch<K: Kernel<Self>>(kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        return match *TOKEN {
            fearless_simd::Level::Avx512(simd) => run(simd, kernel),
            fearless_simd::Level::Avx2(simd) => run(simd, kernel),
            other => run(other.as_sse2().expect("x86-64 has SSE2"), kernel),
        };
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(*TOKEN, simd => run(simd, kernel))
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        value as f32
    }

    #[inline]
    fn from_index(index: u32) -> Self {
        index as f32
    }
}

#[inline]
fn run<S: Simd, K: Kernel<f32>>(simd: S, kernel: K) -> K::Output {
    simd.vectorize(
        #[inline(always)]
        || kernel.run(Floats::<S>(S::f32s::splat(simd, 0.0))),
    )
}

number_operators!(impl[S: Simd] Floats<S> { |Floats(a), Floats(b)|
    Add add => Floats(a + b);
    Sub sub => Floats(a - b);
    Mul mul => Floats(a * b);
    Div div => Floats(a / b);
});

impl<S: Simd> Neg for Floats<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

macro_rules! lanewise {
    ($($name:ident => $function:expr),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self) -> Self {
            Self($function(self.0))
        }
    )*};
}

impl<S: Simd> Number for Floats<S> {
    type Mask = S::mask32s;

    lanewise! {
        abs => SimdBase::abs,
        sqrt => SimdFloat::sqrt,
        floor => SimdFloat::floor,
        exp => maths::exp::<S>,
        exp_m1 => maths::exp_m1::<S>,
        ln => maths::ln::<S>,
        ln_1p => maths::ln_1p::<S>,
        tanh => maths::tanh::<S>,
        sin => maths::sine::<S, false>,
        cos => maths::sine::<S, true>,
    }

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        self.splat(value as f32)
    }

    #[inline(always)]
    fn powf(self, exponent: Self) -> Self {
        Self(maths::powf::<S>(self.0, exponent.0))
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(self.0.mul_add(factor.0, term.0))
    }

    #[inline(always)]
    fn mask_less(self, other: Self) -> Self::Mask {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn mask_less_equal(self, other: Self) -> Self::Mask {
        self.0.simd_le(other.0)
    }

    #[inline(always)]
    fn mask_equal(self, other: Self) -> Self::Mask {
        self.0.simd_eq(other.0)
    }

    #[inline(always)]
    fn blend(mask: Self::Mask, if_true: Self, if_false: Self) -> Self {
        Self(mask.select(if_true.0, if_false.0))
    }
}

/// All bits set in the first `count` of eight lanes.
///
/// # Safety
/// The processor must have AVX2, and `count` must be at most 8.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn first_of_eight(count: usize) -> x86::__m256i {
    static RAMP: [i32; 16] = [-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0];
    // SAFETY: eight lanes from an index of at most 8 are within `RAMP`.
    unsafe { x86::_mm256_loadu_si256(RAMP.as_ptr().add(8 - count).cast()) }
}

impl<S: Simd> Vector for Floats<S> {
    type Lane = f32;
    const LANES: usize = S::f32s::LEN;
    const REGISTERS: usize = if Self::LANES == 16 || cfg!(target_arch = "aarch64") { 32 } else { 16 };

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn first(self) -> f32 {
        self.0[0]
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> (Self, Self) {
        let (low, high) = self.0.interleave(other.0);
        (Self(low), Self(high))
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    unsafe fn narrow(self, high: Self) -> Self {
        assert!(Self::LANES == 16);
        // SAFETY: the vectors are AVX-512 registers, and the caller promises the instruction.
        unsafe { transmute_copy(&bf16::narrow(transmute_copy(&self), transmute_copy(&high))) }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    unsafe fn dot_pairs(self, factor: Self, sum: Self) -> Self {
        assert!(Self::LANES == 16);
        // SAFETY: as in `narrow`.
        unsafe { transmute_copy(&bf16::dot(transmute_copy(&self), transmute_copy(&factor), transmute_copy(&sum))) }
    }

    #[inline(always)]
    unsafe fn load(self, source: *const f32, count: usize) -> Self {
        // SAFETY: each branch reads only the lanes promised. On x86-64, native vectors of 16 lanes come only with an
        // AVX-512 token and of 8 with an AVX2 token, and they have the size of the register that they are copied to.
        unsafe {
            if count >= Self::LANES {
                return Self(S::f32s::from_slice(self.0.token(), std::slice::from_raw_parts(source, Self::LANES)));
            }
            #[cfg(target_arch = "x86_64")]
            {
                if Self::LANES == 16 {
                    let mask = ((1u32 << count) - 1) as u16;
                    return transmute_copy(&x86::_mm512_mask_loadu_ps(transmute_copy(&self), mask, source));
                } else if Self::LANES == 8 {
                    let mask = first_of_eight(count);
                    let (loaded, mask) = (x86::_mm256_maskload_ps(source, mask), x86::_mm256_castsi256_ps(mask));
                    return transmute_copy(&x86::_mm256_blendv_ps(transmute_copy(&self), loaded, mask));
                }
            }
            let mut lanes = self.0;
            for lane in 0..Self::LANES.min(MAX_LANES) {
                if lane < count {
                    lanes[lane] = *source.add(lane);
                }
            }
            Self(lanes)
        }
    }

    #[inline(always)]
    unsafe fn store(self, target: *mut f32, count: usize) {
        // SAFETY: as in `load`.
        unsafe {
            if count >= Self::LANES {
                return self.0.store_slice(std::slice::from_raw_parts_mut(target, Self::LANES));
            }
            #[cfg(target_arch = "x86_64")]
            if Self::LANES == 16 {
                let mask = ((1u32 << count) - 1) as u16;
                return x86::_mm512_mask_storeu_ps(target, mask, transmute_copy(&self));
            }
            // AVX2 has a masked store, but AMD processors take longer over it than over single lanes.
            for lane in 0..Self::LANES {
                if lane < count {
                    *target.add(lane) = self.0[lane];
                }
            }
        }
    }
}

/// These are assembly because an intrinsic cannot be inlined into code that was compiled without its feature, and the
/// AVX-512 level does not promise bf16.
#[cfg(target_arch = "x86_64")]
mod bf16 {
    use std::arch::asm;
    use std::arch::x86_64::__m512;

    #[inline]
    #[target_feature(enable = "avx512f")]
    pub(super) unsafe fn narrow(low: __m512, high: __m512) -> __m512 {
        let pairs;
        // SAFETY: the caller promises the instruction, which touches only these registers.
        unsafe {
            asm!("vcvtne2ps2bf16 {}, {}, {}", lateout(zmm_reg) pairs, in(zmm_reg) high, in(zmm_reg) low, options(pure, nomem, nostack, preserves_flags))
        };
        pairs
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    pub(super) unsafe fn dot(a: __m512, b: __m512, mut sum: __m512) -> __m512 {
        // SAFETY: as in `narrow`.
        unsafe {
            asm!("vdpbf16ps {}, {}, {}", inout(zmm_reg) sum, in(zmm_reg) a, in(zmm_reg) b, options(pure, nomem, nostack, preserves_flags))
        };
        sum
    }
}
