//! The C interface of nbla, as `libnbla`. Its reference is `include/nbla.h`.
//!
//! The functions in `interface` are safe Rust. `export!` wraps each for C, with `input` and `output` doing all the
//! work on pointers, and records the signature from which `declarations` writes the header and the D module.

mod codes;
#[cfg(test)]
mod declarations;
mod export;
mod failure;
mod handle;
mod input;
mod interface;
mod output;
