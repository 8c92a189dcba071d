//! Shapes, and the rules for axes and broadcasting.

use std::fmt;

use smallvec::SmallVec;

use crate::{DType, Result, ensure, error};

/// A short list that needs no allocation. Make one with [`list!`](crate::list) or `collect`.
pub type List<T> = SmallVec<[T; 3]>;

/// The size along each axis.
pub type Shape = SmallVec<[usize; 4]>;

/// The most axes that an array may have.
pub const MAX_RANK: usize = 32;

/// What is known of a value before it is computed.
#[derive(Debug, Eq)]
#[non_exhaustive]
pub struct Spec {
    /// The size along each axis.
    pub shape: Shape,
    /// The type of the elements.
    pub dtype: DType,
}

impl PartialEq for Spec {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.dtype == other.dtype && same(&self.shape, &other.shape)
    }
}

impl Clone for Spec {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(&self.shape, self.dtype)
    }
}

impl Spec {
    /// A spec of this shape and dtype.
    #[inline]
    pub fn new(shape: &[usize], dtype: DType) -> Self {
        Self { shape: copy_small(shape), dtype }
    }

    /// The same dtype with another shape.
    #[inline]
    pub fn with_shape(&self, shape: &[usize]) -> Self {
        Self::new(shape, self.dtype)
    }

    /// The number of axes.
    #[inline]
    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    /// The number of elements.
    #[inline]
    pub fn size(&self) -> usize {
        self.shape.iter().fold(1, |size, &axis| size.saturating_mul(axis))
    }

    /// Refuses too many axes, and sizes whose strides would overflow.
    #[inline]
    pub(crate) fn validate(&self) -> Result<()> {
        ensure!(self.rank() <= MAX_RANK, "an array may have at most {MAX_RANK} axes, not {}", self.rank());
        let reach = self.shape.iter().fold(16usize, |bytes, &axis| bytes.saturating_mul(axis.max(1)));
        ensure!(reach <= isize::MAX as usize, "the shape {:?} is too large to address", self.shape);
        Ok(())
    }

    /// An error unless the dtype is a floating-point one.
    pub fn expect_float(&self) -> Result<()> {
        ensure!(self.dtype.is_float(), "expected floating-point values, not {}; use `cast`", self.dtype);
        Ok(())
    }

    /// An error unless both have one dtype.
    #[inline]
    pub fn expect_same_dtype(&self, other: &Self) -> Result<()> {
        ensure!(self.dtype == other.dtype, "expected one dtype, not {} and {}; use `cast`", self.dtype, other.dtype);
        Ok(())
    }

    /// The spec of an elementwise result: the inputs' one dtype, and their shapes broadcast together.
    #[inline]
    pub fn broadcast(inputs: &[&Self]) -> Result<Self> {
        let (first, rest) = inputs.split_first().ok_or_else(|| error!("expected at least one input"))?;
        let mut spec = (*first).clone();
        for other in rest {
            spec.expect_same_dtype(other)?;
            if !same(&spec.shape, &other.shape) {
                spec.shape = broadcast_shapes(&spec.shape, &other.shape)?;
            }
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{:?}", self.dtype, self.shape)
    }
}

/// Copies a few sizes without a call to `memcpy`, which would cost more than the copy.
#[inline]
pub(crate) fn copy_small<T: Copy + Default>(items: &[T]) -> SmallVec<[T; 4]> {
    match items.len() {
        len @ ..=4 => {
            SmallVec::from_buf_and_len(std::array::from_fn(|i| items.get(i).copied().unwrap_or_default()), len)
        }
        _ => SmallVec::from_slice(items),
    }
}

/// Compares a few sizes without a call to `memcmp`.
#[inline]
pub(crate) fn same<T: PartialEq>(a: &[T], b: &[T]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}

/// The shape that two operands broadcast to.
///
/// The rule is NumPy's, except that between different ranks only the operand of lower rank stretches. So `[n, 1]` with
/// `[n]`, which is nearly always a mistake, is an error.
pub fn broadcast_shapes(a: &[usize], b: &[usize]) -> Result<Shape> {
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut shape = Shape::from_slice(long);
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        ensure!(*size == other || *size == 1 || other == 1, "the shapes {a:?} and {b:?} do not broadcast together");
        if *size == 1 {
            *size = other;
        }
    }
    if long.len() != short.len() && *shape != *long {
        let extra = vec![1; long.len() - short.len()];
        let (paired, outer) = ([short, &extra].concat(), [&extra, short].concat());
        return Err(error!(
            "{long:?} would stretch to {shape:?} to meet {short:?}, which has fewer axes; reshape {short:?} to {paired:?} \
             to pair the elements up, or to {outer:?} for every combination"
        ));
    }
    Ok(shape)
}

/// Counts a negative axis from the end, and checks the range.
pub fn resolve_axis(axis: isize, rank: usize) -> Result<usize> {
    let resolved = if axis < 0 { rank.checked_add_signed(axis) } else { Some(axis as usize) };
    resolved.filter(|&axis| axis < rank).ok_or_else(|| error!("axis {axis} is out of range for {rank} axes"))
}

/// Resolves each axis, keeping their order, and refuses one that is given twice.
pub fn resolve_axes(axes: &[isize], rank: usize) -> Result<Shape> {
    let mut resolved = Shape::new();
    for &axis in axes {
        let axis = resolve_axis(axis, rank)?;
        ensure!(!resolved.contains(&axis), "axis {axis} is given twice in {axes:?}");
        resolved.push(axis);
    }
    Ok(resolved)
}
