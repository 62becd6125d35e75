//! The objective of the local search: how far a puzzle is from its target.

use experiment_kit::Meter;
use solvers::GaveUp;
use solvers::human::Technique;
use sudoku_core::Grid;
use sudoku_features::{Grade, RateError};

use crate::generator::Puzzle;
use crate::target::{RatingRange, Target, solve_with_techniques};

/// The penalty for a puzzle that a rater cannot rate.
const UNRATED_PENALTY: f64 = 1e6;

#[derive(Clone, Debug, Default)]
pub(crate) struct TargetDistance {
    /// Zero if the target is met. Each violated constraint adds 1 plus the size of the violation.
    pub(crate) value: f64,
    /// Whether adding clues would reduce a violation.
    pub(crate) is_too_hard: bool,
    violations: Vec<Violation>,
}

/// What a puzzle has where the target requires something else.
#[derive(Clone, Copy, Debug)]
enum Violation {
    ClueCount(usize),
    RedundantClues(usize),
    Grade(Grade),
    HardestTechnique(Option<Technique>),
    UnsolvedByAllowedTechniques,
    Rating { range_index: usize, value: f64 },
    MultipleSolutions,
}

impl TargetDistance {
    /// The distance of a unique `puzzle` from `target`, ignoring minimality.
    pub(crate) fn measure(target: &Target, puzzle: &Puzzle, meter: &Meter) -> Result<Self, GaveUp> {
        let mut distance = Self::default();
        let count = puzzle.clues.clue_count();
        let nearest = count.clamp(*target.clues.start(), *target.clues.end());
        if count != nearest {
            let size = count.abs_diff(nearest) as f64;
            distance.add_violation(Violation::ClueCount(count), size, count < nearest);
        }
        if let Some(expected) = target.grade {
            let grade = Grade::of_unique(&puzzle.clues);
            if grade != expected {
                let size = grade.index().abs_diff(expected.index()) as f64;
                distance.add_violation(Violation::Grade(grade), size, grade > expected);
            }
        }
        distance.add_technique_violation(target, &puzzle.clues, meter)?;
        for (range_index, range) in target.rating_ranges.iter().enumerate() {
            let value = rate_puzzle(range, puzzle, meter)?;
            if !range.contains(value) {
                let (low, high) = range.endpoints();
                let size = (value - value.clamp(low, high)).abs().min(UNRATED_PENALTY);
                let violation = Violation::Rating { range_index, value };
                distance.add_violation(violation, size, value >= high || value.is_nan());
            }
        }
        Ok(distance)
    }

    /// A distance greater than that of any unique puzzle, which grows with `candidate_count`.
    pub(crate) fn for_multiple_solutions(candidate_count: usize) -> Self {
        let (mut distance, size) =
            (Self::default(), 1e3 * UNRATED_PENALTY + candidate_count as f64);
        distance.add_violation(Violation::MultipleSolutions, size, true);
        distance
    }

    pub(crate) fn add_redundant_clues(&mut self, count: usize) {
        if count > 0 {
            self.add_violation(Violation::RedundantClues(count), count as f64, false);
        }
    }

    fn add_violation(&mut self, violation: Violation, size: f64, is_too_hard: bool) {
        self.value += 1.0 + size;
        self.is_too_hard |= is_too_hard;
        self.violations.push(violation);
    }

    fn add_technique_violation(
        &mut self,
        target: &Target,
        clues: &Grid,
        meter: &Meter,
    ) -> Result<(), GaveUp> {
        let Some(hardest) = target.hardest else { return Ok(()) };
        let (is_solved, used) = solve_with_techniques(hardest, clues, meter)?;
        if !is_solved {
            self.add_violation(Violation::UnsolvedByAllowedTechniques, 1.0, true);
        } else if let Some(required) = target.required.filter(|required| !used.contains(required)) {
            // All puzzles that singles do not solve are equally good starting points.
            let is_easy =
                used.iter().all(|technique| technique.is_single()) && !required.is_single();
            let violation = Violation::HardestTechnique(used.into_iter().max());
            self.add_violation(violation, f64::from(u8::from(is_easy)), false);
        }
        Ok(())
    }

    /// The violations as text, for an error message.
    pub(crate) fn format_violations(&self, target: &Target) -> String {
        let format = |violation: &Violation| match *violation {
            Violation::ClueCount(count) => format!("{count} clues"),
            Violation::RedundantClues(count) => format!("{count} redundant clues"),
            Violation::Grade(grade) => format!("grade {grade}"),
            Violation::HardestTechnique(Some(hardest)) => format!("hardest technique {hardest}"),
            Violation::HardestTechnique(None) => "no empty cell".to_owned(),
            Violation::UnsolvedByAllowedTechniques => "a step harder than `hardest`".to_owned(),
            Violation::Rating { range_index, value } => {
                format!("{} {value:.3}", target.rating_ranges[range_index].rater.name())
            }
            Violation::MultipleSolutions => "more than one solution".to_owned(),
        };
        self.violations.iter().map(format).collect::<Vec<_>>().join(" and ")
    }
}

/// The rating of `puzzle` under the deadline and cancel flag of `meter`, or NaN if it has none.
fn rate_puzzle(range: &RatingRange, puzzle: &Puzzle, meter: &Meter) -> Result<f64, GaveUp> {
    match range.rater.rate_with_solution_within(&puzzle.clues, &puzzle.solution, &meter.nested()) {
        Ok(value) => Ok(value),
        Err(RateError::GaveUp(reason @ GaveUp::Failed(_))) => Err(reason),
        // A timeout must end the search: as NaN it would change which puzzle is generated.
        Err(_) => Ok(meter.nested().start().spend(0).map(|()| f64::NAN)?),
    }
}
