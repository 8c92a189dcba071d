use std::sync::{Arc, Mutex};

use nbla::prelude::*;
use nbla_core::{Function, List, Result, Spec, apply, forward_all, grad, grad_with, list, with_auto_forward};

use crate::edge_cases::assert_values;

/// The identity, which notes each time that it runs.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<String>>);

struct Logged(Log, char);

impl Log {
    pub fn note(&self, letter: char, x: &Variable) -> Variable {
        apply(Logged(self.clone(), letter), [x])
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Function for Logged {
    fn name(&self) -> &'static str {
        "logged"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        self.0.0.lock().unwrap().push(self.1);
        Ok(inputs)
    }

    fn backward(&self, gradients: List<Variable>, _: &nbla_core::Call) -> Result<List<Option<Variable>>> {
        Ok(list![Some(self.0.note(self.1.to_ascii_uppercase(), &gradients[0]))])
    }
}

#[test]
fn auto_forward_computes_before_the_call_returns() {
    let log = Log::default();
    let _unread = log.note('a', &Variable::new(1.0));
    assert_eq!(log.take(), "a");
}

#[test]
fn a_static_pass_runs_each_ancestor_once_in_the_order_built() {
    let (log, x) = (Log::default(), Variable::new(1.0));
    let [left, right, _unrelated] = with_auto_forward(false, || {
        let shared = log.note('a', &x);
        let (b, c) = (log.note('b', &shared), log.note('c', &shared));
        [c + &b, b * 3.0, log.note('d', &shared)]
    });
    assert_eq!(log.take(), "");
    for value in [2.0, 5.0] {
        x.set(value);
        forward_all([&left, &right]);
        assert_eq!((log.take(), left.item(), right.item()), ("abc".into(), 2.0 * value, 3.0 * value));
    }
}

#[test]
fn no_grad_and_detach_stop_gradients_and_do_not_change_when_values_are_computed() {
    let x = Variable::new(2.0).with_grad();
    let stopped = || [no_grad(|| &x * 3.0), (&x * 3.0).detach()];
    for y in stopped() {
        assert_eq!((y.item(), y.need_grad()), (6.0, false));
    }
    let deferred = with_auto_forward(false, stopped);
    x.set(5.0);
    for y in deferred {
        assert!(y.try_value().is_err() && !y.need_grad());
        y.forward();
        assert_eq!(y.item(), 15.0);
    }
}

#[test]
fn an_intermediate_keeps_its_gradient_only_on_request() {
    let x = Variable::new(3.0).with_grad();
    let (kept, other) = ((&x * 2.0).with_grad(), &x * 1.0);
    (&kept * &other).backward();
    assert_eq!((kept.grad().unwrap().item(), x.grad().unwrap().item()), (3.0, 12.0));
    assert!(other.grad().is_none());
}

#[test]
fn grad_goes_to_any_order_in_both_modes_and_touches_nothing() {
    for eager in [true, false] {
        let x = Variable::new(0.5).with_grad();
        let mut derivatives = vec![with_auto_forward(eager, || x.sin())];
        for order in 0..4 {
            derivatives.extend(with_auto_forward(eager, || grad(&derivatives[order], [&x])));
        }
        if !eager {
            forward_all(&derivatives);
        }
        let (sin, cos) = 0.5f32.sin_cos();
        derivatives
            .iter()
            .zip([sin, cos, -sin, -cos, sin])
            .for_each(|(y, expected)| assert_values(&y.value(), &[expected]));
        assert!(x.grad().is_none());
        derivatives[0].backward();
        assert_values(&x.grad().unwrap().value(), &[cos]);
    }
}

#[test]
fn grad_computes_only_the_paths_asked_for() {
    let (log, [x, w]) = (Log::default(), [2.0, 3.0].map(|value| Variable::new(value).with_grad()));
    let y = log.note('x', &x) * log.note('w', &w);
    assert_eq!(grad(&y, [&x])[0].item(), 3.0);
    assert_eq!(log.take(), "xwX");
}

#[test]
fn grad_refuses_an_input_that_is_unmarked_or_unreached() {
    let (x, unmarked) = (Variable::new(2.0).with_grad(), Variable::new(3.0));
    let seeds = [(&x * &unmarked, Variable::new(1.0))];
    for (input, expected) in [(unmarked, "with_grad"), (Variable::new(1.0).with_grad(), "depends on input 0")] {
        assert!(grad_with(&seeds, &[input]).unwrap_err().to_string().contains(expected));
    }
}

#[test]
fn a_step_of_learning_can_be_differentiated_through_a_view() {
    // The loss is w² before and after w becomes w - 0.1 (2 w), so its gradient is 2 (0.8)² w.
    let p = Parameters::new();
    let loss = |p: &Parameters| p.get_or_create("w", &[], &Initializer::ONE, true).unwrap().square();
    let (before, w) = (loss(&p), p.get("w").unwrap());
    let [slope] = grad(&before, [&w]);
    loss(&p.with([("w", &w - 0.1 * slope)])).backward();
    assert_values(&w.grad().unwrap().value(), &[1.28]);
}

#[test]
fn running_statistics_move_only_in_plain_training() {
    for eager in [true, false] {
        let p = Parameters::new();
        let step = |[x]: [Variable; 1]| {
            let unmoved = no_grad(|| pf::batch_normalization(&x, &p));
            let [a, b, c] = [p.fixed_statistics(), p.frozen(), p.eval()].map(|p| pf::batch_normalization(&x, p));
            [unmoved, a, b, c, pf::batch_normalization(&x, &p)]
        };
        let outputs = Step::new(step).auto_forward(eager).run([[[100.0], [300.0]]]);
        assert_eq!(outputs.map(|y| y.slice((0, 0)).item().round()), [-1.0, -1.0, -1.0, 100.0, -1.0]);
        assert_values(&p.get("bn/mean").unwrap().value(), &[20.0]);
    }
}

#[test]
fn handles_can_be_shared_between_threads() {
    let (p, x) = (Parameters::new(), Variable::ones([1, 2]));
    let solver = Solver::new(Sgd::new(0.5), &p);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..50).for_each(|_| solver.minimize(pf::affine(&x, 1, &p).sum())));
        }
    });
    assert_eq!(p.get("affine/b").unwrap().item(), -100.0);
}

#[test]
fn variables_of_an_iterator_add_up() {
    let x = Variable::new([1.0, 2.0]).with_grad();
    let total: Variable = (1..=3).map(|factor| &x * f64::from(factor)).sum();
    assert_eq!(grad(total, [&x])[0].to_vec::<f32>(), [6.0, 6.0]);
    assert_eq!(no_grad(|| [&x, &x].into_iter().sum::<Variable>()).to_vec::<f32>(), [2.0, 4.0]);
    assert_eq!(std::iter::empty::<&Variable>().sum::<Variable>().item(), 0.0);
}
