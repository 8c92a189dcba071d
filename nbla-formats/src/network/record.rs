//! Turns a model written in Rust into a network.
//!
//! Rust code reads a size as a plain number, so only calling the model at several sizes shows what it does with them.

use std::collections::{HashMap, HashSet};

use nbla_core::program::{Extent, FreeSizes, Program};
use nbla_core::random::{self, Stream};
use nbla_core::{
    Array, Callee, Captured, Mark, Op, Origin, Result, Variable, capture, catch, ensure, error, no_grad,
    with_auto_forward,
};
use nbla_functions::registry::operation_of;
use nbla_functions::{Methods, Operation};
use nbla_parametric::Parameters;

use super::lowering::{Rule, lower};
use super::port::{changed, placeholders, probes};
use super::{Call, Lowering, Network, Node, Parameter, Port, Size, operation_at};
use crate::{Arrays, Model};

/// How the names begin of values that a model uses besides its parameters.
pub(crate) const CONSTANT: &str = "constant_";
pub(crate) const FIX_THE_BATCH: &str = "which a file cannot express; give the inputs fixed sizes with `Port::new`";

/// The sizes that a recorded network is checked at: small ones, the usual ones, and primes beyond any threshold.
const CHECKED_SIZES: [usize; 22] =
    [4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 32, 50, 64, 100, 128, 256, 512, 1000, 1024, 4099, 65_537, 1_048_583];
/// A model may make a constant for each sample, so the largest sizes are left out where that could take more elements.
const MAX_ELEMENTS: usize = 1 << 26;

/// A model, whose parameters are in `p`. Any other value that it uses becomes a parameter that is not trained.
pub(crate) struct Recorder<'a> {
    pub inputs: &'a [Port],
    pub outputs: &'a [&'a str],
    pub p: &'a Parameters,
    pub model: &'a dyn Fn(Vec<Variable>) -> Result<Vec<Variable>>,
}

/// The model at one set of free sizes.
struct Probe {
    sizes: FreeSizes,
    program: Program<Operation>,
    origins: Vec<Origin>,
    /// The parameters and constants, in the order that the program takes them.
    values: Vec<(String, Array)>,
    /// The elements of the largest constant, as the model made it.
    largest: usize,
}

impl Model {
    /// The same model for inference, in the operations that `knows` accepts. Each other gives way to its composition, if it has one.
    ///
    /// No axis is negative, and no argument is left to a default.
    pub fn in_terms_of(&self, knows: impl Fn(&Operation) -> bool) -> Result<Self> {
        self.lowered(&|call| Lowering::keep_if(knows(&call.operation)))
    }

    pub(crate) fn lowered(&self, rule: &dyn Fn(&Call) -> Lowering) -> Result<Self> {
        let (network, p) = (&self.network, &self.parameters.eval());
        let (outputs, model) = (&network.output_names(), &|inputs| network.try_call(inputs, p));
        let (mut model, _) = Recorder { inputs: &network.inputs, outputs, p, model }.record(Some(rule))?;
        model.network.name.clone_from(&network.name);
        Ok(model)
    }
}

