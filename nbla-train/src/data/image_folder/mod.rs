//! A folder with a subfolder of images for each class.

mod listing;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use listing::ImageFolderOptions;
use nbla_core::random::{self, Stream};
use nbla_core::{Array, Error, Result, Variable, catch};
use nbla_formats::Image;
use rand::RngExt;

use super::{Dataset, parallel};

/// Which part of an image is resized to the data set's size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Crop {
    /// All of it, whatever that does to its proportions.
    Whole,
    /// The largest central part with the right proportions, with its sides shortened to this fraction.
    Centre(f64),
    /// A part with the right proportions at a random place. Its area is from this fraction of the largest to all of it.
    Random(f64),
}

/// Images on disk by class, which are decoded in parallel when a batch is asked for.
///
/// A batch is `(images, labels)`: f32 of shape `(N, C, H, W)`, from 0 to 1 unless it is normalised, and i32 of
/// shape `(N)`.
#[derive(Clone, Debug)]
pub struct ImageFolder {
    classes: Arc<[String]>,
    files: Arc<[(PathBuf, i32)]>,
    skipped: Arc<[PathBuf]>,
    size: [usize; 2],
    channels: usize,
    crop: Crop,
    flip: bool,
    /// The mean and the deviation of each channel.
    statistics: [[f64; 3]; 2],
}

impl ImageFolder {
    /// Lists the images at any depth under each subfolder. They come in colour, cropped at the centre to
    /// `[height, width]`. Each is read once now, so that none fails in the middle of training.
    ///
    /// Classes are numbered in the order of their names. A folder named like `test` or `val` has the numbers of the
    /// `train` beside it, whichever classes it lacks. Otherwise a subfolder without images is an error, and so is an
    /// image that cannot be read. Hidden files, and those that neither are named nor start like images, are passed
    /// over.
    pub fn open(folder: impl AsRef<Path>, size: [usize; 2]) -> Result<Self> {
        Self::options().open(folder, size)
    }

    /// The ways to open a folder that has empty subfolders or unreadable images.
    pub fn options() -> ImageFolderOptions {
        ImageFolderOptions::default()
    }

    fn new(classes: Arc<[String]>, files: Vec<(PathBuf, i32)>, skipped: Vec<PathBuf>, size: [usize; 2]) -> Self {
        let (files, skipped, statistics) = (files.into(), skipped.into(), [[0.0; 3], [1.0; 3]]);
        Self { classes, files, skipped, size, channels: 3, crop: Crop::Centre(1.0), flip: false, statistics }
    }

    /// The name of each class.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Numbers the classes as in `names`, such as those of the training folder. Any other class is an error.
    pub fn with_classes(self, names: &[String]) -> Result<Self> {
        let numbers = HashMap::<_, i32>::from_iter(names.iter().zip(0..));
        let renumbered = |(path, label): &(PathBuf, i32)| match numbers.get(&self.classes[*label as usize]) {
            Some(&label) => Ok((path.clone(), label)),
            None => Err(Error::file(path, "its folder is not one of the given classes")),
        };
        let files = self.files.iter().map(renumbered).collect::<Result<_>>()?;
        Ok(Self { classes: names.into(), files, ..self })
    }

    /// The file and the class of each example.
    pub fn files(&self) -> &[(PathBuf, i32)] {
        &self.files
    }

    /// The files that [`skip_unreadable`](ImageFolderOptions::skip_unreadable) left out.
    pub fn skipped(&self) -> &[PathBuf] {
        &self.skipped
    }

    /// Gives one grey channel in place of three colours.
    #[must_use]
    pub fn grey(self) -> Self {
        Self { channels: 1, ..self }
    }

    /// Chooses the part of each image.
    ///
    /// # Panics
    /// Unless a fraction is above 0 and at most 1.
    #[must_use]
    #[track_caller]
    pub fn crop(self, crop: Crop) -> Self {
        if let Crop::Centre(fraction) | Crop::Random(fraction) = crop {
            assert!(fraction > 0.0 && fraction <= 1.0, "the fraction of a crop must be in (0, 1], not {fraction}");
        }
        Self { crop, ..self }
    }

    /// Mirrors half of the images from left to right, at random.
    #[must_use]
    pub fn flip(self) -> Self {
        Self { flip: true, ..self }
    }

    /// Subtracts a mean from each channel, and divides it by a deviation. A grey image takes the first of each.
    #[must_use]
    pub fn normalize(self, mean: [f64; 3], deviation: [f64; 3]) -> Self {
        Self { statistics: [mean, deviation], ..self }
    }

    fn decode(&self, path: &Path, mut random: Stream, target: &mut [f32]) -> Result<()> {
        let image = Image::load(path)?;
        let (own, wanted) = (image.size().map(|side| side as f64), self.size.map(|side| side as f64));
        let largest = (own[0] / wanted[0]).min(own[1] / wanted[1]);
        let (scale, place) = match self.crop {
            Crop::Whole => (f64::INFINITY, [0.0; 2]),
            Crop::Centre(fraction) => (largest * fraction, [0.5; 2]),
            Crop::Random(least) => (largest * random.random_range(least..=1.0).sqrt(), random.random()),
        };
        let part = [0, 1].map(|axis| (wanted[axis] * scale).round().clamp(1.0, own[axis]));
        let corner = [0, 1].map(|axis| ((own[axis] - part[axis]) * place[axis]).round() as usize);
        let pixels =
            image.crop(corner, part.map(|side| side as usize)).resize(self.size).to_array(self.channels, 1.0)?;
        target.copy_from_slice(&pixels.to_slice::<f32>());
        if self.flip && random.random() {
            target.chunks_exact_mut(self.size[1]).for_each(<[f32]>::reverse);
        }
        for (channel, plane) in target.chunks_exact_mut(self.size[0] * self.size[1]).enumerate() {
            let [mean, deviation] = self.statistics.map(|values| values[channel] as f32);
            plane.iter_mut().for_each(|pixel| *pixel = (*pixel - mean) / deviation);
        }
        Ok(())
    }
}

impl Dataset for ImageFolder {
    type Batch = (Variable, Variable);

    fn len(&self) -> usize {
        self.files.len()
    }

    fn batch(&self, indices: &[usize]) -> Result<Self::Batch> {
        super::check_indices(indices, self.len())?;
        let [height, width] = self.size;
        let mut images = catch(|| Array::zeros([indices.len(), self.channels, height, width]).contiguous())?;
        // Evaluation must not move the random state.
        let random = if self.flip || matches!(self.crop, Crop::Random(_)) { random::fork() } else { Stream::new(0) };
        let rows = images.as_mut_slice::<f32>().chunks_mut(self.channels * height * width).enumerate();
        let decode =
            |(row, target): (usize, _)| self.decode(&self.files[indices[row]].0, random.child(row as u64), target);
        parallel::map(rows, decode).into_iter().collect::<Result<()>>()?;
        Ok((images.into(), Array::from_fn([indices.len()], |row| self.files[indices[row]].1).into()))
    }
}
