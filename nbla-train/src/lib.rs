//! What a training run needs around its model: data sets, monitors, checkpoints, a report and other ranks.

mod checkpoint;
pub mod data;
pub mod distributed;
mod interrupt;
mod monitor;
mod number;
mod report;
mod run_folder;
mod training;

pub use checkpoint::{Checkpoint, State};
pub use data::{Dataset, LabelledImages, Mnist};
pub use monitor::Monitor;
pub use report::{Chart, Picture, Report};
pub use run_folder::RunFolder;
pub use training::{Outcome, Training};
