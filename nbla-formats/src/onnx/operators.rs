//! The functions that are one ONNX operator, or nearly. `None` says that there is no translation.

use nbla_core::DType;
use nbla_functions::Operation::*;
use nbla_functions::f::PadMode;

use super::builder::Builder;
use super::proto::{float, int, ints, longs, text};

impl Builder<'_> {
    /// The names of the outputs.
    pub fn translate(&self) -> Option<Vec<String>> {
        if let Unstack(own) = &self.node.op {
            let part = |index| {
                Some(self.with("Gather", &[self.input(0)?, &self.index(index as i64)], [int("axis", own.axis)]))
            };
            return (0..self.node.outputs.len()).map(part).collect();
        }
        let translations = [
            Self::direct,
            Self::comparison,
            Self::elementwise,
            Self::reduction,
            Self::layout,
            Self::creation,
            Self::layer,
        ];
        translations.iter().find_map(|translate| Some(vec![translate(self)?])).or_else(|| self.recurrence())
    }

    /// A function whose inputs are all that the operator needs.
    fn direct(&self) -> Option<String> {
        macro_rules! operator {
            ($($same:ident)*; $($ours:ident $theirs:ident),*) => {
                match self.node.op {
                    $($same(_) => stringify!($same),)*
                    $($ours(_) => stringify!($theirs),)*
                    AddN(_) if self.output().dtype.is_float() => "Sum",
                    _ => return None,
                }
            };
        }
        let kind = operator!(
            Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Floor HardSigmoid Identity Log Mish Relu Sigmoid
            Sin Sinh Softsign Sqrt Tan Tanh;
            Add2 Add, Sub2 Sub, Mul2 Mul, Div2 Div, Pow2 Pow, Maximum2 Max, Minimum2 Min, Unlink Identity
        );
        Some(self.op(kind, &self.inputs()))
    }

    /// ONNX's comparisons give booleans, and nbla's give the inputs' dtype.
    fn comparison(&self) -> Option<String> {
        let (kind, scalar) = match &self.node.op {
            Equal(_) | NotEqual(_) => ("Equal", None),
            Greater(_) => ("Greater", None),
            GreaterEqual(_) => ("GreaterOrEqual", None),
            Less(_) => ("Less", None),
            LessEqual(_) => ("LessOrEqual", None),
            EqualScalar(own) => ("Equal", Some(own.val)),
            NotEqualScalar(own) => ("Equal", Some(own.val)),
            GreaterScalar(own) => ("Greater", Some(own.val)),
            GreaterEqualScalar(own) => ("GreaterOrEqual", Some(own.val)),
            LessScalar(own) => ("Less", Some(own.val)),
            LessEqualScalar(own) => ("LessOrEqual", Some(own.val)),
            _ => return None,
        };
        let (dtype, negated) = (self.output().dtype, matches!(self.node.op, NotEqual(_) | NotEqualScalar(_)));
        let scalar = scalar.map(|value| self.scalar(value, dtype));
        let y = self.op(kind, &[self.input(0)?, scalar.as_deref().or(self.input(1))?]);
        Some(self.cast(&if negated { self.op("Not", &[&y]) } else { y }, dtype))
    }

    fn elementwise(&self) -> Option<String> {
        let x = self.input(0)?;
        let scalar = |value| self.scalar(value, self.output().dtype);
        Some(match &self.node.op {
            AddScalar(own) => self.op("Add", &[x, &scalar(own.val)]),
            MulScalar(own) => self.op("Mul", &[x, &scalar(own.val)]),
            PowScalar(own) => self.op("Pow", &[x, &scalar(own.val)]),
            MaximumScalar(own) => self.op("Max", &[x, &scalar(own.val)]),
            MinimumScalar(own) => self.op("Min", &[x, &scalar(own.val)]),
            RSubScalar(own) => self.op("Sub", &[&scalar(own.val), x]),
            RDivScalar(own) => self.op("Div", &[&scalar(own.val), x]),
            LeakyRelu(own) => self.with("LeakyRelu", &[x], [float("alpha", own.alpha)]),
            Elu(own) => self.with("Elu", &[x], [float("alpha", own.alpha)]),
            Selu(own) => self.with("Selu", &[x], [float("alpha", own.alpha), float("gamma", own.scale)]),
            Softplus(own) => {
                let beta = scalar(own.beta);
                self.op("Div", &[&self.op("Softplus", &[&self.op("Mul", &[x, &beta])]), &beta])
            }
            Softmax(own) => self.with("Softmax", &[x], [int("axis", own.axis)]),
            LogSoftmax(own) => self.with("LogSoftmax", &[x], [int("axis", own.axis)]),
            Cast(_) => self.cast(x, self.output().dtype),
            WhereLeading(_) => self.op("Where", &[&self.cast(x, DType::Bool), self.input(1)?, self.input(2)?]),
            _ => return None,
        })
    }

    fn reduction(&self) -> Option<String> {
        let (kind, axes, keep_dims) = match &self.node.op {
            Cumsum(own) => {
                let options = [int("exclusive", own.exclusive), int("reverse", own.reverse)];
                return Some(self.with("CumSum", &[self.input(0)?, &self.index(own.axis as i64)], options));
            }
            Sum(own) => ("ReduceSum", &own.axes, own.keep_dims),
            Mean(own) => ("ReduceMean", &own.axes, own.keep_dims),
            Max(own) => ("ReduceMax", &own.axes, own.keep_dims),
            Min(own) => ("ReduceMin", &own.axes, own.keep_dims),
            Prod(own) => ("ReduceProd", &own.axes, own.keep_dims),
            Norm(own) if own.p == 2.0 => ("ReduceL2", &own.axes, own.keep_dims),
            Norm(own) if own.p == 1.0 => ("ReduceL1", &own.axes, own.keep_dims),
            MaxOnlyIndex(own) => ("ArgMax", &own.axes, own.keep_dims),
            MinOnlyIndex(own) => ("ArgMin", &own.axes, own.keep_dims),
            _ => return None,
        };
        let (x, axes, keep) = (self.input(0)?, axes.as_deref()?, int("keepdims", keep_dims));
        match (&self.node.op, axes) {
            (MaxOnlyIndex(_) | MinOnlyIndex(_), &[axis]) => {
                Some(self.cast(&self.with(kind, &[x], [int("axis", axis), keep]), self.output().dtype))
            }
            (MaxOnlyIndex(_) | MinOnlyIndex(_), _) => None,
            _ => Some(self.with(kind, &[x, &self.list(axes)], [keep, int("noop_with_empty_axes", 1)])),
        }
    }

    fn layout(&self) -> Option<String> {
        let (x, rank) = (self.input(0)?, self.port(0)?.shape.len());
        let slice = |lists: [Vec<i64>; 4]| {
            let [starts, stops, axes, steps] = lists.map(|list| self.list(&list));
            self.op("Slice", &[x, &starts, &stops, &axes, &steps])
        };
        Some(match &self.node.op {
            Reshape(_) => match self.output().signed_shape() {
                // To ONNX, a size of 0 means that of the input.
                shape if shape.contains(&0) => return None,
                shape if shape.iter().filter(|&&size| size == -1).count() <= 1 => self.reshape(x, &shape),
                _ => self.op("Reshape", &[x, &self.output_shape()?]),
            },
            Permute(own) => self.with("Transpose", &[x], [ints("perm", &own.axes)]),
            Concatenate(own) => self.with("Concat", &self.inputs(), [int("axis", own.axis)]),
            Broadcast(_) => self.op("Expand", &[x, &self.output_shape()?]),
            Slice(own) => {
                // `i32::MAX` leaves a bound out.
                let bounds = |given: &[isize], ends: [i64; 2]| {
                    let bound = |(&bound, &step)| {
                        if bound == i32::MAX as isize { ends[usize::from(step < 0)] } else { bound as i64 }
                    };
                    Vec::from_iter(given.iter().zip(&own.step).map(bound))
                };
                slice([
                    bounds(&own.start, [0, -1]),
                    bounds(&own.stop, [i64::MAX, i64::MIN]),
                    (0..rank as i64).collect(),
                    longs(&own.step),
                ])
            }
            Flip(own) => {
                let each = |value| vec![value; own.axes.len()];
                slice([each(-1), each(i64::MIN), longs(&own.axes), each(-1)])
            }
            Tile(own) => self
                .op("Tile", &[x, &self.list(&[&vec![1; rank.checked_sub(own.reps.len())?], &own.reps[..]].concat())]),
            Pad(own) => {
                let widths = [&vec![0; 2 * rank - own.pad_width.len()], &own.pad_width[..]].concat();
                let pads = Vec::from_iter(widths.iter().step_by(2).chain(widths.iter().skip(1).step_by(2)).copied());
                let mode = match own.mode {
                    PadMode::Constant => "constant",
                    // ONNX reflects only once.
                    PadMode::Reflect
                        if pads.iter().zip(self.port(0)?.shape_for(2).iter().cycle()).all(|(pad, size)| pad < size) =>
                    {
                        "reflect"
                    }
                    PadMode::Repeat => "edge",
                    _ => return None,
                };
                self.with(
                    "Pad",
                    &[x, &self.list(&pads), &self.scalar(own.constant_value, self.output().dtype)],
                    [text("mode", mode)],
                )
            }
            Embed(_) => self.op("Gather", &[self.input(1)?, &self.cast(x, DType::I64)]),
            Take(own) if own.batch_dims == 0 => {
                self.with("Gather", &[x, &self.cast(self.input(1)?, DType::I64)], [int("axis", own.axis)])
            }
            _ => return None,
        })
    }

    fn creation(&self) -> Option<String> {
        let filled = |value| Some(self.op("Expand", &[&self.scalar(value, DType::F32), &self.output_shape()?]));
        Some(match &self.node.op {
            Constant(own) => filled(own.val)?,
            Rand(own) => {
                self.with("RandomUniformLike", &[&filled(0.0)?], [float("low", own.low), float("high", own.high)])
            }
            Randn(own) => {
                self.with("RandomNormalLike", &[&filled(0.0)?], [float("mean", own.mu), float("scale", own.sigma)])
            }
            _ => return None,
        })
    }
}
