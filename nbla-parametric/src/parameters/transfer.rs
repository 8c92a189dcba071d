//! Copying values between trees.

use std::collections::BTreeMap;
use std::sync::Arc;

use nbla_core::primitives::map;
use nbla_core::{Array, List, OrRaise, Result, Variable, ensure, error, formula, when_computed};

use super::load::check_fits;
use super::tree::{Entry, Origin, Tree};
use super::{Parameters, Subset, rewrite};

impl Parameters {
    /// A new tree with this view's current values, mode and transforms. Later changes to either do not reach the other.
    ///
    /// # Panics
    /// If a variable given to [`with`](Self::with) has not been computed.
    #[must_use]
    #[track_caller]
    pub fn snapshot(&self) -> Self {
        let copy = Self {
            tree: Arc::new(Tree::new(self.tree.seed)),
            subset: Subset::default(),
            evaluated: self.evaluated.map(|_| 0),
            frozen: self.frozen.map(|_| 0),
            replacements: None,
            ..self.clone()
        };
        for (entry, (name, value)) in self.entries().into_iter().zip(self.arrays().or_raise()) {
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
        let (target, source) = (self.clone(), source.clone());
        when_computed("blend", [], move |_| target.blend_now(source.arrays()?.into_iter().collect(), rate))
    }

    fn blend_now(&self, mut values: BTreeMap<String, Array>, rate: f64) -> Result<()> {
        let pair = |Entry { name, variable, .. }| {
            let value = values.remove(self.subset.relative_name(&name));
            let value = value.ok_or_else(|| error!("the source has no parameter for `{name}`"))?;
            check_fits(&name, &variable, &value).map(|()| (variable, value))
        };
        for (variable, value) in self.entries().into_iter().map(pair).collect::<Result<Vec<_>>>()? {
            if rate == 1.0 || !value.dtype().is_float() {
                variable.try_set(value)?;
            } else {
                let towards = formula!(|[own, other], [rate] = [rate]| [own + (other - own) * rate]);
                let value = value.in_order(&variable.try_value()?.memory_order());
                rewrite(&variable, &mut List::new(), true, |own, _| {
                    let [mixed] = map(towards, [own, value]);
                    mixed
                });
            }
        }
        self.store_what_fits(values).map(drop)
    }
}
