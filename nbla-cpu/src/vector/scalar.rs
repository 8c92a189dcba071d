//! Vectors of one lane, for the types that are not tuned.

use std::ops::Neg;

use super::{Kernel, Lane, Vector};
use crate::{Number, number_operators};

#[derive(Clone, Copy)]
pub(super) struct Scalar<T>(T);

number_operators!(impl[] Scalar<f64> { |Scalar(a), Scalar(b)|
    Add add => Scalar(a + b);
    Sub sub => Scalar(a - b);
    Mul mul => Scalar(a * b);
    Div div => Scalar(a / b);
});

number_operators!(impl[] Scalar<i128> { |Scalar(a), Scalar(b)|
    Add add => Scalar(a.wrapping_add(b));
    Sub sub => Scalar(a.wrapping_sub(b));
    Mul mul => Scalar(a.wrapping_mul(b));
    Div div => Scalar(a.checked_div(b).unwrap_or(0));
});

macro_rules! through_f64 {
    ($type:ty: $($name:ident)*) => {$(
        #[inline]
        fn $name(self) -> Self {
            Self((self.0 as f64).$name() as $type)
        }
    )*};
}

macro_rules! scalar {
    ($type:ty, $floor:expr) => {
        impl Neg for Scalar<$type> {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Number for Scalar<$type> {
            type Mask = bool;

            through_f64!($type: sqrt exp exp_m1 ln ln_1p tanh sin cos);

            #[inline]
            fn constant(self, value: f64) -> Self {
                Self(value as $type)
            }

            #[inline]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }

            #[inline]
            fn floor(self) -> Self {
                Self($floor(self.0))
            }

            #[inline]
            fn powf(self, exponent: Self) -> Self {
                Self((self.0 as f64).powf(exponent.0 as f64) as $type)
            }

            #[inline]
            fn mask_less(self, other: Self) -> bool {
                self.0 < other.0
            }

            #[inline]
            fn mask_less_equal(self, other: Self) -> bool {
                self.0 <= other.0
            }

            #[inline]
            fn mask_equal(self, other: Self) -> bool {
                self.0 == other.0
            }

            #[inline]
            fn blend(mask: bool, if_true: Self, if_false: Self) -> Self {
                if mask { if_true } else { if_false }
            }
        }

        impl Lane for $type {
            #[inline]
            fn dispatch<K: Kernel<Self>>(kernel: K) -> K::Output {
                kernel.run(Scalar(0 as $type))
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as $type
            }

            #[inline]
            fn from_index(index: u32) -> Self {
                index.into()
            }
        }
    };
}

scalar!(f64, f64::floor);
scalar!(i128, std::convert::identity);

impl<T: Lane> Vector for Scalar<T>
where
    Self: Number,
{
    type Lane = T;
    const LANES: usize = 1;
    const REGISTERS: usize = 16;

    #[inline]
    fn splat(self, value: T) -> Self {
        Self(value)
    }

    #[inline]
    fn first(self) -> T {
        self.0
    }

    #[inline]
    fn interleave(self, other: Self) -> (Self, Self) {
        (self, other)
    }

    #[inline]
    unsafe fn load(self, source: *const T, count: usize) -> Self {
        // SAFETY: the caller promises the lane.
        if count == 0 { self } else { Self(unsafe { *source }) }
    }

    #[inline]
    unsafe fn store(self, target: *mut T, count: usize) {
        if count > 0 {
            // SAFETY: the caller promises the lane.
            unsafe { *target = self.0 }
        }
    }
}
