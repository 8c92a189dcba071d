use nbla::formats::Model;
use nbla::prelude::*;

use super::assert_error;

#[test]
fn a_model_that_uses_the_batch_size_is_refused() {
    let models: [fn(&Variable, usize) -> Variable; 8] = [
        |x, n| x.narrow(0, 0, n / 2) - x.narrow(0, n / 2, n / 2),
        |x, n| if n > 4 { x.relu() } else { x.tanh() },
        |x, n| if n > 1 { x * 2.0 } else { x.tanh() },
        |x, n| if n == 64 { x * 2.0 } else { x * 3.0 },
        |x, n| if n > 10_000 { x.relu() } else { x.tanh() },
        |x, n| x * n.div_ceil(256) as f64,
        |x, n| x + Variable::new([(n / 8) as f32]),
        |x, _| x.slice(..4),
    ];
    for model in models {
        assert_error("`Port::new`", Model::of([1], &Parameters::new(), |x, _| model(x, x.shape()[0])));
    }
}

#[test]
fn a_model_that_only_follows_the_batch_size_is_not() {
    let model = |x: &Variable, _: &Parameters| {
        let rest = x.slice(1..).sum_axes([0]).broadcast(x.shape());
        (x.zeros_like() + rest + x.mean_keep_dims([0])).reshape([x.shape()[0], 2])
    };
    let (p, x) = (Parameters::new(), Variable::new(Array::from_fn([7, 2], |at| at as f32)));
    assert_eq!(Model::of([2], &p, model).unwrap().call([&x])[0].value(), model(&x, &p).value());
}

#[test]
fn exported_functions_keep_their_values() {
    let (folder, p) = (tempfile::tempdir().unwrap(), Parameters::new());
    let x = Variable::new([[1e-8, -3e-20, 0.3, -0.7, 20.0, 1e-3]]);
    let models: [fn(&Variable) -> Variable; 5] = [
        |x| x.log1p(),
        |x| x.expm1(),
        |x| f::Interpolate::new([1], f::Interpolation::Linear).half_pixel(true).call(x),
        |x| f::Interpolate::new([1], f::Interpolation::Nearest).half_pixel(true).call(x),
        |x| {
            let keys = x.unsqueeze(-1);
            f::causal_attention(keys.slice((.., 2..4)), &keys, &keys, None)
        },
    ];
    for model in models {
        let path = folder.path().join("model.nnp");
        Model::of([6], &p, |x, _| model(x)).unwrap().save(&path).unwrap();
        let ratio = &Model::load(path).unwrap().call([&x])[0] / model(&x);
        assert!((ratio - 1.0).abs().max().item() < 1e-6, "{:?}", model(&x));
    }
}
