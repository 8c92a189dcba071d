//! Inference for the operators that only copy elements.

use nbla_core::{Result, ensure, error, resolve_axes, resolve_axis};

use super::attributes::{ANY, POSITIVE, Reader};
use super::inference::{at_least_one_axis, exactly, from_end, sizes};
use super::{Operator, Rearrangement};
use crate::graph::{MAX_SIZE, Type};
use crate::tensor::MAX_RANK;

type Inferred = Result<(Rearrangement, Vec<usize>)>;

pub fn infer(function: &str, reader: &Reader, inputs: &[&Type]) -> Result<(Operator, Type)> {
    let only = || exactly(inputs).map(|[x]| x);
    let (rearrangement, shape) = match function {
        "flatten" => only().map(|x| (Rearrangement::Reshape, vec![x.shape[0], x.size() / x.shape[0]]))?,
        "reshape" => reshape(reader, only()?)?,
        "expand_dims" => expand(reader, &only()?.shape)?,
        "squeeze" => squeeze(reader, &only()?.shape)?,
        "transpose" => transpose(reader, &only()?.shape)?,
        "repeat" => repeat(reader, &only()?.shape)?,
        "upsampling" => upsample(reader, only()?)?,
        "tile" => tile(reader, &only()?.shape)?,
        "strided_slice" => slice(reader, &only()?.shape)?,
        "slice_like" => slice_like(reader, exactly(inputs)?)?,
        "concatenate" => concatenate(reader, inputs)?,
        _ => return Err(error!("CVM has no such operator")),
    };
    let read = if function == "concatenate" { inputs } else { &inputs[..1] };
    let precision = read.iter().map(|input| input.precision).max().unwrap_or(1);
    Ok((Operator::Rearrange(rearrangement), Type { shape, precision }))
}

/// In `shape`, 0 keeps a size, -1 is what is left, -2 keeps the rest, -3 merges two axes and -4 splits one in two.
fn reshape(reader: &Reader, x: &Type) -> Inferred {
    let codes = reader.list("shape", -4..=MAX_SIZE as isize)?;
    let resolve = || {
        let (mut codes, mut old, mut new) = (codes.iter().copied(), x.shape.iter().copied(), Vec::new());
        while let Some(code) = codes.next() {
            match code {
                0 => new.push(Some(old.next()?)),
                -2 => new.extend(old.by_ref().map(Some)),
                -3 => new.push(Some(old.next()? * old.next()?)),
                -4 => {
                    let parts = [codes.next()?, codes.next()?].map(|part| usize::try_from(part).ok());
                    new.extend(completed(&parts, old.next()?)?.into_iter().map(Some));
                }
                size => {
                    old.next();
                    new.push(usize::try_from(size).ok());
                }
            }
        }
        completed(&new, x.size())
    };
    let shape = resolve().ok_or_else(|| error!("the shape {:?} cannot become {codes:?}", x.shape))?;
    Ok((Rearrangement::Reshape, shape))
}

/// Sizes whose product is `total`, if at most one is unknown.
fn completed(sizes: &[Option<usize>], total: usize) -> Option<Vec<usize>> {
    let known = sizes.iter().flatten().try_fold(1usize, |product, &size| product.checked_mul(size))?;
    let (rest, unknown) = (total.checked_div(known)?, sizes.iter().filter(|size| size.is_none()).count());
    let fits = rest * known == total && (unknown == 1 || (unknown == 0 && rest == 1));
    fits.then(|| sizes.iter().map(|size| size.unwrap_or(rest)).collect())
}

fn expand(reader: &Reader, shape: &[usize]) -> Inferred {
    let axis = resolve_axis(reader.required("axis", ANY)?, shape.len() + 1)?;
    let count = reader.optional("num_newaxis", 0..=MAX_RANK as isize)?.unwrap_or(1) as usize;
    Ok((Rearrangement::Reshape, [&shape[..axis], &vec![1; count], &shape[axis..]].concat()))
}

fn squeeze(reader: &Reader, shape: &[usize]) -> Inferred {
    let axes = resolve_axes(&reader.list("axis", ANY)?, shape.len())?;
    ensure!(axes.iter().all(|&axis| shape[axis] == 1), "the axes {axes:?} of {shape:?} do not all have the size 1");
    let stays = |axis: &usize| if axes.is_empty() { shape[*axis] != 1 } else { !axes.contains(axis) };
    Ok((Rearrangement::Reshape, at_least_one_axis((0..shape.len()).filter(stays).map(|axis| shape[axis]).collect())))
}

