//! Recurrent layers.

use nbla_core::{Array, Result, Variable, ensure, error};
use nbla_functions::{Methods, f};

use super::Plan;
use crate::{Initializer, Parameters, pf};

/// The sizes that the three kinds of layer have in common.
struct Stack {
    layers: usize,
    directions: usize,
    hidden: usize,
}

impl Stack {
    /// The weights of the first layer and of the others, and the biases.
    fn plan(&self, x: &Variable, gates: &[usize], biases: &[usize]) -> Result<[Plan; 3]> {
        let Self { layers, directions, hidden } = *self;
        let &[_, _, inputs] = x.shape() else { return Err(error!("expected sequences [steps, batch, inputs]")) };
        ensure!(layers > 0 && hidden > 0, "expected at least one layer, and a state that is not empty");
        let weight = |leading: &[usize], inputs: usize| {
            let blocks = [inputs, hidden].map(|width| (width, Initializer::glorot_uniform(width, hidden, &[])));
            Plan::new(
                &[leading, gates, &[hidden, inputs.saturating_add(hidden)]].concat(),
                Initializer::Blocks(blocks.into()),
            )
        };
        let bias = Plan::new(&[&[layers, directions], biases, &[hidden]].concat(), Initializer::ZERO);
        Ok([weight(&[directions], inputs), weight(&[layers - 1, directions], hidden.saturating_mul(directions)), bias])
    }

    fn state(&self, given: Option<Variable>, x: &Variable) -> Variable {
        given.unwrap_or_else(|| {
            Array::filled([self.layers, self.directions, x.shape()[1], self.hidden], 0.0, x.dtype()).into()
        })
    }
}

macro_rules! recurrent {
    ($layer:ty, $gates:expr, $biases:expr, [$($state:ident),+] -> $outputs:ty, |$self:ident| $function:expr) => {
        impl $layer {
            fn stack(&self) -> Stack {
                let directions = 1 + usize::from(self.function.bidirectional);
                Stack { layers: self.function.num_layers, directions, hidden: self.hidden }
            }

            pub(crate) fn is_stacked(&self) -> bool {
                self.function.num_layers > 1
            }

            pub(crate) fn plan(&self, x: &Variable, $($state: Option<&Variable>),+) -> Result<[Plan; 3]> {
                let fits = [$($state),+].into_iter().flatten().all(|state| state.shape().last() == Some(&self.hidden));
                ensure!(fits, "expected states [layers, directions, batch, {}]", self.hidden);
                self.stack().plan(x, $gates, $biases)
            }

            #[allow(clippy::too_many_arguments, reason = "one for each input and parameter")]
            pub(crate) fn compose(
                &$self,
                x: Variable,
                $($state: Option<Variable>,)+
                first: Variable,
                others: Option<Variable>,
                bias: Option<Variable>,
                p: &Parameters,
            ) -> Result<$outputs> {
                $(let $state = $self.stack().state($state, &x);)+
                $function.training($function.dropout != 0.0 && p.is_training()).try_call(x, $($state,)+ first, others.as_ref(), bias.as_ref())
            }
        }
    };
}

recurrent!(pf::Rnn, &[], &[], [h] -> (Variable, Variable), |self| self.function.nonlinearity(self.nonlinearity));
recurrent!(pf::Gru, &[3], &[4], [h] -> (Variable, Variable), |self| self.function);
recurrent!(pf::Lstm, &[4], &[4], [h, c] -> (Variable, Variable, Variable), |self| self.function);

impl pf::LstmCell {
    pub(crate) fn plan(&self, x: &Variable, h: &Variable, c: &Variable) -> Result<[Plan; 2]> {
        let fits = x.rank() == 2 && h.rank() == 2 && x.shape()[0] == h.shape()[0] && h.shape() == c.shape();
        ensure!(fits, "expected inputs [batch, inputs] and two states [batch, hidden]");
        Ok(super::connections::dense(x.shape()[1] + h.shape()[1], &[4, h.shape()[1]]))
    }

    pub(crate) fn compose(
        &self,
        x: Variable,
        h: Variable,
        c: Variable,
        weight: Variable,
        bias: Variable,
        _: &Parameters,
    ) -> Result<(Variable, Variable)> {
        let gates = f::affine(f::concatenate([x, h], 1), weight, Some(&bias)).unstack(1);
        let c = gates[2].sigmoid() * c + gates[0].sigmoid() * gates[3].tanh();
        Ok((gates[1].sigmoid() * c.tanh(), c))
    }
}
