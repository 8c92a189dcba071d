//! Telling from the environment that `mpirun` started this process.

use std::env::{var, var_os};
use std::sync::LazyLock;

/// How many processes an MPI launcher started, this one included. It is 1 without one, or with `NBLA_INDEPENDENT=1`.
pub fn launched_ranks() -> usize {
    static RANKS: LazyLock<usize> = LazyLock::new(|| {
        // Open MPI's variable, MPICH's, and Slurm's when it speaks PMIx.
        let slurm = var_os("PMIX_RANK").map(|_| "SLURM_STEP_NUM_TASKS");
        let mut names = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"].into_iter().chain(slurm);
        let independent = var_os("NBLA_INDEPENDENT").is_some_and(|value| value == "1");
        names.find_map(|name| var(name).ok()?.parse().ok()).filter(|&ranks| ranks > 1 && !independent).unwrap_or(1)
    });
    *RANKS
}
