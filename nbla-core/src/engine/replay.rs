//! What a static [`Step`](crate::Step) does with each call in its closure: it replays the call, or refuses it.
//!
//! The closure runs once, so only what enters the plan happens again. Functions and effects do. Any other call that
//! reads or changes something which outlives the step is an error while the step is recorded.

use std::sync::{Arc, Mutex};

use super::node::{Leaf, Node};
use super::{Mode, Shared, try_apply};
use crate::{Array, Custom, List, Result, Variable, ensure, lock};

/// Says whether a recorded step still does what its closure would.
pub(super) type Guard = Box<dyn Fn() -> bool + Send>;

/// What a step has collected from its closure.
#[derive(Default)]
pub(crate) struct Recording {
    /// Less than the order of every node and leaf that the closure made.
    start: u64,
    pub(super) nodes: Vec<Arc<Node>>,
    pub(super) guards: Vec<Guard>,
}

impl Recording {
    /// Collects what `body` records.
    pub(super) fn collect<T>(body: impl FnOnce() -> T) -> (T, Self) {
        let recording = Arc::new(Mutex::new(Self { start: Node::next_order(), ..Self::default() }));
        let result = Shared::scope(|shared| shared.recording = Some(recording.clone()), body);
        (result, std::mem::take(&mut lock(&recording)))
    }

    fn with<T>(change: impl FnOnce(&mut Self) -> T) -> Option<T> {
        Shared::read(|shared| Some(change(&mut lock(shared.recording.as_ref()?))))
    }
}

pub(super) fn record(node: &Arc<Node>) {
    Recording::with(|recording| recording.nodes.push(node.clone()));
}

/// Whether the closure that is being recorded made this leaf, so that an eager step might make a new one at each call.
pub(crate) fn is_made_in_this_step(leaf: &Leaf) -> bool {
    Recording::with(|recording| leaf.order > recording.start) == Some(true)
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
        Unsupported: "a static `Step` calls its closure only once, and cannot replay {call}; do that outside the step, or run the \
         step eagerly"
    );
    Ok(())
}

/// Makes the static step that is being recorded, if any, call its closure again once `holds` gives false.
pub fn replay_while(holds: impl Fn() -> bool + Send + 'static) {
    if in_static_step() {
        Recording::with(|recording| recording.guards.push(Box::new(holds)));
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
    let forward = move |inputs: List<Array>| {
        let inputs = inputs.into_iter().map(Array::materialized).collect();
        Mode { fusing: false, ..Mode::current() }.scope(|| effect(inputs)).map(|()| [])
    };
    mode.scope(|| try_apply(Custom::new(name, [], forward), inputs)).map(drop)
}
