//! Files that are cut short, that lie, or that are corrupted.

use nbla_core::random::Stream;
use nbla_formats::{Arrays, Model};
use rand::RngExt;

use crate::arrays::{HDF5, npy, packed};
use crate::networks::TEXT;
use crate::{Scratch, assert_fails};

/// A small file of each format.
fn samples(scratch: &Scratch) -> Vec<(&'static str, Vec<u8>)> {
    let model = Model::load(scratch.file("m.nntxt", TEXT)).unwrap();
    let written = ["m.nnp", "m.protobuf", "m.npz", "m.npy", "m.safetensors"].map(|name| {
        model.save(scratch.path(name)).unwrap();
        (name, std::fs::read(scratch.path(name)).unwrap())
    });
    written.into_iter().chain([("m.h5", HDF5.to_vec())]).collect()
}

#[test]
fn a_truncated_file_is_refused() {
    let scratch = Scratch::new();
    for (name, bytes) in samples(&scratch) {
        for len in (0..bytes.len()).rev().step_by(bytes.len().div_ceil(40)) {
            assert_fails(Arrays::load(scratch.file(name, &bytes[..len])), &[name]);
        }
    }
}

#[test]
fn a_corrupted_file_is_read_or_named_in_an_error() {
    let (scratch, mut random) = (Scratch::new(), Stream::new(0));
    for (name, bytes) in samples(&scratch).into_iter().chain([("m.nntxt", TEXT.into())]) {
        for _ in 0..300 {
            let mut bytes = bytes.clone();
            for _ in 0..random.random_range(1..4) {
                let [to, from] = [(); 2].map(|()| random.random_range(0..bytes.len()));
                bytes[to] = if random.random() { bytes[from] } else { random.random() };
            }
            let path = scratch.file(name, bytes);
            let layers = |model: Model| model.network.layers().map_or(0, |layers| layers.len());
            let result = if name.starts_with("m.nn") {
                Model::load(path).map(layers)
            } else {
                Arrays::load(path).map(|all| all.len())
            };
            assert!(result.as_ref().err().is_none_or(|error| error.to_string().contains(name)), "{result:?}");
        }
    }
}

#[test]
fn a_lying_size_is_refused_before_it_is_allocated() {
    let (scratch, header) =
        (Scratch::new(), |shape| format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}"));
    for (name, bytes, cause) in [
        ("a.npy", npy(&header("(1000000, 1000000)"), &[0; 4]), "truncated"),
        ("a.npy", npy(&header("(4294967296, 4294967296)"), &[]), "no file can hold"),
        ("a.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff{}".to_vec(), "longer than"),
        ("a.protobuf", b"\xc2\x0c\xff\xff\xff\xff\x7f".to_vec(), "claims"),
        ("a.protobuf", b"\xc2\x0c\x08\xa2\x01\x05\x0a\x03\xff\xff\x7f".to_vec(), "0 bytes of values"),
    ] {
        assert_fails(Arrays::load(scratch.file(name, bytes)), &[name, cause]);
    }
}

#[test]
fn a_zip_bomb_is_refused_and_a_compressed_model_is_read() {
    let scratch = Scratch::new();
    assert_eq!(Arrays::load(scratch.file("m.nnp", packed(&[("parameter.h5", HDF5)]))).unwrap().len(), 2);
    // Two members of noise, whose sizes are then raised wherever the archive has them.
    let mut random = Stream::new(0);
    let noise = Vec::from_iter((0..2_500_001).map(|_| random.random::<u8>()));
    let honest = packed(&[("a.protobuf", &noise), ("b.protobuf", &noise)]);
    let size = (noise.len() as u32).to_le_bytes();
    let places = Vec::from_iter((0..honest.len()).filter(|&at| honest[at..].starts_with(&size)));
    for (claimed, parts) in [(2_400_000_000u32, ["unpacks to", "limit"]), (4_000_000_000, ["claims", "does not hold"])]
    {
        let mut bomb = honest.clone();
        places.iter().for_each(|&at| bomb[at..at + 4].copy_from_slice(&claimed.to_le_bytes()));
        assert_fails(Arrays::load(scratch.file("m.nnp", bomb)), &parts);
    }
}
