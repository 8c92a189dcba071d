//! Sorting and searching. NaN comes after everything else, and the two zeros are equal. Positions are `i32`.

use std::hash::Hash;

use nbla_cpu::sort as kernel;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::gather::check_length;
use crate::dtype::with_term;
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
        crate::dtype::with_types!($keys.dtype(), $K, $body, DType::U64 => u64, _ => u32)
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
    let (keys, mut groups) = (keys(matrix), Array::allocate(Spec::new(&[rows], DType::I32)));
    let numbers = groups.elements_mut::<i32>();
    let found = with_key!(keys, K => match keys.elements::<K>() {
        keys if width == 1 => group(numbers, sorted, |row| keys[row]),
        keys => group(numbers, sorted, |row| &keys[row * width..][..width]),
    });
    if sorted {
        let mut places = vec![0; found.len()];
        found.iter().enumerate().for_each(|(place, group)| places[group.number as usize] = place as i32);
        numbers.iter_mut().for_each(|number| *number = places[*number as usize]);
    }
    let each = |value: fn(&Group) -> i32| Array::from_fn([found.len()], |group| value(&found[group]));
    Distinct { first: each(|group| group.first), groups, counts: each(|group| group.count) }
}

#[derive(Clone, Copy)]
struct Group {
    /// In the order of first rows.
    number: i32,
    first: i32,
    count: i32,
}

/// Writes each row's group number, and lists the groups: by key if `sorted`, and otherwise by number.
fn group<K: Hash + Ord + Copy>(numbers: &mut [i32], sorted: bool, key: impl Fn(usize) -> K) -> Vec<Group> {
    let mut known = FxHashMap::with_capacity_and_hasher(numbers.len().min(1 << 12), FxBuildHasher);
    let mut groups = Vec::<(K, Group)>::with_capacity(known.capacity());
    for (row, number) in numbers.iter_mut().enumerate() {
        *number = *known.entry(key(row)).or_insert_with(|| {
            let number = groups.len() as i32;
            groups.push((key(row), Group { number, first: row as i32, count: 0 }));
            number
        });
        groups[*number as usize].1.count += 1;
    }
    if sorted {
        groups.sort_unstable_by_key(|&(key, _)| key);
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// For each element of `wanted`, the first position along `axis` at which `x` equals it or is NaN, or else -1.
///
/// `wanted` has the shape of `x`, with size one on that axis.
pub fn first_match(x: &Array, wanted: &Array, axis: usize) -> Array {
    require!(axis < x.rank(), "axis {axis} is out of range for {} axes", x.rank());
    let (len, mut spec) = (x.shape()[axis], x.spec().clone());
    spec.shape[axis] = 1;
    require!(*wanted.spec() == spec, "expected to look for {spec}, not {}", wanted.spec());
    check_length(len);
    let (dtype, mut target) = (spec.dtype.summing(), Array::allocate(Spec::new(&spec.shape, DType::I32)));
    let [x, wanted] = [x, wanted].map(|array| array.cast(dtype).contiguous());
    let sizes = [len, spec.shape[axis + 1..].iter().product()];
    with_term!(dtype, T => kernel::first_match::<T>(x.elements(), wanted.elements(), sizes, target.elements_mut()));
    target
}
