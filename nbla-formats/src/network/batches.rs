//! Checks that a recorded network is right at other batch sizes than the two that it was recorded at.
//!
//! Rust code reads the batch size as a plain number, so only calling the model shows what it does with it.

use nbla_core::random::{self, Stream};
use nbla_core::{Array, Result, Variable, catch, ensure, no_grad, with_auto_forward};

use super::port::PROBES;
use super::record::{FIX_THE_BATCH, Probe, merge};
use super::{Network, Node, Size};
use crate::Model;

/// Small sizes, the usual ones, and primes beyond any threshold.
const BATCHES: [usize; 22] =
    [4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 32, 50, 64, 100, 128, 256, 512, 1000, 1024, 4099, 65_537, 1_048_583];
/// A constant may be made again for each sample, so the largest sizes are left out where that could take more elements.
const MAX_ELEMENTS: usize = 1 << 26;

/// An error unless `model` makes the calls of `recorded` at every batch size that it accepts.
pub(crate) fn check_batches(
    recorded: &Model,
    p: &nbla_parametric::Parameters,
    model: &dyn Fn(Vec<Variable>) -> Vec<Variable>,
) -> Result<()> {
    let network = &recorded.network;
    if network.inputs.iter().all(|port| !port.shape.contains(&Size::Batch)) {
        return Ok(());
    }
    let first = Probe::new(&network.inputs, PROBES[0], p, model)?;
    let agrees = |batch| match Probe::new(&network.inputs, batch, p, model) {
        Ok(other) => {
            let (other, _) = merge([&first, &other], &network.inputs, &network.output_names(), p)?;
            ensure!(network.is_same(&other), "the calls depend on the batch size, {FIX_THE_BATCH}");
            Ok(())
        }
        Err(_) => Ok(()),
    };
    let largest = network.constants.iter().map(|(_, constant)| constant.size()).max().unwrap_or(0);
    BATCHES.into_iter().filter(|batch| *batch <= 1024 || batch * largest <= MAX_ELEMENTS).try_for_each(agrees)?;
    // On one sample many calls have nothing to do and are left out, so there the values decide.
    agrees(1).or_else(|cause| if agrees_on_one_sample(recorded, model) { Ok(()) } else { Err(cause) })
}

fn agrees_on_one_sample(recorded: &Model, model: &dyn Fn(Vec<Variable>) -> Vec<Variable>) -> bool {
    let mut stream = Stream::new(0);
    let ports = recorded.network.inputs.iter();
    let inputs = Vec::from_iter(ports.map(|port| Variable::from(stream.uniform(&port.shape_for(1)).cast(port.dtype))));
    let run = |call: &dyn Fn() -> Vec<Variable>| {
        let values = || call().iter().map(Variable::value).collect::<Vec<_>>();
        catch(|| random::with_seed(0, || with_auto_forward(true, || no_grad(values))))
    };
    let Ok(expected) = run(&|| model(inputs.clone())) else { return true };
    run(&|| recorded.call(&inputs)).is_ok_and(|found| found.iter().zip(&expected).all(|(a, b)| is_same(a, b)))
}

/// By bits, so that NaN equals itself.
fn is_same(a: &Array, b: &Array) -> bool {
    a.spec() == b.spec() && a.to_bytes() == b.to_bytes()
}

impl Network {
    fn is_same(&self, other: &Self) -> bool {
        let call = |node: &Node| (node.entry.name, node.arguments.clone(), node.inputs.clone());
        self.outputs == other.outputs
            && self.nodes.iter().map(call).eq(other.nodes.iter().map(call))
            && self.parameters.iter().map(|own| &own.name).eq(other.parameters.iter().map(|own| &own.name))
            && self.constants.iter().zip(other.constants.iter()).all(|((_, a), (_, b))| is_same(a, b))
    }
}
