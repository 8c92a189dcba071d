//! Times each function.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::{Event, Moment, Origin, Phase, Result, lock, with_shared_hook, write_atomically};

/// A trace keeps this many spans. The table counts every one.
const MAX_SPANS: usize = 1_000_000;

/// Runs `body`, and times each function and derivative that is computed in its context.
///
/// The work is that of any other run. So a chain of fused maps counts towards the function that reads its result.
///
/// ```
/// use nbla_core::{Variable, debug};
///
/// let x = Variable::ones([100]).with_grad();
/// let ((), profile) = debug::profile(|| (&x * &x).slice(0).backward());
/// println!("{profile}");
/// // The product, the gradient of each factor, and their sum.
/// assert!(profile.rows().iter().any(|row| row.name == "mul2" && row.parts == 4));
/// ```
pub fn profile<T>(body: impl FnOnce() -> T) -> (T, Profile) {
    let (start, recorded) = (Instant::now(), Arc::new(Mutex::new(Profile::default())));
    let profile = Arc::clone(&recorded);
    let hook = move |event: &Event| {
        let (now, thread, mut profile) = (start.elapsed(), thread::current().id(), lock(&profile));
        if event.moment == Moment::Before {
            let inputs: Vec<_> = event.arrays.iter().take(8).map(|array| array.spec().to_string()).collect();
            let inputs = inputs.join(", ");
            profile.open.insert(thread, (start.elapsed(), inputs));
            return Ok(());
        }
        let (began, inputs) = profile.open.remove(&thread).unwrap_or_default();
        let span = Span { origin: event.origin, part: event.part, inputs, began, duration: now - began };
        let total = profile.totals.entry(span.origin).or_default();
        *total = (total.0 + 1, total.1 + span.duration);
        if profile.spans.len() < MAX_SPANS {
            profile.spans.push(span);
        }
        Ok(())
    };
    let result = with_shared_hook(hook, body);
    (result, Profile { elapsed: start.elapsed(), ..std::mem::take(&mut lock(&recorded)) })
}

/// What [`profile`] measured. It prints as a table by function.
#[derive(Debug, Default)]
pub struct Profile {
    elapsed: Duration,
    totals: FxHashMap<Origin, (usize, Duration)>,
    spans: Vec<Span>,
    /// When the function that each thread is in began, and its inputs.
    open: FxHashMap<ThreadId, (Duration, String)>,
}

#[derive(Debug)]
struct Span {
    origin: Origin,
    part: &'static str,
    inputs: String,
    began: Duration,
    duration: Duration,
}

/// The time of one function.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Row {
    /// Its name.
    pub name: &'static str,
    /// How many parts of it and of its derivative ran.
    pub parts: usize,
    /// The time in its values.
    pub forward: Duration,
    /// The time in its derivative.
    pub backward: Duration,
}

impl Profile {
    /// The time of each function, the longest first.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = BTreeMap::new();
        for (origin, &(parts, time)) in &self.totals {
            let row = rows.entry(origin.name).or_insert_with(|| Row { name: origin.name, ..Row::default() });
            row.parts += parts;
            *if origin.phase == Phase::Forward { &mut row.forward } else { &mut row.backward } += time;
        }
        let mut rows: Vec<_> = rows.into_values().collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.forward + row.backward));
        rows
    }

    /// Writes the first million spans in the Trace Event format, which Perfetto and Chromium open.
    pub fn save_trace(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, |file| {
            file.write_all(b"{\"traceEvents\":[\n")?;
            for (index, Span { origin, part, inputs, began, duration }) in self.spans.iter().enumerate() {
                let phase = if origin.phase == Phase::Forward { "forward" } else { "backward" };
                let event = json!({
                    "name": format!("{} {phase}", origin.name), "cat": phase, "ph": "X", "pid": 1, "tid": 1,
                    "ts": began.as_secs_f64() * 1e6, "dur": duration.as_secs_f64() * 1e6,
                    "args": {"part": part, "inputs": inputs, "line": origin.location.to_string()},
                });
                writeln!(file, "{}{event}", if index == 0 { "" } else { "," })?;
            }
            file.write_all(b"]}\n")
        })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = self.rows();
        let inside: Duration = rows.iter().map(|row| row.forward + row.backward).sum();
        rows.push(Row { name: "(between functions)", forward: self.elapsed.saturating_sub(inside), ..Row::default() });
        let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
        write!(out, "{:width$}    parts  forward ms  backward ms   share", "function")?;
        for Row { name, parts, forward, backward } in rows {
            let share = 100.0 * (forward + backward).div_duration_f64(self.elapsed);
            let [forward, backward] = [forward, backward].map(|time| time.as_secs_f64() * 1e3);
            write!(out, "\n{name:width$} {parts:8} {forward:11.3} {backward:12.3} {share:6.1}%")?;
        }
        Ok(())
    }
}
