use experiment_kit::{Seed, SeededRng};
use rand::RngExt;

use super::{Cube, Metric, Move, Moves};
use crate::{Environment, Reversible};

/// The cube as an [`Environment`]. Action `i` is `Move::ALL[i]`.
///
/// By default it has the 12 quarter turns, and episodes start from [`Cube::random`].
///
/// ```
/// use rl_puzzles::Environment;
/// use rl_puzzles::cube::{Cube, CubeEnvironment};
///
/// let environment = CubeEnvironment::default().scramble_length(9);
/// let cube: Cube = "R U".parse()?;
/// assert_eq!(environment.replay(&cube, &[1, 3]), Ok(Cube::SOLVED));
/// assert_eq!(environment.moves(&[1, 3]).unwrap().to_string(), "U' R'");
/// # Ok::<(), rl_puzzles::cube::CubeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CubeEnvironment {
    metric: Metric,
    scramble_length: Option<usize>,
}

impl CubeEnvironment {
    /// With the 12 or 18 actions of `metric`.
    pub fn new(metric: Metric) -> Self {
        Self { metric, scramble_length: None }
    }

    /// Starts episodes from a [scramble](Reversible::scramble) of so many moves.
    pub fn scramble_length(self, moves: usize) -> Self {
        Self { scramble_length: Some(moves), ..self }
    }

    /// The moves that actions stand for, or `None` if one is out of range.
    #[must_use]
    pub fn moves(&self, actions: &[usize]) -> Option<Moves> {
        actions.iter().map(|&action| self.metric.moves().get(action).copied()).collect()
    }
}

impl Environment for CubeEnvironment {
    type State = Cube;

    #[inline]
    fn action_count(&self) -> usize {
        self.metric.moves().len()
    }

    fn start(&self, rng: &mut SeededRng) -> Cube {
        match self.scramble_length {
            Some(moves) => self.scramble(moves, rng),
            None => Cube::random(Seed(rng.random())),
        }
    }

    #[inline]
    fn apply(&self, cube: &Cube, action: usize) -> Cube {
        cube.turned(Move::ALL[action])
    }

    #[inline]
    fn is_goal(&self, cube: &Cube) -> bool {
        cube.is_solved()
    }
}

impl Reversible for CubeEnvironment {
    fn goal(&self) -> Cube {
        Cube::SOLVED
    }

    fn inverse(&self, action: usize) -> usize {
        Move::ALL[action].inverse().index()
    }
}
