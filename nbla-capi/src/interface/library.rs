//! The version, the settings and the devices.

use std::cell::Cell;
use std::ffi::CString;

use crate::codes::{ABI_VERSION, DeviceCode};
use crate::export::export;
use crate::handle;
use crate::output::Out;

thread_local! {
    static GRAD_ENABLED: Cell<bool> = const { Cell::new(true) };
}

/// C has no scopes, so each of its calls enters the ones that its thread has asked for.
pub(crate) fn in_thread_mode<T>(body: impl FnOnce() -> T) -> T {
    if GRAD_ENABLED.get() { body() } else { nbla_core::no_grad(body) }
}

export!(
    /// The NBLA_ABI_VERSION of the library. A program works with a library of its header's version or a later one.
    fn nbla_abi_version(result: Out<u32>) {
        result.set(ABI_VERSION);
    }

    /// How many handles and strings have been given out and not freed, by all threads.
    fn nbla_live_handles(result: Out<usize>) {
        result.set(handle::live());
    }

    /// Frees a string that nbla gave out, whose length must be as it was. Null is allowed.
    fn nbla_string_free(text: Option<CString>) {
        drop(text);
    }

    /// Seeds the random functions of the process. Without this, the seed comes from the system.
    fn nbla_seed(seed: u64) {
        nbla_core::random::seed(seed);
    }

    /// Sets how many threads a kernel may use. Zero means one for each core.
    fn nbla_set_threads(count: usize) {
        nbla_core::set_threads(count);
    }

    /// Switches auto-forward for the process. It starts on. With it off, calls build a graph for nbla_forward to run.
    fn nbla_set_auto_forward(on: bool) {
        nbla_core::set_auto_forward(on);
    }

    /// Whether auto-forward is on.
    fn nbla_auto_forward(result: Out<bool>) {
        result.set(nbla_core::auto_forward());
    }

    /// Switches gradients for this thread. They start on. With them off, no result needs a gradient or keeps a graph.
    fn nbla_set_grad_enabled(on: bool) {
        GRAD_ENABLED.set(on);
    }

    /// Whether gradients are on for this thread.
    fn nbla_grad_enabled(result: Out<bool>) {
        result.set(GRAD_ENABLED.get());
    }

    /// The bytes that a device's arrays hold now, the bytes kept for reuse, and the most that arrays have held.
    /// Imported memory, and arrays of up to 64 bytes, are not counted.
    fn nbla_device_memory(device: DeviceCode, live: Out<u64>, idle: Out<u64>, peak: Out<u64>) {
        assert_eq!(device, DeviceCode::CPU);
        let usage = nbla_core::memory_usage();
        live.set(usage.live as u64);
        idle.set(usage.idle as u64);
        peak.set(usage.peak as u64);
    }

    /// Returns the memory that a device keeps for reuse to the system, and restarts its peak.
    fn nbla_device_release_idle_memory(device: DeviceCode) {
        assert_eq!(device, DeviceCode::CPU);
        nbla_core::release_idle_memory();
    }
);
