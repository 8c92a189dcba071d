//! Sliding windows over channels-last images, as convolution and pooling use them.

mod channelwise;
mod region;

pub(crate) use channelwise::{Pixel, Place, TOGETHER, for_each_pixel};
pub(crate) use region::{Region, Tiling};

use crate::strided::count;

/// One spatial axis: tap `k` of output `o` lies at input `o * stride + k * dilation - pad`, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WindowAxis {
    /// The size of the image that the window slides over.
    pub input: usize,
    /// The number of positions of the window.
    pub output: usize,
    /// The number of taps.
    pub kernel: usize,
    /// The distance between positions.
    pub stride: usize,
    /// How far before the image the first window starts.
    pub pad: usize,
    /// The distance between taps.
    pub dilation: usize,
}

impl WindowAxis {
    /// Stands in for an axis that an image of fewer than three dimensions lacks.
    pub const UNIT: Self = Self { input: 1, output: 1, kernel: 1, stride: 1, pad: 0, dilation: 1 };
}

/// The windows over a batch of images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Windows {
    /// The number of images.
    pub batch: usize,
    /// Depth, height and width.
    pub axes: [WindowAxis; 3],
}

/// Which side of the windows a kernel writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From the input to the output.
    Forward,
    /// From the output to the input, as in a gradient or a deconvolution.
    Transposed,
}

impl Direction {
    /// The other direction.
    pub fn opposite(self) -> Self {
        self.order(Self::Transposed, Self::Forward).0
    }

    /// Orders something of the input and of the output as source and target.
    pub fn order<T>(self, input: T, output: T) -> (T, T) {
        match self {
            Self::Forward => (input, output),
            Self::Transposed => (output, input),
        }
    }
}

impl Windows {
    /// The number of taps in a window.
    pub fn taps(&self) -> usize {
        count(&self.axes.map(|axis| axis.kernel))
    }

    /// The sizes of one source image and of one target image.
    pub(crate) fn sizes(&self, direction: Direction) -> ([usize; 3], [usize; 3]) {
        direction.order(self.axes.map(|axis| axis.input), self.axes.map(|axis| axis.output))
    }

    /// The pixels in the whole source and in the whole target.
    pub fn pixels(&self, direction: Direction) -> (usize, usize) {
        let (source, target) = self.sizes(direction);
        for axis in self.axes {
            let [last, tap] = [[axis.output, axis.stride], [axis.kernel, axis.dilation]]
                .map(|[len, step]| count(&[len.saturating_sub(1), step]));
            assert!(
                last.saturating_add(tap).saturating_add(axis.pad) <= isize::MAX as usize,
                "{axis:?} reaches too far"
            );
        }
        [source, target].map(|[depth, height, width]| count(&[self.batch, depth, height, width])).into()
    }
}
