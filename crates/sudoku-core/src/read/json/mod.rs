//! JSON, JSON Lines and the formats built on them.

#[cfg(feature = "json")]
mod dialects;
#[cfg(feature = "json")]
mod search;
#[cfg(feature = "json")]
mod stream;

use super::line_buffer::{Input, LineExtent};
use super::options::Options;
use super::record_queue::RecordQueue;
use super::text::classification::starts_json;

/// How many bytes are examined for the first key of an object.
const HEAD_BYTES: usize = 1 << 10;

#[derive(Default)]
pub(super) struct JsonParser {
    /// Whether the elements of an outermost array are being read, one at a time.
    is_in_array: bool,
}

impl JsonParser {
    /// Whether `input` continues with a value that holds an object, or with an array too long for
    /// one line. Other arrays are literals that any language may have written.
    pub(super) fn is_next(&self, input: &mut Input<'_>) -> bool {
        if self.is_in_array {
            return true;
        }
        let end = match input.find_line(0) {
            LineExtent::Line { end, .. } => end,
            LineExtent::TooLong => return matches!(input.buffered()[0], b'[' | b'{'),
            LineExtent::EndOfInput => return false,
        };
        let line = input.buffered()[..end].trim_ascii_start();
        // ipuz files may be wrapped in a function call.
        let wrapper_length = if line.starts_with(b"ipuz(") { end - line.len() + 5 } else { 0 };
        if wrapper_length == 0 && !matches!(line.first(), Some(b'[' | b'{')) {
            return false;
        }
        input.consume_bytes(wrapper_length);
        let head = input.peek_bytes(HEAD_BYTES);
        starts_json(&head[..head.len().min(HEAD_BYTES)])
    }

    /// Parses one value, or one element of an outermost array.
    pub(super) fn advance(
        &mut self,
        input: &mut Input<'_>,
        options: Options,
        queue: &mut RecordQueue,
    ) {
        #[cfg(feature = "json")]
        stream::read_value(&mut self.is_in_array, input, options, queue);
        #[cfg(not(feature = "json"))]
        {
            use super::error::{Problem, ReadError};
            let problem = Problem::MissingFeature { name: "JSON", feature: "json" };
            queue.push_error(ReadError::new(input.line_number(), problem));
            input.stop();
            _ = options;
        }
    }
}
