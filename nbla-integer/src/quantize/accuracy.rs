//! How far each layer's integers are from the float model's values.

use std::fmt;

use nbla_core::{Array, Result, error};
use nbla_cpu::threads;
use nbla_formats::Model;

use super::comparison::Comparison;
use super::translation::Translation;
use super::writer::Fixed;
use crate::IntegerModel;
use crate::graph::{Graph, limit};

/// The error of one value of a quantised model, on the calibration data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayerAccuracy {
    /// The name of the input, or of the last float call that the value includes.
    pub name: String,
    /// That call's function.
    pub function: &'static str,
    /// The bits of the value.
    pub precision: u32,
    /// The greatest magnitude that those bits stand for, in any channel.
    pub range: f64,
    /// The root mean square of the error over that of the float value. It includes the errors of earlier layers.
    pub error: f64,
    /// The error over the standard deviation of the float value. Unlike [`error`](Self::error), it is not hidden by an
    /// offset, by a far larger column, or by a few outliers among the samples.
    pub spread_error: f64,
}

/// The error of each layer of a quantised model. It prints as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Accuracy {
    /// The input, and then each value that the integer model rounds.
    pub layers: Vec<LayerAccuracy>,
    /// The model's outputs, under their own names.
    pub outputs: Vec<LayerAccuracy>,
    /// The number of calibration samples.
    pub samples: usize,
}

pub fn measure(model: &Model, translation: &Translation, outputs: &[Fixed], batches: &[Array]) -> Result<Accuracy> {
    let Translation { analysis, writer, .. } = translation;
    let calls = analysis.nodes.iter().map(|node| (&*node.name, nbla_core::Op::name(&node.op), node.outputs.start));
    let named = [(&*model.network.inputs()[0].name, "input", 0)].into_iter().chain(calls);
    let ends = model
        .network
        .output_names()
        .into_iter()
        .zip(&analysis.outputs)
        .map(|(name, value)| (name, "output", *value))
        .zip(outputs);
    let rows = Vec::from_iter(named.filter_map(|row| Some((row, translation.written(row.2)?))).chain(ends));
    let (values, layers) = (rows.iter().map(|(_, fixed)| fixed.value).collect(), rows.len() - outputs.len());
    let every_layer = IntegerModel::new(Graph { outputs: values, ..writer.graph.clone() }, None);

    let new = |(row, &((.., value), fixed)): (usize, &((_, _, _), _))| {
        Comparison::new(translation, value, fixed, row >= layers)
    };
    let mut comparisons = Vec::from_iter(rows.iter().enumerate().map(new));
    for batch in batches {
        let input = Array::from_slice(batch.shape(), &translation.rounded(batch));
        let (exact, results) = (model.values([batch])?, every_layer.try_call(input)?);
        threads::for_each_chunk(&mut comparisons, 1, |row, own| {
            own[0].add(&exact[rows[row].0.2], &results[row].value())
        });
    }
    let mut all =
        Vec::from_iter(rows.into_iter().zip(comparisons).map(|(((name, function, _), fixed), comparison)| {
            let (precision, (error, spread_error)) = (writer.precision(fixed.value), comparison.errors());
            let ends = fixed.grids.items.iter().map(|grid| (f64::from(limit(precision)) + grid.zero.abs()) * grid.step);
            LayerAccuracy {
                name: name.into(),
                function,
                precision,
                range: ends.fold(0.0, f64::max),
                error,
                spread_error,
            }
        }));
    Ok(Accuracy { outputs: all.split_off(layers), layers: all, samples: translation.calibration.samples })
}

impl Accuracy {
    /// An error if an output is further off than `tolerance`, which names the layer that adds the most.
    pub(super) fn check(&self, tolerance: f64) -> Result<()> {
        let Some(output) = self.outputs.iter().find(|output| output.spread_error > tolerance) else { return Ok(()) };
        let before = std::iter::once(0.0).chain(self.layers.iter().map(|layer| layer.spread_error.min(1.0)));
        let rises = self.layers.iter().zip(before).map(|(layer, before)| (layer.spread_error.min(1.0) - before, layer));
        let worst = rises.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(output, |(_, layer)| layer);
        Err(error!(
            "on the calibration data, the output {:?} is off by {:.1}% of its spread, and the tolerance is {:.1}%. The \
             error grows most at `{}` ({}), to {:.1}%. To accept the model anyway, raise the tolerance with \
             `Quantizer::tolerance`, or with `--tolerance` in the command",
            output.name,
            100.0 * output.spread_error,
            100.0 * tolerance,
            worst.name.escape_debug(),
            worst.function,
            100.0 * worst.spread_error,
        ))
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rows = Vec::from_iter(self.layers.iter().chain(&self.outputs));
        let names = Vec::from_iter(rows.iter().map(|layer| layer.name.escape_debug().to_string()));
        let width = names.iter().map(|name| name.chars().count()).fold(5, usize::max).min(80);
        write!(out, "{:width$}  {:22}  Bits  {:>10}    Error  Of spread", "Layer", "Function", "Range")?;
        for (name, LayerAccuracy { function, precision, range, error, spread_error, .. }) in names.iter().zip(rows) {
            let [error, spread_error] = [error, spread_error].map(|share| 100.0 * share);
            write!(
                out,
                "\n{name:width$}  {function:22}  {precision:4}  {range:10.4}  {error:6.2}%  {spread_error:8.2}%"
            )?;
        }
        Ok(())
    }
}
