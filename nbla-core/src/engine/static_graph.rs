//! Runs static graphs.

use std::panic::Location;
use std::sync::{Arc, Weak};

use super::Mode;
use super::apply::store_state;
use super::capture::capture_nodes;
use super::node::{Deferred, Leaf, Node, Saved, Values};
use crate::primitives::map::is_small_spec;
use crate::program::Program;
use crate::variable::Kind;
use crate::{List, OrRaise, Result, Saves, Spec, Variable, catch, ensure, error, lock};

/// Computes several results of a static graph in one pass, in which shared nodes run once.
#[track_caller]
pub fn forward_all<'a>(outputs: impl IntoIterator<Item = &'a Variable>) {
    try_forward_all(outputs).or_raise();
}

/// Like [`forward_all`], with the error as a value.
#[track_caller]
pub fn try_forward_all<'a>(outputs: impl IntoIterator<Item = &'a Variable>) -> Result<()> {
    let root = |output: &Variable| match &output.0 {
        Kind::Deferred(handle) => Ok(handle.node.clone()),
        Kind::Leaf(_) => Err(error!("`forward` has nothing to run for a leaf")),
        Kind::Computed(..) => Err(error!(
            "this result was computed when it was built and cannot run again; build it with auto-forward off"
        )),
    };
    let run = || {
        ensure!(
            !Mode::current().in_static_step,
            "a static `Step` runs its graph itself; return the value from the step"
        );
        StaticGraph::new(outputs.into_iter().map(root).collect::<Result<_>>()?)?.run(true)
    };
    let caller = Location::caller();
    run().map_err(|error| error.at(caller))
}

/// Static nodes as a program, with the leaves and constants that it reads.
pub(super) struct StaticGraph {
    program: Program<Task>,
    inputs: Vec<Variable>,
}

struct Task {
    node: Arc<Node>,
    /// Each leaf that is state, with the output that is its new value.
    stored: Vec<(Arc<Leaf>, usize)>,
    /// The handles to its outputs that were held when the program was made.
    handles: Vec<Weak<Deferred>>,
    /// It is a small map that only other nodes read, which takes the short cut that an eager one does.
    is_small: bool,
}

impl StaticGraph {
    /// The nodes `roots` and all their ancestors.
    pub(super) fn new(roots: Vec<Arc<Node>>) -> Result<Self> {
        let (program, inputs) = capture_nodes(roots, &[], |_| true);
        let program = program.try_map(|call, read| {
            let node = call.into_node();
            let state = node.function.state().iter().filter(|_| node.recipe().stores_state);
            let stored =
                state.filter_map(|&(input, output)| Some((inputs.get(*read.get(input)?)?.as_leaf()?.clone(), output)));
            let handles: Vec<_> =
                lock(&node.recipe().handles).iter().filter(|handle| handle.strong_count() > 0).cloned().collect();
            let is_alike = |y: &Spec| is_small_spec(y) && node.input_specs().all(|x| x == y);
            let is_small =
                node.function.as_map().is_some() && handles.is_empty() && node.output_specs().iter().all(is_alike);
            Ok(Task { stored: stored.collect(), handles, is_small, node })
        })?;
        Ok(Self { program, inputs })
    }

    /// Runs each node once. With `for_backward`, nodes save what their derivatives read. Without, maps are fused.
    pub(super) fn run(&self, for_backward: bool) -> Result<()> {
        let mode = Mode { fusing: !for_backward, ..Mode::current() };
        let keep = |node: &Node, values, saved| {
            let mut state = lock(&node.state);
            (state.values, state.saved) = (values, saved);
        };
        if for_backward {
            // If this pass fails, no backward pass may mix its values with those of the one before.
            self.program.instructions().iter().for_each(|call| keep(&call.op.node, Values::Uncomputed, Saved::new()));
        }
        let mut values = self.program.values();
        for call in self.program.instructions() {
            let Task { node, stored, handles, is_small } = &call.op;
            // An input is read when its reader runs, since an update before that may have changed a leaf.
            let mut read = |number: usize| match values.read(number) {
                Some(array) => Ok(array),
                None => {
                    self.inputs[number].stored_value().map_err(|error| error.during(node.origin, node.input_specs()))
                }
            };
            if *is_small
                && !for_backward
                && !mode.hooked
                && let Some(map) = node.function.as_map()
            {
                let mut arrays = [const { None }; 5];
                for (array, &number) in arrays.iter_mut().zip(&call.inputs) {
                    *array = Some(read(number)?);
                }
                values.write(call.outputs.start, map.run(&mut arrays[..call.inputs.len()], false));
                continue;
            }
            let mut arrays = List::new();
            for &number in &call.inputs {
                arrays.push(read(number)?);
            }
            let (saves, mut saved) = (if for_backward { node.recipe().saves } else { Saves::NOTHING }, Saved::new());
            let mut results = node.compute(arrays, saves, &mut saved, mode)?;
            store_state(stored, &results);
            if for_backward {
                keep(node, Values::Saved, saved);
            }
            for handle in handles.iter().filter_map(Weak::upgrade) {
                let value = catch(|| results[handle.output].clone().materialized())?;
                *lock(&handle.value) = Some(value);
            }
            while let Some(result) = results.pop() {
                values.write(call.outputs.start + results.len(), result);
            }
        }
        Ok(())
    }
}
