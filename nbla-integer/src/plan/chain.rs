//! Merges elementwise operators into few passes.
//!
//! Products, sums, shifts and clips gather in a [`Scaling`]. Any run of operators from a byte to a byte, which reads
//! nothing else but scalars, becomes one table.

use std::sync::Arc;

use crate::graph::{Type, limit};
use crate::kernels::{Addend, Convolution, Narrowing, Pass, Passes, Scaling, Width};
use crate::operator::{Binary, Operator, Unary};
use crate::tensor::Tensor;

/// What an elementwise operator does, in the terms of a [`Scaling`].
pub enum Link {
    /// By one constant, or by one for each channel. So is `Offset`.
    Multiply(Vec<i32>),
    Offset(Vec<i32>),
    /// Adds `factors` times a stored value, whose magnitude is at most `bound`.
    Add {
        value: usize,
        width: Width,
        factors: Vec<i32>,
        bound: i64,
    },
    /// A rounding shift to the right, which may be by zero, and then a clip.
    Narrow {
        shift: u32,
        low: i32,
        high: i32,
    },
    /// Looks a word up among bytes.
    LookUp(Arc<Tensor>),
}

impl Link {
    fn clip(low: i32, high: i32) -> Self {
        Self::Narrow { shift: 0, low, high }
    }

    pub fn of_unary(unary: Unary) -> Option<Vec<Self>> {
        Some(match unary {
            Unary::Negative => vec![Self::Multiply(vec![-1])],
            Unary::Clip { low, high } => vec![Self::clip(low, high)],
            Unary::RightShift { shift: shift @ ..32, limit } => vec![Self::Narrow { shift, low: -limit, high: limit }],
            Unary::LeftShift { shift: shift @ ..31, limit } => {
                vec![Self::Multiply(vec![1 << shift]), Self::clip(-limit, limit)]
            }
            _ => return None,
        })
    }

    /// `side` says which operand the chain is. The other is `constants`.
    pub fn of_binary(binary: Binary, side: usize, constants: &[i32]) -> Option<Vec<Self>> {
        Some(match (binary, side, constants) {
            (Binary::Add, ..) => vec![Self::Offset(constants.to_vec())],
            (Binary::Subtract, 0, _) => vec![Self::Offset(constants.iter().map(|constant| -constant).collect())],
            (Binary::Subtract, ..) => vec![Self::Multiply(vec![-1]), Self::Offset(constants.to_vec())],
            (Binary::Multiply, ..) => vec![Self::Multiply(constants.to_vec())],
            (Binary::Max, _, &[low]) => vec![Self::clip(low, i32::MAX)],
            _ => return None,
        })
    }
}

/// The way from the chain's last byte to its end.
#[derive(Clone)]
struct Trail {
    /// The passes up to that byte.
    passes: Vec<Pass>,
    /// What each of its 256 values has become.
    values: Tensor,
}

/// The passes so far, which a chain may try to add to.
#[derive(Clone)]
pub struct Draft {
    /// The stored values that it reads: first the source, and then the addends.
    pub inputs: Vec<usize>,
    source: Width,
    passes: Vec<Pass>,
    /// No element of the result has a greater magnitude.
    bound: i64,
    trail: Option<Trail>,
}

/// Elementwise operators on a stored value or on a convolution's sums, whose result is not stored yet.
pub struct Chain {
    pub convolution: Option<Convolution>,
    pub draft: Draft,
}

fn identity() -> Scaling {
    let (before, after) = (Narrowing::NONE, Narrowing::NONE);
    Scaling { before, factors: vec![1], offsets: vec![0], addend: None, after, output: Width::Word }
}

/// Applies `join` to lists of which either may have one item for all channels.
fn combined(a: &[i32], b: &[i32], join: fn(i32, i32) -> i32) -> Vec<i32> {
    (0..a.len().max(b.len())).map(|at| join(a[at % a.len()], b[at % b.len()])).collect()
}

fn magnitude(constants: &[i32]) -> i64 {
    constants.iter().map(|&constant| i64::from(constant).abs()).max().unwrap_or(0)
}

impl Draft {
    /// A chain on a stored value.
    pub fn of_value(value: usize, kind: &Type) -> Self {
        let bound = limit(kind.precision).into();
        Self { inputs: vec![value], source: kind.width(), passes: Vec::new(), bound, trail: None }.ending_in(kind)
    }

    /// A chain on the sums of a convolution of `value`, which have the type `kind` and at most the magnitude `bound`.
    pub fn of_sums(value: usize, kind: &Type, bound: i64) -> Self {
        let passes = vec![Pass::Scale(identity())];
        Self { inputs: vec![value], source: Width::Word, passes, bound, trail: None }.ending_in(kind)
    }

    /// Whether more passes would gain nothing, and make each extension slow.
    pub fn is_long(&self) -> bool {
        self.passes.len() >= 16
    }

    /// If all that the chain does is to multiply its source by constants: those, the source's width, and the bound.
    pub fn as_multiple(&self) -> Option<(Vec<i32>, Width, i64)> {
        match &self.passes[..] {
            [] => Some((vec![1], self.source, self.bound)),
            [Pass::Scale(Scaling { factors, offsets, addend: None, after: Narrowing::NONE, .. })]
                if magnitude(offsets) == 0 =>
            {
                Some((factors.clone(), self.source, self.bound))
            }
            _ => None,
        }
    }

