//! The bit-sliced players against plain ones that work on grids.

use std::collections::BTreeSet;

use experiment_kit::{Budget, Seed};
use rand::seq::SliceRandom;
use solvers::{Strength, propagate};
use sudoku_core::{Candidates, Cell, Digit, Grid, Shape, Symmetry, Unit};

use super::blanks::{CELL, ROW};
use super::sweep::get_detection_masks;
use super::*;
use crate::budget::default_budget;

fn closure(puzzle: &Grid, strength: Strength) -> Grid {
    let mut candidates = Candidates::from_grid(puzzle);
    propagate(&mut candidates, strength).unwrap();
    candidates.to_grid()
}

/// Puzzles with their solutions, from which every clue is taken that `allowed` permits.
fn generate_puzzles(
    rows: usize,
    columns: usize,
    count: u64,
    allowed: fn(&Grid) -> bool,
) -> impl Iterator<Item = (Grid, Grid)> {
    let shape = Shape::new(rows, columns).unwrap();
    let full = solvers::solve(&Grid::empty(shape)).solution().unwrap();
    (0..count).map(move |index| {
        let rng = &mut Seed(5).child(index).rng();
        let solution = Symmetry::random(shape, rng).apply(&full).unwrap();
        let (mut puzzle, mut cells) = (solution.clone(), Vec::from_iter(shape.cells()));
        cells.shuffle(rng);
        for cell in cells {
            puzzle.set(cell, None).unwrap();
            if !allowed(&puzzle) {
                puzzle.set(cell, solution.get(cell)).unwrap();
            }
        }
        (puzzle, solution)
    })
}

fn is_unique(puzzle: &Grid) -> bool {
    solvers::uniqueness(puzzle).unique().is_some()
}

/// One player's passes, visits, fruitless visits, boxes, finds, line singles and naked singles.
fn plain_sweep(puzzle: &Grid, lane: usize) -> [usize; 7] {
    let (shape, mut grid) = (puzzle.shape(), puzzle.clone());
    let [mut passes, mut visits, mut fruitless, mut boxes, mut finds, mut lines, mut naked] =
        [0; 7];
    while !grid.is_full() {
        let before = grid.clone();
        for digit in shape.digits() {
            let missing = shape.side() - grid.clues().filter(|&(_, clue)| clue == digit).count();
            if missing == 0 {
                continue;
            }
            let finds_before = finds;
            loop {
                let marks = Candidates::from_grid(&grid);
                let fits =
                    |&cell: &Cell| grid.get(cell).is_none() && marks.get(cell).contains(digit);
                let mut seen = Vec::new();
                for cell in shape.cells().filter(fits) {
                    let [row, column, box_index] = shape
                        .units_of(cell)
                        .map(|unit| shape.cells_of(unit).filter(fits).count() == 1);
                    let [by_box, by_line] =
                        get_detection_masks(shape.index(cell) as u16, passes as u64)
                            .map(|mask| mask >> lane & 1 == 1);
                    if box_index && by_box || (row || column) && by_line {
                        seen.push(cell);
                        lines += usize::from(!(box_index && by_box));
                    }
                }
                if seen.is_empty() {
                    break;
                }
                finds += 1;
                seen.into_iter().for_each(|cell| grid.set(cell, digit).unwrap());
            }
            visits += 1;
            boxes += missing;
            fruitless += usize::from(finds == finds_before);
        }
        if grid == before {
            grid = Candidates::from_grid(&grid).to_grid();
            naked += grid.clue_count() - before.clue_count();
        }
        passes += 1;
    }
    [passes, visits, fruitless, boxes, finds, lines, naked]
}

#[test]
fn sweep_is_mean_of_64_scalar_players() {
    for (rows, columns, count) in [(2, 2, 5), (2, 3, 5), (3, 2, 3), (3, 3, 6), (3, 4, 1)] {
        for (puzzle, solution) in generate_puzzles(rows, columns, count, |grid| {
            closure(grid, Strength::Singles).is_full()
        }) {
            let blanks = Blanks::new(&puzzle, &solution).unwrap();
            let (effort, stalls) = Sweep::effort(blanks, &mut default_budget().start()).unwrap();
            let plain = Vec::from_iter((0..LANES).map(|lane| plain_sweep(&puzzle, lane)));
            let means: [f64; 7] = std::array::from_fn(|i| {
                plain.iter().map(|counts| counts[i] as f64).sum::<f64>() / 64.0
            });
            let Effort {
                passes,
                visits,
                fruitless_visits,
                boxes_searched,
                finds,
                line_singles,
                naked_singles,
            } = effort;
            assert_eq!(
                [
                    passes,
                    visits,
                    fruitless_visits,
                    boxes_searched,
                    finds,
                    line_singles,
                    naked_singles
                ],
                means,
                "{puzzle}"
            );
            assert_eq!(stalls, []);
        }
    }
}

