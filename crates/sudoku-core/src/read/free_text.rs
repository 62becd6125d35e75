//! Free text: any mixture of layouts, with titles between them.
//!
//! A line goes to the record in progress if that accepts it. Otherwise it is tested for a syntax
//! that identifies itself (JSON, an array, a link), and then classified. A line of cells starts a
//! record, whose layout is detected from the lines that follow it.

use std::mem;

use super::cells::fast_path::FastPath;
use super::cells::inference::{Context, is_side};
use super::cells::tokenizer::strip_comment;
use super::error::{Problem, ReadError, truncate_text};
use super::json::JsonParser;
use super::line_buffer::Input;
use super::lookahead::{
    counts_following_lines, peek_grids, peek_next_cells, peek_record, peek_solution_label,
};
use super::options::Options;
use super::record_queue::RecordQueue;
use super::structured::array::{ArrayParser, find_array_start};
use super::structured::sadman::SadManSections;
use super::structured::tagged::{parse_tagged, read_iss_continuation};
use super::text::block::BlockParser;
use super::text::classification::{LineKind, classify_line};
use super::text::layout::{BlockLayout, Layout, SampleLine, detect_layout, get_heading_names};
use super::text::line::LineParser;
use super::text::rows::Gap;
use super::text::titles::{
    has_solution_label, is_marked_title, is_numeric_title, is_status_line, parse_ordinal,
};
use super::text::unsupported_rows::find_unsupported_grid;
use crate::Format;

pub(super) struct FreeTextParser {
    caller_options: Options,
    has_started: bool,
    context: Context,
    json: JsonParser,
    sections: SadManSections,
    array: Option<ArrayParser>,
    block: Option<BlockParser>,
    /// The side of the last block, unless a one-line record has followed it.
    block_side: Option<usize>,
    /// The rule above a block that has not started.
    gap: Gap,
    line_parser: LineParser,
    /// The last one-line record, unless a block has followed it.
    previous_line: Option<SampleLine>,
    /// Whether the line before the next one was a one-line record.
    follows_grid_line: bool,
    /// The number that the next title has, if titles count the puzzles.
    next_ordinal: Option<usize>,
    /// Lines up to this one belong to an error that has been reported.
    skipped_through: u64,
    /// The first title, to quote if the input holds no puzzle.
    first_text: Option<(u64, String)>,
}

impl FreeTextParser {
    pub(super) fn new(options: Options) -> Self {
        Self {
            caller_options: options,
            has_started: false,
            context: Context::new(options),
            json: JsonParser::default(),
            sections: SadManSections::default(),
            array: None,
            block: None,
            block_side: None,
            gap: Gap::default(),
            line_parser: LineParser::default(),
            previous_line: None,
            follows_grid_line: false,
            next_ordinal: None,
            skipped_through: 0,
            first_text: None,
        }
    }

    pub(super) fn get_fast_path(&self) -> Option<FastPath> {
        let is_plain = self.follows_grid_line && self.line_parser.notation?.is_plain_9x9();
        let keeps_columns = self.context.options.keeps_columns;
        is_plain.then_some(if keeps_columns {
            FastPath::BareLine
        } else {
            FastPath::LineWithComment
        })
    }

    /// Parses one line, or one JSON value. Returns false at the end of the input.
    pub(super) fn advance(
        &mut self,
        input: &mut Input<'_>,
        line: &mut String,
        queue: &mut RecordQueue,
    ) -> bool {
        if !mem::replace(&mut self.has_started, true) {
            queue.keeps_columns = self.caller_options.keeps_columns;
            queue.retains_last_record |= peek_solution_label(input);
        }
        let follows_grid_line = mem::take(&mut self.follows_grid_line);
        if self.array.is_none() && self.json.is_next(input) {
            self.finish_record(queue);
            self.json.advance(input, self.context.options, queue);
            return true;
        }
        match input.read_line(line) {
            Some(Ok(line_number)) if line_number <= self.skipped_through => {}
            Some(Ok(line_number)) => {
                let plain =
                    follows_grid_line.then(|| self.line_parser.parse_plain(line_number, line));
                if let Some(record) = plain.flatten() {
                    queue.push(Format::Line, Ok(record));
                    self.follows_grid_line = true;
                } else if !self.continue_record(line_number, line, queue) {
                    self.parse_line(line_number, line, input, queue);
                }
            }
            Some(Err(error)) => {
                self.finish_record(queue);
                queue.push_error(error);
            }
            None => {
                self.finish_record(queue);
                queue.retains_last_record = false;
                if let Some((line_number, text)) =
                    self.first_text.take().filter(|_| !queue.has_output())
                {
                    queue.push_error(ReadError::new(line_number, Problem::NoPuzzle(text)));
                }
                return false;
            }
        }
        true
    }

