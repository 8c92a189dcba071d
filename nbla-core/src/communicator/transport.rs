//! What a communicator needs from a library such as MPI.

use crate::{Array, Result};

/// Moves bytes between ranks. Every rank makes the same calls, with the same lengths, in the same order.
pub trait Transport: Send + Sync {
    /// This process's number, from 0.
    fn rank(&self) -> usize;

    /// The number of ranks.
    fn size(&self) -> usize;

    /// Every rank's `bytes`, joined in the order of the ranks.
    fn all_gather(&self, bytes: &[u8]) -> Result<Vec<u8>>;

    /// Overwrites `bytes` with those of the rank `root`.
    fn broadcast(&self, root: usize, bytes: &mut [u8]) -> Result<()>;

    /// The sum of the ranks' `f32` or `f64` arrays, with the same bits on each.
    fn sum(&self, terms: &Array) -> Result<Array>;

    /// Starts a [`sum`](Self::sum) that goes on in the background.
    ///
    /// The ranks start their sums in one order, but each may make the other calls at any point between them.
    fn start_sum(&self, terms: Array) -> Result<()>;

    /// Waits for the sums that were started, and gives them in that order.
    fn finish_sums(&self) -> Result<Vec<Array>>;
}
