use std::fmt;

use sudoku_core::{Candidates, Cell, Clash, Digit, DigitSet, Grid, Role, Shape, Svg, Unit};

use super::geometry::bits;
use super::search::{Multiplicity, SearchContext};
use super::sentence::join_and;
use super::step::cells_of;
use super::{Candidate, Ending, Position, Step, TechniqueSolver};
use crate::{GaveUp, Uniqueness};

/// What to tell a player who asks for help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Something is wrong, so no deduction can be trusted. Wrong digits come before missing marks.
    Mistakes(Vec<Mistake>),
    /// The easiest step.
    Step(Step),
    /// Every cell is filled correctly.
    Solved,
}

/// Something in a player's position that disagrees with the solution, whether or not it breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// This digit was entered, and is not the solution's.
    WrongDigit(Candidate),
    /// This is the solution's digit, and the cell's pencil marks lack it.
    MissingMark(Candidate),
}

impl Mistake {
    /// Where it is.
    #[must_use]
    pub fn cell(self) -> Cell {
        let (Self::WrongDigit(candidate) | Self::MissingMark(candidate)) = self;
        candidate.cell
    }
}

/// It says where the mistake is without giving away the solution's digit.
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongDigit(Candidate { cell, digit }) => {
                write!(f, "the {digit} in {cell} is wrong")
            }
            Self::MissingMark(Candidate { cell, .. }) => {
                write!(f, "the pencil marks of {cell} lack its digit")
            }
        }
    }
}

/// One change to a player's board. See [`Hint::edits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Enter this digit, and remove it from the pencil marks of the cell's peers.
    Place(Candidate),
    /// Replace the cell's pencil marks by these.
    SetMarks(Cell, DigitSet),
    /// Remove the player's digit from the cell.
    Erase(Cell),
}

/// How much of a hint to give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// Where to look.
    Where,
    /// Also which technique, or which kind of mistake.
    Technique,
    /// The move and its reason, or the mistakes themselves.
    Move,
}

impl Stage {
    /// The stages, in the order in which to reveal them.
    pub const ALL: [Self; 3] = [Self::Where, Self::Technique, Self::Move];
}

/// Why there is no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// Two of the puzzle's own clues clash.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// The entries or the marks are of another shape than the puzzle.
    #[error("the player's grid is {found}, but the puzzle is {puzzle}")]
    OtherShape {
        /// The puzzle's shape.
        puzzle: Shape,
        /// The other shape.
        found: Shape,
    },
    /// The puzzle does not have one solution, no chosen technique applies, or the budget ended.
    #[error("no hint: {0}")]
    Ended(Ending),
}

/// Help for one position of a game, to be revealed a [`Stage`] at a time.
///
/// ```
/// use solvers::human::{Stage, TechniqueSolver};
/// use sudoku_core::Grid;
///
/// let puzzle: Grid = "..3..2.44...21..".parse()?;
/// let solver = TechniqueSolver::default();
///
/// let hint = solver.hint(&puzzle, &puzzle, None)?;
/// assert_eq!(hint.text(Stage::Where), "Look at box 3.");
/// assert_eq!(hint.text(Stage::Technique), "Look at box 3. Technique: full house.");
/// assert_eq!(hint.text(Stage::Move), "The last empty cell of box 3 is r3c2, so it must be 3.");
///
/// let entries: Grid = "...1............".parse()?;
/// let hint = solver.hint(&puzzle, &entries, None)?;
/// assert_eq!(hint.text(Stage::Move), "Fix this first: the 1 in r1c4 is wrong.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    advice: Advice,
    clues: Grid,
    filled: Grid,
    marks: Option<Candidates>,
    position: Option<Position>,
}

