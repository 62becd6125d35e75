//! What a setter asks of a draft: which candidates remain possible, and why there is no solution.

use experiment_kit::Meter;
use sudoku_core::{Candidates, DigitSet, Variant};

use super::{UNLIMITED, Within, count_solutions, within};
use crate::interface::solution_count::CountRequest;
use crate::{ConflictSet, GaveUp, Problem, variant};

/// The candidates that occur in some solution, or `None` if there is no solution.
///
/// ```
/// use sudoku_core::{Cell, Variant};
///
/// let draft: Variant = ".Thermo~R1C1~R1C2~R1C3~R1C4~R1C5~R1C6~R1C7~R1C8".parse()?;
/// let candidates = solvers::solution_candidates(&draft)?.unwrap();
/// let bulb: Vec<u8> = candidates.get(Cell::new(0, 0)).iter().map(|digit| digit.get()).collect();
/// assert_eq!(bulb, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `puzzle` is too hard to settle: see [`solve`](crate::solve).
pub fn solution_candidates<'a>(
    puzzle: impl Into<Problem<'a>>,
) -> Result<Option<Candidates>, GaveUp> {
    within(&UNLIMITED).solution_candidates(puzzle)
}

/// A minimal set of the constraints and clues of `puzzle` that has no solution, or `None` if
/// `puzzle` has one.
///
/// ```
/// use sudoku_core::Variant;
///
/// let draft: Variant = ".Cage~3~R1C1~R1C2.AntiKing.Cage~4~R1C4~R1C5".parse()?;
/// let conflict = solvers::find_conflict(&draft)?.unwrap();
/// assert_eq!(conflict.constraints, [0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `puzzle`, or a part of it, is too hard to settle: see [`solve`](crate::solve).
pub fn find_conflict(puzzle: &Variant) -> Result<Option<ConflictSet>, GaveUp> {
    within(&UNLIMITED).find_conflict(puzzle)
}

impl Within<'_> {
    /// As [`solution_candidates`]. The budget covers all of its searches together.
    ///
    /// # Errors
    /// If the budget ends first.
    pub fn solution_candidates<'a>(
        self,
        puzzle: impl Into<Problem<'a>>,
    ) -> Result<Option<Candidates>, GaveUp> {
        find_solution_candidates(puzzle.into(), &mut self.budget.start())
    }

    /// As [`find_conflict`]. The budget covers all of its searches together.
    ///
    /// # Errors
    /// If the budget ends first.
    pub fn find_conflict(self, puzzle: &Variant) -> Result<Option<ConflictSet>, GaveUp> {
        variant::find_conflict_set(puzzle, &mut self.budget.start())
    }
}

fn find_solution_candidates(
    problem: Problem<'_>,
    meter: &mut Meter,
) -> Result<Option<Candidates>, GaveUp> {
    if let Some(puzzle) = problem.as_variant() {
        return variant::find_solution_candidates(puzzle, meter);
    }
    let found = count_solutions(problem, CountRequest::UNIQUENESS, meter)?;
    let Some(first) = found.first else { return Ok(None) };
    let mut known = Candidates::from(&first);
    if found.count == 1 {
        return Ok(Some(known));
    }
    // Each search asks for any new digit in one cell, and its solution adds digits to every cell.
    let mut possible = problem.to_candidates()?.into_owned();
    for cell in first.shape().cells() {
        let set_digits = |board: &mut Candidates, cell, digits: DigitSet| {
            board.set(cell, digits).expect("the cell and the digits are of the same shape");
        };
        loop {
            let unknown = possible.get(cell) - known.get(cell);
            set_digits(&mut possible, cell, unknown);
            let Some(solution) =
                count_solutions((&possible).into(), CountRequest::SOLVE, meter)?.first
            else {
                break;
            };
            for (cell, digit) in solution.clues() {
                let digits = known.get(cell) | DigitSet::from(digit);
                set_digits(&mut known, cell, digits);
            }
        }
        set_digits(&mut possible, cell, known.get(cell));
    }
    Ok(Some(known))
}
