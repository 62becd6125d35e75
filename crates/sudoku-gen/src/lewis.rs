use experiment_kit::{Budget, Seed, SeededRng};
use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_core::{Grid, Shape};

use crate::{GenerateError, Generator, Puzzle, full_grid};

/// The full grid that [`Lewis`] takes its clues from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Board {
    /// Lewis's own: a grid whose rows are shifts of one another, with its bands, stacks, and the
    /// lines within them shuffled. It takes no search, but the pattern survives the shuffle.
    #[default]
    Patterned,
    /// A [`full_grid`], which has no pattern.
    Random,
}

/// The benchmark generator of Lewis, "Metaheuristics can solve Sudoku puzzles" (2007): each cell
/// of a full grid is kept with probability `p`.
///
/// Every puzzle has a solution, and those with a low `p` have many.
///
/// ```
/// use sudoku_core::Shape;
/// use sudoku_gen::{Board, Budget, Generator, Lewis, Seed};
///
/// let lewis = Lewis::new(Shape::from_side(25)?, 0.45)?.board(Board::Random);
/// let puzzle = lewis.generate(Seed(1), 0, &Budget::unlimited())?;
/// puzzle.clues.check_solution(&puzzle.solution)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lewis {
    shape: Shape,
    p: f64,
    board: Board,
}

impl Lewis {
    /// Keeps each cell of a patterned board with probability `p`.
    ///
    /// # Errors
    /// If `p` is not between 0 and 1.
    pub fn new(shape: Shape, p: f64) -> Result<Self, GenerateError> {
        if !(0.0..=1.0).contains(&p) {
            return Err(GenerateError::Probability(p));
        }
        Ok(Self { shape, p, board: Board::Patterned })
    }

    /// Sets the kind of full grid.
    #[must_use]
    pub const fn board(mut self, board: Board) -> Self {
        self.board = board;
        self
    }

    /// The shape of the puzzles.
    #[must_use]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The probability that a cell is given.
    #[must_use]
    pub const fn p(&self) -> f64 {
        self.p
    }
}

impl Generator for Lewis {
    fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError> {
        budget.start().spend(0)?;
        let seed = seed.child(index);
        let solution = match self.board {
            Board::Patterned => generate_patterned_grid(self.shape, &mut seed.child(0).rng()),
            Board::Random => full_grid(self.shape, seed.child(0), budget)?,
        };
        let mut rng = seed.child(1).rng();
        let keep_or_blank = |&value: &u8| if rng.random_bool(self.p) { value } else { 0 };
        let values: Vec<u8> = solution.values().iter().map(keep_or_blank).collect();
        Ok(Puzzle { clues: create_grid(self.shape, &values), solution })
    }
}

fn create_grid(shape: Shape, values: &[u8]) -> Grid {
    Grid::from_values(shape, values).expect("a value in range for each cell")
}

fn generate_patterned_grid(shape: Shape, rng: &mut SeededRng) -> Grid {
    let (height, width) = (shape.box_rows(), shape.box_columns());
    let rows = shuffle_lines(width, height, rng);
    let columns = shuffle_lines(height, width, rng);
    let values = shape.cells().map(|cell| {
        let (row, column) = (rows[cell.row()], columns[cell.column()]);
        ((row % height * width + row / height + column) % shape.side() + 1) as u8
    });
    create_grid(shape, &values.collect::<Vec<_>>())
}

/// The lines of `groups` groups of `size`, with the groups shuffled and the lines within each.
fn shuffle_lines(groups: usize, size: usize, rng: &mut SeededRng) -> Vec<usize> {
    let mut groups: Vec<Vec<usize>> =
        (0..groups).map(|group| (group * size..(group + 1) * size).collect()).collect();
    groups.shuffle(rng);
    groups.iter_mut().for_each(|lines| lines.shuffle(rng));
    groups.concat()
}

