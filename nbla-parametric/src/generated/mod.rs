// Generated from build-templates/specification by `cargo run -p build-templates`.

/// Every layer. Each is found both here and in its category, and everyday categories come first:
///
/// - [`connections`](mod@pf::connections): Fully connected layers, convolutions and embeddings.
/// - [`normalization`](mod@pf::normalization): Normalisation layers.
/// - [`sequences`](mod@pf::sequences): Attention, transformers and recurrent layers.
/// - [`activations`](mod@pf::activations): Activations that learn, or that depend on the mode.
/// - [`transforms`](mod@pf::transforms): Transforms of a weight that have parameters of their own.
#[path = "."]
pub mod pf {
    pub mod activations;
    pub mod connections;
    pub mod normalization;
    pub mod sequences;
    pub mod transforms;

    pub use self::activations::*;
    pub use self::connections::*;
    pub use self::normalization::*;
    pub use self::sequences::*;
    pub use self::transforms::*;
}
