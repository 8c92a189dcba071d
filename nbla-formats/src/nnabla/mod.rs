//! NNabla's files: `.nnp` archives, `.nntxt` networks, and `.protobuf` and `.h5` parameters.

mod export;
mod fields;
mod function;
#[cfg(feature = "hdf5")]
mod hdf5;
mod import;
pub(crate) mod parameters;
mod text_format;
mod wire_format;

use std::io::{self, Read};
use std::path::Path;

pub(crate) use export::export;
use nbla_core::{Error, Result, ensure, error};
use serde_json::Value;
use text_format::Message;

use crate::path::{extension, read_file};
use crate::{Arrays, Network, archive};

/// The longest text of networks, in bytes.
const MAX_TEXT: u64 = 16 << 20;
/// The member that says what NNabla's format cannot. NNabla passes over it.
const NOTES: &str = "nbla.json";
const NOTES_VERSION: u64 = 1;

/// Reads the executor or network `name`, or else the first, and the parameters that the file has.
pub(crate) fn read(path: &Path, name: Option<&str>) -> Result<(Network, Arrays)> {
    let Contents { text, notes, mut parameters } = contents(path)?;
    let mut run = || {
        let root = Message::parse(&text).map_err(|cause| error!("the network's text, {cause}"))?;
        parameters.merge(parameters::from_text(&root)?);
        let mut network = import::network(&root, name)?;
        for input in &mut network.inputs {
            input.white = notes["white"][&input.name].as_f64();
        }
        network.parameters.iter_mut().for_each(|own| own.trainable &= !parameters.fixed.contains(&own.name));
        network.constants = parameters.constants();
        Ok(network)
    };
    let network = run().map_err(|cause: Error| Error::file(path, cause.message()))?;
    Ok((network, parameters))
}

/// Reads the parameters of an `.nnp` or `.nntxt` file, whatever its networks hold.
pub(crate) fn read_parameters(path: &Path) -> Result<Arrays> {
    let Contents { text, mut parameters, .. } = contents(path)?;
    let written = Message::parse(&text).map_err(|cause| error!("the network's text, {cause}"));
    let written = written.and_then(|root| parameters::from_text(&root));
    parameters.merge(written.map_err(|cause| Error::file(path, cause))?);
    Ok(parameters)
}

#[derive(Default)]
struct Contents {
    text: String,
    notes: Value,
    parameters: Arrays,
}

impl Contents {
    fn add_text(&mut self, reader: &mut dyn Read, len: u64) -> Result<()> {
        ensure!(self.text.len() as u64 + len <= MAX_TEXT, "networks may have at most {MAX_TEXT} bytes of text");
        self.text += &io::read_to_string(reader.take(len))?;
        self.text.push('\n');
        Ok(())
    }
}

fn contents(path: &Path) -> Result<Contents> {
    read_file(path, |mut file, len| {
        let mut contents = Contents::default();
        match extension(path).as_str() {
            "nntxt" | "prototxt" => contents.add_text(&mut file, len)?,
            "nnp" => archive::read(&file, len, |member, bytes| {
                match extension(&member.name).as_str() {
                    "nntxt" | "prototxt" => contents.add_text(bytes, member.len)?,
                    "protobuf" => contents.parameters.merge(parameters::from_protobuf(bytes, member.len)?),
                    "h5" => contents.parameters.merge(parameters::from_hdf5(path, member.offset, member.len, bytes)?),
                    _ if member.name == NOTES => {
                        contents.notes = serde_json::from_reader(bytes.take(1 << 20)).map_err(Error::new)?;
                        let version = &contents.notes["format_version"];
                        ensure!(*version == NOTES_VERSION, "it has format version {version}, not {NOTES_VERSION}");
                    }
                    _ => {}
                }
                Ok(())
            })?,
            _ => return Err(error!("a network is read from an .nnp or .nntxt file")),
        }
        Ok(contents)
    })
}
