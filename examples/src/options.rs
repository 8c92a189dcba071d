//! The command line.

use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use nbla::{Result, ensure, error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The settings that may differ when a run is resumed. The data may have moved, and is recognised by its contents.
const CHANGEABLE: [&str; 3] = ["steps", "static", "data"];

/// A trainer's name, and its defaults.
pub struct Recipe {
    /// The program's name without `train_`, which also names its folders under `runs`.
    pub name: &'static str,
    /// What it trains, for the help and the report.
    pub title: &'static str,
    /// The default of `--steps`, which suits the embedded data.
    pub steps: u64,
    /// The default of `--batch-size`.
    pub batch_size: usize,
    /// The default of `--learning-rate`.
    pub learning_rate: f64,
}

/// Options that only one trainer has; `()` for none.
pub trait Extra: Args + Serialize + DeserializeOwned {}

impl<X: Args + Serialize + DeserializeOwned> Extra for X {}

/// The options that decide what a run computes. They are stored with it, and `--resume` reads them back.
#[derive(Args, Serialize, Deserialize)]
pub struct Settings<X: Args = ()> {
    /// A folder with MNIST's four files, or `mnist` or `fashion-mnist` to download them [default: an embedded sample]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// The number of training steps
    #[arg(long, value_name = "N", required = false)]
    pub steps: u64,
    /// The number of images in one step, for each rank under mpirun
    #[arg(long, value_name = "N", required = false, value_parser = RangedU64ValueParser::<usize>::new().range(2..))]
    pub batch_size: usize,
    /// The learning rate at the peak of its schedule
    #[arg(long, value_name = "RATE", required = false, value_parser = learning_rate, allow_negative_numbers = true)]
    pub learning_rate: f64,
    /// The seed of all that is random
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Keep the last N training images out of training, and evaluate on them instead of on the test set
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub hold_out: usize,
    /// How matrix products and convolutions may round their factors, on devices where that is faster
    #[arg(long, default_value = "f32", value_parser = ["f32", "bf16"])]
    pub precision: String,
    /// Build the step's graph once, and replay it
    #[arg(long, overrides_with = "dynamic")]
    pub r#static: bool,
    /// The trainer's own options.
    #[command(flatten)]
    #[serde(flatten)]
    pub extra: X,
}

/// The options that decide only how and where a run goes.
#[derive(Args)]
pub(crate) struct Controls {
    /// Compute each function as it is called (the default)
    #[arg(long, overrides_with = "static")]
    dynamic: bool,
    /// The number of threads [default: one for each core, which the ranks on a host share]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU16>,
    /// The folder for the results [default: a new one under `runs`]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Continue the run in --out, or else this trainer's latest under `runs`, with the options that it had
    #[arg(long)]
    pub resume: bool,
    /// Replace an earlier run's results in --out
    #[arg(long, requires = "out", conflicts_with = "resume")]
    pub overwrite: bool,
    /// The number of steps between checkpoints [default: a tenth of the run, and at least 100]
    #[arg(long, value_name = "N")]
    pub checkpoint_every: Option<NonZeroU64>,
    /// Stop with a checkpoint once N steps are done
    #[arg(long, value_name = "N")]
    pub stop_at: Option<u64>,
    /// Download `--data mnist` or `--data fashion-mnist` from under this address
    #[arg(long, value_name = "URL")]
    pub mirror: Option<String>,
}

pub(crate) struct Options<X: Args> {
    pub settings: Settings<X>,
    pub controls: Controls,
    matches: ArgMatches,
}

impl<X: Extra> Options<X> {
    /// Reads the process's arguments, and exits if they are wrong or ask for help.
    pub fn parse(recipe: &Recipe) -> Self {
        let matches =
            Controls::augment_args(Settings::<X>::augment_args(Command::new(format!("train_{}", recipe.name))))
                .about(recipe.title)
                .long_about(None)
                .version(env!("CARGO_PKG_VERSION"))
                .args_override_self(true)
                .mut_args(|argument| match argument.get_id().as_str() {
                    "steps" => argument.default_value(recipe.steps.to_string()),
                    "batch_size" => argument.default_value(recipe.batch_size.to_string()),
                    "learning_rate" => argument.default_value(recipe.learning_rate.to_string()),
                    _ => argument,
                })
                .get_matches();
        let settings = Settings::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let controls = Controls::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        Self { settings, controls, matches }
    }

    /// Takes an earlier run's settings wherever the command line gives none.
    pub fn inherit(&mut self, earlier: &Map<String, Value>) -> Result<()> {
        let mut merged = self.settings.to_json()?;
        for (name, value) in &mut merged {
            let Some(stored) = earlier.get(name) else { continue };
            if self.matches.value_source(name) == Some(ValueSource::CommandLine) {
                let (option, allowed) = (name.replace('_', "-"), CHANGEABLE.contains(&name.as_str()));
                ensure!(
                    allowed || stored == value,
                    "this run has --{option} {stored}, so it cannot resume with {value}"
                );
            } else {
                *value = stored.clone();
            }
        }
        self.settings = serde_json::from_value(merged.into()).map_err(nbla::Error::caused_by)?;
        self.settings.r#static &= !self.controls.dynamic;
        Ok(())
    }
}

impl<X: Extra> Settings<X> {
    pub(crate) fn mode(&self) -> &'static str {
        if self.r#static { "static" } else { "dynamic" }
    }

    pub(crate) fn to_json(&self) -> Result<Map<String, Value>> {
        let json = serde_json::to_value(self).and_then(serde_json::from_value);
        json.map_err(|cause| error!(cause => "cannot store the options"))
    }
}

fn learning_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (0.0..f64::INFINITY).contains(rate)).ok_or("expected a number that is not negative")
}
