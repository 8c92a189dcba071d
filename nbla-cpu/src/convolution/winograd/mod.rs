//! Winograd's F(2x2, 3x3), for 3x3 windows at stride one: 16 products for each patch of four pixels, instead of 36.
//!
//! Larger patches would save more, but round ten times worse and let a pixel affect outputs whose windows miss it.
//!
//! The transforms add and subtract pixels that the definition never combines, which turns an infinity into NaN and lets
//! a huge value swamp its neighbours. So results that are not moderate are computed again, directly.

mod patches;
mod transform;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::transform::{Line, Square, transform};
use super::weight_gradient::in_parts;
use super::{Pass, gather};
use crate::buffer::Scratch;
use crate::pooling;
use crate::product::{Pair, Prefetch, Product, Start};
use crate::threads::{self, Shared};
use crate::vector::{Lane, RawKernel};
use crate::window::{Direction, WindowAxis};

/// The products for each patch.
const PLACES: usize = 16;
/// The source channels that one task of weights has.
const CHANNELS: usize = 64;
/// The patches that are transformed together. They fill each kind of tile, and fit the second-level cache.
const BLOCK: usize = 48;
/// The cost in vector operations of transforming one vector of a patch, and one of the weights.
const PATCH_COST: usize = 112;
const WEIGHT_COST: usize = 320;

/// Compares this form, by vector operations, with one that takes `rival` of them for each pixel and tap. A transform
/// counts by its traffic in the cache.
pub(super) fn is_cheaper(pass: &Pass, rival: usize) -> bool {
    let &Pass { convolution, tile, depth, width, .. } = pass;
    let [unit, axes @ ..] = convolution.windows.axes;
    let fits = |axis: &WindowAxis| (axis.kernel, axis.stride, axis.dilation) == (3, 1, 1);
    if unit != WindowAxis::UNIT || !axes.iter().all(fits) || convolution.groups > 1 || pass.paired {
        return false;
    }
    let pixel_taps = axes.map(|axis| (3 * axis.output).saturating_sub(axis.pad * (axis.pad + 1)));
    let [sources, targets] = [depth, width].map(|channels| channels.div_ceil(tile.lanes));
    let patches = patches::cut(convolution.windows, pass.direction, pass.pitches).0;
    let cost = patches * (PLACES * depth * targets + PATCH_COST * (sources + targets)) + WEIGHT_COST * depth * targets;
    cost < convolution.windows.batch * pixel_taps[0] * pixel_taps[1] * rival
}

/// A matrix for each place, with a row for each of some patches or channels.
struct Matrices<T> {
    elements: Scratch<T>,
    pitch: usize,
    /// An odd number of vectors, which spreads the matrices over the cache's sets.
    stride: usize,
}

impl<T: Lane> Matrices<T> {
    fn new(pass: &Pass, rows: usize, columns: usize, all_columns: usize) -> Self {
        let pitch = pass.tile.padded(columns);
        let stride = (rows * pitch) | pass.tile.lanes;
        Self { elements: pass.tile.scratch(PLACES * stride, all_columns), pitch, stride }
    }

    fn at(&mut self, place: usize) -> &mut [T] {
        &mut self.elements[place * self.stride..]
    }

    fn rows(&mut self) -> impl Iterator<Item = Square<T>> + use<T> {
        let (start, pitch, stride) = (self.at(0).as_mut_ptr(), self.pitch, self.stride);
        (0..stride / pitch).map(move |row| Square::dense(start.wrapping_add(row * pitch), 4, stride))
    }

    /// Sets each row to the transform of a square.
    ///
    /// # Safety
    /// The squares must have `columns` valid channels, and a row as many.
    unsafe fn fill<const N: usize>(
        &mut self,
        line: impl Line<N, 4>,
        columns: usize,
        squares: impl Iterator<Item = Square<T>>,
    ) {
        // SAFETY: the caller vouches for the squares, and the rows are within the matrices.
        unsafe { transform(line, columns, squares.zip(self.rows()).map(<[_; 2]>::from)) };
    }

    /// Writes the transform of each row to a square, and clears `moderate` if any result is not.
    ///
    /// # Safety
    /// As for [`fill`](Self::fill), and no other thread may use the squares.
    unsafe fn drain<const N: usize>(
        &mut self,
        line: impl Line<4, N>,
        columns: usize,
        squares: impl Iterator<Item = Square<T>>,
        moderate: &AtomicBool,
    ) {
        // SAFETY: as in `fill`.
        if !unsafe { transform(line, columns, self.rows().zip(squares).map(<[_; 2]>::from)) } {
            moderate.store(false, Relaxed);
        }
    }
}

