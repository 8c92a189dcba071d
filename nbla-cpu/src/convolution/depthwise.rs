//! Convolution with one channel in each group. The vectors run across the groups.

use super::weight_gradient::{PARTS, in_parts};
use super::{MIN_PIXELS, Pass};
use crate::strided::TASK_ELEMENTS;
use crate::threads::{self, Shared};
use crate::vector::{Lane, RawKernel, Vector};
use crate::window::{Direction, Pixel, Place, Region, TOGETHER, Tiling, for_each_pixel};

pub(super) fn apply<T: Lane>(pass: &Pass, source: &[T], weights: &[T], bias: Option<&[T]>, target: &mut [T]) {
    let channels = pass.convolution.groups;
    let kernel = Taps { source, weights, bias, target: Shared::new(target), channels };
    // SAFETY: the sizes were checked against the pass.
    unsafe { for_each_pixel(pass.convolution.windows, pass.direction, channels, source, kernel) }
}

#[derive(Clone, Copy)]
struct Taps<'a, T> {
    source: &'a [T],
    weights: &'a [T],
    bias: Option<&'a [T]>,
    target: Shared<T>,
    channels: usize,
}

impl<T: Lane> Pixel<T> for Taps<'_, T> {
    #[inline(always)]
    unsafe fn compute<V: Vector<Lane = T>>(self, zero: V, place: Place) {
        let Place { channel, lanes, .. } = place;
        // SAFETY: the caller promises the offsets, and the weights have a row of channels for each tap.
        unsafe {
            let mut sums =
                [if let Some(bias) = self.bias { zero.load(bias.as_ptr().add(channel), lanes) } else { zero };
                    TOGETHER];
            for tap in place.taps {
                let weight = zero.load(self.weights.as_ptr().add(tap.to as usize * self.channels + channel), lanes);
                for (i, sum) in sums.iter_mut().enumerate() {
                    *sum = place.read(zero, self.source, i, tap).mul_add(weight, *sum);
                }
            }
            place.write(sums, self.target);
        }
    }
}

pub(super) fn weight_gradient<T: Lane>(pass: &Pass, input: &[T], gradient: &[T], target: &mut [T]) {
    let (channels, len) = (pass.convolution.groups, target.len());
    let tiling =
        Tiling::new(pass.convolution.windows, Direction::Forward, (2 * TASK_ELEMENTS / channels).max(MIN_PIXELS));
    let regions_per_part = tiling.len().div_ceil(PARTS);
    let parts = tiling.len().div_ceil(regions_per_part);
    in_parts(parts, target, |sums| {
        threads::for_each_with(parts, Region::default, |region, part| {
            for index in part * regions_per_part..tiling.len().min((part + 1) * regions_per_part) {
                tiling.visit(index, [channels; 2], region);
                region.prefetch(input, channels);
                let input = input.as_ptr().wrapping_add(region.source * channels);
                let gradient = gradient[region.target * channels..].as_ptr();
                // SAFETY: the sizes were checked against the pass, and this task alone has its part of the sums.
                unsafe { Correlate { region, input, gradient, sums: sums.at(part * len), channels }.dispatch() };
            }
        });
    });
}

struct Correlate<'a, T> {
    region: &'a Region,
    input: *const T,
    gradient: *const T,
    sums: *mut T,
    channels: usize,
}

impl<T: Lane> RawKernel<T> for Correlate<'_, T> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        /// Taps that share each load of the gradient.
        const TAPS: usize = 5;
        let Self { region, input, gradient, sums, channels } = self;
        for (pixels, taps) in region.classes() {
            for pixels in pixels.chunks(32) {
                for channel in (0..channels).step_by(V::LANES) {
                    let lanes = channels - channel;
                    for taps in taps.chunks(TAPS) {
                        let (mut partial, mut starts) = ([zero; TAPS], [input; TAPS]);
                        // SAFETY: a region's offsets are within the images, and this task alone has its part of the sums.
                        unsafe {
                            for i in 0..TAPS {
                                starts[i] = input.add(taps[i.min(taps.len() - 1)].from as usize + channel);
                            }
                            for pixel in pixels {
                                let gradient = zero.load(gradient.add(pixel.to as usize + channel), lanes);
                                for i in 0..TAPS {
                                    partial[i] = zero
                                        .load(starts[i].add(pixel.from as usize), lanes)
                                        .mul_add(gradient, partial[i]);
                                }
                            }
                            for (tap, partial) in taps.iter().zip(partial) {
                                let sum = sums.add(tap.to as usize * channels + channel);
                                (zero.load(sum, lanes) + partial).store(sum, lanes);
                            }
                        }
                    }
                }
            }
        }
    }
}
