//! Cubes whose stickers span several lines.
//!
//! A row of stickers such as `R U F` is also a scramble, so lines without primes or counts are
//! buffered. Those that form a cube are one record. The rest are an error if they have the shape of
//! sticker rows, and otherwise go to the parser of single lines.

use super::line::Line;
use super::record::{RecordError, Records};
use super::text::TextParser;
use crate::cube::detection::{NEAR_FACELET_COUNT, is_sticker_separator};
use crate::cube::geometry::FACELET_COUNT;
use crate::cube::notation::PRIMES;
use crate::cube::{Cube, CubeError, Face};

/// The stickers in each row of a net.
const NET_WIDTHS: [usize; 9] = [3, 3, 3, 12, 12, 12, 3, 3, 3];
/// The row widths of the usual layouts.
const ROW_WIDTHS: [usize; 6] = [3, 6, 9, 12, 18, 27];
/// A cube's rows, face headings and comments.
const MAX_BLOCK_LINES: usize = 64;

/// A buffered line. Titles and comments have no stickers.
struct Row<'a> {
    line: Line<'a>,
    stickers: Vec<char>,
}

impl Row<'_> {
    /// The face that the row labels. A letter on a line of its own is a heading.
    fn get_face(&self) -> Option<Face> {
        match self.stickers[..] {
            [letter] => Face::from_letter(letter),
            _ => self.line.face,
        }
    }

    /// The column of each sticker.
    fn list_columns(&self) -> impl Iterator<Item = usize> {
        let symbols = (self.line.get_indent()..).zip(self.line.content.chars());
        symbols.filter(|&(_, symbol)| !is_sticker_separator(symbol)).map(|(column, _)| column)
    }
}

#[derive(Default)]
pub(super) struct StickerParser<'a> {
    rows: Vec<Row<'a>>,
    text_parser: TextParser,
}

impl<'a> StickerParser<'a> {
    pub(super) fn push_line(&mut self, line: Line<'a>, records: &mut Records) {
        match extract_stickers(line.content) {
            Some(stickers) => self.rows.push(Row { line, stickers }),
            None if !self.rows.is_empty() && line.is_title() => {
                self.rows.push(Row { line, stickers: Vec::new() });
            }
            None => {
                self.flush_rows(records);
                self.text_parser.push_line(&line, records);
            }
        }
    }

    /// Ends the current record, at the end of free text.
    pub(super) fn finish(&mut self, records: &mut Records) {
        self.flush_rows(records);
        self.text_parser.finish(records);
    }

    fn flush_rows(&mut self, records: &mut Records) {
        let rows = std::mem::take(&mut self.rows);
        let (mut unread, mut start) = (0, 0);
        while start < rows.len() {
            let block = parse_block(&rows[start..]).filter(|(_, cube)| has_cube_colours(cube));
            let Some((row_count, cube)) = block else {
                start += 1;
                continue;
            };
            let touches_block =
                rows[start].line.is_contiguous || (unread > 0 && rows[unread].line.is_contiguous);
            self.flush_remainder(&rows[unread..start], touches_block, records);
            self.text_parser.finish(records);
            records.push(rows[start].line.number, cube);
            start += row_count;
            unread = start;
        }
        let touches_block =
            unread > 0 && rows.get(unread).is_some_and(|row| row.line.is_contiguous);
        self.flush_remainder(&rows[unread..], touches_block, records);
    }

    /// Handles `rows` that contain no cube.
    fn flush_remainder(&mut self, mut rows: &[Row], touches_block: bool, records: &mut Records) {
        if has_sticker_shape(rows, touches_block) {
            self.text_parser.finish(records);
            while let Some(start) = rows.iter().position(|row| row.stickers.len() > 1) {
                let (row_count, cube) = parse_block(&rows[start..]).unwrap_or_else(|| {
                    let sticker_count = rows.iter().map(|row| row.stickers.len()).sum();
                    let last =
                        rows.iter().rposition(|row| !row.stickers.is_empty()).unwrap_or(start);
                    let last_line = rows[last].line.number;
                    (last + 1 - start, Err(RecordError::StickerLayout { last_line, sticker_count }))
                });
                records.push(rows[start].line.number, cube);
                rows = &rows[start + row_count..];
            }
        }
        rows.iter().for_each(|row| self.text_parser.push_line(&row.line, records));
    }
}

