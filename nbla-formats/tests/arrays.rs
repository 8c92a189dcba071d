//! Files of named arrays.

use std::io::{Cursor, Write};

use nbla_core::{Array, DType};
use nbla_formats::{Arrays, Model, ReadOptions, from_ndarray, to_ndarray};

use crate::{Scratch, assert_fails};

pub const HDF5: &[u8] = include_bytes!("data/parameters.h5");

pub fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16 + 1).to_le_bytes()[..], header.as_bytes(), b"\n", data].concat()
}

/// A compressed zip archive.
pub fn packed(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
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

#[test]
fn masks_that_pack_a_thousandfold_open_within_a_limit_that_the_caller_can_set() {
    let masks = npy("{'descr': '|u1', 'fortran_order': False, 'shape': (65, 1024, 1024)}", &vec![0; 65 << 20]);
    let scratch = Scratch::new();
    let path = scratch.file("masks.npz", packed(&[("masks.npy", &masks)]));
    assert_eq!(Arrays::load(&path).unwrap().get("masks").unwrap().shape(), [65, 1024, 1024]);
    let within = |bytes: usize| ReadOptions::new().unpack_limit(bytes as u64).arrays(&path);
    assert_fails(within(masks.len() - 1), &["unpacks to", "unpack_limit"]);
    assert_eq!(within(masks.len()).unwrap().len(), 1);
}

#[test]
fn numbers_open_beside_other_things_which_are_never_lost_in_silence() {
    let scratch = Scratch::new();
    let of =
        |dtype: &str| npy(&format!("{{'descr': {dtype}, 'fortran_order': False, 'shape': (1,), }}"), &[7, 0, 0, 0]);
    for (name, bytes, kind) in [
        ("other.npy", of("'<U1'"), "strings"),
        ("other.npy", of("'|O'"), "objects"),
        ("other.npy", of("'<c8'"), "complex"),
        ("other.npy", of("'<M8[ns]'"), "dates"),
        ("other.npy", of("[('shape', '<i2'), ('b', '<i2', (1,))]"), "records"),
        ("other", b"Read me".to_vec(), "another kind"),
    ] {
        let arrays = Arrays::load(scratch.file("a.npz", packed(&[(name, &bytes), ("x.npy", &of("'<i4'"))]))).unwrap();
        assert_eq!((arrays.len(), arrays.try_get("x").unwrap().item()), (1, 7.0));
        assert_fails(arrays.try_get("other"), &["`other`", kind]);
        let path = scratch.path("b.safetensors");
        assert_fails(arrays.clone().rename(|name| Some(name.to_uppercase())).save(&path), &["`OTHER`", "lost", kind]);
        arrays.clone().rename(|name| (name == "x").then(|| name.into())).save(&path).unwrap();
        arrays.without_unread().save(&path).unwrap();
    }
    assert_fails(Arrays::load(scratch.file("names.npy", of("'<U1'"))), &["`names`", "strings"]);
    assert_fails(Arrays::load(scratch.file("two.npy", of("'<i4'").repeat(2))), &["more arrays", "savez"]);
}

#[test]
fn numpy_reads_the_headers_of_python_2() {
    for (header, shape) in [
        ("{'descr': '|u1', 'fortran_order': False, 'shape': (2L, 1L), }", &[2, 1][..]),
        ("{u'shape': (2L,), u'fortran_order': False, u'descr': u'|u1'}", &[2]),
    ] {
        let arrays = Arrays::load(Scratch::new().file("x.npy", npy(header, &[1, 2]))).unwrap();
        assert_eq!(arrays.get("x"), Some(&Array::from_slice(shape, &[1u8, 2])));
    }
}

#[test]
fn nnablas_parameters_of_any_dtype_become_f32_if_it_holds_them() {
    let scratch = Scratch::new();
    let arrays = Arrays::load(scratch.file("p.h5", include_bytes!("data/dtypes.h5"))).unwrap();
    assert_eq!(arrays.len(), 7);
    assert!(arrays.iter().all(|(_, array)| *array == Array::from([0.0, 1.0])), "{arrays:?}");
    let model = Model::load(scratch.file("m.nnp", include_bytes!("data/frozen64.nnp"))).unwrap();
    let [x, y] = [&include_bytes!("data/frozen64.x.npy")[..], include_bytes!("data/frozen64.y.npy")]
        .map(|bytes| Arrays::load(scratch.file("a.npy", bytes)).unwrap().get("a").unwrap().cast(DType::F32));
    nbla_functions::assert_close(&model.call([x])[0], y);
    for lost in [Array::from_slice([1], &[1e39f64]), Array::from([16777217])] {
        assert_fails(Arrays::from_iter([("w", lost)]).save(scratch.path("p.protobuf")), &["`w`", "cannot hold"]);
    }
}
