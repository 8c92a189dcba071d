//! Convolution and pooling. Shapes are `[batch, channels, spatial axes..]`, and results are channels-last in memory.

use nbla_cpu::convolution::Convolution;
use nbla_cpu::pooling;
use nbla_cpu::window::{Direction, WindowAxis, Windows};

use super::{with_real, working_dtype};
use crate::error::require;
use crate::{Array, DType, List, Shape, Spec};

/// The windows along each of one to three spatial axes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometry(pub List<WindowAxis>);

impl Geometry {
    /// The shape of `batch` images of `channels` that a pass in `direction` writes.
    pub fn target_shape(&self, direction: Direction, batch: usize, channels: usize) -> Shape {
        [batch, channels]
            .into_iter()
            .chain(self.0.iter().map(|axis| direction.order(axis.input, axis.output).1))
            .collect()
    }

    /// The shape of the weights of a convolution from `inputs` channels to `outputs`.
    pub fn weight_shape(&self, inputs: usize, outputs: usize, groups: usize) -> Shape {
        [outputs, inputs / groups].into_iter().chain(self.0.iter().map(|axis| axis.kernel)).collect()
    }

    /// Checks that `source` is what a pass in `direction` reads.
    fn windows(&self, direction: Direction, source: &Array) -> Windows {
        require!((1..=3).contains(&self.0.len()), "expected one to three spatial axes, not {}", self.0.len());
        let sizes = self.0.iter().map(|axis| direction.order(axis.input, axis.output).0);
        let fits = source.rank() == self.0.len() + 2 && sizes.eq(source.shape()[2..].iter().copied());
        require!(fits, "{:?} does not fit the windows {:?}", source.shape(), self.0);
        require!(
            self.0.iter().all(|axis| axis.kernel.min(axis.stride).min(axis.dilation) > 0),
            "a kernel, stride or dilation is zero"
        );
        let mut axes = [WindowAxis::UNIT; 3];
        axes[3 - self.0.len()..].copy_from_slice(&self.0);
        Windows { batch: source.shape()[0], axes }
    }

    fn allocate(&self, direction: Direction, batch: usize, channels: usize, dtype: DType) -> Array {
        let spec = Spec::new(&self.target_shape(direction, batch, channels), dtype);
        Array::allocate_in_order(spec, &image_order(self.0.len() + 2))
    }
}

fn image_order(rank: usize) -> Shape {
    [0].into_iter().chain(2..rank).chain([1]).collect()
}

fn weight_order(rank: usize) -> Shape {
    (2..rank).chain([1, 0]).collect()
}

fn channels_last(images: &Array, dtype: DType) -> Array {
    images.cast(dtype).in_order(&image_order(images.rank()))
}

/// The same weights in the order of memory that convolution reads, which saves a copy at each use.
pub fn convolution_layout(weight: Array) -> Array {
    if weight.rank() < 3 { weight } else { weight.in_order(&weight_order(weight.rank())) }
}

fn sizes(windows: Windows, groups: usize, weight: &[usize]) -> Convolution {
    require!(groups > 0 && weight[0].is_multiple_of(groups), "{groups} groups do not divide {} channels", weight[0]);
    Convolution { windows, groups, inputs: weight[1], outputs: weight[0] / groups, factors: super::factors() }
}

