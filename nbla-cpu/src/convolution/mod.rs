//! Convolution of NHWC images, and both of its gradients.
//!
//! Weights are dense in the order `[tap][input channel within its group][output channel]`.

mod depthwise;
mod expand;
mod gather;
mod planar;
mod weight_gradient;
mod winograd;

use crate::buffer::Scratch;
use crate::product::{Precision, TileShape};
use crate::strided::count;
use crate::transpose::CopyMatrix;
use crate::vector::Lane;
use crate::window::{Direction, Region, Tiling, Windows};

/// The sizes of a convolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Convolution {
    /// Its windows.
    pub windows: Windows,
    /// The number of groups.
    pub groups: usize,
    /// The input channels of one group.
    pub inputs: usize,
    /// The output channels of one group.
    pub outputs: usize,
    /// How factors are rounded.
    pub precision: Precision,
}

impl Convolution {
    /// Convolves `source` and adds a bias per target channel. Transposed, this is deconvolution, or the gradient with
    /// respect to the input.
    pub fn apply<T: Lane>(
        &self,
        direction: Direction,
        source: &[T],
        weights: &[T],
        bias: Option<&[T]>,
        target: &mut [T],
    ) {
        let pass = Pass::new::<T>(*self, direction);
        pass.check(source.len(), weights.len(), target.len());
        assert!(bias.is_none_or(|bias| bias.len() == pass.pitches[1]));
        if target.is_empty() {
        } else if self.is_depthwise() {
            depthwise::apply(&pass, source, weights, bias, target);
        } else if !source.is_empty() && planar::is_cheaper(&pass, pass.width) && pass.depth <= 4 * pass.taps {
            planar::apply(&pass, source, weights, bias, target);
        } else {
            let expanded = expand::cost(&pass);
            if winograd::is_cheaper(&pass, expanded.unwrap_or(pass.vectors(pass.depth, pass.width))) {
                winograd::apply(&pass, source, weights, bias, target);
            } else if expanded.is_some() {
                expand::apply(&pass, source, weights, bias, target);
            } else {
                gather::apply(&pass, source, weights, bias, target);
            }
        }
    }

    /// Writes the gradient with respect to the weights, from the input and the output's gradient.
    pub fn weight_gradient<T: Lane>(&self, input: &[T], gradient: &[T], target: &mut [T]) {
        let pass = Pass::new::<T>(*self, Direction::Forward);
        pass.check(input.len(), target.len(), gradient.len());
        if input.is_empty() || gradient.is_empty() {
            target.fill(T::zeroed());
        } else if self.is_depthwise() {
            depthwise::weight_gradient(&pass, input, gradient, target);
        } else if planar::is_cheaper(&pass, pass.depth.max(pass.width)) && target.len() <= planar::MAX_WEIGHTS {
            planar::weight_gradient(&pass, input, gradient, target);
        } else {
            let direct = pass.vectors(pass.depth, pass.width).min(pass.vectors(pass.width, pass.depth));
            if !(winograd::is_cheaper(&pass, direct) && winograd::weight_gradient(&pass, input, gradient, target)) {
                weight_gradient::compute(&pass, input, gradient, target);
            }
        }
    }

    fn is_depthwise(&self) -> bool {
        self.inputs == 1 && self.outputs == 1 && self.groups > 1
    }
}

/// A convolution in one direction, in terms of source and target.
struct Pass {
    convolution: Convolution,
    direction: Direction,
    tile: TileShape,
    taps: usize,
    /// The channels of one group in the source, and in the target.
    depth: usize,
    width: usize,
    /// All the channels of the source, and of the target.
    pitches: [usize; 2],
    /// Whether source channels are paired as bf16, and how many steps they then make.
    paired: bool,
    steps: usize,
}

/// Multiply-adds that make a task worth handing to another thread.
const TASK_WORK: usize = 1 << 19;
/// The number of tasks to aim at, and the fewest to accept for the sake of full tiles.
const TASKS: usize = 16;
const FEWEST_TASKS: usize = 4;
/// The pixels of an image that is mostly border.
const SMALL_IMAGE: usize = 256;
/// The rows of the tallest tile.
const TILE_ROWS: usize = 8;
/// The elements of source and target that a region keeps in the second-level cache.
const CACHED: usize = 1 << 17;
/// Fewer pixels would not repay a region's tables, and more would push those out of the cache.
const REGION_PIXELS: std::ops::RangeInclusive<usize> = 48..=4096;
/// The same lower bound, for the forms that do less for each pixel.
const MIN_PIXELS: usize = 64;

