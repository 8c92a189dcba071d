//! Linear recurrences along one axis, of which running sums and products are special cases.

use bytemuck::Pod;

use crate::buffer::Scratch;
use crate::strided::TASK_ELEMENTS;
use crate::threads;

/// A number that is added up one element at a time. Integers wrap around.
pub trait Term: Pod + Send + Sync {
    /// The type in which running totals are carried.
    type Total: Term<Total = Self::Total>;

    /// The sum.
    fn plus(self, other: Self) -> Self;
    /// The product.
    fn times(self, other: Self) -> Self;
    /// Converts without loss.
    fn widen(self) -> Self::Total;
    /// Converts to the nearest value.
    fn narrow(total: Self::Total) -> Self;
}

macro_rules! terms {
    ($($type:ty, $total:ty, $plus:path, $times:path;)*) => {$(
        impl Term for $type {
            type Total = $total;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                $times(self, other)
            }

            #[inline(always)]
            fn widen(self) -> $total {
                self.into()
            }

            #[inline(always)]
            fn narrow(total: $total) -> Self {
                total as Self
            }
        }
    )*};
}

terms! {
    f32, f64, std::ops::Add::add, std::ops::Mul::mul;
    f64, f64, std::ops::Add::add, std::ops::Mul::mul;
    i64, i64, i64::wrapping_add, i64::wrapping_mul;
}

/// `target[i] = factors[i] * target[i - 1] + terms[i]` along the middle axis of `[outer, len, inner]`.
///
/// `initial` stands before the first position. Absent factors are ones, and absent terms zeros.
pub fn recurrence<T: Term>(
    factors: Option<&[T]>,
    terms: Option<&[T]>,
    initial: T,
    reverse: bool,
    sizes: [usize; 2],
    target: &mut [T],
) {
    match (factors, terms) {
        (Some(a), Some(b)) => run(initial, reverse, sizes, target, |h, i| a[i].widen().times(h).plus(b[i].widen())),
        (Some(a), None) => run(initial, reverse, sizes, target, |h, i| a[i].widen().times(h)),
        (None, Some(b)) => run(initial, reverse, sizes, target, |h, i| b[i].widen().plus(h)),
        (None, None) => target.fill(initial),
    }
}

fn run<T: Term>(
    initial: T,
    reverse: bool,
    [len, inner]: [usize; 2],
    target: &mut [T],
    step: impl Fn(T::Total, usize) -> T::Total + Sync,
) {
    if target.is_empty() {
        return;
    }
    let chunk = TASK_ELEMENTS.next_multiple_of(len * inner);
    let order = (0..len).map(|position| if reverse { len - 1 - position } else { position });
    threads::for_each_chunk(target, chunk, |task, target| {
        let mut totals = Scratch::<T::Total>::new(inner);
        for (row, start) in target.chunks_exact_mut(len * inner).zip((task * chunk..).step_by(len * inner)) {
            if inner == 1 {
                let mut total = initial.widen();
                for position in order.clone() {
                    total = step(total, start + position);
                    row[position] = T::narrow(total);
                }
                continue;
            }
            totals.fill(initial.widen());
            for first in order.clone().map(|position| position * inner) {
                for (column, (total, value)) in totals.iter_mut().zip(&mut row[first..]).enumerate() {
                    *total = step(*total, start + first + column);
                    *value = T::narrow(*total);
                }
            }
        }
    });
}

/// `target[i] = start + i * step`, each worked out in `f64`.
pub fn progression(start: f64, step: f64, target: &mut [f32]) {
    threads::for_each_chunk(target, TASK_ELEMENTS, |task, target| {
        let first = (task * TASK_ELEMENTS) as f64;
        target
            .iter_mut()
            .zip(0..)
            .for_each(|(value, i): (_, i32)| *value = (start + (first + f64::from(i)) * step) as f32);
    });
}
