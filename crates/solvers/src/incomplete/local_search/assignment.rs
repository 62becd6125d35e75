//! A full grid whose boxes are valid, with the cost of its rows and columns.

use experiment_kit::SeededRng;
use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_core::{Cell, Digit, DigitSet, Grid, Shape, Unit};

/// A random index, drawn alike on 32-bit and 64-bit targets.
#[inline]
pub(super) fn random_index(rng: &mut SeededRng, bound: usize) -> usize {
    rng.random_range(0..bound as u32) as usize
}

#[derive(Clone, Debug)]
pub(super) struct Assignment {
    shape: Shape,
    values: Vec<u8>,
    /// How often each row, and then each column, holds each value from 0 to the side.
    counts: Vec<u8>,
    /// The digits missing from each row and column, summed.
    cost: i32,
}

impl Assignment {
    /// Fills the blanks of each box with its missing digits, at random. No box may have a clash.
    pub(super) fn random(start: &Grid, rng: &mut SeededRng) -> Self {
        let (shape, side) = (start.shape(), start.shape().side());
        let mut values = start.values().to_vec();
        for block in 0..side as u8 {
            let cells = shape.cells_of(Unit::Box(block));
            let present: DigitSet = cells.clone().filter_map(|cell| start.get(cell)).collect();
            let mut missing: Vec<Digit> = (shape.digits() - present).iter().collect();
            missing.shuffle(rng);
            for (cell, digit) in cells.filter(|&cell| start.get(cell).is_none()).zip(missing) {
                values[shape.index(cell)] = digit.get();
            }
        }
        let counts = vec![0; 2 * side * (side + 1)];
        let mut assignment = Self { shape, values, counts, cost: 2 * shape.cell_count() as i32 };
        for cell in shape.cells() {
            for slot in assignment.count_indices(cell, assignment.value(cell)) {
                assignment.cost -= i32::from(assignment.counts[slot] == 0);
                assignment.counts[slot] += 1;
            }
        }
        assignment
    }

    #[inline]
    pub(super) fn cost(&self) -> i32 {
        self.cost
    }

    #[inline]
    pub(super) fn value(&self, cell: Cell) -> u8 {
        self.values[self.shape.index(cell)]
    }

    /// The indices in `counts` of `value` in the cell's row and column.
    #[inline]
    fn count_indices(&self, cell: Cell, value: u8) -> [usize; 2] {
        let side = self.shape.side();
        [cell.row(), side + cell.column()].map(|line| line * (side + 1) + usize::from(value))
    }

    /// Whether the cell's value is repeated in its row or column.
    #[inline]
    pub(super) fn has_conflict(&self, cell: Cell) -> bool {
        self.count_indices(cell, self.value(cell)).iter().any(|&slot| self.counts[slot] > 1)
    }

    /// What swapping two cells of one box would add to the cost: from -4 to 4.
    #[inline]
    pub(super) fn compute_swap_delta(&self, a: Cell, b: Cell) -> i32 {
        let line_differs = [a.row() != b.row(), a.column() != b.column()];
        let mut delta = 0;
        for (cell, other) in [(a, b), (b, a)] {
            let leaving = self.count_indices(cell, self.value(cell));
            let arriving = self.count_indices(cell, self.value(other));
            for line in 0..2 {
                let lost = i32::from(self.counts[leaving[line]] == 1);
                let gained = i32::from(self.counts[arriving[line]] == 0);
                delta += i32::from(line_differs[line]) * (lost - gained);
            }
        }
        delta
    }

    #[inline]
    pub(super) fn swap(&mut self, a: Cell, b: Cell) {
        self.cost += self.compute_swap_delta(a, b);
        for (cell, other) in [(a, b), (b, a)] {
            self.count_indices(cell, self.value(cell))
                .into_iter()
                .for_each(|slot| self.counts[slot] -= 1);
            self.count_indices(cell, self.value(other))
                .into_iter()
                .for_each(|slot| self.counts[slot] += 1);
        }
        self.values.swap(self.shape.index(a), self.shape.index(b));
    }

    pub(super) fn to_grid(&self) -> Grid {
        Grid::from_values(self.shape, &self.values).expect("digits up to the side")
    }
}

/// The blanks that can move: those that share a box with another blank.
#[derive(Clone, Debug)]
pub(super) struct Blanks {
    /// Box by box.
    pub(super) cells: Vec<Cell>,
    /// The range of `cells` that is each one's box.
    boxes: Vec<(u16, u16)>,
}

impl Blanks {
    pub(super) fn from_puzzle(puzzle: &Grid) -> Self {
        let (mut cells, mut boxes) = (Vec::new(), Vec::new());
        for block in 0..puzzle.shape().side() as u8 {
            let start = cells.len();
            let members = puzzle.shape().cells_of(Unit::Box(block));
            cells.extend(members.filter(|&cell| puzzle.get(cell).is_none()));
            if cells.len() == start + 1 {
                cells.pop();
            }
            boxes.resize(cells.len(), (start as u16, cells.len() as u16));
        }
        Self { cells, boxes }
    }

    /// The blanks in the same box as blank `index`, itself included.
    #[inline]
    pub(super) fn box_of(&self, index: usize) -> std::ops::Range<usize> {
        self.boxes[index].0.into()..self.boxes[index].1.into()
    }

    /// Any blank, and another in its box.
    #[inline]
    pub(super) fn sample_pair(&self, rng: &mut SeededRng) -> (Cell, Cell) {
        let first = random_index(rng, self.cells.len());
        let block = self.box_of(first);
        let second = block.start + random_index(rng, block.len() - 1);
        (self.cells[first], self.cells[second + usize::from(second >= first)])
    }
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;

    use super::*;
    use crate::oracle;

    #[test]
    fn swaps_preserve_clues_boxes_and_cached_cost() {
        let shape = Shape::new(3, 4).unwrap();
        let puzzle = oracle::generate_puzzle(shape, 0.4, 1);
        let (mut rng, blanks) = (Seed(1).rng(), Blanks::from_puzzle(&puzzle));
        let mut assignment = Assignment::random(&puzzle, &mut rng);
        for _ in 0..300 {
            let (a, b) = blanks.sample_pair(&mut rng);
            assert_ne!(a, b);
            assignment.swap(a, b);
            let grid = assignment.to_grid();
            assert!(puzzle.clues().all(|(cell, digit)| grid.get(cell) == Some(digit)));
            assert!(grid.clashes().all(|clash| !matches!(clash.unit, Unit::Box(_))));
            assert_eq!(assignment.cost(), grid.clashes().count() as i32);
        }
    }
}
