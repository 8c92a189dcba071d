//! Linear recurrences along one axis, of which running sums and products are special cases.

use std::slice::from_raw_parts_mut;

use bytemuck::Pod;

use crate::buffer::Scratch;
use crate::strided::TASK_ELEMENTS;
use crate::threads::{self, Shared};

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
    /// The most columns that one piece carries along the axis.
    const WIDTH: usize = 512;
    if target.is_empty() {
        return;
    }
    let order = (0..len).map(|position| if reverse { len - 1 - position } else { position });
    let (across, per_task) = (inner.div_ceil(WIDTH), TASK_ELEMENTS.div_ceil(len * inner.min(WIDTH)));
    let (pieces, results) = (target.len() / (len * inner) * across, Shared::new(target));
    threads::for_each(pieces.div_ceil(per_task), |task| {
        let mut totals = Scratch::<T::Total>::new(inner.min(WIDTH));
        for piece in task * per_task..pieces.min((task + 1) * per_task) {
            let column = piece % across * WIDTH;
            let start = piece / across * len * inner + column;
            if inner == 1 {
                // SAFETY: this row of `target` belongs to this piece alone.
                let (row, mut total) = (unsafe { from_raw_parts_mut(results.at(start), len) }, initial.widen());
                for position in order.clone() {
                    total = step(total, start + position);
                    row[position] = T::narrow(total);
                }
                continue;
            }
            totals.fill(initial.widen());
            for first in order.clone().map(|position| start + position * inner) {
                // SAFETY: these columns of one row of `target` belong to this piece alone.
                let run = unsafe { from_raw_parts_mut(results.at(first), WIDTH.min(inner - column)) };
                for (offset, (total, value)) in totals.iter_mut().zip(run).enumerate() {
                    *total = step(*total, first + offset);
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
