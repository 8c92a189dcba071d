//! Data sets, and their batches.

mod any_case;
mod cifar;
#[cfg(feature = "download")]
mod download;
mod idx;
#[cfg(feature = "images")]
mod image_folder;
mod images;
mod in_memory;
mod mnist;
#[cfg(all(feature = "csv", feature = "images"))]
mod nnabla_csv;
mod order;
#[cfg(feature = "images")]
mod parallel;
mod shuffled;
mod subset;
#[cfg(feature = "csv")]
mod table;

pub use cifar::{Cifar10, CifarImages};
#[cfg(feature = "download")]
pub use download::Download;
#[cfg(feature = "images")]
pub use image_folder::{Crop, ImageFolder, ImageFolderOptions};
pub use images::LabelledImages;
pub use in_memory::InMemory;
pub use mnist::Mnist;
use nbla_core::evaluating;
use nbla_core::{Array, DType, Result, Variable, alone, ensure, no_grad, with_auto_forward};
use nbla_core::{Tally, with_tallies};

use crate::distributed::collective;
#[cfg(all(feature = "csv", feature = "images"))]
pub use nnabla_csv::NnablaCsv;
pub use shuffled::{Position, ShuffledBatches};
pub use subset::Subset;
#[cfg(feature = "csv")]
pub use table::{Csv, Decimal, Spellings, Table};

/// Numbered examples that can be gathered into batches.
///
/// A data set is a cheap handle: keep large contents behind an `Arc`, or in arrays.
///
/// ```
/// use nbla_core::{Array, Result};
/// use nbla_train::Dataset;
///
/// #[derive(Clone)]
/// struct Squares;
///
/// impl Dataset for Squares {
///     type Batch = Array;
///
///     fn len(&self) -> usize {
///         10
///     }
///
///     fn batch(&self, indices: &[usize]) -> Result<Array> {
///         Ok(Array::from_fn(&[indices.len()], |row| indices[row].pow(2) as f32))
///     }
/// }
///
/// let last = Squares.batches(4).last().unwrap()?;
/// assert_eq!(last.to_vec::<f32>(), [64.0, 81.0]);
/// # Ok::<(), nbla_core::Error>(())
/// ```
pub trait Dataset: Clone + Send + 'static {
    /// Some examples together, such as inputs with their labels.
    type Batch: Send + 'static;

    /// The number of examples.
    fn len(&self) -> usize;

    /// The examples at `indices`, in that order.
    ///
    /// [`shuffled_batches`](Self::shuffled_batches) gives each call a random stream of its own, so augmentation done
    /// here is the same with prefetching and after resuming.
    fn batch(&self, indices: &[usize]) -> Result<Self::Batch>;

    /// Whether there are no examples.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All examples as one batch.
    fn all(&self) -> Result<Self::Batch> {
        self.batch(&Vec::from_iter(0..self.len()))
    }

    /// Every example once, in order, for evaluation. The last batch may be short.
    ///
    /// # Panics
    /// If `size` is zero.
    #[track_caller]
    fn batches(&self, size: usize) -> impl Iterator<Item = Result<Self::Batch>> {
        assert!(size > 0, "the size of a batch must be at least 1");
        let starts = (0..self.len()).step_by(size);
        starts.map(move |start| self.batch(&Vec::from_iter((start..self.len()).take(size))))
    }

    /// The mean of `score` over all examples, computed in [`batches`](Self::batches) of `size` without gradients.
    ///
    /// `score` gives a value for each example of its batch, or their mean. A short batch counts for what it holds,
    /// and a result of `cross_entropy` or `error_rate` for the labels that it has not left out.
    /// It is an error if a layer in it has dropout or batch statistics on for want of an `eval` view.
    ///
    /// Among several ranks this is collective: they take turns at the batches, and each gets the mean of all.
    #[track_caller]
    fn average(&self, size: usize, mut score: impl FnMut(Self::Batch) -> Variable) -> Result<f64> {
        ensure!(!self.is_empty(), "an empty data set has no average");
        assert!(size > 0, "the size of a batch must be at least 1");
        let ((rank, ranks), mut total, mut count) =
            (collective::share("Dataset::average", size, self.len())?, 0.0, 0.0);
        for start in (0..self.len()).step_by(size).skip(rank).step_by(ranks) {
            let indices = Vec::from_iter((start..self.len()).take(size));
            let batch = self.batch(&indices)?;
            let evaluate = || alone(|| with_auto_forward(true, || no_grad(|| evaluating(|| score(batch)))));
            let (scores, tallies) = with_tallies(evaluate)?;
            let scores = scores.try_value()?;
            let weight = batch_weight(&scores, &tallies, indices.len())?;
            total += scores.cast(DType::F64).to_slice::<f64>().iter().sum::<f64>() * (weight / scores.size() as f64);
            count += weight;
        }
        let parts = collective::gather("Dataset::average", [total, count])?;
        let [total, count] = [0, 1].map(|which| parts.iter().map(|part| part[which]).sum::<f64>());
        Ok(if count == 0.0 { 0.0 } else { total / count })
    }

    /// Two parts at random, of which the second has the fraction `held_out` of the examples.
    ///
    /// Which examples those are depends only on their number and on `seed`.
    ///
    /// # Panics
    /// Unless `held_out` is from 0 to 1.
    #[track_caller]
    fn hold_out(&self, held_out: f64, seed: u64) -> (Subset<Self>, Subset<Self>) {
        assert!((0.0..=1.0).contains(&held_out), "the fraction held out must be from 0 to 1, not {held_out}");
        Subset::split(self, held_out, seed)
    }

    /// Full batches without end, for training. Each epoch visits every example once, in a new order.
    ///
    /// Among several ranks this is collective, and each rank gets its own `size` examples at every step. Together they
    /// are the batch that one process would get if it asked for as many.
    ///
    /// # Panics
    /// If `size` is zero or there are no examples.
    #[track_caller]
    fn shuffled_batches(&self, size: usize) -> ShuffledBatches<Self> {
        assert!(size > 0, "the size of a batch must be at least 1");
        assert!(!self.is_empty(), "an empty data set has no batches to shuffle");
        ShuffledBatches::new(self.clone(), size)
    }
}

/// How much the mean of a batch's `scores` counts in the mean of all batches.
fn batch_weight(scores: &Array, tallies: &[Tally], examples: usize) -> Result<f64> {
    if let Some(tally) = tallies.iter().find(|tally| tally.mean.is(scores)) {
        return Ok(tally.count);
    }
    // A count in `f32` is not exact past 2^24.
    let counts_all = |tally: &Tally| (tally.count - tally.labels as f64).abs() <= tally.count * 1e-6;
    ensure!(
        scores.rank() > 0 || tallies.iter().all(counts_all),
        "with ignored labels or class weights, `average` needs the result of `cross_entropy` or `error_rate` itself; \
         average each of them alone, and compute with the averages"
    );
    Ok(examples as f64)
}

fn check_indices(indices: &[usize], len: usize) -> Result<()> {
    let outside = indices.iter().find(|&&index| index >= len);
    outside.map_or(Ok(()), |index| Err(nbla_core::error!("there is no example {index} in a set of {len}")))
}
