//! Tests of parameters, initialisers and solvers.

mod initializers;
mod parameters;
mod solvers;
