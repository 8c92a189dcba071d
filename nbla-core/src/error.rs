//! The error type, and the two ways in which it reaches a caller.

use std::fmt;
use std::panic::{self, AssertUnwindSafe, Location};
use std::path::Path;

use nbla_cpu::buffer::OutOfMemory;

use crate::Spec;
use crate::engine::{Mode, Origin, Phase};

/// A result with nbla's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where known in which function, on which inputs and at which line.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    message: String,
    call: Option<(Origin, Vec<Spec>)>,
    location: Option<&'static Location<'static>>,
}

impl Error {
    /// An error with this message.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), call: None, location: None }))
    }

    /// An error about a file or folder.
    #[cold]
    pub fn file(path: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.as_ref().display()))
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name of the function that failed.
    pub fn function(&self) -> Option<&'static str> {
        self.0.call.as_ref().map(|(origin, _)| origin.name)
    }

    /// The shapes and dtypes of that function's inputs.
    pub fn inputs(&self) -> &[Spec] {
        self.0.call.as_ref().map_or(&[], |(_, inputs)| inputs)
    }

    /// The line that called the function, or built its node.
    pub fn location(&self) -> Option<&'static Location<'static>> {
        self.0.location
    }

    /// Names the call that failed. An enclosing call replaces an inner one, since it is the one that the user wrote.
    #[cold]
    pub(crate) fn during<'a>(mut self, origin: Origin, inputs: impl IntoIterator<Item = &'a Spec>) -> Self {
        self.0.call = Some((origin, inputs.into_iter().cloned().collect()));
        self.0.location = Some(origin.location);
        self
    }

    pub(crate) fn at(mut self, location: &'static Location<'static>) -> Self {
        self.0.location.get_or_insert(location);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some((origin, _)) = &self.0.call {
            write!(out, "{}{}: ", origin.name, if origin.phase == Phase::Backward { " (backward)" } else { "" })?;
        }
        out.write_str(&self.0.message)?;
        for (index, spec) in self.inputs().iter().enumerate() {
            write!(out, "{}{spec}", if index == 0 { "\n  inputs: " } else { ", " })?;
        }
        self.0.location.map_or(Ok(()), |location| write!(out, "\n  called at {location}"))
    }
}

/// The same as `Display`, since this is what `main` prints when it returns an error.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

macro_rules! causes {
    ($($type:ty),*) => {$(
        impl From<$type> for Error {
            fn from(cause: $type) -> Self {
                Self::new(cause)
            }
        }
    )*};
}

// What a script's `main` meets besides nbla's own errors.
causes!(std::io::Error, std::num::ParseIntError, std::num::ParseFloatError, std::env::VarError, String, &str);

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory(bytes): OutOfMemory) -> Self {
        let live = nbla_cpu::buffer::usage().live;
        Self::new(format_args!("out of memory: {bytes} bytes were needed, with {live} bytes of arrays in use"))
    }
}

/// Makes an [`Error`] from a format string.
#[macro_export]
macro_rules! error {
    ($($format:tt)+) => { $crate::Error::new(::std::format_args!($($format)+)) };
}

/// Returns an [`Error`] made from a format string, unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($format:tt)+) => {
        match $condition {
            true => {}
            false => return ::std::result::Result::Err($crate::error!($($format)+)),
        }
    };
}

/// Hands `error` to the enclosing [`catch`], or panics with it if there is none.
#[cold]
#[track_caller]
pub fn raise(error: Error) -> ! {
    let error = error.at(Location::caller());
    if cfg!(panic = "unwind") && Mode::current().catching {
        panic::resume_unwind(Box::new(error))
    }
    panic!("{error}")
}

/// Runs `body`, and returns as a value any error that nbla would have panicked with. Other panics pass through.
///
/// The engine runs every function and derivative this way, so they can use operators without a `?` on each term.
/// Under `panic = "abort"` nothing can be caught.
#[inline]
pub fn catch<T>(body: impl FnOnce() -> T) -> Result<T> {
    catch_in(Mode::current(), body)
}

#[inline]
pub(crate) fn catch_in<T>(mode: Mode, body: impl FnOnce() -> T) -> Result<T> {
    Mode { catching: true, ..mode }.scope(|| panic::catch_unwind(AssertUnwindSafe(body))).map_err(recover)
}

#[cold]
fn recover(payload: Box<dyn std::any::Any + Send>) -> Error {
    match payload.downcast::<Error>() {
        Ok(error) => *error,
        Err(payload) => match payload.downcast::<OutOfMemory>() {
            Ok(cause) => (*cause).into(),
            Err(payload) => panic::resume_unwind(payload),
        },
    }
}

/// Unwraps a [`Result`] through [`raise`].
pub trait OrRaise<T> {
    /// The value, if there is no error to [`raise`].
    fn or_raise(self) -> T;
}

impl<T> OrRaise<T> for Result<T> {
    #[inline]
    #[track_caller]
    fn or_raise(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => raise(error),
        }
    }
}

/// Raises an error made from a format string, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($format:tt)+) => {
        match $condition {
            true => {}
            false => $crate::raise($crate::error!($($format)+)),
        }
    };
}
pub(crate) use require;
