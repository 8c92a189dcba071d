//! Tests of the whole crate. They are here so that they can build graphs, and choose the instruction set.

#[cfg(feature = "quantize")]
mod channels;
mod files;
mod formulas;
mod limits;
mod properties;
#[cfg(feature = "quantize")]
mod quantizer;
mod random;

use nbla_core::Result;

use crate::graph::Graph;
use crate::tensor::Tensor;

impl Graph {
    /// Adds a call that is written as `name key=value key=value`.
    fn call(&mut self, text: &str, inputs: &[usize]) -> Result<usize> {
        let (function, attributes) = text.split_once(' ').unwrap_or((text, ""));
        let attributes = attributes.split(' ').filter_map(|pair| pair.split_once('='));
        let attributes = attributes.map(|(name, value)| (name.into(), value.into())).collect();
        self.add_call(&format!("n{}", self.nodes.len()), function, attributes, inputs)
    }

    fn constant(&mut self, tensor: Tensor) -> usize {
        self.add_parameter(&format!("p{}", self.nodes.len()), tensor, None).unwrap()
    }
}
