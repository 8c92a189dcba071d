//! Fourier transforms.

mod fourier;
mod short_time;
