//! Rewrites the dialects of a row into plain cells, so that one strict parser reads them all.
//!
//! | Dialect | Input | Output |
//! |---|---|---|
//! | Assignment | `row = [5, 3, 0]` | `      [5, 3, 0]` |
//! | Floats and nulls | `5.0 nan 3.` | `5   .   3 ` |
//! | Forum markers, `.sdx` | `*45 12-3 u8` | `45  123  8 ` |
//! | Spaces as blanks | `\| 8     \|` | `\| 8 _ _ \|` |
//!
//! Each cell keeps its column, so error positions refer to the original line.

use std::borrow::Cow;

use super::tokenizer::{get_offset, is_blank_mark, is_separator, is_small_cell, strip_comment};

/// `line` with its dialect rewritten. A `#` comment stays.
pub(crate) fn normalize_line(line: &str) -> Cow<'_, str> {
    if let Some(text) = remove_markers(line) {
        return text.into();
    }
    let mut line = Cow::from(line);
    for rewrite in [remove_assignment, rewrite_numbers, fill_framed_spaces] {
        let content = strip_comment(&line);
        if let Some(text) = rewrite(content) {
            line = (text + &line[content.len()..]).into();
        }
    }
    line
}

/// The plain form of a whole number printed as a float, or `.` for a null.
pub(crate) fn normalize_number(token: &str) -> Option<String> {
    const NULLS: [&str; 9] =
        ["null", "none", "nan", "nil", "na", "<na>", "np.nan", "undefined", "nothing"];
    if NULLS.iter().any(|null| token.eq_ignore_ascii_case(null)) {
        return Some(".".to_owned());
    }
    let (whole, _) = token.split_once(['.', 'e', 'E']).filter(|_| token.contains(['.', '+']))?;
    let value = token.parse::<f64>().ok().filter(|_| whole.parse::<i16>().is_ok())?;
    let text = (value as i16).to_string();
    (value.fract() == 0.0 && text.len() <= token.len()).then_some(text)
}

/// Replaces each slice of `line` by a text that is no longer, padded with spaces.
fn replace_slices(line: &str, replacements: &[(&str, String)]) -> String {
    let (mut output, mut end) = (String::with_capacity(line.len()), 0);
    for (slice, text) in replacements {
        let start = get_offset(line, slice);
        output += &line[end..start];
        output += text;
        output.extend(slice.chars().skip(text.chars().count()).map(|_| ' '));
        end = start + slice.len();
    }
    output + &line[end..]
}

/// `line` with everything outside its slice `part` replaced by spaces.
pub(crate) fn isolate_slice(line: &str, part: &str) -> String {
    " ".repeat(line[..get_offset(line, part)].chars().count()) + part
}

/// Removes the code around a flat list, as in `board = np.array([5, 3, 0])`.
fn remove_assignment(line: &str) -> Option<String> {
    let (start, end) = (line.rfind(['[', '{'])?, line.rfind([']', '}'])?);
    let (prefix, list) = (&line[..start], line.get(start..=end)?);
    let is_code = prefix.trim_end().ends_with(['=', '(', '!'])
        && prefix.matches(is_small_cell).count() < 12
        && line[end..].matches(is_small_cell).count() < 12
        && list.matches([',', ' ']).count() >= 3;
    is_code.then(|| isolate_slice(line, list))
}

fn rewrite_numbers(line: &str) -> Option<String> {
    let has_candidate =
        |pair: &[u8]| matches!(pair, [b'0'..=b'9', b'.'] | [b'e' | b'E', b'+'] | [b'n' | b'N', _]);
    if !line.as_bytes().windows(2).any(has_candidate) {
        return None;
    }
    let tokens = line.split(|c| c != '+' && is_separator(c)).filter(|token| !token.is_empty());
    let (mut replacements, mut integer_count) = (Vec::new(), 0);
    for token in tokens {
        match normalize_number(token) {
            Some(text) => replacements.push((token, text)),
            None if token.parse::<i16>().is_ok() => integer_count += 1,
            None => return None,
        }
    }
    let token_count = replacements.len() + integer_count;
    let has_fields = line.matches([',', ';', '\t']).count() >= 3;
    // `4. 5. 16 2.` is a packed row with boxes two cells wide.
    let may_be_packed = replacements.iter().all(|(token, _)| token.ends_with('.'))
        && !has_fields
        && !line.contains('[')
        && (integer_count > 0 || token_count < 9 && !line.contains("0."));
    (!replacements.is_empty() && (token_count >= 4 || has_fields) && !may_be_packed)
        .then(|| replace_slices(line, &replacements))
}

