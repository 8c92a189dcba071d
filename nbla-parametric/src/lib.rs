//! Parameters, initialisers, layers, solvers and learning-rate schedules.

mod generated;
mod initializer;
mod layers;
mod parameters;
pub mod solver;

pub use generated::pf;
pub use initializer::Initializer;
#[doc(hidden)]
pub use parameters::{LoadReport, Parameters};
pub use solver::{Schedule, Solver};
