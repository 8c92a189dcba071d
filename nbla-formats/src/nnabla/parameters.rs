//! NNabla's parameters: `f32` arrays, each with whether it is trained.

use std::io::{self, Read, Write};
use std::path::Path;

use nbla_core::{Array, DType, Result, Spec, catch, ensure};

use super::fields::word;
use super::text_format::Message;
use super::wire_format::{self, DATA, NAME, NEED_GRAD, PARAMETER, SHAPE, SIZES, put_varint};
use crate::{Arrays, ReadOptions};

/// The array in NNabla's dtype. A fraction may be rounded, but nothing may overflow, and no integer may change.
pub(crate) fn as_f32(array: &Array) -> Result<Array> {
    let narrow = array.cast(DType::F32);
    if array.dtype().size() >= 4 && array.dtype() != DType::F32 {
        let is_kept = |old: f64, new: f32| match array.dtype().is_float() {
            true => new.is_finite() == old.is_finite(),
            false => f64::from(new) == old,
        };
        let (old, new) = (array.cast(DType::F64), narrow.to_slice::<f32>());
        if let Some((old, _)) = old.to_slice::<f64>().iter().zip(&*new).find(|&(&old, &new)| !is_kept(old, new)) {
            return Err(nbla_core::error!("NNabla's parameters are f32, which cannot hold {old:?}"));
        }
    }
    Ok(narrow)
}

pub(crate) fn from_protobuf(reader: &mut dyn Read, len: u64) -> Result<Arrays> {
    let floats =
        |count, reader: &mut dyn Read| Array::read(Spec::new(&[count], DType::F32), reader).map_err(io::Error::other);
    let mut arrays = Arrays::default();
    for wire_format::Parameter { name, shape, data, need_grad } in wire_format::read(reader, len, floats)? {
        let array = catch(|| data.map_or_else(|| Array::zeros(&shape), |data| data.reshape(&shape)))?;
        arrays.push(name, array, need_grad);
    }
    Ok(arrays)
}

pub(crate) fn to_protobuf(arrays: &Arrays, file: &mut dyn Write) -> io::Result<()> {
    let varints = |values: &[u64]| {
        let mut bytes = Vec::new();
        values.iter().for_each(|&value| put_varint(value, &mut bytes));
        bytes
    };
    let sized = |tag, bytes: &[u8]| [&varints(&[tag, bytes.len() as u64]), bytes].concat();
    for (name, array) in arrays.iter() {
        let shape = varints(&Vec::from_iter(array.shape().iter().map(|&size| size as u64)));
        let trainable = u64::from(!arrays.fixed.contains(name));
        let array = array.cast(DType::F32);
        let data = array.to_bytes();
        let numbers = varints(&[NEED_GRAD, trainable, DATA, data.len() as u64]);
        let head = [sized(NAME, name.as_bytes()), sized(SHAPE, &sized(SIZES, &shape)), numbers].concat();
        file.write_all(&varints(&[PARAMETER, (head.len() + data.len()) as u64]))?;
        file.write_all(&head)?;
        file.write_all(&data)?;
    }
    Ok(())
}

/// The parameters that are written out in a network's text.
pub(super) fn from_text(root: &Message) -> Result<Arrays> {
    let mut arrays = Arrays::default();
    for parameter in root.messages("parameter") {
        let (name, shape, values) =
            (parameter.text("variable_name"), parameter.shape()?, parameter.numbers::<f32>("data")?);
        let size = shape.iter().try_fold(1usize, |size, &axis| size.checked_mul(axis));
        ensure!(size == Some(values.len()), "`{name}` has the shape {shape:?}, but {} values", values.len());
        arrays.push(name.into(), catch(|| Array::from_slice(&shape, &values))?, parameter.flag("need_grad"));
    }
    Ok(arrays)
}

/// The inverse of [`from_text`], for arrays that are not trained.
pub(super) fn to_text(arrays: &Arrays) -> Message<'static> {
    let parameter = |(name, array): (&str, &Array)| {
        let named = Message::default().with("variable_name", name).with("shape", Message::of_sizes(array.shape()));
        named.with_all("data", array.cast(DType::F32).to_vec::<f32>().into_iter().map(word))
    };
    Message::default().with_all("parameter", arrays.iter().map(parameter))
}

/// Reads the `len` bytes of HDF5 that lie at `offset` in the file `path`, or else that `bytes` gives.
#[cfg(feature = "hdf5")]
pub(crate) fn from_hdf5(
    path: &Path,
    offset: Option<u64>,
    len: u64,
    bytes: &mut dyn Read,
    options: ReadOptions,
) -> Result<Arrays> {
    use super::hdf5;
    let storage = match offset {
        Some(offset) => hdf5::part_of(path, offset, len)?,
        None => hdf5::in_memory(bytes, len)?,
    };
    hdf5::read(storage, options)
}

#[cfg(not(feature = "hdf5"))]
pub(crate) fn from_hdf5(_: &Path, _: Option<u64>, _: u64, _: &mut dyn Read, _: ReadOptions) -> Result<Arrays> {
    Err(nbla_core::error!("reading HDF5 needs the feature `formats` of nbla"))
}
