//! A model's folder: CVM's `symbol` and `params`, and the scales of a quantised model.

mod params;

mod scales;
mod symbol;

use std::path::Path;
use std::{fs, io};

use nbla_core::{Error, Replacement, Result, ensure};

pub use scales::{Scale, Scales};

use crate::graph::Graph;

const SYMBOL: &str = "symbol";
const PARAMS: &str = "params";
const SCALES: &str = "scales.json";

const MAX_NODES: usize = 100_000;
const MAX_TEXT: u64 = 16 << 20;
const MAX_PARAMS: u64 = 1 << 30;

fn check_length(length: u64, most: u64) -> Result<()> {
    ensure!(length <= most, "it has {length} bytes, but may have {} MiB", most >> 20);
    Ok(())
}

/// The contents of an integer model's files.
#[derive(Clone, Debug, PartialEq)]
pub struct Files<B = Vec<u8>> {
    /// CVM's `symbol`.
    pub symbol: B,
    /// CVM's `params`.
    pub params: B,
    /// `scales.json`, if the model was quantised here. Without it, the model takes and gives integers.
    pub scales: Option<B>,
}

/// The model in these files. Errors name them as if they were in `folder`.
pub fn decode(folder: &Path, files: &Files<impl AsRef<[u8]>>) -> Result<(Graph, Option<Scales>)> {
    let (symbol, params) = (files.symbol.as_ref(), files.params.as_ref());
    let parameters = check_length(params.len() as u64, MAX_PARAMS).and_then(|()| params::read(params));
    let parameters = parameters.map_err(|cause| Error::file(folder.join(PARAMS), cause))?;
    let graph = check_length(symbol.len() as u64, MAX_TEXT).and_then(|()| symbol::read(symbol, parameters));
    let graph = graph.map_err(|cause| Error::file(folder.join(SYMBOL), cause))?;
    let scales = files.scales.as_ref().map(|text| {
        check_length(text.as_ref().len() as u64, MAX_TEXT)?;
        scales::read(text.as_ref(), [symbol, params], &graph)
    });
    Ok((graph, scales.transpose().map_err(|cause| Error::file(folder.join(SCALES), cause))?))
}

pub fn encode(graph: &Graph, scales: Option<&Scales>) -> Files {
    let (symbol, params) = (symbol::write(graph), params::write(graph));
    Files { scales: scales.map(|scales| scales::write(scales, [&symbol, &params])), symbol, params }
}

fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let run = || {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "this is not a file");
        check_length(metadata.len(), most)?;
        Ok(fs::read(path)?)
    };
    run().map_err(|cause: Error| Error::file(path, cause))
}

pub fn load(folder: &Path) -> Result<(Graph, Option<Scales>)> {
    let (symbol, params) = (read(&folder.join(SYMBOL), MAX_TEXT)?, read(&folder.join(PARAMS), MAX_PARAMS)?);
    let path = folder.join(SCALES);
    let is_absent = path.symlink_metadata().is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound);
    let scales = (!is_absent).then(|| read(&path, MAX_TEXT)).transpose()?;
    decode(folder, &Files { symbol, params, scales })
}

/// Nothing in `folder` is replaced until all the new files are on the disk.
pub fn save(folder: &Path, Files { symbol, params, scales }: &Files) -> Result<()> {
    // This is replaced first. It does not match the other two until they follow, so a crash in between is noticed.
    let guard = scales.as_deref().unwrap_or(b"This folder is being written.\n");
    let files = [(SCALES, guard, MAX_TEXT), (PARAMS, params, MAX_PARAMS), (SYMBOL, symbol, MAX_TEXT)].into_iter();
    let written = files.map(|(name, bytes, most)| {
        // A file that `load` would refuse must not replace one that it reads.
        check_length(bytes.len() as u64, most).map_err(|cause| Error::file(folder.join(name), cause))?;
        Replacement::write(&folder.join(name), |file| file.write_all(bytes))
    });
    written.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Replacement::commit)?;
    match scales {
        Some(_) => Ok(()),
        None => fs::remove_file(folder.join(SCALES)).map_err(|cause| Error::file(folder.join(SCALES), cause)),
    }
}
