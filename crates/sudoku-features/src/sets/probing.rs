use solvers::{Strength, propagate};
use sudoku_core::{Candidates, Grid};

use super::candidate_statistics::write_candidate_statistics;
use super::{ColumnSink, divide_or_zero, impl_feature_set};
use crate::FeatureError;

/// 22 statistics of the candidates that the clues leave, before any deduction. It accepts any
/// grid.
///
/// | Name, after `start_` | Definition |
/// |---|---|
/// | `blanks`, `blank_share` | empty cells, and their share of all |
/// | `candidates` | the candidates of those cells |
/// | `mean`, `deviation`, `most` | the mean, standard deviation and maximum of a blank's candidates |
/// | `bits` | the sum of log₂ of each blank's candidates: the size of the search space |
/// | `cells_1` to `cells_4`, `cells_more` | the share of the blanks with that many candidates |
/// | `boxes_1` to `boxes_more` | the share of the digits that boxes lack which have that many places there |
/// | `lines_1` to `lines_more` | the same for rows and columns |
#[derive(Clone, Copy, Debug, Default)]
pub struct StartingCandidates;

impl_feature_set!(StartingCandidates, |puzzle, _, out| {
    write_candidate_statistics("start", puzzle, &Candidates::from_grid(puzzle), out);
    Ok(())
});

/// What propagation makes of a board: features for choosing a solver. It accepts any grid, and
/// never searches.
///
/// After `side` and `clue_share` come the stages `singles`, `locked` and `matching`, which are
/// the [`Strength`]s of propagation. Each has these, after `probe_STAGE_`:
///
/// | Name | Definition |
/// |---|---|
/// | `contradiction` | 1 if this stage or an earlier one proves that there is no solution. The rest then describe the last position before that |
/// | `removed_share` | the share of the wrong candidates that is gone, counting all but one in each blank as wrong |
/// | `blanks` and so on | the statistics of [`StartingCandidates`] |
#[derive(Clone, Copy, Debug, Default)]
pub struct Probing;

impl_feature_set!(Probing, |puzzle, _, out| write_probes(puzzle, out));

fn write_probes(puzzle: &Grid, out: &mut ColumnSink) -> Result<(), FeatureError> {
    let count_wrong_candidates = |candidates: &Candidates| -> usize {
        candidates.sets().iter().map(|set| set.len().saturating_sub(1)).sum()
    };
    let mut candidates = Candidates::from_grid(puzzle);
    let (at_start, mut contradiction) = (count_wrong_candidates(&candidates), false);
    out.push_count("side", puzzle.shape().side());
    out.push_value("clue_share", divide_or_zero(puzzle.clue_count(), puzzle.shape().cell_count()));
    for (stage, strength) in [
        ("probe_singles", Strength::Singles),
        ("probe_locked", Strength::LockedCandidates),
        ("probe_matching", Strength::Matching),
    ] {
        contradiction = contradiction || propagate(&mut candidates, strength).is_err();
        out.push_value(format_args!("{stage}_contradiction"), contradiction.into());
        out.push_value(
            format_args!("{stage}_removed_share"),
            divide_or_zero(at_start - count_wrong_candidates(&candidates), at_start),
        );
        write_candidate_statistics(stage, &candidates.to_grid(), &candidates, out);
    }
    Ok(())
}
