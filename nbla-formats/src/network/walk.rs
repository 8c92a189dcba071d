//! A model as plain data, for translating it into another form.

use nbla_core::{Array, Result, Variable, no_grad, with_auto_forward};

use super::{Call, Network, Node, standardized};
use crate::Model;

impl Network {
    /// The calls, each after those that it reads. Values are numbered: first the inputs, then the parameters, and then
    /// each call's outputs.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The name of each output, and the number of its value.
    pub fn output_values(&self) -> &[(String, usize)] {
        &self.outputs
    }
}

impl Model {
    /// The same model for inference, with every argument explicit, no negative axis, and most of the functions that
    /// only nbla has written in terms of NNabla's.
    pub fn standardized(&self) -> Result<Self> {
        standardized(self, |_, _| None)
    }

    /// Runs the network for inference, and gives every value by the number that [`Network::nodes`] knows it by.
    pub fn values(&self, inputs: impl IntoIterator<Item: Into<Variable>>) -> Result<Vec<Array>> {
        let (inputs, p) = (Vec::from_iter(inputs.into_iter().map(Into::into)), self.parameters.eval());
        let mut values = [inputs.clone(), self.network.variables(&p)?].concat();
        let mut run = |call: Call| call.run().inspect(|outputs| values.extend_from_slice(outputs));
        with_auto_forward(true, || no_grad(|| self.network.replay(inputs, &p, &mut run)))?;
        nbla_core::catch(|| values.iter().map(Variable::value).collect())
    }
}
