//! The ways to ask for gradients.

use std::panic::Location;

use rustc_hash::FxHashMap;

use super::node::Link;
use super::pass::{Pass, filled};
use super::{Call, Mode, watch, when_computed};
use crate::{Function, List, OrRaise, Result, Set, Variable, ensure, error, formula, lock, primitives};

/// The gradient of the sum of `output`'s elements with respect to each of `inputs`, as Variables that can be differentiated again.
///
/// Only the paths to `inputs` are computed. No leaf's gradient changes, and the graph stays usable.
///
/// ```
/// use nbla_core::{Variable, grad};
///
/// let x = Variable::new(2.0).with_grad();
/// let [slope] = grad(&x * &x * &x, [&x]);
/// let [curvature] = grad(&slope, [&x]);
/// assert_eq!((slope.item(), curvature.item()), (12.0, 12.0));
/// ```
#[track_caller]
pub fn grad<const N: usize>(output: impl Into<Variable>, inputs: [&Variable; N]) -> [Variable; N] {
    let output = output.into();
    let seeds = [(output.clone(), output.ones_like())];
    let mut found = grad_with(&seeds, &inputs.map(Variable::clone)).or_raise().into_iter();
    inputs.map(|_| found.next().expect("each input has a gradient"))
}

/// Like [`grad`], for any number of outputs and inputs, with a gradient to start from beside each output.
#[track_caller]
pub fn grad_with(seeds: &[(Variable, Variable)], inputs: &[Variable]) -> Result<Vec<Variable>> {
    let caller = Location::caller();
    let run = || {
        if let Some(index) = inputs.iter().position(|input| !input.need_grad()) {
            return Err(error!("input {index} of `grad` needs no gradient; make it with `with_grad` before using it"));
        }
        let found = Pass::new(Mode::current(), true).towards(seeds, inputs)?;
        let reached = |(index, found): (usize, Option<_>)| {
            found.ok_or_else(|| error!(
                "no output of `grad` depends on input {index}: the output was not computed from that very variable, \
                 or it is a derivative that is constant in it"))
        };
        found.into_iter().enumerate().map(reached).collect()
    };
    run().map_err(|error: crate::Error| error.at(caller))
}

/// The gradient of a one-element `loss` for each of `inputs` that it reaches, as a solver needs them.
///
/// Only those paths are computed, and they are released as by `backward`. No leaf's gradient changes.
#[track_caller]
pub fn gradients(loss: &Variable, inputs: &[Variable]) -> Result<Vec<Option<Variable>>> {
    let caller = Location::caller();
    let run = || Pass::once(false).towards(&[(loss.clone(), seed_for(loss, None)?)], inputs);
    run().map_err(|error| error.at(caller))
}

/// Like [`gradients`], but hands each to `complete`, with its input's number, as soon as the pass has finished it.
///
/// The inputs must be distinct. Those that the loss does not reach come first. So work on the last layers' gradients
/// can overlap the rest of the pass.
#[track_caller]
pub fn gradients_in_turn(
    loss: &Variable,
    inputs: &[Variable],
    mut complete: impl FnMut(usize, Option<Variable>) -> Result<()>,
) -> Result<()> {
    let (caller, outer) = (Location::caller(), Mode::current());
    let mut run = || {
        let (mut pass, seeds) = (Pass::once(false), [(loss.clone(), seed_for(loss, None)?)]);
        let (targets, mut last_readers) = (Vec::from_iter(inputs.iter().map(Variable::link)), FxHashMap::default());
        pass.aim(&seeds, &targets, |link, reader| _ = last_readers.entry(link.key()).or_insert(reader))?;
        // The order of the node after whose visit each gradient is complete.
        let end = |target: &Option<Link>| match target {
            Some(Link::Node(node, _)) => node.order,
            leaf => leaf.as_ref().and_then(|leaf| last_readers.get(&leaf.key()).copied()).unwrap_or(u64::MAX),
        };
        let mut waiting = Vec::from_iter(targets.iter().map(end).zip(0..));
        waiting.sort_unstable();
        pass.run(&seeds, |pass, visited| {
            while let Some((_, index)) = waiting.pop_if(|(end, _)| *end >= visited) {
                let place = targets[index].as_ref().zip(pass.wanted.as_mut());
                let gradient = place.and_then(|(target, (places, _))| places.get_mut(&target.key())?.take());
                let gradient = gradient.map(Variable::materialized);
                Mode { catching: true, ..outer }.scope(|| complete(index, gradient))?;
            }
            Ok(())
        })
    };
    run().map_err(|error: crate::Error| error.at(caller))
}

