//! One backward pass over a graph.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::node::{Kept, Leaf, Link, Links, Node, Saved, Values};
use super::queue::{Queue, Sums};
use super::{Call, Mode};
use crate::error::catch_in;
use crate::spec::same;
use crate::{Array, List, Result, Set, Spec, Variable, basic, ensure, error, lock};

pub(super) fn filled(spec: &Spec, value: f64) -> Variable {
    Array::filled(&spec.shape, value, spec.dtype).into()
}

/// The gradient found for each link that was asked for, by its key.
type Places = FxHashMap<(usize, usize), Option<Variable>>;

pub(super) struct Pass {
    mode: Mode,
    retain: bool,
    /// With targets, the places asked for and the nodes that lead to them.
    pub wanted: Option<(Places, FxHashSet<u64>)>,
    pending: Queue,
    pub leaves: Vec<(Arc<Leaf>, Option<Variable>)>,
    leaf_numbers: FxHashMap<usize, usize>,
}

impl Pass {
    pub fn new(mode: Mode, retain: bool) -> Self {
        Self {
            mode,
            retain,
            wanted: None,
            pending: Queue::default(),
            leaves: Vec::new(),
            leaf_numbers: FxHashMap::default(),
        }
    }

    /// A pass that computes values at once, unless a step is recording, and makes nothing differentiable.
    pub fn once(retain: bool) -> Self {
        let mode = Mode::current();
        Self::new(Mode { auto_forward: Some(!mode.recording), no_grad: true, fusing: true, ..mode }, retain)
    }

    pub fn towards(mut self, seeds: &[(Variable, Variable)], inputs: &[Variable]) -> Result<Vec<Option<Variable>>> {
        let targets: Vec<_> = inputs.iter().map(Variable::link).collect();
        self.aim(seeds, &targets, |_, _| ())?;
        self.run(seeds, |_, _| Ok(()))?;
        let places = self.wanted.map(|(places, _)| places).unwrap_or_default();
        Ok(targets.iter().map(|link| places.get(&link.as_ref()?.key())?.clone()).collect())
    }

    /// Limits the pass to the paths to `targets`. `reads` is told the links of each node, the oldest first.
    pub fn aim(
        &mut self,
        seeds: &[(Variable, Variable)],
        targets: &[Option<Link>],
        reads: impl FnMut(&Link, u64),
    ) -> Result<()> {
        let places: FxHashMap<_, _> = targets.iter().flatten().map(|link| (link.key(), None)).collect();
        let age = |link: &Link| if let Link::Node(node, _) = link { node.order } else { 0 };
        let oldest = targets.iter().flatten().map(age).min().unwrap_or(u64::MAX);
        let useful = leading_to(seeds, oldest, |link| places.contains_key(&link.key()), reads)?;
        self.wanted = Some((places, useful));
        Ok(())
    }

    /// Visits the nodes from the newest to the oldest. Before each and at the end, it calls `progress` with a number:
    /// every node whose order is at least that has been visited.
    pub fn run(
        &mut self,
        seeds: &[(Variable, Variable)],
        mut progress: impl FnMut(&mut Self, u64) -> Result<()>,
    ) -> Result<()> {
        let (outer, mut visited) = (Mode::current(), None);
        let result = catch_in(self.mode, || {
            for (output, seed) in seeds {
                ensure!(output.spec() == seed.spec(), "expected a gradient of {}, not {}", output.spec(), seed.spec());
                if let Some(link) = output.link().filter(|link| self.wants(link)) {
                    self.add(link, seed.clone());
                }
            }
            while let Some(sums) = self.pending.pop() {
                visited = None;
                progress(self, sums.node.order + 1)?;
                let sums = visited.insert(sums);
                Mode { origin: Some(sums.node.derivative_origin()), precision: sums.node.precision, ..self.mode }
                    .enter();
                self.visit(sums)?;
            }
            visited = None;
            progress(self, 0)?;
            let places = self.wanted.iter_mut().flat_map(|(places, _)| places.values_mut());
            for sum in places.chain(self.leaves.iter_mut().map(|(_, sum)| sum)).filter(|_| !outer.fusing) {
                *sum = sum.take().map(Variable::materialized);
            }
            Ok(())
        });
        result.flatten().map_err(|error| match visited {
            Some(Sums { node, .. }) => error.during(node.derivative_origin(), node.input_specs()),
            None => error,
        })
    }

    fn wants(&self, link: &Link) -> bool {
        self.wanted.as_ref().is_none_or(|(places, useful)| {
            places.contains_key(&link.key()) || matches!(link, Link::Node(node, _) if useful.contains(&node.order))
        })
    }

    fn add(&mut self, link: Link, gradient: Variable) {
        let key = link.key();
        let sum = match (link, &mut self.wanted) {
            (Link::Node(node, output), _) => self.pending.entry(node).of(output),
            (Link::Leaf(_), Some((places, _))) => places.entry(key).or_default(),
            (Link::Leaf(leaf), None) => {
                let number = *self.leaf_numbers.entry(key.0).or_insert(self.leaves.len());
                if number == self.leaves.len() {
                    self.leaves.push((leaf, None));
                }
                &mut self.leaves[number].1
            }
        };
        *sum = Some(match sum.take() {
            Some(before) => before + gradient,
            None => gradient,
        });
    }

