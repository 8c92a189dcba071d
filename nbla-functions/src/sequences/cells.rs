//! One direction of one recurrent layer, as one function.

use nbla_core::primitives::RecurrentLoop;
use nbla_core::{
    Array, Call, Formula, Function, List, Number, Result, Saves, Set, Spec, Variable, apply_formula, basic, formula,
    is_grad_enabled, list, precision, try_apply,
};

use crate::{Methods, f};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Plain(f::RnnNonlinearity),
    Lstm,
    Gru,
}

/// Evaluates `$body` with `$step` as a cell's formula.
///
/// It reads the state's part of each gate, the input's part of each, and the carry, which is `c` or else `h`. It writes
/// `h`, what the derivative needs, and the carry.
macro_rules! with_step {
    ($cell:expr, $step:ident => $body:expr) => {
        match $cell {
            Cell::Plain(nonlinearity) => {
                let $step = Plain(nonlinearity);
                $body
            }
            Cell::Lstm => {
                let $step = Lstm;
                $body
            }
            Cell::Gru => {
                let $step = Gru;
                $body
            }
        }
    };
}

#[derive(Clone, Copy)]
struct Plain(f::RnnNonlinearity);

impl Formula<3, 3> for Plain {
    #[inline(always)]
    fn apply<T: Number>(&self, [own, given, _]: [T; 3]) -> [T; 3] {
        let sum = own + given;
        if self.0 == f::RnnNonlinearity::Relu {
            return [sum.maximum(0.0), sum.greater(0.0).indicator(), sum.maximum(0.0)];
        }
        let h = sum.tanh();
        [h, -h * h + 1.0, h]
    }
}

#[derive(Clone, Copy)]
struct Lstm;

impl Formula<9, 8> for Lstm {
    #[inline(always)]
    fn apply<T: Number>(&self, [i, f, g, o, xi, xf, xg, xo, before]: [T; 9]) -> [T; 8] {
        let (i, f, g, o) = ((i + xi).sigmoid(), (f + xf).sigmoid(), (g + xg).tanh(), (o + xo).sigmoid());
        let c = f * before + i * g;
        let squashed = c.tanh();
        [o * squashed, i, f, g, o, squashed, before, c]
    }
}

#[derive(Clone, Copy)]
struct Gru;

impl Formula<7, 7> for Gru {
    #[inline(always)]
    fn apply<T: Number>(&self, [r, z, own, xr, xz, xn, before]: [T; 7]) -> [T; 7] {
        let (r, z) = ((r + xr).sigmoid(), (z + xz).sigmoid());
        let n = (r * own + xn).tanh();
        let h = (before - n) * z + n;
        [h, r, z, n, own, before, h]
    }
}

/// Reads the input's parts of the gates `(steps, batch, _)`, the first `h`, the first carry, the weight of the state,
/// and perhaps its bias. Gives every `h` and the last carry.
#[derive(Clone, Copy)]
pub(super) struct Recurrence {
    pub cell: Cell,
    pub reverse: bool,
}