    /// Passes `line` to the record in progress, and returns whether that accepted it.
    fn continue_record(&mut self, line_number: u64, line: &str, queue: &mut RecordQueue) -> bool {
        let context = &mut self.context;
        if let Some(array) = &mut self.array {
            let is_accepted = array.push_line(line_number, line, 0, context, queue);
            if !is_accepted || array.is_closed() {
                self.finish_record(queue);
            }
            return is_accepted;
        }
        self.sections.skip_line(line)
            || self
                .block
                .as_mut()
                .is_some_and(|block| block.push_plain_line((line_number, line), context, queue))
    }

    fn finish_record(&mut self, queue: &mut RecordQueue) {
        if let Some(block) = &mut self.block {
            block.finish(&mut self.context, queue);
        }
        if let Some(array) = self.array.take() {
            array.finish(&mut self.context, queue);
        }
    }

    fn parse_line(
        &mut self,
        line_number: u64,
        line: &mut String,
        input: &mut Input<'_>,
        queue: &mut RecordQueue,
    ) {
        if let Some(directive) = Options::parse_directive(line) {
            self.finish_record(queue);
            queue.flush();
            let first_text = self.first_text.take();
            *self = Self { first_text, ..Self::new(self.caller_options) };
            self.context = Context::new(self.caller_options.merge(directive));
            return;
        }
        let options = self.context.options;
        read_iss_continuation(line, input);
        if let Some((format, result)) = parse_tagged(line_number, line.trim(), options) {
            self.finish_record(queue);
            (self.block, self.block_side) = (None, None);
            return queue.push(format, result);
        }
        if let Some(start) = find_array_start(line)
            && ArrayParser::has_cells(&line[start..], input)
        {
            self.finish_record(queue);
            // Text around an assignment is code, so it is skipped as it is around blocks.
            self.block_side = self.block_side.or(line.contains('=').then_some(9));
            let array = self.array.insert(ArrayParser::new(line_number));
            array.push_line(line_number, line, start, &mut self.context, queue);
            if array.is_closed() {
                self.finish_record(queue);
            }
            return;
        }
        match classify_line(line, options) {
            (_, LineKind::Blank) => self.push_separator(None, queue),
            (_, LineKind::Frame) => self.push_separator(Some(line), queue),
            (_, LineKind::Text) => self.parse_text(line_number, line, input, queue),
            (text, LineKind::Cells(stats)) => {
                self.parse_cells(
                    SampleLine { line_number, text: text.into_owned(), stats },
                    input,
                    queue,
                );
            }
        }
    }

    fn push_separator(&mut self, rule: Option<&str>, queue: &mut RecordQueue) {
        self.gap.push(rule);
        if let Some(block) = &mut self.block {
            block.push_separator(rule, &mut self.context, queue);
        }
    }

