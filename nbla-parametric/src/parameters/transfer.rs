//! Copying values between trees.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use nbla_core::primitives::map;
use nbla_core::{
    Array, List, OrRaise, Result, Variable, ensure, error, formula, refuse_in_static_step, unrecorded, when_computed,
};

use super::load::check_fits;
use super::tree::{Entry, Origin, Tree};
use super::{Frozen, Mode, Parameters, Subset};

impl Parameters {
    /// A new tree with this view's current values, mode and transforms. Later changes to either do not reach the other.
    ///
    /// # Panics
    /// If a variable given to [`with`](Self::with) has not been computed.
    #[must_use]
    #[track_caller]
    pub fn snapshot(&self) -> Self {
        refuse_in_static_step("`snapshot` (`assign` copies into a tree made beforehand)").or_raise();
        let copy = Self {
            tree: Arc::new(Tree::new(self.tree.seed)),
            subset: Subset::default(),
            mode: if self.evaluates() { Mode::Evaluation { guarded: Some(0) } } else { self.mode },
            frozen: if self.frozen == Frozen::Nothing { self.frozen } else { Frozen::Passing { filters: 0 } },
            replacements: None,
            ..self.clone()
        };
        for (entry, (name, value)) in self.entries().into_iter().zip(self.arrays().or_raise()) {
            let master = self.tree.read().masters.get(&*entry.name).cloned();
            copy.tree.write().masters.extend(master.map(|master| (name.clone(), master)));
            let variable = Variable::new(value);
            let variable =
                if entry.origin == (Origin::Layer { trainable: true }) { variable.with_grad() } else { variable };
            copy.tree.write().insert(Entry { name: name.into(), variable, origin: entry.origin });
        }
        copy
    }

    /// Gives each parameter the value that its name has in `source`. Nothing changes if it fails.
    ///
    /// Names that only `source` has are added, so a target network may start empty.
    pub fn assign(&self, source: &Self) -> Result<()> {
        self.blend(source, 1.0)
    }

    /// Moves each parameter the fraction `rate` of the way to its value in `source`, as a moving average does.
    ///
    /// Integers, and names that only `source` has, are copied. Nothing changes if it fails.
    pub fn blend(&self, source: &Self, rate: f64) -> Result<()> {
        ensure!((0.0..=1.0).contains(&rate), "the rate of a blend must be from 0 to 1, not {rate}");
        // A layer later in a static step must find the names that the target lacked, so they are added at once.
        let (known, mut added) = (BTreeSet::from_iter(self.names()), source.names());
        added.retain(|name| !known.contains(name) && self.subset.contains(&self.subset.full_name(name)));
        let (target, source) = (self.clone(), Self { frozen: Frozen::Nothing, ..source.clone() });
        target.check_source(&source, &known)?;
        let value = |name: &String| Ok((self.subset.full_name(name), source.value(name)?));
        unrecorded(|| self.store(added.iter().map(value).collect::<Result<_>>()?, true))?;
        when_computed("blend", [], move |_| {
            let mut rates = known.iter().map(|name| (name, rate)).chain(added.iter().map(|name| (name, 1.0)));
            rates.try_for_each(|(name, rate)| target.blend_one(name, &source, rate))
        })
    }

    /// An error unless `source` has a value that fits each of the names.
    fn check_source(&self, source: &Self, names: &BTreeSet<String>) -> Result<()> {
        let offered = BTreeMap::from_iter(source.iter());
        for name in names {
            let full_name = self.subset.full_name(name);
            let other = offered.get(name).ok_or_else(|| error!("the source has no parameter for `{full_name}`"))?;
            check_fits(&full_name, &self.leaf(name), other.spec())?;
            if !other.is_leaf() {
                // A result that `with` has put in the source.
                drop(other.try_value()?);
            }
        }
        Ok(())
    }

    fn blend_one(&self, name: &str, source: &Self, rate: f64) -> Result<()> {
        let (variable, value) = (self.leaf(name), source.value(name)?);
        if !value.dtype().is_float() || rate == 1.0 && value.dtype() == value.dtype().working() {
            variable.try_set(value)?;
        } else {
            let towards = formula!(|[own, other], [rate] = [rate]| [own + (other - own) * rate]);
            let other = source.precise(name, value).in_order(&variable.try_value()?.memory_order());
            self.rewrite((name, &variable), &mut List::new(), true, |own, _| {
                let [mixed] = if rate == 1.0 { [other] } else { map(towards, [own, other]) };
                mixed
            });
        }
        Ok(())
    }

    /// The tree's own variable for a name that it has. A layer replaces the one that was loaded, so it is not kept.
    fn leaf(&self, name: &str) -> Variable {
        self.tree.read().get(&self.subset.full_name(name)).expect("the tree has this name").variable.clone()
    }

    fn value(&self, name: &str) -> Result<Array> {
        self.get(name).ok_or_else(|| error!("the source no longer has `{name}`"))?.try_value()
    }
}
