//! Convolution and pooling. Shapes are `[batch, channels, spatial axes..]`, and results are channels-last in memory.

use nbla_cpu::window::{Direction, WindowAxis};

use super::working_dtype;
use crate::backend::Pooling;
use crate::error::require;
use crate::{Array, Device, List, Precision, Shape};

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
    fn check(&self, direction: Direction, source: &Array) {
        working_dtype(source, []);
        require!((1..=3).contains(&self.0.len()), "expected one to three spatial axes, not {}", self.0.len());
        let sizes = self.0.iter().map(|axis| direction.order(axis.input, axis.output).0);
        let fits = source.rank() == self.0.len() + 2 && sizes.eq(source.shape()[2..].iter().copied());
        require!(fits, "{:?} does not fit the windows {:?}", source.shape(), self.0);
        require!(
            self.0.iter().all(|axis| axis.kernel.min(axis.stride).min(axis.dilation) > 0),
            "a kernel, stride or dilation is zero"
        );
    }
}

pub(crate) fn weight_order(rank: usize) -> Shape {
    (2..rank).chain([1, 0]).collect()
}

/// The same weights in the order of memory that convolution reads, which saves a copy at each use.
pub fn convolution_layout(weight: Array) -> Array {
    if weight.rank() < 3 { weight } else { weight.in_order(&weight_order(weight.rank())) }
}

/// All that defines a convolution, but for its arrays. Weights are `[outputs, inputs / groups, kernel..]`.
#[derive(Clone, Copy)]
pub struct Convolution<'a> {
    /// Its windows.
    pub geometry: &'a Geometry,
    /// The number of groups of channels.
    pub groups: usize,
    /// How its factors may be rounded.
    pub precision: Precision,
}

impl Convolution<'_> {
    /// Convolves the first input with the second, and adds any third as a bias for each channel written.
    ///
    /// Transposed, it maps output channels to input channels: that is deconvolution, and the input's gradient.
    pub fn apply(&self, direction: Direction, inputs: &[Array]) -> Array {
        let (Self { geometry, groups, .. }, source, weight) = (*self, &inputs[0], inputs[1].shape());
        working_dtype(source, inputs);
        geometry.check(direction, source);
        require!(weight.len() == source.rank(), "expected weights with {} axes, not {weight:?}", source.rank());
        self.check_groups(weight[0]);
        let (read, written) = direction.order(weight[1] * groups, weight[0]);
        let fits =
            source.shape()[1] == read && *geometry.weight_shape(weight[1] * groups, weight[0], groups) == *weight;
        require!(fits, "the weights {weight:?} do not fit {:?} in {groups} groups", source.shape());
        require!(inputs.get(2).is_none_or(|bias| bias.size() == written), "expected a bias of {written} elements");
        let spec = source.spec().with_shape(&geometry.target_shape(direction, source.shape()[0], written));
        Device::of(inputs).run(|backend| backend.convolution(spec, self, direction, inputs))
    }

    /// The gradient of the weights, from the input and the output's gradient.
    pub fn weight_gradient(&self, input: &Array, gradient: &Array) -> Array {
        working_dtype(input, [gradient]);
        self.geometry.check(Direction::Forward, input);
        self.geometry.check(Direction::Transposed, gradient);
        require!(input.shape()[0] == gradient.shape()[0], "the batch sizes differ");
        let [inputs, outputs] = [input, gradient].map(|images| images.shape()[1]);
        [inputs, outputs].into_iter().for_each(|channels| self.check_groups(channels));
        let spec = input.spec().with_shape(&self.geometry.weight_shape(inputs, outputs, self.groups));
        Device::of([input, gradient]).run(|backend| backend.weight_gradient(spec, self, input, gradient))
    }

    fn check_groups(&self, channels: usize) {
        let groups = self.groups;
        require!(groups > 0 && channels.is_multiple_of(groups), "{groups} groups do not divide {channels} channels");
    }
}

/// The sum of each window times `scale`. Transposed, it is the gradient of the same.
pub fn sum_pooling(geometry: &Geometry, direction: Direction, scale: f64, source: &Array) -> Array {
    geometry.check(direction, source);
    source.device().run(|backend| backend.pooling(geometry, direction, source, Pooling::Sum(scale)))
}

/// The maximum of each window, and the number of its first tap that holds it, as `f32` (`f64` for `f64`).
pub fn max_pooling(geometry: &Geometry, source: &Array) -> [Array; 2] {
    geometry.check(Direction::Forward, source);
    let taps = geometry.0.iter().fold(1usize, |taps, axis| taps.saturating_mul(axis.kernel));
    require!(taps <= 1 << 24, "a window may have at most 2^24 elements");
    source.device().run(|backend| backend.max_pooling(geometry, source))
}

/// The element of each window that `winners`, from [`max_pooling`], names. Transposed, it is max pooling's gradient.
pub fn select_pooling(geometry: &Geometry, direction: Direction, source: &Array, winners: &Array) -> Array {
    geometry.check(direction, source);
    let expected = geometry.target_shape(Direction::Forward, source.shape()[0], source.shape()[1]);
    require!(*winners.shape() == *expected, "expected winners of shape {expected:?}, not {:?}", winners.shape());
    Device::of([source, winners]).run(|backend| backend.pooling(geometry, direction, source, Pooling::Select(winners)))
}
