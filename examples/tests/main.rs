//! Tests that run the trainers as programs, and of what judges their results.

mod distributed;
mod folders;
mod measures;
mod options;
mod sandbox;
#[cfg(unix)]
mod stopping;
mod trainers;
