//! Saving parameters, and the one loader that every format goes through.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use nbla_core::primitives::map;
use nbla_core::safetensors::{self, Contents};
use nbla_core::{
    Array, Communicator, Error, OrRaise, Result, Spec, Variable, ensure, error, formula, refuse_in_static_step,
};

use super::Parameters;
use super::tree::{Entry, Origin, nearest};

const VERSION_KEY: &str = "nbla_parameters_version";
const VERSION: &str = "1";
const OTHER_FORMATS: [&str; 9] = ["h5", "nnp", "nntxt", "npy", "npz", "onnx", "protobuf", "pt", "pth"];

/// What [`Parameters::load_partial`] did with each name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadReport {
    /// Parameters that now have their stored value.
    pub loaded: Vec<String>,
    /// Stored values that no layer has asked for yet. A later layer takes its value if the shape is right.
    pub unused: Vec<String>,
    /// Parameters that have no stored value, and are unchanged.
    pub missing: Vec<String>,
    /// Parameters whose stored value has another shape or dtype, and which are unchanged.
    pub mismatched: Vec<String>,
}

impl fmt::Display for LoadReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} loaded", self.loaded.len())?;
        for (label, names) in [("unused", &self.unused), ("missing", &self.missing), ("mismatched", &self.mismatched)] {
            if !names.is_empty() {
                write!(formatter, "; {label}: {}", names.join(", "))?;
            }
        }
        Ok(())
    }
}

impl Parameters {
    /// The names and current values in this view.
    pub fn arrays(&self) -> Result<Vec<(String, Array)>> {
        // Detaching would make nodes, which have no value while auto-forward is off.
        let thawed = Self { frozen: super::Frozen::Nothing, ..self.clone() };
        thawed.iter().map(|(name, variable)| Ok((name, variable.try_value()?))).collect()
    }

