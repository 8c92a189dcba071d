//! The store that all views of one tree share.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use nbla_core::{Array, Result, Variable, ensure, error, unrecorded};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Subset;
use super::resuming::Resumed;
use super::sharing::Sharing;

pub(super) struct Tree {
    pub seed: u64,
    /// How many entries there were when a solver or a checkpoint last gave any its value.
    pub trained: AtomicUsize,
    store: RwLock<Store>,
}

#[derive(Default)]
pub(super) struct Store {
    entries: Vec<Entry>,
    positions: FxHashMap<Arc<str>, usize>,
    /// Whether it is an error to create a parameter in each of some subsets. The last that has a name decides.
    sealed: Vec<(Subset, bool)>,
    revision: u64,
    pub sharing: Sharing,
    pub resumed: Resumed,
    /// The `f32` copy of each half-width parameter that has been updated.
    pub masters: FxHashMap<String, Array>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub name: Arc<str>,
    pub variable: Variable,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// A layer has asked for it.
    Layer { trainable: bool },
    /// It was loaded and awaits its layer, which may replace it if the load was `partial` and the shape is wrong.
    Loaded { partial: bool },
}

impl Entry {
    /// Whether it was loaded, and no layer has asked for it.
    pub fn is_waiting(&self) -> bool {
        matches!(self.origin, Origin::Loaded { .. })
    }
}

impl Tree {
    pub fn new(seed: u64) -> Self {
        Self { seed, trained: 0.into(), store: RwLock::default() }
    }

    // No change to the store can be left half made, so a panic elsewhere does not spoil it.
    pub fn read(&self) -> RwLockReadGuard<'_, Store> {
        self.store.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Store> {
        self.store.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The variable that a layer asks for. If a layer made it, its shape is left to the caller to check.
    pub fn get_or_create(
        &self,
        name: &str,
        shape: &[usize],
        trainable: bool,
        create: impl FnOnce(u64) -> Result<Array>,
    ) -> Result<Variable> {
        let found = self.read().get(name).map(|entry| (entry.variable.clone(), entry.origin));
        match found {
            Some((variable, Origin::Layer { .. })) => Ok(variable),
            found => unrecorded(|| self.create(name, shape, trainable, found, create)),
        }
    }

    /// Makes a layer's variable, in place of the loaded one that was `found`, if any.
    fn create(
        &self,
        name: &str,
        shape: &[usize],
        trainable: bool,
        found: Option<(Variable, Origin)>,
        create: impl FnOnce(u64) -> Result<Array>,
    ) -> Result<Variable> {
        let loaded = match found {
            Some((variable, Origin::Loaded { .. })) if variable.shape() == shape => Some(variable.try_value()?),
            Some((variable, Origin::Loaded { partial: false })) => {
                let stored = variable.shape();
                return Err(error!("`{name}` was loaded with shape {stored:?}, but its layer needs {shape:?}"));
            }
            _ => self.check_unsealed(name).map(|()| None)?,
        };
        // Even a loaded value takes the place of an initial one, whose order of memory the layer has chosen.
        let value = create(self.seed_of(name))?;
        ensure!(value.shape() == shape, "`{name}` needs an initial value of shape {shape:?}, not {:?}", value.shape());
        let mut variable = Variable::new(value.cast(loaded.as_ref().unwrap_or(&value).dtype()));
        loaded.map(|loaded| variable.try_set(loaded)).transpose()?;
        if trainable {
            ensure!(variable.dtype().is_float(), "`{name}` is {}, so it cannot be trained", variable.dtype());
            variable = variable.with_grad();
        }
        let mut store = self.write();
        // Another thread may have been quicker.
        if let Some(Entry { variable, origin: Origin::Layer { .. }, .. }) = store.get(name) {
            return Ok(variable.clone());
        }
        store.insert(Entry { name: name.into(), variable: variable.clone(), origin: Origin::Layer { trainable } });
        Ok(variable)
    }

    fn check_unsealed(&self, name: &str) -> Result<()> {
        let sealed = self.read().sealed.clone();
        if sealed.iter().rfind(|(subset, _)| subset.contains(name)).is_none_or(|(_, sealed)| !sealed) {
            return Ok(());
        }
        let store = self.read();
        let nearest = nearest(name, store.entries.iter().map(|entry| &*entry.name));
        Err(error!("`{name}` is not among the loaded parameters{nearest}; use `load_partial` to allow new ones"))
    }

    /// FNV-1a, started from the tree's seed: unlike the standard library's hash, it is the same in every build.
    fn seed_of(&self, name: &str) -> u64 {
        let bytes = self.seed.to_le_bytes().into_iter().chain(name.bytes());
        bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
    }
}

impl Store {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.positions.get(name).map(|&position| &self.entries[position])
    }

    /// Adds an entry, or replaces the one of its name.
    pub fn insert(&mut self, entry: Entry) {
        self.revision += 1;
        self.note_change(&entry.name);
        if !entry.is_waiting() {
            self.resumed.note(&entry.name, !self.positions.contains_key(&entry.name));
        }
        match self.positions.get(&entry.name) {
            Some(&position) => self.entries[position] = entry,
            None => {
                self.positions.insert(entry.name.clone(), self.entries.len());
                self.entries.push(entry);
            }
        }
    }

    /// Notes that other ranks may have another value for `name`.
    pub fn note_change(&mut self, name: &Arc<str>) {
        self.sharing.note(name, self.revision);
    }

    pub fn set_sealed(&mut self, subset: &Subset, sealed: bool) {
        // A target network may be loaded at every step, and must not grow this list.
        self.sealed.retain(|(other, _)| !other.is(subset));
        if sealed || !self.sealed.is_empty() {
            self.sealed.push((subset.clone(), sealed));
        }
    }

    pub fn remove(&mut self, names: &FxHashSet<Arc<str>>) {
        if !names.is_empty() {
            self.revision += 1;
            names.iter().for_each(|name| self.resumed.note(name, false));
            self.entries.retain(|entry| !names.contains(&entry.name));
            self.positions = self.entries.iter().map(|entry| entry.name.clone()).zip(0..).collect();
        }
    }
}

/// A clause for an error message, which names the candidate that is most like `name`.
pub(super) fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let nearest = candidates.min_by_key(|candidate| strsim::damerau_levenshtein(name, candidate));
    nearest.map_or_else(String::new, |nearest| format!(" (the nearest is `{nearest}`)"))
}
