use nbla::assert_close;
use nbla::prelude::*;
use nbla::registry::{self, Map};
use nbla::train::data::InMemory;

use super::{assert_error, assert_refused};

/// The cross-entropy of the scores [1, 0] against the first class, and against the second.
const RIGHT: f64 = 0.313_261_69;
const WRONG: f64 = RIGHT + 1.0;

fn scores() -> Variable {
    Variable::new([[1.0, 0.0]; 4])
}

#[test]
fn reduced_calls_leave_ignored_labels_out_of_the_mean() {
    let (y, labels) = (scores().with_grad(), Variable::new([1, -100, -100, -100]));
    assert_close(y.cross_entropy(&labels), WRONG);
    assert_close(y.error_rate(&labels), 1.0);
    assert_close(f::CrossEntropy::new().ignore_label(0).call(&y, [1, 0, 0, 1]), WRONG);
    assert_close(f::ErrorRate::new().ignore_label(1).call(&y, [1, 0, 0, 1]), 0.0);

    let nothing = y.cross_entropy([-100; 4]);
    nothing.backward();
    assert_eq!((nothing.item(), y.error_rate([-100; 4]).item()), (0.0, 0.0));
    assert_eq!(y.grad().unwrap().to_vec::<f32>(), [0.0; 8]);
}

#[test]
fn cross_entropy_takes_weights_smoothing_and_probabilities() {
    let (plain, labels) = (f::CrossEntropy::new(), [0, 0, 1, -100]);
    let weighted = plain.clone().class_weights([1.0, 3.0]);
    assert_close(weighted.call(scores(), labels), (2.0 * RIGHT + 3.0 * WRONG) / 5.0);
    let spread = 3.0 * (RIGHT + 3.0 * WRONG) / 2.0;
    let smoothed = (0.8 * (2.0 * RIGHT + 3.0 * WRONG) + 0.2 * spread) / 5.0;
    assert_close(weighted.clone().label_smoothing(0.2).call(scores(), labels), smoothed);
    assert_close(weighted.call(scores(), [[0.25, 0.75]; 4]), 0.25 * RIGHT + 2.25 * WRONG);
    assert_close(plain.call([[0.0, f64::NEG_INFINITY]], [[1.0, 0.0]]), 0.0);
    // The sum of these is past the range of f16.
    let many = Variable::new([[1.0, 0.0]]).broadcast([70_000, 2]).cast(DType::F16);
    assert!((many.cross_entropy(Array::filled([70_000], 1.0, DType::I32)).item() - WRONG).abs() < 1e-3);
}

#[test]
fn the_class_axis_follows_from_the_labels_or_is_asked_for() {
    let (last, labels) = (Variable::new([[[1.0, 0.0]; 3]]), [[1, 1, 1]]);
    assert_close(last.cross_entropy(labels), WRONG);
    assert_close(last.transpose(1, 2).cross_entropy(labels), WRONG);
    assert_refused("choose with `axis`", || last.slice((.., ..2)).cross_entropy([[1, 1]]));
    assert_close(f::CrossEntropy::new().axis(-1).call(last.slice((.., ..2)), [[1, 1]]), WRONG);
}

#[test]
fn a_negative_label_is_refused_unless_it_is_named() {
    let labels = Variable::new([-1, 1, -1, 1]);
    let calls: [fn(Variable, &Variable) -> Variable; 6] = [
        |y, t| y.softmax_cross_entropy(t),
        |y, t| y.softmax(-1).categorical_cross_entropy(t),
        |y, t| y.top_n_error(t, 1),
        |y, t| y.confusion_matrix(t),
        |y, t| y.cross_entropy(t),
        |y, t| y.error_rate(t),
    ];
    calls.into_iter().for_each(|call| assert_refused("`ignore_label`", || call(scores(), &labels)));
    let expected = [0.0, WRONG, 0.0, WRONG];
    assert_close(f::SoftmaxCrossEntropy::new().ignore_label(-1).call(scores(), &labels), expected);
    assert_refused("the label -1", || f::SoftmaxCrossEntropy::new().ignore_label(-100).call(scores(), &labels));
    // A call by name has NNabla's meaning.
    let by_name = registry::call("softmax_cross_entropy", &[Some(scores()), Some(labels)], &Map::new(), None);
    assert_close(&by_name.unwrap()[0], expected);
}

#[test]
fn values_that_are_no_probabilities_are_refused_beyond_rounding() {
    let of = |value: f64| Variable::new([[value, 0.5]]);
    assert_refused("not 2.5", || of(2.5).binary_cross_entropy(of(1.0)));
    assert_refused("not -3", || of(-3.0).binary_error(of(1.0)));
    assert_refused("not 2.5", || of(2.5).categorical_cross_entropy([0]));
    assert_refused("not -1", || of(0.5).kl_multinomial(of(-1.0)));
    assert_refused("targets from 0 to 1, not 255", || of(0.9).binary_cross_entropy(of(255.0)));
    assert_refused("targets from 0 to 1, not -1", || of(0.9).sigmoid_cross_entropy([[-1, 1]]));
    assert_refused("targets from 0 to 1, not 255", || of(0.9).cross_entropy(of(255.0)));

    let rounded = of(1.000_001).with_grad();
    let loss = rounded.binary_cross_entropy(of(1.0)).slice((0, 0));
    loss.backward();
    assert!(loss.item().abs() < 1e-5 && rounded.grad().unwrap().abs().max().item() <= 1.0);
    assert!(of(f64::NAN).binary_cross_entropy(of(1.0)).sum().item().is_nan());
}

#[test]
fn the_difference_in_a_loss_neither_wraps_nor_overflows() {
    let (light, dark) = (Variable::new([200u8]), Variable::new([100u8]));
    assert_refused("wrap around", || light.squared_error(&dark));
    assert_refused("wrap around", || light.absolute_error(&dark));
    assert_close(light.cast(DType::F32).squared_error(&dark), [10_000.0]);
    assert_close(Variable::new([4]).absolute_error([7]), [3]);
    let large = Variable::new([40_000.0]).cast(DType::F16);
    assert_close(large.huber_loss(-&large, 0.125), [20_000.0]);
    assert_close(large.absolute_error([70_000]), [30_000.0]);
}

#[test]
fn an_average_over_ignored_labels_is_the_same_at_any_batch_size() {
    let data = InMemory::new([scores().value(), Array::from([1, -100, 0, 1])]).unwrap();
    let weighted = f::CrossEntropy::new().class_weights([1.0, 3.0]);
    let mut step = Step::new(|[y, t]| [y.error_rate(t)]).auto_forward(false);
    for size in 1..=4 {
        let average = |score: &mut dyn FnMut(Variable, Variable) -> Variable| data.average(size, |[y, t]| score(y, t));
        assert_close(average(&mut |y, t| y.error_rate(t)).unwrap(), 2.0 / 3.0);
        assert_close(average(&mut |y, t| step.run([y, t])[0].clone().into()).unwrap(), 2.0 / 3.0);
        assert_close(average(&mut |y, t| y.cross_entropy(t)).unwrap(), (RIGHT + 2.0 * WRONG) / 3.0);
        assert_close(average(&mut |y, t| weighted.call(y, t)).unwrap(), (RIGHT + 6.0 * WRONG) / 7.0);
        assert_error("compute with the averages", average(&mut |y, t| 1.0 - y.error_rate(t)));
        assert_close(average(&mut |y, t| 1.0 - y.error_rate(t.maximum_scalar(0.0))).unwrap(), 0.5);
    }
}
