// Generated from build-templates/specification by `cargo run -p build-templates`.

/// Every layer. Each is found both here and in its category, and everyday categories come first:
///
/// - [`connections`](mod@pf::connections): Fully connected layers, convolutions and embeddings.
/// - [`normalization`](mod@pf::normalization): Normalisation layers.
/// - [`activations`](mod@pf::activations): Activations that learn, or that depend on the mode.
#[path = "."]
pub mod pf {
    pub mod activations;
    pub mod connections;
    pub mod normalization;

    pub use self::activations::*;
    pub use self::connections::*;
    pub use self::normalization::*;
}
