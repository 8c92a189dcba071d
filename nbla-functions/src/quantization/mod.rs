//! Quantisation. Steps have no slope, so gradients pass straight through them.

mod binary;
mod incremental;
mod levels;

use nbla_core::{Elementwise, Number, Operand};

/// The nearest whole number, with halves going away from zero.
#[inline(always)]
fn rounded<T: Number>(x: T) -> T {
    crate::f::Round.value([x])
}

#[inline(always)]
fn clamped<T: Number>(x: T, low: impl Operand<T>, high: impl Operand<T>) -> T {
    x.maximum(low).minimum(high)
}

/// The convolution that a quantised one wraps.
macro_rules! convolution_of {
    ($arguments:expr) => {
        crate::f::Convolution::new()
            .base_axis($arguments.base_axis)
            .pad(&$arguments.pad)
            .stride(&$arguments.stride)
            .dilation(&$arguments.dilation)
            .group($arguments.group)
    };
}
use convolution_of;
