use nbla_core::{Array, DType, List, Variable, basic};
use nbla_parametric::solver::*;
use nbla_parametric::{Initializer, Parameters};
use serde_json::json;

fn weight(parameters: &Parameters, name: &str, initial: &[f32]) -> Variable {
    parameters.get_or_create(name, &[initial.len()], &Array::from(initial).into(), true).unwrap()
}

fn assert_near(variable: &Variable, expected: &[f32]) {
    let found = variable.to_vec::<f32>();
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?} is not {expected:?}");
}

/// The weight that starts at 1, after an update for each gradient.
fn trained(solver: impl FnOnce(&Parameters) -> Solver, gradients: &[f64]) -> Variable {
    let parameters = Parameters::new();
    let solver = solver(&parameters);
    let w = weight(&parameters, "w", &[1.0]);
    gradients.iter().for_each(|&gradient| solver.minimize(&(&w * gradient)));
    w
}

#[test]
fn rules_follow_their_formulas() {
    assert_near(&trained(|p| Solver::new(Sgd::new(0.1), p).weight_decay(0.5), &[2.0]), &[0.75]);
    assert_near(&trained(|p| Solver::new(Momentum::new(0.1).momentum(0.5), p), &[2.0, 1.0]), &[0.6]);
    assert_near(&trained(|p| Solver::new(Nesterov::new(0.1).momentum(0.5), p), &[2.0, 1.0]), &[0.5]);
    assert_near(&trained(|p| Solver::new(Adam::new(0.1), p), &[3.0, 3.0]), &[0.8]);
    assert_near(&trained(|p| Solver::new(AdamW::new(0.1), p).weight_decay(0.5), &[3.0]), &[0.85]);
    assert_near(&trained(|p| Solver::new(Lion::new(0.1), p).weight_decay(0.5), &[-3.0]), &[1.05]);
}

#[test]
fn the_upper_bound_of_amsbound_closes_as_its_paper_says() {
    // The mean is the gradient, and each step size is at its upper bound, 0.1 (1 + 1 / t).
    let rule = AmsBound::new(100.0).beta1(0.0).gamma(1.0);
    assert_near(&trained(|p| Solver::new(rule, p), &[1.0, 1.0]), &[1.0 - 0.2 - 0.15]);
}

#[test]
fn every_solver_descends_and_resumes_with_the_same_bits() {
    let run = |solver: &Solver, parameters: &Parameters, steps| {
        for _ in 0..steps {
            let (b, a) = (weight(parameters, "b", &[3.0]), weight(parameters, "a", &[-2.0]));
            solver.minimize(&(&a * &a + &b * &b));
        }
    };
    for name in Solver::names() {
        let start = || {
            let parameters = Parameters::new();
            let solver = Solver::by_name(name, &json!({"lr": 0.1}), Some(1e-3), &parameters).unwrap();
            (solver.schedule(Schedule::cosine(9)).clip_by_global_norm(5.0), parameters)
        };
        let ((solver, parameters), (resumed, restored)) = (start(), start());
        run(&solver, &parameters, 3);
        resumed.load_arrays(solver.arrays()).unwrap();
        restored.load_arrays(parameters.arrays().unwrap()).unwrap();
        run(&solver, &parameters, 3);
        run(&resumed, &restored, 3);
        let value = |parameters: &Parameters| parameters.get("b").unwrap().item();
        assert_eq!(value(&parameters), value(&restored), "{name}");
        assert!(value(&parameters).abs() < 3.0, "{name}");
    }
}

