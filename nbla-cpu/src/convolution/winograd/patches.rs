//! Cuts the target into patches of 2x2 pixels, each of which reads 4x4 pixels of the source.

use std::ops::Range;

use super::transform::Square;
use crate::window::{Direction, Windows};

/// The images on one side of a pass.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// The patches down one image, and across it.
    patches: [usize; 2],
    size: [usize; 2],
    /// Where the first patch starts.
    origin: [isize; 2],
    extent: usize,
    pitch: usize,
}

/// The number of patches, the source and the target. Pixels are `pitches` apart.
pub(super) fn cut(windows: Windows, direction: Direction, pitches: [usize; 2]) -> (usize, Side, Side) {
    let ([_, source @ ..], [_, target @ ..]) = windows.sizes(direction);
    let patches = target.map(|size| size.div_ceil(2));
    // Transposed, it is a convolution by the reversed taps, with the rest of the window as padding.
    let origin = [1, 2].map(|axis| windows.axes[axis].pad as isize).map(|pad| direction.order(-pad, pad - 2).0);
    (
        windows.batch * patches[0] * patches[1],
        Side { patches, size: source, origin, extent: 4, pitch: pitches[0] },
        Side { patches, size: target, origin: [0; 2], extent: 2, pitch: pitches[1] },
    )
}

impl Side {
    /// The pixels of each patch in `range`, in the images that begin at `start`.
    #[inline]
    pub(super) fn squares<T>(self, start: *const T, range: Range<usize>) -> impl Iterator<Item = Square<T>> {
        let Self { patches: [down, across], size: [height, width], origin, pitch, .. } = self;
        let strides = [(width * pitch) as isize, pitch as isize];
        let (mut image, mut row, mut column) =
            (range.start / (down * across), range.start / across % down, range.start % across);
        range.map(
            #[inline(always)]
            move |_| {
                let (top, left) = (2 * row as isize + origin[0], 2 * column as isize + origin[1]);
                let offset = ((image * height) as isize + top) * strides[0] + left * strides[1];
                column += 1;
                if column == across {
                    (image, row) = if row + 1 == down { (image + 1, 0) } else { (image, row + 1) };
                    column = 0;
                }
                let absent = [self.absent(top, height), self.absent(left, width)];
                Square { start: start.cast_mut().wrapping_offset(offset), strides, absent }
            },
        )
    }

    /// A bit for each position of a patch, from `first` on, that lies outside `0..size`.
    #[inline(always)]
    fn absent(&self, first: isize, size: usize) -> u8 {
        let (before, within) = ((-first).clamp(0, 4), (size as isize - first).clamp(0, 4));
        (((1 << before) - 1) | (15 << within)) & ((1 << self.extent) - 1)
    }
}
