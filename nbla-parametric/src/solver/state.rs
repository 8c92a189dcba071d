//! A solver's state as named arrays, for checkpoints.

use std::collections::BTreeMap;

use nbla_core::{Array, DType, List, Result, ensure, error};

use super::{History, Solver};

const UPDATES: &str = "updates";
const LEARNING_RATE: &str = "learning_rate";
const INITIAL_RATE: &str = "initial_learning_rate";

impl Solver {
    /// All that changes as the solver runs. The names start with the rule's: `Adam/updates`, `Adam/learning_rate`,
    /// and for each parameter `Adam/fc/affine/W/updates` and one array per moment.
    pub fn arrays(&self) -> Vec<(String, Array)> {
        let state = self.by_hand("a solver's `arrays`");
        let rule = state.rule.name();
        let mut arrays = vec![
            (format!("{rule}/{UPDATES}"), Array::from_slice([], &[state.updates])),
            (format!("{rule}/{LEARNING_RATE}"), Array::from_slice([], &[state.learning_rate])),
            (format!("{rule}/{INITIAL_RATE}"), Array::from_slice([], &[state.rule.learning_rate()])),
        ];
        for (name, history) in &state.histories {
            arrays.push((format!("{rule}/{name}/{UPDATES}"), Array::from_slice([], &[history.updates])));
            let moments = state.rule.moments().iter().zip(&history.moments);
            arrays.extend(moments.map(|(moment, array)| (format!("{rule}/{name}/{moment}"), array.clone())));
        }
        arrays
    }

    /// Restores what [`arrays`](Self::arrays) gave, before or after the model is built. Nothing changes if it fails.
    ///
    /// If this solver was made with another learning rate, that one counts, times the factor by which
    /// [`set_learning_rate`](Self::set_learning_rate) had changed the old one.
    pub fn load_arrays(&self, arrays: impl IntoIterator<Item = (impl AsRef<str>, Array)>) -> Result<()> {
        let mut state = self.by_hand("a solver's `load_arrays`");
        let rule = state.rule.name();
        let prefix = format!("{rule}/");
        let mut stored = Stored::default();
        for (name, array) in arrays {
            let name = name.as_ref();
            let own = name.strip_prefix(&prefix).ok_or_else(|| error!("`{name}` is not state of a {rule} solver"))?;
            stored.0.insert(own.to_owned(), array);
        }
        let updates = stored.count(UPDATES)?;
        let (rate, then) =
            (stored.scalar(LEARNING_RATE, DType::F64)?.item(), stored.scalar(INITIAL_RATE, DType::F64)?.item());
        let learning_rate = match state.rule.learning_rate() {
            now if now == then => rate,
            now if then == 0.0 => now,
            now => now * (rate / then),
        };
        let suffix = format!("/{UPDATES}");
        let names: Vec<_> = stored.0.keys().filter_map(|key| key.strip_suffix(&suffix)).map(str::to_owned).collect();
        let mut histories = BTreeMap::new();
        for name in names {
            let updates = stored.count(&format!("{name}{suffix}"))?;
            let moments = state.rule.moments().iter().map(|moment| stored.take(&format!("{name}/{moment}")));
            let moments = moments.collect::<Result<List<_>>>()?;
            histories.insert(name, History { updates, moments });
        }
        if let Some(name) = stored.0.keys().next() {
            return Err(error!("`{prefix}{name}` is not state of this solver"));
        }
        (state.updates, state.learning_rate, state.histories) = (updates, learning_rate, histories);
        Ok(())
    }
}

#[derive(Default)]
struct Stored(BTreeMap<String, Array>);

impl Stored {
    fn take(&mut self, name: &str) -> Result<Array> {
        self.0.remove(name).ok_or_else(|| error!("the solver's state lacks `{name}`"))
    }

    fn scalar(&mut self, name: &str, dtype: DType) -> Result<Array> {
        let array = self.take(name)?;
        ensure!(
            array.shape().is_empty() && array.dtype() == dtype,
            "`{name}` in the solver's state must be one {dtype}"
        );
        Ok(array)
    }

    fn count(&mut self, name: &str) -> Result<u64> {
        let count = self.scalar(name, DType::U64)?.to_vec::<u64>()[0];
        ensure!(i64::try_from(count).is_ok(), "`{name}` in the solver's state is impossibly large");
        Ok(count)
    }
}
