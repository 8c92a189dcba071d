//! Reductions over axes.

use nbla_core::primitives::{self, Reduction};
use nbla_core::{Array, Call, Custom, DType, List, Result, Saves, Set, Shape, Spec, Variable};
use nbla_core::{basic, elementwise, ensure};

use crate::f;
use crate::parts::{Width, in_full_width, opaque, product, reduced_axes, reduced_shape, scatter_add};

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

    /// The sum divided by `divisor`.
    fn share(&self, x: Variable, divisor: usize) -> Result<Variable> {
        in_full_width(x, |x| Ok(self.sum(x) / divisor as f64))
    }

    fn reduce(&self, reduction: Reduction, x: Variable) -> Result<Variable> {
        ensure!(self.count > 0 || reduction == Reduction::Product, "there is no extreme of no elements");
        let shape = reduced_shape(x.shape(), &self.axes, self.keep_dims);
        let (over, axes, kept) = (self.clone(), self.axes.clone(), reduced_shape(x.shape(), &self.axes, true));
        let saves = Saves { inputs: Set::ALL, outputs: Set::NONE.with(0, reduction != Reduction::Product) };
        let y = Custom::new("reduce", [x.spec().with_shape(&kept)], move |x: List<Array>| {
            Ok([primitives::reduce(reduction, &x[0], &axes)])
        });
        Ok(basic::reshape(y.gradient(saves, move |g, call| over.gradient(reduction, g, call)).call([x]), &shape))
    }

    /// The gradient of a product, a maximum or a minimum.
    fn gradient(&self, reduction: Reduction, g: Variable, call: &Call) -> Variable {
        let x = call.input(0);
        let [before, count, after] = self.arrangement(x.shape()).1;
        let g = basic::reshape(g, &[before, 1, after]);
        let arranged = if reduction == Reduction::Product {
            // Each element gets the product of those on either side of it. Nothing is divided, so zeros do no harm.
            let factors = self.arranged(x.clone());
            let side = |reverse| f::Cumprod::new().axis(1).exclusive(true).reverse(reverse).call(&factors);
            side(false) * side(true) * g
        } else {
            scatter_add(g, self.first_extreme(x.clone(), call.output(0)), 1, count)
        };
        self.restored(arranged, x.shape())
    }

    /// An order of the axes in which the reduced ones are neighbours, and the sizes before, within and after them.
    fn arrangement(&self, shape: &[usize]) -> (Shape, [usize; 3]) {
        let first = self.axes.first().copied().unwrap_or(0);
        let later: Shape = (first..shape.len()).filter(|axis| !self.axes.contains(axis)).collect();
        let sizes = [product(&shape[..first]), self.count, later.iter().map(|&axis| shape[axis]).product()];
        ((0..first).chain(self.axes.iter().copied()).chain(later).collect(), sizes)
    }

    /// `x` with three axes, of which the middle one is reduced.
    fn arranged(&self, x: Variable) -> Variable {
        let (order, sizes) = self.arrangement(x.shape());
        basic::reshape(basic::permute(x, &order), &sizes)
    }

    /// Undoes [`arranged`](Self::arranged) for an input of `shape`.
    fn restored(&self, x: Variable, shape: &[usize]) -> Variable {
        let order = self.arrangement(shape).0;

        basic::permute(
            basic::reshape(x, &Shape::from_iter(order.iter().map(|&axis| shape[axis]))),
            &basic::inverse_order(&order),
        )
    }

    /// The position in the arranged `x` of the first element that is the extreme, or is NaN.
    fn first_extreme(&self, x: Variable, extreme: Variable) -> Variable {
        let (order, sizes) = self.arrangement(x.shape());
        let shape = [sizes[0], 1, sizes[2]];
        opaque("first_extreme", [x, extreme], Spec::new(&shape, DType::I32), move |inputs| {
            primitives::first_match(&inputs[0].permute(&order).reshape(sizes), &inputs[1].reshape(shape), 1)
        })
    }

    fn with_index(&self, reduction: Reduction, x: Variable) -> Result<(Variable, Variable)> {
        let extreme = self.reduce(reduction, x.clone())?;
        let index = basic::reshape(self.first_extreme(x, extreme.clone()), extreme.shape());
        Ok((extreme, index))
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
        in_full_width(x, |x| {
            let mean = Over { keep_dims: true, ..over.clone() }.share(x.clone(), over.count)?;
            over.share(f::square(x - mean), over.count.saturating_sub(self.correction))
        })
    }
}

