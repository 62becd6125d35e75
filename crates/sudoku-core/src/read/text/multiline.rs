//! Parses a short text that is already in memory, such as a quoted field with line breaks.

use super::block::BlockParser;
use super::classification::{LineKind, classify_line};
use super::layout::{Layout, SAMPLE_LINE_COUNT, SampleLine, detect_layout};
use super::line::LineParser;
use super::rows::Gap;
use crate::read::cells::inference::Context;
use crate::read::record_queue::RecordQueue;

/// Parses numbered `lines` that have one layout. Text around the cells is skipped.
pub(crate) fn parse_multiline(
    lines: &[(u64, &str)],
    context: &mut Context,
    queue: &mut RecordQueue,
) {
    let options = context.options;
    let classify = |&(line_number, line): &(u64, &str)| SampleLine::new(line_number, line, options);
    let sample: Vec<_> = lines.iter().filter_map(classify).take(SAMPLE_LINE_COUNT).collect();
    if sample.is_empty() {
        return;
    }
    let (Layout::Block(layout) | Layout::Heading(layout)) = detect_layout(&sample, None, options)
    else {
        let mut parser = LineParser::default();
        let grids =
            lines.iter().filter_map(classify).filter(|line| line.stats.ambiguous_mark.is_none());
        return grids.for_each(|line| queue.extend(parser.parse(context, &line)));
    };
    let mut block = BlockParser::new(layout, Gap::default());
    for &(line_number, line) in lines {
        match classify_line(line, options) {
            (text, LineKind::Cells(stats)) => {
                let row = SampleLine { line_number, text: text.into_owned(), stats };
                if stats.ambiguous_mark.is_none() || layout.accepts(&row) {
                    block.push_row(&row, context, queue);
                } else {
                    block.push_separator(Some(line), context, queue);
                }
            }
            (_, LineKind::Frame) => block.push_separator(Some(line), context, queue),
            (_, LineKind::Blank) => block.push_separator(None, context, queue),
            (_, LineKind::Text) => block.finish(context, queue),
        }
    }
    block.finish(context, queue);
}
