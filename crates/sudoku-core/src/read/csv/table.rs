//! Parses the rows of a table.

use experiment_kit::csv::{Record as Fields, Splitter};

use super::columns::{PuzzleColumns, is_float};
use super::header::{Header, find_header};
use super::sample::holds_grid;
use crate::read::cells::fast_path::FastPath;
use crate::read::cells::inference::Context;
use crate::read::cells::tokenizer::is_code_fence;
use crate::read::error::{MAX_LINE_BYTES, Problem, ReadError, ReadResult, truncate_text};
use crate::read::field::FieldParser;
use crate::read::line_sink::LineSink;
use crate::read::options::Options;
use crate::read::record::Columns;
use crate::read::record_queue::RecordQueue;
use crate::{Format, Shape};

/// A quoted field that runs over several lines ends as an error after this many bytes.
const MAX_OPEN_ROW_BYTES: usize = MAX_LINE_BYTES / 128;

pub(crate) struct TableParser {
    splitter: Splitter,
    rows: RowParser,
    /// The line number and the text so far of a row whose quoted field runs over several lines.
    open_row: Option<(u64, String)>,
}

struct RowParser {
    header: Header,
    options: Options,
    field_parser: FieldParser,
    /// The columns in which each row states its own size.
    side_column: Option<usize>,
    boxes_column: Option<usize>,
    /// Whether a row has had a grid beyond the header's columns, which the fast path cannot detect.
    has_extra_grids: bool,
}

impl TableParser {
    /// A parser for the table that `sample` starts, if it starts one.
    ///
    /// # Errors
    /// If `sample` is a table with no puzzles.
    pub(crate) fn detect(
        sample: &[(u64, String)],
        options: Options,
    ) -> Result<Option<Self>, Problem> {
        let Some((header, rows)) = find_header(sample, options)? else { return Ok(None) };
        let mut field_parser = FieldParser::new(options);
        if let PuzzleColumns::Fields(columns) = &header.puzzle_columns {
            let fields = rows.iter().filter_map(|row| Some(row.fields.get(columns[0])?.as_str()));
            field_parser.sample(&fields.collect::<Vec<_>>());
        }
        let find_column = |name: &str| {
            let position = header.names.iter().position(|found| found.eq_ignore_ascii_case(name));
            position.filter(|_| options.shape.is_none())
        };
        let (side_column, boxes_column) = (find_column("side"), find_column("boxes"));
        let splitter = Splitter::new(header.delimiter);
        let mut extra_fields =
            rows.iter().flat_map(|row| row.fields.iter().skip(header.names.len()));
        let has_extra_grids = extra_fields.any(|field| holds_grid(field));
        let rows =
            RowParser { header, options, field_parser, side_column, boxes_column, has_extra_grids };
        Ok(Some(Self { splitter, rows, open_row: None }))
    }

    pub(crate) fn get_fast_path(&self) -> Option<FastPath> {
        let RowParser { header, options, field_parser, .. } = &self.rows;
        let PuzzleColumns::Fields(columns) = &header.puzzle_columns else { return None };
        let is_plain = !options.keeps_columns
            && self.open_row.is_none()
            && !self.rows.has_extra_grids
            && columns.len() == 1
            && field_parser.line_parser.notation?.is_plain_9x9();
        is_plain.then_some(FastPath::CsvRow { delimiter: header.delimiter, column: columns[0] })
    }

    /// Whether `line` is a record of its own, which a stray quote above must not absorb.
    fn starts_record(&mut self, line: &str) -> bool {
        let closes_quote = line.matches('"').count() % 2 == 1;
        let fields = self.splitter.split(line).filter(|_| !closes_quote);
        fields.is_some_and(|fields| match &self.rows.header.puzzle_columns {
            PuzzleColumns::Fields(columns) => {
                fields.get(columns[0]).is_some_and(|field| field.len() > 36 && holds_grid(field))
            }
            PuzzleColumns::Cells(columns) => fields.len() >= columns.end,
        })
    }
}

impl LineSink for TableParser {
    fn push_line(&mut self, line_number: u64, line: &str, queue: &mut RecordQueue) {
        let Header { delimiter, last_line_number, .. } = self.rows.header;
        let is_markdown = || {
            let is_rule = line.contains('|') && line.bytes().all(|byte| b"|-: ".contains(&byte));
            is_code_fence(line) || delimiter == b'|' && is_rule
        };
        if line_number <= last_line_number || self.open_row.is_none() && is_markdown() {
            return;
        }
        if let Some((_, text)) = &self.open_row
            && (text.len() > MAX_OPEN_ROW_BYTES || self.starts_record(line))
        {
            self.finish(queue);
        }
        let joined = self.open_row.take().map(|(start, text)| (start, text + "\n" + line));
        if joined.is_some() && !line.contains('"') {
            self.open_row = joined;
            return;
        }
        let (line_number, text) =
            joined.as_ref().map_or((line_number, line), |(start, text)| (*start, text));
        match self.splitter.split(text) {
            Some(fields) => self.rows.parse(line_number, fields, queue),
            None if text.starts_with('#') => {}
            None => self.open_row = Some((line_number, text.to_owned())),
        }
    }

