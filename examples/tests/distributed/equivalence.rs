//! Ranks train as one process does on their batches together.

use nbla::prelude::*;
use nbla::{Result, alone, random};

use super::{assert_same_bits_on_every_rank, gap, on_ranks, tree_gap};
use crate::sandbox::embedded;

type Model = fn(&Variable, &Parameters) -> Variable;

fn lenet(x: &Variable, p: &Parameters) -> Variable {
    let h = pf::convolution(x, 16, [5, 5], p.scope("conv1")).max_pooling([2, 2]).relu();
    let h = pf::convolution(h, 16, [5, 5], p.scope("conv2")).max_pooling([2, 2]).relu();
    pf::affine(pf::affine(h, 50, p.scope("fc3")).relu(), 10, p.scope("fc4"))
}

fn resnet(x: &Variable, p: &Parameters, pool: fn(Variable) -> Variable) -> Variable {
    let layer = |x: &Variable, maps, kernel, pad, p: Parameters| {
        let h = pf::Convolution::new(maps, [kernel; 2]).pad([pad; 2]).with_bias(false).call(x, &p);
        pf::sync_batch_normalization(h, p).elu()
    };
    let unit = |x: Variable, name| {
        let h = layer(&x, 32, 1, 0, p.scope(name).scope("conv1"));
        let h = layer(&h, 32, 3, 1, p.scope(name).scope("conv2"));
        (layer(&h, 64, 1, 0, p.scope(name).scope("conv3")) + x).elu()
    };
    let h = pool(unit(layer(x, 64, 3, 3, p.scope("conv1")), "conv2"));
    let h = pool(unit(h, "conv3"));
    let h = pool(unit(unit(h, "conv4"), "conv5"));
    pf::affine(unit(h, "conv6").average_pooling([4, 4]), 10, p.scope("classifier"))
}

/// Its gradients fill several buckets.
fn wide(x: &Variable, p: &Parameters) -> Variable {
    let h = ["a", "b", "c"].into_iter().fold(x.clone(), |h, name| pf::affine(h, 600, p.scope(name)).tanh());
    pf::affine(h, 10, p.scope("output"))
}

#[derive(Clone, Copy)]
struct Recipe {
    model: Model,
    dtype: DType,
    /// Of all ranks together.
    batch: usize,
    /// Two passes, whose gradients add up, and then an update with clipping and weight decay.
    by_hand: bool,
    tolerance: f64,
}

const LENET: Recipe = Recipe { model: lenet, dtype: DType::F32, batch: 16, by_hand: false, tolerance: 1e-5 };

/// The parameters after some SGD steps, on a set whose size no number of ranks here divides.
fn trained(recipe: Recipe, eager: bool, steps: usize) -> Result<Parameters> {
    let world = Communicator::current();
    // Only rank 0's seed counts.
    let (p, batches) = random::with_seed(world.rank() as u64, || {
        let p = Parameters::new().with_dtype(recipe.dtype);
        (p, embedded().first(101).shuffled_batches(recipe.batch / world.size()))
    });
    let solver = Solver::new(Sgd::new(0.01), &p);
    let solver = if recipe.by_hand { solver.clip_by_global_norm(0.5).weight_decay(0.1) } else { solver };
    let mut step = Step::new(|[x, t]| {
        let loss = || (recipe.model)(&x.cast(recipe.dtype), &p).softmax_cross_entropy(&t).mean();
        if recipe.by_hand {
            loss().backward();
            (loss() * 0.5).backward();
            solver.update();
        } else {
            solver.minimize(loss());
        }
        []
    })
    .auto_forward(eager);
    for batch in batches.take(steps) {
        let (x, t) = batch?;
        step.try_run([x, t])?;
    }
    Ok(p.clone())
}