impl Recorder<'_> {
    /// The network, unless the model makes other calls at some size that it accepts.
    pub fn checked(&self) -> Result<Model> {
        let (model, first) = self.record(None)?;
        let free =
            HashSet::<_>::from_iter(self.inputs.iter().flat_map(|port| &port.shape).filter_map(|size| size.name()));
        for &name in first.sizes.keys().filter(|name| free.contains(*name)) {
            let agrees = |size| match self.probe(changed(&first.sizes, (name, size)), None) {
                Ok(other) => first.check(&model.network.program, &other),
                Err(_) => Ok(()),
            };
            CHECKED_SIZES
                .into_iter()
                .filter(|size| *size <= 1024 || size * first.largest <= MAX_ELEMENTS)
                .try_for_each(agrees)?;
            // At a size of one many calls have nothing to do and are left out, so there the values decide.
            agrees(1).or_else(|cause| if self.agrees_on_one_sample(&model) { Ok(()) } else { Err(cause) })?;
        }
        Ok(model)
    }

    fn record(&self, rule: Rule) -> Result<(Model, Probe)> {
        let mut names = HashSet::new();
        for name in self.inputs.iter().map(|port| port.name.as_str()).chain(self.outputs.iter().copied()) {
            ensure!(
                !name.is_empty() && names.insert(name),
                "each input and output needs a name of its own, not `{name}`"
            );
        }
        if let Some(Port { name, .. }) = self.inputs.iter().find(|port| port.shape.contains(&Size::Varying)) {
            return Err(error!("each size of the input `{name}` must be fixed, be the batch size or have a name"));
        }
        let mut probes =
            probes(self.inputs).into_iter().map(|sizes| self.probe(sizes, rule)).collect::<Result<Vec<_>>>()?;
        let (program, first) = (fitted(&probes, self.inputs.len())?, probes.swap_remove(0));
        probes.iter().try_for_each(|other| first.check(&program, other))?;
        if let Some((name, _)) = first.values.iter().find(|(name, _)| names.contains(name.as_str())) {
            return Err(error!("`{name}` is the name of a parameter, so an input or an output cannot have it"));
        }
        let trainable: HashSet<_> = self.p.trainable().into_iter().map(|(name, _)| name).collect();
        let parameter = |(name, value): &(String, Array)| Parameter {
            name: name.clone(),
            shape: value.shape().into(),
            dtype: value.dtype(),
            trainable: trainable.contains(name),
        };
        let network = Network {
            name: "network".into(),
            inputs: self.inputs.to_vec(),
            parameters: first.values.iter().map(parameter).collect(),
            program,
            outputs: self.outputs.iter().map(|&name| name.into()).collect(),
            floats_only: false,
            executor: Default::default(),
            constants: first.values.iter().filter(|(name, _)| self.p.get(name).is_none()).cloned().collect(),
        };
        Ok((Model::new(network, Arrays::from_iter(first.values.clone()))?, first))
    }

    fn probe(&self, sizes: FreeSizes, rule: Rule) -> Result<Probe> {
        catch(|| with_auto_forward(false, || no_grad(|| self.probe_statically(sizes, rule)))).flatten()
    }

    fn probe_statically(&self, sizes: FreeSizes, rule: Rule) -> Result<Probe> {
        let inputs = placeholders(self.inputs, &sizes)?;
        let captured = |outputs: &[Variable]| capture(&inputs, outputs, Mark::START);
        let outputs = lower(captured(&(self.model)(inputs.clone())?), rule)?;

        // A frozen view hides its leaves behind nodes, which lowering takes away.
        let (names, variables): (Vec<_>, Vec<_>) = self.p.iter().unzip();
        let leaves = lower(captured(&variables), None)?;
        let name_of = |x: &Variable| leaves.iter().position(|leaf| leaf.is_same_leaf(x)).map(|place| &names[place]);
        let ((program, mut sources), mut largest) = (captured(&outputs), 0);
        for constant in sources.iter_mut().skip(inputs.len()).filter(|source| name_of(source).is_none()) {
            largest = largest.max(constant.size());
            *constant = without_repeats(constant.try_value()?);
        }
        let (program, sources) = captured(&lower((program, sources), None)?);

        let mut free_names = (0..).map(|number| format!("{CONSTANT}{number}")).filter(|name| !names.contains(name));
        let named =
            |x: &Variable| Ok((name_of(x).cloned().or_else(|| free_names.next()).unwrap_or_default(), x.try_value()?));
        let values = sources[inputs.len()..].iter().map(named).collect::<Result<_>>()?;
        let origins = program.instructions().iter().map(|call| call.op.description().0).collect();
        let typed = |call: Captured, _: &[usize]| {
            let operation = if let Callee::Op(op) = call.callee() { operation_of(op) } else { None };
            operation
                .cloned()
                .ok_or_else(|| error!(Unsupported: "`{}` is not in the catalogue", call.description().0.name))
        };
        Ok(Probe { sizes, program: program.try_map(typed)?, origins, values, largest })
    }

    fn agrees_on_one_sample(&self, recorded: &Model) -> bool {
        let mut stream = Stream::new(0);
        let inputs = Vec::from_iter(
            self.inputs.iter().map(|port| Variable::from(stream.uniform(&port.shape_for(1)).cast(port.dtype))),
        );
        let run = |call: &dyn Fn() -> Result<Vec<Variable>>| {
            let values = || call().map(|outputs| Vec::from_iter(outputs.iter().map(Variable::value)));
            catch(|| random::with_seed(0, || with_auto_forward(true, || no_grad(values)))).flatten()
        };
        let Ok(expected) = run(&|| (self.model)(inputs.clone())) else { return true };
        run(&|| recorded.try_call(&inputs)).is_ok_and(|found| found.iter().zip(&expected).all(|(a, b)| is_same(a, b)))
    }
}

