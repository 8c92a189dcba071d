//! The form for groups of a few channels, at stride one.
//!
//! A band of an image is turned into one padded plane for each channel. A tap is then a fixed distance within a plane,
//! and the vectors run along the pixels. The positions that fall on padding are computed too, and dropped.

use super::Pass;
use super::weight_gradient::in_parts;
use crate::buffer::Scratch;
use crate::product::{Pair, Product, Start};
use crate::reduce::{Reduction, reduce};
use crate::threads::{self, Shared};
use crate::transpose::CopyMatrix;
use crate::vector::{Kernel, Lane, RawKernel, Vector};
use crate::window::{Direction, WindowAxis};

/// The weight gradient keeps a vector of sums for each weight, and those must stay in the cache.
pub(super) const MAX_WEIGHTS: usize = 1 << 13;

/// The cut of a pass's target into bands of rows.
struct Bands {
    /// Height and width of the source, and of the target.
    source: [usize; 2],
    target: [usize; 2],
    /// The source's coordinates at the start of a plane, for the first band.
    origin: [isize; 2],
    /// The target rows of a band, and the further source rows that it reads.
    rows: usize,
    halo: usize,
    /// The length of a plane's rows, and the distance between planes.
    line: usize,
    plane: usize,
    /// Each tap's distance within a plane.
    taps: Vec<usize>,
    per_image: usize,
}

impl Bands {
    fn new(pass: &Pass) -> Self {
        let ([_, height, width], forward) = (pass.convolution.windows.axes, pass.direction == Direction::Forward);
        let (source, target) = pass.direction.order([height.input, width.input], [height.output, width.output]);
        let [halo, overhang] = [height, width].map(|axis| (axis.kernel - 1) * axis.dilation);
        let origin = [(height, halo), (width, overhang)]
            .map(|(axis, reach)| if forward { -(axis.pad as isize) } else { axis.pad as isize - reach as isize });
        let line = target[1] + overhang;
        let per_image = target[0]
            .div_ceil(((1 << 16) / (line * (pass.pitches[0] + pass.pitches[1]))).min(4096 / line).max(2 * halo).max(1));
        let rows = target[0].div_ceil(per_image);
        let distance = |tap: usize| tap / width.kernel * height.dilation * line + tap % width.kernel * width.dilation;
        let taps = (0..pass.taps).map(|tap| distance(if forward { tap } else { pass.taps - 1 - tap })).collect();
        // The last vector of a band reads past its rows. An odd number of vectors spreads planes over the cache's sets.
        let plane = pass.tile.padded((rows + halo) * line + overhang + pass.tile.lanes) | pass.tile.lanes;
        Self { source, target, origin, rows, halo, line, plane, taps, per_image: target[0].div_ceil(rows) }
    }

    /// A band's image, first row and number of rows.
    fn locate(&self, band: usize) -> [usize; 3] {
        let first = band % self.per_image * self.rows;
        [band / self.per_image, first, self.rows.min(self.target[0] - first)]
    }

    /// Fills `rows` rows of each plane from an image of `size`, starting at the coordinates `from`, with zeros outside it.
    fn split<T: Lane>(
        &self,
        images: &[T],
        image: usize,
        size: [usize; 2],
        from: [isize; 2],
        rows: usize,
        planes: &mut [T],
    ) {
        let channels = planes.len() / self.plane;
        let within = |axis: usize, len: usize| from[axis].max(0)..(from[axis] + len as isize).min(size[axis] as isize);
        let (down, across) = (within(0, rows), within(1, self.line));
        planes.fill(T::zeroed());
        for row in down.filter(|_| !across.is_empty()) {
            let pixel = (image * size[0] + row as usize) * size[1] + across.start as usize;
            let source = images[pixel * channels..][..across.len() * channels].as_ptr();
            let target =
                planes[(row - from[0]) as usize * self.line + (across.start - from[1]) as usize..].as_mut_ptr();
            // SAFETY: the source was sliced above, and each plane has the row.
            unsafe {
                CopyMatrix {
                    source,
                    strides: [1, channels as isize],
                    target,
                    pitch: self.plane,
                    rows: channels,
                    columns: across.len(),
                }
                .dispatch()
            };
        }
    }

