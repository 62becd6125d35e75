//! Feature values, costs and statuses, combined over an instance's repetitions.

use std::collections::BTreeSet;

use super::arff::{ArffTable, AttributeKind, Row};
use crate::{Error, FeatureStatus};

/// The maximum number of categories of one feature, each of which becomes a column.
const MAX_CATEGORIES: usize = 1000;

/// An attribute of `feature_values.arff`.
pub(super) struct FeatureColumn<'a> {
    table: &'a ArffTable,
    column: usize,
    /// `None` for a numeric attribute.
    categories: Option<Vec<&'a str>>,
}

impl<'a> FeatureColumn<'a> {
    /// The attributes `features`, in the order of `table`.
    pub(super) fn find_all(
        table: &'a ArffTable,
        features: &BTreeSet<String>,
    ) -> Result<Vec<Self>, Error> {
        let columns = features.iter().map(|name| table.find_column(name));
        let columns: BTreeSet<usize> = columns.collect::<Result<_, _>>()?;
        columns.into_iter().map(|column| Self::new(table, column)).collect()
    }

    fn new(table: &'a ArffTable, column: usize) -> Result<Self, Error> {
        let attribute = &table.attributes[column];
        let mut categories = match &attribute.kind {
            AttributeKind::Numeric => Vec::new(),
            AttributeKind::Nominal(categories) => categories.iter().map(String::as_str).collect(),
            AttributeKind::String => table.list_distinct(column).values,
        };
        categories.retain(|&category| category != "?");
        // Categories that are all numbers, such as `{0, 1}`, are one numeric feature.
        if categories.iter().all(|category| category.parse::<f64>().is_ok()) {
            return Ok(Self { table, column, categories: None });
        } else if categories.len() > MAX_CATEGORIES {
            let (name, count) = (&attribute.name, categories.len());
            let reason = format!("{name:?} may have {MAX_CATEGORIES} categories, got {count}");
            return Err(Error::file(&table.path, None, reason));
        }
        Ok(Self { table, column, categories: Some(categories) })
    }

    /// The attribute's name, or `NAME=CATEGORY` for each indicator of its one-hot encoding.
    pub(super) fn list_names(&self) -> Vec<String> {
        let name = &self.table.attributes[self.column].name;
        match &self.categories {
            None => vec![name.clone()],
            Some(categories) => categories.iter().map(|it| format!("{name}={it}")).collect(),
        }
    }

    /// Appends the mean over `rows` of each feature in [`list_names`](Self::list_names).
    pub(super) fn append_values(&self, rows: &[&Row], values: &mut Vec<f64>) -> Result<(), Error> {
        let Some(categories) = &self.categories else {
            values.push(compute_column_mean(self.table, rows, self.column)?);
            return Ok(());
        };
        let mut counts = vec![0.0; categories.len()];
        for row in rows.iter().filter(|row| row.fields[self.column] != "?") {
            let (name, text) = (&self.table.attributes[self.column].name, &row.fields[self.column]);
            let index =
                categories.iter().position(|category| category == text).ok_or_else(|| {
                    let reason = format!("{name:?} must be one of {categories:?}, got {text:?}");
                    self.table.build_row_error(row, reason)
                })?;
            counts[index] += 1.0;
        }
        let total: f64 = counts.iter().sum();
        values.extend(counts.iter().map(|count| count / total));
        Ok(())
    }
}

/// The mean of the values of `column` that are not missing, or NaN if all are.
pub(super) fn compute_column_mean(
    table: &ArffTable,
    rows: &[&Row],
    column: usize,
) -> Result<f64, Error> {
    // Negative zero is the identity of addition, so a single value is returned unchanged.
    let (mut sum, mut count) = (-0.0, 0.0);
    for row in rows {
        let value = table.parse_number(row, column)?;
        if !value.is_nan() {
            (sum, count) = (sum + value, count + 1.0);
        }
    }
    Ok(sum / count)
}

/// The status of the steps in `columns`. It is `Presolved` if one of them solved the instance in
/// most of the repetitions `rows`, and otherwise the first failure, if there is one.
pub(super) fn combine_statuses(
    table: &ArffTable,
    rows: &[&Row],
    columns: &[usize],
) -> Result<FeatureStatus, Error> {
    let (mut presolved_count, mut failure) = (0, None);
    for row in rows {
        let mut is_presolved = false;
        for text in columns.iter().map(|&column| &row.fields[column]) {
            let status = if text == "?" { Ok(FeatureStatus::Unknown) } else { text.parse() };
            match status.map_err(|error| table.build_row_error(row, error))? {
                FeatureStatus::Ok => {}
                FeatureStatus::Presolved => is_presolved = true,
                status => failure = failure.or(Some(status)),
            }
        }
        presolved_count += usize::from(is_presolved);
    }
    if 2 * presolved_count > rows.len() {
        return Ok(FeatureStatus::Presolved);
    }
    Ok(failure.unwrap_or(FeatureStatus::Ok))
}
