//! Parameters, initialisers, layers, solvers and learning-rate schedules.

mod initializer;
mod parameters;
pub mod solver;

pub use initializer::Initializer;
pub use parameters::{LoadReport, Parameters};
pub use solver::{Schedule, Solver};
