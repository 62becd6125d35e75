//! A rating by the hardest step, on Sudoku Explainer's scale.

use solvers::human::{Position, Step, Technique};
use solvers::{Budget, Stop};
use sudoku_core::{Candidates, Grid, Unit};

use crate::rater::{RateError, Rater, require_unique};

/// A rating in tenths.
type Tenths = u32;

/// The rating of a puzzle in which a nested net takes more than [`NESTED_STEP_LIMIT`] to find.
const MAX_RATING: Tenths = 120;
const NESTED_STEP_LIMIT: u64 = 200_000;

/// Rates a puzzle by its hardest step, from 1.0 to 12.0, on the scale of Sudoku Explainer as
/// Sukaku Explainer extends it. A full grid rates 0.
///
/// At each step it takes the first kind of deduction that applies, in about that program's order.
/// The techniques are this library's own, so some ratings differ from that program's.
///
/// ```
/// use sudoku_features::{Rater, TechniqueRating};
///
/// assert_eq!(TechniqueRating.rate(&"..3..2.44...21..".parse()?), Ok(1.2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TechniqueRating;

/// A technique rating, with the step that set it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HardestStep {
    /// The rating, to one decimal place.
    pub rating: f64,
    /// The first step with that rating. `None` for a full grid, and at the top of the scale.
    pub step: Option<Step>,
}

/// One kind of deduction.
#[derive(Clone, Copy)]
enum DeductionKind {
    /// Any step of the technique, at one rating.
    Fixed(Technique, Tenths),
    /// A step that at once leaves a hidden single. Only the single is played.
    Direct(Technique, Tenths),
    /// The technique's simplest step, if it has a rating.
    First(Technique, fn(&Step) -> Option<Tenths>),
    /// Of the steps of these techniques that have a rating, the one with the lowest.
    Lowest(&'static [Technique], fn(&Step) -> Option<Tenths>),
}

const DEDUCTION_ORDER: &[DeductionKind] = {
    use DeductionKind::*;
    use Technique::*;
    &[
        Fixed(FullHouse, 10),
        Fixed(HiddenSingleInBox, 12),
        Fixed(HiddenSingleInLine, 15),
        Direct(Pointing, 17),
        Direct(Claiming, 19),
        Direct(HiddenPair, 20),
        Fixed(NakedSingle, 23),
        Direct(HiddenTriple, 25),
        Fixed(Pointing, 26),
        Fixed(Claiming, 28),
        Fixed(NakedPair, 30),
        Fixed(XWing, 32),
        Fixed(HiddenPair, 34),
        Fixed(NakedTriple, 36),
        Fixed(Swordfish, 38),
        Fixed(HiddenTriple, 40),
        Fixed(Skyscraper, 40),
        Fixed(TwoStringKite, 41),
        First(XChain, |step| (count_strong_links(step) == 2).then_some(42)),
        First(GroupedXChain, |step| (count_strong_links(step) == 2).then_some(43)),
        Fixed(XyWing, 42),
        Fixed(XyzWing, 44),
        Lowest(&[UniqueRectangle], rate_rectangle),
        Fixed(NakedQuad, 50),
        Fixed(Jellyfish, 52),
        Fixed(HiddenQuad, 54),
        First(XChain, |step| (count_strong_links(step) == 3).then_some(54)),
        First(GroupedXChain, |step| (count_strong_links(step) == 3).then_some(57)),
        Lowest(&[WxyzWing], |step| Some(56 - max_cell_candidates(step).abs_diff(3))),
        Fixed(BugPlusOne, 56),
        Lowest(&[VwxyzWing], |step| Some(64 - max_cell_candidates(step).abs_diff(3))),
        Lowest(&[XChain, XyChain, Aic], rate_chain),
        First(Nishio, |step| Some(75 + rate_length(count_proof_nodes(step)?))),
        First(ForcingChain, |step| Some(80 + rate_length(count_proof_nodes(step)?))),
        First(ForcingNet, |step| Some(85 + rate_length(count_proof_nodes(step)?))),
    ]
};

impl TechniqueRating {
    /// The rating and its reason, for a puzzle that the caller knows to have exactly one solution.
    ///
    /// One step of the budget is one deduction, and its other limits also end the search for one.
    ///
    /// # Errors
    /// If `budget` is exhausted, or `puzzle` turns out not to have one solution.
    pub fn hardest_step(puzzle: &Grid, budget: &Budget) -> Result<HardestStep, RateError> {
        Self::find_hardest_step(Position::new(puzzle)?, budget)
    }

    /// [`hardest_step`](Self::hardest_step) from pencil marks, where a cell with one candidate is
    /// filled. It first proves that they admit exactly one solution.
    ///
    /// # Errors
    /// If `budget` is exhausted, or `candidates` does not admit exactly one solution.
    pub fn hardest_step_from_candidates(
        candidates: &Candidates,
        budget: &Budget,
    ) -> Result<HardestStep, RateError> {
        let (meter, filled) = (budget.start(), candidates.to_grid());
        require_unique(solvers::within(&meter.nested()).uniqueness(candidates), &filled)?;
        let position = Position::with_marks(&filled, candidates)?;
        Self::find_hardest_step(position, &meter.remaining_time_budget())
    }

