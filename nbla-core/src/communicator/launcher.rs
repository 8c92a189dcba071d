//! Telling from the environment that `mpirun` or `srun` started this process.

use std::env::{var, var_os};
use std::sync::LazyLock;

/// How many processes `mpirun` or `srun` started, this one included. It is 1 without one, or with `NBLA_INDEPENDENT=1`.
pub fn launched_ranks() -> usize {
    static RANKS: LazyLock<usize> = LazyLock::new(|| {
        // Open MPI's variable, MPICH's, and that of `srun`. Slurm's count for the whole job is set in a batch script too.
        let mut names = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"].into_iter();
        let independent = var_os("NBLA_INDEPENDENT").is_some_and(|value| value == "1");
        names.find_map(|name| var(name).ok()?.parse().ok()).filter(|&ranks| ranks > 1 && !independent).unwrap_or(1)
    });
    *RANKS
}
