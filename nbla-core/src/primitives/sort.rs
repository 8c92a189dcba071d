//! Sorting and searching. NaN comes after everything else, and the two zeros are equal. Positions are `i32`.

use nbla_cpu::sort as kernel;

use super::gather::check_length;
use crate::error::require;
use crate::{Array, DType, OrRaise, Shape, Spec};

/// Row-major `u32` or `u64` values that have the order of the elements.
fn keys(x: &Array) -> Array {
    macro_rules! convert {
        ($dtype:ident $type:ty => $key_dtype:ident $key:ty, |$value:ident| $convert:expr) => {{
            let (source, mut keys) =
                (x.cast(DType::$dtype).contiguous(), Array::allocate(Spec::new(x.shape(), DType::$key_dtype)));
            keys.elements_mut::<$key>()
                .iter_mut()
                .zip(source.elements::<$type>())
                .for_each(|(key, &$value)| *key = $convert);
            keys
        }};
    }
    macro_rules! float_key {
        ($value:ident, $key:ty) => {{
            // Adding zero makes a negative zero positive.
            let (bits, sign) = (($value + 0.0).to_bits(), 1 << (<$key>::BITS - 1));
            if $value.is_nan() {
                <$key>::MAX
            } else if bits & sign == 0 {
                bits | sign
            } else {
                !bits
            }
        }};
    }
    match x.dtype() {
        DType::U64 | DType::U32 => x.contiguous(),
        DType::I64 => convert!(I64 i64 => U64 u64, |value| (value ^ i64::MIN) as u64),
        DType::F64 => convert!(F64 f64 => U64 u64, |value| float_key!(value, u64)),
        dtype if dtype.is_float() => convert!(F32 f32 => U32 u32, |value| float_key!(value, u32)),
        _ => convert!(I32 i32 => U32 u32, |value| (value ^ i32::MIN) as u32),
    }
}

/// Evaluates `$body` with `$K` as the Rust type of some keys.
macro_rules! with_key {
    ($keys:expr, $K:ident => $body:expr) => {
        if $keys.dtype() == DType::U64 {
            type $K = u64;
            $body
        } else {
            type $K = u32;
            $body
        }
    };
}

fn last_size(x: &Array) -> usize {
    require!(x.rank() > 0, "expected at least one axis");
    check_length(x.shape()[x.rank() - 1]);
    x.shape()[x.rank() - 1]
}

/// The positions along the last axis of its first `count` elements in sorted order. Equal ones keep their order.
pub fn argsort(x: &Array, count: usize, descending: bool) -> Array {
    let (len, mut shape) = (last_size(x), Shape::from_slice(x.shape()));
    require!(count <= len, "cannot take {count} of {len} elements");
    shape[x.rank() - 1] = count;
    let (keys, mut target) = (keys(x), Array::allocate(Spec::new(&shape, DType::I32)));
    with_key!(keys, K => kernel::argsort::<K>(keys.elements(), [len, count], descending, target.elements_mut()));
    target
}

/// For each value, how many along the last axis of `sorted` are less than it, or with `right` not greater.
pub fn search(sorted: &Array, values: &Array, right: bool) -> Array {
    let sizes = [last_size(sorted), last_size(values)];
    sorted.spec().expect_same_dtype(values.spec()).or_raise();
    require!(sorted.shape()[..sorted.rank() - 1] == values.shape()[..values.rank() - 1], "the leading axes differ");
    let mut target = Array::allocate(Spec::new(values.shape(), DType::I32));
    let (sorted, values) = (keys(sorted), keys(values));
    with_key!(sorted, K => kernel::search::<K>(sorted.elements(), values.elements(), sizes, right, target.elements_mut()));
    target
}

/// The coordinates of the elements that are not zero, in row-major order, with a row for each axis.
pub fn nonzero(x: &Array) -> Array {
    x.shape().iter().copied().for_each(check_length);
    let marks = x.cast(DType::Bool).contiguous();
    let count = marks.elements::<u8>().iter().filter(|&&mark| mark != 0).count();
    let mut target = Array::allocate(Spec::new(&[x.rank(), count], DType::I32));
    let Some((&len, leading)) = x.shape().split_last().filter(|_| count > 0) else { return target };
    let (coordinates, mut found) = (target.elements_mut::<i32>(), 0);
    for (mut row, marks) in marks.elements::<u8>().chunks_exact(len).enumerate() {
        let (first, columns) = (found, &mut coordinates[leading.len() * count..]);
        for (column, &mark) in marks.iter().enumerate() {
            // Writing every column and keeping only the marked ones avoids a branch that could not be predicted.
            if let Some(place) = columns.get_mut(found) {
                *place = column as i32;
            }
            found += usize::from(mark != 0);
        }
        for (axis, size) in leading.iter().enumerate().rev() {
            coordinates[axis * count..][first..found].fill((row % size) as i32);
            row /= size;
        }
    }
    target
}

/// The groups of equal rows in a matrix.
pub struct Distinct {
    /// The first row of each group.
    pub first: Array,
    /// The group of each row.
    pub groups: Array,
    /// The number of rows in each group.
    pub counts: Array,
}

/// Groups the rows of a matrix, in lexicographic order if `sorted`, and otherwise in the order of their first rows.
pub fn distinct(matrix: &Array, sorted: bool) -> Distinct {
    require!(matrix.rank() == 2, "expected a matrix, not {:?}", matrix.shape());
    let (rows, width) = (matrix.shape()[0], matrix.shape()[1]);
    check_length(rows);
    let keys = keys(matrix).cast(DType::U64);
    let row = |number: &i32| &keys.elements::<u64>()[*number as usize * width..][..width];
    let mut order =
        if width == 1 { argsort(&matrix.reshape(&[rows]), rows, false) } else { Array::ramp(rows, DType::I32) };
    if width > 1 {
        order.as_mut_slice().sort_by_key(row);
    }
    let mut members: Vec<&[i32]> = order.elements().chunk_by(|a, b| row(a) == row(b)).collect();
    if !sorted {
        members.sort_unstable_by_key(|rows| rows[0]);
    }
    let mut groups = Array::allocate(Spec::new(&[rows], DType::I32));
    let numbers = groups.elements_mut::<i32>();
    for (group, rows) in members.iter().enumerate() {
        rows.iter().for_each(|&row| numbers[row as usize] = group as i32);
    }
    let each = |value: fn(&[i32]) -> i32| Array::from_fn(&[members.len()], |group| value(members[group]));
    Distinct { first: each(|rows| rows[0]), groups, counts: each(|rows| rows.len() as i32) }
}
