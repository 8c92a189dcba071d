use nbla::prelude::*;
use nbla_core::random::Stream;
use nbla_core::with_hook;
use nbla_tests::{Layout, Mode};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A random graph of maps, some of whose values are read twice or returned. It is large enough to be fused.
fn graph(mut stream: Stream, leaves: &[Variable; 3]) -> Vec<Variable> {
    // A step reads a leaf once for each use, so it would add up the leaf's gradient in another order.
    let [x, other, channel] = &leaves.each_ref().map(f::identity);
    let mut values = vec![x.clone(), other.clone()];
    for _ in 0..stream.random_range(3..14) {
        let (a, b) = (values.last().unwrap(), values.choose(&mut stream).unwrap());
        values.push(match stream.random_range(0..9) {
            0 => a.relu(),
            1 => a.tanh(),
            2 => a * 0.5 + 0.1,
            3 => a + b,
            4 => a * b.sigmoid(),
            5 => a * channel,
            6 => a - a.mean_axes([0]),
            7 => a.flip([2]),
            _ => f::batch_normalization(a, Some(channel), Some(channel), None, None),
        });
    }
    vec![values.last().unwrap() + values[2..].choose(&mut stream).unwrap()]
}

#[test]
fn fusing_maps_changes_no_bit() {
    for seed in 0..40 {
        let mut stream = Stream::new(seed);
        let shape = [4, stream.random_range(5..20), 29, 30];
        let layout = *Layout::ALL.choose(&mut stream).unwrap();
        let [x, other, g] = [(); 3].map(|()| layout.arrange(&stream.normal(&shape)));
        let inputs = [x, other, stream.normal(&[1, shape[1], 1, 1])];
        let bits = |mode: Mode| {
            let leaves = inputs.each_ref().map(|input| Variable::new(input).with_grad());
            let outputs = mode.run(|| Ok(graph(stream, &leaves)), |_, _| Some(g.clone())).unwrap();
            let arrays = outputs.into_iter().chain(leaves.iter().filter_map(Variable::grad).map(Array::from));
            arrays.map(|array| array.to_bytes().into_owned()).collect::<Vec<_>>()
        };
        // Hooks see every value, so nothing is fused under one.
        let plain = with_hook(|_| Ok(()), || bits(Mode::Eager));
        for mode in Mode::ALL {
            assert!(bits(mode) == plain, "seed {seed}, {mode:?}, {layout:?}");
        }
    }
}

#[test]
fn a_summed_map_equals_the_sum_of_the_map_over_any_axes_and_order() {
    use nbla::primitives::{Reduction, map, map_sum, reduce};
    use rand::RngExt;
    use rand::seq::SliceRandom;

    for seed in 0..200 {
        let rng = &mut nbla::random::Stream::new(seed);
        let shape = [40, 3, 70, 20].map(|most| [1, rng.random_range(1..=most), most][rng.random_range(0..3)]);
        let (mut order, axes) = ([0, 1, 2, 3], (0..4).filter(|_| rng.random()).collect::<Vec<_>>());
        order.shuffle(rng);
        let x = rng.normal(&shape).permute(order);
        let weights = rng.normal(&[1, x.shape()[1], 1, 1]);
        let product = nbla::formula!(|[x, w]| [x * w]);
        let [actual] = map_sum(product, [x.clone(), weights.clone()], &axes);
        let [terms] = map(product, [x, weights].map(|input| input.cast(nbla::DType::F64)));
        let expected = reduce(Reduction::Sum, &terms, &axes);
        assert_eq!(actual.shape(), expected.shape());
        let allowed = 1e-5 * (terms.size() as f64 / expected.size() as f64).sqrt();
        for (actual, expected) in actual.to_vec::<f32>().into_iter().zip(expected.to_vec::<f64>()) {
            assert!((f64::from(actual) - expected).abs() <= allowed, "{actual} against {expected} at seed {seed}");
        }
    }
}
