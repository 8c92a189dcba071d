//! The weight gradient: the tables of the convolution, with rows and steps exchanged.

use super::Pass;
use crate::buffer::Scratch;
use crate::product::{Pair, Product, Start};
use crate::reduce::{Reduction, reduce};
use crate::strided::{self, Placement};
use crate::threads::{self, Shared};
use crate::transpose::CopyMatrix;
use crate::vector::{Lane, RawKernel, Vector};
use crate::window::{Direction, Region};

/// Pixels in one product, so that their vectors stay in the first-level cache while every row uses them.
const PIXELS: usize = 128;
/// The number of tasks to aim at. It fixes the order of the sums, so it does not follow the number of threads.
pub(super) const PARTS: usize = 32;
/// The most elements that the partial sums of all parts may have.
const PARTIAL_SUMS: usize = 1 << 18;
/// The rows, each a tap and a channel, that share a packed block of pixels, and the fewest channels that a task takes.
const ROWS: usize = 288;
const MIN_CHANNELS: usize = 48;

pub(super) fn compute<T: Lane>(pass: &Pass, input: &[T], gradient: &[T], target: &mut [T]) {
    let &Pass { tile, taps, depth, width, pitches, .. } = pass;
    if 4 * width * tile.padded(depth) >= 3 * depth * tile.padded(width) {
        return sum_over_pixels(pass, input, gradient, target);
    }
    // The input's channels fill vectors much better than the output's, so the two change places.
    let mut exchanged = Scratch::new(target.len());
    sum_over_pixels(&Pass::new::<T>(pass.convolution, Direction::Transposed), gradient, input, &mut exchanged);
    let shape = [taps, depth, pass.convolution.groups, width];
    let from = [width * pitches[0], 1, depth, pitches[0]].map(|stride| stride as isize);
    let to = [depth * pitches[1], pitches[1], width, 1].map(|stride| stride as isize);
    strided::copy(
        &shape,
        &exchanged,
        Placement { offset: 0, strides: &from },
        target,
        Placement { offset: 0, strides: &to },
    );
}

/// Runs `fill` on `parts` zeroed copies of `target`, laid end to end, and adds them up in order.
pub(super) fn in_parts<T: Lane>(parts: usize, target: &mut [T], fill: impl FnOnce(Shared<T>)) {
    let mut partial = (parts > 1).then(|| Scratch::new(parts * target.len()));
    let sums = partial.as_deref_mut().unwrap_or(target);
    threads::for_each_chunk(sums, 1 << 15, |_, sums| sums.fill(T::zeroed()));
    fill(Shared::new(sums));
    if let Some(partial) = partial {
        reduce(Reduction::Sum, &partial, [1, parts, target.len()], target);
    }
}

struct Worker<T> {
    region: Region,
    rows: Vec<Pair>,
    steps: Vec<Pair>,
    packed: Scratch<T>,
    block: Scratch<T>,
}

