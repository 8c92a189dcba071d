use std::fs;
use std::path::Path;

use nbla::prelude::*;
use nbla::random::Stream;
use nbla::safetensors::{self, Contents};
use rand::RngExt;
use serde_json::{Value, json};

use super::{assert_error, weight};

fn write_raw(path: &Path, header: &Value, data: &[u8]) {
    let header = header.to_string();
    fs::write(path, [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()).unwrap();
}

#[test]
fn any_flipped_bit_is_refused_and_an_edited_file_still_opens() {
    let (folder, p) = (tempfile::tempdir().unwrap(), Parameters::with_seed(0));
    let solver = Solver::new(Adam::default(), &p);
    solver.minimize(pf::affine(Variable::ones([1, 5]), 3, &p).sum());
    let checkpoint = Checkpoint::new().with("model", &p).with("solver", &solver);
    let [parameters, state] = ["p.safetensors", "checkpoint.safetensors"].map(|name| folder.path().join(name));
    p.save(&parameters).unwrap();
    checkpoint.save(&state, 1).unwrap();
    let loads: [(_, &dyn Fn() -> bool); 2] =
        [(&parameters, &|| Parameters::new().load(&parameters).is_ok()), (&state, &|| checkpoint.load(&state).is_ok())];
    for (path, loads) in loads {
        let (bytes, mut random) = (fs::read(path).unwrap(), Stream::new(0));
        // Every bit of the smaller file, and a sample of the other's.
        for turn in 0..bytes.len().min(400) * 8 {
            let (bit, mut damaged) =
                (if bytes.len() <= 400 { turn } else { random.random_range(0..bytes.len() * 8) }, bytes.clone());
            damaged[bit / 8] ^= 1 << (bit % 8);
            fs::write(path, damaged).unwrap();
            assert!(!loads(), "{path:?} loads with bit {bit} flipped");
        }
        fs::write(path, bytes).unwrap();
        assert!(loads());
    }

    let mut edited = fs::read(&parameters).unwrap();
    edited.last_chunk_mut::<4>().unwrap().fill(0);
    fs::write(&parameters, edited).unwrap();
    assert_error("`nbla::safetensors::load_unchecked`", p.load(&parameters));
    p.load_arrays(safetensors::load_unchecked(&parameters).unwrap().arrays).unwrap();
    assert_eq!(p.get("affine/b").unwrap().slice(2).item(), 0.0);
}

#[test]
fn diverged_weights_never_replace_a_file() {
    let (folder, p) = (tempfile::tempdir().unwrap(), Parameters::new());
    let w = weight(&p, "w", [1.0]);
    _ = p.get_or_create_with("mask", &[], false, |_| f32::NEG_INFINITY.into()).unwrap();
    for name in ["p.safetensors", "model.nnp", "model.onnx"] {
        let path = folder.path().join(name);
        let model = || nbla::formats::Model::of([1], &p, |x, _| x * &w)?.save(&path);
        let save = || if name.starts_with("model") { model() } else { p.save(&path) };
        w.set([1.0]);
        let good = save().map(|()| fs::read(&path).unwrap()).unwrap();
        for stray in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            w.set([stray]);
            assert_error("`w` is not finite", save());
            assert_eq!(fs::read(&path).unwrap(), good);
        }
    }
}

