// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Resizing and warping.

use crate::wrapper::*;

/// How values between pixels are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// The nearest pixel.
    Nearest,
    /// A straight line between the two neighbours along each axis.
    Linear,
    /// A cubic through the four neighbours along each axis. Only `onnx_resize` has it.
    Cubic,
}

/// How ONNX maps a position `i` in the output to one in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoordinateMode {
    /// `(i + 0.5) / scale - 0.5`.
    HalfPixel,
    /// The same, but 0 where the output has one pixel.
    PytorchHalfPixel,
    /// `i (input size - 1) / (output size - 1)`.
    AlignCorners,
    /// `i / scale`.
    Asymmetric,
    /// `(i + 0.5) / scale`.
    TfHalfPixelForNn,
    /// Like `AlignCorners`, over the region of interest.
    TfCropAndResize,
}

/// How ONNX rounds a position to a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NearestMode {
    /// To the nearest, with halves down.
    RoundPreferFloor,
    /// To the nearest, with halves up.
    RoundPreferCeil,
    /// Down.
    Floor,
    /// Up.
    Ceil,
}

/// What a warp reads outside its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarpPadding {
    /// Zero.
    Zero,
    /// The edge.
    Repeat,
    /// The mirror image.
    Reflect,
}

/// Resizes the last axes.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[0.0, 2.0]]);
/// let y = x.interpolate([4], f::Interpolation::Nearest);
/// assert_close(&y, [[0.0, 0.0, 2.0, 2.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Interpolate {
    /// The new sizes.
    pub output_size: Shape,
    /// How values between pixels are found.
    pub mode: Interpolation,
    /// Whether the first and last pixels keep their places.
    pub align_corners: bool,
    /// Whether pixels are squares with their values at the centres, so that the outer edges keep their places. It excludes `align_corners`. For `Nearest`, use `half_pixel_for_nn`.
    pub half_pixel: bool,
    /// Whether `Nearest` takes the pixel under the centre of each new one, whatever the other flags say.
    pub half_pixel_for_nn: bool,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
    /// Whether, with `half_pixel`, an axis that is resized to one pixel takes its first and not its middle, as in NNabla and so in a call by name.
    pub single_from_first: bool,
}

impl Interpolate {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(output_size: impl AsRef<[usize]>, mode: Interpolation) -> Self {
        Self {
            output_size: output_size.as_ref().into(),
            mode,
            align_corners: false,
            half_pixel: false,
            half_pixel_for_nn: false,
            channel_last: false,
            single_from_first: false,
        }
    }

    /// Whether the first and last pixels keep their places.
    ///
    /// The default is `false`.
    #[inline]
    pub fn align_corners(mut self, align_corners: bool) -> Self {
        self.align_corners = align_corners;
        self
    }

    /// Whether pixels are squares with their values at the centres, so that the outer edges keep their places. It excludes `align_corners`. For `Nearest`, use `half_pixel_for_nn`.
    ///
    /// The default is `false`.
    #[inline]
    pub fn half_pixel(mut self, half_pixel: bool) -> Self {
        self.half_pixel = half_pixel;
        self
    }

