//! A neural network library for people who write training scripts in Rust.
//!
//! ```
//! use nbla::prelude::*;
//!
//! fn model(x: &Variable, p: &Parameters) -> Variable {
//!     let h = pf::affine(x, 16, p.scope("hidden")).tanh();
//!     pf::affine(h, 2, p.scope("output"))
//! }
//!
//! let x = Variable::new([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
//! let labels = Variable::new([0, 1, 1, 0]);
//! let parameters = Parameters::with_seed(0);
//! let solver = Solver::new(Adam::new(0.05), &parameters);
//! for _ in 0..200 {
//!     solver.minimize(model(&x, &parameters).softmax_cross_entropy(&labels).mean());
//! }
//! assert_eq!(model(&x, &parameters).argmax(-1).to_vec::<i32>(), [0, 1, 1, 0]);
//! ```
//!
//! | To find | See |
//! |---|---|
//! | Values and their gradients | [`Variable`], [`Array`], [`grad`] |
//! | Functions | [`f`], and the same as [`Methods`] |
//! | Layers | [`pf`], with [`Parameters`] |
//! | Solvers and schedules | [`solver`] |
//! | Data sets, monitors and checkpoints | [`train`] |
//! | Several processes or hosts | [`distributed`] |
//! | Model and array files | `formats`, with the feature of that name |
//! | 8-bit models | `integer`, with the feature of that name |
//! | Static graphs | [`Step`], [`set_auto_forward`] |
//! | A function of your own | [`elementwise!`], [`Function`] |

// Values, graphs and errors.
pub use nbla_core::{
    Array, Context, DType, Device, Element, Error, ErrorKind, Index, Indices, MAX_RANK, Nested, OrRaise, Result, Shape,
    Spec, Step, Stepped, Variable, auto_forward, bf16, catch, debug, dlpack, ensure, error, f16, forward_all, grad,
    grad_with, is_grad_enabled, no_grad, raise, random, recompute, recompute_all, refuse_in_static_step, safetensors,
    set_auto_forward, try_forward_all, when_computed, with_auto_forward, write_atomically,
};
// Functions of one's own, and hooks.
pub use nbla_core::{
    Call, Condition, Custom, Elementwise, Event, Formula, Function, GradientCheck, List, Moment, Number, Op, Operand,
    Origin, Phase, Properties, Saves, Set, apply, check_gradients, differentiate, elementwise, formula, list,
    try_apply, try_elementwise, with_hook, with_shared_hook,
};
// The machine, and other ranks.
pub use nbla_core::{
    Communicator, MemoryUsage, Precision, SimdLevel, Traffic, Transport, alone, has_bf16, launched_ranks, memory_usage,
    precision, release_idle_memory, set_threads, simd_level, threads, with_precision,
};
pub use nbla_core::{backend, program};
/// The operations on arrays that a [`Function`] of your own can compute with.
pub mod primitives {
    pub use nbla_core::primitives::{
        Reduction, concatenate, gather, map, map_sum, matrix_product, moments, reduce, scatter_add, softmax,
    };
}
#[cfg(feature = "export")]
pub use nbla_formats as formats;
pub use nbla_functions::{
    Mask, MaskOrVariable, Methods, Operation, OptionalMask, Sizes, Unary, assert_close, f, registry,
};
#[cfg(feature = "integer")]
pub use nbla_integer as integer;
pub use nbla_parametric::*;
pub use nbla_train as train;
pub use nbla_train::distributed;

/// What most programs need: `use nbla::prelude::*`.
pub mod prelude {
    pub use nbla_core::{
        Array, Communicator, DType, Step, Stepped, Variable, elementwise, grad, no_grad, recompute, recompute_all,
    };
    pub use nbla_functions::{Mask, Methods, f};
    pub use nbla_parametric::solver::*;
    pub use nbla_parametric::{Initializer, Parameters, pf};
    pub use nbla_train::{
        Chart, Checkpoint, Dataset, LabelledImages, Mnist, Monitor, Outcome, Picture, Report, RunFolder, Training,
    };
}