fn table(count: usize, step: [usize; 2]) -> Vec<Pair> {
    let mut table = Vec::new();
    Pair::default().extend(&mut table, count, step);
    table
}

/// The piece `index` of `0..len`.
fn piece(index: usize, size: usize, len: usize) -> Range<usize> {
    index * size..len.min((index + 1) * size)
}

/// The factors that come from the weights, as `[panel][place][source channel][target channel]`.
fn transformed_weights<T: Lane>(pass: &Pass, weights: &[T], panel: usize) -> Scratch<T> {
    let &Pass { tile, depth, width, .. } = pass;
    let (panels, blocks, stride) = (width.div_ceil(panel), depth.div_ceil(CHANNELS), (CHANNELS * panel) | tile.lanes);
    let mut factors = Scratch::new(panels * PLACES * depth * panel);
    let target = Shared::new(&mut factors);
    threads::for_each_with(
        panels * blocks,
        || tile.scratch(9 * stride, width),
        |taps, task| {
            let (columns, rows) = (piece(task / blocks, panel, width), piece(task % blocks, CHANNELS, depth));
            let first = target.at((columns.start / panel * PLACES * depth + rows.start) * panel);
            // SAFETY: the weights' size was checked, each tap has room for a block, and each task writes its own rows.
            unsafe {
                for tap in 0..9 {
                    let room = taps[pass.direction.order(tap, 8 - tap).0 * stride..].as_mut_ptr();
                    let mut copy = pass.weights_of(weights, tap, [0, columns.start, columns.len()], room, panel);
                    (copy.source, copy.rows) = (copy.source.offset(rows.start as isize * copy.strides[0]), rows.len());
                    copy.dispatch();
                }
                let pair = [Square::dense(taps.as_ptr(), 3, stride), Square::dense(first, 4, depth * panel)];
                transform(transform::Taps, rows.len() * panel, std::iter::once(pair));
            }
        },
    );
    factors
}

pub(super) fn apply<T: Lane>(pass: &Pass, source: &[T], weights: &[T], bias: Option<&[T]>, target: &mut [T]) {
    if convolve(pass, source, weights, bias, target) {
        return;
    }
    // Only what an extreme value reaches is replaced, so that no pixel changes a bit of an output that misses it.
    let (limit, [zero, one]) = (f64::from(f32::MAX).sqrt(), [0.0, 1.0].map(T::from_f64));
    let is_extreme = |value: &T| !(T::from_f64(-limit)..T::from_f64(limit)).contains(value);
    let marks =
        Vec::from_iter(source.chunks(pass.depth).map(|pixel| if pixel.iter().any(is_extreme) { one } else { zero }));
    let (mut reached, mut direct) = (Scratch::new(target.len() / pass.width), Scratch::new(target.len()));
    pooling::sum(pass.convolution.windows, pass.direction, 1, 1.0, &marks, &mut reached);
    gather::apply(pass, source, weights, bias, &mut direct);
    for ((pixel, direct), &reached) in target.chunks_mut(pass.width).zip(direct.chunks(pass.width)).zip(&*reached) {
        if reached != zero || pixel.iter().any(is_extreme) {
            pixel.copy_from_slice(direct);
        }
    }
}

