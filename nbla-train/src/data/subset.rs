//! Part of a data set.

use std::sync::Arc;

use nbla_core::Result;
use nbla_core::random::Stream;
use rand::seq::SliceRandom;

use super::Dataset;

/// Some examples of another data set, which it shares.
#[derive(Clone, Debug)]
pub struct Subset<D> {
    source: D,
    indices: Arc<[usize]>,
}

impl<D: Dataset> Subset<D> {
    /// The examples of `source` at `indices`, in that order.
    pub fn new(source: D, indices: impl IntoIterator<Item = usize>) -> Result<Self> {
        let indices: Arc<[usize]> = indices.into_iter().collect();
        super::check_indices(&indices, source.len())?;
        Ok(Self { source, indices })
    }

    /// The number in the source of each example.
    pub fn indices(&self) -> &[usize] {
        &self.indices
    }

    pub(super) fn split(source: &D, held_out: f64, seed: u64) -> (Self, Self) {
        let mut indices = Vec::from_iter(0..source.len());
        indices.shuffle(&mut Stream::new(seed));
        let (second, first) = indices.split_at_mut((source.len() as f64 * held_out).round() as usize);
        let part = |indices: &mut [usize]| {
            indices.sort_unstable();
            Self { source: source.clone(), indices: (&*indices).into() }
        };
        (part(first), part(second))
    }
}

impl<D: Dataset> Dataset for Subset<D> {
    type Batch = D::Batch;

    fn len(&self) -> usize {
        self.indices.len()
    }

    fn batch(&self, indices: &[usize]) -> Result<Self::Batch> {
        super::check_indices(indices, self.len())?;
        self.source.batch(&Vec::from_iter(indices.iter().map(|&index| self.indices[index])))
    }
}