    /// Text is a title, unless it stands where a puzzle is expected.
    fn parse_text(
        &mut self,
        line_number: u64,
        line: &str,
        input: &mut Input<'_>,
        queue: &mut RecordQueue,
    ) {
        self.finish_record(queue);
        self.gap = Gap::default();
        self.sections.enter_section(line, self.block_side);
        let text = strip_comment(line).trim();
        queue.follows_solution_label = has_solution_label(text);
        queue.retains_last_record |= queue.follows_solution_label;
        if let Some(last_line_number) = find_unsupported_grid(line_number, text, input) {
            self.skipped_through = last_line_number;
            let message = format!("cells must be ASCII digits, got {:?}", truncate_text(text));
            let problem = Problem::Syntax { format: "grid", message };
            return queue.push_error(ReadError::new(line_number, problem));
        }
        // In a list of links, one without a grid is a record that cannot be read.
        let mut precedes_link = false;
        if text.starts_with("http") {
            input.peek_lines(&mut |_, next| {
                precedes_link = next.starts_with("http");
                false
            });
        }
        let mut is_among_lines = || match peek_next_cells(input, self.context.options) {
            _ if self.block_side.is_some() => false,
            Some(next) => next.stats.is_whole_grid(),
            None => queue.has_output(),
        };
        let problem = if is_status_line(text) {
            Problem::StatusLine(truncate_text(text))
        } else if precedes_link || !is_marked_title(text) && is_among_lines() {
            Problem::Text(truncate_text(text))
        } else {
            self.first_text.get_or_insert_with(|| (line_number, truncate_text(text)));
            return;
        };
        queue.push_error(ReadError::new(line_number, problem).with_column(1));
    }

    fn parse_cells(&mut self, line: SampleLine, input: &mut Input<'_>, queue: &mut RecordQueue) {
        if let Some(block) = self.block.as_mut().filter(|block| block.accepts(&line)) {
            return block.push_row(&line, &mut self.context, queue);
        }
        let is_inside_grid = self.block.as_ref().is_some_and(|block| !block.is_between_grids());
        if is_inside_grid && line.stats.ambiguous_mark.is_some() {
            return self.push_separator(Some(&line.text), queue);
        }
        if !is_inside_grid && self.skip_number(&line, input, queue) {
            return self.finish_record(queue);
        }
        let options = self.context.options;
        let sample = peek_record(line, input, options);
        let line = &sample[0];
        match detect_layout(&sample, self.previous_line.as_ref(), options) {
            Layout::Frame => self.push_separator(Some(&line.text), queue),
            Layout::Heading(layout) => {
                self.finish_record(queue);
                self.start_block(layout, &sample, input, queue);
            }
            Layout::Block(layout) => {
                self.start_block(layout, &sample, input, queue);
                self.push_row(line, queue);
            }
            Layout::SpacesAsBlanks if !is_inside_grid => {
                self.finish_record(queue);
                queue.push_error(ReadError::new(line.line_number, Problem::SpacesAsBlanks));
                self.skipped_through = sample[sample.len() - 1].line_number;
            }
            Layout::Line if !is_inside_grid || line.stats.cell_count > 36 => {
                self.parse_grid_line(line, input, queue);
            }
            // A damaged row.
            _ if is_inside_grid => self.push_row(line, queue),
            // An extra row.
            _ if self.block.as_ref().is_some_and(|block| block.layout.accepts(line)) => {
                self.push_row(line, queue);
            }
            _ => self.parse_lone_line(line, input, queue),
        }
    }

    /// Whether `line` is a number that titles or counts the puzzles.
    fn skip_number(
        &mut self,
        line: &SampleLine,
        input: &mut Input<'_>,
        queue: &RecordQueue,
    ) -> bool {
        let (options, ordinal) = (self.context.options, parse_ordinal(line.content()));
        if is_numeric_title(line.content()) {
            let next = peek_next_cells(input, options).map(|next| next.stats);
            let row_width = next.filter(|next| !next.is_whole_grid()).map(|next| next.cell_count);
            let side = row_width.or(self.block_side.filter(|_| next.is_none()));
            if side.is_some_and(|side| side >= 4 && line.stats.cell_count + 1 < side) {
                return true;
            }
        }
        let Some(ordinal) = ordinal.filter(|_| line.stats.cell_count < 8) else { return false };
        if !peek_next_cells(input, options).is_some_and(|next| next.stats.is_whole_grid()) {
            return false;
        }
        let (is_count, is_ordinal) = counts_following_lines(ordinal, input);
        let has_suffix = line.content().trim_end().ends_with(['.', ':']) && ordinal < 10_000;
        if is_ordinal || has_suffix || self.next_ordinal == Some(ordinal) {
            self.next_ordinal = Some(ordinal + 1);
            return true;
        }
        is_count && !queue.has_output()
    }

