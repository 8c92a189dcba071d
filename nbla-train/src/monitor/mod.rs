//! Curves and pictures, logged as a run goes on.

mod earlier;
mod events;
mod series;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use earlier::Earlier;
use nbla_core::{Array, Error, OrRaise, Result, ensure, error, refuse_in_static_step, write_atomically};
use series::{Point, Series};

use crate::distributed::collective;
use crate::number::general;
use crate::{Chart, Picture, State};

const EVENTS: &str = "events.out.tfevents.nbla";
/// How the name of a curve's file ends.
const CURVE: &str = ".series.txt";

/// Logs to a folder, in NNabla's `.series.txt` files and in an event file for TensorBoard. Clones share one log.
///
/// Curves that the folder already has are continued, unless [`overwrite`](Self::overwrite) is called. As part of a
/// [`Checkpoint`](crate::Checkpoint), a monitor takes back what its run wrote after the checkpoint's step, so a resumed
/// run has no line twice. The curve as it was stays beside it, as `loss.series.1.txt`.
///
/// Among several ranks, [`add`](Self::add) and [`record`](Self::record) are collective, and log the mean of their
/// values. Only rank 0 writes.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// let monitor = nbla_train::Monitor::new(&folder)?.interval(2);
/// for (step, loss) in (0..).zip([4.0, 2.0, 1.0, 0.5]) {
///     monitor.add("training loss", step, loss)?;
/// }
/// let lines = std::fs::read_to_string(folder.path().join("training-loss.series.txt")).unwrap();
/// assert_eq!(lines, "1 3\n3 0.75\n");
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Monitor(Arc<Mutex<Log>>);

#[derive(Debug)]
struct Log {
    folder: PathBuf,
    interval: u64,
    series: BTreeMap<(Kind, String), Series>,
    earlier: Earlier,
    overwrites: bool,
    /// Whether lines after the earlier ones are replaced, as those of a run that was cut short are on a resume.
    replaces: bool,
    has_events: bool,
    /// False on all ranks but the first.
    writes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Curve,
    Pictures,
}

impl Monitor {
    /// A monitor that writes into `folder`, which it makes if need be.
    pub fn new(folder: impl AsRef<Path>) -> Result<Self> {
        let (folder, writes) = (folder.as_ref().to_owned(), collective::is_first());
        let earlier = writes.then(|| fs::create_dir_all(&folder).and_then(|()| Earlier::of(&folder))).transpose();
        let (earlier, series) =
            (earlier.map_err(|cause| Error::file(&folder, cause))?.unwrap_or_default(), BTreeMap::new());
        let log =
            Log { folder, interval: 1, series, earlier, overwrites: false, replaces: false, has_events: false, writes };
        Ok(Self(Arc::new(Mutex::new(log))))
    }

    /// Makes the monitor replace what the folder has under each name that it writes.
    #[must_use]
    pub fn overwrite(self) -> Self {
        let mut log = self.log();
        (log.earlier, log.overwrites, log.replaces) = (Earlier::default(), true, true);
        drop(log);
        self
    }

    /// Makes [`add`](Self::add) write one mean for every `steps` steps, instead of every value.
    #[must_use]
    pub fn interval(self, steps: u64) -> Self {
        self.log().interval = steps;
        self
    }

    /// Adds a value to the curve `name`. Once the interval has passed, the mean since the last point is written.
    pub fn add(&self, name: &str, step: u64, value: impl Into<f64>) -> Result<()> {
        refuse_in_static_step("`Monitor::add`")?;
        let value = collective::mean("Monitor::add", value.into())?;
        let mut log = self.log();
        let interval = log.interval;
        let series = log.series(Kind::Curve, name)?;
        series.accumulate(step, value);
        if series.is_due(interval) { log.close(Kind::Curve, name) } else { Ok(()) }
    }

    /// Adds a value to the curve `name` and writes it now, whatever the interval: for occasional evaluations.
    pub fn record(&self, name: &str, step: u64, value: impl Into<f64>) -> Result<()> {
        refuse_in_static_step("`Monitor::record`")?;
        let value = collective::mean("Monitor::record", value.into())?;
        let mut log = self.log();
        log.series(Kind::Curve, name)?.accumulate(step, value);
        log.close(Kind::Curve, name)
    }

