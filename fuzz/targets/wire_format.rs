//! Any bytes are read or refused, with no more memory asked for than they fill.

#![no_main]

#[path = "../../nbla-formats/src/nnabla/wire_format.rs"]
mod wire_format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let floats = |count: usize, reader: &mut dyn std::io::Read| {
        assert!(count * 4 <= bytes.len());
        reader.read_exact(&mut vec![0; count * 4]).map(|()| count)
    };
    for parameter in wire_format::read(&mut &*bytes, bytes.len() as u64, floats).into_iter().flatten() {
        assert_eq!(parameter.data.unwrap_or(0), parameter.shape.iter().product());
        std::hint::black_box(parameter.need_grad);
    }
});
