use nbla::prelude::*;
use nbla_core::random::Stream;
use nbla_core::{Precision, with_precision};
use nbla_tests::{Mode, Tolerance};

#[test]
fn bf16_products_are_near_f32_ones_and_end_with_their_scope() {
    let mut stream = Stream::new(0);
    let inputs = [&[8, 32, 12, 12][..], &[32, 32, 3, 3], &[100, 128]].map(|shape| stream.normal(shape));
    let g = stream.normal(&[8, 32, 128]);
    for mode in Mode::ALL {
        let run = |precision| {
            let leaves = inputs.each_ref().map(|input| Variable::new(input).with_grad());
            let [x, kernel, weight] = &leaves;
            let build = || x.convolution(kernel, None).reshape([8, 32, 100]).matmul(weight);
            let outputs = mode.run(|| Ok(vec![with_precision(precision, build)]), |_, _| Some(g.clone())).unwrap();
            outputs.into_iter().chain(leaves.iter().filter_map(Variable::grad).map(Array::from)).collect::<Vec<_>>()
        };
        let (exact, rounded) = (run(Precision::F32), run(Precision::Bf16));
        for (rounded, exact) in rounded.iter().zip(&exact) {
            let scale = Variable::from(exact).abs().max().item();
            Tolerance { atol: 2e-2 * scale, rtol: 0.0 }.compare("a result", rounded, exact).unwrap();
            assert_eq!(rounded.dtype(), DType::F32);
            // Rounding the factors moves a result by far more than another order of summing would.
            let moved = (Variable::from(rounded) - Variable::from(exact)).abs().max().item();
            assert_eq!(moved > 1e-4 * scale, nbla::has_bf16(), "a result moved by {moved} of {scale}");
        }
        assert_eq!(run(nbla_core::precision()), exact);
    }
}
