use nbla_cpu::{Matrices, matrix_product};
use rand::RngExt;

use crate::reference::{assert_close, factor_values, factors, for_seeds, size, unwritten, values};

#[test]
fn matrix_products_match_the_definition_for_any_strides() {
    for_seeds(800, |rng| {
        let ([m, n], count) = ([(); 2].map(|()| size(rng, 200)), size(rng, 3));
        let factors = factors(rng);
        let k = size(rng, (4_000_000 / (m * n)).min(4000)) - 1;
        let [(a, a_starts, a_strides), (b, b_starts, b_strides)] = [(m, k), (k, n)].map(|(rows, columns)| {
            let strides = [[columns, 1], [1, rows], [columns + 3, 1], [2 * columns, 2], [0, 1]][rng.random_range(0..5)];
            let span = rows * strides[0] + columns * strides[1];
            let starts: Vec<_> = (0..count).map(|_| rng.random_range(0..5)).collect();
            (factor_values(rng, span + 5, factors), starts, strides)
        });
        let bias = rng.random_bool(0.5).then(|| values(rng, n));
        let element = |index: usize| {
            let (matrix, row, column) = (index / (m * n), index / n % m, index % n);
            let term = |i: usize| {
                f64::from(a[a_starts[matrix] + row * a_strides[0] + i * a_strides[1]])
                    * f64::from(b[b_starts[matrix] + i * b_strides[0] + column * b_strides[1]])
            };
            (0..k).map(term).sum::<f64>() + bias.as_ref().map_or(0.0, |bias| bias[column].into())
        };
        let (expected, mut c): (Vec<_>, _) = ((0..count * m * n).map(element).collect(), unwritten(count * m * n));
        let (left, right) = (
            Matrices { data: &a, starts: &a_starts, strides: a_strides },
            Matrices { data: &b, starts: &b_starts, strides: b_strides },
        );
        matrix_product(factors, [m, k, n], left, right, bias.as_deref(), &mut c);
        assert_close(&c, &expected, 1e-5, (count, m, k, n, a_strides, b_strides));
    });
}

#[test]
fn bf16_factors_are_rounded_where_the_processor_can() {
    // The last term is beyond bf16's eight bits.
    let (factors, mut c) = (vec![1.0 + 1.0 / 1024.0; 32 * 32], unwritten(32 * 32));
    let ones = vec![1.0; 32 * 32];
    let [a, b] = [&factors, &ones].map(|data| Matrices { data, starts: &[0], strides: [32, 1] });
    matrix_product(nbla_cpu::Precision::Bf16, [32; 3], a, b, None, &mut c);
    assert_eq!(c, vec![if nbla_cpu::has_bf16() { 32.0 } else { 32.031_25 }; 32 * 32]);
}

#[test]
#[should_panic(expected = "too large")]
fn sizes_whose_product_wraps_around_to_the_length_are_refused() {
    let one = Matrices { data: &[1.0f32], starts: &[0], strides: [0, 0] };
    matrix_product(nbla_cpu::Precision::F32, [(1 << 63) + 1, 1, 2], one, one, None, &mut [0.0; 2]);
}
