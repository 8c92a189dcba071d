//! The format's element types, and ours.

use half::f16;
use safetensors::Dtype;
use safetensors::tensor::TensorInfo;

use crate::{Array, DType, Result, Spec, catch};

pub(super) fn stored(dtype: DType) -> Dtype {
    match dtype {
        DType::F32 => Dtype::F32,
        DType::F64 => Dtype::F64,
        DType::F16 => Dtype::F16,
        DType::BF16 => Dtype::BF16,
        DType::I8 => Dtype::I8,
        DType::I16 => Dtype::I16,
        DType::I32 => Dtype::I32,
        DType::I64 => Dtype::I64,
        DType::U8 => Dtype::U8,
        DType::U16 => Dtype::U16,
        DType::U32 => Dtype::U32,
        DType::U64 => Dtype::U64,
        DType::Bool => Dtype::BOOL,
    }
}

/// What an array's bytes are read into: the array itself if we have its dtype, and else plain bytes.
pub(super) fn spec(info: &TensorInfo) -> Spec {
    let own = DType::ALL.iter().find(|dtype| stored(**dtype) == info.dtype);
    own.map_or_else(
        || Spec::new(&[info.data_offsets.1 - info.data_offsets.0], DType::U8),
        |&dtype| Spec::new(&info.shape, dtype),
    )
}

/// The array that was `read`, unless no dtype of ours holds its values. 8-bit floats are widened, which is exact.
pub(super) fn decoded(info: &TensorInfo, read: Array) -> Result<Option<Array>> {
    let (decode, dtype): (fn(u8) -> f32, _) = match info.dtype {
        Dtype::F8_E5M2 => (|byte| f16::from_bits(u16::from(byte) << 8).into(), DType::F16),
        Dtype::F8_E4M3 => (e4m3, DType::F16),
        Dtype::F8_E8M0 => {
            (|byte| if byte == 255 { f32::NAN } else { 2f64.powi(i32::from(byte) - 127) as f32 }, DType::F32)
        }
        other => return Ok((stored(read.dtype()) == other).then_some(read)),
    };
    let table = Array::from_fn([256], |code| decode(code as u8)).cast(dtype);
    catch(|| Some(crate::primitives::gather(&table, &read, 0).reshape(&info.shape)))
}

/// A sign, four bits of exponent with a bias of 7, and three of fraction. It has no infinity.
fn e4m3(byte: u8) -> f32 {
    let (sign, magnitude) = (u16::from(byte & 0x80), u16::from(byte & 0x7f));
    // The same bits in an f16, whose bias is 8 more.
    if magnitude == 0x7f { f32::NAN } else { f32::from(f16::from_bits(sign << 8 | magnitude << 7)) * 256.0 }
}