/// The symbols of `content`, if it could be part of a cube's stickers, even with a typing error.
pub(super) fn extract_stickers(content: &str) -> Option<Vec<char>> {
    let symbols = content.chars().filter(|&symbol| !is_sticker_separator(symbol));
    let is_commutator = content.contains('[') && content.matches(',').count() == 1;
    if is_commutator || symbols.clone().any(|c| PRIMES.contains(&c) || "():.".contains(c)) {
        return None;
    }
    let stickers: Vec<char> = symbols.take(*NEAR_FACELET_COUNT.start()).collect();
    let classes = [char::is_uppercase, char::is_lowercase, char::is_numeric];
    let class_count = classes.iter().filter(|&is_in| stickers.iter().any(|&c| is_in(c))).count();
    if class_count > 1 || NEAR_FACELET_COUNT.contains(&stickers.len()) {
        return None;
    }
    let is_colour = |c: &&char| "URFDLBWYGOurfdlbwygo0123456".contains(**c);
    let has_colours = 3 * stickers.iter().filter(is_colour).count() >= 2 * stickers.len();
    let distinct_count =
        (0..stickers.len()).filter(|&i| !stickers[..i].contains(&stickers[i])).count();
    (has_colours || (stickers.len().is_multiple_of(3) && distinct_count <= 6)).then_some(stickers)
}

/// Whether `rows` are more plausibly a damaged cube than scrambles without any prime or count.
fn has_sticker_shape(rows: &[Row], touches_block: bool) -> bool {
    let widths = rows.iter().map(|row| row.stickers.len()).filter(|&width| width > 1);
    let regular = widths.clone().filter(|width| ROW_WIDTHS.contains(width));
    let is_regular = regular.clone().count() >= (2 * widths.clone().count()).div_ceil(3).max(1);
    let is_large = regular.clone().sum::<usize>() >= FACELET_COUNT / 2
        || regular.filter(|&width| width >= 9).count() > 1;
    let is_wrapped = NEAR_FACELET_COUNT.contains(&widths.clone().sum())
        && widths.max() >= Some(FACELET_COUNT / 2);
    is_wrapped
        || (is_regular && (is_large || touches_block))
        || rows.iter().any(|row| row.line.face.is_some() && row.stickers.len() > 1)
}

/// Whether the stickers have six colours nine times each, which scrambles do not have by chance.
fn has_cube_colours(cube: &Result<Cube, RecordError>) -> bool {
    use CubeError::{ColourCount, Length, RepeatedCentre, UnknownColour};
    !matches!(
        cube,
        Err(RecordError::Cube(
            Length(_) | RepeatedCentre(_) | UnknownColour { .. } | ColourCount { .. }
        ))
    )
}

/// Parses the leading rows if they have exactly 54 stickers, and returns their number.
fn parse_block(rows: &[Row]) -> Option<(usize, Result<Cube, RecordError>)> {
    let is_labelled = rows[0].get_face().is_some();
    if !is_labelled && rows[0].stickers.is_empty() {
        return None;
    }
    let (mut faces, mut face, mut sticker_count) = (<[String; 6]>::default(), Face::U, 0);
    for (index, row) in rows.iter().enumerate().take(MAX_BLOCK_LINES) {
        let label = row.get_face();
        if label.is_some() && !is_labelled {
            return None;
        }
        face = label.unwrap_or(face);
        if row.stickers.len() > 1 {
            faces[face as usize].extend(&row.stickers);
            sticker_count += row.stickers.len();
        }
        if sticker_count < FACELET_COUNT {
            continue;
        }
        if sticker_count > FACELET_COUNT
            || is_labelled && faces.iter().any(|f| f.chars().count() != 9)
        {
            return None;
        }
        let block: Vec<&Row> = rows[..=index].iter().filter(|row| row.stickers.len() > 1).collect();
        let cube = if block.iter().map(|row| row.stickers.len()).eq(NET_WIDTHS) {
            parse_net(&block)
        } else {
            Cube::from_facelets(&faces.concat()).map_err(RecordError::from)
        };
        return Some((index + 1, cube));
    }
    None
}

/// Parses the nine rows of a net. F is the face of the middle band that is below U.
fn parse_net(rows: &[&Row]) -> Result<Cube, RecordError> {
    let parse_with_front = |front: usize| {
        let faces = [(0, 0), (3, front + 1), (3, front), (6, 0), (3, front + 3), (3, front + 2)];
        let stickers = faces.into_iter().flat_map(|(first_row, band_index)| {
            rows[first_row..][..3]
                .iter()
                .flat_map(move |row| &row.stickers[band_index % 4 * 3..][..3])
        });
        Cube::from_facelets(&stickers.collect::<String>())
    };
    // A pasted net may have lost the indentation of its first line, so use the second.
    let top_column = rows[1].list_columns().next().unwrap_or(0);
    let band_columns = rows[4].list_columns().step_by(3).enumerate();
    let front =
        band_columns.min_by_key(|(_, column)| column.abs_diff(top_column)).map_or(1, |f| f.0);
    // Without indentation, or with tabs, the standard L F R B is a second candidate.
    match (parse_with_front(front), parse_with_front(1)) {
        (Ok(aligned), Ok(standard)) if aligned != standard && front == 0 => {
            Err(RecordError::AmbiguousNet)
        }
        (Err(_), standard) if front == 0 => Ok(standard?),
        (aligned, _) => Ok(aligned?),
    }
}
