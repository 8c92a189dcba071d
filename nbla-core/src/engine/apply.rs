//! How a function enters a graph: it is checked, and then computed now or deferred. A small map takes a short cut.

use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use super::hook::{self, Moment};
use super::node::{self, Deferred, Leaf, Link, Links, Node, Recipe, Saved, Source, Specs, State, Values};
use super::{Mode, Origin, is_made_in_this_step, refuse_in_static_step, replay};
use crate::basic::Identity;
use crate::error::catch_in;
use crate::primitives::map::is_small_spec;
use crate::spec::same;
use crate::variable::Kind;
use crate::{Array, Function, List, OrRaise, Result, Saves, Set, Spec, Variable, ensure, error, lock};

/// Calls a function that has one visible output.
#[inline]
#[track_caller]
pub fn apply(function: impl Function, inputs: impl IntoIterator<Item = impl Into<Variable>>) -> Variable {
    only(try_apply(function, inputs)).or_raise()
}

#[inline]
fn only(outputs: Result<List<Variable>>) -> Result<Variable> {
    let mut outputs = outputs?;
    let output = outputs.pop().filter(|_| outputs.is_empty());
    output.ok_or_else(|| error!("`apply` is for a function with one output; use `try_apply`"))
}

/// Calls a function: checks the inputs, adds its node to the graph and, with auto-forward on, computes it.
#[inline]
#[track_caller]
pub fn try_apply(
    function: impl Function,
    inputs: impl IntoIterator<Item = impl Into<Variable>>,
) -> Result<List<Variable>> {
    let mut list = List::new();
    inputs.into_iter().for_each(|input| list.push(input.into()));
    dispatch(Box::new(function), list, false)
}

/// Runs a composition of functions as one. Errors, hooks and profiles then show `name`, `inputs` and the caller's line.
#[inline]
#[track_caller]
pub fn composite<T>(name: &'static str, inputs: &[Spec], body: impl FnOnce() -> Result<T>) -> Result<T> {
    let mode = Mode::current();
    let origin = mode.origin_of(name);
    catch_in(Mode { origin: Some(origin), ..mode }, body).flatten().map_err(|error| error.during(origin, inputs))
}

/// Runs calls that need no gradient, and whose values nobody reads on the way, with chains of maps fused.
pub fn inference(calls: impl FnOnce() -> Result<Vec<Variable>>) -> Result<Vec<Variable>> {
    let mode = Mode::current();
    let mode = Mode { no_grad: true, fusing: mode.is_eager(), ..mode };
    catch_in(mode, || Ok(calls()?.into_iter().map(Variable::materialized).collect())).flatten()
}

/// The same value, in a node of its own that needs a gradient whether or not `input` does.
#[track_caller]
pub(crate) fn watch(input: Variable) -> Variable {
    only(dispatch(Box::new(Identity), crate::list![input], true)).or_raise()
}

/// A function that is one map over its inputs, and accepts any `f32` inputs of one shape.
#[doc(hidden)]
pub trait MapFunction: Function {
    fn boxed(&self) -> Box<dyn Function>;
    fn run(&self, inputs: &mut [Option<Array>], may_wait: bool) -> Array;
}

/// [`dispatch`] for a map, whose `inputs` are all present. A small eager one costs less than the checks and scopes around
/// a general function, and needs none of them, since it cannot fail and calls nothing.
#[track_caller]
#[inline(never)]
pub(crate) fn dispatch_map(function: &dyn MapFunction, inputs: &mut [Option<Variable>]) -> Result<Variable> {
    let (mode, mut present) = (Mode::current(), inputs.iter().flatten());
    let spec = present.next().expect("a map has an input").spec();
    if !(is_small_spec(spec) && present.all(|other| other.spec() == spec) && mode.is_eager()) {
        return only(dispatch(function.boxed(), inputs.iter_mut().filter_map(Option::take).collect(), false));
    }
    let (count, mut arrays, mut needed) = (inputs.len(), [const { None }; 5], Set::NONE);
    let mut links = [const { None }; 5];
    for (index, input) in inputs.iter_mut().filter_map(Option::take).enumerate() {
        let linked = !mode.no_grad && input.need_grad() && function.differentiable(index);
        match input.into_parts(linked) {
            Ok((array, link)) => (arrays[index], links[index]) = (Some(array), link),
            Err(error) => return Err(error.during(mode.origin_of(function.name()), [])),
        }
        needed = needed.with(index, linked);
    }
    if needed == Set::NONE && !mode.hooked {
        return Ok(function.run(&mut arrays[..count], false).into());
    }
    let origin = mode.origin_of(function.name());
    let (saves, mut saved) = (function.saves(needed), Saved::new());
    node::save(&mut saved, 0, arrays.iter().flatten(), saves.inputs);
    let arrays = &mut arrays[..count];
    let output = if mode.hooked { run_hooked(function, arrays, origin)? } else { function.run(arrays, false) };
    if needed == Set::NONE {
        return Ok(output.into());
    }
    node::save(&mut saved, count, [&output], saves.outputs);
    let links = match &mut links[..count] {
        [a] => Links::from_buf_and_len([a.take(), None], 1),
        [a, b] => Links::from_buf([a.take(), b.take()]),
        more => more.iter_mut().map(Option::take).collect(),
    };
    let node = Arc::new(Node {
        function: function.boxed(),
        origin,
        precision: mode.precision,
        order: Node::next_order(),
        specs: Specs::Alike(output.spec().clone()),
        inputs: count,
        need_grad: true,
        state: Mutex::new(State { links, saved, values: Values::Saved, kept: Vec::new() }),
        recipe: None,
    });
    Ok(Variable::computed(output, Some(Link::Node(node, 0))))
}

