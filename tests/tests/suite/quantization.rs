use nbla::assert_close;
use nbla::prelude::*;

#[test]
fn powers_of_two_are_exact() {
    let powers: Vec<f32> = (-30..=30).map(|exponent| 2f32.powi(exponent)).collect();
    assert_eq!((Variable::new(&powers) * 1.3).pow2_quantize(8, 30).to_vec::<f32>(), powers);
}

#[test]
fn quantizers_pass_nan_on() {
    let x = Variable::new([f32::NAN, 1.0, 2.0]);
    for y in [x.binary_sigmoid(), x.binary_tanh(), x.fixed_point_quantize(4, 0.5), x.pow2_quantize(4, 1), x.prune(0.5)]
    {
        assert!(y.to_vec::<f32>()[0].is_nan());
    }
}

#[test]
fn a_binary_layer_learns_the_signs_of_a_linear_map() {
    let p = Parameters::with_seed(0).transformed("W", |w, _| w.sign());
    let (solver, x) = (Solver::new(Sgd::new(0.1), &p), Variable::ones([4]).matrix_diag());
    let (layer, signs) = (pf::Affine::new(1).with_bias(false), Variable::new([[1.0], [-1.0], [-1.0], [1.0]]));
    (0..10).for_each(|_| solver.minimize(layer.call(&x, &p).squared_error(&signs).sum()));
    assert_close(layer.call(&x, &p), signs);
}

#[test]
fn incremental_quantization_holds_what_it_has_fixed_while_the_rest_trains() {
    for eager in [true, false] {
        let p = Parameters::new().transformed("W", |w, p| pf::inq_quantize(w, [1, 3], p));
        let (solver, initial) = (Solver::new(Sgd::new(0.1), &p), Array::from([4.0, -2.0, 1.1, 0.75]).into());
        let body = |[x]: [Variable; 1]| {
            let w = p.get_or_create("W", &[4], &initial, true).unwrap();
            solver.minimize((&w * x).sum());
            [w]
        };
        let mut step = Step::new(body).auto_forward(eager);
        let all_fixed = [4.0, -2.0, 1.0, 0.5];
        for expected in [[4.0, -2.0, 1.1, 0.75], [4.0, -2.0, 1.0, 0.65], [4.0, -2.0, 0.9, 0.55], all_fixed, all_fixed] {
            assert_close(&step.run([1.0])[0], expected);
        }
    }
}

#[test]
fn a_moving_range_follows_training_and_not_evaluation() {
    let (p, layer) = (Parameters::new(), pf::MinMaxQuantize::new().x_min_max(true).ema(true).decay(0.5).levels(7));
    _ = layer.call(Variable::new([0.0, 0.0]), &p);
    assert_close(layer.call(Variable::new([-100.0, 1.2, 100.0]), p.eval()), [-3.0, 1.0, 3.0]);
    assert_close(p.get("min_max_quantize/qr_max").unwrap(), [3.0]);
}
