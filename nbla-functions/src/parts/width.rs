//! Half-width floats would overflow on the way to many a result that they can hold.

use nbla_core::{Array, List, Result, Variable, basic};

/// `body` of a floating-point `x`, computed in at least `f32`.
pub(crate) fn in_full_width(x: Variable, body: impl FnOnce(Variable) -> Result<Variable>) -> Result<Variable> {
    x.spec().expect_float()?;
    let dtype = x.dtype();
    Ok(basic::cast(body(basic::cast(x, dtype.working()))?, dtype))
}

/// Arrays of one dtype in at least `f32`, and the way back.
pub(crate) fn widened(arrays: List<Array>) -> (List<Array>, impl Fn(Array) -> Array) {
    // An array that needs no cast is passed on, not cloned, so its memory can still be reused.
    let cast = |dtype| move |array: Array| if array.dtype() == dtype { array } else { array.cast(dtype) };
    let dtype = arrays[0].dtype();
    (arrays.into_iter().map(cast(dtype.working())).collect(), cast(dtype))
}