fn transpose(reader: &Reader, shape: &[usize]) -> Inferred {
    let named = resolve_axes(&reader.list("axes", ANY)?, shape.len())?;
    let axes = if named.is_empty() { (0..shape.len()).rev().collect() } else { named.to_vec() };
    ensure!(axes.len() == shape.len(), "{axes:?} is no order of the axes of {shape:?}");
    let shape = axes.iter().map(|&axis| shape[axis]).collect();
    Ok((Rearrangement::Transpose { axes }, shape))
}

fn repeated(shape: &[usize], repeats: Vec<usize>) -> Inferred {
    let shape = shape.iter().zip(&repeats).map(|(size, &count)| size.saturating_mul(count)).collect();
    Ok((Rearrangement::Repeat { repeats }, shape))
}

fn repeat(reader: &Reader, shape: &[usize]) -> Inferred {
    let mut repeats = vec![1; shape.len()];
    let axis = resolve_axis(reader.optional("axis", ANY)?.unwrap_or(0), shape.len())?;
    repeats[axis] = reader.required("repeats", 1..=MAX_SIZE as isize)? as usize;
    repeated(shape, repeats)
}

fn upsample(reader: &Reader, x: &Type) -> Inferred {
    reader.fixed("layout", &["NCHW"])?;
    reader.fixed("method", &["NEAREST_NEIGHBOR"])?;
    let scale = reader.required("scale", POSITIVE)? as usize;
    repeated(&sizes::<4>(x)?, vec![1, 1, scale, scale])
}

fn tile(reader: &Reader, shape: &[usize]) -> Inferred {
    let counts = Vec::from_iter(reader.list("reps", POSITIVE)?.into_iter().map(|count| count as usize));
    ensure!(!counts.is_empty(), "`reps` is missing");
    let size = |axis| from_end(shape, axis).saturating_mul(from_end(&counts, axis));
    Ok((Rearrangement::Tile, (0..shape.len().max(counts.len())).rev().map(size).collect()))
}

fn slice(reader: &Reader, shape: &[usize]) -> Inferred {
    let (begins, ends, strides) = (reader.list("begin", ANY)?, reader.list("end", ANY)?, reader.list("stride", ANY)?);
    ensure!(begins.len().max(ends.len()).max(strides.len()) <= shape.len(), "it cuts more axes than {shape:?} has");
    let cut = |(axis, &size): (usize, &usize)| {
        let (size, stride) = (size as isize, strides.get(axis).copied().unwrap_or(1));
        let (low, high) = if stride < 0 { (-1, size - 1) } else { (0, size) };
        let place = |at: isize| (if at < 0 { at + size } else { at }).clamp(low, high);
        let (begin, end) = (place(*begins.get(axis).unwrap_or(&0)), place(*ends.get(axis).unwrap_or(&size)));
        ensure!((end - begin) * stride.signum() > 0, "axis {axis} has nothing from {begin} to {end} by {stride}");
        Ok(((begin, stride), begin.abs_diff(end).div_ceil(stride.unsigned_abs())))
    };
    let (cuts, shape) = shape.iter().enumerate().map(cut).collect::<Result<_>>()?;
    Ok((Rearrangement::Slice { cuts }, shape))
}

fn slice_like(reader: &Reader, [x, like]: [&Type; 2]) -> Inferred {
    let named = resolve_axes(&reader.list("axis", ANY)?, x.shape.len())?;
    let mut shape = x.shape.clone();
    for axis in if named.is_empty() { (0..like.shape.len()).collect() } else { named } {
        let fits = like.shape.get(axis).zip(shape.get(axis)).is_some_and(|(new, old)| new <= old);
        ensure!(fits, "the shape {:?} cannot be cut to {:?} on axis {axis}", x.shape, like.shape);
        shape[axis] = like.shape[axis];
    }
    Ok((Rearrangement::Slice { cuts: vec![(0, 1); shape.len()] }, shape))
}

fn concatenate(reader: &Reader, inputs: &[&Type]) -> Inferred {
    let first = &inputs.first().ok_or_else(|| error!("it has no inputs"))?.shape;
    let axis = resolve_axis(reader.optional("axis", ANY)?.unwrap_or(1), first.len())?;
    let mut shape = first.clone();
    for Type { shape: other, .. } in &inputs[1..] {
        let fits = other.len() == first.len() && (0..first.len()).all(|at| at == axis || other[at] == first[at]);
        ensure!(fits, "the shapes {first:?} and {other:?} cannot be joined on axis {axis}");
        shape[axis] = shape[axis].saturating_add(other[axis]);
    }
    Ok((Rearrangement::Concatenate { axis }, shape))
}
