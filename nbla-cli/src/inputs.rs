//! A model's inputs, from the files that the command line names.

use std::path::Path;

use nbla::formats::{Image, Port, ReadOptions, Size};
use nbla::{Array, DType, Error, Result, ensure, error, f};

use crate::runnable::Runnable;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Inputs {
    /// An input: .npy, .npz, .safetensors or an image. Several files for one name make a batch. NAME= may be left out
    /// if the model has one input
    #[arg(short, long, value_name = "NAME=FILE")]
    input: Vec<String>,
    /// The value of a white pixel in an image [default: what the model says, or else 255]
    #[arg(long, value_name = "VALUE")]
    pub white: Option<f64>,
    /// Stretch images to the model's size
    #[arg(long)]
    resize: bool,
    /// The bits of the input, for an integer model without scales.
    #[arg(skip)]
    precision: Option<u32>,
    /// Whether the model's white is only NNabla's default.
    #[arg(skip)]
    is_white_assumed: bool,
    #[arg(skip)]
    options: ReadOptions,
}

/// Splits `NAME=FILE` into the number of the name, if one is given, and the file.
pub fn named<'a>(argument: &'a str, names: &[&str]) -> Result<(Option<usize>, &'a Path)> {
    let split = |(index, name): (usize, &&str)| {
        Some((Some(index), Path::new(argument.strip_prefix(*name)?.strip_prefix('=')?)))
    };
    match (names.iter().enumerate().find_map(split), argument.split_once('=')) {
        (Some(found), _) => Ok(found),
        (None, Some((name, _))) if !name.contains(['/', '\\']) && !Path::new(argument).exists() => {
            Err(error!("`{name}` is not one of the model's {names:?}"))
        }
        _ => Ok((None, Path::new(argument))),
    }
}

impl Inputs {
    /// An integer model's input also answers to CVM's name for it. Without scales, values must fit its precision.
    pub fn for_model(mut self, model: &Runnable, source: &Source) -> Self {
        self.options = source.options();
        self.is_white_assumed = matches!(model, Runnable::Float(model) if model.network.has_default_white());
        if let Runnable::Integer(model) = model {
            let input = model.input();
            self.precision = input.steps.is_none().then_some(input.precision);
            for argument in self.input.iter_mut().filter(|argument| argument.starts_with("data=")) {
                argument.replace_range(.."data".len(), &input.name);
            }
        }
        self
    }

    /// An array for each port.
    pub fn read_all(&self, ports: &[Port]) -> Result<Vec<Array>> {
        let given = |(array, port): (Option<Array>, &Port)| {
            array.ok_or_else(|| error!("the model needs {port}: give it with `--input {}=FILE`", port.name))
        };
        self.read(ports)?.into_iter().zip(ports).map(given).collect()
    }

    /// For each port, its array if any file was given for it.
    pub fn read(&self, ports: &[Port]) -> Result<Vec<Option<Array>>> {
        let (names, mut parts) = (Vec::from_iter(ports.iter().map(|port| &*port.name)), vec![Vec::new(); ports.len()]);
        for argument in &self.input {
            let (index, path) = named(argument, &names)?;
            let index = index.or((ports.len() == 1).then_some(0));
            let index = index.ok_or_else(|| error!("say which of {names:?} `{argument}` is, as NAME=FILE"))?;
            let port = &ports[index];
            let array = if Image::has_extension(path) { self.image(path, port)? } else { self.stored(path, port)? };
            let array = fitted(array, port).and_then(|array| self.within_precision(array, path));
            parts[index].push(array.map_err(|cause| Error::file(path, cause))?);
        }
        if self.is_white_assumed && self.white.is_none() && self.input.iter().any(Image::has_extension) {
            eprintln!("note: pixels run from 0 to 1, as in `nnabla_cli forward`; for raw pixels, give `--white 255`");
        }
        let join = |(mut parts, port): (Vec<Array>, &Port)| match batch_axis(port) {
            _ if parts.len() < 2 => Ok(parts.pop()),
            Some(axis) => Ok(Some(f::Concatenate::new().axis(axis as isize).try_call(parts)?.value())),
            None => Err(error!("`{}` has no batch axis, so it takes one file", port.name)),
        };
        parts.into_iter().zip(ports).map(join).collect()
    }

