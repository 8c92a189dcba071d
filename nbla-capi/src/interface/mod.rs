//! The exported functions. Their doc comments are the header's.

mod arrays;
mod dlpack;
mod functions;
mod library;
mod models;
mod parameters;
mod profiles;
mod solvers;
mod variables;

pub(crate) use library::in_thread_mode;

use crate::codes::Status;
use crate::failure::{Failure, Result};

/// The sections of the header.
#[cfg(test)]
pub(crate) const SECTIONS: &[(&str, &[crate::declarations::Function])] = &[
    ("The library, its settings and its devices", library::FUNCTIONS),
    ("Arrays", arrays::FUNCTIONS),
    ("DLPack", dlpack::FUNCTIONS),
    ("Variables and graphs", variables::FUNCTIONS),
    ("Functions", functions::FUNCTIONS),
    ("Parameters", parameters::FUNCTIONS),
    ("Solvers", solvers::FUNCTIONS),
    ("Model files", models::FUNCTIONS),
    ("The profiler", profiles::FUNCTIONS),
];

/// The item that a caller asks for by its number.
fn nth<T>(items: impl IntoIterator<Item = T>, index: usize) -> Result<T> {
    let past_the_end = || Failure::new(Status::INVALID_ARGUMENT, format_args!("`index` is {index}, past the end"));
    items.into_iter().nth(index).ok_or_else(past_the_end)
}

/// Makes the error of a search by name an unknown name, unless the name was found.
fn unknown_unless(found: bool, error: nbla_core::Error) -> Failure {
    if found { error.into() } else { Failure::new(Status::UNKNOWN_NAME, error.message()) }
}