/// Removes the markers from a row of nine cells: those that forum posts put on pencil marks, and
/// the `u` with which `.sdx` files mark a player's digit. No candidate is removed.
fn remove_markers(line: &str) -> Option<String> {
    let is_boundary = |c: char| c.is_whitespace() || matches!(c, '|' | ':' | '│' | '║' | '┃');
    let is_digit = |c: &char| matches!(c, '1'..='9');
    let is_marker = |c: char| c.is_ascii_alphabetic() || "*-+#^@%$&~'`!<>=()[]{}/_".contains(c);
    let is_framed = line.contains(['|', '│', '║', '┃']);
    let mut replacements = Vec::new();
    for word in line.split(is_boundary).filter(|word| !word.is_empty()) {
        let markers = || word.chars().filter(|c| !is_digit(c));
        let marker_count = markers().count();
        let is_marked_cell = marker_count < word.len().min(5)
            && markers().all(|c| is_marker(c) && (is_framed || matches!(c, 'u' | '*' | '-')));
        if !is_marked_cell || replacements.len() == 9 {
            return None;
        }
        replacements.push((word, word.chars().filter(is_digit).collect::<String>()));
    }
    let has_pencil_marks = replacements.iter().any(|(_, digits)| digits.len() > 1);
    let is_marked = |(word, digits): &(&str, String)| word.len() > digits.len();
    // Nine rows of nine characters are a whole grid, and `-1` among numbers is a blank.
    let is_row = replacements.len() == 9
        && !line.starts_with('#')
        && replacements.iter().any(is_marked)
        && replacements.iter().any(|(word, _)| word.len() != 9)
        && (has_pencil_marks || replacements.iter().all(|(word, _)| *word != "-1"));
    is_row.then(|| replace_slices(line, &replacements))
}

/// Completes a row that has bars only between its three boxes. The middle box gives the width.
fn add_outer_bars(line: &str) -> Option<String> {
    let (left, rest) = line.split_once('|')?;
    let (middle, right) = rest.split_once('|').filter(|(_, right)| !right.contains('|'))?;
    let (width, right) = (middle.len(), right.trim_end());
    // Trailing spaces may have been trimmed, but a row that lacks only its last cell is truncated.
    let is_truncated = line.matches(char::is_alphanumeric).count() == 8 && right.len() + 1 < width;
    let fits = width == 7 && (6..=7).contains(&left.len()) && right.len() <= width;
    (fits && !is_truncated && !line.contains(['x', 'X']))
        .then(|| format!("|{left:>width$}|{middle}|{right:width$}|"))
}

/// Writes `_` in each empty cell of a framed row. The frame fixes the columns of the cells.
fn fill_framed_spaces(line: &str) -> Option<String> {
    let is_bar = |c: char| matches!(c, '|' | '¦' | '│' | '║' | '┃' | '╎' | '┆' | '┊');
    if let Some(framed) = add_outer_bars(line) {
        return fill_framed_spaces(&framed);
    }
    let inner = line.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?;
    let is_cell = |c: char| c == ' ' || c.is_ascii_alphanumeric() || is_bar(c) || c == ':';
    if inner.contains(is_blank_mark) || !inner.chars().all(is_cell) {
        return None;
    }
    let segments = inner.split(|c| is_bar(c) || c == ':').filter(|segment| !segment.is_empty());
    let segments: Vec<_> = segments.collect();
    let is_empty = |segment: &&str| segment.trim().is_empty();
    if segments.len() >= 4 && segments.iter().all(|segment| !segment.trim().contains(' ')) {
        let width = segments.iter().map(|segment| segment.len()).max()?;
        if width < 2 * segments.len() - 1 && (width != segments.len() || width > 6) {
            // A bar stands between every two cells.
            let empty = segments.into_iter().filter(is_empty);
            let replacements: Vec<_> = empty.map(|segment| (segment, "_".to_owned())).collect();
            return (!replacements.is_empty()).then(|| replace_slices(line, &replacements));
        }
    }

    let width = segments.first()?.len();
    if segments.len() < 2 || segments.iter().any(|segment| segment.len() != width) {
        return None;
    }
    let count_words = |segment: &&str| segment.split_whitespace().count();
    if segments.iter().all(|segment| count_words(segment) == segments.len().min(width / 2).max(2)) {
        // No cell is missing.
        return None;
    }
    // The first column, the stride, and the number of cells in a box that they give.
    let geometries = [(1, 2, width / 2), (0, 2, width / 2 + 1), (0, 1, width), (1, 3, width / 3)];
    let fits = |&(first, stride, count): &(usize, usize, usize)| {
        let is_cell_column = |index: usize| index % stride == first;
        let is_aligned = |segment: &&str| {
            segment.bytes().enumerate().all(|(index, byte)| byte == b' ' || is_cell_column(index))
        };
        count.abs_diff(segments.len()) <= 1
            && count > 1
            && (stride > 1 || count <= 4)
            && (if stride == 2 { width % 2 == 1 } else { width == stride * count })
            && segments.iter().all(is_aligned)
    };
    let geometries = geometries.into_iter().filter(fits);
    let (first, stride, _) =
        geometries.min_by_key(|&(.., count)| count.abs_diff(segments.len()))?;
    let fill = |segment: &str| -> String {
        let symbols = segment.char_indices();
        symbols
            .map(|(index, c)| if c == ' ' && index % stride == first { '_' } else { c })
            .collect()
    };
    let replacements: Vec<_> = segments.iter().map(|&segment| (segment, fill(segment))).collect();
    // Beside `0` as a blank, a space is a missing cell.
    (!inner.contains('0')).then(|| replace_slices(line, &replacements))
}
