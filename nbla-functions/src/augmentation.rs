//! Random changes to images. Their settings are variables too, so a static graph draws them anew at each pass.

use nbla_core::basic::{self, Distribution};
use nbla_core::{DType, Result, Shape, Variable, elementwise, ensure, resolve_axes, resolve_axis};

use crate::Methods;
use crate::f::{self, BorderMode};
use crate::formulas::logic::{choose, keep_where};
use crate::gradients::straight_through;
use crate::parts::{
    axis_positions, check_fill, counting_dtype, first_of_last, gather, in_full_width, joined, move_axis, product,
};
use crate::random::{next_seed, uniform};
use crate::warping::{Outside, sample};

/// Hands out a number of uniform draws, all of one shape, from a single random node.
struct Draws(std::vec::IntoIter<Variable>);

impl Draws {
    fn new(count: usize, shape: &[usize], seed: Option<u64>) -> Self {
        Self(uniform(&joined(&[&[count], shape]), seed).unstack(0).into_iter())
    }

    fn between(&mut self, low: f64, high: f64) -> Variable {
        self.0.next().expect("enough values were drawn") * (high - low) + low
    }

    /// From `-limit` to `limit`.
    fn within(&mut self, limit: f64) -> Variable {
        self.between(-limit, limit)
    }

    /// -1 for half of the samples if `enabled`, and otherwise 1.
    fn sign(&mut self, enabled: bool) -> Variable {
        self.between(if enabled { -1.0 } else { 0.0 }, 1.0).sign()
    }

    /// One of the whole numbers from 0 to `count - 1`, in a dtype that holds them and positions up to `reach` exactly.
    fn whole(&mut self, count: usize, reach: usize) -> Variable {
        let unit = self.between(0.0, 1.0).cast(DType::F64);
        (unit * count as f64).floor().cast(counting_dtype(reach))
    }
}

/// The shape of one draw for each sample: the batch axes, and then ones.
fn per_sample(x: &Variable, base: usize) -> Shape {
    joined(&[&x.shape()[..base], &vec![1; x.rank() - base]])
}

impl f::ImageAugmentation {
    fn check(&self) -> Result<()> {
        let factors = [self.min_scale, self.max_scale, self.aspect_ratio, self.contrast];
        let usable = factors.iter().all(|&factor| factor > 0.0 && factor.is_finite());
        ensure!(usable, "the scales, the aspect ratio and the contrast must be positive, not {factors:?}");
        ensure!(self.min_scale <= self.max_scale, "`min_scale` is greater than `max_scale`");
        ensure!(self.pad.len() == 2, "`pad` needs a height and a width");
        Ok(())
    }

    /// For each image and each pixel of the output, its row and its column in the input.
    fn coordinates(&self, images: usize, input: [usize; 2], output: [usize; 2]) -> [Variable; 2] {
        let mut draws = Draws::new(8, &[images, 1, 1], self.seed);
        let scale = draws.between(self.min_scale.ln(), self.max_scale.ln()).exp();
        let stretch = draws.within(self.aspect_ratio.ln() / 2.0).exp();
        let angle = draws.within(self.angle);
        let (sine, cosine) = (angle.sin(), angle.cos());
        // The distances of the output's pixels from its centre.
        let [mut down, mut across] = [0, 1].map(|axis| {
            let distances = axis_positions(2, axis, output[axis], DType::F32) - (output[axis] as f64 - 1.0) / 2.0;
            distances.broadcast(output).reshape([1, 1, product(&output)])
        });
        if self.distortion != 0.0 {
            let strength = draws.within(self.distortion).exp();
            let radius = (&down * (2.0 / output[0] as f64)).square() + (&across * (2.0 / output[1] as f64)).square();
            let factor = ((&strength - 1.0) * radius + 1.0) / strength;
            (down, across) = (down * &factor, across * factor);
        }
        let (down_sign, across_sign) = (draws.sign(self.flip_ud), draws.sign(self.flip_lr));
        let rotation = [[&cosine * &down_sign, &sine * &across_sign], [-sine * down_sign, cosine * across_sign]];
        let scales = [&scale / &stretch, scale * stretch];
        [0, 1].map(|axis| {
            let ([from_down, from_across], scale) = (&rotation[axis], &scales[axis]);
            let (pad, size) = (self.pad[axis] as f64, output[axis] as f64);
            let room = scale * (input[axis] as f64 + 2.0 * pad) - size;
            let centre = (draws.between(0.0, 1.0) * room + size / 2.0) / scale - (pad + 0.5);
            from_down / scale * &down + from_across / scale * &across + centre
        })
    }

