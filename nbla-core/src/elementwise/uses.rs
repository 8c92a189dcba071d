//! Runs a formula on what its terms depend on, in place of values. The compiler folds this to a constant.

use std::ops::Neg;

use nbla_formula::number_operators;

use crate::Number;

/// One bit for each argument read, and the two flags below.
#[derive(Clone, Copy)]
pub(super) struct Uses(u8);

/// The term is more than a bare argument.
const COMPUTED: u8 = 1 << 6;
/// The term makes no sense in whole numbers.
const FRACTIONS: u8 = 1 << 7;

impl Uses {
    #[inline(always)]
    pub(super) fn argument(number: usize) -> Self {
        Self(1 << number)
    }

    #[inline(always)]
    pub(super) fn reads(self, argument: usize) -> bool {
        self.0 & 1 << argument != 0
    }

    #[inline(always)]
    pub(super) fn is_argument(self, argument: usize) -> bool {
        self.0 == 1 << argument
    }

    #[inline(always)]
    pub(super) fn needs_fractions(self) -> bool {
        self.0 & FRACTIONS != 0
    }

    #[inline(always)]
    fn and(self, bits: u8) -> Self {
        Self(self.0 | bits | COMPUTED)
    }
}

number_operators!(impl[] Uses { |a, Uses(b)|
    Add add => a.and(b);
    Sub sub => a.and(b);
    Mul mul => a.and(b);
    Div div => a.and(b).and(FRACTIONS);
});

impl Neg for Uses {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.and(0)
    }
}

macro_rules! methods {
    ($flags:expr => $($name:ident($($other:ident)?))*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)?) -> Self {
            self.and($flags $(| $other.0)?)
        }
    )*};
}

impl Number for Uses {
    type Mask = Self;

    methods!(COMPUTED => abs() floor() mask_less(other) mask_less_equal(other) mask_equal(other));
    methods!(FRACTIONS => sqrt() exp() exp_m1() ln() ln_1p() tanh() sin() cos() powf(exponent));

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self(if value as i64 as f64 == value { COMPUTED } else { COMPUTED | FRACTIONS })
    }

    #[inline(always)]
    fn blend(mask: Self, if_true: Self, if_false: Self) -> Self {
        mask.and(if_true.0 | if_false.0)
    }
}
