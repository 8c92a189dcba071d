//! The name, shape and dtype of a network's value.

use std::fmt;

use nbla_core::{DType, Result, Spec, Variable, ensure};

/// The batch sizes at which a network is built, to learn which sizes follow the batch.
pub(super) const PROBES: [usize; 2] = [2, 3];

/// The size of one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Always this.
    Fixed(usize),
    /// The batch size.
    Batch,
    /// Some other size that changes with the batch size. An input cannot have it.
    Varying,
}

/// An input, an output or another value of a network.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Port {
    /// Its name.
    pub name: String,
    /// The size of each axis.
    pub shape: Vec<Size>,
    /// The type of its elements.
    pub dtype: DType,
    /// For an input of images, the value of a white pixel, if it is known.
    pub white: Option<f64>,
}

impl Port {
    /// An `f32` input of any shape: the batch may be at another axis than the first, or at none.
    pub fn new(name: &str, shape: impl IntoIterator<Item = Size>) -> Self {
        Self { name: name.into(), shape: shape.into_iter().collect(), dtype: DType::F32, white: None }
    }

    /// An `f32` input that is a batch of samples with the shape `sample`.
    pub fn batched(name: &str, sample: impl AsRef<[usize]>) -> Self {
        Self::new(name, [Size::Batch].into_iter().chain(sample.as_ref().iter().copied().map(Size::Fixed)))
    }

    /// Gives the input another dtype.
    #[must_use]
    pub fn dtype(self, dtype: DType) -> Self {
        Self { dtype, ..self }
    }

    /// Says that the input is images from 0 to `white`, so that `nbla infer` scales image files to match.
    #[must_use]
    pub fn white(self, white: f64) -> Self {
        Self { white: Some(white), ..self }
    }

    /// The shape at a batch size.
    pub fn shape_for(&self, batch: usize) -> Vec<usize> {
        self.shape.iter().map(|&size| if let Size::Fixed(size) = size { size } else { batch }).collect()
    }

    pub(super) fn placeholder(&self, batch: usize) -> Variable {
        Variable::placeholder(self.shape_for(batch), self.dtype)
    }

    /// The value that has these specs at two batch sizes.
    pub(super) fn probed(name: &str, batches: [usize; 2], [first, second]: [&Spec; 2]) -> Self {
        let size = |(&a, &b)| match [a, b] {
            sizes if sizes == batches => Size::Batch,
            _ if a == b => Size::Fixed(a),
            _ => Size::Varying,
        };
        Self::new(name, first.shape.iter().zip(&second.shape).map(size)).dtype(first.dtype)
    }

    /// The shape with -1 for each size that is not fixed.
    pub(crate) fn signed_shape(&self) -> Vec<i64> {
        self.shape.iter().map(|&size| if let Size::Fixed(size) = size { size as i64 } else { -1 }).collect()
    }
}

/// Shows the dtype and the shape: `f32[N, 10]`.
impl fmt::Display for Port {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = |size: &Size| match size {
            Size::Fixed(size) => size.to_string(),
            Size::Batch => "N".into(),
            Size::Varying => "?".into(),
        };
        write!(out, "{}[{}]", self.dtype, Vec::from_iter(self.shape.iter().map(size)).join(", "))
    }
}

/// Checks inputs against their ports, and gives the batch size of the first that has one.
pub(super) fn batch_size(ports: &[Port], inputs: &[Variable]) -> Result<usize> {
    let names = || Vec::from_iter(ports.iter().map(|port| &port.name));
    ensure!(ports.len() == inputs.len(), "the network takes the inputs {:?}, but {} were given", names(), inputs.len());
    let mut batch = None;
    for (port, input) in ports.iter().zip(inputs) {
        let own = port.shape.iter().zip(input.shape()).find(|(size, _)| **size == Size::Batch).map(|(_, &size)| size);
        let fits = port.shape_for(own.unwrap_or(1)) == input.shape();
        ensure!(fits, "the input `{}` must be {port}, not {}", port.name, input.spec());
        batch = batch.or(own);
    }
    Ok(batch.unwrap_or(1))
}
