//! Finding MNIST's four files in a folder.

use std::path::{Path, PathBuf};

use nbla_core::{Error, Result, error};

use super::LabelledImages;
use super::any_case::AnyCase;

/// Where the files may be under the folder given. torchvision uses all but the first.
const SUBFOLDERS: [&str; 4] = ["", "raw", "MNIST/raw", "FashionMNIST/raw"];

/// MNIST, or a data set in its format such as Fashion-MNIST.
#[derive(Clone, Debug)]
pub struct Mnist {
    /// The images to learn from.
    pub train: LabelledImages,
    /// The images to report results on.
    pub test: LabelledImages,
}

impl Mnist {
    /// Reads `train-images-idx3-ubyte` and its three companions from a folder.
    ///
    /// They may be gzipped or not, whatever their names say, and be spelt `-idx3` or `.idx3`, in any letter case. They
    /// may lie in torchvision's `MNIST/raw`, or each in a folder of its own name as Kaggle has them.
    pub fn from_dir(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        folder.read_dir().map_err(|cause| Error::file(folder, cause))?;
        // All four come from one place, so that two data sets are never mixed.
        let (mut names, mut home) = (AnyCase::default(), folder.to_owned());
        for subfolder in SUBFOLDERS {
            let subfolder = names.join(folder, subfolder)?;
            if find(&mut names, &subfolder, "train-images", 3)?.is_some() {
                home = subfolder;
                break;
            }
        }
        let mut file = |stem: String, rank| {
            let missing = error!("there is no {stem}-idx{rank}-ubyte or {stem}-idx{rank}-ubyte.gz here");
            find(&mut names, &home, &stem, rank)?.ok_or_else(|| Error::file(&home, missing))
        };
        let mut read = |part: &str| {
            LabelledImages::from_idx_files(file(format!("{part}-images"), 3)?, file(format!("{part}-labels"), 1)?)
        };
        Ok(Self { train: read("train")?, test: read("t10k")? })
    }
}

fn find(names: &mut AnyCase, folder: &Path, stem: &str, rank: usize) -> Result<Option<PathBuf>> {
    let direct = [('-', ""), ('.', ""), ('-', ".gz"), ('.', ".gz")]
        .map(|(separator, suffix)| PathBuf::from(format!("{stem}{separator}idx{rank}-ubyte{suffix}")));
    let nested = direct.iter().flat_map(|outer| direct.iter().map(|inner| outer.join(inner)));
    let mut paths = direct.iter().cloned().chain(nested).map(|relative| names.join(folder, relative));
    paths.find(|path| path.as_ref().map_or(true, |path| path.is_file())).transpose()
}
