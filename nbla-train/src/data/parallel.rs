//! Reads several files at once.

use std::sync::{Mutex, PoisonError};
use std::{iter, panic, thread};

/// What `work` gives for each item, in order, from at most [`nbla_core::threads`] threads with the caller's.
///
/// The kernels' own workers serve one caller at a time, so prefetching on them would leave training with one thread.
pub(super) fn map<T, R: Send>(items: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let threads = nbla_core::threads().min(items.len());
    let items = Mutex::new(items.enumerate());
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = || Vec::from_iter(iter::from_fn(next).map(|(at, item)| (at, work(item))));
    let mut results = thread::scope(|scope| {
        let helpers = Vec::from_iter((1..threads).map(|_| scope.spawn(run)));
        let theirs = helpers.into_iter().flat_map(|own| own.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        Vec::from_iter(run().into_iter().chain(theirs))
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::thread;
    use std::time::Duration;

    #[test]
    fn results_keep_their_order_on_no_more_threads_than_are_set() {
        for threads in [1, 3] {
            nbla_core::set_threads(threads);
            let results = super::map(0..40, |item| {
                thread::sleep(Duration::from_millis(1));
                (item, thread::current().id())
            });
            let (items, workers): (Vec<_>, HashSet<_>) = results.into_iter().unzip();
            assert!(items.into_iter().eq(0..40) && workers.len() <= threads);
        }
    }
}
