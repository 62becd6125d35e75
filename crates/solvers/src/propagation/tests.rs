use sudoku_core::{Candidates, Cell, DigitSet, Shape};

use super::{Strength, propagate};
use crate::oracle;

/// Whether the cells can take different digits, none of them in `used`.
fn can_fill(sets: &[DigitSet], used: DigitSet) -> bool {
    let Some((&first, rest)) = sets.split_first() else { return true };
    (first - used).iter().any(|digit| can_fill(rest, used | digit.into()))
}

/// Each rule as its definition reads.
fn propagate_naively(mut board: Candidates, strength: Strength) -> Option<Candidates> {
    let shape = board.shape();
    loop {
        let before = board.clone();
        for unit in shape.units() {
            let cells: Vec<Cell> = shape.cells_of(unit).collect();
            for digit in shape.digits() {
                let holding_cells: Vec<Cell> =
                    cells.iter().copied().filter(|&c| board.get(c).contains(digit)).collect();
                let first = *holding_cells.first()?;
                if holding_cells.len() == 1 {
                    board.set(first, digit.into()).unwrap();
                }
                for &cell in &holding_cells {
                    let taken =
                        holding_cells.iter().any(|&c| c != cell && board.get(c) == digit.into());
                    let unmatched = strength == Strength::Matching && {
                        let others = cells.iter().filter(|&&c| c != cell);
                        let mut sets: Vec<_> = others.map(|&c| board.get(c)).collect();
                        sets.sort_by_key(|set| set.len());
                        !can_fill(&sets, digit.into())
                    };
                    if taken || unmatched {
                        board.remove(cell, digit);
                    }
                }
                for other in shape.units_of(first) {
                    if strength >= Strength::LockedCandidates
                        && holding_cells.iter().all(|&c| shape.units_of(c).contains(&other))
                    {
                        for cell in shape.cells_of(other).filter(|c| !holding_cells.contains(c)) {
                            board.remove(cell, digit);
                        }
                    }
                }
            }
        }
        if board == before {
            return board.validate().is_ok().then_some(board);
        }
    }
}

#[test]
fn each_strength_matches_naive_fixed_point() {
    let sparse = (0..60).map(|seed| {
        let shape = Shape::new(2 + seed % 2, 4 - seed % 3).unwrap();
        Candidates::from_grid(&oracle::generate_puzzle(shape, 0.35, seed as u64))
    });
    let mut stronger_counts = [0; 2];
    for board in oracle::generate_boards().chain(sparse) {
        let results =
            [Strength::Singles, Strength::LockedCandidates, Strength::Matching].map(|s| {
                let mut fast = board.clone();
                let result = propagate(&mut fast, s).ok().map(|()| fast);
                assert_eq!(
                    result,
                    propagate_naively(board.clone(), s),
                    "{s:?} on {:?}",
                    board.to_grid()
                );
                result
            });
        stronger_counts[0] += usize::from(results[0] != results[1]);
        stronger_counts[1] += usize::from(results[1] != results[2]);
    }
    assert!(stronger_counts[0] >= 5 && stronger_counts[1] >= 5, "{stronger_counts:?}");
}

#[test]
fn matching_reports_unit_with_pigeonhole_conflict() {
    let shape = Shape::new(8, 16).unwrap();
    let mut board = Candidates::all(shape);
    for column in 0..31 {
        board.set(Cell::new(5, 4 * column), DigitSet::from_bits(!0 << 98)).unwrap();
    }
    assert_eq!(propagate(&mut board.clone(), Strength::LockedCandidates), Ok(()));
    let error = propagate(&mut board, Strength::Matching).unwrap_err();
    assert_eq!(error.to_string(), "there is no way to fill row 6");
}
