use experiment_kit::{format_unknown_name, impl_name_traits};
use sudoku_core::{Cell, Shape};

/// A symmetry of where the clues stand. Their digits are free.
///
/// It prints as its [`name`](Self::name), and parses from that in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClueSymmetry {
    /// Clues stand anywhere.
    #[default]
    None,
    /// A half turn, as in most newspapers.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Left and right match.
    Mirror,
    /// Top and bottom match.
    Flip,
    /// Both of those.
    BothMirrors,
    /// A reflection in the diagonal from the top left.
    Diagonal,
    /// A reflection in the diagonal from the top right.
    AntiDiagonal,
    /// Both of those.
    BothDiagonals,
    /// Every turn and reflection of the square.
    Full,
}

impl ClueSymmetry {
    /// Every symmetry.
    pub const ALL: [Self; 10] = [
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::BothMirrors,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::BothDiagonals,
        Self::Full,
    ];

    /// The name for command lines, such as `rotate180` or `anti-diagonal`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::BothMirrors => "both-mirrors",
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
            Self::BothDiagonals => "both-diagonals",
            Self::Full => "full",
        }
    }

    /// The cells that are clues or blanks together with `cell`, itself included, in reading order.
    pub(crate) fn orbit(self, shape: Shape, cell: Cell) -> Vec<Cell> {
        let (r, c) = (cell.row(), cell.column());
        let (up, left) = (shape.side() - 1 - r, shape.side() - 1 - c);
        let images: &[(usize, usize)] = match self {
            Self::None => &[],
            Self::Rotate180 => &[(up, left)],
            Self::Rotate90 => &[(up, left), (c, up), (left, r)],
            Self::Mirror => &[(r, left)],
            Self::Flip => &[(up, c)],
            Self::BothMirrors => &[(up, left), (r, left), (up, c)],
            Self::Diagonal => &[(c, r)],
            Self::AntiDiagonal => &[(left, up)],
            Self::BothDiagonals => &[(up, left), (c, r), (left, up)],
            Self::Full => &[(up, left), (c, up), (left, r), (r, left), (up, c), (c, r), (left, up)],
        };
        let mut orbit: Vec<_> =
            images.iter().map(|&(r, c)| Cell::new(r, c)).chain([cell]).collect();
        orbit.sort();
        orbit.dedup();
        orbit
    }

    /// Each orbit once.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<Cell>> {
        let orbit_starting_at =
            |cell| Some(self.orbit(shape, cell)).filter(|orbit| orbit[0] == cell);
        shape.cells().filter_map(orbit_starting_at).collect()
    }
}

/// A name that no [`ClueSymmetry`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("symmetry", .0, ClueSymmetry::ALL))]
pub struct UnknownSymmetry(pub String);

impl_name_traits!(ClueSymmetry, UnknownSymmetry, UnknownSymmetry);