    fn start_block(
        &mut self,
        layout: BlockLayout,
        sample: &[SampleLine],
        input: &mut Input<'_>,
        queue: &mut RecordQueue,
    ) {
        let continues = |block: &BlockParser| {
            let BlockLayout { side, has_labels, .. } = block.layout;
            let is_similar = side == layout.side && side <= 9 && !has_labels && !layout.has_labels;
            block.layout == layout || is_similar && block.layout.accepts(&sample[0])
        };
        if self.block.as_ref().is_some_and(continues) {
            return;
        }
        self.finish_record(queue);
        if self.context.needs_alphabet(layout.side) && !layout.has_labels {
            let lines = peek_grids(sample[0].clone(), input, self.context.options);
            let is_row =
                |line: &&SampleLine| line.stats.ambiguous_mark.is_none() && layout.accepts(line);
            let rows: Vec<_> = lines.iter().filter(is_row).map(SampleLine::content).collect();
            self.context.sample_alphabet(layout.side, layout.split, &rows);
        }
        self.block = Some(BlockParser::new(layout, mem::take(&mut self.gap)));
        (self.block_side, self.previous_line) = (Some(layout.side), None);
    }

    fn push_row(&mut self, line: &SampleLine, queue: &mut RecordQueue) {
        if let Some(block) = &mut self.block {
            block.push_row(line, &mut self.context, queue);
        }
    }

    /// Reports a line of cells that agrees with none of its neighbours, unless it repeats the
    /// heading of a labelled block.
    fn parse_lone_line(
        &mut self,
        line: &SampleLine,
        input: &mut Input<'_>,
        queue: &mut RecordQueue,
    ) {
        let (options, side) = (self.context.options, line.stats.cell_count);
        let labelled = self.block.as_ref().filter(|block| block.layout.has_labels);
        let name_count = get_heading_names(line).map(|names| names.len());
        if labelled.is_some_and(|block| name_count == Some(block.layout.side)) {
            return;
        }
        let is_alone = !queue.has_output() && peek_next_cells(input, options).is_none();
        let requires_rows = matches!(options.format, Some(Format::Block | Format::Boxed));
        if requires_rows || is_alone && is_side(side) && side <= 25 {
            let (side, split) = (options.side().unwrap_or(side.max(4)), line.stats.split);
            let layout = BlockLayout { side, split, has_labels: false };
            self.start_block(layout, std::slice::from_ref(line), input, queue);
            return self.push_row(line, queue);
        }
        // The line is an error, so it must not end the layout of the blocks around it.
        let block_side = self.block_side;
        self.line_parser.expected_side = self.line_parser.expected_side.or(block_side);
        self.parse_grid_line(line, input, queue);
        self.block_side = block_side;
    }

    fn parse_grid_line(
        &mut self,
        line: &SampleLine,
        input: &mut Input<'_>,
        queue: &mut RecordQueue,
    ) {
        self.finish_record(queue);
        (self.block, self.block_side, self.gap) = (None, None, Gap::default());
        let cell_count = line.stats.cell_count;
        let is_first = self.previous_line.is_none() && cell_count != 81;
        let side = cell_count.isqrt();
        if is_first || side * side == cell_count && side != 27 && self.context.needs_alphabet(side)
        {
            let lines = peek_grids(line.clone(), input, self.context.options);
            self.line_parser.sample(&mut self.context, &lines);
        }
        queue.follows_solution_label |= has_solution_label(&line.text);
        queue.retains_last_record |= queue.follows_solution_label;
        queue.extend(self.line_parser.parse(&mut self.context, line));
        (self.previous_line, self.follows_grid_line) = (Some(line.clone()), true);
    }
}
