//! A model of either kind, for the commands that run one.

use nbla::formats::{Model, Port, Size};
use nbla::integer::IntegerModel;
use nbla::{Array, DType, Result, Variable};

pub enum Runnable {
    Float(Box<Model>),
    Integer(Box<IntegerModel>),
}

impl Runnable {
    pub fn inputs(&self) -> Vec<Port> {
        let model = match self {
            Self::Float(model) => return model.network.inputs().to_vec(),
            Self::Integer(model) => model,
        };
        let input = model.input();
        let size =
            |(axis, &size): (usize, &usize)| if (axis, size) == (0, 1) { Size::Batch } else { Size::Fixed(size) };
        let dtype = if input.steps.is_some() { DType::F32 } else { DType::I32 };
        let port = Port::new(&input.name, input.shape.iter().enumerate().map(size)).dtype(dtype);
        vec![model.white().into_iter().fold(port, Port::white)]
    }

    pub fn output_names(&self) -> Vec<String> {
        match self {
            Self::Float(model) => model.network.output_names().into_iter().map(String::from).collect(),
            Self::Integer(model) => model.outputs().into_iter().map(|output| output.name).collect(),
        }
    }

    /// There must be an array for each of the [`inputs`](Self::inputs).
    pub fn call(&self, inputs: &[Array]) -> Result<Vec<Variable>> {
        match self {
            Self::Float(model) => model.execute(inputs),
            Self::Integer(model) => model.try_call(&inputs[0]),
        }
    }
}
