//! NNabla's files: `.nnp` archives, `.nntxt` networks, and `.protobuf` and `.h5` parameters.

mod executor;
mod export;
mod fields;
mod function;
#[cfg(feature = "hdf5")]
mod hdf5;
mod import;
pub(crate) mod parameters;
mod rules;
mod text_format;
mod wire_format;

use std::io::{self, Read};
use std::path::Path;

pub(crate) use executor::Executor;
pub(crate) use export::export;
use nbla_core::{Error, Result, ensure, error};
use serde_json::Value;
use text_format::Message;

use crate::path::{extension, read_file};
use crate::{Arrays, Network, ReadOptions, archive};

/// The longest text of networks, in bytes.
const MAX_TEXT: u64 = 16 << 20;
/// The member that says what NNabla's format cannot. NNabla passes over it.
const NOTES: &str = "nbla.json";
const NOTES_VERSION: u64 = 1;
/// A text has the notes on its first line, behind this comment.
const NOTES_COMMENT: &str = "# nbla.json ";
const MAX_NOTES: u64 = 1 << 20;

/// Reads the executor or network `name`, or else the first, and the parameters that the file has.
pub(crate) fn read(path: &Path, name: Option<&str>, options: ReadOptions) -> Result<(Network, Arrays)> {
    let Contents { text, notes, mut parameters } = contents(path, options)?;
    let mut run = || {
        let root = Message::parse(&text).map_err(|cause| error!("the network's text, {cause}"))?;
        parameters.merge(parameters::from_text(&root)?);
        let mut network = import::network(&root, name)?;
        network.executor.normalizes = notes.is_null() && normalizes(&root);
        for input in &mut network.inputs {
            input.white = notes["white"][&input.name].as_f64().or(network.executor.normalizes.then_some(1.0));
        }
        network.parameters.iter_mut().for_each(|own| own.trainable &= !parameters.fixed.contains(&own.name));
        network.constants = parameters.constants();
        Ok(network)
    };
    let network = run().map_err(|cause: Error| Error::file(path, cause))?;
    Ok((network, parameters))
}

/// Whether a file without notes takes images from 0 to 1. NNabla scales them so unless any executor forbids it.
fn normalizes(root: &Message) -> bool {
    let executors = Vec::from_iter(root.messages("executor"));
    !executors.is_empty() && !executors.iter().any(|own| own.flag("no_image_normalization")) && !is_first_release(root)
}

/// Whether nbla 0.1.0 wrote this text, which had no notes and took images from 0 to 255. Only nbla numbers a network's
/// first function as 1, and it wrote the same executor every time.
fn is_first_release(root: &Message) -> bool {
    let fields = ["name", "network_name", "data_variable", "output_variable", "parameter_variable"];
    let is_ours =
        |own: &Message| own.text("name") == "runtime" && own.0.iter().all(|(name, _)| fields.contains(&&**name));
    let mut functions = root.messages("network").flat_map(|network| network.messages("function"));
    let name = functions.next().map_or("", |first| first.text("name"));
    root.messages("executor").all(is_ours) && name.ends_with("_1") && !name.starts_with('@')
}

/// Reads the parameters of an `.nnp` or `.nntxt` file, whatever its networks hold.
pub(crate) fn read_parameters(path: &Path, options: ReadOptions) -> Result<Arrays> {
    let Contents { text, mut parameters, .. } = contents(path, options)?;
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

    fn add_notes(&mut self, reader: impl Read) -> Result<()> {
        self.notes = serde_json::from_reader(reader.take(MAX_NOTES)).map_err(Error::caused_by)?;
        let version = &self.notes["format_version"];
        ensure!(*version == NOTES_VERSION, "it has format version {version}, not {NOTES_VERSION}");
        Ok(())
    }
}

fn contents(path: &Path, options: ReadOptions) -> Result<Contents> {
    read_file(path, |mut file, len| {
        let mut contents = Contents::default();
        match extension(path).as_str() {
            "nntxt" | "prototxt" => contents.add_text(&mut file, len)?,
            "nnp" => archive::read(&file, len, options, |member, bytes| {
                match extension(&member.name).as_str() {
                    "nntxt" | "prototxt" => contents.add_text(bytes, member.len)?,
                    "protobuf" => contents.parameters.merge(parameters::from_protobuf(bytes, member.len)?),
                    "h5" => contents.parameters.merge(parameters::from_hdf5(
                        path,
                        member.offset,
                        member.len,
                        bytes,
                        options,
                    )?),
                    _ if member.name == NOTES => contents.add_notes(bytes)?,
                    _ => {}
                }
                Ok(())
            })?,
            _ => return Err(error!("a network is read from an .nnp or .nntxt file")),
        }
        if let Some(notes) = contents.text.lines().next().and_then(|line| line.strip_prefix(NOTES_COMMENT)) {
            contents.add_notes(notes.to_owned().as_bytes())?;
        }
        Ok(contents)
    })
}