/// Gives whether the results are moderate.
fn convolve<T: Lane>(pass: &Pass, source: &[T], weights: &[T], bias: Option<&[T]>, target: &mut [T]) -> bool {
    let &Pass { depth, width, .. } = pass;
    let (patches, from, to) = patches::cut(pass.convolution.windows, pass.direction, pass.pitches);
    let panel = pass.tile.fitted(width).panel;
    let (factors, panels) = (transformed_weights(pass, weights, panel), width.div_ceil(panel));
    let blocks = patches.div_ceil(BLOCK);
    // Each set of panels transforms the source again, so there are several only if blocks are few.
    let together = panels.div_ceil(super::TASKS.div_ceil(blocks));
    let sets = panels.div_ceil(together);
    let (rows, steps) = (table(BLOCK, [pass.tile.padded(depth), panel]), table(depth, [1, panel]));
    let worker = || (Matrices::new(pass, BLOCK, depth, 0), Matrices::new(pass, BLOCK, panel, 0));
    let (target, moderate) = (Shared::new(target), AtomicBool::new(true));
    threads::for_each_with(sets * blocks, worker, |(sources, products), task| {
        let block = piece(task % blocks, BLOCK, patches);
        // SAFETY: the images' sizes were checked, the matrices have a row for each patch of the block, and this task
        // alone has these patches and columns.
        unsafe {
            sources.fill(transform::Source, depth, from.squares(source.as_ptr(), block.clone()));
            for index in piece(task / blocks, together, panels) {
                let columns = piece(index, panel, width);
                for place in 0..PLACES {
                    let b = &factors[(index * PLACES + place) * depth * panel..];
                    let line = 64 / size_of::<T>();
                    let next = Prefetch {
                        start: b.as_ptr().wrapping_add(depth * panel),
                        strides: [line, depth * line],
                        tiles: panel / line,
                    };
                    // The second place of the second row adds to each pixel once.
                    let (c, start) =
                        (Shared::new(products.at(place)), Start::from_bias(bias.filter(|_| place == 5), columns.start));
                    let product =
                        Product::new([sources.at(place), b], c, [&rows[..block.len()], &steps], columns.len());
                    Product { start, prefetch: Some(next), ..product }.dispatch();
                }
                products.drain(
                    transform::Target,
                    columns.len(),
                    to.squares(target.at(columns.start), block.clone()),
                    &moderate,
                );
            }
        }
    });
    moderate.into_inner()
}

/// Sums the products of the two sides' factors over the patches, and maps the sums back to taps. Gives whether the
/// results are moderate.
pub(super) fn weight_gradient<T: Lane>(pass: &Pass, input: &[T], gradient: &[T], target: &mut [T]) -> bool {
    let &Pass { depth, width, .. } = pass;
    let (patches, from, to) = patches::cut(pass.convolution.windows, Direction::Forward, pass.pitches);
    let (panel, height) = (pass.tile.fitted(width).panel, 2 * BLOCK);
    let (panels, channels) = (width.div_ceil(panel), pass.tile.padded(depth.div_ceil(depth.div_ceil(CHANNELS))));
    let (pieces, blocks, len) = (panels * depth.div_ceil(channels), patches.div_ceil(height), target.len());
    // Small gradients have too few pieces to share out, so their patches are split as well.
    let per_part = blocks.div_ceil(super::TASKS.div_ceil(pieces)).max(2);
    let parts = blocks.div_ceil(per_part);
    let (rows, steps) = (table(channels, [1, panel]), table(height, [channels, panel]));
    let worker = || {
        [(height, channels, 0), (height, panel, width), (channels, panel, 0)]
            .map(|(rows, columns, all)| Matrices::new(pass, rows, columns, all))
    };
    let moderate = AtomicBool::new(true);
    in_parts(parts, target, |target| {
        threads::for_each_with(parts * pieces, worker, |[inputs, gradients, sums], task| {
            let (part, index) = (task / pieces, task % pieces);
            let (channels, columns) = (piece(index / panels, channels, depth), piece(index % panels, panel, width));
            // SAFETY: the images' sizes were checked, the matrices have the rows that the tables name, and this task
            // alone has these channels and columns of its part.
            unsafe {
                for (count, block) in
                    piece(part, per_part, blocks).map(|index| piece(index, height, patches)).enumerate()
                {
                    let (input, gradient) = (input[channels.start..].as_ptr(), gradient[columns.start..].as_ptr());
                    inputs.fill(transform::Source, channels.len(), from.squares(input, block.clone()));
                    gradients.fill(transform::TargetGradient, columns.len(), to.squares(gradient, block.clone()));
                    for place in 0..PLACES {
                        let (c, tables) =
                            (Shared::new(sums.at(place)), [&rows[..channels.len()], &steps[..block.len()]]);
                        let product = Product::new([inputs.at(place), gradients.at(place)], c, tables, columns.len());
                        Product { start: if count == 0 { Start::Zero } else { Start::Target }, ..product }.dispatch();
                    }
                }
                let taps =
                    |channel| Square::dense(target.at(part * len + channel * width + columns.start), 3, depth * width);
                sums.drain(transform::TapsGradient, columns.len(), channels.map(taps), &moderate);
            }
        });
    });
    moderate.into_inner()
}
