//! An integer model, as users see it.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use nbla_core::{Array, DType, OrRaise, Result, Variable, ensure, error};

use crate::files::{self, Files, Scale, Scales};
use crate::graph::{Graph, Role, limit};
use crate::kernels::Instructions;
use crate::plan::Plan;
use crate::rounding::Rounding;

/// A network of CVM's integer operators, which gives the same bits on any processor, thread count and batch size.
///
/// No value in it can overflow: a model for which that cannot be proved is refused when it is loaded.
#[derive(Clone)]
pub struct IntegerModel {
    graph: Graph,
    scales: Option<Scales>,
    /// Made at the first call, since it packs the weights. Clones share it.
    plan: Arc<OnceLock<Plan>>,
}

/// Shows the input and the outputs, and leaves out the layers.
impl fmt::Debug for IntegerModel {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("IntegerModel");
        fields.field("input", &self.input()).field("outputs", &self.outputs()).finish_non_exhaustive()
    }
}

/// The input, an output or another value of an [`IntegerModel`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Value {
    /// Its name.
    pub name: String,
    /// Its shape for one sample. A batch multiplies the first size.
    pub shape: Vec<usize>,
    /// Its magnitude is below `2^(precision - 1)`.
    pub precision: u32,
    /// The real value of the integer 1, if [`steps`](Self::steps) is one number and there is no offset.
    pub step: Option<f32>,
    /// For the input and the outputs of a quantised model: the integers `q` stand for `q * steps + offsets`. Both are
    /// `f32`, and broadcast to the value's shape.
    pub steps: Option<Array>,
    /// The real values of the integer 0, in the shape of [`steps`](Self::steps).
    pub offsets: Option<Array>,
}

impl Value {
    fn scaled(self, scale: Option<&Scale>) -> Self {
        let Some(scale) = scale else { return self };
        let [steps, offsets] = scale.arrays().map(Some);
        Self { name: scale.name.clone(), step: scale.step(), steps, offsets, ..self }
    }
}

/// Shows the precision, the shape and any step: `int8[1, 10] in steps of 0.25`.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "int{}{:?}", self.precision, self.shape)?;
        match (self.step, &self.steps) {
            (Some(step), _) => write!(out, " in steps of {step}"),
            (_, Some(steps)) => write!(out, " with steps and offsets of shape {:?}", steps.shape()),
            _ => Ok(()),
        }
    }
}

/// One call of an operator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// The operator's name in CVM.
    pub operator: String,
    /// What it gives.
    pub outputs: Vec<Value>,
    /// The parameters that it reads.
    pub parameters: Vec<Value>,
}

impl IntegerModel {
    pub(crate) fn new(graph: Graph, scales: Option<Scales>) -> Self {
        Self { graph, scales, plan: Arc::default() }
    }

