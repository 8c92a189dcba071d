use std::thread;

use nbla::prelude::*;
use nbla_core::{auto_forward, random, set_auto_forward, set_threads, threads, with_auto_forward};

use crate::alone;

#[test]
fn the_global_mode_reaches_every_thread_and_a_scope_overrides_it() {
    let _alone = alone();
    set_auto_forward(false);
    let seen = (thread::spawn(auto_forward).join().unwrap(), with_auto_forward(true, auto_forward), auto_forward());
    set_auto_forward(true);
    assert_eq!(seen, (false, true, false));
}

/// A few steps of a network that is large enough for every kernel to be shared out.
fn trained(p: &Parameters, solver: &Solver, steps: usize) -> Vec<(String, Vec<u8>)> {
    for _ in 0..steps {
        let h = pf::convolution(Variable::randn([32, 3, 20, 20]), 16, [3, 3], p.scope("first"));
        let h = pf::batch_normalization(h, p).relu().max_pooling([2, 2]);
        let h = pf::deconvolution(pf::dropout(h, 0.2, p), 8, [2, 2], p).tanh();
        let h = pf::lstm(h.reshape([32, 8, 100]).swap_axes(0, 1), None, None, 24, p).0.swap_axes(0, 1);
        let h = pf::affine(pf::affine(h, 128, p.scope("hidden")).relu(), 10, p.scope("output"));
        solver.minimize(h.softmax_cross_entropy(Array::from_fn([32], |index| index as i32 % 10)).mean());
    }
    let mut arrays = p.arrays().unwrap();
    arrays.sort_by(|a, b| a.0.cmp(&b.0));
    arrays.into_iter().map(|(name, array)| (name, array.to_bytes().into_owned())).collect()
}

fn start() -> (Parameters, Solver) {
    let p = Parameters::new();
    (p.clone(), Solver::new(Adam::default(), p).clip_by_global_norm(0.5))
}

#[test]
fn one_seed_gives_the_same_bits_at_any_thread_count() {
    let (_alone, before) = (alone(), threads());
    let [one, two, seven] = [1, 2, 7].map(|count| {
        set_threads(count);
        assert_eq!(threads(), count);
        random::seed(3);
        let (p, solver) = start();
        trained(&p, &solver, 3)
    });
    set_threads(before);
    assert!(one == two && one == seven);
}

#[test]
fn a_run_restored_before_its_model_is_built_goes_on_with_the_same_bits() {
    let _alone = alone();
    let ((p, solver), (restored, resumed)) = (start(), start());
    trained(&p, &solver, 2);
    let as_stored = |arrays: Vec<(String, Array)>| arrays.into_iter().map(|(name, array)| (name, array.contiguous()));
    restored.load_arrays(as_stored(p.arrays().unwrap())).unwrap();
    resumed.load_arrays(as_stored(solver.arrays())).unwrap();
    let (state, unbroken) = (random::state(), trained(&p, &solver, 2));
    random::set_state(state);
    assert!(trained(&restored, &resumed, 2) == unbroken);
}
