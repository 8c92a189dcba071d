//! Joining variables along an axis, and taking them apart. Each is the other's derivative.

use nbla_core::{Array, Call, Function, List, Result, Saves, Set, Spec, Variable};
use nbla_core::{apply, ensure, list, primitives, resolve_axis, try_apply};

use crate::f;
use crate::parts::{narrow, reduced_shape, resized};

struct Join(usize);

impl Function for Join {
    fn name(&self) -> &'static str {
        "concatenate"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let (first, axis, mut len) = (inputs[0], self.0, 0usize);
        for input in inputs {
            first.expect_same_dtype(input)?;
            let agrees = input.rank() == first.rank() && resized(&input.shape, axis, first.shape[axis]) == first.shape;
            ensure!(agrees, "{:?} and {:?} differ outside axis {axis}", first.shape, input.shape);
            len = len.saturating_add(input.shape[axis]);
        }
        Ok(list![first.with_shape(&resized(&first.shape, axis, len))])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(list![primitives::concatenate(&inputs, self.0)])
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let mut end = 0;
        let part = |(input, spec): (usize, &Spec)| {
            let len = spec.shape[self.0];
            end += len;
            call.needs(input).then(|| narrow(gradients[0].clone(), self.0, end - len, len))
        };
        Ok(call.input_specs().iter().enumerate().map(part).collect())
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }
}

impl f::Concatenate {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        ensure!(!x.is_empty(), "expected at least one input");
        Ok(apply(Join(resolve_axis(self.axis, x[0].rank())?), x))
    }
}

impl f::Stack {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        ensure!(x.iter().all(|other| other.shape() == x[0].shape()), "expected inputs of one shape");
        let parts: Vec<_> = x.into_iter().map(|x| f::Unsqueeze::new(self.axis).try_call(x)).collect::<Result<_>>()?;
        f::Concatenate::new().axis(self.axis).try_call(parts)
    }
}

/// One node for all the parts, so that the gradient is put together once.
struct Unstack(usize);

impl Function for Unstack {
    fn name(&self) -> &'static str {
        "split"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let (x, count) = (inputs[0], inputs[0].shape[self.0]);
        ensure!(count <= 1 << 20, "a variable splits into at most 2^20 parts, not {count}");
        Ok(list![x.with_shape(&reduced_shape(&x.shape, &[self.0], false)); count])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (x, shape) = (&inputs[0], reduced_shape(inputs[0].shape(), &[self.0], false));
        Ok((0..x.shape()[self.0]).map(|position| x.narrow(self.0, position, 1).reshape(&shape)).collect())
    }

    fn backward(&self, gradients: List<Variable>, _: &Call) -> Result<List<Option<Variable>>> {
        Ok(list![Some(f::stack(gradients, self.0 as isize))])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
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
        Ok(try_apply(Unstack(resolve_axis(self.axis, x.rank())?), [x])?.into_vec())
    }
}
