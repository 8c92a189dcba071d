//! The functions that are one ONNX operator, or nearly. `None` says that there is no translation.

use nbla_core::DType;

use super::builder::Builder;
use super::proto::{float, int, ints, text};

/// Functions whose inputs are all that the operator needs.
const DIRECT: [(&str, &str); 34] = [
    ("abs", "Abs"),
    ("acos", "Acos"),
    ("acosh", "Acosh"),
    ("add2", "Add"),
    ("add_n", "Sum"),
    ("asin", "Asin"),
    ("asinh", "Asinh"),
    ("atan", "Atan"),
    ("atanh", "Atanh"),
    ("bc_add2", "Add"),
    ("ceil", "Ceil"),
    ("cos", "Cos"),
    ("cosh", "Cosh"),
    ("div2", "Div"),
    ("erf", "Erf"),
    ("exp", "Exp"),
    ("floor", "Floor"),
    ("hard_sigmoid", "HardSigmoid"),
    ("identity", "Identity"),
    ("log", "Log"),
    ("maximum2", "Max"),
    ("minimum2", "Min"),
    ("mish", "Mish"),
    ("mul2", "Mul"),
    ("pow2", "Pow"),
    ("relu", "Relu"),
    ("sigmoid", "Sigmoid"),
    ("sin", "Sin"),
    ("sinh", "Sinh"),
    ("softsign", "Softsign"),
    ("sub2", "Sub"),
    ("tan", "Tan"),
    ("tanh", "Tanh"),
    ("unlink", "Identity"),
];
/// Functions whose operator gives booleans.
const COMPARISONS: [(&str, &str); 6] = [
    ("equal", "Equal"),
    ("not_equal", "Equal"),
    ("greater", "Greater"),
    ("greater_equal", "GreaterOrEqual"),
    ("less", "Less"),
    ("less_equal", "LessOrEqual"),
];

