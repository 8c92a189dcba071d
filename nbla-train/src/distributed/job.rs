//! Joining the other ranks, and leaving them.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use mpi::Threading;
use nbla_core::{Communicator, Error, Result, ensure, error, launched_ranks, random, simd_level};

use super::cores::share_cores;
use super::transport::Mpi;

pub(super) fn run<T, E: From<Error>>(body: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let (universe, threading) = mpi::initialize_with_threading(Threading::Serialized)
        .ok_or_else(|| error!("MPI starts only once in a process, so call `distributed::run` only once"))?;
    // Finishing waits for every rank. After a failure that would be for ever, and keep the message from being printed.
    let universe = ManuallyDrop::new(universe);
    if threading < Threading::Serialized {
        return Err(error!("this MPI library cannot be called from a second thread").into());
    }
    let transport = Arc::new(Mpi::start(&universe)?);
    let world = Communicator::new(transport.clone());
    settle_in(&world)?;
    let value = world.scope(body)?;
    // A rank that is still training learns here that this one has left.
    world.during("the end of the program").barrier()?;
    transport.stop()?;
    drop(ManuallyDrop::into_inner(universe));
    Ok(value)
}

fn settle_in(world: &Communicator) -> Result<()> {
    ensure!(
        world.size() == launched_ranks(),
        "the launcher started {} ranks, but MPI sees {}; use the mpirun of the library that this was built with, \
         or give srun an option such as --mpi=pmix",
        launched_ranks(),
        world.size()
    );
    world.expect_same(concat!("nbla ", env!("CARGO_PKG_VERSION")))?;
    // Instruction sets round differently, so ranks that applied one gradient would drift apart.
    let level = format!("{:?}", simd_level()).to_lowercase();
    world
        .expect_same(&level)
        .map_err(|cause| cause.reworded(|why| format!("{why}; set NBLA_SIMD to the lowest level for all")))?;
    let random::Stream { seed, counter } = random::state();
    let [seed, counter] = world.all_gather_numbers([seed, counter])?[0];
    random::set_state(random::Stream { seed, counter });
    share_cores(world, &mpi::environment::processor_name().map_err(Error::caused_by)?)
}
