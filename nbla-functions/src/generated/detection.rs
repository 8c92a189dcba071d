// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Functions of boxes in images.

use crate::wrapper::*;

/// Pools each box of an image to one size, by averaging bilinear samples (He et al., 2017).
///
/// A row of `boxes` is the number of an image, then `x1, y1, x2, y2`. The boxes get no gradient.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let input = Variable::new([[[[1.0, 2.0], [3.0, 6.0]]]]);
/// let boxes = Variable::new([[0.0, 0.0, 0.0, 2.0, 2.0]]);
/// let y = input.roi_align(boxes, [1, 1]);
/// assert_close(&y, [[[[3.0]]]]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct RoiAlign {
    /// The numbers of rows and columns of bins.
    pub output_size: Shape,
    /// The pixels in one vertical and one horizontal unit of the boxes.
    pub spatial_scale: List<f64>,
    /// The samples across a bin, at most 4,096, or about one to a pixel unless it is positive.
    pub sampling_ratio: isize,
    /// Whether the channel axis comes after the spatial axes.
    pub channel_last: bool,
}

impl RoiAlign {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(output_size: impl AsRef<[usize]>) -> Self {
        Self {
            output_size: output_size.as_ref().into(),
            spatial_scale: nbla_core::list![1.0, 1.0],
            sampling_ratio: -1,
            channel_last: false,
        }
    }

    /// The pixels in one vertical and one horizontal unit of the boxes.
    ///
    /// The default is `[1.0,1.0]`.
    #[inline]
    pub fn spatial_scale(mut self, spatial_scale: impl AsRef<[f64]>) -> Self {
        self.spatial_scale = spatial_scale.as_ref().into();
        self
    }

    /// The samples across a bin, at most 4,096, or about one to a pixel unless it is positive.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn sampling_ratio(mut self, sampling_ratio: isize) -> Self {
        self.sampling_ratio = sampling_ratio;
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
    pub fn call(&self, input: impl Into<Variable>, boxes: impl Into<Variable>) -> Variable {
        self.run(input.into(), boxes.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, input: impl Into<Variable>, boxes: impl Into<Variable>) -> Result<Variable> {
        self.run(input.into(), boxes.into())
    }

    #[track_caller]
    fn run(&self, input: Variable, boxes: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(input, boxes);
        }
        let inputs = Slots::default().one(input).one(boxes);
        inputs.record(Operation::RoiAlign(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, input: Variable, boxes: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&input).one(&boxes);
        composition("roi_align", &specs, || self.compose(input, boxes))
    }
}

/// Pools each box of an image to one size, by averaging bilinear samples (He et al., 2017).
///
/// - `output_size`: The numbers of rows and columns of bins.
///
/// [`RoiAlign`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn roi_align(input: impl Into<Variable>, boxes: impl Into<Variable>, output_size: impl AsRef<[usize]>) -> Variable {
    RoiAlign::new(output_size).call(input, boxes)
}

/// Zeroes the scores of boxes that are weak, or that overlap a better one, as YOLO does.
///
/// A row of `(batch, boxes, 5 + classes)` is the centre's `x, y`, the width, the height, the objectness, and the
/// probability of each class. The output has those probabilities times the objectness.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[0.0, 0.0, 2.0, 2.0, 1.0, 0.6], [0.0, 0.0, 2.0, 2.0, 1.0, 0.9]]]);
/// let y = x.nms_detection2d();
/// assert_close(&y, [[[0.0, 0.0, 2.0, 2.0, 1.0, 0.0], [0.0, 0.0, 2.0, 2.0, 1.0, 0.9]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct NmsDetection2d {
    /// The least score that is kept.
    pub thresh: f64,
    /// The greatest intersection over union that two boxes may have.
    pub nms: f64,
    /// Whether boxes compete within each class, instead of by objectness.
    pub nms_per_class: bool,
}

impl NmsDetection2d {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { thresh: 0.5, nms: 0.45, nms_per_class: true }
    }

    /// The least score that is kept.
    ///
    /// The default is `0.5`.
    #[inline]
    pub fn thresh(mut self, thresh: f64) -> Self {
        self.thresh = thresh;
        self
    }

    /// The greatest intersection over union that two boxes may have.
    ///
    /// The default is `0.45`.
    #[inline]
    pub fn nms(mut self, nms: f64) -> Self {
        self.nms = nms;
        self
    }

    /// Whether boxes compete within each class, instead of by objectness.
    ///
    /// The default is `true`.
    #[inline]
    pub fn nms_per_class(mut self, nms_per_class: bool) -> Self {
        self.nms_per_class = nms_per_class;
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
        inputs.record(Operation::NmsDetection2d(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, x: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&x);
        composition("nms_detection2d", &specs, || self.compose(x))
    }
}

