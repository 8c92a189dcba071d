//! The small language that elementwise formulas are written in.

use std::ops::{Add, Div, Mul, Neg, Sub};

/// A value in a formula: a SIMD vector, a scalar, or a node of a graph.
///
/// An `f64` may stand on the right of an operator, so write `-x + 1.0` for `1 - x`.
pub trait Number:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
{
    /// The result of a comparison.
    type Mask: Copy;

    /// `value`, as the same kind of number as `self`.
    fn constant(self, value: f64) -> Self;
    /// The absolute value.
    fn abs(self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The largest whole number that is not greater.
    fn floor(self) -> Self;
    /// `e^self`.
    fn exp(self) -> Self;
    /// `e^self - 1`, accurate near zero.
    fn exp_m1(self) -> Self;
    /// The natural logarithm.
    fn ln(self) -> Self;
    /// `ln(1 + self)`, accurate near zero.
    fn ln_1p(self) -> Self;
    /// The hyperbolic tangent.
    fn tanh(self) -> Self;
    /// The sine.
    fn sin(self) -> Self;
    /// The cosine.
    fn cos(self) -> Self;
    /// `self^exponent`.
    fn powf(self, exponent: Self) -> Self;
    /// Implements [`less`](Self::less).
    fn mask_less(self, other: Self) -> Self::Mask;
    /// Implements [`less_equal`](Self::less_equal).
    fn mask_less_equal(self, other: Self) -> Self::Mask;
    /// Implements [`equal`](Self::equal).
    fn mask_equal(self, other: Self) -> Self::Mask;
    /// Implements [`Condition::select`].
    fn blend(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;

    /// `self * factor + term`, rounded once where the processor can.
    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    /// `self < other`.
    #[inline(always)]
    fn less(self, other: impl Operand<Self>) -> Condition<Self> {
        Condition { mask: self.mask_less(other.like(self)), witness: self }
    }

    /// `self <= other`.
    #[inline(always)]
    fn less_equal(self, other: impl Operand<Self>) -> Condition<Self> {
        Condition { mask: self.mask_less_equal(other.like(self)), witness: self }
    }

    /// `self > other`.
    #[inline(always)]
    fn greater(self, other: impl Operand<Self>) -> Condition<Self> {
        other.like(self).less(self)
    }

    /// `self >= other`.
    #[inline(always)]
    fn greater_equal(self, other: impl Operand<Self>) -> Condition<Self> {
        other.like(self).less_equal(self)
    }

    /// `self == other`.
    #[inline(always)]
    fn equal(self, other: impl Operand<Self>) -> Condition<Self> {
        Condition { mask: self.mask_equal(other.like(self)), witness: self }
    }

    /// The greater of the two, or NaN if either is.
    #[inline(always)]
    fn maximum(self, other: impl Operand<Self>) -> Self {
        let other = other.like(self);
        self.equal(self).select(self.greater(other).select(self, other), self)
    }

    /// The smaller of the two, or NaN if either is.
    #[inline(always)]
    fn minimum(self, other: impl Operand<Self>) -> Self {
        let other = other.like(self);
        self.equal(self).select(self.less(other).select(self, other), self)
    }

    /// `1 / (1 + e^-self)`.
    #[inline(always)]
    fn sigmoid(self) -> Self {
        // Only the exponential of a negative number is taken, so that no derivative overflows either.
        let negative = self.less(0.0);
        let small = negative.select(self, -self).exp();
        negative.select(small, 1.0) / (small + 1.0)
    }

    /// The error function.
    #[inline(always)]
    fn erf(self) -> Self {
        crate::special::erf(self)
    }

    /// `ln(1 + e^self)`.
    #[inline(always)]
    fn softplus(self) -> Self {
        let negative = self.less(0.0);
        negative.select(0.0, self) + negative.select(self, -self).exp().ln_1p()
    }
}

/// A [`Number`], or an `f64` in its place.
pub trait Operand<T>: Copy {
    /// Converts to the kind of `number`.
    fn like(self, number: T) -> T;
}

impl<T: Number> Operand<T> for T {
    #[inline(always)]
    fn like(self, _: T) -> T {
        self
    }
}

impl<T: Number> Operand<T> for f64 {
    #[inline(always)]
    fn like(self, number: T) -> T {
        number.constant(self)
    }
}

/// A comparison of [`Number`]s. It is false where either side is NaN.
#[derive(Clone, Copy)]
pub struct Condition<T: Number> {
    mask: T::Mask,
    witness: T,
}

impl<T: Number> Condition<T> {
    /// `if_true` where the comparison holds, and `if_false` elsewhere.
    #[inline(always)]
    pub fn select(self, if_true: impl Operand<T>, if_false: impl Operand<T>) -> T {
        T::blend(self.mask, if_true.like(self.witness), if_false.like(self.witness))
    }

    /// One where the comparison holds, and zero elsewhere.
    #[inline(always)]
    pub fn indicator(self) -> T {
        self.select(1.0, 0.0)
    }
}

/// An elementwise map from `N` arrays to `M` arrays.
pub trait Formula<const N: usize, const M: usize = 1>: Copy + Send + Sync + 'static {
    /// The outputs at one position. Mark it `#[inline(always)]`, or it is compiled without the vector instructions.
    fn apply<T: Number>(&self, inputs: [T; N]) -> [T; M];
}

/// Implements the operators of [`Number`] for a type, from one expression for each.
#[macro_export]
macro_rules! number_operators {
    (impl$generics:tt $type:ty { |$a:pat_param, $b:pat_param| $($trait:ident $method:ident => $value:expr;)* }) => {
        $($crate::number_operators!(@one $generics $type, $a, $b, $trait, $method, $value);)*
    };
    (@one [$($generics:tt)*] $type:ty, $a:pat_param, $b:pat_param, $trait:ident, $method:ident, $value:expr) => {
        impl<$($generics)*> ::std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self, other);
                $value
            }
        }

        impl<$($generics)*> ::std::ops::$trait<f64> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                ::std::ops::$trait::$method(self, $crate::Number::constant(self, other))
            }
        }
    };
}
