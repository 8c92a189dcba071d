//! Each value of a network: its shape, found with nothing computed, and its contents.

use nbla_core::{Array, Op, Result, Spec, Variable, no_grad, with_auto_forward};
use nbla_parametric::Parameters;

use super::port::{BATCH, changed, placeholders, probes};
use super::{Network, Port};
use crate::Model;

/// One call of a network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// The function's name in the registry.
    pub function: &'static str,
    /// What it gives.
    pub outputs: Vec<Port>,
    /// The parameters that it reads.
    pub parameters: Vec<Port>,
}

impl Network {
    /// The calls in order, with their shapes.
    pub fn layers(&self) -> Result<Vec<Layer>> {
        let (ports, first) = (self.ports(&self.blank()?)?, self.inputs.len());
        let parameter = |&value: &usize| (first..first + self.parameters.len()).contains(&value).then(|| &ports[value]);
        let layer = |node: &super::Node| Layer {
            name: node.name.clone(),
            function: node.op.name(),
            outputs: ports[node.outputs.clone()].to_vec(),
            parameters: node.inputs.iter().filter_map(parameter).cloned().collect(),
        };
        Ok(self.program.instructions().iter().map(layer).collect())
    }

    /// The outputs, with their shapes.
    pub fn outputs(&self) -> Result<Vec<Port>> {
        let ports = self.ports(&self.blank()?)?;
        Ok(self
            .outputs
            .iter()
            .zip(self.program.outputs())
            .map(|(name, value)| Port { name: name.clone(), ..ports[*value].clone() })
            .collect())
    }

    /// The graph in Graphviz's DOT language, with shapes for a batch of `batch`.
    pub fn to_dot(&self, batch: usize) -> Result<String> {
        let inputs = placeholders(&self.inputs, &changed(&probes(&self.inputs)[0], (BATCH, batch)))?;
        let p = self.blank()?;
        let outputs = with_auto_forward(false, || self.try_call(&inputs, &p))?;
        let names = self.inputs.iter().map(|port| port.name.clone()).zip(inputs);
        let parameters = self.parameters.iter().filter_map(|own| Some((own.name.clone(), p.get(&own.name)?)));
        Ok(nbla_core::debug::to_dot(&outputs, names.chain(parameters)))
    }

    /// Parameters that have shapes and no values.
    fn blank(&self) -> Result<Parameters> {
        let blanks = self.parameters.iter().map(|own| (&own.name, Variable::placeholder(&own.shape, own.dtype)));
        nbla_core::catch(|| Parameters::with_seed(0).with(blanks))
    }

    /// Every value, by its number.
    pub(crate) fn ports(&self, p: &Parameters) -> Result<Vec<Port>> {
        let specs = |sizes| -> Result<Vec<Spec>> {
            let values = with_auto_forward(false, || self.values(placeholders(&self.inputs, sizes)?, p))?;
            Ok(values.iter().map(|y| Spec::new(y.shape(), self.stored(y.dtype()))).collect())
        };
        let probes = probes(&self.inputs);
        let specs = probes.iter().map(specs).collect::<Result<Vec<_>>>()?;
        let nodes = self.program.instructions().iter();
        let outputs = nodes.flat_map(|node| (0..node.outputs.len()).map(|output| format!("@{}/{output}", node.name)));
        let names = self.parameters.iter().map(|own| own.name.clone()).chain(outputs).zip(self.inputs.len()..);
        let port = |(name, value): (String, usize)| {
            Port::probed(&name, &Vec::from_iter(probes.iter().zip(specs.iter().map(|all| &all[value]))))
        };
        Ok(self.inputs.iter().cloned().chain(names.map(port)).collect())
    }

    fn values(&self, inputs: Vec<Variable>, p: &Parameters) -> Result<Vec<Variable>> {
        let (mut values, mut nodes) =
            ([inputs.clone(), self.variables(p)?].concat(), self.program.instructions().iter());
        let mut keep = |outputs: &[Variable]| {
            values.extend(nodes.next().into_iter().flat_map(|node| outputs.iter().take(node.outputs.len()).cloned()))
        };
        no_grad(|| {
            self.replay(inputs, p, &mut |operation, inputs| operation.apply(inputs).inspect(|outputs| keep(outputs)))
        })?;
        Ok(values)
    }
}

impl Model {
    /// Runs the network for inference, and gives every value by its number in the [`program`](Network::program).
    pub fn values(&self, inputs: impl IntoIterator<Item: Into<Variable>>) -> Result<Vec<Array>> {
        let inputs = inputs.into_iter().map(Into::into).collect();
        with_auto_forward(true, || self.network.values(inputs, &self.parameters.eval()))?
            .iter()
            .map(Variable::try_value)
            .collect()
    }
}
