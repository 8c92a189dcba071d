//! A network as data: a program of operations, with names for its inputs, parameters and outputs.

mod lowering;
mod port;
mod record;
mod shapes;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

pub(crate) use lowering::{Call, Lowering};
use nbla_core::primitives::convolution_layout;
use nbla_core::program::{FreeSizes, Instruction, Program};
use nbla_core::{Array, DType, List, Op, OrRaise, Result, Shape, Variable, ensure, error};
use nbla_functions::{Methods, Operation};
use nbla_parametric::Parameters;
pub(crate) use port::BATCH;
pub use port::{Port, Size};
pub(crate) use record::{CONSTANT, FIX_THE_BATCH, Recorder};
pub use shapes::Layer;

use crate::{Arrays, nnabla};

/// One call of a network.
pub type Node = Instruction<Operation>;

/// Makes a call in the place of [`Op::apply`].
pub(crate) type Run<'a> = &'a mut dyn FnMut(&Operation, Vec<Option<Variable>>) -> Result<List<Variable>>;

/// The functions of a model, without the values of its parameters.
///
/// It is called like a model written in Rust: with inputs and [`Parameters`], at any batch size, in either mode, and
/// from any number of threads.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) name: String,
    pub(crate) inputs: Vec<Port>,
    pub(crate) parameters: Vec<Parameter>,
    /// It takes the inputs, and then the parameters.
    pub(crate) program: Program<Operation>,
    pub(crate) outputs: Vec<String>,
    /// NNabla computes indices as floats, and its networks go on to do arithmetic with them.
    pub(crate) floats_only: bool,
    /// Values that are no parameters. They are part of the network, so parameters from elsewhere need not have them.
    pub(crate) constants: Arrays,
    pub(crate) executor: nnabla::Executor,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    pub shape: Shape,
    pub dtype: DType,
    pub trainable: bool,
}

