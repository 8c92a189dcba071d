//! The places in which C takes its results.

use std::ffi::{CString, c_char, c_void};
use std::ptr::{NonNull, null_mut};

use nbla_core::DType;
use nbla_core::dlpack::{Form, Tensor};

use crate::codes::{DTypeCode, Status};
use crate::failure::{Failure, Result};
use crate::handle::{self, Handle};
use crate::input::{Input, Refusal, items};

/// A value that can be given to C.
pub(crate) trait Output {
    /// What C gets.
    type Raw;

    fn give(self) -> Self::Raw;
}

macro_rules! by_value {
    ($($type:ty: $raw:ty, $convert:expr;)*) => {$(
        impl Output for $type {
            type Raw = $raw;

            fn give(self) -> $raw {
                $convert(self)
            }
        }
    )*};
}

by_value! {
    bool: bool, From::from;
    u32: u32, From::from;
    u64: u64, From::from;
    i64: i64, From::from;
    usize: usize, From::from;
    f64: f64, From::from;
    *const c_void: *const c_void, From::from;
    DType: DTypeCode, DTypeCode::of;
}

impl<T: Handle> Output for T {
    type Raw = *mut T;

    fn give(self) -> *mut T {
        handle::note_given();
        Box::into_raw(Box::new(self))
    }
}

impl<T: Handle> Output for Option<T> {
    type Raw = *mut T;

    fn give(self) -> *mut T {
        self.map_or(null_mut(), T::give)
    }
}

impl<F: Form> Output for Tensor<F> {
    type Raw = *mut F;

    fn give(self) -> *mut F {
        self.into_raw().as_ptr()
    }
}

impl Output for String {
    type Raw = *mut c_char;

    fn give(self) -> *mut c_char {
        handle::note_given();
        c_string(&self).into_raw()
    }
}

/// The text, with a replacement character for each zero, at which C would stop.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// A place for one result.
pub(crate) struct Out<T: Output>(NonNull<T::Raw>);

impl<T: Output> Input for Out<T> {
    type Raw = *mut T::Raw;

    unsafe fn accept(raw: Self::Raw, _: usize) -> Result<Self, Refusal> {
        Ok(Self(items(raw, 1)?.cast()))
    }
}

impl<T: Output> Out<T> {
    pub(crate) fn set(self, value: impl Into<T>) {
        // SAFETY: the place was valid when it was accepted, for the whole call.
        unsafe { self.0.write(value.into().give()) }
    }
}

/// Room for several results.
pub(crate) struct Room<T: Output>(NonNull<[T::Raw]>);

impl<T: Output> Input for Room<T> {
    type Raw = *mut T::Raw;

    unsafe fn accept(raw: Self::Raw, count: usize) -> Result<Self, Refusal> {
        items(raw, count).map(Self)
    }
}

impl<T: Output> Room<T> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Writes all the values or none, and gives their number.
    pub(crate) fn fill(self, values: impl ExactSizeIterator<Item = T>) -> Result<usize> {
        let (count, room) = (values.len(), self.len());
        if count > room {
            return Err(Failure::new(Status::INVALID_ARGUMENT, format_args!("{count} results need room, not {room}")));
        }
        // SAFETY: each place is within the room, which was valid when it was accepted.
        (0..room).zip(values).for_each(|(index, value)| Out::<T>(unsafe { self.0.cast().add(index) }).set(value));
        Ok(count)
    }
}