    /// Writes a picture, as `name/000999.png` for step 999. An earlier run's becomes `name/000999.1.png`.
    pub fn picture(&self, name: &str, step: u64, picture: &Picture) -> Result<()> {
        refuse_in_static_step("`Monitor::picture`")?;
        let mut log = self.log();
        log.series(Kind::Pictures, name)?;
        if log.writes {
            let path = log.picture_path(name, step);
            // A resumed run makes the same picture again.
            if let Some(old) = fs::read(&path).ok().filter(|old| !log.overwrites && old != picture.png()) {
                earlier::set_aside(&path, &old)?;
            }
            picture.save(path)?;
        }
        log.series(Kind::Pictures, name)?.accumulate(step, 0.0);
        log.close(Kind::Pictures, name)
    }

    /// Writes the means of the values whose interval has not passed yet: for the end of a run.
    pub fn flush(&self) -> Result<()> {
        refuse_in_static_step("`Monitor::flush`")?;
        self.curves().iter().try_for_each(|name| self.log().close(Kind::Curve, name))
    }

    /// The names of the curves, in alphabetical order.
    pub fn curves(&self) -> Vec<String> {
        self.read().series.keys().filter(|(kind, _)| *kind == Kind::Curve).map(|(_, name)| name.clone()).collect()
    }

    /// The steps and values that have been written for the curve `name`.
    pub fn points(&self, name: &str) -> Vec<(u64, f64)> {
        self.read().points(Kind::Curve, name).iter().map(|point| (point.step, point.value)).collect()
    }

    /// The pictures that have been written as `name`, with their steps, unless their files have been removed.
    pub fn pictures(&self, name: &str) -> Vec<(u64, Picture)> {
        let log = self.read();
        let read = |point: &Point| Some((point.step, log.read_picture(name, point.step)?));
        log.points(Kind::Pictures, name).iter().filter_map(read).collect()
    }

