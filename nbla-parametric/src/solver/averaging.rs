//! Updates whose gradients are averaged over ranks.
//!
//! Every rank sends every bucket, in one order, with zeros for what its own graph did not use. All of it happens in
//! effects, so a static step also finds the parameters that only other ranks have made.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use nbla_core::primitives::map;
use nbla_core::{Array, Communicator, Result, Spec, Variable, ensure, formula, gradients_in_turn, when_computed};

use super::buckets::{Slot, buckets, pack, unpack};
use super::{Leaf, Solver, State};

/// Where the gradients of a solver's parameters travel. It is the same on every rank.
pub(super) struct Layout {
    /// In the order of their names.
    leaves: Arc<[Leaf]>,
    /// The last layers' come first, as they do in a backward pass.
    slots: Vec<Slot>,
    slot_of_leaf: Vec<usize>,
    buckets: Vec<Range<usize>>,
    fingerprint: u64,
}

impl Layout {
    fn new(leaves: Arc<[Leaf]>) -> Result<Self> {
        let mut order = Vec::from_iter(0..leaves.len());
        let turn = |leaf: usize| leaves[leaf].view.turn(&leaves[leaf].name);
        order.sort_by_cached_key(|&leaf| Reverse(turn(leaf)));
        let (mut slots, mut slot_of_leaf, mut hasher) = (Vec::new(), vec![0; leaves.len()], DefaultHasher::new());
        for leaf in order {
            let Leaf { key, variable, settings, .. } = &leaves[leaf];
            let weight = variable.try_value()?;
            let spec = Spec::new(weight.shape(), weight.dtype().working());
            let slot = Slot::new(spec, weight.memory_order());
            let settings = [settings.learning_rate, settings.weight_decay].map(|rate| rate.map(f64::to_bits));
            (key, turn(leaf), settings, &slot.spec.shape, slot.spec.dtype.name(), &slot.order).hash(&mut hasher);
            slot_of_leaf[leaf] = slots.len();
            slots.push(slot);
        }
        Ok(Self { leaves, buckets: buckets(&slots), slots, slot_of_leaf, fingerprint: hasher.finish() })
    }
}

/// One update's exchange of gradients.
struct Round {
    ranks: Communicator,
    layout: Arc<Layout>,
    /// By slot, until its bucket is sent.
    gradients: Vec<Option<Array>>,
    awaited: Vec<bool>,
    /// A bit for each slot, set if this rank has a gradient for it.
    used: Vec<u8>,
    sent: usize,
}

impl Round {
    /// Agrees with the other ranks on the parameters and the recipe. This rank will offer those in `awaited`.
    fn begin(state: &mut State, ranks: &Communicator, awaited: &[Leaf]) -> Result<Self> {
        ensure!(ranks.sums_in_progress() == 0, Ranks: "an earlier update failed part of the way, so the ranks cannot go on");
        let mut trees = HashSet::new();
        let views = state.groups.all.iter().map(|group| &group.parameters);
        views.filter(|view| trees.insert(view.identity("").0)).try_for_each(|view| view.share(ranks))?;
        let leaves = state.groups.nonempty_leaves()?;
        let layout = match state.layout.take() {
            Some(layout) if Arc::ptr_eq(&layout.leaves, &leaves) => layout,
            _ => Arc::new(Layout::new(leaves)?),
        };
        state.layout = Some(layout.clone());
        state.agree(ranks, &layout)?;
        let count = layout.slots.len();
        let (gradients, used) = (vec![None; count], vec![0; count.div_ceil(8)]);
        let mut round = Self { ranks: ranks.clone(), layout, gradients, awaited: vec![false; count], used, sent: 0 };
        for leaf in awaited {
            if let Some(slot) = round.slot(&leaf.key) {
                round.awaited[slot] = true;
            }
        }
        Ok(round)
    }

    fn slot(&self, name: &str) -> Option<usize> {
        let leaf = self.layout.leaves.binary_search_by(|other| other.key.as_str().cmp(name)).ok()?;
        Some(self.layout.slot_of_leaf[leaf])
    }

    /// Takes a parameter's complete gradient, or the news that it has none.
    fn offer(&mut self, name: &str, gradient: Option<Array>) -> Result<()> {
        if let Some(slot) = self.slot(name) {
            self.used[slot / 8] |= u8::from(gradient.is_some()) << (slot % 8);
            (self.gradients[slot], self.awaited[slot]) = (gradient, false);
        }
        self.send_complete_buckets()
    }