    /// Changes the brightness and the contrast of `[images, channels, pixels]`, and adds noise.
    fn recolour(&self, mut y: Variable) -> Variable {
        let (images, channels, dtype, seed) = (y.shape()[0], y.shape()[1], y.dtype(), next_seed(self.seed));
        let mut draws = Draws::new(3, &[images, channels, 1], seed);
        let spread = |draw: Variable, each: bool| if each { draw } else { draw.narrow(1, 0, 1) }.cast(dtype);
        if self.brightness != 0.0 || self.contrast != 1.0 {
            let brightness = spread(draws.within(self.brightness), self.brightness_each);
            let contrast = spread(draws.within(self.contrast.ln()).exp(), self.contrast_each);
            y = y * &contrast + ((brightness - self.contrast_center) * contrast + self.contrast_center);
        }
        if self.noise != 0.0 {
            let noise = basic::random(Distribution::Normal, y.shape(), next_seed(seed)).cast(dtype);
            y += noise * spread(draws.between(0.0, self.noise), false);
        }
        y
    }

    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        self.check()?;
        x.spec().expect_float()?;
        ensure!(x.rank() >= 2 && x.size() > 0, "expected images that have a height and a width, and are not empty");
        let (leading, input) = x.shape().split_at(x.rank() - 2);
        let shape = joined(&[&x.shape()[..first_of_last(&x, self.shape.len(), false, "shape")?], &self.shape]);
        ensure!(shape.starts_with(leading), "`shape` may change only the height and the width");
        let (input, output) = ([input[0], input[1]], [shape[leading.len()], shape[leading.len() + 1]]);
        let channels = leading.last().copied().unwrap_or(1);
        let images = product(leading) / channels;
        let stack = basic::reshape(x.detach(), &[images, channels, input[0], input[1]]);
        in_full_width(stack, |stack| {
            let warped = sample(stack, &self.coordinates(images, input, output), true, Outside::Edge);
            Ok(basic::reshape(self.recolour(warped), &shape))
        })
    }
}

/// The number of batch axes, which must leave the axes from `first` on to the samples.
fn batch_axes(x: &Variable, base_axis: isize, first: usize) -> Result<usize> {
    let base = resolve_axis(base_axis, x.rank())?;
    ensure!(base <= first, "axis {first} is a batch axis, since `base_axis` is {base}");
    Ok(base)
}

impl f::RandomCrop {
    pub(crate) fn compose(&self, mut x: Variable) -> Result<Variable> {
        let first = first_of_last(&x, self.shape.len(), false, "shape")?;
        let cut = (first..).zip(self.shape.iter().copied()).filter(|&(axis, len)| len != x.shape()[axis]);
        let cut: Vec<_> = cut.collect();
        let base = batch_axes(&x, self.base_axis, cut.first().map_or(x.rank(), |&(axis, _)| axis))?;
        let mut draws = Draws::new(cut.len(), &per_sample(&x, base), self.seed);
        for (axis, len) in cut {
            let size = x.shape()[axis];
            ensure!(len <= size, "cannot cut {len} positions from the {size} of axis {axis}");
            let places = draws.whole(size - len + 1, size) + axis_positions(x.rank(), axis, len, counting_dtype(size));
            x = gather(x, places, axis);
        }
        Ok(x)
    }
}

impl f::RandomFlip {
    pub(crate) fn compose(&self, mut x: Variable) -> Result<Variable> {
        let axes = resolve_axes(&self.axes, x.rank())?;
        let base = batch_axes(&x, self.base_axis, axes.iter().copied().min().unwrap_or(x.rank()))?;
        let mut draws = Draws::new(axes.len(), &per_sample(&x, base), self.seed);
        for &axis in &self.axes {
            x = choose(draws.whole(2, 2), x.flip([axis]), x);
        }
        Ok(x)
    }
}

