//! `nbla info`.

use std::collections::HashMap;

use nbla::formats::{Network, Port};
use nbla::integer::{IntegerModel, Value};
use nbla::{Error, Result};

use crate::source::{Source, is_network};

pub fn describe(source: &Source) -> Result<String> {
    if let Some(model) = source.integer()? {
        return Ok(integer_layers(&model));
    }
    if is_network(&source.file) {
        return layers(&source.network()?).map_err(|cause| Error::file(&source.file, cause.message()));
    }
    let arrays = source.arrays()?;
    let rows = arrays.iter().map(|(name, array)| [name.into(), array.spec().to_string(), array.size().to_string()]);
    let total: usize = arrays.iter().map(|(_, array)| array.size()).sum();
    Ok(format!("{}\n{total} values in {} arrays\n", table(["Array", "Shape", "Values"], rows), arrays.len()))
}

fn layers(network: &Network) -> Result<String> {
    let count = |port: &Port| port.shape_for(1).iter().map(|&size| size as u128).product::<u128>();
    let layers = network.layers()?;
    let rows = layers.iter().map(|layer| {
        let shapes = Vec::from_iter(layer.outputs.iter().map(Port::to_string)).join(", ");
        let parameters = layer.parameters.iter().map(count).sum::<u128>();
        [layer.name.clone(), layer.function.into(), shapes, parameters.to_string()]
    });
    // A parameter that two layers share counts once.
    let parameters: HashMap<_, _> =
        layers.iter().flat_map(|layer| &layer.parameters).map(|own| (&own.name, count(own))).collect();
    let ports = |label, ports: &[Port]| {
        String::from_iter(ports.iter().map(|port| format!("{label} {}: {port}\n", plain(&port.name))))
    };
    Ok(format!(
        "Network {}\n{}{}\n{}\n{} parameters in {} arrays\n",
        plain(network.name()),
        ports("Input", network.inputs()),
        ports("Output", &network.outputs()?),
        table(["Layer", "Function", "Output", "Parameters"], rows),
        parameters.values().sum::<u128>(),
        parameters.len(),
    ))
}

fn integer_layers(model: &IntegerModel) -> String {
    let count = |value: &Value| value.shape.iter().product::<usize>();
    let layers = model.layers();
    let rows = layers.iter().map(|layer| {
        let outputs = Vec::from_iter(layer.outputs.iter().map(Value::to_string)).join(", ");
        let parameters = layer.parameters.iter().map(count).sum::<usize>();
        [layer.name.clone(), layer.operator.clone(), outputs, parameters.to_string()]
    });
    let parameters: HashMap<_, _> =
        layers.iter().flat_map(|layer| &layer.parameters).map(|own| (&own.name, count(own))).collect();
    let port = |label, value: &Value| format!("{label} {}: {value}\n", plain(&value.name));
    format!(
        "Integer model, in which no value can overflow\n{}{}\n{}\n{} parameters in {} arrays\n",
        port("Input", &model.input()),
        String::from_iter(model.outputs().iter().map(|output| port("Output", output))),
        table(["Layer", "Operator", "Output", "Parameters"], rows),
        parameters.values().sum::<usize>(),
        parameters.len(),
    )
}

/// Lines up columns, of which the last holds numbers.
fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows =
        Vec::from_iter([header.map(String::from)].into_iter().chain(rows.map(|row| row.map(|cell| plain(&cell)))));
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(80);
    let widths: [usize; N] = std::array::from_fn(widest);
    let cell = |(column, cell): (usize, &String)| match widths[column] {
        width if column + 1 == N => format!("{cell:>width$}\n"),
        width => format!("{cell:width$}  "),
    };
    rows.iter().flat_map(|row| row.iter().enumerate().map(cell)).collect()
}

/// A name from a file, with nothing that a terminal would obey.
pub fn plain(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}
