//! What a folder held before a monitor's run began, which that run never takes back.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use nbla_core::{Array, Error, Result, write_atomically};

use super::{CURVE, EVENTS};
use crate::checkpoint::integers;

/// How its arrays' names start in a checkpoint.
pub(super) const PREFIX: &str = "Earlier/";

/// The length of each log file, by its name in lower case, since many file systems ignore case.
#[derive(Debug, Default)]
pub(super) struct Earlier(BTreeMap<String, u64>);

impl Earlier {
    pub fn of(folder: &Path) -> io::Result<Self> {
        let mut earlier = Self::default();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if key(&path) == EVENTS || key(&path).ends_with(CURVE) {
                earlier.include(&path);
            }
        }
        Ok(earlier)
    }

    /// Counts all that a file now has as earlier.
    pub fn include(&mut self, path: &Path) {
        self.0.extend(fs::metadata(path).ok().map(|file| (key(path), file.len())));
    }

    /// The bytes of a log file, and how many of them were there before.
    pub fn read(&self, path: &Path) -> Result<(Vec<u8>, usize)> {
        let bytes = match fs::read(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|cause| Error::file(path, cause))?,
        };
        let length = self.0.get(&key(path)).map_or(0, |&length| length.min(bytes.len() as u64) as usize);
        Ok((bytes, length))
    }

    pub fn arrays(&self) -> impl Iterator<Item = (String, Array)> {
        self.0.iter().map(|(name, &length)| (format!("{PREFIX}{name}"), Array::from([length])))
    }

    pub fn from_arrays(arrays: &[(String, Array)]) -> Result<Self> {
        let length = |(key, _): &(String, Array)| Ok((key[PREFIX.len()..].to_owned(), integers::<1>(arrays, key)?[0]));
        arrays.iter().map(length).collect::<Result<_>>().map(Self)
    }
}

fn key(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Keeps the contents of a file that is about to be replaced, as `000999.1.png` or under the next free number.
pub(super) fn set_aside(path: &Path, contents: &[u8]) -> Result<()> {
    let extension = path.extension().unwrap_or_default().display();
    let free = (1..).map(|number| path.with_extension(format!("{number}.{extension}"))).find(|other| !other.exists());
    write_atomically(free.expect("there is always a next number"), |file| file.write_all(contents))
}
