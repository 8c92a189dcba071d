//! Reductions over axes.

use nbla_core::primitives::{self, Reduction};
use nbla_core::{Array, Call, DType, Function, List, Result, Saves, Set, Shape, Spec, Variable};
use nbla_core::{apply, basic, elementwise, ensure, formula, list};

use crate::formulas::logic::keep_where;
use crate::parts::{counting_dtype, joined, opaque, product, reduced_axes, reduced_shape};
use crate::{Methods, f};

/// The axes of one reduction, in rising order.
#[derive(Clone)]
struct Over {
    axes: Shape,
    keep_dims: bool,
    /// The number of elements that go into each result.
    count: usize,
}

impl Over {
    fn new(x: &Variable, axes: Option<&[isize]>, keep_dims: bool) -> Result<Self> {
        let axes = reduced_axes(axes, x.rank())?;
        Ok(Self { count: axes.iter().map(|&axis| x.shape()[axis]).product(), axes, keep_dims })
    }

    fn sum(&self, x: Variable) -> Variable {
        basic::sum(x, &self.axes, self.keep_dims)
    }

    /// The sum divided by `divisor`. Half-width floats would overflow on the way, so they are widened.
    fn share(&self, x: Variable, divisor: usize) -> Result<Variable> {
        x.spec().expect_float()?;
        let dtype = x.dtype();
        let x = if dtype.size() < 4 { basic::cast(x, DType::F32) } else { x };
        Ok(basic::cast(self.sum(x) / divisor as f64, dtype))
    }

    fn reduce(&self, reduction: Reduction, x: Variable) -> Result<Variable> {
        ensure!(self.count > 0 || reduction == Reduction::Product, "there is no extreme of no elements");
        let shape = reduced_shape(x.shape(), &self.axes, self.keep_dims);
        Ok(basic::reshape(apply(Reduce { reduction, over: self.clone() }, [x]), &shape))
    }

    /// The number of each element among those that it is reduced with.
    fn numbers(&self, shape: &[usize]) -> Array {
        let own = |(axis, &size): (usize, &usize)| if self.axes.contains(&axis) { size } else { 1 };
        Array::ramp(self.count, counting_dtype(self.count))
            .reshape(&Shape::from_iter(shape.iter().enumerate().map(own)))
    }

    /// The number of the first element that is the extreme, or is NaN, with the reduced axes kept.
    fn first_extreme(&self, x: Variable, extreme: Variable) -> Variable {
        let (over, dtype) = (self.clone(), counting_dtype(self.count));
        let spec = Spec::new(&reduced_shape(x.shape(), &self.axes, true), dtype);
        let extreme = basic::reshape(extreme, &spec.shape);
        opaque("first_extreme", [x, extreme], spec, move |inputs| {
            let (mut x, mut extreme) = (inputs[0].clone(), inputs[1].clone());
            if x.dtype() != dtype {
                let [hits] =
                    primitives::map(formula!(|[x, y]| [x.equal(x).select(x.equal(y).indicator(), 1.0)]), [x, extreme]);
                (x, extreme) = (hits.cast(dtype), Array::filled(&[], 1.0, dtype));
            }
            let candidate =
                formula!(|[x, y, number]| [x.equal(x).select(x.equal(y).select(number, f64::INFINITY), number)]);
            let [candidates] = primitives::map(candidate, [x, extreme, over.numbers(inputs[0].shape())]);
            primitives::reduce(Reduction::Minimum, &candidates, &over.axes)
        })
    }

    fn with_index(&self, reduction: Reduction, x: Variable) -> Result<(Variable, Variable)> {
        ensure!(self.count <= i32::MAX as usize, "a position among {} elements does not fit `i32`", self.count);
        let extreme = self.reduce(reduction, x.clone())?;
        let index = basic::cast(self.first_extreme(x, extreme.clone()), DType::I32);
        let index = basic::reshape(index, extreme.shape());
        Ok((extreme, index))
    }

    /// For each element, the product of all the others. Nothing is divided, so zeros do no harm.
    fn cofactors(&self, x: Variable) -> Variable {
        let kept: Shape = (0..x.rank()).filter(|axis| !self.axes.contains(axis)).collect();
        let order = joined(&[&kept, &self.axes]);
        let moved = basic::transpose(x, &order);
        let rows = moved.reshape([product(&moved.shape()[..kept.len()]), self.count]);
        let side = |reverse| f::Cumprod::new().axis(1).exclusive(true).reverse(reverse).call(&rows);
        let mut inverse = order.clone();
        order.iter().enumerate().for_each(|(place, &axis)| inverse[axis] = place);
        basic::transpose(basic::reshape(side(false) * side(true), moved.shape()), &inverse)
    }
}

