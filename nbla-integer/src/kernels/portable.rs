//! The vector of processors that have no other.

use super::{Packing, Vector};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Portable([i32; 4]);

impl Vector for Portable {
    const LANES: usize = 4;
    const REGISTERS: usize = 16;
    const PACKING: Packing = Packing::Signed;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        Self([word; 4])
    }

    #[inline(always)]
    unsafe fn dot(self, x: Self, weights: Self) -> Self {
        let [x, weights]: [[[i8; 4]; 4]; 2] = bytemuck::cast([x.0, weights.0]);
        let term = |lane: usize, at: usize| i32::from(x[lane][at]) * i32::from(weights[lane][at]);
        Self(std::array::from_fn(|lane| (0..4).fold(self.0[lane], |sum, at| sum.wrapping_add(term(lane, at)))))
    }
}
