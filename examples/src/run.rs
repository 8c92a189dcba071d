//! One run of a trainer, from its options to its results.

use std::time::Instant;

use nbla::formats::{Model, Port};
use nbla::prelude::*;
use nbla::train::data::ShuffledBatches;
use nbla::{Error, Result, alone, ensure, random};
use serde_json::{Map, json};

use crate::data::Data;
use crate::folder::{self, CHECKPOINT, FORMAT_VERSION, MODEL, PARAMETERS, REPORT, Record, SAMPLES, SUMMARY};
use crate::metric::Unit;
use crate::options::{Controls, Options};
use crate::progress::{Progress, say};
use crate::{Extra, Metric, Recipe, Settings};

/// How many points a curve of losses has, at least.
const POINTS: u64 = 200;

/// Why a trainer ended without a report.
pub enum Stop {
    /// `--stop-at` was reached.
    AsAsked,
    /// The user pressed Ctrl-C.
    Interrupted,
    /// Something went wrong.
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// All that a trainer is given.
pub struct Run<X: Extra = ()> {
    /// The options.
    pub settings: Settings<X>,
    /// The model's parameters, which go into each checkpoint and into `parameters.safetensors`.
    pub parameters: Parameters,
    /// The log of curves and pictures.
    pub monitor: Monitor,
    name: &'static str,
    title: &'static str,
    controls: Controls,
    data: Data,
    folder: RunFolder,
}

impl<X: Extra> Run<X> {
    pub(crate) fn start(&Recipe { name, title, .. }: &Recipe, mut options: Options<X>) -> Result<Self> {
        let reopened = options.controls.resume.then(|| folder::reopen(&options.controls, name)).transpose()?;
        let earlier = reopened.as_ref().map(|folder| Record::read(folder, name)).transpose()?.flatten();
        if let Some(earlier) = &earlier {
            options.inherit(&earlier.settings)?;
        }
        let Options { mut settings, controls, .. } = options;

        let data = Data::load(settings.data.as_deref(), settings.hold_out, controls.mirror.as_deref())?;
        let (batch_size, images) = (settings.batch_size, data.train.len());
        ensure!(batch_size <= images, "--batch-size {batch_size} is more than the {images} training images");
        let world = Communicator::current();
        let (ranks, combined) = (world.size(), batch_size * world.size());
        ensure!(combined <= images, "{ranks} ranks take {combined} images in a step, but there are only {images}");
        world.expect_same(&format!("{images} images whose labels have the checksum {}", data.fingerprint()))?;
        let same_data = earlier.as_ref().is_none_or(|earlier| earlier.data_fingerprint == data.fingerprint());
        ensure!(same_data, "this run was started on other data than the {}", data.describe());
        settings.data.clone_from(&data.folder);

        let folder = reopened.map_or_else(|| folder::create(&controls, name), Ok)?;
        if let Some(threads) = controls.threads {
            nbla::set_threads(threads.get().into());
        }
        random::seed(settings.seed);
        say(format_args!(
            "{title}: {} steps in {} mode, into {}",
            settings.steps,
            settings.mode(),
            folder.path().display()
        ));
        say(format_args!("Data: {}", data.describe()));
        if ranks > 1 {
            say(format_args!("Ranks: {ranks}, each with {batch_size} images in a step; threads: {}", nbla::threads()));
        }
        // A run that was killed before its first checkpoint starts its curves again.
        let monitor = Monitor::new(&folder)?.interval(settings.steps / POINTS);
        let monitor = if earlier.is_some() { monitor.overwrite() } else { monitor };
        if let Some(Record { ranks: before, .. }) = earlier.filter(|earlier| earlier.ranks != ranks) {
            say(format_args!(
                "The number of ranks was {before}, so a step had {} images; it now has {combined}",
                batch_size * before
            ));
        }
        Ok(Self { settings, parameters: Parameters::new(), monitor, name, title, controls, data, folder })
    }

    /// The images to learn from.
    pub fn training_images(&self) -> &LabelledImages {
        &self.data.train
    }