/// Writes `[tap][source channel][target channel]`: the sum over pixels of the source at the tap times the target side.
fn sum_over_pixels<T: Lane>(whole: &Pass, source: &[T], other: &[T], target: &mut [T]) {
    // The sum runs over pixels, so bf16 pairs an image of the batch's first half with one of its second.
    let mut convolution = whole.convolution;
    let paired = convolution.precision.paired::<T>() && convolution.windows.batch.is_multiple_of(2) && whole.depth >= 8;
    convolution.windows.batch /= 1 + usize::from(paired);
    let pass = Pass::new::<T>(convolution, whole.direction);
    let Pass { taps, depth, width, pitches, .. } = pass;
    let tile = pass.tile.fitted(width);

    let (panels, len) = (width.div_ceil(tile.panel), target.len());
    let channels = depth.div_ceil(depth.div_ceil((ROWS / taps).max(MIN_CHANNELS))).next_multiple_of(8).min(depth);
    let blocks = depth.div_ceil(channels);
    let pieces = convolution.groups * panels * blocks;
    let tiling = pass.tiling(pieces, channels, tile.panel);
    // Small gradients have too few pieces to share out, so their pixels are split as well.
    let regions_per_part = tiling.len().div_ceil(PARTS.div_ceil(pieces).min(PARTIAL_SUMS / len).max(1));
    let parts = tiling.len().div_ceil(regions_per_part);
    let in_place = !paired && pitches[1] <= tile.panel && width.is_multiple_of(tile.lanes);
    let worker = || Worker {
        region: Region::default(),
        rows: Vec::new(),
        steps: Vec::new(),
        packed: Scratch::new(PIXELS * tile.panel),
        block: Scratch::new(if paired { tiling.span() * channels } else { 0 }),
    };
    in_parts(parts, target, |sums| {
        threads::for_each_with(parts * pieces, worker, |Worker { region, rows, steps, packed, block }, task| {
            let (part, piece) = (task / pieces, task % pieces);
            let (group, column, first) =
                (piece / (panels * blocks), piece / blocks % panels * tile.panel, piece % blocks * channels);
            let (columns, count) = (tile.panel.min(width - column), channels.min(depth - first));
            let c = sums.from(part * len + first * pitches[1] + group * width + column);
            for index in part * regions_per_part..tiling.len().min((part + 1) * regions_per_part) {
                tiling.visit(index, [if paired { channels } else { pitches[0] }, pitches[1]], region);
                if pieces == 1 && !paired {
                    region.prefetch(source, pitches[0]);
                }
                let mut a = source.get(region.source * pitches[0] + group * depth + first..).unwrap_or_default();
                if paired {
                    let (strides, target) = ([pitches[0] as isize, 1], block[..region.span * channels].as_mut_ptr());
                    let copy = CopyMatrix {
                        source: a.as_ptr(),
                        strides,
                        target,
                        pitch: channels,
                        rows: region.span,
                        columns: count,
                    };
                    // SAFETY: the span is within the first half of the source.
                    unsafe { copy.pair_with(source.len() as isize / 2) };
                    a = block;
                }
                let b = &other[region.target * pitches[1] + group * width + column..];
                for (pixels, taps) in region.classes() {
                    rows.clear();
                    for tap in taps {
                        Pair::new(tap.from as usize, tap.to as usize * depth * pitches[1]).extend(
                            rows,
                            count,
                            [1, pitches[1]],
                        );
                    }
                    for pixels in pixels.chunks(pixels.len().div_ceil(pixels.len().div_ceil(PIXELS))) {
                        let mut product = Product {
                            start: Start::Target,
                            paired,
                            ..Product::new([a, b], c, [rows, pixels], columns)
                        };
                        if !in_place {
                            let partner = paired.then_some(other.len() / 2);
                            // SAFETY: the pixels are a region's, and only a paired pass has a partner.
                            unsafe {
                                Pack { source: b.as_ptr(), partner, pixels, columns, target: packed, steps }.dispatch()
                            };
                            (product.b, product.steps) = (&packed[..], &steps[..]);
                        }
                        // SAFETY: a region's offsets are within the images, `b` has whole vectors either way, and
                        // this task alone has these channels and columns of its part.
                        unsafe { product.dispatch() };
                    }
                }
            }
        });
    });
}

/// Lays the columns of some pixels end to end in whole vectors, and writes the steps that read them there.
struct Pack<'a, T> {
    source: *const T,
    /// How far on the other half of each bf16 pair is.
    partner: Option<usize>,
    pixels: &'a [Pair],
    columns: usize,
    target: &'a mut [T],
    steps: &'a mut Vec<Pair>,
}

impl<T: Lane> RawKernel<T> for Pack<'_, T> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        let Self { source, partner, pixels, columns, target, steps } = self;
        let pitch = columns.next_multiple_of(V::LANES);
        steps.clear();
        steps.extend(pixels.iter().zip(0..).map(|(pixel, index)| Pair { from: pixel.from, to: index * pitch as u32 }));
        for (pixel, row) in pixels.iter().zip(target.chunks_exact_mut(pitch)) {
            for (column, lanes) in (0..columns).step_by(V::LANES).zip(row.chunks_exact_mut(V::LANES)) {
                // SAFETY: the offset comes from a region of the images that `source` points into, and there is a
                // partner only if the processor has bf16.
                unsafe {
                    let source = source.add(pixel.to as usize + column);
                    let mut values = zero.load(source, columns - column);
                    if let Some(partner) = partner {
                        let (low, high) = values.interleave(zero.load(source.add(partner), columns - column));
                        values = low.narrow(high);
                    }
                    values.write(lanes);
                }
            }
        }
    }
}
