//! Everything that a run needs to continue, in one file.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use nbla_core::safetensors::{self, Contents};
use nbla_core::{Array, DType, Error, Result, ensure, error, random};
use nbla_parametric::{Parameters, Solver};

use crate::distributed::collective;

const VERSION_KEY: &str = "nbla_checkpoint_version";
/// Version 1 lacks the master copies and marks of parameters, and a monitor's earlier lines. It reads the same way.
const VERSION: &str = "2";
const READABLE: [&str; 2] = ["1", VERSION];
/// The parts' names, joined by slashes, since a part may have no arrays yet.
const PARTS_KEY: &str = "parts";
/// The step, then the random state. Parts' arrays are `part/name`, so they cannot collide with it.
const PROGRESS: &str = "progress";
/// Each rank's random state, if there are several. Their graphs may have drawn different numbers of times.
const RANKS: &str = "ranks";

/// A handle to something that changes as a run goes on, and that a [`Checkpoint`] can therefore hold.
pub trait State {
    /// The present state, as named arrays.
    fn arrays(&self) -> Result<Vec<(String, Array)>>;

    /// Returns to the state that [`arrays`](Self::arrays) gave.
    fn restore(&self, arrays: Vec<(String, Array)>) -> Result<()>;

    /// Called when a load is complete, and nothing that the checkpoint lacked should appear. A resume does not call it.
    fn seal(&self) -> Result<()> {
        Ok(())
    }

    /// Whether the infinities that the state now holds are meant, as in a mask. Otherwise they stop a save.
    fn means_its_infinities(&self) -> bool {
        false
    }

    /// Called after each step of a resumed run. An error says that the run is not the one that was stored.
    fn check_restored(&self) -> Result<()> {
        Ok(())
    }
}

impl State for Parameters {
    fn arrays(&self) -> Result<Vec<(String, Array)>> {
        self.state()
    }

    fn restore(&self, arrays: Vec<(String, Array)>) -> Result<()> {
        Parameters::restore(self, arrays)
    }

    fn seal(&self) -> Result<()> {
        // A tree that was saved before its first use must stay open.
        if self.is_empty() { Ok(()) } else { self.load_arrays(Parameters::arrays(self)?) }
    }

    fn means_its_infinities(&self) -> bool {
        self.check_finite().is_ok()
    }

    fn check_restored(&self) -> Result<()> {
        Parameters::check_restored(self)
    }
}

impl State for Solver {
    fn arrays(&self) -> Result<Vec<(String, Array)>> {
        Ok(Solver::arrays(self))
    }

    fn restore(&self, arrays: Vec<(String, Array)>) -> Result<()> {
        self.load_arrays(arrays)
    }
}

/// Named parts of a run that are saved and restored together, with the step and the random state.
///
/// Among several ranks, saving and loading are collective. Only rank 0 touches the file, and the parts are its own.
///
/// ```
/// use nbla_parametric::{Parameters, Solver, solver::Adam};
/// use nbla_train::Checkpoint;
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("checkpoint.safetensors");
/// let parameters = Parameters::new();
/// let solver = Solver::new(Adam::new(1e-3), &parameters);
/// let checkpoint = Checkpoint::new().with("model", &parameters).with("solver", &solver);
/// checkpoint.save(&path, 500)?;
/// assert_eq!(checkpoint.load(&path)?, 500);
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Default)]
pub struct Checkpoint {
    parts: Vec<(String, Box<dyn State + Send + Sync>)>,
    /// A file that was loaded, and the names in it that no part took.
    passed_over: Mutex<Option<(PathBuf, BTreeSet<String>)>>,
}

