//! Finds files whatever the letter case of their names, which some systems and archivers change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use nbla_core::{Error, Result, error};

/// It lists each folder at most once.
#[derive(Default)]
pub(super) struct AnyCase {
    /// The entries of each folder, by their names in lower case.
    folders: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
}

impl AnyCase {
    /// `folder` joined with `relative`, as it is spelt on the disk. A name that is not there stays as it is.
    pub fn join(&mut self, folder: &Path, relative: impl AsRef<Path>) -> Result<PathBuf> {
        let exact = folder.join(&relative);
        if exact.exists() {
            return Ok(exact);
        }
        relative.as_ref().iter().try_fold(folder.to_owned(), |folder, name| {
            let exact = folder.join(name);
            if exact.exists() {
                return Ok(exact);
            }
            let entries = self.folders.entry(folder).or_insert_with_key(|folder| entries(folder));
            match entries.get(&name.to_string_lossy().to_lowercase()).map(Vec::as_slice) {
                Some([only]) => Ok(only.clone()),
                Some(several) => Err(Error::file(exact, error!("it may be any of {several:?}; keep one"))),
                None => Ok(exact),
            }
        })
    }
}

/// A folder that cannot be listed has none. Opening a file in it then tells why.
fn entries(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut entries = HashMap::<_, Vec<_>>::new();
    for name in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()) {
        entries.entry(name.to_string_lossy().to_lowercase()).or_default().push(folder.join(name));
    }
    entries
}
