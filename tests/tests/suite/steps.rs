use std::cell::Cell;

use nbla::prelude::*;
use nbla_core::random;

use crate::engine::Log;

fn weight(p: &Parameters, name: &str) -> Variable {
    p.get_or_create(name, &[], &Initializer::ONE, true).unwrap()
}

#[test]
fn a_static_step_is_built_once_for_each_set_of_shapes() {
    for (eager, expected) in [(true, 4), (false, 2)] {
        let calls = Cell::new(0);
        let body = |[x]: [Variable; 1]| {
            calls.set(calls.get() + 1);
            [x.sum()]
        };
        let mut step = Step::new(body).auto_forward(eager);
        for (size, value) in [(2, 1.0), (3, 2.0), (2, 3.0), (3, 4.0)] {
            assert_eq!(step.run([Array::full([size], value)])[0].item(), size as f64 * value);
        }
        assert_eq!(calls.get(), expected);
    }
}

#[test]
fn each_node_runs_once_and_a_later_phase_sees_updated_weights() {
    for eager in [true, false] {
        let (p, log) = (Parameters::new(), Log::default());
        let [generator, critic] = ["g", "d"].map(|scope| Solver::new(Sgd::new(0.5), p.scope(scope)));
        let body = |[z]: [Variable; 1]| {
            let fake = log.note('g', &(z * weight(&p, "g/w")));
            critic.minimize(&(fake.detach() * weight(&p, "d/w")));
            let loss = fake * weight(&p.frozen(), "d/w");
            generator.minimize(&loss);
            [loss]
        };
        let mut step = Step::new(body).auto_forward(eager);
        // By hand: d = 1 - 0.5 (4 g), the loss is 4 g d, and then g = g - 0.5 (4 d).
        for (loss, d, g) in [(-4.0, -1.0, 3.0), (-84.0, -7.0, 17.0)] {
            let [found] = step.run([4.0]);
            assert_eq!((found.item(), weight(&p, "d/w").item(), weight(&p, "g/w").item()), (loss, d, g));
            assert_eq!(log.take(), "gG");
        }
    }
}

#[test]
fn an_update_between_a_function_and_its_derivative_does_not_reach_the_derivative() {
    for eager in [true, false] {
        let p = Parameters::new();
        let [first, second] = ["a", "b"].map(|scope| Solver::new(Sgd::new(1.0), p.scope(scope)));
        let body = |[x]: [Variable; 1]| {
            let product = weight(&p, "a/w") * weight(&p, "b/w");
            first.minimize(&(x * weight(&p, "a/w")));
            second.minimize(&product);
            []
        };
        Step::new(body).auto_forward(eager).run([5.0]);
        assert_eq!((weight(&p, "a/w").item(), weight(&p, "b/w").item()), (-4.0, 0.0));
    }
}

#[test]
fn updates_by_hand_rates_and_averages_are_replayed() {
    for eager in [true, false] {
        let (p, average) = (Parameters::new(), Parameters::new());
        let solver = Solver::new(Sgd::new(1.0), &p).schedule(Schedule::exponential(0.5, 1));
        let body = |[x]: [Variable; 1]| {
            (weight(&p, "w") * 100.0).backward();
            solver.zero_grad();
            (x * weight(&p, "w")).backward();
            solver.update();
            average.blend(&p, 0.5).unwrap();
            []
        };
        let mut step = Step::new(body).auto_forward(eager);
        step.run([2.0]);
        solver.set_learning_rate(4.0);
        step.run([2.0]);
        assert_eq!((weight(&p, "w").item(), weight(&average, "w").item()), (-5.0, -3.0));
    }
}

#[test]
fn a_step_that_fails_updates_nothing_and_can_run_again() {
    for eager in [true, false] {
        let p = Parameters::new();
        let solver = Solver::new(Sgd::new(1.0), &p);
        let body = |[x, labels]: [Variable; 2]| {
            solver.minimize(pf::affine(x, 3, &p).softmax_cross_entropy(labels).mean());
            []
        };
        let mut step = Step::new(body).auto_forward(eager);
        assert!(step.try_run([Array::ones([1, 2]), Array::from([3])]).is_err());
        step.run([Array::ones([1, 2]), Array::from([2])]);
        assert_eq!(solver.updates(), 1);
    }
}

#[test]
fn both_modes_train_a_network_alike() {
    let losses = |eager| {
        let p = Parameters::new();
        let solver = Solver::new(Adam::new(0.03), &p);
        let body = |[x, labels]: [Variable; 2]| {
            let h = pf::batch_normalization(pf::convolution(x, 4, [3, 3], &p), &p).relu().max_pooling([2, 2]);
            let loss = pf::affine(pf::dropout(h, 0.1, &p), 2, &p).softmax_cross_entropy(labels).mean();
            solver.minimize(&loss);
            [loss]
        };
        let (mut step, x) = (Step::new(body).auto_forward(eager), Variable::randn([4, 1, 6, 6]).value());
        (0..20).map(|_| step.run([x.clone(), Array::from([0, 1, 1, 0])])[0].item()).collect::<Vec<_>>()
    };
    let [eager, replayed] = [true, false].map(|eager| random::with_seed(1, || losses(eager)));
    assert!(eager[19] < eager[0] / 2.0, "{eager:?}");
    assert!(eager.iter().zip(&replayed).all(|(a, b)| (a - b).abs() < 1e-4), "{eager:?} {replayed:?}");
}
