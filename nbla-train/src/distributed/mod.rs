//! Data-parallel training: one program, started several times by `mpirun`.
//!
//! Within [`run`], shuffled batches are dealt out to the ranks, solvers average their gradients, metrics are reduced,
//! and rank 0 writes the files. A program that was started without `mpirun` runs as it always does.
//!
//! ```
//! use nbla_core::Result;
//! use nbla_train::distributed::{self, Communicator};
//!
//! fn train() -> Result<()> {
//!     let world = Communicator::current();
//!     println!("rank {} of {}", world.rank(), world.size());
//!     Ok(())
//! }
//!
//! fn main() -> Result<()> {
//!     distributed::run(train)
//! }
//! ```

#[cfg(feature = "mpi")]
mod cores;
#[cfg(feature = "mpi")]
mod job;
#[cfg(feature = "mpi")]
mod transport;

pub use nbla_core::primitives::Reduction;
pub use nbla_core::{Communicator, alone};

pub(crate) mod collective;
use nbla_core::{Error, launched_ranks};

/// Runs `body` as one of the ranks that `mpirun` started, or by itself if it started none. Call it once, from `main`.
///
/// An error or a panic in `body` leaves MPI unfinished, so that `mpirun` ends the other ranks as soon as this process
/// exits. Several ranks are an error without the feature `mpi`.
pub fn run<T, E: From<Error>>(body: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    if launched_ranks() == 1 {
        return body();
    }
    #[cfg(feature = "mpi")]
    return job::run(body);
    #[cfg(not(feature = "mpi"))]
    Err(E::from(nbla_core::error!(
        "`mpirun` or `srun` started {} copies of this program, but it was built without MPI; build it with the feature \
         `mpi`, or set NBLA_INDEPENDENT=1 to let each copy train by itself",
        launched_ranks()
    )))
}