    /// Whether `Nearest` takes the pixel under the centre of each new one, whatever the other flags say.
    ///
    /// The default is `false`.
    #[inline]
    pub fn half_pixel_for_nn(mut self, half_pixel_for_nn: bool) -> Self {
        self.half_pixel_for_nn = half_pixel_for_nn;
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

    /// Whether, with `half_pixel`, an axis that is resized to one pixel takes its first and not its middle, as in NNabla and so in a call by name.
    ///
    /// The default is `false`.
    #[inline]
    pub fn single_from_first(mut self, single_from_first: bool) -> Self {
        self.single_from_first = single_from_first;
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
        inputs.record(Operation::Interpolate(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("interpolate", &specs, || self.compose(x))
    }
}

impl Unary for Interpolate {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Resizes the last axes.
///
/// - `output_size`: The new sizes.
/// - `mode`: How values between pixels are found.
///
/// [`Interpolate`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn interpolate(x: impl Into<Variable>, output_size: impl AsRef<[usize]>, mode: Interpolation) -> Variable {
    Interpolate::new(output_size, mode).call(x)
}

/// Resizes any axes, as ONNX's `Resize` does.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0]]);
/// let y = x.apply(f::OnnxResize::new().scales([1.0, 2.0]));
/// assert_close(&y, [[1.0, 1.0, 2.0, 2.0]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct OnnxResize {
    /// The starts, then the ends, of the region of interest, as fractions of each axis.
    pub roi: List<f64>,
    /// The factor for each axis. Give either this or `sizes`.
    pub scales: List<f64>,
    /// The shape of the output.
    pub sizes: Shape,
    /// How values between pixels are found.
    pub mode: Interpolation,
    /// How positions in the output map to the input.
    pub coordinate_transformation_mode: CoordinateMode,
    /// The slope of the cubic kernel at 1.
    pub cubic_coeff_a: f64,
    /// Whether the cubic gives no weight to neighbours outside the input.
    pub exclude_outside: bool,
    /// The output where the region of interest leaves the input.
    pub extrapolation_value: f64,
    /// How positions are rounded.
    pub nearest_mode: NearestMode,
}

impl OnnxResize {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self {
            roi: Default::default(),
            scales: Default::default(),
            sizes: Default::default(),
            mode: Interpolation::Nearest,
            coordinate_transformation_mode: CoordinateMode::HalfPixel,
            cubic_coeff_a: -0.75,
            exclude_outside: false,
            extrapolation_value: 0.0,
            nearest_mode: NearestMode::RoundPreferFloor,
        }
    }

    /// The starts, then the ends, of the region of interest, as fractions of each axis.
    #[inline]
    pub fn roi(mut self, roi: impl AsRef<[f64]>) -> Self {
        self.roi = roi.as_ref().into();
        self
    }

    /// The factor for each axis. Give either this or `sizes`.
    #[inline]
    pub fn scales(mut self, scales: impl AsRef<[f64]>) -> Self {
        self.scales = scales.as_ref().into();
        self
    }

    /// The shape of the output.
    #[inline]
    pub fn sizes(mut self, sizes: impl AsRef<[usize]>) -> Self {
        self.sizes = sizes.as_ref().into();
        self
    }

    /// How values between pixels are found.
    ///
    /// The default is `Interpolation::Nearest`.
    #[inline]
    pub fn mode(mut self, mode: Interpolation) -> Self {
        self.mode = mode;
        self
    }

    /// How positions in the output map to the input.
    ///
    /// The default is `CoordinateMode::HalfPixel`.
    #[inline]
    pub fn coordinate_transformation_mode(mut self, coordinate_transformation_mode: CoordinateMode) -> Self {
        self.coordinate_transformation_mode = coordinate_transformation_mode;
        self
    }

    /// The slope of the cubic kernel at 1.
    ///
    /// The default is `-0.75`.
    #[inline]
    pub fn cubic_coeff_a(mut self, cubic_coeff_a: f64) -> Self {
        self.cubic_coeff_a = cubic_coeff_a;
        self
    }

    /// Whether the cubic gives no weight to neighbours outside the input.
    ///
    /// The default is `false`.
    #[inline]
    pub fn exclude_outside(mut self, exclude_outside: bool) -> Self {
        self.exclude_outside = exclude_outside;
        self
    }

    /// The output where the region of interest leaves the input.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn extrapolation_value(mut self, extrapolation_value: f64) -> Self {
        self.extrapolation_value = extrapolation_value;
        self
    }