/// Compares ten steps of the ranks, in each of the `modes`, with those of one process.
fn check(recipe: Recipe, modes: &[bool]) -> Result<()> {
    let world = Communicator::current();
    let single = world.on_first_rank(|| Ok([trained(recipe, true, 1)?, trained(recipe, true, 10)?]))?;
    for &eager in modes {
        let together = trained(recipe, eager, 10)?;
        assert_same_bits_on_every_rank(&together);
        if let Some([early, single]) = &single {
            let weights = |p: &Parameters| p.filter(|name| name.ends_with('W'));
            let (gap, moved) = (tree_gap(&together, single), tree_gap(&weights(early), &weights(single)));
            let outcome = format!("{} ranks, eager {eager}: {gap:.1e} apart, having moved {moved:.1e}", world.size());
            eprintln!("{outcome}");
            assert!(gap <= recipe.tolerance && moved > 50.0 * recipe.tolerance, "{outcome}");
        }
    }
    Ok(())
}

#[test]
fn lenet_trains_as_in_one_process() {
    [2, 4].into_iter().for_each(|size| on_ranks(size, |_| check(LENET, &[true, false])));
}

/// In `f32`, rounding changes which inputs max pooling picks, so that even one process that reverses its batches ends
/// far from itself. The trainer's net is therefore checked in `f64`, and in `f32` with average pooling.
#[test]
fn resnet_with_synchronised_statistics_trains_as_in_one_process() {
    let single = Recipe { model: |x, p| resnet(x, p, |h| h.average_pooling([2, 2])), ..LENET };
    let model: Model = |x, p| resnet(x, p, |h| h.max_pooling([2, 2]));
    let double = Recipe { model, dtype: DType::F64, batch: 4, tolerance: 1e-10, ..LENET };
    for (size, eager) in [(2, true), (4, false)] {
        on_ranks(size, |_| check(single, &[true, false]).and_then(|()| check(double, &[eager])));
    }
}

#[test]
fn gradients_in_several_buckets_are_averaged_before_clipping_and_decay() {
    let recipes = [false, true].map(|by_hand| Recipe { model: wide, by_hand, ..LENET });
    on_ranks(2, |_| recipes.into_iter().try_for_each(|recipe| check(recipe, &[true, false])));
}

#[test]
fn synchronised_normalization_of_uneven_parts_has_the_whole_batchs_derivatives() {
    on_ranks(4, |world| {
        let draw = |shape: &[usize]| alone(|| (Variable::randn(shape) * 2.0 + 100.0).cast(DType::F64).value());
        let (x, weights, gamma) = (draw(&[7, 3, 2]), draw(&[7, 3, 2]), draw(&[1, 3, 1]));
        let results = |start, len| {
            let (x, gamma) = (Variable::new(x.narrow(0, start, len)).with_grad(), Variable::new(&gamma).with_grad());
            let [mean, variance] = [0.0, 1.0].map(|value| Variable::new(Array::filled([1, 3, 1], value, DType::F64)));
            let y = f::sync_batch_normalization(&x, None, Some(&gamma), Some(&mean), Some(&variance));
            let [slope] = grad(((&y * 0.01).sin() * Variable::new(weights.narrow(0, start, len))).sum(), [&x]);
            let [curvature] = grad(slope.square().sum(), [&x]);
            ([y, slope, curvature].map(|result| result.value()), [mean, variance].map(|state| state.value()))
        };
        let (start, len) = [(0, 1), (1, 4), (5, 0), (5, 2)][world.rank()];
        let ((own, own_state), (whole, whole_state)) = (results(start, len), alone(|| results(0, 7)));
        let wanted = whole.map(|result| result.narrow(0, start, len));
        let pairs = own.iter().zip(&wanted).filter(|_| len > 0).chain(own_state.iter().zip(&whole_state));
        pairs.for_each(|(found, wanted)| assert!(gap(found, wanted) < 1e-8, "{found} is not {wanted}"));
        Ok(())
    });
}

#[test]
fn values_that_one_rank_loaded_reach_the_others_before_the_model_is_built() {
    on_ranks(2, |world| {
        let p = Parameters::new();
        world.on_first_rank(|| {
            p.load_arrays([("affine/W", Array::full([1, 1], 3.0)), ("affine/b", Array::ones([1]))])
        })?;
        p.broadcast()?;
        assert_eq!(pf::affine([[2.0]], 1, &p).item(), 7.0);
        Ok(())
    });
}
