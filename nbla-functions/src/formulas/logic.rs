//! Comparisons, logic and choices.

use nbla_core::{Array, DType, Number, Result, Spec, Variable, basic, elementwise, ensure};

use crate::f::*;
use crate::parts::{check_fill, joined};

/// The result of a comparison when its left side is less, equal or greater, and when there is a NaN.
#[derive(Clone, Copy)]
struct Compare([u8; 4]);

impl Compare {
    #[inline(always)]
    fn of<T: Number>(self, a: T, b: T) -> T {
        let [less, equal, greater, unordered] = self.0.map(f64::from);
        a.less(b).select(less, a.equal(b).select(equal, a.greater(b).select(greater, unordered)))
    }
}

#[derive(Clone, Copy)]
struct CompareScalar(Compare, f64);

elementwise!(Compare as "compare" with table => |a, b| table.of(a, b));
elementwise!(CompareScalar as "compare" with CompareScalar(table, value) => |x| table.of(x, x.constant(value)));

/// A scalar as a half-width array holds it. Formulas run in `f32`, where no element could equal it otherwise.
fn rounded(value: f64, dtype: DType) -> f64 {
    let held = matches!(dtype, DType::F16 | DType::BF16).then(|| Array::filled([], value, dtype).item());
    held.filter(|held| held.is_finite()).unwrap_or(value)
}

macro_rules! comparisons {
    ($($both:ident $scalar:ident $table:expr;)*) => {$(
        impl $both {
            pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
                Ok(elementwise(Compare($table), [x0, x1]))
            }
        }

        impl $scalar {
            pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
                Ok(elementwise(CompareScalar(Compare($table), rounded(self.val, x.dtype())), [x]))
            }
        }
    )*};
}

comparisons! {
    Equal EqualScalar [0, 1, 0, 0];
    NotEqual NotEqualScalar [1, 0, 1, 1];
    Greater GreaterScalar [0, 0, 1, 0];
    GreaterEqual GreaterEqualScalar [0, 1, 1, 0];
    Less LessScalar [1, 0, 0, 0];
    LessEqual LessEqualScalar [1, 1, 0, 0];
}

/// The result when none, one and both of the operands are true.
#[derive(Clone, Copy)]
struct Connective([u8; 3]);

elementwise!(Connective as "logic" with Connective(table) => |a, b| {
    let [none, one, both] = table.map(f64::from);
    a.equal(0.0).select(b.equal(0.0).select(none, one), b.equal(0.0).select(one, both))
});

macro_rules! connectives {
    ($($both:ident $scalar:ident $table:expr;)*) => {$(
        impl $both {
            pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
                Ok(elementwise(Connective($table), [x0, x1]))
            }
        }

        impl $scalar {
            pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
                let [if_false, if_true] = [0, 1].map(|truths| $table[truths + usize::from(self.val)]);
                Ok(elementwise(CompareScalar(Compare([if_true, if_false, if_true, if_true]), 0.0), [x]))
            }
        }
    )*};
}

connectives! {
    LogicalAnd LogicalAndScalar [0, 0, 1];
    LogicalOr LogicalOrScalar [0, 1, 1];
    LogicalXor LogicalXorScalar [0, 1, 0];
}

impl LogicalNot {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        EqualScalar::new().val(0.0).try_call(x)
    }
}

impl Isnan {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(elementwise(CompareScalar(Compare([0, 0, 0, 1]), 0.0), [x]))
    }
}

elementwise!(Isinf as "isinf" => |x| x.abs().equal(f64::INFINITY).indicator());

elementwise!(ResetNan as "reset_nan" with ResetNan { val } => |x| x.equal(x).select(x, val),
    |_, g| [x.equal(x).select(g, 0.0)]);

elementwise!(ResetInf as "reset_inf" with ResetInf { val } => |x| x.abs().equal(f64::INFINITY).select(val, x),
    |_, g| [x.abs().equal(f64::INFINITY).select(0.0, g)]);

/// `if_true` where `condition`, which may have any dtype, is not zero. All three broadcast.
pub(crate) fn choose(condition: Variable, if_true: Variable, if_false: Variable) -> Variable {
    let condition = match condition.dtype() == if_true.dtype() && !condition.need_grad() {
        true => condition,
        false => basic::cast(not_equal_scalar(condition, 0.0), if_true.dtype()),
    };
    elementwise(basic::Select, [condition, if_true, if_false])
}

/// `x` where `condition` is not zero, and `value` elsewhere.
pub(crate) fn keep_where(condition: Variable, x: Variable, value: f64) -> Variable {
    let value = Array::filled([], value, x.dtype());
    choose(condition, x, value.into())
}

impl IfElse {
    pub(crate) fn compose(&self, condition: Variable, x_true: Variable, x_false: Variable) -> Result<Variable> {
        let values = Spec::broadcast(&[x_true.spec(), x_false.spec()])?;
        let rank = Spec::broadcast(&[&values, &values.with_shape(condition.shape())])?.rank();
        let condition = (condition.rank()..rank).fold(condition, |condition, _| unsqueeze(condition, 0));
        WhereLeading::new().try_call(condition, x_true, x_false)
    }
}

impl WhereLeading {
    pub(crate) fn compose(&self, condition: Variable, x_true: Variable, x_false: Variable) -> Result<Variable> {
        let missing = x_true.rank().max(x_false.rank()).saturating_sub(condition.rank());
        let shape = joined(&[condition.shape(), &vec![1; missing]]);
        Ok(choose(basic::reshape(condition, &shape), x_true, x_false))
    }
}

impl BoolFill {
    pub(crate) fn compose(&self, data: Variable, mask: Variable) -> Result<Variable> {
        check_fill(self.value, data.dtype())?;
        let (shape, value) = (data.spec().shape.clone(), Array::filled([], self.value, data.dtype()));
        let filled = choose(mask, value.into(), data);
        ensure!(*filled.shape() == *shape, "the mask must broadcast to the shape of the data");
        Ok(filled)
    }
}
