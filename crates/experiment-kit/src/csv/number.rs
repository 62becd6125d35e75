//! Numbers with either decimal separator.

use super::splitter::Record;

/// Whether `text` marks a missing value: it is empty, or `?`, `NA`, `N/A`, `#N/A`, `NaN`, `null`
/// or `None` in any letter case.
#[must_use]
pub fn is_missing(text: &str) -> bool {
    const MARKERS: [&str; 8] = ["", "?", "NA", "N/A", "#N/A", "NaN", "null", "None"];
    MARKERS.iter().any(|marker| marker.eq_ignore_ascii_case(text))
}

/// What the text of a field says by itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    /// The value, and the decimal separator that the text implies.
    Exact(f64, Option<char>),
    /// The value if the only separator is decimal, and that separator: `1.042` or `1,042`.
    Ambiguous(f64, char),
}

pub(super) fn is_number(text: &str) -> bool {
    parse_number(text).is_some()
}

pub(super) fn parse_number(text: &str) -> Option<Number> {
    if let Some(magnitude) = text.strip_prefix('−') {
        return magnitude
            .starts_with(char::is_numeric)
            .then(|| parse_number(&format!("-{magnitude}")))?;
    }
    let Some(index) = text.rfind(['.', ',']) else {
        let value = text.parse().ok().or_else(|| remove_grouping(text, None)?.parse().ok())?;
        return Some(Number::Exact(value, None));
    };
    let (integer, fraction) = (&text[..index], &text[index + 1..]);
    let separator = char::from(text.as_bytes()[index]);
    let other = if separator == '.' { ',' } else { '.' };
    let plain = if separator == '.' { text.parse() } else { text.replace(',', ".").parse() };
    Some(match plain {
        Ok(value) if fraction.len() == 3 && is_grouped(text, separator) => {
            Number::Ambiguous(value, separator)
        }
        Ok(value) => Number::Exact(value, Some(separator)),
        Err(_) if is_grouped(text, separator) => {
            Number::Exact(text.replace(separator, "").parse().ok()?, Some(other))
        }
        Err(_) => {
            let integer = remove_grouping(integer, Some(other))?;
            Number::Exact(format!("{integer}.{fraction}").parse().ok()?, Some(separator))
        }
    })
}

/// The digits of an `integer` that is grouped by `separator`, a space or an apostrophe.
fn remove_grouping(integer: &str, separator: Option<char>) -> Option<String> {
    let mut separators = separator.into_iter().chain([' ', '\u{a0}', '\u{202f}', '\'', '’']);
    separators.find(|&c| is_grouped(integer, c)).map(|c| integer.replace(c, ""))
}

/// Whether `text` is an integer with `separator` between groups of three digits.
fn is_grouped(text: &str, separator: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    unsigned.split_once(separator).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && is_digits(first)
            && rest.split(separator).all(|group| group.len() == 3 && is_digits(group))
    })
}

/// The kinds of unambiguous number that occur in a set of fields.
#[derive(Clone, Copy, Default)]
struct Evidence {
    has_point: bool,
    has_comma: bool,
    has_integer: bool,
    has_both_separators: bool,
}

impl Evidence {
    /// Longer fields are identifiers or grids, even if they parse as numbers.
    const MAX_NUMBER_BYTES: usize = 32;

    fn add_field(&mut self, field: &str) {
        let number = (field.len() <= Self::MAX_NUMBER_BYTES).then(|| parse_number(field)).flatten();
        self.has_both_separators |= number.is_some() && field.contains('.') && field.contains(',');
        match number {
            Some(Number::Exact(_, Some('.'))) => self.has_point = true,
            Some(Number::Exact(_, Some(_))) => self.has_comma = true,
            Some(Number::Exact(_, None)) => self.has_integer = true,
            Some(Number::Ambiguous(..)) | None => {}
        }
    }
}

/// How one column writes its numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberFormat {
    decimal_separator: Option<char>,
    /// Whether the other separator is known to group digits, as in `1,042.5`.
    is_grouped: bool,
}

impl NumberFormat {
    /// The value of [`Number::Ambiguous`] in this format, if the format determines it.
    pub(super) fn resolve(self, value: f64, separator: char) -> Option<f64> {
        if self.decimal_separator? == separator {
            Some(value)
        } else {
            self.is_grouped.then(|| (value * 1000.0).round())
        }
    }
}

/// The format of each column, as far as the sampled `rows` or the `delimiter` determine it.
pub(super) fn infer_number_formats(
    rows: &[Record],
    column_count: usize,
    delimiter: u8,
) -> Vec<NumberFormat> {
    let mut columns = vec![Evidence::default(); column_count];
    for row in rows {
        columns.iter_mut().zip(row.iter()).for_each(|(column, field)| column.add_field(field));
    }
    let has_point = columns.iter().any(|column| column.has_point);
    let has_comma = columns.iter().any(|column| column.has_comma);
    let infer = |column: &Evidence| match (column.has_point, column.has_comma) {
        (true, true) => None,
        (true, false) => Some('.'),
        (false, true) => Some(','),
        (false, false) => match (has_point, has_comma, delimiter) {
            (true, false, _) | (true, true, b',') | (false, false, b',') => Some('.'),
            (false, true, _) | (false, false, b';') => Some(','),
            // Grouping leaves values below 1000 as bare integers; a fixed precision leaves none.
            (false, false, _) => (!column.has_integer).then_some('.'),
            (true, true, _) => None,
        },
    };
    let to_format = |column| NumberFormat {
        decimal_separator: infer(column),
        is_grouped: column.has_both_separators,
    };
    columns.iter().map(to_format).collect()
}
