//! Other tools' files for [nbla](https://docs.rs/nbla): NNabla's models in and out, ONNX out, arrays and images.
//!
//! ```
//! use nbla_core::Variable;
//! use nbla_formats::Model;
//! use nbla_functions::Methods;
//! use nbla_parametric::{Parameters, pf};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("model.nnp");
//! let parameters = Parameters::new();
//! Model::of([4], &parameters, |x, p| pf::affine(x, 3, p.scope("output")).softmax(-1))?.save(&path)?;
//!
//! let model = Model::load(&path)?;
//! assert_eq!(model.call([Variable::ones([7, 4])])[0].shape(), [7, 3]);
//! # Ok::<(), nbla_core::Error>(())
//! ```

mod archive;
mod arrays;
#[cfg(feature = "images")]
mod image;
mod model;
#[cfg(feature = "ndarray")]
mod ndarray;
mod network;
mod nnabla;
mod onnx;
mod options;
mod path;

pub use arrays::Arrays;
pub use model::Model;
pub use network::{Layer, Network, Node, Port, Size};
pub use options::ReadOptions;

#[cfg(feature = "images")]
pub use self::image::Image;
#[cfg(feature = "ndarray")]
pub use self::ndarray::{from_ndarray, to_ndarray};