    fn send_complete_buckets(&mut self) -> Result<()> {
        while let Some(bucket) = self.layout.buckets.get(self.sent)
            && !self.awaited[bucket.clone()].contains(&true)
        {
            let gradients = self.gradients[bucket.clone()].iter_mut().map(Option::take);
            self.ranks.start_sum(pack(&self.layout.slots[bucket.clone()], gradients))?;
            self.sent += 1;
        }
        Ok(())
    }

    /// The mean gradient of each parameter that any rank has one for, in the order of their names.
    fn finish(&mut self) -> Result<(Vec<&Leaf>, Vec<Array>)> {
        self.send_complete_buckets()?;
        // This also shows that every rank has sent all its buckets, so the wait for them cannot hang.
        let used = self.ranks.during("the end of backward").all_gather_bytes(&self.used)?;
        let (Layout { leaves, slots, slot_of_leaf, buckets, .. }, mut means) = (&*self.layout, Vec::new());
        for (bucket, sum) in buckets.iter().zip(self.ranks.finish_sums()?) {
            let [mean] = map(formula!(|[sum], [share] = [1.0 / self.ranks.size() as f64]| [sum * share]), [sum]);
            means.extend(unpack(&slots[bucket.clone()], mean));
        }
        let is_used = |slot: usize| used.iter().any(|bits| bits[slot / 8] >> (slot % 8) & 1 == 1);
        let found = leaves.iter().zip(slot_of_leaf).filter(|&(_, &slot)| is_used(slot));
        Ok(found.map(|(leaf, &slot)| (leaf, means[slot].clone())).unzip())
    }
}

impl State {
    /// An error unless every rank would make the same update from the same gradients.
    fn agree(&self, ranks: &Communicator, layout: &Layout) -> Result<()> {
        let mut recipe = DefaultHasher::new();
        let limits = [self.clipping.each, self.clipping.global].map(|limit| limit.map(f64::to_bits));
        (self.rule.name(), self.weight_decay.to_bits(), limits).hash(&mut recipe);
        let own = [layout.fingerprint, recipe.finish(), self.updates, self.scheduled_rate().to_bits()];
        let what = ["parameters", "rule, weight decay or clipping", "number of updates", "learning rate"];
        let all = ranks.all_gather_numbers(own)?;
        for (rank, numbers) in all.iter().enumerate() {
            for ((number, first), what) in numbers.iter().zip(&all[0]).zip(what) {
                ensure!(number == first, Ranks: "the solvers of ranks 0 and {rank} differ in their {what}");
            }
        }
        Ok(())
    }
}

/// The round that the effects of one `minimize` share.
#[derive(Clone, Default)]
struct Current(Arc<Mutex<Option<Round>>>);

impl Current {
    fn get(&self) -> MutexGuard<'_, Option<Round>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Solver {
    /// Sends each bucket as soon as the backward pass has filled it. A rank whose loss reaches nothing sends zeros.
    #[track_caller]
    pub(super) fn minimize_across(&self, ranks: &Communicator, loss: &Variable) -> Result<()> {
        let leaves = if loss.need_grad() { self.state().groups.leaves() } else { Arc::default() };
        let (current, ranks) = (Current::default(), ranks.during("minimize"));
        let (solver, round, awaited) = (self.clone(), current.clone(), leaves.clone());
        when_computed("minimize", [], move |_| {
            *round.get() = Some(Round::begin(&mut solver.state(), &ranks, &awaited)?);
            Ok(())
        })?;
        if loss.need_grad() {
            let variables = Vec::from_iter(leaves.iter().map(|leaf| leaf.variable.clone()));
            gradients_in_turn(loss, &variables, |index, gradient| {
                let (round, leaves) = (current.clone(), leaves.clone());
                when_computed("minimize", gradient, move |mut arrays| {
                    round.get().as_mut().expect("a round has begun").offer(&leaves[index].key, arrays.pop())
                })
            })?;
        }
        let solver = self.clone();
        when_computed("minimize", [], move |_| {
            let mut round = current.get().take().expect("a round has begun");
            let (reached, means) = round.finish()?;
            ensure!(!reached.is_empty(), "on no rank does the loss depend on any of this solver's parameters");
            solver.state().apply(reached, means, |_| ())
        })
    }
}

/// Gives `apply` the means of the gradients that `backward` has left on the ranks.
pub(super) fn average_stored(
    state: &mut State,
    ranks: &Communicator,
    apply: impl FnOnce(&mut State, Vec<&Leaf>, Vec<Array>) -> Result<()>,
) -> Result<()> {
    let leaves = state.groups.leaves();
    let mut round = Round::begin(state, &ranks.during("update"), &leaves)?;
    leaves.iter().try_for_each(|leaf| round.offer(&leaf.key, leaf.variable.grad().map(Array::from)))?;
    let (reached, means) = round.finish()?;
    apply(state, reached, means)
}