    fn split_source<T: Lane>(&self, source: &[T], band: usize, planes: &mut [T]) {
        let [image, first, rows] = self.locate(band);
        self.split(
            source,
            image,
            self.source,
            [self.origin[0] + first as isize, self.origin[1]],
            rows + self.halo,
            planes,
        );
    }
}

/// Whether this form is quicker than one that has `channels` in its vectors.
pub(super) fn is_cheaper(pass: &Pass, channels: usize) -> bool {
    let [depth, height, width] = pass.convolution.windows.axes;
    let ([rows, columns], lanes) =
        (pass.direction.order([height.input, width.input], [height.output, width.output]).1, pass.tile.lanes);
    let positions = (rows * (columns + (width.kernel - 1) * width.dilation)).next_multiple_of(lanes);
    // In vector operations for an image and a group. Turning a pixel's channel into a plane's costs about one.
    let planar = positions
        * (pass.taps * pass.depth * pass.width.next_multiple_of(2) / lanes + (pass.depth + pass.width).div_ceil(2));
    let usual = pass.pixel_taps() / pass.convolution.windows.batch * pass.depth * pass.width / channels.max(1);
    let is_small =
        [height, width].iter().all(|axis| axis.stride == 1 && axis.kernel * axis.dilation <= 64) && columns <= 1 << 14;
    depth == WindowAxis::UNIT && is_small && 2 * channels <= lanes && 5 * planar < 4 * usual
}

pub(super) fn apply<T: Lane>(pass: &Pass, source: &[T], weights: &[T], bias: Option<&[T]>, target: &mut [T]) {
    let (&Pass { tile, depth, width, pitches, .. }, bands) = (pass, Bands::new(pass));
    let maps = pass.convolution.groups * pass.convolution.outputs;
    let ((per_step, per_row), mut rows, mut steps) = (pass.direction.order(maps, 1), Vec::new(), Vec::new());
    Pair::default().extend(&mut rows, width, [per_row, bands.plane]);
    for (tap, &distance) in bands.taps.iter().enumerate() {
        Pair::new(tap * pass.convolution.inputs * maps, distance).extend(&mut steps, depth, [per_step, bands.plane]);
    }
    let target = Shared::new(target);
    let worker = || pitches.map(|channels| Scratch::<T>::new(channels * bands.plane));
    threads::for_each_with(pass.convolution.windows.batch * bands.per_image, worker, |[planes, results], band| {
        let [image, first, count] = bands.locate(band);
        bands.split_source(source, band, planes);
        for (channel, plane) in results.chunks_exact_mut(bands.plane).enumerate() {
            plane.fill(bias.map_or(T::zeroed(), |bias| bias[channel]));
        }
        let positions = tile.padded((count - 1) * bands.line + bands.target[1]);
        for group in 0..pass.convolution.groups {
            for column in (0..positions).step_by(tile.panel) {
                let factors =
                    [&weights[group * pass.convolution.outputs..], &planes[group * depth * bands.plane + column..]];
                let (c, columns) = (
                    Shared::new(&mut results[group * width * bands.plane + column..]),
                    tile.panel.min(positions - column),
                );
                // SAFETY: the weights' size was checked, and a plane has room for the farthest tap of the last vector.
                unsafe {
                    Product { start: Start::Target, ..Product::new(factors, c, [&rows, &steps], columns) }.dispatch()
                };
            }
        }
        for row in 0..count {
            let source = results[row * bands.line..].as_ptr();
            let target = target.at((image * bands.target[0] + first + row) * bands.target[1] * pitches[1]);
            // SAFETY: each plane has the row, and this task alone has it in the target.
            unsafe {
                CopyMatrix {
                    source,
                    strides: [1, bands.plane as isize],
                    target,
                    pitch: pitches[1],
                    rows: bands.target[1],
                    columns: pitches[1],
                }
                .dispatch()
            };
        }
    });
}

