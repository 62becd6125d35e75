use std::fmt;
use std::str::FromStr;

use experiment_kit::{find_by_name, format_unknown_name};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One grid a line.
    Line,
    /// One row a line.
    Block,
    /// One row a line, with a frame around the boxes.
    Boxed,
    /// Decimal cells separated by white space, with 0 for a blank.
    Numbers,
    /// A grid of pencil marks. Reading also takes 729 characters a line.
    Candidates,
    /// A table with a puzzle column. Reading also takes one cell a field.
    Csv,
    /// MiniZinc data, for [`MINIZINC_MODEL`](crate::MINIZINC_MODEL).
    MiniZinc,
    /// The [`Cnf`](crate::Cnf) of one puzzle, for a SAT solver. It cannot be read back.
    Dimacs,
    /// JSON, JSON Lines or ipuz. It is only read, and needs the feature `json`.
    Json,
    /// OpenSudoku's XML. It is only read, and needs the feature `xml`.
    OpenSudoku,
    /// The constraint string of a variant puzzle, as Interactive Sudoku Solver writes it.
    Iss,
    /// An f-puzzles link or its JSON. It needs the feature `json`.
    FPuzzles,
    /// A SudokuMaker link or its JSON. It is only read, and needs the feature `json`.
    SudokuMaker,
    /// A game id of Simon Tatham's Solo. It is only read.
    Solo,
    /// A killer Sudoku on one line, in the short form or SumoCue's. It is only read.
    Killer,
    /// A jigsaw layout on one line, alone or after the givens. It is only read.
    Jigsaw,
}

impl Format {
    /// Every format in which any classic grid can be written.
    pub const ALL: [Self; 8] = [
        Self::Line,
        Self::Block,
        Self::Boxed,
        Self::Numbers,
        Self::Candidates,
        Self::Csv,
        Self::MiniZinc,
        Self::Dimacs,
    ];

    /// The formats that are only read, or that hold variants.
    const OTHERS: [Self; 8] = [
        Self::Json,
        Self::OpenSudoku,
        Self::Iss,
        Self::FPuzzles,
        Self::SudokuMaker,
        Self::Solo,
        Self::Killer,
        Self::Jigsaw,
    ];

    /// The name that `Display` writes and `FromStr` reads.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Block => "block",
            Self::Boxed => "boxed",
            Self::Numbers => "numbers",
            Self::Candidates => "candidates",
            Self::Csv => "csv",
            Self::MiniZinc => "minizinc",
            Self::Dimacs => "dimacs",
            Self::Json => "json",
            Self::OpenSudoku => "opensudoku",
            Self::Iss => "iss",
            Self::FPuzzles => "fpuzzles",
            Self::SudokuMaker => "sudokumaker",
            Self::Solo => "solo",
            Self::Killer => "killer",
            Self::Jigsaw => "jigsaw",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses a [`name`](Self::name), ignoring letter case, `-` and `_`, or one of the file extensions
/// `dzn`, `cnf`, `jsonl` and `ipuz`.
impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        const EXTENSIONS: [(&str, Format); 4] = [
            ("dzn", Format::MiniZinc),
            ("cnf", Format::Dimacs),
            ("jsonl", Format::Json),
            ("ipuz", Format::Json),
        ];
        let formats = || Self::ALL.into_iter().chain(Self::OTHERS);
        let names = formats().map(|format| (format.name(), format)).chain(EXTENSIONS);
        let unknown = || UnknownName(format_unknown_name("format", name, formats()));
        Ok(find_by_name(name, names, |&(name, _)| name).ok_or_else(unknown)?.1)
    }
}

/// A text that names no [`Format`], [`Alphabet`](crate::Alphabet) or [`Shape`](crate::Shape).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(pub(crate) String);

impl UnknownName {
    pub(crate) fn new(kind: &str, name: &str, expected: &str) -> Self {
        Self(format!("unknown {kind} {name:?}; expected {expected}"))
    }
}
