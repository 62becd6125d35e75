//! Escaping of text against spreadsheet formulas and whitespace trimming.

pub(super) const ESCAPE: char = '\'';

/// Whether `text` is written with an [`ESCAPE`] prefix. Leading apostrophes do not change the
/// result, so text that already looks escaped is escaped again and [`unescape_field`] is exact.
pub(super) fn needs_escape(text: &str) -> bool {
    let text = text.trim_start_matches(ESCAPE);
    let is_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    is_formula || text.starts_with(is_padding) || text.ends_with(is_padding)
}

/// The text of a raw `field`: unescaped if it is escaped, and otherwise trimmed.
pub(super) fn unescape_field(field: &str) -> &str {
    match field.strip_prefix(ESCAPE) {
        Some(text) if needs_escape(text) => text,
        _ => field.trim_matches(is_padding),
    }
}

/// Whitespace, or the byte order mark that concatenating files leaves at the start of a line.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}
