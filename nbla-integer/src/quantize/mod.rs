//! Makes an integer model from a trained one.

mod accuracy;
mod analysis;
mod calibration;
mod channels;
mod comparison;
mod grid;
mod ranges;
mod rules;
mod tables;
mod translation;
mod writer;

pub use accuracy::{Accuracy, LayerAccuracy};
use analysis::Analysis;
use calibration::Calibration;
use nbla_core::{Array, DType, Result, Variable, ensure, error, no_grad, with_auto_forward};
use nbla_formats::{Model, Port, Size};
use translation::Translation;

use crate::IntegerModel;
use crate::files::Scales;

/// Calibration holds every value of the network at once, so it takes about this many elements of input at a time.
const ELEMENTS: usize = 1 << 14;

/// Quantises `model` to 8 bits, with ranges that suit the `calibration` batches, and measures each layer's error.
///
/// The model must have one `f32` input, and keep the batch as the first axis of every value. A few hundred training
/// samples are enough. A function that has no integer form is an error that names it. So is a model whose outputs
/// would be far off, unless a [`Quantizer`] with more tolerance makes it.
///
/// ```
/// use nbla_core::Variable;
/// use nbla_formats::Model;
/// use nbla_functions::Methods;
/// use nbla_integer::{IntegerModel, quantize};
/// use nbla_parametric::{Parameters, pf};
///
/// let network = |x: &Variable, p: &Parameters| pf::affine(pf::affine(x, 32, p.scope("1")).elu(), 3, p.scope("2"));
/// let model = Model::of([8], &Parameters::new(), network)?;
/// let (integer, accuracy) = quantize(&model, [Variable::randn([200, 8])])?;
/// println!("{accuracy}");
///
/// # let folder = tempfile::tempdir()?;
/// integer.save(&folder)?;
/// let y = &IntegerModel::load(&folder)?.call(Variable::randn([5, 8]))[0];
/// assert_eq!(y.shape(), [5, 3]);
/// # Ok::<(), nbla_core::Error>(())
/// ```
pub fn quantize(
    model: &Model,
    calibration: impl IntoIterator<Item: Into<Variable>>,
) -> Result<(IntegerModel, Accuracy)> {
    Quantizer::new().quantize(model, calibration)
}

/// [`quantize`] with settings.
///
/// ```
/// use nbla_core::Variable;
/// use nbla_formats::Model;
/// use nbla_functions::Methods;
/// use nbla_integer::{Quantizer, quantize};
/// use nbla_parametric::Parameters;
///
/// // No byte can follow so fast a wave.
/// let (model, x) = (Model::of([8], &Parameters::new(), |x, _| (x * 1e5).sin())?, Variable::randn([200, 8]));
/// assert!(quantize(&model, [&x]).is_err());
/// let (_, accuracy) = Quantizer::new().tolerance(f64::INFINITY).quantize(&model, [&x])?;
/// assert!(accuracy.outputs[0].spread_error > Quantizer::TOLERANCE);
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Quantizer {
    tolerance: f64,
}

impl Default for Quantizer {
    fn default() -> Self {
        Self { tolerance: Self::TOLERANCE }
    }
}

impl Quantizer {
    /// The default of [`tolerance`](Self::tolerance).
    pub const TOLERANCE: f64 = 0.2;

    /// The settings that [`quantize`] has.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most that the [`spread_error`](LayerAccuracy::spread_error) of an output may be. Infinity accepts any model.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = tolerance;
        self
    }

    /// Like [`quantize`], with these settings.
    pub fn quantize(
        &self,
        model: &Model,
        calibration: impl IntoIterator<Item: Into<Variable>>,
    ) -> Result<(IntegerModel, Accuracy)> {
        let run = || {
            ensure!(self.tolerance >= 0.0, "the tolerance is {}, but must be 0 or more", self.tolerance);
            let [port] = model.network.inputs() else {
                return Err(error!("an integer model has one input, but this has {}", model.network.inputs().len()));
            };
            let (batches, model) = (batches(port, calibration)?, model.in_terms_of(rules::knows)?);
            let analysis = Analysis::new(&model, &batches[0].narrow(0, 0, 1))?;
            let calibration = Calibration::new(&model, &analysis, &batches)?;
            let (translation, outputs) = Translation::run(&analysis, &calibration)?;
            let accuracy = accuracy::measure(&model, &translation, &outputs, &batches)?;
            accuracy.check(self.tolerance)?;

            let names = model.network.output_names();
            let scales = Scales {
                input: translation.input.scale(&port.name),
                white: port.white,
                outputs: names.into_iter().zip(&outputs).map(|(name, own)| own.scale(name)).collect(),
            };
            let mut graph = translation.writer.graph;
            graph.set_outputs(outputs.iter().map(|output| output.value).collect())?;
            scales.check(&graph)?;
            Ok((IntegerModel::new(graph, Some(scales)), accuracy))
        };
        let result = nbla_core::catch(|| with_auto_forward(true, || no_grad(run))).flatten();
        result.map_err(|cause| cause.context("cannot quantise"))
    }
}

/// The calibration data, in small batches of `f32`.
fn batches(port: &Port, calibration: impl IntoIterator<Item: Into<Variable>>) -> Result<Vec<Array>> {
    let is_batch = matches!(&port.shape[..], [Size::Batch, rest @ ..] if !rest.contains(&Size::Batch));
    ensure!(is_batch && port.dtype == DType::F32, "the input is {port}, but must be f32 with the batch first");
    let rows = (ELEMENTS / port.shape_for(1).iter().product::<usize>().max(1)).max(1);
    let mut batches = Vec::new();
    for batch in calibration {
        let batch = batch.into().value().cast(DType::F32);
        let count = batch.shape().first().copied().unwrap_or(0);
        ensure!(batch.shape() == port.shape_for(count), "a calibration batch is {}, not {port}", batch.spec());
        batches.extend((0..count).step_by(rows).map(|first| batch.narrow(0, first, rows.min(count - first))));
    }
    ensure!(batches.iter().any(|batch| batch.size() > 0), "there is no calibration data");
    Ok(batches)
}
