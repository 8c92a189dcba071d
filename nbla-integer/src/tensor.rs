//! The row-major tensors that the plain operators work on, and the iterator over their indices.

use std::ops::{Deref, DerefMut};

/// The most axes that a value may have.
pub const MAX_RANK: usize = 6;

/// A position on each axis.
#[derive(Clone, Copy, Default)]
pub struct Index {
    rank: usize,
    positions: [usize; MAX_RANK],
}

impl FromIterator<usize> for Index {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let mut index = Self::default();
        for position in positions {
            index.positions[index.rank] = position;
            index.rank += 1;
        }
        index
    }
}

impl Deref for Index {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.positions[..self.rank]
    }
}

impl DerefMut for Index {
    fn deref_mut(&mut self) -> &mut [usize] {
        &mut self.positions[..self.rank]
    }
}

/// Every index of `shape`, in row-major order.
pub fn indices(shape: &[usize]) -> impl Iterator<Item = Index> {
    let mut next = Index { rank: shape.len(), ..Index::default() };
    (0..shape.iter().product()).map(move |_: usize| {
        let index = next;
        for (position, &size) in next.iter_mut().zip(shape).rev() {
            *position += 1;
            if *position < size {
                break;
            }
            *position = 0;
        }
        index
    })
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub values: Vec<i32>,
}

impl Tensor {
    pub fn new(shape: &[usize], values: impl IntoIterator<Item = i32>) -> Self {
        Self { shape: shape.to_vec(), values: values.into_iter().collect() }
    }

    pub fn from_fn(shape: &[usize], element: impl FnMut(Index) -> i32) -> Self {
        Self::new(shape, indices(shape).map(element))
    }

    pub fn at(&self, index: &[usize]) -> i32 {
        debug_assert!(index.len() == self.shape.len() && index.iter().zip(&self.shape).all(|(at, size)| at < size));
        self.values[index.iter().zip(&self.shape).fold(0, |offset, (position, size)| offset * size + position)]
    }

    /// The element at the last positions of `index`, each modulo its axis. This both broadcasts and tiles.
    pub fn repeated_at(&self, index: &[usize]) -> i32 {
        let own = &index[index.len() - self.shape.len()..];
        self.at(&Index::from_iter(own.iter().zip(&self.shape).map(|(position, size)| position % size)))
    }

    /// The greatest magnitude.
    pub fn magnitude(&self) -> u32 {
        self.values.iter().map(|value| value.unsigned_abs()).max().unwrap_or(0)
    }
}
