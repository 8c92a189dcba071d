//! Changing a parameter in its own memory, without losing it if that fails.

use std::panic::{self, AssertUnwindSafe};

use nbla_core::{Array, DType, List, Variable};

/// Replaces the value of `variable`, and the arrays that go with it, by what `update` makes of them.
///
/// If `update` is `one_pass`, a single map from these arrays to their new values, it is given their last handles
/// wherever it can then write over them all. It allocates no array in that case, and so cannot run out of memory.
/// Otherwise the old values are kept until it returns, and put back if it does not.
pub(crate) fn rewrite(
    variable: &Variable,
    companions: &mut List<Array>,
    one_pass: bool,
    update: impl FnOnce(Array, &mut List<Array>) -> Array,
) {
    let mut failure = None;
    variable.update_in_place(|value| {
        let fits = |array: &Array| {
            array.is_reusable() && array.spec() == value.spec() && array.memory_order() == value.memory_order()
        };
        let is_computed_as_stored = matches!(value.dtype(), DType::F32 | DType::F64);
        if one_pass && is_computed_as_stored && value.is_reusable() && companions.iter().all(fits) {
            return update(value, companions);
        }
        let old = (value.clone(), companions.clone());
        panic::catch_unwind(AssertUnwindSafe(|| update(value, companions))).unwrap_or_else(|payload| {
            (failure, *companions) = (Some(payload), old.1);
            old.0
        })
    });
    if let Some(payload) = failure {
        panic::resume_unwind(payload);
    }
}
