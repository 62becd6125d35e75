//! A symmetry-invariant hash, by colour refinement.
//!
//! Each cell gets a colour, which is then mixed a few times with the colours of its row, column,
//! box, band, stack and digit. Multisets are summed, so the hash ignores order and digit labels.

use experiment_kit::Seed;
use sudoku_core::{Grid, Shape};

const ROUND_COUNT: usize = 3;

/// A hash of `grid` that is invariant under every [`Symmetry`](sudoku_core::Symmetry), at any
/// shape. Equivalent grids always have the same hash, and others rarely do.
#[must_use]
pub fn symmetry_hash(grid: &Grid) -> u64 {
    let (shape, values) = (grid.shape(), grid.values());
    let side = shape.side();
    let mut colours: Vec<u64> = values.iter().map(|&value| u64::from(value != 0)).collect();
    add_cycle_lengths(values, side, (shape.box_rows(), side, 1), &mut colours);
    add_cycle_lengths(values, side, (shape.box_columns(), 1, side), &mut colours);

    let groups = |(cell, &value): (sudoku_core::Cell, &u8)| {
        let (band, stack) = (cell.row() / shape.box_rows(), cell.column() / shape.box_columns());
        [cell.row(), band, cell.column(), stack, shape.box_of(cell).index(), value.into()]
    };
    let groups: Vec<[usize; 6]> = shape.cells().zip(values).map(groups).collect();
    for _ in 0..ROUND_COUNT {
        let mut sums = vec![[0u64; 6]; side + 1];
        for (groups, &colour) in groups.iter().zip(&colours) {
            for (kind, &group) in groups.iter().enumerate() {
                sums[group][kind] = sums[group][kind].wrapping_add(colour);
            }
        }
        for (groups, colour) in groups.iter().zip(&mut colours) {
            let [row, band, column, stack, block, digit] =
                std::array::from_fn(|kind| sums[groups[kind]][kind]);
            let lines = combine_hashes(row, band).wrapping_add(combine_hashes(column, stack));
            *colour = combine_hashes(combine_hashes(*colour, lines), combine_hashes(block, digit));
        }
    }
    combine_hashes(colours.into_iter().fold(0, u64::wrapping_add), side as u64)
}

/// Distinguishes the cells of a full grid, whose colours would otherwise be equal. For each other
/// line of a cell's band, it adds the length of the digit cycle between the two lines.
fn add_cycle_lengths(
    values: &[u8],
    side: usize,
    (group, line_stride, cell_stride): (usize, usize, usize),
    colours: &mut [u64],
) {
    let index = |line: usize, position: usize| line * line_stride + position * cell_stride;
    for line in 0..side {
        let mut position_of = [None; Shape::MAX_SIDE + 1];
        for position in 0..side {
            position_of[usize::from(values[index(line, position)])] = Some(position as u8);
        }
        position_of[0] = None;
        for other in (line - line % group..).take(group).filter(|&other| other != line) {
            let next = |&position: &usize| {
                position_of[usize::from(values[index(other, position)])].map(usize::from)
            };
            for start in (0..side).filter(|&start| values[index(line, start)] != 0) {
                let cycle = std::iter::successors(next(&start), next).take(side);
                let length = cycle.take_while(|&position| position != start).count();
                let colour = &mut colours[index(line, start)];
                *colour = colour.wrapping_add(combine_hashes(1, length as u64));
            }
        }
    }
}

fn combine_hashes(a: u64, b: u64) -> u64 {
    Seed(a).child(b).0
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use sudoku_core::Symmetry;

    use super::*;
    use crate::{Board, Budget, Generator, Lewis};

    #[test]
    fn hash_is_invariant_and_distinguishes_puzzles() {
        for (rows, columns, p) in [(3, 3, 0.3), (3, 3, 1.0), (2, 3, 0.5), (4, 3, 1.0), (4, 4, 0.4)]
        {
            let shape = Shape::new(rows, columns).unwrap();
            let lewis = Lewis::new(shape, p).unwrap().board(Board::Random);
            let mut seen = HashSet::new();
            for index in 0..100 {
                let grid = lewis.generate(Seed(1), index, &Budget::unlimited()).unwrap().clues;
                let transformed =
                    Symmetry::random(shape, &mut Seed(index).rng()).apply(&grid).unwrap();
                assert_eq!(symmetry_hash(&grid), symmetry_hash(&transformed));
                assert!(seen.insert(symmetry_hash(&grid)), "{grid:?}");
            }
        }
    }
}
