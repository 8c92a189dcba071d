//! Files of named arrays.

use nbla_core::{Array, DType};
use nbla_formats::{Arrays, from_ndarray, to_ndarray};

use crate::{Scratch, assert_fails};

pub const HDF5: &[u8] = include_bytes!("data/parameters.h5");

pub fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16 + 1).to_le_bytes()[..], header.as_bytes(), b"\n", data].concat()
}

#[test]
fn every_bit_and_shape_survives_each_format() {
    let odd = [0x0A0D_1A0A, 0x8000_0000, 0x7FC0_0001, 1, 2, 3].map(f32::from_bits);
    let arrays = Arrays::from_iter([
        ("b/odd", Array::from_slice([2, 3], &odd).permute([1, 0])),
        ("scalar", Array::from(2.5)),
        ("a é", Array::zeros([0, 3])),
    ]);
    let scratch = Scratch::new();
    for path in ["a.safetensors", "a.NPZ", "a.protobuf"].map(|name| scratch.path(name)) {
        arrays.save(&path).unwrap();
        let loaded = Arrays::load(&path).unwrap();
        assert_eq!(loaded.len(), 3);
        for (name, array) in arrays.iter() {
            let own = loaded.get(name).unwrap();
            assert_eq!((own.spec(), own.to_bytes()), (array.spec(), array.to_bytes()), "{path:?}: {name}");
        }
    }
    assert_fails(arrays.save(scratch.path("a.npy")), &["one array", ".npz"]);
}

#[test]
fn numpy_keeps_each_dtype_but_bf16() {
    let scratch = Scratch::new();
    for &dtype in DType::ALL.iter() {
        let array = Array::from([[0, 1, 100]]).cast(dtype);
        Arrays::from_iter([("any", array.clone())]).save(scratch.path("x.npy")).unwrap();
        let expected = if dtype == DType::BF16 { array.cast(DType::F32) } else { array };
        assert_eq!(Arrays::load(scratch.path("x.npy")).unwrap().get("x"), Some(&expected));
    }
}

#[test]
fn numpy_reads_big_endian_columns() {
    let bytes = npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }", &[0, 1, 0, 2, 1, 0, 0, 4]);
    let arrays = Arrays::load(Scratch::new().file("x.npy", bytes)).unwrap();
    assert_eq!(arrays.get("x").unwrap().to_vec::<i16>(), [1, 256, 2, 4]);
}

#[test]
fn hdf5_gives_its_parameters_in_their_order() {
    let arrays = Vec::from_iter(Arrays::load(Scratch::new().file("p.h5", HDF5)).unwrap());
    let expected =
        [("fc/W".into(), Array::from([[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]])), ("count".into(), Array::from([7.0]))];
    assert_eq!(arrays, expected);
}

#[test]
fn ndarray_converts_in_logical_order() {
    let theirs = ndarray::array![[1, 2, 3], [4, 5, 6]];
    let ours = from_ndarray(&theirs.t());
    assert_eq!(ours, Array::from([[1, 4], [2, 5], [3, 6]]));
    assert_eq!(to_ndarray::<i32>(&ours.permute([1, 0])).unwrap(), theirs.into_dyn());
    assert_fails(to_ndarray::<f32>(&ours), &["i32", "cast"]);
}
