//! A CSV file in memory, with errors that name its path.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use experiment_kit::csv::{CsvError, Header, Reader, Row, names_match};

use crate::Error;
use crate::names::check_names;

/// The headers of a column of instance names, in order of preference.
pub(super) const NAME_COLUMNS: [&str; 4] = ["instance", "instance_id", "id", "name"];
pub(super) const COST_COLUMN: &str = "feature_cost";
pub(super) const STATUS_COLUMN: &str = "feature_status";
pub(super) const FOLD_COLUMN: &str = "fold";

/// Whether `column` is one of the optional columns of a feature file that are not features.
pub(super) fn is_reserved_column(column: &str) -> bool {
    [COST_COLUMN, STATUS_COLUMN, FOLD_COLUMN].iter().any(|name| names_match(name, column))
}

pub(super) fn is_name_column(column: &str) -> bool {
    NAME_COLUMNS.iter().any(|name| names_match(name, column))
}

/// The first column, unless that is a data frame's unnamed index before the names, or only a later
/// column is called `instance` or `instance_id`.
fn find_name_column(columns: &[String]) -> usize {
    let is_instance_column =
        |column: &String| NAME_COLUMNS[..2].iter().any(|n| names_match(n, column));
    match columns {
        [first, ..] if is_name_column(first) => 0,
        [first, second, ..] if first.is_empty() && is_name_column(second) => 1,
        _ => columns.iter().position(is_instance_column).unwrap_or(0),
    }
}

pub(super) struct CsvTable {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) rows: Vec<Row>,
    /// The index of the column of instance names, in a file that must have one.
    pub(super) name_column: usize,
}

impl CsvTable {
    /// Errors refer to `source` as `path`.
    pub(super) fn parse(source: &mut dyn Read, path: &Path) -> Result<Self, Error> {
        let reader = Reader::new(source).map_err(convert_error(path))?;
        let header = reader.header().clone();
        let rows = reader.collect::<Result<_, _>>().map_err(convert_error(path))?;
        Ok(Self {
            path: path.to_owned(),
            name_column: find_name_column(header.names()),
            header,
            rows,
        })
    }

    /// Reads a file with a column of instance names, and value columns with distinct names.
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let table = Self::parse(&mut File::open(path).map_err(Error::io(path))?, path)?;
        let line = Some(table.header.line() as usize);
        Error::check_count("columns of values", 1, table.value_columns().count())
            .and_then(|()| {
                check_names("column", table.value_columns().map(|i| &table.columns()[i]))
            })
            .map_err(|error| Error::file(path, line, error))?;
        Ok(table)
    }

    pub(super) fn columns(&self) -> &[String] {
        self.header.names()
    }

    /// The indices of the columns other than the instance names and a data frame's index.
    pub(super) fn value_columns(&self) -> impl Iterator<Item = usize> {
        let is_index = |column: usize| column == 0 && self.columns()[0].is_empty();
        (0..self.columns().len()).filter(move |&i| i != self.name_column && !is_index(i))
    }

    /// The index of the value column `name`, ignoring letter case and punctuation.
    pub(super) fn find_value_column(&self, name: &str) -> Result<Option<usize>, Error> {
        let column = self.header.find_alias(&[name]).map_err(convert_error(&self.path))?;
        Ok(column.filter(|column| *column != self.name_column))
    }

    /// The number in a field, or NaN for a missing value.
    pub(super) fn parse_number(&self, row: &Row, column: usize) -> Result<f64, Error> {
        Ok(row.parse_number(column).map_err(convert_error(&self.path))?.unwrap_or(f64::NAN))
    }

    pub(super) fn build_row_error(&self, row: &Row, reason: impl ToString) -> Error {
        Error::file(&self.path, Some(row.line() as usize), reason)
    }
}

pub(super) fn convert_error(path: &Path) -> impl Fn(CsvError) -> Error {
    move |error| match error {
        CsvError::Io(cause) => Error::io(path)(cause),
        error => Error::file(path, error.line().map(|line| line as usize), error.reason()),
    }
}
