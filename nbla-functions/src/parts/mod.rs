//! The pieces, with resolved axes, that the catalogue's compositions are built from. They raise their errors.

mod axes;
mod check;
mod gather;
mod opaque;
mod state;
mod width;

pub(crate) use axes::*;
pub(crate) use check::*;
pub(crate) use gather::*;
pub(crate) use opaque::*;
pub(crate) use state::*;
pub(crate) use width::*;
