//! Runs the command on a model that doubles an image of two pixels, and adds them up.

use std::process::Command;

use nbla::formats::{Arrays, Model, Port};
use nbla::prelude::*;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new(input: Port) -> Self {
        let (folder, p) = (Self(TempDir::new().unwrap()), Parameters::new());
        let sum = pf::Affine::new(1).weight_initializer(Initializer::ONE);
        let model = Model::trace([input], ["twice", "sum"], &p, |[x], p| [&x * 2.0, sum.call(&x, p)]);
        model.unwrap().save(folder.0.path().join("m.nnp")).unwrap();
        let x = Array::from([[[[1, 2]]], [[[3, 4]]]]);
        Arrays::from_iter([("x", x)]).save(folder.0.path().join("x.npy")).unwrap();
        std::fs::write(folder.0.path().join("a.PGM"), b"P5 2 1 255 \x33\xff").unwrap();
        std::fs::write(folder.0.path().join("small.pgm"), b"P5 1 1 255 \x07").unwrap();
        folder
    }

    fn run(&self, line: &str) -> Result<String, String> {
        let output =
            Command::new(env!("CARGO_BIN_EXE_nbla")).args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let [printed, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(matches!(output.status.code(), Some(0 | 1)), "{line}: {complaint}");
        if output.status.success() { Ok(printed) } else { Err(complaint) }
    }

    fn values(&self, file: &str, name: &str) -> Vec<f32> {
        Arrays::load(self.0.path().join(file)).unwrap().get(name).unwrap().to_vec()
    }
}

fn image() -> Port {
    Port::batched("x", [1, 1, 2])
}

#[test]
fn infer_writes_outputs_by_name() {
    let folder = Folder::new(image());
    folder.run("infer m.nnp --input x=x.npy --output all.safetensors --output sum=one.npy").unwrap();
    assert_eq!(folder.values("all.safetensors", "twice"), [2.0, 4.0, 6.0, 8.0]);
    assert_eq!(folder.values("one.npy", "one"), [3.0, 7.0]);
}

#[test]
fn images_make_a_batch_and_are_scaled_as_the_model_says() {
    for (input, options, expected) in [
        (image(), "", [306.0, 14.0]),
        (image().white(510.0), "", [612.0, 28.0]),
        (image().white(1.0), " --white 255", [306.0, 14.0]),
    ] {
        let folder = Folder::new(input);
        folder.run(&format!("infer m.nnp -i a.PGM -i small.pgm --resize -o y.npz{options}")).unwrap();
        assert_eq!(folder.values("y.npz", "sum"), expected);
    }
}

#[test]
fn a_model_that_is_taken_apart_runs_the_same() {
    let folder = Folder::new(image());
    for line in ["convert m.nnp m.nntxt", "convert m.nnp p.protobuf", "convert m.nntxt again.nnp -p p.protobuf"] {
        folder.run(line).unwrap();
    }
    assert!(folder.run("infer m.nntxt -i x.npy").unwrap_err().contains("--parameters"));
    folder.run("infer again.nnp -i x.npy -o y.npz").unwrap();
    assert_eq!(folder.values("y.npz", "sum"), [3.0, 7.0]);
}

#[test]
fn reports_and_errors_say_what_they_should() {
    let folder = Folder::new(image());
    for (line, succeeds, parts) in [
        (
            "info m.nnp",
            true,
            &["Input x: f32[N, 1, 1, 2]", "Output sum: f32[N, 1]", "affine", "3 parameters in 2 arrays"][..],
        ),
        ("info x.npy", true, &["i32[2, 1, 1, 2]", "4 values"]),
        ("graph m.nnp", true, &["digraph", "affine/W"]),
        ("profile m.nnp --batch-size 3 --runs 2", true, &["f32[3, 1, 1, 2]", "affine"]),
        ("infer m.nnp -i x.npy", true, &["sum: f32[2, 1]"]),
        ("infer m.nnp", false, &["--input x=FILE"]),
        ("infer m.nnp -i z=x.npy", false, &["`z`", "\"x\""]),
        ("infer m.nnp -i small.pgm", false, &["small.pgm", "--resize"]),
        ("infer m.nnp -i x.npy -o y.npy", false, &["one array, not 2"]),
        ("infer absent.nnp", false, &["absent.nnp"]),
        ("convert m.nnp m.txt", false, &["m.txt", ".safetensors"]),
    ] {
        let result = folder.run(line);
        let (Ok(text) | Err(text)) = &result;
        assert!(result.is_ok() == succeeds && parts.iter().all(|part| text.contains(part)), "{line}: {text}");
    }
}

