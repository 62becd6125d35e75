//! Records that identify their own format: variants, links, HoDoKu's library lines and Solo ids.

use percent_encoding::percent_decode_str;

use crate::read::cells::fast_path::parse_9x9;
use crate::read::cells::inference::Context;
use crate::read::cells::tokenizer::is_space;
use crate::read::error::{Problem, ReadError, ReadResult, truncate_text};
use crate::read::line_buffer::Input;
use crate::read::options::Options;
use crate::read::record::{Record, VariantRecord};
use crate::read::text::classification::measure_grid;
use crate::read::text::layout::SampleLine;
use crate::read::text::line::LineParser;
use crate::variant_formats::{IssLines, decode_solo_grid, detect_line};
use crate::{Alphabet, Candidates, Cell, Digit, Format, Grid, ParseVariantError, Shape, Variant};

/// Words that name a variant in the address of a site whose links hold only the clues.
const VARIANT_URL_WORDS: [&str; 7] =
    ["sudokux", "xsudoku", "jigsaw", "killer", "windoku", "diagonal", "hyper"];

/// The format and the record of the trimmed `text`, if it is in one of these formats.
pub(crate) fn parse_tagged(
    line_number: u64,
    text: &str,
    options: Options,
) -> Option<(Format, ReadResult)> {
    let text = text.trim_start_matches(is_space);
    if text.is_empty() || text.starts_with('#') {
        return None;
    }
    let parse_variant =
        |text, format| (format, convert_variant(line_number, Variant::parse_as(text, format)));
    if let Some(format) = detect_line(text) {
        return Some(parse_variant(text, format));
    }
    if options.format == Some(Format::Jigsaw) {
        return Some(parse_variant(text, Format::Jigsaw));
    }
    if let Some(url) = find_url(text) {
        return match detect_line(url) {
            Some(format) => Some(parse_variant(url, format)),
            None => Some((Format::Line, parse_url(line_number, url, options)?)),
        };
    }
    let hodoku = || Some((Format::Candidates, parse_hodoku(line_number, text)?));
    hodoku().or_else(|| Some((Format::Solo, parse_solo(line_number, text)?)))
}

/// Appends to `line` the lines of `input` that continue its ISS string.
pub(crate) fn read_iss_continuation(line: &mut String, input: &mut Input<'_>) {
    if !line.trim_start().starts_with('.') || detect_line(line.trim()) != Some(Format::Iss) {
        return;
    }
    let (mut next, mut iss_lines) = (String::new(), IssLines::default());
    iss_lines.push_line(line);
    if iss_lines.needs_lookahead() {
        input.peek_lines(&mut |_, next| iss_lines.peek_line(next));
    }
    while line.len() <= Variant::MAX_TEXT_BYTES {
        let (mut line_count, mut continues) = (0, false);
        input.peek_lines(&mut |_, next| {
            line_count += 1;
            continues = iss_lines.is_continuation(next);
            next.trim_start().starts_with('#')
        });
        if !continues {
            return;
        }
        (0..line_count).for_each(|_| _ = input.read_line(&mut next));
        iss_lines.push_line(&next);
        line.extend(["\n", next.trim()]);
    }
}

/// A classic record if the puzzle has no other rule, and otherwise the error that holds it.
pub(crate) fn convert_variant(
    line_number: u64,
    result: Result<Variant, ParseVariantError>,
) -> ReadResult {
    let variant = result.map_err(|error| match error.unsupported_rule() {
        Some(name) => ReadError::new(line_number, Problem::UnsupportedRule(name.to_owned())),
        None => ReadError::new(line_number, Problem::InvalidVariant(error)),
    })?;
    // Drawings and prose may state rules that the constraints lack.
    let metadata = variant.metadata();
    let is_one_phrase =
        |rules: &str| rules.len() < 40 && rules.to_lowercase().contains("rules apply");
    if !variant.is_classic()
        || metadata.has_cosmetics
        || !metadata.ruleset.as_deref().is_none_or(is_one_phrase)
    {
        return Err(ReadError::from_variant(VariantRecord::new(line_number, variant)));
    }
    let alphabet = get_default_alphabet(variant.givens().shape());
    Ok(match variant.has_candidate_restrictions() {
        true => Record::from_candidates(line_number, variant.to_candidates(), alphabet),
        false => Record::new(line_number, variant.givens().clone(), alphabet),
    })
}

pub(crate) fn get_default_alphabet(shape: Shape) -> Alphabet {
    if shape.side() > 9 { Alphabet::Decimal } else { Alphabet::FromOne }
}

/// The first address in `text`, unless a grid precedes it.
fn find_url(text: &str) -> Option<&str> {
    let start = ["https://", "http://", "www."].iter().find_map(|scheme| text.find(scheme));
    let is_host = |host: &str| {
        let is_label =
            |label: &str| label.len() > 1 && label.bytes().all(|b| b.is_ascii_lowercase());
        host.contains('.') && host.split('.').all(is_label)
    };
    let start = start.or_else(|| is_host(text.split_once('/')?.0).then_some(0))?;
    let url = text[start..].split([' ', '\t', '"', '<', '>', ')', ']']).next()?;
    let is_in_comment = text[..start].contains('#');
    (!is_in_comment && measure_grid(&text[..start]).is_none()).then_some(url)
}

