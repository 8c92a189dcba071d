//! Pooling regions of images to one size.

use nbla_core::primitives::check_indices;
use nbla_core::{Array, Custom, DType, List, Result, Saves, Spec, Variable, ensure, error};

use crate::f;
use crate::parts::move_axis;

/// The most samples that one bin may take along an axis.
const MAX_SAMPLES: f64 = 4096.0;

impl f::RoiAlign {
    pub(crate) fn compose(&self, input: Variable, boxes: Variable) -> Result<Variable> {
        input.spec().expect_float()?;
        let (&[rows, columns], &[vertical, horizontal]) = (&self.output_size[..], &self.spatial_scale[..]) else {
            return Err(error!("expected an output size and a scale for the height and for the width"));
        };
        ensure!(
            input.rank() == 4 && matches!(boxes.shape(), [_, 5]),
            "expected images of four axes, and boxes [count, 5]"
        );
        let input = if self.channel_last { input } else { move_axis(input, 1, 3) };
        ensure!(!input.shape()[1..].contains(&0), "expected images that are not empty");
        let align = Align {
            images: input.spec().clone(),
            bins: [rows, columns],
            scales: [vertical, horizontal],
            samples: self.sampling_ratio,
            transposed: false,
        };
        let y = align.call(input, boxes);
        Ok(if self.channel_last { y } else { move_axis(y, 3, 1) })
    }
}

/// A linear map from images to the bins of each box, or its transpose. Channels are last.
#[derive(Clone)]
struct Align {
    images: Spec,
    bins: [usize; 2],
    scales: [f64; 2],
    samples: isize,
    transposed: bool,
}

impl Align {
    /// For each bin along one axis of a box, the pixels that it reads and their weights.
    fn taps(&self, axis: usize, ends: [f64; 2]) -> Result<Vec<Vec<(usize, f64)>>> {
        let [start, stop] = ends.map(|end| end * self.scales[axis] - 0.5);
        let (bins, len) = (self.bins[axis] as f64, self.images.shape[1 + axis] as f64);
        // In f32, so that a box of a whole number of pixels does not gain a sample from the rounding of its scale.
        let samples = if self.samples > 0 {
            self.samples as f64
        } else {
            f64::from(((stop - start).max(1.0) / bins) as f32).ceil()
        };
        ensure!(
            (stop - start).is_finite() && samples <= MAX_SAMPLES,
            "expected finite boxes of at most {MAX_SAMPLES} samples across a bin"
        );
        let taps = |bin: usize| {
            let mut taps: Vec<(usize, f64)> = Vec::new();
            let place = |sample: usize| start + (stop - start) / bins * (bin as f64 + (sample as f64 + 0.5) / samples);
            for place in (0..samples as usize).map(place).filter(|place| (-1.0..=len).contains(place)) {
                let place = place.clamp(0.0, len - 1.0);
                for (pixel, weight) in [(place.floor(), 1.0 - place.fract()), (place.ceil(), place.fract())] {
                    match taps.iter_mut().rev().take(2).find(|tap| tap.0 == pixel as usize) {
                        Some(tap) => tap.1 += weight / samples,
                        None => taps.push((pixel as usize, weight / samples)),
                    }
                }
            }
            taps
        };
        Ok((0..self.bins[axis]).map(taps).collect())
    }

    fn call(self, source: Variable, boxes: Variable) -> Variable {
        let pooled = || self.images.with_shape(&[boxes.shape()[0], self.bins[0], self.bins[1], self.images.shape[3]]);
        let spec = if self.transposed { self.images.clone() } else { pooled() };
        let transpose = Self { transposed: !self.transposed, ..self.clone() };
        Custom::new("roi_align", [spec.clone()], move |inputs| self.compute(inputs, &spec))
            .gradient(Saves::inputs([1]), move |g, call| transpose.clone().call(g, call.input(1)))
            .call([source, boxes])
    }

    fn compute(&self, inputs: List<Array>, spec: &Spec) -> Result<[Array; 1]> {
        let shape = &self.images.shape;
        check_indices(&inputs[1].narrow(1, 0, 1), 0..shape[0] as i64, "image number");
        let [source, boxes] = [0, 1].map(|input| inputs[input].cast(DType::F64).contiguous());
        let mut result = Array::filled(&spec.shape, 0.0, DType::F64);
        let (source, target, channels, mut bin) = (source.to_slice::<f64>(), result.as_mut_slice::<f64>(), shape[3], 0);
        for region in boxes.to_slice::<f64>().chunks_exact(5).filter(|_| !self.bins.contains(&0)) {
            let (rows, columns) = (self.taps(0, [region[2], region[4]])?, self.taps(1, [region[1], region[3]])?);
            for (rows, columns) in pairs(&rows, &columns) {
                for (row, column) in pairs(rows, columns) {
                    let (pixel, weight) =
                        ((region[0] as usize * shape[1] + row.0) * shape[2] + column.0, row.1 * column.1);
                    let (from, to) = if self.transposed { (bin, pixel) } else { (pixel, bin) };
                    let terms = target[to * channels..][..channels].iter_mut().zip(&source[from * channels..]);
                    terms.for_each(|(sum, value)| *sum += weight * value);
                }
                bin += 1;
            }
        }
        Ok([result.cast(spec.dtype)])
    }
}

fn pairs<'a, T>(outer: &'a [T], inner: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    outer.iter().flat_map(move |first| inner.iter().map(move |second| (first, second)))
}
