//! The order in which a backward pass visits nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::node::Node;
use crate::Variable;

/// The gradients so far of a node's outputs.
pub(super) struct Sums {
    pub node: Arc<Node>,
    first: Option<Variable>,
    pub rest: Vec<Option<Variable>>,
}

impl Sums {
    #[inline]
    pub(super) fn of(&mut self, output: usize) -> &mut Option<Variable> {
        let Some(index) = output.checked_sub(1) else { return &mut self.first };
        self.rest.resize(self.rest.len().max(output), None);
        &mut self.rest[index]
    }
}

/// Nodes that wait for their gradients. The newest has them all, and is kept apart, so a chain never touches the map.
#[derive(Default)]
pub(super) struct Queue {
    newest: Option<Sums>,
    older: BTreeMap<u64, Sums>,
}

impl Queue {
    #[inline]
    pub(super) fn entry(&mut self, node: Arc<Node>) -> &mut Sums {
        let order = node.order;
        let fresh = || Sums { node, first: None, rest: Vec::new() };
        let greatest = self
            .newest
            .as_ref()
            .map(|sums| sums.node.order)
            .or_else(|| self.older.last_key_value().map(|(order, _)| *order));
        match greatest {
            Some(greatest) if greatest == order && self.newest.is_some() => self.newest.get_or_insert_with(fresh),
            Some(greatest) if greatest >= order => self.older.entry(order).or_insert_with(fresh),
            _ => {
                if let Some(sums) = self.newest.take() {
                    self.older.insert(sums.node.order, sums);
                }
                self.newest.insert(fresh())
            }
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Sums> {
        self.newest.take().or_else(|| Some(self.older.pop_last()?.1))
    }
}
