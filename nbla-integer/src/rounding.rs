//! From the real values of a quantised model's input to integers, and from its outputs' integers to real values.

use std::borrow::Cow;

use crate::files::Scale;
use crate::graph::{Type, limit};

pub struct Rounding<'a> {
    /// One for all elements of a sample, or else one for each. So are the offsets.
    steps: Cow<'a, [f32]>,
    offsets: Cow<'a, [f32]>,
    most: f64,
}

impl<'a> Rounding<'a> {
    pub fn new(scale: &'a Scale, kind: &Type) -> Self {
        let [steps, offsets] = match scale.steps.len() {
            1 => [&scale.steps, &scale.offsets].map(Cow::from),
            _ => scale.arrays().map(|numbers| numbers.broadcast_to(&kind.shape).to_vec().into()),
        };
        Self { steps, offsets, most: limit(kind.precision).into() }
    }

    /// The nearest integers within the precision, with ties to even. It returns whether no value was NaN.
    pub fn apply(&self, x: &[f32], integers: &mut [i32]) -> bool {
        /// A sum with this has the rounded integer in its low bits, which vectorises on any processor.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let (most, mut has_nan) = (self.most, false);
        self.convert(x, integers, |x, step, offset| {
            let x = f64::from((x - offset) / step);
            has_nan |= x.is_nan();
            let x = if x > -most { x } else { -most };
            (if x < most { x } else { most } + ROUNDER).to_bits() as i32
        });
        !has_nan
    }

    pub fn real(&self, integers: &[i32]) -> Vec<f32> {
        let mut y = vec![0.0; integers.len()];
        self.convert(integers, &mut y, |integer, step, offset| integer as f32 * step + offset);
        y
    }

    /// Gives `map` each element of some whole samples, with its step and its offset.
    fn convert<X: Copy, Y>(&self, x: &[X], y: &mut [Y], mut map: impl FnMut(X, f32, f32) -> Y) {
        if let (&[step], &[offset]) = (&self.steps[..], &self.offsets[..]) {
            return y.iter_mut().zip(x).for_each(|(y, &x)| *y = map(x, step, offset));
        }
        for (y, x) in y.chunks_mut(self.steps.len()).zip(x.chunks(self.steps.len())) {
            let elements = y.iter_mut().zip(x).zip(self.steps.iter().zip(&*self.offsets));
            elements.for_each(|((y, &x), (&step, &offset))| *y = map(x, step, offset));
        }
    }
}
