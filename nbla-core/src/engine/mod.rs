//! Builds graphs, runs them and differentiates them.

mod apply;
mod backward;
mod call;
mod hook;
mod mode;
mod node;
mod plan;
mod queue;
mod recompute;
mod replay;
mod step;

pub(crate) use apply::{MapFunction, dispatch_map, watch};
pub use apply::{apply, composite, inference, try_apply};
pub(crate) use backward::accumulate;
pub use backward::{differentiate, grad, grad_with, gradients, gradients_in_turn};
pub use call::Call;
pub use hook::{Event, Moment, with_hook};
pub(crate) use mode::{Draws, Mode};
pub use mode::{
    Origin, Phase, Precision, auto_forward, is_grad_enabled, no_grad, precision, set_auto_forward, with_auto_forward,
    with_precision,
};
pub(crate) use node::{Deferred, Leaf, Link, Node, Source, lock};
pub use plan::{forward_all, try_forward_all};
pub use recompute::{recompute, recompute_all};
pub(crate) use replay::is_made_in_this_step;
pub use replay::{in_static_step, refuse_in_static_step, replay_while, unrecorded, when_computed};
pub use step::Step;
