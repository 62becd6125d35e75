//! Features of where named techniques lead.

use std::collections::BTreeSet;

use solvers::human::Technique::{
    Claiming, HiddenPair, HiddenSingleInBox, HiddenSingleInLine, HiddenTriple, NakedPair,
    NakedSingle, NakedTriple, Pointing, XWing,
};
use solvers::human::{Candidate, Ending, Position, Technique, TechniqueSolver};
use sudoku_core::Grid;

use super::candidate_statistics::write_candidate_statistics;
use super::{ColumnSink, impl_feature_set};
use crate::{FeatureError, RateError};

pub(super) const HIDDEN_SINGLES: &[Technique] = &[HiddenSingleInBox, HiddenSingleInLine];
const SINGLES: &[Technique] = &[NakedSingle, HiddenSingleInBox, HiddenSingleInLine];
const LOCKED: &[Technique] = &[Pointing, Claiming];
const PAIRS: &[Technique] = &[NakedPair, HiddenPair];

/// The position in which none of `techniques` applies.
pub(super) fn compute_closure(
    start: &Position,
    techniques: &[Technique],
) -> Result<Position, RateError> {
    let mut position = start.clone();
    match TechniqueSolver::new(techniques).close(&mut position).ending {
        Ending::NoSolution => Err(RateError::NoSolution),
        Ending::GaveUp(stop) => Err(stop.into()),
        _ => Ok(position),
    }
}

/// How far each kind of single goes alone, and the *stalled grid* that all singles leave.
///
/// | Name | Definition |
/// |---|---|
/// | `left_by_naked_singles` | the blanks left when naked singles run out |
/// | `left_by_box_singles` | the same for hidden singles in boxes |
/// | `left_by_hidden_singles` | the same for all hidden singles |
/// | `stall_blanks` and so on | the statistics of [`StartingCandidates`](super::StartingCandidates) on the stalled grid; all 0 if singles solve the puzzle |
///
/// A clash, or a contradiction on the way, is an error. The puzzle may have many solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct SinglesClosure;

impl_feature_set!(SinglesClosure, |puzzle, _, out| {
    let start = Position::new(puzzle)?;
    out.push_count("left_by_naked_singles", compute_closure(&start, &[NakedSingle])?.empty_cells());
    let by_boxes = compute_closure(&start, &[HiddenSingleInBox])?;
    out.push_count("left_by_box_singles", by_boxes.empty_cells());
    let by_hidden = compute_closure(&by_boxes, HIDDEN_SINGLES)?;
    out.push_count("left_by_hidden_singles", by_hidden.empty_cells());
    let stall = compute_closure(&by_hidden, SINGLES)?;
    write_candidate_statistics("stall", stall.grid(), &stall.to_candidates(), out);
    Ok(())
});

/// What each technique would remove from the stalled grid, applied once wherever it fits.
///
/// The techniques are `pointing`, `claiming`, `naked_pair`, `hidden_pair`, `naked_triple`,
/// `hidden_triple` and `x_wing`, and last `basics`, which is the first four at once.
///
/// | Name, after the technique's | Definition |
/// |---|---|
/// | `_steps` | the patterns that remove something |
/// | `_removes` | the different candidates that they remove |
/// | `_exposes` | the cells that are then singles. None is filled |
///
/// It accepts what [`SinglesClosure`] does.
#[derive(Clone, Copy, Debug, Default)]
pub struct StallTechniques;

impl_feature_set!(StallTechniques, |puzzle, _, out| write_stall_techniques(puzzle, out));

fn write_stall_techniques(puzzle: &Grid, out: &mut ColumnSink) -> Result<(), FeatureError> {
    let stall = compute_closure(&Position::new(puzzle)?, SINGLES)?;
    let mut report = |name: &str, steps: usize, removed: &BTreeSet<Candidate>| {
        let mut exposed = BTreeSet::new();
        if !removed.is_empty() {
            let mut after = stall.clone();
            removed.iter().for_each(|&candidate| _ = after.eliminate(candidate));
            for step in SINGLES.iter().flat_map(|single| single.steps(&after)) {
                exposed.extend(step.placements().iter().map(|candidate| candidate.cell));
            }
        }
        out.push_count(format_args!("{name}_steps"), steps);
        out.push_count(format_args!("{name}_removes"), removed.len());
        out.push_count(format_args!("{name}_exposes"), exposed.len());
    };
    let (mut basic_steps, mut basic_removed) = (0, BTreeSet::new());
    for (name, technique) in [
        ("pointing", Pointing),
        ("claiming", Claiming),
        ("naked_pair", NakedPair),
        ("hidden_pair", HiddenPair),
        ("naked_triple", NakedTriple),
        ("hidden_triple", HiddenTriple),
        ("x_wing", XWing),
    ] {
        let steps = technique.steps(&stall);
        let removed = steps.iter().flat_map(|step| step.eliminations()).copied().collect();
        report(name, steps.len(), &removed);
        if LOCKED.contains(&technique) || PAIRS.contains(&technique) {
            basic_steps += steps.len();
            basic_removed.extend(removed);
        }
    }
    report("basics", basic_steps, &basic_removed);
    Ok(())
}

/// What is left when QQWing's techniques run out. **This restates the definition of QQWing's
/// grade**, so predicting the grade from it is no evidence of learning.
///
/// | Name | Definition |
/// |---|---|
/// | `left_by_locked_candidates` | the blanks that singles, pointing and claiming leave |
/// | `left_by_qqwing` | the blanks that those, naked pairs and hidden pairs leave |
/// | `qqwing_candidates` | the candidates of the latter |
/// | `qqwing_solves` | 1 if there is none |
///
/// It accepts what [`SinglesClosure`] does.
#[derive(Clone, Copy, Debug, Default)]
pub struct QqwingClosure;

impl_feature_set!(QqwingClosure, |puzzle, _, out| {
    let locked = compute_closure(&Position::new(puzzle)?, &[SINGLES, LOCKED].concat())?;
    let all = compute_closure(&locked, &[SINGLES, LOCKED, PAIRS].concat())?;
    out.push_count("left_by_locked_candidates", locked.empty_cells());
    out.push_count("left_by_qqwing", all.empty_cells());
    out.push_count("qqwing_candidates", all.all_candidates().count());
    out.push_value("qqwing_solves", all.is_solved().into());
    Ok(())
});
