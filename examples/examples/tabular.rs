//! Trains a classifier on the columns of a CSV file.
//!
//!     cargo run --release --example tabular --features csv -- flowers.csv --label species

use std::path::PathBuf;

use clap::Parser;
use nbla::ensure;
use nbla::formats::Model;
use nbla::prelude::*;
use nbla::train::data::{Csv, Decimal};

/// Trains a classifier on the columns of a CSV file.
#[derive(Parser)]
struct Options {
    /// A CSV file with a header
    file: PathBuf,
    /// The column of classes [default: the last]
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,
    /// The columns of numbers to learn from [default: all others that have a name]
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    features: Vec<String>,
    /// Drop rows that have a missing cell, which are otherwise an error
    #[arg(long)]
    drop_missing: bool,
    /// The decimal mark [default: what the file shows]
    #[arg(long, value_parser = [".", ","])]
    decimal: Option<String>,
    /// The line that names the columns [default: what the file shows]
    #[arg(long, value_name = "NUMBER")]
    header_line: Option<usize>,
    /// Read the first line as data too. The columns are then called 1, 2 and so on
    #[arg(long, conflicts_with = "header_line")]
    without_header: bool,
    /// The line with which the data end [default: the last]
    #[arg(long, value_name = "NUMBER")]
    last_line: Option<usize>,
    /// Whether quotes enclose cells, or are plain text [default: what the file shows]
    #[arg(long)]
    quotes: Option<bool>,
    /// The model, as .onnx or .nnp. It takes the features as they are in the file
    #[arg(long, value_name = "FILE", default_value = "runs/tabular/model.onnx")]
    output: PathBuf,
    #[arg(long, default_value_t = 1000)]
    steps: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> nbla::Result<()> {
    let options = Options::parse();
    nbla::random::seed(options.seed);
    let decimal = options.decimal.map(|mark| if mark == "," { Decimal::Comma } else { Decimal::Point });
    let csv =
        options.header_line.into_iter().fold(decimal.into_iter().fold(Csv::new(), Csv::decimal), Csv::header_line);
    let csv = options.quotes.into_iter().fold(options.last_line.into_iter().fold(csv, Csv::last_line), Csv::quotes);
    let csv = if options.without_header { csv.without_header() } else { csv };
    let mut table = csv.read(&options.file)?;
    let label = options.label.or_else(|| table.columns().last().cloned()).unwrap_or_default();
    let is_label = |name: &String| name.to_lowercase() == label.trim().to_lowercase();
    let others = || table.columns().iter().filter(|name| !name.is_empty() && !is_label(name)).cloned().collect();
    let features = if options.features.is_empty() { others() } else { options.features };
    if options.drop_missing {
        table = table.drop_missing(features.iter().chain([&label]))?;
    }
    let (data, classes) = table.labelled(&features, &label)?;
    let (train, test) = data.hold_out(0.2, options.seed);
    ensure!(!features.is_empty() && !test.is_empty(), "expected at least one column of features and three rows");
    println!("{} rows; features {features:?}; classes {classes:?}", data.len());

    // The model standardises its inputs, by the statistics of the rows that it learns from.
    let [x, _] = train.all()?;
    let (mean, deviation) = (x.mean_axes([0]), x.apply(f::Var::new().axes([0])).sqrt());
    let deviation = &deviation + deviation.equal_scalar(0.0);
    println!("means {mean}");
    let model = |x: &Variable, p: &Parameters| {
        let h = pf::affine((x - &mean) / &deviation, 64, p.scope("fc1")).relu();
        let h = pf::affine(pf::dropout(h, 0.1, p), 64, p.scope("fc2")).relu();
        pf::affine(h, classes.len(), p.scope("fc3"))
    };

    let p = Parameters::new();
    let solver = Solver::new(AdamW::new(3e-3), &p).weight_decay(0.01).schedule(Schedule::cosine(options.steps as u64));
    for batch in train.shuffled_batches(64).take(options.steps) {
        let [x, t] = batch?;
        solver.minimize(model(&x, &p).softmax_cross_entropy(t).mean());
    }
    let error = test.average(1000, |[x, t]| model(&x, &p.eval()).top_n_error(t, 1))?;
    println!("test error: {:.1}% of {} rows", 100.0 * error, test.len());
    Model::of([features.len()], &p, model)?.save(&options.output)?;
    println!("Wrote {}", options.output.display());
    Ok(())
}
