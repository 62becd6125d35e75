use solvers::{Contradiction, Strength, propagate};
use sudoku_core::{Candidates, Grid};
use sudoku_features::{FeatureError, FeatureSet};

const NAMES: [&str; 8] = [
    "outline_side",
    "outline_clue_share",
    "outline_open_share",
    "outline_open_cells",
    "outline_candidates",
    "outline_mean",
    "outline_fullness",
    "outline_narrow_share",
];

/// Eight features of the board that singles leave. Every solver that is worth choosing starts with
/// singles, so a selector that passes that board on gets them almost free. It accepts any grid.
///
/// | Name, after `outline_` | Definition |
/// |---|---|
/// | `side`, `clue_share` | the side, and the share of the cells that are given |
/// | `open_share`, `open_cells` | the cells that singles leave open; none after a contradiction |
/// | `candidates`, `mean` | the candidates of those cells, in all and for each |
/// | `fullness` | that mean over the side |
/// | `narrow_share` | the share of the open cells that have two or three candidates |
#[derive(Clone, Copy, Debug, Default)]
pub struct Outline;

impl Outline {
    pub(super) fn propagate_singles(puzzle: &Grid) -> Result<Candidates, Contradiction> {
        let mut board = Candidates::from_grid(puzzle);
        propagate(&mut board, Strength::Singles).map(|()| board)
    }

    pub(super) fn compute_features(
        puzzle: &Grid,
        board: Option<&Candidates>,
    ) -> [f64; NAMES.len()] {
        let sizes = board.map_or(&[][..], Candidates::sets).iter().map(|set| set.len());
        let (mut open, mut candidates, mut narrow) = (0, 0, 0);
        for size in sizes.filter(|&size| size > 1) {
            open += 1;
            candidates += size;
            narrow += usize::from(size <= 3);
        }
        let (side, cells) = (puzzle.shape().side() as f64, puzzle.shape().cell_count() as f64);
        let per_open_cell = |count: usize| count as f64 / usize::max(open, 1) as f64;
        [
            side,
            puzzle.clue_count() as f64 / cells,
            open as f64 / cells,
            open as f64,
            candidates as f64,
            per_open_cell(candidates),
            per_open_cell(candidates) / side,
            per_open_cell(narrow),
        ]
    }
}

impl FeatureSet for Outline {
    fn names(&self) -> Vec<String> {
        NAMES.map(String::from).to_vec()
    }

    fn extract(&self, puzzle: &Grid) -> Result<Vec<f64>, FeatureError> {
        Ok(Self::compute_features(puzzle, Self::propagate_singles(puzzle).ok().as_ref()).to_vec())
    }
}
