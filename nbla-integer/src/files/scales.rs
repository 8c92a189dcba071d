//! `scales.json`: what a model's integers stand for. CVM's own files have no room for it.

use std::collections::HashSet;

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use nbla_core::{Error, Result, ensure, error};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Scales {
    pub input: Scale,
    /// For images, the value of a white pixel.
    pub white: Option<f64>,
    pub outputs: Vec<Scale>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Scale {
    pub name: String,
    /// The real value of the integer 1.
    pub step: f32,
}

/// It ties the files of a folder together, since they cannot be replaced all at once.
fn checksum(files: [&[u8]; 2]) -> u32 {
    static CRC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);
    let mut digest = CRC.digest();
    files.iter().for_each(|file| digest.update(file));
    digest.finalize()
}

pub fn read(text: &[u8], files: [&[u8]; 2], outputs: usize) -> Result<Scales> {
    let stored: Value = serde_json::from_slice(text).map_err(|cause| error!("this is not JSON: {cause}"))?;
    let version = &stored["format_version"];
    ensure!(*version == FORMAT_VERSION, "its `format_version` is {version}, but this nbla reads {FORMAT_VERSION}");
    ensure!(stored["checksum"] == checksum(files), "it was not saved with this `symbol` and `params`");
    let scales = Scales::deserialize(stored).map_err(Error::new)?;
    ensure!(scales.outputs.len() == outputs, "it has {} outputs, but the graph has {outputs}", scales.outputs.len());
    let mut names = HashSet::new();
    for Scale { name, step } in scales.outputs.iter().chain([&scales.input]) {
        ensure!(step.is_normal() && *step > 0.0, "the step of {name:?} is {step}, but must be positive");
        ensure!(names.insert(name), "the name {name:?} is used twice");
    }
    Ok(scales)
}

pub fn write(scales: &Scales, files: [&[u8]; 2]) -> Vec<u8> {
    let mut stored = json!(scales);
    stored["format_version"] = FORMAT_VERSION.into();
    stored["checksum"] = checksum(files).into();
    format!("{stored:#}\n").into_bytes()
}
