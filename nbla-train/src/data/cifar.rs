//! CIFAR-10's binary files.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use nbla_core::{Array, Error, Result, Variable, catch, ensure};

use super::Dataset;
use super::any_case::AnyCase;

const PIXELS: usize = 3 * 32 * 32;
/// A label, and then the red, the green and the blue plane.
const RECORD: usize = 1 + PIXELS;
/// The most images in one file, which is all that CIFAR-10 has.
const MAX_IMAGES: usize = 60_000;

/// CIFAR-10 (Krizhevsky, 2009).
#[derive(Clone, Debug)]
pub struct Cifar10 {
    /// The images to learn from.
    pub train: CifarImages,
    /// The images to report results on.
    pub test: CifarImages,
}

impl Cifar10 {
    /// The name of each class.
    pub const CLASSES: [&str; 10] =
        ["airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck"];

    /// Reads `data_batch_1.bin` to `data_batch_5.bin` and `test_batch.bin` from a folder, or from its
    /// `cifar-10-batches-bin`. The names may be in any letter case.
    pub fn from_dir(folder: impl AsRef<Path>) -> Result<Self> {
        let mut names = AnyCase::default();
        let inner = names.join(folder.as_ref(), "cifar-10-batches-bin")?;
        let folder = if inner.is_dir() { &inner } else { folder.as_ref() };
        let train = (1..=5).map(|number| names.join(folder, format!("data_batch_{number}.bin")));
        let train = CifarImages::from_files(train.collect::<Result<Vec<_>>>()?)?;
        Ok(Self { train, test: CifarImages::from_files([names.join(folder, "test_batch.bin")?])? })
    }
}

/// Images in CIFAR-10's format. A batch is f32 of shape `(N, 3, 32, 32)` from 0 to 1, and i32 labels of shape `(N)`.
#[derive(Clone)]
pub struct CifarImages {
    records: Arc<Vec<u8>>,
}

impl CifarImages {
    /// Reads and joins files of at most 60,000 images each.
    pub fn from_files(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        let read = |path: &Path| {
            let len = path.metadata()?.len();
            ensure!(len <= (MAX_IMAGES * RECORD) as u64, "a file may have at most {MAX_IMAGES} images");
            let whole = len > 0 && len.is_multiple_of(RECORD as u64);
            ensure!(
                whole,
                "{len} bytes are not records of {RECORD}; the file is truncated, or is not the binary version"
            );
            let bytes = std::fs::read(path)?;
            let wrong = bytes.iter().step_by(RECORD).position(|&label| label > 9);
            wrong.map_or(Ok(bytes), |image| Err(nbla_core::error!("the label of image {image} is not from 0 to 9")))
        };
        let mut records = Vec::new();
        for path in paths {
            records.append(&mut read(path.as_ref()).map_err(|cause| Error::file(path, cause))?);
        }
        Ok(Self { records: Arc::new(records) })
    }
}

impl Dataset for CifarImages {
    type Batch = (Variable, Variable);

    fn len(&self) -> usize {
        self.records.len() / RECORD
    }

    fn batch(&self, indices: &[usize]) -> Result<Self::Batch> {
        super::check_indices(indices, self.len())?;
        let record = |row: usize| &self.records[indices[row] * RECORD..][..RECORD];
        catch(|| {
            let mut images = Array::zeros([indices.len(), 3, 32, 32]);
            for (row, pixels) in images.as_mut_slice::<f32>().chunks_exact_mut(PIXELS).enumerate() {
                pixels.iter_mut().zip(&record(row)[1..]).for_each(|(pixel, &byte)| *pixel = f32::from(byte) / 255.0);
            }
            (images.into(), Array::from_fn([indices.len()], |row| i32::from(record(row)[0])).into())
        })
    }
}

impl fmt::Debug for CifarImages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CifarImages").field("len", &self.len()).finish_non_exhaustive()
    }
}
