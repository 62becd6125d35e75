//! The interface of parsers that need no lookahead.

use super::line_buffer::Input;
use super::record_queue::RecordQueue;

pub(super) trait LineSink {
    fn push_line(&mut self, line_number: u64, line: &str, queue: &mut RecordQueue);

    /// Ends the record in progress.
    fn finish(&mut self, queue: &mut RecordQueue);
}

/// Passes the next line of `input` to `sink`. Returns false at the end of the input.
pub(super) fn feed_line(
    sink: &mut dyn LineSink,
    input: &mut Input<'_>,
    line: &mut String,
    queue: &mut RecordQueue,
) -> bool {
    match input.read_line(line) {
        Some(Ok(line_number)) => sink.push_line(line_number, line, queue),
        Some(Err(error)) => {
            sink.finish(queue);
            queue.push_error(error);
        }
        None => {
            sink.finish(queue);
            return false;
        }
    }
    true
}
