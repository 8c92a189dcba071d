//! NNabla's CSV data sets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nbla_core::{Array, DType, Error, Result, Spec, Variable, catch, ensure, error};
use nbla_formats::Image;

use super::any_case::AnyCase;
use super::{Csv, Dataset, Table, in_memory, parallel};

/// A CSV file in the format of NNabla's data sets. A batch has one array for each of its [`names`](Self::names).
///
/// A header such as `x:image` names the variable `x`. Columns `x__0`, `x__1` and so on make a vector, and those that
/// start with `#` are comments. A cell is a number, or the path, from the file's folder, of an image or of a CSV file
/// of numbers, in any letter case. The arrays are f32, with the shapes `(N, columns)`, `(N, C, H, W)` from 0 to 1, and
/// `(N, rows, columns)`.
#[derive(Clone, Debug)]
pub struct NnablaCsv {
    len: usize,
    variables: Arc<[(String, Values)]>,
}

#[derive(Debug)]
enum Values {
    Numbers(Array),
    /// Every file must give the shape and the dtype of the first.
    Files {
        paths: Vec<PathBuf>,
        first: Spec,
    },
}

impl NnablaCsv {
    /// Reads the file. The files that it names are read when a batch needs them.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_table(&Table::from_csv(path)?)
    }

    /// As [`open`](Self::open), for a file that needs the options of [`Csv`] or [`Table`], such as
    /// [`keep_f64`](Table::keep_f64).
    pub fn from_table(table: &Table) -> Result<Self> {
        let (path, mut spellings) = (table.path.as_path(), AnyCase::default());
        let (mut groups, mut places) = (Vec::<(&str, Vec<(usize, &str)>)>::new(), HashMap::new());
        for (at, column) in table.columns().iter().enumerate() {
            // Only the first column may be a data frame's index.
            if column.starts_with('#') || column.is_empty() && at == 0 {
                continue;
            } else if column.is_empty() {
                return Err(Error::file(path, error!("column {} has no name; a comment's starts with `#`", at + 1)));
            }
            let name = column.split(':').next().unwrap_or_default();
            let element = name.rsplit_once("__").and_then(|(name, index)| Some((name, index.parse().ok()?)));
            let (name, index) = element.unwrap_or((name, 0));
            let place = *places.entry(name).or_insert(groups.len());
            groups.extend((place == groups.len()).then_some((name, Vec::new())));
            groups[place].1.push((index, column));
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
            let column = table.column(columns[0].1)?;
            if let Some((row, _)) = table.cells_of(column).find(|(_, cell)| !is_file(cell)) {
                return Err(table.fault(row, column, "expected the path of an image or a CSV file, as above"));
            }
            let folder = path.parent().unwrap_or(path);
            let paths = cells.iter().map(|cell| spellings.join(folder, cell.replace('\\', "/")));
            let paths = paths.collect::<Result<Vec<_>>>()?;
            let first = read(&paths[0], 1, table.dtype)?.spec().clone();
            Ok((name.into(), Values::Files { paths, first }))
        };
        Ok(Self { len: table.len(), variables: groups.into_iter().map(variable).collect::<Result<_>>()? })
    }

    /// The variables, in the order of a batch.
    pub fn names(&self) -> Vec<&str> {
        self.variables.iter().map(|(name, _)| name.as_str()).collect()
    }
}

/// A grey image takes the `channels` of the others, but one in colour never loses its own.
fn read(path: &Path, channels: usize, dtype: DType) -> Result<Array> {
    if Image::has_extension(path) {
        let image = Image::load(path)?;
        return Ok(image.to_array(channels.max(image.channels()), 1.0)?.cast(dtype));
    }
    let mut table = Csv::new().without_header().read(path)?;
    table.dtype = dtype;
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
            Values::Files { paths, first } => {
                let arrays = parallel::map(indices.iter(), |&index| {
                    let (path, array) = (paths[index].display(), read(&paths[index], first.shape[0], first.dtype)?);
                    let (shape, wanted) = (array.shape(), &first.shape[..]);
                    ensure!(shape == wanted, "{path}: its shape is {shape:?}, but the first has {wanted:?}");
                    Ok(array)
                });
                let arrays = arrays.into_iter().collect::<Result<Vec<_>>>()?;
                let bytes = Vec::from_iter(arrays.iter().map(Array::to_bytes)).concat();
                Ok(Array::from_bytes([&[indices.len()], &first.shape[..]].concat(), first.dtype, &bytes)?.into())
            }
        };
        self.variables.iter().map(gather).collect()
    }
}
