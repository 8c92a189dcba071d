//! Sharing a host's cores between its ranks.

use std::env::var_os;
use std::{fs, thread};

use nbla_core::{Communicator, Result, set_threads, threads};

/// Where Open MPI 4 and 5 show that the user has chosen a binding.
const BINDING_OPTIONS: [&str; 2] = ["OMPI_MCA_hwloc_base_binding_policy", "PRTE_MCA_hwloc_default_binding_policy"];

/// Unless the user has chosen a number of threads, divides this rank's cores by the ranks that may run on them.
pub(super) fn share_cores(world: &Communicator, host: &str) -> Result<()> {
    let allowed = allowed_cores("self");
    let (host, place) = (format!("{host}\n"), format!("{host}\n{allowed}"));
    let places = world.all_gather_bytes(place.as_bytes())?;
    let sharers = places.iter().filter(|other| *other == place.as_bytes()).count();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    if var_os("NBLA_THREADS").is_some() || threads() != cores {
        return Ok(());
    }
    set_threads((cores / sharers).max(1));

    // Open MPI binds each of two ranks to one core unless told otherwise, however many there are.
    if world.rank() == 0 && !BINDING_OPTIONS.iter().any(|name| var_os(name).is_some()) {
        let used = threads() * places.iter().filter(|other| other.starts_with(host.as_bytes())).count();
        let offered = count(&allowed_cores(&status_field("self", "PPid")));
        if count(&allowed) < offered && 2 * used <= offered {
            eprintln!("nbla: mpirun has bound this host's ranks to {used} of {offered} cores; add `--bind-to none`");
        }
    }
    Ok(())
}

/// What Linux says of a process. It is empty on other systems.
fn status_field(process: &str, name: &str) -> String {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let value = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    value.unwrap_or_default().trim().to_owned()
}

/// The cores that a process may run on, as a hexadecimal mask.
fn allowed_cores(process: &str) -> String {
    status_field(process, "Cpus_allowed")
}

fn count(mask: &str) -> usize {
    mask.chars().filter_map(|digit| digit.to_digit(16)).map(|bits| bits.count_ones() as usize).sum()
}
