use super::error::CsvError;
use super::splitter::Record;

/// Whether two column names are equal, ignoring letter case and all but letters and digits.
#[must_use]
pub fn names_match(left: &str, right: &str) -> bool {
    let [left, right] = [left, right]
        .map(|name| name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
    left.eq(right)
}

/// The column names of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    names: Vec<String>,
    line: u64,
    delimiter: u8,
}

impl Header {
    pub(super) fn new(record: &Record, line: u64, delimiter: u8) -> Self {
        let names = record.iter().take(record.trimmed_len()).map(str::to_owned).collect();
        Self { names, line, delimiter }
    }

    /// The names, up to the last non-empty one.
    #[must_use]
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The line of the header, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The delimiter of the table.
    #[must_use]
    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The index of the column `name`, or else of that name in another letter case.
    ///
    /// # Errors
    /// [`CsvError::RepeatedColumn`] if several columns match `name` equally well.
    pub fn find_column(&self, name: &str) -> Result<Option<usize>, CsvError> {
        if let Some(index) = self.find_unique(&|column| column == name)? {
            return Ok(Some(index));
        }
        let name = name.to_lowercase();
        self.find_unique(&|column| column.to_lowercase() == name)
    }

    /// As [`find_column`](Self::find_column), for a required column.
    ///
    /// # Errors
    /// If no column or several columns match `name`.
    pub fn require_column(&self, name: &str) -> Result<usize, CsvError> {
        self.find_column(name)?.ok_or_else(|| CsvError::MissingColumn(name.to_owned()))
    }

    /// Whether a column matches any of `aliases`, as [`names_match`] compares them.
    #[must_use]
    pub fn has_alias(&self, aliases: &[&str]) -> bool {
        !matches!(self.find_alias(aliases), Ok(None))
    }

    /// The index of the column that matches the earliest of `aliases`, as [`names_match`] compares
    /// them.
    ///
    /// # Errors
    /// [`CsvError::RepeatedColumn`] if several columns match that alias.
    pub fn find_alias(&self, aliases: &[&str]) -> Result<Option<usize>, CsvError> {
        let find = |alias| self.find_unique(&|column| names_match(column, alias)).transpose();
        aliases.iter().copied().find_map(find).transpose()
    }

    /// As [`find_alias`](Self::find_alias), for a required column.
    ///
    /// # Errors
    /// If no column matches any of `aliases`, or several match the same one.
    pub fn require_alias(&self, aliases: &[&str]) -> Result<usize, CsvError> {
        let name = aliases.first().copied().unwrap_or_default();
        self.find_alias(aliases)?.ok_or_else(|| CsvError::MissingColumn(name.to_owned()))
    }

    fn find_unique(&self, is_match: &dyn Fn(&str) -> bool) -> Result<Option<usize>, CsvError> {
        let mut matches = (0..self.names.len()).filter(|&index| is_match(&self.names[index]));
        match (matches.next(), matches.next()) {
            (Some(index), Some(_)) => Err(CsvError::RepeatedColumn(self.names[index].clone())),
            (index, _) => Ok(index),
        }
    }
}
