//! Slips with views, files and restarts, which must give the right result or an error that names them.

use nbla::assert_close;
use nbla::prelude::*;
use nbla::train::data::InMemory;

fn error_of<T>(body: impl FnOnce() -> T) -> String {
    nbla::catch(body).err().expect("an error").to_string()
}

fn model(p: &Parameters, head: &str) -> Variable {
    let h = pf::batch_normalization(pf::affine([[1.0, 2.0], [4.0, 3.0]], 3, p.scope("body")), p.scope("body"));
    pf::affine(h, 1, p.scope(head)).square().mean()
}

fn trained() -> Parameters {
    let p = Parameters::with_seed(0);
    Solver::new(Sgd::new(0.1), &p).minimize(model(&p, "head"));
    p
}

#[test]
fn a_mistyped_scope_in_an_evaluation_is_an_error_but_a_new_model_beside_a_trained_one_is_not() {
    let p = trained();
    assert!(error_of(|| model(&p.eval(), "haed")).contains("the nearest is `head/affine/W`"));
    assert!(model(&p.transformed("W", |w, p| pf::svd_affine(w, 1, p)).eval(), "head").item().is_finite());
    assert!(model(&p.scope("other").eval(), "head").item().is_finite());
}

#[test]
fn an_average_without_eval_is_an_error_where_that_matters() {
    let (p, data) = (Parameters::new(), InMemory::new([Array::ones([4, 2])]).unwrap());
    let average = |p: &Parameters, rate| data.average(2, |[x]| pf::dropout(x, rate, p));
    assert!(average(&p, 0.5).unwrap_err().message().contains("`p.eval()`"));
    assert_eq!([average(&p.eval(), 0.5).unwrap(), average(&p, 0.0).unwrap()], [1.0, 1.0]);
    assert!(average(&p.fixed_statistics(), 0.5).is_ok() && p.is_training());
}

#[test]
fn a_save_that_would_spoil_a_file_is_refused() {
    let (p, folder) = (trained(), tempfile::tempdir().unwrap());
    assert!(p.scope("haed").save(folder.path().join("a")).unwrap_err().message().contains("no parameters"));
    assert!(p.save(folder.path().join("model.NNP")).unwrap_err().message().contains("safetensors"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_replacement_without_the_layers_own_scope_is_an_error() {
    let view = trained().with([("head/W", Variable::ones([3, 1]))]);
    assert!(error_of(|| model(&view, "head")).contains("`head/affine/W`"));
}

#[test]
fn a_filter_freezes_the_statistics_that_it_names() {
    for (frozen, moves) in [("/mean", [false, true]), ("/W", [true, true]), ("", [false, false])] {
        let p = trained();
        let before = p.snapshot();
        _ = model(&p.filter(move |name| name.ends_with(frozen)).frozen(), "head");
        let moved = |name| p.get(name).unwrap().value() != before.get(name).unwrap().value();
        assert_eq!(["body/bn/mean", "body/bn/var"].map(moved), moves, "{frozen}");
    }
}

#[test]
fn a_snapshot_computes_what_its_view_does() {
    let view = trained().eval().transformed("W", |w, _| w * 2.0);
    assert_eq!(model(&view.snapshot(), "head").item(), model(&view, "head").item());
}

#[test]
fn transforms_of_a_weight_and_of_a_bias_keep_their_parameters_apart() {
    let quantize = |w, p: &Parameters| pf::min_max_quantize(w, p);
    let p = Parameters::new().transformed("W", quantize).transformed("b", quantize);
    assert_eq!(pf::affine([[1.0, 2.0]], 3, &p).shape(), [1, 3]);
}

#[test]
fn a_fine_tuning_run_resumes_as_if_unbroken_though_it_adds_layers() {
    let (folder, pretrained) = (tempfile::tempdir().unwrap(), trained().arrays().unwrap());
    let run = |file: &str, steps| {
        let p = Parameters::with_seed(1);
        p.load_arrays_partial(pretrained.clone()).unwrap();
        let solver = Solver::new(Adam::new(0.1), &p);
        let checkpoint = Checkpoint::new().with("model", &p).with("solver", &solver);
        let mut training = Training::new(checkpoint, folder.path().join(file));
        training.resume().unwrap();
        let step = |step| {
            let loss = model(&p, if step < 3 { "early" } else { "late" });
            solver.minimize(&loss);
            Ok(loss.item())
        };
        assert_eq!(training.run(steps, step).unwrap(), Outcome::Finished);
        model(&p, "late").item()
    };
    run("broken", 2);
    assert_eq!(run("broken", 5), run("whole", 5));
}

#[test]
fn a_restart_with_another_learning_rate_uses_it() {
    let old = Solver::new(Sgd::new(0.4), Parameters::new());
    old.set_learning_rate(old.learning_rate() * 0.5);
    for (given, used) in [(0.4, 0.2), (0.1, 0.05)] {
        let new = Solver::new(Sgd::new(given), Parameters::new());
        new.load_arrays(old.arrays()).unwrap();
        assert_eq!(new.learning_rate(), used);
    }
}

#[test]
fn a_checkpoint_is_replaced_only_after_a_resume_or_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let training = || Training::new(Checkpoint::new(), folder.path().join("checkpoint"));
    assert!(training().run(7, |_| Ok(0.0)).is_ok());
    assert!(training().run(1, |_| Ok(0.0)).unwrap_err().message().contains("`resume`"));
    assert_eq!(training().resume().unwrap(), 7);
    assert!(training().overwrite().run(1, |_| Ok(0.0)).is_ok());
}

#[test]
fn a_checkpoint_that_does_not_fit_changes_nothing_and_one_that_fits_catches_a_mistyped_scope() {
    let (folder, old, new) = (tempfile::tempdir().unwrap(), trained(), Parameters::new());
    let path = folder.path().join("checkpoint");
    Checkpoint::new().with("model", &old).with("solver", &Solver::new(Adam::new(0.1), &old)).save(&path, 1).unwrap();
    assert!(
        Checkpoint::new().with("model", &new).with("solver", &Solver::new(Sgd::new(0.1), &new)).load(path).is_err()
    );
    assert!(new.is_empty());
    Checkpoint::new().with("model", &new).load(folder.path().join("checkpoint")).unwrap();
    assert!(error_of(|| model(&new, "haed")).contains("the nearest is `head/affine/W`"));
}

#[test]
fn a_partial_load_allows_new_layers_after_a_strict_one_and_what_is_unused_can_be_dropped() {
    let (p, values) = (Parameters::new(), trained().arrays().unwrap());
    p.load_arrays(values.clone()).unwrap();
    p.load_arrays_partial(values).unwrap();
    let loss = model(&p, "other");
    p.discard_unused();
    assert!(p.names().iter().all(|name| !name.starts_with("head")));
    assert_close(model(&p, "other"), loss);
}
