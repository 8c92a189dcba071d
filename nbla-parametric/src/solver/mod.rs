//! Solvers: the rules that turn gradients into new weights, and the handle that applies them.

mod averaging;
mod buckets;
mod by_name;
mod clipping;
mod groups;
mod rules;
mod schedule;
mod state;

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use averaging::{Layout, average_stored};
use clipping::Clipping;
pub use groups::Group;
use groups::{Groups, Leaf, Settings};
use nbla_core::{
    Array, Communicator, List, OrRaise, Result, Variable, ensure, error, gradients, refuse_in_static_step,
    when_computed,
};
pub use rules::*;
pub use schedule::Schedule;

use crate::Parameters;

/// Updates the trainable parameters of a view, those created later included. Clones are handles to one solver.
///
/// Among several ranks, an update is collective, and uses the mean of their gradients.
///
/// ```
/// use nbla_parametric::solver::Sgd;
/// use nbla_parametric::{Initializer, Parameters, Solver};
///
/// let parameters = Parameters::new();
/// let solver = Solver::new(Sgd::new(0.25), &parameters);
/// let w = parameters.get_or_create("w", &[], &Initializer::constant(3.0), true)?;
/// solver.minimize(&w * &w);
/// assert_eq!(w.item(), 1.5);
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver(Arc<Mutex<State>>);

struct State {
    rule: Box<dyn Rule>,
    groups: Groups,
    layout: Option<Arc<Layout>>,
    learning_rate: f64,
    schedule: Schedule,
    weight_decay: f64,
    clipping: Clipping,
    updates: u64,
    histories: BTreeMap<String, History>,
}

/// What a solver remembers of one parameter.
#[derive(Default)]
struct History {
    updates: u64,
    moments: List<Array>,
}

impl Solver {
    /// A solver that applies `rule` to the trainable parameters of a view.
    #[track_caller]
    pub fn new(rule: impl Rule, parameters: impl Into<Parameters>) -> Self {
        refuse_in_static_step("the making of a `Solver`").or_raise();
        Self(Arc::new(Mutex::new(State {
            learning_rate: rule.learning_rate(),
            weight_decay: rule.default_weight_decay(),
            rule: Box::new(rule),
            groups: Groups::new(parameters.into()),
            layout: None,
            schedule: Schedule::constant(),
            clipping: Clipping::default(),
            updates: 0,
            histories: BTreeMap::new(),
        })))
    }

    /// Gives some parameters their own learning rate or weight decay, and adds any that the solver's view lacks.
    ///
    /// Where groups overlap, each setting is that of the last group which has it. Clipping takes all groups together.
    #[must_use]
    #[track_caller]
    pub fn group(self, group: Group) -> Self {
        self.by_hand("`group`").groups.push(group);
        self
    }

    /// Sets the rate of weight decay.
    ///
    /// Most rules add `rate * w` to the gradient. [`AdamW`], [`SgdW`] and [`Lion`] decouple it from the gradient, and
    /// subtract `learning_rate * rate * w` from the weight.
    #[must_use]
    pub fn weight_decay(self, rate: f64) -> Self {
        self.by_hand("`weight_decay`").weight_decay = rate;
        self
    }

    /// Multiplies the learning rate by the factor that `schedule` gives for each update.
    #[must_use]
    pub fn schedule(self, schedule: Schedule) -> Self {
        self.by_hand("`schedule`").schedule = schedule;
        self
    }

    /// Before each update, shrinks each parameter's gradient until its Euclidean norm is at most `limit`.
    #[must_use]
    pub fn clip_by_norm(self, limit: f64) -> Self {
        self.by_hand("`clip_by_norm`").clipping.each = Some(limit);
        self
    }

    /// Before each update, shrinks all gradients by one factor until their joint Euclidean norm is at most `limit`.
    #[must_use]
    pub fn clip_by_global_norm(self, limit: f64) -> Self {
        self.by_hand("`clip_by_global_norm`").clipping.global = Some(limit);
        self
    }

