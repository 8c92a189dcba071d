//! Lists of sizes that may be written with signed or unsigned integers.

use nbla_core::{List, Result, Shape, ensure, error};

/// One size or several, made from integers of any usual type: `10`, `[-1, 784]`, `[batch, 10]` or `x.shape()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sizes(pub(crate) List<isize>);

macro_rules! conversions {
    ($($integer:ty)*) => {$(
        impl From<&[$integer]> for Sizes {
            #[inline]
            fn from(sizes: &[$integer]) -> Self {
                Self(sizes.iter().map(|&size| size.try_into().unwrap_or(isize::MAX)).collect())
            }
        }

        impl<const N: usize> From<[$integer; N]> for Sizes {
            fn from(sizes: [$integer; N]) -> Self {
                sizes[..].into()
            }
        }

        impl From<Vec<$integer>> for Sizes {
            fn from(sizes: Vec<$integer>) -> Self {
                sizes[..].into()
            }
        }

        impl From<$integer> for Sizes {
            #[inline]
            fn from(size: $integer) -> Self {
                [size].into()
            }
        }
    )*};
}

conversions!(i32 i64 isize usize);

impl From<Shape> for Sizes {
    fn from(shape: Shape) -> Self {
        shape[..].into()
    }
}

impl Sizes {
    /// The sizes, none of which may be negative.
    pub fn shape(&self) -> Result<Shape> {
        self.0.iter().map(|&size| size.try_into().map_err(|_| error!("a size cannot be {size}"))).collect()
    }

    /// The shape of `count` elements that these sizes describe. One of them may be -1, for whatever is left.
    pub(crate) fn shape_of(&self, count: usize) -> Result<Shape> {
        let Some(free) = self.0.iter().position(|&size| size == -1) else { return self.shape() };
        let mut known = self.clone();
        known.0[free] = 1;
        ensure!(!known.0.contains(&-1), "only one size may be -1, but the shape is {:?}", self.0);
        let mut shape = known.shape()?;
        let rest = crate::parts::product(&shape);
        ensure!(rest > 0 && count.is_multiple_of(rest), "{count} elements do not fill the shape {:?}", self.0);
        shape[free] = count / rest;
        Ok(shape)
    }
}
