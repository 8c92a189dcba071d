//! What every reader and writer does with a path.

use std::fs::File;
use std::path::Path;

use nbla_core::{Error, Result, ensure};

/// The extension in lower case, which chooses the format.
pub(crate) fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Calls `read` with the open file and its length, and puts the path before any error.
pub(crate) fn read_file<T>(path: &Path, read: impl FnOnce(File, u64) -> Result<T>) -> Result<T> {
    let run = || {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "this is not a file");
        nbla_core::catch(|| read(File::open(path)?, metadata.len()))?
    };
    run().map_err(|cause| Error::file(path, cause))
}
