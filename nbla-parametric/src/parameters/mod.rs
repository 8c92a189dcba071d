//! Trees of named variables.

mod checks;
mod load;
mod resuming;
mod rewrite;
mod sharing;
mod subset;
mod table;
mod transfer;
mod tree;

use std::sync::Arc;

pub use load::LoadReport;
use nbla_core::{
    Array, Communicator, DType, OrRaise, Result, Variable, ensure, refuse_in_static_step, replay_while, unrecorded,
};
use rustc_hash::FxHashMap;
use subset::Subset;
use tree::{Entry, Origin, Tree};

use crate::Initializer;

/// A cheap handle to a tree of named variables, or to a view of one.
///
/// Layers get or create their variables here, so the same scope used twice shares its weights. Views carry the mode
/// ([`eval`](Self::eval), [`frozen`](Self::frozen)), so models take no flags. All names that a view takes or gives
/// are relative to its scope.
///
/// ```
/// use nbla_parametric::{Initializer, Parameters};
///
/// let parameters = Parameters::new();
/// parameters.scope("output").get_or_create("W", &[3, 2], &Initializer::normal(0.1), true)?;
/// assert_eq!(parameters.names(), ["output/W"]);
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Parameters {
    tree: Arc<Tree>,
    subset: Subset,
    mode: Mode,
    frozen: Frozen,
    /// By full name.
    replacements: Option<Arc<FxHashMap<String, Variable>>>,
    /// Each with the name that layers ask for.
    transforms: Vec<(Arc<str>, Arc<Transform>)>,
    dtype: DType,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Training,
    FixedStatistics,
    /// A new parameter is a mistake in a trained scope whose path has the `guarded` length.
    Evaluation {
        guarded: Option<usize>,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Frozen {
    Nothing,
    /// What passes this many of the subset's filters, which is everything if they are none.
    Passing {
        filters: usize,
    },
}

type Transform = dyn Fn(Variable, &Parameters) -> Variable + Send + Sync;

impl Parameters {
    /// An empty tree, whose seed is drawn from the random state. Among several ranks this is collective, and the seed
    /// is rank 0's.
    #[track_caller]
    pub fn new() -> Self {
        Self::with_seed(Communicator::current().during("Parameters::new").shared_seed().or_raise())
    }

    /// An empty tree whose initial values depend only on `seed` and on their full names.
    #[track_caller]
    pub fn with_seed(seed: u64) -> Self {
        refuse_in_static_step("the making of new `Parameters`").or_raise();
        Self {
            tree: Arc::new(Tree::new(seed)),
            subset: Subset::default(),
            mode: Mode::Training,
            frozen: Frozen::Nothing,
            replacements: None,
            transforms: Vec::new(),
            dtype: DType::F32,
        }
    }

    /// The subtree under `name`, which may hold slashes, or be a number such as a layer's.
    #[must_use]
    pub fn scope(&self, name: impl std::fmt::Display) -> Self {
        self.with_subset(self.subset.scope(&name))
    }

    /// A view for evaluation: batch normalisation uses its running statistics, and dropout is off.
    #[must_use]
    pub fn eval(&self) -> Self {
        let mode = Mode::Evaluation { guarded: Some(self.subset.path().len()) };
        Self { mode: if self.evaluates() { self.mode } else { mode }, ..self.clone() }
    }

    /// A view in which batch statistics are used and the running ones stay as they are.
    #[must_use]
    pub fn fixed_statistics(&self) -> Self {
        Self { mode: if self.evaluates() { self.mode } else { Mode::FixedStatistics }, ..self.clone() }
    }

    /// A view in which these parameters get no gradient, and their running statistics stay as they are.
    ///
    /// After [`filter`](Self::filter), only the subset is frozen.
    #[must_use]
    pub fn frozen(&self) -> Self {
        let frozen = Frozen::Passing { filters: self.subset.filter_count() };
        Self { frozen: if self.frozen == Frozen::Nothing { frozen } else { self.frozen }, ..self.clone() }
    }

    /// The live subset whose names satisfy `keep`: what a solver updates, or what is listed, saved, loaded or frozen.
    ///
    /// Layers that are given the subset still find the other parameters.
    #[must_use]
    pub fn filter(&self, keep: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        self.with_subset(self.subset.filter(keep))
    }

    /// A view in which the given names resolve to the given variables, which need not be leaves.
    #[must_use]
    pub fn with(&self, variables: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Variable>)>) -> Self {
        let mut view = self.clone();
        let named = variables.into_iter().map(|(name, value)| (self.subset.full_name(name.as_ref()), value.into()));
        Arc::make_mut(view.replacements.get_or_insert_default()).extend(named);
        view
    }

    /// A view whose layers use `transform` of each parameter that they call `name`, such as `"W"`.
    ///
    /// This makes any layer binary, quantised, pruned, low-rank or normalised. `transform` is given a scope for
    /// parameters of its own: the layer's for `"W"`, and else `name` within that. Several transforms apply in the order
    /// that they were added.
    ///
    /// ```
    /// # use nbla_parametric::{Initializer, Parameters};
    /// let halved = Parameters::new().transformed("W", |w, _| w * 0.5);
    /// assert_eq!(halved.scope("layer").get_or_create("W", &[], &Initializer::ONE, true)?.item(), 0.5);
    /// # Ok::<(), nbla_core::Error>(())
    /// ```
    #[must_use]
    pub fn transformed(
        &self,
        name: &str,
        transform: impl Fn(Variable, &Self) -> Variable + Send + Sync + 'static,
    ) -> Self {
        let mut view = self.clone();
        view.transforms.push((name.into(), Arc::new(transform)));
        view
    }

    /// A view whose new parameters are of `dtype` instead of f32.
    #[must_use]
    pub fn with_dtype(&self, dtype: DType) -> Self {
        Self { dtype, ..self.clone() }
    }

    /// False in an [`eval`](Self::eval) view. A layer asks only if the answer changes its result.
    ///
    /// # Panics
    /// While a data set is being evaluated, unless this is an `eval` or a `fixed_statistics` view.
    #[track_caller]
    pub fn is_training(&self) -> bool {
        if self.mode == Mode::Training {
            checks::check_not_evaluating().or_raise();
        }
        !self.evaluates()
    }

    /// Whether a layer that runs in this scope, now, should move its running statistics.
    ///
    /// Statistics that are frozen by a filter are not leaves, so they stay whatever the layer does.
    pub fn updates_statistics(&self) -> bool {
        self.mode == Mode::Training && self.frozen != (Frozen::Passing { filters: 0 }) && nbla_core::is_grad_enabled()
    }

    /// The dtype of new parameters.
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// The parameter `name`, which `initializer` fills if it is new. Solvers update it if it is `trainable`.
    ///
    /// It is an error if the parameter has another shape, or if it would be new in a scope that was loaded.
    pub fn get_or_create(
        &self,
        name: &str,
        shape: &[usize],
        initializer: &Initializer,
        trainable: bool,
    ) -> Result<Variable> {
        self.resolve(name, shape, trainable, |seed| initializer.generate(shape, self.dtype, seed))
    }

    /// As [`get_or_create`](Self::get_or_create), with the initial value made by `create` from the parameter's seed.
    ///
    /// A floating-point value is cast to this view's [`dtype`](Self::dtype).
    pub fn get_or_create_with(
        &self,
        name: &str,
        shape: &[usize],
        trainable: bool,
        create: impl FnOnce(u64) -> Array,
    ) -> Result<Variable> {
        self.resolve(name, shape, trainable, |seed| {
            let value = nbla_core::catch(|| create(seed))?;
            Ok(if value.dtype().is_float() { value.cast(self.dtype) } else { value })
        })
    }

    /// The parameter `name`, if it exists. It is not [`transformed`](Self::transformed).
    pub fn get(&self, name: &str) -> Option<Variable> {
        let name = self.subset.full_name(name);
        let entry = self.tree.read().get(&name).cloned();
        if entry.as_ref().is_none_or(Entry::is_waiting) {
            self.replay_while_unchanged();
        }
        let variable = self.replacement(&name).or(entry.map(|entry| entry.variable))?;
        Some(self.seen(&name, variable))
    }

    /// The names and variables in this view, in the order of their creation.
    pub fn iter(&self) -> std::vec::IntoIter<(String, Variable)> {
        self.listed(self.entries()).into_iter()
    }

    /// The names and variables of the parameters that training changes, in the order of their creation.
    pub fn trainable(&self) -> Vec<(String, Variable)> {
        self.listed(self.trainable_entries())
    }

    /// The names in this view, in the order of their creation.
    pub fn names(&self) -> Vec<String> {
        self.entries().iter().map(|entry| self.subset.relative_name(&entry.name).to_owned()).collect()
    }

    /// The number of variables in this view.
    pub fn len(&self) -> usize {
        self.entries().len()
    }

    /// Whether this view has no variables.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Grows whenever a parameter appears or becomes trainable, anywhere in the tree.
    pub(crate) fn revision(&self) -> u64 {
        self.tree.read().revision()
    }

    /// What is the same for the parameter `name` in every view of this tree, and differs for every other parameter.
    pub(crate) fn identity(&self, name: &str) -> (usize, String) {
        (Arc::as_ptr(&self.tree).addr(), self.subset.full_name(name))
    }

    /// The leaves that a solver of this view updates, whatever stands in for them in layers.
    pub(crate) fn trainable_leaves(&self) -> Vec<(String, Variable)> {
        // A loss depends on no parameter that is made after it, so a static step need not be recorded again for one.
        let entries = unrecorded(|| self.trainable_entries()).into_iter();
        entries.map(|entry| (self.subset.relative_name(&entry.name).to_owned(), entry.variable)).collect()
    }

    fn resolve(
        &self,
        name: &str,
        shape: &[usize],
        trainable: bool,
        create: impl FnOnce(u64) -> Result<Array>,
    ) -> Result<Variable> {
        let (own_name, name) = (name, self.subset.full_name(name));
        let mut variable = match self.replacement(&name) {
            Some(variable) => variable,
            None => {
                self.check_replacements(&name)?;
                self.tree.get_or_create(&name, shape, trainable, |seed| {
                    if trainable { self.check_new(&name) } else { Ok(()) }.and_then(|()| create(seed))
                })?
            }
        };
        ensure!(
            variable.shape() == shape,
            "the parameter `{name}` has shape {:?}, but this layer needs {shape:?}; two layers that share no weights \
             need different scopes",
            variable.shape()
        );
        for (_, transform) in self.transforms.iter().filter(|(target, _)| **target == *own_name) {
            // What a transform creates comes from the trained value, so it may be new in an evaluation.
            let own = self.scope(if own_name == "W" { "" } else { own_name });
            let mode = if own.evaluates() { Mode::Evaluation { guarded: None } } else { own.mode };
            let own = Self { transforms: Vec::new(), mode, ..own };
            variable = nbla_core::catch(|| transform(variable, &own))?;
            ensure!(variable.shape() == shape, "a transform changed the shape of `{name}` to {:?}", variable.shape());
        }
        Ok(self.seen(&name, variable))
    }

    fn evaluates(&self) -> bool {
        matches!(self.mode, Mode::Evaluation { .. })
    }

    fn with_subset(&self, subset: Subset) -> Self {
        let (replacements, transforms) = (self.replacements.clone(), self.transforms.clone());
        Self { tree: self.tree.clone(), subset, replacements, transforms, ..*self }
    }

    fn replacement(&self, full_name: &str) -> Option<Variable> {
        self.replacements.as_ref()?.get(full_name).cloned()
    }

    fn freezes(&self, full_name: &str) -> bool {
        matches!(self.frozen, Frozen::Passing { filters } if self.subset.passes(filters, full_name))
    }

    fn seen(&self, full_name: &str, variable: Variable) -> Variable {
        if self.freezes(full_name) { variable.detach() } else { variable }
    }

    /// A static step that has seen which parameters there are must look again when there are others.
    fn replay_while_unchanged(&self) {
        let (tree, revision) = (self.tree.clone(), self.revision());
        replay_while(move || tree.read().revision() == revision);
    }

    fn entries(&self) -> Vec<Entry> {
        self.replay_while_unchanged();
        // Filters are the user's code, so they run after the lock is released.
        let mut entries = self.tree.read().entries().to_vec();
        entries.retain(|entry| self.subset.contains(&entry.name));
        entries
    }

    fn trainable_entries(&self) -> Vec<Entry> {
        let mut entries = self.entries();
        entries.retain(|entry| entry.origin == Origin::Layer { trainable: true } && !self.freezes(&entry.name));
        entries
    }

    fn listed(&self, entries: Vec<Entry>) -> Vec<(String, Variable)> {
        let list = |Entry { name, variable, .. }| {
            let variable = self.replacement(&name).unwrap_or(variable);
            (self.subset.relative_name(&name).to_owned(), self.seen(&name, variable))
        };
        entries.into_iter().map(list).collect()
    }
}

impl Default for Parameters {
    fn default() -> Self {
        Self::new()
    }
}

impl AsRef<Parameters> for Parameters {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl From<&Parameters> for Parameters {
    fn from(parameters: &Self) -> Self {
        parameters.clone()
    }
}

impl IntoIterator for &Parameters {
    type Item = (String, Variable);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
