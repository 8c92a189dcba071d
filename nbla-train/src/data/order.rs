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
    /// How many examples came before the step, over all epochs and ranks.
    pub visited: u64,
    /// The number of examples in one epoch.
    pub examples: usize,
    /// The number of examples in one rank's batch.
    pub size: usize,
    /// A step's batches follow each other in the order of the ranks, as the parts of one large batch would.
    pub rank: usize,
    pub ranks: usize,
}

impl Place {
    /// The place of the batch that comes `batches` later.
    pub fn after(self, batches: usize) -> Self {
        Self {
            visited: self.visited.wrapping_add((batches as u64).wrapping_mul((self.size * self.ranks) as u64)),
            ..self
        }
    }

    /// The seed of the batch's random stream.
    pub fn stream(self) -> u64 {
        Stream::new(self.seed).child(BATCHES).child(self.start()).seed
    }

    /// How many examples came before this rank's batch.
    fn start(self) -> u64 {
        self.visited.wrapping_add((self.rank * self.size) as u64)
    }
}

/// Finds the examples of batches, and remembers the latest epoch's permutation.
#[derive(Default)]
pub(super) struct Order {
    seed_and_epoch: Option<(u64, u64)>,
    permutation: Vec<usize>,
}

impl Order {
    pub fn indices(&mut self, place: Place) -> Vec<usize> {
        let Place { seed, examples, size, .. } = place;
        let index = |offset: usize| {
            let count = place.start().wrapping_add(offset as u64);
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
