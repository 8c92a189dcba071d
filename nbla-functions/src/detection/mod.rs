//! Functions of boxes in images.

mod regions;
mod suppression;