    fn find_hardest_step(
        mut position: Position,
        budget: &Budget,
    ) -> Result<HardestStep, RateError> {
        let mut meter = budget.start();
        let mut hardest = (0, None);
        while !position.is_solved() && hardest.0 < MAX_RATING {
            meter.spend(1)?;
            if position.contradiction().is_some() {
                return Err(RateError::NoSolution);
            }
            match apply_next_step(
                &mut position,
                hardest.0,
                meter.remaining_time_budget().steps(u64::MAX),
            ) {
                Ok(Some((rating, step))) if rating > hardest.0 => hardest = (rating, Some(step)),
                Ok(Some(_)) => {}
                Ok(None) => return Err(RateError::ManySolutions),
                Err(Stop::Steps) => hardest = (MAX_RATING, None),
                Err(stop) => return Err(stop.into()),
            }
        }
        Ok(HardestStep { rating: f64::from(hardest.0) / 10.0, step: hardest.1 })
    }
}

impl Rater for TechniqueRating {
    fn name(&self) -> &str {
        "technique_rating"
    }

    fn version(&self) -> u32 {
        1
    }

    fn rate_with_solution(&self, puzzle: &Grid, _solution: &Grid) -> Result<f64, RateError> {
        Ok(Self::hardest_step(puzzle, &Budget::unlimited())?.rating)
    }

    fn rate_with_solution_within(
        &self,
        puzzle: &Grid,
        _solution: &Grid,
        budget: &Budget,
    ) -> Result<f64, RateError> {
        Ok(Self::hardest_step(puzzle, budget)?.rating)
    }
}

/// Plays the next step, and returns it with its rating.
fn apply_next_step(
    position: &mut Position,
    hardest: Tenths,
    budget: Budget,
) -> Result<Option<(Tenths, Step)>, Stop> {
    // Chains occur in several deduction kinds, so the search for the simplest is cached.
    let mut simplest: Vec<(Technique, Option<Step>)> = Vec::new();
    for &deduction in DEDUCTION_ORDER {
        let first = |technique: Technique| technique.first_step_within(position, &budget);
        let known = |technique| simplest.iter().find(|(kind, _)| *kind == technique);
        let found = match deduction {
            DeductionKind::Fixed(technique, rating) => first(technique)?.map(|step| (rating, step)),
            DeductionKind::First(technique, rate) => {
                let step = match known(technique) {
                    Some((_, step)) => step.clone(),
                    None => first(technique)?,
                };
                simplest.push((technique, step.clone()));
                step.and_then(|step| Some((rate(&step)?, step)))
            }
            DeductionKind::Lowest(techniques, rate) => {
                let mut steps = Vec::new();
                for &technique in techniques {
                    match technique {
                        _ if matches!(known(technique), Some((_, None))) => {}
                        // These are many, and the shortest is all but always the lowest.
                        Technique::Aic => steps.extend(first(technique)?),
                        _ => steps.extend(technique.steps_within(position, &budget)?),
                    }
                }
                let rated = steps.into_iter().filter_map(|step| Some((rate(&step)?, step)));
                rated.min_by_key(|(rating, _)| *rating)
            }
            // By now the plain forms make the same moves at no cost to the rating.
            DeductionKind::Direct(..) if hardest >= 40 => None,
            DeductionKind::Direct(technique, rating) => {
                for step in technique.steps_within(position, &budget)? {
                    if let Some(single) = find_exposed_single(position, &step) {
                        position.apply(&single);
                        return Ok(Some((rating, step)));
                    }
                }
                None
            }
        };
        if let Some((_, step)) = &found {
            position.apply(step);
            return Ok(found);
        }
    }
    let step = Technique::NestedForcingNet
        .first_step_within(position, &budget.steps(NESTED_STEP_LIMIT))?;
    Ok(step.map(|step| {
        position.apply(&step);
        (rate_nested_net(&step), step)
    }))
}

/// A hidden single that `step` makes in a unit of the kind where it was found.
fn find_exposed_single(position: &Position, step: &Step) -> Option<Step> {
    let mut after = position.clone();
    after.apply(step);
    let step_unit = step.units()[0];
    let in_box = matches!(step_unit, Unit::Box(_));
    let kind = if in_box { Technique::HiddenSingleInBox } else { Technique::HiddenSingleInLine };
    let is_locked = step.units().len() == 2;
    kind.steps(&after).into_iter().find(|single| {
        let unit = single.units()[0];
        if is_locked { unit.kind() == step_unit.kind() } else { unit == step_unit }
    })
}

fn count_strong_links(step: &Step) -> Tenths {
    step.strong_links().unwrap_or(0) as Tenths
}

/// The most candidates in one cell of a wing.
fn max_cell_candidates(step: &Step) -> Tenths {
    let cells = step.groups().flat_map(|set| set.chunk_by(|a, b| a.cell == b.cell));
    cells.map(<[_]>::len).max().unwrap_or(0) as Tenths
}

/// A rectangle costs a tenth more for each cell of a naked subset that it needs.
fn rate_rectangle(step: &Step) -> Option<Tenths> {
    Some(45 + step.cells().len() as Tenths - 4)
}

fn rate_chain(step: &Step) -> Option<Tenths> {
    let base = match (step.technique(), step.is_loop()) {
        (Technique::XChain | Technique::XyChain, true) => 65,
        (Technique::XChain, false) => 66,
        _ => 70,
    };
    Some(base + rate_length(2 * count_strong_links(step) - 2 * Tenths::from(step.is_loop())))
}

/// About how many true and false candidates the proof names.
fn count_proof_nodes(step: &Step) -> Option<Tenths> {
    Some(2 * step.refutation()?.placements() as Tenths + 2)
}

fn rate_nested_net(step: &Step) -> Tenths {
    (85 + 2 * rate_length(count_proof_nodes(step).unwrap_or(0))).clamp(90, MAX_RATING - 1)
}

/// A tenth for each of the lengths 4, 6, 8, 12, 16, 24 and so on that `length` exceeds.
fn rate_length(length: Tenths) -> Tenths {
    let limits = (0..24).flat_map(|doublings| [4 << doublings, 6 << doublings]);
    limits.take_while(|&limit| length > limit).count() as Tenths
}

#[cfg(test)]
mod tests;
