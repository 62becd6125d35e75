use std::fmt;
use std::ops::Deref;

/// A face of the cube, in the order of a facelet string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Up
    U,
    /// Right
    R,
    /// Front
    F,
    /// Down
    D,
    /// Left
    L,
    /// Back
    B,
}

impl Face {
    /// The six faces.
    pub const ALL: [Self; 6] = [Self::U, Self::R, Self::F, Self::D, Self::L, Self::B];

    /// The face's letter.
    #[must_use]
    pub const fn letter(self) -> char {
        b"URFDLB"[self as usize] as char
    }

    /// The face on the other side.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.letter() == letter)
    }

    /// Turns commute if their faces have the same axis.
    pub(super) const fn axis(self) -> u8 {
        self as u8 % 3
    }
}

/// How moves are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// A half turn counts as two moves. No cube needs more than 26.
    #[default]
    QuarterTurn,
    /// A half turn counts as one move. No cube needs more than 20.
    HalfTurn,
}

impl Metric {
    /// The 12 or 18 turns that count as one move.
    #[must_use]
    pub fn moves(self) -> &'static [Move] {
        match self {
            Self::QuarterTurn => &Move::QUARTER_TURNS,
            Self::HalfTurn => &Move::ALL,
        }
    }
}

/// A turn of one face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// U, U', R, R', F, F', D, D', L, L', B and B'.
    pub const QUARTER_TURNS: [Self; 12] = Self::list_first();
    /// The quarter turns, then U2, R2, F2, D2, L2 and B2.
    pub const ALL: [Self; 18] = Self::list_first();

    const fn list_first<const N: usize>() -> [Self; N] {
        let (mut moves, mut index) = ([Self(0); N], 0);
        while index < N {
            moves[index] = Self(index as u8);
            index += 1;
        }
        moves
    }

    /// Turns `face` clockwise by so many quarters; negative is anticlockwise. Whole turns are no
    /// move.
    #[must_use]
    pub const fn new(face: Face, quarters: i32) -> Option<Self> {
        match quarters.rem_euclid(4) {
            1 => Some(Self(2 * face as u8)),
            2 => Some(Self(12 + face as u8)),
            3 => Some(Self(2 * face as u8 + 1)),
            _ => None,
        }
    }

    /// Its index in [`ALL`](Self::ALL), which is also its number as an action.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The face that turns.
    #[must_use]
    pub const fn face(self) -> Face {
        Face::ALL[if self.0 < 12 { self.0 / 2 } else { self.0 - 12 } as usize]
    }

    /// 1, 2 or 3.
    #[must_use]
    pub const fn clockwise_quarters(self) -> i32 {
        if self.0 < 12 { 1 + 2 * (self.0 as i32 % 2) } else { 2 }
    }

    /// The move that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.0 < 12 { Self(self.0 ^ 1) } else { self }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = ["", "2", "'"][self.clockwise_quarters() as usize - 1];
        write!(f, "{}{suffix}", self.face().letter())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A sequence of moves: a scramble or a solution. It parses from, and prints as, standard notation.
///
/// ```
/// use rl_puzzles::cube::{Metric, Moves};
///
/// let moves: Moves = "R U U L R' L'".parse()?;
/// assert_eq!(moves.simplified().to_string(), "R U2 R'");
/// assert_eq!(moves.simplified().length(Metric::QuarterTurn), 4);
/// assert_eq!(moves.inverse().to_string(), "L R L' U' U' R'");
/// # Ok::<(), rl_puzzles::cube::CubeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(Vec<Move>);

impl Moves {
    /// The number of moves as they stand, without [simplifying](Self::simplified).
    #[must_use]
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::QuarterTurn => self.iter().map(|turn| 1 + turn.index() / 12).sum(),
            Metric::HalfTurn => self.len(),
        }
    }

    /// The moves that undo these.
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.iter().rev().map(|turn| turn.inverse()).collect()
    }

    /// The same effect, with turns of one face joined, also across turns of the opposite face.
    #[must_use]
    pub fn simplified(&self) -> Self {
        let mut simplified = Self::default();
        self.iter().for_each(|&turn| simplified.push_simplified(turn));
        simplified
    }

    /// Appends `turn` to a simplified sequence, and keeps it simplified.
    pub(super) fn push_simplified(&mut self, turn: Move) {
        let (moves, face) = (&mut self.0, turn.face());
        let mut same_axis =
            (0..moves.len()).rev().take_while(|&i| moves[i].face().axis() == face.axis());
        match same_axis.find(|&i| moves[i].face() == face) {
            Some(index) => {
                let quarters = moves[index].clockwise_quarters() + turn.clockwise_quarters();
                moves.splice(index..=index, Move::new(face, quarters));
            }
            None => moves.push(turn),
        }
    }
}

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
    }
}
