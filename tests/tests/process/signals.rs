use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use nbla::prelude::*;

use crate::alone;

static CALLS: AtomicUsize = AtomicUsize::new(0);

extern "C" fn count(_: c_int) {
    CALLS.fetch_add(1, SeqCst);
}

#[test]
fn a_program_gets_its_own_handler_back_after_training() {
    let (_alone, folder) = (alone(), tempfile::tempdir().unwrap());
    // SAFETY: the handler only counts.
    let former = unsafe { libc::signal(libc::SIGINT, count as extern "C" fn(c_int) as libc::sighandler_t) };
    // SAFETY: some handler is installed at each call.
    let interrupt = || unsafe { libc::raise(libc::SIGINT) };
    let mut training = Training::new(Checkpoint::new(), folder.path().join("checkpoint.safetensors"));
    let outcome = training.run(10, |_| Ok(f64::from(interrupt() + interrupt())));
    assert_eq!((outcome.unwrap(), training.steps_done(), CALLS.load(SeqCst)), (Outcome::Interrupted, 1, 0));
    interrupt();
    assert_eq!(CALLS.load(SeqCst), 1);
    // SAFETY: this handler was installed before.
    unsafe { libc::signal(libc::SIGINT, former) };
}