    /// Passes the complete gradients of a node's outputs on to its inputs.
    fn visit(&mut self, sums: &mut Sums) -> Result<()> {
        if let Some((places, useful)) = &mut self.wanted {
            for output in 0..=sums.rest.len() {
                places
                    .entry((Arc::as_ptr(&sums.node).addr(), output))
                    .and_modify(|place| place.clone_from(sums.of(output)));
            }
            if !useful.contains(&sums.node.order) {
                return Ok(());
            }
        }
        let symbolic = sums.node.recipe.is_some() && !self.mode.is_eager();
        let (mut links, mut saved, mut kept) = (Links::new(), Saved::new(), Kept::new());
        self.open(&sums.node, symbolic, (&mut links, &mut saved, &mut kept))?;
        for (output, leaf) in kept {
            if let Some(sum) = sums.of(output) {
                self.add(Link::Leaf(leaf), sum.clone());
            }
        }
        let needed =
            Set::of((0..links.len()).filter(|&index| links[index].as_ref().is_some_and(|link| self.wants(link))));
        if needed == Set::NONE {
            return Ok(());
        }
        let mut gradients = List::new();
        for output in 0..sums.node.output_specs().len() - sums.node.function.hidden_outputs() {
            gradients.push(sums.of(output).take().unwrap_or_else(|| filled(&sums.node.output_specs()[output], 0.0)));
        }
        let node = &sums.node;
        let call = Call {
            node,
            links: &links,
            saved: &saved,
            needed,
            differentiable: !self.mode.no_grad,
            symbolic,
            repeated: OnceCell::new(),
        };
        let mut results = node.function.backward(gradients, &call)?;
        drop(call);
        saved.clear();
        for (index, link) in links.iter_mut().enumerate() {
            let Some(link) = link.take_if(|link| self.wants(link)) else { continue };
            let result = results.get_mut(index).ok_or_else(|| error!("`backward` gave no entry for input {index}"))?;
            if let Some(gradient) = result.take() {
                self.add(link, fit(gradient, node.input_spec(index))?);
            }
        }
        Ok(())
    }

    /// Gets a node's links, saved values and kept gradients. Unless the graph is retained, the node gives up what it can.
    #[inline]
    fn open(
        &self,
        node: &Node,
        symbolic: bool,
        (links, saved, kept): (&mut Links, &mut Saved, &mut Kept),
    ) -> Result<()> {
        ensure!(
            node.recipe.is_some() || !self.mode.in_static_step,
            Unsupported: "a static `Step` cannot replay the gradient of a result that was computed outside it; compute that within \
             the step, or `detach` it"
        );
        let state = &mut *lock(&node.state);
        if self.wanted.is_none() && !state.kept.is_empty() {
            kept.clone_from(&state.kept);
        }
        match state.values {
            _ if symbolic => {}
            Values::Uncomputed => return Err(error!("its values were never computed; call `forward` first")),
            Values::Released => return Err(released(node)),
            Values::Saved if self.retain => saved.clone_from(&state.saved),
            Values::Saved => {
                state.values = Values::Released;
                std::mem::swap(saved, &mut state.saved);
            }
        }
        if self.retain || node.recipe.is_some() {
            links.clone_from(&state.links)
        } else {
            std::mem::swap(links, &mut state.links)
        }
        Ok(())
    }
}

fn released(node: &Node) -> crate::Error {
    let other = if node.recipe.is_some() { "call `forward` again" } else { "`detach` what the earlier pass covered" };
    error!("an earlier backward pass released this part of the graph; retain it with `backward_retaining`, or {other}")
}

/// Sums a gradient over the axes along which its input was broadcast.
#[inline]
fn fit(gradient: Variable, spec: &Spec) -> Result<Variable> {
    ensure!(gradient.dtype() == spec.dtype, "`backward` gave {} for an input of {spec}", gradient.spec());
    if same(gradient.shape(), &spec.shape) { Ok(gradient) } else { basic::sum_to(gradient, &spec.shape) }
}

/// The orders of the nodes, none older than `oldest`, through which the seeds reach a target.
fn leading_to(
    seeds: &[(Variable, Variable)],
    oldest: u64,
    is_target: impl Fn(&Link) -> bool,
    mut reads: impl FnMut(&Link, u64),
) -> Result<FxHashSet<u64>> {
    let (mut stack, mut seen) =
        (seeds.iter().filter_map(|(output, _)| output.link()).collect::<Vec<_>>(), FxHashSet::default());
    let mut nodes = Vec::new();
    while let Some(link) = stack.pop() {
        if let Link::Node(node, _) = &link
            && node.order >= oldest
            && seen.insert(node.order)
        {
            let state = lock(&node.state);
            // A released node has lost its links, so nothing shows that no target lies beyond it.
            if state.values == Values::Released && node.recipe.is_none() && !is_target(&link) {
                return Err(released(node).during(node.derivative_origin(), node.input_specs()));
            }
            stack.extend(state.links.iter().flatten().cloned());
            nodes.push((node.order, state.links.clone()));
        }
    }
    nodes.sort_unstable_by_key(|(order, _)| *order);
    let mut useful = FxHashSet::default();
    for (order, links) in nodes {
        links.iter().flatten().for_each(|link| reads(link, order));
        if links
            .iter()
            .flatten()
            .any(|link| is_target(link) || matches!(link, Link::Node(node, _) if useful.contains(&node.order)))
        {
            useful.insert(order);
        }
    }
    Ok(useful)
}
