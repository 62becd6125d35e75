//! Features of simulated solving.

use solvers::human::Position;
use sudoku_core::Grid;

use super::closures::{HIDDEN_SINGLES, compute_closure};
use super::{ColumnSink, divide_or_zero, impl_feature_set};
use crate::budget::start_simulation;
use crate::rater::unique_solution_within;
use crate::simulation::{Blanks, Reasoning, Scan, StallTrials, Sweep, refute_all_stalls};
use crate::{Budget, FeatureError, RateError};

/// How a puzzle goes for simulated people. Means are over 64 seeded players. The puzzle must have
/// exactly one solution.
///
/// | Name | Definition |
/// |---|---|
/// | `scan_cost` | see [`ScanCost`](crate::ScanCost) |
/// | `scan_full_houses`, `scan_box_singles`, `scan_line_singles`, `scan_naked_singles` | the cells that those players fill by each class of single |
/// | `bottlenecks` | their steps with exactly one single to choose |
/// | `dependency` | Pelánek's: the mean number of singles over the first 25 steps of filling them at random. Other sizes take the same share of the cells |
/// | `refutation_sum` | Pelánek's: `refutation_total` of [`Refutations`] |
/// | `hidden_stall_blanks` | the blanks left when hidden singles run out |
/// | `stalls`, `stalled_share` | the number of [`Stall`](crate::Stall)s, and their blanks summed, over all cells |
/// | `reasoning` | the hardest [`Reasoning`], from 0 for singles to 4 for nested chains |
/// | `deepest_stall`, `chain_depth` | the greatest depth of any stall, and the sum of the depths of those that need chains |
/// | `passes`, `visits`, `fruitless_visits`, `boxes_searched`, `finds`, `line_singles`, `naked_singles` | the [`Effort`](crate::Effort) of the players behind [`rate`](crate::rate) |
#[derive(Clone, Copy, Debug, Default)]
pub struct HumanSolving;

impl_feature_set!(HumanSolving, |puzzle, budget, out| Ok(write_human_solving(
    puzzle, budget, out
)?));

fn write_human_solving(
    puzzle: &Grid,
    budget: &Budget,
    out: &mut ColumnSink,
) -> Result<(), RateError> {
    let total = budget.start();
    let solution = unique_solution_within(puzzle, &total.remaining_time_budget())?;
    let blanks = Blanks::new(puzzle, &solution)?;
    let start_meter = || start_simulation(&total.remaining_time_budget());

    let scan = Scan::easiest_first(blanks.clone(), &mut start_meter())?;
    out.push_value("scan_cost", scan.cost);
    for (class, cells) in
        ["full_houses", "box_singles", "line_singles", "naked_singles"].into_iter().zip(scan.filled)
    {
        out.push_value(format_args!("scan_{class}"), cells);
    }
    out.push_value("bottlenecks", scan.bottlenecks);
    out.push_value("dependency", Scan::dependency(blanks.clone(), &mut start_meter())?);
    out.push_count(
        "refutation_sum",
        refute_all_stalls(blanks.clone(), &mut start_meter())?
            .iter()
            .map(StallTrials::min_score)
            .sum(),
    );
    out.push_count(
        "hidden_stall_blanks",
        compute_closure(&Position::new(puzzle)?, HIDDEN_SINGLES)?.empty_cells(),
    );

    let (effort, stalls) = Sweep::effort(blanks, &mut start_meter())?;
    let chains = stalls.iter().filter(|stall| stall.reasoning >= Reasoning::Chains);
    out.push_count("stalls", stalls.len());
    out.push_value(
        "stalled_share",
        divide_or_zero(stalls.iter().map(|stall| stall.blanks).sum(), puzzle.shape().cell_count()),
    );
    out.push_count(
        "reasoning",
        stalls.iter().map(|stall| stall.reasoning as usize).max().unwrap_or(0),
    );
    out.push_value(
        "deepest_stall",
        stalls.iter().map(|stall| stall.depth).max().unwrap_or(0).into(),
    );
    out.push_value("chain_depth", chains.map(|stall| stall.depth).sum::<u32>().into());
    out.push_value("passes", effort.passes);
    out.push_value("visits", effort.visits);
    out.push_value("fruitless_visits", effort.fruitless_visits);
    out.push_value("boxes_searched", effort.boxes_searched);
    out.push_value("finds", effort.finds);
    out.push_value("line_singles", effort.line_singles);
    out.push_value("naked_singles", effort.naked_singles);
    Ok(())
}

