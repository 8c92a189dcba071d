//! A static step replays each call of its closure, or refuses it when it is recorded.

#![expect(clippy::unit_arg, reason = "`after` keeps each call of the tables on one line")]

use nbla::prelude::*;
use nbla::random::{self, Stream};
use nbla::{Precision, with_auto_forward, with_precision};
use nbla_tests::Tolerance;
use rand::RngExt;

use crate::defaults::weight;

/// All that a step can reach.
struct World {
    p: Parameters,
    teacher: Parameters,
    solver: Solver,
    leaf: Variable,
    /// A product of weights, computed before the step.
    outside: Variable,
    monitor: Monitor,
    batches: std::cell::RefCell<nbla::train::data::ShuffledBatches<nbla::train::data::InMemory<1>>>,
}

impl World {
    fn new(folder: &tempfile::TempDir) -> Self {
        let p = Parameters::with_seed(1);
        let solver = Solver::new(Adam::new(0.1), &p).schedule(Schedule::cosine(20)).clip_by_global_norm(5.0);
        let (outside, leaf) = (weight(&p, "w", [0.5; 3]) * 2.0, Variable::new([[1.0; 3]; 4]));
        let data = nbla::train::data::InMemory::new([Stream::new(3).normal(&[12, 3])]).unwrap();
        let (monitor, batches) = (Monitor::new(folder).unwrap(), data.shuffled_batches(4).into());
        Self { p, teacher: Parameters::with_seed(2), solver, leaf, outside, monitor, batches }
    }

    fn w(&self) -> Variable {
        weight(&self.p, "w", [0.5; 3])
    }

    fn loss(&self, h: &Variable) -> Variable {
        (h * self.w()).square().mean()
    }
}

type Call = fn(&World, Variable) -> Variable;

/// Gives `h` back, without its graph, after a call that has no result.
fn after<T>(_: T, h: Variable) -> Variable {
    h.detach()
}

/// The first has a gradient within it.
const REPLAYED: &[Call] = &[
    |world, h| {
        let x = h.detach().with_grad();
        let [slope] = grad(world.loss(&x), [&x]);
        h + slope
    },
    |world, h| pf::affine(h, 3, world.p.scope("first")).tanh(),
    |world, h| pf::affine(h, 3, world.p.scope("second").transformed("W", |w, p| pf::weight_normalization(w, p))),
    |world, h| pf::batch_normalization(h, &world.p),
    |world, h| pf::dropout(h, 0.25, &world.p),
    |world, h| pf::affine(h, 3, world.teacher.scope("first").frozen()),
    |world, h| h * world.w() * world.w() + world.w() * world.w(),
    |world, h| world.p.trainable().iter().fold(h, |h, (_, w)| h + w.square().mean()),
    |world, h| world.p.get("first/affine/b").map_or(h.clone(), |bias| h * (bias + 1.0)),
    |world, h| h + world.outside.detach(),
    |world, h| h + f::scatter_nd(Variable::ones([1, 3]), [[0]], Some(&world.leaf), [4, 3]),
    |world, h| f::ScatterNd::new().accumulate(true).call(h.slice(..1).detach(), [[1]], Some(&world.leaf)) * h,
    |_, h| h.randn_like() + h,
    |_, h| random::with_seed(7, || h.randn_like() + Variable::from(random::fork().normal(&[3])) * h.rand_like()) + h,
    |_, h| h.apply(f::Dropout::new().probability(0.5).seed(3)),
    |world, h| recompute(|| pf::dropout(pf::affine(&h, 3, world.p.scope("third")), 0.5, &world.p)),
    |_, h| recompute(|| random::with_seed(5, || h.rand_like()) * &h),
    |_, h| random::with_seed(5, || recompute(|| h.rand_like() * &h)),
    |world, h| with_auto_forward(true, || h * world.w()),
    |world, h| with_precision(Precision::Bf16, || pf::affine(h, 3, world.p.scope("first"))),
    |world, h| no_grad(|| pf::batch_normalization(h, &world.p)),
    |_, h| h * Variable::new(2.0).item(),
    |world, h| after((world.solver.zero_grad(), world.solver.minimize(world.loss(&h))), h),
    |world, h| after(world.solver.minimize(world.loss(&h)), h),
    |world, h| after(world.loss(&h).backward(), h),
    |world, h| after((world.loss(&h).backward(), world.solver.update()), h),
    |world, h| after(world.teacher.blend(&world.p, 0.25).ok(), h),
    |world, h| after(world.teacher.assign(&world.p).ok(), h),
];

