//! Finding MNIST's four files in a folder.

use std::path::{Path, PathBuf};

use nbla_core::{Error, Result, error};

use super::LabelledImages;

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
    /// They may be gzipped or not, whatever their names say, and be spelt `-idx3` or `.idx3`. They may lie in
    /// torchvision's `MNIST/raw`, or each in a folder of its own name as Kaggle has them.
    pub fn from_dir(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        folder.read_dir().map_err(|cause| Error::file(folder, cause))?;
        // All four come from one place, so that two data sets are never mixed.
        let mut subfolders = SUBFOLDERS.iter().map(|name| folder.join(name));
        let home = subfolders.find(|home| find(home, "train-images", 3).is_ok()).unwrap_or_else(|| folder.to_owned());
        let read = |part: &str| {
            let images = find(&home, &format!("{part}-images"), 3)?;
            LabelledImages::from_idx_files(images, find(&home, &format!("{part}-labels"), 1)?)
        };
        Ok(Self { train: read("train")?, test: read("t10k")? })
    }
}

fn find(folder: &Path, stem: &str, rank: usize) -> Result<PathBuf> {
    let spellings = |folder: PathBuf| {
        [('-', ""), ('.', ""), ('-', ".gz"), ('.', ".gz")]
            .map(|(separator, suffix)| folder.join(format!("{stem}{separator}idx{rank}-ubyte{suffix}")))
    };
    let direct = spellings(folder.to_owned());
    let nested = direct.clone().into_iter().flat_map(spellings);
    let missing =
        || Error::file(folder, error!("there is no {stem}-idx{rank}-ubyte or {stem}-idx{rank}-ubyte.gz here"));
    direct.into_iter().chain(nested).find(|path| path.is_file()).ok_or_else(missing)
}
