//! What the table of samples cannot show: accuracy, distributions, large inputs, layers and the registry.

mod accuracy;
mod augmentation;
mod distributions;
mod layers;
mod lookups;
mod registry;

/// The message of the error that `body` raises.
#[track_caller]
fn error_of<T>(body: impl FnOnce() -> T) -> String {
    nbla::catch(body).err().expect("it should fail").to_string()
}
