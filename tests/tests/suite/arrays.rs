use nbla::prelude::*;
use nbla_core::{Stepped, catch};
use nbla_tests::Layout;

fn error<T>(body: impl FnOnce() -> T) -> String {
    catch(body).err().expect("it is an error").to_string()
}

#[test]
fn writing_to_an_array_changes_no_clone_or_view() {
    let mut array = Array::from([[1.0, 2.0], [3.0, 4.0]]);
    let (clone, mut row) = (array.clone(), array.slice(1));
    array.as_mut_slice::<f32>()[3] = 9.0;
    row.as_mut_slice::<f32>()[0] = 7.0;
    assert_eq!(array.to_vec::<f32>(), [1.0, 2.0, 3.0, 9.0]);
    assert_eq!(clone.to_vec::<f32>(), [1.0, 2.0, 3.0, 4.0]);
    assert_eq!(row.to_vec::<f32>(), [7.0, 4.0]);
}

#[test]
fn a_buffer_is_reused_only_through_its_last_handle() {
    let address = |x: &Variable| x.value().to_slice::<f32>().as_ptr();
    let x = Variable::new([1.0, -2.0]) * 1.0;
    let (before, view) = (address(&x), x.value().slice(1..));
    let y = x + 1.0;
    assert_eq!(view.to_vec::<f32>(), [-2.0]);
    assert_ne!(address(&y), before);
    let _ = y.relu();
    assert_eq!(y.to_vec::<f32>(), [2.0, -1.0]);
    let before = address(&y);
    assert_eq!(address(&(y + 1.0)), before);
}

#[test]
fn elements_come_in_logical_order_whatever_the_layout() {
    let array = Array::arange(24, DType::I32).reshape([2, 3, 4]);
    for layout in Layout::ALL {
        let arranged = layout.arrange(&array);
        assert_eq!(arranged.is_contiguous(), layout == Layout::Contiguous);
        assert_eq!(arranged.to_vec::<i32>(), (0..24).collect::<Vec<_>>());
        assert_eq!(arranged.reshape([4, 6]).slice((1, 2)).item(), 8.0);
        assert_eq!(arranged.to_string(), array.to_string());
    }
}

#[test]
fn slices_take_ranges_steps_and_negative_indices() {
    let x = Variable::new([[0, 1, 2, 3], [4, 5, 6, 7]]);
    assert_eq!(x.slice(-1).to_vec::<i32>(), [4, 5, 6, 7]);
    assert_eq!(x.slice((.., -2..)).to_vec::<i32>(), [2, 3, 6, 7]);
    assert_eq!(x.slice((0, Stepped(.., -2))).to_vec::<i32>(), [3, 1]);
    assert_eq!(x.slice((.., 3..9)).shape(), [2, 1]);
    assert!(error(|| x.slice(2)).contains('2'));
}

#[test]
fn typed_access_and_arithmetic_check_the_dtype() {
    let (floats, integers) = (Variable::new([1.0]), Variable::new([1]));
    assert_eq!((floats.dtype(), (&integers * 2.0).dtype()), (DType::F32, DType::I32));
    assert!(error(|| floats.to_vec::<i32>()).contains("cast"));
    assert!(error(|| &floats + &integers).contains("cast"));
    assert!(error(|| integers.exp()).contains("cast"));
}

#[test]
fn every_dtype_computes_and_compares_in_itself() {
    for &dtype in DType::ALL.iter().filter(|&&dtype| dtype != DType::Bool) {
        let x = Variable::new([2, 5]).cast(dtype);
        let y = (&x * &x + 1.0).greater(x.full_like(6.0)) + &x;
        assert_eq!((y.dtype(), y.cast(DType::I32).to_vec::<i32>()), (dtype, vec![2, 6]));
    }
}

#[test]
fn integers_do_not_pass_through_floats() {
    let large = (1i64 << 53) + 1;
    assert_eq!((Variable::new([large]) + Variable::new([2i64])).sum().to_vec::<i64>(), [large + 2]);
}

#[test]
fn only_the_operand_of_lower_rank_stretches() {
    assert_eq!((Variable::ones([2, 3]) + Variable::ones([3])).shape(), [2, 3]);
    assert_eq!((Variable::ones([2, 1]) + Variable::ones([1, 3])).shape(), [2, 3]);
    assert!(error(|| Variable::ones([3, 1]) - Variable::ones([3])).contains("reshape [3] to [3, 1]"));
}

#[test]
fn nan_propagates() {
    let x = Variable::new([f32::NAN, 1.0]);
    for y in [x.relu(), x.max(), x.min(), x.maximum_scalar(0.0), x.minimum2(x.full_like(0.0)), x.softmax(0)] {
        assert!(y.to_vec::<f32>()[0].is_nan());
    }
}

#[test]
fn a_long_sum_stays_accurate() {
    let x = Variable::new(Array::full([1 << 21, 2], 0.1).contiguous());
    for mean in [x.mean(), x.mean_axes([0]).slice(0)] {
        assert!((mean.item() - 0.1).abs() < 1e-6, "{mean}");
    }
}

#[test]
fn impossible_sizes_are_errors() {
    assert!(error(|| Array::zeros([1 << 40, 1 << 40])).contains("too large"));
    assert!(error(|| Variable::ones([1 << 55]) + 1.0).contains("out of memory"));
}

#[test]
fn printing_elides_and_never_panics() {
    assert!(Array::zeros([1 << 20, 1 << 20]).to_string().len() < 1000);
    assert!(Variable::placeholder([2], DType::F32).to_string().contains("not computed"));
    for array in [Array::zeros([0, 3]), Array::from(1.5), Array::from([f32::NAN, f32::INFINITY]), Array::from([true])] {
        assert!(!format!("{array} {:?}", Variable::new(&array)).is_empty());
    }
}

#[test]
fn an_inclusive_end_is_included_in_either_direction() {
    let axis_positions = Array::arange(5, DType::I32);
    let taken = |start: isize, end: isize, step| axis_positions.slice(nbla::Stepped(start..=end, step)).to_vec::<i32>();
    assert_eq!(taken(3, 0, -1), [3, 2, 1, 0]);
    assert_eq!(taken(4, 2, -2), [4, 2]);
    assert_eq!(taken(-1, -2, -1), [4, 3]);
    assert_eq!(taken(-1, -1, -1), [4]);
    assert_eq!(taken(1, -1, 3), [1, 4]);
}