/// The derivative of a function, taken from an equivalent composition of others.
///
/// This is how a fused kernel gets its own derivative. `inputs` are the call's first inputs, and `gradients` has one
/// entry for each result of `composition`. Any further inputs get no gradient, so the composition must recompute them.
pub fn differentiate(
    call: &Call,
    inputs: List<Variable>,
    gradients: List<Variable>,
    composition: impl FnOnce(&[Variable]) -> List<Variable>,
) -> Result<List<Option<Variable>>> {
    let mut found = pull_back_to(call.needed, inputs, gradients, composition)?;
    found.resize(call.input_specs().len(), None);
    Ok(found)
}

/// The gradient of each input of `function`, from its composition and the `gradients` of its outputs.
///
/// That is the composition of a fused backward kernel.
pub fn pull_back<const N: usize>(
    function: &dyn Function,
    inputs: [&Variable; N],
    gradients: &[Variable],
) -> List<Variable> {
    let composition = |inputs: &[Variable]| function.composition(inputs).expect("the function has a composition");
    let found = pull_back_to(Set::ALL, inputs.into_iter().cloned().collect(), gradients.into(), composition).or_raise();
    found.into_iter().zip(inputs).map(|(found, input)| found.unwrap_or_else(|| input.zeros_like())).collect()
}

fn pull_back_to(
    needed: Set,
    inputs: List<Variable>,
    gradients: List<Variable>,
    composition: impl FnOnce(&[Variable]) -> List<Variable>,
) -> Result<List<Option<Variable>>> {
    let mode = Mode::current();
    let (inputs, outputs) = Mode { no_grad: false, ..mode }.scope(|| {
        // Fresh nodes stop the walk, so that these are partial derivatives even if one input depends on another.
        let fresh = |(index, input)| if needed.contains(index) { watch(input) } else { input };
        let inputs: List<Variable> = inputs.into_iter().enumerate().map(fresh).collect();
        let outputs = composition(&inputs);
        (inputs, outputs)
    });
    let targets =
        List::from_iter((0..inputs.len()).filter(|&index| needed.contains(index)).map(|index| inputs[index].clone()));
    let seeds: List<_> = outputs.into_iter().zip(gradients).collect();
    let mut found = Pass::new(mode, true).towards(&seeds, &targets)?.into_iter();
    Ok((0..inputs.len()).map(|index| needed.contains(index).then(|| found.next()?).flatten()).collect())
}

/// Adds the gradient of `root` to every leaf that needs one. On an error, no leaf changes.
pub(crate) fn accumulate(root: &Variable, seed: Option<Variable>, retain: bool) -> Result<()> {
    let mut pass = Pass::once(retain);
    pass.run(&[(root.clone(), seed_for(root, seed)?)], |_, _| Ok(()))?;
    let (leaves, gradients): (Vec<_>, Vec<_>) =
        pass.leaves.into_iter().filter_map(|(leaf, sum)| Some((leaf, sum?))).unzip();
    when_computed("backward", gradients, move |gradients| {
        for (leaf, gradient) in leaves.iter().zip(gradients) {
            let mut total = lock(&leaf.grad);
            let [sum] = match total.take() {
                Some(before) => primitives::map(formula!(|[a, b]| [a + b]), [before, gradient]),
                None => [gradient],
            };
            *total = Some(sum);
        }
        Ok(())
    })
}

fn seed_for(root: &Variable, seed: Option<Variable>) -> Result<Variable> {
    ensure!(
        root.need_grad(),
        "this result needs no gradient: no input of it does, or it was made under `no_grad` or detached"
    );
    ensure!(
        seed.is_some() || root.size() == 1,
        "expected a result with one element, not {}; take its `mean` or `sum`, or use `backward_with`",
        root.spec()
    );
    Ok(seed.unwrap_or_else(|| filled(root.spec(), 1.0)))
}
