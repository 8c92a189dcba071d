//! Checked Rust values from the arguments of C.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::NonNull;

use nbla_core::dlpack::{Form, Tensor};
use nbla_core::{DType, List, MAX_RANK, Shape, Variable};
use serde_json::{Map, Value};

use crate::codes::{DTypeCode, DeviceCode, Status};
use crate::failure::Failure;
use crate::handle::{self, Handle};

/// Why an argument was not accepted.
pub(crate) enum Refusal {
    Null,
    /// One pointer of a list.
    NullAt(usize),
    /// Completes a sentence that starts with the argument's name.
    Invalid(String),
}

impl Refusal {
    #[cold]
    pub(crate) fn of(self, name: &str) -> Failure {
        match self {
            Self::Null => Failure::new(Status::NULL_POINTER, format_args!("`{name}` is null")),
            Self::NullAt(index) => Self::Null.of(&format!("{name}[{index}]")),
            Self::Invalid(cause) => Failure::new(Status::INVALID_ARGUMENT, format_args!("`{name}` {cause}")),
        }
    }
}

/// The type of a parameter of an exported function.
pub(crate) trait Input: Sized {
    /// What C passes.
    type Raw;

    /// # Safety
    /// A pointer must be null, or valid for as long as the result lives: for `count` items, if it is to several.
    unsafe fn accept(raw: Self::Raw, count: usize) -> Result<Self, Refusal>;
}

macro_rules! by_value {
    ($($type:ty: $raw:ty, $convert:expr;)*) => {$(
        impl Input for $type {
            type Raw = $raw;

            unsafe fn accept(raw: $raw, _: usize) -> Result<Self, Refusal> {
                $convert(raw)
            }
        }
    )*};
}

by_value! {
    bool: bool, Ok;
    usize: usize, Ok;
    u64: u64, Ok;
    f64: f64, Ok;
    *mut c_void: *mut c_void, Ok;
    DType: DTypeCode, |code: DTypeCode| code.meaning().map_err(Refusal::Invalid);
    DeviceCode: DeviceCode, |code| match code {
        DeviceCode::CPU => Ok(code),
        DeviceCode(other) => Err(Refusal::Invalid(format!("is {other}, which is no nbla_device"))),
    };
    Callback: Option<Callback>, |callback: Option<Callback>| callback.ok_or(Refusal::Null);
}

/// A function of the caller's, which takes the caller's context.
pub(crate) type Callback = unsafe extern "C" fn(*mut c_void) -> Status;

/// A pointer that may be null.
impl<T: Input> Input for Option<T> {
    type Raw = T::Raw;

    unsafe fn accept(raw: T::Raw, count: usize) -> Result<Self, Refusal> {
        // SAFETY: the requirements are the same.
        match unsafe { T::accept(raw, count) } {
            Err(Refusal::Null) => Ok(None),
            other => other.map(Some),
        }
    }
}

impl<T: Handle> Input for &T {
    type Raw = *mut T;

    unsafe fn accept(raw: *mut T, _: usize) -> Result<Self, Refusal> {
        // SAFETY: the pointer is null or valid.
        unsafe { raw.as_ref() }.ok_or(Refusal::Null)
    }
}

/// A handle that the caller gives back.
impl<T: Handle> Input for Box<T> {
    type Raw = *mut T;

    unsafe fn accept(raw: *mut T, _: usize) -> Result<Self, Refusal> {
        let pointer = NonNull::new(raw).ok_or(Refusal::Null)?;
        handle::note_returned();
        // SAFETY: every handle is a box.
        Ok(unsafe { Box::from_raw(pointer.as_ptr()) })
    }
}

/// A string that the caller gives back.
impl Input for CString {
    type Raw = *mut c_char;

    unsafe fn accept(raw: *mut c_char, _: usize) -> Result<Self, Refusal> {
        let pointer = NonNull::new(raw).ok_or(Refusal::Null)?;
        handle::note_returned();
        // SAFETY: every string that is given out is a `CString`.
        Ok(unsafe { CString::from_raw(pointer.as_ptr()) })
    }
}

impl<F: Form> Input for Tensor<F> {
    type Raw = *mut F;

    unsafe fn accept(raw: *mut F, _: usize) -> Result<Self, Refusal> {
        // SAFETY: the caller gives a valid tensor away.
        NonNull::new(raw).map(|pointer| unsafe { Self::from_raw(pointer) }).ok_or(Refusal::Null)
    }
}

