//! Writes a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// Writes a temporary file beside `path`, flushes it to the disk, and renames it. Missing folders are created.
///
/// A pipe or a device, such as `/dev/stdout`, is written to as it is.
pub fn write_atomically(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let path = path.as_ref();
    if fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        let written = File::options().write(true).open(path).and_then(|file| buffered(&file, write));
        return written.map_err(|cause| failure(path, cause));
    }
    Replacement::write(path, write)?.commit()
}

/// New contents that are on the disk beside their file, so that several can be written before any file is replaced.
/// Dropping them removes them.
pub struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// Missing folders are created. A symbolic link and the file's permissions are kept.
    pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let run = || {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let (folder, old) = (folder_of(&target)?, fs::metadata(&target).ok());
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Err(io::Error::other("this is not a file"));
            }
            fs::create_dir_all(folder)?;
            let create = |name: &Path| File::create_new(name);
            let temporary = tempfile::Builder::new().prefix(".partial-").make_in(folder, create)?;
            let file = temporary.as_file();
            old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            buffered(file, write)?;
            sync(file)?;
            Ok(Self { temporary, target })
        };
        run().map_err(|cause| failure(path, cause))
    }

    /// Renames the contents into place. That reaches the disk before any later rename does.
    pub fn commit(self) -> Result<()> {
        let Self { temporary, target } = self;
        let run = || {
            temporary.persist(&target)?;
            if cfg!(unix) {
                File::open(folder_of(&target)?).and_then(|folder| sync(&folder)).or_else(unreadable)
            } else {
                Ok(())
            }
        };
        run().map_err(|cause| failure(&target, cause))
    }
}

/// Some file systems, such as SMB and FUSE ones, cannot sync a folder, and a few not even a file.
fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|cause| match cause.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(cause),
    })
}

/// A folder may allow writing and not reading, without which it cannot be synced.
fn unreadable(cause: io::Error) -> io::Result<()> {
    if cause.kind() == ErrorKind::PermissionDenied { Ok(()) } else { Err(cause) }
}

fn buffered(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer).and_then(|()| writer.flush())
}

fn folder_of(path: &Path) -> io::Result<&Path> {
    Ok(path.parent().ok_or(io::ErrorKind::IsADirectory)?)
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::file(path, Error::caused_by(cause).context("cannot write"))
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_folder_that_cannot_be_synced_is_no_failure() {
    let folder = File::open("/proc").unwrap();
    assert_eq!(folder.sync_all().unwrap_err().kind(), ErrorKind::InvalidInput);
    sync(&folder).unwrap();
}
