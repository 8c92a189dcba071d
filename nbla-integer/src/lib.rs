//! Bit-exact integer inference for [nbla](https://docs.rs/nbla), with the operators and the files of CVM.
//!
//! [`quantize`] turns a trained model into an [`IntegerModel`] with 8-bit weights, which is smaller and faster, and
//! gives the same bits on every processor, thread count and batch size.

mod files;
mod graph;
mod kernels;
mod model;
mod operator;
mod plan;
#[cfg(feature = "quantize")]
mod quantize;
mod rounding;
mod tensor;
#[cfg(test)]
mod tests;

pub use files::Files;
pub use model::{IntegerModel, Layer, Value};
#[cfg(feature = "quantize")]
pub use quantize::{Accuracy, LayerAccuracy, Quantizer, quantize};
