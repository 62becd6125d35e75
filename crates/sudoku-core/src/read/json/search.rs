//! Finds the puzzles in a JSON value of unknown structure.
//!
//! Every string and array that could be a grid is parsed. Of an object's members, those with blanks
//! are puzzles, and names decide only between them. Solutions and later positions are not records.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::dialects::{parse_cell_objects, parse_dialect};
use crate::read::cells::inference::Context;
use crate::read::column_names::{NameKind, classify_name};
use crate::read::error::{Problem, ReadError, ReadResult, truncate_text};
use crate::read::field::FieldParser;
use crate::read::line_buffer::find_line_ends;
use crate::read::options::Options;
use crate::read::record::{Columns, Record};
use crate::read::record_queue::RecordQueue;
use crate::read::structured::array::ArrayParser;
use crate::read::structured::tagged::parse_tagged;
use crate::read::text::classification::measure_grid;

const MAX_DEPTH: usize = 16;

/// Members that add a rule to the puzzle beside them.
const RULE_NAMES: [&str; 12] = [
    "cages",
    "killer",
    "regions",
    "jigsaw",
    "constraints",
    "diagonal",
    "diagonals",
    "thermos",
    "thermometers",
    "arrows",
    "antiknight",
    "antiking",
];

/// The text of one valid JSON value.
pub(super) struct Document<'a> {
    text: &'a str,
    line_number: u64,
    line_ends: Vec<usize>,
    options: Options,
}

/// The records in one member of an object.
struct Member<'a> {
    name: String,
    kind: NameKind,
    text: &'a str,
    results: Vec<ReadResult>,
}

impl<'a> Document<'a> {
    pub(super) fn new(text: &'a str, line_number: u64, options: Options) -> Self {
        Self { text, line_number, line_ends: find_line_ends(text.as_bytes()).collect(), options }
    }

    /// The records of the value. There is at least one, which may be an error.
    pub(super) fn find_records(&self) -> Vec<ReadResult> {
        let results = self.search(self.text, true, 0);
        if results.is_empty() { vec![Err(self.report_no_puzzle(self.text))] } else { results }
    }

    fn get_line_number(&self, value: &str) -> u64 {
        let offset = value.as_ptr().addr() - self.text.as_ptr().addr();
        self.line_number + self.line_ends.partition_point(|&end| end < offset) as u64
    }

    fn report_no_puzzle(&self, value: &str) -> ReadError {
        let names: Vec<_> =
            split_object(value).iter().take(12).map(|(name, _)| truncate_text(name)).collect();
        let message = match &names[..] {
            [] => format!("no Sudoku grid in {}", truncate_text(value).escape_debug()),
            _ => format!(
                "no Sudoku grid under the keys {names:?}; name a string or an array of rows \"puzzle\""
            ),
        };
        ReadError::new(
            self.get_line_number(value),
            Problem::Syntax { format: "JSON record", message },
        )
    }

    /// The records in `value`. If `is_expected`, a string or an array that is no grid is an error.
    fn search(&self, value: &'a str, is_expected: bool, depth: usize) -> Vec<ReadResult> {
        let line_number = self.get_line_number(value);
        match value.as_bytes()[0] {
            b'{' | b'[' if depth > MAX_DEPTH => {
                let message = format!("values are nested more than {MAX_DEPTH} deep");
                vec![Err(ReadError::new(line_number, Problem::Syntax { format: "JSON", message }))]
            }
            b'{' => self.search_object(value, is_expected, depth),
            b'[' if value.contains('{') => {
                match parse_cell_objects(line_number, value, self.options) {
                    Some(result) => vec![result],
                    None => self.search_list(value, is_expected, depth),
                }
            }
            b'[' => {
                let mut queue = RecordQueue::unchecked();
                let mut context = Context::new(Options { keeps_columns: false, ..self.options });
                ArrayParser::parse_all(line_number, value, &mut context, &mut queue);
                let results: Vec<_> = std::iter::from_fn(|| queue.pop()).collect();
                let has_grid_size =
                    value.matches(|c: char| c.is_ascii_digit() || c == '.').count() >= 64;
                let is_grid = is_expected || has_grid_size || results.iter().any(is_readable);
                if is_grid { results } else { Vec::new() }
            }
            b'"' => {
                let text: String = serde_json::from_str(value).unwrap_or_default();
                let is_grid = || {
                    measure_grid(&text).is_some()
                        && text.matches(char::is_lowercase).count() * 4 < text.len()
                        || parse_tagged(0, text.trim(), self.options).is_some()
                };
                if text.len() < 8 && !is_expected {
                    return Vec::new();
                }
                let result = FieldParser::new(self.options).parse(line_number, &text);
                if is_expected || result.is_ok() || is_grid() { vec![result] } else { Vec::new() }
            }
            _ if is_expected && value.len() >= 16 => {
                vec![FieldParser::new(self.options).parse(line_number, value)]
            }
            _ if is_expected => vec![Err(self.report_no_puzzle(value))],
            _ => Vec::new(),
        }
    }

