//! Selects a parser from the start of the input, or refuses the input by its format's name.

use super::cells::tokenizer::{is_space, split_words};
use super::csv::TableParser;
use super::error::{Problem, ReadError};
use super::free_text::FreeTextParser;
use super::line_buffer::Input;
use super::options::Options;
use super::record_queue::RecordQueue;
use super::structured::lloyd_amos::LloydAmosParser;
use super::structured::minizinc::MiniZincParser;
#[cfg(feature = "xml")]
use super::structured::opensudoku::OpenSudokuParser;
use super::text::classification::starts_json;
use crate::variant_formats::detect_line;
use crate::{Format, Variant};

/// Detection examines this many non-blank lines, not counting `#` comments.
const SAMPLE_LINE_COUNT: usize = 60;
const HEAD_BYTES: usize = 1 << 10;

const EXPORT: &str = "export the puzzles as CSV or text";
const EXTRACT: &str = "extract the file first";
const TRANSCRIBE: &str = "write the grid as text, with . for a blank";

/// The signature, name and remedy of each binary format.
const BINARY_FORMATS: [(&[u8], &str, &str); 21] = [
    (b"PAR1", "a Parquet file", EXPORT),
    (b"ARROW1", "an Arrow or Feather file", EXPORT),
    (b"\xff\xff\xff\xff", "an Arrow stream", EXPORT),
    (b"\x93NUMPY", "a NumPy .npy file", EXPORT),
    (b"\x89HDF", "an HDF5 file", EXPORT),
    (b"\x80\x04", "a Python pickle", EXPORT),
    (b"\x80\x05", "a Python pickle", EXPORT),
    (b"MATLAB 5.0", "a MATLAB file", EXPORT),
    (b"SQLite format", "an SQLite database", EXPORT),
    (b"\xd0\xcf\x11\xe0", "an Excel .xls spreadsheet or a Word document", EXPORT),
    (b"\x1f\x8b", "a gzip archive", EXTRACT),
    (b"BZh", "a bzip2 archive", EXTRACT),
    (b"\xfd7zXZ", "an xz archive", EXTRACT),
    (b"\x28\xb5\x2f\xfd", "a Zstandard (zstd) archive", EXTRACT),
    (b"7z\xbc\xaf", "a 7z archive", EXTRACT),
    (b"Rar!", "a RAR archive", EXTRACT),
    (b"%PDF", "a PDF document", TRANSCRIBE),
    (b"{\\rtf", "an RTF document", "save it as plain text"),
    (b"\x89PNG", "a PNG image", TRANSCRIBE),
    (b"\xff\xd8\xff", "a JPEG image", TRANSCRIBE),
    (b"GIF8", "a GIF image", TRANSCRIBE),
];

pub(super) enum FormatParser {
    FreeText(Box<FreeTextParser>),
    Table(Box<TableParser>),
    MiniZinc(MiniZincParser),
    LloydAmos(LloydAmosParser),
    #[cfg(feature = "xml")]
    OpenSudoku(OpenSudokuParser),
    /// The error is in the queue, and the input is left unread.
    Refused,
}

pub(super) fn select_parser(
    input: &mut Input<'_>,
    options: Options,
    queue: &mut RecordQueue,
) -> FormatParser {
    try_select_parser(input, options, queue).unwrap_or_else(|problem| {
        queue.push_error(ReadError::new(1, problem));
        FormatParser::Refused
    })
}

fn try_select_parser(
    input: &mut Input<'_>,
    options: Options,
    queue: &mut RecordQueue,
) -> Result<FormatParser, Problem> {
    let head = input.peek_bytes(HEAD_BYTES);
    let head = &head[..head.len().min(HEAD_BYTES)];
    if let Some((name, remedy)) = find_unsupported_format(head) {
        return Err(Problem::UnsupportedFormat { name, remedy });
    }
    if options.format == Some(Format::OpenSudoku) || is_opensudoku(head) {
        #[cfg(feature = "xml")]
        return Ok(FormatParser::OpenSudoku(OpenSudokuParser::default()));
        #[cfg(not(feature = "xml"))]
        return Err(Problem::MissingFeature { name: "OpenSudoku XML", feature: "xml" });
    }
    let free_text = FormatParser::FreeText(FreeTextParser::new(options).into());
    if starts_json(head) {
        return Ok(free_text);
    }

    let (sample, directive) = read_sample(input);
    let lines = sample.iter().map(|(_, line)| line.as_str());
    let lines: Vec<_> = lines.filter(|line| !line.trim_start().starts_with('#')).collect();
    let starts_line = |start| lines.iter().any(|line| line.trim_start().starts_with(start));
    if options.format == Some(Format::Dimacs) || starts_line("p cnf ") {
        return Err(Problem::UnsupportedFormat { name: "DIMACS CNF", remedy: EXPORT });
    }
    if starts_line("\\begin{") || starts_line("\\documentclass") || starts_line("\\setrow") {
        return Err(Problem::UnsupportedFormat { name: "LaTeX", remedy: TRANSCRIBE });
    }

    let options = options.merge(directive);
    let may_be = |format| options.format.is_none_or(|stated| stated == format);
    if options.format == Some(Format::MiniZinc) || may_be(Format::MiniZinc) && is_minizinc(&lines) {
        queue.set_format(Format::MiniZinc);
        Ok(FormatParser::MiniZinc(MiniZincParser::new(options.shape)))
    } else if may_be(Format::Numbers) && is_lloyd_amos(&lines) {
        queue.set_format(Format::Numbers);
        Ok(FormatParser::LloydAmos(LloydAmosParser::new(options.shape)))
    } else if options.format.is_none() && lines.first().is_some_and(|line| has_own_commas(line)) {
        Ok(free_text)
    } else if may_be(Format::Csv) {
        let table = TableParser::detect(&sample, options)?;
        Ok(table.map_or(free_text, |table| FormatParser::Table(table.into())))
    } else {
        Ok(free_text)
    }
}

