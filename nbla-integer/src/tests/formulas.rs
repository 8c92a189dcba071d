//! Each operator on a small case that was worked out from its formula, and the calls that inference must refuse.

use std::collections::BTreeSet;

use crate::files::Scale;
use crate::graph::{Graph, Type};
use crate::rounding::Rounding;
use crate::tensor::Tensor;

/// `2 2: 1 2 3 4` is a shape and its values.
fn tensor(text: &str) -> Tensor {
    let (shape, values) = text.split_once(':').unwrap();
    let shape = Vec::from_iter(shape.split_whitespace().map(|size| size.parse().unwrap()));
    Tensor::new(&shape, values.split_whitespace().map(|value| value.parse().unwrap()))
}

const IMAGE: &str = "1 1 3 3: 1 2 3 4 5 6 7 8 9";
const MATRIX: &str = "2 3: 1 2 3 4 5 6";
const SIGNED: &str = "7: -7 -6 -5 0 5 6 7";
/// The second overlaps the first by 60%, the third is of another class, and the fourth of none.
const BOXES: &str = "1 4 6: 0 5 0 0 10 10  0 9 0 0 10 6  1 7 0 0 10 10  -1 8 50 50 60 60";

const CASES: &[(&str, &[&str], &[&str])] = &[
    ("conv2d kernel_size=(2,2)", &[IMAGE, "1 1 2 2: 1 0 0 -2", "1: 100"], &["1 1 2 2: 91 90 88 87"]),
    (
        "conv2d kernel_size=[2,2] use_bias=False padding=(1,0) strides=(2,1) dilation=(2,1)",
        &[IMAGE, "1 1 2 2: 1 2 10 20"],
        &["1 1 2 2: 140 170 14 17"],
    ),
    ("conv2d kernel_size=(1,1) groups=2 use_bias=0", &["1 2 1 1: 3 5", "4 1 1 1: 1 2 3 4"], &["1 4 1 1: 3 6 15 20"]),
    ("dense units=2", &[MATRIX, "2 3: 1 1 1 -1 0 1", "2: 10 20"], &["2 2: 16 22 25 22"]),
    ("max_pool2d pool_size=(2,2) strides=(2,2) ceil_mode=True", &[IMAGE], &["1 1 2 2: 5 6 8 9"]),
    ("max_pool2d pool_size=(2,2) strides=(2,2) padding=1", &["1 1 1 2: -5 -9"], &["1 1 1 2: -5 -9"]),
    ("upsampling scale=2", &["1 1 1 2: 1 2"], &["1 1 2 4: 1 1 2 2 1 1 2 2"]),
    ("relu", &[SIGNED], &["7: 0 0 0 0 5 6 7"]),
    ("sum", &[MATRIX], &["1: 21"]),
    ("sum axis=(-1,) keepdims=True", &[MATRIX], &["2 1: 6 15"]),
    ("sum axis=(1,) exclude=True", &[MATRIX], &["3: 5 7 9"]),
    ("sum axis=(0,1) exclude=True", &[MATRIX], &[MATRIX]),
    ("max axis=0", &["2 2: -4 -1 -3 -2"], &["2: -3 -1"]),
    ("abs", &[SIGNED], &["7: 7 6 5 0 5 6 7"]),
    ("negative", &[SIGNED], &["7: 7 6 5 0 -5 -6 -7"]),
    ("cvm_precision", &["6: 0 1 -3 4 255 -2147483647"], &["6: 1 1 2 3 8 31"]),
    ("clip a_min=-6 a_max=2", &[SIGNED], &["7: -6 -6 -5 0 2 2 2"]),
    ("cvm_clip precision=3", &[SIGNED], &["7: -3 -3 -3 0 3 3 3"]),
    ("cvm_right_shift shift_bit=2 precision=8", &[SIGNED], &["7: -2 -1 -1 0 1 2 2"]),
    ("cvm_right_shift shift_bit=1 precision=32", &["2: 2147483647 -2147483647"], &["2: 1073741824 -1073741823"]),
    ("cvm_right_shift shift_bit=32 precision=32", &["2: 2147483647 -2147483647"], &["2: 0 0"]),
    ("cvm_left_shift shift_bit=3 precision=7", &["4: -8 -7 7 2147483647"], &["4: -63 -56 56 63"]),
    ("elemwise_add", &["2: 1 2", "2: 10 -20"], &["2: 11 -18"]),
    ("elemwise_sub", &["2: 1 2", "2: 10 -20"], &["2: -9 22"]),
    ("broadcast_add", &["2 1: 10 20", "3: 1 2 3"], &["2 3: 11 12 13 21 22 23"]),
    ("broadcast_sub", &["1: 10", MATRIX], &["2 3: 9 8 7 6 5 4"]),
    ("broadcast_mul", &[MATRIX, "2 1: -1 2"], &["2 3: -1 -2 -3 8 10 12"]),
    ("broadcast_div", &["4: 7 -7 7 7", "4: 2 2 -2 0"], &["4: 3 -3 -3 0"]),
    ("broadcast_max", &[MATRIX, "1: 3"], &["2 3: 3 3 3 4 5 6"]),
    ("broadcast_greater", &[MATRIX, "1: 3"], &["2 3: 0 0 0 1 1 1"]),
    ("flatten", &["2 1 2: 1 2 3 4"], &["2 2: 1 2 3 4"]),
    ("reshape shape=(3,-1)", &[MATRIX], &["3 2: 1 2 3 4 5 6"]),
    ("reshape shape=(0,-4,-1,1)", &[MATRIX], &["2 3 1: 1 2 3 4 5 6"]),
    ("reshape shape=(-3,-2)", &["1 2 3: 1 2 3 4 5 6"], &[MATRIX]),
    ("expand_dims axis=-1 num_newaxis=2", &["2: 1 2"], &["2 1 1: 1 2"]),
    ("squeeze", &["1 2 1: 1 2"], &["2: 1 2"]),
    ("squeeze axis=(-1,)", &["1 2 1: 1 2"], &["1 2: 1 2"]),
    ("transpose", &[MATRIX], &["3 2: 1 4 2 5 3 6"]),
    ("transpose axes=(1,2,0)", &["2 1 3: 1 2 3 4 5 6"], &["1 3 2: 1 4 2 5 3 6"]),
    ("concatenate", &["2 1: 7 8", MATRIX], &["2 4: 7 1 2 3 8 4 5 6"]),
    ("repeat repeats=2 axis=1", &["2 2: 1 2 3 4"], &["2 4: 1 1 2 2 3 3 4 4"]),
    ("tile reps=(2,2)", &["2: 1 2"], &["2 4: 1 2 1 2 1 2 1 2"]),
    ("strided_slice begin=(1,) end=(9,)", &[MATRIX], &["1 3: 4 5 6"]),
    ("strided_slice begin=(0,-1) end=(2,-9) stride=(1,-2)", &[MATRIX], &["2 2: 3 1 6 4"]),
    ("slice_like axis=(1,)", &[MATRIX, "1 2: 0 0"], &["2 2: 1 2 4 5"]),
    ("take", &[MATRIX, "3: -1 3 9"], &["3: 1 4 6"]),
    ("take axis=-1", &[MATRIX, "1 2: 2 0"], &["2 1 2: 3 1 6 4"]),
    ("cvm_lut in_dim=3", &["2 2: -1 1 2 7", "3: 10 20 30"], &["2 2: 10 20 30 30"]),
    ("where", &["2: 0 -1", "2: 1000 2000", "2: 3 4"], &["2: 3 2000"]),
    ("where", &["2: 1 0", "2 2: 1 2 3 4", "2 2: 5 6 7 8"], &["2 2: 1 2 7 8"]),
    ("get_valid_counts score_threshold=4", &["1 3 2: 0 4 1 9 2 5"], &["1: 2", "1 3 2: 1 9 2 5 -1 -1"]),
    (
        "non_max_suppression iou_threshold=60",
        &[BOXES, "1: 4"],
        &["1 4 6: 0 9 0 0 10 6  1 7 0 0 10 10  -1 -1 -1 -1 -1 -1  -1 -1 -1 -1 -1 -1"],
    ),
    (
        "non_max_suppression iou_threshold=61 force_suppress=True",
        &[BOXES, "1: 9"],
        &["1 4 6: 0 9 0 0 10 6  1 7 0 0 10 10  -1 -1 -1 -1 -1 -1  -1 -1 -1 -1 -1 -1"],
    ),
    (
        "non_max_suppression iou_threshold=61",
        &[BOXES, "1: 2"],
        &["1 4 6: 0 9 0 0 10 6  0 5 0 0 10 10  -1 -1 -1 -1 -1 -1  -1 -1 -1 -1 -1 -1"],
    ),
    (
        "non_max_suppression top_k=1",
        &["1 2 6: 0 1 0 0 1 1  1 2 0 0 1 1", "1: 2"],
        &["1 2 6: 1 2 0 0 1 1  -1 -1 -1 -1 -1 -1"],
    ),
    ("non_max_suppression max_output_size=0", &["1 1 6: 0 1 0 0 1 1", "1: 1"], &["1 1 6: -1 -1 -1 -1 -1 -1"]),
];

