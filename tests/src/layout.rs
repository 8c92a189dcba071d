//! Other places in memory for the same values.

use nbla_core::primitives::embed_slice;
use nbla_core::{Array, AxisRange};

/// How an input lies in memory. No result may depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Row-major.
    Contiguous,
    /// Column-major.
    Transposed,
    /// Row-major, except that axis 1 is the fastest.
    ChannelsLast,
    /// Part of a larger array, with gaps along the last axis and the first axis running backwards.
    Strided,
}

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 4] = [Self::Contiguous, Self::Transposed, Self::ChannelsLast, Self::Strided];

    /// The values of `array` in this layout.
    pub fn arrange(self, array: &Array) -> Array {
        let axes = 0..array.rank();
        match self {
            Self::Contiguous => array.contiguous(),
            Self::Transposed => in_order(array, &axes.rev().collect::<Vec<_>>()),
            Self::ChannelsLast => {
                let mut order: Vec<_> = axes.collect();
                order.sort_by_key(|&axis| axis == 1);
                in_order(array, &order)
            }
            Self::Strided => strided(array),
        }
    }
}

fn in_order(array: &Array, order: &[usize]) -> Array {
    let mut inverse: Vec<_> = (0..order.len()).collect();
    inverse.sort_by_key(|&place| order[place]);
    array.permute(order).contiguous().permute(&inverse)
}

fn strided(array: &Array) -> Array {
    if array.rank() == 0 || array.size() == 0 {
        return array.clone();
    }
    let (mut shape, last) = (array.shape().to_vec(), array.rank() - 1);
    let mut cuts: Vec<_> = shape.iter().map(|&size| AxisRange::whole(size)).collect();
    cuts[0] = AxisRange { start: shape[0] - 1, len: shape[0], step: -1 };
    cuts[last] = AxisRange { start: 1, len: shape[last], step: 2 };
    shape[last] *= 2;
    // A kernel that reads a gap gives NaN.
    embed_slice(array, &shape, &cuts, f64::NAN).slice_ranges(&cuts)
}
