//! Checks for mistakes with views that would otherwise give plausible numbers.

use std::sync::atomic::Ordering::Relaxed;

use nbla_core::{Result, ensure, error};

use super::tree::nearest;
use super::{Mode, Parameters};

pub(super) fn check_not_evaluating() -> Result<()> {
    ensure!(
        !nbla_core::is_evaluating(),
        "this layer is in training mode during an evaluation; give the model `p.eval()`, or `p.fixed_statistics()` to \
         keep dropout and batch statistics on"
    );
    Ok(())
}

impl Parameters {
    pub(crate) fn note_training(&self) {
        self.tree.trained.store(self.tree.read().entries().len(), Relaxed);
    }

    /// A parameter that first appears when a trained model is evaluated would hold random values.
    pub(super) fn check_new(&self, name: &str) -> Result<()> {
        let Mode::Evaluation { guarded: Some(len) } = self.mode else { return Ok(()) };
        let root = name.get(..len).unwrap_or(name);
        let store = self.tree.read();
        let trained = store.entries().iter().take(self.tree.trained.load(Relaxed));
        let mut others = trained.map(|entry| &*entry.name).filter(|other| other.starts_with(root));
        let is_known = store.get(name).is_some() || others.clone().next().is_none();
        ensure!(
            is_known,
            "`{name}` was never trained{}; if it is meant to be random, first call its layer without `eval`",
            nearest(name, &mut others)
        );
        Ok(())
    }

    /// A name given to `with` that leaves out the layer's own scope would replace nothing.
    pub(super) fn check_replacements(&self, name: &str) -> Result<()> {
        let Some((replacements, (scope, own))) = self.replacements.as_ref().zip(name.rsplit_once('/')) else {
            return Ok(());
        };
        let short = [&scope[..scope.rfind('/').map_or(0, |slash| slash + 1)], own].concat();
        if replacements.contains_key(&short) && self.tree.read().get(&short).is_none() {
            return Err(error!("`with` was given `{short}`, but the layer's parameter is `{name}`"));
        }
        Ok(())
    }
}
