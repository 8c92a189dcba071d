use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use nbla::prelude::*;
use nbla_core::primitives::map;
use nbla_core::{
    Call, Function, List, Result, Spec, apply, auto_forward, formula, is_grad_enabled, list, with_auto_forward,
};
use rayon::prelude::*;

use super::check;

/// Builds a result with auto-forward on or off, and computes it.
fn computed(eager: bool, build: impl FnOnce() -> Variable) -> Variable {
    let y = with_auto_forward(eager, build);
    if !eager {
        y.forward();
    }
    y
}

fn gradient(x: &Variable) -> f64 {
    x.grad().unwrap().item()
}

#[test]
fn a_variable_used_twice_gets_both_gradients() {
    check([[2.0, -3.0].into()], |[x]| x * x * x, &[8.0, -27.0], [&[12.0, 27.0]]);
    let reused = |[x]: [&Variable; 1]| {
        let h = x * x;
        &h * &h + h
    };
    check([3.0.into()], reused, &[90.0], [&[114.0]]);
}

#[test]
fn two_losses_share_a_graph_only_if_it_is_retained() {
    for eager in [true, false] {
        let x = Variable::new(3.0).with_grad();
        let h = with_auto_forward(eager, || &x * &x);
        let [first, second] = [2.0, 5.0].map(|factor| computed(eager, || &h * factor));
        first.backward_retaining();
        assert_eq!(gradient(&x), 12.0);
        second.backward();
        assert_eq!(gradient(&x), 42.0);
        assert!(first.try_backward().unwrap_err().to_string().contains("backward_retaining"));
        assert_eq!(gradient(&x), 42.0);
    }
}

#[test]
fn a_million_nodes_are_walked_and_dropped_on_a_small_stack() {
    let run = || {
        for (eager, backward) in [(true, true), (true, false), (false, true), (false, false)] {
            let x = Variable::new(0.0).with_grad();
            let y = with_auto_forward(eager, || (0..1_000_000).fold(x.clone(), |y, _| y + 1.0));
            if backward {
                let y = computed(eager, || y);
                y.backward();
                assert_eq!((y.item(), gradient(&x)), (1e6, 1.0));
            }
        }
    };
    thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn exponentially_many_paths_are_walked_once() {
    check([1.0.into()], |[x]| (0..64).fold(x.clone(), |y, _| 0.5 * &y + 0.5 * &y), &[1.0], [&[1.0]]);
}

#[test]
fn a_broadcast_gradient_is_summed() {
    let inputs = [[[1.0], [2.0]].into(), [[10.0, 20.0, 30.0]].into()];
    check(inputs, |[a, b]| a * b, &[10.0, 20.0, 30.0, 20.0, 40.0, 60.0], [&[60.0, 60.0], &[3.0; 3]]);
}

/// A user's product, which says nothing of what it saves.
struct Product;

impl Function for Product {
    fn name(&self) -> &'static str {
        "product"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![Spec::broadcast(inputs)?])
    }

    fn forward(&self, mut inputs: List<Array>) -> Result<List<Array>> {
        Ok(map(formula!(|[a, b]| [a * b]), [inputs.remove(0), inputs.remove(0)]).into_iter().collect())
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        Ok([1, 0].into_iter().map(|other| Some(&gradients[0] * call.input(other))).collect())
    }
}

#[test]
fn a_value_that_needs_no_gradient_is_kept_for_the_one_that_does() {
    let k = || Variable::new([3.0, 4.0]) + 1.0;
    check([[1.0, 1.0].into()], |[w]| k() * w, &[4.0, 5.0], [&[4.0, 5.0]]);
    check([[1.0, 1.0].into()], |[w]| apply(Product, [k(), w.clone()]), &[4.0, 5.0], [&[4.0, 5.0]]);
}

#[test]
fn changing_an_input_after_forward_leaves_the_gradient_alone() {
    for eager in [true, false] {
        let x = Variable::new(3.0).with_grad();
        let y = computed(eager, || &x * &x);
        x.set(5.0);
        y.backward();
        assert_eq!(gradient(&x), 6.0);
    }
}

#[test]
fn detaching_stops_one_use_only() {
    let function = |[x]: [&Variable; 1]| {
        let h = x * x;
        let y = h.detach() * &h;
        assert!(h.need_grad());
        y
    };
    check([3.0.into()], function, &[81.0], [&[54.0]]);
}

#[test]
fn threads_get_exact_gradients_and_keep_their_own_modes() {
    let shared = Variable::new(3.0).with_grad();
    let work = |worker: usize| {
        let own = Variable::new(worker as f64).with_grad();
        for round in 0..1000 {
            if worker == 0 {
                with_auto_forward(false, || no_grad(|| assert!(!auto_forward() && !is_grad_enabled())));
            } else if worker == 1 && round % 100 == 0 {
                let unwind = || with_auto_forward(false, || no_grad(|| std::panic::resume_unwind(Box::new(()))));
                assert!(catch_unwind(AssertUnwindSafe(unwind)).is_err());
            }
            assert!(auto_forward() && is_grad_enabled());
            (&own * &own + &shared * &shared).backward();
        }
        assert_eq!(gradient(&own), 2000.0 * worker as f64);
    };
    thread::scope(|scope| (0..4).for_each(|worker| drop(scope.spawn(move || work(worker)))));
    (0..4).into_par_iter().for_each(work);
    assert_eq!(gradient(&shared), 8.0 * 6000.0);
}

#[test]
fn a_scope_does_not_leak_into_a_task_that_its_thread_steals() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let large = Variable::ones([1 << 18]);
    let task = |_| {
        assert!(is_grad_enabled());
        assert_eq!(no_grad(|| (&large * 2.0).sum()).item(), f64::from(1 << 19));
    };
    pool.install(|| (0..64).into_par_iter().with_max_len(1).for_each(task));
}

#[test]
fn weight_decay_leaves_a_parameter_without_a_gradient_alone() {
    for eager in [true, false] {
        let p = Parameters::new();
        let solver = Solver::new(Sgd::new(0.1), &p).weight_decay(0.5);
        let weight = |p: &Parameters, name| p.get_or_create(name, &[], &Initializer::ONE, true).unwrap();
        let step = |[x]: [Variable; 1]| {
            solver.minimize(&(x * weight(&p.frozen(), "frozen") * weight(&p, "free")));
            []
        };
        Step::new(step).auto_forward(eager).run([2.0]);
        assert_eq!((weight(&p, "frozen").item(), weight(&p, "free").item()), (1.0, 0.75));
    }
}
