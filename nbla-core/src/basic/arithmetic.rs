//! Arithmetic, and each operation of [`Number`](crate::Number), as elementwise functions.

use crate::elementwise;

macro_rules! functions {
    ($($(#[$doc:meta])* $type:ident $(($scalar:ident: $kind:ty))? as $name:literal: { $($formulas:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $type $((pub $kind))?;
        elementwise!($type as $name $(with $type($scalar))? => $($formulas)*);
    )*};
}

functions! {
    /// `a + b`.
    Add2 as "add2": { |a, b| a + b, |_, g| [g, g] }
    /// `a - b`.
    Sub2 as "sub2": { |a, b| a - b, |_, g| [g, -g] }
    /// `a * b`.
    Mul2 as "mul2": { |a, b| a * b, |_, g| [g * b, g * a] }
    /// `a / b`.
    Div2 as "div2": { |a, b| a / b, |y, g| [g / b, -g * y / b] }
    /// `a` to the power `b`. Where `b` is zero the gradient of `a` is, and where `a` is zero that of `b`.
    Pow2 as "pow2": {
        |a, b| a.powf(b),
        |y, g| [g * b * a.powf(b.equal(0.0).select(a.equal(0.0).select(0.0, -1.0), b - 1.0)), g * y * a.equal(0.0).select(1.0, a).ln()]
    }
    /// `x + value`.
    AddScalar(value: f64) as "add_scalar": { |x| x + value, |_, g| [g] }
    /// `x * value`.
    MulScalar(value: f64) as "mul_scalar": { |x| x * value, |_, g| [g * value] }
    /// `x / value`.
    DivScalar(value: f64) as "div_scalar": { |x| x / value, |_, g| [g / value] }
    /// `value - x`.
    RSubScalar(value: f64) as "r_sub_scalar": { |x| x.constant(value) - x, |_, g| [-g] }
    /// `value / x`.
    RDivScalar(value: f64) as "r_div_scalar": { |x| x.constant(value) / x, |y, g| [-g * y / x] }
    /// The absolute value. Its slope at zero is one.
    Abs as "abs": { |x| x.abs(), |_, g| [x.less(0.0).select(-g, g)] }
    /// The square root.
    Sqrt as "sqrt": { |x| x.sqrt(), |y, g| [g * 0.5 / y] }
    /// Rounds down, with no gradient.
    Floor as "floor": { |x| x.floor() }
    /// `e^x`.
    Exp as "exp": { |x| x.exp(), |y, g| [g * y] }
    /// `e^x - 1`.
    ExpM1 as "expm1": { |x| x.exp_m1(), |y, g| [g * (y + 1.0)] }
    /// The natural logarithm.
    Log as "log": { |x| x.ln(), |_, g| [g / x] }
    /// `ln(1 + x)`.
    Log1p as "log1p": { |x| x.ln_1p(), |_, g| [g / (x + 1.0)] }
    /// The hyperbolic tangent.
    Tanh as "tanh": { |x| x.tanh(), |y, g| [g * (-y * y + 1.0)] }
    /// The sine.
    Sin as "sin": { |x| x.sin(), |_, g| [g * x.cos()] }
    /// The cosine.
    Cos as "cos": { |x| x.cos(), |_, g| [-g * x.sin()] }
    /// `1 / (1 + e^-x)`.
    Sigmoid as "sigmoid": { |x| x.sigmoid(), |y, g| [g * y * (-y + 1.0)] }
    /// The error function.
    Erf as "erf": { |x| x.erf(), |_, g| [g * (-x * x).exp() * std::f64::consts::FRAC_2_SQRT_PI] }
    /// The greater. At a tie the gradient goes to `b`.
    Maximum2 as "maximum2": { |a, b| a.maximum(b), |_, g| [a.greater(b).select(g, 0.0), a.greater(b).select(0.0, g)] }
    /// The smaller. At a tie the gradient goes to `b`.
    Minimum2 as "minimum2": { |a, b| a.minimum(b), |_, g| [a.less(b).select(g, 0.0), a.less(b).select(0.0, g)] }
    /// One where `a < b`, else zero.
    Less as "less": { |a, b| a.less(b).indicator() }
    /// One where `a <= b`, else zero.
    LessEqual as "less_equal": { |a, b| a.less_equal(b).indicator() }
    /// One where `a == b`, else zero.
    Equal as "equal": { |a, b| a.equal(b).indicator() }
    /// `a` where the condition is not zero, else `b`.
    Select as "where": {
        |condition, a, b| condition.equal(0.0).select(b, a),
        |_, g| [g.constant(0.0), condition.equal(0.0).select(0.0, g), condition.equal(0.0).select(g, 0.0)]
    }
}
