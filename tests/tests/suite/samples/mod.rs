//! The checks that every function gets, on each of its rows in the table of sample inputs.

mod hostile;
mod operations;
mod table;

use std::panic::{AssertUnwindSafe, catch_unwind};

use nbla::registry::{self, Derivative};
use nbla_core::random::{self, Stream};
use nbla_core::{Array, DType, OrRaise, Result, Variable, check_gradients, ensure, error};
use nbla_tests::{Invocation, Layout, Mode, Outcome, Tolerance};

const ROUNDING: Tolerance = Tolerance { atol: 1e-4, rtol: 1e-4 };

/// Fails with all the rows that fail. The variable `ONLY` picks functions by name.
fn check_rows(check: impl Fn(&Invocation) -> Result<()>) {
    let only = std::env::var("ONLY").ok();
    let mut failures = Vec::new();
    for (text, row) in table::rows() {
        if only.as_ref().is_none_or(|names| names.split(',').any(|name| name == row.entry.name)) {
            let result = catch_unwind(AssertUnwindSafe(|| check(&row))).unwrap_or_else(|_| Err(error!("it panicked")));
            failures.extend(result.err().map(|error| format!("{text}\n    {}", error.message())));
        }
    }
    assert!(failures.is_empty(), "{} rows failed:\n{}", failures.len(), failures.join("\n"));
}

fn seed(index: usize, output: &Variable) -> Option<Array> {
    Some(Stream::new(index as u64).normal(output.shape()))
}

fn run(row: &Invocation, mode: Mode, layout: Layout) -> Result<Option<Outcome>> {
    random::with_seed(0, || row.run(mode, layout, seed))
}

#[test]
fn every_function_has_a_row() {
    let rows = table::rows();
    let names = registry::entries().iter().map(|entry| entry.name);
    let missing: Vec<_> = names.filter(|name| rows.iter().all(|(_, row)| row.entry.name != *name)).collect();
    assert!(missing.is_empty(), "add rows to tests/samples for {}", missing.join(" "));
}

#[test]
fn gradients_flow_unless_a_function_declares_that_it_has_none() {
    check_rows(|row| {
        let flows = row.call(&row.leaves(Layout::Contiguous))?.iter().any(Variable::need_grad);
        let declared = row.entry.derivative != Derivative::None;
        ensure!(flows == declared, "it declares {:?}; does a gradient flow: {flows}", row.entry.derivative);
        Ok(())
    });
}

#[test]
fn true_derivatives_match_finite_differences_to_the_second_order() {
    check_rows(|row| {
        if row.entry.derivative != Derivative::Exact {
            return Ok(());
        }
        let function = |checked: &[Variable]| {
            let mut checked = checked.iter().cloned();
            let mut input = |(array, need_grad): &(Array, bool)| match need_grad {
                true => checked.next(),
                false => Some(if array.dtype().is_float() { array.cast(DType::F64) } else { array.clone() }.into()),
            };
            row.call(&row.inputs.iter().map(|given| input(given.as_ref()?)).collect::<Vec<_>>()).or_raise()
        };
        let checked = row.inputs.iter().flatten().filter(|(_, need_grad)| *need_grad);
        check_gradients(function, &checked.map(|(array, _)| array.clone()).collect::<Vec<_>>())
    });
}

#[test]
fn results_depend_on_neither_the_mode_nor_the_layout() {
    check_rows(|row| {
        let arrays = |Outcome { outputs, inputs, gradients }| {
            [
                ("an output", outputs),
                ("an input", inputs.into_iter().flatten().collect()),
                ("a gradient", gradients.into_iter().flatten().collect()),
            ]
        };
        let expected = arrays(run(row, Mode::Eager, Layout::Contiguous)?.expect("every function runs eagerly"));
        for (mode, layout) in Mode::ALL.into_iter().flat_map(|mode| Layout::ALL.map(|layout| (mode, layout))) {
            let Some(found) = run(row, mode, layout)? else { continue };
            for ((what, found), (_, expected)) in arrays(found).iter().zip(&expected) {
                let what = format!("{what} ({mode:?}, {layout:?})");
                ensure!(found.len() == expected.len(), "{what}: there are {}, not {}", found.len(), expected.len());
                found
                    .iter()
                    .zip(expected)
                    .try_for_each(|(found, expected)| ROUNDING.compare(&what, found, expected))?;
            }
        }
        Ok(())
    });
}

#[test]
fn a_second_forward_and_backward_doubles_every_gradient() {
    check_rows(|row| {
        for mode in Mode::ALL {
            let Some(once) = run(row, mode, Layout::Contiguous)? else { continue };
            let leaves = row.leaves(Layout::Contiguous);
            for _ in 0..2 {
                // State that the first pass has moved goes back.
                leaves.iter().flatten().zip(row.inputs.iter().flatten()).for_each(|(leaf, (array, _))| leaf.set(array));
                random::with_seed(0, || mode.run(|| row.call(&leaves), seed))?;
            }
            ensure!(
                leaves.len() == once.gradients.len(),
                "{} gradients for {} inputs",
                once.gradients.len(),
                leaves.len()
            );
            for (leaf, once) in leaves.iter().zip(once.gradients) {
                let (Some(leaf), Some(once)) = (leaf, once) else { continue };
                let twice = leaf.grad().unwrap_or_else(|| leaf.zeros_like()).value();
                ROUNDING.compare(&format!("a gradient ({mode:?})"), &twice, &(Variable::from(once) * 2.0).value())?;
            }
        }
        Ok(())
    });
}
