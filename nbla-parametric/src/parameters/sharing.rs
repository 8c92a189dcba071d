//! Keeping the ranks' trees the same.
//!
//! No rank can wait for another while a layer creates a parameter, since the others may never run that layer. So each
//! *offers* what is new to it at the next update, and all take the value of the lowest rank that offers a name.

use std::collections::BTreeMap;
use std::sync::Arc;

use nbla_core::{Array, Communicator, Error, Result, Variable, ensure};
use rustc_hash::FxHashMap;

use super::Parameters;
use super::load::check_fits;
use super::tree::{Entry, Origin};

/// What a tree remembers of its exchanges.
#[derive(Default)]
pub(super) struct Sharing {
    /// The names that were created or loaded since the last one, each with the revision at which that happened.
    fresh: FxHashMap<Arc<str>, u64>,
    /// The order in which names were first shared, which is the same on every rank.
    turns: FxHashMap<Arc<str>, usize>,
    /// The last shared value of each parameter that is state.
    states: FxHashMap<Arc<str>, Array>,
}

impl Sharing {
    pub fn note(&mut self, name: &Arc<str>, revision: u64) {
        self.fresh.insert(name.clone(), revision);
    }
}

/// A full name, the shape and dtype, and whether it is trainable.
type Offer = (String, String, bool);

impl Parameters {
    /// Gives every rank's view the values of rank 0's. A name that rank 0 lacks gets the value of the lowest rank that
    /// has it. Collective.
    ///
    /// Solvers do this for parameters that are new or loaded, so it is needed only after a `set` on some ranks.
    pub fn broadcast(&self) -> Result<()> {
        let (ranks, entries) = (Communicator::current().during("Parameters::broadcast"), self.entries());
        // Loaded values that no layer has asked for are not offered, so they go first.
        for partial in [false, true] {
            let waiting = entries.iter().filter(|entry| entry.origin == Origin::Loaded { partial });
            let values = waiting.map(|entry| (entry.name.to_string(), entry.variable.value())).collect();
            self.store(ranks.broadcast_named(0, values)?.into_iter().collect(), partial)?;
        }
        entries.iter().for_each(|entry| self.tree.write().note_change(&entry.name));
        self.share(&ranks)
    }

    /// Makes the ranks agree on the parameters of the whole tree that are new, loaded, or state that has moved.
    pub(crate) fn share(&self, ranks: &Communicator) -> Result<()> {
        if ranks.size() == 1 {
            return Ok(());
        }
        let own = self.offers()?;
        let message = if own.is_empty() { Vec::new() } else { serde_json::to_vec(&own).map_err(Error::caused_by)? };
        for (root, offers) in accepted(&ranks.all_gather_bytes(&message)?)? {
            let value = |(name, ..): &Offer| {
                let variable = self.tree.read().get(name).expect("this rank offered it").variable.clone();
                Ok((String::new(), variable.try_value()?))
            };
            let values = if root == ranks.rank() { offers.iter().map(value).collect::<Result<_>>()? } else { vec![] };
            for (offer, (_, value)) in offers.into_iter().zip(ranks.broadcast_named(root, values)?) {
                self.adopt(offer, value)?;
            }
        }
        Ok(())
    }

    /// The place of a name of this view among those that have been shared: roughly, the order of the layers.
    pub(crate) fn turn(&self, name: &str) -> Option<usize> {
        self.tree.read().sharing.turns.get(&*self.subset.full_name(name)).copied()
    }

    /// In the order in which layers asked for them, which does not depend on whether they were loaded.
    fn offers(&self) -> Result<Vec<Offer>> {
        let (store, mut offers) = (self.tree.read(), BTreeMap::new());
        for (position, Entry { name, variable, origin }) in store.entries().iter().enumerate() {
            let Origin::Layer { trainable } = *origin else { continue };
            let moved = match store.sharing.states.get(name) {
                Some(shared) => !shared.is(&variable.try_value()?),
                None => false,
            };
            if let Some(revision) = store.sharing.fresh.get(name).copied().or(moved.then_some(0)) {
                offers.insert((revision, position), (name.to_string(), variable.spec().to_string(), trainable));
            }
        }
        Ok(offers.into_values().collect())
    }

    fn adopt(&self, (name, _, trainable): Offer, value: Array) -> Result<()> {
        let mut store = self.tree.write();
        let Entry { name, variable, .. } = match store.get(&name) {
            Some(entry @ Entry { origin: Origin::Layer { .. }, .. }) => {
                check_fits(&name, &entry.variable, value.spec())?;
                entry.variable.try_set(value)?;
                entry.clone()
            }
            _ => {
                let variable = if trainable { Variable::new(value).with_grad() } else { Variable::new(value) };
                let entry = Entry { name: name.into(), variable, origin: Origin::Layer { trainable } };
                store.insert(entry.clone());
                entry
            }
        };
        let Sharing { fresh, turns, states } = &mut store.sharing;
        fresh.remove(&name);
        if !trainable {
            states.insert(name.clone(), variable.try_value()?);
        }
        let next = turns.len();
        turns.entry(name).or_insert(next);
        Ok(())
    }
}

/// The ranks whose offers are taken, with those offers. Every rank comes to the same list, or the same error.
fn accepted(messages: &[Vec<u8>]) -> Result<BTreeMap<usize, Vec<Offer>>> {
    let (mut firsts, mut accepted) = (FxHashMap::default(), BTreeMap::<_, Vec<_>>::new());
    for (rank, message) in messages.iter().enumerate().filter(|(_, message)| !message.is_empty()) {
        for (name, spec, trainable) in serde_json::from_slice::<Vec<Offer>>(message).map_err(Error::caused_by)? {
            let (first, wanted) = firsts.entry(name.clone()).or_insert_with(|| (rank, spec.clone()));
            ensure!(spec == *wanted, Ranks: "`{name}` is {wanted} on rank {first}, but {spec} on rank {rank}");
            if *first == rank {
                accepted.entry(rank).or_default().push((name, spec, trainable));
            }
        }
    }
    Ok(accepted)
}
