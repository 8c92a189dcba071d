use nbla_core::DType;
use nbla_parametric::Initializer;

fn values(initializer: &Initializer, shape: &[usize]) -> Vec<f64> {
    initializer.generate(shape, DType::F64, 1).unwrap().to_vec()
}

#[test]
fn random_initializers_have_their_mean_and_variance() {
    let rows = [
        (Initializer::normal(3.0), 0.0, 9.0),
        (Initializer::uniform(1.0, 4.0), 2.5, 0.75),
        (Initializer::uniform_int(-2, 3), 0.0, 2.0),
        (Initializer::glorot_uniform(2, 3, &[2, 2]), 0.0, 0.1),
        (Initializer::glorot_normal(2, 3, &[2, 2]), 0.0, 0.1),
        (Initializer::he_forward(5, &[2]), 0.0, 0.2),
        (Initializer::he_backward(8, &[]), 0.0, 0.25),
    ];
    for (initializer, mean, variance) in rows {
        let values = values(&initializer, &[200, 200]);
        let moment = |power| values.iter().map(|value| (value - mean).powi(power)).sum::<f64>() / 4e4;
        assert!(moment(1).abs() < 0.025 * f64::sqrt(variance), "{initializer:?}");
        assert!((moment(2) / variance - 1.0).abs() < 0.04, "{initializer:?}");
    }
}

#[test]
fn a_range_runs_along_the_last_axis() {
    assert_eq!(values(&Initializer::range(1.0, 0.5), &[2, 3]), [1.0, 1.5, 2.0, 1.0, 1.5, 2.0]);
}

#[test]
fn the_shorter_side_of_an_orthogonal_matrix_is_orthonormal() {
    for (shape, strides) in [(&[3, 2, 4][..], [8, 1]), (&[8, 3], [1, 3])] {
        let values = values(&Initializer::orthogonal(2.0), shape);
        for (a, b) in [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)] {
            let at = |vector: usize, i: usize| values[vector * strides[0] + i * strides[1]];
            let dot: f64 = (0..8).map(|i| at(a, i) * at(b, i)).sum();
            assert!((dot - if a == b { 4.0 } else { 0.0 }).abs() < 1e-10);
        }
    }
}

#[test]
fn senseless_initializers_are_errors() {
    let rows = [Initializer::normal(-1.0), Initializer::uniform(1.0, 0.0), Initializer::uniform_int(2, 2)];
    for initializer in rows.into_iter().chain([Initializer::orthogonal(1.0)]) {
        assert!(initializer.generate(&[3], DType::F32, 0).is_err(), "{initializer:?}");
    }
}