impl Network {
    /// Reads the network of an `.nntxt` or `.nnp` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::load_with_parameters(path, None)?.0)
    }

    /// Reads the executor or network called `name`, or else the first, and whatever parameters the file has.
    pub fn load_with_parameters(path: impl AsRef<Path>, name: Option<&str>) -> Result<(Self, Arrays)> {
        crate::ReadOptions::new().network(path, name)
    }

    /// Its name in the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The inputs, in the order that [`call`](Self::call) takes them.
    pub fn inputs(&self) -> &[Port] {
        &self.inputs
    }

    /// The names of the outputs, in the order that [`call`](Self::call) gives them.
    pub fn output_names(&self) -> Vec<&str> {
        self.outputs.iter().map(String::as_str).collect()
    }

    /// The calls. Values are numbered: first the inputs, then the parameters, and then each call's outputs.
    pub fn program(&self) -> &Program<Operation> {
        &self.program
    }

    /// Computes the outputs with the parameters under `p`.
    ///
    /// Functions run as they were stored, except that an [`eval`](Parameters::eval) view switches dropout and batch
    /// statistics off.
    #[track_caller]
    pub fn call(&self, inputs: impl IntoIterator<Item: Into<Variable>>, p: &Parameters) -> Vec<Variable> {
        self.try_call(inputs, p).or_raise()
    }

    /// Like [`call`](Self::call), with the error as a value.
    pub fn try_call(&self, inputs: impl IntoIterator<Item: Into<Variable>>, p: &Parameters) -> Result<Vec<Variable>> {
        self.replay(inputs.into_iter().map(Into::into).collect(), p, &mut Operation::apply)
    }

    /// Makes each call through `run`.
    pub(crate) fn replay(&self, inputs: Vec<Variable>, p: &Parameters, run: Run) -> Result<Vec<Variable>> {
        let sizes = port::free_sizes(&self.inputs, &inputs)?;
        let inputs =
            inputs.into_iter().map(|x| if self.floats_only { nbla_core::basic::cast(x, DType::F32) } else { x });
        let mut call = |node: &Node, inputs| {
            let mut operation = operation_at(node, &sizes)?;
            if operation.properties().mode_dependent && !p.is_training() {
                operation = Cow::Owned(operation.for_evaluation()?);
            }
            let (results, wanted) = (run(&operation, node.in_places(inputs))?, node.outputs.len());
            ensure!(wanted <= results.len(), "{wanted} outputs were asked for, but there are {}", results.len());
            let stored = |y: Variable| if self.stored(y.dtype()) == y.dtype() { y } else { y.cast(DType::F32) };
            Ok(results.into_iter().map(stored).collect())
        };
        let outputs = self.program.run(inputs.chain(self.variables(p)?), |node, inputs| {
            nbla_core::catch(|| call(node, inputs)).flatten().map_err(|cause| {
                let inputs = Vec::from_iter(cause.inputs().iter().map(ToString::to_string)).join(", ");
                error!("`{}` ({}): {} (inputs: {inputs})", node.name, node.op.name(), cause.message())
                    .with_kind(cause.kind())
            })
        });
        outputs.map(List::into_vec)
    }

    /// The dtype in which a result is passed on.
    fn stored(&self, dtype: DType) -> DType {
        if self.floats_only && !dtype.is_float() { DType::F32 } else { dtype }
    }

    /// Puts `values` into `p`, as parameters that a solver finds.
    pub(crate) fn bind(&self, values: Arrays, p: &Parameters) -> Result<()> {
        let fixed = values.fixed.clone();
        let mut values: HashMap<_, _> = values.into_iter().chain(self.constants.clone()).collect();
        for (Parameter { name, shape, trainable, .. }, is_kernel) in self.parameters.iter().zip(self.kernels()) {
            let value = values.remove(name).ok_or_else(|| missing(name))?;
            ensure!(
                value.shape() == &shape[..],
                "`{name}` has shape {:?}, but the network needs {shape:?}",
                value.shape()
            );
            let value = if self.floats_only { value.cast(DType::F32) } else { value };
            let trainable = *trainable && !fixed.contains(name) && value.dtype().is_float();
            let p = if value.dtype().is_float() { p.with_dtype(value.dtype()) } else { p.clone() };
            _ = p.get_or_create_with(name, shape, trainable, |_| {
                if is_kernel { convolution_layout(value) } else { value }
            })?;
        }
        Ok(())
    }

    pub(crate) fn variables(&self, p: &Parameters) -> Result<Vec<Variable>> {
        let constants = HashMap::<_, _>::from_iter(self.constants.iter());
        let variable = |(Parameter { name, shape, trainable, .. }, is_kernel): (&Parameter, bool)| {
            if let Some(constant) = constants.get(name.as_str()) {
                return Ok(Variable::from(*constant));
            }
            // A value that was loaded into `p` takes the place and the layout of the zeros.
            let variable = p.get_or_create_with(name, shape, *trainable, |_| {
                _ = p.get(name).ok_or_else(|| missing(name)).or_raise();
                if is_kernel { convolution_layout(Array::zeros(shape)) } else { Array::zeros(shape) }
            })?;
            // Only a leaf takes new running statistics.
            Ok(if *trainable || p.updates_statistics() { variable } else { variable.detach() })
        };
        self.parameters.iter().zip(self.kernels()).map(variable).collect()
    }

    /// For each parameter, whether it is the weight of a convolution.
    fn kernels(&self) -> Vec<bool> {
        let mut kernels = vec![false; self.parameters.len()];
        for node in self.program.instructions() {
            let channel_last = match &node.op {
                Operation::Convolution(function) => function.channel_last,
                Operation::Deconvolution(function) => function.channel_last,
                _ => continue,
            };
            if let Some(kernel) =
                node.input(1).and_then(|weight| kernels.get_mut(weight.checked_sub(self.inputs.len())?))
            {
                *kernel = !channel_last;
            }
        }
        kernels
    }
}

/// The operation that a node calls at some free sizes.
fn operation_at<'a>(node: &'a Node, sizes: &FreeSizes) -> Result<Cow<'a, Operation>> {
    let Some(extents) = &node.shape else { return Ok(Cow::Borrowed(&node.op)) };
    let shape = extents.iter().map(|extent| extent.at(sizes)).collect();
    node.op.with_arguments(|arguments| arguments["shape"] = shape).map(Cow::Owned)
}

fn missing(name: &str) -> nbla_core::Error {
    error!("there is no value for the parameter `{name}`")
}
