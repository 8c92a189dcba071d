//! Replays recorded NNabla cases of functions and solvers.

mod faults;
mod functions;
mod recording;
mod solvers;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use nbla_core::{Result, ensure};
use recording::{Recording, Tensors};
use serde::de::DeserializeOwned;

/// Replays recorded NNabla cases in every mode and on every layout, and lists those that fail. A case
/// whose function or solver does not exist is skipped, which is a failure too.
#[derive(Parser)]
struct Options {
    /// A folder with `functions` and `solvers` folders of `.jsonl` and `.safetensors` files
    directory: PathBuf,
    /// Replay only the files of these names, without their extension
    names: Vec<String>,
}

/// One line of a recording.
trait Case: DeserializeOwned {
    fn id(&self) -> &str;
    /// An error is a failure.
    fn replay(&self, tensors: &Tensors) -> Result<Verdict>;
}

enum Verdict {
    Passed,
    /// The function or solver does not exist.
    Skipped,
    /// The recording is shown to hold a fault of NNabla's, described here.
    Faulty(&'static str),
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    skipped: usize,
    faulty: usize,
}

impl Tally {
    fn replay<C: Case>(&mut self, folder: &Path, names: &[String]) -> Result<()> {
        for path in recording::paths(folder, names)? {
            let Recording::<C> { cases, tensors } = Recording::read(&path)?;
            for case in cases {
                let verdict = catch_unwind(AssertUnwindSafe(|| case.replay(&tensors)));
                let (count, remark) = match verdict {
                    Ok(Ok(Verdict::Passed)) => (&mut self.passed, None),
                    Ok(Ok(Verdict::Skipped)) => (&mut self.skipped, Some(("skipped", "it does not exist".into()))),
                    Ok(Ok(Verdict::Faulty(fault))) => (&mut self.faulty, Some(("NNabla fault", fault.into()))),
                    Ok(Err(error)) => (&mut self.failed, Some(("FAILED", error.message().to_owned()))),
                    Err(_) => (&mut self.failed, Some(("FAILED", "it panicked".into()))),
                };
                *count += 1;
                if let Some((label, remark)) = remark {
                    println!("{label} {}: {remark}", case.id());
                }
            }
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let Options { directory, names } = Options::parse();
    let mut tally = Tally::default();
    tally.replay::<functions::FunctionCase>(&directory.join("functions"), &names)?;
    tally.replay::<solvers::SolverCase>(&directory.join("solvers"), &names)?;
    let Tally { passed, failed, skipped, faulty } = tally;
    ensure!(passed + failed + skipped + faulty > 0, "there are no cases to replay under {}", directory.display());
    if faulty > 0 {
        println!("{faulty} hold a fault of NNabla's, and are counted apart");
    }
    println!("{passed} passed, {failed} failed, {skipped} skipped");
    Ok(if failed + skipped == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
