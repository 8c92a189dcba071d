//! The backend of the host: it lays arrays out as the kernels of `nbla-cpu` need them, and calls those.

mod copy;
mod gather;
mod integers;
mod map;
mod product;
mod reduce;
mod windows;

use std::any::Any;

use super::{Backend, Chain, Pooling};
use crate::primitives::{Convolution, Direction, Geometry, Reduction};
use crate::{Array, AxisRange, DType, Precision, Spec};

pub(super) struct Cpu;

/// Hands each method to the function of its name in a module.
macro_rules! methods {
    ($($module:ident::$name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> $result {
            $module::$name($($argument),*)
        }
    )*};
}

impl Backend for Cpu {
    fn name(&self) -> String {
        "cpu".into()
    }

    fn upload(&self, array: &Array) -> Array {
        let mut copy = array.allocate_like(array.dtype());
        copy.bytes_mut().copy_from_slice(array.bytes());
        copy
    }

    fn download(&self, _: &dyn Any, _: &mut [u8]) {
        unreachable!("the host's arrays have no buffer elsewhere")
    }

    fn uniform(&self, key: u64, shape: &[usize]) -> Array {
        let mut array = Array::allocate(Spec::new(shape, DType::F32));
        nbla_cpu::random::uniform(key, array.elements_mut());
        array
    }

    methods! {
        copy::assemble(spec: Spec, order: &[usize], parts: &[(&Array, &[AxisRange])]) -> Array;
        copy::cast(x: &Array, dtype: DType) -> Array;
        map::map(chain: Chain) -> Vec<Option<Array>>;
        map::map_sum(chain: Chain, axes: &[usize]) -> Vec<Option<Array>>;
        reduce::reduce(reduction: Reduction, x: &Array, axes: &[usize]) -> Array;
        reduce::softmax(x: &Array, axis: usize, logarithm: bool) -> Array;
        product::matrix_product(precision: Precision, spec: Spec, a: &Array, b: &Array, bias: Option<&Array>) -> Array;
        windows::convolution(spec: Spec, convolution: &Convolution, direction: Direction, inputs: &[Array]) -> Array;
        windows::weight_gradient(spec: Spec, convolution: &Convolution, input: &Array, gradient: &Array) -> Array;
        windows::pooling(geometry: &Geometry, direction: Direction, source: &Array, pooling: Pooling) -> Array;
        windows::max_pooling(geometry: &Geometry, source: &Array) -> [Array; 2];
        gather::gather(spec: Spec, source: &Array, indices: &Array, axis: usize) -> Array;
        gather::scatter_add(spec: Spec, values: &Array, indices: &Array, axis: usize) -> Array;
    }
}
