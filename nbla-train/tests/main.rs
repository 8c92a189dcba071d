//! Tests of data sets, monitors, checkpoints and reports.

mod batches;
mod checkpoints;
#[cfg(feature = "download")]
mod download;
mod image_files;
mod in_memory;
mod mnist;
mod monitors;
mod reports;
mod run_folders;
mod table_variants;
mod tables;

/// Asserts that `result` is an error whose message has each of the `parts`.
#[track_caller]
fn assert_fails<T>(result: nbla_core::Result<T>, parts: &[&str]) {
    let Err(error) = result else { panic!("expected an error with {parts:?}") };
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}

/// Whether this process has `variable` set for `test`. If not, the test is run again in a process of its own that has.
fn has_own_process(test: &str, variable: &str, value: impl AsRef<std::ffi::OsStr>) -> bool {
    if std::env::var_os("NBLA_TEST").is_some_and(|own| own == test) {
        return true;
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let output = command.args(["--exact", test]).env("NBLA_TEST", test).env(variable, value).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
    false
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
