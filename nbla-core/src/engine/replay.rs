//! What a static [`Step`](crate::Step) does with each call in its closure: it replays the call, or refuses it.
//!
//! The closure runs once, so only what enters the plan happens again. Functions and effects do. Any other call that
//! reads or changes something which outlives the step is an error while the step is recorded.

use std::cell::RefCell;
use std::sync::Arc;

use super::node::{Leaf, Node};
use super::{Mode, try_apply};
use crate::{Array, Function, List, Result, Spec, Variable, ensure};

thread_local! {
    static RECORDED: RefCell<Recorded> = const { RefCell::new(Recorded::new(u64::MAX)) };
}

/// Says whether a plan still does what its closure would.
pub(super) type Guard = Box<dyn Fn() -> bool>;

/// What a step has collected from its closure.
pub(super) struct Recorded {
    /// Less than the order of every node and leaf that the closure made.
    start: u64,
    pub nodes: Vec<Arc<Node>>,
    pub guards: Vec<Guard>,
}

impl Recorded {
    const fn new(start: u64) -> Self {
        Self { start, nodes: Vec::new(), guards: Vec::new() }
    }

    /// Collects what `body` records.
    pub(super) fn collect<T>(body: impl FnOnce() -> T) -> (T, Self) {
        /// Puts back the enclosing collection, on return or panic.
        struct Outer(Recorded);
        impl Drop for Outer {
            fn drop(&mut self) {
                RECORDED.with_borrow_mut(|recorded| std::mem::swap(recorded, &mut self.0));
            }
        }
        let _outer = Outer(RECORDED.replace(Self::new(Node::next_order())));
        (body(), RECORDED.replace(Self::new(u64::MAX)))
    }
}

pub(super) fn record(node: &Arc<Node>) {
    RECORDED.with_borrow_mut(|recorded| recorded.nodes.push(node.clone()));
}

/// Whether the closure that is being recorded made this leaf, so that an eager step might make a new one at each call.
pub(crate) fn is_made_in_this_step(leaf: &Leaf) -> bool {
    RECORDED.with_borrow(|recorded| leaf.order > recorded.start)
}

/// Whether this thread is in the closure of a static [`Step`](crate::Step).
#[inline]
pub fn in_static_step() -> bool {
    Mode::current().in_static_step
}

/// An error if a static [`Step`](crate::Step) is being recorded, since it could not repeat `call`.
///
/// Whatever reads or changes lasting state, other than through a function or [`when_computed`], starts with this.
#[inline]
pub fn refuse_in_static_step(call: &str) -> Result<()> {
    ensure!(
        !in_static_step(),
        "a static `Step` calls its closure only once, and cannot replay {call}; do that outside the step, or run the \
         step eagerly"
    );
    Ok(())
}

/// Makes the static step that is being recorded, if any, call its closure again once `holds` gives false.
pub fn replay_while(holds: impl Fn() -> bool + 'static) {
    if in_static_step() {
        RECORDED.with_borrow_mut(|recorded| recorded.guards.push(Box::new(holds)));
    }
}

/// Runs `body` now and eagerly, and keeps it out of any static step: for what happens once, like making a parameter.
pub fn unrecorded<T>(body: impl FnOnce() -> T) -> T {
    let mode = Mode::current();
    if mode.in_static_step { mode.unrecorded().scope(body) } else { body() }
}

/// Calls `effect` with the values of `inputs`: now, or at this point of each replay of a static [`Step`](crate::Step).
///
/// Solvers update their parameters this way, so one piece of code serves both modes. `name` appears in profiles.
#[track_caller]
pub fn when_computed(
    name: &'static str,
    inputs: impl IntoIterator<Item = Variable>,
    effect: impl Fn(Vec<Array>) -> Result<()> + Send + Sync + 'static,
) -> Result<()> {
    let mode = Mode::current();
    if !mode.recording {
        refuse_in_static_step("an update within `recompute`")?;
    }
    let mode = Mode { auto_forward: Some(!mode.recording), no_grad: true, origin: Some(mode.origin_of(name)), ..mode };
    mode.scope(|| try_apply(Effect { name, effect }, inputs)).map(drop)
}

struct Effect<F> {
    name: &'static str,
    effect: F,
}

impl<F: Fn(Vec<Array>) -> Result<()> + Send + Sync + 'static> Function for Effect<F> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(List::new())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let inputs = inputs.into_iter().map(Array::settled).collect();
        Mode { fusing: false, ..Mode::current() }.scope(|| (self.effect)(inputs)).map(|()| List::new())
    }
}
