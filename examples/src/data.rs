//! The images that `--data` and `--hold-out` ask for.

use std::path::{Path, PathBuf};

use nbla::prelude::*;
use nbla::{Error, Result, ensure, error};

/// The images of a run.
pub(crate) struct Data {
    pub train: LabelledImages,
    /// The test set, or the images held out of the training set.
    pub test: LabelledImages,
    /// `test` or `validation`, whichever `test` is.
    pub split: &'static str,
    /// An absolute path, or none for the embedded sample.
    pub folder: Option<PathBuf>,
}

impl Data {
    pub fn load(source: Option<&Path>, hold_out: usize, mirror: Option<&str>) -> Result<Self> {
        let folder = source.map(|source| locate(source, mirror)).transpose()?;
        let Mnist { train, test } = match &folder {
            Some(folder) => read(folder)?,
            None => embedded()?,
        };
        if hold_out == 0 {
            return Ok(Self { train, test, split: "test", folder });
        }
        ensure!(hold_out < train.len(), "--hold-out {hold_out} leaves none of the {} training images", train.len());
        let (train, test) = train.split_at(train.len() - hold_out);
        Ok(Self { train, test, split: "validation", folder })
    }

    pub fn describe(&self) -> String {
        let counts = format!("{} training and {} {} images", self.train.len(), self.test.len(), self.split);
        match &self.folder {
            Some(folder) => format!("{counts} from {}", folder.display()),
            None => format!("{counts} from the embedded sample of MNIST"),
        }
    }

    /// Tells one data set from another, wherever it lies. It is a polynomial hash of the training labels.
    pub fn fingerprint(&self) -> u32 {
        self.train.labels().iter().fold(1, |hash, &label| hash.wrapping_mul(31).wrapping_add(label.into()))
    }
}

fn embedded() -> Result<Mnist> {
    macro_rules! part {
        ($name:literal) => {
            LabelledImages::from_idx_bytes(
                include_bytes!(concat!("../data/", $name, "-images-idx3-ubyte.gz")),
                include_bytes!(concat!("../data/", $name, "-labels-idx1-ubyte.gz")),
            )
        };
    }
    Ok(Mnist { train: part!("train")?, test: part!("t10k")? })
}

/// Reads a data set that the six models fit.
fn read(folder: &Path) -> Result<Mnist> {
    let mnist = Mnist::from_dir(folder)?;
    for (name, part) in [("training", &mnist.train), ("test", &mnist.test)] {
        let cause = match (part.size(), part.labels().iter().max()) {
            (_, None) => error!("there are no {name} images"),
            (_, Some(label @ 10..)) => {
                error!("the {name} labels go up to {label}, but the trainers have classes 0 to 9")
            }
            ([28, 28], _) => continue,
            ([height, width], _) => error!("the {name} images are {height} by {width}, but the trainers need 28 by 28"),
        };
        return Err(Error::file(folder, cause));
    }
    Ok(mnist)
}

/// A folder that exists wins over a data set of the same name.
fn locate(source: &Path, mirror: Option<&str>) -> Result<PathBuf> {
    let folder = match source.to_str() {
        Some(name @ ("mnist" | "fashion-mnist")) if !source.is_dir() => download(name, mirror)?,
        _ => source.to_owned(),
    };
    std::path::absolute(&folder).map_err(|cause| Error::file(&folder, cause))
}

#[cfg(feature = "download")]
fn download(name: &str, mirror: Option<&str>) -> Result<PathBuf> {
    use nbla::train::data::Download;

    let download = if name == "mnist" { Download::mnist() } else { Download::fashion_mnist() };
    let download = if let Some(url) = mirror { download.mirror(url) } else { download };
    let fetch = || download.fetch_reporting(|url| crate::progress::say(format_args!("Downloading {url}")));
    // Ranks that share rank 0's cache then find the files there.
    Communicator::current().on_first_rank(fetch)?.map_or_else(fetch, Ok)
}

#[cfg(not(feature = "download"))]
fn download(name: &str, _mirror: Option<&str>) -> Result<PathBuf> {
    Err(error!("this build cannot download {name}; build with `--features download`, or give --data a folder"))
}
