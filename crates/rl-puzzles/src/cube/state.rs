use experiment_kit::Seed;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::geometry::{
    CORNER_COUNT, GEOMETRY, PIECE_COUNT, advance_sticker, get_first_sticker, split_sticker,
};
use super::{CubeError, Move};

/// A 3×3×3 cube that can be solved. No other kind can be made.
///
/// It parses from a scramble or a facelet string, and prints as a facelet string.
///
/// ```
/// use rl_puzzles::cube::{Cube, Moves};
///
/// let scramble: Moves = "R U R' U'".parse()?;
/// let cube = Cube::SOLVED.after(&scramble);
/// assert_eq!(cube.to_string(), "UULUUFUUFRRUBRRURRFFDFFUFFFDDRDDDDDDBLLLLLLLLBRRBBBBBB");
/// assert_eq!(cube.to_string().parse::<Cube>()?, cube);
/// assert!(cube.after(&scramble.inverse()).is_solved());
/// # Ok::<(), rl_puzzles::cube::CubeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    /// For each piece, where its first sticker is now.
    pub(super) positions: [u8; PIECE_COUNT],
}

impl Cube {
    /// The goal.
    pub const SOLVED: Self = {
        let (mut positions, mut piece) = ([0; PIECE_COUNT], 0);
        while piece < PIECE_COUNT {
            positions[piece] = get_first_sticker(piece);
            piece += 1;
        }
        Self { positions }
    };

    /// One of the 43 quintillion states, each as likely as any other.
    #[must_use]
    pub fn random(seed: Seed) -> Self {
        let mut rng = seed.rng();
        // One assembly in twelve can be solved.
        loop {
            let mut positions = Self::SOLVED.positions;
            positions[..CORNER_COUNT].shuffle(&mut rng);
            positions[CORNER_COUNT..].shuffle(&mut rng);
            if let Ok(cube) = Self::from_positions(
                positions.map(|location| advance_sticker(location, rng.random_range(0..6))),
            ) {
                return cube;
            }
        }
    }

    /// Checks the three invariants of turning, for pieces that are all in different positions.
    pub(super) fn from_positions(positions: [u8; PIECE_COUNT]) -> Result<Self, CubeError> {
        let turned = |positions: &[u8]| {
            positions.iter().map(|&location| split_sticker(location).1).sum::<u8>()
        };
        let pairs = (0..PIECE_COUNT).flat_map(|later| (0..later).map(move |first| (first, later)));
        if turned(&positions[..CORNER_COUNT]) % 3 != 0 {
            Err(CubeError::TwistedCorner)
        } else if turned(&positions[CORNER_COUNT..]) % 2 != 0 {
            Err(CubeError::FlippedEdge)
        } else if pairs.filter(|&(first, later)| positions[first] > positions[later]).count() % 2
            != 0
        {
            Err(CubeError::SwappedPieces)
        } else {
            Ok(Self { positions })
        }
    }

    /// Whether every face has one colour.
    #[inline]
    #[must_use]
    pub fn is_solved(&self) -> bool {
        *self == Self::SOLVED
    }

    /// The cube after one move.
    #[inline]
    #[must_use]
    pub fn turned(&self, turn: Move) -> Self {
        let map = &GEOMETRY.turns[turn.index()];
        Self { positions: self.positions.map(|location| map[usize::from(location)]) }
    }

    /// The cube after all the moves.
    #[must_use]
    pub fn after(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |cube, &turn| cube.turned(turn))
    }

    /// The cube that this one's solution makes of a solved one. Both need equally many moves.
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut positions = [0; PIECE_COUNT];
        for (home, location) in Self::SOLVED.positions.into_iter().zip(self.positions) {
            let (piece, steps) = split_sticker(location);
            positions[piece] = advance_sticker(home, 6 - steps);
        }
        Self { positions }
    }

    /// The cube that the same scramble would have made if `turn` had come before it.
    #[cfg(feature = "networks")]
    #[inline]
    pub(super) fn prepend_move(&self, turn: Move) -> Self {
        Self {
            positions: Self::SOLVED
                .turned(turn)
                .positions
                .map(|location| self.locate_sticker(location)),
        }
    }

    /// Where a sticker is now.
    #[inline]
    pub(super) fn locate_sticker(&self, sticker: u8) -> u8 {
        let (piece, steps) = split_sticker(sticker);
        advance_sticker(self.positions[piece], steps)
    }
}

impl Default for Cube {
    fn default() -> Self {
        Self::SOLVED
    }
}
