//! Options for reading files.

use std::path::Path;

use nbla_core::{Error, Result};

use crate::{Arrays, Model, Network, nnabla};

/// How to read a file that [`Arrays::load`] or [`Model::load`] refuses for its size.
///
/// ```no_run
/// let masks = nbla_formats::ReadOptions::new().unpack_limit(20 << 30).arrays("masks.npz")?;
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use = "options do nothing until a file is read"]
pub struct ReadOptions {
    unpack_limit: Option<u64>,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most bytes that a compressed file may unpack to. The default is 4 GiB, or 50 times the file's size.
    pub fn unpack_limit(self, bytes: u64) -> Self {
        Self { unpack_limit: Some(bytes) }
    }

    /// As [`Arrays::load`].
    pub fn arrays(self, path: impl AsRef<Path>) -> Result<Arrays> {
        Arrays::read(path.as_ref(), self)
    }

    /// As [`Network::load_with_parameters`].
    pub fn network(self, path: impl AsRef<Path>, name: Option<&str>) -> Result<(Network, Arrays)> {
        nnabla::read(path.as_ref(), name, self)
    }

    /// As [`Model::load`].
    pub fn model(self, path: impl AsRef<Path>) -> Result<Model> {
        let (network, values) = self.network(&path, None)?;
        Model::new(network, values).map_err(|cause| Error::file(path, cause))
    }

    /// Refuses a file of `len` bytes that unpacks to `total`, if that is too much.
    pub(crate) fn check_unpacked(self, len: u64, total: u64) -> Result<()> {
        // Masks and one-hot labels pack a thousandfold, so a small file's size says little.
        let most = self.unpack_limit.unwrap_or(len.saturating_mul(50).max(4 << 30));
        nbla_core::ensure!(
            total <= most,
            "the file claims that it unpacks to {total} bytes, which is past the limit of {most}; if you trust it, \
             raise that with `ReadOptions::unpack_limit`, or `--unpack-limit`"
        );
        Ok(())
    }
}
