//! NNabla's parameters in Protocol Buffers' binary format. They are streamed, since a decoder that takes the whole
//! file would need twice its size in memory.

use std::io::{self, Read};

/// A file may hold this many parameters.
pub const MAX_PARAMETERS: usize = 100_000;
/// The longest name or packed shape, in bytes.
const MAX_FIELD: u64 = 4096;
/// A message may have this many fields.
const MAX_FIELDS: usize = 2 * MAX_PARAMETERS;
const MAX_AXES: usize = 64;

/// Each tag is a field's number, and then three bits for how its value is stored.
const VARINT: u64 = 0;
const SIZED: u64 = 2;
pub const PARAMETER: u64 = 200 << 3 | SIZED;
pub const NAME: u64 = 1 << 3 | SIZED;
pub const SHAPE: u64 = 20 << 3 | SIZED;
pub const DATA: u64 = 100 << 3 | SIZED;
pub const NEED_GRAD: u64 = 101 << 3 | VARINT;
pub const SIZES: u64 = 1 << 3 | SIZED;
const SIZE: u64 = 1 << 3 | VARINT;

pub struct Parameter<T> {
    pub name: String,
    pub shape: Vec<usize>,
    /// Absent if there are no elements.
    pub data: Option<T>,
    pub need_grad: bool,
}

/// Reads the parameters in `len` bytes, and passes over other fields.
///
/// `floats` reads the given number of `f32` values, which is never more than the rest of the `len` bytes can hold.
pub fn read<T>(
    reader: &mut dyn Read,
    len: u64,
    mut floats: impl FnMut(usize, &mut dyn Read) -> io::Result<T>,
) -> io::Result<Vec<Parameter<T>>> {
    let mut parameters = Vec::new();
    fields(&mut reader.take(len), |tag, value| {
        if tag == PARAMETER {
            check(parameters.len() < MAX_PARAMETERS, || format!("there are more than {MAX_PARAMETERS} parameters"))?;
            parameters.push(parameter(value, &mut floats)?);
        }
        Ok(())
    })?;
    Ok(parameters)
}

type Bytes<'a> = io::Take<&'a mut dyn Read>;

fn parameter<T>(
    bytes: &mut Bytes,
    floats: &mut impl FnMut(usize, &mut dyn Read) -> io::Result<T>,
) -> io::Result<Parameter<T>> {
    let (mut found, mut stored) = (Parameter { name: String::new(), shape: vec![], data: None, need_grad: false }, 0);
    fields(bytes, |tag, value| {
        if matches!(tag, NAME | SHAPE) {
            check(value.limit() <= MAX_FIELD, || format!("a name or a shape is longer than {MAX_FIELD} bytes"))?;
        }
        match tag {
            NAME => found.name = io::read_to_string(value)?,
            SHAPE => found.shape = shape(value)?,
            NEED_GRAD => found.need_grad = varint(value)? != 0,
            _ if tag >> 3 == DATA >> 3 => {
                check(tag == DATA && found.data.is_none(), || "a parameter's values are not packed together".into())?;
                stored = value.limit();
                found.data = Some(floats(size(stored / 4)?, value)?);
            }
            _ => {}
        }
        Ok(())
    })?;
    let (name, shape) = (&found.name, &found.shape);
    let needed = shape.iter().try_fold(4u64, |bytes, &size| bytes.checked_mul(size as u64));
    check(needed == Some(stored), || format!("`{name}` has the shape {shape:?}, but {stored} bytes of values"))?;
    Ok(found)
}

fn shape(bytes: &mut Bytes) -> io::Result<Vec<usize>> {
    let mut shape = Vec::new();
    fields(bytes, |tag, value| {
        while matches!(tag, SIZES | SIZE) && value.limit() > 0 {
            check(shape.len() < MAX_AXES, || format!("a shape has more than {MAX_AXES} axes"))?;
            shape.push(size(varint(value)?)?);
        }
        Ok(())
    })?;
    Ok(shape)
}

/// Calls `visit` with the tag and the bytes of each field, and skips what it leaves unread.
fn fields(message: &mut Bytes, mut visit: impl FnMut(u64, &mut Bytes) -> io::Result<()>) -> io::Result<()> {
    for _ in 0..MAX_FIELDS {
        if message.limit() == 0 {
            return Ok(());
        }
        let tag = varint(message)?;
        let len = match tag & 7 {
            VARINT if tag >= 8 => {
                let mut number = Vec::new();
                put_varint(varint(message)?, &mut number);
                visit(tag, &mut (&mut number.as_slice() as &mut dyn Read).take(number.len() as u64))?;
                continue;
            }
            SIZED if tag >= 8 => varint(message)?,
            1 if tag >= 8 => 8,
            5 if tag >= 8 => 4,
            _ => return Err(io::Error::other("this is not a Protocol Buffers file")),
        };
        let left = message.limit();
        check(len <= left, || format!("a field claims {len} bytes where {left} are left; the file may be truncated"))?;
        let mut value = (&mut *message as &mut dyn Read).take(len);
        visit(tag, &mut value)?;
        io::copy(&mut value, &mut io::sink())?;
        check(value.limit() == 0, || "the file is truncated".into())?;
    }
    Err(io::Error::other(format!("a message has {MAX_FIELDS} fields or more")))
}

fn varint(bytes: &mut Bytes) -> io::Result<u64> {
    let mut value = 0;
    for shift in (0..64).step_by(7) {
        let mut byte = [0];
        check(bytes.read(&mut byte)? == 1, || "the file is truncated within a number".into())?;
        value |= u64::from(byte[0] & 0x7F) << shift;
        if byte[0] < 0x80 {
            return Ok(value);
        }
    }
    Err(io::Error::other("this is not a Protocol Buffers file: a number has more than ten bytes"))
}

pub fn put_varint(mut value: u64, out: &mut Vec<u8>) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn size(value: u64) -> io::Result<usize> {
    usize::try_from(value).map_err(io::Error::other)
}

fn check(condition: bool, cause: impl FnOnce() -> String) -> io::Result<()> {
    if condition { Ok(()) } else { Err(io::Error::other(cause())) }
}
