//! Convolution and deconvolution.
//!
//! The convolution, its transpose and its weight gradient are three faces of one trilinear form, so each one's
//! derivatives are the other two.

use nbla_core::primitives::{self, Direction, Geometry, WindowAxis};
use nbla_core::{
    Array, Call, Function, List, Result, Saves, Set, Shape, Spec, Variable, apply, basic, ensure, error, list,
    precision, resolve_axis,
};

use crate::f::{Convolution, Deconvolution};
use crate::images::{Images, channels_first, per_axis};

/// The arguments that both directions have.
struct Settings<'a> {
    base_axis: isize,
    pad: &'a [usize],
    stride: &'a [usize],
    dilation: &'a [usize],
    group: usize,
    channel_last: bool,
    output_padding: &'a [usize],
}

impl Convolution {
    pub(crate) fn compose(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let &Self { base_axis, ref pad, ref stride, ref dilation, group, channel_last } = self;
        Settings { base_axis, pad, stride, dilation, group, channel_last, output_padding: &[] }.apply(
            Direction::Forward,
            x,
            weight,
            bias,
        )
    }
}

impl Deconvolution {
    pub(crate) fn compose(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let &Self { base_axis, ref pad, ref stride, ref dilation, group, channel_last, ref output_padding } = self;
        Settings { base_axis, pad, stride, dilation, group, channel_last, output_padding }.apply(
            Direction::Transposed,
            x,
            weight,
            bias,
        )
    }
}

impl Settings<'_> {
    fn apply(&self, direction: Direction, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let base_axis = resolve_axis(self.base_axis, x.rank())?;
        let (x, images) = Images::standardize(x, base_axis, self.channel_last)?;
        ensure!(weight.rank() == x.rank(), "expected weights with {} axes for {} spatial axes", x.rank(), x.rank() - 2);
        let (weight, groups) = (channels_first(weight, self.channel_last), self.group);
        ensure!(
            groups > 0 && weight.shape()[0].is_multiple_of(groups),
            "{groups} groups do not divide the weights' {} maps",
            weight.shape()[0]
        );
        let (read, written) = direction.order(weight.shape()[1].saturating_mul(groups), weight.shape()[0]);
        ensure!(x.shape()[1] == read, "the weights expect {read} input channels, not {}", x.shape()[1]);
        ensure!(bias.as_ref().is_none_or(|bias| bias.shape() == [written]), "expected a bias of shape [{written}]");
        let geometry = self.geometry(direction, &x.shape()[2..], &weight.shape()[2..])?;
        Ok(images.restore(apply(Convolve { geometry, groups, direction }, [x, weight].into_iter().chain(bias))))
    }

    fn geometry(&self, direction: Direction, sizes: &[usize], kernel: &[usize]) -> Result<Geometry> {
        let axes = sizes.len();
        let (kernel, stride) = (per_axis("kernel", kernel, axes, 1)?, per_axis("stride", self.stride, axes, 1)?);
        let (pad, dilation) = (per_axis("pad", self.pad, axes, 0)?, per_axis("dilation", self.dilation, axes, 1)?);
        let extra = per_axis("output padding", self.output_padding, axes, 0)?;
        let axis = |i: usize| {
            let reach = (kernel[i] - 1) * dilation[i] + 1;
            let (input, output) = match direction {
                Direction::Forward => {
                    let room = (sizes[i] + 2 * pad[i]).checked_sub(reach);
                    let room =
                        room.ok_or_else(|| error!("the kernel {kernel:?} is larger than the padded image {sizes:?}"))?;
                    (sizes[i], room / stride[i] + 1)
                }
                Direction::Transposed => {
                    ensure!(
                        extra[i] < stride[i].max(dilation[i]),
                        "the output padding must be less than the stride or the dilation"
                    );
                    let full = sizes[i]
                        .checked_sub(1)
                        .map(|steps| steps.saturating_mul(stride[i]).saturating_add(reach + extra[i]));
                    let size = full.and_then(|full| full.checked_sub(2 * pad[i])).filter(|&size| size > 0);
                    (
                        size.ok_or_else(|| error!("with the pad {pad:?}, nothing is left of the image {sizes:?}"))?,
                        sizes[i],
                    )
                }
            };
            Ok(WindowAxis { input, output, kernel: kernel[i], stride: stride[i], pad: pad[i], dilation: dilation[i] })
        };
        Ok(Geometry((0..axes).map(axis).collect::<Result<_>>()?))
    }
}

/// From a source, weights and perhaps a bias.
struct Convolve {
    geometry: Geometry,
    groups: usize,
    direction: Direction,
}

fn convolve(geometry: &Geometry, groups: usize, direction: Direction, source: Variable, weight: Variable) -> Variable {
    apply(Convolve { geometry: geometry.clone(), groups, direction }, [source, weight])
}

impl Function for Convolve {
    fn name(&self) -> &'static str {
        self.direction.order("convolution", "deconvolution").0
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let (source, weight) = (inputs[0], inputs[1]);
        source.expect_float()?;
        inputs.iter().try_for_each(|input| source.expect_same_dtype(input))?;
        let channels = self.direction.order(weight.shape[1].saturating_mul(self.groups), weight.shape[0]).1;
        Ok(list![source.with_shape(&self.geometry.target_shape(self.direction, source.shape[0], channels))])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let convolution =
            primitives::Convolution { geometry: &self.geometry, groups: self.groups, precision: precision() };
        Ok(list![convolution.apply(self.direction, &inputs)])
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let (g, &Self { ref geometry, groups, direction }) = (&gradients[0], self);
        let bias = call
            .needs(2)
            .then(|| basic::sum(g.clone(), &(0..g.rank()).filter(|&axis| axis != 1).collect::<Shape>(), false));
        let weight = call.needs(1).then(|| {
            let (input, output) = direction.order(call.input(0), g.clone());
            apply(WeightGradient { geometry: geometry.clone(), groups }, [input, output])
        });
        let source = call.needs(0).then(|| convolve(geometry, groups, direction.opposite(), g.clone(), call.input(1)));
        Ok(list![source, weight, bias])
    }

    fn saves(&self, needed: Set) -> Saves {
        Saves::other_factor(needed)
    }
}

/// From a convolution's input and its output's gradient.
struct WeightGradient {
    geometry: Geometry,
    groups: usize,
}

impl Function for WeightGradient {
    fn name(&self) -> &'static str {
        "weight_gradient"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].with_shape(&self.geometry.weight_shape(
            inputs[0].shape[1],
            inputs[1].shape[1],
            self.groups
        ))])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let convolution =
            primitives::Convolution { geometry: &self.geometry, groups: self.groups, precision: precision() };
        Ok(list![convolution.weight_gradient(&inputs[0], &inputs[1])])
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let through = |direction, other| {
            convolve(&self.geometry, self.groups, direction, call.input(other), gradients[0].clone())
        };
        Ok(list![
            call.needs(0).then(|| through(Direction::Transposed, 1)),
            call.needs(1).then(|| through(Direction::Forward, 0))
        ])
    }

    fn saves(&self, needed: Set) -> Saves {
        Saves::other_factor(needed)
    }
}
