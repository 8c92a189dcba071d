//! Endless shuffled batches, made on demand or ahead of time.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use nbla_core::{Array, OrRaise, Result, alone, ensure, error, random};

use super::Dataset;
use super::order::{Order, Place};
use crate::checkpoint::{State, integers};
use crate::distributed::collective;

/// The iterator of [`Dataset::shuffled_batches`]. A batch may span the end of one epoch and the start of the next.
pub struct ShuffledBatches<D: Dataset> {
    dataset: D,
    position: Position,
    order: Order,
    ahead: usize,
    worker: Option<Worker<D::Batch>>,
}

impl<D: Dataset> ShuffledBatches<D> {
    #[track_caller]
    pub(super) fn new(dataset: D, size: usize) -> Self {
        let (rank, ranks) = collective::share("shuffled_batches", size, dataset.len()).or_raise();
        let seed = collective::seed("shuffled_batches").or_raise();
        let place = Place { seed, visited: 0, examples: dataset.len(), size, rank, ranks };
        Self {
            dataset,
            position: Position(Arc::new(Mutex::new(place))),
            order: Order::default(),
            ahead: 0,
            worker: None,
        }
    }

    /// Makes the order depend on `seed`, instead of on a seed drawn from the random state.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        self.position.place().seed = seed;
        self
    }

    /// Prepares up to `batches` ahead on a thread of its own. The batches are the same as without.
    #[must_use]
    pub fn prefetch(self, batches: usize) -> Self {
        Self { ahead: batches, worker: None, ..self }
    }

    /// A handle that follows this iterator, for a [`Checkpoint`](crate::Checkpoint) to save and restore.
    pub fn position(&self) -> Position {
        self.position.clone()
    }

    /// The next batch; there always is one.
    pub fn next_batch(&mut self) -> Result<D::Batch> {
        nbla_core::refuse_in_static_step("`next_batch` (give the batch to `run`)")?;
        let place = self.position.advance(1);
        if self.ahead == 0 {
            return gather(&self.dataset, &mut self.order, place);
        }
        // What a worker has prepared is of no use once the position has jumped.
        let mut worker = match self.worker.take() {
            Some(worker) if worker.next == place => worker,
            _ => Worker::start(self.dataset.clone(), place, self.ahead)?,
        };
        let Ok(batch) = worker.batches.recv() else {
            resume_unwind(worker.thread.join().expect_err("a worker that has a listener ends only by panicking"))
        };
        worker.next = place.after(1);
        self.worker = Some(worker);
        batch
    }
}

impl<D: Dataset> Iterator for ShuffledBatches<D> {
    type Item = Result<D::Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_batch())
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.position.advance(skipped);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

fn gather<D: Dataset>(dataset: &D, order: &mut Order, place: Place) -> Result<D::Batch> {
    // As on the prefetching thread, the rank adds nothing to the stream.
    alone(|| random::with_seed(place.stream(), || dataset.batch(&order.indices(place))))
}

/// A thread that makes consecutive batches, until its receiver is dropped.
struct Worker<B> {
    next: Place,
    batches: Receiver<Result<B>>,
    thread: JoinHandle<()>,
}

impl<B: Send + 'static> Worker<B> {
    fn start(dataset: impl Dataset<Batch = B>, next: Place, ahead: usize) -> Result<Self> {
        // One more waits in the thread's hands.
        let (sender, batches) = sync_channel(ahead - 1);
        let work = move || {
            let (mut order, mut place) = (Order::default(), next);
            while sender.send(gather(&dataset, &mut order, place)).is_ok() {
                place = place.after(1);
            }
        };
        let thread = thread::Builder::new().name("nbla-prefetch".into()).spawn(work);
        Ok(Self {
            next,
            batches,
            thread: thread.map_err(|cause| error!(cause => "cannot start a thread to prefetch"))?,
        })
    }
}

/// How far a [`ShuffledBatches`] has come. Batches that were prefetched but not yet taken do not count.
#[derive(Clone, Debug)]
pub struct Position(Arc<Mutex<Place>>);

impl Position {
    /// The number of epochs completed.
    #[track_caller]
    pub fn epoch(&self) -> u64 {
        nbla_core::refuse_in_static_step("`epoch` (give it to `run` as an input)").or_raise();
        let place = self.place();
        place.visited / place.examples as u64
    }

    /// Moves on by `batches`, and returns the place that it left.
    fn advance(&self, batches: usize) -> Place {
        let mut place = self.place();
        let next = place.after(batches);
        std::mem::replace(&mut place, next)
    }

    fn place(&self) -> MutexGuard<'_, Place> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State for Position {
    fn arrays(&self) -> Result<Vec<(String, Array)>> {
        let Place { seed, visited, examples, .. } = *self.place();
        Ok(vec![("position".into(), Array::from([seed, visited, examples as u64]))])
    }

    fn restore(&self, arrays: Vec<(String, Array)>) -> Result<()> {
        let [seed, visited, examples] = integers(&arrays, "position")?;
        let mut place = self.place();
        ensure!(
            examples == place.examples as u64,
            "the data set had {examples} examples, but now has {}",
            place.examples
        );
        (place.seed, place.visited) = (seed, visited);
        Ok(())
    }
}
