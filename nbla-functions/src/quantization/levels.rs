//! Rounding to a few levels, and pruning.

use std::f64::consts::LOG2_E;

use nbla_core::primitives::map;
use nbla_core::{DType, Number, Result, Shape, Spec, Variable, elementwise, ensure, error, formula};

use super::{clamped, rounded};
use crate::gradients::straight_through;
use crate::parts::{Width, opaque, storing};
use crate::{Methods, f};

/// The number of levels in `bits`, when each of the `flags` that is set takes one of them.
fn levels<const N: usize>(bits: usize, flags: [bool; N]) -> Result<f64> {
    let taken = flags.into_iter().filter(|&flag| flag).count();
    ensure!((taken + 1..=32).contains(&bits), "expected from {} to 32 bits, not {bits}", taken + 1);
    Ok(f64::from(1u32 << (bits - taken - 1)) * 2.0)
}

#[derive(Clone, Copy)]
struct FixedPoint {
    low: f64,
    high: f64,
    delta: f64,
    fine: bool,
}

elementwise!(FixedPoint as "fixed_point_quantize" with FixedPoint { low, high, delta, fine }
    => |x| rounded(clamped(x, low, high) / delta) * delta,
    |_, g| [if fine { clamped(x, low, high).equal(x).select(g, 0.0) } else { g }]);

impl f::FixedPointQuantize {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        x.spec().expect_float()?;
        ensure!(self.delta > 0.0, "expected a positive step, not {}", self.delta);
        let high = (levels(self.n, [self.sign])? - 1.0) * self.delta;
        let low = if self.sign { -high } else { 0.0 };
        Ok(elementwise(FixedPoint { low, high, delta: self.delta, fine: self.ste_fine_grained }, [x]))
    }
}

#[derive(Clone, Copy)]
struct PowerOfTwo {
    arguments: f::Pow2Quantize,
    lowest: f64,
}

#[inline(always)]
fn exponent<T: Number>(x: T) -> T {
    rounded(x.abs().ln() * LOG2_E)
}

/// `powf` may be off in its last bits, which Veltkamp's splitting rounds away.
#[inline(always)]
fn power_of_two<T: Number>(exponent: T) -> T {
    let near = exponent.constant(2.0).powf(exponent);
    near * 4097.0 - (near * 4097.0 - near)
}

elementwise!(PowerOfTwo as "pow2_quantize" with PowerOfTwo { arguments, lowest } => |x| {
    let least = if arguments.with_zero { 0.0 } else { lowest.exp2() };
    let power = power_of_two(exponent(x).minimum(f64::from(arguments.m)));
    let size = exponent(x).less(lowest).select(least, power);
    x.less(0.0).select(if arguments.sign { -size } else { x.constant(least) }, size)
}, |_, g| {
    let within = exponent(x).greater(f64::from(arguments.m)).select(0.0, g);
    let within = if arguments.sign { within } else { x.less(0.0).select(0.0, within) };
    [if arguments.ste_fine_grained { within } else { g }]
});

impl f::Pow2Quantize {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        ensure!(self.m.unsigned_abs() <= 100, "expected a greatest exponent from -100 to 100, not {}", self.m);
        let lowest = f64::from(self.m) - (levels(self.n, [self.sign, self.with_zero])? - 1.0);
        Ok(elementwise(PowerOfTwo { arguments: *self, lowest }, [x]))
    }
}

/// Limits `x` to a range whose ends learn from what they cut off. Unless it is `fine`, `x` gets that gradient too.
#[derive(Clone, Copy)]
struct Clip {
    fine: bool,
}

elementwise!(Clip as "clip" with Clip { fine } => |x, low, high| clamped(x, low, high), |y, g| [
    if fine { y.equal(x).select(g, 0.0) } else { g },
    x.less(low).select(g, 0.0),
    x.greater(high).select(g, 0.0),
]);

