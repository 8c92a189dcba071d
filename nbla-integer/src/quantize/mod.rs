//! Makes an integer model from a trained one.

mod accuracy;
mod analysis;
mod calibration;
mod rules;
mod translation;
mod writer;

pub use accuracy::{Accuracy, LayerAccuracy};
use analysis::Analysis;
use nbla_core::{Array, DType, Result, Variable, ensure, error, no_grad, with_auto_forward};
use nbla_formats::{Model, Port, Size};
use translation::Translation;

use crate::IntegerModel;
use crate::files::{Scale, Scales};

/// Calibration holds every value of the network at once, so it takes about this many elements of input at a time.
const ELEMENTS: usize = 1 << 14;

/// Quantises `model` to 8 bits, with ranges that suit the `calibration` batches, and measures each layer's error.
///
/// The model must have one `f32` input, and keep the batch as the first axis of every value. A few hundred training
/// samples are enough. A function that has no integer form is an error that names it.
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
    let run = || {
        let [port] = model.network.inputs() else {
            return Err(error!("an integer model has one input, but this has {}", model.network.inputs().len()));
        };
        let batches = batches(port, calibration)?;
        let model = model.standardized()?;
        let analysis = Analysis::new(&model, &batches)?;
        let (names, values): (Vec<_>, Vec<_>) = model.network.output_values().iter().cloned().unzip();
        let (translation, outputs) = Translation::run(&analysis, &values)?;
        let accuracy = accuracy::measure(&model, &translation, &batches)?;

        let scale = |name: String, step: f64| {
            let scale = Scale { name, shape: vec![], steps: vec![step as f32], offsets: vec![0.0] };
            scale.check(&[]).map(|()| scale)
        };
        let scales = Scales {
            input: scale(port.name.clone(), translation.written(0).map_or(0.0, |input| input.step))?,
            white: port.white,
            outputs: names.into_iter().zip(&outputs).map(|(name, own)| scale(name, own.step)).collect::<Result<_>>()?,
        };
        let mut graph = translation.writer.graph;
        graph.set_outputs(outputs.iter().map(|output| output.value).collect())?;
        Ok((IntegerModel::new(graph, Some(scales)), accuracy))
    };
    let result = nbla_core::catch(|| with_auto_forward(true, || no_grad(run))).flatten();
    result.map_err(|cause| error!("cannot quantise: {}", cause.message()))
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
    ensure!(!batches.is_empty(), "there is no calibration data");
    Ok(batches)
}