impl f::Std {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let over = Over::new(&x, self.axes.as_deref(), self.keep_dims)?;
        let (axes, divisor) = (self.axes.clone(), over.count.saturating_sub(self.correction) as f64);
        in_full_width(x, |x| {
            let centred = &x - f::Mean { axes: axes.clone(), keep_dims: true }.call(&x);
            Ok(f::Norm { p: 2.0, axes, keep_dims: self.keep_dims }.call(centred) / divisor.sqrt())
        })
    }
}

impl f::Logsumexp {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let sum = f::Sum { axes: self.axes.clone(), keep_dims: self.keep_dims };
        in_full_width(x, |x| {
            // A finite shift lets infinities through, where they would otherwise cancel to NaN.
            let limit = if x.dtype() == DType::F64 { f64::MAX } else { f32::MAX.into() };
            let shift = f::clamp(f::Max { axes: self.axes.clone(), keep_dims: true }.call(x.detach()), -limit, limit);
            Ok(f::log(sum.call(f::exp(x - &shift))) + sum.call(shift))
        })
    }
}

impl f::Prod {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let (width, over) = (Width::of(&x), Over::new(&x, self.axes.as_deref(), self.keep_dims)?);
        Ok(width.narrow(over.reduce(Reduction::Product, width.widen(x))?))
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
                Ok(self.compose_with_index(x.detach())?.1)
            }
        }

        impl f::$position {
            pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
                f::$value::new().axes([self.axis]).keep_dims(self.keep_dims).try_call_only_index(x)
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

/// From the largest magnitude to what the elements are divided by, so that their powers neither overflow nor vanish.
///
/// Within the given factor of one, that is one, which keeps ordinary norms free of its rounding.
#[derive(Clone, Copy)]
struct Unit(f64);

elementwise!(Unit as "norm" with Unit(reach) => |largest| {
    let small = largest.less(1.0 / reach).select(largest.equal(0.0).select(1.0, largest), 1.0);
    largest.greater(reach).select(largest.equal(f64::INFINITY).select(1.0, largest), small)
});

impl f::Norm {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        ensure!(self.p >= 1.0, "expected `p` to be at least 1, not {}", self.p);
        let over = Over::new(&x, self.axes.as_deref(), self.keep_dims)?;
        in_full_width(x, |x| {
            let root_of_powers = |x: Variable| {
                let powers = if self.p == 2.0 { f::square(x) } else { f::powf(f::abs(x), self.p) };
                elementwise(Root(self.p), [over.sum(powers)])
            };
            if self.p == f64::INFINITY {
                return Ok(elementwise(Root(1.0), [over.reduce(Reduction::Maximum, f::abs(x))?]));
            }
            if over.count == 0 {
                return Ok(root_of_powers(x));
            }
            let largest = Over { keep_dims: true, ..over.clone() }.reduce(Reduction::Maximum, f::abs(x.detach()))?;
            let unit = elementwise(Unit(1e24f64.powf(self.p.recip())), [largest]);
            let norm = root_of_powers(x / &unit);
            Ok(basic::reshape(unit, norm.shape()) * norm)
        })
    }
}

impl f::ReduceSum {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        f::Sum::new().try_call(x)
    }
}

impl f::ReduceMean {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        f::Mean::new().try_call(x)
    }
}

impl f::GlobalAveragePooling {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        ensure!(x.rank() > 2, "expected a batch axis, a channel axis and at least one spatial axis");
        f::Mean::new().axes(List::from_iter(2..x.rank() as isize)).keep_dims(true).try_call(x)
    }
}
