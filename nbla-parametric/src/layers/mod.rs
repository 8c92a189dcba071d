//! The hand-written parts of the layers: the shapes and usual initializers of their parameters, and what they do
//! beyond calling a function.

mod activations;
mod attention;
mod batch_normalization;
mod connections;
mod low_rank;
mod normalization;
mod recurrent;
mod transformer;
mod transforms;
pub(crate) mod wrapper;

use nbla_core::{Array, OrRaise, Result, Shape, Variable, primitives};

use crate::{Initializer, Parameters};

/// What a layer needs of one parameter.
pub(crate) struct Plan {
    shape: Shape,
    initializer: Initializer,
    /// Whether it is kept in the order of memory that convolution reads.
    is_kernel: bool,
}

impl Plan {
    fn new(shape: &[usize], initializer: Initializer) -> Self {
        Self { shape: shape.into(), initializer, is_kernel: false }
    }

    pub(crate) fn get(
        &self,
        p: &Parameters,
        name: &str,
        chosen: &Option<Initializer>,
        trainable: bool,
    ) -> Result<Variable> {
        let initializer = chosen.as_ref().unwrap_or(&self.initializer);
        if !self.is_kernel {
            return p.get_or_create(name, &self.shape, initializer, trainable);
        }
        let create = |seed| -> Array { initializer.generate(&self.shape, p.dtype(), seed).or_raise() };
        p.get_or_create_with(name, &self.shape, trainable, |seed| primitives::convolution_layout(create(seed)))
    }
}
