// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Random changes to images, drawn anew for each sample.

use crate::wrapper::*;

/// Scales, rotates, crops, flips, distorts and recolours images of `(.., channels, height, width)`.
///
/// Pixels are interpolated linearly, and the edge continues outside the image.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::randn([2, 1, 8, 8]);
/// let y = x.apply(f::ImageAugmentation::new().shape([6, 6]).angle(0.3).flip_lr(true));
/// assert_eq!(y.shape(), [2, 1, 6, 6]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ImageAugmentation {
    /// The last axes of the output, or the input's if it is empty. Only height and width may differ.
    pub shape: Shape,
    /// How far the crop may reach past the image, vertically and horizontally.
    pub pad: Shape,
    /// The least magnification.
    pub min_scale: f64,
    /// The greatest magnification.
    pub max_scale: f64,
    /// The greatest rotation either way, in radians.
    pub angle: f64,
    /// The greatest factor by which the aspect ratio changes, either way.
    pub aspect_ratio: f64,
    /// The greatest barrel or pincushion distortion.
    pub distortion: f64,
    /// Whether to mirror half of the images from left to right.
    pub flip_lr: bool,
    /// Whether to turn half of the images upside down.
    pub flip_ud: bool,
    /// The most that is added or taken away.
    pub brightness: f64,
    /// Whether each channel draws its own brightness.
    pub brightness_each: bool,
    /// The greatest factor by which the contrast changes, either way.
    pub contrast: f64,
    /// The value that a change of contrast leaves alone.
    pub contrast_center: f64,
    /// Whether each channel draws its own contrast.
    pub contrast_each: bool,
    /// The greatest standard deviation of added normal noise.
    pub noise: f64,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl ImageAugmentation {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            shape: Default::default(),
            pad: nbla_core::list![0, 0],
            min_scale: 1.0,
            max_scale: 1.0,
            angle: 0.0,
            aspect_ratio: 1.0,
            distortion: 0.0,
            flip_lr: false,
            flip_ud: false,
            brightness: 0.0,
            brightness_each: false,
            contrast: 1.0,
            contrast_center: 0.0,
            contrast_each: false,
            noise: 0.0,
            seed: None,
        }
    }

    /// The last axes of the output, or the input's if it is empty. Only height and width may differ.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// How far the crop may reach past the image, vertically and horizontally.
    ///
    /// The default is `[0,0]`.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.pad = pad.as_ref().into();
        self
    }

    /// The least magnification.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn min_scale(mut self, min_scale: f64) -> Self {
        self.min_scale = min_scale;
        self
    }

    /// The greatest magnification.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn max_scale(mut self, max_scale: f64) -> Self {
        self.max_scale = max_scale;
        self
    }

    /// The greatest rotation either way, in radians.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn angle(mut self, angle: f64) -> Self {
        self.angle = angle;
        self
    }

    /// The greatest factor by which the aspect ratio changes, either way.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn aspect_ratio(mut self, aspect_ratio: f64) -> Self {
        self.aspect_ratio = aspect_ratio;
        self
    }

    /// The greatest barrel or pincushion distortion.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn distortion(mut self, distortion: f64) -> Self {
        self.distortion = distortion;
        self
    }

    /// Whether to mirror half of the images from left to right.
    ///
    /// The default is `false`.
    #[inline]
    pub fn flip_lr(mut self, flip_lr: bool) -> Self {
        self.flip_lr = flip_lr;
        self
    }

    /// Whether to turn half of the images upside down.
    ///
    /// The default is `false`.
    #[inline]
    pub fn flip_ud(mut self, flip_ud: bool) -> Self {
        self.flip_ud = flip_ud;
        self
    }

    /// The most that is added or taken away.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn brightness(mut self, brightness: f64) -> Self {
        self.brightness = brightness;
        self
    }

    /// Whether each channel draws its own brightness.
    ///
    /// The default is `false`.
    #[inline]
    pub fn brightness_each(mut self, brightness_each: bool) -> Self {
        self.brightness_each = brightness_each;
        self
    }

    /// The greatest factor by which the contrast changes, either way.
    ///
    /// The default is `1.0`.
    #[inline]
    pub fn contrast(mut self, contrast: f64) -> Self {
        self.contrast = contrast;
        self
    }

    /// The value that a change of contrast leaves alone.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn contrast_center(mut self, contrast_center: f64) -> Self {
        self.contrast_center = contrast_center;
        self
    }

    /// Whether each channel draws its own contrast.
    ///
    /// The default is `false`.
    #[inline]
    pub fn contrast_each(mut self, contrast_each: bool) -> Self {
        self.contrast_each = contrast_each;
        self
    }

    /// The greatest standard deviation of added normal noise.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn noise(mut self, noise: f64) -> Self {
        self.noise = noise;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::ImageAugmentation(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("image_augmentation", &specs, || self.compose(x))
    }
}

