//! What a run keeps in its folder, and which folder it gets.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use nbla::train::RunFolder;
use nbla::{Communicator, Error, Result, ensure, error, write_atomically};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::options::Controls;

pub(crate) const CHECKPOINT: &str = "checkpoint.safetensors";
pub(crate) const MODEL: &str = "model.nnp";
pub(crate) const PARAMETERS: &str = "parameters.safetensors";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const SAMPLES: &str = "samples";
const OPTIONS: &str = "options.json";
/// The options come last, so that a half-cleared folder never has a checkpoint without them.
const RESULTS: [&str; 6] = [CHECKPOINT, MODEL, PARAMETERS, REPORT, SUMMARY, OPTIONS];
const RUNS: &str = "runs";
pub(crate) const FORMAT_VERSION: u64 = 1;

/// How a run was started.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    format_version: u64,
    trainer: String,
    pub data_fingerprint: u32,
    /// How many ranks the run last had.
    pub ranks: usize,
    pub settings: Map<String, Value>,
}

impl Record {
    pub fn new(trainer: &str, data_fingerprint: u32, settings: Map<String, Value>) -> Self {
        let ranks = Communicator::current().size();
        Self { format_version: FORMAT_VERSION, trainer: trainer.to_owned(), data_fingerprint, ranks, settings }
    }

    /// The record of the run in `folder`, or none if no run got as far as writing one.
    pub fn read(folder: &RunFolder, trainer: &str) -> Result<Option<Self>> {
        let path = folder.join(OPTIONS);
        let parse = |json: &[u8]| Self::parse(json, trainer).map_err(|cause| Error::file(&path, cause));
        // An empty file is refused here, so that no bytes mean no record.
        let json = Communicator::current().bytes_of_first_rank(|| match fs::read(&path) {
            Ok(json) => parse(&json).map(|_| json),
            Err(cause) if cause.kind() == ErrorKind::NotFound && earlier_result(folder).is_none() => Ok(Vec::new()),
            Err(cause) => Err(Error::file(&path, cause)),
        })?;
        (!json.is_empty()).then(|| parse(&json)).transpose()
    }

    pub fn write(&self, folder: &RunFolder) -> Result<()> {
        write_json(&folder.join(OPTIONS), self)
    }

    fn parse(json: &[u8], trainer: &str) -> Result<Self> {
        let json: Value = serde_json::from_slice(json).map_err(nbla::Error::caused_by)?;
        let version = &json["format_version"];
        ensure!(version == FORMAT_VERSION, "the format version is {version}; only {FORMAT_VERSION} can be read");
        let record: Self = serde_json::from_value(json).map_err(nbla::Error::caused_by)?;
        ensure!(record.trainer == trainer, "this is a run of train_{}, not of train_{trainer}", record.trainer);
        Ok(record)
    }
}

/// The folder of the run to resume.
pub(crate) fn reopen(controls: &Controls, trainer: &str) -> Result<RunFolder> {
    controls.out.as_ref().map_or_else(|| RunFolder::latest(RUNS, trainer), RunFolder::open)
}

/// A folder without an earlier run's results.
pub(crate) fn create(controls: &Controls, trainer: &str) -> Result<RunFolder> {
    let Some(path) = &controls.out else { return RunFolder::fresh(RUNS, trainer) };
    let folder = RunFolder::open(path)?;
    Communicator::current().on_first_rank(|| match earlier_result(&folder) {
        Some(_) if controls.overwrite => clear(&folder),
        Some(name) => {
            let advice = "add --resume to continue that run or --overwrite to replace it, or choose another --out";
            Err(Error::file(path, error!("an earlier run's {name} is here; {advice}")))
        }
        None => Ok(()),
    })?;
    Ok(folder)
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value).map_err(|cause| Error::file(path, cause))?;
    let write = || write_atomically(path, |file| file.write_all((json + "\n").as_bytes()));
    Communicator::current().on_first_rank(write).map(drop)
}

fn earlier_result(folder: &RunFolder) -> Option<&'static str> {
    RESULTS.into_iter().find(|name| folder.join(name).exists())
}

/// Removes what a trainer writes, and nothing else.
fn clear(folder: &RunFolder) -> Result<()> {
    let matching = |folder: &Path, matches: fn(&str) -> bool| {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        entries.filter(move |entry| entry.file_name().to_str().is_some_and(matches)).map(|entry| entry.path())
    };
    let curves = matching(folder.path(), |name| name.ends_with(".series.txt") || name == "events.out.tfevents.nbla");
    let pictures = matching(&folder.join(SAMPLES), |name| {
        name.strip_suffix(".png").is_some_and(|step| step.parse::<u64>().is_ok())
    });
    let results = RESULTS.into_iter().map(|name| folder.join(name)).filter(|path| path.exists());
    curves
        .chain(pictures)
        .chain(results)
        .try_for_each(|path| fs::remove_file(&path).map_err(|cause| Error::file(&path, cause)))
}
