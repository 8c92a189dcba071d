//! Grey images with class labels, held in memory.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::sync::Arc;

use nbla_core::{Array, Error, Result, Variable, catch, ensure, error, random};
use rand::seq::SliceRandom;

use super::Dataset;
use super::idx::{self, Idx};

/// Grey images of one size, each with its class. Clones and subsets share the pixels.
///
/// A batch is `(images, labels)`: f32 of shape `(N, 1, H, W)` from 0 to 1, and i32 of shape `(N)`.
#[derive(Clone)]
pub struct LabelledImages {
    size: [usize; 2],
    pixels: Arc<Vec<u8>>,
    /// For each example, which of the images in `pixels` it is.
    rows: Arc<[usize]>,
    labels: Arc<[u8]>,
}

impl LabelledImages {
    /// Takes one image of `[height, width]` bytes for each label.
    pub fn new(size: [usize; 2], pixels: Vec<u8>, labels: Vec<u8>) -> Result<Self> {
        let (count, bytes) = (labels.len(), pixels.len());
        let needed = size[0].checked_mul(size[1]).and_then(|area| area.checked_mul(count));
        ensure!(needed == Some(bytes), "{bytes} bytes are not {count} images of size {size:?}");
        Ok(Self { size, pixels: Arc::new(pixels), rows: (0..count).collect(), labels: labels.into() })
    }

    /// Reads two IDX files, gzipped or not.
    pub fn from_idx_files(images: impl AsRef<Path>, labels: impl AsRef<Path>) -> Result<Self> {
        let (images, labels) = (images.as_ref(), labels.as_ref());
        let open = |path| File::open(path).map(BufReader::new);
        Self::pair((images, open(images).and_then(idx::read)), (labels, open(labels).and_then(idx::read)))
    }

    /// Reads the contents of two IDX files, gzipped or not.
    pub fn from_idx_bytes(images: &[u8], labels: &[u8]) -> Result<Self> {
        Self::pair((Path::new("the images"), idx::read(images)), (Path::new("the labels"), idx::read(labels)))
    }

    /// The height and the width of each image.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The class of each image.
    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    /// The examples at `indices`, in that order.
    ///
    /// # Panics
    /// If an index is out of range.
    #[must_use]
    #[track_caller]
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let indices = Vec::from_iter(indices);
        nbla_core::OrRaise::or_raise(super::check_indices(&indices, self.len()));
        let (rows, labels): (Vec<_>, Vec<_>) = indices.into_iter().map(|at| (self.rows[at], self.labels[at])).unzip();
        Self { rows: rows.into(), labels: labels.into(), ..self.clone() }
    }

    /// The first `count` examples, or all if there are fewer.
    #[must_use]
    pub fn first(&self, count: usize) -> Self {
        self.select(0..count.min(self.len()))
    }

    /// The first `count` examples and the rest, as for a validation set.
    ///
    /// # Panics
    /// If there are fewer than `count` examples.
    #[track_caller]
    pub fn split_at(&self, count: usize) -> (Self, Self) {
        (self.select(0..count), self.select(count..self.len()))
    }

    /// `count` examples of each class, or all that it has, drawn with the random state and ordered by class.
    #[must_use]
    pub fn sample_per_class(&self, count: usize) -> Self {
        let mut indices = Vec::from_iter(0..self.len());
        indices.shuffle(&mut random::fork());
        indices.sort_by_key(|&index| self.labels[index]);
        let classes = indices.chunk_by(|&a, &b| self.labels[a] == self.labels[b]);
        self.select(classes.flat_map(|class| class.iter().copied().take(count)))
    }

    fn pair(
        (images_path, images): (&Path, io::Result<Idx<3>>),
        (labels_path, labels): (&Path, io::Result<Idx<1>>),
    ) -> Result<Self> {
        let ([count, height, width], pixels) = images.map_err(|cause| Error::file(images_path, cause))?;
        let ([found], labels) = labels.map_err(|cause| Error::file(labels_path, cause))?;
        if found != count {
            let cause = error!("there are {found} labels for the {count} images of {}", images_path.display());
            return Err(Error::file(labels_path, cause));
        }
        Self::new([height, width], pixels, labels)
    }
}

impl Dataset for LabelledImages {
    type Batch = (Variable, Variable);

    fn len(&self) -> usize {
        self.labels.len()
    }

    fn batch(&self, indices: &[usize]) -> Result<Self::Batch> {
        let [height, width] = self.size;
        let area = height * width;
        let mut images = catch(|| Array::zeros([indices.len(), 1, height, width]))?;
        let pixels = images.as_mut_slice::<f32>();
        for (row, &index) in indices.iter().enumerate() {
            ensure!(index < self.len(), "there is no image {index} in a set of {}", self.len());
            let bytes = &self.pixels[self.rows[index] * area..][..area];
            pixels[row * area..].iter_mut().zip(bytes).for_each(|(pixel, &byte)| *pixel = f32::from(byte) / 255.0);
        }
        let labels = Array::from_fn([indices.len()], |row| i32::from(self.labels[indices[row]]));
        Ok((images.into(), labels.into()))
    }
}

impl fmt::Debug for LabelledImages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelledImages").field("len", &self.len()).field("size", &self.size).finish_non_exhaustive()
    }
}
