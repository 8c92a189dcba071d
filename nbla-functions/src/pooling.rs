//! Pooling.

use nbla_core::primitives::{self, Direction, Geometry, WindowAxis};
use nbla_core::{Array, Custom, List, OrRaise, Result, Saves, Shape, Spec, Variable, basic, ensure, error, list};

use crate::f::{AveragePooling, MaxPooling, MaxPoolingBackward, SumPooling};
use crate::images::{Images, per_axis};
use crate::parts::{Width, opaque};

/// The arguments that every pooling has.
pub(crate) struct Settings<'a> {
    pub kernel: &'a [usize],
    pub stride: &'a [usize],
    pub pad: &'a [usize],
    pub ignore_border: bool,
    pub channel_last: bool,
}

impl Settings<'_> {
    /// Runs `pool` on `x` arranged as `[images, channels, spatial axes..]`, and arranges the result as `x` was.
    pub(crate) fn apply(&self, x: Variable, pool: impl FnOnce(Variable, Geometry) -> Variable) -> Result<Variable> {
        let axes = self.kernel.len();
        ensure!((1..=3).contains(&axes), "expected a kernel of one to three axes, not {:?}", self.kernel);
        if x.rank() == axes && !self.channel_last {
            let shape: Shape = [1].iter().chain(x.shape()).copied().collect();
            return Ok(self.apply(basic::reshape(x, &shape), pool)?.slice(0));
        }
        ensure!(x.rank() > axes, "the input has too few axes for the kernel {:?}", self.kernel);
        let batch_axes = x.rank() - axes - 1;
        let (x, images) = Images::standardize(x, batch_axes, self.channel_last)?;
        let geometry = self.geometry(&x.shape()[2..])?;
        Ok(images.restore(pool(x, geometry)))
    }

    fn geometry(&self, sizes: &[usize]) -> Result<Geometry> {
        let (kernel, pad) =
            (per_axis("kernel", self.kernel, sizes.len(), 1)?, per_axis("pad", self.pad, sizes.len(), 0)?);
        let stride =
            per_axis("stride", if self.stride.is_empty() { self.kernel } else { self.stride }, sizes.len(), 1)?;
        let axis = |i: usize| {
            let room = if self.ignore_border {
                (sizes[i] + 2 * pad[i]).checked_sub(kernel[i])
            } else {
                (sizes[i] + pad[i]).checked_sub(1)
            };
            let room = room.ok_or_else(|| error!("the kernel {kernel:?} is larger than the padded image {sizes:?}"))?;
            Ok(WindowAxis {
                input: sizes[i],
                output: room / stride[i] + 1,
                kernel: kernel[i],
                stride: stride[i],
                pad: pad[i],
                dilation: 1,
            })
        };
        Ok(Geometry((0..sizes.len()).map(axis).collect::<Result<_>>()?))
    }
}

impl MaxPooling {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let &Self { ref kernel, ref stride, ref pad, ignore_border, channel_last } = self;
        Settings { kernel, stride, pad, ignore_border, channel_last }.apply(x, maximum)
    }
}

impl MaxPoolingBackward {
    pub(crate) fn compose(&self, dy: Variable, x: Variable) -> Result<Variable> {
        let &Self { ref kernel, ref stride, ref pad, ignore_border, channel_last } = self;
        let settings = Settings { kernel, stride, pad, ignore_border, channel_last };
        let mut found = None;
        let y = settings.apply(x.detach(), |x, geometry| {
            let y = maximum(x.clone(), geometry.clone());
            found = Some((x, geometry));
            y
        })?;
        ensure!(dy.spec() == y.spec(), "expected `dy` to be {}", y.spec());
        let (x, geometry) = found.expect("the pooling ran");
        let dtype = x.dtype().working();
        let spec = Spec::new(&pooled(&geometry, Direction::Forward, x.spec()).shape, dtype);
        let windows = geometry.clone();
        let winners = opaque("max_pooling", [x], spec, move |x| primitives::max_pooling(&windows, &x[0])[1].clone());
        // Windows of one element fit any `dy`, and leave only the arranging of the axes.
        let ones: Shape = list![1; kernel.len()];
        Settings { kernel: &ones, stride: &[], pad: &[], ..settings }
            .apply(dy, |dy, _| select(geometry, Direction::Transposed, dy, winners))
    }
}

