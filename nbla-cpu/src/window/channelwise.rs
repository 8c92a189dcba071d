//! Drives kernels in which each channel of a target pixel depends on the same channel of its window.

use super::{Direction, Region, Tiling, Windows};
use crate::product::Pair;
use crate::strided::TASK_ELEMENTS;
use crate::threads::{self, Shared};
use crate::vector::{Lane, RawKernel, Vector};

/// Pixels that are computed together, so that they share the work of each tap and hide one another's latency.
pub(crate) const TOGETHER: usize = 4;

/// One vector of channels in each of a few pixels that have the same taps. A pixel may be there twice.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    /// The offsets that the taps count from, and the target's.
    pub sources: [usize; TOGETHER],
    pub targets: [usize; TOGETHER],
    pub channel: usize,
    pub lanes: usize,
    pub taps: &'a [Pair],
}

/// What to do at each place.
pub(crate) trait Pixel<T>: Copy + Sync {
    /// # Safety
    /// The offsets must be within the arrays, and no other thread may use the target's lanes.
    unsafe fn compute<V: Vector<Lane = T>>(self, zero: V, place: Place);
}

/// # Safety
/// The arrays behind `pixel` must have the sizes that `windows` and `channels` give.
pub(crate) unsafe fn for_each_pixel<T: Lane>(
    windows: Windows,
    direction: Direction,
    channels: usize,
    source: &[T],
    pixel: impl Pixel<T>,
) {
    let (sources, targets) = windows.pixels(direction);
    if targets * channels > 0 {
        let pixels = 2 * TASK_ELEMENTS / (channels.max(8) * sources.div_ceil(targets).max(1));
        let tiling = Tiling::new(windows, direction, pixels.max(16));
        threads::for_each_with(tiling.len(), Region::default, |region, index| {
            tiling.visit(index, [channels; 2], region);
            region.prefetch(source, channels);
            // SAFETY: the caller promises the sizes, and regions are disjoint in the target.
            unsafe { Pixels { region, channels, pixel }.dispatch() };
        });
    }
}

struct Pixels<'a, P> {
    region: &'a Region,
    channels: usize,
    pixel: P,
}

impl<T: Lane, P: Pixel<T>> RawKernel<T> for Pixels<'_, P> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        let Self { region, channels, pixel: kernel } = self;
        for (pixels, taps) in region.classes() {
            for pixels in pixels.chunks(TOGETHER) {
                let mut place = Place { sources: [0; _], targets: [0; _], channel: 0, lanes: V::LANES, taps };
                for i in 0..TOGETHER {
                    let pixel = pixels[i.min(pixels.len() - 1)];
                    place.sources[i] = region.source * channels + pixel.from as usize;
                    place.targets[i] = region.target * channels + pixel.to as usize;
                }
                // SAFETY: a region's offsets are within the images, and regions are disjoint in the target.
                unsafe {
                    while place.channel + V::LANES <= channels {
                        kernel.compute(zero, place);
                        place.channel += V::LANES;
                    }
                    if place.channel < channels {
                        kernel.compute(zero, Place { lanes: channels % V::LANES, ..place });
                    }
                }
            }
        }
    }
}

impl Place<'_> {
    /// The lanes of pixel `i` at `tap`.
    ///
    /// # Safety
    /// As for [`Pixel::compute`].
    #[inline(always)]
    pub(crate) unsafe fn read<V: Vector>(&self, zero: V, source: &[V::Lane], i: usize, tap: &Pair) -> V {
        // SAFETY: the caller promises the offsets.
        unsafe { zero.load(source.as_ptr().add(self.channel + tap.from as usize).add(self.sources[i]), self.lanes) }
    }

    /// Stores the lanes of every pixel.
    ///
    /// # Safety
    /// As for [`Pixel::compute`].
    #[inline(always)]
    pub(crate) unsafe fn write<V: Vector>(&self, values: [V; TOGETHER], target: Shared<V::Lane>) {
        for (value, offset) in values.iter().zip(self.targets) {
            // SAFETY: the caller promises the offsets.
            unsafe { value.store(target.at(offset + self.channel), self.lanes) };
        }
    }
}
