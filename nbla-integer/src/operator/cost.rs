//! What a call needs beyond its outputs, so that a model which needs too much is refused before it runs.

use super::Operator;
use crate::graph::Type;

fn product(factors: &[usize]) -> u64 {
    factors.iter().fold(1, |product, &factor| product.saturating_mul(factor as u64))
}

impl Operator {
    /// The weights that a plan packs for this call alone. A sum over images has a weight of 1 for each element.
    pub fn packed(&self, inputs: &[&Type]) -> usize {
        match self {
            Self::Convolution { .. } | Self::Dense => inputs[1].size(),
            Self::Sum { axes } if axes == &[2, 3] => inputs[0].size(),
            _ => 0,
        }
    }

    /// A step for each element that is read or written, and for each term of a product, a window or a pair of boxes.
    ///
    /// The fast kernels read whole rows under each line of windows. That counts instead, where it is more.
    pub fn work(&self, inputs: &[&Type], output: &Type) -> u64 {
        let (x, size) = (&inputs[0].shape, output.size());
        let products = || product(&[size, inputs[1].size() / inputs[1].shape[0]]);
        let swept = |rows, width| product(&[x[0], x[1], output.shape[2], rows, width]);
        let terms = match self {
            Self::Dense => products(),
            Self::Convolution { window, .. } => {
                products().max(swept(window.extent(0).max(window.strides[0]), x[3] + 2 * window.padding[1]))
            }
            Self::MaxPool(window) => {
                let [rows, columns] = [0, 1].map(|axis| window.kernel[axis].min(x[axis + 2]));
                product(&[size, rows, columns]).max(swept(rows, x[3]))
            }
            Self::Suppression(suppression) => {
                let candidates = x[1].min(suppression.most_candidates);
                product(&[x[0], candidates, candidates.min(suppression.most_kept)])
            }
            _ => 0,
        };
        inputs.iter().chain([&output]).map(|kind| kind.size() as u64).fold(terms, u64::saturating_add)
    }
}