    /// In a list that holds puzzles, an element without one keeps its position as an error.
    fn search_list(&self, value: &'a str, is_expected: bool, depth: usize) -> Vec<ReadResult> {
        let elements: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
        let (mut results, mut has_puzzle) = (Vec::new(), false);
        for element in elements.into_iter().map(RawValue::get) {
            let is_scalar_expected = is_expected && element.starts_with('"');
            let found = self.search(element, is_scalar_expected, depth + 1);
            has_puzzle |= !found.is_empty();
            if found.is_empty() {
                results.push(Err(self.report_no_puzzle(element)));
            }
            results.extend(found);
        }
        if has_puzzle { results } else { Vec::new() }
    }

    fn search_object(&self, value: &'a str, is_expected: bool, depth: usize) -> Vec<ReadResult> {
        let (entries, line_number) = (split_object(value), self.get_line_number(value));
        if let Some(result) = parse_dialect(line_number, value, &entries, self.options) {
            return vec![result];
        }
        let is_puzzle = |key: &str| {
            let parse = || FieldParser::new(self.options).parse(line_number, key);
            key.len() >= 36 && parse().is_ok_and(|record| !record.grid().is_full())
        };
        if let Some((key, text)) = entries.iter().find(|(key, _)| is_puzzle(key)) {
            let key = truncate_text(key);
            let message = format!("the key {key:?} is a puzzle; make it the value of \"puzzle\"");
            let problem = Problem::Syntax { format: "JSON record", message };
            return vec![Err(ReadError::new(self.get_line_number(text), problem))];
        }
        // A data frame saves a column as an object whose keys are the row numbers.
        if entries.iter().all(|(name, _)| name.parse::<u64>().is_ok()) {
            let search = |(_, text): &(String, &'a str)| self.search(text, is_expected, depth + 1);
            return entries.iter().flat_map(search).collect();
        }
        let search = |(name, text): &(String, &'a str)| {
            let kind = classify_name(name);
            let mut results = self.search(text, kind == NameKind::Puzzle, depth + 1);
            if results.is_empty() && kind == NameKind::Puzzle {
                results.push(Err(self.report_no_puzzle(text)));
            }
            for error in results.iter_mut().filter_map(|result| result.as_mut().err()) {
                if error.field().is_none() {
                    *error = error.clone().with_field(name);
                }
            }
            Member { name: name.clone(), kind, text, results }
        };
        let members: Vec<_> =
            entries.iter().map(search).filter(|m| !m.results.is_empty()).collect();
        let selected = select_members(&members);
        let solution = members.iter().find(|member| member.kind == NameKind::Solution);
        let is_single = selected.len() == 1 && members[selected[0]].results.len() == 1;
        let columns =
            (is_single && self.options.keeps_columns).then(|| get_columns(&entries, solution));

        let is_selected = |index: &usize| selected.binary_search(index).is_ok();
        let selected = members.into_iter().enumerate().filter(|(index, _)| is_selected(index));
        let mut results: Vec<_> = selected.flat_map(|(_, member)| member.results).collect();
        let rule = entries.iter().find_map(|(name, text)| find_rule(name, text));
        for result in &mut results {
            match (&mut *result, &rule, &columns) {
                (Ok(record), Some(rule), _) => {
                    *result =
                        Err(ReadError::new(record.line(), Problem::UnsupportedRule(rule.clone())));
                }
                (Ok(record), None, Some(columns)) if record.columns.is_empty() => {
                    record.columns = columns.clone()
                }
                (Err(error), _, Some(columns)) => {
                    error
                        .variant_mut()
                        .iter_mut()
                        .for_each(|record| record.columns = columns.clone());
                }
                _ => {}
            }
        }
        results
    }
}

fn is_readable(result: &ReadResult) -> bool {
    result.as_ref().map_or_else(|error| *error.problem() == Problem::Variant, |_| true)
}

impl Member<'_> {
    fn records(&self) -> impl Iterator<Item = &Record> {
        self.results.iter().flatten()
    }

    fn has_blanks(&self) -> bool {
        self.records().any(|record| !record.grid().is_full())
    }

    /// Whether the member is one grid, and not a container of records.
    fn is_one_grid(&self) -> bool {
        self.results.len() == 1 && !self.text.contains('{')
    }

    /// Whether the member may be an id, although it parses as a small grid.
    fn is_digit_string(&self) -> bool {
        self.text.trim_matches('"').bytes().all(|byte| byte.is_ascii_digit())
    }

    fn is_link(&self) -> bool {
        self.text.starts_with("\"http")
    }

    fn get_cell_count(&self) -> usize {
        self.records().next().map_or(0, |record| record.grid().shape().cell_count())
    }
}

