//! What the generated wrappers of layers are written with.

pub(crate) use std::borrow::Borrow;

pub(crate) use nbla_functions::f;
pub(crate) use nbla_functions::wrapper::*;

pub(crate) use crate::{Initializer, Parameters};
