//! Non-maximum suppression.

use nbla_core::{Array, Custom, DType, List, Result, Spec, Variable, ensure};

use crate::f;
use crate::parts::opaque;

/// The two ends of a box along each axis.
#[derive(Clone, Copy)]
struct Rectangle([[f64; 2]; 2]);

impl Rectangle {
    fn from_centre(values: &[f64]) -> Self {
        Self([0, 1].map(|axis| [-0.5, 0.5].map(|side| values[axis] + side * values[axis + 2])))
    }

    fn from_corners(values: &[f64]) -> Self {
        Self([0, 1].map(|axis| [values[axis].min(values[axis + 2]), values[axis].max(values[axis + 2])]))
    }

    fn shared_area(self, other: Self) -> f64 {
        self.0.iter().zip(other.0).map(|(own, other)| (own[1].min(other[1]) - own[0].max(other[0])).max(0.0)).product()
    }

    /// Whether the area of the intersection over that of the union exceeds `limit`.
    fn overlaps(self, other: Self, limit: f64) -> bool {
        let shared = self.shared_area(other);
        let ratio =
            if shared > 0.0 { shared / (self.shared_area(self) + other.shared_area(other) - shared) } else { 0.0 };
        ratio > limit
    }
}

/// The boxes whose score passes, the best first.
fn ranked(scores: &[f64], passes: impl Fn(f64) -> bool) -> Vec<usize> {
    let mut order: Vec<_> = (0..scores.len()).filter(|&index| passes(scores[index])).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order
}

/// Up to `most` boxes of `order`, each of which overlaps none that was chosen before it.
fn survivors(boxes: &[Rectangle], order: &[usize], limit: f64, most: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    for &index in order {
        if chosen.len() < most && !chosen.iter().any(|&better| boxes[better].overlaps(boxes[index], limit)) {
            chosen.push(index);
        }
    }
    chosen
}

/// A limit as it compares with values of `dtype`, so that a score of 0.4 passes a threshold of 0.4.
fn rounded(limit: f64, dtype: DType) -> f64 {
    Array::filled([], limit, dtype).item()
}

impl f::NmsDetection2d {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        x.spec().expect_float()?;
        ensure!(matches!(x.shape(), [_, _, (6..)]), "expected detections [batch, boxes, 5 + classes]");
        let (spec, arguments) = (x.spec().clone(), self.thresh(rounded(self.thresh, x.dtype())));
        Ok(opaque("nms_detection2d", [x], spec, move |x| {
            let (mut values, boxes, width) = (x[0].cast(DType::F64), x[0].shape()[1], x[0].shape()[2]);
            values
                .as_mut_slice()
                .chunks_exact_mut(boxes.max(1) * width)
                .for_each(|image| arguments.suppress(image, width));
            values.cast(x[0].dtype())
        }))
    }

    fn suppress(&self, image: &mut [f64], width: usize) {
        let passing = |score: f64| if score < self.thresh { 0.0 } else { score };
        let mut rows: Vec<_> = image.chunks_exact_mut(width).collect();
        for row in &mut rows {
            row[4] = passing(row[4]);
            (5..width).for_each(|class| row[class] = passing(row[4] * row[class]));
        }
        let boxes: Vec<_> = rows.iter().map(|row| Rectangle::from_centre(row)).collect();
        for column in if self.nms_per_class { 5..width } else { 4..5 } {
            let scores: Vec<_> = rows.iter().map(|row| row[column]).collect();
            let order = ranked(&scores, |score| score != 0.0);
            if self.nms_per_class {
                order.iter().for_each(|&index| rows[index][column] = 0.0);
                survivors(&boxes, &order, self.nms, usize::MAX)
                    .into_iter()
                    .for_each(|index| rows[index][column] = scores[index]);
                continue;
            }
            // Here even a box that is itself suppressed suppresses worse ones.
            for (rank, &index) in order.iter().enumerate() {
                if order[..rank].iter().any(|&better| boxes[better].overlaps(boxes[index], self.nms)) {
                    rows[index][4..].fill(0.0);
                }
            }
        }
    }
}

impl f::OnnxNonMaxSuppression {
    pub(crate) fn compose(&self, boxes: Variable, scores: Variable) -> Result<Variable> {
        [&boxes, &scores].iter().try_for_each(|input| input.spec().expect_float())?;
        let fits = matches!((boxes.shape(), scores.shape()), ([a, b, 4], [c, _, d]) if (a, b) == (c, d));
        ensure!(fits, "expected boxes [batch, boxes, 4] and scores [batch, classes, boxes]");
        let (arguments, spec) = (*self, Spec::new(&[0, 3], DType::I32));
        let select = Custom::new("onnx_non_max_suppression", [spec], move |inputs| Ok([arguments.select(inputs)]));
        Ok(select.sized_by_values().call([boxes, scores]))
    }

    fn select(&self, inputs: List<Array>) -> Array {
        let [corners, scores] = [0, 1].map(|input| inputs[input].cast(DType::F64).to_vec::<f64>());
        let read = if self.center_point_box { Rectangle::from_centre } else { Rectangle::from_corners };
        let boxes: Vec<_> = corners.chunks_exact(4).map(read).collect();
        let (classes, count) = (inputs[1].shape()[1], inputs[1].shape()[2]);
        let (threshold, mut rows) = (rounded(self.score_threshold, inputs[1].dtype()), Vec::new());
        for (row, scores) in scores.chunks_exact(count.max(1)).enumerate() {
            let (image, order) = (row / classes, ranked(scores, |score| score >= threshold));
            let chosen =
                survivors(&boxes[image * count..], &order, self.iou_threshold, self.max_output_boxes_per_class);
            rows.extend(chosen.into_iter().flat_map(|index| [image, row % classes, index].map(|number| number as i32)));
        }
        Array::from_slice([rows.len() / 3, 3], &rows)
    }
}
