//! Judging an embedding by its nearest neighbours.

use nbla::prelude::*;

use crate::EVALUATION_BATCH;

/// Labelled images as points in the plane.
pub struct Embedding(Vec<([f32; 2], u8)>);

impl Embedding {
    /// Places each of `images` where `model` puts it.
    pub fn new(images: &LabelledImages, model: impl Fn(&Variable) -> Variable) -> nbla::Result<Self> {
        let mut points = Vec::new();
        for batch in images.batches(EVALUATION_BATCH) {
            let (x, _) = batch?;
            points.extend_from_slice(no_grad(|| model(&x)).to_vec::<f32>().as_chunks().0);
        }
        Ok(Self(points.into_iter().zip(images.labels().iter().copied()).collect()))
    }

    /// The share of these points whose `k` nearest in `known` vote for a wrong label. A tie goes to the nearest.
    pub fn neighbour_error(&self, known: &Self, k: usize) -> f64 {
        let is_wrong = |&&([x, y], label): &&([f32; 2], u8)| {
            let mut nearest: Vec<(f32, u8)> = Vec::with_capacity(k + 1);
            for &([other_x, other_y], vote) in &known.0 {
                let distance = (x - other_x).powi(2) + (y - other_y).powi(2);
                if distance < nearest.get(k - 1).map_or(f32::INFINITY, |last| last.0) {
                    nearest.insert(nearest.partition_point(|near| near.0 <= distance), (distance, vote));
                    nearest.truncate(k);
                }
            }
            let votes = |class: &u8| nearest.iter().filter(|near| near.1 == *class).count();
            // Of several maxima, this takes the last.
            nearest.iter().rev().map(|near| near.1).max_by_key(votes) != Some(label)
        };
        self.0.iter().filter(is_wrong).count() as f64 / self.0.len() as f64
    }

    /// The points, with a colour for each label.
    pub fn chart(&self) -> Chart {
        (0..10).fold(Chart::scatter(), |chart, class| {
            let own = self.0.iter().filter(|(_, label)| *label == class);
            chart.series(&class.to_string(), own.map(|&([x, y], _)| (x.into(), y.into())))
        })
    }
}
