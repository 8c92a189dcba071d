//! Any text is refused, or is a header that says the same when it is written out again.

#![no_main]

#[path = "../../nbla-formats/src/arrays/npy_header.rs"]
mod npy_header;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(header) = npy_header::parse(text) else { return };
    let sizes: String = header.shape.iter().map(|size| format!("{size},")).collect();
    let order = if header.fortran_order { "True" } else { "False" };
    let dtype = header.dtype.map_or("[]".into(), |name| format!("'{name}'"));
    let written = format!("{{'shape': ({sizes}), 'fortran_order': {order}, 'descr': {dtype}}}");
    let again = npy_header::parse(&written).expect("a written header is valid");
    assert_eq!((again.dtype, again.fortran_order, again.shape), (header.dtype, header.fortran_order, header.shape));
});
