//! `scales.json`: what a model's integers stand for. CVM's own files have no room for it.

use std::collections::HashSet;

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use nbla_core::{Array, Error, Result, ensure, error};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::graph::Graph;

const FORMAT_VERSION: u64 = 2;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Scales {
    pub input: Scale,
    /// For images, the value of a white pixel.
    pub white: Option<f64>,
    pub outputs: Vec<Scale>,
}

impl Scales {
    /// An error unless these can be the scales of `graph`.
    pub fn check(&self, graph: &Graph) -> Result<()> {
        let (own, needed, mut names) = (self.outputs.len(), graph.outputs.len(), HashSet::new());
        ensure!(own == needed, "it has {own} outputs, but the graph has {needed}");
        for (scale, &value) in self.outputs.iter().zip(&graph.outputs).chain([(&self.input, &graph.input)]) {
            scale.check(&graph.types[value].shape)?;
            ensure!(names.insert(&scale.name), "the name {:?} is used twice", scale.name);
        }
        Ok(())
    }
}

/// The integer `q` stands for `q * step + offset`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Scale {
    pub name: String,
    /// That of the steps and of the offsets, which broadcast to the value's.
    pub shape: Vec<usize>,
    pub steps: Vec<f32>,
    pub offsets: Vec<f32>,
}

impl Scale {
    /// The step, if all elements have the same one, and no offset.
    pub fn step(&self) -> Option<f32> {
        (self.steps.len() == 1 && self.offsets == [0.0]).then(|| self.steps[0])
    }

    /// The steps and the offsets.
    pub fn arrays(&self) -> [Array; 2] {
        [&self.steps, &self.offsets].map(|numbers| Array::from_slice(&self.shape, numbers))
    }

    /// An error unless this can be the scale of a value of the shape `whole`.
    fn check(&self, whole: &[usize]) -> Result<()> {
        let Self { name, shape, steps, offsets } = self;
        let mut sizes = shape.iter().rev().zip(whole.iter().rev());
        let fits = shape.len() <= whole.len() && sizes.all(|(&own, &size)| own == 1 || own == size);
        ensure!(fits, "the steps of {name:?} have the shape {shape:?}, which does not broadcast to {whole:?}");
        let count: usize = shape.iter().product();
        ensure!([steps.len(), offsets.len()] == [count; 2], "{name:?} must have {count} steps, and as many offsets");
        for (step, offset) in steps.iter().zip(offsets) {
            ensure!(
                step.is_normal() && *step > 0.0,
                "a step of {name:?} is {step}, but must be positive and fit `f32`"
            );
            ensure!(offset.is_finite(), "an offset of {name:?} does not fit `f32`");
        }
        Ok(())
    }
}

/// It ties the files of a folder together, since they cannot be replaced all at once.
fn checksum(files: [&[u8]; 2]) -> u32 {
    static CRC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);
    let mut digest = CRC.digest();
    files.iter().for_each(|file| digest.update(file));
    digest.finalize()
}

/// Version 1 has one `step` for each value, and no offset.
fn upgrade(scale: &mut Value) {
    if let Some(step) = scale.get("step").cloned() {
        (scale["shape"], scale["steps"], scale["offsets"]) = (json!([]), json!([step]), json!([0]));
    }
}

pub fn read(text: &[u8], files: [&[u8]; 2], graph: &Graph) -> Result<Scales> {
    let mut stored: Value = serde_json::from_slice(text).map_err(|cause| error!(cause => "this is not JSON"))?;
    let version = &stored["format_version"];
    let is_known = matches!(version.as_u64(), Some(1..=FORMAT_VERSION));
    ensure!(is_known, "its `format_version` is {version}, but this nbla reads 1 to {FORMAT_VERSION}");
    ensure!(stored["checksum"] == checksum(files), "it was not saved with this `symbol` and `params`");
    if *version == 1 {
        upgrade(&mut stored["input"]);
        stored["outputs"].as_array_mut().into_iter().flatten().for_each(upgrade);
    }
    let scales = Scales::deserialize(stored).map_err(Error::caused_by)?;
    scales.check(graph)?;
    Ok(scales)
}

pub fn write(scales: &Scales, files: [&[u8]; 2]) -> Vec<u8> {
    let mut stored = json!(scales);
    stored["format_version"] = FORMAT_VERSION.into();
    stored["checksum"] = checksum(files).into();
    format!("{stored:#}\n").into_bytes()
}
