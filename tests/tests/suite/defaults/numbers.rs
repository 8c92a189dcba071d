use nbla::assert_close;
use nbla::prelude::*;

use super::assert_refused;

#[test]
fn gather_has_the_shape_of_its_indices() {
    let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
    assert_eq!(x.gather([[1, 0]], 1).value(), Array::from([[2.0, 1.0]]));
    assert_eq!(x.gather([[1], [0], [1]], 0).value(), Array::from([[3.0], [1.0], [3.0]]));
    assert_eq!(x.take_along_axis([[1, 0]], 1).value(), Array::from([[2.0, 1.0], [4.0, 3.0]]));
    assert_refused("larger than the input", || x.slice(..1).gather([[1], [0]], 1));
}

#[test]
fn a_mask_is_no_list_of_indices() {
    let (x, mask) = (Variable::new([10.0, 20.0, 30.0]), Variable::new([true, false, true]));
    assert_refused("`bool_gather`", || x.take(&mask, 0));
    assert_refused("`bool_gather`", || x.gather(&mask, 0));
    assert_refused("`bool_gather`", || x.gather_nd(mask.unsqueeze(0)));
    assert_refused("`bool_scatter`", || x.scatter_add(&mask, &x, 0));
    assert_close(x.bool_gather(mask), [10.0, 30.0]);
}

#[test]
fn half_pixel_resizing_to_one_pixel_takes_the_middle() {
    let x = Variable::new(Array::from_fn([1, 1, 3, 4], |at| at as f32));
    let resize = |size| f::Interpolate::new(size, f::Interpolation::Linear).half_pixel(true).call(&x);
    assert_close(resize([1, 1]), [[[[5.5]]]]);
    assert_close(resize([1, 4]), [[[[4.0, 5.0, 6.0, 7.0]]]]);
}

#[test]
fn a_number_that_its_dtype_cannot_hold_is_refused() {
    assert_eq!(Variable::new(vec![1_700_000_001f64, f64::INFINITY]).to_vec::<f32>(), [1.7e9, f32::INFINITY]);
    assert_refused("`Array::from_slice`", || Variable::new(vec![1.0, 1e39]));
    assert_refused("too large for f32", || Array::full([2], -1e39));
    assert_refused("too large for i64", || Array::from(usize::MAX));
}

#[test]
fn a_leaf_keeps_its_value_when_an_update_fails() {
    let x = Variable::new([1.0, 2.0]);
    assert_refused("cannot reshape", || x.update_in_place(|value| value.reshape([3])));
    assert_refused("cannot set", || x.update_in_place(|value| value.slice(0)));
    assert_eq!(x.to_vec::<f32>(), [1.0, 2.0]);
}

#[test]
fn a_norm_is_found_where_the_powers_overflow_or_vanish() {
    for scale in [1e19, 1.0, 1e-30] {
        let x = (Variable::new([3.0, 4.0]) * scale).with_grad();
        assert_close(&(x.norm() / scale), 5.0);
        assert_close(&grad(x.norm(), [&x])[0], [0.6, 0.8]);
        assert_close(&(x.std() / scale), 0.5f64.sqrt());
    }
    assert_close(f::Norm::new().p(20.0).call([100.0, 100.0]), 100.0 * 2f64.powf(0.05));
    assert_eq!(Variable::new([[0.0, 0.0], [f32::INFINITY, 1.0]]).norm_axes([1]).to_vec::<f32>(), [0.0, f32::INFINITY]);
    let x = Variable::zeros([2]).with_grad();
    x.clip_grad_by_norm(1.0).backward_with([3e19, 4e19]);
    assert_close(x.grad().unwrap(), [0.6, 0.8]);
}

#[test]
fn a_fill_value_that_integers_cannot_hold_is_refused() {
    let fills: [fn(&Variable) -> Variable; 3] = [
        |labels| f::Pad::new([[1, 0]]).constant_value(-100.0).call(labels),
        |labels| labels.bool_fill([1, 0], -100.0),
        |labels| {
            f::RandomShift::new()
                .shifts([99])
                .border_mode(f::BorderMode::Constant)
                .constant_value(-100.0)
                .seed(0)
                .call(labels)
        },
    ];
    let labels = Variable::new([[1u8, 2]]);
    for fill in fills {
        assert_refused("u8 cannot hold the value -100", || fill(&labels));
        assert_eq!(fill(&labels.cast(DType::I32)).min().item(), -100.0);
    }
}

#[test]
fn an_infinite_pixel_leaves_alone_the_outputs_that_give_it_no_weight() {
    let depth = Variable::new([[[[1.0, f32::INFINITY, 3.0]]]]);
    assert_close(depth.interpolate([1, 3], f::Interpolation::Linear), depth.value());
    assert_close(depth.warp_by_flow(Variable::zeros([1, 2, 1, 3])), depth.value());
}

#[test]
fn resizing_keeps_either_the_corners_or_the_edges() {
    let linear = f::Interpolate::new([4], f::Interpolation::Linear).align_corners(true);
    assert_close(linear.call([0.0, 3.0]), [0.0, 1.0, 2.0, 3.0]);
    assert_refused("choose either", || linear.half_pixel(true).call([0.0, 3.0]));
}
