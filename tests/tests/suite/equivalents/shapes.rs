//! Shapes and dtypes that differ from PyTorch's.

use nbla::prelude::*;

use super::recording::{differs, refused, same};

rows! {
    "`[n, 1]` with `[n]`" =>
        same("column and vector", |[a, b]| a - b.unsqueeze(0)),
        refused("column and vector", "reshape", |[a, b]| a - b);
    "Mixed dtypes" =>
        same("promotion", |[a, b]| a * b.cast(DType::F32)), refused("promotion", "one dtype", |[a, b]| a * b);
    "Comparisons" =>
        same("comparison", |[a, b]| a.greater(b).cast(DType::Bool)), differs("comparison", |[a, b]| a.greater(b));
    "Integer sums" =>
        same("integer sum", |[x]| x.cast(DType::I64).sum()), refused("integer sum", "does not fit u8", |[x]| x.sum());
    "Dividing integers" =>
        same("integer division", |[a, b]| a.cast(DType::F32) / b.cast(DType::F32)),
        refused("integer division", "floating-point", |[a, b]| a / b);
    "Positions, as from `argmax`" =>
        same("argmax", |[x]| x.argmax(1).cast(DType::I64)), differs("argmax", |[x]| x.argmax(1));
    "A negative index in `gather`" =>
        same("gather", |[x, _]| x.gather([[-1, 0]], 1)),
        differs("negative index", |[x]| Variable::new(nbla::catch(|| x.gather([[-1, 0]], 1)).is_err()));
    "`nonzero`" =>
        same("nonzero", |[x]| x.nonzero().transpose(0, 1).cast(DType::I64)),
        differs("nonzero", |[x]| x.nonzero().cast(DType::I64));
    "An uneven `chunk`" =>
        same("uneven chunk", |[x]| x.narrow(0, 3, 2)), refused("uneven chunk", "equal parts", |[x]| x.chunk(2, -1));
    "`squeeze` of an axis whose size is not 1" =>
        same("squeeze", |[x]| x.identity()), refused("squeeze", "size 1", |[x]| x.squeeze(0));
    "`flatten()`, `random_flip`, `random_crop`" =>
        same("flatten", |[x]| f::Flatten::new().base_axis(0).call(x)),
        differs("flatten", |[x]| x.flatten()),
        same("flip", |[x]| has_equal_channels(f::RandomFlip::new().base_axis(0).call(x))),
        differs("flip", |[x]| has_equal_channels(x.random_flip([-1]))),
        same("crop", |[x]| has_equal_channels(f::RandomCrop::new().shape([1, 2]).base_axis(0).call(x))),
        differs("crop", |[x]| has_equal_channels(x.random_crop([1, 2])));
    "`meshgrid`" =>
        same("meshgrid", |[a, b]| f::stack(f::Meshgrid::new().ij_indexing(true).call([a, b]), 0)),
        differs("meshgrid", |[a, b]| f::stack(f::meshgrid([a, b]), 0));
}

fn has_equal_channels(image: Variable) -> Variable {
    image.equal(image.slice(0)).min().cast(DType::Bool)
}
