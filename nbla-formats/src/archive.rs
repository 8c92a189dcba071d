//! The zip archives that `.nnp` and `.npz` files are.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use nbla_core::{Error, Result, ensure, error, write_atomically};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::ReadOptions;

const MAX_MEMBERS: usize = 100_000;
/// Deflate codes at most 258 bytes in two bits.
const MAX_RATIO: u64 = 1032;

/// One file of an archive.
pub(crate) struct Member {
    pub name: String,
    /// The number of bytes when it is unpacked.
    pub len: u64,
    /// Where its bytes lie in the archive, if they are not compressed.
    pub offset: Option<u64>,
}

/// Calls `visit` for each member, and verifies its length and its checksum.
pub(crate) fn read(
    file: &File,
    len: u64,
    options: ReadOptions,
    mut visit: impl FnMut(&Member, &mut dyn Read) -> Result<()>,
) -> Result<()> {
    let damaged = |cause| error!(cause => "this is not a zip archive, or it is truncated");
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    ensure!(archive.len() <= MAX_MEMBERS, "the archive has more than {MAX_MEMBERS} members");
    let mut total = 0u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        let (size, packed) = (entry.size(), entry.compressed_size());
        let honest = match entry.compression() {
            CompressionMethod::Stored => size == packed,
            CompressionMethod::Deflated => size / MAX_RATIO <= packed,
            _ => true,
        };
        ensure!(honest && packed <= len, "a member claims {size} bytes, which the zip archive does not hold");
        total = total.saturating_add(size);
    }
    options.check_unpacked(len, total)?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?;
        let offset = entry.data_start().filter(|_| entry.compression() == CompressionMethod::Stored);
        let member = Member { name: entry.name().map_err(damaged)?.into_owned(), len: entry.size(), offset };
        // Archives that were packed again on a Mac have a shadow of each file.
        if entry.is_dir() || member.name.starts_with("__MACOSX/") {
            continue;
        }
        let mut read = || {
            let mut bytes = BufReader::new((&mut entry).take(member.len));
            visit(&member, &mut bytes)?;
            io::copy(&mut bytes, &mut io::sink())?;
            let missing = bytes.into_inner().limit();
            ensure!(missing == 0 && entry.read(&mut [0])? == 0, "it does not have the {} bytes claimed", member.len);
            Ok(())
        };
        read().map_err(|cause: Error| Error::file(&member.name, cause))?;
    }
    Ok(())
}

type Writer<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + 'a>;

/// A member's name, with what writes its bytes.
pub(crate) fn member<'a>(name: &str, write: impl Fn(&mut dyn Write) -> io::Result<()> + 'a) -> (String, Writer<'a>) {
    (name.into(), Box::new(write))
}

/// Writes an uncompressed archive atomically. `large` says that a member may pass 2 GiB.
pub(crate) fn write(path: &Path, large: bool, members: Vec<(String, Writer)>) -> Result<()> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored).large_file(large);
    write_atomically(path, |file| {
        let mut archive = ZipWriter::new_stream(file);
        for (name, write) in members {
            archive.start_file(name, options)?;
            write(&mut archive)?;
        }
        archive.finish()?;
        Ok(())
    })
}
