//! Nodes that no gradient flows through, made from closures over primitives.

use nbla_core::primitives::check_indices;
use nbla_core::{Array, DType, Function, List, OrRaise, Result, Spec, Variable, apply, catch, error, list, try_apply};

type Compute = Box<dyn Fn(&[Array]) -> List<Array> + Send + Sync>;

struct Opaque {
    name: &'static str,
    outputs: List<Spec>,
    sized_by_values: bool,
    compute: Compute,
}

impl Function for Opaque {
    fn name(&self) -> &'static str {
        self.name
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(self.outputs.clone())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok((self.compute)(&inputs))
    }

    fn differentiable(&self, _: usize) -> bool {
        false
    }

    fn shape_depends_on_values(&self) -> bool {
        self.sized_by_values
    }
}

/// The result of `compute` on the values of `inputs`, each time that the graph runs.
pub(crate) fn opaque<const N: usize>(
    name: &'static str,
    inputs: [Variable; N],
    output: Spec,
    compute: impl Fn(&[Array]) -> Array + Send + Sync + 'static,
) -> Variable {
    let compute = Box::new(move |inputs: &[Array]| list![compute(inputs)]);
    apply(Opaque { name, outputs: list![output], sized_by_values: false, compute }, inputs)
}

/// `count` arrays of `i32` whose shapes depend on the values of `x`.
pub(crate) fn sized_by_values(
    name: &'static str,
    x: Variable,
    count: usize,
    compute: impl Fn(&Array) -> List<Array> + Send + Sync + 'static,
) -> List<Variable> {
    let (outputs, compute) = (list![Spec::new(&[], DType::I32); count], move |inputs: &[Array]| compute(&inputs[0]));
    try_apply(Opaque { name, outputs, sized_by_values: true, compute: Box::new(compute) }, [x]).or_raise()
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
