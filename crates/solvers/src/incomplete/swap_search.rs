//! Local search over the exact cover, for boards with few clues.
//!
//! A *choice* is a digit in a cell. It covers four *constraints*: its cell, and its digit in its
//! row, its column and its box. The search holds as many choices as there are cells, so once
//! every constraint is covered, each is covered once and the choices are a solution.

use experiment_kit::{Budget, Meter, Seed, SeededRng, Stop};
use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_core::{Candidates, Cell, Digit, Grid, Shape};

use crate::{Problem, Report, Solver, Strength, propagate};

/// How many of the most recently removed choices are tabu.
const TABU_TENURE: usize = 3;
/// Weights decay after this many increments for each open cell.
const DECAY_PERIOD: usize = 80;
/// Moves between budget checks.
const MOVES_PER_CHECK: u64 = 256;

/// Weighted swap search: a local search for boards with few clues.
///
/// Each move takes an uncovered constraint, and selects a choice that covers it in place of the
/// cheapest conflicting choice. A constraint with no improving swap gains weight. A step is one
/// move. The search never proves that there is no solution, so unless [`propagate`] does, it runs
/// until the budget ends.
///
/// ```
/// use solvers::{Budget, Seed, Solver, SwapSearch};
/// use sudoku_core::{Grid, Shape};
///
/// let empty = Grid::empty(Shape::from_side(36)?);
/// let report = SwapSearch::default().seed(Seed(7)).solve(&empty, &Budget::unlimited());
/// empty.check_solution(&report.outcome.solution().unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SwapSearch {
    seed: Seed,
}

impl SwapSearch {
    /// Sets the seed of the random choices.
    #[must_use]
    pub const fn seed(mut self, seed: Seed) -> Self {
        self.seed = seed;
        self
    }
}

