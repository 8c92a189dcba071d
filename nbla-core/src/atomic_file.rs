//! Writes a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::{Error, Result};

/// Writes a temporary file beside `path`, flushes it to the disk, and renames it. Missing folders are created.
///
/// A pipe or a device, such as `/dev/stdout`, is written to as it is.
pub fn write_atomically(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let path = path.as_ref();
    let run = || {
        if fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir()) {
            let mut writer = BufWriter::new(File::options().write(true).open(path)?);
            return write(&mut writer).and_then(|()| writer.flush());
        }
        // Through a symbolic link, it is the file that is replaced and not the link.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let create = |name: &Path| File::create_new(name);
        let file = tempfile::Builder::new().prefix(".partial-").make_in(folder, create)?;
        if let Ok(old) = fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        let mut writer = BufWriter::new(file.as_file());
        write(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        file.persist(&path)?;
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    run().map_err(|cause: io::Error| Error::file(path, format_args!("cannot write: {cause}")))
}
