//! A cursor over the fields of an ISS string.

use crate::Cell;
use crate::variant_formats::error::{ParseVariantError, Result, excerpt};

/// The value less 1 of each base-17 coordinate character, and 255 for any other byte.
static COORDINATES: [u8; 256] = {
    let (mut table, mut index) = ([u8::MAX; 256], 0);
    while index < 16 {
        let character = b"123456789abcdefg"[index];
        table[character as usize] = index as u8;
        table[character.to_ascii_uppercase() as usize] = index as u8;
        index += 1;
    }
    table
};

/// Reads a cell such as `R1C1` or `RaCg`.
#[inline]
pub(super) fn parse_cell(text: &[u8]) -> Option<Cell> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = text else { return None };
    let [row, column] = [row, column].map(|byte| usize::from(COORDINATES[usize::from(byte)]));
    (row | column < 16).then(|| Cell::new(row, column))
}

/// Reads a decimal integer, which may be negative.
#[inline]
pub(super) fn parse_integer<T: TryFrom<i64>>(text: &[u8]) -> Option<T> {
    let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
    let is_valid = (1..=18).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    let append = |value: i64, digit: &u8| 10 * value + i64::from(digit - b'0');
    is_valid.then(|| sign * digits.iter().fold(0, append))?.try_into().ok()
}

#[derive(Clone)]
pub(super) struct Fields<'a> {
    text: &'a [u8],
    /// The index of the `.` that starts the current item.
    item_start: usize,
    /// The index of the next separator, or the length of `text`.
    position: usize,
    /// The rows and columns by which `Replicate` shifts every cell.
    pub(super) shift: (isize, isize),
}

impl<'a> Fields<'a> {
    /// `text` must be empty or start with `.`.
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, item_start: 0, position: 0, shift: (0, 0) }
    }

    pub(super) fn offset(&self) -> usize {
        self.position
    }

    /// Moves to the next item, and returns its type. The current item must have no field left.
    pub(super) fn next_item(&mut self) -> Result<Option<&'a [u8]>> {
        while let Some(field) = self.next() {
            if !field.is_empty() {
                return Err(self.error("no further field", field));
            }
        }
        self.item_start = self.position;
        Ok((self.position < self.text.len()).then(|| self.take_field()))
    }

    /// Skips the separator at `position`, and returns the text up to the next one.
    #[inline]
    fn take_field(&mut self) -> &'a [u8] {
        let rest = &self.text[self.position + 1..];
        let length = rest.iter().position(|&byte| byte == b'~' || byte == b'.');
        let field = &rest[..length.unwrap_or(rest.len())];
        self.position += 1 + field.len();
        field
    }

    #[cold]
    pub(super) fn error(&self, expected: &'static str, found: &[u8]) -> ParseVariantError {
        let rest = self.text.get(self.item_start + 1..).unwrap_or_default();
        let item = rest.split(|&byte| byte == b'.').next().unwrap_or_default();
        ParseVariantError::syntax(format!("ISS item \".{}\"", excerpt(item)), expected, found)
    }

    /// Reads the next field, or an empty one at the end of the item, with `parse`.
    pub(super) fn read<T>(
        &mut self,
        expected: &'static str,
        parse: impl FnOnce(&'a [u8]) -> Option<T>,
    ) -> Result<T> {
        let field = self.next().unwrap_or_default();
        parse(field).ok_or_else(|| self.error(expected, field))
    }

    pub(super) fn read_u8(&mut self) -> Result<u8> {
        self.read("an integer in 0..=255", parse_integer)
    }

    /// Reads a field that is empty, missing or an integer.
    pub(super) fn read_optional_u16(&mut self) -> Result<Option<u16>> {
        self.read("an integer in 0..=65535", |field| match field {
            [] => Some(None),
            _ => parse_integer(field).map(Some),
        })
    }

    pub(super) fn read_u16(&mut self) -> Result<u16> {
        self.read("an integer in 0..=65535", parse_integer)
    }

    pub(super) fn read_cell(&mut self) -> Result<Cell> {
        self.next_cell().ok_or_else(|| self.cell_error())
    }

    /// Reads all remaining fields of the item as cells.
    pub(super) fn read_cells(&mut self) -> Result<Vec<Cell>> {
        let cells = self.read_cell_run();
        if self.has_field() { Err(self.cell_error()) } else { Ok(cells) }
    }

    /// Reads fields as long as they are cells.
    pub(super) fn read_cell_run(&mut self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(12);
        while let Some(cell) = self.next_cell() {
            cells.push(cell);
        }
        cells
    }

    /// Reads runs of cells separated by `-` fields.
    pub(super) fn read_segments(&mut self) -> Vec<Vec<Cell>> {
        let mut segments = vec![self.read_cell_run()];
        while self.clone().next() == Some(b"-") {
            self.next();
            segments.push(self.read_cell_run());
        }
        segments
    }

    /// Reads the next field if it is a cell.
    #[inline]
    pub(super) fn next_cell(&mut self) -> Option<Cell> {
        match &self.text[self.position..] {
            &[b'~', a, b, c, d] | &[b'~', a, b, c, d, b'~' | b'.', ..] => {
                let cell = self.shift_cell(parse_cell(&[a, b, c, d])?);
                self.position += 5;
                Some(cell)
            }
            _ => None,
        }
    }

    /// A cell that is shifted past the top or left edge wraps around to outside every grid.
    #[inline]
    pub(super) fn shift_cell(&self, cell: Cell) -> Cell {
        let row = cell.row().wrapping_add_signed(self.shift.0);
        Cell::new(row, cell.column().wrapping_add_signed(self.shift.1))
    }

    #[inline]
    pub(super) fn has_field(&self) -> bool {
        self.text.get(self.position) == Some(&b'~')
    }

    #[cold]
    pub(super) fn cell_error(&self) -> ParseVariantError {
        self.error("a cell such as R1C1", self.clone().next().unwrap_or_default())
    }
}

/// The remaining fields of the current item.
impl<'a> Iterator for Fields<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.has_field().then(|| self.take_field())
    }
}
