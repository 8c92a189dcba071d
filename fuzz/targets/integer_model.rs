//! Any `symbol` and `params`, with a zero byte between them, are read or refused. A small model that is read can be
//! written and read again, and its fast kernels equal its plain operators.

#![no_main]

use nbla_core::Array;
use nbla_integer::{Files, IntegerModel};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(end) = bytes.iter().position(|&byte| byte == 0) else { return };
    let files = Files { symbol: &bytes[..end], params: &bytes[end + 1..], scales: None };
    let Ok(model) = IntegerModel::from_bytes(&files) else { return };
    let (input, layers) = (model.input(), model.layers());
    let values = layers.iter().flat_map(|layer| &layer.outputs).chain([&input]);
    if values.map(|value| value.shape.iter().product::<usize>()).sum::<usize>() > 4000 {
        return;
    }
    let again = IntegerModel::from_bytes(&model.to_bytes()).unwrap();
    let x = Array::from_fn(&input.shape, |at| (at as i32).wrapping_mul(0x2545_F491) >> (at % 4 * 8));
    for (fast, plain) in model.call(&x).iter().zip(again.call_plain(&x).unwrap()) {
        assert_eq!(fast.value(), plain.value());
    }
});