/// Convolves `source` with weights `[outputs, inputs / groups, kernel..]`, and adds a bias for each channel written.
///
/// Transposed, it maps output channels to input channels: that is deconvolution, and the input's gradient.
pub fn convolution(
    geometry: &Geometry,
    groups: usize,
    direction: Direction,
    source: &Array,
    weight: &Array,
    bias: Option<&Array>,
) -> Array {
    let dtype = working_dtype(source, [weight].into_iter().chain(bias));
    let windows = geometry.windows(direction, source);
    require!(weight.rank() == source.rank(), "expected weights with {} axes, not {:?}", source.rank(), weight.shape());
    let sizes = sizes(windows, groups, weight.shape());
    let (inputs, outputs) = (sizes.inputs * groups, sizes.outputs * groups);
    let (read, written) = direction.order(inputs, outputs);
    let fits = source.shape()[1] == read && *geometry.weight_shape(inputs, outputs, groups) == *weight.shape();
    require!(fits, "the weights {:?} do not fit {:?} in {groups} groups", weight.shape(), source.shape());
    require!(bias.is_none_or(|bias| bias.size() == written), "expected a bias of {written} elements");
    let (images, weight) = (channels_last(source, dtype), convolution_layout(weight.cast(dtype)));
    let bias = bias.map(|bias| bias.cast(dtype).contiguous());
    let mut target = geometry.allocate(direction, windows.batch, written, dtype);
    with_real!(dtype, T => {
        sizes.apply::<T>(direction, images.elements(), weight.elements(), bias.as_ref().map(Array::elements), target.elements_mut());
    });
    target.cast(source.dtype())
}

/// The gradient of a convolution's weights, from its input and its output's gradient.
pub fn convolution_weight_gradient(geometry: &Geometry, groups: usize, input: &Array, gradient: &Array) -> Array {
    let dtype = working_dtype(input, [gradient]);
    let windows = geometry.windows(Direction::Forward, input);
    require!(geometry.windows(Direction::Transposed, gradient) == windows, "the batch sizes differ");
    require!(groups > 0 && input.shape()[1].is_multiple_of(groups), "{groups} groups do not divide the channels");
    let shape = geometry.weight_shape(input.shape()[1], gradient.shape()[1], groups);
    let (images, gradient) = (channels_last(input, dtype), channels_last(gradient, dtype));
    let mut target = Array::allocate_in_order(Spec::new(&shape, dtype), &weight_order(shape.len()));
    with_real!(dtype, T => sizes(windows, groups, &shape).weight_gradient::<T>(images.elements(), gradient.elements(), target.elements_mut()));
    target.cast(input.dtype())
}

/// The sum of each window times `scale`. Transposed, it is the gradient of the same.
pub fn sum_pooling(geometry: &Geometry, direction: Direction, scale: f64, source: &Array) -> Array {
    let (dtype, windows) = (working_dtype(source, []), geometry.windows(direction, source));
    let (images, channels) = (channels_last(source, dtype), source.shape()[1]);
    let mut target = geometry.allocate(direction, windows.batch, channels, dtype);
    with_real!(dtype, T => pooling::sum::<T>(windows, direction, channels, scale, images.elements(), target.elements_mut()));
    target.cast(source.dtype())
}

/// The maximum of each window, and the number of its first tap that holds it, as `f32` (`f64` for `f64`).
pub fn max_pooling(geometry: &Geometry, source: &Array) -> [Array; 2] {
    let (dtype, windows) = (working_dtype(source, []), geometry.windows(Direction::Forward, source));
    require!(windows.taps() <= 1 << 24, "a window may have at most 2^24 elements");
    let (images, channels) = (channels_last(source, dtype), source.shape()[1]);
    let [mut target, mut winners] =
        [(); 2].map(|()| geometry.allocate(Direction::Forward, windows.batch, channels, dtype));
    with_real!(dtype, T => pooling::maximum::<T>(windows, channels, images.elements(), target.elements_mut(), winners.elements_mut()));
    [target.cast(source.dtype()), winners]
}

/// The element of each window that `winners`, from [`max_pooling`], names. Transposed, it is max pooling's gradient.
pub fn select_pooling(geometry: &Geometry, direction: Direction, source: &Array, winners: &Array) -> Array {
    let (dtype, windows) = (working_dtype(source, []), geometry.windows(direction, source));
    let channels = source.shape()[1];
    let expected = geometry.target_shape(Direction::Forward, windows.batch, channels);
    require!(*winners.shape() == *expected, "expected winners of shape {expected:?}, not {:?}", winners.shape());
    let (images, winners) = (channels_last(source, dtype), channels_last(winners, dtype));
    let mut target = geometry.allocate(direction, windows.batch, channels, dtype);
    with_real!(dtype, T => pooling::select::<T>(windows, direction, channels, images.elements(), winners.elements(), target.elements_mut()));
    target.cast(source.dtype())
}