/// Parses the path segment or parameter that is a grid. `None` if the address is no puzzle's.
fn parse_url(line_number: u64, url: &str, options: Options) -> Option<ReadResult> {
    let url = percent_decode_str(url).decode_utf8_lossy();
    let parts = || url.split(['/', '?', '&', '=', '#', ';', ',']);
    let is_grid = |part: &&str| measure_grid(part).is_some_and(|stats| stats.cell_count > 36);
    let is_small_grid = |part: &&str| matches!(part.len(), 16 | 36) && measure_grid(part).is_some();
    let mut grids: Vec<_> = parts().filter(is_grid).take(8).collect();
    if grids.is_empty() && url.contains("sudoku") {
        grids.extend(parts().find(is_small_grid));
    }
    let error = |problem| Some(Err(ReadError::new(line_number, problem)));
    if grids.is_empty() {
        let has_data = |part: &str| part.len() >= 32 && part.matches('-').count() < 4;
        let (name, remedy) =
            ("a link in an unknown encoding", "copy the puzzle's 81 cells instead");
        let is_puzzle = url.to_ascii_lowercase().contains("sudoku") && parts().any(has_data);
        return is_puzzle.then(|| error(Problem::UnsupportedFormat { name, remedy }))?;
    }
    let address =
        parts().filter(|part| !is_grid(part)).collect::<Vec<_>>().join("/").to_lowercase();
    if let Some(&word) = VARIANT_URL_WORDS.iter().find(|word| address.contains(*word)) {
        return error(Problem::UnsupportedRule(word.to_owned()));
    }
    let line = SampleLine::new(line_number, &grids.join(" "), options)?;
    let mut context = Context::new(Options { keeps_columns: false, ..options });
    let mut results = LineParser::default().parse(&mut context, &line).into_iter();
    let first = results.next()?;
    // Further grids in an address must be the solution or a later position.
    if let Ok(puzzle) = &first
        && !results.all(|other| other.is_ok_and(|other| other.extends(puzzle)))
    {
        return error(Problem::SecondPuzzle);
    }
    Some(first)
}

/// Parses `:technique:digits:grid:deleted candidates:…`, where `+` marks a placed digit and a
/// deleted candidate is its digit, row and column.
fn parse_hodoku(line_number: u64, text: &str) -> Option<ReadResult> {
    let mut fields = text.strip_prefix(':')?.split(':');
    let (technique, _, cells) = (fields.next()?, fields.next()?, fields.next()?);
    if !technique.get(..4)?.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let error = |message| {
        ReadError::new(line_number, Problem::Syntax { format: "HoDoKu library line", message })
    };
    let mut parse = || {
        let cells = cells.replace('+', "");
        let grid = cells.as_bytes().try_into().ok().and_then(parse_9x9);
        let grid = grid.ok_or_else(|| {
            error(format!("the grid must be 81 digits or dots, got {:?}", truncate_text(&cells)))
        })?;
        let deletions = fields.next().unwrap_or_default();
        if deletions.trim().is_empty() {
            return Ok(Record::new(line_number, grid, Alphabet::FromOne));
        }
        let mut candidates = Candidates::from_grid(&grid);
        for deletion in deletions.split_whitespace() {
            let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] =
                deletion.as_bytes()
            else {
                let deletion = truncate_text(deletion);
                return Err(error(format!(
                    "a deleted candidate must be three digits, got {deletion:?}"
                )));
            };
            let cell = Cell::new((row - b'1').into(), (column - b'1').into());
            if let Some(digit) = Digit::new(digit - b'0').filter(|_| grid.get(cell).is_none()) {
                candidates.remove(cell, digit);
            }
        }
        Ok(Record::from_candidates(line_number, candidates, Alphabet::FromOne))
    };
    Some(parse())
}

/// Parses a classic id of Simon Tatham's Solo, such as `3x3:1e9c4…`.
fn parse_solo(line_number: u64, text: &str) -> Option<ReadResult> {
    let separator = text.bytes().take(16).position(|byte| matches!(byte, b':' | b'#'))?;
    let (parameters, description) = (&text[..separator], text[separator + 1..].split(' ').next()?);
    let (rows, rest) = parameters.split_once('x')?;
    let columns = rest.split(|symbol: char| symbol.is_ascii_lowercase()).next()?;
    let shape = Shape::new(rows.parse().ok()?, columns.parse().ok()?).ok()?;
    let is_seed = text.as_bytes()[separator] == b'#';
    let is_run_length = |symbol: char| symbol.is_ascii_lowercase() || symbol == '_';
    if is_seed && description.starts_with(char::is_numeric) {
        let (name, remedy) = ("a Solo random seed", "use the game id, which has a `:`");
        return Some(Err(ReadError::new(line_number, Problem::UnsupportedFormat { name, remedy })));
    }
    if is_seed || !description.contains(is_run_length) || !description.contains(char::is_numeric) {
        return None;
    }
    let parse = || {
        let message = |message| Problem::Syntax { format: "Solo id", message };
        let values =
            decode_solo_grid(description, shape.side()).map_err(Problem::InvalidVariant)?;
        let values: Vec<_> =
            values.iter().map(|&value| value.try_into().unwrap_or(u8::MAX)).collect();
        Grid::from_values(shape, &values).map_err(|cause| message(cause.to_string()))
    };
    let record = |grid| Record::new(line_number, grid, get_default_alphabet(shape));
    Some(parse().map(record).map_err(|problem| ReadError::new(line_number, problem)))
}
