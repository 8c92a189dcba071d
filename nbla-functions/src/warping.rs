//! Sampling between pixels, and the warps that are built on it.

use nbla_core::{Array, DType, Result, Variable, basic, elementwise, ensure};

use crate::Methods;
use crate::f::{self, Interpolation, WarpPadding};
use crate::parts::{Width, axis_positions, counting_dtype, gather, joined, move_axis, narrow, product};

/// What lies outside an image.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outside {
    Zero,
    Edge,
}

/// An offset that stays negative, and finite, whatever others are added to it.
const NOWHERE: f64 = -1e30;

/// What the pixel `step` after a coordinate's floor adds to a flat position. [`NOWHERE`] names no pixel.
#[derive(Clone, Copy)]
struct Offset {
    step: f64,
    last: f64,
    stride: f64,
    outside: Outside,
}

elementwise!(Offset as "offset" with Offset { step, last, stride, outside } => |coordinate| {
    let pixel = coordinate.floor() + step;
    let [before, after] = if outside == Outside::Edge { [0.0, last * stride] } else { [NOWHERE; 2] };
    pixel.greater_equal(0.0).select(pixel.greater(last).select(after, pixel * stride), before)
});

/// The value between two pixels, at a coordinate.
#[derive(Clone, Copy)]
struct Between;

elementwise!(Between as "between" => |low, high, coordinate| {
    let share = coordinate - coordinate.floor();
    // Zero times an infinite neighbour would be NaN.
    share.equal(0.0).select(low, low * (-share + 1.0) + high * share)
}, |_, g| [g * (coordinate.floor() - coordinate + 1.0), g * (coordinate - coordinate.floor()), g * (high - low)]);

/// Reads `images` of `[batch, channels, spatial axes..]` at points, which gives `[batch, channels, points]`.
///
/// There is one coordinate for each spatial axis, in pixels, of shape `[batch or 1, channels or 1, points]`. Callers
/// work in at least `f32`, since bf16 cannot count past pixel 256.
pub(crate) fn sample(images: Variable, coordinates: &[Variable], linear: bool, outside: Outside) -> Variable {
    let (leading, sizes) = images.shape().split_at(2);
    let (pixels, dtype) = (basic::reshape(images.clone(), &joined(&[leading, &[product(sizes)]])), images.dtype());
    let offsets = |(axis, coordinate): (usize, &Variable)| {
        let coordinate = if linear { coordinate.clone() } else { coordinate.round() };
        let exact = if coordinate.dtype() == DType::F64 { DType::F64 } else { counting_dtype(product(sizes)) };
        let (last, stride) = (sizes[axis] as f64 - 1.0, product(&sizes[axis + 1..]) as f64);
        let offset =
            |step| elementwise(Offset { step, last, stride, outside }, [basic::cast(coordinate.clone(), exact)]);
        [0.0, 1.0].into_iter().take(1 + usize::from(linear)).map(offset).collect()
    };
    let offsets: Vec<Vec<Variable>> = coordinates.iter().enumerate().map(offsets).collect();
    // The corners of each point's cell, with the last axis the fastest. Blending then removes one axis at a time.
    let corners =
        offsets.into_iter().reduce(|near, next| near.iter().flat_map(|a| next.iter().map(move |b| a + b)).collect());
    let mut values: Vec<_> = corners.into_iter().flatten().map(|corner| gather(pixels.clone(), corner, 2)).collect();
    for coordinate in coordinates.iter().rev().filter(|_| linear) {
        let mut pairs = values.into_iter();
        let coordinate = basic::cast(coordinate.clone(), dtype);
        let blend = || Some(elementwise(Between, [pairs.next()?, pairs.next()?, coordinate.clone()]));
        values = std::iter::from_fn(blend).collect();
    }
    values.remove(0)
}

/// Folds a coordinate back and forth into the range from `low` to `low + span`.
pub(crate) fn reflect(coordinate: Variable, low: f64, span: f64) -> Variable {
    if span <= 0.0 {
        return coordinate * 0.0;
    }
    let distance = coordinate - low;
    let periods = elementwise(basic::Floor, [&distance / (2.0 * span)]);
    low + span - f::abs(distance - periods * (2.0 * span) - span)
}

