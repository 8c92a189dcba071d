//! The elementwise operations that a formula cannot express exactly.

use super::copy::{narrow, widen};
use crate::{Array, DType, OrRaise, Spec};

fn on_integers(a: &Array, b: &Array, operation: impl Fn(i128, i128) -> i128) -> Array {
    let spec = Spec::broadcast(&[a.spec(), b.spec()]).or_raise();
    let [mut a, b] = [a, b].map(|operand| widen(&operand.broadcast_to(&spec.shape)));
    a.iter_mut().zip(b.iter()).for_each(|(a, &b)| *a = operation(*a, b));
    narrow(&a, &spec)
}

/// The remainder of `a / b`, with the sign of `b` if `floored` and otherwise of `a`. An integer zero gives zero.
pub fn remainder(a: &Array, b: &Array, floored: bool) -> Array {
    fn finish<T: Copy + Default + PartialOrd + std::ops::Add<Output = T>>(rest: T, b: T, floored: bool) -> T {
        let zero = T::default();
        if floored && rest != zero && (rest < zero) != (b < zero) { rest + b } else { rest }
    }
    let spec = Spec::broadcast(&[a.spec(), b.spec()]).or_raise();
    if !spec.dtype.is_float() {
        return on_integers(a, b, |a, b| finish(a.checked_rem(b).unwrap_or(0), b, floored));
    }
    let [a, b] = [a, b].map(|operand| operand.cast(DType::F64).broadcast_to(&spec.shape).contiguous());
    let [a, b] = [&a, &b].map(Array::elements::<f64>);
    Array::from_fn(&spec.shape, |i| finish(a[i] % b[i], b[i], floored)).cast(spec.dtype)
}

/// Shifts integers by counts that are not negative. A signed one keeps its sign when it moves right.
pub fn shift_bits(x: &Array, counts: &Array, left: bool) -> Array {
    on_integers(x, counts, |x, count| if left { x << count.clamp(0, 64) } else { x >> count.clamp(0, 64) })
}