const REFUSED: &[Call] = &[
    |world, h| h * world.w().grad().unwrap_or(1.0.into()),
    |world, h| after(world.w().take_grad(), h),
    |world, h| after(world.w().set_grad([1.0; 3]), h),
    |world, h| after(world.w().set([5.0; 3]), h),
    |world, h| after(world.leaf.update_in_place(|value| value.permute([0, 1])), h),
    |world, h| h + Variable::new(world.w().value()),
    |world, h| h * world.w().slice(0).item(),
    |world, h| after(world.solver.set_learning_rate(0.05), h),
    |world, h| h * world.solver.learning_rate(),
    |world, h| h * world.solver.scheduled_learning_rate(),
    |world, h| h * world.solver.updates() as f64,
    |world, h| h * world.solver.gradient_norm().unwrap_or(1.0),
    |world, h| after(world.solver.clone().weight_decay(0.1), h),
    |world, h| after(Solver::new(Adam::new(0.1), &world.p).minimize(world.loss(&h)), h),
    |world, h| pf::affine(h, 3, world.p.snapshot().scope("first")),
    |world, h| after(nbla::OrRaise::or_raise(world.teacher.load_arrays_partial([("w", [1.0; 3].into())])), h),
    |_, h| pf::affine(h, 3, Parameters::new()),
    |_, h| pf::batch_normalization(h, Parameters::with_seed(0)),
    |_, h| Step::new(|[x]| [x.rand_like()]).run([Array::ones([3])]).map(|y| &h + Variable::from(y))[0].clone(),
    |world, h| after(nbla::OrRaise::or_raise(world.monitor.add("loss", 0, 1.0)), h),
    |world, h| h * world.monitor.points("loss").len() as f64,
    |world, h| h * world.monitor.curves().len() as f64,
    |world, h| h * world.monitor.pictures("samples").len() as f64,
    |world, h| h * world.batches.borrow().position().epoch() as f64,
    |world, h| h + Variable::from(&nbla::OrRaise::or_raise(world.batches.borrow_mut().next_batch())[0]),
    |world, h| after(world.solver.minimize(world.loss(&(&h * &world.outside))), h),
    |_, h| h + Variable::from(random::fork().normal(&[3])),
    |_, h| after(random::seed(4), h),
    |_, h| nbla::debug::check_finite(|| h.tanh()),
    |_, h| f::ScatterNd::new().accumulate(true).call(h.slice(..1), [[1]], Some(&Variable::zeros([4, 3]))),
    |world, h| recompute(|| after(world.solver.zero_grad(), h)),
];

/// The outputs of each run until one fails, the state that is left, and the failure.
fn run(calls: &[Call], eager: bool) -> (Vec<Array>, Vec<(String, Array)>, Option<nbla::Error>) {
    random::with_seed(0, || {
        let (folder, mut data, mut outputs) = (tempfile::tempdir().unwrap(), Stream::new(1), Vec::new());
        let world = World::new(&folder);
        let mut step = Step::new(|[x]| [calls.iter().fold(x, |h, call| call(&world, h))]).auto_forward(eager);
        let failure = (0..4).try_for_each(|_| step.try_run([data.normal(&[4, 3])]).map(|y| outputs.extend(y))).err();
        let mut state = [world.p.arrays().unwrap(), world.teacher.arrays().unwrap(), world.solver.arrays()].concat();
        state.extend(world.w().grad().map(|gradient| ("gradient".into(), gradient.value())));
        state.extend([("leaf".into(), world.leaf.value()), ("draws".into(), random::state().counter.into())]);
        (outputs, state, failure)
    })
}

fn is_refusal(error: &nbla::Error) -> bool {
    error.message().contains("static `Step`")
}

#[test]
fn each_call_that_cannot_be_replayed_is_refused_at_once() {
    for (index, &call) in REFUSED.iter().enumerate() {
        let (outputs, _, failure) = run(&[call], false);
        assert!(outputs.is_empty() && failure.as_ref().is_some_and(is_refusal), "call {index}: {failure:?}");
    }
}

#[test]
fn a_random_step_gives_the_same_results_in_both_modes_or_is_refused() {
    let (mut random, mut whole) = (Stream::new(0), 0);
    for _ in 0..1500 {
        let mut pick = || match random.random_bool(0.05) {
            true => REPLAYED.len() + random.random_range(0..REFUSED.len()),
            false => random.random_range(0..REPLAYED.len()),
        };
        let picks = Vec::from_iter((0..1 + whole % 7).map(|_| pick()));
        let calls = Vec::from_iter(picks.iter().map(|&index| [REPLAYED, REFUSED].concat()[index]));
        let [eager, replayed] = [true, false].map(|eager| run(&calls, eager));
        if replayed.2.as_ref().is_some_and(is_refusal) {
            assert!(
                replayed.0.is_empty() && picks.iter().any(|&index| index >= REPLAYED.len()),
                "{picks:?}: {:?}",
                replayed.2
            );
            continue;
        }
        // The two modes group the terms of a second derivative differently.
        let rounding = if picks.contains(&0) { 1e-4 } else { 0.0 };
        let compare = |what: &str, found, expected| {
            Tolerance { atol: rounding, rtol: rounding }
                .compare(&format!("{picks:?}: {what}"), found, expected)
                .unwrap()
        };
        assert_eq!(replayed.0.len(), eager.0.len(), "{picks:?}: {:?}, {:?}", replayed.2, eager.2);
        replayed.0.iter().zip(&eager.0).for_each(|(found, expected)| compare("an output", found, expected));
        if eager.2.is_none() {
            assert!(replayed.1.iter().map(|(name, _)| name).eq(eager.1.iter().map(|(name, _)| name)), "{picks:?}");
            replayed.1.iter().zip(&eager.1).for_each(|((name, found), (_, expected))| compare(name, found, expected));
            whole += 1;
        }
    }
    assert!(whole > 1000, "only {whole} steps ran to the end");
}

#[test]
fn a_seed_holds_within_recompute() {
    let draw = || random::with_seed(1, || f::rand([1]));
    random::with_seed(0, || {
        assert_eq!([recompute(draw).item(), recompute(draw).item()], [draw().item(); 2]);
        assert_eq!(random::state().counter, 0);
    });
}