#[test]
fn state_of_another_rule_or_shape_is_refused() {
    let (parameters, other) = (Parameters::new(), Parameters::new());
    let (solver, same_rule) = (Solver::new(Adam::default(), &parameters), Solver::new(Adam::default(), &other));
    solver.minimize(weight(&parameters, "w", &[1.0]));
    let error = Solver::new(Momentum::default(), &other).load_arrays(solver.arrays()).unwrap_err();
    assert!(error.to_string().contains("not state of a Momentum solver"));
    assert!(same_rule.load_arrays(solver.arrays().into_iter().filter(|(name, _)| !name.ends_with("mean"))).is_err());
    same_rule.load_arrays(solver.arrays()).unwrap();
    weight(&other, "w", &[1.0, 2.0]).set_grad(Array::from([1.0, 1.0]));
    assert!(same_rule.try_update().unwrap_err().to_string().contains("restored state"));
}

#[test]
fn minimize_touches_only_its_own_parameters() {
    let parameters = Parameters::new();
    let solver = Solver::new(Sgd::new(1.0), parameters.scope("own"));
    let (own, other) = (weight(&parameters, "own/w", &[1.0]), weight(&parameters, "other/w", &[2.0]));
    solver.minimize(&(&own * &other));
    assert_eq!((own.item(), other.item()), (-1.0, 2.0));
    assert!(own.grad().is_none() && other.grad().is_none());
    assert!(solver.try_minimize(&(&other * 2.0)).unwrap_err().to_string().contains("depends on none"));
}

#[test]
fn update_consumes_gradients_and_skips_parameters_that_have_none() {
    let parameters = Parameters::new();
    let solver = Solver::new(Sgd::new(1.0), &parameters).weight_decay(0.5);
    let (used, idle) = (weight(&parameters, "used", &[1.0]), weight(&parameters, "idle", &[1.0]));
    (&used * 2.0).backward();
    solver.update();
    assert_eq!((used.item(), idle.item()), (-1.5, 1.0));
    assert!(solver.try_update().unwrap_err().to_string().contains("backward"));
    (&used * 2.0).backward();
    solver.zero_grad();
    assert!(solver.try_update().is_err());
}

#[test]
fn clipping_limits_each_norm_or_the_joint_one() {
    type Clip = fn(Solver, f64) -> Solver;
    let rows: [(Clip, f64, _, _); 3] = [
        (Solver::clip_by_norm, 10.0, [-3.0, -4.0], [-10.0]),
        (Solver::clip_by_global_norm, 6.5, [-1.5, -2.0], [-6.0]),
        (Solver::clip_by_global_norm, 20.0, [-3.0, -4.0], [-12.0]),
    ];
    for (clip, limit, expected_a, expected_b) in rows {
        let parameters = Parameters::new();
        let (a, b) = (weight(&parameters, "a", &[0.0, 0.0]), weight(&parameters, "b", &[0.0]));
        a.set_grad(Array::from([3.0, 4.0]));
        b.set_grad(Array::from([12.0]));
        clip(Solver::new(Sgd::new(1.0), &parameters), limit).update();
        assert_near(&a, &expected_a);
        assert_near(&b, &expected_b);
    }
}

#[test]
fn schedules_follow_their_formulas() {
    let rows = [
        (Schedule::polynomial(4, 2.0), [1.0, 0.25, 0.0]),
        (Schedule::cosine(4), [1.0, 0.5, 0.0]),
        (Schedule::exponential(0.5, 2), [1.0, 0.5, 0.125]),
        (Schedule::step(0.1, [2, 5]), [1.0, 0.1, 0.01]),
        (Schedule::exponential(0.5, 2).linear_warmup(4), [0.25, 0.375, 0.125]),
    ];
    for (schedule, expected) in rows {
        for (updates, expected) in [0, 2, 7].into_iter().zip(expected) {
            assert!((schedule.factor(updates) - expected).abs() < 1e-12);
        }
    }
    let halving = |p: &Parameters| Solver::new(Sgd::new(0.4), p).schedule(Schedule::exponential(0.5, 1));
    assert_near(&trained(halving, &[1.0, 1.0]), &[0.4]);
}

