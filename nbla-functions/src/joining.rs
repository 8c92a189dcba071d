//! Joining variables along an axis, and taking them apart. Each is the other's derivative.

use nbla_core::{Array, Call, Custom, List, Result, Saves, Spec, Variable};
use nbla_core::{ensure, list, primitives, resolve_axis};

use crate::f;
use crate::parts::{narrow, reduced_shape, resized};

impl f::Concatenate {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        ensure!(!x.is_empty(), "expected at least one input");
        let (first, axis, mut len) = (x[0].spec(), resolve_axis(self.axis, x[0].rank())?, 0usize);
        for input in x.iter().map(Variable::spec) {
            first.expect_same_dtype(input)?;
            let agrees = input.rank() == first.rank() && resized(&input.shape, axis, first.shape[axis]) == first.shape;
            ensure!(agrees, "{:?} and {:?} differ outside axis {axis}", first.shape, input.shape);
            len = len.saturating_add(input.shape[axis]);
        }
        let backward = move |gradients: List<Variable>, call: &Call| {
            let mut end = 0;
            let part = |(input, spec): (usize, &Spec)| {
                end += spec.shape[axis];
                call.needs(input).then(|| narrow(gradients[0].clone(), axis, end - spec.shape[axis], spec.shape[axis]))
            };
            Ok(call.input_specs().iter().enumerate().map(part).collect())
        };
        let (y, join) = (first.with_shape(&resized(&first.shape, axis, len)), move |x: List<Array>| {
            Ok([primitives::concatenate(&x, axis)])
        });
        Ok(Custom::new("concatenate", [y], join).backward(Saves::NOTHING, backward).call(x))
    }
}

impl f::Stack {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        ensure!(x.iter().all(|other| other.shape() == x[0].shape()), "expected inputs of one shape");
        let parts: Vec<_> = x.into_iter().map(|x| f::Unsqueeze::new(self.axis).try_call(x)).collect::<Result<_>>()?;
        f::Concatenate::new().axis(self.axis).try_call(parts)
    }
}

impl f::Chunk {
    pub(crate) fn compose(&self, x: Variable) -> Result<Vec<Variable>> {
        let (len, count) = (x.shape()[resolve_axis(self.axis, x.rank())?], self.count);
        ensure!(
            (1..=len).contains(&count) && len.is_multiple_of(count),
            "{len} positions do not make {count} equal parts"
        );
        Ok((0..count).map(|part| f::narrow(&x, self.axis, part * (len / count), len / count)).collect())
    }
}

impl f::Unstack {
    pub(crate) fn compose(&self, x: Variable) -> Result<Vec<Variable>> {
        let axis = resolve_axis(self.axis, x.rank())?;
        let (count, shape) = (x.shape()[axis], reduced_shape(x.shape(), &[axis], false));
        ensure!(count <= 1 << 20, "a variable splits into at most 2^20 parts, not {count}");
        let outputs = vec![x.spec().with_shape(&shape); count];
        let split =
            move |x: List<Array>| Ok(Vec::from_iter((0..count).map(|at| x[0].narrow(axis, at, 1).reshape(&shape))));
        // One node gives all the parts, so that the gradient is put together once.
        let stack = move |gradients, _: &Call| Ok(list![Some(f::stack(gradients, axis as isize))]);
        Ok(Custom::new("split", outputs, split).backward(Saves::NOTHING, stack).call_all([x]).into_vec())
    }
}