#[test]
fn a_quantised_model_takes_and_gives_what_its_original_does() {
    let folder = Folder::new(image().white(4.0));
    let report = folder.run("quantize m.nnp -i x.npy -o q").unwrap();
    assert!(report.contains("affine") && report.contains("2 samples"), "{report}");
    for (input, expected) in [("x.npy", &[3.0, 7.0][..]), ("data=x.npy", &[3.0, 7.0]), ("x=a.PGM", &[4.8])] {
        folder.run(&format!("infer q -i {input} -o y.npz")).unwrap();
        let sums = folder.values("y.npz", "sum");
        assert!(
            sums.len() == expected.len() && sums.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.04),
            "{sums:?}"
        );
    }
    let text = folder.run("info q").unwrap();
    assert!(text.contains("Input x: int8[1, 1, 1, 2] in steps of") && text.contains("dense"), "{text}");
    assert!(folder.run("profile q --runs 2").unwrap().contains("median"));
    for (line, cause) in [
        ("quantize m.nnp -o q", "--input x=FILE"),
        ("convert q q.onnx", "only info, infer and profile"),
        ("info q --network other", "takes no --parameters"),
        ("info .", "symbol"),
        ("profile q --trace t.json -i absent.npy", "has no trace"),
    ] {
        assert!(folder.run(line).unwrap_err().contains(cause), "{line}");
    }

    // CVM's two files alone take whole numbers.
    std::fs::remove_file(folder.0.path().join("q/scales.json")).unwrap();
    assert!(folder.run("infer q -i data=x.npy").unwrap().contains("i32[2, 1]"));
    assert!(folder.run("infer q -i a.PGM --white 0.5").unwrap_err().contains("cannot hold"));
}

#[test]
fn a_quantised_model_keeps_the_white_that_it_was_calibrated_with() {
    for input in [image(), image().white(4.0)] {
        let folder = Folder::new(input);
        folder.run("quantize m.nnp -i a.PGM --white 1 -o q").unwrap();
        folder.run("infer q -i a.PGM -o y.npz").unwrap();
        let sum = folder.values("y.npz", "sum")[0];
        assert!((sum - 1.2).abs() < 0.01, "{sum}");
    }
}

#[test]
fn a_model_that_is_far_off_is_written_only_on_request() {
    let folder = Folder::new(image());
    let path = |name| folder.0.path().join(name);
    let wave = Model::of([1], &Parameters::new(), |x, _| (x * 1000.0).sin()).unwrap();
    wave.save(path("wave.nnp")).unwrap();
    Arrays::from_iter([("x", Array::from_fn([100, 1], |at| (at as f32).sqrt()))]).save(path("x.npy")).unwrap();
    let message = folder.run("quantize wave.nnp -i x.npy -o q").unwrap_err();
    assert!(["is off by", "(sin)", "--tolerance"].iter().all(|part| message.contains(part)), "{message}");
    assert!(!path("q").exists());
    folder.run("quantize wave.nnp -i x.npy -o q --tolerance inf").unwrap();
    assert!(path("q/params").exists());
}

