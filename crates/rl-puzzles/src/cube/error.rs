/// Why text is not a cube or a sequence of moves. Positions count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CubeError {
    /// A character that has no meaning at its position in move notation.
    #[error("character {position}: {found:?} is not part of a move such as R, U' or F2")]
    NotAMove {
        /// Where it is.
        position: usize,
        /// The character.
        found: char,
    },
    /// An unmatched bracket.
    #[error("character {position}: unmatched bracket")]
    Bracket {
        /// Where it is.
        position: usize,
    },
    /// More than [`Moves::MAX_PARSED`](super::Moves::MAX_PARSED) moves.
    #[error("character {position}: there are more than {} moves", super::Moves::MAX_PARSED)]
    TooManyMoves {
        /// Where the limit is passed.
        position: usize,
    },
    /// Brackets nested deeper than [`Moves::MAX_NESTING`](super::Moves::MAX_NESTING).
    #[error(
        "character {position}: brackets are nested more than {} deep",
        super::Moves::MAX_NESTING
    )]
    NestingTooDeep {
        /// The position of the bracket that exceeds the limit.
        position: usize,
    },
    /// A misplaced `,` or `:`, or an empty operand of a commutator or conjugate.
    #[error("character {position}: expected a commutator `[A, B]` or a conjugate `[A: B]`")]
    Commutator {
        /// The position of the separator or closing bracket.
        position: usize,
    },
    /// A token with two conventional meanings.
    #[error("character {position}: `{token}` is ambiguous; {advice}")]
    Ambiguous {
        /// The position of the token.
        position: usize,
        /// The token.
        token: String,
        /// How to write each meaning.
        advice: &'static str,
    },
    /// A turn such as `3Rw`, which belongs to a larger cube.
    #[error("character {position}: a turn of a 3×3×3 cube has 1 or 2 layers, got {layer_count}")]
    LayerCount {
        /// The position of the turn.
        position: usize,
        /// Its prefix.
        layer_count: usize,
    },
    /// A suffix such as `(19f)` that is not the length of the sequence in any metric.
    #[error(
        "character {position}: the stated length is {stated}, but the sequence has {found} face turns"
    )]
    LengthSuffix {
        /// The position of the suffix.
        position: usize,
        /// The length in the suffix.
        stated: usize,
        /// The length in the half-turn metric.
        found: usize,
    },
    /// Piece notation that is not 12 edges followed by 8 corners.
    #[error(
        "piece notation must list 12 edges and then 8 corners, in the order {}",
        super::geometry::PIECE_ORDER.join(" ")
    )]
    PieceOrder,
    /// A facelet string of the wrong length.
    #[error(
        "a facelet string has 54 stickers, not {0}; if these are moves, put spaces between them"
    )]
    Length(usize),
    /// Two centres look alike, so stickers cannot be matched with faces.
    #[error("two centres are {0:?}; give the stickers face by face, in the order U R F D L B")]
    RepeatedCentre(char),
    /// A sticker has a colour that no centre has.
    #[error("sticker {sticker} is {found:?}, but no centre is")]
    UnknownColour {
        /// Which one, from 1 to 54.
        sticker: usize,
        /// Its colour.
        found: char,
    },
    /// A colour is not on nine stickers.
    #[error("{colour:?} is on {count} stickers, not 9")]
    ColourCount {
        /// The colour.
        colour: char,
        /// How often it appears.
        count: usize,
    },
    /// Stickers that no piece has, such as opposite colours or a corner's mirror image.
    #[error("the piece at {place} shows {colours}, which no piece does")]
    NoSuchPiece {
        /// The faces that meet there, such as `URF`.
        place: &'static str,
        /// The stickers on those faces.
        colours: String,
    },
    /// One piece is in two positions.
    #[error("the piece at {first} is repeated at {second}")]
    RepeatedPiece {
        /// The faces that meet at one position.
        first: &'static str,
        /// Those at the other.
        second: &'static str,
    },
    /// The corners' twists do not add up to whole turns. Any corner could be the one.
    #[error("a corner is twisted, so no moves solve this cube")]
    TwistedCorner,
    /// An odd number of edges is flipped.
    #[error("an edge is flipped, so no moves solve this cube")]
    FlippedEdge,
    /// The pieces are in an odd permutation.
    #[error("two pieces are swapped (an odd permutation), so no moves solve this cube")]
    SwappedPieces,
}
