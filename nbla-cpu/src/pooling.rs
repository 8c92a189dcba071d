//! Pooling of channels-last images.

use crate::product::Pair;
use crate::threads::Shared;
use crate::vector::{Lane, Vector};
use crate::window::{Direction, Pixel, Windows, for_each_pixel};

fn check(windows: &Windows, direction: Direction, channels: usize, source: usize, target: usize) {
    let (sources, targets) = windows.pixels(direction);
    assert_eq!((source, target), (sources * channels, targets * channels));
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
    unsafe { for_each_pixel(windows, direction, channels, kernel) }
}

/// Writes the maximum of each window, and the number of the first tap that holds it. NaN counts as the greatest.
pub fn maximum<T: Lane>(windows: Windows, channels: usize, source: &[T], target: &mut [T], winners: &mut [T]) {
    check(&windows, Direction::Forward, channels, source.len(), target.len());
    assert_eq!(winners.len(), target.len());
    let kernel = Maximum { source, target: Shared::new(target), winners: Shared::new(winners) };
    // SAFETY: the sizes were checked.
    unsafe { for_each_pixel(windows, Direction::Forward, channels, kernel) }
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
    assert_eq!(winners.len(), windows.pixels(Direction::Forward).1 * channels);
    let kernel = Select { source, winners, target: Shared::new(target), direction };
    // SAFETY: the sizes were checked.
    unsafe { for_each_pixel(windows, direction, channels, kernel) }
}

#[derive(Clone, Copy)]
struct Sum<'a, T> {
    source: &'a [T],
    target: Shared<T>,
    scale: T,
}

impl<T: Lane> Pixel<T> for Sum<'_, T> {
    #[inline(always)]
    unsafe fn compute<V: Vector<Lane = T>>(
        self,
        zero: V,
        [source, target, _]: [usize; 3],
        taps: &[Pair],
        lanes: usize,
    ) {
        let mut sum = zero;
        // SAFETY: the caller promises the offsets.
        unsafe {
            for tap in taps {
                sum = sum + zero.load(self.source.as_ptr().add(source + tap.from as usize), lanes);
            }
            (sum * zero.splat(self.scale)).store(self.target.at(target), lanes);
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
    unsafe fn compute<V: Vector<Lane = T>>(
        self,
        zero: V,
        [source, target, _]: [usize; 3],
        taps: &[Pair],
        lanes: usize,
    ) {
        let (mut best, mut winner) = (zero.constant(f64::NEG_INFINITY), zero);
        // SAFETY: the caller promises the offsets.
        unsafe {
            // Going backwards, a tap wins unless it is less than the best so far, so ties go to the first.
            for tap in taps.iter().rev() {
                let value = zero.load(self.source.as_ptr().add(source + tap.from as usize), lanes);
                let number = zero.splat(T::from_index(tap.to));
                let (ahead, ordered) = (value.greater_equal(best), value.equal(value));
                winner = ordered.select(ahead.select(number, winner), number);
                best = ordered.select(ahead.select(value, best), value);
            }
            best.store(self.target.at(target), lanes);
            winner.store(self.winners.at(target), lanes);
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
    unsafe fn compute<V: Vector<Lane = T>>(
        self,
        zero: V,
        [source, target, _]: [usize; 3],
        taps: &[Pair],
        lanes: usize,
    ) {
        let mut sum = zero;
        // SAFETY: the caller promises the offsets, and `winners` has the size of the windows' output.
        unsafe {
            for tap in taps {
                let source = source + tap.from as usize;
                let winner = zero.load(self.winners.as_ptr().add(self.direction.order(source, target).1), lanes);
                let value = zero.load(self.source.as_ptr().add(source), lanes);
                sum = sum + winner.equal(zero.splat(T::from_index(tap.to))).select(value, zero);
            }
            sum.store(self.target.at(target), lanes);
        }
    }
}