#[test]
fn a_model_without_scales_refuses_what_it_would_clip() {
    let folder = Folder::new(image());
    let path = |name| folder.0.path().join(name);
    let symbol = r#"{"nodes": [{"op": "null", "name": "data", "inputs": []}], "heads": [[0, 0]], "attrs": {
        "shape": ["list_shape", [[1, 1, 1, 2]]], "precision": ["list_int", [8]], "op_attrs": ["list_str", [""]]}}"#;
    std::fs::write(path("symbol"), symbol).unwrap();
    std::fs::write(path("params"), [0xF7E58D4F05049CB7, 0, 0, 0].map(u64::to_le_bytes).concat()).unwrap();
    let infer = |input: &str| {
        folder.run(&format!("infer . -i {input} -o y.npy"))?;
        Ok::<_, String>(Arrays::load(path("y.npy")).unwrap().get("y").unwrap().to_vec::<i32>())
    };
    let array = |x: Array| {
        Arrays::from_iter([("x", x)]).save(path("x.npy")).unwrap();
        infer("x.npy")
    };
    assert_eq!(infer("a.PGM --white 127").unwrap(), [25, 127]);
    assert_eq!(array(Array::from([[[-128, 127]]])).unwrap(), [-127, 127]);
    for (result, cause) in [
        (infer("a.PGM"), "a.PGM: it has the value 255, but the model's input has 8 bits"),
        (infer("a.PGM"), "`--white 127`"),
        (array(Array::from([[[0u8, 128]]])), "x.npy: it has the value 128"),
        (array(Array::from([[[-129, 0]]])), "the value -129"),
    ] {
        assert!(result.as_ref().is_err_and(|message| message.contains(cause)), "{result:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_keeps_the_old_model() {
    let folder = Folder::new(image());
    folder.run("quantize m.nnp -i x.npy -o q").unwrap();
    let before = folder.run("infer q -i x.npy").unwrap();
    // One block holds `scales.json`, but not `symbol`.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" quantize m.nnp -i a.PGM -o q";
    let output = Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_nbla")]).current_dir(&folder.0).output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().contains("cannot write"));
    assert_eq!(folder.run("infer q -i x.npy").unwrap(), before);
    assert_eq!(std::fs::read_dir(folder.0.path().join("q")).unwrap().count(), 3);
}

#[test]
fn a_model_of_indices_is_profiled_without_an_input() {
    let folder = Folder::new(image());
    let model = Model::of([3], &Parameters::new(), |x, p| pf::embed(x, 5, 2, p)).unwrap();
    model.save(folder.0.path().join("tokens.nnp")).unwrap();
    assert!(folder.run("profile tokens.nnp").unwrap().contains("embed"));
}

#[test]
fn a_text_network_gives_its_parameters_but_no_control_characters() {
    let folder = Folder::new(image());
    let text = r#"network { function { type: "\033[2J" output: "y" } } parameter { variable_name: "w" data: 7 }"#;
    std::fs::write(folder.0.path().join("n.nntxt"), text).unwrap();
    assert!(folder.run("graph n.nntxt").unwrap_err().contains("no function `\u{fffd}[2J`"));
    folder.run("convert n.nntxt w.safetensors").unwrap();
    assert_eq!(folder.values("w.safetensors", "w"), [7.0]);
}

impl Folder {
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// Writes `n.nntxt` as NNabla would, with a `function` from `x` to `y` and more `fields` in its executor.
    fn write_network(&self, shape: &str, function: &str, fields: &str) {
        let variables = ["x", "z"].map(|name| format!("variable {{ name: '{name}' shape {{ dim: [{shape}] }} }}"));
        let text = format!(
            "network {{ name: 'n' {} function {{ name: 'f' input: 'x' output: 'y' {function} }} }}
            executor {{ name: 'e' network_name: 'n' data_variable {{ variable_name: 'x' }}
                output_variable {{ variable_name: 'y' }} {fields} }}",
            variables.concat()
        );
        self.write("n.nntxt", text);
    }

    fn infer(&self, arguments: &str) -> Vec<f32> {
        self.run(&format!("infer {arguments} -o y.npy")).unwrap();
        self.values("y.npy", "y")
    }
}

#[test]
fn images_for_nnablas_models_run_to_one_unless_the_file_says_otherwise() {
    let folder = Folder::new(image());
    for (fields, expected) in [
        ("", [0.2, 1.0]),
        ("no_image_normalization: false", [0.2, 1.0]),
        ("no_image_normalization: true", [51.0, 255.0]),
        ("} executor { no_image_normalization: true", [51.0, 255.0]),
    ] {
        folder.write_network("-1, 1, 1, 2", "type: 'ReLU'", fields);
        folder.run("convert n.nntxt n.nnp").unwrap();
        folder.run("convert n.nnp again.nntxt").unwrap();
        for model in ["n.nntxt", "n.nnp", "again.nntxt"] {
            assert_eq!(folder.infer(&format!("{model} -i a.PGM")), expected, "{model} with `{fields}`");
        }
        assert_eq!(folder.infer("n.nntxt -i a.PGM --white 5"), [1.0, 5.0]);
        assert_eq!(folder.infer("n.nntxt -i x.npy"), [1.0, 2.0, 3.0, 4.0]);
    }
}

#[test]
fn a_written_model_keeps_its_white() {
    let folder = Folder::new(image().white(5.0));
    folder.run("convert m.nnp m.nntxt").unwrap();
    folder.run("infer m.nntxt -p m.nnp -i a.PGM -o y.npz").unwrap();
    assert_eq!(folder.values("y.npz", "twice"), [2.0, 10.0]);
    folder.write("old.nntxt", include_bytes!("data/relu-0.1.0.nntxt"));
    folder.write("old.nnp", include_bytes!("data/relu-0.1.0.nnp"));
    assert_eq!([folder.infer("old.nntxt -i a.PGM"), folder.infer("old.nnp -i a.PGM")], [[51.0, 255.0]; 2]);
}

#[test]
fn repeated_evaluations_are_summed_up_as_the_executor_says() {
    let folder = Folder::new(image());
    Arrays::from_iter([("x", Array::ones([1, 8]))]).save(folder.0.path().join("ones.npy")).unwrap();
    let infer = |function: &str, fields: &str| {
        folder.write_network("-1, 8", function, fields);
        folder.infer("n.nntxt -i ones.npy")
    };
    // Each pass gives 0 or 5, with a mean of 1 and a deviation of 2.
    let dropout = "type: 'Dropout' dropout_param { p: 0.8 seed: 1 }";
    let repeated = |kind| format!("num_evaluations: 2000 repeat_evaluation_type: '{kind}'");
    for (kind, expected) in [("mean", 1.0), ("std", 2.0)] {
        let y = infer(dropout, &repeated(kind));
        assert!(y.iter().all(|y| (y - expected).abs() < 0.2) && y != [expected; 8], "{kind}: {y:?}");
    }
    assert!(infer(dropout, &repeated("last")).iter().all(|&y| y == 0.0 || (y - 5.0).abs() < 1e-4));
    assert!(folder.run("convert n.nntxt n.onnx").unwrap_err().contains("several passes"));
    folder.run("convert n.nntxt n.onnx --network n").unwrap();
    assert_eq!(infer(dropout, "num_evaluations: 1"), [1.0; 8]);
    let noise = "generator_variable { variable_name: 'z' type: 'Normal' multiplier: 1 }";
    assert!(infer("type: 'Add2' input: 'z'", &(repeated("std") + noise)).iter().all(|&y| y < 1e-5));
}

#[test]
fn arrays_lose_nothing_in_silence() {
    let folder = Folder::new(image());
    folder.write("names.npz", include_bytes!("data/names.npz"));
    Arrays::from_iter([("x", Array::from_slice([1, 1, 2], &[1.0f64, 1e39]))])
        .save(folder.0.path().join("large.npy"))
        .unwrap();
    assert!(folder.run("info names.npz").unwrap().contains("Not read: classes (strings)"));
    for (line, cause) in [
        ("convert names.npz a.safetensors", "--skip-unread"),
        ("infer m.nnp -i large.npy", "cannot hold"),
        ("info names.npz --unpack-limit 100", "limit of 100"),
    ] {
        assert!(folder.run(line).unwrap_err().contains(cause), "{line}");
    }
    folder.run("convert names.npz a.safetensors --skip-unread").unwrap();
    assert_eq!(folder.values("a.safetensors", "x"), folder.values("names.npz", "x"));
}
