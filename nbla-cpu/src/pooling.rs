//! Pooling of channels-last images.

use crate::strided::count;
use crate::threads::Shared;
use crate::vector::{Lane, Vector};
use crate::window::{Direction, Pixel, Place, TOGETHER, Windows, for_each_pixel};

fn check(windows: &Windows, direction: Direction, channels: usize, source: usize, target: usize) {
    let (sources, targets) = windows.pixels(direction);
    assert_eq!((source, target), (count(&[sources, channels]), count(&[targets, channels])));
}

/// Writes the sum of each window times `scale`. Transposed, that is the gradient of the same.
pub fn sum<T: Lane>(
    windows: Windows,
    direction: Direction,
    channels: usize,
    scale: f64,
    source: &[T],
    target: &mut [T],
) {
    check(&windows, direction, channels, source.len(), target.len());
    let kernel = Sum { source, target: Shared::new(target), scale: T::from_f64(scale) };
    // SAFETY: the sizes were checked.
    unsafe { for_each_pixel(windows, direction, channels, source, kernel) }
}

/// Writes the maximum of each window, and the number of the first tap that holds it. NaN counts as the greatest.
pub fn maximum<T: Lane>(windows: Windows, channels: usize, source: &[T], target: &mut [T], winners: &mut [T]) {
    check(&windows, Direction::Forward, channels, source.len(), target.len());
    assert_eq!(winners.len(), target.len());
    let kernel = Maximum { source, target: Shared::new(target), winners: Shared::new(winners) };
    // SAFETY: the sizes were checked.
    unsafe { for_each_pixel(windows, Direction::Forward, channels, source, kernel) }
}

/// Writes the element of each window that `winners` names. Transposed, that is the gradient of [`maximum`].
pub fn select<T: Lane>(
    windows: Windows,
    direction: Direction,
    channels: usize,
    source: &[T],
    winners: &[T],
    target: &mut [T],
) {
    check(&windows, direction, channels, source.len(), target.len());
    assert_eq!(winners.len(), count(&[windows.pixels(Direction::Forward).1, channels]));
    let kernel = Select { source, winners, target: Shared::new(target), direction };
    // SAFETY: the sizes were checked.
    unsafe { for_each_pixel(windows, direction, channels, source, kernel) }
}

#[derive(Clone, Copy)]
struct Sum<'a, T> {
    source: &'a [T],
    target: Shared<T>,
    scale: T,
}

impl<T: Lane> Pixel<T> for Sum<'_, T> {
    #[inline(always)]
    unsafe fn compute<V: Vector<Lane = T>>(self, zero: V, place: Place) {
        let (mut sums, scale) = ([zero; TOGETHER], zero.splat(self.scale));
        // SAFETY: the caller promises the offsets.
        unsafe {
            for tap in place.taps {
                for (i, sum) in sums.iter_mut().enumerate() {
                    *sum = place.read(zero, self.source, i, tap).mul_add(scale, *sum);
                }
            }
            place.write(sums, self.target);
        }
    }
}

#[derive(Clone, Copy)]
struct Maximum<'a, T> {
    source: &'a [T],
    target: Shared<T>,
    winners: Shared<T>,
}

impl<T: Lane> Pixel<T> for Maximum<'_, T> {
    #[inline(always)]
    unsafe fn compute<V: Vector<Lane = T>>(self, zero: V, place: Place) {
        let (mut best, mut winners) = ([zero.constant(f64::NEG_INFINITY); TOGETHER], [zero; TOGETHER]);
        // SAFETY: the caller promises the offsets.
        unsafe {
            // Going backwards, a tap wins unless it is less than the best so far, so ties go to the first.
            for tap in place.taps.iter().rev() {
                let number = zero.splat(T::from_index(tap.to));
                for i in 0..TOGETHER {
                    let value = place.read(zero, self.source, i, tap);
                    let (ahead, ordered) = (value.greater_equal(best[i]), value.equal(value));
                    winners[i] = ordered.select(ahead.select(number, winners[i]), number);
                    best[i] = ordered.select(ahead.select(value, best[i]), value);
                }
            }
            place.write(best, self.target);
            place.write(winners, self.winners);
        }
    }
}

#[derive(Clone, Copy)]
struct Select<'a, T> {
    source: &'a [T],
    winners: &'a [T],
    target: Shared<T>,
    direction: Direction,
}

impl<T: Lane> Pixel<T> for Select<'_, T> {
    #[inline(always)]
    unsafe fn compute<V: Vector<Lane = T>>(self, zero: V, place: Place) {
        let mut sums = [zero; TOGETHER];
        // SAFETY: the caller promises the offsets, and `winners` has the size of the windows' output.
        unsafe {
            for tap in place.taps {
                let number = zero.splat(T::from_index(tap.to));
                for (i, sum) in sums.iter_mut().enumerate() {
                    let output = self.direction.order(place.sources[i] + tap.from as usize, place.targets[i]).1;
                    let winner = zero.load(self.winners.as_ptr().add(output + place.channel), place.lanes);
                    *sum = *sum + winner.equal(number).select(place.read(zero, self.source, i, tap), zero);
                }
            }
            place.write(sums, self.target);
        }
    }
}
