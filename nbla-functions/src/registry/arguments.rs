//! Arguments to and from JSON values. Each error completes the sentence "the argument `name` ...".

use nbla_core::{DType, Error, List, Result, Shape, error};
use serde_json::Value;

use crate::Sizes;

pub(crate) trait FromValue: Sized {
    fn from_value(value: &Value) -> Result<Self>;
}

fn expected(what: impl std::fmt::Display, value: &Value) -> Error {
    error!("must be {what}, not {value}")
}

/// The choice that `value` names.
pub(crate) fn choose<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| value == name).map(|(_, choice)| *choice);
    found.ok_or_else(|| expected(format!("one of {:?}", Vec::from_iter(choices.iter().map(|(name, _)| name))), value))
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Result<Self> {
        let number = value.as_u64().filter(|&number| number < 2).map(|number| number == 1);
        value.as_bool().or(number).ok_or_else(|| expected("true or false", value))
    }
}

impl FromValue for f64 {
    fn from_value(value: &Value) -> Result<Self> {
        value.as_f64().or_else(|| value.as_str()?.parse().ok()).ok_or_else(|| expected("a number", value))
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Result<Self> {
                let float = value.as_f64().filter(|float| float.fract() == 0.0).map(|float| float as i128);
                let whole = value.as_number().and_then(|number| number.as_i128()).or(float);
                let range = || expected(format!("a whole number from {} to {}", Self::MIN, Self::MAX), value);
                whole.and_then(|whole| whole.try_into().ok()).ok_or_else(range)
            }
        }
    )*};
}

integers!(i32 isize u64 usize);

macro_rules! lists {
    ($($type:ty),*) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Result<Self> {
                let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                items.iter().map(FromValue::from_value).collect()
            }
        }
    )*};
}

lists!(Shape, List<isize>, List<f64>);

macro_rules! options {
    ($($type:ty),*) => {$(
        impl FromValue for Option<$type> {
            fn from_value(value: &Value) -> Result<Self> {
                (!value.is_null()).then(|| FromValue::from_value(value)).transpose()
            }
        }
    )*};
}

options!(isize, usize, f64, List<isize>);

/// A seed, which NNabla writes as -1 when there is none.
impl FromValue for Option<u64> {
    fn from_value(value: &Value) -> Result<Self> {
        (!value.is_null() && value != -1).then(|| u64::from_value(value)).transpose()
    }
}

impl FromValue for Sizes {
    fn from_value(value: &Value) -> Result<Self> {
        List::from_value(value).map(Self)
    }
}

impl FromValue for String {
    fn from_value(value: &Value) -> Result<Self> {
        value.as_str().map(Self::from).ok_or_else(|| expected("a string", value))
    }
}

impl FromValue for DType {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &Vec::from_iter(Self::ALL.iter().map(|&dtype| (dtype.name(), dtype))))
    }
}

/// A float as the registry reads it: a number, or a string where JSON has none.
pub fn float(value: f64) -> Value {
    if value.is_finite() { value.into() } else { value.to_string().to_lowercase().into() }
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
    f64 => |value| float(*value);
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
