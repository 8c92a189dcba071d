//! Named arrays, in any format that holds them.

#[cfg(feature = "numpy")]
mod npy_header;
#[cfg(feature = "numpy")]
mod numpy;

use std::collections::{HashMap, HashSet};
use std::io::BufReader;
use std::path::Path;

use nbla_core::safetensors::{self, Contents};
use nbla_core::{Array, Error, Result, ensure, error, write_atomically};
use nbla_parametric::Parameters;

use crate::ReadOptions;
use crate::network::CONSTANT;
use crate::nnabla::{self, parameters};
use crate::path::{extension, read_file};

/// Named arrays in the order of their file: weights, or a model's inputs and outputs.
///
/// Another library's checkpoint is made to fit by renaming and reshaping:
///
/// ```
/// # use nbla_core::{Array, Variable};
/// # use nbla_formats::Arrays;
/// # use nbla_parametric::{Parameters, pf};
/// let checkpoint = Arrays::from_iter([("fc.weight", Array::ones([2, 3])), ("fc.bias", Array::ones([2]))]);
/// let p = Parameters::new();
/// let model = |x| pf::affine(x, 2, p.scope("fc"));
/// model(Variable::ones([1, 3]));
/// let weights = checkpoint
///     .rename(|name| Some(name.replace(".weight", "/affine/W").replace(".bias", "/affine/b")))
///     .map(|name, array| if name.ends_with("affine/W") { array.permute(&[1, 0]) } else { array });
/// p.load_arrays(weights.fit(&p))?;
/// assert_eq!(model(Variable::ones([1, 3])).to_vec::<f32>(), [4.0, 4.0]);
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Arrays {
    arrays: Vec<(String, Array)>,
    /// The names that the file says are not trained.
    pub(crate) fixed: HashSet<String>,
    /// The names of what the file holds besides arrays of numbers, each with what it is.
    unread: Vec<(String, String)>,
}

impl Arrays {
    /// The present values of some parameters.
    pub fn of(parameters: &Parameters) -> Result<Self> {
        let mut fixed: HashSet<_> = parameters.names().into_iter().collect();
        for name in parameters.trainable().into_iter().map(|(name, _)| name).chain(parameters.unused()) {
            fixed.remove(&name);
        }
        Ok(Self { arrays: parameters.arrays()?, fixed, unread: Vec::new() })
    }

