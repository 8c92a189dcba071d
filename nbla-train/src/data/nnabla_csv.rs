//! NNabla's CSV data sets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nbla_core::{Array, Error, Result, Variable, catch, ensure, error};
use nbla_formats::Image;
use rayon::prelude::*;

use super::{Csv, Dataset, Table, in_memory};

/// A CSV file in the format of NNabla's data sets. A batch has one f32 array for each of its [`names`](Self::names).
///
/// A header such as `x:image` names the variable `x`. Columns `x__0`, `x__1` and so on make a vector, and those that
/// start with `#` are comments. A cell is a number, or the path, from the file's folder, of an image or of a CSV file
/// of numbers. The shapes are `(N, columns)`, `(N, C, H, W)` from 0 to 1, and `(N, rows, columns)`.
#[derive(Clone, Debug)]
pub struct NnablaCsv {
    len: usize,
    variables: Arc<[(String, Values)]>,
}

#[derive(Debug)]
enum Values {
    Numbers(Array),
    /// Every image gets the channels of the first.
    Files {
        paths: Vec<PathBuf>,
        shape: Vec<usize>,
    },
}

impl NnablaCsv {
    /// Reads the file. The files that it names are read when a batch needs them.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let table = Table::from_csv(path)?;
        let mut groups: Vec<(&str, Vec<(usize, &str)>)> = Vec::new();
        for column in table.columns().iter().filter(|column| !column.starts_with('#') && !column.is_empty()) {
            let name = column.split(':').next().unwrap_or_default();
            let element = name.rsplit_once("__").and_then(|(name, index)| Some((name, index.parse().ok()?)));
            let (name, index) = element.unwrap_or((name, 0));
            match groups.iter_mut().find(|(known, _)| *known == name) {
                Some((_, columns)) => columns.push((index, column)),
                None => groups.push((name, vec![(index, column)])),
            }
        }
        let variable = |(name, mut columns): (&str, Vec<(usize, &str)>)| {
            columns.sort_unstable();
            if !columns.iter().map(|(index, _)| *index).eq(0..columns.len()) {
                return Err(Error::file(path, error!("the columns of `{name}` must be numbered from 0, once each")));
            }
            let cells = table.texts(columns[0].1)?;
            let is_file = |cell: &&str| Image::has_extension(cell) || cell.to_lowercase().ends_with(".csv");
            if columns.len() > 1 || !cells.first().is_some_and(is_file) {
                return Ok((name.into(), Values::Numbers(table.numbers(columns.iter().map(|(_, name)| name))?)));
            }
            let paths = Vec::from_iter(cells.iter().map(|cell| path.with_file_name(cell.replace('\\', "/"))));
            let shape = read(&paths[0], None)?.shape().to_vec();
            Ok((name.into(), Values::Files { paths, shape }))
        };
        Ok(Self { len: table.len(), variables: groups.into_iter().map(variable).collect::<Result<_>>()? })
    }

    /// The variables, in the order of a batch.
    pub fn names(&self) -> Vec<&str> {
        self.variables.iter().map(|(name, _)| name.as_str()).collect()
    }
}

fn read(path: &Path, channels: Option<usize>) -> Result<Array> {
    if Image::has_extension(path) {
        return Image::load(path).and_then(|image| image.to_array(channels.unwrap_or(image.channels()), 1.0));
    }
    let table = Csv::new().without_header().read(path)?;
    table.numbers(table.columns())
}

impl Dataset for NnablaCsv {
    type Batch = Vec<Variable>;

    fn len(&self) -> usize {
        self.len
    }

    fn batch(&self, indices: &[usize]) -> Result<Self::Batch> {
        super::check_indices(indices, self.len)?;
        let gather = |(_, values): &(String, Values)| match values {
            Values::Numbers(all) => catch(|| in_memory::rows(all, indices).into()),
            Values::Files { paths, shape } => {
                let mut batch = catch(|| Array::zeros([&[indices.len()], &shape[..]].concat()).contiguous())?;
                let rows = batch.as_mut_slice::<f32>().par_chunks_mut(shape.iter().product()).zip(indices);
                rows.try_for_each(|(target, &index)| {
                    let (path, array) = (paths[index].display(), read(&paths[index], Some(shape[0]))?);
                    ensure!(
                        array.shape() == shape,
                        "{path}: its shape is {:?}, but the first has {shape:?}",
                        array.shape()
                    );
                    target.copy_from_slice(&array.to_slice::<f32>());
                    Ok(())
                })?;
                Ok(batch.into())
            }
        };
        self.variables.iter().map(gather).collect()
    }
}