    /// The images to evaluate on: the test set, or those of `--hold-out`.
    pub fn test_images(&self) -> &LabelledImages {
        &self.data.test
    }

    /// The training images in shuffled batches of `--batch-size`.
    pub fn batches(&self) -> ShuffledBatches<LabelledImages> {
        self.data.train.shuffled_batches(self.settings.batch_size)
    }

    /// A solver whose rate rises over the first twentieth of the run, and then falls along a cosine to zero.
    pub fn solver(&self, rule: impl Rule, parameters: &Parameters) -> Solver {
        let steps = self.settings.steps;
        Solver::new(rule, parameters).schedule(Schedule::cosine(steps).linear_warmup(steps / 20))
    }

    /// A training step in the mode that the options ask for.
    pub fn step<'a, const N: usize, const M: usize>(
        &self,
        body: impl FnMut([Variable; N]) -> [Variable; M] + 'a,
    ) -> Step<'a, N, M> {
        Step::new(body).auto_forward(!self.settings.r#static)
    }

    /// Logs a grid of generated images, for [`samples`](Self::samples) and TensorBoard.
    pub fn log_samples(&self, step: u64, samples: &Picture) -> Result<()> {
        self.monitor.picture(SAMPLES, step, samples)
    }

    /// The grids that were logged, each with a caption that gives its step.
    pub fn samples(&self) -> impl Iterator<Item = (String, Picture)> {
        self.monitor.pictures(SAMPLES).into_iter().map(|(step, picture)| (format!("after {} steps", step + 1), picture))
    }

    /// Trains, saves the parameters and the summary, and returns a report with the metrics and the curves.
    ///
    /// `checkpoint` has the trainer's solvers and data positions. `step` trains on one batch and returns the `losses`.
    /// `evaluate` runs ten times, the last at the end, and is told the number of the step just done.
    pub fn train<const N: usize>(
        &self,
        checkpoint: Checkpoint,
        losses: [&str; N],
        mut step: impl FnMut() -> Result<[Array; N]>,
        evaluate: impl Fn(u64) -> Result<Vec<Metric>>,
    ) -> Result<Report, Stop> {
        let (started, steps) = (Instant::now(), self.settings.steps);
        let tenth = steps.div_ceil(10).max(100);
        let checkpoint = checkpoint.with("model", &self.parameters).with("monitor", &self.monitor);
        let interval = self.controls.checkpoint_every.map_or(tenth, Into::into);
        let mut training = Training::new(checkpoint, self.folder.join(CHECKPOINT)).checkpoint_every(interval);
        let resumed_at = if self.controls.resume { self.resume(&mut training)? } else { 0 };
        // Only now, so that a resume that is refused leaves the stored options as they were.
        Record::new(self.name, self.data.fingerprint(), self.settings.to_json()?).write(&self.folder)?;

        let progress = Progress::new(resumed_at, steps);
        let measure = |done: u64| -> Result<Vec<Metric>> {
            let index = done.saturating_sub(1);
            // A stream of its own keeps evaluation from changing what training draws.
            let mut metrics = random::with_seed(!self.settings.seed, || no_grad(|| evaluate(index)))?;
            for metric in &mut metrics {
                metric.name = metric.name.replace("test", self.data.split);
                self.monitor.record(&metric.name, index, metric.value)?;
            }
            progress.metrics(done, &metrics);
            Ok(metrics)
        };
        let outcome = training.run(self.controls.stop_at.map_or(steps, |limit| limit.min(steps)), |index| {
            let all = Communicator::current().all_gather_numbers(step()?.map(|loss| loss.item()))?;
            let mean = |which: usize| all.iter().map(|losses| losses[which]).sum::<f64>() / all.len() as f64;
            let values: Vec<_> = losses.into_iter().zip((0..N).map(mean)).collect();
            alone(|| values.iter().try_for_each(|&(name, value)| self.monitor.add(name, index, value)))?;
            let done = index + 1;
            progress.losses(done, &values);
            if done.is_multiple_of(tenth) && done < steps {
                measure(done)?;
            }
            Ok(values.iter().map(|(_, value)| value).sum())
        })?;
        if outcome == Outcome::Interrupted || training.steps_done() < steps {
            drop(progress);
            let (done, folder) = (training.steps_done(), self.folder.path().display());
            let ranks = Communicator::current().size();
            let launcher = if ranks > 1 { format!("mpirun -n {ranks} ") } else { String::new() };
            say(format_args!(
                "Stopped after step {done}. To continue: {launcher}train_{} --resume --out {folder}",
                self.name
            ));
            return Err(if outcome == Outcome::Interrupted { Stop::Interrupted } else { Stop::AsAsked });
        }

        self.monitor.flush()?;
        let metrics = measure(steps)?;
        let seconds = started.elapsed().as_secs_f64();
        self.parameters.save(self.folder.join(PARAMETERS))?;
        self.write_summary(&metrics, seconds, resumed_at)?;
        Ok(self.report(&losses, &metrics, seconds, resumed_at))
    }

