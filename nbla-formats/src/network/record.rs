//! Turns a model written in Rust into a network.

use std::collections::{HashMap, HashSet};

use nbla_core::trace::{self, Operand, Traced};
use nbla_core::{Array, Result, Spec, Variable, ensure, error};
use nbla_functions::registry;
use nbla_parametric::Parameters;
use serde_json::{Map, Value};

use super::port::PROBES;
use super::{Network, Node, Parameter, Port, Size};
use crate::{Arrays, Model};

/// How the names begin of values that a model uses besides its parameters.
pub(crate) const CONSTANT: &str = "constant_";

/// Records `model`, whose parameters are in `p`. Any other value that it uses becomes a parameter that is not trained.
pub(crate) fn record(
    inputs: &[Port],
    outputs: &[&str],
    p: &Parameters,
    model: &dyn Fn(Vec<Variable>) -> Vec<Variable>,
) -> Result<Model> {
    let mut names = HashSet::new();
    for name in inputs.iter().map(|port| port.name.as_str()).chain(outputs.iter().copied()) {
        ensure!(!name.is_empty() && names.insert(name), "each input and output needs a name of its own, not `{name}`");
    }
    if let Some(Port { name, .. }) = inputs.iter().find(|port| port.shape.contains(&Size::Varying)) {
        return Err(error!("each size of the input `{name}` must be fixed, or be the batch size"));
    }
    let [first, second] = PROBES.map(|batch| Probe::new(inputs, batch, p, model));
    let (network, values) = merge([&first?, &second?], inputs, outputs, p)?;
    Model::new(network, values)
}

/// The one network that does what both probes do, and the values of its parameters.
pub(super) fn merge(
    probes: [&Probe; 2],
    inputs: &[Port],
    outputs: &[&str],
    p: &Parameters,
) -> Result<(Network, Arrays)> {
    let mut recorder = Recorder { probes, values: Vec::new(), known: HashMap::new(), calls: vec![] };
    let [first, second] = probes;
    ensure!(first.calls.len() == second.calls.len(), "the calls depend on the batch size, {FIX_THE_BATCH}");
    let mut places = Vec::new();
    for (a, b) in first.calls.iter().zip(&second.calls) {
        let failed = |cause| error!("`{}` at {}: {cause}", a.name, a.origin.location);
        places.push(recorder.call([a, b], &places).map_err(failed)?);
    }
    let results = first.outputs.iter().zip(&second.outputs).map(|(a, b)| recorder.operand([a, b], &places));
    let results: Vec<_> = results.collect::<Result<_>>()?;

    let Recorder { values, calls, .. } = recorder;
    let is_port = |name: &str| outputs.contains(&name) || inputs.iter().any(|port| port.name == name);
    if let Some((name, _)) = values.iter().find(|(name, _)| is_port(name)) {
        return Err(error!("`{name}` is the name of a parameter, so an input or an output cannot have it"));
    }
    let (mut starts, mut nodes, mut counts) = (vec![inputs.len() + values.len()], Vec::new(), HashMap::new());
    let number = |place, starts: &[usize]| match place {
        Place::Input(index) => index,
        Place::Parameter(index) => inputs.len() + index,
        Place::Output(call, output) => starts[call] + output,
    };
    for Pending { name, arguments, inputs, outputs } in calls {
        let entry = registry::find(name).ok_or_else(|| error!("`{name}` is not in the registry"))?;
        let count = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let inputs = inputs.into_iter().map(|place| Some(number(place?, &starts))).collect();
        let start = starts[nodes.len()];
        starts.push(start + outputs);
        let name = format!("{}_{count}", entry.stored_as);
        nodes.push(Node { name, entry, arguments, inputs, outputs: start..start + outputs });
    }
    let trainable: HashSet<_> = p.trainable().into_iter().map(|(name, _)| name).collect();
    let parameter = |(name, value): &(String, Array)| Parameter {
        name: name.clone(),
        shape: value.shape().into(),
        dtype: value.dtype(),
        trainable: trainable.contains(name),
    };
    let network = Network {
        name: "network".into(),
        inputs: inputs.to_vec(),
        parameters: values.iter().map(parameter).collect(),
        nodes,
        outputs: outputs.iter().zip(results).map(|(&name, place)| (name.into(), number(place, &starts))).collect(),
        floats_only: false,
        executor: Default::default(),
        constants: values.iter().filter(|(name, _)| p.get(name).is_none()).cloned().collect(),
    };
    Ok((network, Arrays::from_iter(values)))
}

