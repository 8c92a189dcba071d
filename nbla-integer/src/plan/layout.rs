//! How a plan stores a value: in bytes if they hold it, and with its channels last if it is images.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::graph::Type;
use crate::kernels::Width;

impl Type {
    pub fn width(&self) -> Width {
        if self.precision <= 8 { Width::Byte } else { Width::Word }
    }

    pub fn bytes(&self) -> usize {
        self.size() * self.width() as usize
    }

    /// The axis whose elements are stored side by side.
    pub fn channel_axis(&self) -> usize {
        if self.shape.len() == 4 { 1 } else { self.shape.len() - 1 }
    }

    /// The number of channels, and of the elements that follow that axis.
    fn planes(&self) -> (usize, usize) {
        (self.shape[self.channel_axis()], self.shape[self.channel_axis() + 1..].iter().product())
    }

    /// Puts row-major values in the order of storage.
    pub fn interleave<T>(&self, values: &[i32], stored: &mut [T], convert: impl Fn(i32) -> T) {
        let (channels, pixels) = self.planes();
        transpose(values, [channels, pixels], stored, convert);
    }

    /// Puts stored values in row-major order.
    pub fn separate<T: Copy + Into<i32>>(&self, stored: &[T], values: &mut [i32]) {
        let (channels, pixels) = self.planes();
        transpose(stored, [pixels, channels], values, T::into);
    }

    pub fn store(&self, values: &[i32], memory: &mut [i8]) {
        match self.width() {
            Width::Byte => self.interleave(values, memory, |value| value as i8),
            Width::Word => self.interleave(values, cast_slice_mut(memory), |value| value),
        }
    }

    pub fn load(&self, memory: &[i8], values: &mut [i32]) {
        match self.width() {
            Width::Byte => self.separate(memory, values),
            Width::Word => self.separate(cast_slice::<_, i32>(memory), values),
        }
    }
}

/// Transposes each matrix of this size.
fn transpose<S: Copy, T>(source: &[S], [rows, columns]: [usize; 2], target: &mut [T], convert: impl Fn(S) -> T) {
    if rows == 1 || columns == 1 {
        return target.iter_mut().zip(source).for_each(|(target, &value)| *target = convert(value));
    }
    for (source, target) in source.chunks(rows * columns).zip(target.chunks_mut(rows * columns)) {
        for (row, values) in source.chunks(columns).enumerate() {
            target.chunks_exact_mut(rows).zip(values).for_each(|(target, &value)| target[row] = convert(value));
        }
    }
}