    fn finish(&mut self, queue: &mut RecordQueue) {
        if let Some((line_number, _)) = self.open_row.take() {
            queue.push_error(ReadError::new(line_number, Problem::Unclosed('"')));
        }
    }
}

impl RowParser {
    fn parse(&mut self, line_number: u64, fields: &Fields, queue: &mut RecordQueue) {
        let get_field = |column: usize| fields.get(column).unwrap_or_default();
        let (first_column, record_count) = match &self.header.puzzle_columns {
            PuzzleColumns::Fields(columns) => (columns[0], columns.len()),
            PuzzleColumns::Cells(columns) => (columns.start, 1),
        };
        let names = &self.header.names;
        let is_header = get_field(first_column) == names[first_column]
            && (record_count == 1 && names.len() < 36 || fields.iter().skip(1).eq(&names[1..]));
        let is_comment = get_field(0).starts_with('#') && !holds_grid(get_field(first_column));
        if fields.iter().all(str::is_empty)
            || is_header && self.header.last_line_number > 0
            || is_comment
        {
            return;
        }
        for index in 0..record_count {
            let mut result = match &self.header.puzzle_columns {
                PuzzleColumns::Fields(columns) => {
                    self.parse_puzzle(line_number, fields, columns[index])
                }
                PuzzleColumns::Cells(columns) => {
                    let expected = self.header.names.len();
                    if (columns.end..=expected + 1).contains(&fields.len())
                        && fields.len() >= expected
                        && get_field(expected).is_empty()
                    {
                        let cells: Vec<_> = columns
                            .clone()
                            .map(get_field)
                            .map(|cell| if cell.is_empty() { "." } else { cell })
                            .collect();
                        self.field_parser.parse(line_number, &cells.join(" "))
                    } else {
                        Err(ReadError::new(
                            line_number,
                            Problem::Cells { found: fields.len(), expected },
                        ))
                    }
                }
            };
            if self.options.keeps_columns {
                let columns = || Columns::new(&self.header.names, fields.iter());
                match &mut result {
                    Ok(record) => record.columns = columns(),
                    Err(error) => {
                        error.variant_mut().iter_mut().for_each(|record| record.columns = columns())
                    }
                }
            }
            queue.push(Format::Csv, result);
        }
        let column_count = self.header.names.len();
        for (index, field) in fields.iter().enumerate().skip(column_count) {
            // A full grid is a solution.
            let parse = || { self.field_parser }.parse(line_number, field);
            if holds_grid(field) && parse().is_ok_and(|record| !record.grid().is_full()) {
                let message = format!(
                    "field {} is a puzzle, but the table has {column_count} columns",
                    index + 1
                );
                let problem = Problem::Syntax { format: "CSV row", message };
                queue.push_error(ReadError::new(line_number, problem));
                self.has_extra_grids = true;
            }
        }
    }

    /// Parses the field at `column`, or another one if that has blanks and this one has none.
    fn parse_puzzle(&mut self, line_number: u64, fields: &Fields, column: usize) -> ReadResult {
        let field = fields.get(column).unwrap_or_default();
        let result = self.parse_field(line_number, field, fields);
        if let Ok(solution) = &result
            && solution.grid().is_full()
        {
            let others =
                fields.iter().filter(|other| other.len() == field.len() && *other != field);
            let mut records =
                others.filter_map(|other| { self.field_parser }.parse(line_number, other).ok());
            if let Some(puzzle) =
                records.find(|other| !other.grid().is_full() && solution.extends(other))
            {
                return Ok(puzzle);
            }
        }
        result.map_err(|error| {
            let expected_side = self.field_parser.line_parser.expected_side.unwrap_or(9);
            let (found, expected) = (field.len(), expected_side.pow(2));
            let is_number =
                field.bytes().all(|byte| byte.is_ascii_digit()) && !field.starts_with('0');
            let error = if is_float(field) {
                ReadError::new(line_number, Problem::Float(truncate_text(field)))
            } else if is_number && (expected / 2..expected).contains(&found) {
                ReadError::new(line_number, Problem::LeadingZeros { found, expected })
            } else {
                error
            };
            error.with_field(&self.header.names[column])
        })
    }

    fn parse_field(&mut self, line_number: u64, field: &str, fields: &Fields) -> ReadResult {
        let get_stated = |column: Option<usize>| fields.get(column?);
        let shape = get_stated(self.boxes_column).and_then(|boxes| boxes.parse::<Shape>().ok());
        let side = get_stated(self.side_column).and_then(|side| side.parse().ok());
        let side = side.filter(|&side| Shape::from_side(side).is_ok());
        let parser = &mut self.field_parser;
        if self.boxes_column.is_some() && shape != parser.context.options.shape {
            parser.context = Context::new(Options { shape, ..parser.context.options });
            parser.line_parser = Default::default();
        }
        if side.is_some() && side != parser.line_parser.expected_side {
            (parser.line_parser.expected_side, parser.line_parser.notation) = (side, None);
        }
        parser.parse(line_number, field)
    }
}
