//! Ranks whose graphs differ stay together.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use nbla::prelude::*;
use nbla::{Moment, Phase, alone, with_hook};

use super::{assert_error, assert_same_bits_on_every_rank, on_ranks, scalar};

#[test]
fn a_parameter_that_only_some_ranks_use_gets_their_share_of_the_mean() {
    on_ranks(3, |world| {
        for eager in [true, false] {
            let (p, rank) = (Parameters::new(), world.rank());
            let solver = Solver::new(Sgd::new(1.0), &p).weight_decay(0.5);
            _ = scalar(&p, "unused", 7.0);
            // Rank 1 has a parameter of its own, and rank 2 has no gradient at all.
            let mut step = Step::new(|[]| {
                solver.minimize(&match rank {
                    0 => scalar(&p, "shared", 8.0) * 3.0,
                    1 => scalar(&p, "own", 4.0) * 6.0 + scalar(&p, "shared", 8.0) * 6.0,
                    _ => Variable::new(0.0),
                });
                []
            })
            .auto_forward(eager);
            (0..2).for_each(|_| _ = step.run([] as [Array; 0]));
            // Each step halves the weight and subtracts the mean gradient.
            let values = ["shared", "own", "unused"].map(|name| p.get(name).unwrap().item());
            assert!(values.iter().zip([-2.5, -2.0, 7.0]).all(|(a, b)| (a - b).abs() < 1e-6), "{values:?}");
            assert_same_bits_on_every_rank(&p);
        }
        Ok(())
    });
}

#[test]
fn layers_that_appear_late_and_on_different_ranks_keep_the_same_bits() {
    on_ranks(3, |world| {
        // Even the trees' seeds differ.
        let p = Parameters::with_seed(world.rank() as u64);
        let solvers = ["a", "b"].map(|name| Solver::new(Adam::new(0.01), p.scope(name)).clip_by_global_norm(0.1));
        for step in 0..12 {
            let expert = |x: Variable, p: Parameters| {
                let p = p.scope(((step * step + world.rank() * (step % 3)) % 7).to_string());
                pf::batch_normalization(pf::Convolution::new(16, [3, 3]).pad([1, 1]).call(x, &p), p).tanh()
            };
            for solver in &solvers {
                solver.minimize(expert(expert(Variable::randn([2, 16, 4, 4]), p.scope("a")), p.scope("b")).sum());
                assert_same_bits_on_every_rank(&p);
            }
        }
        let means = Vec::from_iter(p.iter().filter(|(name, _)| name.ends_with("mean")));
        assert!(means.len() > 8 && means.iter().all(|(_, mean)| mean.abs().max().item() > 0.0));
        Ok(())
    });
}

#[test]
fn values_that_one_rank_loads_or_sets_reach_the_others() {
    on_ranks(2, |world| {
        let p = Parameters::new();
        let (w, solver) = (scalar(&p, "w", world.rank() as f64 + 5.0), Solver::new(Sgd::new(1.0), &p));
        solver.minimize(&(&w * 1.0));
        assert_eq!(w.item(), 4.0);
        world.on_first_rank(|| p.load_arrays([("w", Array::from(20.0))]))?;
        solver.minimize(&(&w * 1.0));
        assert_eq!(w.item(), 19.0);
        w.set(world.rank() as f32);
        p.broadcast()?;
        assert_eq!(w.item(), 0.0);
        Ok(())
    });
}

#[test]
fn buckets_are_sent_while_backward_is_still_running() {
    on_ranks(2, |world| {
        for eager in [true, false] {
            let (p, sent) = (Parameters::new(), Arc::new(AtomicUsize::new(0)));
            let solver = Solver::new(Sgd::new(0.01), &p);
            let mut step = Step::new(|[x]| {
                let h = pf::affine(x, 512, p.scope("first")).sin();
                solver.minimize(["a", "b"].iter().fold(h, |h, name| pf::affine(h, 512, p.scope(name))).mean());
                []
            })
            .auto_forward(eager);
            let (ranks, seen) = (world.clone(), sent.clone());
            let watch = move |event: &nbla::Event| {
                if (event.origin.name, event.origin.phase, event.moment) == ("sin", Phase::Backward, Moment::Before) {
                    seen.store(ranks.sums_in_progress(), Ordering::Relaxed);
                }
                Ok(())
            };
            with_hook(watch, || step.run([Array::ones([2, 3])]));
            assert_eq!((sent.load(Ordering::Relaxed), world.sums_in_progress()), (2, 0));
        }
        Ok(())
    });
}

#[test]
fn ranks_draw_different_noise_unless_they_are_alone() {
    on_ranks(3, |world| {
        let differ = |noise: Variable| world.all_gather(&noise.value()).map(|all| all[0] != all[1] && all[1] != all[2]);
        assert!(differ(Variable::randn([4]))? && differ(pf::dropout(Variable::ones([64]), 0.5, Parameters::new()))?);
        assert!(world.all_gather(&alone(|| Variable::rand([4])).value())?.windows(2).all(|pair| pair[0] == pair[1]));
        Ok(())
    });
}

#[test]
fn ranks_that_would_drift_apart_get_an_error() {
    on_ranks(2, |world| {
        let (p, rank) = (Parameters::new(), world.rank());
        let (w, solver) = (scalar(&p, "w", 1.0), Solver::new(Sgd::new(0.1 + rank as f64), &p));
        assert_error(solver.try_minimize(w.square()), &["ranks 0 and 1", "learning rate"]);
        solver.set_learning_rate(0.1);
        assert_error(solver.try_minimize(Variable::new(1.0)), &["on no rank"]);
        assert_error(solver.try_update(), &["call `backward`"]);
        assert_eq!(w.item(), 1.0);

        let v = p.get_or_create("v", &[2 + rank], &Initializer::ONE, true)?;
        assert_error(solver.try_minimize(v.sum()), &["`v`", "[2]", "[3]"]);
        Ok(())
    });
}
