//! Judging generated images by what a classifier sees in them.

use std::path::Path;

use nbla::distributed::Reduction;
use nbla::prelude::*;
use nbla::{Result, random};

use crate::progress::say;
use crate::{Metric, error_rate};

const TRAINING_STEPS: usize = 2000;
const BATCH: usize = 100;
const SAMPLES: usize = 5000;
/// The probability above which the judge counts as sure.
const CONFIDENT: f32 = 0.9;
/// The share of the samples that a class needs to count as covered.
const COVERED: f64 = 0.05;

/// A trained LeNet, with the parameters that `train_lenet` has.
pub struct Judge(Parameters);

impl Judge {
    /// Reads a file that `train_lenet` wrote, or else trains on `train`. Either way, it says how it does on `test`.
    pub fn new(file: Option<&Path>, train: &LabelledImages, test: &LabelledImages) -> Result<Self> {
        // Every run gets the same judge, whatever its own seed and its number of ranks.
        let make = || {
            let judge = Self(Parameters::new());
            match file {
                Some(file) => {
                    // With the layers in place, the file of another model is refused.
                    _ = judge.scores(&Variable::zeros([1, 1, 28, 28]));
                    judge.0.load(file)?;
                }
                None => judge.learn(train)?,
            }
            let error = error_rate("error", test, |x| judge.scores(x))?;
            say(format_args!("The LeNet that judges the samples misreads {error} of real images"));
            judge.0.arrays()
        };
        let world = Communicator::current();
        let arrays = world.on_first_rank(|| random::with_seed(0, make))?.unwrap_or_default();
        let judge = Self(Parameters::with_seed(0));
        judge.0.load_arrays(world.broadcast_named(0, arrays)?)?;
        Ok(judge)
    }

    /// Classifies 5,000 images, which `generate` makes a given number at a time. The ranks share the work.
    pub fn assess(&self, generate: impl Fn(usize) -> Variable) -> Result<Vec<Metric>> {
        let (world, mut counts, mut confident) = (Communicator::current(), [0u32; 10], 0u32);
        for _ in (world.rank()..SAMPLES / BATCH).step_by(world.size()) {
            for row in self.scores(&generate(BATCH)).softmax(1).to_vec::<f32>().chunks(counts.len()) {
                let (class, best) =
                    row.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).expect("there are classes");
                counts[class] += 1;
                confident += u32::from(*best > CONFIDENT);
            }
        }
        let total = |counts: &[u32]| world.all_reduce(Reduction::Sum, &counts.into());
        let (counts, confident) = (total(&counts)?.to_vec::<u32>(), total(&[confident])?.item());
        let shares = Vec::from_iter(counts.into_iter().map(|count| f64::from(count) / SAMPLES as f64));
        Ok(vec![
            Metric::count("classes covered", shares.iter().filter(|&&share| share >= COVERED).count()),
            Metric::fraction("confident fraction", confident / SAMPLES as f64),
            Metric::fraction("rarest class fraction", shares.into_iter().fold(1.0, f64::min)),
        ])
    }

    fn learn(&self, images: &LabelledImages) -> Result<()> {
        let solver = Solver::new(Adam::new(1e-3), &self.0);
        for batch in images.shuffled_batches(BATCH).take(TRAINING_STEPS) {
            let (x, t) = batch?;
            solver.minimize(self.scores(&x).softmax_cross_entropy(t).mean());
        }
        Ok(())
    }

    fn scores(&self, x: &Variable) -> Variable {
        let block = |h, name| pf::convolution(h, 16, [5, 5], self.0.scope(name)).max_pooling([2, 2]).relu();
        let h = ["conv1", "conv2"].into_iter().fold(x.clone(), block);
        pf::affine(pf::affine(h, 50, self.0.scope("fc3")).relu(), 10, self.0.scope("fc4"))
    }
}
