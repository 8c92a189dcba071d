//! The options that name a model.

use std::path::{Path, PathBuf};

use nbla::formats::{Arrays, Model, Network, ReadOptions};
use nbla::integer::IntegerModel;
use nbla::{Error, Result, ensure};

use crate::runnable::Runnable;

#[derive(clap::Args)]
pub struct Source {
    /// A model (.nnp, .nntxt, or the folder of an integer model), or arrays (.safetensors, .npy, .npz, .h5 or
    /// .protobuf)
    pub file: PathBuf,
    /// Use these parameters in place of the model's own
    #[arg(short, long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// The executor or network to use [default: the first]
    #[arg(long, value_name = "NAME")]
    network: Option<String>,
    /// The most bytes that a compressed file may unpack to [default: 4 GiB, or 50 times its size]
    #[arg(long, value_name = "BYTES")]
    unpack_limit: Option<u64>,
}

impl Source {
    /// The integer model, if the path is a folder.
    pub fn integer(&self) -> Result<Option<IntegerModel>> {
        if !self.file.is_dir() {
            return Ok(None);
        }
        ensure!(
            self.parameters.is_none() && self.network.is_none(),
            "an integer model takes no --parameters or --network"
        );
        IntegerModel::load(&self.file).map(Some)
    }

    pub fn runnable(&self) -> Result<Runnable> {
        Ok(match self.integer()? {
            Some(model) => Runnable::Integer(model.into()),
            None => Runnable::Float(self.model()?.into()),
        })
    }

    pub fn options(&self) -> ReadOptions {
        self.unpack_limit.into_iter().fold(ReadOptions::new(), ReadOptions::unpack_limit)
    }

    fn float_file(&self) -> Result<&PathBuf> {
        if self.file.is_dir() {
            return Err(Error::file(
                &self.file,
                "this is a folder; only info, infer and profile take an integer model",
            ));
        }
        Ok(&self.file)
    }

    pub fn network(&self) -> Result<Network> {
        Ok(self.options().network(self.float_file()?, self.network.as_deref())?.0)
    }

    pub fn arrays(&self) -> Result<Arrays> {
        self.options().arrays(self.parameters.as_ref().unwrap_or(self.float_file()?))
    }

    pub fn model(&self) -> Result<Model> {
        let (network, own) = self.options().network(self.float_file()?, self.network.as_deref())?;
        let Some(path) = &self.parameters else {
            let advice = |cause| Error::file(&self.file, format!("{cause}; `--parameters FILE` gives others"));
            return Model::new(network, own).map_err(advice);
        };
        drop(own);
        Model::new(network, self.options().arrays(path)?).map_err(|cause| Error::file(path, cause))
    }
}

pub fn is_network(path: &Path) -> bool {
    has_extension(path, &["nnp", "nntxt", "prototxt"])
}

pub fn has_extension(path: &Path, choices: &[&str]) -> bool {
    path.extension().is_some_and(|own| choices.iter().any(|choice| own.eq_ignore_ascii_case(choice)))
}