    /// A chart of the named curves.
    pub fn chart(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Chart {
        names.into_iter().fold(Chart::lines("step"), |chart, name| {
            chart
                .series(name.as_ref(), self.points(name.as_ref()).into_iter().map(|(step, value)| (step as f64, value)))
        })
    }

    /// The log, for a caller whose copy of it a static step would freeze.
    fn read(&self) -> MutexGuard<'_, Log> {
        refuse_in_static_step("the reading of a `Monitor`").or_raise();
        self.log()
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log {
    fn series(&mut self, kind: Kind, name: &str) -> Result<&mut Series> {
        let key = (kind, name.to_owned());
        if !self.series.contains_key(&key) {
            ensure!(!name.is_empty(), "a monitor's curves and pictures need names");
            // Many file systems ignore case.
            let file = file_name(name).to_lowercase();
            if let Some((_, rival)) =
                self.series.keys().find(|key| key.0 == kind && file_name(&key.1).to_lowercase() == file)
            {
                return Err(error!("`{name}` and `{rival}` would be written to the same file; rename one of them"));
            }
        }
        Ok(self.series.entry(key).or_default())
    }

    fn points(&self, kind: Kind, name: &str) -> &[Point] {
        self.series.get(&(kind, name.to_owned())).map_or(&[], |series| &series.points)
    }

    /// Writes the series' pending values as its next point.
    fn close(&mut self, kind: Kind, name: &str) -> Result<()> {
        let (writes, series) = (self.writes, self.series(kind, name)?);
        let Some(point) = series.close(now()).filter(|_| writes) else { return Ok(()) };
        let count = series.points.len();
        match (kind, count) {
            (Kind::Curve, 1) if self.replaces => self.rewrite_curve(name)?,
            (Kind::Curve, 1) => {
                self.earlier.include(&self.curve_path(name));
                self.rewrite_curve(name)?;
            }
            (Kind::Curve, _) => append(&self.curve_path(name), line(&point).as_bytes())?,
            (Kind::Pictures, _) => {}
        }
        // A TensorBoard that is watching does not follow a replacement, so a later name is appended where it can be.
        if count > 1 || self.has_events && !self.has_stale_events(name)? {
            append(&self.folder.join(EVENTS), &self.event(kind, name, &point))
        } else {
            self.rewrite_events()
        }
    }

    fn rewrite_curve(&self, name: &str) -> Result<()> {
        let path = self.curve_path(name);
        let (old, earlier) = self.earlier.read(&path)?;
        let mut lines = old[..earlier].to_vec();
        // A run that was killed may have left part of a line.
        lines.extend(lines.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
        lines.extend(self.points(Kind::Curve, name).iter().flat_map(|point| line(point).into_bytes()));
        // What a checkpoint takes back may be a whole run that went on after it, or another's.
        if !self.overwrites && !lines.starts_with(&old) {
            earlier::set_aside(&path, &old)?;
        }
        write_atomically(path, |file| file.write_all(&lines))
    }

    /// The events from before this run, without any last one that is not whole, and the later ones.
    fn read_events(&self) -> Result<[Vec<u8>; 2]> {
        let (mut bytes, earlier) = self.earlier.read(&self.folder.join(EVENTS))?;
        let whole = events::frames(&bytes[..earlier]).map(<[u8]>::len).sum();
        let later = bytes.split_off(whole);
        Ok([bytes, later])
    }

    fn has_stale_events(&self, name: &str) -> Result<bool> {
        Ok(self.replaces && events::records(&self.read_events()?[1]).any(|(tag, _)| tag == name))
    }

    /// Keeps the earlier records, and those of other names, which another monitor wrote.
    fn rewrite_events(&mut self) -> Result<()> {
        let [mut bytes, old] = self.read_events()?;
        if bytes.is_empty() {
            bytes = events::header(now());
        }
        let own = BTreeSet::from_iter(self.series.keys().map(|(_, name)| name).filter(|_| self.replaces));
        events::records(&old).filter(|(tag, _)| !own.contains(tag)).for_each(|(_, record)| bytes.extend(record));
        for ((kind, name), series) in &self.series {
            bytes.extend(series.points.iter().flat_map(|point| self.event(*kind, name, point)));
        }
        write_atomically(self.folder.join(EVENTS), |file| file.write_all(&bytes))?;
        self.has_events = true;
        Ok(())
    }

    fn event(&self, kind: Kind, name: &str, &Point { step, value, time }: &Point) -> Vec<u8> {
        match kind {
            Kind::Curve => events::scalar(name, step, time, value),
            Kind::Pictures => {
                self.read_picture(name, step).map_or(Vec::new(), |image| events::image(name, step, time, &image))
            }
        }
    }

    fn read_picture(&self, name: &str, step: u64) -> Option<Picture> {
        Picture::from_png(fs::read(self.picture_path(name, step)).ok()?)
    }

    fn curve_path(&self, name: &str) -> PathBuf {
        self.folder.join(file_name(name) + CURVE)
    }

    fn picture_path(&self, name: &str, step: u64) -> PathBuf {
        self.folder.join(file_name(name)).join(format!("{step:06}.png"))
    }
}

impl State for Monitor {
    fn arrays(&self) -> Result<Vec<(String, Array)>> {
        let log = self.log();
        let series = log.series.iter().map(|((kind, name), series)| (format!("{kind:?}/{name}"), series.to_array()));
        Ok(series.chain(log.earlier.arrays()).collect())
    }

    fn restore(&self, arrays: Vec<(String, Array)>) -> Result<()> {
        let (earlier, arrays): (Vec<_>, Vec<_>) =
            arrays.into_iter().partition(|(key, _)| key.starts_with(earlier::PREFIX));
        let earlier = Earlier::from_arrays(&earlier)?;
        let parse = |(key, array): &(String, Array)| match key.split_once('/') {
            Some(("Curve", name)) => Ok(((Kind::Curve, name.to_owned()), Series::from_array(key, array)?)),
            Some(("Pictures", name)) => Ok(((Kind::Pictures, name.to_owned()), Series::from_array(key, array)?)),
            _ => Err(error!("`{key}` is not state of a monitor")),
        };
        self.log().series = arrays.iter().map(parse).collect::<Result<_>>()?;
        self.log().earlier = earlier;
        self.log().replaces = true;
        if !self.log().writes {
            return Ok(());
        }
        self.curves().iter().try_for_each(|name| self.log().rewrite_curve(name))?;
        self.log().rewrite_events()
    }
}

/// NNabla writes spaces as hyphens. So are all characters that could lead out of the folder or upset a file system.
fn file_name(name: &str) -> String {
    let keep = |index: usize, character: char| {
        character.is_alphanumeric() || "_@%+=,()".contains(character) || (character == '.' && index > 0)
    };
    name.char_indices().map(|(index, character)| if keep(index, character) { character } else { '-' }).collect()
}

fn line(point: &Point) -> String {
    format!("{} {}\n", point.step, general(point.value))
}

fn append(path: &Path, bytes: &[u8]) -> Result<()> {
    let file = OpenOptions::new().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(bytes)).map_err(|cause| Error::file(path, cause))
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}
