//! Constructors and conversions.

use super::{Kind, Variable};
use crate::engine::Leaf;
use crate::{Array, DType, Nested, OrRaise, Spec, basic};

impl Variable {
    /// A leaf with this value: an [`Array`], a number, or nested arrays of numbers.
    #[track_caller]
    pub fn new(value: impl Into<Array>) -> Self {
        let value = value.into();
        Self(Kind::Leaf(Leaf::new(value.spec().clone(), Some(value), false)))
    }

    /// A leaf with no value yet, as the input of a static graph.
    #[track_caller]
    pub fn placeholder(shape: impl AsRef<[usize]>, dtype: DType) -> Self {
        let spec = Spec::new(shape.as_ref(), dtype);
        spec.validate().or_raise();
        Self(Kind::Leaf(Leaf::new(spec, None, false)))
    }

    /// An `f32` leaf of zeros.
    #[track_caller]
    pub fn zeros(shape: impl AsRef<[usize]>) -> Self {
        Self::new(Array::zeros(shape))
    }

    /// An `f32` leaf of ones.
    #[track_caller]
    pub fn ones(shape: impl AsRef<[usize]>) -> Self {
        Self::new(Array::ones(shape))
    }

    /// An `f32` leaf with `value` in every position.
    #[track_caller]
    pub fn full(shape: impl AsRef<[usize]>, value: f64) -> Self {
        Self::new(Array::full(shape, value))
    }

    /// Values that are uniform on `[0, 1)`. A static graph draws them again at each forward.
    #[track_caller]
    pub fn rand(shape: impl AsRef<[usize]>) -> Self {
        basic::random(basic::Distribution::Uniform, shape.as_ref(), None)
    }

    /// Standard normal values. A static graph draws them again at each forward.
    #[track_caller]
    pub fn randn(shape: impl AsRef<[usize]>) -> Self {
        basic::random(basic::Distribution::Normal, shape.as_ref(), None)
    }

    /// A constant with this variable's shape and dtype, and `value` in every position.
    #[track_caller]
    pub fn full_like(&self, value: f64) -> Self {
        Array::filled(self.shape(), value, self.dtype()).into()
    }

    /// Zeros with this variable's shape and dtype.
    #[track_caller]
    pub fn zeros_like(&self) -> Self {
        self.full_like(0.0)
    }

    /// Ones with this variable's shape and dtype.
    #[track_caller]
    pub fn ones_like(&self) -> Self {
        self.full_like(1.0)
    }

    /// Standard normal values with this variable's shape and dtype.
    #[track_caller]
    pub fn randn_like(&self) -> Self {
        self.spec().expect_float().or_raise();
        basic::cast(Self::randn(self.shape()), self.dtype())
    }

    /// Values that are uniform from 0 to 1, with this variable's shape and dtype.
    #[track_caller]
    pub fn rand_like(&self) -> Self {
        self.spec().expect_float().or_raise();
        basic::cast(Self::rand(self.shape()), self.dtype())
    }
}

/// A constant, so that a function takes a number or nested arrays of them in a variable's place: `x.maximum(0.0)`.
impl<T: Nested> From<T> for Variable {
    #[track_caller]
    fn from(values: T) -> Self {
        Array::from(values).into()
    }
}

/// A constant. Unlike a leaf, it cannot be `set`, and a function that gets it by value may reuse its memory.
impl From<Array> for Variable {
    #[inline]
    fn from(array: Array) -> Self {
        Self::computed(array, None)
    }
}

impl From<&Array> for Variable {
    #[inline]
    fn from(array: &Array) -> Self {
        array.clone().into()
    }
}

impl From<&Variable> for Variable {
    #[inline]
    fn from(variable: &Variable) -> Self {
        variable.clone()
    }
}

impl From<&Variable> for Array {
    #[track_caller]
    fn from(variable: &Variable) -> Self {
        variable.value()
    }
}

impl From<Variable> for Array {
    #[track_caller]
    fn from(variable: Variable) -> Self {
        variable.value()
    }
}
