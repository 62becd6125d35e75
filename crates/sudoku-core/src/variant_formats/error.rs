use crate::{Format, RulesError, Violation};

pub(super) type Result<T> = std::result::Result<T, ParseVariantError>;

/// Why a text is not a [`Variant`](crate::Variant).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseVariantError {
    /// The text is in none of the variant formats.
    #[error(
        "expected an ISS constraint string, an f-puzzles, SudokuMaker or ISS link, f-puzzles \
         JSON, a Solo id or a one-line killer or jigsaw, got {0:?}"
    )]
    UnknownFormat(String),
    /// The puzzle has a rule that this crate lacks, or is stored as a script or a drawing.
    #[error("unsupported rule: {0}")]
    Unsupported(String),
    /// The text is malformed.
    #[error("{location}: expected {expected}, got {found:?}")]
    Syntax {
        /// The format and the item, key or position in it.
        location: String,
        /// What is valid there.
        expected: &'static str,
        /// The start of what is there.
        found: String,
    },
    /// The text exceeds a limit.
    #[error("{quantity} exceeds the limit of {limit}")]
    Limit {
        /// What is limited.
        quantity: &'static str,
        /// The greatest valid value.
        limit: usize,
    },
    /// The format holds no variants, or needs the feature `json`, which is off.
    #[error("variants cannot be read in the format {0}{hint}", hint = describe_missing_feature(*.0))]
    Format(Format),
    /// The rules are invalid.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The solution stored in the file breaks the constraints, so one of them is wrong or is used
    /// with another meaning.
    #[error("the stored solution does not satisfy the puzzle: {0}")]
    StoredSolution(#[source] Violation),
}

impl ParseVariantError {
    /// The name of the rule, if the puzzle is well formed but has a rule that this crate lacks.
    #[must_use]
    pub fn unsupported_rule(&self) -> Option<&str> {
        match self {
            Self::Unsupported(name) => Some(name),
            _ => None,
        }
    }

    #[cold]
    pub(super) fn syntax(
        location: impl Into<String>,
        expected: &'static str,
        found: impl AsRef<[u8]>,
    ) -> Self {
        Self::Syntax { location: location.into(), expected, found: excerpt(found) }
    }

    #[cold]
    pub(super) fn unsupported(name: impl AsRef<[u8]>) -> Self {
        Self::Unsupported(excerpt(name).replace(char::is_control, " "))
    }
}

/// Why a [`Variant`](crate::Variant) cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteVariantError {
    /// The format holds no variants, is only read, or needs the feature `json`, which is off.
    #[error(
        "variants cannot be written in the format {0}{hint}; the formats are iss, fpuzzles and \
         dimacs",
        hint = describe_missing_feature(*.0)
    )]
    Format(Format),
    /// The format cannot express a constraint.
    #[error("the format {format} cannot express constraint {index} ({name})")]
    Constraint {
        /// The format.
        format: Format,
        /// The index of the constraint, or of the outermost group that holds it, from 0.
        index: usize,
        /// Its [name](crate::Constraint::name).
        name: String,
    },
    /// The format cannot express a cell without candidates.
    #[error("the format {0} cannot express that {1} has no candidates")]
    NoCandidates(Format, crate::Cell),
    /// The CNF encoding exceeds [`VariantCnf::MAX_SIZE`](crate::VariantCnf::MAX_SIZE).
    #[error("the CNF encoding exceeds the size limit of {limit} at constraint {index} ({name})")]
    TooLarge {
        /// The index of the constraint at which the limit was reached, from 0.
        index: usize,
        /// Its [name](crate::Constraint::name).
        name: String,
        /// The limit.
        limit: usize,
    },
}

fn describe_missing_feature(format: Format) -> &'static str {
    let needs_json = matches!(format, Format::FPuzzles | Format::SudokuMaker);
    if needs_json && !cfg!(feature = "json") { " without the feature `json`" } else { "" }
}

/// The start of `text`, short enough for a message.
pub(super) fn excerpt(text: impl AsRef<[u8]>) -> String {
    const MAX_EXCERPT_BYTES: usize = 100;
    match text.as_ref() {
        text if text.len() <= MAX_EXCERPT_BYTES => String::from_utf8_lossy(text).into_owned(),
        text => format!("{}…", String::from_utf8_lossy(&text[..MAX_EXCERPT_BYTES])),
    }
}

pub(super) fn check_limit(quantity: &'static str, value: usize, limit: usize) -> Result<()> {
    if value <= limit { Ok(()) } else { Err(ParseVariantError::Limit { quantity, limit }) }
}
