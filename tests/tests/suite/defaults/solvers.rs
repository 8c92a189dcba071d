use nbla::assert_close;
use nbla::prelude::*;

use super::{assert_error, weight};

#[test]
fn groups_have_their_own_settings_and_are_clipped_together() {
    let (p, other) = (Parameters::new(), Parameters::new());
    let (a, b) = (weight(&p, "a/w", 0.0), weight(&other, "a/w", 0.0));
    let solver = Solver::new(Sgd::new(1.0), &p).group(Group::new(&other)).clip_by_global_norm(1.0);
    assert_eq!(solver.gradient_norm(), None);
    solver.minimize(&a * 3.0 + &b * 4.0);
    assert_close(f::stack([&a, &b], 0), [-0.6, -0.8]);
    assert_eq!(solver.gradient_norm(), Some(5.0));

    let p = Parameters::new();
    let solver = (Solver::new(Sgd::new(0.5), &p).weight_decay(1.0))
        .group(Group::new(p.scope("slow")).learning_rate(0.125))
        .group(Group::new(p.filter(|name| name.ends_with("/b"))).weight_decay(0.0));
    let weights = ["fast/w", "fast/b", "slow/w", "slow/b"].map(|name| weight(&p, name, 1.0));
    solver.set_learning_rate(1.0);
    solver.minimize(weights.iter().sum::<Variable>());
    assert_close(f::stack(weights, 0), [-1.0, 0.0, 0.5, 0.75]);
}

#[test]
fn a_solver_with_groups_resumes_to_the_same_bits() {
    let start = || {
        let trees = [0, 1].map(Parameters::with_seed);
        let solver = Solver::new(Adam::new(0.1), &trees[0]).group(Group::new(&trees[1]).learning_rate(0.01));
        (trees.each_ref().map(|p| weight(p, "w", 1.0)), solver)
    };
    let step = |([a, b], solver): &([Variable; 2], Solver)| {
        solver.minimize(a * a + b * b * b);
        [a.item(), b.item()]
    };
    let (unbroken, resumed) = (start(), start());
    resumed.0.iter().zip(step(&unbroken)).for_each(|(w, value)| w.set(value));
    resumed.1.load_arrays(unbroken.1.arrays()).unwrap();
    assert_eq!(step(&resumed), step(&unbroken));
}

#[test]
fn clipping_holds_where_squares_overflow_or_vanish() {
    for (scale, limit) in [(1e19, 1.0), (5e37, 1e-3), (1e-25, 1e-26)] {
        for global in [true, false] {
            let p = Parameters::new();
            let (w, solver) = (weight(&p, "w", [0.0, 0.0]), Solver::new(Sgd::new(1.0), &p));
            let solver = if global { solver.clip_by_global_norm(limit) } else { solver.clip_by_norm(limit) };
            solver.minimize((&w * Variable::new([3.0 * scale, 4.0 * scale])).sum());
            assert_close(&(w / limit), [-0.6, -0.8]);
            assert!(solver.gradient_norm().is_none_or(|norm| (norm / scale - 5.0).abs() < 1e-5));
        }
    }
}

#[test]
fn minimize_refuses_a_gradient_that_backward_has_left() {
    let p = Parameters::new();
    let (w, solver) = (weight(&p, "w", 0.0), Solver::new(Sgd::new(1.0), &p));
    (&w * 10.0).backward();
    let loss = &w * 1.0;
    ["`update`", "`zero_grad`"].into_iter().for_each(|words| assert_error(words, solver.try_minimize(&loss)));
    solver.zero_grad();
    solver.minimize(&loss);
    assert_eq!(w.item(), -1.0);
}

#[test]
fn half_width_parameters_follow_f32_ones() {
    let run = |dtype| {
        let (p, average) = (Parameters::new().with_dtype(dtype), Parameters::new());
        let (w, solver) = (weight(&p, "w", [1.0, 1.0]), Solver::new(Adam::new(1e-4), &p));
        for _ in 0..1000 {
            average.blend(&p, 1e-3).unwrap();
            solver.minimize(w.square().sum());
        }
        let trained = [w.slice(0).item(), average.get("w").unwrap().slice(0).item()];
        // A value that is set counts, and not the master copy.
        w.set(Array::from([0.5, 0.25]).cast(dtype));
        solver.minimize(w.square().sum());
        assert!((w.slice(1).item() - 0.25).abs() < 2e-3);
        trained
    };
    let expected = run(DType::F32);
    assert!(expected[0] < 0.91 && expected[1] < 0.97);
    for dtype in [DType::BF16, DType::F16] {
        let found = run(dtype);
        assert!((0..2).all(|at| (found[at] - expected[at]).abs() < 3e-3), "{dtype}: {found:?}, not {expected:?}");
    }
}
