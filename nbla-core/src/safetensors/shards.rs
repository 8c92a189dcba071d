//! Checkpoints in several files, which an index such as `model.safetensors.index.json` lists.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Component, Path};

use serde_json::Value;

use super::{MAX_HEADER, Reading};
use crate::{Result, ensure, error};

/// Joins what `read` gives for each shard that the index at `path` names.
pub(super) fn read_all(path: &Path, read: impl Fn(&Path) -> Result<Reading>) -> Result<Reading> {
    let invalid = |cause| error!(cause => "not an index of safetensors shards, with a `weight_map`");
    let mut index: Value =
        serde_json::from_reader(BufReader::new(File::open(path)?.take(MAX_HEADER))).map_err(invalid)?;
    let listed = index.get_mut("weight_map").map(Value::take).unwrap_or_default();
    let listed: BTreeMap<String, String> = serde_json::from_value(listed).map_err(invalid)?;
    let (mut all, mut names) = (Reading::default(), BTreeSet::new());
    for shard in BTreeSet::from_iter(listed.values()) {
        let is_inside =
            Path::new(shard).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        ensure!(is_inside, "the shard {shard:?} is outside the index's folder");
        let Reading { contents, skipped } = read(&path.with_file_name(shard))?;
        for name in contents.arrays.iter().map(|(name, _)| name).chain(skipped.iter().map(|(name, _)| name)) {
            ensure!(names.insert(name.clone()), "`{name}` is in {shard:?} and in another shard");
        }
        all.contents.arrays.extend(contents.arrays);
        all.contents.metadata.extend(contents.metadata);
        all.skipped.extend(skipped);
    }
    match listed.iter().find(|(name, _)| !names.contains(*name)) {
        Some((name, shard)) => Err(error!("the index lists `{name}`, but {shard:?} lacks it")),
        None => Ok(all),
    }
}
