//! CVM's operators: their attributes, the shapes and precisions that they give, and their formulas.

mod attributes;
mod cost;
mod detection;
mod inference;
mod plain;
mod rearranging;

pub use attributes::Attributes;
use detection::Suppression;

use crate::kernels::Window;

/// An operator with its attributes resolved against the shapes of its inputs.
#[derive(Clone, Debug)]
pub enum Operator {
    Convolution { window: Window, groups: usize },
    Dense,
    MaxPool(Window),
    Sum { axes: Vec<usize> },
    Max { axes: Vec<usize> },
    Unary(Unary),
    Binary(Binary),
    Rearrange(Rearrangement),
    Take { axis: Option<usize> },
    Lookup,
    Where,
    ValidCounts { threshold: i32 },
    Suppression(Suppression),
}

#[derive(Clone, Copy, Debug)]
pub enum Unary {
    Abs,
    Negative,
    Precision,
    /// `relu`, `clip` and `cvm_clip`.
    Clip {
        low: i32,
        high: i32,
    },
    RightShift {
        shift: u32,
        limit: i32,
    },
    LeftShift {
        shift: u32,
        limit: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Max,
    Greater,
}

/// An operator that copies elements, from places that no value decides.
#[derive(Clone, Debug)]
pub enum Rearrangement {
    /// `reshape`, `flatten`, `expand_dims` and `squeeze`.
    Reshape,
    Concatenate {
        axis: usize,
    },
    /// `repeat` and `upsampling`, with a count for each axis.
    Repeat {
        repeats: Vec<usize>,
    },
    Tile,
    Transpose {
        axes: Vec<usize>,
    },
    /// `strided_slice` and `slice_like`, with a start and a stride for each axis.
    Slice {
        cuts: Vec<(isize, isize)>,
    },
}
