//! Which parameters a solver updates, and with which learning rate and weight decay.

use std::collections::BTreeMap;
use std::sync::Arc;

use nbla_core::{Result, Variable, ensure};

use crate::Parameters;

/// A view of parameters that have their own learning rate or weight decay in a [`Solver`](super::Solver).
///
/// ```
/// use nbla_parametric::solver::{AdamW, Group};
/// use nbla_parametric::{Parameters, Solver};
///
/// let p = Parameters::new();
/// let solver = Solver::new(AdamW::new(1e-3), &p)
///     .weight_decay(0.1)
///     .group(Group::new(p.scope("backbone")).learning_rate(1e-5))
///     .group(Group::new(p.filter(|name| !name.ends_with("/W"))).weight_decay(0.0));
/// ```
#[derive(Clone, Debug)]
#[must_use = "a group does nothing until a solver is given it"]
pub struct Group {
    pub(super) parameters: Parameters,
    settings: Settings,
}

/// What a group sets in place of the solver's own.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settings {
    pub learning_rate: Option<f64>,
    pub weight_decay: Option<f64>,
}

impl Group {
    /// The trainable parameters of a view, those created later included, with the solver's own settings.
    pub fn new(parameters: impl Into<Parameters>) -> Self {
        Self { parameters: parameters.into(), settings: Settings::default() }
    }

    /// Sets the initial learning rate. The solver's schedule and `set_learning_rate` scale it as they do the solver's.
    pub fn learning_rate(mut self, rate: f64) -> Self {
        self.settings.learning_rate = Some(rate);
        self
    }

    /// Sets the rate of weight decay.
    pub fn weight_decay(mut self, rate: f64) -> Self {
        self.settings.weight_decay = Some(rate);
        self
    }
}

/// A parameter that a solver updates.
pub(super) struct Leaf {
    /// Its name in the solver's state. Outside the solver's own view, that starts with the number of its group.
    pub key: String,
    pub variable: Variable,
    /// The first view that has it, and its name there.
    pub view: Parameters,
    pub name: String,
    pub settings: Settings,
}

/// A solver's own view, and then its groups.
pub(super) struct Groups {
    pub all: Vec<Group>,
    /// The leaves, at a sum of the revisions of the trees.
    watched: Option<(u64, Arc<[Leaf]>)>,
}

impl Groups {
    pub fn new(own: Parameters) -> Self {
        Self { all: vec![Group::new(own)], watched: None }
    }

    pub fn push(&mut self, group: Group) {
        self.all.push(group);
        self.watched = None;
    }

    /// In the order of their keys, so that a global norm has the same bits however the trees were filled.
    pub fn leaves(&mut self) -> Arc<[Leaf]> {
        let revision = self.all.iter().map(|group| group.parameters.revision()).sum();
        let leaves = self.watched.take().filter(|(seen, _)| *seen == revision).map_or_else(|| self.list(), |old| old.1);
        self.watched.insert((revision, leaves)).1.clone()
    }

    pub fn nonempty_leaves(&mut self) -> Result<Arc<[Leaf]>> {
        let leaves = self.leaves();
        ensure!(!leaves.is_empty(), "this solver's view has no trainable parameters: {:?}", self.all[0].parameters);
        Ok(leaves)
    }

    fn list(&self) -> Arc<[Leaf]> {
        let mut leaves = BTreeMap::new();
        for (number, Group { parameters, settings }) in self.all.iter().enumerate() {
            for (name, variable) in parameters.trainable_leaves() {
                let leaf = leaves.entry(parameters.identity(&name)).or_insert_with(|| {
                    let key = if number == 0 { name.clone() } else { format!("@group{number}/{name}") };
                    Leaf { key, variable, view: parameters.clone(), name, settings: Settings::default() }
                });
                leaf.settings.learning_rate = settings.learning_rate.or(leaf.settings.learning_rate);
                leaf.settings.weight_decay = settings.weight_decay.or(leaf.settings.weight_decay);
            }
        }
        let mut leaves = Vec::from_iter(leaves.into_values());
        leaves.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        leaves.into()
    }
}
