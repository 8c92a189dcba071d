use nbla::prelude::*;
use nbla_core::{catch, check_gradients, random, recompute, recompute_all};
use nbla_tests::{Mode, Tolerance};

use crate::engine::Log;

/// Random functions, shared weights, state that is read after it moves, and a detached path.
fn block(x: &Variable, p: &Parameters) -> Variable {
    let h = pf::batch_normalization(pf::affine(x, 4, p), p).tanh();
    let h = pf::batch_normalization(pf::dropout(h, 0.3, p) * Variable::rand([5, 4]), p);
    pf::batch_normalization(pf::affine(&h, 4, p), p.eval()) + x * h.detach()
}

#[test]
fn values_gradients_and_statistics_are_those_of_the_plain_graph() {
    let run = |mode: Mode, checkpoints: bool| {
        let (p, x) = (Parameters::new(), Variable::new(Variable::randn([5, 4]).value()).with_grad());
        let seed = x.value();
        let layer = |h: Variable, name| match checkpoints {
            true => recompute(|| block(&recompute(|| h.sin()), &p.scope(name))),
            false => block(&h.sin(), &p.scope(name)),
        };
        let outputs =
            mode.run(|| Ok(vec![["a", "b", "a"].into_iter().fold(&x * 2.0, layer)]), |_, _| Some(seed.clone()));
        let learned = p.iter().map(|(_, variable)| variable.grad().unwrap_or(variable).value());
        outputs.unwrap().into_iter().chain(x.grad().map(Array::from)).chain(learned).collect::<Vec<_>>()
    };
    let expected = random::with_seed(0, || run(Mode::Eager, false));
    for mode in Mode::ALL {
        for (found, expected) in random::with_seed(0, || run(mode, true)).iter().zip(&expected) {
            Tolerance { atol: 1e-4, rtol: 1e-4 }.compare(&format!("{mode:?}"), found, expected).unwrap();
        }
    }
}

#[test]
fn the_body_runs_once_more_in_backward() {
    for mode in Mode::ALL {
        let (log, x) = (Log::default(), Variable::new(1.0).with_grad());
        mode.run(|| Ok(vec![recompute(|| log.note('a', &x))]), |_, _| Some(1.0.into())).unwrap();
        assert_eq!(log.take(), "aaA");
    }
}

#[test]
fn several_results_have_first_and_second_derivatives() {
    let function = |x: &[Variable]| {
        let normalized = || f::batch_normalization(&x[0] * &x[1], None, None, None, None);
        recompute_all(|| [normalized(), x[0].clone(), x[1].exp()]).into()
    };
    check_gradients(function, &[[[1.0], [2.0], [4.0]].into(), [[0.5], [-1.0], [0.3]].into()]).unwrap();
}

#[test]
fn a_variable_that_escapes_is_an_error() {
    let (x, mut escaped) = (Variable::new(1.0).with_grad(), None);
    let error = catch(|| recompute(|| escaped.insert(x.exp()).sin())).unwrap_err();
    assert!(error.message().contains("`exp`") && error.message().contains("escapes"));
}