/// The model at one batch size.
pub(super) struct Probe {
    batch: usize,
    inputs: Vec<Variable>,
    parameters: Vec<(String, Operand)>,
    calls: Vec<Traced>,
    outputs: Vec<Operand>,
}

impl Probe {
    pub(super) fn new(
        ports: &[Port],
        batch: usize,
        p: &Parameters,
        model: &dyn Fn(Vec<Variable>) -> Vec<Variable>,
    ) -> Result<Self> {
        let inputs: Vec<_> = nbla_core::catch(|| ports.iter().map(|port| port.placeholder(batch)).collect())?;
        let trace::Trace { calls, outputs } = trace::trace(|| model(inputs.clone()))?;
        // A frozen view hides its leaves behind nodes, which a trace sees through.
        let leaves = trace::trace(|| p.iter().map(|(_, variable)| variable).collect())?.outputs;
        Ok(Self { batch, inputs, parameters: p.names().into_iter().zip(leaves).collect(), calls, outputs })
    }
}

#[derive(Clone, Copy)]
enum Place {
    Input(usize),
    Parameter(usize),
    Output(usize, usize),
}

struct Pending {
    name: &'static str,
    arguments: Map<String, Value>,
    inputs: Vec<Option<Place>>,
    outputs: usize,
}

/// Merges the two probes, call by call.
struct Recorder<'a> {
    probes: [&'a Probe; 2],
    values: Vec<(String, Array)>,
    /// The place in `values` of each name.
    known: HashMap<String, usize>,
    calls: Vec<Pending>,
}

pub(super) const FIX_THE_BATCH: &str = "which a file cannot express; give the inputs fixed sizes with `Port::new`";

