use std::panic::{AssertUnwindSafe, catch_unwind};

use nbla::prelude::*;
use nbla_core::{Function, List, Result, Spec, apply, list, with_auto_forward};

type Mistake<'a> = &'a dyn Fn() -> Variable;

fn panic_message<T>(body: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(body)).err().expect("it panics").downcast::<String>().unwrap()
}

#[track_caller]
fn assert_mentions(message: &str, line: u32, parts: &[&str]) {
    for part in parts.iter().chain([&&*format!("{}:{line}:", file!())]) {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}

#[test]
fn a_wrong_shape_panics_at_the_call_with_the_function_the_inputs_and_the_line() {
    let (a, b, p) = (Variable::ones([2, 3]), Variable::ones([4, 5]), Parameters::new());
    let rows: [(Mistake, u32, &[&str]); 7] = [
        (&|| &a + &b, line!(), &["add2", "f32[2, 3]", "f32[4, 5]", "broadcast"]),
        (&|| a.affine(&b, None), line!(), &["affine", "f32[2, 3]", "f32[4, 5]", "expected"]),
        (&|| f::batch_matmul(&a, &b), line!(), &["batch_matmul", "f32[2, 3]", "f32[4, 5]"]),
        (&|| a.apply(f::Sum::new().axes([2])), line!(), &["sum", "f32[2, 3]", "axis 2"]),
        (&|| a.reshape([4]), line!(), &["reshape", "f32[2, 3]"]),
        (&|| a.slice((0, 3)), line!(), &["slice", "f32[2, 3]"]),
        (&|| pf::convolution(&a, 4, [3, 3], &p), line!(), &["convolution", "f32[2, 3]"]),
    ];
    for (call, line, parts) in rows {
        for eager in [true, false] {
            assert_mentions(&panic_message(|| with_auto_forward(eager, call)), line, parts);
        }
    }
}

#[test]
fn try_call_returns_the_same_error_as_a_value() {
    let (a, b) = (Variable::ones([2, 3]), Variable::ones([4, 5]));
    let (error, line) = (f::Affine::new().try_call(&a, &b, None).unwrap_err(), line!());
    assert_eq!((error.function(), error.location().unwrap().line()), (Some("affine"), line));
    assert_eq!(error.inputs(), [a.spec().clone(), b.spec().clone()]);
    assert!(panic_message(|| a.affine(&b, None)).contains(error.message()));
}

#[test]
fn a_layer_whose_scope_has_other_shapes_names_the_parameter() {
    let p = Parameters::new();
    _ = pf::affine(Variable::ones([2, 3]), 4, &p);
    let (error, line) = (pf::Affine::new(5).try_call(Variable::ones([2, 3]), &p).unwrap_err(), line!());
    assert_mentions(&error.to_string(), line, &["affine/W", "[3, 4]", "[3, 5]"]);
}

#[test]
fn an_error_in_forward_names_the_line_that_built_the_node() {
    let (x, labels) = (Variable::zeros([1, 3]), Variable::new([0]));
    let (loss, line) = (with_auto_forward(false, || x.softmax_cross_entropy(&labels)), line!());
    labels.set([7]);
    assert_mentions(&loss.try_forward().unwrap_err().to_string(), line, &["softmax_cross_entropy", "7"]);
    labels.set([1]);
    loss.forward();
    assert!((loss.item() - 3f64.ln()).abs() < 1e-6);
}

struct WithoutDerivative;

impl Function for WithoutDerivative {
    fn name(&self) -> &'static str {
        "forgetful"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(inputs)
    }
}

#[test]
fn a_missing_derivative_is_an_error_that_changes_no_gradient() {
    let [x, other] = [1.0, 2.0].map(|value| Variable::new(value).with_grad());
    let (y, line) = (apply(WithoutDerivative, [&x]), line!());
    assert_mentions(&(y * &other).try_backward().unwrap_err().to_string(), line, &["forgetful", "no derivative"]);
    assert!(x.grad().is_none() && other.grad().is_none());
}

#[test]
fn misuse_of_a_graph_is_an_error_that_says_what_to_do() {
    let x = Variable::new([1.0, 2.0]).with_grad();
    let unrun = with_auto_forward(false, || x.sum());
    let unfed = with_auto_forward(false, || Variable::placeholder([2], DType::F32).sum());
    let rows = [
        (x.sum().try_forward(), "auto-forward off"),
        (unrun.try_value().map(drop), "call `forward`"),
        (unrun.try_backward(), "call `forward`"),
        (unfed.try_forward(), "call `set`"),
        ((&x * 2.0).try_backward(), "backward_with"),
        (x.detach().sum().try_backward(), "needs no gradient"),
        (x.try_set(Array::zeros([3])), "f32[3]"),
        (x.sum().try_set(Array::from(1.0)), "needs a leaf"),
    ];
    for (result, advice) in rows {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(advice), "`{advice}` is not in: {message}");
    }
}

#[test]
fn an_error_has_a_kind_and_keeps_its_source() {
    use std::error::Error as _;

    use nbla::{Array, ErrorKind, Methods, Parameters, Variable, catch, debug};

    let kind = |body: &dyn Fn() -> Variable| catch(body).unwrap_err().kind();
    assert_eq!(kind(&|| Variable::zeros([2]) + Variable::zeros([3])), ErrorKind::InvalidInput);
    assert_eq!(kind(&|| Variable::from(Array::zeros([1 << 56])).exp()), ErrorKind::OutOfMemory);
    assert_eq!(kind(&|| debug::check_finite(|| Variable::new(-1.0).sqrt())), ErrorKind::NotFinite);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.safetensors");
    let missing = Parameters::new().load(&path).unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert!(missing.source().unwrap().is::<std::io::Error>());
    std::fs::write(&path, "not a file of weights").unwrap();
    assert_eq!(Parameters::new().load(&path).unwrap_err().kind(), ErrorKind::InvalidFile);
}
