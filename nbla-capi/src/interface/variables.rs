//! Variables, forward and backward.

use nbla_core::{DType, Shape, Variable, try_forward_all};

use super::arrays::write_shape;
use crate::export::export;
use crate::handle::ArrayHandle;
use crate::input::Required;
use crate::output::{Out, Room};

export!(
    /// A leaf with this value.
    fn nbla_variable_new(value: &ArrayHandle, need_grad: bool, result: Out<Variable>) {
        result.set(marked(Variable::new(&value.array), need_grad));
    }

    /// A leaf with no value yet, as the input of a static graph.
    fn nbla_variable_placeholder(dtype: DType, #[count(rank)] shape: Shape, need_grad: bool, result: Out<Variable>) {
        result.set(marked(Variable::placeholder(shape, dtype), need_grad));
    }

    /// Frees the handle. A graph keeps what it needs. Null is allowed.
    fn nbla_variable_free(variable: Option<Box<Variable>>) {
        drop(variable);
    }

    /// The type of the elements.
    fn nbla_variable_dtype(variable: &Variable, result: Out<DType>) {
        result.set(variable.dtype());
    }

    /// Like nbla_array_shape. The shape is known before the value is computed.
    fn nbla_variable_shape(variable: &Variable, #[count(capacity)] shape: Room<i64>, rank: Out<usize>) {
        rank.set(write_shape(variable.shape(), shape)?);
    }

    /// Whether a gradient can flow back through the variable.
    fn nbla_variable_need_grad(variable: &Variable, result: Out<bool>) {
        result.set(variable.need_grad());
    }

    /// The value, without a copy. In a static graph it is that of the last nbla_forward.
    fn nbla_variable_value(variable: &Variable, result: Out<ArrayHandle>) {
        result.set(variable.try_value()?);
    }

    /// The only element of the value, of any dtype.
    fn nbla_variable_item(variable: &Variable, result: Out<f64>) {
        result.set(variable.item());
    }

    /// Gives a leaf a new value of the same shape and dtype.
    fn nbla_variable_set(variable: &Variable, value: &ArrayHandle) {
        variable.try_set(value.array.clone())?;
    }

    /// The gradient that backward passes have added up in a leaf, or null if there is none.
    fn nbla_variable_grad(variable: &Variable, result: Out<Option<ArrayHandle>>) {
        result.set(variable.grad().map(|gradient| gradient.value().into()));
    }

    /// Discards the gradient.
    fn nbla_variable_zero_grad(variable: &Variable) {
        variable.take_grad();
    }

    /// The same value, with no gradient flowing back through it.
    fn nbla_variable_detach(variable: &Variable, result: Out<Variable>) {
        result.set(variable.detach());
    }

    /// Computes results of a static graph, by running each of their ancestors once.
    fn nbla_forward(#[count(count)] outputs: Required) {
        try_forward_all(&outputs.0)?;
    }

    /// Adds the gradient of `output` to each leaf that needs one, starting from `seed`, which may be null if the output
    /// has one element. Without `retain_graph`, the values that the graph saved are released.
    fn nbla_backward(output: &Variable, seed: Option<&ArrayHandle>, retain_graph: bool) {
        output.try_backward_with(seed.map(|seed| Variable::from(&seed.array)), retain_graph)?;
    }
);

fn marked(leaf: Variable, need_grad: bool) -> Variable {
    if need_grad { leaf.with_grad() } else { leaf }
}
