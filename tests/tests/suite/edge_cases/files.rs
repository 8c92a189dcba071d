use std::fs;

use nbla::prelude::*;

use super::counting;

fn holding(value: Array) -> Parameters {
    let p = Parameters::new();
    _ = p.get_or_create("a", &[1], &Initializer::normal(1.0), true).unwrap();
    _ = p.get_or_create("w", value.shape(), &value.clone().into(), true).unwrap();
    p
}

#[test]
fn every_bit_survives_saving_and_loading() {
    let bits = [0x0A0D_1A0A, (-0.0f32).to_bits(), f32::NAN.to_bits(), 0xFFA0_0001, 1];
    let file = tempfile::NamedTempFile::new().unwrap();
    // `Parameters::save` refuses NaN.
    let arrays = holding(bits.map(f32::from_bits).into()).arrays().unwrap();
    nbla::safetensors::save(&file, &nbla::safetensors::Contents { arrays, ..Default::default() }).unwrap();
    for p in [Parameters::new(), holding(Array::zeros([5]))] {
        p.load(&file).unwrap();
        let w = p.get_or_create("w", &[5], &Initializer::ZERO, true).unwrap();
        assert_eq!(w.to_vec::<f32>().into_iter().map(f32::to_bits).collect::<Vec<_>>(), bits);
    }
}

#[test]
fn a_failed_load_names_the_file_and_changes_no_parameter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.safetensors");
    let saved = |shape| holding(counting(shape)).save(&path).map(|()| fs::read(&path).unwrap()).unwrap();
    let (whole, transposed) = (saved(&[3, 2]), saved(&[2, 3]));
    let p = holding(Array::zeros([3, 2]));
    let before = p.arrays().unwrap();
    for bytes in (0..whole.len()).map(|len| &whole[..len]).chain([&transposed[..]]) {
        fs::write(&path, bytes).unwrap();
        assert!(p.load(&path).unwrap_err().to_string().contains("weights.safetensors"));
        assert_eq!(p.arrays().unwrap(), before);
    }
}

#[test]
fn parameters_of_a_later_format_are_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    holding(counting(&[1])).save(&file).unwrap();
    let mut contents = nbla_core::safetensors::load(&file).unwrap();
    contents.metadata.values_mut().for_each(|version| *version = "2".into());
    nbla_core::safetensors::save(&file, &contents).unwrap();
    assert!(Parameters::new().load(&file).unwrap_err().to_string().contains("format version 2"));
}

#[test]
#[cfg(unix)]
fn a_pipe_is_written_to_and_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| std::fs::read(&pipe).unwrap());
        nbla::write_atomically(&pipe, |file| file.write_all(b"through")).unwrap();
        assert!(!pipe.is_file());
        assert_eq!(reader.join().unwrap(), b"through");
    });
}
