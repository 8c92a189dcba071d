//! Half-width floats would overflow on the way to many a result that they can hold.

use nbla_core::{Result, Variable, basic};

/// `body` of a floating-point `x`, computed in at least `f32`.
pub(crate) fn in_full_width(x: Variable, body: impl FnOnce(Variable) -> Result<Variable>) -> Result<Variable> {
    x.spec().expect_float()?;
    let dtype = x.dtype();
    Ok(basic::cast(body(basic::cast(x, dtype.working()))?, dtype))
}