impl SumPooling {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let &Self { ref kernel, ref stride, ref pad, ignore_border, channel_last } = self;
        Settings { kernel, stride, pad, ignore_border, channel_last }.apply(x, |x, geometry| sum(x, geometry, 1.0))
    }
}

impl AveragePooling {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let &Self { ref kernel, ref stride, ref pad, ignore_border, channel_last, including_pad } = self;
        Settings { kernel, stride, pad, ignore_border, channel_last }.apply(x, |x, geometry| {
            // What hangs over the declared padding never counts towards the divisor.
            let count = |axis: &WindowAxis, position: usize| {
                let (low, high) =
                    if including_pad { (0, axis.input + 2 * axis.pad) } else { (axis.pad, axis.input + axis.pad) };
                (position * axis.stride + axis.kernel).min(high).saturating_sub((position * axis.stride).max(low))
            };
            if geometry
                .0
                .iter()
                .all(|axis| count(axis, 0) == axis.kernel && count(axis, axis.output - 1) == axis.kernel)
            {
                return sum(x, geometry, kernel.iter().map(|&size| 1.0 / size as f64).product());
            }
            let shares = Array::from_fn(geometry.target_shape(Direction::Forward, 1, 1), |mut index| {
                geometry.0.iter().rev().fold(1.0, |share, axis| {
                    let position = index % axis.output;
                    index /= axis.output;
                    share / count(axis, position).max(1) as f64
                })
            });
            let width = Width::of(&x);
            let x = width.widen(x);
            width.narrow(Variable::from(shares.cast(x.dtype())) * sum(x, geometry, 1.0))
        })
    }
}

fn pooled(geometry: &Geometry, direction: Direction, source: &Spec) -> Spec {
    source.expect_float().or_raise();
    source.with_shape(&geometry.target_shape(direction, source.shape[0], source.shape[1]))
}

fn sum(x: Variable, geometry: Geometry, scale: f64) -> Variable {
    sum_towards(Direction::Forward, x, geometry, scale)
}

fn sum_towards(direction: Direction, x: Variable, geometry: Geometry, scale: f64) -> Variable {
    let (y, windows) = (pooled(&geometry, direction, x.spec()), geometry.clone());
    Custom::new("sum_pooling", [y], move |x: List<Array>| {
        Ok([primitives::sum_pooling(&windows, direction, scale, &x[0])])
    })
    .gradient(Saves::NOTHING, move |g, _| sum_towards(direction.opposite(), g, geometry.clone(), scale))
    .call([x])
}

/// Its hidden output says which tap of each window won.
fn maximum(x: Variable, geometry: Geometry) -> Variable {
    let (y, windows) = (pooled(&geometry, Direction::Forward, x.spec()), geometry.clone());
    let winners = Spec::new(&y.shape, y.dtype.working());
    Custom::new("max_pooling", [y, winners], move |x: List<Array>| Ok(primitives::max_pooling(&windows, &x[0])))
        .gradient(Saves::outputs([1]), move |g, call| {
            select(geometry.clone(), Direction::Transposed, g, call.output(1))
        })
        .hidden(1, [])
        .call([x])
}

/// Moves values along the winning taps, in either direction.
fn select(geometry: Geometry, direction: Direction, source: Variable, winners: Variable) -> Variable {
    let (y, windows) = (pooled(&geometry, direction, source.spec()), geometry.clone());
    let forward = move |x: List<Array>| Ok([primitives::select_pooling(&windows, direction, &x[0], &x[1])]);
    Custom::new("select_pooling", [y], forward)
        .gradient(Saves::inputs([1]), move |g, call| select(geometry.clone(), direction.opposite(), g, call.input(1)))
        .call([source, winners])
}
