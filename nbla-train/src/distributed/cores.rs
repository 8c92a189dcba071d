//! Sharing a host's cores between its ranks.

use std::env::var_os;
use std::{fs, thread};

use nbla_core::{Communicator, Result, set_threads, threads};

/// Unless the user has chosen a number of threads, divides this rank's cores by the ranks that may run on them.
pub(super) fn share_cores(world: &Communicator, host: &str) -> Result<()> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let allowed = status.lines().find(|line| line.starts_with("Cpus_allowed_list")).unwrap_or_default();
    let (host, place) = (format!("{host}\n"), format!("{host}\n{allowed}"));
    let places = world.all_gather_bytes(place.as_bytes())?;
    let sharers = places.iter().filter(|other| *other == place.as_bytes()).count();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    if var_os("NBLA_THREADS").is_some() || threads() != cores {
        return Ok(());
    }
    set_threads((cores / sharers).max(1));

    // Open MPI binds each of two ranks to one core unless told otherwise, however many there are.
    let by_default =
        var_os("OMPI_MCA_orte_bound_at_launch").is_some() && var_os("OMPI_MCA_hwloc_base_binding_policy").is_none();
    if by_default && world.rank() == 0 {
        let used = threads() * places.iter().filter(|other| other.starts_with(host.as_bytes())).count();
        let present = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let present = present.lines().filter(|line| line.starts_with("processor")).count();
        if 2 * used <= present {
            eprintln!("nbla: mpirun has bound this host's ranks to {used} of {present} cores; add `--bind-to none`");
        }
    }
    Ok(())
}
