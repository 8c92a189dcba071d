//! The shape of each value of a network, found by building it with nothing computed.

use nbla_core::{Result, Spec, Variable, no_grad, with_auto_forward};
use nbla_parametric::Parameters;

use super::port::PROBES;
use super::{Call, Network, Port};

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
            function: node.entry.name,
            outputs: ports[node.outputs.clone()].to_vec(),
            parameters: node.inputs.iter().flatten().filter_map(parameter).cloned().collect(),
        };
        Ok(self.nodes.iter().map(layer).collect())
    }

    /// The outputs, with their shapes.
    pub fn outputs(&self) -> Result<Vec<Port>> {
        let ports = self.ports(&self.blank()?)?;
        Ok(self.outputs.iter().map(|(name, value)| Port { name: name.clone(), ..ports[*value].clone() }).collect())
    }

    /// The graph in Graphviz's DOT language, with shapes for a batch of `batch`.
    pub fn to_dot(&self, batch: usize) -> Result<String> {
        let inputs: Vec<_> = nbla_core::catch(|| self.inputs.iter().map(|port| port.placeholder(batch)).collect())?;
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
        let specs = |batch| -> Result<Vec<Spec>> {
            let inputs: Vec<_> = nbla_core::catch(|| self.inputs.iter().map(|port| port.placeholder(batch)).collect())?;
            let mut specs = Vec::from_iter(self.parameters.iter().map(|own| Spec::new(&own.shape, own.dtype)));
            let mut run = |call: Call| {
                call.run().inspect(|all| specs.extend(all.iter().map(|y| Spec::new(y.shape(), self.stored(y.dtype())))))
            };
            with_auto_forward(false, || no_grad(|| self.replay(inputs, p, &mut run)))?;
            Ok(specs)
        };
        let [first, second] = PROBES.map(specs);
        let (first, second) = (first?, second?);
        let outputs =
            self.nodes.iter().flat_map(|node| (0..node.outputs.len()).map(|output| format!("@{}/{output}", node.name)));
        let names = self.parameters.iter().map(|own| own.name.clone()).chain(outputs);
        let ports = names.zip(first.iter().zip(&second)).map(|(name, specs)| Port::probed(&name, PROBES, specs.into()));
        Ok(self.inputs.iter().cloned().chain(ports).collect())
    }
}