/// A constant as the broadcast of one that does not repeat itself, so that zeros for each sample suit any batch.
fn without_repeats(all: Array) -> Variable {
    let once = (0..all.rank()).fold(all.clone(), |part, axis| match part.shape()[axis] {
        2.. if is_same(&part.narrow(axis, 0, 1).broadcast_to(part.shape()), &part) => part.narrow(axis, 0, 1),
        _ => part,
    });
    if once.shape() == all.shape() { all.into() } else { Variable::from(once).broadcast(all.shape()) }
}

/// By bits, so that NaN equals itself.
fn is_same(a: &Array, b: &Array) -> bool {
    a.spec() == b.spec() && a.to_bytes() == b.to_bytes()
}

/// The first probe's program, with a name for each call, and with the shapes that follow the free sizes marked.
fn fitted(probes: &[Probe], inputs: usize) -> Result<Program<Operation>> {
    let (first, mut counts) = (&probes[0], HashMap::new());
    let node = |(index, node): (usize, &Node)| {
        let shapes = Vec::from_iter(
            probes.iter().map(|probe| probe.program.instructions().get(index)?.op.arguments().remove("shape")),
        );
        let extent = |axis: usize| {
            let samples = probes
                .iter()
                .zip(&shapes)
                .map(|(probe, shape)| Some((&probe.sizes, shape.as_ref()?[axis].as_i64()? as isize)));
            Extent::fitting(&samples.collect::<Option<Vec<_>>>()?)
        };
        let rank = shapes[0].as_ref().and_then(|shape| shape.as_array()).map_or(0, Vec::len);
        let shape =
            (0..rank).map(extent).collect::<Option<Vec<_>>>().filter(|all| all.iter().any(|own| !own.free.is_empty()));
        let stored_as = node.op.entry().stored_as;
        let name = format!("{stored_as}_{}", counts.entry(stored_as).and_modify(|count| *count += 1).or_insert(1));
        let node = Node { name, shape, ..node.clone() };
        Ok(Node { op: operation_at(&node, &FreeSizes::new())?.into_owned(), ..node })
    };
    let nodes = first.program.instructions().iter().enumerate().map(node).collect::<Result<_>>()?;
    Ok(Program::new(inputs + first.values.len(), nodes, first.program.outputs().to_vec()))
}

impl Probe {
    /// An error unless `program`, which was made from this probe, does what the `other` does.
    fn check(&self, program: &Program<Operation>, other: &Self) -> Result<()> {
        let changed =
            self.sizes.iter().find(|(name, size)| other.sizes[*name] != **size).map_or("batch", |(name, _)| name);
        let depend = |what: &str| error!(Unsupported: "{what} on the {changed} size, {FIX_THE_BATCH}");
        let (nodes, others) = (program.instructions(), other.program.instructions());
        let is_alike =
            |(a, b): (&Node, &Node)| a.op.name() == b.op.name() && (&a.inputs, &a.outputs) == (&b.inputs, &b.outputs);
        if nodes.len() != others.len()
            || !nodes.iter().zip(others).all(is_alike)
            || program.outputs() != other.program.outputs()
        {
            return Err(depend("the calls depend"));
        }
        for ((node, own), origin) in nodes.iter().zip(others).zip(&self.origins) {
            let (expected, found) = (operation_at(node, &other.sizes)?.arguments(), own.op.arguments());
            if let Some((name, _)) = found.iter().find(|(name, value)| expected.get(*name) != Some(value)) {
                return Err(depend(&format!("`{}` at {}: `{name}` depends", node.op.name(), origin.location)));
            }
        }
        for ((name, value), (other_name, other)) in self.values.iter().zip(&other.values) {
            let is_same = name == other_name && (!name.starts_with(CONSTANT) || is_same(value, other));
            ensure!(is_same, Unsupported: "a constant differs between two calls of the model, {FIX_THE_BATCH}");
        }
        Ok(())
    }
}