impl Pass {
    fn new<T: Lane>(convolution: Convolution, direction: Direction) -> Self {
        let (depth, width) = direction.order(convolution.inputs, convolution.outputs);
        let (taps, pitches) =
            (convolution.windows.taps(), [depth, width].map(|size| count(&[size, convolution.groups])));
        let paired = convolution.precision.paired::<T>() && depth >= 8;
        let steps = if paired { depth.div_ceil(2) } else { depth };
        Self { convolution, direction, tile: TileShape::of::<T>(), taps, depth, width, pitches, paired, steps }
    }

    fn check(&self, source: usize, weights: usize, target: usize) {
        let (sources, targets) = self.convolution.windows.pixels(self.direction);
        let expected = (
            count(&[sources, self.pitches[0]]),
            count(&[self.taps, self.depth, self.pitches[1]]),
            count(&[targets, self.pitches[1]]),
        );
        assert_eq!((source, weights, target), expected, "sizes for {:?}", self.convolution);
    }

    /// The pairs of a pixel and a tap, padding included.
    fn pixel_taps(&self) -> usize {
        self.convolution.windows.pixels(Direction::Forward).1 * self.taps
    }

    /// The vectors in a matrix of `rows` by `columns`.
    fn vectors(&self, rows: usize, columns: usize) -> usize {
        rows * columns.div_ceil(self.tile.lanes)
    }

    /// Regions that fill the tiles and fit the second-level cache, and enough of them to share out if each is used
    /// by `uses` tasks, which have `depth` channels of the source and `width` of the target.
    fn tiling(&self, uses: usize, depth: usize, width: usize) -> Tiling {
        let windows = self.convolution.windows;
        let (sources, targets) = windows.pixels(self.direction);
        let (footprint, work) = (depth * sources / targets + width, self.pixel_taps() * self.depth * width / targets);
        let shared = (targets * uses / TASKS).max(TASK_WORK / work.max(1));
        // Much of a small image is border, whose classes fill a tile only with a pixel from each of several images.
        let image = targets / windows.batch;
        let filling = if image <= SMALL_IMAGE.max(16 * self.taps) && self.taps > 1 { TILE_ROWS * image } else { 0 };
        let pixels = shared.max(filling.min(targets * uses / FEWEST_TASKS)).min(filling.max(CACHED / footprint));
        Tiling::new(windows, self.direction, pixels.clamp(*REGION_PIXELS.start(), *REGION_PIXELS.end()))
    }

    /// The distance between the pixels that [`source_of`](Self::source_of) gives.
    fn source_pitch(&self) -> usize {
        if self.paired { self.steps } else { self.pitches[0] }
    }

    /// Room for [`source_of`](Self::source_of).
    fn source_room<T: Lane>(&self, tiling: &Tiling) -> Scratch<T> {
        Scratch::new(if self.paired { tiling.span() * self.steps } else { 0 })
    }

    /// One group's channels of the pixels that a region reads: where they are, or paired in `room`.
    fn source_of<'a, T: Lane>(&self, source: &'a [T], region: &Region, group: usize, room: &'a mut [T]) -> &'a [T] {
        let pixels = &source[region.source * self.pitches[0]..][..region.span * self.pitches[0]];
        let source = pixels.get(group * self.depth..).unwrap_or_default();
        if !self.paired {
            return source;
        }
        let source = source.as_ptr();
        let (strides, target) = ([self.pitches[0] as isize, 1], room[..region.span * self.steps].as_mut_ptr());
        // SAFETY: the slices above hold the span, and `paired` comes from `Precision::paired`.
        unsafe {
            CopyMatrix { source, strides, target, pitch: self.steps, rows: region.span, columns: self.depth }
                .pair_columns()
        };
        room
    }

    /// The copy of one tap's weights, by source channel and target channel, for `columns` from `column` of a group.
    fn weights_of<T>(
        &self,
        weights: &[T],
        tap: usize,
        [group, column, columns]: [usize; 3],
        target: *mut T,
        pitch: usize,
    ) -> CopyMatrix<T> {
        let Convolution { groups, inputs, outputs, .. } = self.convolution;
        let (down, across) = self.direction.order(groups * outputs, 1);
        let source = weights.as_ptr().wrapping_add((tap * inputs * groups + group) * outputs + column * across);
        CopyMatrix { source, strides: [down as isize, across as isize], target, pitch, rows: self.depth, columns }
    }
}
