//! Drives kernels in which each channel of a target pixel depends on the same channel of its window.

use super::{Direction, Region, Tiling, Windows};
use crate::product::Pair;
use crate::strided::TASK_ELEMENTS;
use crate::threads;
use crate::vector::{Kernel, Lane, Vector};

/// What to do for one vector of channels.
pub(crate) trait Pixel<T>: Copy + Sync {
    /// Computes `lanes` channels. `at` is the offset that `taps` count from, the target offset, and the first channel.
    ///
    /// # Safety
    /// The offsets must be within the arrays, and no other thread may use the target's lanes.
    unsafe fn compute<V: Vector<Lane = T>>(self, zero: V, at: [usize; 3], taps: &[Pair], lanes: usize);
}

/// # Safety
/// The arrays behind `pixel` must have the sizes that `windows` and `channels` give.
pub(crate) unsafe fn for_each_pixel<T: Lane>(
    windows: Windows,
    direction: Direction,
    channels: usize,
    pixel: impl Pixel<T>,
) {
    let (sources, targets) = windows.pixels(direction);
    if targets * channels > 0 {
        let pixels = 2 * TASK_ELEMENTS / (channels.max(8) * sources.div_ceil(targets).max(1));
        let tiling = Tiling::new(windows, direction, pixels.max(16));
        threads::for_each_with(tiling.len(), Region::default, |region, index| {
            tiling.visit(index, [channels; 2], region);
            T::dispatch(Pixels { region, channels, pixel });
        });
    }
}

struct Pixels<'a, P> {
    region: &'a Region,
    channels: usize,
    pixel: P,
}

impl<T, P: Pixel<T>> Kernel<T> for Pixels<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Lane = T>>(self, zero: V) {
        let Self { region, channels, pixel: kernel } = self;
        let whole = channels - channels % V::LANES;
        for (pixels, taps) in region.classes() {
            for pixel in pixels {
                let source = region.source * channels + pixel.from as usize;
                let target = region.target * channels + pixel.to as usize;
                let mut channel = 0;
                // SAFETY: a region's offsets are within the images, and regions are disjoint in the target.
                unsafe {
                    while channel < whole {
                        kernel.compute(zero, [source + channel, target + channel, channel], taps, V::LANES);
                        channel += V::LANES;
                    }
                    if whole < channels {
                        kernel.compute(zero, [source + whole, target + whole, whole], taps, channels % V::LANES);
                    }
                }
            }
        }
    }
}
