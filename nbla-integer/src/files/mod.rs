//! A model's folder: CVM's `symbol` and `params`, and the scales of a quantised model.

mod params;
mod scales;
mod symbol;

use std::path::Path;
use std::{fs, io};

use nbla_core::{Error, Result, ensure, write_atomically};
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

/// The graph in these contents of the two files. Errors name the files as if they were in `folder`.
pub fn decode(folder: &Path, symbol: &[u8], params: &[u8]) -> Result<Graph> {
    let parameters = check_length(params.len() as u64, MAX_PARAMS).and_then(|()| params::read(params));
    let parameters = parameters.map_err(|cause| Error::file(folder.join(PARAMS), cause))?;
    let graph = check_length(symbol.len() as u64, MAX_TEXT).and_then(|()| symbol::read(symbol, parameters));
    graph.map_err(|cause| Error::file(folder.join(SYMBOL), cause))
}

/// The contents of `symbol` and `params`.
pub fn encode(graph: &Graph) -> [Vec<u8>; 2] {
    [symbol::write(graph), params::write(graph)]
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
    let (graph, path) = (decode(folder, &symbol, &params)?, folder.join(SCALES));
    if path.symlink_metadata().is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound) {
        return Ok((graph, None));
    }
    let scales = scales::read(&read(&path, MAX_TEXT)?, [&symbol, &params], graph.outputs.len());
    Ok((graph, Some(scales.map_err(|cause| Error::file(path, cause))?)))
}

pub fn save(folder: &Path, graph: &Graph, scales: Option<&Scales>) -> Result<()> {
    let [symbol, params] = encode(graph);
    let write = |name, bytes: &[u8]| write_atomically(folder.join(name), |file| file.write_all(bytes));
    // While the other two are replaced, `scales.json` does not match them, so a folder left half written is refused.
    write(
        SCALES,
        &scales.map_or(b"This folder is being written.\n".into(), |own| scales::write(own, [&symbol, &params])),
    )?;
    write(PARAMS, &params)?;
    write(SYMBOL, &symbol)?;
    match scales {
        Some(_) => Ok(()),
        None => fs::remove_file(folder.join(SCALES)).map_err(|cause| Error::file(folder.join(SCALES), cause)),
    }
}
