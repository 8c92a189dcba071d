//! Arrays as a data set.

use nbla_core::{Array, OrRaise, Result, Variable, catch, ensure};

use super::Dataset;

/// Arrays whose first axis numbers the examples. A batch has the same rows of each.
///
/// ```
/// use nbla_core::Array;
/// use nbla_train::data::{Dataset, InMemory};
///
/// let data = InMemory::new([Array::from([[0.0, 1.0], [2.0, 3.0]]), Array::from([7, 8])])?;
/// let [x, t] = data.batch(&[1])?;
/// assert_eq!((x.to_vec::<f32>(), t.item()), (vec![2.0, 3.0], 8.0));
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct InMemory<const N: usize> {
    arrays: [Array; N],
}

impl<const N: usize> InMemory<N> {
    /// Takes arrays of any dtypes that agree in their first size.
    pub fn new(arrays: [impl Into<Array>; N]) -> Result<Self> {
        let arrays = catch(|| arrays.map(|array| array.into().contiguous()))?;
        let lengths = arrays.each_ref().map(|array| array.shape().first());
        let agree = lengths.iter().all(|len| len.is_some() && *len == lengths[0]);
        ensure!(
            N > 0 && agree,
            "each array needs a row for each example, but the shapes are {:?}",
            arrays.each_ref().map(Array::shape)
        );
        Ok(Self { arrays })
    }
}

impl<const N: usize> Dataset for InMemory<N> {
    type Batch = [Variable; N];

    fn len(&self) -> usize {
        self.arrays[0].shape()[0]
    }

    fn batch(&self, indices: &[usize]) -> Result<Self::Batch> {
        super::check_indices(indices, self.len())?;
        catch(|| self.arrays.each_ref().map(|array| rows(array, indices).into()))
    }
}

/// The rows of a contiguous array at indices that have been checked.
pub(super) fn rows(array: &Array, indices: &[usize]) -> Array {
    let (bytes, shape) = (array.to_bytes(), [&[indices.len()], &array.shape()[1..]].concat());
    let width = bytes.len() / array.shape()[0].max(1);
    let rows = Vec::from_iter(indices.iter().map(|&index| &bytes[index * width..][..width]));
    Array::from_bytes(&shape, array.dtype(), &rows.concat()).or_raise()
}
