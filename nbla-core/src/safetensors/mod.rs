//! Named arrays in the safetensors format.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use crate::{Array, DType, Error, Result, Spec, ensure, error, write_atomically};

const _: () = assert!(cfg!(target_endian = "little"), "the format's bytes are used as they are");

/// The longest header that the format allows.
const MAX_HEADER: u64 = 100_000_000;

/// What a file holds.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The arrays, in the order of the file.
    pub arrays: Vec<(String, Array)>,
    /// The header's free text.
    pub metadata: BTreeMap<String, String>,
}

fn stored(dtype: DType) -> Dtype {
    match dtype {
        DType::F32 => Dtype::F32,
        DType::F64 => Dtype::F64,
        DType::F16 => Dtype::F16,
        DType::BF16 => Dtype::BF16,
        DType::I8 => Dtype::I8,
        DType::I16 => Dtype::I16,
        DType::I32 => Dtype::I32,
        DType::I64 => Dtype::I64,
        DType::U8 => Dtype::U8,
        DType::U16 => Dtype::U16,
        DType::U32 => Dtype::U32,
        DType::U64 => Dtype::U64,
        DType::Bool => Dtype::BOOL,
    }
}

/// Writes a file atomically. The same contents always give the same bytes.
///
/// The arrays keep their order, except that wider dtypes come first, which aligns them all.
pub fn save(path: impl AsRef<Path>, contents: &Contents) -> Result<()> {
    let mut arrays: Vec<_> = contents.arrays.iter().collect();
    arrays.sort_by_key(|(_, array)| std::cmp::Reverse(array.dtype().size()));
    // The header is a sorted map. The library's own writer would take the metadata in the order of a hash table.
    let mut header = BTreeMap::from([("__metadata__", serde_json::json!(contents.metadata))]);
    let mut end = 0;
    for (name, array) in &arrays {
        let start = end;
        end += array.size() * array.dtype().size();
        let info =
            TensorInfo { dtype: stored(array.dtype()), shape: array.shape().to_vec(), data_offsets: (start, end) };
        if header.insert(name, serde_json::json!(info)).is_some() {
            return Err(Error::file(path, format_args!("the name `{name}` is taken")));
        }
    }
    write_atomically(path, |file| {
        let mut header = serde_json::to_vec(&header)?;
        header.resize(header.len().next_multiple_of(8), b' ');
        file.write_all(&(header.len() as u64).to_le_bytes())?;
        file.write_all(&header)?;
        arrays.iter().try_for_each(|(_, array)| file.write_all(&array.to_bytes()))
    })
}

/// Reads a file, straight into the arrays. Sizes are checked against its length before anything is allocated.
pub fn load(path: impl AsRef<Path>) -> Result<Contents> {
    let read = || {
        let mut file = File::open(&path)?;
        let (len, mut prefix) = (file.metadata()?.len(), [0; 8]);
        ensure!(len >= 8, "not a safetensors file: it has only {len} bytes");
        file.read_exact(&mut prefix)?;
        let header_len = u64::from_le_bytes(prefix);
        ensure!(header_len <= MAX_HEADER, "not a safetensors file: it does not start with the length of a header");
        ensure!(header_len <= len - 8, "the file is truncated within its header");
        let header: Metadata = serde_json::from_reader(io::BufReader::new((&mut file).take(header_len)))
            .map_err(|cause| error!("not a valid safetensors header: {cause}"))?;
        let (expected, found) = (header.data_len() as u64, len - 8 - header_len);
        ensure!(expected <= found, "the file is truncated: it has {found} of its {expected} bytes of data");
        ensure!(expected == found, "the file has {} bytes after its data", found - expected);
        let array = |name: String| {
            let info = header.info(&name).expect("the header lists its own names");
            let dtype = DType::ALL.iter().find(|dtype| stored(**dtype) == info.dtype);
            let dtype = *dtype.ok_or_else(|| error!("`{name}` has the dtype {}, which nbla lacks", info.dtype))?;
            Ok((name, Array::read(Spec::new(&info.shape, dtype), &mut file)?))
        };
        let arrays = header.offset_keys().into_iter().map(array).collect::<Result<_>>()?;
        Ok(Contents { arrays, metadata: header.metadata().clone().into_iter().flatten().collect() })
    };
    read().map_err(|cause: Error| Error::file(&path, cause.message()))
}