    /// How positions are rounded.
    ///
    /// The default is `NearestMode::RoundPreferFloor`.
    #[inline]
    pub fn nearest_mode(mut self, nearest_mode: NearestMode) -> Self {
        self.nearest_mode = nearest_mode;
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
        inputs.record(Operation::OnnxResize(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("onnx_resize", &specs, || self.compose(x))
    }
}

impl Default for OnnxResize {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for OnnxResize {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The grid for `warp_by_grid` of affine maps, `(batch, 2, 3)` for images or `(batch, 3, 4)` for volumes.
///
/// `y[n, h, w] = theta[n] (x(w), y(h), 1), with coordinates from -1 to 1`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let theta = Variable::new([[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]]);
/// let y = theta.affine_grid([1, 2]);
/// assert_close(&y, [[[[-0.5, 0.0], [0.5, 0.0]]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct AffineGrid {
    /// The spatial sizes of the grid.
    pub size: Shape,
    /// Whether the ends of the range are the centres of the outer pixels, instead of their outer edges.
    pub align_corners: bool,
}

impl AffineGrid {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(size: impl AsRef<[usize]>) -> Self {
        Self { size: size.as_ref().into(), align_corners: false }
    }

    /// Whether the ends of the range are the centres of the outer pixels, instead of their outer edges.
    ///
    /// The default is `false`.
    #[inline]
    pub fn align_corners(mut self, align_corners: bool) -> Self {
        self.align_corners = align_corners;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, theta: impl Into<Variable>) -> Variable {
        self.run(theta.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, theta: impl Into<Variable>) -> Result<Variable> {
        self.run(theta.into())
    }

    #[track_caller]
    fn run(&self, theta: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(theta);
        }
        let inputs = Slots::default().one(theta);
        inputs.record(Operation::AffineGrid(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, theta: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&theta);
        composition("affine_grid", &specs, || self.compose(theta))
    }
}

impl Unary for AffineGrid {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// The grid for `warp_by_grid` of affine maps, `(batch, 2, 3)` for images or `(batch, 3, 4)` for volumes.
///
/// `y[n, h, w] = theta[n] (x(w), y(h), 1), with coordinates from -1 to 1`
///
/// - `size`: The spatial sizes of the grid.
///
/// [`AffineGrid`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn affine_grid(theta: impl Into<Variable>, size: impl AsRef<[usize]>) -> Variable {
    AffineGrid::new(size).call(theta)
}

/// Samples images or volumes at the points of `grid`, whose last axis holds `(x, y)` or `(x, y, z)` from -1 to 1.
///
/// `y[n, c, i] = x[n, c, grid[n, i]]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[[1.0, 3.0]]]]);
/// let grid = Variable::new([[[[0.0, 0.0]]]]);
/// let y = x.warp_by_grid(grid);
/// assert_close(&y, [[[[2.0]]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct WarpByGrid {
    /// How values between pixels are found.
    pub mode: Interpolation,
    /// What is read outside the input.
    pub padding_mode: WarpPadding,
    /// Whether the ends of the range are the centres of the outer pixels, instead of their outer edges.
    pub align_corners: bool,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl WarpByGrid {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { mode: Interpolation::Linear, padding_mode: WarpPadding::Zero, align_corners: false, channel_last: false }
    }

    /// How values between pixels are found.
    ///
    /// The default is `Interpolation::Linear`.
    #[inline]
    pub fn mode(mut self, mode: Interpolation) -> Self {
        self.mode = mode;
        self
    }

    /// What is read outside the input.
    ///
    /// The default is `WarpPadding::Zero`.
    #[inline]
    pub fn padding_mode(mut self, padding_mode: WarpPadding) -> Self {
        self.padding_mode = padding_mode;
        self
    }

    /// Whether the ends of the range are the centres of the outer pixels, instead of their outer edges.
    ///
    /// The default is `false`.
    #[inline]
    pub fn align_corners(mut self, align_corners: bool) -> Self {
        self.align_corners = align_corners;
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

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, grid: impl Into<Variable>) -> Variable {
        self.run(x.into(), grid.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, grid: impl Into<Variable>) -> Result<Variable> {
        self.run(x.into(), grid.into())
    }

    #[track_caller]
    fn run(&self, x: Variable, grid: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(x, grid);
        }
        let inputs = Slots::default().one(x).one(grid);
        inputs.record(Operation::WarpByGrid(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable, grid: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x).one(&grid);
        composition("warp_by_grid", &specs, || self.compose(x, grid))
    }
}

impl Default for WarpByGrid {
    fn default() -> Self {
        Self::new()
    }
}

/// Samples images or volumes at the points of `grid`, whose last axis holds `(x, y)` or `(x, y, z)` from -1 to 1.
///
/// `y[n, c, i] = x[n, c, grid[n, i]]`
///
/// [`WarpByGrid`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn warp_by_grid(x: impl Into<Variable>, grid: impl Into<Variable>) -> Variable {
    WarpByGrid::new().call(x, grid)
}

/// Samples `(batch, channels, height, width)` at each pixel plus its flow. The edge continues outside the image.
///
/// `y[n, c, h, w] = data[n, c, h + flow[n, 1, h, w], w + flow[n, 0, h, w]]`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let data = Variable::new([[[[1.0, 3.0]]]]);
/// let flow = Variable::new([[[[0.5, 0.0]], [[0.0, 0.0]]]]);
/// let y = data.warp_by_flow(flow);
/// assert_close(&y, [[[[2.0, 3.0]]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct WarpByFlow;

impl WarpByFlow {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, data: impl Into<Variable>, flow: impl Into<Variable>) -> Variable {
        self.run(data.into(), flow.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, data: impl Into<Variable>, flow: impl Into<Variable>) -> Result<Variable> {
        self.run(data.into(), flow.into())
    }

    #[track_caller]
    fn run(&self, data: Variable, flow: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(data, flow);
        }
        let inputs = Slots::default().one(data).one(flow);
        inputs.record(Operation::WarpByFlow(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, data: Variable, flow: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&data).one(&flow);
        composition("warp_by_flow", &specs, || self.compose(data, flow))
    }
}

impl Default for WarpByFlow {
    fn default() -> Self {
        Self::new()
    }
}

/// Samples `(batch, channels, height, width)` at each pixel plus its flow. The edge continues outside the image.
///
/// `y[n, c, h, w] = data[n, c, h + flow[n, 1, h, w], w + flow[n, 0, h, w]]`
///
/// [`WarpByFlow`] has an example.
#[track_caller]
#[inline]
pub fn warp_by_flow(data: impl Into<Variable>, flow: impl Into<Variable>) -> Variable {
    WarpByFlow::new().call(data, flow)
}
