//! Cells to bytes, and bytes to the layout of a line or a block.

use std::io::Write;

use crate::read::NO_CANDIDATES;
use crate::{Alphabet, Candidates, DigitSet, Grid, Shape};

/// The decimal text of each value, padded with spaces, and its length.
const NUMBERS: [([u8; 4], u8); 256] = {
    let (mut numbers, mut value) = ([([b' '; 4], 0); 256], 0);
    while value < 256 {
        let digits = [value / 100, value / 10 % 10, value % 10];
        let length = 1 + (value >= 10) as usize + (value >= 100) as usize;
        let mut index = 0;
        while index < length {
            numbers[value].0[index] = b'0' + digits[3 - length + index] as u8;
            index += 1;
        }
        numbers[value].1 = length as u8;
        value += 1;
    }
    numbers
};

impl Grid {
    /// Appends the grid as one CSV field that needs no quotes: digits with `.` for a blank up to
    /// side 9, and above that, numbers separated by spaces with `0` for a blank.
    #[inline]
    pub fn write_field(&self, output: &mut Vec<u8>) {
        let symbol = |value: u8| if value == 0 { b'.' } else { b'0' + value };
        if let Some(values) = self.as_nine() {
            let mut text = [0; 81];
            text.iter_mut().zip(values).for_each(|(text, &value)| *text = symbol(value));
            output.extend_from_slice(&text);
        } else if self.shape().side() <= 9 {
            output.extend(self.values().iter().map(|&value| symbol(value)));
        } else {
            for &value in self.values() {
                let (text, length) = NUMBERS[usize::from(value)];
                let end = output.len() + usize::from(length) + 1;
                output.extend_from_slice(&text);
                output.truncate(end);
            }
            output.pop();
        }
    }
}

pub(super) fn has_default_boxes(shape: Shape) -> bool {
    Shape::from_side(shape.side()).unwrap_or(shape) == shape
}

/// The name that `Shape::from_str` reads.
pub(crate) fn format_boxes(shape: Shape) -> String {
    format!("{}x{}", shape.box_rows(), shape.box_columns())
}

impl Shape {
    /// The boxes as a `boxes` column of CSV gives them, if a reader would not assume them.
    ///
    /// ```
    /// use sudoku_core::Shape;
    ///
    /// assert_eq!(Shape::new(3, 2)?.unusual_boxes().as_deref(), Some("3x2"));
    /// assert_eq!(Shape::new(2, 3)?.unusual_boxes(), None);
    /// # Ok::<(), sudoku_core::ShapeError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn unusual_boxes(self) -> Option<String> {
        (self != Self::NINE && !has_default_boxes(self)).then(|| format_boxes(self))
    }
}

/// A grid's field, and its boxes if a reader would not assume them.
pub(crate) fn format_line(grid: &Grid) -> Vec<u8> {
    let mut line = Vec::new();
    grid.write_field(&mut line);
    if !has_default_boxes(grid.shape()) {
        line.extend(format!(" # boxes {}", format_boxes(grid.shape())).bytes());
    }
    line
}

/// The text of each cell of a grid.
pub(super) struct CellTexts {
    shape: Shape,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl CellTexts {
    pub(super) fn from_grid(grid: &Grid, alphabet: Alphabet, blank: u8) -> Self {
        Self::new(grid.shape(), grid.values(), |&value, output| match value {
            0 => output.push(blank),
            _ => append_digit(value, alphabet, output),
        })
    }

    pub(super) fn from_candidates(candidates: &Candidates, alphabet: Alphabet) -> Self {
        let needs_slashes = alphabet == Alphabet::Decimal && candidates.shape().side() > 9;
        Self::new(candidates.shape(), candidates.sets(), |set: &DigitSet, output| {
            if set.is_empty() {
                output.extend(NO_CANDIDATES.bytes());
            }
            for (index, digit) in set.iter().enumerate() {
                output.extend((needs_slashes && index > 0).then_some(b'/'));
                append_digit(digit.get(), alphabet, output);
            }
        })
    }

    fn new<T>(shape: Shape, cells: &[T], push: impl Fn(&T, &mut Vec<u8>)) -> Self {
        let (mut bytes, mut ends) = (Vec::with_capacity(cells.len()), vec![0]);
        ends.extend(cells.iter().map(|cell| {
            push(cell, &mut bytes);
            bytes.len()
        }));
        Self { shape, bytes, ends }
    }

    fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.ends[index]..self.ends[index + 1]]
    }

    /// Appends the cells, `row_length` to a line, each padded on the left to `width`.
    pub(super) fn append_lines(
        &self,
        row_length: usize,
        separator: &str,
        width: usize,
        output: &mut Vec<u8>,
    ) {
        for index in 0..self.shape.cell_count() {
            let text = self.get(index);
            output.resize(output.len() + width.saturating_sub(text.len()), b' ');
            output.extend(text);
            output.extend(if (index + 1) % row_length == 0 { "\n" } else { separator }.bytes());
        }
    }

    /// Appends the rows inside a frame. Numbers line up on the right, pencil marks on the left.
    pub(super) fn append_framed(&self, pad_left: bool, output: &mut Vec<u8>) {
        let (shape, side) = (self.shape, self.shape.side());
        let get_max_width = |cells: &mut dyn Iterator<Item = usize>| {
            cells.map(|index| self.get(index).len()).max().unwrap_or(1)
        };
        let widths: Vec<usize> = if pad_left {
            vec![get_max_width(&mut (0..shape.cell_count())); side]
        } else {
            (0..side)
                .map(|column| get_max_width(&mut (column..side * side).step_by(side)))
                .collect()
        };
        let mut rule = vec![b'+'];
        for stack in widths.chunks(shape.box_columns()) {
            rule.resize(rule.len() + stack.iter().sum::<usize>() + stack.len() + 1, b'-');
            rule.push(b'+');
        }
        rule.push(b'\n');

        output.extend(&rule);
        for row in 0..side {
            output.push(b'|');
            for (column, width) in widths.iter().enumerate() {
                let text = self.get(row * side + column);
                let padding = width - text.len();
                output.resize(output.len() + 1 + if pad_left { padding } else { 0 }, b' ');
                output.extend(text);
                output.resize(output.len() + if pad_left { 0 } else { padding }, b' ');
                if (column + 1) % shape.box_columns() == 0 {
                    output.extend(b" |");
                }
            }
            output.push(b'\n');
            if (row + 1) % shape.box_rows() == 0 {
                output.extend(&rule);
            }
        }
    }
}

fn append_digit(value: u8, alphabet: Alphabet, output: &mut Vec<u8>) {
    match alphabet.symbols().get(usize::from(value) - 1) {
        Some(&symbol) => output.push(symbol),
        None => {
            let (text, length) = NUMBERS[usize::from(value)];
            output.extend(&text[..length.into()]);
        }
    }
}

/// Appends the 729 characters of a 9×9 grid's candidates.
pub(super) fn append_slots(candidates: &Candidates, output: &mut Vec<u8>) {
    for set in candidates.sets() {
        let slot =
            |digit: crate::Digit| if set.contains(digit) { b'0' + digit.get() } else { b'.' };
        output.extend(Shape::NINE.digits().iter().map(slot));
    }
}

/// Appends formatted text.
pub(super) fn append(output: &mut Vec<u8>, text: std::fmt::Arguments<'_>) {
    output.write_fmt(text).expect("a Vec takes every write");
}
