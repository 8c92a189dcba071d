use std::cell::RefCell;
use std::rc::Rc;

use nbla::prelude::*;
use nbla_core::{Event, Moment, Phase, debug, error, with_hook};
use nbla_tests::Mode;

fn differentiate(mode: Mode, x: f64, function: impl Fn(&Variable) -> Variable) -> nbla::Result<Vec<Array>> {
    let x = Variable::new(x).with_grad();
    mode.run(|| Ok(vec![function(&x)]), |_, _| Some(Array::from(1.0)))
}

#[test]
fn a_hook_sees_each_function_and_derivative_in_every_mode() {
    for mode in Mode::ALL {
        let seen = Rc::new(RefCell::new(Vec::new()));
        let notes = seen.clone();
        let hook = move |event: &Event| {
            if event.moment == Moment::After && event.origin.name != "backward" {
                notes.borrow_mut().push((event.origin.name, event.origin.phase, event.arrays[0].item()));
            }
            Ok(())
        };
        with_hook(hook, || differentiate(mode, 0.0, |x| x.exp() * 3.0)).unwrap();
        let (forward, backward) = (Phase::Forward, Phase::Backward);
        let expected = [
            ("exp", forward, 1.0),
            ("mul_scalar", forward, 3.0),
            ("mul_scalar", backward, 3.0),
            ("exp", backward, 3.0),
        ];
        assert_eq!(*seen.borrow(), expected, "{mode:?}");
    }
}

#[test]
fn an_error_from_a_hook_is_that_of_the_function() {
    for mode in Mode::ALL {
        let result = with_hook(|_| Err(error!("stop here")), || differentiate(mode, 0.0, |x| x.exp()));
        assert_eq!(result.unwrap_err().function(), Some("exp"));
        assert!(differentiate(mode, 0.0, |x| x.exp()).is_ok());
    }
}

#[test]
fn the_first_function_or_derivative_that_is_not_finite_is_named() {
    for mode in Mode::ALL {
        let checked = |x| debug::check_finite(|| differentiate(mode, x, |x| (x * 2.0).sqrt().tanh()));
        assert!(checked(-1.0).unwrap_err().to_string().starts_with("sqrt: "));
        assert!(checked(0.0).unwrap_err().to_string().starts_with("sqrt (backward): "));
        assert!(checked(1.0).is_ok());
    }
}

#[test]
fn a_profile_has_a_row_for_each_function_with_its_derivative() {
    for mode in Mode::ALL {
        let (_, profile) = debug::profile(|| differentiate(mode, 1.0, |x| x.sin().exp().sin()).unwrap());
        let parts = |name| profile.rows().iter().find(|row| row.name == name).map(|row| row.parts);
        assert_eq!((parts("sin"), parts("exp"), parts("cos")), (Some(4), Some(2), None), "{mode:?}");
    }
}

#[test]
fn a_profile_lists_fused_maps_and_keeps_their_bits() {
    let x = nbla::Variable::randn([1 << 20]).with_grad();
    let gradient = || nbla::grad((&x * 2.0 * 3.0 * 4.0).sum(), [&x])[0].value();
    let (plain, (profiled, profile)) = (gradient(), nbla::debug::profile(gradient));
    assert_eq!(plain, profiled);
    assert!(profile.rows().iter().any(|row| row.name == "mul_scalar" && row.parts == 6));
}
