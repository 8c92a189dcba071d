use std::cell::Cell;
use std::rc::Rc;

use nbla::prelude::*;
use nbla_core::{Event, memory_usage, recompute, with_auto_forward, with_hook};

use crate::alone;

const LARGE: usize = 1 << 16;

fn live() -> usize {
    memory_usage().live
}

/// How many large f32 arrays have appeared since `before`.
fn arrays_since(before: usize) -> usize {
    (live() + 2 * LARGE - before) / (4 * LARGE)
}

/// Runs 10,000 steps, and checks that as many bytes are live as after the first 100.
#[track_caller]
fn assert_flat(mut step: impl FnMut(usize)) {
    (0..100).for_each(&mut step);
    let early = live();
    (100..10_000).for_each(&mut step);
    assert!(early > 0);
    assert_eq!(live(), early);
}

#[test]
fn a_forward_only_loop_keeps_nothing() {
    let _alone = alone();
    for eager in [true, false] {
        let (p, x) = (Parameters::new(), Variable::randn([16, 32]).value());
        let mut step = Step::new(|[x]| [pf::batch_normalization(pf::affine(x, 32, &p), &p)]).auto_forward(eager);
        assert_flat(|_| drop(step.run([&x])));
    }
}

#[test]
fn a_running_total_of_losses_keeps_no_graph() {
    let _alone = alone();
    let (w, mut total) = (Variable::randn([512]).with_grad(), Variable::new(0.0));
    assert_flat(|_| {
        let loss = w.tanh().square().mean();
        loss.backward();
        total = &total + loss;
    });
}

#[test]
fn detaching_between_windows_keeps_no_history() {
    let _alone = alone();
    let (w, mut h) = (Variable::randn([512]).with_grad(), Variable::ones([512]));
    assert_flat(|_| {
        h = (0..3).fold(h.detach(), |h, _| (h * &w).tanh());
        h.sum().backward();
    });
}

#[test]
fn a_new_length_at_every_step_keeps_nothing() {
    let _alone = alone();
    for eager in [true, false] {
        let w = Variable::randn([512]).with_grad();
        let body = |[x]: [Variable; 1]| {
            (x.tanh().sum() * &w).sum().backward();
            []
        };
        let mut step = Step::new(body).auto_forward(eager);
        assert_flat(|index| [] = step.run([Array::ones([index + 1])]));
    }
}

#[test]
fn a_graph_keeps_only_what_backward_reads_and_only_until_then() {
    let _alone = alone();
    for eager in [true, false] {
        let x = Variable::randn([LARGE]).with_grad();
        let before = live();
        // Only the input of the sine is read again.
        let loss = with_auto_forward(eager, || ((&x + 1.0) * 2.0 + 3.0).sin().sum());
        if !eager {
            loss.forward();
        }
        assert_eq!(arrays_since(before), 1);
        loss.backward();
        x.take_grad();
        assert_eq!(arrays_since(before), 0);
    }
}

#[test]
fn a_result_that_needs_no_gradient_keeps_no_inputs() {
    let _alone = alone();
    let (x, before) = (Variable::randn([LARGE]), live());
    let _result = x.sin().sin().sin();
    assert_eq!(arrays_since(before), 1);
}

#[test]
fn an_update_reuses_the_memory_of_the_weight() {
    let _alone = alone();
    for eager in [true, false] {
        let p = Parameters::new();
        let (solver, w) =
            (Solver::new(Adam::default(), &p), p.get_or_create("w", &[LARGE], &Initializer::ONE, true).unwrap());
        let body = |[x]: [Variable; 1]| {
            solver.minimize((x * &w * &w).sum());
            []
        };
        let mut step = Step::new(body).auto_forward(eager);
        let addresses = [(); 3].map(|()| {
            step.run([2.0]);
            w.value().to_slice::<f32>().as_ptr()
        });
        assert_eq!(addresses, [addresses[0]; 3]);
    }
}

#[test]
fn recompute_at_least_halves_the_peak_of_a_deep_network() {
    let _alone = alone();
    for eager in [true, false] {
        let peak = |checkpoints: bool| {
            let (p, highest) = (Parameters::new(), Rc::new(Cell::new(0)));
            let solver = Solver::new(Sgd::default(), &p);
            let block = |h: Variable, block| {
                (0..4).fold(h, |h, layer| {
                    pf::dropout(pf::affine(h, 16, p.scope(format!("{block}/{layer}"))), 0.1, &p).tanh()
                })
            };
            let body = |[x]: [Variable; 1]| {
                let y = (0..8)
                    .fold(x, |h, index| if checkpoints { recompute(|| block(h, index)) } else { block(h, index) });
                solver.minimize(y.mean());
                []
            };
            let noted = highest.clone();
            let note = move |_: &Event| {
                noted.set(noted.get().max(live()));
                Ok(())
            };
            let (before, mut step) = (live(), Step::new(body).auto_forward(eager));
            with_hook(note, || step.run([Array::ones([LARGE / 16, 16])]));
            highest.get() - before
        };
        let (plain, checkpointed) = (peak(false), peak(true));
        assert!(checkpointed <= plain / 2, "{checkpointed} of {plain}");
    }
}