#[test]
fn shards_add_up_and_their_index_loads_them_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (file, name, value) in [("s1.safetensors", "a/w", 1.0), ("s2.safetensors", "b/w", 2.0)] {
        let contents = Contents { arrays: vec![(name.into(), value.into())], ..Contents::default() };
        safetensors::save(path(file), &contents).unwrap();
    }
    let values = |p: &Parameters| ["a/w", "b/w"].map(|name| weight(p, name, 0.0).item());
    let p = Parameters::new();
    ["s1.safetensors", "s2.safetensors"].into_iter().for_each(|file| p.load(path(file)).unwrap());
    assert_eq!(values(&p), [1.0, 2.0]);

    let load = |map: Value| {
        let (index, p) = (path("model.safetensors.index.json"), Parameters::new());
        fs::write(&index, json!({ "metadata": {}, "weight_map": map }).to_string()).unwrap();
        p.load(index).map(|()| p)
    };
    assert_eq!(values(&load(json!({ "a/w": "s1.safetensors", "b/w": "s2.safetensors" })).unwrap()), [1.0, 2.0]);
    assert_error("lacks it", load(json!({ "a/w": "s1.safetensors", "c/w": "s1.safetensors" })));
    assert_error("s3.safetensors", load(json!({ "a/w": "s3.safetensors" })));
    assert_error("outside the index's folder", load(json!({ "a/w": "../s1.safetensors" })));
    assert_error("`weight_map`", load(json!([])));
}

#[test]
fn rare_dtypes_do_not_keep_the_other_arrays_from_opening() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let entry = |dtype, len, offsets: [usize; 2]| json!({ "dtype": dtype, "shape": [len], "data_offsets": offsets });
    let header = json!({
        "complex": entry("C64", 1, [0, 8]), "plain": entry("F32", 1, [8, 12]), "e4m3": entry("F8_E4M3", 4, [12, 16]),
        "e5m2": entry("F8_E5M2", 2, [16, 18]), "e8m0": entry("F8_E8M0", 1, [18, 19]),
    });
    let codes = [0x7e, 0x01, 0xb8, 0x00, 0x7b, 0xfc, 130];
    write_raw(file.path(), &header, &[&[0; 8], &1.5f32.to_le_bytes()[..], &codes].concat());
    let reading = safetensors::read(file.path()).unwrap();
    let values =
        Vec::from_iter(reading.contents.arrays.iter().map(|(_, array)| array.cast(DType::F32).to_vec::<f32>()));
    // The largest and the least numbers are those of the formats' specification.
    assert_eq!(values, [&[1.5][..], &[448.0, 1.0 / 512.0, -1.0, 0.0], &[57344.0, f32::NEG_INFINITY], &[8.0]]);
    assert_eq!(reading.skipped, [("complex".to_owned(), "C64".to_owned())]);
}

#[test]
fn a_new_monitor_continues_the_curves_and_keeps_the_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let events = || read("events.out.tfevents.nbla").windows(4).filter(|tag| tag == b"loss").count();
    let picture = |shade| Picture::tile(&Array::full([1, 1, 2, 2], shade), 1);
    let first = Monitor::new(&folder).unwrap();
    (0..2).for_each(|step| first.add("loss", step, 1.0).unwrap());
    first.picture("grid", 0, &picture(0.0)).unwrap();
    let earlier = read("grid/000000.png");

    let (second, state) = (Monitor::new(&folder).unwrap(), folder.path().join("checkpoint.safetensors"));
    second.add("loss", 2, 0.5).unwrap();
    second.picture("grid", 0, &picture(1.0)).unwrap();
    Checkpoint::new().with("monitor", &second).save(&state, 3).unwrap();
    second.add("loss", 3, 0.25).unwrap();
    assert_eq!((&read("loss.series.txt")[..], events()), (&b"0 1\n1 1\n2 0.5\n3 0.25\n"[..], 4));
    assert_eq!(read("grid/000000.1.png"), earlier);

    // A resume takes back only what its own run wrote after the checkpoint.
    Checkpoint::new().with("monitor", &Monitor::new(&folder).unwrap()).load(&state).unwrap();
    assert_eq!((&read("loss.series.txt")[..], events()), (&b"0 1\n1 1\n2 0.5\n"[..], 3));
    Monitor::new(&folder).unwrap().overwrite().add("loss", 0, 2.0).unwrap();
    assert_eq!((&read("loss.series.txt")[..], events()), (&b"0 2\n"[..], 1));
}