impl f::MinMaxQuantize {
    pub(crate) fn compose(
        &self,
        x: Variable,
        qr_min: Variable,
        qr_max: Variable,
        ql_min: Variable,
        ql_max: Variable,
    ) -> Result<Variable> {
        x.spec().expect_float()?;
        let shape = Shape::from_slice(qr_min.shape());
        let fits = shape.len() == x.rank() && shape.iter().zip(x.shape()).all(|(&own, &size)| own == 1 || own == size);
        let agree = [&qr_max, &ql_min, &ql_max].iter().all(|limit| *limit.shape() == *shape);
        ensure!(fits && agree, "expected four limits of one shape, which is that of `x` with size 1 on some axes");
        let (mut low, mut high) = (qr_min.detach(), qr_max.detach());
        if self.x_min_max {
            let axes: Vec<_> = (0..shape.len()).filter(|&axis| shape[axis] == 1).map(|axis| axis as isize).collect();
            let follow = |old, new| if self.ema { old * self.decay + new * (1.0 - self.decay) } else { new };
            low = follow(low, f::Min::new().axes(&axes).keep_dims(true).try_call(x.detach())?);
            high = follow(high, f::Max::new().axes(&axes).keep_dims(true).try_call(x.detach())?);
        }
        let high = high.maximum2(&low + self.eps);
        let steps = (ql_max - &ql_min).detach().cast(x.dtype());
        let scale = (&high - &low) / &steps;
        // The range moves a little, so that zero is one of the levels.
        let ql_min = ql_min.detach().cast(x.dtype());
        let zero = ((&ql_min - &low / &scale).round() - ql_min).maximum_scalar(0.0).minimum2(&steps);
        let (first, last) = (-&zero * &scale, (steps - zero) * &scale);
        let learns = !self.x_min_max && !self.ema;
        let end = |limit: &Variable, value: &Variable| {
            if learns { straight_through(limit.clone(), value.clone()) } else { value.clone() }
        };
        let clipped = elementwise(Clip { fine: self.ste_fine_grained }, [x, end(&qr_min, &first), end(&qr_max, &last)]);
        let level = f::round((clipped.detach() - &first) / &scale) * scale + first;
        Ok(storing(straight_through(clipped, level), [(qr_min, low), (qr_max, high)]))
    }
}

/// `x`, the scale and the zero point in at least `f32`, and the way back. The last two must stretch to `x`.
fn linear_operands(operands: [Variable; 3]) -> Result<([Variable; 3], Width)> {
    operands[1].spec().expect_float()?;
    let (width, dtype) = (Width::of(&operands[1]), operands[1].dtype().working());
    let [x, scale, zero_point] =
        operands.map(|input| if input.dtype().is_float() { width.widen(input) } else { input.cast(dtype) });
    let spec = Spec::broadcast(&[x.spec(), scale.spec(), zero_point.spec()])?;
    ensure!(spec == *x.spec(), "expected a scale and a zero point that broadcast to the input");
    Ok(([x, scale, zero_point], width))
}

#[derive(Clone, Copy)]
struct Level {
    low: f64,
    high: f64,
    to_even: bool,
}

impl Level {
    #[inline(always)]
    fn round<T: Number>(self, x: T) -> T {
        if self.to_even {
            (rounded(x) - x).abs().equal(0.5).select(rounded(x * 0.5) * 2.0, rounded(x))
        } else {
            rounded(x)
        }
    }
}

elementwise!(Level as "quantize_linear" with level
    => |x, zero| clamped(level.round(x) + clamped(level.round(zero), level.low, level.high), level.low, level.high),
    |_, g| [g, g]);

impl f::QuantizeLinear {
    pub(crate) fn compose(&self, x: Variable, scale: Variable, zero_point: Variable) -> Result<Variable> {
        let (low, high) = match self.dtype {
            1 => (-128.0, 127.0),
            2 => (0.0, 255.0),
            other => return Err(error!("expected the dtype 1 for i8 or 2 for u8, not {other}")),
        };
        let ([x, scale, zero_point], width) = linear_operands([x, scale, zero_point])?;
        let level = Level {
            low: low + f64::from(self.narrow_range),
            high,
            to_even: self.round_mode == f::RoundMode::HalfToEven,
        };
        Ok(width.narrow(elementwise(level, [x / scale, zero_point])))
    }
}

impl f::DequantizeLinear {
    pub(crate) fn compose(&self, x: Variable, scale: Variable, zero_point: Variable) -> Result<Variable> {
        let ([x, scale, zero_point], width) = linear_operands([x, scale, zero_point])?;
        Ok(width.narrow((x - zero_point) * scale))
    }
}

impl f::Prune {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        x.spec().expect_float()?;
        let rate = self.rate;
        ensure!((0.0..=1.0).contains(&rate), "expected a rate from 0 to 1, not {rate}");
        let pruned = opaque("prune", [x.clone()], x.spec().clone(), move |x| {
            let mut sizes: Vec<_> = x[0].cast(DType::F64).to_slice::<f64>().iter().map(|value| value.abs()).collect();
            let threshold = match sizes.len().checked_sub(1).filter(|_| rate < 1.0) {
                // In f32, where a rate such as 0.9 of 10 is a whole number.
                Some(last) => {
                    *sizes.select_nth_unstable_by(last.min((last as f32 * rate as f32) as usize), f64::total_cmp).1
                }
                None => f64::INFINITY,
            };
            let [pruned] = map(
                formula!(|[x], [threshold] = [threshold]| [x.abs().less(threshold).select(0.0, x)]),
                [x[0].clone()],
            );
            pruned
        });
        Ok(straight_through(x, pruned))
    }
}
