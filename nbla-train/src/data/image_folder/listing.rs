//! Finds the classes of a folder, and the images of each.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use nbla_core::{Error, Result, ensure, error};
use nbla_formats::Image;

use super::ImageFolder;
use crate::data::parallel;

/// What systems and programs leave among a user's files, besides names that start with a dot.
const LEFT_BY_TOOLS: [&str; 6] =
    ["__MACOSX", "__pycache__", "@eaDir", "$RECYCLE.BIN", "System Volume Information", "lost+found"];
/// The ends of the names of backups and of unfinished downloads.
const COPIES: [&str; 6] = ["~", ".bak", ".orig", ".tmp", ".part", ".crdownload"];

/// How to open an [`ImageFolder`], where [`ImageFolder::open`] refuses it.
#[derive(Clone, Debug, Default)]
#[must_use = "options do nothing until a folder is opened"]
pub struct ImageFolderOptions {
    skips: bool,
    classes: Option<Vec<String>>,
}

impl ImageFolderOptions {
    /// Leaves out the images that cannot be read. [`ImageFolder::skipped`] then lists them.
    pub fn skip_unreadable(self) -> Self {
        Self { skips: true, ..self }
    }

    /// Numbers the classes as in `names`. A subfolder may then be empty, but images of any other class are an error.
    pub fn with_classes(self, names: &[String]) -> Self {
        Self { classes: Some(names.into()), ..self }
    }

    /// As [`ImageFolder::open`], with these options.
    pub fn open(self, folder: impl AsRef<Path>, size: [usize; 2]) -> Result<ImageFolder> {
        let folder = folder.as_ref();
        ensure!(size.iter().all(|side| (1..=8192).contains(side)), "each side must be from 1 to 8192, not {size:?}");
        let root = folder.canonicalize().map_err(|cause| Error::file(folder, cause))?;
        let (subfolders, mut found) = (subfolders(folder)?, Vec::new());
        for (subfolder, label) in subfolders.iter().zip(0..) {
            found.extend(files_under(subfolder, &root)?.into_iter().map(|path| (path, label)));
        }
        let checks = parallel::map(found.iter(), |(path, _)| is_image(path));
        let (mut files, mut skipped) = (Vec::new(), Vec::new());
        for (file, check) in found.into_iter().zip(checks) {
            match check {
                Ok(is_image) => files.extend(is_image.then_some(file)),
                Err(_) if self.skips => skipped.push(file.0),
                Err(cause) => {
                    return Err(error!("{cause}; `ImageFolder::options().skip_unreadable()` leaves out such files"));
                }
            }
        }
        if files.is_empty() {
            let cause = "expected a subfolder of images for each class, but found no image in one";
            return Err(Error::file(folder, cause));
        }
        let used = HashSet::from_iter(files.iter().map(|&(_, label)| label as usize));
        let classes = self.classes.map_or_else(|| classes(&root, &subfolders, &used), Ok)?;
        ImageFolder::new(subfolders.iter().map(|path| name(path)).collect(), files, skipped, size)
            .with_classes(&classes)
    }
}

/// The training split's classes, if `root` is another split, and then the rest of the `subfolders`.
///
/// A subfolder without images may be a class that this split lacks, or no class at all. Either guess could shift the
/// labels, so it is an error unless the training split decides.
fn classes(root: &Path, subfolders: &[PathBuf], used: &HashSet<usize>) -> Result<Vec<String>> {
    let mut classes = training_classes(root, &subfolders.iter().map(|path| name(path)).collect())?;
    let trained = HashSet::<_>::from_iter(classes.clone());
    for (label, subfolder) in subfolders.iter().enumerate().filter(|(_, path)| !trained.contains(&name(path))) {
        if !used.contains(&label) {
            let advice = "remove it, or name the classes with `ImageFolder::options().with_classes`";
            return Err(Error::file(subfolder, error!("it has no images, so it may or may not be a class; {advice}")));
        }
        classes.push(name(subfolder));
    }
    Ok(classes)
}

/// For a folder named like `test` or `val`, the classes of the one named like `train` beside it that shares some.
fn training_classes(root: &Path, own: &HashSet<String>) -> Result<Vec<String>> {
    let is_named = |path: &Path, words: &[&str]| {
        name(path).to_lowercase().split(|mark: char| !mark.is_alphabetic()).any(|word| words.contains(&word))
    };
    let is_training = |path: &Path| is_named(path, &["train", "training", "trainset"]);
    let is_held_out = is_named(root, &["test", "testing", "testset", "val", "valid", "validation", "dev", "eval"]);
    // A user may be allowed into the split, but not into the folders around it.
    let around = root.parent().filter(|_| is_held_out && !is_training(root)).and_then(|all| subfolders(all).ok());
    let splits = around.iter().flatten().filter(|path| is_training(path)).filter_map(|path| subfolders(path).ok());
    let lists = splits.map(|paths| Vec::from_iter(paths.iter().map(|path| name(path))));
    let mut lists = Vec::from_iter(lists.filter(|names| names.iter().any(|name| own.contains(name))));
    lists.dedup();
    if lists.len() > 1 {
        let advice = "name the classes with `ImageFolder::options().with_classes`";
        return Err(Error::file(root, error!("the training folders beside it differ in their classes; {advice}")));
    }
    Ok(lists.pop().unwrap_or_default())
}

/// A file that is named like an image, or starts like one, must be one.
fn is_image(path: &Path) -> Result<bool> {
    let is_copy = || COPIES.iter().any(|end| name(path).to_lowercase().ends_with(end));
    let is_meant = Image::has_extension(path) || !is_copy() && Image::has_signature(path);
    if is_meant { Image::check(path).map(|()| true) } else { Ok(false) }
}

fn files_under(folder: &Path, root: &Path) -> Result<Vec<PathBuf>> {
    // Links may lead back to a folder that has been seen.
    let (mut pending, mut seen, mut files) = (vec![folder.to_owned()], HashSet::from([root.to_owned()]), Vec::new());
    while let Some(path) = pending.pop() {
        if !path.is_dir() {
            files.push(path);
        } else if seen.insert(path.canonicalize().map_err(|cause| Error::file(&path, cause))?) {
            pending.extend(listed(&path)?.into_iter().rev());
        }
    }
    Ok(files)
}

fn subfolders(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(listed(folder)?.into_iter().filter(|path| path.is_dir()).collect())
}

/// What is in a folder, in the order of the names, without what systems and editors hide there.
fn listed(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let shown = |name: &OsStr| {
        !name.as_encoded_bytes().starts_with(b".") && !LEFT_BY_TOOLS.iter().any(|own| name.eq_ignore_ascii_case(own))
    };
    let entries = entries.map_err(|cause| Error::file(folder, cause))?.into_iter();
    let mut paths = Vec::from_iter(entries.filter(|entry| shown(&entry.file_name())).map(|entry| entry.path()));
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