/// The round in which singles refute a candidate, and how many cells are filled by then.
fn plain_trial(stall: &Grid, cell: Cell, digit: Digit) -> Option<(u32, usize)> {
    let (shape, mut grid) = (stall.shape(), stall.clone());
    let mut singles = BTreeSet::from([(cell, digit)]);
    let mut filled = 0;
    for round in 1.. {
        if singles.is_empty() {
            break;
        }
        filled += singles.len();
        singles.iter().for_each(|&(cell, digit)| grid.set(cell, digit).unwrap());
        let marks = Candidates::from_grid(&grid);
        let locations = |unit: Unit, digit| {
            Vec::from_iter(
                shape
                    .cells_of(unit)
                    .filter(|&cell| marks.get(cell).contains(digit))
                    .map(|cell| (cell, digit)),
            )
        };
        let in_units = shape
            .units()
            .flat_map(|unit| shape.digits().iter().map(move |digit| locations(unit, digit)));
        let in_cells = shape
            .cells()
            .map(|cell| Vec::from_iter(marks.get(cell).iter().map(|digit| (cell, digit))));
        let ways = Vec::from_iter(in_units.chain(in_cells));
        if grid.validate().is_err()
            || grid.clue_count() < stall.clue_count() + filled
            || ways.iter().any(Vec::is_empty)
        {
            return Some((round, filled));
        }
        singles = ways
            .iter()
            .filter(|ways| ways.len() == 1 && grid.get(ways[0].0).is_none())
            .map(|ways| ways[0])
            .collect();
    }
    None
}

#[test]
fn trials_match_oracle_for_every_wrong_candidate() {
    let (mut refuted, mut unrefuted) = (0, 0);
    for (puzzle, solution) in
        generate_puzzles(3, 3, 16, is_unique).chain(generate_puzzles(2, 4, 8, is_unique))
    {
        let (shape, stall) = (puzzle.shape(), closure(&puzzle, Strength::Singles));
        let blanks = Blanks::new(&stall, &solution).unwrap();
        let all: usize = Candidates::from_grid(&stall).sets().iter().map(|set| set.len()).sum();
        assert_eq!(blanks.wrong_candidates.len(), all - shape.cell_count());
        let stall_trials = StallTrials::new(&blanks, &mut default_budget().start()).unwrap();
        for (wrong, trial) in blanks.wrong_candidates.iter().zip(stall_trials.trials) {
            let cell =
                |kind: usize| shape.cell(blanks.locations[usize::from(wrong[kind])].cell.into());
            let plain = plain_trial(&stall, cell(CELL), solution.get(cell(ROW)).unwrap());
            assert_eq!(trial.round.map(|round| (round, trial.singles)), plain, "{stall}");
            *(if plain.is_some() { &mut refuted } else { &mut unrefuted }) += 1;
        }
    }
    assert!(refuted > 200 && unrefuted > 20, "{refuted} and {unrefuted}");
}

#[test]
fn stalls_match_propagation_and_are_symmetry_invariant() {
    let mut seen = BTreeSet::new();
    for (puzzle, solution) in
        generate_puzzles(3, 3, 300, is_unique).chain(generate_puzzles(2, 5, 10, is_unique))
    {
        let stalls_of = |puzzle: &Grid, solution: &Grid| {
            Sweep::effort(Blanks::new(puzzle, solution).unwrap(), &mut default_budget().start())
                .unwrap()
                .1
        };
        let stalls = stalls_of(&puzzle, &solution);
        let left = |strength| puzzle.shape().cell_count() - closure(&puzzle, strength).clue_count();
        let first = |min_depth| {
            stalls.iter().find(|stall| stall.reasoning >= min_depth).map_or(0, |stall| stall.blanks)
        };
        assert_eq!(first(Reasoning::Singles), left(Strength::Singles), "{puzzle}");
        assert_eq!(first(Reasoning::Chains), left(Strength::Matching), "{puzzle}");
        assert!(first(Reasoning::Subsets) >= left(Strength::LockedCandidates), "{puzzle}");
        let symmetry = Symmetry::random(puzzle.shape(), &mut Seed(1).rng());
        assert_eq!(
            stalls,
            stalls_of(&symmetry.apply(&puzzle).unwrap(), &symmetry.apply(&solution).unwrap())
        );
        seen.extend(stalls.iter().map(|stall| stall.reasoning));
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn budget_stops_simulation() {
    let (puzzle, solution) = generate_puzzles(3, 3, 1, is_unique).next().unwrap();
    let meter = &mut Budget::unlimited().steps(10).start();
    assert_eq!(Sweep::effort(Blanks::new(&puzzle, &solution).unwrap(), meter), Err(Stop::Steps));
}
