//! A picture as SVG text.

use std::fmt;

use super::{CAPTION_LINE_HEIGHT, CELL_SIZE, Link, MARGIN, Mark, Role, Svg};
use crate::{Cell, Digit, Escaped};

const TEXT_COLOUR: &str = "#1a1a1a";
const SOLVED_COLOUR: &str = "#1f5fbf";
const MARK_COLOUR: &str = "#444444";
const STRIKE_COLOUR: &str = "#c81e1e";
const LINK_COLOUR: &str = "#7a3db8";

impl Role {
    const fn colour(self) -> &'static str {
        match self {
            Self::Focus => "#f5d742",
            Self::Pattern => "#6db3f2",
            Self::Contrast => "#f7a143",
            Self::Placement => "#62cf7d",
            Self::Elimination => "#f58a8a",
        }
    }
}

impl Svg {
    fn get_solved_digit(&self, cell: Cell) -> Option<Digit> {
        self.solved.as_ref()?.get(cell).filter(|_| self.clues.get(cell).is_none())
    }

    /// Pencil marks sit in a square of this many a side, in reading order.
    fn count_marks_per_row(&self) -> usize {
        (self.clues.shape().side() - 1).isqrt() + 1
    }

    fn get_mark_pitch(&self) -> f64 {
        (CELL_SIZE - 6.0) / self.count_marks_per_row() as f64
    }

    fn get_mark_centre(&self, (cell, digit): Mark) -> (f64, f64) {
        let ((x, y), marks_per_row) = (get_cell_origin(cell), self.count_marks_per_row());
        let offset = |index: usize| 3.0 + (index as f64 + 0.5) * self.get_mark_pitch();
        (x + offset(digit.index() % marks_per_row), y + offset(digit.index() / marks_per_row))
    }

