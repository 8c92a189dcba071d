//! What each release stored still opens, and gives what it gave then.

use nbla_core::Array;
use nbla_integer::IntegerModel;

#[test]
fn a_model_of_0_1_0_gives_its_recorded_output() {
    let stored = IntegerModel::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/0.1.0")).unwrap();
    let saved_again = IntegerModel::from_bytes(&stored.to_bytes()).unwrap();
    let x = Array::from_fn([2, 2, 3, 3], |at| (at * 7 % 19) as f32 / 16.0);
    let scores = [0.32079762, -0.22914116, -0.38495716, -0.04582823, -0.42161974, -0.6965891];
    let shares = [0.48291016, 0.2786255, 0.23843384, 0.4527893, 0.3109436, 0.23620605];
    for model in [stored, saved_again] {
        assert_eq!(Vec::from_iter(model.call(&x).iter().map(|y| y.to_vec::<f32>())), [scores, shares]);
        assert_eq!((&*model.input().name, &*model.outputs()[1].name, model.white()), ("image", "shares", Some(1.0)));
        assert_eq!(model.input().to_string(), "int8[1, 2, 3, 3] in steps of 0.007865125");
    }
}
