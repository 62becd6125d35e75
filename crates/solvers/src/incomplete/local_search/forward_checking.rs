//! Backtracking with forward checking, which repairs a partly emptied grid.

use experiment_kit::{Meter, SeededRng, Stop};
use sudoku_core::{Candidates, Cell, Digit, DigitSet, Grid};

use super::assignment::random_index;

struct Blank {
    cell: Cell,
    units: [usize; 3],
    domain: DigitSet,
}

/// Extends `start`, which has no clash, by at most `node_limit` placements, always in the blank with the
/// fewest digits left. Returns the fullest grid that it reached. Blanks that `start` already leaves
/// without a digit are passed over.
pub(super) fn extend_assignment(
    start: &Grid,
    domains: &Candidates,
    node_limit: u64,
    rng: &mut SeededRng,
    meter: &mut Meter,
) -> Result<Grid, Stop> {
    let (shape, free) = (start.shape(), Candidates::from_grid(start));
    let blank = |cell| Blank {
        cell,
        units: shape.units_of(cell).map(|unit| shape.unit_index(unit)),
        domain: domains.get(cell) & free.get(cell),
    };
    let mut blanks: Vec<Blank> =
        shape.cells().filter(|&cell| start.get(cell).is_none()).map(blank).collect();
    blanks.retain(|blank| !blank.domain.is_empty());

    let mut used = vec![DigitSet::EMPTY; 3 * shape.side()];
    // The digit placed in each of the first blanks, and those still to try there.
    let mut path: Vec<(Digit, DigitSet)> = Vec::new();
    let mut deepest_path = Vec::new();
    'search: for _ in 0..node_limit {
        meter.spend(1)?;
        let left = |blank: &Blank| blank.units.iter().fold(blank.domain, |set, &u| set - used[u]);
        let next = (path.len()..blanks.len()).min_by_key(|&index| left(&blanks[index]).len());
        let Some(next) = next else { break };
        blanks.swap(path.len(), next);
        let mut options = left(&blanks[path.len()]);
        if options.is_empty() {
            update_deepest_path(&mut deepest_path, &blanks, &path);
        }
        while options.is_empty() {
            let Some((digit, untried)) = path.pop() else { break 'search };
            blanks[path.len()].units.iter().for_each(|&unit| used[unit] -= digit.into());
            options = untried;
        }
        let digit =
            options.iter().nth(random_index(rng, options.len())).expect("an index in range");
        blanks[path.len()].units.iter().for_each(|&unit| used[unit] |= digit.into());
        path.push((digit, options - digit.into()));
    }
    update_deepest_path(&mut deepest_path, &blanks, &path);

    let mut grid = start.clone();
    for (cell, digit) in deepest_path {
        grid.set(cell, digit).expect("a candidate of this board");
    }
    Ok(grid)
}

fn update_deepest_path(
    deepest_path: &mut Vec<(Cell, Digit)>,
    blanks: &[Blank],
    path: &[(Digit, DigitSet)],
) {
    if path.len() > deepest_path.len() {
        *deepest_path =
            blanks.iter().zip(path).map(|(blank, &(digit, _))| (blank.cell, digit)).collect();
    }
}

#[cfg(test)]
mod tests {
    use experiment_kit::{Budget, Seed};

    use super::*;
    use crate::oracle;

    #[test]
    fn extension_is_valid_and_complete_when_solvable() {
        for board in
            oracle::generate_boards().filter(|b| b.shape().side() <= 9 && b.validate().is_ok())
        {
            let mut meter = Budget::unlimited().start();
            let grid = extend_assignment(
                &board.to_grid(),
                &board,
                1 << 20,
                &mut Seed(1).rng(),
                &mut meter,
            );
            let grid = grid.unwrap();
            assert_eq!(grid.validate(), Ok(()));
            assert_eq!(
                board.check_solution(&grid).is_ok(),
                !oracle::enumerate_solutions(&board).is_empty()
            );
        }
    }
}
