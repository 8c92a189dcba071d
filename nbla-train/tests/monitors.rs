use std::fs;

use nbla_core::{Array, random};
use nbla_train::{Checkpoint, Monitor, Picture};
use tempfile::{TempDir, tempdir};

use crate::assert_fails;

const EVENTS: &str = "events.out.tfevents.nbla";

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// The messages in an event file's records.
fn events(folder: &TempDir) -> Vec<Vec<u8>> {
    let bytes = fs::read(folder.path().join(EVENTS)).unwrap();
    let (mut rest, mut messages) = (&bytes[..], Vec::new());
    while let Some(length) = rest.first_chunk().map(|length| u64::from_le_bytes(*length) as usize) {
        messages.push(rest[12..12 + length].to_vec());
        rest = &rest[16 + length..];
    }
    messages
}

#[test]
fn series_files_have_nnablas_lines_and_keep_their_tail() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("Training-loss.series.txt"), "from another run\n").unwrap();
    let monitor = Monitor::new(&folder).unwrap().overwrite().interval(10);
    (0..23).for_each(|step| monitor.add("Training loss", step, step as f64).unwrap());
    monitor.record("error", 3, 1.0 / 3.0).unwrap();
    assert_eq!(text(&folder, "Training-loss.series.txt"), "9 4.5\n19 14.5\n");
    monitor.flush().unwrap();
    assert_eq!(monitor.points("Training loss"), [(9, 4.5), (19, 14.5), (22, 21.0)]);
    assert_eq!(text(&folder, "error.series.txt"), "3 0.333333\n");
}

#[test]
fn a_scalar_is_the_protocol_buffer_that_tensorboard_defines() {
    let folder = tempdir().unwrap();
    Monitor::new(&folder).unwrap().add("a", 300, 1.0).unwrap();
    let [version, scalar] = &events(&folder)[..] else { panic!("expected two records") };
    // Each starts with nine bytes of wall time.
    assert_eq!(&version[9..], b"\x1a\x0dbrain.Event:2");
    assert_eq!(&scalar[9..], b"\x10\xac\x02\x2a\x0a\x0a\x08\x0a\x01a\x15\x00\x00\x80\x3f");
}

#[test]
fn restoring_takes_the_files_back_to_the_checkpoint() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let picture = Picture::tile(&Array::from_slice([1, 1, 2, 2], &[0.5f32; 4]), 1);
    let log = |monitor: &Monitor, steps: std::ops::Range<u64>| {
        steps.for_each(|step| monitor.add("loss", step, if step == 0 { f64::NAN } else { step as f64 }).unwrap());
    };
    let killed = Monitor::new(&folder).unwrap().interval(2);
    log(&killed, 0..3);
    killed.picture("samples", 2, &picture).unwrap();
    Checkpoint::new().with("monitor", &killed).save(&path, 3).unwrap();
    log(&killed, 3..8);
    killed.picture("samples", 7, &picture).unwrap();

    let resumed = Monitor::new(&folder).unwrap().interval(2);
    random::with_seed(0, || Checkpoint::new().with("monitor", &resumed).load(&path)).unwrap();
    log(&resumed, 3..6);
    assert_eq!(text(&folder, "loss.series.txt"), "1 nan\n3 2.5\n5 4.5\n");
    assert_eq!(resumed.pictures("samples"), [(2, picture)]);
    assert!(folder.path().join("samples/000002.png").is_file());
    assert_eq!(events(&folder).len(), 5);
}

#[test]
fn names_stay_in_the_folder_and_apart() {
    let folder = tempdir().unwrap();
    let monitor = Monitor::new(&folder).unwrap();
    monitor.add("../up/損失", 0, 1.0).unwrap();
    assert_eq!(text(&folder, "-.-up-損失.series.txt"), "0 1\n");
    monitor.add("train loss", 0, 1.0).unwrap();
    assert_fails(monitor.add("Train/loss", 0, 2.0), &["`Train/loss` and `train loss`"]);
    assert_fails(monitor.add("", 0, 2.0), &["names"]);
}

#[test]
fn a_monitor_that_overwrites_replaces_the_events_of_its_own_names_only() {
    let folder = tempfile::tempdir().unwrap();
    let long = "a name that needs two bytes for the length of its record ".repeat(3);
    let first = Monitor::new(&folder).unwrap();
    (300..303).for_each(|step| [&*long, "test"].iter().for_each(|name| first.add(name, step, 1.0).unwrap()));
    Monitor::new(&folder).unwrap().overwrite().record("test", 0, 2.0).unwrap();
    let count =
        |name: &str| events(&folder).iter().filter(|event| String::from_utf8_lossy(event).contains(name)).count();
    assert_eq!([count(&long), count("test")], [3, 1]);
}
