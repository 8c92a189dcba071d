//! Tests of what belongs to the whole process: memory in use, the number of threads and the global mode.

mod memory;
mod settings;
mod signals;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Each test holds this, so that none disturbs another.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}
