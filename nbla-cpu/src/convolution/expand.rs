//! The form for target channels that fill vectors badly.
//!
//! One product gives each source pixel's share for every tap and target channel, and those columns together fill the
//! vectors. Each target pixel then adds up its shares while they are in the cache.

use super::{MIN_PIXELS, Pass};
use crate::buffer::Scratch;
use crate::product::{Pair, Product};
use crate::threads::{self, Shared};
use crate::vector::{Lane, RawKernel, Vector};
use crate::window::{Region, Tiling};

/// The elements of shares that a region may have.
const ROOM: usize = 1 << 16;

fn tiling(pass: &Pass) -> Tiling {
    let (sources, targets) = pass.convolution.windows.pixels(pass.direction);
    let fitting = ROOM / pass.tile.padded(pass.taps * pass.width) * targets / sources.max(1);
    Tiling::new(pass.convolution.windows, pass.direction, fitting.min(targets / 8).max(MIN_PIXELS))
}

/// The vector operations for each pixel and tap, where they are fewer than in the usual form.
pub(super) fn cost(pass: &Pass) -> Option<usize> {
    let &Pass { tile, taps, steps: depth, width, .. } = pass;
    let tiling = tiling(pass);
    let summed = pass.pixel_taps() * width.div_ceil(tile.lanes);
    let shares = tiling.len() * tiling.span() * (taps * width).div_ceil(tile.lanes);
    let cost = shares * (depth + 2) + 4 * summed;
    (tiling.span() * taps * width <= 4 * ROOM && cost < summed * depth).then(|| cost / pass.pixel_taps())
}

struct Worker<T> {
    weights: Scratch<T>,
    packed: Option<usize>,
    shares: Scratch<T>,
    pairs: Scratch<T>,
    region: Region,
}

pub(super) fn apply<T: Lane>(pass: &Pass, source: &[T], weights: &[T], bias: Option<&[T]>, target: &mut [T]) {
    let &Pass { tile, taps, steps: depth, width, pitches, paired, .. } = pass;
    // An odd number of vectors in a row spreads a panel's rows over the cache's sets.
    let pitch = tile.padded(taps * width) | tile.lanes;
    let tiling = tiling(pass);
    let (mut rows, mut steps) = (Vec::new(), Vec::new());
    Pair::default().extend(&mut rows, tiling.span(), [pass.source_pitch(), pitch]);
    Pair::default().extend(&mut steps, depth, [1, pitch]);
    let (regions, target) = (tiling.len(), Shared::new(target));
    let worker = || Worker {
        weights: Scratch::zeros(depth * pitch),
        packed: None,
        shares: Scratch::new(rows.len() * pitch),
        pairs: pass.source_room(&tiling),
        region: Region::default(),
    };
    threads::for_each_with(pass.convolution.groups * regions, worker, |worker, task| {
        let group = task / regions;
        if worker.packed.replace(group) != Some(group) {
            for tap in 0..taps {
                let columns = worker.weights[tap * width..].as_mut_ptr();
                // SAFETY: the weights' size was checked, and each of the `depth` rows has room for every tap.
                unsafe { pass.weights_of(weights, tap, [group, 0, width], columns, pitch).pack(paired) };
            }
        }
        let region = &mut worker.region;
        tiling.visit(task % regions, [pitch, pitches[1]], region);
        let a = pass.source_of(source, region, group, &mut worker.pairs);
        for column in (0..taps * width).step_by(tile.panel) {
            let (c, columns) =
                (Shared::new(&mut worker.shares[column..]), tile.panel.min(tile.padded(taps * width) - column));
            let product = Product {
                paired,
                ..Product::new([a, &worker.weights[column..]], c, [&rows[..region.span], &steps], columns)
            };
            // SAFETY: the span is within the source, and the shares have a row for each of its pixels.
            unsafe { product.dispatch() };
        }
        let bias = bias.map_or(&[][..], |bias| &bias[group * width..][..width]);
        let target = target.at(region.target * pitches[1] + group * width);
        // SAFETY: the shares cover the span, and this task alone has these pixels and columns.
        unsafe { Collect { region, shares: worker.shares.as_ptr(), bias, target, width }.dispatch() };
    });
}

struct Collect<'a, T> {
    region: &'a Region,
    shares: *const T,
    /// Empty if there is none.
    bias: &'a [T],
    target: *mut T,
    width: usize,
}

impl<T: Lane> RawKernel<T> for Collect<'_, T> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        let Self { region, shares, bias, target, width } = self;
        for column in (0..width).step_by(V::LANES) {
            let (bias, lanes) = (zero.read(bias.get(column..).unwrap_or_default()), width - column);
            for (pixels, taps) in region.classes() {
                for pixel in pixels {
                    let mut sum = bias;
                    // SAFETY: the taps are within the span of shares, and this task alone has these pixels and columns.
                    unsafe {
                        for tap in taps {
                            let offset = (pixel.from + tap.from) as usize + tap.to as usize * width + column;
                            sum = sum + zero.load(shares.add(offset), lanes);
                        }
                        sum.store(target.add(pixel.to as usize + column), lanes);
                    }
                }
            }
        }
    }
}
