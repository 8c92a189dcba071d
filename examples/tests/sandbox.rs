//! A scratch folder to run trainers in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use nbla::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

/// It starts with a folder `small`, which has a few images of MNIST.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write_data("small", &embedded().first(120));
        sandbox
    }

    /// Writes `images` as both the training and the test set.
    pub fn write_data(&self, folder: &str, images: &LabelledImages) {
        let pixels =
            Vec::from_iter(images.all().unwrap().0.to_vec::<f32>().iter().map(|value| (value * 255.0).round() as u8));
        let ([height, width], count) = (images.size(), images.len());
        fs::create_dir(self.path(folder)).unwrap();
        for (kind, shape, elements) in
            [("images", &[count, height, width][..], &pixels[..]), ("labels", &[count], images.labels())]
        {
            let sizes = Vec::from_iter(shape.iter().flat_map(|&size| (size as u32).to_be_bytes()));
            for part in ["train", "t10k"] {
                let path = self.path(&format!("{folder}/{part}-{kind}-idx{}-ubyte", shape.len()));
                fs::write(path, [&[0, 0, 8, shape.len() as u8], &sizes[..], elements].concat()).unwrap();
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The command for a line such as `lenet --steps 5`.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(program(words.next().unwrap()));
        command.args(words).current_dir(&self.0).env("NBLA_CACHE", self.path("cache"));
        command
    }

    /// Runs a line that must succeed, and returns what it printed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, line: &str, parts: &[&str]) {
        assert_fails(&self.command(line).output().unwrap(), parts);
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn summary(&self, run: &str) -> Value {
        serde_json::from_slice(&self.bytes(&format!("{run}/summary.json"))).unwrap()
    }

    pub fn same_parameters(&self, run: &str, other: &str) -> bool {
        self.bytes(&format!("{run}/parameters.safetensors")) == self.bytes(&format!("{other}/parameters.safetensors"))
    }
}

pub fn embedded() -> LabelledImages {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    LabelledImages::from_idx_files(data.join("t10k-images-idx3-ubyte.gz"), data.join("t10k-labels-idx1-ubyte.gz"))
        .unwrap()
}

pub fn program(trainer: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_train_lenet"))
        .with_file_name(format!("train_{trainer}{}", std::env::consts::EXE_SUFFIX))
}

/// Asserts that a program ended with an error, not a panic, whose message has each of the `parts`.
#[track_caller]
pub fn assert_fails(output: &Output, parts: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {message}", output.status);
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}
