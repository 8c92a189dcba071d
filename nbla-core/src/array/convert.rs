//! Arrays from Rust values, and Rust values from arrays.

use std::borrow::Cow;

use super::Array;
use crate::dtype::{Wide, with_element};
use crate::error::require;
use crate::{DType, Element, OrRaise, Result, Shape, Spec, ensure};

impl Array {
    /// An array of `shape` with a copy of `values`, which are in row-major order. The dtype is that of `T`.
    #[track_caller]
    pub fn from_slice<T: Element>(shape: impl AsRef<[usize]>, values: &[T]) -> Self {
        let shape = shape.as_ref();
        let size = Spec::new(shape, T::DTYPE).size();
        require!(size == values.len(), "the shape {shape:?} needs {size} values, not {}", values.len());
        let mut array = Self::allocate(Spec::new(shape, T::DTYPE));
        array.elements_mut().iter_mut().zip(values).for_each(|(element, value)| *element = value.store());
        array
    }

    /// An array of `shape` whose element number `i`, in row-major order, is `element(i)`.
    #[track_caller]
    pub fn from_fn<T: Element>(shape: impl AsRef<[usize]>, mut element: impl FnMut(usize) -> T) -> Self {
        let shape = shape.as_ref();
        let mut array = Self::allocate(Spec::new(shape, T::DTYPE));
        array.elements_mut().iter_mut().enumerate().for_each(|(index, stored)| *stored = element(index).store());
        array
    }

    /// An array from the native-endian bytes of its elements, in row-major order.
    pub fn from_bytes(shape: impl AsRef<[usize]>, dtype: DType, bytes: &[u8]) -> Result<Self> {
        let shape = shape.as_ref();
        let spec = Spec::new(shape, dtype);
        spec.validate()?;
        let needed = spec.size() * dtype.size();
        ensure!(needed == bytes.len(), "{spec} needs {needed} bytes, not {}", bytes.len());
        Self::read(spec, &mut &*bytes)
    }

    /// Reads the native-endian bytes of an array's elements, in row-major order.
    pub fn read(spec: Spec, reader: &mut dyn std::io::Read) -> Result<Self> {
        let mut array = crate::catch(|| Self::allocate(spec))?;
        reader.read_exact(array.bytes_mut())?;
        Ok(array)
    }

    /// An array with `value`, converted to `dtype`, in every position. It takes the memory of one element.
    #[track_caller]
    pub fn filled(shape: impl AsRef<[usize]>, value: f64, dtype: DType) -> Self {
        let shape = shape.as_ref();
        with_element!(dtype, T => Self::from_slice([], &[T::from_wide(Wide::Float(value))])).broadcast_to(shape)
    }

    /// An `f32` array with `value` in every position.
    #[track_caller]
    pub fn full(shape: impl AsRef<[usize]>, value: f64) -> Self {
        Self::filled(shape.as_ref(), rounded(value).into(), DType::F32)
    }

    /// An `f32` array of zeros.
    #[track_caller]
    pub fn zeros(shape: impl AsRef<[usize]>) -> Self {
        Self::full(shape, 0.0)
    }

    /// An `f32` array of ones.
    #[track_caller]
    pub fn ones(shape: impl AsRef<[usize]>) -> Self {
        Self::full(shape, 1.0)
    }

    /// The numbers from 0 to `len - 1`.
    #[track_caller]
    pub fn arange(len: usize, dtype: DType) -> Self {
        with_element!(dtype, T => Self::from_fn([len], |index| T::from_wide(Wide::Unsigned(index as u64))))
    }

    /// The elements in row-major order, whatever the layout. `T` must be the dtype.
    #[track_caller]
    pub fn to_vec<T: Element>(&self) -> Vec<T> {
        self.try_to_vec().or_raise()
    }

    /// Like [`to_vec`](Self::to_vec), with the error as a value.
    pub fn try_to_vec<T: Element>(&self) -> Result<Vec<T>> {
        self.expect_dtype(T::DTYPE)?;
        Ok(crate::catch(|| self.contiguous())?.elements().iter().copied().map(T::load).collect())
    }

