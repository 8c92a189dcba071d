//! The elementwise operations that a formula cannot express exactly.

use bytemuck::Pod;
use nbla_cpu::threads;

use crate::{Array, DType, OrRaise, Spec};

/// Applies `operation` to the operands, broadcast together and converted to `dtype`, whose Rust type is `T`.
fn zip<T: Pod + Send + Sync>(a: &Array, b: &Array, dtype: DType, operation: impl Fn(T, T) -> T + Sync) -> Array {
    const RUN: usize = 1 << 14;
    let spec = Spec::broadcast(&[a.spec(), b.spec()]).or_raise();
    let mut target = Array::allocate(Spec::new(&spec.shape, dtype));
    let operands = [a, b].map(|operand| operand.cast(dtype).broadcast_to(&spec.shape).contiguous());
    let [a, b] = operands.each_ref().map(Array::elements::<T>);
    threads::for_each_chunk(target.elements_mut(), RUN, |run, target| {
        let pairs = a[run * RUN..].iter().zip(&b[run * RUN..]);
        target.iter_mut().zip(pairs).for_each(|(result, (&a, &b))| *result = operation(a, b));
    });
    target.cast(spec.dtype)
}

/// The remainder of `a / b`, with the sign of `b` if `floored` and otherwise of `a`. An integer zero gives zero.
pub fn remainder(a: &Array, b: &Array, floored: bool) -> Array {
    fn finish<T: Copy + Default + PartialOrd + std::ops::Add<Output = T>>(rest: T, b: T, floored: bool) -> T {
        let zero = T::default();
        if floored && rest != zero && (rest < zero) != (b < zero) { rest + b } else { rest }
    }
    /// While the quotient has at most 24 bits, `f64` holds every step exactly, and `%` is far slower.
    fn single(a: f32, b: f32) -> f32 {
        let quotient = f64::from(a) / f64::from(b);
        if quotient.abs() < f64::from(1 << 24) && b.is_finite() {
            ((f64::from(a) - f64::from(quotient as i32) * f64::from(b)) as f32).copysign(a)
        } else {
            a % b
        }
    }
    match a.dtype() {
        DType::F64 => zip(a, b, DType::F64, |a: f64, b| finish(a % b, b, floored)),
        DType::U64 => zip(a, b, DType::U64, |a: u64, b| a.checked_rem(b).unwrap_or(0)),
        dtype if dtype.is_float() => zip(a, b, DType::F32, |a, b| finish(single(a, b), b, floored)),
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
