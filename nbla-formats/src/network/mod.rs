//! A network as data: calls of the registry, joined by numbered values.

mod arguments;
mod batches;
mod port;
mod record;
mod rewrite;
mod shapes;
mod walk;

use std::collections::HashMap;
use std::path::Path;

pub use arguments::Arguments;
pub(crate) use batches::check_batches;
use nbla_core::primitives::convolution_layout;
use nbla_core::{Array, DType, OrRaise, Result, Shape, Variable, ensure, error};
use nbla_functions::Methods;
use nbla_functions::registry::Entry;
use nbla_parametric::Parameters;
pub use port::{Port, Size};
pub(crate) use record::{CONSTANT, record};
pub(crate) use rewrite::{Call, rewritten, standardized, widened};
use serde_json::{Map, Value};
pub use shapes::Layer;

use crate::{Arrays, nnabla};

/// The functions of a model, without the values of its parameters.
///
/// It is called like a model written in Rust: with inputs and [`Parameters`], at any batch size, in either mode, and
/// from any number of threads.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) name: String,
    /// Values are numbered: first these, then the parameters, and then each node's outputs.
    pub(crate) inputs: Vec<Port>,
    pub(crate) parameters: Vec<Parameter>,
    /// Each comes after those that it reads.
    pub(crate) nodes: Vec<Node>,
    pub(crate) outputs: Vec<(String, usize)>,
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

/// One call of a network, as it is stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// Its own name.
    pub name: String,
    /// The function.
    pub entry: &'static Entry,
    /// A `shape` that starts with -1 starts with the batch size, except where a reshape can work that size out.
    pub arguments: Map<String, Value>,
    /// The number of each value that it reads, with `None` for an optional one that is absent.
    pub inputs: Vec<Option<usize>>,
    /// The numbers of the values that it gives.
    pub outputs: std::ops::Range<usize>,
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
        self.outputs.iter().map(|(name, _)| name.as_str()).collect()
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
        self.replay(inputs.into_iter().map(Into::into).collect(), p, &mut Call::run)
    }

    /// Makes each call through `run`.
    pub(crate) fn replay(
        &self,
        inputs: Vec<Variable>,
        p: &Parameters,
        run: &mut dyn FnMut(Call) -> Result<Vec<Variable>>,
    ) -> Result<Vec<Variable>> {
        let batch = port::batch_size(&self.inputs, &inputs)?;
        let mut values: Vec<_> = inputs.into_iter().chain(self.variables(p)?).map(Some).collect();
        let mut readers = vec![0usize; self.nodes.last().map_or(values.len(), |node| node.outputs.end)];
        let read = self.nodes.iter().flat_map(|node| node.inputs.iter().flatten());
        read.chain(self.outputs.iter().map(|(_, value)| value)).for_each(|&value| readers[value] += 1);
        // The last reader takes a value away, so that memory holds only what is still needed.
        let mut take = |values: &mut [Option<Variable>], value: usize| {
            readers[value] -= 1;
            if readers[value] == 0 { values[value].take() } else { values[value].clone() }
        };
        for node in &self.nodes {
            let inputs = node.inputs.iter().map(|input| take(&mut values, (*input)?)).collect();
            let call = Call::new(node, inputs, batch, p);
            let results = nbla_core::catch(|| run(call)).flatten().map_err(|cause| {
                let inputs = Vec::from_iter(cause.inputs().iter().map(ToString::to_string)).join(", ");
                error!("`{}` ({}): {} (inputs: {inputs})", node.name, node.entry.name, cause.message())
            })?;
            let stored = |y: Variable| if self.stored(y.dtype()) == y.dtype() { y } else { y.cast(DType::F32) };
            values.extend(results.into_iter().map(stored).map(Some));
        }
        Ok(self.outputs.iter().filter_map(|&(_, value)| take(&mut values, value)).collect())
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

    fn variables(&self, p: &Parameters) -> Result<Vec<Variable>> {
        let constants = HashMap::<_, _>::from_iter(self.constants.iter());
        let variable = |(Parameter { name, shape, trainable, .. }, is_kernel): (&Parameter, bool)| {
            if let Some(constant) = constants.get(name.as_str()) {
                return Ok(Variable::from(*constant));
            }
            // A value that was loaded into `p` takes the place and the layout of the zeros.
            p.get_or_create_with(name, shape, *trainable, |_| {
                _ = p.get(name).ok_or_else(|| missing(name)).or_raise();
                if is_kernel { convolution_layout(Array::zeros(shape)) } else { Array::zeros(shape) }
            })
        };
        self.parameters.iter().zip(self.kernels()).map(variable).collect()
    }

    /// For each parameter, whether it is the weight of a convolution.
    fn kernels(&self) -> Vec<bool> {
        let mut kernels = vec![false; self.parameters.len()];
        for node in self.nodes.iter().filter(|node| matches!(node.entry.name, "convolution" | "deconvolution")) {
            let weight = node.inputs.get(1).and_then(|weight| weight.as_ref()?.checked_sub(self.inputs.len()));
            if let Some(kernel) = weight.and_then(|weight| kernels.get_mut(weight)) {
                *kernel = !node.arguments.flag("channel_last");
            }
        }
        kernels
    }
}

fn missing(name: &str) -> nbla_core::Error {
    error!("there is no value for the parameter `{name}`")
}
