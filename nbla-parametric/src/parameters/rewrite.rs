//! Changing a parameter in its own memory, without losing it if that fails.

use nbla_core::primitives::map;
use nbla_core::{Array, DType, List, Variable, formula};

use super::Parameters;

impl Parameters {
    /// Replaces the value of the parameter `name`, which is `variable`, and the arrays that go with it.
    ///
    /// `update` works in at least `f32`. A half-width parameter is rounded from an `f32` master copy, since steps that
    /// are too small for its own dtype would otherwise never add up.
    pub(crate) fn rewrite(
        &self,
        (name, variable): (&str, &Variable),
        companions: &mut List<Array>,
        one_pass: bool,
        update: impl FnOnce(Array, &mut List<Array>) -> Array,
    ) {
        if variable.dtype() == variable.dtype().working() {
            return rewrite(variable, companions, one_pass, update);
        }
        let mut updated = companions.clone();
        let master = update(self.precise(name, variable.value()), &mut updated);
        variable.set(master.cast(variable.dtype()));
        *companions = updated;
        self.tree.write().masters.insert(self.subset.full_name(name), master);
    }

    /// The floating-point `value` of the parameter `name` in at least `f32`, with the digits of its master copy.
    pub(super) fn precise(&self, name: &str, value: Array) -> Array {
        let (dtype, value) = (value.dtype(), value.cast(value.dtype().working()));
        let master = self.tree.read().masters.get(&self.subset.full_name(name)).cloned();
        let Some(master) = master.filter(|master| master.spec() == value.spec()) else { return value };
        // Wherever the parameter has been set or loaded since, it counts and not the copy.
        let (master, choice) = (
            master.in_order(&value.memory_order()),
            formula!(|[value, rounded, master]| [value.equal(rounded).select(master, value)]),
        );
        let [precise] = map(choice, [value, master.cast(dtype).cast(DType::F32), master]);
        precise
    }
}

/// If `update` is `one_pass`, a single map from these arrays to their new values, it is given their last handles
/// wherever it can then write over them all. It allocates no array in that case, and so cannot run out of memory.
/// Otherwise the old values are kept until it returns.
fn rewrite(
    variable: &Variable,
    companions: &mut List<Array>,
    one_pass: bool,
    update: impl FnOnce(Array, &mut List<Array>) -> Array,
) {
    variable.replace_value(|place| {
        let value = place.take().expect("a parameter has a value");
        let fits = |array: &Array| {
            array.is_reusable() && array.spec() == value.spec() && array.memory_order() == value.memory_order()
        };
        if one_pass && value.is_reusable() && companions.iter().all(fits) {
            return update(value, companions);
        }
        *place = Some(value.clone());
        let mut updated = companions.clone();
        let value = update(value, &mut updated);
        *companions = updated;
        value
    });
}
