//! The first rows of a file, split with one candidate delimiter.

use experiment_kit::csv::Splitter;

use crate::read::column_names::{NameKind, classify_name};
use crate::read::error::MAX_TOKENS;
use crate::read::field::FieldParser;
use crate::read::options::Options;
use crate::read::structured::tagged::parse_tagged;
use crate::read::text::classification::measure_grid;

/// A sampled record. A quoted field may make it several lines.
pub(super) struct SampleRow {
    pub(super) line_number: u64,
    pub(super) text: String,
    pub(super) fields: Vec<String>,
    pub(super) has_grid: bool,
}

impl SampleRow {
    pub(super) fn is_comment(&self) -> bool {
        self.text.trim_start().starts_with('#')
    }

    pub(super) fn count_filled(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_empty()).count()
    }

    pub(super) fn get_best_name(&self) -> NameKind {
        let kinds = self.fields.iter().map(|name| match classify_name(name) {
            // A solver's output has only solutions.
            NameKind::Solution => NameKind::MentionsPuzzle,
            kind => kind,
        });
        kinds.max().unwrap_or(NameKind::Other)
    }
}

/// Whether `field` is meant as one puzzle, although it may be damaged.
pub(super) fn holds_grid(field: &str) -> bool {
    let options = Options::default();
    let is_multiline_or_nested = field.contains(['\n', '[']);
    measure_grid(field).is_some()
        || field.len() >= 8 && parse_tagged(0, field, options).is_some()
        || is_multiline_or_nested && FieldParser::new(options).parse(0, field).is_ok()
}

pub(super) fn split_rows(sample: &[(u64, String)], delimiter: u8) -> Vec<SampleRow> {
    let (mut splitter, mut rows, mut index) = (Splitter::new(delimiter), Vec::new(), 0);
    while let Some((line_number, line)) = sample.get(index) {
        let mut text = line.clone();
        index += 1;
        if splitter.split(&text).is_none() {
            // A quote that the sample does not close is closed here.
            let has_odd_quotes = |(_, line): &(u64, String)| line.matches('"').count() % 2 == 1;
            let end = sample[index..].iter().position(has_odd_quotes).map_or(0, |last| last + 1);
            sample[index..index + end].iter().for_each(|(_, line)| text.extend(["\n", line]));
            text += if end == 0 { "\"" } else { "" };
            index += end;
        }
        let fields = splitter.split(&text).into_iter().flat_map(|record| record.iter());
        let fields: Vec<_> = fields.take(MAX_TOKENS).map(str::to_owned).collect();
        let has_grid =
            !text.trim_start().starts_with('#') && fields.iter().any(|field| holds_grid(field));
        rows.push(SampleRow { line_number: *line_number, text, fields, has_grid });
    }
    rows
}
