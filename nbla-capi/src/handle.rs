//! What C holds pointers to, and the count of them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use nbla_core::debug::Profile;
use nbla_core::{Array, Variable};
use nbla_formats::Model;
use nbla_parametric::{Parameters, Solver};

static LIVE: AtomicUsize = AtomicUsize::new(0);

/// The handles and strings that C has been given and has not freed.
pub(crate) fn live() -> usize {
    LIVE.load(Ordering::Relaxed)
}

pub(crate) fn note_given() {
    LIVE.fetch_add(1, Ordering::Relaxed);
}

pub(crate) fn note_returned() {
    LIVE.fetch_sub(1, Ordering::Relaxed);
}

/// A type that C holds in a box, as an opaque struct.
pub(crate) trait Handle: Send + Sync {}

macro_rules! handles {
    ($($(#[doc = $doc:literal])+ $type:ty as $c:literal;)+) => {
        $(
            impl Handle for $type {}

            #[cfg(test)]
            crate::declarations::declare!($type => $c, $c);
        )+

        #[cfg(test)]
        pub(crate) const HANDLES: &[(&str, &[&str])] = &[$(($c, &[$($doc),+])),+];
    };
}

handles! {
    /// An n-dimensional array. It never changes.
    ArrayHandle as "nbla_array";
    /// An array with a place in a graph: a leaf, or the result of a function.
    Variable as "nbla_variable";
    /// A tree of named variables, or a view of one.
    Parameters as "nbla_parameters";
    /// Updates the trainable parameters of a view.
    Solver as "nbla_solver";
    /// A network with its parameters, as a file holds them.
    Model as "nbla_model";
    /// The time that each function took.
    Profile as "nbla_profile";
}

/// An array, with the memory that `nbla_array_data` has promised for it.
pub(crate) struct ArrayHandle {
    pub array: Array,
    row_major: OnceLock<Array>,
}

impl ArrayHandle {
    /// The elements in row-major order, at one address for as long as the handle lives.
    pub(crate) fn data(&self) -> *const u8 {
        // A row-major array lends its bytes, so the pointer outlives this expression.
        self.row_major.get_or_init(|| self.array.contiguous()).to_bytes().as_ptr()
    }
}

impl From<Array> for ArrayHandle {
    fn from(array: Array) -> Self {
        Self { array, row_major: OnceLock::new() }
    }
}
