//! Generates the wrappers, the documentation and the registry of nbla's functions and layers from one specification.

mod argument;
mod catalogue;
mod render;
mod signature;
mod specification;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

const COMMAND: &str = "cargo run -p build-templates";

/// The generated files that are not as they should be, each with its right text, or `None` if it should not exist.
fn stale_files() -> Result<Vec<(PathBuf, Option<String>)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let wanted = render::render(&root)?;
    let mut stale = Vec::new();
    for entry in render::FOLDERS.iter().flat_map(|folder| fs::read_dir(root.join(folder))).flatten() {
        let path = entry?.path();
        if !wanted.contains_key(&path) {
            stale.push((path, None));
        }
    }
    // Git may have changed the ends of lines.
    let is_current = |path: &Path, text: &str| fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()));
    stale.extend(
        wanted.into_iter().filter(|(path, text)| !is_current(path, text)).map(|(path, text)| (path, Some(text))),
    );
    Ok(stale)
}

fn main() -> Result<()> {
    for (path, text) in stale_files()? {
        println!("{} {}", if text.is_some() { "writing" } else { "removing" }, path.display());
        match text {
            Some(text) => {
                path.parent().map(fs::create_dir_all).transpose()?;
                fs::write(path, text)?;
            }
            None => fs::remove_file(path)?,
        }
    }
    Ok(())
}

#[test]
fn generated_code_is_current() {
    let stale: Vec<_> = stale_files().unwrap().into_iter().map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run `{COMMAND}` to renew {stale:#?}");
}
