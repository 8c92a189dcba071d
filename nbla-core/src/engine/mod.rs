//! Builds graphs, runs them and differentiates them.

mod apply;
mod call;
mod capture;
mod context;
mod gradients;
mod hook;
mod node;
mod pass;
mod queue;
mod recompute;
mod replay;
mod static_graph;
mod step;
mod tally;

pub use apply::{MapFunction, apply, composite, inference, try_apply};
pub(crate) use apply::{dispatch_map, watch};
pub use call::Call;
pub use capture::{Callee, Captured, Invocation, Mark, capture, capture_parts};
pub use context::{
    Context, Origin, Phase, auto_forward, evaluating, is_evaluating, is_grad_enabled, no_grad, precision,
    set_auto_forward, with_auto_forward, with_precision,
};
pub(crate) use context::{Draws, Mode, Shared};
pub(crate) use gradients::accumulate;
pub use gradients::{differentiate, grad, grad_with, gradients, gradients_in_turn, pull_back};
pub use hook::{Event, Moment, with_hook, with_shared_hook};
pub(crate) use node::{Deferred, Leaf, Link, Node, Source};
pub use recompute::{recompute, recompute_all};
pub(crate) use replay::is_made_in_this_step;
pub use replay::{in_static_step, refuse_in_static_step, replay_while, unrecorded, when_computed};
pub use static_graph::{forward_all, try_forward_all};
pub use step::Step;
pub use tally::{Tally, tallied, with_tallies};
