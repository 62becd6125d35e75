//! Takes JSON values from the input one at a time, so that a long list needs little memory.

use serde_json::value::RawValue;

use super::search::Document;
use crate::Format;
use crate::read::error::{Problem, ReadError};
use crate::read::line_buffer::Input;
use crate::read::options::Options;
use crate::read::record_queue::RecordQueue;

/// The limit on one object, or on one element of an outermost array.
const MAX_VALUE_BYTES: usize = 256 << 20;

pub(super) fn read_value(
    is_in_array: &mut bool,
    input: &mut Input<'_>,
    options: Options,
    queue: &mut RecordQueue,
) {
    let is_separator = |byte: &u8| byte.is_ascii_whitespace() || *byte == b',';
    while input.peek_bytes(1).first().is_some_and(is_separator) {
        input.consume_bytes(1);
    }
    let line_number = input.line_number();
    match (input.buffered().first(), *is_in_array) {
        (Some(b'['), false) | (Some(b']'), true) => {
            *is_in_array = !*is_in_array;
            return input.consume_bytes(1);
        }
        (None, _) => {
            *is_in_array = false;
            let unclosed = ReadError::new(line_number.max(2) - 1, Problem::Unclosed('['));
            return queue.push_error(input.take_failure().unwrap_or(unclosed));
        }
        _ => {}
    }

    let mut length = 1;
    let message = loop {
        let bytes = input.peek_bytes(length);
        let is_exhausted = bytes.len() < length;
        let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<&RawValue>();
        match values.next() {
            // A number at the end of the buffer may continue.
            Some(Ok(value)) if values.byte_offset() < bytes.len() || is_exhausted => {
                for result in Document::new(value.get(), line_number, options).find_records() {
                    queue.push(Format::Json, result);
                }
                let length = values.byte_offset();
                return input.consume_bytes(length);
            }
            Some(Err(error)) if !error.is_eof() || is_exhausted => {
                break describe_error(&error, line_number);
            }
            _ if bytes.len() > MAX_VALUE_BYTES => {
                *is_in_array = false;
                input.stop();
                break format!(
                    "a value exceeds the limit of {MAX_VALUE_BYTES} bytes; use JSON Lines"
                );
            }
            _ => length = (2 * bytes.len()).clamp(1, MAX_VALUE_BYTES + 1),
        }
    };
    let syntax_error = ReadError::new(line_number, Problem::Syntax { format: "JSON", message });
    queue.push_error(syntax_error);
    skip_damaged_value(is_in_array, input);
}

/// serde_json's message, with its line counted from the start of the input.
fn describe_error(error: &serde_json::Error, line_number: u64) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    format!("{cause} at line {}", line_number + error.line().max(1) as u64 - 1)
}

/// Skips to the next line that can start a record.
fn skip_damaged_value(is_in_array: &mut bool, input: &mut Input<'_>) {
    let mut line = String::new();
    while input.read_line(&mut line).is_some() {
        let mut is_inside = false;
        let has_ended = input.peek_lines(&mut |_, next| {
            is_inside = match is_in_array {
                true => !next.trim_start().starts_with('{') && !next.starts_with(']'),
                false => next.starts_with([' ', '\t', '}', ']', '"']),
            };
            false
        });
        if !is_inside {
            *is_in_array &= !has_ended;
            return;
        }
    }
    *is_in_array = false;
}