    /// The joint norm that [`clip_by_global_norm`](Self::clip_by_global_norm) found at the last update, before it clipped.
    #[track_caller]
    pub fn gradient_norm(&self) -> Option<f64> {
        self.by_hand("`gradient_norm`").clipping.last_norm
    }

    /// The learning rate that the schedule multiplies.
    #[track_caller]
    pub fn learning_rate(&self) -> f64 {
        self.by_hand("`learning_rate`").learning_rate
    }

    /// The learning rate of the next update, with the schedule's factor.
    #[track_caller]
    pub fn scheduled_learning_rate(&self) -> f64 {
        self.by_hand("`scheduled_learning_rate`").scheduled_rate()
    }

    /// Sets the learning rate that the schedule multiplies.
    #[track_caller]
    pub fn set_learning_rate(&self, learning_rate: f64) {
        self.by_hand("`set_learning_rate` (a `Schedule` is replayed)").learning_rate = learning_rate;
    }

    /// The number of updates made so far.
    #[track_caller]
    pub fn updates(&self) -> u64 {
        self.by_hand("`updates`").updates
    }

    /// Computes the gradients of `loss` for this solver's parameters only, and updates those that it depends on.
    ///
    /// It is an error if `backward` has left a gradient in any of them, since that would land in a later update.
    ///
    /// # Panics
    /// Where [`try_minimize`](Self::try_minimize) returns an error.
    #[track_caller]
    pub fn minimize(&self, loss: impl Borrow<Variable>) {
        self.try_minimize(loss).or_raise();
    }

    /// As [`minimize`](Self::minimize). It is an error if `loss` depends on none of this solver's parameters.
    #[track_caller]
    pub fn try_minimize(&self, loss: impl Borrow<Variable>) -> Result<()> {
        let loss = loss.borrow();
        let ranks = Communicator::joined()?;
        let leaves = self.state().groups.leaves();
        when_computed("minimize", [], move |_| {
            leaves.iter().find(|leaf| leaf.variable.grad().is_some()).map_or(Ok(()), |Leaf { name, .. }| {
                Err(error!(
                    "`backward` has left a gradient in `{name}`; to add this loss's to it, call `backward` and then \
                     `update`, or else discard it first with `zero_grad`"
                ))
            })
        })?;
        if ranks.size() > 1 {
            return self.minimize_across(&ranks, loss);
        }
        let leaves = self.state().groups.nonempty_leaves()?;
        let variables: Vec<_> = leaves.iter().map(|leaf| leaf.variable.clone()).collect();
        let found = gradients(loss, &variables)?.into_iter().enumerate();
        let (reached, found): (Vec<_>, Vec<_>) = found.filter_map(|(index, found)| Some((index, found?))).unzip();
        ensure!(!reached.is_empty(), "the loss depends on none of this solver's {} parameters", leaves.len());
        let solver = self.clone();
        when_computed("minimize", found, move |arrays| {
            solver.state().apply(reached.iter().map(|&index| &leaves[index]).collect(), arrays, |_| ())
        })
    }

    /// Applies and consumes the gradients that `backward` has left in the parameters, skipping those that have none.
    ///
    /// # Panics
    /// Where [`try_update`](Self::try_update) returns an error.
    #[track_caller]
    pub fn update(&self) {
        self.try_update().or_raise();
    }

    /// As [`update`](Self::update). It is an error if no parameter has a gradient.
    #[track_caller]
    pub fn try_update(&self) -> Result<()> {
        let (solver, ranks) = (self.clone(), Communicator::joined()?);
        let consume = |state: &mut State, reached: Vec<&Leaf>, found| {
            ensure!(
                !reached.is_empty(),
                "none of this solver's parameters has a gradient; call `backward` before each `update`"
            );
            state.apply(reached, found, |variable| drop(variable.take_grad()))
        };
        when_computed("update", [], move |_| {
            let state = &mut *solver.state();
            if ranks.size() > 1 {
                return average_stored(state, &ranks, consume);
            }
            let leaves = state.groups.nonempty_leaves()?;
            let (reached, found) = leaves.iter().filter_map(|leaf| Some((leaf, leaf.variable.grad()?.value()))).unzip();
            consume(state, reached, found)
        })
    }