impl Solver for SwapSearch {
    fn name(&self) -> &str {
        "swap"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| {
            let mut candidates = problem.to_candidates()?.into_owned();
            if propagate(&mut candidates, Strength::Matching).is_err() {
                return Ok(None);
            }
            Ok(Some(SearchState::new(&candidates, self.seed, meter)?.run(meter)?))
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Choice {
    row: u8,
    column: u8,
    block: u8,
    digit: u8,
}

#[derive(Clone, Copy)]
struct Constraint {
    weight: i32,
    /// How many selections cover it.
    count: u16,
    /// The XOR of those selections' indices, which is the index itself when `count` is 1.
    selections: u16,
}

/// A choice in the current assignment.
#[derive(Clone, Copy, Default)]
struct Selection {
    choice: Choice,
    /// The weight of the constraints that it alone covers.
    loss: i32,
    /// The move that made it.
    selected_at: u64,
}

/// A search in progress.
struct SearchState {
    shape: Shape,
    /// The choices that cover constraint `c` are `choices[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    choices: Vec<Choice>,
    constraints: Vec<Constraint>,
    selections: Vec<Selection>,
    uncovered: Vec<u32>,
    /// Where each uncovered constraint is in `uncovered`.
    uncovered_indices: Vec<u32>,
    tabu: [Option<Choice>; TABU_TENURE],
    moves: u64,
    increments: usize,
    decay_threshold: usize,
    rng: SeededRng,
}

/// The four constraints that `choice` covers.
#[inline(always)]
fn list_covered_constraints(choice: Choice, side: usize) -> [usize; 4] {
    let Choice { row, column, block, digit } = choice;
    let index = |family: usize, a: u8, b: u8| (family * side + a as usize) * side + b as usize;
    [index(0, row, column), index(1, digit, row), index(2, digit, column), index(3, digit, block)]
}

/// Visits each candidate as a choice, once with each constraint that it covers.
fn for_each_entry(
    candidates: &Candidates,
    meter: &mut Meter,
    mut visit: impl FnMut(usize, Choice),
) -> Result<(), Stop> {
    let shape = candidates.shape();
    for cell in shape.cells() {
        if cell.column() == 0 {
            meter.spend(0)?;
        }
        let [row, column, block] = shape.units_of(cell).map(|unit| unit.index() as u8);
        for digit in candidates.get(cell) {
            let choice = Choice { row, column, block, digit: digit.index() as u8 };
            list_covered_constraints(choice, shape.side())
                .into_iter()
                .for_each(|c| visit(c, choice));
        }
    }
    Ok(())
}

impl SearchState {
    /// Starts from a greedy random assignment. Every cell must have a candidate.
    fn new(candidates: &Candidates, seed: Seed, meter: &mut Meter) -> Result<Self, Stop> {
        let shape = candidates.shape();
        let total = 4 * shape.cell_count();
        let open_cells = candidates.sets().iter().filter(|digits| digits.len() > 1).count();
        let mut starts = vec![0; total + 1];
        for_each_entry(candidates, meter, |constraint, _| starts[constraint] += 1)?;
        for constraint in 1..=total {
            starts[constraint] += starts[constraint - 1];
        }
        let mut choices = vec![Choice::default(); starts[total] as usize];
        for_each_entry(candidates, meter, |constraint, choice| {
            starts[constraint] -= 1;
            choices[starts[constraint] as usize] = choice;
        })?;
        let mut search = Self {
            shape,
            starts,
            choices,
            constraints: vec![Constraint { weight: 1, count: 0, selections: 0 }; total],
            selections: vec![Selection::default(); shape.cell_count()],
            uncovered: (0..total as u32).collect(),
            uncovered_indices: (0..total as u32).collect(),
            tabu: [None; TABU_TENURE],
            moves: 0,
            increments: 0,
            decay_threshold: DECAY_PERIOD * open_cells.max(1),
            rng: seed.rng(),
        };
        search.fill_greedily(meter)?;
        Ok(search)
    }

    /// Gives each cell, in random order, a digit that clashes with the fewest earlier ones.
    fn fill_greedily(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let side = self.shape.side();
        let mut cells: Vec<usize> = (0..self.selections.len()).collect();
        cells.shuffle(&mut self.rng);
        for cell in cells {
            if cell.is_multiple_of(side) {
                meter.spend(0)?;
            }
            let choices = &self.choices[self.starts[cell] as usize..self.starts[cell + 1] as usize];
            let cost = |&&choice: &&Choice| {
                let taken = list_covered_constraints(choice, side)
                    .map(|c| self.constraints[c].count.min(1));
                (u32::from(taken.iter().sum::<u16>()) << 28) | (self.rng.random::<u32>() >> 4)
            };
            if let Some(&choice) = choices.iter().min_by_key(cost) {
                self.select_choice(cell, choice);
            }
        }
        Ok(())
    }

    fn run(mut self, meter: &mut Meter) -> Result<Grid, Stop> {
        while !self.uncovered.is_empty() {
            let before = self.moves;
            while self.moves < before + MOVES_PER_CHECK && !self.uncovered.is_empty() {
                self.make_move();
            }
            meter.spend(self.moves - before)?;
        }
        let mut grid = Grid::empty(self.shape);
        for Selection { choice, .. } in &self.selections {
            let cell = Cell::new(choice.row.into(), choice.column.into());
            let placed = grid.set(cell, Digit::from_index(choice.digit.into()));
            placed.expect("a choice is a candidate of this board");
        }
        Ok(grid)
    }

    fn make_move(&mut self) {
        self.moves += 1;
        let list_index = self.rng.random_range(0..self.uncovered.len() as u32);
        let target = self.uncovered[list_index as usize] as usize;
        let best = self.find_best_swap(target);
        if best.is_none_or(|(gain, ..)| gain < 0) {
            self.constraints[target].weight += 1;
            self.increments += 1;
        }
        if let Some((0.., selection, choice)) = best {
            self.tabu.rotate_right(1);
            self.tabu[0] = Some(self.selections[selection].choice);
            self.deselect_choice(selection);
            self.select_choice(selection, choice);
        }
        if self.increments >= self.decay_threshold {
            self.decay_weights();
        }
    }

    /// The swap that covers `target` and gains most weight: the gain, the selection to remove and
    /// the choice to add. Ties go to the oldest selection.
    fn find_best_swap(&self, target: usize) -> Option<(i32, usize, Choice)> {
        let side = self.shape.side();
        let (mut best, mut best_gain, mut best_selected_at) = (None, i32::MIN, 0);
        for &choice in &self.choices[self.starts[target] as usize..self.starts[target + 1] as usize]
        {
            let covered = list_covered_constraints(choice, side).map(|c| self.constraints[c]);
            let added_weight: i32 =
                covered.iter().map(|c| c.weight * i32::from(c.count == 0)).sum();
            // A constraint with no single owner gets an index that no selection has.
            let owners = covered.map(|c| if c.count == 1 { c.selections } else { u16::MAX });
            for owner in owners {
                let Some(selection) = self.selections.get(usize::from(owner)) else { continue };
                let retained_weight: i32 =
                    (0..4).map(|i| covered[i].weight * i32::from(owners[i] == owner)).sum();
                let gain = added_weight + retained_weight - selection.loss;
                if gain >= best_gain
                    && (gain > best_gain || selection.selected_at < best_selected_at)
                    && !self.tabu.contains(&Some(choice))
                {
                    (best_gain, best_selected_at) = (gain, selection.selected_at);
                    best = Some((gain, usize::from(owner), choice));
                }
            }
        }
        best
    }

    fn select_choice(&mut self, selection: usize, choice: Choice) {
        let mut loss = 0;
        for index in list_covered_constraints(choice, self.shape.side()) {
            let constraint = &mut self.constraints[index];
            if constraint.count == 0 {
                loss += constraint.weight;
                let list_index = self.uncovered_indices[index];
                self.uncovered.swap_remove(list_index as usize);
                if let Some(&moved) = self.uncovered.get(list_index as usize) {
                    self.uncovered_indices[moved as usize] = list_index;
                }
            } else if constraint.count == 1 {
                self.selections[usize::from(constraint.selections)].loss -= constraint.weight;
            }
            constraint.count += 1;
            constraint.selections ^= selection as u16;
        }
        self.selections[selection] = Selection { choice, loss, selected_at: self.moves };
    }

    fn deselect_choice(&mut self, selection: usize) {
        for index in list_covered_constraints(self.selections[selection].choice, self.shape.side())
        {
            let constraint = &mut self.constraints[index];
            constraint.count -= 1;
            constraint.selections ^= selection as u16;
            if constraint.count == 0 {
                self.uncovered_indices[index] = self.uncovered.len() as u32;
                self.uncovered.push(index as u32);
            } else if constraint.count == 1 {
                self.selections[usize::from(constraint.selections)].loss += constraint.weight;
            }
        }
    }

    /// Halves each weight's excess over 1.
    fn decay_weights(&mut self) {
        self.increments = 0;
        self.selections.iter_mut().for_each(|selection| selection.loss = 0);
        for constraint in &mut self.constraints {
            constraint.weight = 1 + (constraint.weight - 1) / 2;
            if constraint.count == 1 {
                self.selections[usize::from(constraint.selections)].loss += constraint.weight;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    /// The weight of the constraints that none of `choices` covers.
    fn sum_uncovered_weight(search: &SearchState, choices: impl Iterator<Item = Choice>) -> i32 {
        let mut weights: Vec<i32> = search.constraints.iter().map(|c| c.weight).collect();
        choices
            .flat_map(|c| list_covered_constraints(c, search.shape.side()))
            .for_each(|c| weights[c] = 0);
        weights.iter().sum()
    }

    #[test]
    fn incremental_swap_gain_matches_recount() {
        let board = Candidates::from(&oracle::generate_puzzle(Shape::new(4, 5).unwrap(), 0.35, 1));
        let mut search =
            SearchState::new(&board, Seed(1), &mut Budget::unlimited().start()).unwrap();
        search.decay_threshold = 50;
        for _ in 0..1000 {
            let selected = || search.selections.iter().map(|selection| selection.choice);
            if let Some((gain, selection, choice)) =
                search.find_best_swap(search.uncovered[0] as usize)
            {
                let swapped = selected()
                    .enumerate()
                    .map(|(i, old)| if i == selection { choice } else { old });
                assert_eq!(
                    gain,
                    sum_uncovered_weight(&search, selected())
                        - sum_uncovered_weight(&search, swapped)
                );
            }
            search.make_move();
        }
    }
}
