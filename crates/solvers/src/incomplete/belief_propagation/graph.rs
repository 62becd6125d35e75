//! The factor graph.
//!
//! A *variable* is a digit that a box lacks, and its *candidates* are the cells of the box that can
//! hold the digit. Three kinds of *constraint* must each be covered exactly once: a cell, a digit
//! in a row, and a digit in a column.
//!
//! ```text
//!            column segments
//!             3     4
//!           ┌───────────┐
//!  row    0 │ a  ·  b   │     Candidates a, b and c each have an edge to their cell. Those in one line
//!  segments │ ·  ·  ·   │     form a segment, which has a single edge to the line's constraint.
//!         1 │ ·  ·  c   │     That removes the short loops where a box meets a line.
//!           └───────────┘
//! ```

use std::ops::Range;

use sudoku_core::{Candidates, Cell, Digit, Grid, Shape, Unit};

/// A cell that a variable may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenCandidate {
    /// The constraint of the cell.
    pub(super) constraint: u16,
    /// The row segment and the column segment, counted from the variable's first segment.
    pub(super) segments: [u8; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) digit: Digit,
    pub(super) candidates: Range<usize>,
    pub(super) segments: Range<usize>,
}

/// Variables are in the order of a sweep: box by box, then by digit.
#[derive(Debug)]
pub(super) struct Graph {
    pub(super) variables: Vec<Variable>,
    pub(super) candidates: Vec<OpenCandidate>,
    /// The constraint of each segment.
    pub(super) segments: Vec<u16>,
    pub(super) constraints: usize,
    cells: Vec<Cell>,
    filled: Grid,
}

impl Graph {
    /// The graph of a board on which singles have been propagated.
    pub(super) fn new(board: &Candidates) -> Self {
        let shape = board.shape();
        let (side, area) = (shape.side(), shape.cell_count());
        let (mut variables, mut candidates) = (Vec::new(), Vec::new());
        let (mut segments, mut cells) = (Vec::new(), Vec::new());
        // Constraints are numbered as they are first met, which keeps a box's close in memory.
        // There are at most 3 × 128², which fits.
        let (mut numbers, mut constraints) = (vec![None; 3 * area], 0);
        let mut number = |key: usize| {
            *numbers[key].get_or_insert_with(|| {
                constraints += 1;
                (constraints - 1) as u16
            })
        };
        let mut digit_cells = vec![Vec::new(); side];
        for block in 0..side as u8 {
            for cell in shape.cells_of(Unit::Box(block)) {
                let digits = board.get(cell);
                if digits.single().is_none() {
                    digits.iter().for_each(|digit| digit_cells[digit.index()].push(cell));
                }
            }
            for (digit, digit_cells) in shape.digits().iter().zip(&mut digit_cells) {
                let (first_candidate, first_segment) = (candidates.len(), segments.len());
                let mut segment_of = [[u8::MAX; Shape::MAX_SIDE]; 2];
                for &cell in digit_cells.iter() {
                    let lines = [cell.row(), cell.column()];
                    let own = [0, 1].map(|kind| {
                        let segment = &mut segment_of[kind][lines[kind]];
                        if *segment == u8::MAX {
                            *segment = (segments.len() - first_segment) as u8;
                            let key = (1 + kind) * area + lines[kind] * side + digit.index();
                            segments.push(number(key));
                        }
                        *segment
                    });
                    candidates.push(OpenCandidate {
                        constraint: number(shape.index(cell)),
                        segments: own,
                    });
                }
                if !digit_cells.is_empty() {
                    cells.append(digit_cells);
                    let (candidates, segments) =
                        (first_candidate..candidates.len(), first_segment..segments.len());
                    variables.push(Variable { digit, candidates, segments });
                }
            }
        }
        Self { variables, candidates, segments, constraints, cells, filled: board.to_grid() }
    }

    /// The board with each variable's digit at the candidate index that `pick` returns.
    pub(super) fn decode(&self, pick: impl Fn(&Variable) -> usize) -> Grid {
        let mut grid = self.filled.clone();
        for variable in &self.variables {
            let placed = grid.set(self.cells[pick(variable)], variable.digit);
            placed.expect("the candidate is on this board");
        }
        grid
    }
}
