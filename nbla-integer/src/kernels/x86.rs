//! The vectors of x86-64. Without VNNI, values are widened to 16 bits, because the product of bytes saturates.

use std::arch::x86_64::*;
use std::mem::transmute;

use nbla_cpu::Level;

use super::{Kernel, Packing, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Set {
    Sse2,
    Avx2,
    AvxVnni,
    Avx512,
}

impl Set {
    pub fn available() -> impl Iterator<Item = Self> {
        let level = nbla_cpu::level();
        // Where AVX2 was asked for in place of AVX-512, it is AVX2 alone.
        let is_capped = level < Level::Avx512 && is_x86_feature_detected!("avx512f");
        let has_bytes = is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512vbmi");
        let sets = [
            (Self::Sse2, true),
            (Self::Avx2, level >= Level::Avx2),
            (Self::AvxVnni, level >= Level::Avx2 && !is_capped && is_x86_feature_detected!("avxvnni")),
            (Self::Avx512, level >= Level::Avx512 && has_bytes),
        ];
        sets.into_iter().filter_map(|(set, present)| present.then_some(set))
    }

    /// # Safety
    /// The set must be [available](Self::available).
    pub unsafe fn run<K: Kernel>(self, kernel: K) -> K::Output {
        macro_rules! with {
            ($features:literal, $vector:ty) => {{
                #[target_feature(enable = $features)]
                unsafe fn run<K: Kernel>(kernel: K) -> K::Output {
                    // SAFETY: the processor has these features, which are the vector's.
                    unsafe { kernel.run::<$vector>() }
                }
                // SAFETY: the caller vouches for the features.
                unsafe { run(kernel) }
            }};
        }
        match self {
            Self::Sse2 => with!("sse2", Sse2),
            Self::Avx2 => with!("avx2", Avx2<false>),
            Self::AvxVnni => with!("avx2,avxvnni", Avx2<true>),
            Self::Avx512 => with!("avx512f,avx512bw,avx512vl,avx512vnni,avx512vbmi", Avx512),
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Sse2(__m128i);

impl Vector for Sse2 {
    const LANES: usize = 4;
    const REGISTERS: usize = 16;
    const PACKING: Packing = Packing::Pairs;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        Self(unsafe { _mm_set1_epi32(word) })
    }

    #[inline(always)]
    unsafe fn dot(self, x: Self, weights: Self) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        Self(unsafe { _mm_add_epi32(self.0, _mm_madd_epi16(x.0, weights.0)) })
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2<const VNNI: bool>(__m256i);

impl<const VNNI: bool> Vector for Avx2<VNNI> {
    const LANES: usize = 8;
    const REGISTERS: usize = 16;
    const PACKING: Packing = if VNNI { Packing::Offset } else { Packing::Pairs };

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        // SAFETY: the caller vouches for the instructions.
        Self(unsafe { _mm256_set1_epi32(word) })
    }

    #[inline(always)]
    unsafe fn dot(self, x: Self, weights: Self) -> Self {
        // SAFETY: the caller vouches for the instructions.
        Self(unsafe {
            if VNNI {
                _mm256_dpbusd_avx_epi32(self.0, x.0, weights.0)
            } else {
                _mm256_add_epi32(self.0, _mm256_madd_epi16(x.0, weights.0))
            }
        })
    }

    /// A shuffle reads 16 entries, and gives zero where the top bit of its index is set. So row `r` of the table
    /// answers the lower half and row `r + 8` the upper, wherever the other three bits equal `r`.
    #[inline(always)]
    unsafe fn look_up(table: &[i8; 256], x: &[i8; 64]) -> [i8; 64] {
        // SAFETY: the caller vouches for the instructions, and the types have the same sizes and take any bits.
        unsafe {
            let (rows, mut halves) =
                (transmute::<[i8; 256], [__m128i; 16]>(*table), transmute::<[i8; 64], [__m256i; 2]>(*x));
            for x in &mut halves {
                let (upper, row) =
                    (_mm256_xor_si256(*x, _mm256_set1_epi8(-128)), _mm256_and_si256(*x, _mm256_set1_epi8(0x70)));
                let mut y = _mm256_setzero_si256();
                for r in 0..8 {
                    let low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(rows[r]), *x);
                    let high = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(rows[r + 8]), upper);
                    let chosen = _mm256_cmpeq_epi8(row, _mm256_set1_epi8(16 * r as i8));
                    y = _mm256_blendv_epi8(y, _mm256_or_si256(low, high), chosen);
                }
                *x = y;
            }
            transmute(halves)
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const LANES: usize = 16;
    const REGISTERS: usize = 32;
    const PACKING: Packing = Packing::Offset;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        // SAFETY: the caller vouches for the instructions.
        Self(unsafe { _mm512_set1_epi32(word) })
    }

    #[inline(always)]
    unsafe fn dot(self, x: Self, weights: Self) -> Self {
        // SAFETY: the caller vouches for the instructions.
        Self(unsafe { _mm512_dpbusd_epi32(self.0, x.0, weights.0) })
    }

    #[inline(always)]
    unsafe fn look_up(table: &[i8; 256], x: &[i8; 64]) -> [i8; 64] {
        // SAFETY: the caller vouches for the instructions, and the types have the same sizes and take any bits.
        unsafe {
            let ([a, b, c, d], x) = (transmute::<[i8; 256], [__m512i; 4]>(*table), transmute::<[i8; 64], __m512i>(*x));
            let (low, high) = (_mm512_permutex2var_epi8(a, x, b), _mm512_permutex2var_epi8(c, x, d));
            transmute(_mm512_mask_blend_epi8(_mm512_movepi8_mask(x), low, high))
        }
    }
}
