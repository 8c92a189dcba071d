//! Parameters as part of a checkpoint.

use std::collections::BTreeSet;
use std::sync::Arc;

use nbla_core::{Array, Result, error};

use super::Parameters;
use super::tree::Entry;

/// After a parameter's name: its master copy.
const MASTER: &str = "/@master";
/// After the name of a loaded value that the run never used: an empty array that says so.
const UNUSED: &str = "/@unused";

/// What has become of the parameters since they were restored.
#[derive(Default)]
pub(super) struct Resumed {
    /// Those that the run had used, and that no layer has asked for since.
    unclaimed: BTreeSet<Arc<str>>,
    /// Those that were made afresh while some were unclaimed.
    new: Vec<Arc<str>>,
}

impl Resumed {
    /// Notes that `name` no longer waits for a layer, or never did.
    pub fn note(&mut self, name: &Arc<str>, is_new: bool) {
        self.unclaimed.remove(name);
        if self.unclaimed.is_empty() {
            self.new.clear();
        } else if is_new {
            self.new.push(name.clone());
        }
    }
}

impl Parameters {
    /// What a checkpoint stores: [`arrays`](Self::arrays), and what else it takes to go on with the same bits.
    pub fn state(&self) -> Result<Vec<(String, Array)>> {
        let (mut arrays, entries) = (self.arrays()?, self.entries());
        let store = self.tree.read();
        for entry in entries {
            let name = self.subset.relative_name(&entry.name);
            arrays.extend(store.masters.get(&*entry.name).map(|master| (format!("{name}{MASTER}"), master.clone())));
            if entry.is_waiting() && !store.resumed.unclaimed.contains(&entry.name) {
                arrays.push((format!("{name}{UNUSED}"), Array::zeros([0])));
            }
        }
        Ok(arrays)
    }

    /// Returns to the values that [`state`](Self::state) or [`arrays`](Self::arrays) gave at some step of a run.
    ///
    /// Unlike [`load_arrays`](Self::load_arrays), it allows for layers that the run first uses at a later step, or has
    /// not used since it was restarted. Nothing changes if it fails.
    pub fn restore(&self, arrays: impl IntoIterator<Item = (impl AsRef<str>, Array)>) -> Result<()> {
        let mut all = Vec::from_iter(arrays.into_iter().map(|(name, array)| (name.as_ref().to_owned(), array)));
        let [masters, unused] = [MASTER, UNUSED].map(|suffix| {
            let marked = all.extract_if(.., |(name, _)| name.ends_with(suffix));
            self.by_full_name(marked.map(|(name, array)| (name[..name.len() - suffix.len()].to_owned(), array)))
        });
        let (values, masters, unused) = (self.by_full_name(all)?, masters?, unused?);
        self.check_covered(&values)?;
        self.discard_unused();
        self.store(values, false)?;
        self.note_training();
        let entries = self.entries();
        let store = &mut *self.tree.write();
        entries.iter().for_each(|entry| drop(store.masters.remove(&*entry.name)));
        store.masters.extend(masters);
        let waiting = entries.into_iter().filter(Entry::is_waiting).map(|entry| entry.name);
        store.resumed.unclaimed.extend(waiting.filter(|name| !unused.contains_key(&**name)));
        Ok(())
    }

    /// An error if, since [`restore`](Self::restore), a parameter was made afresh while a restored one was left unused.
    /// That is what a renamed layer looks like.
    pub fn check_restored(&self) -> Result<()> {
        let (new, unclaimed) = match &self.tree.read().resumed {
            Resumed { new, .. } if new.is_empty() => return Ok(()),
            Resumed { new, unclaimed } => (new.clone(), Vec::from_iter(unclaimed.iter().cloned())),
        };
        let first = |names: Vec<Arc<str>>| names.into_iter().find(|name| self.subset.contains(name));
        first(new).zip(first(unclaimed)).map_or(Ok(()), |(new, stored)| {
            Err(error!(
                "`{new}` was made afresh, while no layer has asked for the stored `{stored}`; was a layer renamed?"
            ))
        })
    }
}
