//! OpenSudoku's XML. Each `game` element has a `data` attribute: 81 digits, or a saved game with
//! `value|notes|editable|` for each cell.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::read::cells::fast_path::parse_9x9;
use crate::read::cells::tokenizer::is_space;
use crate::read::error::{MAX_LINE_BYTES, Problem, ReadError, truncate_text};
use crate::read::line_buffer::Input;
use crate::read::record::Record;
use crate::read::record_queue::RecordQueue;
use crate::{Alphabet, Format, Grid};

#[derive(Default)]
pub(crate) struct OpenSudokuParser {
    open_element_count: usize,
    event: Vec<u8>,
}

impl OpenSudokuParser {
    /// Parses one XML event. Returns false at the end of the input.
    pub(crate) fn advance(&mut self, input: &mut Input<'_>, queue: &mut RecordQueue) -> bool {
        // Skipping white space here makes the line number that of the tag.
        let head = input.peek_bytes(1);
        let space_length = head.len() - head.trim_ascii_start().len();
        if space_length > 0 {
            input.consume_bytes(space_length);
            return true;
        }
        let line_number = input.line_number();
        let mut reader =
            quick_xml::Reader::from_reader(BufferedInput(input).take(MAX_LINE_BYTES as u64));
        reader.config_mut().allow_unmatched_ends = true;
        reader.config_mut().allow_dangling_amp = true;
        self.event.clear();
        let message = match reader.read_event_into(&mut self.event) {
            Ok(Event::Eof) if self.open_element_count == 0 => None,
            Ok(Event::Eof) => Some("the input ends inside an element".to_owned()),
            Err(error) => Some(error.to_string()),
            Ok(event) => {
                match &event {
                    Event::Start(_) => self.open_element_count += 1,
                    Event::End(_) => {
                        self.open_element_count = self.open_element_count.saturating_sub(1)
                    }
                    Event::Text(text)
                        if self.open_element_count == 0 && !text.chars().all(is_space) =>
                    {
                        let text = truncate_text(text.trim());
                        let message = format!("text {text:?} is outside the root element");
                        queue.push_error(ReadError::new(line_number, syntax_problem(message)));
                    }
                    _ => {}
                }
                if let Event::Start(tag) | Event::Empty(tag) = event
                    && tag.name().0 == "game"
                {
                    let record = parse_game(&tag)
                        .map(|grid| Record::new(line_number, grid, Alphabet::FromOne));
                    queue.push(
                        Format::OpenSudoku,
                        record.map_err(|problem| ReadError::new(line_number, problem)),
                    );
                }
                return true;
            }
        };
        let syntax_error =
            message.map(|message| ReadError::new(line_number, syntax_problem(message)));
        if let Some(error) = input.take_failure().or(syntax_error) {
            queue.push_error(error);
        }
        self.open_element_count = 0;
        input.stop();
        false
    }
}

fn syntax_problem(message: String) -> Problem {
    Problem::Syntax { format: "OpenSudoku XML", message }
}

/// The givens of a `game` element.
fn parse_game(tag: &BytesStart<'_>) -> Result<Grid, Problem> {
    let attribute = tag.try_get_attribute("data").map_err(|e| syntax_problem(e.to_string()))?;
    let attribute =
        attribute.ok_or_else(|| syntax_problem("`game` has no `data` attribute".into()))?;
    let data = attribute.normalized_value(XmlVersion::Implicit1_0);
    let data = data.map_err(|error| syntax_problem(error.to_string()))?;
    let invalid =
        || syntax_problem(format!("`data` must hold 81 cells, got {:?}", truncate_text(&data)));
    let mut cells = data.trim().to_owned();
    if data.contains('|') {
        // The first line is `version: N`. Version 4 has two fields of notes.
        let body = data.trim().rsplit(char::is_whitespace).next().unwrap_or_default();
        let fields: Vec<_> = body.split_terminator('|').collect();
        let field_count = fields.len() / 81;
        if !(3..=4).contains(&field_count) || fields.len() % 81 != 0 {
            return Err(invalid());
        }
        let get_given = |cell: &[&str]| match (cell[0], cell[field_count - 1]) {
            (value, "0") => value.parse::<char>().ok(),
            (_, "1") => Some('0'),
            _ => None,
        };
        cells =
            fields.chunks(field_count).map(get_given).collect::<Option<_>>().ok_or_else(invalid)?;
    }
    let length_problem = |_| Problem::Cells { found: cells.chars().count(), expected: 81 };
    parse_9x9(cells.as_bytes().try_into().map_err(length_problem)?).ok_or_else(invalid)
}

struct BufferedInput<'a, 'b>(&'a mut Input<'b>);

impl Read for BufferedInput<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for BufferedInput<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.0.peek_bytes(1))
    }

    fn consume(&mut self, length: usize) {
        self.0.consume_bytes(length);
    }
}
