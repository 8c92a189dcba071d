//! Any bytes are an array with as many elements as its shape says, or are refused.

#![no_main]

#[path = "../../nbla-train/src/data/idx.rs"]
mod idx;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(([count], labels)) = idx::read::<1>(bytes) {
        assert_eq!(labels.len(), count);
    }
    if let Ok((shape, pixels)) = idx::read::<3>(bytes) {
        assert_eq!(pixels.len() as u128, shape.iter().map(|&size| size as u128).product());
    }
});
