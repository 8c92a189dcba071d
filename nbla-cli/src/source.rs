//! The options that name a model.

use std::path::{Path, PathBuf};

use nbla::formats::{Arrays, Model, Network};
use nbla::{Error, Result};

#[derive(clap::Args)]
pub struct Source {
    /// A model (.nnp or .nntxt), or arrays (.safetensors, .npy, .npz, .h5 or .protobuf)
    pub file: PathBuf,
    /// Use these parameters in place of the model's own
    #[arg(short, long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// The executor or network to use [default: the first]
    #[arg(long, value_name = "NAME")]
    network: Option<String>,
}

impl Source {
    pub fn network(&self) -> Result<Network> {
        Ok(Network::load_with_parameters(&self.file, self.network.as_deref())?.0)
    }

    pub fn arrays(&self) -> Result<Arrays> {
        Arrays::load(self.parameters.as_ref().unwrap_or(&self.file))
    }

    pub fn model(&self) -> Result<Model> {
        let (network, own) = Network::load_with_parameters(&self.file, self.network.as_deref())?;
        let Some(path) = &self.parameters else {
            let advice = |cause| Error::file(&self.file, format_args!("{cause}; `--parameters FILE` gives others"));
            return Model::new(network, own).map_err(advice);
        };
        drop(own);
        Model::new(network, Arrays::load(path)?).map_err(|cause| Error::file(path, cause))
    }
}

pub fn is_network(path: &Path) -> bool {
    has_extension(path, &["nnp", "nntxt", "prototxt"])
}

pub fn has_extension(path: &Path, choices: &[&str]) -> bool {
    path.extension().is_some_and(|own| choices.iter().any(|choice| own.eq_ignore_ascii_case(choice)))
}
