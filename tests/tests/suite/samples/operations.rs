//! Each row as an [`Operation`]: written and read by serde, true to its properties, and held by model files.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use nbla::formats::{Arrays, Model, Port, Size};
use nbla::{Array, DType, Error, ErrorKind, Methods, Op, Operation, OrRaise, Parameters, Result, Variable};
use nbla::{ensure, f, no_grad, random};
use nbla_tests::{Invocation, Layout};

use super::{ROUNDING, check_rows};

fn operation(row: &Invocation) -> Result<Operation> {
    row.entry.operation(&row.arguments, row.outputs)
}

/// All that an operation gives, as one vector.
fn joined(operation: &Operation, inputs: Vec<Option<Variable>>) -> Result<Variable> {
    Ok(f::concatenate(no_grad(|| operation.apply(inputs))?.iter().map(|y| y.cast(DType::F32).reshape([y.size()])), 0))
}

#[test]
fn an_operation_is_the_same_after_serde() {
    check_rows(|row| {
        let written = serde_json::to_string(&operation(row)?).map_err(Error::caused_by)?;
        let read: Operation = serde_json::from_str(&written).map_err(Error::caused_by)?;
        ensure!(format!("{read:?}") == format!("{:?}", operation(row)?), "{written} was read as {read:?}");
        Ok(())
    });
}

#[test]
fn an_operation_has_the_properties_that_it_declares() {
    check_rows(|row| {
        let (operation, inputs) = (operation(row)?, row.leaves(Layout::Contiguous));
        let [first, second] = [0, 1].map(|seed| random::with_seed(seed, || joined(&operation, inputs.clone())));
        let (first, properties) = (first?.value(), operation.properties());
        ensure!(properties.random || first.to_bytes() == second?.value().to_bytes(), "it depends on the seed");
        ensure!(properties.mode_dependent || operation.for_evaluation()? == operation, "it depends on the mode");
        if properties.elementwise {
            // Reversing every axis of each input reverses the result's elements.
            let reversed = |x: &Variable| x.apply(f::Flip::new().axes(Vec::from_iter(0..x.rank() as isize)));
            let reversed = |x: &Variable| if x.rank() == 0 { x.clone() } else { reversed(x) };
            let y = joined(&operation, inputs.iter().map(|x| x.as_ref().map(reversed)).collect())?;
            ROUNDING.compare("the result of reversed inputs", &reversed(&y).value(), &first)?;
        }
        Ok(())
    });
}

/// With `NBLA_EXPORTS` set, the ONNX files stay there with what they should give.
#[test]
fn a_model_file_holds_an_operation_or_refuses_it() {
    let (scratch, refused) = (tempfile::tempdir().unwrap(), RefCell::new(BTreeSet::new()));
    let (folder, count) =
        (std::env::var_os("NBLA_EXPORTS").map_or(scratch.path().into(), PathBuf::from), RefCell::new(0..));
    check_rows(|row| {
        let (operation, inputs) = (operation(row)?.for_evaluation()?, row.leaves(Layout::Contiguous));
        let Some(Some(x)) = inputs.first() else { return Ok(()) };
        let model =
            |x: Variable| joined(&operation, [Some(x)].into_iter().chain(inputs[1..].iter().cloned()).collect());
        let [Ok(y), Ok(other)] = [0, 1].map(|seed| random::with_seed(seed, || model(x.clone()).map(|y| y.value())))
        else {
            return Ok(());
        };
        let port = Port::new("x", x.shape().iter().map(|&size| Size::Fixed(size))).dtype(x.dtype());
        let traced = match Model::trace([port], ["y"], &Parameters::new(), |[x], _| [model(x).or_raise()]) {
            Err(error) if error.message().contains("depends on values") => return Ok(()),
            _ if y.to_bytes() != other.to_bytes() || row.arguments.contains_key("seed") => return Ok(()),
            traced => traced?,
        };
        let path = folder.join(format!("{}_{}", row.entry.name, count.borrow_mut().next().unwrap()));
        for extension in ["nnp", "onnx"] {
            match traced.save(path.with_extension(extension)) {
                Err(error) if error.kind() == ErrorKind::Unsupported => {
                    _ = refused.borrow_mut().insert((extension, row.entry.name))
                }
                saved => saved?,
            }
        }
        if path.with_extension("nnp").exists() {
            ROUNDING.compare(
                "the file's result",
                &Model::load(path.with_extension("nnp"))?.try_call([x])?[0].value(),
                &y,
            )?;
        }
        Arrays::from_iter([("x".to_owned(), x.value()), ("y".to_owned(), Array::clone(&y))])
            .save(path.with_extension("npz"))
    });
    let refused = |extension| Vec::from_iter(refused.borrow().iter().filter(|own| own.0 == extension).map(|own| own.1));
    assert_eq!([refused("nnp").join(" "), refused("onnx").join(" ")], [NOT_IN_NNP, NOT_IN_ONNX]);
}

/// The functions that a format refuses with at least one row's arguments.
const NOT_IN_NNP: &str = "bit_shift cross_entropy error_rate mod2 softmax_cross_entropy take_along_axis";
const NOT_IN_ONNX: &str = "\
    average_pooling batch_cholesky batch_det batch_inv batch_logdet bit_shift bool_scatter categorical_cross_entropy \
    confusion_matrix convolution cross_entropy cumprod deconvolution deformable_convolution error_rate fft gather \
    gather_nd ifft inq_affine inq_convolution interpolate istft matrix_diag max max_pooling max_pooling_backward min \
    mod2 nms_detection2d norm norm_normalization one_hot onnx_resize pad patch_correlation prune roi_align \
    scatter_add scatter_nd searchsorted shift sink softmax_cross_entropy sort stft sum_pooling take_along_axis top_k \
    top_k_data top_n_error warp_by_flow warp_by_grid";
