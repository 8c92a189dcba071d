use nbla_core::{Result, Variable, ensure, random};
use nbla_train::{Checkpoint, Dataset};
use rand::prelude::*;

use crate::assert_fails;

/// A batch is its indices, and one random number that stands for augmentation.
#[derive(Clone)]
struct Indices(usize);

impl Dataset for Indices {
    type Batch = (Vec<usize>, u64);

    fn len(&self) -> usize {
        self.0
    }

    fn batch(&self, indices: &[usize]) -> Result<Self::Batch> {
        assert_ne!(self.0, 666, "a fault in the data set");
        ensure!(self.0 != 404, "an example is unreadable");
        Ok((indices.to_vec(), random::fork().seed))
    }
}

fn take<B>(batches: impl Iterator<Item = Result<B>>, count: usize) -> Vec<B> {
    batches.take(count).map(Result::unwrap).collect()
}

#[test]
fn evaluation_counts_the_last_short_batch() {
    let batches: Vec<_> = take(Indices(5).batches(2), 9).into_iter().map(|batch| batch.0).collect();
    assert_eq!(batches, [vec![0, 1], vec![2, 3], vec![4]]);
    assert_eq!(Indices(0).batches(2).count(), 0);
}

#[test]
fn an_average_weighs_every_example_alike() {
    let each =
        |(indices, _): (Vec<usize>, u64)| Variable::new(Vec::from_iter(indices.iter().map(|&index| index as i32)));
    let mean =
        |(indices, _): (Vec<usize>, u64)| Variable::new(indices.iter().sum::<usize>() as f64 / indices.len() as f64);
    for size in 1..7 {
        assert_eq!((Indices(5).average(size, each).unwrap(), Indices(5).average(size, mean).unwrap()), (2.0, 2.0));
    }
    assert_fails(Indices(0).average(2, each), &["empty"]);
}

#[test]
fn batches_are_full_and_each_epoch_visits_every_example_once() {
    let mut random = StdRng::seed_from_u64(0);
    for _ in 0..50 {
        let (examples, size) = (random.random_range(1..40), random.random_range(1..50));
        let mut batches = Indices(examples).shuffled_batches(size).seed(random.random());
        let visited: Vec<_> = take(&mut batches, examples).into_iter().flat_map(|batch| batch.0).collect();
        assert_eq!((visited.len(), batches.position().epoch()), (examples * size, size as u64));
        for epoch in visited.chunks(examples) {
            assert!((0..examples).all(|index| epoch.contains(&index)));
        }
    }
}

#[test]
fn the_order_changes_with_the_seed_and_the_epoch() {
    let epochs = |seed| take(Indices(30).shuffled_batches(30).seed(seed), 2);
    let (first, second) = (epochs(0), epochs(1));
    assert_eq!(first, epochs(0));
    for other in [&first[1], &second[0], &second[1]] {
        assert!(first[0].0 != other.0 && first[0].1 != other.1);
    }
    assert_ne!(first[1].0, second[0].0);
}

#[test]
fn prefetching_skipping_and_restoring_change_no_batch() {
    let batches = |seed, ahead| Indices(10).shuffled_batches(4).seed(seed).prefetch(ahead);
    let expected = take(batches(7, 0), 12);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    for ahead in [0, 1, 3] {
        assert_eq!(take(batches(7, ahead).step_by(5), 3), [0, 5, 10].map(|index| expected[index].clone()));

        let mut before = batches(7, ahead);
        assert_eq!(take(&mut before, 5), expected[..5]);
        Checkpoint::new().with("data", &before.position()).save(&path, 5).unwrap();
        let mut after = batches(8, ahead);
        take(&mut after, 2);
        random::with_seed(0, || Checkpoint::new().with("data", &after.position()).load(&path)).unwrap();
        assert_eq!(take(after, 7), expected[5..]);
    }
    let other = Checkpoint::new().with("data", &Indices(11).shuffled_batches(4).position());
    assert_fails(other.load(&path), &["had 10 examples", "now has 11"]);
}

#[test]
fn an_error_while_prefetching_reaches_the_caller() {
    assert_fails(Indices(404).shuffled_batches(4).prefetch(2).next_batch(), &["unreadable"]);
}

#[test]
#[should_panic(expected = "a fault in the data set")]
fn a_panic_while_prefetching_reaches_the_caller() {
    Indices(666).shuffled_batches(4).prefetch(2).next();
}