impl Checkpoint {
    /// A checkpoint of the step and the random state alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a part: [`Parameters`], a [`Solver`], a data [`Position`](crate::data::Position), a
    /// [`Monitor`](crate::Monitor), or a [`State`] of your own.
    ///
    /// # Panics
    /// If `name` has a slash, or is taken.
    #[must_use]
    #[track_caller]
    pub fn with(mut self, name: &str, part: &(impl State + Clone + Send + Sync + 'static)) -> Self {
        assert!(!name.contains('/'), "the name of a checkpoint's part cannot have a slash, but is `{name}`");
        assert!(self.parts.iter().all(|(taken, _)| taken != name), "the checkpoint already has a part `{name}`");
        self.parts.push((name.to_owned(), Box::new(part.clone())));
        self
    }

    /// Writes a safetensors file, atomically. `step` is the number of steps done.
    ///
    /// A state that holds NaN or an infinity is refused, so that it never replaces a good one. A parameter that is
    /// not trained may hold minus infinity, as a mask does. If `path` is the file that was loaded, whatever the load
    /// passed over stays in it.
    pub fn save(&self, path: impl AsRef<Path>, step: u64) -> Result<()> {
        collective::save(|streams| self.write(path.as_ref(), step, streams))
    }

    fn write(&self, path: &Path, step: u64, streams: Vec<[u64; 2]>) -> Result<()> {
        let mut arrays = vec![(PROGRESS.to_owned(), Array::from([step, streams[0][0], streams[0][1]]))];
        arrays.extend((streams.len() > 1).then(|| (RANKS.to_owned(), Array::from(streams))));
        for (part, state) in &self.parts {
            let own = state.arrays()?;
            if let Some((name, _)) = own.iter().find(|(_, array)| !array.is_finite())
                && !state.means_its_infinities()
            {
                return Err(Error::file(
                    path,
                    error!(NotFinite: "not written, because `{part}/{name}` is not finite at step {step}"),
                ));
            }
            arrays.extend(own.into_iter().map(|(name, array)| (format!("{part}/{name}"), array)));
        }
        let mut parts: Vec<_> = self.parts.iter().map(|(name, _)| name.clone()).collect();
        if let Some((loaded, names)) = &*self.passed_over.lock().unwrap_or_else(PoisonError::into_inner)
            && fs::canonicalize(path).is_ok_and(|path| path == *loaded)
        {
            let (old_parts, mut old) = read(path)?;
            let present = BTreeSet::from_iter(arrays.iter().map(|(name, _)| name.clone()));
            old.retain(|(name, _)| names.contains(name) && !present.contains(name));
            arrays.append(&mut old);
            let absent = old_parts.split('/').filter(|part| self.parts.iter().all(|(own, _)| own != part));
            parts.extend(absent.map(str::to_owned));
        }
        let metadata = [(VERSION_KEY.into(), VERSION.into()), (PARTS_KEY.into(), parts.join("/"))].into();
        safetensors::save(path, &Contents { arrays, metadata })
    }

    /// Restores the random state and every part, before or after the model is built, and returns the step.
    ///
    /// Nothing changes if the file is damaged or lacks a part. Parts that only the file has are passed over. If a part
    /// does not fit, those before it get their former values back. As after [`Parameters::load`], a layer that the
    /// checkpoint lacks is then an error; [`Training::resume`](crate::Training::resume) allows it.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<u64> {
        let step = self.resume(path.as_ref())?;
        self.parts.iter().try_for_each(|(_, state)| state.seal()).map(|()| step)
    }

    pub(crate) fn resume(&self, path: &Path) -> Result<u64> {
        let (parts, arrays) = collective::load(|| read(path))?;
        let step = self.restore(&parts, &arrays).map_err(|cause| Error::file(path, cause))?;
        let mut left = BTreeSet::from_iter(arrays.into_iter().map(|(name, _)| name).filter(|name| name.contains('/')));
        for (part, state) in &self.parts {
            state.arrays()?.iter().for_each(|(name, _)| _ = left.remove(&format!("{part}/{name}")));
        }
        let passed_over = fs::canonicalize(path).ok().filter(|_| !left.is_empty()).map(|path| (path, left));
        *self.passed_over.lock().unwrap_or_else(PoisonError::into_inner) = passed_over;
        Ok(step)
    }

    pub(crate) fn check_restored(&self) -> Result<()> {
        self.parts.iter().try_for_each(|(_, state)| state.check_restored())
    }

    fn restore(&self, stored_parts: &str, arrays: &[(String, Array)]) -> Result<u64> {
        let [step, seed, counter] = integers(arrays, PROGRESS)?;
        let stored_parts: Vec<_> = stored_parts.split('/').collect();
        for (part, _) in &self.parts {
            ensure!(stored_parts.contains(&part.as_str()), "there is no part `{part}`, only {stored_parts:?}");
        }
        let former = self.parts.iter().map(|(_, state)| state.arrays()).collect::<Result<Vec<_>>>()?;
        for (index, (part, state)) in self.parts.iter().enumerate() {
            let prefix = format!("{part}/");
            let own =
                arrays.iter().filter_map(|(name, array)| Some((name.strip_prefix(&prefix)?.into(), array.clone())));
            if let Err(cause) = state.restore(own.collect()) {
                for ((_, state), former) in self.parts[..index].iter().zip(former) {
                    state.restore(former)?;
                }
                return Err(error!(cause => "cannot restore `{part}`"));
            }
        }
        random::set_state(own_stream(arrays).unwrap_or(random::Stream { seed, counter }));
        Ok(step)
    }
}

/// The names of a file's parts, joined by slashes, and its arrays.
fn read(path: &Path) -> Result<(String, Vec<(String, Array)>)> {
    let Contents { arrays, metadata } = safetensors::load(path)?;
    let field = |key| metadata.get(key).map(String::as_str);
    let cause = match (field(VERSION_KEY), field(PARTS_KEY)) {
        (Some(version), _) if !READABLE.contains(&version) => {
            error!("the checkpoint has format version {version}; only those up to {VERSION} can be read")
        }
        (Some(_), Some(parts)) => return Ok((parts.to_owned(), arrays)),
        _ => error!("this is not a checkpoint"),
    };
    Err(Error::file(path, cause))
}

/// This rank's random state, if the run had as many ranks as there are now.
fn own_stream(arrays: &[(String, Array)]) -> Option<random::Stream> {
    collective::own_stream(&arrays.iter().find(|(name, _)| name == RANKS)?.1)
}

/// The contents of the stored array `name`, which must be `N` unsigned integers.
pub(crate) fn integers<const N: usize>(arrays: &[(String, Array)], name: &str) -> Result<[u64; N]> {
    let array = arrays.iter().find(|(found, array)| found == name && array.dtype() == DType::U64);
    array.and_then(|(_, array)| array.to_vec().try_into().ok()).ok_or_else(|| error!("`{name}` is missing or damaged"))
}