/// The indexes of the `members` that are puzzles.
fn select_members(members: &[Member<'_>]) -> Vec<usize> {
    // The clues beside a variant must not become a classic record.
    let is_variant = |member: &Member<'_>| {
        member.is_one_grid() && member.results[0].as_ref().is_err_and(ReadError::is_variant)
    };
    let variants = members.iter().enumerate().filter(|(_, member)| is_variant(member));
    let has_grid = members.iter().any(Member::has_blanks);
    let variants =
        variants.filter(|(_, m)| is_readable(&m.results[0]) || !m.is_link() || !has_grid);
    if let Some((index, _)) =
        variants.min_by_key(|(_, m)| (m.is_link(), !is_readable(&m.results[0])))
    {
        return vec![index];
    }

    let is_named = |member: &Member<'_>| member.kind == NameKind::Puzzle;
    let max_cell_count = members.iter().map(Member::get_cell_count).max().unwrap_or(0);
    let is_puzzle = |member: &Member<'_>| {
        member.has_blanks()
            && (is_named(member)
                || !member.is_digit_string()
                || member.get_cell_count() * 2 > max_cell_count)
    };
    let has_puzzle = members.iter().any(is_puzzle);
    let has_named_puzzle = members.iter().any(|member| is_named(member) && is_puzzle(member));
    let has_damaged = members.iter().any(|member| member.records().next().is_none());
    let best_kind = members.iter().map(|member| member.kind).max();
    let is_selected = |index: usize| {
        let member = &members[index];
        let Some(record) = member.records().next() else {
            // A member named like a puzzle may be its id, and any other one a damaged puzzle.
            let is_grid_length = member.text.len() > 36;
            return match member.kind {
                NameKind::Solution => members.len() == 1,
                NameKind::Puzzle => is_grid_length && !has_named_puzzle || !has_puzzle,
                _ => {
                    !has_named_puzzle && !(has_puzzle && member.is_link())
                        || member.text.contains('{')
                }
            };
        };
        if !is_puzzle(member) {
            return !has_puzzle
                && !has_damaged
                && Some(member.kind) == best_kind
                && !member.has_blanks();
        }
        // A later position, a mask of the givens or an empty grid accompanies another member.
        let is_trivial = |record: &Record| record.grid().values().iter().all(|&value| value <= 1);
        let is_derived = members.iter().take(64).enumerate().any(|(other_index, other)| {
            let origin =
                other.records().next().filter(|_| other_index != index && is_puzzle(other));
            origin.filter(|origin| other.is_one_grid() && !is_trivial(origin)).is_some_and(
                |origin| {
                    let is_equal = origin.extends(record);
                    other.kind >= member.kind
                        && !other.is_link()
                        && (is_trivial(record)
                            || record.extends(origin) && (!is_equal || other_index < index))
                },
            )
        });
        // A link beside the puzzle that it holds is a copy.
        let is_original = |other: &Member<'_>| {
            !other.is_link() && other.records().next().is_some_and(|r| r.grid() == record.grid())
        };
        if member.is_link() && members.iter().take(64).any(is_original) {
            return false;
        }
        !member.is_one_grid() || !is_derived && (is_named(member) || !has_named_puzzle)
    };
    let selected: Vec<_> = (0..members.len()).filter(|&index| is_selected(index)).collect();
    if selected.is_empty() { (0..members.len()).take(1).collect() } else { selected }
}

/// The name of the variant rule that the member `name` with the value `text` adds.
fn find_rule(name: &str, text: &str) -> Option<String> {
    let name: String = name.to_ascii_lowercase().replace(['_', '-'], "");
    let is_set =
        text.contains(|symbol: char| symbol.is_ascii_digit()) && text != "0" || text == "true";
    if RULE_NAMES.contains(&&*name) && is_set {
        return Some(name);
    }
    let value = text.trim_matches('"').to_ascii_lowercase();
    let names_variant = value == "x" || RULE_NAMES.iter().any(|rule| value.starts_with(rule));
    (matches!(&*name, "variant" | "type") && names_variant).then(|| truncate_text(&value))
}

/// The scalar members of an object, and its solution as one line.
fn get_columns(entries: &[(String, &str)], solution: Option<&Member<'_>>) -> Columns {
    let format_value = |(name, text): &(String, &str)| {
        let record =
            solution.filter(|member| member.name == *name).and_then(|m| m.records().next());
        match text.as_bytes()[0] {
            b'"' => serde_json::from_str(text).unwrap_or_default(),
            b'[' => record.map(|record| record.grid().to_string()).unwrap_or_default(),
            b'{' | b'n' => String::new(),
            _ => (*text).to_owned(),
        }
    };
    let names: Arc<[String]> = entries.iter().map(|(name, _)| name.clone()).collect();
    let values: Vec<String> = entries.iter().map(format_value).collect();
    Columns::new(&names, values.iter().map(String::as_str))
}

/// The keys of `object` and the text of their values, in order and with any duplicate keys.
fn split_object(object: &str) -> Vec<(String, &str)> {
    let mut rest = object.strip_prefix('{').unwrap_or_default();
    let mut read_value = || {
        rest = rest.trim_start().trim_start_matches([',', ':']);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let value = values.next()?.ok()?.get();
        rest = &rest[values.byte_offset()..];
        Some(value)
    };
    let read_entry =
        || Some((serde_json::from_str(read_value()?).unwrap_or_default(), read_value()?));
    std::iter::from_fn(read_entry).collect()
}
