//! Stacks of recurrent layers.

use nbla_core::{OrRaise, Result, Variable, ensure, error, try_apply};

use super::cells::{Cell, Recurrence};
use crate::parts::{Width, joined, narrow};
use crate::{Methods, f};

impl Cell {
    /// The axis of gates in the weights, and in the bias. A plain cell has none.
    fn gate_axes(self) -> [&'static [usize]; 2] {
        match self {
            Self::Plain(_) => [&[], &[]],
            Self::Lstm => [&[4], &[4]],
            Self::Gru => [&[3], &[4]],
        }
    }

    /// One direction of one layer. `weight` is `(gates * hidden, inputs + hidden)`, and `bias` is flat.
    fn run(
        self,
        x: &Variable,
        state: Vec<Variable>,
        weight: Variable,
        bias: Option<Variable>,
        reverse: bool,
    ) -> (Variable, Vec<Variable>) {
        let (inputs, hidden, rows) = (x.shape()[2], state[0].shape()[1], weight.shape()[0]);
        let [of_input, of_state] =
            [(0, inputs), (inputs, hidden)].map(|(start, len)| narrow(weight.clone(), 1, start, len).permute([1, 0]));
        // The fourth bias of a GRU goes with the state's part of its third gate.
        let state_bias =
            bias.as_ref().filter(|_| self == Self::Gru).map(|bias| bias.narrow(0, rows, hidden).pad([[2 * hidden, 0]]));
        let given = f::Affine::new().base_axis(2).call(x, of_input, bias.map(|bias| bias.narrow(0, 0, rows)).as_ref());
        let inputs = [given, state[0].clone(), state[state.len() - 1].clone(), of_state].into_iter().chain(state_bias);
        let mut outputs = try_apply(Recurrence { cell: self, reverse }, inputs).or_raise();
        let (y, carry) = (outputs.remove(0), outputs.remove(0));
        let h = (self == Self::Lstm).then(|| y.slice(if reverse { 0 } else { -1 }));
        (y, h.into_iter().chain([carry]).collect())
    }
}

struct Stack {
    cell: Cell,
    layers: usize,
    bidirectional: bool,
    dropout: f64,
}

/// The weights of the first layer, those of the others, and the biases.
type Weights = (Variable, Option<Variable>, Option<Variable>);

impl Stack {
    /// The outputs of the last layer, and each final state.
    fn run<const N: usize>(
        &self,
        mut x: Variable,
        initial: [Variable; N],
        weights: Weights,
    ) -> Result<(Variable, [Variable; N])> {
        let (directions, hidden) = self.check(&x, &initial, &weights)?;
        let (width, mut finals) = (Width::of(&x), Vec::new());
        let widen = |x| width.widen(x);
        let (first, others, bias) = (widen(weights.0), weights.1.map(widen), weights.2.map(widen));
        let initial = initial.map(widen);
        x = widen(x);
        for layer in 0..self.layers {
            if layer > 0 {
                x = f::Dropout::new().probability(self.dropout).compose(x)?;
            }
            let mut outputs = Vec::new();
            for direction in 0..directions {
                let weight = others.as_ref().filter(|_| layer > 0);
                let weight =
                    weight.map_or_else(|| first.slice(direction), |others| others.slice((layer - 1, direction)));
                let weight = weight
                    .reshape([self.cell.gate_axes()[0].iter().product::<usize>() * hidden, x.shape()[2] + hidden]);
                let state = initial.iter().map(|state| state.slice((layer, direction))).collect();
                let bias = bias.as_ref().map(|bias| bias.slice((layer, direction)).reshape(-1));
                let (output, state) = self.cell.run(&x, state, weight, bias, direction == 1);
                outputs.push(output);
                finals.push(state);
            }
            x = if directions == 1 { outputs.remove(0) } else { f::concatenate(outputs, 2) };
        }
        let stacked = |kind: usize| f::stack(finals.iter().map(|state| &state[kind]), 0).reshape(initial[0].shape());
        Ok((width.narrow(x), std::array::from_fn(|kind| width.narrow(stacked(kind)))))
    }

    /// The number of directions and the size of the state.
    fn check(&self, x: &Variable, initial: &[Variable], (first, others, bias): &Weights) -> Result<(usize, usize)> {
        let (layers, directions) = (self.layers, 1 + usize::from(self.bidirectional));
        let (&[(1..), batch, inputs], &[(1..), _, _, hidden @ (1..)]) = (x.shape(), initial[0].shape()) else {
            return Err(error!(
                "expected x [steps, batch, inputs] and states [layers, directions, batch, hidden], not empty"
            ));
        };
        let expect = |name: &str, given: Option<&Variable>, parts: &[&[usize]]| {
            ensure!(
                given.is_none_or(|given| *given.shape() == *joined(parts)),
                "expected {name} of shape {:?}",
                joined(parts)
            );
            Ok(())
        };
        let [gates, biases] = self.cell.gate_axes();
        initial.iter().try_for_each(|state| expect("states", Some(state), &[&[layers, directions, batch, hidden]]))?;
        ensure!(others.is_some() == (layers > 1), "expected `weight` if, and only if, there is more than one layer");
        expect("`weight_l0`", Some(first), &[&[directions], gates, &[hidden, inputs + hidden]])?;
        expect("`weight`", others.as_ref(), &[&[layers - 1, directions], gates, &[hidden, (directions + 1) * hidden]])?;
        expect("`bias`", bias.as_ref(), &[&[layers, directions], biases, &[hidden]])?;
        Ok((directions, hidden))
    }
}

macro_rules! stack {
    ($arguments:expr, $cell:expr) => {
        Stack {
            cell: $cell,
            layers: $arguments.num_layers,
            bidirectional: $arguments.bidirectional,
            dropout: if $arguments.training { $arguments.dropout } else { 0.0 },
        }
    };
}

impl f::Rnn {
    pub(crate) fn compose(
        &self,
        x: Variable,
        h: Variable,
        first: Variable,
        others: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        let (y, [h]) = stack!(self, Cell::Plain(self.nonlinearity)).run(x, [h], (first, others, bias))?;
        Ok((y, h))
    }
}

impl f::Gru {
    pub(crate) fn compose(
        &self,
        x: Variable,
        h: Variable,
        first: Variable,
        others: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        let (y, [h]) = stack!(self, Cell::Gru).run(x, [h], (first, others, bias))?;
        Ok((y, h))
    }
}

impl f::Lstm {
    pub(crate) fn compose(
        &self,
        x: Variable,
        h: Variable,
        c: Variable,
        first: Variable,
        others: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let (y, [h, c]) = stack!(self, Cell::Lstm).run(x, [h, c], (first, others, bias))?;
        Ok((y, h, c))
    }
}
