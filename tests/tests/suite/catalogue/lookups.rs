//! Indexing, scans and sorting against plain loops, at sizes that are shared between tasks.

use nbla::prelude::*;
use nbla::random::Stream;
use nbla::{assert_close, with_auto_forward};
use rand::RngExt;

use super::error_of;

/// Small whole numbers, so that there are ties and every sum is exact.
fn whole(shape: &[usize], below: usize, stream: &mut Stream) -> Vec<i32> {
    (0..shape.iter().product()).map(|_| stream.random_range(0..below as i32)).collect()
}

#[test]
fn the_middle_axis_agrees_with_plain_loops() {
    let stream = &mut Stream::new(0);
    for _ in 0..40 {
        let [outer, len, inner, count] =
            [(); 4].map(|()| [1, 3, stream.random_range(1..70)][stream.random_range(0..3)]);
        let index_shape = [[1, outer][stream.random_range(0..2)], count, [1, inner][stream.random_range(0..2)]];
        let (values, indices) = (whole(&[outer, len, inner], 9, stream), whole(&index_shape, len, stream));
        let x = Variable::new(&values).reshape([outer, len, inner]).cast(DType::F32).with_grad();
        let place = |a: usize, i: usize, b: usize| (a * len + i) * inner + b;
        let positions =
            |len| (0..outer).flat_map(move |a| (0..len).flat_map(move |i| (0..inner).map(move |b| (a, i, b))));
        let integers = |y: Variable| y.cast(DType::I32).to_vec::<i32>();

        let index = |a: usize, i: usize, b: usize| {
            indices[(a % index_shape[0] * count + i) * index_shape[2] + b % index_shape[2]]
        };
        let sources: Vec<_> = positions(count).map(|(a, i, b)| place(a, index(a, i, b) as usize, b)).collect();
        let taken = x.take_along_axis(Variable::new(&indices).reshape(index_shape), 1);
        taken.backward_with(taken.detach());
        assert_eq!(integers(taken), Vec::from_iter(sources.iter().map(|&source| values[source])));
        let mut sums = vec![0; values.len()];
        sources.iter().for_each(|&source| sums[source] += values[source]);
        assert_eq!(integers(x.grad().unwrap()), sums);

        let later = positions(len).map(|(a, i, b)| (i + 1..len).map(|j| values[place(a, j, b)]).sum::<i32>());
        assert_eq!(integers(x.apply(f::Cumsum::new().axis(1).reverse(true).exclusive(true))), Vec::from_iter(later));

        let ranked = |a, b| {
            let mut order: Vec<_> = (0..len as i32).collect();
            order.sort_by_key(|&i| -values[place(a, i as usize, b)]);
            order
        };
        let orders: Vec<_> = positions(1).map(|(a, _, b)| ranked(a, b)).collect();
        assert_eq!(integers(f::Sort::new().axis(1).reverse(true).call_only_index(&x).swap_axes(1, 2)), orders.concat());
        assert_eq!(integers(x.argmax(1)), Vec::from_iter(orders.iter().map(|order| order[0])));
    }
}

#[test]
fn the_gradient_of_a_sort_goes_back_to_where_each_element_came_from() {
    let x = Variable::new([2.0, 3.0, 1.0]).with_grad();
    x.sort(0).backward_with(Variable::new([10.0, 20.0, 30.0]));
    assert_close(x.grad().unwrap(), [20, 30, 10]);
}

#[test]
fn a_running_sum_covers_every_column_of_a_wide_array() {
    let row = f::arange(0.0, 1300.0);
    assert_close(
        row.broadcast([2, 3, 1300]).cumsum(1),
        Variable::new([[1.0], [2.0], [3.0]]).broadcast([2, 3, 1300]) * row,
    );
}

#[test]
fn nan_sorts_last_and_the_zeros_tie() {
    let x = Variable::new([f32::NAN, 0.0, -0.0, f32::INFINITY, -f32::NAN, -1.0]);
    assert_eq!(x.argsort(0).to_vec::<i32>(), [5, 1, 2, 3, 0, 4]);
}

#[test]
fn bad_indices_are_errors_that_name_them() {
    let x = Variable::zeros([3, 2]);
    assert!(error_of(|| x.take(Variable::new([0, 3]), 0)).contains("index 3"));
    assert!(error_of(|| x.take(Variable::new([0.5]), 0)).contains("index 0.5"));
    assert!(error_of(|| x.take(Variable::new([1i64 << 32]), 0)).contains("index 4294967296"));
    assert!(error_of(|| Variable::new([-1]).embed(&x)).contains("index -1"));
    assert!(error_of(|| x.gather_nd(Variable::new([[0], [2]]))).contains("index 2"));
    assert!(error_of(|| f::bool_scatter(&x, Variable::new([1, 0, 1]), None)).contains("one row for each mark"));
}

#[test]
fn a_result_that_equals_its_input_does_not_follow_it() {
    let x = Variable::new([1.0, 2.0]);
    let (eager, deferred) = (x.reshape([2]), with_auto_forward(false, || x.reshape([2])));
    x.set([3.0, 4.0]);
    deferred.forward();
    assert_close(eager, [1, 2]);
    assert_close(deferred, [3, 4]);
}

#[test]
fn assignment_works_without_gradients_too() {
    let target = Variable::zeros([2]);
    _ = no_grad(|| f::assign(&target, Variable::ones([2])));
    assert_close(target, [1, 1]);
}
