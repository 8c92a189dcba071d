//! The checksum that shows a file to be as it was written.
//!
//! It covers what the file means: the other metadata, and each array's name, dtype, shape and bytes. So a tool may lay
//! the file out anew.

use std::collections::BTreeMap;
use std::io::{self, Read};

use safetensors::tensor::TensorInfo;
use serde_json::{Value, json};

use crate::{Result, ensure};

pub(super) const KEY: &str = "nbla_checksum";
/// How the value starts. Either this or the key marks the entry, so damage to one cannot pass for its absence.
const PREFIX: &str = "nbla-crc32:";
/// So many bytes are read at a time, and summed while they are still in the cache.
const CHUNK: usize = 1 << 18;

/// Describes each array, by name.
#[derive(Default)]
pub(super) struct Checksum(BTreeMap<String, Value>);

impl Checksum {
    /// Adds an array whose bytes have this CRC-32.
    pub fn add(&mut self, name: &str, info: &TensorInfo, crc: u32) {
        self.0.insert(name.to_owned(), json!([info.dtype, info.shape, crc]));
    }

    /// The value for [`KEY`], beside the other `metadata`.
    pub fn finish(&self, metadata: &BTreeMap<String, String>) -> String {
        format!("{PREFIX}{:08x}", crc32fast::hash(json!([metadata, self.0]).to_string().as_bytes()))
    }

    /// An error unless `stored` is this sum.
    pub fn verify(&self, stored: &[(String, String)], metadata: &BTreeMap<String, String>) -> Result<()> {
        ensure!(
            stored.iter().all(|(key, value)| key == KEY && *value == self.finish(metadata)),
            "the file is damaged: its checksum does not match. If another tool has edited it, remove `{KEY}` from its \
             metadata, or read it with `nbla::safetensors::load_unchecked`"
        );
        Ok(())
    }
}

/// Takes the checksum's entry out of a file's metadata.
pub(super) fn extract(metadata: &mut BTreeMap<String, String>) -> Vec<(String, String)> {
    metadata.extract_if(.., |key, value| key == KEY || value.starts_with(PREFIX)).collect()
}

/// Sums the bytes that are read through it, if it has a hasher.
pub(super) struct Summing<R>(pub R, pub Option<crc32fast::Hasher>);

impl<R: Read> Read for Summing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(CHUNK);
        let len = self.0.read(&mut buffer[..len])?;
        self.1.iter_mut().for_each(|hasher| hasher.update(&buffer[..len]));
        Ok(len)
    }
}