#[test]
fn decaying_moments_reach_zero_without_becoming_subnormal() {
    let parameters = Parameters::new();
    let solver = Solver::new(Adam::new(1e-3).beta1(0.5).beta2(0.5), &parameters);
    let w = weight(&parameters, "w", &[1.0]);
    solver.minimize(&(&w * 1.0));
    let moments = || solver.arrays().into_iter().filter(|(_, array)| array.dtype() == DType::F32);
    for _ in 0..160 {
        solver.minimize(&(&w * 0.0));
        assert!(moments().all(|(_, moment)| !moment.to_vec::<f32>()[0].is_subnormal()));
    }
    assert_eq!(moments().map(|(_, moment)| moment.item()).collect::<Vec<_>>(), [0.0, 0.0]);
}

#[test]
fn half_precision_parameters_have_f32_moments() {
    let parameters = Parameters::new().with_dtype(DType::F16);
    let w = parameters.get_or_create("w", &[], &Initializer::ONE, true).unwrap();
    Solver::new(Adam::new(0.5), &parameters).minimize(&(&w * 1e-3));
    assert_eq!(w.dtype(), DType::F16);
    assert!((w.item() - 0.5).abs() < 1e-3);
}

#[test]
fn senseless_options_are_errors() {
    let parameters = Parameters::new();
    let w = weight(&parameters, "w", &[1.0]);
    let solvers = [
        (Solver::new(Adam::new(f64::NAN), &parameters), "learning rate"),
        (Solver::new(Adam::default().beta2(1.0), &parameters), "beta2"),
        (Solver::new(Adam::default(), &parameters).clip_by_norm(0.0), "limit"),
        (Solver::new(Adam::default(), parameters.scope("typo")), "typo"),
    ];
    for (solver, expected) in solvers {
        assert!(solver.try_minimize(&(&w * 2.0)).unwrap_err().to_string().contains(expected));
    }
    assert_eq!(w.item(), 1.0);
    assert!(Solver::by_name("Adam", &json!({"beta3": 0.5}), None, &parameters).is_err());
    assert!(Solver::by_name("Eve", &json!({}), None, &parameters).is_err());
}

#[test]
fn an_update_that_runs_out_of_memory_loses_nothing() {
    /// Momentum, which asks for an impossible array after its work whenever the learning rate is 2.
    struct Greedy;

    impl Rule for Greedy {
        fn name(&self) -> &'static str {
            "Greedy"
        }

        fn learning_rate(&self) -> f64 {
            1.0
        }

        fn moments(&self) -> &'static [&'static str] {
            &["velocity"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            let weight = Momentum::new(1.0).momentum(0.5).update(update, weight, gradient, moments);
            if update.learning_rate == 2.0 { Array::zeros([1 << 58]).contiguous() } else { weight }
        }
    }

    let parameters = Parameters::new();
    let (w, solver) = (weight(&parameters, "w", &[8.0; 100]), Solver::new(Greedy, &parameters));
    solver.minimize(basic::sum(&w * 2.0, &[0], false));
    solver.set_learning_rate(2.0);
    // Copies, so that the solver has the last handles.
    let state = || Vec::from_iter(solver.arrays().into_iter().map(|(name, array)| (name, array.to_bytes().to_vec())));
    let before = state();
    w.set_grad(Array::ones([100]));
    assert!(solver.try_update().unwrap_err().message().contains("out of memory"));
    assert_eq!((w.to_vec::<f32>(), state()), (vec![6.0; 100], before));
    solver.set_learning_rate(1.0);
    solver.update();
    assert_eq!(w.to_vec::<f32>(), [4.0; 100]);
}

#[test]
fn a_rule_of_one_pass_writes_over_the_weight() {
    let parameters = Parameters::new();
    let (w, solver) = (weight(&parameters, "w", &[1.0; 100]), Solver::new(Adam::new(0.1), &parameters));
    let address = |_| {
        w.set_grad(Array::ones([100]));
        solver.update();
        w.value().to_bytes().as_ptr()
    };
    let [first, second, third] = [(); 3].map(address);
    assert!(first == second && second == third);
}
