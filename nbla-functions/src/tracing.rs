//! Describes a call of a generated wrapper to [`nbla_core::trace`].

use nbla_core::{DType, List, Result, Shape, Variable, trace};
use serde_json::Value;

use crate::Sizes;

/// Records a call, which `body` makes again with tracing off.
#[cold]
#[track_caller]
pub(crate) fn traced(
    name: &'static str,
    arguments: &[(&str, &dyn ToValue)],
    inputs: &[&dyn Inputs],
    body: &dyn Fn() -> Result<Vec<Variable>>,
) -> Result<List<Variable>> {
    let arguments = arguments.iter().map(|(name, value)| ((*name).to_owned(), value.to_value())).collect();
    trace::record(name, arguments, inputs.iter().flat_map(|input| input.slots()).collect(), body)
}

/// One input, an optional one, or any number.
pub(crate) trait Inputs {
    fn slots(&self) -> Vec<Option<Variable>>;
}

impl Inputs for Variable {
    fn slots(&self) -> Vec<Option<Variable>> {
        vec![Some(self.clone())]
    }
}

impl Inputs for Option<Variable> {
    fn slots(&self) -> Vec<Option<Variable>> {
        vec![self.clone()]
    }
}

impl Inputs for Vec<Variable> {
    fn slots(&self) -> Vec<Option<Variable>> {
        self.iter().cloned().map(Some).collect()
    }
}

/// An argument as the registry reads it.
pub(crate) trait ToValue {
    fn to_value(&self) -> Value;
}

macro_rules! values {
    ($($($type:ty),+ => |$value:ident| $convert:expr;)*) => {$($(
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                let $value = self;
                $convert
            }
        }
    )+)*};
}

values! {
    bool, i32, isize, u64, usize => |value| (*value).into();
    f64 => |value| trace::float(*value);
    String => |text| text.as_str().into();
    DType => |dtype| dtype.name().into();
    Sizes => |sizes| sizes.0.to_value();
    Shape, List<isize>, List<f64> => |items| items.iter().map(ToValue::to_value).collect();
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}
