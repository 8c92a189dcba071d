//! The checksum that shows a file to be as it was written.
//!
//! It covers what the file means: the other metadata, and each array's name, dtype, shape and bytes. So a tool may lay
//! the file out anew.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::OnceLock;

use crc32fast::Hasher;
use nbla_cpu::threads;
use safetensors::tensor::TensorInfo;
use serde_json::{Value, json};

use crate::{Result, ensure};

pub(super) const KEY: &str = "nbla_checksum";
/// How the value starts. Either this or the key marks the entry, so damage to one cannot pass for its absence.
const PREFIX: &str = "nbla-crc32:";
/// So many bytes are read at a time, and summed while they are still in the cache.
const CHUNK: usize = 1 << 19;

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

/// Fills `target` from `start` on, with all threads, and gives its CRC-32 if that is `wanted`.
pub(super) fn read_summed(file: &File, start: u64, target: &mut [u8], wanted: bool) -> io::Result<u32> {
    let parts = Vec::from_iter(target.chunks(CHUNK).map(|_| OnceLock::new()));
    threads::for_each_chunk(target, CHUNK, |number, chunk| {
        let mut sum = Hasher::new();
        let read = read_at(file, start + (number * CHUNK) as u64, chunk);
        sum.update(if wanted { chunk } else { &[] });
        _ = parts[number].set(read.map(|()| sum));
    });
    let mut whole = Hasher::new();
    parts.into_iter().filter_map(OnceLock::into_inner).try_for_each(|part| part.map(|part| whole.combine(&part)))?;
    Ok(whole.finalize())
}

#[cfg(unix)]
fn read_at(file: &File, start: u64, target: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, target, start)
}

/// Elsewhere a read moves the file's one position, so threads take turns.
#[cfg(not(unix))]
fn read_at(mut file: &File, start: u64, target: &mut [u8]) -> io::Result<()> {
    use std::io::{Read, Seek};
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = crate::lock(&TURN);
    file.seek(io::SeekFrom::Start(start)).and_then(|_| file.read_exact(target))
}
