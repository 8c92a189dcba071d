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
mod tables;

/// Asserts that `result` is an error whose message has each of the `parts`.
#[track_caller]
fn assert_fails<T>(result: nbla_core::Result<T>, parts: &[&str]) {
    let Err(error) = result else { panic!("expected an error with {parts:?}") };
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
