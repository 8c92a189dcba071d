//! Writes the header, the raw D module and the record of the ABI from the exported functions' own types.

mod record;
mod render;
mod types;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use types::{Declared, Type, declare, type_of};

use crate::codes::{ABI_VERSION, DTypeCode, DeviceCode, Status};

const COMMAND: &str = "NBLA_RENEW=1 cargo test -p nbla-capi";

type Doc = &'static [&'static str];

pub(crate) struct Function {
    pub name: &'static str,
    pub doc: Doc,
    pub result: Type,
    pub parameters: &'static [(&'static str, Type)],
}

/// An integer type with its named values, which C sees with the prefix `NBLA_`.
pub(crate) struct Codes {
    pub name: &'static str,
    pub doc: Doc,
    pub values: &'static [(&'static str, i32, Doc)],
}

const CODES: [Codes; 3] = [Status::CODES, DTypeCode::CODES, DeviceCode::CODES];

const LIMITS: &[(&str, i32, Doc)] = &[
    ("ABI_VERSION", ABI_VERSION as i32, &[" The version of these declarations. Later versions only add to them."]),
    ("MAX_RANK", nbla_core::MAX_RANK as i32, &[" The most axes that an array may have."]),
];

/// The one function that returns no status.
const LAST_ERROR: Function = Function {
    name: "nbla_last_error",
    doc: &[" Why this thread's last failed call failed, or an empty string. It lasts until the thread's next failure."],
    result: type_of::<*const std::ffi::c_char>(),
    parameters: &[],
};

fn sections() -> impl Iterator<Item = (&'static str, &'static [Function])> {
    std::iter::once(("Errors", &[LAST_ERROR][..])).chain(crate::interface::SECTIONS.iter().copied())
}

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn keep_current(path: &Path, text: &str) {
    if std::env::var_os("NBLA_RENEW").is_some() {
        nbla_core::write_atomically(path, |file| file.write_all(text.as_bytes())).unwrap();
    }
    // Git may have changed the ends of lines.
    let is_current = fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()));
    assert!(is_current, "{} is stale; renew it with `{COMMAND}`", path.display());
}

#[test]
fn the_header_is_current() {
    keep_current(&path("include/nbla.h"), &render::header());
}

#[test]
fn the_d_module_is_current() {
    keep_current(&path("../bindings/d/source/nbla/c.d"), &render::d_module());
}

#[test]
fn the_interface_has_only_grown() {
    let recorded = fs::read_to_string(path("abi.txt")).unwrap();
    let extended = record::extend(&recorded, &record::signatures(), ABI_VERSION);
    keep_current(&path("abi.txt"), &extended.unwrap_or_else(|cause| panic!("{cause}")));
}