pub(super) fn weight_gradient<T: Lane>(pass: &Pass, input: &[T], gradient: &[T], target: &mut [T]) {
    let (&Pass { tile, depth, width, pitches, .. }, bands) = (pass, Bands::new(pass));
    let taps: Vec<_> = bands
        .taps
        .iter()
        .flat_map(|distance| (0..depth).map(move |channel| channel * bands.plane + distance))
        .collect::<Vec<_>>();
    let (count, len) = (pass.convolution.windows.batch * bands.per_image, target.len());
    let per_part = count.div_ceil(super::TASKS);
    let worker = || [pitches[0] * bands.plane, pitches[1] * bands.plane, len * tile.lanes].map(Scratch::<T>::new);
    in_parts(count.div_ceil(per_part), target, |parts| {
        threads::for_each_with(count.div_ceil(per_part), worker, |[planes, gradients, sums], part| {
            sums.fill(T::zeroed());
            for band in part * per_part..count.min((part + 1) * per_part) {
                let [image, first, rows] = bands.locate(band);
                bands.split_source(input, band, planes);
                bands.split(gradient, image, bands.target, [first as isize, 0], rows, gradients);
                for group in 0..pass.convolution.groups {
                    T::dispatch(Dots {
                        planes: &planes[group * depth * bands.plane..][..depth * bands.plane],
                        taps: &taps,
                        gradients: &gradients[group * width * bands.plane..][..width * bands.plane],
                        plane: bands.plane,
                        positions: tile.padded((rows - 1) * bands.line + bands.target[1]),
                        sums: &mut sums[group * width * tile.lanes..],
                        pitch: pitches[1],
                    });
                }
            }
            // SAFETY: this task alone has its part.
            reduce(Reduction::Sum, sums, [len, tile.lanes, 1], unsafe { parts.part(part * len, len) });
        });
    });
}

/// Adds the products of each shifted plane with each plane of the gradient to a vector of sums for that weight.
struct Dots<'a, T> {
    planes: &'a [T],
    taps: &'a [usize],
    gradients: &'a [T],
    plane: usize,
    positions: usize,
    sums: &'a mut [T],
    /// The weights between one tap's sums and the next one's.
    pitch: usize,
}

impl<T: Lane> Kernel<T> for Dots<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Lane = T>>(self, zero: V) {
        const TAPS: usize = 4;
        const MAPS: usize = 3;
        let Self { planes, taps, gradients, plane, positions, sums, pitch } = self;
        let maps = gradients.len() / plane;
        for first_map in (0..maps).step_by(MAPS) {
            for first_tap in (0..taps.len()).step_by(TAPS) {
                // Beyond the last tap or map, that one is repeated.
                let (mut x, mut g, mut partial) = ([planes; TAPS], [gradients; MAPS], [[zero; MAPS]; TAPS]);
                for (i, x) in x.iter_mut().enumerate() {
                    *x = &planes[taps[(first_tap + i).min(taps.len() - 1)]..][..positions];
                }
                for (j, g) in g.iter_mut().enumerate() {
                    *g = &gradients[(first_map + j).min(maps - 1) * plane..][..positions];
                }
                for at in (0..positions).step_by(V::LANES) {
                    for i in 0..TAPS {
                        for j in 0..MAPS {
                            // SAFETY: each slice has `positions` elements, which are whole vectors.
                            let (x, g) = unsafe {
                                (zero.load(x[i].as_ptr().add(at), V::LANES), zero.load(g[j].as_ptr().add(at), V::LANES))
                            };
                            partial[i][j] = x.mul_add(g, partial[i][j]);
                        }
                    }
                }
                for (i, partial) in partial.iter().enumerate() {
                    for (j, &partial) in partial.iter().enumerate() {
                        if first_tap + i < taps.len() && first_map + j < maps {
                            let sum = &mut sums[((first_tap + i) * pitch + first_map + j) * V::LANES..][..V::LANES];
                            (zero.read(sum) + partial).write(sum);
                        }
                    }
                }
            }
        }
    }
}