impl f::RandomShift {
    pub(crate) fn compose(&self, mut x: Variable) -> Result<Variable> {
        let first = first_of_last(&x, self.shifts.len(), false, "shifts")?;
        let moved: Vec<_> = (first..).zip(self.shifts.iter().copied()).filter(|&(_, limit)| limit > 0).collect();
        let base = batch_axes(&x, self.base_axis, moved.first().map_or(x.rank(), |&(axis, _)| axis))?;
        let mut draws = Draws::new(moved.len(), &per_sample(&x, base), self.seed);
        for (axis, limit) in moved {
            ensure!(limit <= 1 << 23, "a shift may be at most 2^23, not {limit}");
            let (size, reach) = (x.shape()[axis] as f64, 2 * (x.shape()[axis] + limit));
            let places = axis_positions(x.rank(), axis, x.shape()[axis], counting_dtype(reach));
            let source = draws.whole(2 * limit + 1, reach) - limit as f64 + places;
            let nearest = source.maximum_scalar(0.0).minimum_scalar(size - 1.0);
            x = match self.border_mode {
                BorderMode::Nearest => gather(x, nearest, axis),
                BorderMode::Reflect => gather(x, crate::warping::reflect(source, -0.5, size), axis),
                BorderMode::Constant => {
                    check_fill(self.constant_value, x.dtype())?;
                    keep_where(source.equal(&nearest), gather(x, nearest, axis), self.constant_value)
                }
            };
        }
        Ok(x)
    }
}

/// Marks the positions from `start` that a run of `len` covers.
#[derive(Clone, Copy)]
struct Covers;

elementwise!(Covers as "covers" => |position, start, len| {
    position.less(start).select(0.0, position.less(start + len).indicator())
});

impl f::RandomErase {
    /// Marks one random rectangle in each image, or in each of its channels. The last axes are `[height, width]`.
    fn rectangle(&self, draws: &mut Draws, rank: usize, sizes: [usize; 2]) -> Variable {
        let area = draws.between(self.area_ratios[0], self.area_ratios[1]) * (sizes[0] * sizes[1]) as f64;
        let aspect = draws.between(self.aspect_ratios[0], self.aspect_ratios[1]);
        let [rows, columns] = [(0, &area * &aspect), (1, area / aspect)].map(|(axis, square)| {
            let len = square.sqrt().round().minimum_scalar(sizes[axis] as f64);
            let start = (draws.between(0.0, 1.0) * (sizes[axis] as f64 + 1.0 - &len)).floor();
            elementwise(Covers, [axis_positions(rank, rank - 2 + axis, sizes[axis], DType::F32), start, len])
        });
        draws.between(0.0, 1.0).less_scalar(self.prob) * rows * columns
    }

    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        x.spec().expect_float()?;
        let (rank, base) = (x.rank(), resolve_axis(self.base_axis, x.rank())?);
        ensure!(rank == base + 3, "expected channels, a height and a width from `base_axis` on");
        ensure!((0.0..=1.0).contains(&self.prob), "a probability cannot be {}", self.prob);
        ensure!((1..=1024).contains(&self.n), "expected 1 to 1024 rectangles, not {}", self.n);
        let is_range = |range: &[f64], least: f64| matches!(range, &[low, high] if least <= low && low <= high);
        let ranges = is_range(&self.area_ratios, 0.0) && is_range(&self.aspect_ratios, f64::MIN_POSITIVE);
        ensure!(
            ranges && is_range(&self.replacements, f64::MIN),
            "each range needs a low end and a high one, in order"
        );
        let x = if self.channel_last { move_axis(x, rank - 1, base) } else { x };
        let mut draws = Draws::new(5 * self.n, &per_sample(&x, base + usize::from(!self.share)), self.seed);
        let sizes = [x.shape()[base + 1], x.shape()[base + 2]];
        let erased = f::add_n((0..self.n).map(|_| self.rectangle(&mut draws, rank, sizes)));
        let noise = Draws::new(1, x.shape(), next_seed(self.seed)).between(self.replacements[0], self.replacements[1]);
        let mut y = choose(erased, noise.cast(x.dtype()), x.clone());
        if !self.ste_fine_grained {
            y = straight_through(x, y);
        }
        Ok(if self.channel_last { move_axis(y, base, rank - 1) } else { y })
    }
}
