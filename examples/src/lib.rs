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
use nbla::Communicator;
use nbla::train::Report;
pub use neighbours::Embedding;
use options::Options;
pub use options::{Extra, Recipe, Settings};
pub use run::{Run, Stop};

/// How many images are evaluated at a time.
pub const EVALUATION_BATCH: usize = 100;
/// The exit status of a process that Ctrl-C ended, by the shells' convention.
const INTERRUPTED: u8 = 130;

/// Runs a trainer as a program, or as one rank of it under `mpirun`.
pub fn main<X: Extra>(recipe: &Recipe, train: fn(&Run<X>) -> Result<Report, Stop>) -> ExitCode {
    let (options, mut speaker) = (Options::parse(recipe), String::new());
    let status = nbla::distributed::run(|| {
        let world = Communicator::current();
        progress::speak_if(world.rank() == 0);
        if world.size() > 1 {
            speaker = format!(" on rank {}", world.rank());
        }
        let run = Run::start(recipe, options)?;
        match nbla::with_precision(run.settings.precision.parse()?, || train(&run)) {
            Ok(report) => run.finish(&report).map(|()| ExitCode::SUCCESS),
            Err(Stop::AsAsked) => Ok(ExitCode::SUCCESS),
            Err(Stop::Interrupted) => Ok(ExitCode::from(INTERRUPTED)),
            Err(Stop::Failed(error)) => Err(error),
        }
    });
    status.unwrap_or_else(|error| {
        eprintln!("error{speaker}: {error}");
        ExitCode::FAILURE
    })
}
