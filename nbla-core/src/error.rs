//! The error type, and the two ways in which it reaches a caller.

use std::panic::{self, AssertUnwindSafe, Location};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use nbla_cpu::buffer::OutOfMemory;

use crate::Spec;
use crate::engine::{Mode, Origin, Phase};

/// A result with nbla's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where known in which function, on which inputs and at which line.
#[derive(Clone)]
pub struct Error(Box<Details>);

/// The kind of an [`Error`], for a program that handles some and not others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A shape, a dtype, an argument or a value is wrong, or a call is out of place.
    InvalidInput,
    /// A file is damaged, is past a limit, or does not fit what it is read into.
    InvalidFile,
    /// The system could not read or write.
    Io(io::ErrorKind),
    /// There is no room for an array. A smaller batch may fit.
    OutOfMemory,
    /// A loss, a weight or a checked result is NaN or infinite.
    NotFinite,
    /// A file format, a device or a static step cannot do what was asked.
    Unsupported,
    /// The ranks of a job disagree, or cannot reach one another.
    Ranks,
}

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
    call: Option<(Origin, Vec<Spec>)>,
    location: Option<&'static Location<'static>>,
}

impl Error {
    /// An error with this message, of the kind [`InvalidInput`](ErrorKind::InvalidInput).
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        let (kind, message) = (ErrorKind::InvalidInput, message.to_string());
        Self(Box::new(Details { kind, message, source: None, call: None, location: None }))
    }

    /// An error that has the message of `cause`, and that as its source. One of nbla's own stays as it is.
    #[cold]
    pub fn caused_by(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        cause.into().downcast().map_or_else(
            |cause| {
                let mut error = Self::new(&cause);
                error.0.kind =
                    cause.downcast_ref::<io::Error>().map_or(error.0.kind, |cause| ErrorKind::Io(cause.kind()));
                error.0.source = Some(cause.into());
                error
            },
            |own| *own,
        )
    }

    /// An error about a file or folder. Unless its cause has another kind, it is an invalid file.
    #[cold]
    pub fn file(path: impl AsRef<Path>, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let error = Self::caused_by(cause).context(path.as_ref().display());
        if error.kind() == ErrorKind::InvalidInput { error.with_kind(ErrorKind::InvalidFile) } else { error }
    }

    /// The same error, with `what` and a colon before its message.
    #[cold]
    #[must_use]
    pub fn context(self, what: impl fmt::Display) -> Self {
        self.reworded(|message| format!("{what}: {message}"))
    }

    /// The same error, with what `reword` makes of its message.
    #[must_use]
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    /// The same error, of another kind.
    #[must_use]
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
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

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

macro_rules! causes {
    ($($type:ty),*) => {$(
        impl From<$type> for Error {
            fn from(cause: $type) -> Self {
                Self::caused_by(cause)
            }
        }
    )*};
}

// What a script's `main` meets besides nbla's own errors.
causes!(io::Error, std::num::ParseIntError, std::num::ParseFloatError, std::env::VarError, String, &str);

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory(bytes): OutOfMemory) -> Self {
        let live = nbla_cpu::buffer::usage().live;
        Self::new(format_args!("out of memory: {bytes} bytes were needed, with {live} bytes of arrays in use"))
            .with_kind(ErrorKind::OutOfMemory)
    }
}

/// Makes an [`Error`] from a format string. A kind may come first, as in `error!(NotFinite: "the loss is {loss}")`.
///
/// `error!(cause => "while ..")` puts the text before the message of `cause`, and keeps its kind and its source.
#[macro_export]
macro_rules! error {
    ($kind:ident: $($format:tt)+) => { $crate::error!($($format)+).with_kind($crate::ErrorKind::$kind) };
    ($cause:ident => $($format:tt)+) => { $crate::Error::caused_by($cause).context(::std::format_args!($($format)+)) };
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

/// Runs kernels, which unwind with [`OutOfMemory`] when they get no working memory, and raises that as an error.
#[inline]
pub(crate) fn raising_out_of_memory<T>(kernels: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(kernels)).unwrap_or_else(|payload| raise(recover(payload)))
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