impl Default for ImageAugmentation {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for ImageAugmentation {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Cuts a part out of each sample, at a random place.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::randn([2, 1, 8, 8]);
/// let y = x.random_crop([6, 6]);
/// assert_eq!(y.shape(), [2, 1, 6, 6]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandomCrop {
    /// The sizes of the part along the last axes.
    pub shape: Shape,
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl RandomCrop {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { shape: Default::default(), base_axis: 1, seed: None }
    }

    /// The sizes of the part along the last axes.
    #[inline]
    pub fn shape(mut self, shape: impl AsRef<[usize]>) -> Self {
        self.shape = shape.as_ref().into();
        self
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::RandomCrop(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("random_crop", &specs, || self.compose(x))
    }
}

impl Default for RandomCrop {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for RandomCrop {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Cuts a part out of each sample, at a random place.
///
/// - `shape`: The sizes of the part along the last axes.
///
/// [`RandomCrop`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn random_crop(x: impl Into<Variable>, shape: impl AsRef<[usize]>) -> Variable {
    RandomCrop::new().shape(shape).call(x)
}

/// Reverses each sample along each of some axes, half of the time.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::randn([2, 1, 8, 8]);
/// let y = x.random_flip([-1]);
/// assert_eq!(y.shape(), [2, 1, 8, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandomFlip {
    /// The axes that may be reversed.
    pub axes: List<isize>,
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl RandomFlip {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { axes: nbla_core::list![-1], base_axis: 1, seed: None }
    }

    /// The axes that may be reversed.
    ///
    /// The default is `[-1]`.
    #[inline]
    pub fn axes(mut self, axes: impl AsRef<[isize]>) -> Self {
        self.axes = axes.as_ref().into();
        self
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::RandomFlip(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("random_flip", &specs, || self.compose(x))
    }
}

impl Default for RandomFlip {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for RandomFlip {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Reverses each sample along each of some axes, half of the time.
///
/// - `axes`: The axes that may be reversed.
///
/// [`RandomFlip`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn random_flip(x: impl Into<Variable>, axes: impl AsRef<[isize]>) -> Variable {
    RandomFlip::new().axes(axes).call(x)
}

/// Moves each sample by a random number of positions.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::randn([2, 1, 8, 8]);
/// let y = x.random_shift([2, 2]);
/// assert_eq!(y.shape(), [2, 1, 8, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandomShift {
    /// The greatest move either way along each of the last axes.
    pub shifts: Shape,
    /// What fills the space that is left.
    pub border_mode: super::BorderMode,
    /// The value of a constant border.
    pub constant_value: f64,
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
}

impl RandomShift {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            shifts: Default::default(),
            border_mode: super::BorderMode::Nearest,
            constant_value: 0.0,
            base_axis: 1,
            seed: None,
        }
    }

    /// The greatest move either way along each of the last axes.
    #[inline]
    pub fn shifts(mut self, shifts: impl AsRef<[usize]>) -> Self {
        self.shifts = shifts.as_ref().into();
        self
    }

    /// What fills the space that is left.
    ///
    /// The default is `super::BorderMode::Nearest`.
    #[inline]
    pub fn border_mode(mut self, border_mode: super::BorderMode) -> Self {
        self.border_mode = border_mode;
        self
    }

