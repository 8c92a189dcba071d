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
        let Self { patches: [down, across], size: [height, width], origin, extent, pitch } = self;
        let strides = [(width * pitch) as isize, pitch as isize];
        let (mut image, mut place) =
            (range.start / (down * across), [range.start / across % down, range.start % across]);
        range.map(move |_| {
            let corner = [0, 1].map(|axis| 2 * place[axis] as isize + origin[axis]);
            let absent = [0, 1].map(|axis| {
                let below = |edge: isize| (1u8 << (edge - corner[axis]).clamp(0, extent as isize)) - 1;
                below(0) | (below(isize::MAX / 2) ^ below(self.size[axis] as isize))
            });
            let offset = ((image * height) as isize + corner[0]) * strides[0] + corner[1] * strides[1];
            place[1] += 1;
            if place[1] == across {
                place = [place[0] + 1, 0];
            }
            if place[0] == down {
                (image, place) = (image + 1, [0; 2]);
            }
            Square { start: start.cast_mut().wrapping_offset(offset), strides, absent }
        })
    }
}