/// The 2,660 boards of Kumar's thesis on algorithm selection for Sudoku: 20 for each box size from
/// 3 to 9 and each `p` from 0.05 to 0.95 in steps of 0.05.
///
/// Each run of [`CLASSES`](Self::CLASSES) items holds one board of every class, so a prefix of
/// whole runs is a fair sample.
///
/// ```
/// use sudoku_gen::{Budget, Generator, LewisSuite, Seed};
///
/// let suite = LewisSuite::default();
/// let class = suite.class(132)?;
/// assert_eq!((class.shape().side(), class.p()), (81, 0.95));
/// assert!(suite.generate(Seed(1), 132, &Budget::unlimited())?.clues.clue_count() > 6000);
/// # Ok::<(), sudoku_gen::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LewisSuite {
    board: Board,
}

impl LewisSuite {
    const PROBABILITY_COUNT: u64 = 19;

    /// How many pairs of a box size and a `p` there are.
    pub const CLASSES: u64 = 7 * Self::PROBABILITY_COUNT;

    /// How many boards there are.
    pub const COUNT: u64 = 20 * Self::CLASSES;

    /// Sets the kind of full grid. The thesis's are patterned.
    #[must_use]
    pub const fn board(mut self, board: Board) -> Self {
        self.board = board;
        self
    }

    /// The generator of item `index`, which tells its shape and its `p`.
    ///
    /// # Errors
    /// If `index` is not less than [`COUNT`](Self::COUNT).
    pub fn class(&self, index: u64) -> Result<Lewis, GenerateError> {
        let box_size = 3 + (index % Self::CLASSES / Self::PROBABILITY_COUNT) as usize;
        let p = (1 + index % Self::PROBABILITY_COUNT) as f64 / 20.0;
        match Shape::new(box_size, box_size) {
            Ok(shape) if index < Self::COUNT => Ok(Lewis { shape, p, board: self.board }),
            _ => Err(GenerateError::NoSuchItem { index, count: Self::COUNT }),
        }
    }
}

impl Generator for LewisSuite {
    fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError> {
        self.class(index)?.generate(seed, index, budget)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashSet};

    use super::*;

    fn generate_puzzle(shape: Shape, p: f64, board: Board, index: u64) -> Puzzle {
        let lewis = Lewis::new(shape, p).unwrap().board(board);
        lewis.generate(Seed(3), index, &Budget::unlimited()).unwrap()
    }

    #[test]
    fn clues_match_valid_solution() {
        for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 4), (5, 5), (7, 2)] {
            for board in [Board::Patterned, Board::Random] {
                let puzzle = generate_puzzle(Shape::new(rows, columns).unwrap(), 0.5, board, 0);
                assert_eq!(puzzle.clues.check_solution(&puzzle.solution), Ok(()));
            }
        }
    }

    #[test]
    fn p_is_fraction_of_given_cells() {
        let clues = |p| {
            generate_puzzle(Shape::new(8, 16).unwrap(), p, Board::Patterned, 0).clues.clue_count()
        };
        assert_eq!((clues(0.0), clues(1.0)), (0, 16_384));
        // Four standard deviations.
        assert!(clues(0.25).abs_diff(4096) < 222);
    }

    #[test]
    fn only_patterned_boards_repeat_digit_sets() {
        let distinct = |board| {
            let solution = generate_puzzle(Shape::new(5, 5).unwrap(), 1.0, board, 0).solution;
            let set = |digits: &[u8]| digits.iter().map(|&digit| 1u32 << digit).sum::<u32>();
            solution.values().chunks(5).map(set).collect::<HashSet<_>>().len()
        };
        assert_eq!(distinct(Board::Patterned), 25);
        assert!(distinct(Board::Random) > 120);
    }

    #[test]
    fn new_rejects_invalid_p() {
        for p in [-0.1, 1.1, 45.0, f64::NAN] {
            assert!(matches!(Lewis::new(Shape::NINE, p), Err(GenerateError::Probability(_))));
        }
    }

    #[test]
    fn suite_has_twenty_boards_per_class() {
        let mut counts = BTreeMap::new();
        for index in 0..LewisSuite::COUNT {
            let class = LewisSuite::default().class(index).unwrap();
            *counts
                .entry((class.shape().side(), (class.p() * 100.0).round() as u8))
                .or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 133);
        assert!(counts.values().all(|&count| count == 20));
        assert_eq!(counts.keys().next(), Some(&(9, 5)));
        assert_eq!(counts.keys().next_back(), Some(&(81, 95)));
        assert!(LewisSuite::default().class(LewisSuite::COUNT).is_err());
    }
}