#[cold]
fn run_hooked(function: &dyn MapFunction, arrays: &mut [Option<Array>], origin: Origin) -> Result<Array> {
    let specs = Vec::from_iter(arrays.iter().flatten().map(|array| array.spec().clone()));
    let notify = |moment, arrays: List<Array>| {
        hook::notify(origin, function.name(), moment, &arrays).map_err(|error| error.during(origin, &specs))
    };
    notify(Moment::Before, arrays.iter().flatten().cloned().collect())?;
    let output = function.run(arrays, false);
    notify(Moment::After, crate::list![output.clone()]).map(|()| output)
}

#[track_caller]
fn dispatch(function: Box<dyn Function>, inputs: List<Variable>, watched: bool) -> Result<List<Variable>> {
    let mode = Mode::current();
    let origin = mode.origin_of(function.name());
    let (mut specs, mut needed) = (Vec::with_capacity(inputs.len() + 1), Set::NONE);
    {
        let mut given = SmallVec::<[&Spec; 6]>::new();
        for (index, input) in inputs.iter().enumerate() {
            given.push(input.spec());
            specs.push(input.spec().clone());
            needed = needed.with(index, !mode.no_grad && input.need_grad() && function.differentiable(index));
        }
        let failed = |error: crate::Error| error.during(origin, given.iter().copied());
        for spec in function.outputs(&given).map_err(failed)? {
            spec.validate().map_err(failed)?;
            specs.push(spec);
        }
    }
    let saves = if needed == Set::NONE { Saves::NOTHING } else { function.saves(needed) };
    let state = State { links: Links::new(), saved: Saved::new(), values: Values::Uncomputed, kept: Vec::new() };
    let need_grad = watched || needed != Set::NONE;
    let node = Node {
        function,
        origin,
        precision: mode.precision,
        order: 0,
        specs: Specs::Each(specs),
        inputs: inputs.len(),
        need_grad,
        state: Mutex::new(state),
        recipe: None,
    };
    if mode.is_eager() {
        compute_now(node, inputs, needed, saves, mode)
    } else {
        defer(node, inputs, needed, saves, mode)
    }
}

#[inline]
fn compute_now(
    mut node: Node,
    inputs: List<Variable>,
    needed: Set,
    saves: Saves,
    mode: Mode,
) -> Result<List<Variable>> {
    let stored = if mode.no_grad { &[] } else { node.function.state() };
    let stored: Vec<_> =
        stored.iter().filter_map(|&(input, output)| Some((inputs.get(input)?.as_leaf()?.clone(), output))).collect();
    let (mut arrays, mut links) = (List::new(), Links::new());
    for (index, input) in inputs.into_iter().enumerate() {
        let (array, link) =
            input.into_parts(needed.contains(index)).map_err(|error| error.during(node.origin, node.input_specs()))?;
        arrays.push(array);
        links.push(link);
    }
    let mut saved = Saved::new();
    let mut outputs = node.compute(arrays, saves, &mut saved, mode)?;
    store_state(&stored, &outputs);
    if node.function.shape_depends_on_values() {
        node.specs = Specs::Each(node.input_specs().chain(outputs.iter().map(Array::spec)).cloned().collect());
    }
    outputs.truncate(outputs.len().saturating_sub(node.function.hidden_outputs()));
    let node = node.need_grad.then(|| {
        node.order = Node::next_order();
        node.state = Mutex::new(State { links, saved, values: Values::Saved, kept: Vec::new() });
        Arc::new(node)
    });
    let mut results = List::new();
    for (index, array) in outputs.into_iter().enumerate() {
        results.push(Variable::computed(array, node.as_ref().and_then(|node| node.link(index))));
    }
    Ok(results)
}

pub(super) fn store_state(stored: &[(Arc<Leaf>, usize)], outputs: &[Array]) {
    for (leaf, output) in stored {
        let value = outputs[*output].clone().materialized();
        *lock(&leaf.value) = Some(value);
    }
}