/// The first non-blank lines with their numbers, and a directive that precedes them.
fn read_sample(input: &mut Input<'_>) -> (Vec<(u64, String)>, Options) {
    let (mut sample, mut directive, mut content_count) = (Vec::new(), Options::default(), 0);
    input.peek_lines(&mut |line_number, line| {
        if let Some(options) = Options::parse_directive(line) {
            directive = if content_count == 0 { options } else { directive };
            return content_count == 0;
        }
        if !line.chars().all(|symbol| symbol != '\t' && is_space(symbol)) {
            // A CSV header may start with `#`, so comments stay in the sample.
            content_count += usize::from(!line.trim_start().starts_with('#'));
            sample.push((line_number, line.to_owned()));
        }
        content_count < SAMPLE_LINE_COUNT
    });
    (sample, directive)
}

fn contains(head: &[u8], pattern: &str) -> bool {
    head.windows(pattern.len()).any(|window| window.eq_ignore_ascii_case(pattern.as_bytes()))
}

/// Whether `line` is a whole puzzle in a format whose commas do not separate fields.
fn has_own_commas(line: &str) -> bool {
    matches!(detect_line(line.trim()), Some(Format::Killer | Format::Solo))
        && line.parse::<Variant>().is_ok()
}

fn is_opensudoku(head: &[u8]) -> bool {
    head.trim_ascii_start().starts_with(b"<") && contains(head, "<opensudoku")
}

/// The name of the format that `head` starts, and the remedy, if it is one that is not read.
fn find_unsupported_format(head: &[u8]) -> Option<(&'static str, &'static str)> {
    let has = |pattern| contains(head, pattern);
    if let Some(&(_, name, remedy)) = BINARY_FORMATS.iter().find(|f| head.starts_with(f.0)) {
        Some((name, remedy))
    } else if head.starts_with(b"PK\x03\x04") {
        Some(if has("opendocument") {
            ("an OpenDocument spreadsheet (.ods) or text", EXPORT)
        } else if has("[Content_Types]") || has("xl/") || has("docProps/") || has("_rels/") {
            ("an Excel .xlsx spreadsheet or another Office document", EXPORT)
        } else if has(".npy") {
            ("a NumPy .npz (zip) archive", EXPORT)
        } else {
            ("a zip archive", EXTRACT)
        })
    } else if head.get(257..262) == Some(b"ustar") {
        Some(("a tar archive", EXTRACT))
    } else if head.iter().filter(|&&byte| byte == 0).count() * 8 > head.len() {
        Some(("binary data, or UTF-16 without a byte-order mark", "save it as UTF-8 text"))
    } else if !head.trim_ascii_start().starts_with(b"<") || is_opensudoku(head) {
        None
    } else if has("<html") || has("<!doctype html") || has("<table") {
        Some(("HTML", TRANSCRIBE))
    } else if has("<svg") {
        Some(("an SVG image", TRANSCRIBE))
    } else if has("<ksudoku") {
        Some(("KSudoku's XML", TRANSCRIBE))
    } else {
        has("<?xml").then_some(("XML other than OpenSudoku's", EXPORT))
    }
}

fn is_minizinc(lines: &[&str]) -> bool {
    let opens_array = |line: &&str| {
        let code = line.split('%').next().unwrap_or_default();
        code.contains("array2d") || code.contains("[|")
    };
    lines.iter().any(opens_array)
}

/// A box order and one more number, alone on their lines or together before `-1` blanks.
fn is_lloyd_amos(lines: &[&str]) -> bool {
    let is_number = |word: &str| word.parse::<i32>().is_ok();
    let width = |index: usize| lines.get(index).map_or(0, |line| split_words(line).count());
    let has_blank = || lines.iter().any(|line| split_words(line).any(|word| word == "-1"));
    let is_order = |word: &str| word.len() <= 3 && is_number(word);
    let is_flat = || (2..12_usize).any(|order| width(0) == order.pow(4) + 2);
    // A spreadsheet's row with one clue is one number too, but among empty fields.
    let has_fields = |line: &&str| line.matches([',', ';', '\t']).count() >= 3;
    lines.first().and_then(|line| split_words(line).next()).is_some_and(is_order)
        && (!lines.first().is_some_and(has_fields) || has_blank())
        && lines.iter().take(3).all(|line| !line.contains(['[', '{']))
        && lines.iter().take(3).all(|line| split_words(line).all(is_number))
        && ((width(0), width(1)) == (1, 1)
            && lines[1].trim().len() < 4
            && lines.get(2).is_some_and(|row| row.trim().len() < 4 || width(2) > 1)
            || (width(0) == 2 || is_flat()) && has_blank())
}
