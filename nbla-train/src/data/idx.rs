//! MNIST's file format: a type, the dimensions as big-endian integers, then the elements.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

/// The most elements that a file may hold. The largest set in this format, EMNIST, has 550 million.
const LIMIT: u64 = 1 << 31;
const UNSIGNED_BYTES: u8 = 8;

/// A shape and its elements.
pub(super) type Idx<const RANK: usize> = ([usize; RANK], Vec<u8>);

/// Reads an array of bytes with `RANK` dimensions, gzipped or not. Memory grows only as data arrives, whatever the
/// header claims.
pub(super) fn read<const RANK: usize>(mut source: impl BufRead) -> io::Result<Idx<RANK>> {
    if !source.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        return read_plain(source);
    }
    read_plain(MultiGzDecoder::new(source)).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => malformed("the file is truncated: its gzip stream ends early"),
        ErrorKind::InvalidInput => malformed(format!("the file is damaged: {error}")),
        _ => error,
    })
}

fn read_plain<const RANK: usize>(mut source: impl Read) -> io::Result<Idx<RANK>> {
    let mut up_to = |length: u64| {
        let mut bytes = Vec::new();
        source.by_ref().take(length).read_to_end(&mut bytes).map(|_| bytes)
    };

    let header = up_to(4 + 4 * RANK as u64)?;
    let sizes = match header[..] {
        [] => Err("the file is empty".to_owned()),
        [0, 0, UNSIGNED_BYTES, rank, ..] if usize::from(rank) != RANK => {
            Err(format!("the file holds an array of rank {rank}, but rank {RANK} was expected"))
        }
        [0, 0, UNSIGNED_BYTES, _, ref sizes @ ..] if sizes.len() == 4 * RANK => Ok(sizes.as_chunks().0),
        [0, 0, UNSIGNED_BYTES, ..] | [0] | [0, 0] => Err("the file is truncated: it ends in its header".to_owned()),
        [0, 0, kind @ 9..=14, ..] => {
            Err(format!("the file holds IDX type {kind:#04x}, but only bytes (0x08) are read"))
        }
        _ if header.trim_ascii_start().starts_with(b"<") => {
            Err("the file is an HTML or XML page, not IDX data; its download probably failed".to_owned())
        }
        _ => Err(format!("the file is not IDX data: it starts with \"{}\"", header.escape_ascii())),
    }
    .map_err(malformed)?;

    let shape: [usize; RANK] = std::array::from_fn(|axis| u32::from_be_bytes(sizes[axis]) as usize);
    let length = shape.iter().fold(1u64, |product, &size| product.saturating_mul(size as u64));
    if length > LIMIT {
        return Err(malformed(format!("the header claims the shape {shape:?}, which is past the limit of 2 GiB")));
    }
    // Asking for one more byte finds surplus data, and makes gzip verify its checksum.
    let elements = up_to(length + 1)?;
    match elements.len() as u64 {
        found if found < length => {
            Err(malformed(format!("the file is truncated: the shape {shape:?} needs {length} bytes, but has {found}")))
        }
        found if found > length => Err(malformed(format!("the file has more data than its shape {shape:?} needs"))),
        _ => Ok((shape, elements)),
    }
}

fn malformed(cause: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.into())
}
