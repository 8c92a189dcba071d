//! What the benchmark programs share.

pub mod measure;
pub mod peer;
pub mod workloads;