impl Default for NmsDetection2d {
    fn default() -> Self {
        Self::new()
    }
}

impl Unary for NmsDetection2d {
    type Output = Variable;

    #[inline]
    fn call_on(&self, x: Variable) -> Self::Output {
        self.run(x).or_raise()
    }
}

/// Zeroes the scores of boxes that are weak, or that overlap a better one, as YOLO does.
///
/// [`NmsDetection2d`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn nms_detection2d(x: impl Into<Variable>) -> Variable {
    NmsDetection2d::new().call(x)
}

/// Chooses the best boxes that do not overlap, as rows of image, class and box. Their number depends on the values.
///
/// `boxes` is `(batch, boxes, 4)`, and `scores` is `(batch, classes, boxes)`.
///
/// No gradient flows through it.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let boxes = Variable::new([[[0.0, 0.0, 2.0, 2.0], [0.0, 0.0, 2.0, 3.0]]]);
/// let scores = Variable::new([[[0.6, 0.9]]]);
/// let y = f::onnx_non_max_suppression(boxes, scores, 5, 0.5);
/// assert_close(&y, [[0.0, 0.0, 1.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct OnnxNonMaxSuppression {
    /// Whether a box is its centre and size, instead of two opposite corners.
    pub center_point_box: bool,
    /// The most boxes to choose for each image and class.
    pub max_output_boxes_per_class: usize,
    /// The greatest intersection over union that two boxes may have.
    pub iou_threshold: f64,
    /// The least score that is chosen.
    pub score_threshold: f64,
}

impl OnnxNonMaxSuppression {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { center_point_box: false, max_output_boxes_per_class: 0, iou_threshold: 0.0, score_threshold: 0.0 }
    }

    /// Whether a box is its centre and size, instead of two opposite corners.
    ///
    /// The default is `false`.
    #[inline]
    pub fn center_point_box(mut self, center_point_box: bool) -> Self {
        self.center_point_box = center_point_box;
        self
    }

    /// The most boxes to choose for each image and class.
    ///
    /// The default is `0`.
    #[inline]
    pub fn max_output_boxes_per_class(mut self, max_output_boxes_per_class: usize) -> Self {
        self.max_output_boxes_per_class = max_output_boxes_per_class;
        self
    }

    /// The greatest intersection over union that two boxes may have.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn iou_threshold(mut self, iou_threshold: f64) -> Self {
        self.iou_threshold = iou_threshold;
        self
    }

    /// The least score that is chosen.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn score_threshold(mut self, score_threshold: f64) -> Self {
        self.score_threshold = score_threshold;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(&self, boxes: impl Into<Variable>, scores: impl Into<Variable>) -> Variable {
        self.run(boxes.into(), scores.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, boxes: impl Into<Variable>, scores: impl Into<Variable>) -> Result<Variable> {
        self.run(boxes.into(), scores.into())
    }

    #[track_caller]
    fn run(&self, boxes: Variable, scores: Variable) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(boxes, scores);
        }
        let inputs = Slots::default().one(boxes).one(scores);
        inputs.record(Operation::OnnxNonMaxSuppression(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, boxes: Variable, scores: Variable) -> Result<Variable> {
        let specs = Specs::new().one(&boxes).one(&scores);
        composition("onnx_non_max_suppression", &specs, || self.compose(boxes, scores))
    }
}

impl Default for OnnxNonMaxSuppression {
    fn default() -> Self {
        Self::new()
    }
}

/// Chooses the best boxes that do not overlap, as rows of image, class and box. Their number depends on the values.
///
/// - `max_output_boxes_per_class`: The most boxes to choose for each image and class.
/// - `iou_threshold`: The greatest intersection over union that two boxes may have.
///
/// [`OnnxNonMaxSuppression`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn onnx_non_max_suppression(
    boxes: impl Into<Variable>,
    scores: impl Into<Variable>,
    max_output_boxes_per_class: usize,
    iou_threshold: f64,
) -> Variable {
    OnnxNonMaxSuppression::new()
        .max_output_boxes_per_class(max_output_boxes_per_class)
        .iou_threshold(iou_threshold)
        .call(boxes, scores)
}