    /// Reads `.safetensors` or the `.json` index of its shards, `.npy`, `.npz`, `.h5`, `.protobuf`, or the parameters of `.nnp` and `.nntxt`.
    ///
    /// An `.npy` array is named after its file. Strings and the like in an `.npz` file are left
    /// [`unread`](Self::unread).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        ReadOptions::new().arrays(path)
    }

    pub(crate) fn read(path: &Path, options: ReadOptions) -> Result<Self> {
        match extension(path).as_str() {
            "safetensors" | "json" => {
                let safetensors::Reading { contents, skipped, .. } = safetensors::read(path)?;
                Ok(Self { unread: skipped, ..contents.arrays.into_iter().collect() })
            }
            "nnp" | "nntxt" | "prototxt" => nnabla::read_parameters(path, options),
            "protobuf" => read_file(path, |file, len| {
                let arrays = parameters::from_protobuf(&mut BufReader::new(file), len)?;
                ensure!(!arrays.is_empty(), "there are no parameters in it");
                Ok(arrays)
            }),
            "h5" => read_file(path, |mut file, len| parameters::from_hdf5(path, Some(0), len, &mut file, options)),
            #[cfg(feature = "numpy")]
            "npy" | "npz" => numpy::load(path, options),
            other => Err(unsupported(path, other, "read from .safetensors, .npy, .npz, .h5, .protobuf or .nnp")),
        }
    }

    /// Writes `.safetensors`, `.npz`, `.protobuf` (as `f32`, for NNabla) or, if there is one array, `.npy`, atomically.
    ///
    /// It is an error while anything is [`unread`](Self::unread), since the new file would lack it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, mut names) = (path.as_ref(), HashSet::new());
        if let Some((name, _)) = self.iter().find(|(name, _)| !names.insert(*name)) {
            return Err(Error::file(path, error!("two arrays are called `{name}`")));
        }
        if let Some((name, kind)) = self.unread().next() {
            let advice = "leave it out with `Arrays::without_unread`, or `--skip-unread`";
            return Err(Error::file(path, error!("`{name}` would be lost, as it holds {kind}; {advice}")));
        }
        match extension(path).as_str() {
            "safetensors" => safetensors::save(path, &Contents { arrays: self.arrays.clone(), ..Contents::default() }),
            "protobuf" => {
                for (name, array) in self.iter() {
                    _ = parameters::as_f32(array).map_err(|cause| Error::file(path, error!(cause => "`{name}`")))?;
                }
                write_atomically(path, |file| parameters::to_protobuf(self, file))
            }
            #[cfg(feature = "numpy")]
            "npy" | "npz" => numpy::save(path, self),
            other => Err(unsupported(path, other, "written as .safetensors, .npy, .npz or .protobuf")),
        }
    }

    /// The array called `name`.
    pub fn get(&self, name: &str) -> Option<&Array> {
        self.iter().find(|(own, _)| *own == name).map(|(_, array)| array)
    }

    /// Like [`get`](Self::get), with an error that says why there is no such array.
    pub fn try_get(&self, name: &str) -> Result<&Array> {
        self.get(name).ok_or_else(|| match self.unread().find(|(own, _)| *own == name) {
            Some((_, kind)) => error!("`{name}` cannot be read, as it holds {kind}"),
            None => error!("there is no array `{name}` among {:?}", Vec::from_iter(self.iter().map(|(own, _)| own))),
        })
    }

    /// The name of each thing in the file that is no array of real numbers, and what it holds.
    pub fn unread(&self) -> impl Iterator<Item = (&str, &str)> {
        self.unread.iter().map(|(name, kind)| (name.as_str(), kind.as_str()))
    }

    /// Forgets what is [`unread`](Self::unread), so that the rest can be saved.
    #[must_use]
    pub fn without_unread(self) -> Self {
        Self { unread: Vec::new(), ..self }
    }

    /// The names and the arrays, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Array)> {
        self.arrays.iter().map(|(name, array)| (name.as_str(), array))
    }

    /// The number of arrays.
    pub fn len(&self) -> usize {
        self.arrays.len()
    }

    /// Whether there are no arrays.
    pub fn is_empty(&self) -> bool {
        self.arrays.is_empty()
    }

    /// Gives each array the name that `rename` returns, or drops it for `None`.
    #[must_use]
    pub fn rename(self, mut rename: impl FnMut(&str) -> Option<String>) -> Self {
        let mut renamed = Self::default();
        for (name, array) in self.arrays {
            if let Some(new) = rename(&name) {
                renamed.push(new, array, !self.fixed.contains(&name));
            }
        }
        renamed.unread = self.unread.into_iter().filter_map(|(name, kind)| Some((rename(&name)?, kind))).collect();
        renamed
    }

    /// Replaces each array by what `change` makes of it, such as its transpose.
    #[must_use]
    pub fn map(self, mut change: impl FnMut(&str, Array) -> Array) -> Self {
        let arrays = self.arrays.into_iter().map(|(name, array)| (name.clone(), change(&name, array)));
        Self { arrays: arrays.collect(), ..self }
    }

    /// Gives each array the float dtype of the parameter with its name, and its shape if only axes of size one differ.
    ///
    /// Nothing is transposed or guessed, so loading still reports any other mismatch.
    #[must_use]
    pub fn fit(self, parameters: &Parameters) -> Self {
        let sizes = |shape: &[usize]| Vec::from_iter(shape.iter().copied().filter(|&size| size != 1));
        self.map(|name, array| match parameters.get(name) {
            Some(own) if sizes(own.shape()) == sizes(array.shape()) => {
                let floats = own.dtype().is_float() && array.dtype().is_float();
                array.reshape(own.shape()).cast(if floats { own.dtype() } else { array.dtype() })
            }
            _ => array,
        })
    }

    pub(crate) fn push(&mut self, name: String, array: Array, trainable: bool) {
        if !trainable {
            self.fixed.insert(name.clone());
        }
        self.arrays.push((name, array));
    }

    /// Adds `other`, whose arrays replace those of the same name.
    pub(crate) fn merge(&mut self, other: Self) {
        if other.is_empty() {
            return;
        }
        let later: HashMap<_, _> = other.iter().collect();
        self.arrays.retain(|(name, _)| !later.contains_key(name.as_str()));
        self.arrays.extend(other.arrays);
        self.fixed.extend(other.fixed);
    }

    /// Those that a recorded model uses besides its parameters.
    pub(crate) fn constants(&self) -> Self {
        self.clone().rename(|name| (name.starts_with(CONSTANT) && self.fixed.contains(name)).then(|| name.into()))
    }

    /// Whether a file of them may need 64-bit sizes.
    pub(crate) fn is_large(&self) -> bool {
        self.iter().map(|(_, array)| array.size() * array.dtype().size().max(4)).sum::<usize>() >= 1 << 30
    }
}

fn unsupported(path: &Path, extension: &str, choices: &str) -> Error {
    match extension {
        "npy" | "npz" => Error::file(path, "NumPy's files need the feature `formats` of nbla"),
        "pt" | "pth" => Error::file(path, "PyTorch's pickles are programs; use `safetensors.torch.save_file` instead"),
        _ => Error::file(path, error!("arrays are {choices}")),
    }
}

impl<S: Into<String>> FromIterator<(S, Array)> for Arrays {
    fn from_iter<I: IntoIterator<Item = (S, Array)>>(arrays: I) -> Self {
        Self { arrays: arrays.into_iter().map(|(name, array)| (name.into(), array)).collect(), ..Self::default() }
    }
}

impl IntoIterator for Arrays {
    type Item = (String, Array);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.arrays.into_iter()
    }
}
