//! A small GPT over the characters of any text file. It trains, and then writes text of its own.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use nbla::prelude::*;
use nbla::{Error, ensure, random};

/// The number of characters that the model sees.
const CONTEXT: usize = 64;
const FEATURES: usize = 128;
const BATCH: usize = 32;

/// Trains a character-level transformer on a text file, and samples from it.
#[derive(Parser)]
struct Options {
    /// A UTF-8 text file
    text: PathBuf,
    /// The number of training steps
    #[arg(long, default_value_t = 1000)]
    steps: u64,
    /// The number of characters to write
    #[arg(long, default_value_t = 500)]
    length: usize,
    /// The seed of all random numbers
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// From tokens `(batch, length)` to the scores `(batch, length, vocabulary)` of the token after each.
fn model(tokens: &Variable, vocabulary: usize, p: &Parameters) -> Variable {
    let embed = |count| pf::Embed::new(count, FEATURES).weight_initializer(Initializer::normal(0.05));
    let positions = Array::arange(tokens.shape()[1], DType::I32);
    let mut h =
        embed(vocabulary).call(tokens, p.scope("tokens")) + embed(CONTEXT).call(positions, p.scope("positions"));
    let block = pf::TransformerEncode::new(4).dim_feedforward(4 * FEATURES).dropout(0.0);
    let block = block.causal(true).norm_first(true).batch_first(true);
    for layer in 0..2 {
        h = block.call(h, None, None, p.scope(format!("block{layer}")));
    }
    // The output layer is the embedding again.
    let table = p.get("tokens/embed/W").expect("the embedding exists by now");
    pf::layer_normalization(h, p).matmul(table.permute([1, 0]))
}

fn main() -> nbla::Result<()> {
    let options = Options::parse();
    random::seed(options.seed);
    let text = std::fs::read_to_string(&options.text).map_err(|cause| Error::file(&options.text, cause))?;
    let alphabet = Vec::from_iter(BTreeSet::from_iter(text.chars()));
    let tokens: Vec<_> = text.chars().map(|letter| alphabet.partition_point(|&other| other < letter) as i32).collect();
    ensure!(tokens.len() > CONTEXT, "{} needs more than {CONTEXT} characters", options.text.display());

    let p = Parameters::new();
    let schedule = Schedule::cosine(options.steps).linear_warmup(50);
    let solver = Solver::new(AdamW::new(3e-3), &p).weight_decay(0.1).schedule(schedule).clip_by_global_norm(1.0);
    let start = Instant::now();
    for step in 1..=options.steps {
        let starts = Variable::rand([BATCH])
            .to_vec::<f32>()
            .into_iter()
            .map(|u| (f64::from(u) * (tokens.len() - CONTEXT) as f64) as usize);
        let windows = Variable::new(starts.map(|start| &tokens[start..=start + CONTEXT]).collect::<Vec<_>>());
        let scores = model(&windows.slice((.., ..CONTEXT)), alphabet.len(), &p);
        let loss = scores.softmax_cross_entropy(windows.slice((.., 1..))).mean();
        solver.minimize(&loss);
        if step % 100 == 0 {
            let pace = start.elapsed().div_f64(step as f64);
            eprintln!("step {step}: {:.3} nats per character, {pace:.2?} per step", loss.item());
        }
    }

    let (mut written, choices) = (vec![tokens[0]], Variable::new(Array::arange(alphabet.len(), DType::F32)));
    while written.len() < options.length {
        let recent = Variable::new([&written[written.len().saturating_sub(CONTEXT)..]]);
        let chances = no_grad(|| model(&recent, alphabet.len(), &p.eval())).slice((0, -1)).softmax(-1);
        written.push(choices.random_choice(chances, [1]).item() as i32);
    }
    println!("{}", String::from_iter(written.iter().map(|&token| alphabet[token as usize])));
    Ok(())
}

#[test]
fn a_token_changes_no_earlier_score() {
    let p = Parameters::with_seed(0);
    let [first, second] =
        [[1, 2, 3, 4, 0], [1, 2, 3, 0, 0]].map(|tokens| model(&Variable::new([tokens]), 5, &p).value());
    assert_eq!(first.slice((0, ..3)), second.slice((0, ..3)));
    assert_ne!(first.slice((0, 4)), second.slice((0, 4)));
}