    /// The chain with one more operator, which gives the type `output`, unless no passes can compute that.
    ///
    /// `links` is what it does. `scalars` has its operands, with `None` for the chain, if all the others are scalars.
    pub fn extended(
        &self,
        operator: &Operator,
        links: Option<Vec<Link>>,
        scalars: Option<Vec<Option<&Tensor>>>,
        output: &Type,
    ) -> Option<Self> {
        let trail = self.trail.as_ref().zip(scalars).map(|(Trail { passes, values }, operands)| {
            let operands = Vec::from_iter(operands.into_iter().map(|operand| operand.unwrap_or(values)));
            Trail { passes: passes.clone(), values: operator.apply(&operands, &values.shape).remove(0) }
        });
        let linked = links.and_then(|links| links.into_iter().try_fold(self.clone(), Self::linked));
        match (linked, trail) {
            // Where a pass before the byte has taken the operator in, it costs nothing.
            (Some(linked), Some(trail)) if linked.passes.len() == trail.passes.len() => {
                Some(Self { trail: None, ..linked }.ending_in(output))
            }
            (_, Some(trail)) if output.width() == Width::Byte => {
                let (mut passes, values) = (trail.passes.clone(), &trail.values);
                passes.push(Pass::Table(Box::new(std::array::from_fn(|at| values.values[at] as i8))));
                Some(Self { passes, bound: values.magnitude().into(), trail: Some(trail), ..self.clone() })
            }
            (linked, trail) => Some(Self { trail, ..linked? }.ending_in(output)),
        }
    }

    /// Gives the last pass the width of `kind`, and starts a trail at a byte.
    fn ending_in(mut self, kind: &Type) -> Self {
        self.bound = self.bound.min(limit(kind.precision).into());
        if let Some(Pass::Scale(scaling)) = self.passes.last_mut() {
            scaling.output = kind.width();
        }
        if kind.width() == Width::Byte {
            // The bytes that cannot occur stand for ones that can, so that nothing overflows on them.
            let most = limit(kind.precision);
            let values = (0..=255u8).map(|byte| i32::from(byte.cast_signed()).clamp(-most, most));
            self.trail = Some(Trail { passes: self.passes.clone(), values: Tensor::new(&[256], values) });
        }
        self
    }

    /// The last pass if it is a scaling that `accepts`, and otherwise a new one.
    fn scaling(&mut self, accepts: impl Fn(&Scaling) -> bool) -> &mut Scaling {
        if !matches!(self.passes.last(), Some(Pass::Scale(last)) if accepts(last)) {
            self.passes.push(Pass::Scale(identity()));
        }
        let Some(Pass::Scale(scaling)) = self.passes.last_mut() else { unreachable!("a scaling was just added") };
        scaling
    }

    fn linked(mut self, link: Link) -> Option<Self> {
        let is_open = |scaling: &Scaling| scaling.after == Narrowing::NONE;
        match link {
            Link::Multiply(factors) => {
                self.bound *= magnitude(&factors);
                let scaling = self.scaling(|last| is_open(last) && last.addend.is_none());
                scaling.factors = combined(&scaling.factors, &factors, i32::wrapping_mul);
                scaling.offsets = combined(&scaling.offsets, &factors, i32::wrapping_mul);
            }
            Link::Offset(offsets) => {
                self.bound += magnitude(&offsets);
                let scaling = self.scaling(is_open);
                scaling.offsets = combined(&scaling.offsets, &offsets, i32::wrapping_add);
            }
            Link::Add { value, width, factors, bound } => {
                let addend = Addend { input: self.inputs.len(), width, factors };
                self.inputs.push(value);
                self.bound += bound;
                self.scaling(|last| is_open(last) && last.addend.is_none()).addend = Some(addend);
            }
            Link::Narrow { shift: 0, low, high } => {
                let bound = self.bound.min(i32::MAX.into()) as i32;
                self.bound = magnitude(&[(-bound).clamp(low, high), bound.clamp(low, high)]);
                let after = &mut self.scaling(|_| true).after;
                (after.low, after.high) = (after.low.clamp(low, high), after.high.clamp(low, high));
            }
            Link::Narrow { shift, low, high } => {
                let rounding = 1 << (shift - 1);
                let rounded = i32::try_from(self.bound + i64::from(rounding)).ok()?;
                self.bound = (rounded >> shift).min(high).into();
                self.scaling(is_open).after = Narrowing { rounding, shift, low, high };
            }
            Link::LookUp(table) => {
                self.bound = limit(8).into();
                self.passes.push(Pass::LongTable(table));
            }
        }
        (self.bound <= i32::MAX.into()).then_some(self)
    }

    pub fn finish(mut self) -> Passes {
        // A first pass that only narrows words is done by the second as it reads them.
        if let [Pass::Scale(first), Pass::Scale(second), ..] = &mut self.passes[..]
            && self.source == Width::Word
            && (&first.factors[..], &first.offsets[..], first.addend.is_none()) == (&[1], &[0], true)
        {
            second.before = first.after;
            self.passes.remove(0);
        }
        Passes::new(self.source, self.passes)
    }
}
