//! Resizing, one axis at a time, as weighted sums of a few neighbours.

use nbla_core::{Array, Result, Shape, Variable, ensure};

use crate::f::{self, CoordinateMode, Interpolation, NearestMode};
use crate::formulas::logic::keep_where;
use crate::parts::{Width, along, first_of_last, reindex};

/// How one axis is resized.
struct Axis<'a> {
    axis: usize,
    len: usize,
    /// Where in the input each position of the output lies. For `Nearest` it is already rounded.
    source: &'a dyn Fn(usize) -> f64,
    mode: Interpolation,
    cubic_slope: f64,
    exclude_outside: bool,
}

impl Axis<'_> {
    /// The neighbours that are read, counted from the floor of the source.
    fn taps(&self) -> std::ops::Range<i8> {
        match self.mode {
            Interpolation::Nearest => 0..1,
            Interpolation::Linear => 0..2,
            Interpolation::Cubic => -1..3,
        }
    }

    fn weight(&self, source: f64, tap: i8, size: usize) -> f64 {
        let (pixel, a) = (source.floor() + f64::from(tap), self.cubic_slope);
        match (source - pixel).abs() {
            distance if self.mode == Interpolation::Linear => 1.0 - distance,
            _ if self.exclude_outside && !(0.0..size as f64).contains(&pixel) => 0.0,
            distance @ ..=1.0 => ((a + 2.0) * distance - (a + 3.0)) * distance * distance + 1.0,
            distance => a * (distance - 1.0) * (distance - 2.0) * (distance - 2.0),
        }
    }

    fn resize(&self, x: Variable) -> Result<Variable> {
        let size = x.shape()[self.axis];
        ensure!(size > 0 && self.len > 0, "axis {} cannot be resized from {size} to {}", self.axis, self.len);
        let read = |tap: i8| {
            let pixel = |i| {
                let source = (self.source)(i);
                // A neighbour without weight is not read, since zero times an infinite pixel is NaN.
                let counts = self.mode == Interpolation::Nearest || self.weight(source, tap, size) != 0.0;
                counts.then(|| ((source.floor() + f64::from(tap)) as usize).min(size - 1))
            };
            reindex(x.clone(), self.axis, self.len, &pixel)
        };
        if self.mode == Interpolation::Nearest {
            return Ok(read(0));
        }
        x.spec().expect_float()?;
        let weighted = |tap: i8| {
            let share = |source| {
                self.weight(source, tap, size) / self.taps().map(|tap| self.weight(source, tap, size)).sum::<f64>()
            };
            let weights = Array::from_fn(along(x.rank(), self.axis, self.len), |i| share((self.source)(i)));
            read(tap) * Variable::from(weights.cast(x.dtype()))
        };
        Ok(f::add_n(self.taps().map(weighted)))
    }
}

impl f::Interpolate {
    pub(crate) fn compose(&self, mut x: Variable) -> Result<Variable> {
        ensure!(self.mode != Interpolation::Cubic, "the mode must be linear or nearest");
        ensure!(!(self.align_corners && self.half_pixel), "choose either `align_corners` or `half_pixel`");
        let first = first_of_last(&x, self.output_size.len(), self.channel_last, "output_size")?;
        let (nearest, width) = (self.mode == Interpolation::Nearest, Width::of(&x));
        x = width.widen(x);
        for (place, &len) in self.output_size.iter().enumerate().rev() {
            let (from, to) = (x.shape()[first + place] as f64, len as f64);
            // Multiplying before dividing keeps a position that is a whole number exact.
            let scaled = |position: f64| match (len, self.align_corners) {
                (1, corners) if corners || self.single_from_first => 0.0,
                (_, true) => position * (from - 1.0) / (to - 1.0),
                (_, false) => position * from / to,
            };
            let source = |position: usize| match position as f64 {
                position if nearest && self.half_pixel_for_nn => (position + 0.5) * from / to,
                position if self.half_pixel => (scaled(position + 0.5) - 0.5).max(0.0),
                position => scaled(position),
            };
            x = Axis {
                axis: first + place,
                len,
                source: &source,
                mode: self.mode,
                cubic_slope: 0.0,
                exclude_outside: false,
            }
            .resize(x)?;
        }
        Ok(width.narrow(x))
    }
}

impl f::OnnxResize {
    /// Where `position` of an axis that is scaled from `from` to `to` lies in the input.
    fn source(&self, position: f64, axis: usize, [from, to]: [f64; 2]) -> f64 {
        let unscaled = |position: f64| self.scales.get(axis).map_or(position * from / to, |scale| position / scale);
        match self.coordinate_transformation_mode {
            CoordinateMode::PytorchHalfPixel | CoordinateMode::AlignCorners if to == 1.0 => 0.0,
            CoordinateMode::HalfPixel | CoordinateMode::PytorchHalfPixel => unscaled(position + 0.5) - 0.5,
            CoordinateMode::AlignCorners => position * (from - 1.0) / (to - 1.0),
            CoordinateMode::Asymmetric => unscaled(position),
            CoordinateMode::TfHalfPixelForNn => unscaled(position + 0.5),
            CoordinateMode::TfCropAndResize => {
                let (start, end) = (self.roi[axis], self.roi[self.roi.len() / 2 + axis]);
                (start + (end - start) * if to > 1.0 { position / (to - 1.0) } else { 0.5 }) * (from - 1.0)
            }
        }
    }

    fn rounded(&self, source: f64) -> f64 {
        match self.nearest_mode {
            _ if self.mode != Interpolation::Nearest => source,
            NearestMode::RoundPreferFloor => (source - 0.5).ceil(),
            NearestMode::RoundPreferCeil => (source + 0.5).floor(),
            NearestMode::Floor => source.floor(),
            NearestMode::Ceil => source.ceil(),
        }
    }

    pub(crate) fn compose(&self, mut x: Variable) -> Result<Variable> {
        let (rank, crops) = (x.rank(), self.coordinate_transformation_mode == CoordinateMode::TfCropAndResize);
        let given = [self.scales.len(), self.sizes.len()];
        ensure!(given == [rank, 0] || given == [0, rank], "expected either `scales` or `sizes`, for {rank} axes");
        ensure!(!crops || self.roi.len() == 2 * rank, "expected a `roi` with a start and an end for {rank} axes");
        let scaled = x.shape().iter().zip(&self.scales).map(|(&size, &scale)| (size as f32 * scale as f32) as usize);
        let shape: Shape = scaled.chain(self.sizes.iter().copied()).collect();
        let (mut masks, width) = (Vec::new(), Width::of(&x));
        x = width.widen(x);
        for (axis, &len) in shape.iter().enumerate().rev() {
            let sizes = [x.shape()[axis] as f64, len as f64];
            if self.scales.get(axis).map_or(sizes[0] == sizes[1], |&scale| scale == 1.0) {
                continue;
            }
            let exact = |position: usize| self.source(position as f64, axis, sizes);
            let (cubic_slope, exclude_outside) = (self.cubic_coeff_a, self.exclude_outside);
            let inside = |position| (0.0..=sizes[0] - 1.0).contains(&exact(position));
            // What is outside gets replaced, but its weights must not poison a gradient on the way.
            let source = |position| if crops && !inside(position) { 0.0 } else { self.rounded(exact(position)) };
            x = Axis { axis, len, source: &source, mode: self.mode, cubic_slope, exclude_outside }.resize(x)?;
            masks.extend(crops.then(|| Array::from_fn(along(rank, axis, len), inside)));
        }
        Ok(masks.into_iter().fold(width.narrow(x), |x, inside| keep_where(inside.into(), x, self.extrapolation_value)))
    }
}