#[test]
fn each_operator_follows_its_formula() {
    for (call, inputs, expected) in CASES {
        let mut graph = Graph::default();
        let inputs = Vec::from_iter(inputs.iter().map(|input| graph.constant(tensor(input))));
        let first = graph.call(call, &inputs).unwrap();
        let results = Vec::from_iter(graph.evaluate(&[])[first..].iter().map(|result| (**result).clone()));
        assert_eq!(results, Vec::from_iter(expected.iter().map(|text| tensor(text))), "{call}");
    }
    assert_eq!(BTreeSet::from_iter(CASES.iter().map(|(call, ..)| call.split(' ').next())).len(), 37);
}

/// The precision of a call on inputs of these shapes and precisions.
fn inferred(call: &str, inputs: &[(&[usize], u32)]) -> nbla_core::Result<u32> {
    let mut graph = Graph::default();
    let inputs = Vec::from_iter(inputs.iter().map(|&(shape, precision)| graph.add_input(shape, precision).unwrap()));
    graph.call(call, &inputs).map(|value| graph.types[value].precision)
}

#[test]
fn precisions_follow_the_rules() {
    for (call, inputs, expected) in [
        ("dense use_bias=False", &[(&[1, 16][..], 8), (&[2, 16], 7)][..], 20),
        ("dense", &[(&[1, 15], 8), (&[2, 15], 7), (&[2], 5)], 20),
        ("conv2d kernel_size=3", &[(&[1, 2, 3, 3], 8), (&[1, 2, 3, 3], 8), (&[1], 31)], 32),
        ("sum axis=1", &[(&[3, 8], 8)], 12),
        ("elemwise_sub", &[(&[1], 8), (&[1], 12)], 13),
        ("broadcast_mul", &[(&[1], 15), (&[1], 17)], 32),
        ("clip a_min=-128 a_max=5", &[(&[1], 20)], 9),
        ("where", &[(&[1], 2), (&[1], 12), (&[1], 9)], 12),
    ] {
        assert_eq!(inferred(call, inputs).unwrap(), expected, "{call}");
    }
}

