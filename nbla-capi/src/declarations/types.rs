//! How each Rust type is spelled in C and in D.

use std::ffi::{c_char, c_void};

use nbla_core::dlpack::sys::{DLManagedTensor, DLManagedTensorVersioned};

use crate::codes::{DTypeCode, DeviceCode, Status};
use crate::input::Callback;

#[derive(Clone, Copy)]
pub(crate) enum Type {
    Named { c: &'static str, d: &'static str },
    Pointer { to: &'static Type, constant: bool },
}

impl Type {
    /// The declaration of `name`, which may be empty.
    pub(super) fn in_c(self, name: &str) -> String {
        match self {
            Self::Named { c, .. } => format!("{c} {name}").trim_end().into(),
            Self::Pointer { to, constant: false } => to.in_c(&format!("*{name}")),
            Self::Pointer { to: to @ Self::Named { .. }, .. } => format!("const {}", to.in_c(&format!("*{name}"))),
            Self::Pointer { to, .. } => to.in_c(&format!("const *{name}")),
        }
    }

    pub(super) fn in_d(self) -> String {
        match self {
            Self::Named { d, .. } => d.into(),
            Self::Pointer { to, constant: false } => format!("{}*", to.in_d()),
            Self::Pointer { to, constant: true } => format!("const({})*", to.in_d()),
        }
    }
}

/// A type that crosses the boundary.
pub(crate) trait Declared {
    const TYPE: Type;
}

pub(crate) const fn type_of<T: Declared>() -> Type {
    T::TYPE
}

impl<T: Declared> Declared for *const T {
    const TYPE: Type = Type::Pointer { to: &T::TYPE, constant: true };
}

impl<T: Declared> Declared for *mut T {
    const TYPE: Type = Type::Pointer { to: &T::TYPE, constant: false };
}

macro_rules! declare {
    ($($type:ty => $c:expr, $d:expr);+ $(;)?) => {$(
        impl $crate::declarations::Declared for $type {
            const TYPE: $crate::declarations::Type = $crate::declarations::Type::Named { c: $c, d: $d };
        }
    )+};
}
pub(crate) use declare;

declare! {
    c_void => "void", "void";
    c_char => "char", "char";
    bool => "bool", "bool";
    u32 => "uint32_t", "uint";
    u64 => "uint64_t", "ulong";
    i64 => "int64_t", "long";
    usize => "size_t", "size_t";
    f64 => "double", "double";
    Status => Status::CODES.name, Status::CODES.name;
    DTypeCode => DTypeCode::CODES.name, DTypeCode::CODES.name;
    DeviceCode => DeviceCode::CODES.name, DeviceCode::CODES.name;
    Option<Callback> => "nbla_callback", "nbla_callback";
    DLManagedTensor => "struct DLManagedTensor", "DLManagedTensor";
    DLManagedTensorVersioned => "struct DLManagedTensorVersioned", "DLManagedTensorVersioned";
}
