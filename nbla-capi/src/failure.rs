//! Turns errors and panics into a status and this thread's last message.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::codes::Status;
use crate::output::c_string;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(crate) struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    fn from_panic(payload: Box<dyn Any + Send>) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
        Self::new(Status::INTERNAL_ERROR, text.unwrap_or("a panic with no message"))
    }
}

impl From<nbla_core::Error> for Failure {
    fn from(error: nbla_core::Error) -> Self {
        // The line that an error names is in this crate, and means nothing to a caller in C.
        let (text, line) = (error.to_string(), error.location().map(|line| format!("\n  called at {line}")));
        Self::new(Status::FAILED, line.and_then(|line| text.strip_suffix(&line)).unwrap_or(&text))
    }
}

/// Runs the body of the exported `function`, and lets nothing unwind out of it.
pub(crate) fn guard(function: &str, body: impl FnOnce() -> Result<()>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(|| nbla_core::catch(body)?));
    outcome
        .unwrap_or_else(|payload| Err(Failure::from_panic(payload)))
        .map_or_else(|failure| record(function, failure), |()| Status::OK)
}

#[cold]
fn record(function: &str, Failure { status, message }: Failure) -> Status {
    // A thread that is ending has no place for a message, but still gets the status.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&format!("{function}: {message}"))));
    status
}

#[unsafe(no_mangle)]
extern "C" fn nbla_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn last_error() -> String {
    LAST_ERROR.with_borrow(|last| last.to_string_lossy().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard("f", || panic!("plain")), Status::INTERNAL_ERROR);
        assert_eq!(last_error(), "f: plain");
        assert_eq!(guard("g", || panic!("with {}", '\0')), Status::INTERNAL_ERROR);
        assert_eq!(last_error(), "g: with \u{fffd}");
    }

    #[test]
    fn a_raised_error_names_no_line_of_rust() {
        assert_eq!(guard("f", || nbla_core::raise(nbla_core::error!("refused"))), Status::FAILED);
        assert_eq!(last_error(), "f: refused");
    }

    #[test]
    fn each_thread_has_its_own_message() {
        guard("here", || Err(Failure::new(Status::FAILED, "one")));
        let other = || [last_error(), (guard("there", || Err(Failure::new(Status::FAILED, "two"))), last_error()).1];
        assert_eq!(std::thread::spawn(other).join().unwrap(), ["", "there: two"]);
        assert_eq!((guard("later", || Ok(())), last_error()), (Status::OK, "here: one".into()));
    }
}