    /// Writes `model.nnp` for a model of images.
    pub fn save_model(&self, model: impl Fn(&Variable, &Parameters) -> Variable) -> Result<()> {
        let [height, width] = self.training_images().size();
        self.save_model_of(Port::batched("x", [1, height, width]).white(1.0), model)
    }

    /// Writes `model.nnp` for a model of any `input`.
    pub fn save_model_of(&self, input: Port, model: impl Fn(&Variable, &Parameters) -> Variable) -> Result<()> {
        let save =
            || Model::trace([input], ["y"], &self.parameters, |[x], p| [model(&x, p)])?.save(self.folder.join(MODEL));
        Communicator::current().on_first_rank(save).map(drop)
    }

    pub(crate) fn finish(&self, report: &Report) -> Result<()> {
        report.save(self.folder.join(REPORT))?;
        say(format_args!("Wrote {MODEL}, {PARAMETERS}, {SUMMARY} and {REPORT} to {}", self.folder.path().display()));
        Ok(())
    }

    fn resume(&self, training: &mut Training) -> Result<u64> {
        let (done, steps) = (training.resume()?, self.settings.steps);
        ensure!(done <= steps, "this run has already done {done} steps, which is more than --steps {steps}");
        match done {
            0 => say("There is no progress to resume from, so the run starts at its first step"),
            _ => say(format_args!("Resuming after step {done}")),
        }
        Ok(done)
    }

    fn write_summary(&self, metrics: &[Metric], seconds: f64, resumed_at: u64) -> Result<()> {
        let summary = json!({
            "format_version": FORMAT_VERSION,
            "trainer": self.name,
            "mode": self.settings.mode(),
            "data": self.data.describe(),
            "seed": self.settings.seed,
            "ranks": Communicator::current().size(),
            "steps": self.settings.steps,
            "resumed_at": resumed_at,
            "seconds": seconds,
            "metrics": metrics.iter().map(Metric::to_json).collect::<Map<_, _>>(),
        });
        folder::write_json(&self.folder.join(SUMMARY), &summary)
    }

    fn report(&self, losses: &[&str], metrics: &[Metric], seconds: f64, resumed_at: u64) -> Report {
        let Settings { steps, batch_size, learning_rate, seed, .. } = self.settings;
        let mut report = Report::new(self.title);
        for metric in metrics {
            report.result(&metric.name, metric);
        }
        report.fact("data", self.data.describe()).fact("steps", steps).fact("batch size", batch_size);
        report.fact("learning rate", learning_rate).fact("seed", seed).fact("mode", self.settings.mode());
        if let ranks @ 2.. = Communicator::current().size() {
            report.fact("ranks", ranks);
        }
        let since = if resumed_at > 0 { format!(" since step {resumed_at}") } else { String::new() };
        report.fact("time", format_args!("{seconds:.1} s{since}"));

        report.chart("Training", &self.monitor.chart(losses).logarithmic());
        let plotted = metrics.iter().filter(|metric| metric.unit != Unit::Count).map(|metric| &metric.name);
        report.chart("Evaluation", &self.monitor.chart(plotted));
        report
    }
}
