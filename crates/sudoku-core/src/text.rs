//! `FromStr` and `Display`, as wrappers around the reader and the writer.

use std::fmt;
use std::str::FromStr;

use crate::read::{parse_9x9, parse_numbers};
use crate::write::format_line;
use crate::{Candidates, Format, Grid, ReadError, Reader, Shape, UnknownName};

/// Reads one puzzle in any form that [`Reader`] takes. Of pencil marks it keeps the filled cells.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let bytes = text.trim_ascii().as_bytes();
        let parse_large = || {
            let cell_count = bytes.iter().filter(|&&byte| byte == b' ').count() + 1;
            // At side 10 the digits may be 0 to 9, which needs detection.
            let shape =
                Shape::from_side(cell_count.isqrt()).ok().filter(|shape| shape.side() > 10)?;
            let grid = parse_numbers(bytes, shape)?;
            // A full grid that clashes may be of other boxes, which the reader looks for.
            (!grid.is_full() || grid.validate().is_ok()).then_some(grid)
        };
        match bytes.try_into().ok().and_then(parse_9x9).or_else(parse_large) {
            Some(grid) => Ok(grid),
            None => Ok(Reader::new(text.as_bytes()).without_columns().single()?.into_grid()),
        }
    }
}

/// Reads pencil marks, or a grid and the candidates that its clues leave.
impl FromStr for Candidates {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Reader::new(text.as_bytes()).without_columns().single()?.to_candidates())
    }
}

/// Reads the height and width of a box, as in `2x3`.
impl FromStr for Shape {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let sizes = text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| {
            Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
        });
        let (rows, columns) = sizes
            .ok_or_else(|| UnknownName::new("box shape", text, "ROWSxCOLUMNS, such as 2x3"))?;
        Self::new(rows, columns)
            .map_err(|cause| UnknownName(format!("invalid box shape {text:?}: {cause}")))
    }
}

/// One line, as [`write_field`](Self::write_field) makes it, followed by `# boxes 3x2` if the
/// boxes are not the usual ones for the side. `{:#}` is the boxed form.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            f.write_str(self.to_text(Format::Boxed).trim_end())
        } else {
            f.pad(&String::from_utf8_lossy(&format_line(self)))
        }
    }
}

/// A framed grid of pencil marks.
impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_text(Format::Candidates).trim_end())
    }
}
