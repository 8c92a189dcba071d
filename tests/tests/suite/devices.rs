//! The seam below the primitives, through a device that keeps its arrays in vectors and interprets formulas.

use std::any::Any;

use nbla::backend::{Backend, Chain, DeviceMemory, Pooling, Value};
use nbla::prelude::*;
use nbla::{Device, ErrorKind, Precision, Spec, catch, error, raise};
use nbla_core::AxisRange;
use nbla_core::formula_language::{Argument, Operator};
use nbla_core::primitives::{self, Convolution, Direction, Geometry, Reduction};

struct Interpreter(&'static str);

static FIRST: Interpreter = Interpreter("first");
static SECOND: Interpreter = Interpreter("second");

fn host(x: &Array) -> Array {
    x.to(Device::CPU)
}

fn lacking() -> ! {
    raise(error!(Unsupported: "this device lacks it"))
}

impl Backend for Interpreter {
    fn name(&self) -> String {
        self.0.into()
    }

    fn upload(&self, array: &Array) -> Array {
        let (device, order) = (Device::new(if self.0 == "first" { &FIRST } else { &SECOND }), array.memory_order());
        Array::on_device(
            array.spec().clone(),
            &order,
            DeviceMemory::new(device, array.permute(&order).to_bytes().to_vec()),
        )
    }

    fn download(&self, buffer: &dyn Any, bytes: &mut [u8]) {
        bytes.copy_from_slice(&buffer.downcast_ref::<Vec<u8>>().unwrap()[..bytes.len()]);
    }

    fn map(&self, chain: Chain) -> Vec<Option<Array>> {
        let input = |value: &Value| {
            if let Value::Input(x) = value {
                host(x).broadcast_to(&chain.spec.shape).to_vec::<f32>()
            } else {
                Vec::new()
            }
        };
        let mut values = Vec::from_iter(chain.values.iter().map(input));
        let number = |argument: &Argument<f32>| match *argument {
            Argument::Constant(value) => value as f32,
            Argument::Value(value) => value,
        };
        let mut apply =
            |operator, operands: &[Argument<f32>]| match (operator, &Vec::from_iter(operands.iter().map(number))[..]) {
                (Operator::Add, [a, b]) => a + b,
                (Operator::Mul, [a, b]) => a * b,
                (Operator::Maximum, [a, b]) => a.max(*b),
                (Operator::Less, [a, b]) => f32::from(a < b),
                (Operator::LessEqual, [a, b]) => f32::from(a <= b),
                (Operator::Select, &[condition, a, b]) => [b, a][usize::from(condition != 0.0)],
                _ => lacking(),
            };
        for (stage, at) in chain.stages.iter().flat_map(|stage| (0..chain.spec.size()).map(move |at| (stage, at))) {
            let results = stage.formula.expression().evaluate(&mut |input| values[stage.inputs[input]][at], &mut apply);
            stage.outputs.iter().zip(&results).for_each(|(&output, result)| values[output].push(number(result)));
        }
        let stored = |(value, elements): (&Value, Vec<f32>)| {
            matches!(value, Value::Stored).then(|| self.upload(&Array::from_slice(&chain.spec.shape, &elements)))
        };
        chain.values.iter().zip(values).map(stored).collect()
    }

    fn reduce(&self, reduction: Reduction, x: &Array, axes: &[usize]) -> Array {
        self.upload(&primitives::reduce(reduction, &host(x), axes))
    }

    fn matrix_product(&self, _: Precision, _: Spec, a: &Array, b: &Array, bias: Option<&Array>) -> Array {
        self.upload(&primitives::matrix_product(&host(a), &host(b), bias.map(host).as_ref()))
    }

    fn assemble(&self, _: Spec, order: &[usize], parts: &[(&Array, &[AxisRange])]) -> Array {
        if let [(whole, _)] = parts { self.upload(&host(whole).in_order(order)) } else { lacking() }
    }

    fn cast(&self, _: &Array, _: DType) -> Array {
        lacking()
    }
    fn uniform(&self, _: u64, _: &[usize]) -> Array {
        lacking()
    }
    fn softmax(&self, _: &Array, _: usize, _: bool) -> Array {
        lacking()
    }
    fn convolution(&self, _: Spec, _: &Convolution, _: Direction, _: &[Array]) -> Array {
        lacking()
    }
    fn weight_gradient(&self, _: Spec, _: &Convolution, _: &Array, _: &Array) -> Array {
        lacking()
    }
    fn pooling(&self, _: &Geometry, _: Direction, _: &Array, _: Pooling) -> Array {
        lacking()
    }
    fn max_pooling(&self, _: &Geometry, _: &Array) -> [Array; 2] {
        lacking()
    }
    fn gather(&self, _: Spec, _: &Array, _: &Array, _: usize) -> Array {
        lacking()
    }
    fn scatter_add(&self, _: Spec, _: &Array, _: &Array, _: usize) -> Array {
        lacking()
    }
}

#[test]
fn a_model_and_its_gradient_run_on_another_device() {
    let [x, w] = [[3, 4], [4, 2]].map(|shape| Variable::randn(shape).value());
    let run = |device| {
        let w = Variable::new(w.to(device)).with_grad();
        let loss = (Variable::from(x.to(device)).matmul(&w).relu() * 2.0).sum();
        [loss.value(), grad(&loss, [&w])[0].value()]
    };
    let (device, expected) = (Device::new(&FIRST), run(Device::CPU));
    assert!(run(device).iter().all(|result| result.device() == device));
    assert_eq!(run(device).each_ref().map(host), expected);
}

#[test]
fn two_devices_or_a_missing_kernel_are_an_error() {
    let [a, b] = [&FIRST, &SECOND].map(|backend| Variable::from(Array::from([1.0, 2.0]).to(Device::new(backend))));
    assert!(catch(|| &a + &b).unwrap_err().message().contains("first and second"));
    assert_eq!(catch(|| a.softmax(0)).unwrap_err().kind(), ErrorKind::Unsupported);
}
