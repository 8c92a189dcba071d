//! NNabla's `.h5` parameters: scopes are groups, and each data set has the attributes `index` and `need_grad`.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use hdf5_reader::storage::{BytesStorage, DynStorage, FileStorage, RangeRequestStorage, Storage};
use hdf5_reader::{Dataset, Datatype, Hdf5File, SliceInfo, SliceInfoElem};
use nbla_core::{Array, DType, Error, Result, ensure, error};

use super::parameters::as_f32;
use super::wire_format::MAX_PARAMETERS;
use crate::{Arrays, ReadOptions};

/// The library copies what it reads, so a larger array is read in pieces of this many elements.
const PIECE: usize = 1 << 22;

fn damaged(cause: hdf5_reader::error::Error) -> Error {
    error!("this is not an HDF5 file of parameters, or it is truncated: {cause}")
}

pub(super) fn part_of(path: &Path, offset: u64, len: u64) -> Result<DynStorage> {
    let file = FileStorage::open(path).map_err(damaged)?;
    let read = move |start: u64, count| Ok(file.read_range(offset.saturating_add(start), count)?.as_ref().to_vec());
    Ok(Arc::new(RangeRequestStorage::new(len, read)))
}

pub(super) fn in_memory(reader: &mut dyn Read, len: u64) -> Result<DynStorage> {
    let mut bytes = Vec::new();
    reader.take(len).read_to_end(&mut bytes)?;
    Ok(Arc::new(BytesStorage::new(bytes)))
}

pub(super) fn read(storage: DynStorage, options: ReadOptions) -> Result<Arrays> {
    let len = storage.len();
    let file = Hdf5File::from_storage(storage).map_err(damaged)?;
    let end = file.superblock().eof_address;
    ensure!(end <= len, "the file is truncated: it has {len} of its {end} bytes");
    let (mut pending, mut seen) = (vec![(String::new(), file.root_group().map_err(damaged)?)], HashSet::new());
    let (mut found, mut total) = (Vec::new(), 0u64);
    while let Some((scope, group)) = pending.pop() {
        ensure!(seen.insert(group.address()), "the group `{scope}` is linked twice, as in a cycle");
        ensure!(seen.len().max(found.len()) <= MAX_PARAMETERS, "there are more than {MAX_PARAMETERS} parameters");
        ensure!(scope.len() <= 4096, "a name is longer than 4096 bytes");
        let (groups, sets) = group.members().map_err(damaged)?;
        let name = |own: &str| format!("{scope}{}", own.rsplit('/').next().unwrap_or(own));
        pending.extend(groups.into_iter().map(|group| (name(group.name()) + "/", group)));
        for set in sets {
            let name = name(set.name());
            let dtype = dtype(set.dtype()).ok_or_else(|| error!("`{name}` is not an array of real numbers"))?;
            let bytes =
                |size: usize| set.num_elements().map(|count| count.saturating_mul(size as u64)).map_err(damaged);
            let possible = bytes(dtype.size())? <= len || set.chunks().is_some();
            ensure!(possible, "`{name}` claims the shape {:?}, which a file of {len} bytes cannot hold", set.shape());
            total = total.saturating_add(bytes(dtype.size().max(4))?);
            options.check_unpacked(len, total)?;
            found.push((name, set, dtype));
        }
    }
    found.sort_by_cached_key(|(_, set, _)| set.attribute("index").and_then(|index| index.read_scalar::<i64>()).ok());
    let mut arrays = Arrays::default();
    for (name, set, dtype) in found {
        let trainable = set.attribute("need_grad").map_or(true, |flag| flag.raw_data.iter().any(|&byte| byte != 0));
        let array = values(&set, dtype).map_err(|cause| error!(cause => "`{name}`"))?;
        arrays.push(name, array, trainable);
    }
    Ok(arrays)
}

/// NNabla stores a parameter in the dtype that it last had, which is NumPy's for one that was set and never used.
fn dtype(stored: &Datatype) -> Option<DType> {
    let name = match stored {
        Datatype::FloatingPoint { size, .. } => format!("f{}", 8 * u32::from(*size)),
        Datatype::FixedPoint { size, signed, .. } => {
            format!("{}{}", if *signed { 'i' } else { 'u' }, 8 * u32::from(*size))
        }
        // h5py writes booleans so.
        Datatype::Enum { base, .. } => return dtype(base),
        _ => return None,
    };
    DType::ALL.iter().copied().find(|dtype| dtype.name() == name)
}

fn values(set: &Dataset, dtype: DType) -> Result<Array> {
    let shape = Vec::from_iter(set.shape().iter().map(|&size| size as usize));
    if dtype != DType::F32 {
        return as_f32(&Array::from_bytes(&shape, dtype, &set.read_native_bytes().map_err(damaged)?)?);
    }
    let mut array = nbla_core::catch(|| Array::zeros(&shape))?;
    let mut rest = array.as_mut_slice::<f32>();
    if rest.len() <= PIECE {
        set.read_into(rest).map_err(damaged)?;
        return Ok(array);
    }
    // Pieces are ranges of the first axis whose every index is small enough, at each position of the axes before it.
    let inner = |axis: usize| shape[axis + 1..].iter().product::<usize>();
    let axis = (0..shape.len()).find(|&axis| inner(axis) <= PIECE).unwrap_or_default();
    let (size, rows, mut done) = (shape[axis], PIECE / inner(axis), 0);
    while !rest.is_empty() {
        let position = |axis: usize| done / inner(axis) % shape[axis];
        let mut piece = SliceInfo::all(shape.len());
        (0..axis).for_each(|outer| piece.selections[outer] = SliceInfoElem::Index(position(outer) as u64));
        let (start, end) = (position(axis), size.min(position(axis) + rows));
        piece.selections[axis] = SliceInfoElem::Slice { start: start as u64, end: end as u64, step: 1 };
        let (values, count) = (set.read_slice::<f32>(&piece).map_err(damaged)?, (end - start) * inner(axis));
        let values = values.as_slice().filter(|values| values.len() == count);
        let (values, target) = values.zip(rest.split_off_mut(..count)).ok_or_else(|| error!("a piece is missing"))?;
        target.copy_from_slice(values);
        done += count;
    }
    Ok(array)
}
