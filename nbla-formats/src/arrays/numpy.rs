//! NumPy's `.npy` and `.npz` files.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use nbla_core::{Array, DType, Error, Result, Spec, ensure, error, write_atomically};
use npyz::{Endianness, NpyHeader, Order};

use super::Arrays;
use crate::archive::{self, member};
use crate::path::{extension, read_file};

const MAGIC: &[u8] = b"\x93NUMPY";
/// The longest header, in bytes.
const MAX_HEADER: usize = 4096;

/// NumPy's name of a dtype, without its byte order.
fn code(dtype: DType) -> Option<String> {
    let kind = match dtype {
        DType::BF16 => return None,
        DType::Bool => "b",
        _ => &dtype.name()[..1],
    };
    Some(format!("{kind}{}", dtype.size()))
}

pub(super) fn load(path: &Path) -> Result<Arrays> {
    read_file(path, |file, len| {
        if extension(path) == "npy" {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            return Ok(Arrays::from_iter([(name, read(&mut BufReader::new(file), len)?)]));
        }
        let mut arrays = Arrays::default();
        archive::read(&file, len, |member, bytes| {
            let name = member.name.strip_suffix(".npy").unwrap_or(&member.name);
            read(bytes, member.len).map(|array| arrays.push(name.into(), array, true))
        })?;
        Ok(arrays)
    })
}

fn read(reader: &mut dyn Read, len: u64) -> Result<Array> {
    let mut start = Vec::new();
    reader.take(MAX_HEADER as u64).read_to_end(&mut start)?;
    ensure!(start.starts_with(MAGIC) && start.len() >= 12, "this is not a NumPy array");
    // The library would allocate whatever length is claimed, and is slow on nested brackets.
    let prefix = if start[6] == 1 { 10 } else { 12 };
    let claimed = start[8..prefix].iter().rev().fold(0, |len, &byte| len << 8 | usize::from(byte));
    let text = start[prefix..].get(..claimed);
    let text = text.ok_or_else(|| error!("the header is truncated, or longer than {MAX_HEADER} bytes"))?;
    let brackets = text.iter().filter(|byte| b"([{".contains(byte)).count();
    ensure!(brackets <= 2, "only arrays of plain numbers can be read, not records");
    let sizes =
        text.split(|byte| !byte.is_ascii_digit()).filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok());
    let reach = sizes.filter(|&size: &u128| size > 0).try_fold(1u128, u128::checked_mul);
    ensure!(reach.is_some_and(|reach| reach < 1 << 62), "the header claims a shape that no file can hold");

    let mut rest = start.as_slice();
    let header = NpyHeader::from_reader(&mut rest).map_err(|cause| error!("the header is damaged: {cause}"))?;
    let npyz::DType::Plain(stored) = header.dtype() else { return Err(error!("only plain numbers can be read")) };
    let name = format!("{}{}", stored.type_char().to_str(), stored.size_field());
    let dtype = DType::ALL.iter().find(|&&dtype| code(dtype).as_ref() == Some(&name));
    let dtype = *dtype.ok_or_else(|| error!("the dtype `{stored}` is not a real number; convert it with `astype`"))?;
    let (needed, found) = (header.len().saturating_mul(dtype.size() as u64), len - (prefix + claimed) as u64);
    ensure!(needed <= found, "the file is truncated: it has {found} of its {needed} bytes of data");

    let mut shape = Vec::from_iter(header.shape().iter().map(|&size| size as usize));
    let fortran = header.order() == Order::Fortran;
    if fortran {
        shape.reverse();
    }
    let mut data = rest.chain(reader);
    let array = if stored.endianness() == Endianness::Big {
        let mut bytes = Array::read(Spec::new(&[needed as usize], DType::U8), &mut data)?;
        bytes.as_mut_slice::<u8>().chunks_mut(dtype.size()).for_each(<[u8]>::reverse);
        Array::from_bytes(&shape, dtype, &bytes.to_bytes())?
    } else {
        Array::read(Spec::new(&shape, dtype), &mut data)?
    };
    Ok(if fortran { array.permute(Vec::from_iter((0..shape.len()).rev())) } else { array })
}

pub(super) fn save(path: &Path, arrays: &Arrays) -> Result<()> {
    if extension(path) == "npz" {
        let members = arrays.iter().map(|(name, array)| member(&format!("{name}.npy"), move |file| write(array, file)));
        return archive::write(path, arrays.is_large(), members.collect());
    }
    match &arrays.arrays[..] {
        [(_, array)] => write_atomically(path, |file| write(array, file)),
        all => Err(Error::file(path, error!("an .npy file holds one array, not {}; use .npz", all.len()))),
    }
}

/// NumPy has no bf16, so that is written as the `f32` of the same value.
fn write(array: &Array, file: &mut dyn Write) -> io::Result<()> {
    let Some(code) = code(array.dtype()) else { return write(&array.cast(DType::F32), file) };
    let order = if array.dtype().size() == 1 { '|' } else { '<' };
    let shape: String = array.shape().iter().map(|size| format!("{size}, ")).collect();
    let header = format!("{{'descr': '{order}{code}', 'fortran_order': False, 'shape': ({shape}), }}");
    let padded = (header.len() + 11).next_multiple_of(64) - 11;
    file.write_all(&[MAGIC, &[1, 0], &(padded as u16 + 1).to_le_bytes()].concat())?;
    writeln!(file, "{header:padded$}")?;
    file.write_all(&array.to_bytes())
}
