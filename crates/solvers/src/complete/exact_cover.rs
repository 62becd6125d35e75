//! A board as an exact cover problem, from which the SAT and integer models are made.

use experiment_kit::{Meter, Stop};
use sudoku_core::{Candidates, Cell, Digit, Grid};

/// Variables between budget checks while the groups are filled: about a millisecond.
const BUDGET_CHECK_INTERVAL: usize = 1 << 16;

/// One variable for each candidate of each open cell, and groups of which exactly one is true: one
/// for each open cell, and one for each digit that a unit lacks.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    filled: Grid,
    variables: Vec<(Cell, Digit)>,
    /// Each variable's cell, row, column and box group.
    memberships: Vec<[u16; 4]>,
    /// Group `g` is `members[starts[g]..starts[g + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Cover {
    /// The cover of a board on which singles have been propagated. It spends no steps.
    pub(crate) fn new(board: &Candidates, meter: &mut Meter) -> Result<Self, Stop> {
        let shape = board.shape();
        let (side, cells) = (shape.side(), shape.cell_count());
        let (mut variables, mut memberships) = (Vec::new(), Vec::new());
        // Groups are numbered as they are first met. There are at most 4 × 128², which fits.
        let mut numbers = vec![None; 4 * cells];
        let mut starts = vec![0_u32];
        for (cell, set) in shape.cells().zip(board.sets()).filter(|(_, set)| set.single().is_none())
        {
            if cell.column() == 0 {
                meter.spend(0)?;
            }
            let units = shape.units_of(cell).map(|unit| cells + shape.unit_index(unit) * side);
            for digit in *set {
                let [row, column, block] = units.map(|first| first + digit.index());
                variables.push((cell, digit));
                memberships.push([shape.index(cell), row, column, block].map(|key| {
                    let group = *numbers[key].get_or_insert_with(|| {
                        starts.push(0);
                        (starts.len() - 2) as u16
                    });
                    starts[usize::from(group)] += 1;
                    group
                }));
            }
        }
        // Sizes become ends, and filling each group from its end leaves its start.
        for group in 1..starts.len() {
            starts[group] += starts[group - 1];
        }
        meter.spend(0)?;
        let mut members = vec![0; 4 * variables.len()];
        for (variable, groups) in memberships.iter().enumerate().rev() {
            if variable % BUDGET_CHECK_INTERVAL == 0 {
                meter.spend(0)?;
            }
            for &group in groups {
                let start = &mut starts[usize::from(group)];
                *start -= 1;
                members[*start as usize] = variable as u32;
            }
        }
        Ok(Self { filled: board.to_grid(), variables, memberships, starts, members })
    }

    /// The candidate that each variable stands for.
    pub(crate) fn variables(&self) -> &[(Cell, Digit)] {
        &self.variables
    }

    /// The cell, row, column and box group of a variable.
    #[inline]
    pub(crate) fn groups_of(&self, variable: usize) -> [u16; 4] {
        self.memberships[variable]
    }

    pub(crate) fn group_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn group(&self, group: usize) -> &[u32] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.group_count()).map(|group| self.group(group))
    }

    /// The board with the candidate of each true variable placed.
    pub(crate) fn decode(&self, is_true: impl Fn(usize) -> bool) -> Grid {
        let mut grid = self.filled.clone();
        for (_, &(cell, digit)) in self.variables.iter().enumerate().filter(|&(v, _)| is_true(v)) {
            grid.set(cell, digit).expect("a variable is a candidate of this board");
        }
        grid
    }
}
