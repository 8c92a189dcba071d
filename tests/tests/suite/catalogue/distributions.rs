//! The distributions of the random functions, and their seeding.

use nbla::prelude::*;
use nbla::{random, registry, with_auto_forward};
use serde_json::{Value, json};

const COUNT: usize = 40_000;

fn draw(name: &str, inputs: &[Variable], arguments: &Value) -> Variable {
    let inputs: Vec<_> = inputs.iter().cloned().map(Some).collect();
    registry::call(name, &inputs, arguments.as_object().unwrap(), None).unwrap().remove(0)
}

/// Each random function, with the mean and the variance of what it gives.
fn table() -> Vec<(&'static str, Vec<Variable>, Value, [f64; 2])> {
    let rows = |row: &[f32]| Variable::new(row).broadcast([COUNT, row.len()]);
    let pixels = |value| Variable::full([COUNT, 1, 1, 1], value);
    let weighted = vec![rows(&[0.0, 1.0, 9.0]), rows(&[3.0, 1.0, 0.0])];
    let erased = json!({ "prob": 0.25, "area_ratios": [1, 1], "aspect_ratios": [1, 1], "replacements": [2, 2] });
    vec![
        ("rand", vec![], json!({ "low": -1, "high": 5, "shape": [COUNT] }), [2.0, 3.0]),
        ("randn", vec![], json!({ "mu": 3, "sigma": 2, "shape": [COUNT] }), [3.0, 4.0]),
        ("randint", vec![], json!({ "low": -2, "high": 3, "shape": [COUNT] }), [0.0, 2.0]),
        ("rand_binomial", vec![], json!({ "n": 50, "p": 0.2, "shape": [COUNT] }), [10.0, 8.0]),
        ("rand_beta", vec![], json!({ "alpha": 0.5, "beta": 1.5, "shape": [COUNT] }), [0.25, 0.0625]),
        ("rand_gamma", vec![], json!({ "k": 3, "theta": 2, "shape": [COUNT] }), [6.0, 12.0]),
        ("dropout", vec![Variable::ones([COUNT])], json!({ "p": 0.2 }), [1.0, 0.25]),
        ("multinomial", vec![rows(&[1.0, 0.0, 3.0])], json!({ "count": 1 }), [1.5, 0.75]),
        ("random_choice", weighted.clone(), json!({}), [0.25, 0.1875]),
        ("random_choice", weighted, json!({ "replace": false }), [0.25, 0.1875]),
        ("random_crop", vec![rows(&[0.0, 1.0, 2.0])], json!({ "shape": [1] }), [1.0, 2.0 / 3.0]),
        ("random_flip", vec![rows(&[0.0, 2.0])], json!({}), [1.0, 1.0]),
        ("random_shift", vec![rows(&[3.0])], json!({ "shifts": [1], "border_mode": "constant" }), [1.0, 2.0]),
        ("random_erase", vec![pixels(0.0)], erased, [0.5, 0.75]),
        ("image_augmentation", vec![pixels(1.0)], json!({ "brightness": 3 }), [1.0, 3.0]),
        ("image_augmentation", vec![pixels(1.0)], json!({ "noise": 3 }), [1.0, 3.0]),
    ]
}

#[test]
fn draws_have_the_right_mean_and_variance() {
    for (name, inputs, arguments, [mean, variance]) in table() {
        let values = random::with_seed(1, || draw(name, &inputs, &arguments)).cast(DType::F64);
        // Of a sample that has several elements, the first shows the distribution.
        let values = values.reshape([COUNT as isize, -1]).slice((.., 0));
        let (found_mean, found_variance) = (values.mean().item(), values.var().item());
        assert!((found_mean - mean).abs() < 4.5 * (variance / COUNT as f64).sqrt(), "{name} has mean {found_mean}");
        assert!((found_variance / variance - 1.0).abs() < 0.05, "{name} has variance {found_variance}");
    }
}

#[test]
fn draws_follow_the_random_state_or_their_own_seed() {
    for (name, inputs, mut arguments, _) in table() {
        let twice = |state, arguments: &Value| {
            random::with_seed(state, || [(); 2].map(|()| draw(name, &inputs, arguments).value()))
        };
        let [first, second] = twice(1, &arguments);
        assert!(first != second && first == twice(1, &arguments)[0] && first != twice(2, &arguments)[0], "{name}");
        arguments["seed"] = json!(7);
        let [first, second] = twice(1, &arguments);
        assert!(first == second && first == twice(2, &arguments)[0], "{name} with a seed");
        let node = with_auto_forward(false, || draw(name, &inputs, &arguments));
        let passes = [(); 2].map(|()| {
            node.forward();
            node.value()
        });
        assert!(passes[0] == first && passes[1] != first, "{name} in a static graph");
    }
}

#[test]
fn a_choice_without_replacement_repeats_nothing_and_needs_enough_weights() {
    let (values, choice) = (f::arange(0.0, 50.0), f::RandomChoice::new().shape([50]).replace(false));
    assert_eq!(choice.call(&values, &values + 1.0).sort(0).value(), values.value());
    assert!(choice.try_call(&values, &values).unwrap_err().message().contains("too few weights"));
    assert!(choice.try_call(&values, &values - 1.0).unwrap_err().message().contains("negative"));
}
