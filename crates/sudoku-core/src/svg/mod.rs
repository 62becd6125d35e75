//! What a picture of a grid holds.

mod draw;

use crate::{Candidates, Cell, Digit, Grid, Unit};

/// Lengths in the drawing's own units, which `viewBox` scales to its size on the page.
const CELL_SIZE: f64 = 60.0;
const MARGIN: f64 = 4.0;
const CAPTION_LINE_HEIGHT: f64 = 24.0;
/// A generous width for one character of a caption, so that wrapped lines fit in any font.
const CAPTION_CHARACTER_WIDTH: f64 = 9.6;

/// Why something is highlighted, which sets its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Where to look, such as the unit that a deduction is about. Yellow.
    Focus,
    /// What a deduction rests on. Blue.
    Pattern,
    /// The other half of a pattern, such as a fin, a pivot or a second colour. Orange.
    Contrast,
    /// What is placed. Green.
    Placement,
    /// What is ruled out, or wrong. Red.
    Elimination,
}

/// How two candidates of a chain are tied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// At least one of the two is true. A solid arrow.
    Strong,
    /// At most one of the two is true. A dashed arrow.
    Weak,
}

type Mark = (Cell, Digit);

/// A picture of a grid. `Display` writes it as one `<svg>` element.
///
/// The element has no ids, classes or style sheet, so it serves as a file, inside HTML, or
/// [`at`](Self::at) a position in a larger SVG page. Whatever lies off the grid is left out.
///
/// ```
/// use sudoku_core::{Candidates, Cell, Grid, Role, Svg, Unit};
///
/// let puzzle: Grid = "..3..2.44...21..".parse()?;
/// let picture = Svg::new(&puzzle)
///     .pencil_marks(&Candidates::from_grid(&puzzle))
///     .unit(Unit::Row(3), Role::Focus)
///     .cell(Cell::new(3, 2), Role::Placement)
///     .caption("r4c3 <- 4")
///     .to_string();
/// assert!(picture.starts_with("<svg") && picture.contains("r4c3 &lt;- 4"));
/// # Ok::<(), sudoku_core::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Svg {
    clues: Grid,
    solved: Option<Grid>,
    pencil_marks: Option<Candidates>,
    units: Vec<(Unit, Role)>,
    cells: Vec<(Cell, Role)>,
    candidates: Vec<(Mark, Role)>,
    struck: Vec<Mark>,
    links: Vec<(Mark, Mark, Link)>,
    caption: Vec<String>,
    origin: Option<(f64, f64)>,
    width: Option<f64>,
}

impl Svg {
    /// A picture of these clues, in bold black.
    pub fn new(clues: &Grid) -> Self {
        Self {
            clues: clues.clone(),
            solved: None,
            pencil_marks: None,
            units: Vec::new(),
            cells: Vec::new(),
            candidates: Vec::new(),
            struck: Vec::new(),
            links: Vec::new(),
            caption: Vec::new(),
            origin: None,
            width: None,
        }
    }

    /// Adds, in blue, the digits of a position or solution that are not clues.
    pub fn solved(mut self, position: &Grid) -> Self {
        self.solved = Some(position.clone());
        self
    }

    /// Adds pencil marks to each cell that shows no digit.
    pub fn pencil_marks(mut self, candidates: &Candidates) -> Self {
        self.pencil_marks = Some(candidates.clone());
        self
    }

    /// Tints a row, column or box.
    pub fn unit(mut self, unit: Unit, role: Role) -> Self {
        if unit.index() < self.clues.shape().side() {
            self.units.push((unit, role));
        }
        self
    }

    /// Tints a cell, more strongly than a unit.
    pub fn cell(mut self, cell: Cell, role: Role) -> Self {
        if self.clues.shape().contains(cell) {
            self.cells.push((cell, role));
        }
        self
    }

    /// Shows a candidate on a coloured disc, whether or not it is among the pencil marks.
    pub fn candidate(mut self, cell: Cell, digit: Digit, role: Role) -> Self {
        if self.contains_mark((cell, digit)) {
            self.candidates.push(((cell, digit), role));
        }
        self
    }

    /// Shows a candidate struck out, whether or not it is among the pencil marks.
    pub fn strike(mut self, cell: Cell, digit: Digit) -> Self {
        if self.contains_mark((cell, digit)) {
            self.struck.push((cell, digit));
        }
        self.candidate(cell, digit, Role::Elimination)
    }

    /// Draws an arrow from one candidate to another.
    pub fn link(mut self, from: (Cell, Digit), to: (Cell, Digit), link: Link) -> Self {
        if from != to && self.contains_mark(from) && self.contains_mark(to) {
            self.links.push((from, to, link));
        }
        self
    }

    /// Sets the text under the grid. It is escaped, and wrapped to the grid's width.
    pub fn caption(mut self, text: &str) -> Self {
        let max_length = (self.get_view_size().0 / CAPTION_CHARACTER_WIDTH) as usize;
        self.caption =
            text.lines().flat_map(|paragraph| wrap_text(paragraph, max_length)).collect();
        self
    }

    /// Puts the top left corner at this point of an enclosing SVG page.
    pub fn at(mut self, x: f64, y: f64) -> Self {
        self.origin = (x.is_finite() && y.is_finite()).then_some((x, y));
        self
    }

    /// Scales the picture to this width. By default, or if `width` is not a positive number, a
    /// cell is 60 wide.
    pub fn width(mut self, width: f64) -> Self {
        self.width = Some(width).filter(|width| width.is_finite() && *width > 0.0);
        self
    }

    /// The width and height on the page, caption included.
    #[must_use]
    pub fn size(&self) -> (f64, f64) {
        let (width, height) = self.get_view_size();
        self.width.map_or((width, height), |scaled| (scaled, height * scaled / width))
    }

    fn get_view_size(&self) -> (f64, f64) {
        let width = self.clues.shape().side() as f64 * CELL_SIZE + 2.0 * MARGIN;
        let lines = self.caption.len() as f64;
        (width, width + lines * CAPTION_LINE_HEIGHT + lines.min(1.0) * 2.0 * MARGIN)
    }

    fn contains_mark(&self, (cell, digit): Mark) -> bool {
        let shape = self.clues.shape();
        shape.contains(cell) && shape.digits().contains(digit)
    }
}

/// Lines of at most `max_length` characters, broken between words unless a word is longer than a line.
fn wrap_text(paragraph: &str, max_length: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in paragraph.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(max_length) {
            match lines.last_mut() {
                Some(line) if line.len() + piece.len() < max_length => {
                    line.push(' ');
                    line.extend(piece);
                }
                _ => lines.push(piece.to_vec()),
            }
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}
