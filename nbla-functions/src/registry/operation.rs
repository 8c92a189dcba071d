//! What can be done with any [`Operation`].

use nbla_core::{List, Op, Properties, Result, Variable, auto_forward, resolve_axis};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{ENTRIES, Entry, Given, Map, Operation, Value};
use crate::wrapper::Slots;

impl Op for Operation {
    fn name(&self) -> &'static str {
        self.entry().name
    }

    fn properties(&self) -> Properties {
        let Entry { elementwise, arguments, .. } = self.entry();
        Properties {
            elementwise: *elementwise,
            random: arguments.iter().any(|argument| matches!(argument.name, "seed" | "dropout")),
            mode_dependent: arguments.iter().any(|argument| argument.evaluation.is_some()),
        }
    }

    #[track_caller]
    fn apply(&self, inputs: Vec<Option<Variable>>) -> Result<List<Variable>> {
        self.entry().check_inputs(&inputs)?;
        let inputs = Slots(inputs.into());
        if auto_forward() { self.evaluate(inputs) } else { inputs.record(self.clone()) }
    }
}

impl Operation {
    /// The description of its function.
    pub fn entry(&self) -> &'static Entry {
        &ENTRIES[self.place().0]
    }

    /// Its arguments, as [`Entry::operation`] reads them.
    pub fn arguments(&self) -> Map<String, Value> {
        let (entry, variant) = (self.entry(), self.place().1);
        let named =
            entry.arguments.iter().zip(self.fields()).map(|(argument, field)| (argument.name, field.to_value()));
        let flag = variant.and_then(|variant| entry.variants[variant].flag).map(|flag| (flag, true.into()));
        named.chain(flag).map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// The same function, with the arguments that `change` leaves.
    pub fn with_arguments(&self, change: impl FnOnce(&mut Map<String, Value>)) -> Result<Self> {
        let (entry, mut arguments) = (self.entry(), self.arguments());
        change(&mut arguments);
        (entry.read)(&Given { entry, arguments: &arguments, variant: self.place().1 })
    }

    /// What it becomes in evaluation: with no dropout, and with running statistics that do not move.
    pub fn for_evaluation(&self) -> Result<Self> {
        let modes =
            self.entry().arguments.iter().filter_map(|own| Some((own.name.to_owned(), own.evaluation?.parse().ok()?)));
        self.with_arguments(|arguments| arguments.extend(modes))
    }

    /// The same call on a first input of this rank, with no negative axis and no default that depends on the rank.
    pub fn explicit(&self, rank: usize) -> Result<Self> {
        let added = i64::from(matches!(self, Self::Stack(_) | Self::Unsqueeze(_)));
        let resolve = |axis: &mut Value| {
            // For `broadcast_to`, -1 is no axis.
            if let Some(negative) = axis.as_i64().filter(|&axis| axis < 0 && !matches!(self, Self::BroadcastTo(_))) {
                *axis = (negative + rank as i64 + added).into();
            }
        };
        self.with_arguments(|arguments| {
            let kernel = arguments.get("kernel").and_then(Value::as_array).cloned();
            let channels = arguments.get("base_axis").and_then(|axis| resolve_axis(axis.as_i64()? as isize, rank).ok());
            let spatial = kernel.as_ref().map(Vec::len).or(channels.map(|axis| rank - axis - 1)).unwrap_or(0);
            for (name, value) in arguments {
                let empty = value.as_array().is_some_and(Vec::is_empty);
                match (name.as_str(), value) {
                    ("axes", value @ Value::Null) => *value = (0..rank).collect(),
                    ("axes" | "batch_axis", Value::Array(axes)) => axes.iter_mut().for_each(resolve),
                    ("axis" | "base_axis" | "channel_axis", axis) => resolve(axis),
                    ("stride", value) if empty => *value = kernel.clone().unwrap_or(vec![1.into(); spatial]).into(),
                    ("dilation", value) if empty => *value = vec![1; spatial].into(),
                    ("pad" | "output_padding", value) if empty => *value = vec![0; spatial].into(),
                    ("start" | "stop", Value::Array(bounds)) => bounds.resize(rank, i32::MAX.into()),
                    ("step", Value::Array(steps)) => steps.resize(rank, 1.into()),
                    _ => {}
                }
            }
        })
    }
}

/// Floats are compared as they are written, so NaN equals itself.
impl PartialEq for Operation {
    fn eq(&self, other: &Self) -> bool {
        self.place() == other.place() && self.arguments() == other.arguments()
    }
}

/// An operation as serde writes it: what a call by name takes.
#[derive(Serialize, Deserialize)]
struct Written {
    function: String,
    #[serde(default)]
    arguments: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outputs: Option<usize>,
}

impl Serialize for Operation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outputs = self.place().1.map(|variant| self.entry().variants[variant].outputs.len());
        Written { function: self.name().into(), arguments: self.arguments(), outputs }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Operation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Written { function, arguments, outputs } = Written::deserialize(deserializer)?;
        super::entry(&function).and_then(|entry| entry.operation(&arguments, outputs)).map_err(de::Error::custom)
    }
}
