//! Solvers: the rules that turn gradients into new weights, and the handle that applies them.

mod averaging;
mod buckets;
mod by_name;
mod clipping;
mod rules;
mod schedule;
mod state;

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use averaging::{Layout, average_stored};
use clipping::Clipping;
use nbla_core::{Array, Communicator, List, OrRaise, Result, Variable, ensure, gradients, when_computed};
pub use rules::*;
pub use schedule::Schedule;

use crate::Parameters;
use crate::parameters::rewrite;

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
    parameters: Parameters,
    /// The trainable parameters at a revision of their tree.
    watched: Option<(u64, Arc<[Leaf]>)>,
    layout: Option<Arc<Layout>>,
    learning_rate: f64,
    schedule: Schedule,
    weight_decay: f64,
    clipping: Clipping,
    updates: u64,
    histories: BTreeMap<String, History>,
}

type Leaf = (String, Variable);

/// What a solver remembers of one parameter.
#[derive(Default)]
struct History {
    updates: u64,
    moments: List<Array>,
}

impl Solver {
    /// A solver that applies `rule` to the trainable parameters of a view.
    pub fn new(rule: impl Rule, parameters: impl Into<Parameters>) -> Self {
        Self(Arc::new(Mutex::new(State {
            learning_rate: rule.learning_rate(),
            weight_decay: rule.default_weight_decay(),
            rule: Box::new(rule),
            parameters: parameters.into(),
            watched: None,
            layout: None,
            schedule: Schedule::constant(),
            clipping: Clipping::default(),
            updates: 0,
            histories: BTreeMap::new(),
        })))
    }

    /// Sets the rate of weight decay.
    ///
    /// Most rules add `rate * w` to the gradient. [`AdamW`], [`SgdW`] and [`Lion`] decouple it from the gradient, and
    /// subtract `learning_rate * rate * w` from the weight.
    #[must_use]
    pub fn weight_decay(self, rate: f64) -> Self {
        self.state().weight_decay = rate;
        self
    }

    /// Multiplies the learning rate by the factor that `schedule` gives for each update.
    #[must_use]
    pub fn schedule(self, schedule: Schedule) -> Self {
        self.state().schedule = schedule;
        self
    }

    /// Before each update, shrinks each parameter's gradient until its Euclidean norm is at most `limit`.
    #[must_use]
    pub fn clip_by_norm(self, limit: f64) -> Self {
        self.state().clipping.each = Some(limit);
        self
    }

    /// Before each update, shrinks all gradients by one factor until their joint Euclidean norm is at most `limit`.
    #[must_use]
    pub fn clip_by_global_norm(self, limit: f64) -> Self {
        self.state().clipping.global = Some(limit);
        self
    }

    /// The learning rate that the schedule multiplies.
    pub fn learning_rate(&self) -> f64 {
        self.state().learning_rate
    }

    /// The learning rate of the next update, with the schedule's factor.
    pub fn scheduled_learning_rate(&self) -> f64 {
        self.state().scheduled_rate()
    }

    /// Sets the learning rate that the schedule multiplies.
    pub fn set_learning_rate(&self, learning_rate: f64) {
        self.state().learning_rate = learning_rate;
    }

    /// The number of updates made so far.
    pub fn updates(&self) -> u64 {
        self.state().updates
    }

    /// Computes the gradients of `loss` for this solver's parameters only, and updates those that it depends on.
    ///
    /// Gradients that `backward` has left in the parameters are neither used nor changed.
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
        if ranks.size() > 1 {
            return self.minimize_across(&ranks, loss);
        }
        let leaves = self.state().nonempty_leaves()?;
        let variables: Vec<_> = leaves.iter().map(|(_, variable)| variable.clone()).collect();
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
            let leaves = state.nonempty_leaves()?;
            let (reached, found) = leaves.iter().filter_map(|leaf| Some((leaf, leaf.1.grad()?.value()))).unzip();
            consume(state, reached, found)
        })
    }

    /// Discards the gradients of this solver's parameters.
    pub fn zero_grad(&self) {
        let parameters = self.state().parameters.clone();
        let discard = move |_| {
            parameters.trainable_leaves().iter().for_each(|(_, variable)| drop(variable.take_grad()));
            Ok(())
        };
        when_computed("zero_grad", [], discard).or_raise();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn scheduled_rate(&self) -> f64 {
        self.learning_rate * self.schedule.factor(self.updates)
    }

    /// In the order of their names, so that a global norm has the same bits however the tree was filled.
    fn leaves(&mut self) -> Arc<[Leaf]> {
        let revision = self.parameters.revision();
        let leaves = match self.watched.take() {
            Some((seen, leaves)) if seen == revision => leaves,
            _ => {
                let mut leaves = self.parameters.trainable_leaves();
                leaves.sort_unstable_by(|a, b| a.0.cmp(&b.0));
                leaves.into()
            }
        };
        self.watched.insert((revision, leaves)).1.clone()
    }

    fn nonempty_leaves(&mut self) -> Result<Arc<[Leaf]>> {
        let leaves = self.leaves();
        ensure!(!leaves.is_empty(), "this solver's view has no trainable parameters: {:?}", self.parameters);
        Ok(leaves)
    }

    /// Updates each parameter with its moments wholly or not at all, and tells `applied` of each that it has.
    fn apply(&mut self, leaves: Vec<&Leaf>, gradients: Vec<Array>, applied: fn(&Variable)) -> Result<()> {
        let (learning_rate, weight_decay) = (self.scheduled_rate(), self.weight_decay);
        for (name, value) in [("learning rate", learning_rate), ("weight decay", weight_decay)] {
            ensure!(value.is_finite() && value >= 0.0, "the {name} must be finite and not negative, but is {value}");
        }
        self.rule.check()?;
        for (name, variable) in &leaves {
            let own = variable.shape();
            for moment in self.histories.get(name).iter().flat_map(|history| &history.moments) {
                let stored = moment.shape();
                ensure!(stored == own, "`{name}` has shape {own:?}, but the solver's restored state has {stored:?}");
            }
        }
        let gradients = gradients.into_iter().map(widened).collect();
        for ((name, variable), gradient) in leaves.into_iter().zip(self.clipping.apply(gradients)?) {
            let history = match self.histories.get_mut(name) {
                Some(history) => history,
                None => self.histories.entry(name.clone()).or_default(),
            };
            let update = Update { learning_rate, weight_decay, count: history.updates + 1, dtype: gradient.dtype() };
            let zeros = || Array::filled(variable.shape(), 0.0, update.dtype);
            history.moments.resize_with(self.rule.moments().len(), zeros);
            // A result takes an unusual order of memory from any input, and the weight must keep its own.
            let gradient = gradient.in_order(&variable.try_value()?.memory_order());
            rewrite(variable, &mut history.moments, self.rule.is_one_pass(), |weight, moments| {
                self.rule.update(&update, widened(weight), gradient, moments).cast(variable.dtype())
            });
            history.updates += 1;
            applied(variable);
        }
        self.updates += 1;
        self.parameters.note_training();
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