    /// Reads a folder with CVM's `symbol` and `params`, and with `scales.json` if the model was quantised here.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self> {
        files::load(folder.as_ref()).map(|(graph, scales)| Self::new(graph, scales))
    }

    /// A model from the contents of its files.
    pub fn from_bytes(files: &Files<impl AsRef<[u8]>>) -> Result<Self> {
        files::decode(Path::new(""), files).map(|(graph, scales)| Self::new(graph, scales))
    }

    /// The contents of the model's files, with its scales if it has any.
    pub fn to_bytes(&self) -> Files {
        files::encode(&self.graph, self.scales.as_ref())
    }

    /// Writes the files that [`load`](Self::load) reads. If one cannot be written, the folder keeps its old model.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        files::save(folder.as_ref(), &self.to_bytes())
    }

    fn value(&self, value: usize) -> Value {
        let (node, kind) = (&self.graph.nodes[self.graph.producer(value)], &self.graph.types[value]);
        let suffix = if node.outputs.len() > 1 { format!("_{}", value - node.outputs.start) } else { String::new() };
        let (name, shape) = (node.name.clone() + &suffix, kind.shape.clone());
        Value { name, shape, precision: kind.precision, step: None, steps: None, offsets: None }
    }

    /// The input. It is called `data`, unless it has kept its name from the model that was quantised.
    pub fn input(&self) -> Value {
        self.value(self.graph.input).scaled(self.scales.as_ref().map(|scales| &scales.input))
    }

    /// For an input of images, the real value of a white pixel, if it is known.
    pub fn white(&self) -> Option<f64> {
        self.scales.as_ref()?.white
    }

    /// Says that a quantised model's input is images from 0 to `white`. That is saved with its scales.
    pub fn with_white(mut self, white: f64) -> Result<Self> {
        ensure!(white.is_finite(), "a white pixel cannot be {white}");
        self.scales.as_mut().ok_or_else(|| error!("a model without scales cannot keep a white"))?.white = Some(white);
        Ok(self)
    }

    /// The outputs, in the order that [`call`](Self::call) gives them.
    pub fn outputs(&self) -> Vec<Value> {
        let output = |(number, &value): (usize, _)| {
            self.value(value).scaled(self.scales.as_ref().map(|own| &own.outputs[number]))
        };
        self.graph.outputs.iter().enumerate().map(output).collect()
    }

    /// The calls in order, with the shapes and precisions that were inferred.
    pub fn layers(&self) -> Vec<Layer> {
        let Graph { nodes, .. } = &self.graph;
        let is_parameter = |value: &&usize| matches!(nodes[self.graph.producer(**value)].role, Role::Parameter(_));
        let layers = nodes.iter().filter_map(|node| {
            let Role::Call { function, .. } = &node.role else { return None };
            Some(Layer {
                name: node.name.clone(),
                operator: function.clone(),
                outputs: node.outputs.clone().map(|value| self.value(value)).collect(),
                parameters: node.inputs.iter().filter(is_parameter).map(|&value| self.value(value)).collect(),
            })
        });
        layers.collect()
    }

    /// Runs a batch of any size.
    ///
    /// A quantised model takes real values and gives `f32`, as the model that it was made from does. One without
    /// scales takes and gives integers, as in [`call_integers`](Self::call_integers).
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>) -> Vec<Variable> {
        self.try_call(x).or_raise()
    }

    /// Like [`call`](Self::call), with the error as a value.
    pub fn try_call(&self, x: impl Into<Variable>) -> Result<Vec<Variable>> {
        nbla_core::catch(|| self.compute(&x.into().value(), self.scales.as_ref()))?
    }

    /// Runs a batch as CVM does, without any scales: whole numbers in, clamped to the input's precision, and `i32` out.
    pub fn call_integers(&self, x: impl Into<Variable>) -> Result<Vec<Variable>> {
        nbla_core::catch(|| self.compute(&x.into().value(), None))?
    }

    /// Like [`call_integers`](Self::call_integers), by the plain operators that follow the formulas. It is hundreds of
    /// times as slow, and is there to check the fast kernels against.
    pub fn call_plain(&self, x: impl Into<Variable>) -> Result<Vec<Variable>> {
        let run = || {
            let (x, size) = (x.into().value(), self.graph.types[self.graph.input].size());
            let (samples, mut input, mut results) = (self.samples(&x)?, vec![0; size], Vec::new());
            for sample in self.integers(&x)?.to_slice().chunks(size) {
                self.clamp(sample, &mut input);
                let values = self.graph.evaluate(&input);
                self.graph.outputs.iter().for_each(|&output| results.extend(&values[output].values));
            }
            Ok(self.separated(&results, samples, None))
        };
        nbla_core::catch(run)?
    }

    fn samples(&self, x: &Array) -> Result<usize> {
        let shape = &self.graph.types[self.graph.input].shape;
        match x.shape() {
            [first, rest @ ..] if rest == &shape[1..] && first.is_multiple_of(shape[0]) => Ok(first / shape[0]),
            _ => Err(error!(
                "the input must have the shape {shape:?}, or a multiple of its first size, not {}",
                x.spec()
            )),
        }
    }

    /// Whole numbers of any dtype as `i32`, which saturates.
    fn integers(&self, x: &Array) -> Result<Array> {
        if x.dtype() == DType::I32 {
            return Ok(x.clone());
        }
        let x = x.cast(DType::F64);
        let fraction = x.to_slice::<f64>().iter().copied().find(|value| value.fract() != 0.0);
        fraction.map_or(Ok(x.cast(DType::I32)), |value| Err(error!("the input must be whole numbers, but has {value}")))
    }

    /// Copies a sample into `values`, within the input's precision.
    fn clamp(&self, x: &[i32], values: &mut [i32]) {
        let most = limit(self.graph.types[self.graph.input].precision);
        values.iter_mut().zip(x).for_each(|(value, &x)| *value = x.clamp(-most, most));
    }

    fn compute(&self, x: &Array, scales: Option<&Scales>) -> Result<Vec<Variable>> {
        let (samples, input) = (self.samples(x)?, &self.graph.types[self.graph.input]);
        let plan = self.plan.get_or_init(|| Plan::new(&self.graph, Instructions::best()));
        let size = input.size();
        let results = if let Some(scales) = scales {
            let (x, has_nan) = (x.cast(DType::F32), OnceLock::new());
            let (x, rounding) = (x.to_slice::<f32>(), Rounding::new(&scales.input, input));
            let results = plan.run(samples, |sample, values| {
                if !rounding.apply(&x[sample * size..][..size], values) {
                    has_nan.get_or_init(|| ());
                }
            });
            ensure!(has_nan.get().is_none(), "the input has NaN, which no integer stands for");
            results
        } else {
            let x = self.integers(x)?;
            let x = x.to_slice::<i32>();
            plan.run(samples, |sample, values| self.clamp(&x[sample * size..][..size], values))
        };
        Ok(self.separated(&results, samples, scales))
    }

    /// Each output as a batch, from each sample's outputs one after another.
    fn separated(&self, results: &[i32], samples: usize, scales: Option<&Scales>) -> Vec<Variable> {
        let (stride, mut start) = (results.len() / samples.max(1), 0);
        let output = |(number, &value): (usize, &usize)| {
            let kind = &self.graph.types[value];
            let (shape, size) = ([&[samples * kind.shape[0]], &kind.shape[1..]].concat(), kind.size());
            let values =
                Vec::from_iter((0..samples).map(|sample| &results[sample * stride + start..][..size])).concat();
            start += size;
            Variable::from(match scales {
                Some(scales) => Array::from_slice(&shape, &Rounding::new(&scales.outputs[number], kind).real(&values)),
                None => Array::from_slice(&shape, &values),
            })
        };
        self.graph.outputs.iter().enumerate().map(output).collect()
    }
}
