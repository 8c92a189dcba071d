//! Everything that a run needs to continue, in one file.

use std::path::Path;

use nbla_core::safetensors::{self, Contents};
use nbla_core::{Array, DType, Error, Result, ensure, error, random};
use nbla_parametric::{Parameters, Solver};

const VERSION_KEY: &str = "nbla_checkpoint_version";
const VERSION: &str = "1";
/// The parts' names, joined by slashes, since a part may have no arrays yet.
const PARTS_KEY: &str = "parts";
/// The step, then the random state. Parts' arrays are `part/name`, so they cannot collide with it.
const PROGRESS: &str = "progress";

/// A handle to something that changes as a run goes on, and that a [`Checkpoint`] can therefore hold.
pub trait State {
    /// The present state, as named arrays.
    fn arrays(&self) -> Result<Vec<(String, Array)>>;

    /// Returns to the state that [`arrays`](Self::arrays) gave.
    fn restore(&self, arrays: Vec<(String, Array)>) -> Result<()>;
}

impl State for Parameters {
    fn arrays(&self) -> Result<Vec<(String, Array)>> {
        Parameters::arrays(self)
    }

    fn restore(&self, arrays: Vec<(String, Array)>) -> Result<()> {
        // Loading closes a tree to new parameters, which is wrong for one that was saved before its first use.
        if arrays.is_empty() && self.is_empty() { Ok(()) } else { self.load_arrays(arrays) }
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
    /// A state that holds NaN or an infinity is refused, so that it never replaces a good one.
    pub fn save(&self, path: impl AsRef<Path>, step: u64) -> Result<()> {
        let path = path.as_ref();
        let random::Stream { seed, counter } = random::state();
        let mut arrays = vec![(PROGRESS.to_owned(), Array::from([step, seed, counter]))];
        for (part, state) in &self.parts {
            arrays.extend(state.arrays()?.into_iter().map(|(name, array)| (format!("{part}/{name}"), array)));
        }
        if let Some((name, _)) = arrays.iter().find(|(_, array)| !is_finite(array)) {
            return Err(Error::file(path, error!("not written, because `{name}` is not finite at step {step}")));
        }
        let parts: Vec<_> = self.parts.iter().map(|(name, _)| name.as_str()).collect();
        let metadata = [(VERSION_KEY.into(), VERSION.into()), (PARTS_KEY.into(), parts.join("/"))].into();
        safetensors::save(path, &Contents { arrays, metadata })
    }

    /// Restores the random state and every part, before or after the model is built, and returns the step.
    ///
    /// Nothing changes if the file is damaged or lacks a part. Parts that only the file has are passed over. If a part
    /// does not fit, those before it get their former values back.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<u64> {
        let path = path.as_ref();
        let Contents { arrays, metadata } = safetensors::load(path)?;
        let field = |key| metadata.get(key).map(String::as_str);
        let restored = match (field(VERSION_KEY), field(PARTS_KEY)) {
            (Some(VERSION), Some(parts)) => self.restore(parts, &arrays),
            (Some(VERSION) | None, _) => Err(error!("this is not a checkpoint")),
            (Some(version), _) => {
                Err(error!("the checkpoint has format version {version}; only {VERSION} can be read"))
            }
        };
        restored.map_err(|cause| Error::file(path, cause))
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
                // A part that was empty has no former values.
                for ((_, state), former) in
                    self.parts[..index].iter().zip(former).filter(|(_, former)| !former.is_empty())
                {
                    state.restore(former)?;
                }
                return Err(error!("cannot restore `{part}`: {cause}"));
            }
        }
        random::set_state(random::Stream { seed, counter });
        Ok(step)
    }
}

/// The contents of the stored array `name`, which must be `N` unsigned integers.
pub(crate) fn integers<const N: usize>(arrays: &[(String, Array)], name: &str) -> Result<[u64; N]> {
    let array = arrays.iter().find(|(found, array)| found == name && array.dtype() == DType::U64);
    array.and_then(|(_, array)| array.to_vec().try_into().ok()).ok_or_else(|| error!("`{name}` is missing or damaged"))
}

fn is_finite(array: &Array) -> bool {
    match array.dtype() {
        DType::F64 => array.to_slice::<f64>().iter().all(|value| value.is_finite()),
        dtype if dtype.is_float() => array.cast(DType::F32).to_slice::<f32>().iter().all(|value| value.is_finite()),
        _ => true,
    }
}
