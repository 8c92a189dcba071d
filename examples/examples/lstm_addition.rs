//! An LSTM on the adding problem (Hochreiter and Schmidhuber, 1997), with a new length at every step.
//!
//! Each sequence has a random number and a mark at every position. The answer is the sum of the two marked numbers.

use std::time::Instant;

use nbla::prelude::*;
use nbla::random;

const BATCH: usize = 64;

/// Sequences `(length, batch, 2)` and their answers.
fn problems(length: usize) -> (Variable, Variable) {
    let numbers = Variable::rand([length, BATCH]);
    let marks = Variable::rand([length, BATCH]).argsort(0).less_scalar(2.0).cast(DType::F32);
    (f::stack([&numbers, &marks], 2), (numbers * marks).sum_axes([0]))
}

fn error(length: usize, p: &Parameters) -> Variable {
    let (sequences, answers) = problems(length);
    let (outputs, _, _) = pf::lstm(sequences, None, None, 128, p);
    pf::affine(outputs.slice(-1), 1, p).squeeze(1).squared_error(answers).mean()
}

/// The mean squared error on sequences of `longest` steps, after training on lengths up to that.
fn train(steps: u64, longest: usize) -> f64 {
    let p = Parameters::new();
    let solver = Solver::new(Adam::new(1e-2), &p).schedule(Schedule::cosine(steps)).clip_by_global_norm(1.0);
    let start = Instant::now();
    for step in 1..=steps {
        let length = 2 + (Variable::rand([]).item() * (longest - 1) as f64) as usize;
        let loss = error(length, &p);
        solver.minimize(&loss);
        if step % 100 == 0 {
            let pace = start.elapsed().div_f64(step as f64);
            eprintln!("step {step}: length {length}, squared error {:.4}, {pace:.2?} per step", loss.item());
        }
    }
    no_grad(|| error(longest, &p.eval())).item()
}

fn main() {
    random::seed(0);
    println!("squared error at length 40: {:.4} (always answering 1 gives 0.167)", train(1500, 40));
}

#[test]
fn it_learns_to_add() {
    assert!(random::with_seed(0, || train(300, 5)) < 0.02);
}