    /// The value of a constant border.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn constant_value(mut self, constant_value: f64) -> Self {
        self.constant_value = constant_value;
        self
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::RandomShift(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("random_shift", &specs, || self.compose(x))
    }
}

impl Default for RandomShift {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for RandomShift {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Moves each sample by a random number of positions.
///
/// - `shifts`: The greatest move either way along each of the last axes.
///
/// [`RandomShift`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn random_shift(x: impl Into<Variable>, shifts: impl AsRef<[usize]>) -> Variable {
    RandomShift::new().shifts(shifts).call(x)
}

/// Fills random rectangles of `(.., channels, height, width)` with uniform noise.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::randn([2, 1, 8, 8]);
/// let y = x.random_erase();
/// assert_eq!(y.shape(), [2, 1, 8, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RandomErase {
    /// The probability that a rectangle is erased.
    pub prob: f64,
    /// The range of a rectangle's share of the image.
    pub area_ratios: List<f64>,
    /// The range of a rectangle's height over its width.
    pub aspect_ratios: List<f64>,
    /// The range of the noise.
    pub replacements: List<f64>,
    /// The number of rectangles.
    pub n: usize,
    /// Whether the channels have the same rectangles.
    pub share: bool,
    /// The first axis of a sample. Those before it are batch axes.
    pub base_axis: isize,
    /// Starts a stream of its own, so that every eager call draws the same values.
    pub seed: Option<u64>,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
    /// Whether erased pixels get no gradient. Otherwise it passes straight through.
    pub ste_fine_grained: bool,
}

impl RandomErase {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            prob: 0.5,
            area_ratios: nbla_core::list![0.02, 0.4],
            aspect_ratios: nbla_core::list![0.3, 3.3333],
            replacements: nbla_core::list![0.0, 255.0],
            n: 1,
            share: true,
            base_axis: 1,
            seed: None,
            channel_last: false,
            ste_fine_grained: true,
        }
    }

    /// The probability that a rectangle is erased.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn prob(mut self, prob: f64) -> Self {
        self.prob = prob;
        self
    }

    /// The range of a rectangle's share of the image.
    ///
    /// The default is `[0.02,0.4]`.
    #[inline]
    pub fn area_ratios(mut self, area_ratios: impl AsRef<[f64]>) -> Self {
        self.area_ratios = area_ratios.as_ref().into();
        self
    }

    /// The range of a rectangle's height over its width.
    ///
    /// The default is `[0.3,3.3333]`.
    #[inline]
    pub fn aspect_ratios(mut self, aspect_ratios: impl AsRef<[f64]>) -> Self {
        self.aspect_ratios = aspect_ratios.as_ref().into();
        self
    }

    /// The range of the noise.
    ///
    /// The default is `[0.0,255.0]`.
    #[inline]
    pub fn replacements(mut self, replacements: impl AsRef<[f64]>) -> Self {
        self.replacements = replacements.as_ref().into();
        self
    }

    /// The number of rectangles.
    ///
    /// The default is `1`.
    #[inline]
    pub fn n(mut self, n: usize) -> Self {
        self.n = n;
        self
    }

    /// Whether the channels have the same rectangles.
    ///
    /// The default is `true`.
    #[inline]
    pub fn share(mut self, share: bool) -> Self {
        self.share = share;
        self
    }

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.base_axis = base_axis;
        self
    }

    /// Starts a stream of its own, so that every eager call draws the same values.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.channel_last = channel_last;
        self
    }

    /// Whether erased pixels get no gradient. Otherwise it passes straight through.
    ///
    /// The default is `true`.
    #[inline]
    pub fn ste_fine_grained(mut self, ste_fine_grained: bool) -> Self {
        self.ste_fine_grained = ste_fine_grained;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Variable {
        self.run(x.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into())
    }

    #[track_caller]
    fn run(&self, x: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x);
        }
        let inputs = Slots::default().one(x);
        inputs.record(Operation::RandomErase(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("random_erase", &specs, || self.compose(x))
    }
}

impl Default for RandomErase {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for RandomErase {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Fills random rectangles of `(.., channels, height, width)` with uniform noise.
///
/// [`RandomErase`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn random_erase(x: impl Into<Variable>) -> Variable {
    RandomErase::new().call(x)
}
