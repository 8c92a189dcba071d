//! The core of [nbla](https://docs.rs/nbla): [`Array`], [`Variable`], the [`Function`] trait and the engine.
//!
//! Programs depend on the `nbla` crate, which re-exports what they need from here. The rest serves nbla's other crates,
//! and may change in any release.

mod array;
mod atomic_file;
pub mod backend;
pub mod basic;
mod communicator;
mod custom;
pub mod debug;
pub mod dlpack;
mod dtype;
mod elementwise;
mod engine;
mod error;
mod function;
mod gradient_check;
mod op;
mod precision;
pub mod primitives;
pub mod program;
pub mod random;
pub mod safetensors;
mod spec;
mod variable;

pub use array::{Array, AxisRange, Index, Indices, Nested, Stepped};
pub use atomic_file::{Replacement, write_atomically};
pub use backend::Device;
pub use communicator::{Communicator, Traffic, Transport, alone, launched_ranks};
pub use custom::Custom;
pub use dtype::{DType, Element};
pub use elementwise::{Elementwise, apply_formula, elementwise, fused_map, try_elementwise};
pub use engine::*;
pub use error::{Error, ErrorKind, OrRaise, Result, catch, raise};
pub use function::{Function, Saves, Set};
pub use gradient_check::{GradientCheck, check_gradients};
pub use half::{bf16, f16};
pub use nbla_cpu::buffer::{Usage as MemoryUsage, release_idle as release_idle_memory, usage as memory_usage};
pub use nbla_cpu::threads::{set_threads, threads};
pub use nbla_cpu::{Level as SimdLevel, has_bf16, level as simd_level};
pub use nbla_formula::{self as formula_language, Condition, Formula, Number, Operand};
pub use op::{Op, Properties};
pub use precision::Precision;
pub use smallvec::smallvec as list;
pub use spec::{List, MAX_RANK, Shape, Spec, broadcast_shapes, resolve_axes, resolve_axis};
pub use variable::Variable;

/// Locks a mutex that guards no invariant which a panic could break.
#[inline]
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
