//! Element types.

use std::fmt;

use bytemuck::Pod;
use half::{bf16, f16};

/// Any element, without loss.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Wide {
    Float(f64),
    Signed(i64),
    Unsigned(u64),
}

impl Wide {
    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        f64::from_wide(self)
    }

    #[inline]
    pub(crate) fn to_i128(self) -> i128 {
        match self {
            Self::Float(value) => value as i128,
            Self::Signed(value) => value.into(),
            Self::Unsigned(value) => value.into(),
        }
    }
}

/// A Rust type that arrays can hold.
pub trait Element: Copy + Send + Sync + fmt::Display + 'static {
    /// Its dtype.
    const DTYPE: DType;
    #[doc(hidden)]
    type Stored: Pod + Send + Sync;
    #[doc(hidden)]
    fn store(self) -> Self::Stored;
    #[doc(hidden)]
    fn load(stored: Self::Stored) -> Self;
    #[doc(hidden)]
    fn to_wide(self) -> Wide;
    #[doc(hidden)]
    fn from_wide(value: Wide) -> Self;
}

macro_rules! dtypes {
    ($($variant:ident $type:ident as $stored:ty, $wide:ident, |$value:ident| $convert:expr, $load:expr;)*) => {
        /// The type of an array's elements.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DType {
            $(#[doc = concat!("`", stringify!($type), "`.")] $variant,)*
        }

        impl DType {
            /// Every dtype.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The Rust name.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($type),)* }
            }

            /// The floating-point type in which values of this one are computed: `f64` for itself, and else `f32`.
            #[inline]
            pub fn working(self) -> Self {
                if self == Self::F64 { self } else { Self::F32 }
            }

            /// The bytes in one element.
            #[inline]
            pub fn size(self) -> usize {
                match self { $(Self::$variant => size_of::<$type>(),)* }
            }
        }

        $(impl Element for $type {
            const DTYPE: DType = DType::$variant;
            type Stored = $stored;

            #[inline]
            fn store(self) -> $stored {
                self.into()
            }

            #[inline]
            fn load(stored: $stored) -> Self {
                $load(stored)
            }

            #[inline]
            fn to_wide(self) -> Wide {
                Wide::$wide(self.into())
            }

            #[inline]
            fn from_wide(wide: Wide) -> Self {
                match wide {
                    Wide::Float($value) => $convert,
                    Wide::Signed($value) => $convert,
                    Wide::Unsigned($value) => $convert,
                }
            }
        })*
    };
}

use std::convert::identity;

dtypes! {
    F32 f32 as f32, Float, |value| value as f32, identity;
    F64 f64 as f64, Float, |value| value as f64, identity;
    F16 f16 as f16, Float, |value| f16::from_f64(value as f64), identity;
    BF16 bf16 as bf16, Float, |value| bf16::from_f64(value as f64), identity;
    I8 i8 as i8, Signed, |value| value as i8, identity;
    I16 i16 as i16, Signed, |value| value as i16, identity;
    I32 i32 as i32, Signed, |value| value as i32, identity;
    I64 i64 as i64, Signed, |value| value as i64, identity;
    U8 u8 as u8, Unsigned, |value| value as u8, identity;
    U16 u16 as u16, Unsigned, |value| value as u16, identity;
    U32 u32 as u32, Unsigned, |value| value as u32, identity;
    U64 u64 as u64, Unsigned, |value| value as u64, identity;
    Bool bool as u8, Unsigned, |value| value as f64 != 0.0, |stored| stored != 0;
}

impl DType {
    /// Whether this is one of the four floating-point types. Only they have gradients.
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64 | Self::F16 | Self::BF16)
    }

    /// The dtype in which its elements are added up one at a time.
    pub(crate) fn summing(self) -> Self {
        if self.is_float() { self.working() } else { Self::I64 }
    }
}

impl fmt::Display for DType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// Evaluates `$body` with `$T` as the Rust type of a dtype.
macro_rules! with_element {
    ($dtype:expr, $T:ident => $body:expr) => {
        {
            use $crate::DType::*;
            $crate::dtype::with_types!($dtype, $T, $body, F32 => f32, F64 => f64, F16 => half::f16, BF16 => half::bf16,
                I8 => i8, I16 => i16, I32 => i32, I64 => i64, U8 => u8, U16 => u16, U32 => u32, U64 => u64, Bool => bool)
        }
    };
}

/// Evaluates `$body` with `$T` as an unsigned integer of a dtype's size, for code that only moves elements.
macro_rules! with_bits {
    ($dtype:expr, $T:ident => $body:expr) => {
        $crate::dtype::with_types!($dtype.size(), $T, $body, 1 => u8, 2 => u16, 4 => u32, _ => u64)
    };
}

/// Evaluates `$body` with `$T` as the Rust type of a working dtype.
macro_rules! with_real {
    ($dtype:expr, $T:ident => $body:expr) => {
        $crate::dtype::with_types!($dtype, $T, $body, $crate::DType::F64 => f64, _ => f32)
    };
}

/// Evaluates `$body` with `$T` as the Rust type of a [`DType::summing`] dtype.
macro_rules! with_term {
    ($dtype:expr, $T:ident => $body:expr) => {
        $crate::dtype::with_types!($dtype, $T, $body, $crate::DType::I64 => i64, $crate::DType::F64 => f64, _ => f32)
    };
}

macro_rules! with_types {
    ($value:expr, $T:ident, $body:expr, $($pattern:pat => $type:ty),*) => {
        match $value {
            $($pattern => {
                type $T = $type;
                $body
            })*
        }
    };
}
pub(crate) use {with_bits, with_element, with_real, with_term, with_types};
