// Generated from build-templates/specification by `cargo run -p build-templates`.

pub(crate) mod entries;
pub(crate) mod methods;
pub(crate) mod operation;

/// Every function. Each is found both here and in its category, and everyday categories come first:
///
/// - [`activations`](mod@f::activations): Activation functions.
/// - [`losses`](mod@f::losses): Losses. Only `cross_entropy` is reduced, so most are followed by `mean`.
/// - [`metrics`](mod@f::metrics): Measures of how well a classifier does.
/// - [`reductions`](mod@f::reductions): Sums, extremes and running totals along axes.
/// - [`products`](mod@f::products): Matrix products and their relatives.
/// - [`convolutions`](mod@f::convolutions): Convolutions over one to three spatial axes.
/// - [`pooling`](mod@f::pooling): Pooling over the last axes.
/// - [`normalization`](mod@f::normalization): Normalisation.
/// - [`sequences`](mod@f::sequences): Attention and recurrent networks.
/// - [`shapes`](mod@f::shapes): Changes of shape, order and dtype.
/// - [`indexing`](mod@f::indexing): Reading and writing by index. Indices are whole numbers of any dtype but `bool`, and one out of range is an error.
/// - [`ordering`](mod@f::ordering): Sorting and searching. NaN sorts after everything else, and positions are `i32`.
/// - [`random`](mod@f::random): Random values, in `f32` unless they are counts.
/// - [`augmentation`](mod@f::augmentation): Random changes to images, drawn anew for each sample.
/// - [`arithmetic`](mod@f::arithmetic): Arithmetic, most of which is also written with operators. Operands broadcast.
/// - [`maths`](mod@f::maths): Elementwise mathematical functions.
/// - [`logic`](mod@f::logic): Comparisons and logic. Zero is false, all else is true, and results are 0 or 1 in the inputs' dtype.
/// - [`creation`](mod@f::creation): Constants and ranges, in `f32`.
/// - [`linear_algebra`](mod@f::linear_algebra): Functions of square matrices, which are the last two axes.
/// - [`resampling`](mod@f::resampling): Resizing and warping.
/// - [`signal`](mod@f::signal): Fourier transforms.
/// - [`detection`](mod@f::detection): Functions of boxes in images.
/// - [`quantization`](mod@f::quantization): Quantisation and pruning. Gradients pass straight through the steps.
/// - [`gradients`](mod@f::gradients): Functions that steer gradients or change their inputs, instead of computing a value.
#[path = "."]
pub mod f {
    pub mod activations;
    pub mod arithmetic;
    pub mod augmentation;
    pub mod convolutions;
    pub mod creation;
    pub mod detection;
    pub mod gradients;
    pub mod indexing;
    pub mod linear_algebra;
    pub mod logic;
    pub mod losses;
    pub mod maths;
    pub mod metrics;
    pub mod normalization;
    pub mod ordering;
    pub mod pooling;
    pub mod products;
    pub mod quantization;
    pub mod random;
    pub mod reductions;
    pub mod resampling;
    pub mod sequences;
    pub mod shapes;
    pub mod signal;

    pub use self::activations::*;
    pub use self::arithmetic::*;
    pub use self::augmentation::*;
    pub use self::convolutions::*;
    pub use self::creation::*;
    pub use self::detection::*;
    pub use self::gradients::*;
    pub use self::indexing::*;
    pub use self::linear_algebra::*;
    pub use self::logic::*;
    pub use self::losses::*;
    pub use self::maths::*;
    pub use self::metrics::*;
    pub use self::normalization::*;
    pub use self::ordering::*;
    pub use self::pooling::*;
    pub use self::products::*;
    pub use self::quantization::*;
    pub use self::random::*;
    pub use self::reductions::*;
    pub use self::resampling::*;
    pub use self::sequences::*;
    pub use self::shapes::*;
    pub use self::signal::*;
}