    /// Writes this view to a safetensors file, atomically. Among several ranks, only rank 0 writes.
    ///
    /// It makes the check of [`check_finite`](Self::check_finite), so a run that has diverged never replaces a good file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        if Communicator::current().rank() > 0 {
            return Ok(());
        }
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if OTHER_FORMATS.contains(&&*extension) {
            return Err(Error::file(path, "`save` writes safetensors; `nbla::formats` writes the other formats"));
        } else if self.is_empty() {
            return Err(Error::file(path, error!("not written, because this view has no parameters: {self:?}")));
        }
        let metadata = BTreeMap::from([(VERSION_KEY.to_owned(), VERSION.to_owned())]);
        self.check_finite()
            .map_err(|cause| Error::file(path, cause.reworded(|why| format!("not written, because {why}"))))?;
        // By name, so that a tree gives the same bytes whether layers or a load filled it.
        let mut arrays = self.arrays()?;
        arrays.sort_by(|a, b| a.0.cmp(&b.0));
        safetensors::save(path, &Contents { arrays, metadata })
    }

    /// An error that names a parameter with NaN or infinity in it. One that is not trained may hold minus infinity, as
    /// a stored mask does.
    pub fn check_finite(&self) -> Result<()> {
        for (Entry { origin, .. }, (name, value)) in self.entries().into_iter().zip(self.arrays()?) {
            let is_mask = || map(formula!(|[x]| [x.maximum(0.0)]), [value.clone()])[0].is_finite();
            let is_trained = origin == Origin::Layer { trainable: true };
            ensure!(value.is_finite() || !is_trained && is_mask(), NotFinite: "`{name}` is not finite");
        }
        Ok(())
    }

    /// Reads a safetensors file, or the shards that a `.json` index lists, as [`load_arrays`](Self::load_arrays) does.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.load_arrays(read(path)?).map_err(|cause| Error::file(path, cause))
    }

    /// Reads a safetensors file into this view, as [`load_arrays_partial`](Self::load_arrays_partial) does.
    pub fn load_partial(&self, path: impl AsRef<Path>) -> Result<LoadReport> {
        self.load_arrays_partial(read(path.as_ref())?)
    }

    /// Gives this view the named values, before or after the model is built. Nothing changes if it fails.
    ///
    /// If the view has parameters, the names, shapes and dtypes must be theirs. Afterwards it is an error to create a
    /// parameter in the view, so that a misspelt scope cannot run on random weights. Names that a filter of the view
    /// rejects are passed over. Values from an earlier load that no layer has asked for stay, so shards add up.
    pub fn load_arrays(&self, arrays: impl IntoIterator<Item = (impl AsRef<str>, Array)>) -> Result<()> {
        let arrays = self.by_full_name(arrays)?;
        let built = self.check_covered(&arrays)?;
        let is_unknown = |name: &&String| self.tree.read().get(name).is_none();
        if let Some(name) = arrays.keys().find(|name| !built.is_empty() && is_unknown(name)) {
            let nearest = nearest(name, built.iter().map(|entry| &*entry.name));
            return Err(error!("the model has no parameter `{name}`{nearest}; use `load_partial` to allow that"));
        }
        self.store(arrays, false)?;
        self.tree.write().set_sealed(&self.subset, true);
        Ok(())
    }

    /// The parameters that layers have made, after checking that `arrays` has a value that fits each.
    pub(super) fn check_covered(&self, arrays: &BTreeMap<String, Array>) -> Result<Vec<Entry>> {
        let mut built = self.entries();
        built.retain(|entry| !entry.is_waiting());
        for Entry { name, variable, .. } in &built {
            let missing =
                || error!("no value is stored for `{name}`{}", nearest(name, arrays.keys().map(String::as_str)));
            check_fits(name, variable, arrays.get(&**name).ok_or_else(missing)?.spec())?;
        }
        Ok(built)
    }

    /// Loads the values that fit, and reports the rest. Layers may still create parameters in this view.
    pub fn load_arrays_partial(
        &self,
        arrays: impl IntoIterator<Item = (impl AsRef<str>, Array)>,
    ) -> Result<LoadReport> {
        let report = self.store_what_fits(arrays)?;
        self.tree.write().set_sealed(&self.subset, false);
        Ok(report)
    }

    fn store_what_fits(&self, arrays: impl IntoIterator<Item = (impl AsRef<str>, Array)>) -> Result<LoadReport> {
        let mut arrays = self.by_full_name(arrays)?;
        let (mut report, mut fitting) = (LoadReport::default(), BTreeMap::new());
        for Entry { name, variable, origin } in self.entries() {
            if matches!(origin, Origin::Loaded { .. }) {
                continue;
            }
            let list = match arrays.remove_entry(&*name) {
                None => &mut report.missing,
                Some((_, array)) if check_fits(&name, &variable, array.spec()).is_err() => &mut report.mismatched,
                Some((name, array)) => {
                    fitting.insert(name, array);
                    &mut report.loaded
                }
            };
            list.push(self.subset.relative_name(&name).to_owned());
        }
        report.unused = arrays.keys().map(|name| self.subset.relative_name(name).to_owned()).collect();
        fitting.append(&mut arrays);
        self.store(fitting, true)?;
        Ok(report)
    }

    /// The names of loaded values that no layer has asked for.
    pub fn unused(&self) -> Vec<String> {
        let unused = self.entries().into_iter().filter(Entry::is_waiting);
        unused.map(|entry| self.subset.relative_name(&entry.name).to_owned()).collect()
    }

    /// Drops the [`unused`](Self::unused) values, such as the head of a pretrained model, so that no file holds them.
    #[track_caller]
    pub fn discard_unused(&self) {
        refuse_in_static_step("`discard_unused`").or_raise();
        let names = self.entries().into_iter().filter(Entry::is_waiting).map(|entry| entry.name).collect();
        self.tree.write().remove(&names);
    }

    pub(super) fn by_full_name(
        &self,
        arrays: impl IntoIterator<Item = (impl AsRef<str>, Array)>,
    ) -> Result<BTreeMap<String, Array>> {
        refuse_in_static_step("the loading of parameters")?;
        let mut named = BTreeMap::new();
        for (name, array) in arrays {
            let full_name = self.subset.full_name(name.as_ref());
            if self.subset.contains(&full_name) {
                ensure!(named.insert(full_name, array).is_none(), "`{}` is given twice", name.as_ref());
            }
        }
        Ok(named)
    }

    /// Stores values that have been checked against the parameters of layers.
    pub(super) fn store(&self, arrays: BTreeMap<String, Array>, partial: bool) -> Result<()> {
        for (name, array) in arrays {
            let existing = self.tree.read().get(&name).cloned();
            match existing {
                Some(Entry { name, variable, origin: Origin::Layer { .. } }) => {
                    variable.try_set(array)?;
                    self.tree.write().note_change(&name);
                }
                _ => {
                    let entry =
                        Entry { name: name.into(), variable: Variable::new(array), origin: Origin::Loaded { partial } };
                    self.tree.write().insert(entry);
                }
            }
        }
        Ok(())
    }
}

pub(super) fn check_fits(name: &str, variable: &Variable, value: &Spec) -> Result<()> {
    let (own, given) = (variable.shape(), &value.shape[..]);
    ensure!(own == given, "`{name}` has shape {own:?}, but the value for it has shape {given:?}");
    let (own, given) = (variable.dtype(), value.dtype);
    ensure!(own == given, "`{name}` is {own}, but the value for it is {given}; `cast` it first");
    Ok(())
}

fn read(path: &Path) -> Result<Vec<(String, Array)>> {
    let Contents { arrays, metadata } = safetensors::load(path)?;
    // Other tools' files have no version of ours, and are welcome.
    match metadata.get(VERSION_KEY) {
        Some(version) if version != VERSION => {
            Err(Error::file(path, error!("the parameters have format version {version}; only {VERSION} can be read")))
        }
        _ => Ok(arrays),
    }
}