impl TechniqueSolver {
    /// A hint for a player of `puzzle` who has filled in `entries` and perhaps pencilled `marks`.
    ///
    /// `entries` may repeat the clues or leave them blank. An empty cell with no marks counts as
    /// not marked yet. Marks that a filled cell rules out are ignored. A cell with marks is read as
    /// having only those, so pass `None` if the player notes only some candidates.
    ///
    /// # Errors
    /// [`HintError`] if `puzzle` does not have exactly one solution, `entries` or `marks` has
    /// another shape, or no step is found.
    pub fn hint(
        &self,
        puzzle: &Grid,
        entries: &Grid,
        marks: Option<&Candidates>,
    ) -> Result<Hint, HintError> {
        let shape = puzzle.shape();
        let shapes = [Some(entries.shape()), marks.map(Candidates::shape)];
        if let Some(found) = shapes.into_iter().flatten().find(|&found| found != shape) {
            return Err(HintError::OtherShape { puzzle: shape, found });
        }
        puzzle.validate()?;
        let mut search = SearchContext::new(&self.budget);
        let solution = match search.uniqueness(puzzle) {
            Uniqueness::Unique(solution) => Ok(solution),
            Uniqueness::Unsolvable => Err(Ending::NoSolution),
            Uniqueness::Multiple(_) => Err(Ending::SeveralSolutions),
            Uniqueness::GaveUp(GaveUp::Budget(stop)) => Err(Ending::GaveUp(stop)),
            Uniqueness::GaveUp(_) => Err(Ending::Stuck),
        };
        let solution = solution.map_err(HintError::Ended)?;
        search.multiplicity = Some(Multiplicity::One);

        let merged = puzzle.values().iter().zip(entries.values());
        let merged: Vec<u8> =
            merged.map(|(&clue, &entry)| if entry == 0 { clue } else { entry }).collect();
        let filled = Grid::from_values(shape, &merged).expect("both grids have this shape");
        let mistakes = find_mistakes(&filled, marks, &solution);
        let (mut advice, mut position) = (Advice::Mistakes(mistakes), None);
        if advice == Advice::Mistakes(Vec::new()) {
            let start = match marks {
                Some(marks) => Position::with_marks(&filled, marks)?,
                None => Position::new(&filled)?,
            };
            advice = match self.find_next_step(&start, &mut search) {
                Ok((_, step)) => Advice::Step(step),
                Err(Ending::Solved) => Advice::Solved,
                Err(ending) => return Err(HintError::Ended(ending)),
            };
            position = Some(start);
        }
        Ok(Hint { advice, clues: puzzle.clone(), filled, marks: marks.cloned(), position })
    }
}

fn find_mistakes(filled: &Grid, marks: Option<&Candidates>, solution: &Grid) -> Vec<Mistake> {
    let candidate = |(cell, digit): (Cell, Digit)| Candidate::new(cell, digit);
    let wrong = filled.clues().filter(|&(cell, digit)| solution.get(cell) != Some(digit));
    let unmarked = solution.clues().filter(|&(cell, digit)| {
        let marked = marks.map(|marks| marks.get(cell)).unwrap_or_default();
        filled.get(cell).is_none() && !marked.is_empty() && !marked.contains(digit)
    });
    let wrong = wrong.map(candidate).map(Mistake::WrongDigit);
    wrong.chain(unmarked.map(candidate).map(Mistake::MissingMark)).collect()
}

impl Hint {
    /// The hint as data.
    #[must_use]
    pub fn advice(&self) -> &Advice {
        &self.advice
    }

    /// The position that the hint reasons from, unless the player has made a mistake.
    #[must_use]
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    /// The units to look at, which is all that [`Stage::Where`] gives away.
    #[must_use]
    pub fn region(&self) -> Vec<Unit> {
        let cells = match &self.advice {
            Advice::Step(step) if !step.search_units().is_empty() => {
                return step.search_units().to_vec();
            }
            Advice::Step(step) => {
                let moves = step.placements().iter().chain(step.eliminations());
                let start = step.groups().flatten().chain(moves).next();
                start.map(|candidate| candidate.cell).into_iter().collect()
            }
            Advice::Mistakes(mistakes) => mistakes.iter().map(|mistake| mistake.cell()).collect(),
            Advice::Solved => Vec::new(),
        };
        let shape = self.clues.shape();
        let boxes = cells.iter().fold(0, |mask, &cell| mask | 1 << shape.box_of(cell).index());
        bits(boxes).map(|index| Unit::Box(index as u8)).collect()
    }

