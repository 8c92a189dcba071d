//! The table that parameters print as.

use std::fmt;

use super::Parameters;
use super::tree::Origin;

/// One row for each parameter, then the totals.
impl fmt::Display for Parameters {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = vec![["name", "shape", "dtype", "elements", "role"].map(String::from)];
        let (mut total, mut trainable) = (0, 0);
        for entry in self.entries() {
            let (shape, dtype) = (entry.variable.shape(), entry.variable.dtype());
            let elements = shape.iter().product::<usize>();
            let role = match entry.origin {
                Origin::Loaded { .. } => "unused",
                Origin::Layer { trainable: false } => "state",
                Origin::Layer { trainable: true } if self.freezes(&entry.name) => "frozen",
                Origin::Layer { trainable: true } => {
                    trainable += elements;
                    "trainable"
                }
            };
            total += elements;
            let name = self.subset.relative_name(&entry.name).escape_debug().to_string();
            rows.push([name, format!("{shape:?}"), dtype.to_string(), elements.to_string(), role.into()]);
        }
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let [a, b, c, d] = [0, 1, 2, 3].map(width);
        for [name, shape, dtype, elements, role] in &rows {
            writeln!(formatter, "{name:a$}  {shape:b$}  {dtype:c$}  {elements:>d$}  {role}")?;
        }
        write!(formatter, "{total} elements, of which {trainable} are trainable")
    }
}

impl fmt::Debug for Parameters {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Parameters")
            .field("scope", &self.subset.path())
            .field("len", &self.len())
            .field("training", &!self.evaluates())
            .finish_non_exhaustive()
    }
}
