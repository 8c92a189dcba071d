//! The folder that a run writes to.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use nbla_core::{Error, Result, error};

use crate::distributed::collective;

const LOCK: &str = ".lock";
/// How [`nbla_core::write_atomically`] names a file that is not whole yet.
const PARTIAL: &str = ".partial-";

/// A folder that only this process writes results to, for as long as the value lives.
///
/// Among several ranks, taking one is collective. Rank 0 makes and locks it, and the others only learn its path.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    /// The system releases the lock however the process ends.
    _lock: Option<File>,
}

impl RunFolder {
    /// Takes the folder `path`, and makes it if need be. It is an error if another run is using it.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self> {
        Self::on_first_rank(|| Self::lock(path.into()))
    }

    fn on_first_rank(take: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let (folder, path) = collective::make_on_first("RunFolder", take, |folder| folder.path.display().to_string())?;
        Ok(folder.unwrap_or_else(|| Self { path: path.into(), _lock: None }))
    }

    fn lock(path: PathBuf) -> Result<Self> {
        let unwritable = |cause| Error::file(&path, error!(cause => "cannot write to this folder"));
        let lock = fs::create_dir_all(&path).and_then(|()| File::create(path.join(LOCK))).map_err(unwritable)?;
        // Some network file systems have no locks, which is no reason not to train.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::file(&path, error!("another run is using this folder")));
        }
        // A run that was killed in the middle of a write left that file's first part behind.
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(PARTIAL) {
                fs::remove_file(entry.path()).map_err(unwritable)?;
            }
        }
        Ok(Self { path, _lock: Some(lock) })
    }

    /// Makes a new folder in `parent`: `name-1`, or `name-2` if there is a `name-1`, and so on.
    pub fn fresh(parent: impl AsRef<Path>, name: &str) -> Result<Self> {
        Self::on_first_rank(|| Self::make(parent.as_ref(), name))
    }

    fn make(parent: &Path, name: &str) -> Result<Self> {
        fs::create_dir_all(parent).map_err(|cause| Error::file(parent, cause))?;
        let mut number = last_number(parent, name).unwrap_or(0);
        loop {
            number += 1;
            let path = parent.join(format!("{name}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Self::lock(path),
                // Another process was quicker.
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Error::file(&path, cause)),
            }
        }
    }

    /// Takes the folder that [`fresh`](Self::fresh) made last.
    pub fn latest(parent: impl AsRef<Path>, name: &str) -> Result<Self> {
        let parent = parent.as_ref();
        let none = || Error::file(parent, error!("there is no run of {name} here"));
        Self::on_first_rank(|| {
            Self::lock(parent.join(format!("{name}-{}", last_number(parent, name).ok_or_else(none)?)))
        })
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of `name` in the folder.
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }
}

impl AsRef<Path> for RunFolder {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

fn last_number(parent: &Path, name: &str) -> Option<u64> {
    let number =
        |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix(name)?.strip_prefix('-')?.parse::<u32>().ok();
    fs::read_dir(parent).ok()?.flatten().filter_map(number).max().map(u64::from)
}
