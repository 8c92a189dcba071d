//! The elementwise operations that a formula cannot express exactly.

use bytemuck::Pod;
use nbla_cpu::threads;

use crate::{Array, DType, OrRaise, Spec};

fn zip<T: Pod + Send + Sync>(a: &Array, b: &Array, dtype: DType, operation: impl Fn(T, T) -> T + Sync) -> Array {
    zip_runs(a, b, dtype, |a, b, target| target.iter_mut().zip(a).zip(b).for_each(|((y, &a), &b)| *y = operation(a, b)))
}

/// Applies `operation` to runs of the operands, broadcast together and converted to `dtype`, whose Rust type is `T`.
fn zip_runs<T: Pod + Send + Sync>(
    a: &Array,
    b: &Array,
    dtype: DType,
    operation: impl Fn(&[T], &[T], &mut [T]) + Sync,
) -> Array {
    const RUN: usize = 1 << 14;
    let spec = Spec::broadcast(&[a.spec(), b.spec()]).or_raise();
    let mut target = Array::allocate(Spec::new(&spec.shape, dtype));
    let operands = [a, b].map(|operand| operand.cast(dtype).broadcast_to(&spec.shape).contiguous());
    let [a, b] = operands.each_ref().map(Array::elements::<T>);
    threads::for_each_chunk(target.elements_mut(), RUN, |run, target| {
        operation(&a[run * RUN..], &b[run * RUN..], target)
    });
    target.cast(spec.dtype)
}

/// `a % b` without a branch while the quotient has at most 24 bits, so that `f64` holds each step exactly. Else NaN.
#[inline(always)]
fn quick_remainder(a: f32, b: f32) -> f32 {
    /// Adding this and taking it away rounds to a whole number.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let (size, divisor) = (f64::from(a.abs()), f64::from(b.abs()));
    let quotient = size / divisor;
    let rest = size - (quotient + ROUNDER - ROUNDER) * divisor;
    let rest = rest + if rest < 0.0 { divisor } else { 0.0 };
    (if quotient < f64::from(1 << 24) { rest } else { f64::NAN } as f32).copysign(a)
}

/// The remainder of `a / b`, with the sign of `b` if `floored` and otherwise of `a`. An integer zero gives zero.
pub fn remainder(a: &Array, b: &Array, floored: bool) -> Array {
    fn finish<T: Copy + Default + PartialOrd + std::ops::Add<Output = T>>(rest: T, b: T, floored: bool) -> T {
        let zero = T::default();
        if floored && rest != zero && (rest < zero) != (b < zero) { rest + b } else { rest }
    }
    match a.dtype() {
        DType::F64 => zip(a, b, DType::F64, |a: f64, b| finish(a % b, b, floored)),
        DType::U64 => zip(a, b, DType::U64, |a: u64, b| a.checked_rem(b).unwrap_or(0)),
        dtype if dtype.is_float() => zip_runs(a, b, DType::F32, |a: &[f32], b, target| {
            target.iter_mut().zip(a).zip(b).for_each(|((rest, &a), &b)| *rest = quick_remainder(a, b));
            if floored || target.iter().fold(false, |any, rest| any | rest.is_nan()) {
                let exact = |rest: f32, a, b| finish(if rest.is_nan() { a % b } else { rest }, b, floored);
                target.iter_mut().zip(a).zip(b).for_each(|((rest, &a), &b)| *rest = exact(*rest, a, b));
            }
        }),
        _ => zip(a, b, DType::I64, |a: i64, b| finish(a.checked_rem(b).unwrap_or(0), b, floored)),
    }
}

/// Shifts integers. A signed one keeps its sign when it moves right, and a negative count shifts every bit out.
pub fn shift_bits(x: &Array, counts: &Array, left: bool) -> Array {
    macro_rules! shift {
        ($dtype:ident $type:ty) => {
            zip(x, counts, DType::$dtype, |x: $type, count| {
                let count = u32::try_from(count).unwrap_or(u32::MAX);
                if left { x.unbounded_shl(count) } else { x.unbounded_shr(count) }
            })
        };
    }
    match x.dtype() {
        DType::U64 | DType::U32 => shift!(U64 u64),
        DType::I64 => shift!(I64 i64),
        _ => shift!(I32 i32),
    }
}
