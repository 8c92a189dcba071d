//! NNabla's `.h5` parameters: scopes are groups, and each data set has the attributes `index` and `need_grad`.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use hdf5_reader::storage::{BytesStorage, DynStorage, FileStorage, RangeRequestStorage, Storage};
use hdf5_reader::{Dataset, Hdf5File, SliceInfo, SliceInfoElem};
use nbla_core::{Array, Error, Result, ensure, error};

use super::wire_format::MAX_PARAMETERS;
use crate::Arrays;
use crate::archive::most_unpacked;

/// The library copies what it reads, so a larger array is read in pieces of this many elements.
const PIECE: usize = 1 << 22;

fn damaged(cause: hdf5_reader::error::Error) -> Error {
    error!("this is not an HDF5 file of f32 parameters, or it is truncated: {cause}")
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

pub(super) fn read(storage: DynStorage) -> Result<Arrays> {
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
            let (name, bytes) = (name(set.name()), set.num_elements().map_err(damaged)?.saturating_mul(4));
            total = total.saturating_add(bytes);
            let possible = total <= most_unpacked(len) && (bytes <= len || set.chunks().is_some());
            ensure!(possible, "`{name}` claims the shape {:?}, which a file of {len} bytes cannot hold", set.shape());
            found.push((name, set));
        }
    }
    found.sort_by_cached_key(|(_, set)| set.attribute("index").and_then(|index| index.read_scalar::<i64>()).ok());
    let mut arrays = Arrays::default();
    for (name, set) in found {
        let trainable = set.attribute("need_grad").map_or(true, |flag| flag.raw_data.iter().any(|&byte| byte != 0));
        let array = values(&set).map_err(|cause| error!("`{name}`: {cause}"))?;
        arrays.push(name, array, trainable);
    }
    Ok(arrays)
}

fn values(set: &Dataset) -> Result<Array> {
    let shape = Vec::from_iter(set.shape().iter().map(|&size| size as usize));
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
