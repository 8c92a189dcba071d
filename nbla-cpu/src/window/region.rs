//! Cuts a target into regions, and sorts a region's pixels into classes that have the same taps.
//!
//! A class is the interior of an image, one of its edges or corners, or one phase of a strided deconvolution. Within
//! it no tap falls on padding, so kernels need no bounds tests and do no idle arithmetic.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Direction, WindowAxis, Windows};
use crate::product::Pair;
use crate::vector::prefetch_run;

/// A cut of the target into boxes of one size.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    windows: Windows,
    direction: Direction,
    /// A box's images, and its size along each axis.
    images: usize,
    extent: [usize; 3],
}

impl Tiling {
    /// Boxes of about `pixels` pixels: whole images if they fit, else whole rows. The target must not be empty.
    pub(crate) fn new(windows: Windows, direction: Direction, pixels: usize) -> Self {
        let even = |size: usize, most: usize| size.div_ceil(size.div_ceil(most.max(1)));
        let (mut extent, mut room) = (windows.sizes(direction).1, pixels);
        for size in extent.iter_mut().rev() {
            (*size, room) = (even(*size, room), room / *size);
        }
        // Each image adds one pixel to a corner's class, and tiles are filled by multiples of eight.
        let images = if room >= 8 { room / 8 * 8 } else { room.max(1) };
        Self { windows, direction, images: images.min(windows.batch), extent }
    }

    pub(crate) fn len(&self) -> usize {
        let sizes = self.windows.sizes(self.direction).1;
        (0..3).map(|i| sizes[i].div_ceil(self.extent[i])).product::<usize>() * self.windows.batch.div_ceil(self.images)
    }

    /// An upper bound on [`Region::span`].
    pub(crate) fn span(&self) -> usize {
        let sizes = self.windows.sizes(self.direction).0;
        let (mut span, mut pitch) = (1, 1);
        for (i, axis) in self.windows.axes.iter().enumerate().rev() {
            let reach = (axis.kernel - 1) * axis.dilation;
            let distance = match self.direction {
                Direction::Forward => (self.extent[i] - 1) * axis.stride + reach,
                Direction::Transposed => (self.extent[i] - 1 + reach) / axis.stride,
            };
            span += distance.min(sizes[i].saturating_sub(1)) * pitch;
            pitch *= sizes[i];
        }
        span + (self.images - 1) * pitch
    }

    /// Makes `region` describe box `index`, with offsets for pixels that are `pitches` elements apart in the source
    /// and the target. Consecutive boxes differ only in their images, so the tables are seldom made again.
    pub(crate) fn visit(&self, index: usize, pitches: [usize; 2], region: &mut Region) {
        let (source, target) = self.windows.sizes(self.direction);
        let groups = self.windows.batch.div_ceil(self.images);
        let (image, mut place) = (index % groups * self.images, index / groups);
        let images = self.images.min(self.windows.batch - image);
        let key = Some((place, images, pitches));
        if std::mem::replace(&mut region.key, key) != key {
            let mut ranges = [0..0, 0..0, 0..0];
            for i in (0..3).rev() {
                let boxes = target[i].div_ceil(self.extent[i]);
                let first = place % boxes * self.extent[i];
                (ranges[i], place) = (first..target[i].min(first + self.extent[i]), place / boxes);
            }
            region.fill(self, images, ranges, pitches);
        }
        region.source = image * source.iter().product::<usize>() + region.origin[0];
        region.target = image * target.iter().product::<usize>() + region.origin[1];
    }
}

/// The tables of one box. It serves one tiling.
#[derive(Default)]
pub(crate) struct Region {
    /// The source pixel and the target pixel that the offsets count from.
    pub source: usize,
    pub target: usize,
    /// The number of source pixels from `source` up to the last that is read.
    pub span: usize,
    key: Option<(usize, usize, [usize; 2])>,
    origin: [usize; 2],
    along: [AxisClasses; 3],
    classes: Vec<[Range<usize>; 2]>,
    pixels: Vec<Pair>,
    taps: Vec<Pair>,
}

impl Region {
    /// Asks for the pixels of `source` that the region reads, if the images are too large to be in a cache already.
    pub(crate) fn prefetch<T>(&self, source: &[T], channels: usize) {
        if size_of_val(source) > 8 << 20 {
            prefetch_run(source.as_ptr().wrapping_add(self.source * channels), self.span * channels);
        }
    }

    /// Each class's pixels, as source and target offsets, and its taps, as a further source offset and the tap's number.
    pub(crate) fn classes(&self) -> impl Iterator<Item = (&[Pair], &[Pair])> {
        self.classes.iter().map(|[pixels, taps]| (&self.pixels[pixels.clone()], &self.taps[taps.clone()]))
    }

