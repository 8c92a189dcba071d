//! Ordinary inputs that could give a wrong number in silence, or lose data.

mod attention;
mod export;
mod half_width;
mod losses;
mod numbers;
mod resuming;
mod solvers;
mod stored;

use nbla::prelude::*;

/// Checks that `body` raises an error with these words in it.
#[track_caller]
pub fn assert_refused<T>(words: &str, body: impl FnOnce() -> T) {
    assert_error(words, nbla::catch(body));
}

#[track_caller]
pub fn assert_error<T>(words: &str, result: nbla::Result<T>) {
    let error = result.err().unwrap_or_else(|| panic!("expected an error with `{words}`")).to_string();
    assert!(error.contains(words), "expected `{words}` in: {error}");
}

/// A trainable parameter with this initial value.
pub fn weight(p: &Parameters, name: &str, value: impl Into<Array>) -> Variable {
    let value = value.into();
    p.get_or_create_with(name, value.shape(), true, |_| value.clone()).unwrap()
}
