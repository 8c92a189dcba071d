//! The core of [nbla](https://docs.rs/nbla): [`Array`], [`Variable`], the [`Function`] trait and the engine.
//!
//! Programs depend on the `nbla` crate, which re-exports what they need from here. The rest serves nbla's other crates,
//! and may change in any release.

mod array;
mod atomic_file;
pub mod basic;
mod communicator;
pub mod debug;
pub mod dlpack;
mod dtype;
mod elementwise;
mod engine;
mod error;
mod function;
mod gradient_check;
pub mod primitives;
pub mod random;
pub mod safetensors;
mod spec;
pub mod trace;
mod variable;

pub use array::{Array, Cut, Index, Indices, Nested, Stepped};
pub use atomic_file::{Replacement, write_atomically};
pub use communicator::{Communicator, Traffic, Transport, alone, launched_ranks};
pub use dtype::{DType, Element};
pub use elementwise::{Elementwise, apply_formula, elementwise, try_elementwise};
pub use engine::{
    Call, Event, Moment, Origin, Phase, Precision, Step, apply, auto_forward, composite, differentiate, forward_all,
    grad, grad_with, gradients, gradients_in_turn, in_static_step, inference, is_grad_enabled, no_grad, precision,
    recompute, recompute_all, refuse_in_static_step, replay_while, set_auto_forward, try_apply, try_forward_all,
    unrecorded, when_computed, with_auto_forward, with_hook, with_precision,
};
pub use error::{Error, OrRaise, Result, catch, raise};
pub use function::{Function, Saves, Set};
pub use gradient_check::{GradientCheck, check_gradients};
pub use half::{bf16, f16};
pub use nbla_cpu::buffer::{Usage as MemoryUsage, release_idle as release_idle_memory, usage as memory_usage};
pub use nbla_cpu::threads::{set_threads, threads};
pub use nbla_cpu::{Condition, Formula, Level as SimdLevel, Number, Operand, has_bf16, level as simd_level};
pub use smallvec::smallvec as list;
pub use spec::{List, MAX_RANK, Shape, Spec, broadcast_shapes, resolve_axes, resolve_axis};
pub use variable::Variable;
