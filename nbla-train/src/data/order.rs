//! The order in which shuffled examples are visited.

use nbla_core::random::Stream;
use rand::seq::SliceRandom;

/// The children of the seed's stream.
const EPOCHS: u64 = 0;
const BATCHES: u64 = 1;

/// Names one batch. Its examples and its random stream depend on nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub seed: u64,
    /// How many examples came before the batch, over all epochs.
    pub visited: u64,
    /// The number of examples in one epoch.
    pub examples: usize,
    pub size: usize,
}

impl Place {
    /// The place of the batch that comes `batches` later.
    pub fn after(self, batches: usize) -> Self {
        Self { visited: self.visited.wrapping_add((batches as u64).wrapping_mul(self.size as u64)), ..self }
    }

    /// The seed of the batch's random stream.
    pub fn stream(self) -> u64 {
        Stream::new(self.seed).child(BATCHES).child(self.visited).seed
    }
}

/// Finds the examples of batches, and remembers the latest epoch's permutation.
#[derive(Default)]
pub(super) struct Order {
    seed_and_epoch: Option<(u64, u64)>,
    permutation: Vec<usize>,
}

impl Order {
    pub fn indices(&mut self, Place { seed, visited, examples, size }: Place) -> Vec<usize> {
        let index = |offset: usize| {
            let count = visited.wrapping_add(offset as u64);
            let epoch = count / examples as u64;
            if self.seed_and_epoch.replace((seed, epoch)) != Some((seed, epoch)) {
                self.permutation = (0..examples).collect();
                self.permutation.shuffle(&mut Stream::new(seed).child(EPOCHS).child(epoch));
            }
            self.permutation[(count % examples as u64) as usize]
        };
        (0..size).map(index).collect()
    }
}