impl Input for &str {
    type Raw = *const c_char;

    unsafe fn accept(raw: *const c_char, _: usize) -> Result<Self, Refusal> {
        let pointer = NonNull::new(raw.cast_mut()).ok_or(Refusal::Null)?;
        // SAFETY: a valid string ends in a zero.
        let text = unsafe { CStr::from_ptr(pointer.as_ptr()) };
        text.to_str().map_err(|cause| Refusal::Invalid(format!("is not UTF-8: {cause}")))
    }
}

/// A JSON object. A null pointer or an empty string has no members.
pub(crate) type Arguments = Map<String, Value>;

impl Input for Arguments {
    type Raw = *const c_char;

    unsafe fn accept(raw: *const c_char, _: usize) -> Result<Self, Refusal> {
        // SAFETY: the requirements are the same.
        let text = unsafe { Option::<&str>::accept(raw, 0) }?.filter(|text| !text.is_empty());
        let parsed = text.map_or(Ok(Self::new()), serde_json::from_str);
        parsed.map_err(|cause| Refusal::Invalid(format!("is not a JSON object: {cause}")))
    }
}

/// Checks a pointer to `count` items. One to none may be null.
pub(crate) fn items<T>(raw: *const T, count: usize) -> Result<NonNull<[T]>, Refusal> {
    let start = if count == 0 { NonNull::dangling() } else { NonNull::new(raw.cast_mut()).ok_or(Refusal::Null)? };
    if !start.is_aligned() {
        return Err(Refusal::Invalid("is misaligned".into()));
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Refusal::Invalid(format!("cannot have {count} items")));
    }
    Ok(NonNull::slice_from_raw_parts(start, count))
}

impl<T> Input for &[T] {
    type Raw = *const T;

    unsafe fn accept(raw: *const T, count: usize) -> Result<Self, Refusal> {
        // SAFETY: the pointer is valid for its count.
        Ok(unsafe { items(raw, count)?.as_ref() })
    }
}

/// Untyped memory.
pub(crate) struct Bytes<'a>(pub &'a [u8]);

impl Input for Bytes<'_> {
    type Raw = *const c_void;

    unsafe fn accept(raw: *const c_void, count: usize) -> Result<Self, Refusal> {
        // SAFETY: the requirements are the same.
        unsafe { Input::accept(raw.cast::<u8>(), count) }.map(Self)
    }
}

/// The sizes of a shape, which may be negative.
pub(crate) struct Sizes<'a>(pub &'a [i64]);

impl Input for Sizes<'_> {
    type Raw = *const i64;

    unsafe fn accept(raw: *const i64, rank: usize) -> Result<Self, Refusal> {
        if rank > MAX_RANK {
            return Err(Refusal::Invalid(format!("may have at most {MAX_RANK} axes, not {rank}")));
        }
        // SAFETY: the requirements are the same.
        unsafe { Input::accept(raw, rank) }.map(Self)
    }
}

impl Input for Shape {
    type Raw = *const i64;

    unsafe fn accept(raw: *const i64, rank: usize) -> Result<Self, Refusal> {
        // SAFETY: the requirements are the same.
        let Sizes(sizes) = unsafe { Sizes::accept(raw, rank) }?;
        let size = |&size| usize::try_from(size).map_err(|_| Refusal::Invalid(format!("has the size {size}")));
        sizes.iter().map(size).collect()
    }
}

/// Variables of which any may be null. They are cloned, so a call may write its results over the list.
pub(crate) type Variables = List<Option<Variable>>;

impl Input for Variables {
    type Raw = *const *mut Variable;

    unsafe fn accept(raw: Self::Raw, count: usize) -> Result<Self, Refusal> {
        // SAFETY: the list is valid for its count, and each of its pointers is null or valid.
        Ok(unsafe { <&[_]>::accept(raw, count)?.iter().map(|pointer| pointer.as_ref().cloned()).collect() })
    }
}

/// Variables of which none may be null.
pub(crate) struct Required(pub List<Variable>);

impl Input for Required {
    type Raw = *const *mut Variable;

    unsafe fn accept(raw: Self::Raw, count: usize) -> Result<Self, Refusal> {
        // SAFETY: the requirements are the same.
        let variables = unsafe { Variables::accept(raw, count) }?.into_iter().enumerate();
        variables.map(|(index, variable)| variable.ok_or(Refusal::NullAt(index))).collect::<Result<_, _>>().map(Self)
    }
}
