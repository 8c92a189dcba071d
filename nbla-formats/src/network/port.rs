//! The name, shape and dtype of a network's value.

use std::fmt;

use nbla_core::program::{Extent, FreeSizes};
use nbla_core::{DType, Result, Spec, Variable, catch, ensure};

/// The name of the batch size among the free sizes.
pub(crate) const BATCH: &str = "batch";

/// The size of one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Always this.
    Fixed(usize),
    /// The batch size.
    Batch,
    /// Another size that each call may choose, such as the length of a sequence. Axes of one name have one size.
    Named(&'static str),
    /// A size that follows from those. An input cannot have it.
    Varying,
}

impl Size {
    /// Its name, if it is a free size.
    pub(crate) fn name(self) -> Option<&'static str> {
        match self {
            Self::Batch => Some(BATCH),
            Self::Named(name) => Some(name),
            _ => None,
        }
    }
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

    /// The shape in which each size that is not fixed is `batch`.
    pub fn shape_for(&self, batch: usize) -> Vec<usize> {
        self.shape.iter().map(|&size| if let Size::Fixed(size) = size { size } else { batch }).collect()
    }

    fn shape_at(&self, sizes: &FreeSizes) -> Vec<usize> {
        let free = |size: Size| sizes.get(size.name()?).copied();
        self.shape
            .iter()
            .map(|&size| if let Size::Fixed(size) = size { size } else { free(size).unwrap_or(1) })
            .collect()
    }

    /// The value that has these specs at these free sizes.
    pub(super) fn probed(name: &str, probes: &[(&FreeSizes, &Spec)]) -> Self {
        let size = |axis: usize| {
            let samples = Vec::from_iter(
                probes.iter().map(|&(sizes, spec)| (sizes, spec.shape.get(axis).map_or(-1, |&size| size as isize))),
            );
            match Extent::fitting(&samples).as_ref().map(|extent| (extent.factor, &extent.free[..])) {
                Some((size, [])) => Size::Fixed(size as usize),
                Some((1, [BATCH])) => Size::Batch,
                Some((1, [name])) => Size::Named(name),
                _ => Size::Varying,
            }
        };
        Self::new(name, (0..probes[0].1.rank()).map(size)).dtype(probes[0].1.dtype)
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
            Size::Named(name) => (*name).into(),
            Size::Varying => "?".into(),
        };
        write!(out, "{}[{}]", self.dtype, Vec::from_iter(self.shape.iter().map(size)).join(", "))
    }
}

/// An input for each port, with no value.
pub(super) fn placeholders(ports: &[Port], sizes: &FreeSizes) -> Result<Vec<Variable>> {
    catch(|| ports.iter().map(|port| Variable::placeholder(port.shape_at(sizes), port.dtype)).collect())
}

/// The free sizes at which a network is built to learn which shapes follow them: a first set, and then each one changed.
///
/// They are distinct primes, so that a product shows its factors.
pub(super) fn probes(ports: &[Port]) -> Vec<FreeSizes> {
    let mut primes = (2..).filter(|number| (2..*number).all(|divisor| number % divisor != 0));
    let (mut first, mut changes) = (FreeSizes::new(), Vec::new());
    for name in [BATCH].into_iter().chain(ports.iter().flat_map(|port| &port.shape).filter_map(|size| size.name())) {
        if !first.contains_key(name) {
            first.extend(primes.next().map(|size| (name, size)));
            changes.extend(primes.next().map(|size| (name, size)));
        }
    }
    [first.clone()].into_iter().chain(changes.into_iter().map(|change| changed(&first, change))).collect()
}

pub(super) fn changed(sizes: &FreeSizes, change: (&'static str, usize)) -> FreeSizes {
    sizes.clone().into_iter().chain([change]).collect()
}

/// Checks inputs against their ports, and gives each free size from the first input that has it.
pub(super) fn free_sizes(ports: &[Port], inputs: &[Variable]) -> Result<FreeSizes> {
    let names = || Vec::from_iter(ports.iter().map(|port| &port.name));
    ensure!(ports.len() == inputs.len(), "the network takes the inputs {:?}, but {} were given", names(), inputs.len());
    let mut sizes = FreeSizes::new();
    for (port, input) in ports.iter().zip(inputs).rev() {
        sizes.extend(port.shape.iter().zip(input.shape()).filter_map(|(size, &own)| Some((size.name()?, own))));
        ensure!(
            port.shape_at(&sizes) == input.shape(),
            "the input `{}` must be {port}, not {}",
            port.name,
            input.spec()
        );
    }
    Ok(sizes)
}