    /// The elements in row-major order, borrowed if memory has them so. `T` must be the dtype.
    #[track_caller]
    pub fn to_slice<T: Element<Stored = T> + bytemuck::Pod>(&self) -> Cow<'_, [T]> {
        self.expect_dtype(T::DTYPE).or_raise();
        if self.is_contiguous() { self.elements().into() } else { self.to_vec().into() }
    }

    /// The elements in row-major order, to change. They are copied first if another array shares them.
    #[track_caller]
    pub fn as_mut_slice<T: Element<Stored = T> + bytemuck::Pod>(&mut self) -> &mut [T] {
        self.expect_dtype(T::DTYPE).or_raise();
        if !(self.is_contiguous() && self.is_reusable()) {
            *self =
                crate::primitives::copy_in_order(&self.to(crate::Device::CPU), &(0..self.rank()).collect::<Shape>());
        }
        self.elements_mut()
    }

    /// The native-endian bytes of the elements, in row-major order.
    pub fn to_bytes(&self) -> Cow<'_, [u8]> {
        if self.is_contiguous() { self.bytes().into() } else { self.contiguous().bytes().to_vec().into() }
    }

    /// The only element, of any dtype, as an `f64`.
    #[track_caller]
    pub fn item(&self) -> f64 {
        require!(self.size() == 1, "`item` needs exactly one element, but the shape is {:?}", self.shape());
        self.wide(&Shape::from_elem(0, self.rank())).to_f64()
    }

    /// Whether no element is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        // Times zero, a finite number is zero and any other is NaN.
        let sum = || {
            crate::primitives::map_sum(
                crate::formula!(|[x]| [x * 0.0]),
                [self.clone()],
                &Shape::from_iter(0..self.rank()),
            )
        };
        !self.dtype().is_float() || sum()[0].item() == 0.0
    }

    pub(crate) fn wide(&self, position: &[usize]) -> Wide {
        let distance: isize = position.iter().zip(self.strides()).map(|(&index, stride)| index as isize * stride).sum();
        let index = self.0.offset.wrapping_add_signed(distance);
        with_element!(self.dtype(), T => T::load(self.memory()[index]).to_wide())
    }

    fn expect_dtype(&self, dtype: DType) -> Result<()> {
        ensure!(self.dtype() == dtype, "the array holds {}, not {dtype}; use `cast` to convert it", self.dtype());
        Ok(())
    }
}

/// Arrays are equal if their shapes, dtypes and elements are. NaN equals nothing.
impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec() && with_element!(self.dtype(), T => self.to_vec::<T>() == other.to_vec::<T>())
    }
}

/// A number, or arrays and vectors of them nested to any depth.
///
/// A float literal is an `f64` to Rust, so `f64` values make an `f32` array here, and one that is too large for
/// that is an error. [`Array::from_slice`] keeps them as they are.
pub trait Nested {
    /// The elements of the array made.
    type Element: Element;

    /// Appends the elements, and checks the sizes against `shape` from the axis `depth` on, or records them.
    #[doc(hidden)]
    fn flatten(&self, depth: usize, shape: &mut Shape, elements: &mut Vec<Self::Element>);
}

macro_rules! leaves {
    ($($type:ty => $element:ty, |$value:ident| $convert:expr;)*) => {$(
        impl Nested for $type {
            type Element = $element;

            #[inline]
            #[track_caller]
            fn flatten(&self, _: usize, _: &mut Shape, elements: &mut Vec<$element>) {
                let $value = *self;
                elements.push($convert);
            }
        }
    )*};
    ($($type:ty),*) => { leaves!($($type => $type, |value| value;)*); };
}

leaves!(f32, half::f16, half::bf16, i8, i16, i32, i64, u8, u16, u32, u64, bool);
leaves!(f64 => f32, |value| rounded(value); usize => i64, |value| signed(value););

#[track_caller]
fn rounded(value: f64) -> f32 {
    let rounded = value as f32;
    require!(
        rounded.is_finite() || !value.is_finite(),
        "{value:e} is too large for f32, which `f64` values are rounded to here; `Array::from_slice` keeps them as f64"
    );
    rounded
}

#[track_caller]
fn signed(value: usize) -> i64 {
    require!(i64::try_from(value).is_ok(), "{value} is too large for i64; give it as a `u64`");
    value as i64
}

macro_rules! sequences {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<T: Nested, $($generics)*> Nested for $type {
            type Element = T::Element;

            #[track_caller]
            fn flatten(&self, depth: usize, shape: &mut Shape, elements: &mut Vec<T::Element>) {
                if depth == shape.len() {
                    shape.push(self.len());
                }
                require!(shape[depth] == self.len(), "axis {depth} is ragged: {} and {} items", shape[depth], self.len());
                for item in self.iter() {
                    item.flatten(depth + 1, shape, elements);
                }
            }
        }
    )*};
}

sequences!([] &[T], [] Vec<T>, [] &Vec<T>, [const N: usize] [T; N], [const N: usize] &[T; N]);

impl<T: Nested> From<T> for Array {
    #[track_caller]
    fn from(values: T) -> Self {
        let (mut shape, mut elements) = (Shape::new(), Vec::new());
        values.flatten(0, &mut shape, &mut elements);
        Self::from_slice(&shape, &elements)
    }
}

impl From<&Array> for Array {
    fn from(array: &Array) -> Self {
        array.clone()
    }
}
