//! The loop around a training step.

use std::path::PathBuf;

use nbla_core::{Error, Result, error};

use crate::Checkpoint;
use crate::distributed::collective;
use crate::interrupt::Interrupt;

/// Runs steps, and keeps a checkpoint of them: at intervals, on Ctrl-C and at the end.
///
/// ```
/// use nbla_parametric::{Initializer, Parameters, Solver, solver::Sgd};
/// use nbla_train::{Checkpoint, Outcome, Training};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("checkpoint.safetensors");
/// let parameters = Parameters::new();
/// let solver = Solver::new(Sgd::new(0.1), &parameters);
/// let mut training = Training::new(Checkpoint::new().with("model", &parameters).with("solver", &solver), path);
/// training.resume()?;
/// let outcome = training.run(100, |_step| {
///     let w = parameters.get_or_create("w", &[], &Initializer::constant(3.0), true)?;
///     let loss = &w * &w;
///     solver.minimize(&loss);
///     Ok(loss.item())
/// })?;
/// assert_eq!(outcome, Outcome::Finished);
/// # Ok::<(), nbla_core::Error>(())
/// ```
pub struct Training {
    checkpoint: Checkpoint,
    path: PathBuf,
    interval: u64,
    done: u64,
    /// The step of the checkpoint that this run last wrote or read.
    saved: Option<u64>,
    overwrites: bool,
    allows_new_layers: bool,
}

/// Why [`Training::run`] returned. Either way, the checkpoint is up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "after an interruption, the program should stop"]
pub enum Outcome {
    /// All the steps are done.
    Finished,
    /// The process got Ctrl-C, SIGTERM or SIGHUP.
    Interrupted,
}

impl Training {
    /// A loop at step 0 that saves `checkpoint` to `path` every 1,000 steps.
    pub fn new(checkpoint: Checkpoint, path: impl Into<PathBuf>) -> Self {
        Self {
            checkpoint,
            path: path.into(),
            interval: 1000,
            done: 0,
            saved: None,
            overwrites: false,
            allows_new_layers: false,
        }
    }

    /// Sets the number of steps between checkpoints. With 0, they are written only when the loop ends.
    #[must_use]
    pub fn checkpoint_every(self, steps: u64) -> Self {
        Self { interval: steps, ..self }
    }

    /// Lets the run replace a checkpoint that it was not resumed from, which is otherwise an error.
    #[must_use]
    pub fn overwrite(self) -> Self {
        Self { overwrites: true, ..self }
    }

    /// Lets a resumed run make new parameters while stored ones are unused. That is otherwise an error, since it is
    /// what a renamed layer looks like.
    #[must_use]
    pub fn allow_new_layers(self) -> Self {
        Self { allows_new_layers: true, ..self }
    }

    /// Continues from the checkpoint's file, if there is one, and returns the number of steps done.
    pub fn resume(&mut self) -> Result<u64> {
        if collective::exists("Training::resume", &self.path)? {
            self.done = self.checkpoint.resume(&self.path)?;
            self.saved = Some(self.done);
        }
        Ok(self.done)
    }

    /// The number of steps done.
    pub fn steps_done(&self) -> u64 {
        self.done
    }

    /// Calls `step` with the number of each step, from 0, until `steps` are done in all.
    ///
    /// `step` returns its loss. If that is not finite, the result is an error and the last checkpoint stays. The first
    /// Ctrl-C lets the present step finish; another, over a second later, ends the process at once. The program's own
    /// signal handlers are back when this returns. Among several ranks, a signal or such a loss on any one stops them
    /// all after the same step.
    pub fn run(&mut self, steps: u64, mut step: impl FnMut(u64) -> Result<f64>) -> Result<Outcome> {
        let interrupt = Interrupt::listen()?;
        if self.saved.is_none() && !self.overwrites && collective::exists("Training::run", &self.path)? {
            return Err(Error::file(
                &self.path,
                "an earlier run's checkpoint is here; call `resume` or `overwrite` first",
            ));
        }
        let agree = |loss: f64| -> Result<(f64, bool)> {
            let all = collective::gather("Training::run", [loss, interrupt.happened().into()])?;
            let stray = all.iter().map(|[loss, _]| *loss).find(|loss| !loss.is_finite());
            Ok((stray.unwrap_or(loss), all.iter().any(|[_, interrupted]| *interrupted > 0.0)))
        };
        let mut interrupted = false;
        while self.done < steps && !interrupted {
            let loss;
            (loss, interrupted) = agree(step(self.done)?)?;
            if !loss.is_finite() {
                return Err(self.halted(
                    error!(NotFinite: "the loss is {loss} at step {}; a lower learning rate may help", self.done),
                ));
            }
            if !self.allows_new_layers {
                let advice = |cause: Error| {
                    cause
                        .reworded(|why| format!("{why} If that is intended, call `allow_new_layers` on the `Training`"))
                };
                self.checkpoint.check_restored().map_err(|cause| self.halted(advice(cause)))?;
            }
            self.done += 1;
            if self.done.is_multiple_of(self.interval) {
                self.save()?;
            }
        }
        self.save()?;
        Ok(if agree(0.0)?.1 { Outcome::Interrupted } else { Outcome::Finished })
    }

    fn save(&mut self) -> Result<()> {
        if self.saved != Some(self.done) {
            self.checkpoint.save(&self.path, self.done).map_err(|cause| self.halted(cause))?;
            self.saved = Some(self.done);
        }
        Ok(())
    }

    fn halted(&self, cause: Error) -> Error {
        match self.saved {
            Some(step) => cause
                .reworded(|why| format!("{why}\nthe last good checkpoint, of step {step}, is {}", self.path.display())),
            None => cause,
        }
    }
}
