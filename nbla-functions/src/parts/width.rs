//! Half-width floats would overflow on the way to many a result that they can hold.

use nbla_core::{Array, DType, List, OrRaise, Result, Spec, Variable, basic};

/// The dtype of a call that is computed in `f32` if that is a half-width float. Any other passes through as it is.
#[derive(Clone, Copy)]
pub(crate) struct Width(DType);

impl Width {
    pub(crate) fn of(x: &Variable) -> Self {
        Self(x.dtype())
    }

    fn is_half(self) -> bool {
        self.0.is_float() && self.0 != self.0.working()
    }

    /// An input of the call. The cast would hide that it has another dtype, so that is checked here.
    pub(crate) fn widen(self, x: Variable) -> Variable {
        if !self.is_half() {
            return x;
        }
        Spec::new(&[], self.0).expect_same_dtype(x.spec()).or_raise();
        basic::cast(x, DType::F32)
    }

    /// A result of the call.
    pub(crate) fn narrow(self, y: Variable) -> Variable {
        if self.is_half() { basic::cast(y, self.0) } else { y }
    }
}

/// `body` of a floating-point `x`, computed in at least `f32`.
pub(crate) fn in_full_width(x: Variable, body: impl FnOnce(Variable) -> Result<Variable>) -> Result<Variable> {
    x.spec().expect_float()?;
    let width = Width::of(&x);
    Ok(width.narrow(body(width.widen(x))?))
}

/// Arrays of one dtype in at least `f32`, and the way back.
pub(crate) fn widened(arrays: List<Array>) -> (List<Array>, impl Fn(Array) -> Array) {
    // An array that needs no cast is passed on, not cloned, so its memory can still be reused.
    let cast = |dtype| move |array: Array| if array.dtype() == dtype { array } else { array.cast(dtype) };
    let dtype = arrays[0].dtype();
    (arrays.into_iter().map(cast(dtype.working())).collect(), cast(dtype))
}
