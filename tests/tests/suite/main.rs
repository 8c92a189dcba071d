//! Tests of what nbla promises, through its public interface.

mod arrays;
mod catalogue;
mod conformance;
mod context;
mod debugging;
mod defaults;
mod devices;
mod dlpack;
mod edge_cases;
mod engine;
mod equivalents;
mod errors;
mod fusion;
mod layers;
mod manual;
mod mistakes;
mod precision;
mod quantization;
mod random_state;
mod recompute;
mod released;
mod samples;
mod scientific;
mod static_calls;
mod steps;
