//! `nbla info`.

use std::collections::HashMap;
use std::fmt::Display;

use nbla::formats::{Network, Port};
use nbla::integer::{IntegerModel, Value};
use nbla::{Error, Result};

use crate::source::{Source, is_network};

pub fn describe(source: &Source) -> Result<String> {
    if let Some(model) = source.integer()? {
        return Ok(integer_layers(&model));
    }
    if is_network(&source.file) {
        return layers(&source.network()?).map_err(|cause| Error::file(&source.file, cause));
    }
    let arrays = source.arrays()?;
    let rows = arrays.iter().map(|(name, array)| [name.into(), array.spec().to_string(), array.size().to_string()]);
    let total: usize = arrays.iter().map(|(_, array)| array.size()).sum();
    let unread = String::from_iter(arrays.unread().map(|(name, kind)| format!("Not read: {} ({kind})\n", plain(name))));
    Ok(format!("{}\n{total} values in {} arrays\n{unread}", table(["Array", "Shape", "Values"], rows), arrays.len()))
}

/// What the table says of a layer of either kind of model.
struct Row {
    name: String,
    function: String,
    outputs: Vec<String>,
    /// The name and the shape of each.
    parameters: Vec<(String, Vec<usize>)>,
}

fn layers(network: &Network) -> Result<String> {
    let rows = network.layers()?.into_iter().map(|layer| Row {
        name: layer.name,
        function: layer.function.into(),
        outputs: layer.outputs.iter().map(Port::to_string).collect(),
        parameters: layer.parameters.iter().map(|port| (port.name.clone(), port.shape_for(1))).collect(),
    });
    let ports = [("Input", network.inputs()), ("Output", &network.outputs()?)]
        .map(|(label, ports)| String::from_iter(ports.iter().map(|port| port_line(label, &port.name, port))));
    let summary = summary("Function", &Vec::from_iter(rows));
    Ok(format!("Network {}\n{}\n{summary}", plain(network.name()), ports.concat()))
}

fn integer_layers(model: &IntegerModel) -> String {
    let rows = model.layers().into_iter().map(|layer| Row {
        name: layer.name,
        function: layer.operator,
        outputs: layer.outputs.iter().map(Value::to_string).collect(),
        parameters: layer.parameters.into_iter().map(|value| (value.name, value.shape)).collect(),
    });
    let ports = [("Input", vec![model.input()]), ("Output", model.outputs())]
        .map(|(label, values)| String::from_iter(values.iter().map(|value| port_line(label, &value.name, value))));
    let summary = summary("Operator", &Vec::from_iter(rows));
    format!("Integer model, in which no value can overflow\n{}\n{summary}", ports.concat())
}

fn port_line(label: &str, name: &str, kind: impl Display) -> String {
    format!("{label} {}: {kind}\n", plain(name))
}

/// The table of layers, with `heading` over their functions, and the number of parameters.
fn summary(heading: &str, rows: &[Row]) -> String {
    let count = |shape: &[usize]| shape.iter().map(|&size| size as u128).product::<u128>();
    let cells = rows.iter().map(|row| {
        let parameters = row.parameters.iter().map(|(_, shape)| count(shape)).sum::<u128>();
        [row.name.clone(), row.function.clone(), row.outputs.join(", "), parameters.to_string()]
    });
    // A parameter that two layers share counts once.
    let parameters: HashMap<_, _> =
        rows.iter().flat_map(|row| &row.parameters).map(|(name, shape)| (name, count(shape))).collect();
    let (table, total) = (table(["Layer", heading, "Output", "Parameters"], cells), parameters.values().sum::<u128>());
    format!("{table}\n{total} parameters in {} arrays\n", parameters.len())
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
