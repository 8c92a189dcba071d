//! The two operators on boxes, whose rows are `(class, score, x1, y1, x2, y2)`.

use std::cmp::Reverse;
use std::iter::repeat;

use nbla_core::{Result, ensure};

use super::Operator;
use super::attributes::{ANY, Reader};
use super::inference::sizes;
use crate::graph::{Type, bits};
use crate::tensor::Tensor;

#[derive(Clone, Debug)]
pub struct Suppression {
    /// In percent.
    threshold: i128,
    across_classes: bool,
    pub most_candidates: usize,
    pub most_kept: usize,
}

/// The boxes' type, with room for the -1 that fills unused rows.
fn filled(x: &Type) -> Type {
    Type::new(&x.shape, x.precision.max(2))
}

pub fn infer_valid_counts(reader: &Reader, [x]: [&Type; 1]) -> Result<(Operator, Vec<Type>)> {
    let [images, boxes, fields] = sizes(x)?;
    ensure!((2..=32).contains(&fields), "a box has {fields} fields, but may have 2 to 32");
    let threshold = reader.optional("score_threshold", ANY)?.unwrap_or(0) as i32;
    Ok((Operator::ValidCounts { threshold }, vec![Type::new(&[images], bits(boxes) + 1), filled(x)]))
}

pub fn infer_suppression(reader: &Reader, [x, counts]: [&Type; 2]) -> Result<(Operator, Type)> {
    let [images, _, fields] = sizes(x)?;
    ensure!(fields == 6 && counts.shape == [images], "the shapes {:?} and {:?} do not fit", x.shape, counts.shape);
    reader.fixed("id_index", &["0"])?;
    reader.fixed("score_index", &["1"])?;
    reader.fixed("coord_start", &["2"])?;
    reader.fixed("return_indices", &["False", "0"])?;
    reader.fixed("invalid_to_bottom", &["True", "1"])?;
    let most = |name| reader.optional(name, ANY).map(|most| usize::try_from(most.unwrap_or(-1)).unwrap_or(usize::MAX));
    let suppression = Suppression {
        threshold: reader.optional("iou_threshold", 1..=*ANY.end())?.unwrap_or(50) as i128,
        across_classes: reader.flag("force_suppress", false)?,
        most_candidates: most("top_k")?,
        most_kept: most("max_output_size")?,
    };
    Ok((Operator::Suppression(suppression), filled(x)))
}

/// The rows of each image.
fn rows(x: &Tensor) -> impl Iterator<Item = std::slice::Chunks<'_, i32>> {
    x.values.chunks(x.shape[1] * x.shape[2]).map(|image| image.chunks(x.shape[2]))
}

/// Each image's rows, and then -1.
fn gathered(shape: &[usize], images: &[Vec<&[i32]>]) -> Tensor {
    let image = |rows: &Vec<&[i32]>| rows.concat().into_iter().chain(repeat(-1)).take(shape[1] * shape[2]);
    Tensor::new(shape, images.iter().flat_map(image))
}

pub fn valid_counts(x: &Tensor, threshold: i32) -> Vec<Tensor> {
    let valid = Vec::from_iter(rows(x).map(|rows| Vec::from_iter(rows.filter(|row| row[1] > threshold))));
    vec![Tensor::new(&x.shape[..1], valid.iter().map(|rows| rows.len() as i32)), gathered(&x.shape, &valid)]
}

impl Suppression {
    pub fn apply(&self, x: &Tensor, counts: &Tensor) -> Tensor {
        let kept = rows(x).zip(&counts.values).map(|(rows, &count)| {
            let mut ranked = Vec::from_iter(rows.take(count.max(0) as usize));
            ranked.sort_by_key(|row| Reverse(row[1]));
            let mut kept: Vec<&[i32]> = Vec::new();
            for row in ranked.into_iter().take(self.most_candidates).filter(|row| row[0] >= 0) {
                let mut rivals = kept.iter().filter(|other| self.across_classes || other[0] == row[0]);
                if kept.len() < self.most_kept && rivals.all(|other| overlap(row, other) < self.threshold) {
                    kept.push(row);
                }
            }
            kept
        });
        gathered(&x.shape, &Vec::from_iter(kept))
    }
}

/// The intersection over the union, in whole percent.
fn overlap(a: &[i32], b: &[i32]) -> i128 {
    let [a, b] = [a, b].map(|row| [row[2], row[3], row[4], row[5]].map(i128::from));
    let area = |[x1, y1, x2, y2]: [i128; 4]| (x2 - x1) * (y2 - y1);
    let shared = |axis: usize| (a[axis + 2].min(b[axis + 2]) - a[axis].max(b[axis])).max(0);
    let intersection = shared(0) * shared(1);
    let union = area(a) + area(b) - intersection;
    if union > 0 { 100 * intersection / union } else { 0 }
}
