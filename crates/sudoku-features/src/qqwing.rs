//! QQWing's four grades.

mod simd_9x9;

use std::sync::LazyLock;

use experiment_kit::{format_unknown_name, impl_name_traits};
use solvers::human::{Ending, Position, Technique, TechniqueSolver};
use sudoku_core::Grid;

use crate::{RateError, Rater, unique_solution};

/// The grade that the QQWing generator gives a puzzle: the least set of techniques that finishes
/// it.
///
/// It prints in lower case, and parses from its name in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Naked singles finish it.
    Simple,
    /// Naked and hidden singles finish it.
    Easy,
    /// Singles, locked candidates, naked pairs and hidden pairs finish it.
    Intermediate,
    /// Those do not finish it.
    Expert,
}

impl Grade {
    /// The grades from easiest to hardest.
    pub const ALL: [Self; 4] = [Self::Simple, Self::Easy, Self::Intermediate, Self::Expert];

    /// The grade of a puzzle of any shape. A full grid is simple.
    ///
    /// ```
    /// use sudoku_features::Grade;
    ///
    /// assert_eq!(Grade::of(&"1.3..4.22.4..3.1".parse()?), Ok(Grade::Simple));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `puzzle` does not have exactly one solution.
    pub fn of(puzzle: &Grid) -> Result<Self, RateError> {
        // Techniques that finish a puzzle also prove it unique, so only the rest need a search.
        let grade = Self::of_unique(puzzle);
        if grade == Self::Expert {
            unique_solution(puzzle)?;
        }
        Ok(grade)
    }

    /// The grade of a puzzle that the caller knows to have exactly one solution.
    ///
    /// Any other puzzle comes out as expert, so a lower grade is also a proof of uniqueness.
    #[must_use]
    pub fn of_unique(puzzle: &Grid) -> Self {
        puzzle.as_nine().map_or_else(|| grade_with_technique_solver(puzzle), simd_9x9::grade)
    }

    /// The grade's index in [`ALL`](Self::ALL).
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The grade's name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["simple", "easy", "intermediate", "expert"][self.index()]
    }
}

/// The grade at any shape, and the oracle of the 9×9 kernel.
fn grade_with_technique_solver(puzzle: &Grid) -> Grade {
    use Technique::*;
    static SOLVER: LazyLock<TechniqueSolver> = LazyLock::new(|| {
        TechniqueSolver::new(&[NakedSingle, HiddenSingleInBox, HiddenSingleInLine])
            .then_all(&[Pointing, Claiming, NakedPair, HiddenPair])
    });
    let Ok(mut position) = Position::new(puzzle) else { return Grade::Expert };
    let closure = SOLVER.close(&mut position);
    match closure.hardest {
        _ if closure.ending != Ending::Solved => Grade::Expert,
        None | Some(NakedSingle) => Grade::Simple,
        Some(HiddenSingleInBox | HiddenSingleInLine) => Grade::Easy,
        Some(_) => Grade::Intermediate,
    }
}

/// A name that no [`Grade`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("grade", .0, Grade::ALL))]
pub struct UnknownGrade(pub String);

impl_name_traits!(Grade, UnknownGrade, UnknownGrade);

/// [`Grade`] as a [`Rater`]: its [`index`](Grade::index), from 0 for simple to 3 for expert.
#[derive(Clone, Copy, Debug, Default)]
pub struct Qqwing;

impl Rater for Qqwing {
    fn name(&self) -> &str {
        "qqwing"
    }

    fn version(&self) -> u32 {
        1
    }

    fn rate_with_solution(&self, puzzle: &Grid, _solution: &Grid) -> Result<f64, RateError> {
        Ok(Grade::of_unique(puzzle).index() as f64)
    }

    fn rate(&self, puzzle: &Grid) -> Result<f64, RateError> {
        Ok(Grade::of(puzzle)?.index() as f64)
    }
}

#[cfg(test)]
mod tests;