    /// The model would clip anything else. CVM's own inputs have the least two's complement value, so that may pass.
    fn within_precision(&self, array: Array, path: &Path) -> Result<Array> {
        let Some(precision) = self.precision else { return Ok(array) };
        let (least, most) = (i32::MIN >> (32 - precision), i32::MAX >> (32 - precision));
        let Some(value) = array.to_vec::<i32>().into_iter().find(|value| !(least..=most).contains(value)) else {
            return Ok(array);
        };
        let advice = if Image::has_extension(path) { format!("; try `--white {most}`") } else { String::new() };
        Err(error!(
            "it has the value {value}, but the model's input has {precision} bits, for {least} to {most}{advice}"
        ))
    }

    /// The array with the input's name, or the only one.
    fn stored(&self, path: &Path, port: &Port) -> Result<Array> {
        let arrays = self.options.arrays(path)?;
        let is_alone = arrays.len() == 1 && arrays.unread().all(|(name, _)| name != port.name);
        let only = arrays.iter().next().filter(|_| is_alone).map(|(_, array)| array);
        only.map_or_else(|| arrays.try_get(&port.name), Ok).cloned().map_err(|cause| Error::file(path, cause))
    }

    fn image(&self, path: &Path, port: &Port) -> Result<Array> {
        let (channels, size, channels_last) = match port.shape_for(1)[..] {
            [1, channels @ (1 | 3), height, width] => (channels, [height, width], false),
            [1, height, width, channels @ (1 | 3)] => (channels, [height, width], true),
            [1, height, width] => (1, [height, width], false),
            _ => return Err(error!("the input `{}` is {port}, which is no batch of images", port.name)),
        };
        let image = Image::load(path)?;
        if image.size() != size && !self.resize {
            let cause = error!("the image has the size {:?}, but the model takes {size:?}; use --resize", image.size());
            return Err(Error::file(path, cause));
        }
        let white = self.white.or(port.white).unwrap_or(255.0);
        let mut pixels = image.resize(size).to_array(channels, white)?;
        // An input of integers takes the nearest level, if white is one.
        if !port.dtype.is_float() && white.fract() == 0.0 {
            pixels = f::round(pixels).value();
        }
        Ok(if channels_last { pixels.permute([1, 2, 0]) } else { pixels }.reshape(port.shape_for(1)))
    }
}

fn batch_axis(port: &Port) -> Option<usize> {
    port.shape.iter().position(|&size| size == Size::Batch)
}

/// The array in the input's dtype, and as a batch of one if it is a single sample.
fn fitted(array: Array, port: &Port) -> Result<Array> {
    let (mut shape, axis) = (array.shape().to_vec(), batch_axis(port));
    if let Some(axis) = axis.filter(|_| shape.len() + 1 == port.shape.len()) {
        shape.insert(axis, 1);
    }
    let batch = axis.and_then(|axis| shape.get(axis).copied()).unwrap_or(1);
    ensure!(shape == port.shape_for(batch), "the input `{}` must be {port}, not {}", port.name, array.spec());
    let cast = array.cast(port.dtype);
    let infinities =
        |array: &Array| array.cast(DType::F64).to_slice::<f64>().iter().filter(|own| own.is_infinite()).count();
    let is_kept = match port.dtype {
        dtype if dtype == array.dtype() => true,
        dtype if dtype.is_float() => infinities(&cast) == infinities(&array),
        _ => cast.cast(DType::F64) == array.cast(DType::F64),
    };
    ensure!(is_kept, "the input `{}` is {port}, which cannot hold these values of {}", port.name, array.dtype());
    Ok(cast.reshape(&shape))
}
