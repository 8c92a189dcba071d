//! The integers of the interface. They are not Rust enums, since C may pass any value.

use nbla_core::DType;

/// Goes up by one in each release that adds to the interface.
pub(crate) const ABI_VERSION: u32 = 2;

macro_rules! codes {
    ($(#[doc = $doc:literal])* $type:ident as $c:literal {
        $($(#[doc = $note:literal])* $name:ident = $value:literal,)*
    }) => {
        $(#[doc = $doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $type(pub i32);

        impl $type {
            $($(#[doc = $note])* pub(crate) const $name: Self = Self($value);)*

            #[cfg(test)]
            pub(crate) const CODES: crate::declarations::Codes = crate::declarations::Codes {
                name: $c,
                doc: &[$($doc),*],
                values: &[$((stringify!($name), $value, &[$($note),*])),*],
            };
        }
    };
}

/// Codes that each stand for one value of a Rust type.
macro_rules! meanings {
    ($(#[doc = $doc:literal])* $type:ident as $c:literal for $rust:ident {
        $($name:ident = $value:literal for $variant:ident,)*
    }) => {
        codes!($(#[doc = $doc])* $type as $c { $($name = $value,)* });

        impl $type {
            const MEANINGS: &[(Self, $rust)] = &[$((Self::$name, $rust::$variant)),*];

            pub(crate) fn of(value: $rust) -> Self {
                Self::MEANINGS.iter().find(|pair| pair.1 == value).expect("every value has a code").0
            }

            pub(crate) fn meaning(self) -> Result<$rust, String> {
                let found = Self::MEANINGS.iter().find(|pair| pair.0 == self);
                found.map(|pair| pair.1).ok_or_else(|| format!("is {}, which is no {}", self.0, $c))
            }
        }
    };
}

codes! {
    /// How a call ended. After any status but NBLA_OK, nbla_last_error says why.
    Status as "nbla_status" {
        /// It succeeded.
        OK = 0,
        /// A pointer that is needed is null.
        NULL_POINTER = 1,
        /// An unknown code, a negative size, an index out of range, too little room, or text that is not UTF-8 or JSON.
        INVALID_ARGUMENT = 2,
        /// An array holds another dtype than the one asked for.
        WRONG_DTYPE = 3,
        /// Nothing has the given name.
        UNKNOWN_NAME = 4,
        /// The operation could not be done: shapes or arguments that do not fit it, a bad file, too little memory.
        FAILED = 5,
        /// A fault in nbla itself.
        INTERNAL_ERROR = 6,
    }
}

meanings! {
    /// The type of an array's elements. A bool takes one byte.
    DTypeCode as "nbla_dtype" for DType {
        F32 = 0 for F32,
        F64 = 1 for F64,
        F16 = 2 for F16,
        BF16 = 3 for BF16,
        I8 = 4 for I8,
        I16 = 5 for I16,
        I32 = 6 for I32,
        I64 = 7 for I64,
        U8 = 8 for U8,
        U16 = 9 for U16,
        U32 = 10 for U32,
        U64 = 11 for U64,
        BOOL = 12 for Bool,
    }
}

codes! {
    /// Where arrays live.
    DeviceCode as "nbla_device" {
        CPU = 0,
    }
}

#[test]
fn every_dtype_has_a_code() {
    assert!(DType::ALL.iter().all(|&dtype| DTypeCode::of(dtype).meaning() == Ok(dtype)));
}
