//! Files of cases: one JSON object to a line, and their tensors in a safetensors file beside it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use nbla_core::{Array, Error, Result, error, safetensors};
use serde::de::DeserializeOwned;

pub struct Recording<C> {
    pub cases: Vec<C>,
    pub tensors: Tensors,
}

pub struct Tensors(HashMap<String, Array>);

impl<C: DeserializeOwned> Recording<C> {
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).map_err(|cause| Error::file(path, cause))?;
        let cases = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>();
        Ok(Self {
            cases: cases.map_err(|cause| Error::file(path, cause))?,
            tensors: Tensors(safetensors::load(path.with_extension("safetensors"))?.arrays.into_iter().collect()),
        })
    }
}

impl Tensors {
    pub fn get(&self, key: &str) -> Result<&Array> {
        self.0.get(key).ok_or_else(|| error!("there is no tensor `{key}`"))
    }
}

/// The recordings in `folder`, if it exists, in order. Unless `names` is empty, only those.
pub fn paths(folder: &Path, names: &[String]) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut paths = list().map_err(|cause| Error::file(folder, cause))?;
    paths.retain(|path| {
        let named = |name: &String| path.file_stem().is_some_and(|stem| stem == name.as_str());
        path.extension().is_some_and(|extension| extension == "jsonl") && (names.is_empty() || names.iter().any(named))
    });
    paths.sort();
    Ok(paths)
}
