//! An atomic write in two halves, so that several files can all be written before any is replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nbla_core::{Error, Result};
use tempfile::NamedTempFile;

/// New contents that are on the disk beside their file. Dropping them removes them.
pub struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
}

fn folder_of(path: &Path) -> io::Result<&Path> {
    Ok(path.parent().ok_or(io::ErrorKind::IsADirectory)?)
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::file(path, format_args!("cannot write: {cause}"))
}

impl Replacement {
    /// Missing folders are created. A symbolic link and the file's permissions are kept.
    pub fn write(path: &Path, bytes: &[u8]) -> Result<Self> {
        let run = || {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let (folder, old) = (folder_of(&target)?, fs::metadata(&target).ok());
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Err(io::Error::other("this is not a file"));
            }
            fs::create_dir_all(folder)?;
            let temporary =
                tempfile::Builder::new().prefix(".partial-").make_in(folder, |name| File::create_new(name))?;
            let mut file = temporary.as_file();
            old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            file.write_all(bytes)?;
            file.sync_all()?;
            Ok(Self { temporary, target })
        };
        run().map_err(|cause| failure(path, cause))
    }

    /// Renames the contents into place. That reaches the disk before any later rename does.
    pub fn commit(self) -> Result<()> {
        let Self { temporary, target } = self;
        let run = || {
            temporary.persist(&target)?;
            if cfg!(unix) { File::open(folder_of(&target)?)?.sync_all() } else { Ok(()) }
        };
        run().map_err(|cause| failure(&target, cause))
    }
}
