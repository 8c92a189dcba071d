//! The vectors that kernels are generic over, and the dispatch to the best of them.

mod maths;
mod scalar;
mod simd;

use bytemuck::Pod;

use crate::Number;
use sealed::Sealed;

mod sealed {
    /// Unsafe code trusts what lanes and vectors say of themselves, so no other crate may implement them.
    pub trait Sealed {}

    impl Sealed for f32 {}
    impl Sealed for f64 {}
    impl Sealed for i128 {}
    impl<T> Sealed for super::scalar::Scalar<T> {}
    impl<S: fearless_simd::Simd> Sealed for super::simd::Floats<S> {}
}

/// The most lanes that any vector has.
pub(crate) const MAX_LANES: usize = 16;

/// A type that kernels compute in: `f32` (SIMD), `f64`, or `i128`, which holds every integer dtype exactly.
pub trait Lane: Sealed + Pod + Send + Sync + PartialOrd + std::ops::Add<Output = Self> {
    /// Runs `kernel` with the best vector of this type.
    fn dispatch<K: Kernel<Self>>(kernel: K) -> K::Output;
    /// The nearest value.
    fn from_f64(value: f64) -> Self;
    /// The nearest value.
    fn from_index(index: u32) -> Self;
}

/// Code to compile once for each vector type.
pub trait Kernel<T> {
    /// What the kernel returns.
    type Output;

    /// The body. It and all that it calls on vectors must be `#[inline(always)]`, which rules out closures.
    fn run<V: Vector<Lane = T>>(self, zero: V) -> Self::Output;
}

/// A [`Kernel`] that holds raw pointers or offset tables, and so is sound only on the terms that its type states.
pub(crate) trait RawKernel<T: Lane, Output = ()>: Sized {
    /// # Safety
    /// As for [`dispatch`](Self::dispatch).
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) -> Output;

    /// Runs it with the best vector of `T`.
    ///
    /// # Safety
    /// Its type's terms must hold.
    #[inline]
    unsafe fn dispatch(self) -> Output {
        struct Promised<K, Output>(K, std::marker::PhantomData<Output>);
        impl<T: Lane, K: RawKernel<T, Output>, Output> Kernel<T> for Promised<K, Output> {
            type Output = Output;

            #[inline(always)]
            fn run<V: Vector<Lane = T>>(self, zero: V) -> Output {
                // SAFETY: only `dispatch` makes one of these.
                unsafe { self.0.run(zero) }
            }
        }
        T::dispatch(Promised(self, std::marker::PhantomData))
    }
}

/// A register of lanes. Holding one proves that the processor has its instructions, so constructors take `self`.
pub trait Vector: Sealed + Number {
    /// The type of one lane.
    type Lane: Lane;
    /// The number of lanes, a power of two.
    const LANES: usize;
    /// How many such registers the processor has.
    const REGISTERS: usize;

    /// `value` in every lane.
    fn splat(self, value: Self::Lane) -> Self;
    /// The first lane.
    fn first(self) -> Self::Lane;
    /// The lanes of both in turn: the first half of that sequence, and the second.
    fn interleave(self, other: Self) -> (Self, Self);

    /// Reads `count` lanes, or all if there are fewer, and takes the rest from `self`.
    ///
    /// # Safety
    /// Those lanes must be readable at `source`.
    unsafe fn load(self, source: *const Self::Lane, count: usize) -> Self;

    /// Writes `count` lanes, or all if there are fewer.
    ///
    /// # Safety
    /// Those lanes must be writable at `target`.
    unsafe fn store(self, target: *mut Self::Lane, count: usize);

    /// Rounds the lanes of `self` and then of `high` to bf16, two to a lane.
    ///
    /// # Safety
    /// The vector must be one of AVX-512, and [`has_bf16`](crate::has_bf16) must hold.
    unsafe fn narrow(self, high: Self) -> Self {
        let _ = high;
        unreachable!("this vector has no bf16 instructions")
    }

    /// Adds to each lane of `sum` the two products of the bf16 pairs in `self` and `factor`.
    ///
    /// # Safety
    /// As for [`narrow`](Self::narrow).
    unsafe fn dot_pairs(self, factor: Self, sum: Self) -> Self {
        let _ = (factor, sum);
        unreachable!("this vector has no bf16 instructions")
    }

    /// Reads the start of `source`, and takes any lanes beyond its end from `self`.
    #[inline(always)]
    fn read(self, source: &[Self::Lane]) -> Self {
        // SAFETY: no more lanes are read than the slice has.
        unsafe { self.load(source.as_ptr(), source.len()) }
    }

    /// Writes as many lanes as fit to the start of `target`.
    #[inline(always)]
    fn write(self, target: &mut [Self::Lane]) {
        // SAFETY: no more lanes are written than the slice has.
        unsafe { self.store(target.as_mut_ptr(), target.len()) }
    }
}

/// The number of lanes and of registers that kernels on `T` run with.
pub(crate) fn dimensions<T: Lane>() -> (usize, usize) {
    struct Ask;
    impl<T> Kernel<T> for Ask {
        type Output = (usize, usize);

        fn run<V: Vector>(self, _: V) -> (usize, usize) {
            (V::LANES, V::REGISTERS)
        }
    }
    T::dispatch(Ask)
}

/// Asks for the cache line at `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Streams `len` elements into the cache, ahead of a kernel whose order of reads the processor would not foresee.
#[inline]
pub(crate) fn prefetch_run<T>(start: *const T, len: usize) {
    /// More would push its own beginning out of the second-level cache.
    const MOST: usize = 512 << 10;
    (0..MOST.min(len * size_of::<T>())).step_by(64).for_each(|byte| prefetch(start.wrapping_byte_add(byte)));
}
