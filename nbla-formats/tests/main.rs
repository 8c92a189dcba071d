//! Tests of model and array files.

mod arrays;
mod damaged;
mod export;
mod images;
mod networks;
mod recorded;

use std::path::PathBuf;

use tempfile::TempDir;

/// Asserts that `result` is an error whose message has each of the `parts`.
#[track_caller]
fn assert_fails<T>(result: nbla_core::Result<T>, parts: &[&str]) {
    let Err(error) = result else { panic!("expected an error with {parts:?}") };
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}

/// A folder that goes when the test ends.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }
}