fn defer(mut node: Node, mut inputs: List<Variable>, needed: Set, saves: Saves, mode: Mode) -> Result<List<Variable>> {
    if node.function.shape_depends_on_values() {
        let cause = error!("the shape of the result depends on values, so this needs auto-forward on");
        return Err(cause.during(node.origin, node.input_specs()));
    }
    if mode.in_static_step {
        prepare_for_replay(&node, &mut inputs, mode).map_err(|cause| cause.during(node.origin, node.input_specs()))?;
    }
    let mut sources = Vec::new();
    for (index, input) in inputs.into_iter().enumerate() {
        lock(&node.state).links.push(input.link().filter(|_| needed.contains(index)));
        sources.push(match input.0 {
            Kind::Computed(array, link) => Source::Constant(array, link.filter(|_| needed.contains(index))),
            _ => input.into(),
        });
    }
    let (handles, results) = Default::default();
    node.recipe = Some(Box::new(Recipe { sources, handles, results, saves, stores_state: !mode.no_grad }));
    node.order = Node::next_order();
    let node = Arc::new(node);
    if mode.recording {
        replay::record(&node);
    }
    let visible = node.output_specs().len().saturating_sub(node.function.hidden_outputs());
    Ok((0..visible).map(|output| node.handle(output)).collect())
}

/// Makes the inputs of a static step's node mean at each replay what they mean in an eager call, or refuses them.
fn prepare_for_replay(node: &Node, inputs: &mut [Variable], mode: Mode) -> Result<()> {
    // The last input is read first, so that a backward pass sums a leaf's gradients in the order of an eager one.
    for (index, input) in inputs.iter_mut().enumerate().rev() {
        let is_state = node.function.state().iter().any(|&(input, _)| input == index);
        match &input.0 {
            Kind::Leaf(leaf) if is_state && !mode.no_grad && is_made_in_this_step(leaf) => {
                refuse_in_static_step("a change to a leaf that it made (a constant such as `x.zeros_like()` has none)")?
            }
            // A step may update a leaf between this node and its derivative, so the value is read once, beforehand.
            Kind::Leaf(_) if mode.recording && !is_state && !node.function.is_identity() => {
                *input = Mode { origin: Some(node.origin), ..mode }.scope(|| apply(Identity, [&*input]));
            }
            Kind::Deferred(handle) if lock(&handle.node.state).values != Values::Uncomputed => {
                refuse_in_static_step("the use of a value from an earlier `forward`")?
            }
            _ => {}
        }
    }
    Ok(())
}

impl Node {
    /// A new handle to an output of this static node.
    pub(crate) fn handle(self: &Arc<Self>, output: usize) -> Variable {
        let handle = Arc::new(Deferred { node: self.clone(), output, value: Mutex::new(None) });
        if let Some(recipe) = &self.recipe {
            let mut handles = lock(&recipe.handles);
            if handles.len() == handles.capacity() {
                handles.retain(|handle| handle.strong_count() > 0);
            }
            handles.push(Arc::downgrade(&handle));
        }
        Variable(Kind::Deferred(handle))
    }

    /// Runs the function, saves what its derivative reads, and checks the outputs against the shape rule.
    #[inline]
    pub(super) fn compute(
        &self,
        inputs: List<Array>,
        saves: Saves,
        saved: &mut Saved,
        mode: Mode,
    ) -> Result<List<Array>> {
        node::save(saved, 0, inputs.iter(), saves.inputs);
        let (function, origin): (_, Origin) = (&*self.function, self.origin);
        let outputs = catch_in(Mode { hooked: false, precision: self.precision, ..mode.computing() }, || {
            let hooked = mode.hooked && !function.is_identity();
            if hooked {
                hook::notify(origin, function.name(), Moment::Before, &inputs)?;
            }
            let outputs = function.forward(inputs)?;
            self.check(&outputs)?;
            if hooked {
                hook::notify(origin, function.name(), Moment::After, &outputs)?;
            }
            Ok(outputs)
        });
        let outputs = outputs.flatten().map_err(|error| error.during(origin, self.input_specs()))?;
        node::save(saved, self.inputs, outputs.iter(), saves.outputs);
        Ok(outputs)
    }

    #[inline]
    fn check(&self, outputs: &[Array]) -> Result<()> {
        let promised = self.output_specs();
        ensure!(outputs.len() == promised.len(), "`forward` gave {} outputs, not {}", outputs.len(), promised.len());
        for (output, spec) in outputs.iter().zip(promised) {
            let fits = output.dtype() == spec.dtype
                && (same(output.shape(), &spec.shape) || self.function.shape_depends_on_values());
            ensure!(fits, "`forward` gave {}, but the shape rule promised {spec}", output.spec());
        }
        Ok(())
    }
}