/// A product, a maximum or a minimum, with the axes kept.
struct Reduce {
    reduction: Reduction,
    over: Over,
}

impl Function for Reduce {
    fn name(&self) -> &'static str {
        match self.reduction {
            Reduction::Maximum => "max",
            Reduction::Minimum => "min",
            _ => "prod",
        }
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].with_shape(&reduced_shape(&inputs[0].shape, &self.over.axes, true))])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(list![primitives::reduce(self.reduction, &inputs[0], &self.over.axes)])
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let (g, x) = (gradients.remove(0), call.input(0));
        if self.reduction == Reduction::Product {
            return Ok(list![Some(self.over.cofactors(x) * g)]);
        }
        let numbers = self.over.numbers(x.shape());
        Ok(list![Some(keep_where(f::equal(numbers, self.over.first_extreme(x, call.output(0))), g, 0.0))])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves { inputs: Set::ALL, outputs: Set::NONE.with(0, self.reduction != Reduction::Product) }
    }
}

impl f::Sum {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(Over::new(&x, self.axes.as_deref(), self.keep_dims)?.sum(x))
    }
}

impl f::Mean {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let over = Over::new(&x, self.axes.as_deref(), self.keep_dims)?;
        over.share(x, over.count)
    }
}

impl f::Var {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let over = Over::new(&x, self.axes.as_deref(), self.keep_dims)?;
        let mean = Over { keep_dims: true, ..over.clone() }.share(x.clone(), over.count)?;
        over.share(f::square(x - mean), over.count.saturating_sub(self.correction))
    }
}

impl f::Prod {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Over::new(&x, self.axes.as_deref(), self.keep_dims)?.reduce(Reduction::Product, x)
    }
}

macro_rules! extremes {
    ($($value:ident $position:ident $reduction:ident;)*) => {$(
        impl f::$value {
            pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
                Over::new(&x, self.axes.as_deref(), self.keep_dims)?.reduce(Reduction::$reduction, x)
            }

            pub(crate) fn compose_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
                Over::new(&x, self.axes.as_deref(), self.keep_dims)?.with_index(Reduction::$reduction, x)
            }

            pub(crate) fn compose_only_index(&self, x: Variable) -> Result<Variable> {
                Ok(self.compose_with_index(x)?.1)
            }
        }

        impl f::$position {
            pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
                f::$value::new().axes([self.axis]).keep_dims(self.keep_dims).compose_only_index(x)
            }
        }
    )*};
}

extremes! {
    Max Argmax Maximum;
    Min Argmin Minimum;
}

/// The last step of a norm: a root whose slope at zero is zero.
#[derive(Clone, Copy)]
struct Root(f64);

elementwise!(Root as "norm" with Root(p) => |sum| if p == 2.0 { sum.sqrt() } else { sum.powf(sum.constant(1.0 / p)) },
    |y, g| [g * y / (sum.equal(0.0).select(1.0, sum) * p)]);

impl f::Norm {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        x.spec().expect_float()?;
        ensure!(self.p >= 1.0, "expected `p` to be at least 1, not {}", self.p);
        let over = Over::new(&x, self.axes.as_deref(), self.keep_dims)?;
        Ok(match self.p {
            f64::INFINITY => elementwise(Root(1.0), [over.reduce(Reduction::Maximum, f::abs(x))?]),
            2.0 => elementwise(Root(2.0), [over.sum(f::square(x))]),
            p => elementwise(Root(p), [over.sum(f::powf(f::abs(x), p))]),
        })
    }
}

impl f::ReduceSum {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        f::Sum::new().compose(x)
    }
}

impl f::ReduceMean {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        f::Mean::new().compose(x)
    }
}

impl f::GlobalAveragePooling {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        ensure!(x.rank() > 2, "expected a batch axis, a channel axis and at least one spatial axis");
        f::Mean::new().axes(List::from_iter(2..x.rank() as isize)).keep_dims(true).compose(x)
    }
}