#[test]
fn a_faulty_call_is_refused_by_name_and_cause() {
    let (image, row): ((&[usize], _), (&[usize], _)) = ((&[1, 2, 4, 4], 8), (&[1, 4], 8));
    for (call, inputs, cause) in [
        ("broadcast_mul", &[(&[1][..], 16), (&[1], 17)][..], "could overflow: its values need 33 bits"),
        ("sum", &[(&[4], 30)], "could overflow"),
        ("dense use_bias=False", &[(&[1, 4], 9), row], "each may have 8"),
        ("dense", &[row, row], "3 inputs, not 2"),
        ("dense use_bias=False units=2", &[row, row], "`units` is 2"),
        ("conv2d kernel_size=4 use_bias=False groups=2", &[image, image], "does not fit"),
        ("conv2d kernel_size=4 use_bias=False dilation=2", &[image, image], "larger than the padded input"),
        ("conv2d kernel_size=4 use_bias=False layout=NHWC", &[image, image], "must be NCHW"),
        ("max_pool2d pool_size=1 strides=2 ceil_mode=True", &[image], "nothing but padding"),
        ("max_pool2d pool_size=2 strides=0", &[image], "from 1 to 4095"),
        ("cvm_clip", &[row], "`precision` is missing"),
        ("relu slope=2", &[row], "no attribute \"slope\""),
        ("elemwise_add", &[row, (&[4], 8)], "do not fit"),
        ("reshape shape=(-1,-1)", &[row], "cannot become"),
        ("tile reps=(4095,4095,4095)", &[row], "elements"),
        ("expand_dims axis=0 num_newaxis=3", &[image], "7 axes"),
        ("strided_slice begin=(0,2) end=(1,2)", &[row], "has nothing"),
        ("softmax", &[row], "no such operator"),
    ] {
        let message = inferred(call, inputs).unwrap_err().to_string();
        assert!(message.starts_with("node `n") && message.contains(cause), "{call}: {message}");
    }
}

#[test]
fn the_input_is_divided_by_its_step_with_ties_to_even() {
    for step in 1..200u8 {
        let halves = Vec::from_iter((-127..127i8).map(|below| f32::from(below) + 0.5));
        let (x, mut rounded) = (Vec::from_iter(halves.iter().map(|half| half * f32::from(step))), [0; 254]);
        let scale = Scale { name: String::new(), shape: vec![], steps: vec![step.into()], offsets: vec![0.0] };
        assert!(Rounding::new(&scale, &Type::new(&[x.len()], 8)).apply(&x, &mut rounded));
        assert!(rounded.into_iter().eq(halves.iter().map(|half| half.round_ties_even() as i32)), "step {step}");
    }
}
