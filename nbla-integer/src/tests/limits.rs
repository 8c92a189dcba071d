//! A short file cannot ask for any amount of memory or of time.

use nbla_core::Result;

use crate::graph::Graph;
use crate::tensor::Tensor;
use crate::{IntegerModel, files};

/// Makes the same call `count` times, on inputs of these shapes.
fn repeated(call: &str, shapes: &[&[usize]], count: usize) -> Result<Graph> {
    let mut graph = Graph::default();
    let inputs = Vec::from_iter(shapes.iter().map(|shape| graph.add_input(shape, 2).unwrap()));
    (0..count).try_for_each(|_| graph.call(call, &inputs).map(drop))?;
    Ok(graph)
}

#[test]
fn memory_and_work_have_limits() {
    let (image, dot): (&[usize], &[usize]) = (&[1, 1, 4096, 4096], &[1, 1, 1, 1]);
    let sparse = "conv2d kernel_size=2 dilation=4095 padding=4095 strides=(1,4095) use_bias=False";
    for (call, shapes, allowed, cause) in [
        ("relu", &[&[1 << 28][..]][..], 3, "elements in all"),
        ("dense use_bias=False", &[&[1, 4096], &[4096, 4096]], 62, "elements in all"),
        ("sum axis=(2,3)", &[image], 62, "elements in all"),
        ("max", &[&[1 << 28]], 1023, "steps"),
        ("dense use_bias=False", &[&[4096, 4096], &[4096, 4096]], 3, "steps"),
        ("conv2d kernel_size=2048 use_bias=False", &[image, &[1, 1, 2048, 2048]], 0, "steps"),
        (sparse, &[dot, &[1, 1, 2, 2]], 2, "steps"),
        ("max_pool2d pool_size=2048", &[image], 0, "steps"),
        ("non_max_suppression", &[&[1, 1 << 20, 6], &[1]], 0, "steps"),
        ("non_max_suppression top_k=262144", &[&[1, 1 << 20, 6], &[1]], 3, "steps"),
    ] {
        let message = repeated(call, shapes, allowed + 1).unwrap_err().to_string();
        let node = format!("node `n{}`", shapes.len() + allowed);
        assert!(message.starts_with(&node) && message.contains(cause), "{call}: {message}");
    }
}

#[test]
fn an_output_counts_as_often_as_it_is_listed() {
    let mut graph = Graph::default();
    let x = graph.add_input(&[1 << 24], 8).unwrap();
    let load = |count| {
        let graph = Graph { outputs: vec![x; count], ..graph.clone() };
        IntegerModel::from_bytes(&files::encode(&graph, None))
    };
    assert_eq!(load(63).unwrap().outputs().len(), 63);
    for count in [64, 300] {
        let message = load(count).unwrap_err().to_string();
        assert!(message.contains("`heads`") && message.contains("elements in all"), "{message}");
    }
}

#[test]
fn a_name_has_a_limit() {
    let add = |length| Graph::default().add_parameter(&"w".repeat(length), Tensor::new(&[1], [1]), None);
    assert!(add(1024).is_ok() && add(1025).unwrap_err().message().contains("name has 1025 bytes"));
}

/// These would take about 10¹³ and 10¹¹ steps if each element visited all the padding, or all the parts before it.
#[test]
fn padding_and_parts_cost_the_plain_operators_nothing() {
    const PARTS: usize = 1 << 19;
    for (call, count, size) in
        [("max_pool2d pool_size=4095 padding=4094 strides=5", 1, 819 * 819), ("concatenate", PARTS, PARTS)]
    {
        let mut graph = Graph::default();
        let x = graph.add_input(&[1, 1, 1, 1], 9).unwrap();
        let y = graph.call(call, &vec![x; count]).unwrap();
        assert!(graph.evaluate(&[-200])[y].values == vec![-200; size], "{call}");
    }
}
