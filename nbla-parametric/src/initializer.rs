//! Initial values of parameters.

use nbla_core::primitives::{concatenate, map};
use nbla_core::random::Stream;
use nbla_core::{Array, DType, Result, catch, ensure, formula};
use rand::RngExt;

/// How a new parameter is filled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Initializer {
    /// The same value everywhere.
    Constant(f64),
    /// Normally distributed around zero.
    Normal {
        /// The standard deviation.
        sigma: f64,
    },
    /// Uniform on `[low, high)`.
    Uniform {
        /// The lower limit.
        low: f64,
        /// The upper limit.
        high: f64,
    },
    /// Whole numbers, uniform on `[low, high)`.
    UniformInt {
        /// The smallest value.
        low: i64,
        /// One more than the largest value.
        high: i64,
    },
    /// `start, start + step, …` along the last axis.
    Range {
        /// The first value.
        start: f64,
        /// The difference between neighbours.
        step: f64,
    },
    /// A random matrix, of the first axis by all the others, with orthonormal rows, or columns if those are fewer.
    Orthogonal {
        /// A factor on the whole matrix.
        gain: f64,
    },
    /// Blocks side by side along the last axis, each with its width and its own initializer.
    Blocks(Vec<(usize, Initializer)>),
    /// The given values.
    Array(Array),
}

impl Initializer {
    /// All zeros.
    pub const ZERO: Self = Self::Constant(0.0);
    /// All ones.
    pub const ONE: Self = Self::Constant(1.0);

    /// The same value everywhere.
    pub fn constant(value: f64) -> Self {
        Self::Constant(value)
    }

    /// Normally distributed around zero, with standard deviation `sigma`.
    pub fn normal(sigma: f64) -> Self {
        Self::Normal { sigma }
    }

    /// Uniform on `[low, high)`.
    pub fn uniform(low: f64, high: f64) -> Self {
        Self::Uniform { low, high }
    }

    /// Whole numbers, uniform on `[low, high)`.
    pub fn uniform_int(low: i64, high: i64) -> Self {
        Self::UniformInt { low, high }
    }

    /// `start, start + step, …` along the last axis.
    pub fn range(start: f64, step: f64) -> Self {
        Self::Range { start, step }
    }

    /// A random orthogonal matrix times `gain` (Saxe et al., 2014).
    pub fn orthogonal(gain: f64) -> Self {
        Self::Orthogonal { gain }
    }

    /// Uniform within `±√(6 / (k (inputs + outputs)))`, for a kernel of `k` elements (Glorot and Bengio, 2010).
    pub fn glorot_uniform(inputs: usize, outputs: usize, kernel: &[usize]) -> Self {
        let limit = (6.0 / fan(inputs.saturating_add(outputs), kernel)).sqrt();
        Self::uniform(-limit, limit)
    }

    /// Normal with variance `2 / (k (inputs + outputs))`, for a kernel of `k` elements.
    pub fn glorot_normal(inputs: usize, outputs: usize, kernel: &[usize]) -> Self {
        Self::he_forward(inputs.saturating_add(outputs), kernel)
    }

    /// Normal with variance `2 / (k inputs)`, which keeps the size of activations through ReLU (He et al., 2015).
    pub fn he_forward(inputs: usize, kernel: &[usize]) -> Self {
        Self::normal((2.0 / fan(inputs, kernel)).sqrt())
    }

    /// Normal with variance `2 / (k outputs)`, which keeps the size of gradients through ReLU (He et al., 2015).
    pub fn he_backward(outputs: usize, kernel: &[usize]) -> Self {
        Self::he_forward(outputs, kernel)
    }

    /// An array of `shape` and `dtype`, which depends on nothing but these and `seed`.
    pub fn generate(&self, shape: &[usize], dtype: DType, seed: u64) -> Result<Array> {
        catch(|| Ok(self.draw(shape, dtype, Stream::new(seed))?.cast(dtype)))?
    }

    fn draw(&self, shape: &[usize], dtype: DType, mut stream: Stream) -> Result<Array> {
        match *self {
            Self::Constant(value) => Ok(Array::filled(shape, value, dtype).contiguous()),
            Self::Normal { sigma } => {
                ensure!(sigma.is_finite() && sigma >= 0.0, "a standard deviation cannot be {sigma}");
                Ok(stretched(stream.normal(shape), 0.0, sigma))
            }
            Self::Uniform { low, high } => {
                ensure!(low <= high && (high - low).is_finite(), "no value is uniform from {low} to {high}");
                Ok(stretched(stream.uniform(shape), low, high - low))
            }
            Self::UniformInt { low, high } => {
                ensure!(low < high, "no whole number is at least {low} and less than {high}");
                Ok(Array::from_fn(shape, |_| stream.random_range(low..high)))
            }
            Self::Range { start, step } => {
                let row = &shape[shape.len().saturating_sub(1)..];
                let values: Vec<_> = (0..row.iter().product()).map(|i: usize| start + step * i as f64).collect();
                Ok(Array::from_slice(row, &values).broadcast_to(shape).contiguous())
            }
            Self::Orthogonal { gain } => Ok(stretched(orthogonal(shape, stream)?, 0.0, gain)),
            Self::Blocks(ref blocks) => {
                let total = blocks.iter().fold(0usize, |total, (width, _)| total.saturating_add(*width));
                ensure!(shape.last() == Some(&total), "blocks of width {total} do not fill the shape {shape:?}");
                let block = |(width, initializer): &(usize, Self)| {
                    initializer.generate(&[&shape[..shape.len() - 1], &[*width]].concat(), dtype, stream.fork().seed)
                };
                Ok(concatenate(&blocks.iter().map(block).collect::<Result<Vec<_>>>()?, shape.len() - 1))
            }
            Self::Array(ref value) => {
                ensure!(
                    value.shape() == shape,
                    "an initial value of shape {shape:?} is needed, not {:?}",
                    value.shape()
                );
                Ok(value.clone())
            }
        }
    }
}

impl From<Array> for Initializer {
    fn from(value: Array) -> Self {
        Self::Array(value)
    }
}

/// The number of connections to one unit, or 1 for a parameter that has no elements anyway.
fn fan(channels: usize, kernel: &[usize]) -> f64 {
    kernel.iter().fold(channels as f64, |fan, &size| fan * size as f64).max(1.0)
}

fn stretched(values: Array, offset: f64, scale: f64) -> Array {
    let [values] = map(formula!(|[x], [offset, scale] = [offset, scale]| [x * scale + offset]), [values]);
    values
}

/// Gram-Schmidt on normal vectors, which gives every orthogonal matrix the same chance.
fn orthogonal(shape: &[usize], mut stream: Stream) -> Result<Array> {
    ensure!(shape.len() >= 2, "an orthogonal initial value needs two axes or more, not shape {shape:?}");
    let mut values = stream.normal(shape).cast(DType::F64).to_vec::<f64>();
    let (rows, columns) = (shape[0], values.len() / shape[0].max(1));
    let (count, len) = (rows.min(columns), rows.max(columns));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for index in 0..count {
        let (done, rest) = values.split_at_mut(index * len);
        let vector = &mut rest[..len];
        for basis in done.chunks_exact(len) {
            let along = dot(vector, basis);
            vector.iter_mut().zip(basis).for_each(|(value, basis)| *value -= along * basis);
        }
        let norm = dot(vector, vector).sqrt();
        vector.iter_mut().for_each(|value| *value /= norm);
    }
    let vectors = Array::from_slice([count, len], &values);
    Ok(if rows <= columns { vectors } else { vectors.permute([1, 0]).contiguous() }.reshape(shape))
}