impl f::WarpByGrid {
    pub(crate) fn compose(&self, x: Variable, grid: Variable) -> Result<Variable> {
        ensure!(matches!(x.rank(), 4 | 5), "expected a batch of images or volumes");
        ensure!(self.mode != Interpolation::Cubic, "the mode must be linear or nearest");
        x.spec().expect_float()?;
        x.spec().expect_same_dtype(grid.spec())?;
        let (last, axes, batch) = (x.rank() - 1, x.rank() - 2, x.shape()[0]);
        let fits = grid.rank() == x.rank() && grid.shape()[0] == batch && grid.shape()[last] == axes;
        ensure!(fits, "expected a grid with {} axes, from a batch of {batch} to {axes} coordinates", x.rank());
        let full = Width::of(&x);
        let [x, grid] = [x, grid].map(|x| full.widen(x));
        let x = if self.channel_last { move_axis(x, last, 1) } else { x };
        let points = &grid.shape()[1..last];
        let coordinate = |axis: usize| {
            let size = x.shape()[2 + axis] as f64;
            let (low, span) = if self.align_corners { (0.0, size - 1.0) } else { (-0.5, size) };
            let unit = narrow(grid.clone(), last, axes - 1 - axis, 1).reshape([batch, 1, product(points)]);
            let pixel = unit * (span / 2.0) + (span / 2.0 + low);
            if self.padding_mode == WarpPadding::Reflect { reflect(pixel, low, span) } else { pixel }
        };
        let outside = if self.padding_mode == WarpPadding::Zero { Outside::Zero } else { Outside::Edge };
        let coordinates: Vec<_> = (0..axes).map(coordinate).collect();
        let shape = joined(&[&x.shape()[..2], points]);
        let y = basic::reshape(sample(x, &coordinates, self.mode == Interpolation::Linear, outside), &shape);
        Ok(full.narrow(if self.channel_last { move_axis(y, 1, last) } else { y }))
    }
}

impl f::WarpByFlow {
    pub(crate) fn compose(&self, data: Variable, flow: Variable) -> Result<Variable> {
        let &[batch, _, height, width] = data.shape() else { return Err(nbla_core::error!("expected four axes")) };
        ensure!(flow.shape() == [batch, 2, height, width], "expected a flow of shape {:?}", [batch, 2, height, width]);
        data.spec().expect_float()?;
        data.spec().expect_same_dtype(flow.spec())?;
        let full = Width::of(&data);
        let [data, flow] = [data, flow].map(|x| full.widen(x));
        let coordinates = [(1, 2, height), (0, 3, width)].map(|(channel, axis, size)| {
            (flow.narrow(1, channel, 1) + axis_positions(4, axis, size, flow.dtype())).reshape([
                batch,
                1,
                height * width,
            ])
        });
        Ok(basic::reshape(full.narrow(sample(data.clone(), &coordinates, true, Outside::Edge)), data.shape()))
    }
}

impl f::AffineGrid {
    pub(crate) fn compose(&self, theta: Variable) -> Result<Variable> {
        let axes = self.size.len();
        ensure!(matches!(axes, 2 | 3), "expected two or three sizes, not {axes}");
        ensure!(theta.rank() == 3 && theta.shape()[1..] == [axes, axes + 1], "expected [batch, {axes}, {}]", axes + 1);
        theta.spec().expect_float()?;
        let full = Width::of(&theta);
        let theta = full.widen(theta);
        let nodes = |axis: usize| {
            let size = self.size[axis] as f64;
            let span = if self.align_corners { (size - 1.0).max(1.0) } else { size };
            basic::broadcast(
                (axis_positions(axes, axis, self.size[axis], theta.dtype()) * 2.0 - (size - 1.0)) / span,
                &self.size,
            )
        };
        let ones = Array::filled(&self.size, 1.0, theta.dtype()).into();
        let homogeneous =
            f::stack((0..axes).rev().map(nodes).chain([ones]), 0).reshape([1, axes + 1, product(&self.size)]);
        let points = f::BatchMatmul::new().transpose_a(true).transpose_b(true).call(homogeneous, &theta);
        Ok(basic::reshape(full.narrow(points), &joined(&[&theta.shape()[..1], &self.size, &[axes]])))
    }
}
