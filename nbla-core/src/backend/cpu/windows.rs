//! Convolution and pooling, on NHWC images.

use nbla_cpu::pooling;
use nbla_cpu::window::{Direction, WindowAxis, Windows};

use crate::backend::Pooling;
use crate::dtype::with_real;
use crate::primitives::{Convolution, Geometry, convolution_layout, weight_order};
use crate::{Array, Shape, Spec};

fn windows(geometry: &Geometry, images: &Array) -> Windows {
    let mut axes = [WindowAxis::UNIT; 3];
    axes[3 - geometry.0.len()..].copy_from_slice(&geometry.0);
    Windows { batch: images.shape()[0], axes }
}

fn nhwc_order(rank: usize) -> Shape {
    [0].into_iter().chain(2..rank).chain([1]).collect()
}

/// The images in their working dtype, with their channels last in memory.
fn nhwc(images: &Array) -> Array {
    images.cast(images.dtype().working()).in_order(&nhwc_order(images.rank()))
}

/// Room for the images that a pass in `direction` writes from `source`.
fn target(geometry: &Geometry, direction: Direction, source: &Array, channels: usize) -> Array {
    let spec = Spec::new(&geometry.target_shape(direction, source.shape()[0], channels), source.dtype().working());
    Array::allocate_in_order(spec, &nhwc_order(source.rank()))
}

fn kernel(convolution: &Convolution, images: &Array, weight: &[usize]) -> nbla_cpu::convolution::Convolution {
    let Convolution { geometry, groups, precision } = *convolution;
    let (windows, precision) = (windows(geometry, images), precision.into());
    nbla_cpu::convolution::Convolution { windows, groups, inputs: weight[1], outputs: weight[0] / groups, precision }
}

pub fn convolution(spec: Spec, convolution: &Convolution, direction: Direction, inputs: &[Array]) -> Array {
    let (images, dtype) = (nhwc(&inputs[0]), spec.dtype.working());
    let (weight, bias) =
        (convolution_layout(inputs[1].cast(dtype)), inputs.get(2).map(|bias| bias.cast(dtype).contiguous()));
    let mut target = target(convolution.geometry, direction, &images, spec.shape[1]);
    let kernel = kernel(convolution, &images, weight.shape());
    with_real!(dtype, T => {
        kernel.apply::<T>(direction, images.elements(), weight.elements(), bias.as_ref().map(Array::elements), target.elements_mut());
    });
    target.cast(spec.dtype)
}

pub fn weight_gradient(spec: Spec, convolution: &Convolution, input: &Array, gradient: &Array) -> Array {
    let (images, gradient, kernel) = (nhwc(input), nhwc(gradient), kernel(convolution, input, &spec.shape));
    let mut target = Array::allocate_in_order(images.spec().with_shape(&spec.shape), &weight_order(spec.rank()));
    with_real!(images.dtype(), T => kernel.weight_gradient::<T>(images.elements(), gradient.elements(), target.elements_mut()));
    target.cast(spec.dtype)
}

pub fn pooling(geometry: &Geometry, direction: Direction, source: &Array, pooling: Pooling) -> Array {
    let (windows, images, channels) = (windows(geometry, source), nhwc(source), source.shape()[1]);
    let mut target = target(geometry, direction, source, channels);
    with_real!(images.dtype(), T => match pooling {
        Pooling::Sum(scale) => pooling::sum::<T>(windows, direction, channels, scale, images.elements(), target.elements_mut()),
        Pooling::Select(winners) => {
            let winners = nhwc(&winners.cast(images.dtype()));
            pooling::select::<T>(windows, direction, channels, images.elements(), winners.elements(), target.elements_mut());
        }
    });
    target.cast(source.dtype())
}

pub fn max_pooling(geometry: &Geometry, source: &Array) -> [Array; 2] {
    let (windows, images, channels) = (windows(geometry, source), nhwc(source), source.shape()[1]);
    let [mut maxima, mut winners] = [(); 2].map(|()| target(geometry, Direction::Forward, source, channels));
    with_real!(images.dtype(), T => pooling::maximum::<T>(windows, channels, images.elements(), maxima.elements_mut(), winners.elements_mut()));
    [maxima.cast(source.dtype()), winners]
}
