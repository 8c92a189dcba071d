//! NumPy's `.npy` and `.npz` files.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use nbla_core::{Array, DType, Error, Result, Spec, ensure, error, write_atomically};

use super::Arrays;
use super::npy_header::{self, Header};
use crate::ReadOptions;
use crate::archive::{self, member};
use crate::path::{extension, read_file};

const MAGIC: &[u8] = b"\x93NUMPY";
/// The longest header, in bytes. Only records with thousands of fields need a long one.
const MAX_HEADER: u64 = 1 << 20;

/// NumPy's name of a dtype, without its byte order.
fn code(dtype: DType) -> Option<String> {
    let kind = match dtype {
        DType::BF16 => return None,
        DType::Bool => "b",
        _ => &dtype.name()[..1],
    };
    Some(format!("{kind}{}", dtype.size()))
}

pub(super) fn load(path: &Path, options: ReadOptions) -> Result<Arrays> {
    read_file(path, |file, len| {
        let mut arrays = Arrays::default();
        if extension(path) == "npy" {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            read(&name, &mut BufReader::new(file), len, &mut arrays)?;
        } else {
            archive::read(&file, len, options, |member, bytes| {
                let is_array = extension(&member.name) == "npy";
                let name = if is_array { &member.name[..member.name.len() - ".npy".len()] } else { &member.name };
                let mut start = Vec::new();
                bytes.take(MAGIC.len() as u64).read_to_end(&mut start)?;
                if is_array || start == MAGIC {
                    return read(name, &mut start.chain(bytes), member.len, &mut arrays);
                }
                arrays.unread.push((name.into(), "a file of another kind".into()));
                Ok(())
            })?;
        }
        if let Some((name, _)) = arrays.unread().next().filter(|_| arrays.is_empty()) {
            arrays.try_get(name)?;
        }
        Ok(arrays)
    })
}

/// Adds the array of `len` bytes to `arrays`, or to their unread ones.
fn read(name: &str, reader: &mut dyn Read, len: u64, arrays: &mut Arrays) -> Result<()> {
    let mut take = |count: u64| {
        let mut bytes = Vec::new();
        reader.take(count.min(MAX_HEADER)).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 == count, "the header is truncated, or longer than {MAX_HEADER} bytes");
        Ok(bytes)
    };
    let start = take(8)?;
    ensure!(start.starts_with(MAGIC) && (1..=3).contains(&start[6]), "this is not a NumPy array");
    let digits = if start[6] == 1 { 2 } else { 4 };
    let claimed = take(digits)?.iter().rev().fold(0, |len, &byte| len << 8 | u64::from(byte));
    let text = take(claimed)?;
    let text = String::from_utf8_lossy(&text);
    let header = npy_header::parse(&text).ok_or_else(|| error!("the header is damaged"))?;
    let stored = header.dtype.unwrap_or("V").trim_start_matches(['<', '>', '|', '=']);
    if let Some(&dtype) = DType::ALL.iter().find(|&&dtype| code(dtype).as_deref() == Some(stored)) {
        arrays.push(name.into(), values(&header, dtype, reader, len - (8 + digits + claimed))?, true);
        return Ok(());
    }
    let kind = match stored.chars().next() {
        Some('U' | 'S' | 'a') => "strings",
        Some('O') => "pickled objects",
        Some('V') => "records",
        Some('c') => "complex numbers",
        Some('M' | 'm') => "dates or durations",
        Some('f') => "extended floats",
        _ => return Err(error!("the header is damaged: there is no dtype `{stored}`")),
    };
    arrays.unread.push((name.into(), kind.into()));
    Ok(())
}

/// Reads the elements from the `found` bytes that follow the header.
fn values(header: &Header, dtype: DType, data: &mut dyn Read, found: u64) -> Result<Array> {
    let reach = header.shape.iter().try_fold(dtype.size() as u64, |bytes, &size| bytes.checked_mul(size.max(1)));
    ensure!(reach.is_some_and(|reach| reach < 1 << 62), "the header claims a shape that no file can hold");
    let needed = header.shape.iter().product::<u64>() * dtype.size() as u64;
    ensure!(needed <= found, "the file is truncated: it has {found} of its {needed} bytes of data");

    let mut shape = Vec::from_iter(header.shape.iter().map(|&size| size as usize));
    if header.fortran_order {
        shape.reverse();
    }
    let array = if header.dtype.is_some_and(|name| name.starts_with('>')) {
        let mut bytes = Array::read(Spec::new(&[needed as usize], DType::U8), data)?;
        bytes.as_mut_slice::<u8>().chunks_mut(dtype.size()).for_each(<[u8]>::reverse);
        Array::from_bytes(&shape, dtype, &bytes.to_bytes())?
    } else {
        Array::read(Spec::new(&shape, dtype), data)?
    };
    // Several calls of `numpy.save` on one open file leave the arrays one after another.
    let mut next = Vec::new();
    data.take(MAGIC.len() as u64).read_to_end(&mut next)?;
    ensure!(next != MAGIC, "more arrays follow the first; save them together with `numpy.savez`");
    Ok(if header.fortran_order { array.permute(Vec::from_iter((0..shape.len()).rev())) } else { array })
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
