//! Checks of values. Those of a variable are made each time that it is computed.

use nbla_core::primitives::{map, map_sum};
use nbla_core::{Array, Custom, DType, Formula, List, Result, Saves, Shape, Variable};
use nbla_core::{ensure, error, formula};

/// `x`, with its gradient. Computing it is an error, which `describe` words, at the first element that `is_wrong` marks.
///
/// Model files have no checks, so an export leaves it out.
pub(crate) fn check_each<F: Formula<1>>(x: Variable, is_wrong: F, describe: fn(f64) -> String) -> Variable {
    let check = move |inputs: List<Array>| {
        let x = inputs[0].cast(inputs[0].dtype().working());
        if map_sum(is_wrong, [x.clone()], &Shape::from_iter(0..x.rank()))[0].item() == 0.0 {
            return Ok(inputs);
        }
        let [marks] = map(is_wrong, [x.clone()]);
        let first = marks.cast(DType::Bool).to_vec().into_iter().position(|is_wrong| is_wrong).unwrap_or(0);
        Err(error!("{}", describe(x.reshape([x.size()]).slice(first).item())))
    };
    Custom::new("check", [x.spec().clone()], check).gradient(Saves::NOTHING, |g, _| g).passing(0).call([x])
}

/// `x`, which must be from 0 to 1 but for rounding. NaN passes, so that it propagates.
pub(crate) fn check_probabilities(x: Variable, describe: fn(f64) -> String) -> Variable {
    let reach = 0.5 + if matches!(x.dtype(), DType::F16 | DType::BF16) { 1e-2 } else { 1e-4 };
    check_each(x, formula!(|[x], [reach] = [reach]| [(x - 0.5).abs().greater(reach).indicator()]), describe)
}

/// An error if an array of integers would change `value`, as `u8` would make a label of -100 into class 0.
pub(crate) fn check_fill(value: f64, dtype: DType) -> Result<()> {
    let fits = dtype.is_float() || Array::filled([], value, dtype).item() == value;
    ensure!(fits, "{dtype} cannot hold the value {value}; `cast` the input first");
    Ok(())
}
