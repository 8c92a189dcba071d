//! The arithmetic that has no operator.

use nbla_core::{DType, Result, Spec, Variable, elementwise, ensure, error, primitives};

use crate::f::*;
use crate::parts::{Width, checked, opaque};

elementwise!(Square as "square" => |x| x * x, |_, g| [g * x * 2.0]);

elementwise!(MaximumScalar as "maximum_scalar" with MaximumScalar { val } => |x| x.maximum(val),
    |_, g| [x.greater(val).select(g, 0.0)]);

elementwise!(MinimumScalar as "minimum_scalar" with MinimumScalar { val } => |x| x.minimum(val),
    |_, g| [x.less(val).select(g, 0.0)]);

elementwise!(Clamp as "clamp" with Clamp { min, max } => |x| x.less(min).select(min, x.greater(max).select(max, x)),
    |_, g| [x.less(min).select(0.0, x.greater(max).select(0.0, g))]);

impl Clamp {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        ensure!(self.min <= self.max, "expected `min` to be at most `max`, not {} and {}", self.min, self.max);
        Ok(elementwise(*self, [x]))
    }
}

elementwise!(PowScalar as "pow_scalar" with PowScalar { val } => |x| x.powf(x.constant(val)),
    |_, g| [g * x.powf(x.constant(if val == 0.0 { 0.0 } else { val - 1.0 })) * val]);

impl PowScalar {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(match self.val {
            0.5 => sqrt(x),
            1.0 => x,
            2.0 => square(x),
            // The general power is slow for a negative base.
            3.0 => square(&x) * x,
            4.0 => square(square(x)),
            -1.0 => 1.0 / x,
            _ => elementwise(*self, [x]),
        })
    }
}

elementwise!(RPowScalar as "r_pow_scalar" with RPowScalar { val } => |x| x.constant(val).powf(x),
    |y, g| [g * y * (if val == 0.0 { 1.0 } else { val }).ln()]);

fn fold(inputs: Vec<Variable>, combine: fn(Variable, Variable) -> Variable) -> Result<Variable> {
    let mut inputs = inputs.into_iter();
    let first = inputs.next().ok_or_else(|| error!("expected at least one input"))?;
    let width = Width::of(&first);
    Ok(width.narrow(inputs.map(|x| width.widen(x)).fold(width.widen(first), combine)))
}

impl AddN {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        fold(x, |a, b| a + b)
    }
}

impl MulN {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        fold(x, |a, b| a * b)
    }
}

impl Mod2 {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        let spec = Spec::broadcast(&[x0.spec(), x1.spec()])?;
        let (float, fmod) = (spec.dtype.is_float(), self.fmod);
        let x1 = if float { x1 } else { checked(x1.clone(), equal_scalar(x1, 0.0), "an integer is divided by zero") };
        Ok(opaque("mod2", [x0, x1], spec, move |x| primitives::remainder(&x[0], &x[1], !(float || fmod))))
    }
}

impl BitShift {
    pub(crate) fn compose(&self, x: Variable, shift: Variable) -> Result<Variable> {
        let spec = Spec::broadcast(&[x.spec(), shift.spec()])?;
        ensure!(!spec.dtype.is_float() && spec.dtype != DType::Bool, "expected integers, not {}", spec.dtype);
        let left = self.direction == Direction::Left;
        Ok(opaque("bit_shift", [x, shift], spec, move |x| primitives::shift_bits(&x[0], &x[1], left)))
    }
}
