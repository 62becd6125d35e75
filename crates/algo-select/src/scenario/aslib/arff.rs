//! Weka's dense ARFF: `@attribute` lines, `@data`, then rows of comma-separated values.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use experiment_kit::csv::{decode_text, is_missing};

use crate::Error;

/// The contents of an ARFF file.
pub(super) struct ArffTable {
    pub(super) path: PathBuf,
    pub(super) attributes: Vec<Attribute>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Attribute {
    pub(super) name: String,
    pub(super) kind: AttributeKind,
}

pub(super) enum AttributeKind {
    Numeric,
    /// With its declared categories.
    Nominal(Vec<String>),
    String,
}

pub(super) struct Row {
    line: usize,
    pub(super) fields: Vec<String>,
}

/// The distinct values of a column, in order of first appearance.
#[derive(Default)]
pub(super) struct DistinctValues<'a> {
    pub(super) values: Vec<&'a str>,
    pub(super) indices: HashMap<&'a str, usize>,
}

/// The text of `path`, with every line ending as `\n`.
pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    let text = File::open(path).and_then(|file| io::read_to_string(decode_text(file)));
    Ok(text.map_err(Error::io(path))?.replace("\r\n", "\n").replace('\r', "\n"))
}

impl ArffTable {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let text = read_text(path)?;
        let mut table = Self { path: path.to_owned(), attributes: Vec::new(), rows: Vec::new() };
        let mut in_data = false;
        for (line, content) in (1..).zip(text.lines().map(str::trim)) {
            let to_error = |reason: &str| Error::file(path, Some(line), reason);
            if content.is_empty() || content.starts_with('%') {
                continue;
            } else if in_data && content.starts_with('{') {
                return Err(to_error("sparse rows are not supported"));
            } else if in_data {
                let fields = split_fields(content).map_err(to_error)?;
                Error::check_length("values", table.attributes.len(), fields.len())
                    .map_err(|error| Error::file(path, Some(line), error))?;
                table.rows.push(Row { line, fields });
                continue;
            }
            let (keyword, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
            match keyword.to_ascii_lowercase().as_str() {
                "@relation" => {}
                "@attribute" => table.attributes.push(parse_attribute(rest).map_err(to_error)?),
                "@data" => in_data = true,
                _ => return Err(to_error("expected @relation, @attribute or @data")),
            }
        }
        if in_data { Ok(table) } else { Err(Error::file(path, None, "there is no @data line")) }
    }

    /// The index of the attribute `name`, or else of that name in another letter case.
    pub(super) fn find_column(&self, name: &str) -> Result<usize, Error> {
        let names = || self.attributes.iter().map(|attribute| &attribute.name);
        (names().position(|other| other == name))
            .or_else(|| names().position(|other| other.eq_ignore_ascii_case(name)))
            .ok_or_else(|| Error::file(&self.path, None, format!("there is no attribute {name:?}")))
    }

    pub(super) fn list_distinct(&self, column: usize) -> DistinctValues<'_> {
        let mut distinct = DistinctValues::default();
        for value in self.rows.iter().map(|row| row.fields[column].as_str()) {
            distinct.indices.entry(value).or_insert_with(|| {
                distinct.values.push(value);
                distinct.values.len() - 1
            });
        }
        distinct
    }

    /// The rows of each of `instances`, of which there is at least one.
    pub(super) fn group_rows(&self, instances: &DistinctValues) -> Result<Vec<Vec<&Row>>, Error> {
        let column = self.find_column("instance_id")?;
        let mut groups = vec![Vec::new(); instances.values.len()];
        for row in &self.rows {
            let name = row.fields[column].as_str();
            let index = instances.indices.get(name).ok_or_else(|| {
                self.build_row_error(row, format!("instance {name:?} has no algorithm runs"))
            })?;
            groups[*index].push(row);
        }
        if let Some(index) = groups.iter().position(Vec::is_empty) {
            let reason = format!("instance {:?} has no row", instances.values[index]);
            return Err(Error::file(&self.path, None, reason));
        }
        Ok(groups)
    }

    /// The number in a field, or NaN for a missing value.
    pub(super) fn parse_number(&self, row: &Row, column: usize) -> Result<f64, Error> {
        let (name, text) = (&self.attributes[column].name, &row.fields[column]);
        match text.parse() {
            Ok(number) => Ok(number),
            Err(_) if is_missing(text) => Ok(f64::NAN),
            Err(_) => {
                Err(self.build_row_error(row, format!("{name:?} must be a number, got {text:?}")))
            }
        }
    }

    pub(super) fn build_row_error(&self, row: &Row, reason: impl ToString) -> Error {
        Error::file(&self.path, Some(row.line), reason)
    }
}

fn parse_attribute(text: &str) -> Result<Attribute, &'static str> {
    let (name, rest) = parse_token(text, |c| c.is_whitespace() || c == '{')?;
    let declaration = rest.trim_start();
    let kind = if let Some(list) = declaration.strip_prefix('{') {
        let (list, _) = list.rsplit_once('}').ok_or("expected `}` after the categories")?;
        AttributeKind::Nominal(split_fields(list)?)
    } else if declaration.to_ascii_lowercase().starts_with("string") {
        AttributeKind::String
    } else {
        AttributeKind::Numeric
    };
    Ok(Attribute { name, kind })
}

fn split_fields(mut text: &str) -> Result<Vec<String>, &'static str> {
    let mut fields = Vec::new();
    loop {
        let (field, rest) = parse_token(text, |c| c == ',')?;
        fields.push(field);
        match rest.strip_prefix(',') {
            Some(next) => text = next,
            None if rest.is_empty() => return Ok(fields),
            None => return Err("expected a comma after the closing quote"),
        }
    }
}

/// The first token of `text`, bare or quoted, and the remaining text.
fn parse_token(text: &str, is_end: fn(char) -> bool) -> Result<(String, &str), &'static str> {
    let text = text.trim_start();
    let mut chars = text.chars();
    let Some(quote @ ('\'' | '"')) = chars.next() else {
        let (token, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        return Ok((token.trim_end().to_owned(), rest));
    };
    let mut token = String::new();
    while let Some(c) = chars.next() {
        match c {
            _ if c == quote => return Ok((token, chars.as_str().trim_start())),
            '\\' => token.extend(chars.next().map(|escaped| match escaped {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            })),
            _ => token.push(c),
        }
    }
    Err("a quoted value has no closing quote")
}

/// `text` as one ARFF token.
pub(super) fn quote_token(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-+./:".contains(c)) {
        return text.to_owned();
    }
    let escaped = text.replace('\\', r"\\").replace('\'', r"\'");
    format!("'{}'", escaped.replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t"))
}

/// The start of every file that [`format_table`] writes: `relation`, and ASlib's key attributes.
pub(super) fn format_preamble(relation: &str) -> String {
    let relation = quote_token(relation);
    format!(
        "@RELATION {relation}\n\n@ATTRIBUTE instance_id STRING\n@ATTRIBUTE repetition NUMERIC\n"
    )
}

/// A whole file. `attributes` pairs names with types, and `rows` instance names with fields.
pub(super) fn format_table(
    relation: &str,
    attributes: &[(&str, &str)],
    rows: &mut dyn Iterator<Item = (&str, Vec<String>)>,
) -> String {
    let mut text = format_preamble(relation);
    for (name, kind) in attributes {
        text += &format!("@ATTRIBUTE {} {kind}\n", quote_token(name));
    }
    text += "\n@DATA\n";
    for (instance, fields) in rows {
        text += &[vec![quote_token(instance), "1".to_owned()], fields].concat().join(",");
        text.push('\n');
    }
    text
}