impl Function for Recurrence {
    fn name(&self) -> &'static str {
        "recurrence"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        inputs[0].expect_float()?;
        inputs.iter().try_for_each(|input| inputs[0].expect_same_dtype(input))?;
        let kept = match self.cell {
            Cell::Plain(_) => 1,
            Cell::Lstm => 6,
            Cell::Gru => 5,
        };
        let blocks =
            |count: usize| inputs[0].with_shape(&[inputs[0].shape[0], inputs[1].shape[0], count * inputs[1].shape[1]]);
        Ok(list![blocks(1), inputs[2].clone(), blocks(kept)])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (first, carry, weight) = (&inputs[1], &inputs[2], &inputs[3]);
        let steps = RecurrentLoop {
            first,
            weight,
            bias: inputs.get(4),
            sources: &inputs[..1],
            carry,
            reverse: self.reverse,
            precision: precision(),
        };
        Ok(with_step!(self.cell, step => steps.run(step)).into())
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let specs = call.input_specs();
        if is_grad_enabled() {
            return call.through_composition(self, gradients);
        }
        let (steps, transposed) = (specs[0].shape[0], call.input(3).swap_axes(0, 1));
        let found = try_apply(BackThroughTime(*self), [&gradients[0], &call.output(2), &gradients[1], &transposed])?;
        let (of_products, of_given) = (&found[0], &found[if self.cell == Cell::Gru { 2 } else { 0 }]);
        let of_first = || of_products.slice(if self.reverse { steps - 1 } else { 0 }).matmul(&transposed);
        let of_weight = || {
            let (first, h) = (call.input(1).unsqueeze(0), call.output(0));
            let before = if self.reverse { [h.slice(1..), first] } else { [first, h.slice(..steps - 1)] };
            let rows = |x: &Variable| x.reshape([steps * x.shape()[1], x.shape()[2]]);
            f::BatchMatmul::new().transpose_a(true).call(rows(&f::concatenate(before, 0)), rows(of_products))
        };
        let (of_first, of_weight) = (call.needs(1).then(of_first), call.needs(3).then(of_weight));
        Ok(list![Some(of_given.clone()), of_first, Some(found[1].clone()), of_weight, Some(of_products.clone())])
    }

    /// The same steps with a node for each term, which can be differentiated any number of times.
    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        let (mut h, mut carry, mut steps) = (inputs[1].clone(), inputs[2].clone(), inputs[0].unstack(0));
        let shape = [h.shape()[0], inputs[3].shape()[1] / h.shape()[1], h.shape()[1]];
        let gates = |x: Variable| basic::reshape(x, &shape).unstack(1);
        for index in 0..steps.len() {
            let index = if self.reverse { steps.len() - 1 - index } else { index };
            let blocks =
                [gates(h.affine(&inputs[3], inputs.get(4))), gates(steps[index].clone()), vec![carry]].concat();
            (h, carry) = with_step!(self.cell, step => {
                let [h, .., carry] = apply_formula(step, std::array::from_fn(|block| &blocks[block]));
                (h, carry)
            });
            steps[index] = h.clone();
        }
        Some(list![f::stack(steps, 0), carry])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves { inputs: Set::ALL, outputs: Set::of([0, 2]) }
    }

    fn hidden_outputs(&self) -> usize {
        1
    }
}

/// Reads the gradient of every `h`, what the steps kept, the gradient of the last carry, and the transposed weight.
/// Gives the gradients of the products, of the first carry, and of the input's parts where those differ.
struct BackThroughTime(Recurrence);

impl Function for BackThroughTime {
    fn name(&self) -> &'static str {
        "recurrence_gradient"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let rows = |width| inputs[0].with_shape(&[inputs[0].shape[0], inputs[0].shape[1], width]);
        let width = inputs[3].shape[0];
        Ok(list![rows(width), inputs[2].clone(), rows(if self.0.cell == Cell::Gru { width } else { 0 })])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (carry, weight) = (&inputs[2], &inputs[3]);
        let first = &Array::filled([carry.shape()[0], weight.shape()[0]], 0.0, carry.dtype());
        let steps = RecurrentLoop {
            first,
            weight,
            bias: None,
            sources: &inputs[..2],
            carry,
            reverse: !self.0.reverse,
            precision: precision(),
        };
        let results = match self.0.cell {
            Cell::Plain(_) => steps.run(formula!(|[later, dy, slope, carry]| [(later + dy + carry) * slope, dy.constant(0.0)])),
            Cell::Lstm => steps.run(formula!(|[later, dy, i, f, g, o, squashed, before, carry]| {
                let dh = later + dy;
                let dc = carry + dh * o * (-squashed * squashed + 1.0);
            } => [dc * g * slope(i), dc * before * slope(f), dc * i * (-g * g + 1.0), dh * squashed * slope(o), dc * f])),
            Cell::Gru => steps.run(formula!(|[later, dy, r, z, n, own, before, carry]| {
                let dh = later + dy + carry;
                let dn = dh * (-z + 1.0) * (-n * n + 1.0);
                let (dr, dz) = (dn * own * slope(r), dh * (before - n) * slope(z));
            } => [dr, dz, dn * r, dr, dz, dn, dh * z])),
        };
        Ok(results.into())
    }
}

/// The slope of the sigmoid, from its value.
#[inline(always)]
fn slope<T: Number>(gate: T) -> T {
    gate * (-gate + 1.0)
}