    /// Discards the gradients of this solver's parameters.
    pub fn zero_grad(&self) {
        let solver = self.clone();
        let discard = move |_| {
            solver.state().groups.leaves().iter().for_each(|leaf| drop(leaf.variable.take_grad()));
            Ok(())
        };
        when_computed("zero_grad", [], discard).or_raise();
    }

    /// The state, for a `call` that a static step cannot replay.
    #[track_caller]
    fn by_hand(&self, call: &str) -> MutexGuard<'_, State> {
        refuse_in_static_step(call).or_raise();
        self.state()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn scheduled_rate(&self) -> f64 {
        self.learning_rate * self.schedule.factor(self.updates)
    }

    /// A rate that started as `initial`, changed in the proportion in which the solver's own has been.
    fn followed(&self, initial: f64) -> f64 {
        let own = self.rule.learning_rate();
        initial * if own == 0.0 { 1.0 } else { self.learning_rate / own }
    }

    /// The learning rate and the weight decay of a parameter's next update.
    fn settings(&self, Settings { learning_rate, weight_decay }: Settings, factor: f64) -> Result<[f64; 2]> {
        let learning_rate = learning_rate.map_or(self.learning_rate, |rate| self.followed(rate)) * factor;
        let weight_decay = weight_decay.unwrap_or(self.weight_decay);
        for (name, value) in [("learning rate", learning_rate), ("weight decay", weight_decay)] {
            ensure!(value.is_finite() && value >= 0.0, "the {name} must be finite and not negative, but is {value}");
        }
        Ok([learning_rate, weight_decay])
    }

    /// Updates each parameter with its moments wholly or not at all, and tells `applied` of each that it has.
    fn apply(&mut self, leaves: Vec<&Leaf>, gradients: Vec<Array>, applied: fn(&Variable)) -> Result<()> {
        let factor = self.schedule.factor(self.updates);
        let settings = leaves.iter().map(|leaf| self.settings(leaf.settings, factor)).collect::<Result<Vec<_>>>()?;
        self.rule.check()?;
        for Leaf { key, variable, .. } in &leaves {
            let own = variable.shape();
            for moment in self.histories.get(key).iter().flat_map(|history| &history.moments) {
                let stored = moment.shape();
                ensure!(stored == own, "`{key}` has shape {own:?}, but the solver's restored state has {stored:?}");
            }
        }
        let gradients = self.clipping.apply(gradients.into_iter().map(widened).collect())?;
        for ((leaf, gradient), [learning_rate, weight_decay]) in leaves.into_iter().zip(gradients).zip(settings) {
            let Leaf { key, variable, view, name, .. } = leaf;
            let history = match self.histories.get_mut(key) {
                Some(history) => history,
                None => self.histories.entry(key.clone()).or_default(),
            };
            let update = Update { learning_rate, weight_decay, count: history.updates + 1, dtype: gradient.dtype() };
            let zeros = || Array::filled(variable.shape(), 0.0, update.dtype);
            history.moments.resize_with(self.rule.moments().len(), zeros);
            // A result takes an unusual order of memory from any input, and the weight must keep its own.
            let gradient = gradient.in_order(&variable.try_value()?.memory_order());
            view.rewrite((name, variable), &mut history.moments, self.rule.is_one_pass(), |weight, moments| {
                self.rule.update(&update, weight, gradient, moments)
            });
            history.updates += 1;
            applied(variable);
        }
        self.updates += 1;
        self.groups.all.iter().for_each(|group| group.parameters.note_training());
        Ok(())
    }
}

/// Half precision cannot hold squared gradients, so its moments and arithmetic are f32.
fn widened(array: Array) -> Array {
    array.cast(array.dtype().working())
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let state = self.state();
        formatter
            .debug_struct("Solver")
            .field("rule", &state.rule.name())
            .field("learning_rate", &state.scheduled_rate())
            .field("updates", &state.updates)
            .finish_non_exhaustive()
    }
}