    /// The hint in English, as far as `stage`.
    #[must_use]
    pub fn text(&self, stage: Stage) -> String {
        let region = join_and(self.region());
        match (&self.advice, stage) {
            (Advice::Solved, _) => "The puzzle is solved.".to_owned(),
            (Advice::Step(_), Stage::Where) => format!("Look at {region}."),
            (Advice::Step(step), Stage::Technique) => {
                format!("Look at {region}. Technique: {}.", step.name())
            }
            (Advice::Step(step), Stage::Move) => step.to_string(),
            (Advice::Mistakes(_), Stage::Where) => format!("Something is wrong in {region}."),
            (Advice::Mistakes(mistakes), Stage::Technique) => {
                let mut kinds: Vec<_> = mistakes
                    .iter()
                    .map(|mistake| match mistake {
                        Mistake::WrongDigit(_) => "digits",
                        Mistake::MissingMark(_) => "pencil marks",
                    })
                    .collect();
                kinds.dedup();
                format!("Check your {} in {region}.", join_and(kinds))
            }
            (Advice::Mistakes(mistakes), Stage::Move) => {
                format!("Fix this first: {}.", join_and(mistakes))
            }
        }
    }

    /// The hint as a picture, as far as `stage`, with its [`text`](Self::text) as the caption.
    /// `.caption("")` leaves only the board, for a game that shows the text itself.
    pub fn picture(&self, stage: Stage) -> Svg {
        let mut svg = Svg::new(&self.clues).solved(&self.filled).caption(&self.text(stage));
        if let Some(marks) = &self.marks {
            svg = svg.pencil_marks(marks);
        }
        self.picture_on(svg, stage)
    }

    /// The hint as far as `stage`, drawn on `board`: a game's own picture of the position. At
    /// [`Stage::Move`] a step replaces `board`, because it needs the candidates that it uses.
    pub fn picture_on(&self, board: Svg, stage: Stage) -> Svg {
        match (&self.advice, &self.position, stage) {
            (Advice::Step(step), Some(position), Stage::Move) => {
                step.picture(&self.clues, position)
            }
            (Advice::Mistakes(mistakes), _, Stage::Move) => mistakes
                .iter()
                .fold(board, |svg, mistake| svg.cell(mistake.cell(), Role::Elimination)),
            _ => self.region().into_iter().fold(board, |svg, unit| svg.unit(unit, Role::Focus)),
        }
    }

    /// The changes to the player's board that apply this hint, in order: the step's eliminations
    /// and placements, or the correction of each mistake.
    #[must_use]
    pub fn edits(&self) -> Vec<Edit> {
        match (&self.advice, &self.position) {
            (Advice::Step(step), Some(position)) => {
                let mut after = position.clone();
                after.apply(step);
                // Eliminations become pencil marks, or the next hint would repeat this one.
                let cells = cells_of(step.eliminations()).into_iter();
                let marks = cells.map(|cell| Edit::SetMarks(cell, after.candidates(cell)));
                marks.chain(step.placements().iter().copied().map(Edit::Place)).collect()
            }
            (Advice::Mistakes(mistakes), _) => {
                // A wrong digit removes correct marks, so marks are recomputed without it.
                let mut corrected = self.filled.clone();
                for cell in mistakes.iter().map(|mistake| mistake.cell()) {
                    corrected.set(cell, self.clues.get(cell)).expect("a mistake is on the grid");
                }
                let candidates = Candidates::from_grid(&corrected);
                let correct = |mistake: &Mistake| match *mistake {
                    Mistake::WrongDigit(Candidate { cell, .. }) => Edit::Erase(cell),
                    Mistake::MissingMark(Candidate { cell, .. }) => {
                        Edit::SetMarks(cell, candidates.get(cell))
                    }
                };
                mistakes.iter().map(correct).collect()
            }
            _ => Vec::new(),
        }
    }
}
