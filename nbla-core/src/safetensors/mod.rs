//! Named arrays in the safetensors format.

mod checksum;
mod dtypes;
mod shards;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use checksum::Checksum;
use dtypes::stored;
use safetensors::tensor::{Metadata, TensorInfo};

use crate::{Array, Error, Result, ensure, error, write_atomically};

const _: () = assert!(cfg!(target_endian = "little"), "the format's bytes are used as they are");

/// The longest header that the format allows.
const MAX_HEADER: u64 = 100_000_000;
const METADATA: &str = "__metadata__";

/// What a file holds.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The arrays, in the order of the file.
    pub arrays: Vec<(String, Array)>,
    /// The header's free text.
    pub metadata: BTreeMap<String, String>,
}

/// What [`read`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// All that nbla can hold.
    pub contents: Contents,
    /// The name and the dtype of each other array, such as one of complex numbers or of 4-bit floats.
    pub skipped: Vec<(String, String)>,
}

/// Writes a file atomically, with a checksum in its metadata. The same contents always give the same bytes.
///
/// The arrays keep their order, except that wider dtypes come first, which aligns them all.
pub fn save(path: impl AsRef<Path>, contents: &Contents) -> Result<()> {
    let mut arrays: Vec<_> = contents.arrays.iter().collect();
    arrays.sort_by_key(|(_, array)| std::cmp::Reverse(array.dtype().size()));
    // The header is a sorted map. The library's own writer would take the metadata in the order of a hash table.
    let (mut header, mut checksum, mut end) = (BTreeMap::new(), Checksum::default(), 0);
    for (name, array) in &arrays {
        let start = end;
        end += array.size() * array.dtype().size();
        let info =
            TensorInfo { dtype: stored(array.dtype()), shape: array.shape().to_vec(), data_offsets: (start, end) };
        checksum.add(name, &info, crc32fast::hash(&array.to_bytes()));
        if header.insert(name.as_str(), serde_json::json!(info)).is_some() || name == METADATA {
            return Err(Error::file(path, format!("the name `{name}` is taken")));
        }
    }
    let mut metadata = contents.metadata.clone();
    checksum::extract(&mut metadata);
    metadata.insert(checksum::KEY.into(), checksum.finish(&metadata));
    header.insert(METADATA, serde_json::json!(metadata));
    write_atomically(path, |file| {
        let mut header = serde_json::to_vec(&header)?;
        header.resize(header.len().next_multiple_of(8), b' ');
        file.write_all(&(header.len() as u64).to_le_bytes())?;
        file.write_all(&header)?;
        arrays.iter().try_for_each(|(_, array)| file.write_all(&array.to_bytes()))
    })
}

/// Reads a file, or all the shards that a `.json` index lists. A file that has a checksum must match it.
///
/// 8-bit floats are widened. Arrays that no dtype of nbla's can hold are left out; [`read`] names them.
pub fn load(path: impl AsRef<Path>) -> Result<Contents> {
    Ok(read(path)?.contents)
}

/// Like [`load`], without the check of the checksum: for a file that another tool has edited.
pub fn load_unchecked(path: impl AsRef<Path>) -> Result<Contents> {
    Ok(read_any(path.as_ref(), false)?.contents)
}

/// Like [`load`], and also tells which arrays were left out.
pub fn read(path: impl AsRef<Path>) -> Result<Reading> {
    read_any(path.as_ref(), true)
}

fn read_any(path: &Path, verify: bool) -> Result<Reading> {
    let named = |path: &Path, result: Result<Reading>| result.map_err(|cause| Error::file(path, cause));
    let read_one = |path: &Path| named(path, read_file(path, verify));
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("json") => named(path, shards::read_all(path, read_one)),
        _ => read_one(path),
    }
}

/// Reads straight into the arrays.
fn read_file(path: &Path, verify: bool) -> Result<Reading> {
    let mut file = File::open(path)?;
    let header = read_header(&mut file)?;
    let data = file.metadata()?.len().saturating_sub(header.data_len() as u64);
    let (mut reading, mut checksum) = (Reading::default(), Checksum::default());
    reading.contents.metadata = header.metadata().clone().into_iter().flatten().collect();
    let mut stored = checksum::extract(&mut reading.contents.metadata);
    stored.retain(|_| verify);
    for name in header.offset_keys() {
        let info = header.info(&name).expect("the header lists its own names");
        let mut array = crate::catch(|| Array::allocate(dtypes::spec(info)))?;
        let crc =
            checksum::read_summed(&file, data + info.data_offsets.0 as u64, array.bytes_mut(), !stored.is_empty())?;
        checksum.add(&name, info, crc);
        match dtypes::decoded(info, array)? {
            Some(array) => reading.contents.arrays.push((name, array)),
            None => reading.skipped.push((name, info.dtype.to_string())),
        }
    }
    checksum.verify(&stored, &reading.contents.metadata)?;
    Ok(reading)
}

/// Sizes are checked against the file's length, before anything is allocated for them.
fn read_header(file: &mut File) -> Result<Metadata> {
    let (len, mut prefix) = (file.metadata()?.len(), [0; 8]);
    ensure!(len >= 8, "not a safetensors file: it has only {len} bytes");
    file.read_exact(&mut prefix)?;
    let header_len = u64::from_le_bytes(prefix);
    ensure!(header_len <= MAX_HEADER, "not a safetensors file: it does not start with the length of a header");
    ensure!(header_len <= len - 8, "the file is truncated within its header");
    let header: Metadata = serde_json::from_reader(io::BufReader::new(file.take(header_len)))
        .map_err(|cause| error!(cause => "not a valid safetensors header"))?;
    let (expected, found) = (header.data_len() as u64, len - 8 - header_len);
    ensure!(expected <= found, "the file is truncated: it has {found} of its {expected} bytes of data");
    ensure!(expected == found, "the file has {} bytes after its data", found - expected);
    Ok(header)
}
