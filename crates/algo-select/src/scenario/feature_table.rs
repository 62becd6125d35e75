use std::collections::HashSet;
use std::io::Read;
use std::path::Path;

use experiment_kit::csv::{Row, is_missing, names_match};
use experiment_kit::statistics::pick;

use super::csv_table::{CsvTable, NAME_COLUMNS, convert_error, is_name_column, is_reserved_column};
use crate::Error;
use crate::names::{build_columns_error, check_names, find_indices};

/// Instances' features with their names, as read from CSV.
///
/// The column `instance`, or else the first, names the instance.
///
/// Commas, semicolons or tabs separate the fields. An empty
/// field, `?`, `NA`, `N/A`, `#N/A`, `null` or `NaN` is a missing value, and empty rows and titles
/// are skipped. The columns `feature_cost`, `feature_status` and `fold`, in any letter case, are
/// not features.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FeatureTable {
    /// The features' names.
    pub features: Vec<String>,
    /// The instances' names.
    pub instances: Vec<String>,
    /// Each instance's values. NaN is a missing value.
    pub rows: Vec<Vec<f64>>,
}

/// The column that a feature is read from.
#[derive(Clone, Copy)]
struct FeatureSource<'a> {
    column: usize,
    /// For the indicator `NAME=CATEGORY` of a categorical column `NAME`, the category.
    category: Option<&'a str>,
}

impl FeatureTable {
    /// Reads the file at `path`.
    ///
    /// # Errors
    /// If `path` cannot be read, a column's name is empty or repeated, a row has the wrong length,
    /// or a field is not a number.
    pub fn read_csv(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_table(&CsvTable::read(path.as_ref())?)
    }

    /// Reads the columns `features` from the CSV `source`, in that order and in any letter case.
    /// Other columns are ignored. Errors refer to `source` as `name`.
    ///
    /// Instances are named by a column called `instance`, `instance_id`, `id` or `name`, or else
    /// by the first, provided that it is not a feature. Otherwise they are numbered from 0. A
    /// feature `NAME=CATEGORY` without a column of its own is 1 where the column `NAME` holds
    /// `CATEGORY`, and 0 elsewhere.
    ///
    /// # Errors
    /// [`Error::Columns`] if one of `features` has no column; otherwise as for
    /// [`read_csv`](Self::read_csv).
    pub fn read_for(
        features: &[String],
        mut source: impl Read,
        name: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        Self::select_columns(&CsvTable::parse(&mut source, name.as_ref())?, features)
    }

    /// The rows, with only the columns `features`, in that order.
    ///
    /// # Errors
    /// [`Error::Columns`] if one of `features` has no column; or if a column's name is repeated or
    /// a row has the wrong length.
    pub fn arranged(&self, features: &[String]) -> Result<Vec<Vec<f64>>, Error> {
        check_names("column", &self.features)?;
        let columns = find_indices("column", &self.features, features)
            .map_err(|_| build_columns_error(&self.features, features))?;
        let arrange_row = |row: &Vec<f64>| {
            Error::check_length("features", self.features.len(), row.len())?;
            Ok(pick(row, &columns))
        };
        self.rows.iter().map(arrange_row).collect()
    }

    pub(super) fn from_table(table: &CsvTable) -> Result<Self, Error> {
        if is_data_row(table.columns()) {
            let reason = "the first row holds values, but must name the columns";
            return Err(Error::file(&table.path, None, reason));
        }
        let columns = table.value_columns().filter(|&i| !is_reserved_column(&table.columns()[i]));
        let columns: Vec<usize> = columns.collect();
        let parse_row = |row| columns.iter().map(|&i| table.parse_number(row, i)).collect();
        Ok(Self {
            features: pick(table.columns(), &columns),
            instances: table.rows.iter().map(|row| row.text(table.name_column).into()).collect(),
            rows: table.rows.iter().map(parse_row).collect::<Result<_, _>>()?,
        })
    }

    fn select_columns(table: &CsvTable, features: &[String]) -> Result<Self, Error> {
        let (mut sources, mut missing) = (Vec::new(), Vec::new());
        for feature in features {
            match find_source(table, feature, features)? {
                Some(source) => sources.push(source),
                None => missing.push(feature.clone()),
            }
        }
        let columns = table.columns();
        let mut unused: Vec<usize> = (0..columns.len()).collect();
        unused
            .retain(|&i| !is_reserved_column(&columns[i]) && sources.iter().all(|s| s.column != i));
        let find_alias = |name| unused.iter().copied().find(|&i| names_match(name, &columns[i]));
        let name_column = NAME_COLUMNS.into_iter().find_map(find_alias);
        let name_column = name_column.or(unused.contains(&0).then_some(0));
        if !missing.is_empty() {
            unused.retain(|&column| Some(column) != name_column);
            return Err(Error::Columns { missing, unknown: pick(columns, &unused) });
        }

        let categories: HashSet<_> = sources.iter().map(|s| (s.column, s.category)).collect();
        let parse_value = |row: &Row, &FeatureSource { column, category }| {
            let text = row.text(column);
            match category {
                None => table.parse_number(row, column),
                // A category may be spelled like a missing value, as `none` is.
                Some(_) if is_missing(text) && !categories.contains(&(column, Some(text))) => {
                    Ok(f64::NAN)
                }
                Some(category) => Ok(f64::from(text == category)),
            }
        };
        let parse_row = |row| sources.iter().map(|source| parse_value(row, source)).collect();
        let get_name = |(index, row): (usize, &Row)| {
            name_column.map_or_else(|| index.to_string(), |column| row.text(column).into())
        };
        Ok(Self {
            features: features.to_vec(),
            instances: table.rows.iter().enumerate().map(get_name).collect(),
            rows: table.rows.iter().map(parse_row).collect::<Result<_, _>>()?,
        })
    }
}

fn find_source<'a>(
    table: &CsvTable,
    feature: &'a str,
    features: &[String],
) -> Result<Option<FeatureSource<'a>>, Error> {
    let splits = feature.match_indices('=').map(|(i, _)| (&feature[..i], Some(&feature[i + 1..])));
    for (name, category) in [(feature, None)].into_iter().chain(splits) {
        let column = table.header.find_column(name).map_err(convert_error(&table.path))?;
        // A column that has the exact name of another feature belongs to that feature alone.
        let is_available = |&column: &usize| {
            let header = &table.columns()[column];
            !header.is_empty() && (header == feature || !features.contains(header))
        };
        if let Some(column) = column.filter(is_available) {
            return Ok(Some(FeatureSource { column, category }));
        }
    }
    Ok(None)
}

/// Whether `header` is an instance's values. A data frame's default column names, which count from
/// 0 or 1, are not.
fn is_data_row(header: &[String]) -> bool {
    let Some((first, names)) = header.split_first() else { return false };
    let counts_from = |start: usize| (start..).zip(names).all(|(n, name)| *name == n.to_string());
    !(first.is_empty() || is_name_column(first) || counts_from(0) || counts_from(1))
        && names.iter().all(|name| name.replace(',', ".").parse::<f64>().is_ok())
}
