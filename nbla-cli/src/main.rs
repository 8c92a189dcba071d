//! The `nbla` command.

mod infer;
mod info;
mod inputs;
mod profile;
mod quantize;
mod runnable;
mod source;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use nbla::{Result, write_atomically};
use source::Source;

/// Inspects, runs, converts, draws, profiles and quantises neural network files.
#[derive(Parser)]
#[command(name = "nbla", version)]
enum Command {
    /// Show a model's layers, shapes and parameter counts, or the arrays in a file
    Info(Source),
    /// Run a model on arrays or images
    Infer(infer::Infer),
    /// Write a model or arrays in another format, which the extension chooses
    Convert {
        #[command(flatten)]
        source: Source,
        /// .nnp, .onnx or .nntxt for a model; .safetensors, .npz, .npy or .protobuf for arrays or parameters
        output: PathBuf,
        /// Leave out what is no array of numbers, such as strings, which is otherwise an error
        #[arg(long)]
        skip_unread: bool,
    },
    /// Draw a model in Graphviz's DOT language
    Graph {
        #[command(flatten)]
        source: Source,
        /// Write to this file [default: print]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Time a model, and each of its functions
    Profile(profile::Profile),
    /// Make an 8-bit integer model, and show the error of each layer
    Quantize(quantize::Quantize),
}

impl Command {
    /// Does the work, and gives what is to be printed.
    fn run(self) -> Result<String> {
        match self {
            Self::Info(source) => info::describe(&source),
            Self::Infer(infer) => infer.run(),
            Self::Convert { source, output, skip_unread } => {
                let as_model = source::is_network(&output) || source::has_extension(&output, &["onnx"]);
                if as_model {
                    source.model()?.save(output)?
                } else if skip_unread {
                    source.arrays()?.without_unread().save(output)?
                } else {
                    source.arrays()?.save(output)?
                }
                Ok(String::new())
            }
            Self::Graph { source, output } => match (source.network()?.to_dot(1)?, output) {
                (dot, Some(path)) => {
                    write_atomically(path, |file| file.write_all(dot.as_bytes())).map(|()| String::new())
                }
                (dot, None) => Ok(dot),
            },
            Self::Profile(profile) => profile.run(),
            Self::Quantize(quantize) => quantize.run(),
        }
    }
}

fn main() -> ExitCode {
    let print = |text: String| match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may stop early.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    };
    match nbla::catch(|| Command::parse().run()).flatten().and_then(print) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Names in a message may come from a file.
            eprintln!("error: {}", Vec::from_iter(error.message().lines().map(info::plain)).join("\n"));
            ExitCode::FAILURE
        }
    }
}
