//! Nodes that no gradient flows through, made from closures over primitives.

use nbla_core::primitives::check_indices;
use nbla_core::{Array, Custom, DType, List, OrRaise, Spec, Variable, catch, error};

/// The result of `compute` on the values of `inputs`, each time that the graph runs.
pub(crate) fn opaque<const N: usize>(
    name: &'static str,
    inputs: [Variable; N],
    output: Spec,
    compute: impl Fn(&[Array]) -> Array + Send + Sync + 'static,
) -> Variable {
    Custom::new(name, [output], move |inputs: List<Array>| Ok([compute(&inputs)])).call(inputs)
}

/// `count` arrays of `i32` whose shapes depend on the values of `x`.
pub(crate) fn sized_by_values(
    name: &'static str,
    x: Variable,
    count: usize,
    compute: impl Fn(&Array) -> List<Array> + Send + Sync + 'static,
) -> List<Variable> {
    let outputs = vec![Spec::new(&[], DType::I32); count];
    Custom::new(name, outputs, move |inputs: List<Array>| Ok(compute(&inputs[0]))).sized_by_values().call_all([x])
}

/// The value of `x`, with no gradient. When it is computed, any `faults` that are not zero raise `message`.
pub(crate) fn checked(x: Variable, faults: Variable, message: &'static str) -> Variable {
    let spec = x.spec().clone();
    opaque("check", [x, faults], spec, move |inputs| {
        catch(|| check_indices(&inputs[1], 0..1, "fault")).map_err(|_| error!("{message}")).or_raise();
        inputs[0].clone()
    })
}

/// A value that is known when the graph is built, as a result that `forward` accepts.
pub(crate) fn known(value: Array) -> Variable {
    crate::f::identity(value)
}
