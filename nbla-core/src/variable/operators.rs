//! Arithmetic operators, on owned and borrowed variables and on `f64` scalars.

use std::borrow::Borrow;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::Variable;
use crate::basic::{Add2, AddScalar, Div2, DivScalar, Mul2, MulScalar, RDivScalar, RSubScalar, Sub2};
use crate::error::require;
use crate::{elementwise, is_grad_enabled};

macro_rules! operator {
    ($trait:ident $method:ident, $assign:ident $assign_method:ident, $both:expr, $right:expr, $left:expr) => {
        operator!(@ $trait $method, |a: Variable, b: Variable| elementwise($both, [a, b]));
        operator!(@ $trait $method, |a: Variable, b: &Variable| elementwise($both, [a, b.clone()]));
        operator!(@ $trait $method, |a: &Variable, b: Variable| elementwise($both, [a.clone(), b]));
        operator!(@ $trait $method, |a: &Variable, b: &Variable| elementwise($both, [a.clone(), b.clone()]));
        operator!(@ $trait $method, |a: Variable, b: f64| elementwise($right(b), [a]));
        operator!(@ $trait $method, |a: &Variable, b: f64| elementwise($right(b), [a.clone()]));
        operator!(@ $trait $method, |a: f64, b: Variable| elementwise($left(a), [b]));
        operator!(@ $trait $method, |a: f64, b: &Variable| elementwise($left(a), [b.clone()]));

        /// Points this handle at the result. Other handles, and a leaf's value, stay as they are.
        impl<T> $assign<T> for Variable
        where
            Variable: $trait<T, Output = Variable>,
        {
            #[track_caller]
            fn $assign_method(&mut self, other: T) {
                // This is how a step of gradient descent is written in PyTorch.
                require!(
                    !(stringify!($method) == "sub" && self.is_leaf() && self.need_grad()) || is_grad_enabled(),
                    "`-=` moves the handle and leaves the parameter as it is; use `set`"
                );
                *self = $trait::$method(self.clone(), other);
            }
        }
    };
    (@ $trait:ident $method:ident, |$a:ident: $left:ty, $b:ident: $right:ty| $body:expr) => {
        impl $trait<$right> for $left {
            type Output = Variable;

            #[track_caller]
            fn $method(self, $b: $right) -> Variable {
                let $a = self;
                $body
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, Add2, AddScalar, AddScalar);
operator!(Sub sub, SubAssign sub_assign, Sub2, |value: f64| AddScalar(-value), RSubScalar);
operator!(Mul mul, MulAssign mul_assign, Mul2, MulScalar, MulScalar);
operator!(Div div, DivAssign div_assign, Div2, DivScalar, RDivScalar);

impl Neg for Variable {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Neg for &Variable {
    type Output = Variable;

    #[track_caller]
    fn neg(self) -> Variable {
        self * -1.0
    }
}

/// Adds variables of one dtype that broadcast together. The sum of none is an `f32` zero.
impl<T: Borrow<Variable>> Sum<T> for Variable {
    #[track_caller]
    fn sum<I: Iterator<Item = T>>(mut terms: I) -> Self {
        let mut total = terms.next().map_or_else(|| 0.0.into(), |first| first.borrow().clone());
        for term in terms {
            total += term.borrow();
        }
        total
    }
}