    fn fill(&mut self, tiling: &Tiling, images: usize, ranges: [Range<usize>; 3], pitches: [usize; 2]) {
        let (axes, (source, target)) = (tiling.windows.axes, tiling.windows.sizes(tiling.direction));
        for (i, along) in self.along.iter_mut().enumerate().filter(|(i, along)| along.range != ranges[*i]) {
            *along = AxisClasses::new(axes[i], tiling.direction, ranges[i].clone());
        }
        let along = &self.along;
        let flat = |sizes: [usize; 3], [d, h, w]: [usize; 3]| (d * sizes[1] + h) * sizes[2] + w;
        let image = [source, target].map(|sizes| sizes.iter().product::<usize>());
        self.origin = [flat(source, along.each_ref().map(|a| a.reads.start)), flat(target, ranges.map(|r| r.start))];
        self.span = match along.iter().any(|axis| axis.reads.is_empty()) {
            true => 0,
            false => (images - 1) * image[0] + flat(source, along.each_ref().map(|a| a.reads.len() - 1)) + 1,
        };
        self.classes.clear();
        self.pixels.clear();
        self.taps.clear();
        for [d, h, w] in product(along.each_ref().map(|axis| &axis.classes[..])) {
            let (pixels, taps) = (self.pixels.len(), self.taps.len());
            for [d, h, w] in product([&d.taps[..], &h.taps, &w.taps]) {
                let number = flat(axes.map(|axis| axis.kernel), [d[1], h[1], w[1]]);
                self.taps.push(Pair::new(flat(source, [d[0], h[0], w[0]]) * pitches[0], number));
            }
            let offsets = |image_number: usize, [d, h, w]: [&[usize; 2]; 3]| {
                let flat = [flat(source, [d[0], h[0], w[0]]), flat(target, [d[1], h[1], w[1]])];
                [0, 1].map(|side| (image_number * image[side] + flat[side]) * pitches[side])
            };
            // Positions ascend, so no offset overflows if the last does not.
            let [from, to] = offsets(images - 1, [d, h, w].map(|class| &class.positions[class.positions.len() - 1]));
            Pair::new(from, to);
            let narrow = |[from, to]: [usize; 2]| Pair { from: from as u32, to: to as u32 };
            for (d, h) in d.positions.iter().flat_map(|d| h.positions.iter().map(move |h| (d, h))) {
                self.pixels.extend(w.positions.iter().map(|w| narrow(offsets(0, [d, h, w]))));
            }
            let (count, step) = (self.pixels.len() - pixels, narrow(offsets(1, [&[0; 2]; 3])));
            self.pixels.resize(pixels + images * count, Pair::default());
            let (first, others) = self.pixels[pixels..].split_at_mut(count);
            for (other, index) in others.chunks_exact_mut(count).zip(1..) {
                for (pixel, first) in other.iter_mut().zip(&*first) {
                    *pixel = Pair { from: first.from + index * step.from, to: first.to + index * step.to };
                }
            }
            self.classes.push([pixels..self.pixels.len(), taps..self.taps.len()]);
        }
    }
}

fn product<T>([a, b, c]: [&[T]; 3]) -> impl Iterator<Item = [&T; 3]> {
    a.iter().flat_map(move |a| b.iter().flat_map(move |b| c.iter().map(move |c| [a, b, c])))
}

/// Positions along one axis that have the same taps.
struct AxisClass {
    /// The lowest source coordinate read, from the start of `reads`, and the target's, from the start of the box.
    positions: Vec<[usize; 2]>,
    /// The distance beyond that source coordinate, and the tap's number.
    taps: Vec<[usize; 2]>,
}

#[derive(Default)]
struct AxisClasses {
    range: Range<usize>,
    classes: Vec<AxisClass>,
    reads: Range<usize>,
}

impl AxisClasses {
    fn new(axis: WindowAxis, direction: Direction, range: Range<usize>) -> Self {
        let source_of = |position: usize, tap: usize| match direction {
            Direction::Forward => {
                (position * axis.stride + tap * axis.dilation).checked_sub(axis.pad).filter(|&at| at < axis.input)
            }
            Direction::Transposed => (position + axis.pad)
                .checked_sub(tap * axis.dilation)
                .filter(|at| at.is_multiple_of(axis.stride))
                .map(|at| at / axis.stride)
                .filter(|&at| at < axis.output),
        };
        // Transposed and undilated, only each stride's first tap from the position's phase on can meet an output.
        let phased = direction == Direction::Transposed && axis.dilation == 1;
        let candidates = |position: usize| match phased {
            true => ((position + axis.pad) % axis.stride..axis.kernel).step_by(axis.stride),
            false => (0..axis.kernel).step_by(1),
        };
        let (mut classes, mut taps, mut numbers) = (Vec::<AxisClass>::new(), Vec::new(), BTreeMap::new());
        let (mut low, mut high) = (usize::MAX, 0);
        for position in range.clone() {
            taps.clear();
            taps.extend(candidates(position).filter_map(|tap| Some([source_of(position, tap)?, tap])));
            let base = taps.iter().map(|[at, _]| *at).min().unwrap_or(usize::MAX);
            for [at, _] in &mut taps {
                (low, high) = (low.min(*at), high.max(*at + 1));
                *at -= base;
            }
            let entry = [base, position - range.start];
            // Taps are evenly spaced, so the first and their number tell classes apart.
            let number = *numbers.entry((taps.first().copied(), taps.len())).or_insert(classes.len());
            match classes.get_mut(number) {
                Some(class) => class.positions.push(entry),
                None => classes.push(AxisClass { positions: vec![entry], taps: taps.clone() }),
            }
        }
        let low = low.min(high);
        for class in &mut classes {
            let reads_nothing = class.taps.is_empty();
            class.positions.iter_mut().for_each(|[base, _]| *base = if reads_nothing { 0 } else { *base - low });
        }
        Self { range, classes, reads: low..high }
    }
}
