//! Masks for attention, which say how they are meant.

use std::borrow::Borrow;

use nbla_core::{Array, DType, Variable, formula};

use crate::parts::check_each;
use crate::{Methods, f};

/// Which keys each query may see. Libraries mean three different things by a mask, so its constructor says which.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let (x, values) = (Variable::zeros([2, 1]), Variable::new([[2.0], [4.0]]));
/// let past = Variable::ones([2, 2]).tril(0);
/// for mask in [Mask::keep(&past), Mask::hide(1.0 - &past), Mask::additive(past.log())] {
///     assert_close(&f::scaled_dot_product_attention(&x, &x, &values, &mask), [[2.0], [3.0]]);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Mask {
    pub(crate) values: Variable,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Keep,
    Hide,
    Additive,
}

impl Mask {
    /// 1 or `true` for what may be seen, and 0 for the rest: a lower triangle, or Hugging Face's `attention_mask`.
    pub fn keep(values: impl Into<Variable>) -> Self {
        Self { values: values.into(), meaning: Meaning::Keep }
    }

    /// 1 or `true` for what is hidden, and 0 for the rest: PyTorch's and NNabla's `key_padding_mask`.
    pub fn hide(values: impl Into<Variable>) -> Self {
        Self { values: values.into(), meaning: Meaning::Hide }
    }

    /// Floating-point values that are added to the scores, with minus infinity for what is hidden. Gradients reach them.
    pub fn additive(values: impl Into<Variable>) -> Self {
        Self { values: values.into(), meaning: Meaning::Additive }
    }

    /// The shape of its values.
    pub fn shape(&self) -> &[usize] {
        self.values.shape()
    }

    /// What to add to scores of `dtype`. It is an error if a mask that keeps or hides has other values than 0 and 1.
    #[track_caller]
    pub fn to_additive(&self, dtype: DType) -> Variable {
        if self.meaning == Meaning::Additive {
            nbla_core::OrRaise::or_raise(self.values.spec().expect_float());
            return self.values.cast(dtype);
        }
        let is_neither = formula!(|[x]| [x.equal(0.0).select(0.0, x.equal(1.0).select(0.0, 1.0))]);
        let marks = check_each(self.values.detach(), is_neither, |value| {
            format!("the mask holds {value}, and not only 0 and 1; to add it to the scores, use `Mask::additive`")
        });
        // Minus infinity is an input, so a search for the first infinity passes over it.
        let [shown, hidden] = [0.0, f64::NEG_INFINITY].map(|value| Array::filled([], value, dtype));
        if self.meaning == Meaning::Keep { f::if_else(marks, shown, hidden) } else { f::if_else(marks, hidden, shown) }
    }
}

/// What a layer takes as a mask: `None`, `&mask` or `Some(&mask)`.
#[diagnostic::on_unimplemented(
    message = "a layer takes a `Mask`, which says how its values are meant",
    note = "use `Mask::keep(x)` if 1 marks what may be seen, `Mask::hide(x)` if it marks what is hidden, or `Mask::additive(x)`"
)]
pub trait OptionalMask {
    /// The mask, if there is one.
    fn into_mask(self) -> Option<Mask>;
}

impl OptionalMask for Option<&Mask> {
    fn into_mask(self) -> Option<Mask> {
        self.cloned()
    }
}

/// What a function takes as a mask: `None`, `&mask`, a reference to an optional mask, or `Some(&variable)`.
#[diagnostic::on_unimplemented(message = "expected `None`, `&mask` without `Some`, or `Some(&variable)`")]
pub trait MaskOrVariable {
    /// The mask, if there is one. A plain variable keeps what it marks, unless it is `additive`.
    fn into_mask_meaning(self, additive: bool) -> Option<Mask>;
}

impl MaskOrVariable for Option<&Variable> {
    fn into_mask_meaning(self, additive: bool) -> Option<Mask> {
        self.map(if additive { Mask::additive } else { Mask::keep })
    }
}

macro_rules! masks {
    ($([$($generics:tt)*] $type:ty, |$this:ident| $mask:expr;)*) => {$(
        impl<$($generics)*> OptionalMask for $type {
            fn into_mask($this) -> Option<Mask> {
                $mask
            }
        }

        impl<$($generics)*> MaskOrVariable for $type {
            fn into_mask_meaning(self, _: bool) -> Option<Mask> {
                self.into_mask()
            }
        }
    )*};
}

masks! {
    [] Mask, |self| Some(self);
    [] &Mask, |self| Some(self.clone());
    [M: Borrow<Mask>] &Option<M>, |self| self.as_ref().map(|mask| mask.borrow().clone());
}
