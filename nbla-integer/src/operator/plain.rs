//! Each operator as its formula in the manual says, element by element. The fast kernels must equal these.
//!
//! Inference has shown that nothing here overflows.

use std::mem::replace;

use super::{Binary, Operator, Rearrangement, Unary, detection};
use crate::graph::bits;
use crate::kernels::Window;
use crate::tensor::{Index, Tensor, indices};

impl Operator {
    /// The outputs, of which the first has `shape`.
    pub fn apply(&self, inputs: &[&Tensor], shape: &[usize]) -> Vec<Tensor> {
        let x = inputs[0];
        let bias = |output: usize| inputs.get(2).map_or(0, |bias| bias.at(&[output]));
        vec![match self {
            Self::Convolution { window, groups } => Tensor::from_fn(shape, |d| {
                let (w, [n, o, p, q]) = (inputs[1], [d[0], d[1], d[2], d[3]]);
                let first = o / (shape[1] / groups) * w.shape[1];
                let term = |k: Index| {
                    let pixel = tap(x, window, [n, first + k[0], p, q], [k[1], k[2]]);
                    pixel.unwrap_or(0) * w.at(&[o, k[0], k[1], k[2]])
                };
                indices(&w.shape[1..]).map(term).sum::<i32>() + bias(o)
            }),
            Self::Dense => Tensor::from_fn(shape, |d| {
                (0..x.shape[1]).map(|k| x.at(&[d[0], k]) * inputs[1].at(&[d[1], k])).sum::<i32>() + bias(d[1])
            }),
            Self::MaxPool(window) => Tensor::from_fn(shape, |d| {
                let [rows, columns] = [0, 1].map(|axis| window.covered(axis, d[axis + 2], x.shape[axis + 2]));
                let pixels = rows.flat_map(|row| columns.clone().map(move |column| x.at(&[d[0], d[1], row, column])));
                pixels.fold(i32::MIN, i32::max)
            }),
            Self::Sum { axes } => reduce(x, axes, shape, 0, |sum, x| sum + x),
            Self::Max { axes } => reduce(x, axes, shape, i32::MIN, i32::max),
            Self::Unary(unary) => Tensor::from_fn(shape, |d| unary.apply(x.at(&d))),
            Self::Binary(binary) => {
                Tensor::from_fn(shape, |d| binary.apply(x.repeated_at(&d), inputs[1].repeated_at(&d)))
            }
            Self::Rearrange(rearrangement) => rearrangement.apply(inputs, shape),
            Self::Take { axis: None } => look_up(x, inputs[1]),
            Self::Lookup => look_up(inputs[1], x),
            &Self::Take { axis: Some(axis) } => Tensor::from_fn(shape, |d| {
                let end = axis + inputs[1].shape.len();
                let taken = clamped(inputs[1].at(&d[axis..end]), x.shape[axis]);
                x.at(&Index::from_iter(d[..axis].iter().chain([&taken]).chain(&d[end..]).copied()))
            }),
            Self::Where => {
                Tensor::from_fn(shape, |d| if x.at(&d[..x.shape.len()]) != 0 { inputs[1] } else { inputs[2] }.at(&d))
            }
            Self::ValidCounts { threshold } => return detection::valid_counts(x, *threshold),
            Self::Suppression(suppression) => suppression.apply(x, inputs[1]),
        }]
    }
}

/// The pixel under the tap `(i, j)` of the window at `(p, q)`, unless that is padding.
fn tap(x: &Tensor, window: &Window, [n, c, p, q]: [usize; 4], [i, j]: [usize; 2]) -> Option<i32> {
    let row = (p * window.strides[0] + i * window.dilation[0]).checked_sub(window.padding[0])?;
    let column = (q * window.strides[1] + j * window.dilation[1]).checked_sub(window.padding[1])?;
    (row < x.shape[2] && column < x.shape[3]).then(|| x.at(&[n, c, row, column]))
}

fn reduce(x: &Tensor, axes: &[usize], shape: &[usize], start: i32, join: fn(i32, i32) -> i32) -> Tensor {
    let part = |reduced| {
        let size = |(axis, &size): (usize, &usize)| if axes.contains(&axis) == reduced { size } else { 1 };
        Index::from_iter(x.shape.iter().enumerate().map(size))
    };
    let (outer, inner) = (part(false), part(true));
    let element = |d: Index| {
        indices(&inner).map(|k| x.at(&Index::from_iter(d.iter().zip(&*k).map(|(d, k)| d + k)))).fold(start, join)
    };
    Tensor::new(shape, indices(&outer).map(element))
}

fn clamped(index: i32, size: usize) -> usize {
    (index.max(0) as usize).min(size - 1)
}

fn look_up(table: &Tensor, indices: &Tensor) -> Tensor {
    Tensor::from_fn(&indices.shape, |d| table.values[clamped(indices.at(&d), table.values.len())])
}

impl Unary {
    fn apply(self, x: i32) -> i32 {
        let clip = |wide: i64, limit: i32| wide.clamp((-limit).into(), limit.into()) as i32;
        match self {
            Self::Abs => x.abs(),
            Self::Negative => -x,
            Self::Precision => bits(x.unsigned_abs() as usize).max(1) as i32,
            Self::Clip { low, high } => x.clamp(low, high),
            Self::RightShift { shift, limit } => clip(((i64::from(x) >> (shift - 1)) + 1) >> 1, limit),
            Self::LeftShift { shift, limit } => clip(i64::from(x) << shift, limit),
        }
    }
}

impl Binary {
    fn apply(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a.checked_div(b).unwrap_or(0),
            Self::Max => a.max(b),
            Self::Greater => i32::from(a > b),
        }
    }
}

impl Rearrangement {
    pub fn apply(&self, inputs: &[&Tensor], shape: &[usize]) -> Tensor {
        let x = inputs[0];
        match self {
            Self::Reshape => Tensor::new(shape, x.values.iter().copied()),
            &Self::Concatenate { axis } => {
                let start = |next: &mut usize, part: &&Tensor| Some(replace(next, *next + part.shape[axis]));
                let starts = Vec::from_iter(inputs.iter().scan(0, start));
                Tensor::from_fn(shape, |mut d| {
                    let part = starts.partition_point(|&start| start <= d[axis]) - 1;
                    d[axis] -= starts[part];
                    inputs[part].at(&d)
                })
            }
            Self::Repeat { repeats } => {
                Tensor::from_fn(shape, |d| x.at(&Index::from_iter(d.iter().zip(repeats).map(|(d, count)| d / count))))
            }
            Self::Tile => Tensor::from_fn(shape, |d| x.repeated_at(&d)),
            Self::Transpose { axes } => Tensor::from_fn(shape, |d| {
                let mut source = d;
                axes.iter().zip(&*d).for_each(|(&axis, &position)| source[axis] = position);
                x.at(&source)
            }),
            Self::Slice { cuts } => Tensor::from_fn(shape, |d| {
                let position =
                    |(&d, (begin, stride)): (&usize, &(isize, isize))| (begin + stride * d as isize) as usize;
                x.at(&Index::from_iter(d.iter().zip(cuts).map(position)))
            }),
        }
    }
}
