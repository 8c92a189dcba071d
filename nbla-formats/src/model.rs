//! A network with its parameters.

use std::collections::HashSet;
use std::path::Path;

use nbla_core::{Error, OrRaise, Result, Variable, error};
use nbla_parametric::Parameters;

use crate::path::extension;
use crate::{Arrays, Network, Port, ReadOptions, network, nnabla, onnx};

/// A network with its parameters, as a file holds them.
#[derive(Clone)]
pub struct Model {
    /// The functions, and how they are joined.
    pub network: Network,
    /// The weights, which a solver can train further.
    pub parameters: Parameters,
}

impl Model {
    /// Reads an `.nnp` file, or an `.nntxt` file that has its parameters in it. The first executor is the one used.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        ReadOptions::new().model(path)
    }

    /// Joins a network with values for its parameters. Values that it does not use are dropped.
    pub fn new(network: Network, values: Arrays) -> Result<Self> {
        let parameters = Parameters::with_seed(0);
        network.bind(values, &parameters)?;
        Ok(Self { network, parameters })
    }

    /// Records a model that takes a batch `x` of `f32` samples with the shape `sample`, and gives `y`.
    pub fn of(
        sample: impl AsRef<[usize]>,
        parameters: &Parameters,
        model: impl Fn(&Variable, &Parameters) -> Variable,
    ) -> Result<Self> {
        Self::trace([Port::batched("x", sample)], ["y"], parameters, |[x], p| [model(&x, p)])
    }

    /// Records what `model` does in the [`eval`](Parameters::eval) view, with the parameters' present values.
    ///
    /// `model` is called at many sizes, with nothing computed, to learn which shapes follow the batch and the
    /// [named](crate::Size::Named) sizes. It is an error if anything else does.
    pub fn trace<const N: usize, const M: usize>(
        inputs: [Port; N],
        outputs: [&str; M],
        parameters: &Parameters,
        model: impl Fn([Variable; N], &Parameters) -> [Variable; M],
    ) -> Result<Self> {
        let p = parameters.eval();
        let model = |inputs: Vec<Variable>| Ok(model(std::array::from_fn(|at| inputs[at].clone()), &p).into());
        network::Recorder { inputs: &inputs, outputs: &outputs, p: &p, model: &model }.checked()
    }

    /// Runs the network for inference. To train it, use [`Network::call`].
    #[track_caller]
    pub fn call(&self, inputs: impl IntoIterator<Item: Into<Variable>>) -> Vec<Variable> {
        self.try_call(inputs).or_raise()
    }

    /// Like [`call`](Self::call), with the error as a value.
    pub fn try_call(&self, inputs: impl IntoIterator<Item: Into<Variable>>) -> Result<Vec<Variable>> {
        let inputs = Vec::from_iter(inputs.into_iter().map(Into::into));
        nbla_core::inference(|| self.network.try_call(inputs, &self.parameters.eval()))
    }

    /// Writes the model for inference, atomically, as `.nnp` or `.onnx`. An `.nntxt` file gets the network and its
    /// constants, and the formats of [`Arrays::save`] get the parameters alone.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let named = |cause: Error| Error::file(path, cause.context("cannot export"));
        let constants = HashSet::<_>::from_iter(self.network.constants.iter().map(|(name, _)| name.to_owned()));
        self.parameters.filter(move |name| !constants.contains(name)).check_finite().map_err(named)?;
        match extension(path).as_str() {
            "nnp" | "nntxt" | "onnx" if !self.network.executor.is_one_pass() => Err(named(error!(
                "its executor sums up several passes, and a written model makes one; for that, load the network `{}` \
                 in place of the executor",
                self.network.name()
            ))),
            "nnp" => nnabla::export(self).map_err(named)?.save_archive(path),
            "nntxt" => nnabla::export(self).map_err(named)?.save_text(path),
            "onnx" => {
                let bytes = onnx::export(self).map_err(named)?;
                nbla_core::write_atomically(path, |file| file.write_all(&bytes))
            }
            "safetensors" | "protobuf" | "npz" | "npy" => Arrays::of(&self.parameters)?.save(path),
            _ => Err(Error::file(path, "a model is written as .nnp, .onnx, .nntxt, .safetensors, .protobuf or .npz")),
        }
    }
}
