//! How far each layer's integers are from the float model's values.

use std::fmt;

use nbla_core::{Array, DType, Result};
use nbla_cpu::threads;
use nbla_formats::Model;

use super::translation::{Translation, rounded};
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
    /// The greatest magnitude that those bits stand for.
    pub range: f64,
    /// The root mean square of the error over that of the float value. It includes the errors of earlier layers.
    pub error: f64,
}

/// The error of each layer of a quantised model. It prints as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Accuracy {
    /// The input, and then each value that the integer model rounds.
    pub layers: Vec<LayerAccuracy>,
    /// The number of calibration samples.
    pub samples: usize,
}

pub fn measure(model: &Model, translation: &Translation, batches: &[Array]) -> Result<Accuracy> {
    let Translation { analysis, writer, .. } = translation;
    let calls = analysis.nodes.iter().map(|node| (&node.name, node.entry.name, node.outputs.start));
    let named = [(&model.network.inputs()[0].name, "input", 0)].into_iter().chain(calls);
    let rows = Vec::from_iter(named.filter_map(|row| Some((row, translation.written(row.2)?))));
    let outputs = rows.iter().map(|(_, fixed)| fixed.value).collect();
    let every_layer = IntegerModel::new(Graph { outputs, ..writer.graph.clone() }, None);

    let mut squares = vec![(0f64, 0f64); rows.len()];
    for batch in batches {
        let input = Array::from_slice(batch.shape(), &rounded(batch, rows[0].1.step as f32));
        let (exact, results) = (model.values([batch])?, every_layer.try_call(input)?);
        threads::for_each_chunk(&mut squares, 1, |row, squares| {
            let (((.., value), fixed), (mut error, mut signal)) = (rows[row], squares[0]);
            // What a reader cannot tell apart is no error, such as two negative values before a ReLU.
            let seen = |x| if analysis.is_read_in_part[value] { analysis.needs[value].clamp(x) } else { x };
            let (exact, result) = (exact[value].cast(DType::F32), results[row].value());
            for (&exact, &integer) in exact.to_slice::<f32>().iter().zip(&*result.to_slice::<i32>()) {
                let (exact, real) = (seen(exact.into()), seen(f64::from(integer) * fixed.step));
                (error, signal) = (error + (exact - real).powi(2), signal + exact * exact);
            }
            squares[0] = (error, signal);
        });
    }
    let layers = rows.into_iter().zip(squares).map(|(((name, function, _), fixed), (error, signal))| {
        let precision = writer.precision(fixed.value);
        let (range, error) =
            (fixed.step * f64::from(limit(precision)), if error > 0.0 { (error / signal).sqrt() } else { 0.0 });
        LayerAccuracy { name: name.clone(), function, precision, range, error }
    });
    Ok(Accuracy { layers: layers.collect(), samples: batches.iter().map(|batch| batch.shape()[0]).sum() })
}

impl fmt::Display for Accuracy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names = Vec::from_iter(self.layers.iter().map(|layer| layer.name.escape_debug().to_string()));
        let width = names.iter().map(|name| name.chars().count()).fold(5, usize::max).min(80);
        write!(out, "{:width$}  {:22}  Bits  {:>10}    Error", "Layer", "Function", "Range")?;
        for (name, LayerAccuracy { function, precision, range, error, .. }) in names.iter().zip(&self.layers) {
            write!(out, "\n{name:width$}  {function:22}  {precision:4}  {range:10.4}  {:6.2}%", 100.0 * error)?;
        }
        Ok(())
    }
}