impl Recorder<'_> {
    /// Adds a call and gives its number. `places` has that of each earlier one.
    fn call(&mut self, [a, b]: [&Traced; 2], places: &[usize]) -> Result<usize> {
        let alike = a.name == b.name && a.inputs.len() == b.inputs.len() && a.outputs.len() == b.outputs.len();
        ensure!(alike, "the calls depend on the batch size, {FIX_THE_BATCH}");
        let mut arguments = a.arguments.clone();
        for (name, value) in &mut arguments {
            if a.name == "reshape" {
                let shape = Port::probed("", self.batches(), [&a.outputs[0], &b.outputs[0]]).signed_shape();
                let free = shape.iter().filter(|&&size| size == -1).count();
                ensure!(free <= 1, "two axes depend on the batch size, {FIX_THE_BATCH}");
                *value = shape.into();
            } else if Some(&*value) != b.arguments.get(name) {
                let shape = self.batch_first([&a.outputs[0], &b.outputs[0]]).filter(|_| name == "shape");
                *value = shape.ok_or_else(|| error!("`{name}` depends on the batch size, {FIX_THE_BATCH}"))?;
            }
        }
        let pairs = a.inputs.iter().zip(&b.inputs).map(|(a, b)| a.as_ref().zip(b.as_ref()));
        let inputs = pairs.map(|pair| pair.map(|pair| self.operand(pair.into(), places)).transpose());
        let inputs = inputs.collect::<Result<_>>()?;
        self.calls.push(Pending { name: a.name, arguments, inputs, outputs: a.outputs.len() });
        Ok(self.calls.len() - 1)
    }

    fn operand(&mut self, operands: [&Operand; 2], places: &[usize]) -> Result<Place> {
        let [a, b] = match operands {
            [&Operand::Output(call, output), &Operand::Output(other, same)] if (call, output) == (other, same) => {
                return Ok(Place::Output(places[call], output));
            }
            [Operand::Leaf(a), Operand::Leaf(b)] => {
                let Probe { inputs, parameters, .. } = self.probes[0];
                if let Some(index) = inputs.iter().position(|input| input.is_same_leaf(a)) {
                    return Ok(Place::Input(index));
                }
                let is_own =
                    |(_, leaf): &&(String, Operand)| matches!(leaf, Operand::Leaf(leaf) if leaf.is_same_leaf(a));
                if let Some((name, _)) = parameters.iter().find(is_own) {
                    return Ok(self.parameter(name.clone(), a.try_value()?));
                }
                [a.try_value()?, b.try_value()?]
            }
            [Operand::Constant(a), Operand::Constant(b)] => [a.clone(), b.clone()],
            _ => return Err(error!("the inputs depend on the batch size, {FIX_THE_BATCH}")),
        };
        if a.spec() == b.spec() && a.to_bytes() == b.to_bytes() {
            let taken = |name: &String| {
                self.known.contains_key(name) || self.probes[0].parameters.iter().any(|(other, _)| other == name)
            };
            let name = (self.values.len()..).map(|number| format!("{CONSTANT}{number}")).find(|name| !taken(name));
            return Ok(self.parameter(name.unwrap_or_default(), a));
        }
        // What remains possible is one value repeated for each sample, such as zeros for a first state.
        let shape = self.batch_first([a.spec(), b.spec()]);
        let sample = (shape.is_some() && a.size() > 0).then(|| a.narrow(0, 0, 1));
        let repeats = |sample: &Array| [&a, &b].iter().all(|all| sample.broadcast_to(all.shape()) == **all);
        let (Some(shape), Some(sample)) = (shape, sample.filter(repeats)) else {
            return self.spread([&a, &b], places);
        };
        let sample = self.operand([&Operand::Constant(sample.clone()), &Operand::Constant(sample)], places)?;
        let arguments = Map::from_iter([("shape".to_owned(), shape)]);
        self.calls.push(Pending { name: "broadcast", arguments, inputs: vec![Some(sample)], outputs: 1 });
        Ok(Place::Output(self.calls.len() - 1, 0))
    }

    /// A constant whose batch axis is not the first, as the transpose of one whose is.
    fn spread(&mut self, constants: [&Array; 2], places: &[usize]) -> Result<Place> {
        let shape = Port::probed("", self.batches(), constants.map(Array::spec)).shape;
        let axis = shape.iter().position(|&size| size == Size::Batch);
        let axis =
            axis.filter(|&axis| axis > 0 && shape[0] != Size::Batch && constants[0].rank() == constants[1].rank());
        let axis = axis.ok_or_else(|| error!("a constant differs between two calls of the model, {FIX_THE_BATCH}"))?;
        let mut axes = Vec::from_iter(0..shape.len());
        axes.swap(0, axis);
        let [a, b] = constants.map(|constant| Operand::Constant(constant.permute(&axes)));
        let inputs = vec![Some(self.operand([&a, &b], places)?)];
        let arguments = Map::from_iter([("axes".to_owned(), axes.into())]);
        self.calls.push(Pending { name: "transpose", arguments, inputs, outputs: 1 });
        Ok(Place::Output(self.calls.len() - 1, 0))
    }

    fn batches(&self) -> [usize; 2] {
        self.probes.map(|probe| probe.batch)
    }

    /// The shape as an argument, if the batch is its first axis and the others are fixed.
    fn batch_first(&self, specs: [&Spec; 2]) -> Option<Value> {
        let port = Port::probed("", self.batches(), specs);
        let (first, rest) = port.shape.split_first().filter(|_| specs[0].rank() == specs[1].rank())?;
        let fixed = rest.iter().all(|size| matches!(size, Size::Fixed(_)));
        (*first == Size::Batch && fixed).then(|| port.signed_shape().into())
    }

    fn parameter(&mut self, name: String, value: Array) -> Place {
        Place::Parameter(*self.known.entry(name.clone()).or_insert_with(|| {
            self.values.push((name, value));
            self.values.len() - 1
        }))
    }
}