/// How quickly wrong candidates lead to a contradiction, after Pelánek. No named technique but
/// singles is used. The puzzle must have exactly one solution, and all is 0 if singles solve it.
///
/// A wrong candidate is placed (round 1), and then all singles are filled round by round. A
/// cell's *score* is the number of cells filled up to the contradiction, summed over its wrong
/// candidates. A candidate that singles do not refute counts as all the blanks. A cell's *depth*
/// is the last round in which one of its wrong candidates falls, or 20 if that is more.
///
/// | Name, after `refutation_` | Definition |
/// |---|---|
/// | `rivals` | the wrong candidates of the stalled grid |
/// | `round_1` to `round_5` | the share of them that is refuted by that round |
/// | `never` | the share that singles do not refute |
/// | `mean_round`, `mean_singles` | the mean round and cells filled of the rest |
/// | `least_score`, `mean_score`, `least_depth` | over the blanks of the stalled grid |
/// | `stalls` | the stalls met by filling the cell of least score at each, to the end |
/// | `total`, `worst_score` | the sum and the maximum of those least scores |
/// | `worst_depth` | the maximum over those stalls of the least depth |
/// | `fewest_quick` | the minimum over those stalls of the share refuted by round 2 |
#[derive(Clone, Copy, Debug, Default)]
pub struct Refutations;

impl_feature_set!(Refutations, |puzzle, budget, out| Ok(write_refutations(puzzle, budget, out)?));

fn write_refutations(
    puzzle: &Grid,
    budget: &Budget,
    out: &mut ColumnSink,
) -> Result<(), RateError> {
    let total = budget.start();
    let solution = unique_solution_within(puzzle, &total.remaining_time_budget())?;
    let all = refute_all_stalls(
        Blanks::new(puzzle, &solution)?,
        &mut start_simulation(&total.remaining_time_budget()),
    )?;
    let none = StallTrials::default();
    let first = all.first().unwrap_or(&none);
    let by_round = |stall_trials: &StallTrials, round| {
        let trials = stall_trials.trials.iter();
        divide_or_zero(
            trials.filter(|trial| trial.round.is_some_and(|found| found <= round)).count(),
            stall_trials.trials.len(),
        )
    };
    let refuted =
        || first.trials.iter().filter_map(|trial| Some((trial.round? as usize, trial.singles)));
    let (wrong_candidates, count) = (first.trials.len(), refuted().count());
    out.push_count("refutation_rivals", wrong_candidates);
    (1..=5).for_each(|round| {
        out.push_value(format_args!("refutation_round_{round}"), by_round(first, round))
    });
    out.push_value("refutation_never", divide_or_zero(wrong_candidates - count, wrong_candidates));
    out.push_value(
        "refutation_mean_round",
        divide_or_zero(refuted().map(|(round, _)| round).sum(), count),
    );
    out.push_value(
        "refutation_mean_singles",
        divide_or_zero(refuted().map(|(_, singles)| singles).sum(), count),
    );
    out.push_count("refutation_least_score", first.min_score());
    out.push_value(
        "refutation_mean_score",
        divide_or_zero(first.scores.iter().sum(), first.scores.len()),
    );
    out.push_value("refutation_least_depth", compute_min_depth(first).into());
    out.push_count("refutation_stalls", all.len());
    out.push_count("refutation_total", all.iter().map(StallTrials::min_score).sum());
    out.push_count(
        "refutation_worst_score",
        all.iter().map(StallTrials::min_score).max().unwrap_or(0),
    );
    out.push_value(
        "refutation_worst_depth",
        all.iter().map(compute_min_depth).max().unwrap_or(0).into(),
    );
    out.push_value(
        "refutation_fewest_quick",
        all.iter().map(|stall_trials| by_round(stall_trials, 2)).reduce(f64::min).unwrap_or(0.0),
    );
    Ok(())
}

fn compute_min_depth(stall_trials: &StallTrials) -> u32 {
    const MAX_DEPTH: u32 = 20;
    let mut depths = vec![0; stall_trials.scores.len()];
    for trial in &stall_trials.trials {
        depths[trial.blank] = depths[trial.blank].max(trial.round.unwrap_or(MAX_DEPTH));
    }
    depths.into_iter().min().unwrap_or(0).min(MAX_DEPTH)
}
