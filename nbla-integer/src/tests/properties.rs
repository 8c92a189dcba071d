//! On random graphs, the fast kernels equal the plain operators, and every value keeps to its precision.

use std::collections::BTreeSet;
use std::path::Path;

use super::random::Generator;
use crate::files;
use crate::graph::{Graph, Role, limit};
use crate::kernels::Instructions;
use crate::plan::Plan;
use crate::tensor::Tensor;

/// `NBLA_GRAPHS` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("NBLA_GRAPHS").map_or(400, |count| count.parse().unwrap())
}

/// The outputs of each sample by the plain operators, whose every value must have its inferred type.
fn plain(graph: &Graph, samples: &[Tensor], case: &str) -> Vec<i32> {
    let mut results = Vec::new();
    for sample in samples {
        let values = graph.evaluate(&sample.values);
        for (number, (value, kind)) in values.iter().zip(&graph.types).enumerate() {
            let fits = value.shape == kind.shape && value.magnitude() <= limit(kind.precision) as u32;
            assert!(fits, "{case}: {:?} is not {kind:?}", graph.nodes[graph.producer(number)]);
        }
        graph.outputs.iter().for_each(|&output| results.extend(&values[output].values));
    }
    results
}

fn fast(graph: &Graph, instructions: Instructions, samples: &[Tensor]) -> Vec<i32> {
    Plan::new(graph, instructions).run(samples.len(), |sample, x| x.copy_from_slice(&samples[sample].values)).to_vec()
}

#[test]
fn every_instruction_set_equals_the_plain_operators() {
    let mut functions = BTreeSet::new();
    for seed in seeds() {
        let mut generator = Generator::graph(seed);
        let input = generator.graph.types[0].clone();
        let samples = Vec::from_iter((0..1 + seed % 3).map(|_| generator.tensor(&input.shape, input.precision)));
        let (graph, case) = (generator.graph, format!("seed {seed}"));
        let expected = plain(&graph, &samples, &case);
        for instructions in Instructions::available() {
            assert!(fast(&graph, instructions, &samples) == expected, "{case} differs with {instructions:?}");
        }
        functions.extend(graph.nodes.into_iter().filter_map(|node| match node.role {
            Role::Call { function, .. } => Some(function),
            _ => None,
        }));
    }
    assert_eq!(functions.len(), 37, "only these operators were drawn: {functions:?}");
}

#[test]
fn a_graph_is_the_same_after_it_is_written_and_read() {
    for seed in seeds().step_by(8) {
        let mut generator = Generator::graph(seed);
        let input = generator.graph.types[0].clone();
        let (samples, graph) = ([generator.tensor(&input.shape, input.precision)], generator.graph);
        let (again, _) = files::decode(Path::new(""), &files::encode(&graph, None)).unwrap();
        assert!(
            again.types == graph.types && plain(&again, &samples, "") == plain(&graph, &samples, ""),
            "seed {seed}"
        );
    }
}

/// A residual unit and a classifier, large enough for several bands, pieces and tasks.
fn residual_network(generator: &mut Generator) -> nbla_core::Result<Graph> {
    let mut graph = Graph::default();
    let mut constant = |graph: &mut Graph, shape: &[usize], precision| {
        let most = limit(precision);
        graph.constant(Tensor::from_fn(shape, |_| rand::RngExt::random_range(&mut generator.rng, -most..=most)))
    };
    let x = graph.add_input(&[1, 24, 29, 23], 8)?;
    let [weight, bias, factors] =
        [(&[24, 24, 3, 3][..], 8), (&[24], 16), (&[24, 1, 1], 8)].map(|own| constant(&mut graph, own.0, own.1));
    let [one, table, last] = [&[1][..], &[128], &[10, 24]].map(|shape| constant(&mut graph, shape, 8));
    let shortcut = graph.call("broadcast_mul", &[x, one])?;
    let mut h = x;
    for (call, others) in [
        ("conv2d kernel_size=3 padding=1", &[weight, bias][..]),
        ("cvm_clip precision=24", &[]),
        ("broadcast_mul", &[factors]),
        ("cvm_right_shift shift_bit=16 precision=8", &[]),
        ("cvm_lut", &[table]),
        ("elemwise_add", &[shortcut]),
        ("cvm_right_shift shift_bit=6 precision=8", &[]),
        ("relu", &[]),
        ("max_pool2d pool_size=3 strides=2 padding=1", &[]),
        ("sum axis=(2,3)", &[]),
        ("cvm_right_shift shift_bit=7 precision=8", &[]),
        ("dense use_bias=False", &[last]),
    ] {
        h = graph.call(call, &[&[h], others].concat())?;
        if call.starts_with("max") || call.starts_with("dense") {
            graph.outputs.push(h);
        }
    }
    Ok(graph)
}

#[test]
fn the_batch_size_and_the_thread_count_change_nothing() {
    let mut generator = Generator::graph(0);
    let graph = residual_network(&mut generator).unwrap();
    let distinct = Vec::from_iter((0..3).map(|_| generator.tensor(&graph.types[0].shape, 8)));
    let expected = plain(&graph, &distinct, "");
    for (threads, count) in [(1, 1), (1, 20), (2, 1), (2, 3), (3, 7), (7, 2), (7, 40), (2, 0)] {
        nbla_core::set_threads(threads);
        let samples = Vec::from_iter(distinct.iter().cycle().take(count).cloned());
        for instructions in Instructions::available() {
            let results = fast(&graph, instructions, &samples);
            let all = expected.iter().cycle().take(count * expected.len() / distinct.len());
            assert!(results.iter().eq(all), "{count} samples on {threads} threads with {instructions:?}");
        }
    }
    nbla_core::set_threads(0);
}

#[test]
fn elementwise_operators_join_the_product_before_them() {
    let graph = residual_network(&mut Generator::graph(0)).unwrap();
    assert_eq!(
        Plan::new(&graph, Instructions::best()).outline(),
        ["convolution", "pool", "convolution", "convolution"]
    );
}

#[test]
fn the_largest_sums_are_exact() {
    const FAN_IN: usize = (1 << 16) - 1;
    let mut graph = Graph::default();
    let x = graph.add_input(&[1, FAN_IN], 8).unwrap();
    let weight = graph.constant(Tensor::from_fn(&[2, FAN_IN], |d| [127, -127][d[0]]));
    graph.outputs = vec![graph.call("dense use_bias=False", &[x, weight]).unwrap()];
    let (samples, sum) = ([127, -127].map(|x| Tensor::new(&[1, FAN_IN], vec![x; FAN_IN])), 127 * 127 * FAN_IN as i32);
    for instructions in Instructions::available() {
        assert_eq!(Plan::new(&graph, instructions).outline(), ["convolution"]);
        assert_eq!(fast(&graph, instructions, &samples), [sum, -sum, -sum, sum], "{instructions:?}");
    }
}
