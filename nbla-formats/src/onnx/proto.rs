//! The part of ONNX's schema that export needs. Field numbers are those of `onnx.proto`.

use nbla_core::{Array, DType};
use prost::Message;

#[derive(Message)]
pub struct Model {
    #[prost(int64, tag = "1")]
    pub ir_version: i64,
    #[prost(string, tag = "2")]
    pub producer_name: String,
    #[prost(string, tag = "3")]
    pub producer_version: String,
    #[prost(message, required, tag = "7")]
    pub graph: Graph,
    #[prost(message, required, tag = "8")]
    pub opset_import: OperatorSet,
}

#[derive(Message)]
pub struct OperatorSet {
    #[prost(int64, tag = "2")]
    pub version: i64,
}

#[derive(Message)]
pub struct Graph {
    #[prost(message, repeated, tag = "1")]
    pub node: Vec<Node>,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(message, repeated, tag = "5")]
    pub initializer: Vec<Tensor>,
    #[prost(message, repeated, tag = "11")]
    pub input: Vec<ValueInfo>,
    #[prost(message, repeated, tag = "12")]
    pub output: Vec<ValueInfo>,
}

#[derive(Message)]
pub struct Node {
    #[prost(string, repeated, tag = "1")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub output: Vec<String>,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(string, tag = "4")]
    pub op_type: String,
    #[prost(message, repeated, tag = "5")]
    pub attribute: Vec<Attribute>,
}

#[derive(Clone, Message)]
pub struct Attribute {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(float, optional, tag = "2")]
    f: Option<f32>,
    #[prost(int64, optional, tag = "3")]
    i: Option<i64>,
    #[prost(string, optional, tag = "4")]
    s: Option<String>,
    #[prost(int64, repeated, packed = "false", tag = "8")]
    ints: Vec<i64>,
    #[prost(string, repeated, tag = "9")]
    strings: Vec<String>,
    #[prost(int32, tag = "20")]
    kind: i32,
}

fn long(value: impl TryInto<i64>) -> i64 {
    value.try_into().unwrap_or(i64::MAX)
}

pub fn longs(values: &[impl TryInto<i64> + Copy]) -> Vec<i64> {
    values.iter().copied().map(long).collect()
}

pub fn float(name: &str, value: f64) -> Attribute {
    Attribute { name: name.into(), f: Some(value as f32), kind: 1, ..Attribute::default() }
}

pub fn int(name: &str, value: impl TryInto<i64>) -> Attribute {
    Attribute { name: name.into(), i: Some(long(value)), kind: 2, ..Attribute::default() }
}

pub fn text(name: &str, value: &str) -> Attribute {
    Attribute { name: name.into(), s: Some(value.into()), kind: 3, ..Attribute::default() }
}

pub fn ints(name: &str, ints: &[impl TryInto<i64> + Copy]) -> Attribute {
    Attribute { name: name.into(), ints: longs(ints), kind: 7, ..Attribute::default() }
}

pub fn texts(name: &str, strings: Vec<String>) -> Attribute {
    Attribute { name: name.into(), strings, kind: 8, ..Attribute::default() }
}

#[derive(Message)]
pub struct Tensor {
    #[prost(int64, repeated, packed = "false", tag = "1")]
    dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    data_type: i32,
    #[prost(string, tag = "8")]
    name: String,
    #[prost(bytes = "vec", tag = "9")]
    raw_data: Vec<u8>,
}

impl Tensor {
    pub fn new(name: &str, array: &Array) -> Self {
        let dims = array.shape().iter().map(|&size| size as i64).collect();
        Self { dims, data_type: data_type(array.dtype()), name: name.into(), raw_data: array.to_bytes().into_owned() }
    }
}

#[derive(Message)]
pub struct ValueInfo {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(message, required, tag = "2")]
    kind: Type,
}

impl ValueInfo {
    pub fn new(name: &str, port: &crate::Port) -> Self {
        let dim = port.shape.iter().map(|size| match *size {
            crate::Size::Fixed(size) => Dimension { value: Some(size as i64), parameter: None },
            free => Dimension { value: None, parameter: free.name().map(Into::into) },
        });
        let tensor = TensorType { element: data_type(port.dtype), shape: Shape { dim: dim.collect() } };
        Self { name: name.into(), kind: Type { tensor } }
    }
}

#[derive(Message)]
struct Type {
    #[prost(message, required, tag = "1")]
    tensor: TensorType,
}

#[derive(Message)]
struct TensorType {
    #[prost(int32, tag = "1")]
    element: i32,
    #[prost(message, required, tag = "2")]
    shape: Shape,
}

#[derive(Message)]
struct Shape {
    #[prost(message, repeated, tag = "1")]
    dim: Vec<Dimension>,
}

#[derive(Message)]
struct Dimension {
    #[prost(int64, optional, tag = "1")]
    value: Option<i64>,
    #[prost(string, optional, tag = "2")]
    parameter: Option<String>,
}

pub fn data_type(dtype: DType) -> i32 {
    match dtype {
        DType::F32 => 1,
        DType::U8 => 2,
        DType::I8 => 3,
        DType::U16 => 4,
        DType::I16 => 5,
        DType::I32 => 6,
        DType::I64 => 7,
        DType::Bool => 9,
        DType::F16 => 10,
        DType::F64 => 11,
        DType::U32 => 12,
        DType::U64 => 13,
        DType::BF16 => 16,
        other => nbla_core::raise(nbla_core::error!("ONNX has no {other}")),
    }
}