    fn draw_highlights(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.clues.shape();
        let units = self.units.iter().filter_map(|&(unit, role)| {
            Some((shape.cells_of(unit).next()?, shape.cells_of(unit).last()?, role, 0.22))
        });
        let cells = self.cells.iter().map(|&(cell, role)| (cell, cell, role, 0.4));
        for (first, last, role, opacity) in units.chain(cells) {
            let ((x, y), (right, bottom)) = (get_cell_origin(first), get_cell_origin(last));
            let (width, height, fill) =
                (right + CELL_SIZE - x, bottom + CELL_SIZE - y, role.colour());
            write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
            writeln!(f, r#"fill="{fill}" fill-opacity="{opacity}"/>"#)?;
        }
        Ok(())
    }

    fn draw_grid_lines(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.clues.shape();
        let length = shape.side() as f64 * CELL_SIZE;
        let thick = (shape.box_rows(), shape.box_columns(), TEXT_COLOUR, 3);
        for (rows, columns, stroke, width) in [(1, 1, "#9a9a9a", 1), thick] {
            let offsets =
                |step| (0..=shape.side()).step_by(step).map(|i| MARGIN + i as f64 * CELL_SIZE);
            write!(f, r#"<path stroke="{stroke}" stroke-width="{width}" "#)?;
            f.write_str(r#"stroke-linecap="square" d=""#)?;
            offsets(rows).try_for_each(|y| write!(f, "M{MARGIN} {y}h{length}"))?;
            offsets(columns).try_for_each(|x| write!(f, "M{x} {MARGIN}v{length}"))?;
            f.write_str("\"/>\n")?;
        }
        Ok(())
    }

    fn draw_digits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.clues.shape();
        let size = match shape.side() {
            ..10 => 38.0,
            10..100 => 32.0,
            _ => 26.0,
        };
        let centred = |(cell, digit): Mark| {
            let (x, y) = get_cell_origin(cell);
            ((x + CELL_SIZE / 2.0, y + CELL_SIZE / 2.0), digit)
        };
        let solved = shape.cells().filter_map(|cell| Some((cell, self.get_solved_digit(cell)?)));
        draw_labels(f, size, "bold", TEXT_COLOUR, self.clues.clues().map(centred))?;
        draw_labels(f, size, "normal", SOLVED_COLOUR, solved.map(centred))
    }

    fn draw_marks(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, pitch) = (self.clues.shape(), self.get_mark_pitch());
        let radius = pitch / 2.0;
        for &(mark, role) in &self.candidates {
            let ((x, y), fill) = (self.get_mark_centre(mark), role.colour());
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#)?;
        }

        let mut marks: Vec<Mark> = self.candidates.iter().map(|&(mark, _)| mark).collect();
        marks.extend(self.links.iter().flat_map(|&(from, to, _)| [from, to]));
        if let Some(pencil_marks) = &self.pencil_marks {
            let open =
                |&cell: &Cell| self.clues.get(cell).or(self.get_solved_digit(cell)).is_none();
            for cell in shape.cells().filter(open) {
                marks.extend((pencil_marks.get(cell) & shape.digits()).iter().map(|d| (cell, d)));
            }
        }
        marks.sort_unstable();
        marks.dedup();
        let size = pitch * [0.8, 0.66, 0.48][shape.side().ilog10() as usize];
        let labels = marks.into_iter().map(|mark| (self.get_mark_centre(mark), mark.1));
        draw_labels(f, size, "normal", MARK_COLOUR, labels)?;

        for &mark in &self.struck {
            let ((x, y), half_length) = (self.get_mark_centre(mark), radius * 0.7);
            write!(f, r#"<path stroke="{STRIKE_COLOUR}" stroke-width="{:.1}" "#, pitch / 11.0)?;
            writeln!(
                f,
                r#"d="M{:.1} {:.1}l{2:.1} -{2:.1}"/>"#,
                x - half_length,
                y + half_length,
                2.0 * half_length
            )?;
        }
        Ok(())
    }

    /// Arrows are curved, so that two along one line do not hide each other or the marks.
    fn draw_links(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pitch = self.get_mark_pitch();
        for &(from, to, link) in &self.links {
            let (from, to) = (self.get_mark_centre(from), self.get_mark_centre(to));
            let (dx, dy) = get_direction(from, to);
            let curve_offset = pitch * 1.1;
            let control_point = (
                (from.0 + to.0) / 2.0 + dy * curve_offset,
                (from.1 + to.1) / 2.0 - dx * curve_offset,
            );
            let clip_to_mark = |end: (f64, f64)| {
                let (dx, dy) = get_direction(end, control_point);
                (end.0 + dx * pitch / 2.0, end.1 + dy * pitch / 2.0)
            };
            let ((x0, y0), (x1, y1), (bx, by)) =
                (clip_to_mark(from), clip_to_mark(to), control_point);
            let dashes = if link == Link::Weak { r#" stroke-dasharray="5 4""# } else { "" };
            write!(f, r#"<path fill="none" stroke="{LINK_COLOUR}" stroke-width="1.8"{dashes} "#)?;
            writeln!(f, r#"d="M{x0:.1} {y0:.1}Q{bx:.1} {by:.1} {x1:.1} {y1:.1}"/>"#)?;

            let (dx, dy) = get_direction(to, control_point);
            write!(f, r#"<path fill="{LINK_COLOUR}" d="M{x1:.1} {y1:.1}"#)?;
            for spread in [0.18, -0.18] {
                let (x, y) = (dx * 0.42 + dy * spread, dy * 0.42 - dx * spread);
                write!(f, "L{:.1} {:.1}", x1 + x * pitch, y1 + y * pitch)?;
            }
            f.write_str("z\"/>\n")?;
        }
        Ok(())
    }

    fn draw_caption(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.get_view_size().0;
        for (index, line) in self.caption.iter().enumerate() {
            let (x, y) = (width / 2.0, width + (index + 1) as f64 * CAPTION_LINE_HEIGHT);
            write!(f, r#"<text x="{x}" y="{y}" font-size="16" fill="{TEXT_COLOUR}">"#)?;
            writeln!(f, "{}</text>", Escaped(line))?;
        }
        Ok(())
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((width, height), (view_width, view_height)) = (self.size(), self.get_view_size());
        f.write_str(r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
        if let Some((x, y)) = self.origin {
            write!(f, r#"x="{x}" y="{y}" "#)?;
        }
        write!(
            f,
            r#"width="{width:.1}" height="{height:.1}" viewBox="0 0 {view_width} {view_height}" "#
        )?;
        writeln!(f, r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#)?;
        writeln!(f, r#"<rect width="{view_width}" height="{view_height}" fill="white"/>"#)?;
        self.draw_highlights(f)?;
        self.draw_grid_lines(f)?;
        self.draw_digits(f)?;
        self.draw_marks(f)?;
        self.draw_links(f)?;
        self.draw_caption(f)?;
        f.write_str("</svg>\n")
    }
}

fn get_cell_origin(cell: Cell) -> (f64, f64) {
    (MARGIN + cell.column() as f64 * CELL_SIZE, MARGIN + cell.row() as f64 * CELL_SIZE)
}

/// The unit vector from one point to another.
fn get_direction(from: (f64, f64), to: (f64, f64)) -> (f64, f64) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt();
    (dx / length, dy / length)
}

/// Digits centred on points. The baseline is placed by hand, since printers and converters
/// disagree about `dominant-baseline`.
fn draw_labels(
    f: &mut fmt::Formatter<'_>,
    size: f64,
    weight: &str,
    fill: &str,
    labels: impl Iterator<Item = ((f64, f64), Digit)>,
) -> fmt::Result {
    writeln!(f, r#"<g font-size="{size:.1}" font-weight="{weight}" fill="{fill}">"#)?;
    for ((x, y), digit) in labels {
        writeln!(f, r#"<text x="{x:.1}" y="{:.1}">{digit}</text>"#, y + 0.36 * size)?;
    }
    f.write_str("</g>\n")
}
