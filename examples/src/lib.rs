//! The harness that the six trainers share: options, data, the run's folder, the loop, and its results.
//!
//! A trainer gives [`main`] a [`Recipe`] and a function. That function builds its model and step from the [`Run`],
//! calls [`Run::train`], and adds its pictures to the report.

mod classifier;
mod data;
mod folder;
mod judge;
mod metric;
mod neighbours;
mod options;
mod progress;
pub mod resnet18;
mod run;

use std::process::ExitCode;

pub use classifier::{error_rate, show_misread};
pub use judge::Judge;
pub use metric::Metric;
use nbla::train::Report;
pub use neighbours::Embedding;
use options::Options;
pub use options::{Extra, Recipe, Settings};
pub use run::{Run, Stop};

/// How many images are evaluated at a time.
pub const EVALUATION_BATCH: usize = 100;
/// The exit status of a process that Ctrl-C ended, by the shells' convention.
const INTERRUPTED: u8 = 130;

/// Runs a trainer as a program.
pub fn main<X: Extra>(recipe: &Recipe, train: fn(&Run<X>) -> Result<Report, Stop>) -> ExitCode {
    let result = Run::start(recipe, Options::parse(recipe)).map_err(Stop::from).and_then(|run| {
        let report = nbla::with_precision(run.settings.precision.parse()?, || train(&run))?;
        Ok(run.finish(&report)?)
    });
    match result {
        Ok(()) | Err(Stop::AsAsked) => ExitCode::SUCCESS,
        Err(Stop::Interrupted) => ExitCode::from(INTERRUPTED),
        Err(Stop::Failed(error)) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Compiles the program in the training guide.
#[cfg(doctest)]
#[doc = include_str!("../../docs/training.md")]
struct TrainingGuide;

/// Compiles the programs in the guide to files.
#[cfg(all(doctest, feature = "images"))]
#[doc = include_str!("../../docs/files.md")]
struct FilesGuide;