impl Builder<'_> {
    /// The names of the outputs.
    pub fn translate(&self) -> Option<Vec<String>> {
        // ONNX's images have their channels first.
        if self.flag("channel_last") {
            return None;
        }
        match self.node.entry.name {
            "lstm" | "gru" | "rnn" => self.recurrence(),
            "split" => {
                let (x, axis) = (self.input(0)?, self.integer("axis")?);
                let part = |index| self.with("Gather", &[x, &self.index(index as i64)], [int("axis", axis)]);
                Some((0..self.node.outputs.len()).map(part).collect())
            }
            _ => {
                let translations = [Self::elementwise, Self::reduction, Self::layout, Self::creation, Self::layer];
                Some(vec![translations.iter().find_map(|translate| translate(self))?])
            }
        }
    }

    fn elementwise(&self) -> Option<String> {
        let (name, x, dtype) = (self.node.entry.name, self.input(0)?, self.port(0)?.dtype);
        let (stem, scalar) = name.strip_suffix("_scalar").map_or((name, false), |stem| (stem, true));
        let (stem, reversed) = stem.strip_prefix("r_").map_or((stem, false), |stem| (stem, true));
        let find = |table: &[(&str, &'static str)]| {
            table
                .iter()
                .find(|(own, _)| *own == stem || scalar && own.strip_suffix('2') == Some(stem))
                .map(|found| found.1)
        };
        if let Some(kind) = find(&DIRECT).or_else(|| find(&COMPARISONS)) {
            let value = if scalar { Some(self.scalar(self.float("val")?, dtype)) } else { None };
            let mut inputs = self.inputs();
            inputs.extend(value.as_deref());
            if reversed {
                inputs.reverse();
            }
            let y = self.op(kind, &inputs);
            return Some(match stem {
                "not_equal" => self.cast(&self.op("Not", &[&y]), dtype),
                _ if find(&COMPARISONS).is_some() => self.cast(&y, dtype),
                _ => y,
            });
        }
        Some(match name {
            "leaky_relu" => self.with("LeakyRelu", &[x], [float("alpha", self.float("alpha")?)]),
            "elu" => self.with("Elu", &[x], [float("alpha", self.float("alpha")?)]),
            "selu" => {
                self.with("Selu", &[x], [float("alpha", self.float("alpha")?), float("gamma", self.float("scale")?)])
            }
            "softplus" => {
                let beta = self.scalar(self.float("beta")?, dtype);
                self.op("Div", &[&self.op("Softplus", &[&self.op("Mul", &[x, &beta])]), &beta])
            }
            "softmax" => self.with("Softmax", &[x], [int("axis", self.integer("axis")?)]),
            "log_softmax" => self.with("LogSoftmax", &[x], [int("axis", self.integer("axis")?)]),
            "cast" => self.cast(x, self.output().dtype),
            "where" => self.op("Where", &[&self.cast(x, DType::Bool), self.input(1)?, self.input(2)?]),
            _ => return None,
        })
    }

    fn reduction(&self) -> Option<String> {
        let (x, keep) = (self.input(0)?, int("keepdims", self.flag("keep_dims")));
        let kind = match self.node.entry.name {
            name @ ("max" | "min") if self.flag("only_index") => {
                let [axis] = self.integers("axes")?[..] else { return None };
                let index = self.with(if name == "max" { "ArgMax" } else { "ArgMin" }, &[x], [int("axis", axis), keep]);
                return Some(self.cast(&index, self.output().dtype));
            }
            "cumsum" => {
                let options = ["exclusive", "reverse"].map(|name| int(name, self.flag(name)));
                return Some(self.with("CumSum", &[x, &self.index(self.integer("axis")?)], options));
            }
            "sum" => "ReduceSum",
            "mean" => "ReduceMean",
            "max" => "ReduceMax",
            "min" => "ReduceMin",
            "prod" => "ReduceProd",
            "norm" if self.float("p")? == 2.0 => "ReduceL2",
            "norm" if self.float("p")? == 1.0 => "ReduceL1",
            _ => return None,
        };
        Some(self.with(kind, &[x, &self.list(&self.integers("axes")?)], [keep, int("noop_with_empty_axes", 1)]))
    }

    fn layout(&self) -> Option<String> {
        let (x, rank) = (self.input(0)?, self.port(0)?.shape.len());
        let slice = |starts: &[i64], stops: &[i64], axes: &[i64], steps: &[i64]| {
            let [starts, stops, axes, steps] = [starts, stops, axes, steps].map(|list| self.list(list));
            self.op("Slice", &[x, &starts, &stops, &axes, &steps])
        };
        Some(match self.node.entry.name {
            "reshape" => self.reshape(x, &self.integers("shape").filter(|shape| !shape.contains(&0))?),
            "transpose" => self.with("Transpose", &[x], [ints("perm", self.integers("axes")?)]),
            "concatenate" => self.with("Concat", &self.inputs(), [int("axis", self.integer("axis")?)]),
            "broadcast" => self.op("Expand", &[x, &self.output_shape()?]),
            "slice" => {
                let steps = self.integers("step")?;
                let bounds = |name, ends: [i64; 2]| {
                    let bound =
                        |(bound, &step)| if bound == i64::from(i32::MAX) { ends[usize::from(step < 0)] } else { bound };
                    Some(Vec::from_iter(self.integers(name)?.into_iter().zip(&steps).map(bound)))
                };
                let (starts, stops) = (bounds("start", [0, -1])?, bounds("stop", [i64::MAX, i64::MIN])?);
                slice(&starts, &stops, &Vec::from_iter(0..rank as i64), &steps)
            }
            "flip" => {
                let axes = self.integers("axes")?;
                slice(&vec![-1; axes.len()], &vec![i64::MIN; axes.len()], &axes, &vec![-1; axes.len()])
            }
            "tile" => {
                let repeats = self.integers("reps")?;
                self.op("Tile", &[x, &self.list(&[vec![1; rank.checked_sub(repeats.len())?], repeats].concat())])
            }
            "pad" => {
                let widths = self.integers("pad_width")?;
                let widths = [vec![0; 2 * rank - widths.len()], widths].concat();
                let pads = Vec::from_iter(widths.iter().step_by(2).chain(widths.iter().skip(1).step_by(2)).copied());
                let mode = self.text("mode").map(|mode| if mode == "repeat" { "edge" } else { mode })?;
                let value = self.scalar(self.float("constant_value")?, self.port(0)?.dtype);
                self.with("Pad", &[x, &self.list(&pads), &value], [text("mode", mode)])
            }
            "embed" => self.op("Gather", &[self.input(1)?, &self.cast(x, DType::I64)]),
            "gather" if self.integer("batch_dims")? == 0 => {
                self.with("Gather", &[x, &self.cast(self.input(1)?, DType::I64)], [int("axis", self.integer("axis")?)])
            }
            _ => return None,
        })
    }

    fn creation(&self) -> Option<String> {
        let filled = |value| Some(self.op("Expand", &[&self.scalar(value, DType::F32), &self.output_shape()?]));
        let random = |kind, names: [(&str, &str); 2]| {
            let [first, second] = names.map(|(theirs, ours)| Some(float(theirs, self.float(ours)?)));
            Some(self.with(kind, &[&filled(0.0)?], [first?, second?]))
        };
        match self.node.entry.name {
            "constant" => filled(self.float("val")?),
            "rand" => random("RandomUniformLike", [("low", "low"), ("high", "high")]),
            "randn" => random("RandomNormalLike", [("mean", "mu"), ("scale", "sigma")]),
            _ => None,
        }
    }
}
