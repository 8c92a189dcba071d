//! What a run shows while it goes: a bar on a terminal, and plain lines otherwise.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::Metric;

/// How many plain lines of losses a whole run prints.
const LINES: u64 = 20;

static SPEAKS: AtomicBool = AtomicBool::new(true);

/// Says whether this process prints at all. Of several ranks, one does.
pub(crate) fn speak_if(condition: bool) {
    SPEAKS.store(condition, Ordering::Relaxed);
}

/// Prints a line. A reader that has gone away, as `head` does, is no reason to lose the run.
pub(crate) fn say(line: impl Display) {
    if SPEAKS.load(Ordering::Relaxed) {
        let _ = writeln!(io::stdout(), "{line}");
    }
}

pub(crate) struct Progress {
    bar: ProgressBar,
    steps: u64,
}

impl Progress {
    pub fn new(done: u64, steps: u64) -> Self {
        // `mpirun` gives each rank a terminal, even when its own output goes to a file.
        let is_watched = io::stdout().is_terminal() && nbla::launched_ranks() == 1;
        let target = if is_watched { ProgressDrawTarget::stdout() } else { ProgressDrawTarget::hidden() };
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len}  {msg}  {eta} left").expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(steps), target).with_style(style).with_position(done);
        bar.reset_eta();
        Self { bar: bar.with_finish(ProgressFinish::AndClear), steps }
    }

    pub fn losses(&self, done: u64, losses: &[(&str, f64)]) {
        let text = || losses.iter().map(|(name, value)| format!("{name} {value:.4}")).collect::<Vec<_>>().join(", ");
        if !self.bar.is_hidden() {
            self.bar.set_position(done);
            self.bar.set_message(text());
        } else if done.is_multiple_of(self.steps.div_ceil(LINES)) {
            self.line(done, &text());
        }
    }

    pub fn metrics(&self, done: u64, metrics: &[Metric]) {
        let texts: Vec<_> = metrics.iter().map(|metric| format!("{} {metric}", metric.name)).collect();
        self.line(done, &texts.join(", "));
    }

    fn line(&self, done: u64, text: &str) {
        let width = self.steps.to_string().len();
        self.bar.suspend(|| say(format_args!("step {done:>width$}/{}  {text}", self.steps)));
    }
}
