//! What the reader returns.

use std::sync::Arc;

use crate::{Alphabet, Candidates, Grid, Variant};

/// One classic puzzle of a file, with its line number and the fields beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    line: u64,
    grid: Grid,
    alphabet: Alphabet,
    pub(super) pending_check: PendingCheck,
    candidates: Option<Box<Candidates>>,
    pub(super) columns: Columns,
}

/// What the record queue must compare with later records before it returns this one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum PendingCheck {
    #[default]
    None,
    /// The boxes are rectangular, and neither stated nor drawn.
    BoxOrientation,
    /// The frame is Simple Sudoku's, whose clipboard repeats one puzzle in several grids.
    Clipboard,
}

/// One variant puzzle of a file, with its line number and the fields beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantRecord {
    line: u64,
    variant: Box<Variant>,
    pub(super) columns: Columns,
}

/// An item of [`Reader::with_variants`](crate::Reader::with_variants).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyRecord {
    /// A puzzle with no rule beyond rows, columns and boxes.
    Classic(Record),
    /// A puzzle with other rules.
    Variant(VariantRecord),
}

/// Named text fields. An empty set does not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Columns(Option<Box<ColumnData>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct ColumnData {
    /// Shared by all rows of a table.
    names: Arc<[String]>,
    text: String,
    ends: Vec<usize>,
}

impl Columns {
    pub(super) fn new<'a>(names: &Arc<[String]>, values: impl Iterator<Item = &'a str>) -> Self {
        let (mut text, mut ends) = (String::with_capacity(200), Vec::with_capacity(names.len()));
        for value in values.take(names.len()) {
            text.push_str(value);
            ends.push(text.len());
        }
        Self(Some(Box::new(ColumnData { names: Arc::clone(names), text, ends })))
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = self.0.as_deref().into_iter().flat_map(|ColumnData { names, text, ends }| {
            let starts = [0].into_iter().chain(ends.iter().copied());
            let values = starts.zip(ends).map(|(start, &end)| &text[start..end]);
            names.iter().map(String::as_str).zip(values)
        });
        fields.filter(|(_, value)| !value.is_empty())
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, text)| text)
    }
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, grid: Grid, alphabet: Alphabet) -> Self {
        let (pending_check, columns) = Default::default();
        Self { line, grid, alphabet, pending_check, candidates: None, columns }
    }

    pub(super) fn from_candidates(line: u64, candidates: Candidates, alphabet: Alphabet) -> Self {
        let record = Self::new(line, candidates.to_grid(), alphabet);
        Self { candidates: Some(candidates.into()), ..record }
    }

    /// The line on which the puzzle starts, from 1.
    #[inline]
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The clues. Of pencil marks, these are the cells with one candidate.
    #[inline]
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The [`grid`](Self::grid), owned.
    #[inline]
    #[must_use]
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The pencil marks, if the puzzle was written as such. They may say more than the grid.
    #[inline]
    #[must_use]
    pub fn candidates(&self) -> Option<&Candidates> {
        self.candidates.as_deref()
    }

    /// The pencil marks, or else the candidates that the clues leave.
    #[must_use]
    pub fn to_candidates(&self) -> Candidates {
        self.candidates().cloned().unwrap_or_else(|| Candidates::from_grid(&self.grid))
    }

    /// The symbols that the puzzle was written in.
    #[must_use]
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The name and text of each field that is not empty, in the file's order.
    ///
    /// A CSV file's names are its header's; with no header they are `id`, `puzzle`, `solution` and
    /// `grade` for Mullin's layout, and otherwise `1`, `2` and so on. A JSON object's are its keys.
    /// A line's are `id` for what comes before the grid and `comment` for what follows, or tdoku's
    /// `count` and `solution`.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.columns.iter()
    }

    /// The text of one of the [`columns`](Self::columns), whose `name` may be in either case.
    #[must_use]
    pub fn column(&self, name: &str) -> Option<&str> {
        self.columns.get(name)
    }

    /// Whether `self` has every clue of `other`, as its solution or a later position does.
    pub(super) fn extends(&self, other: &Self) -> bool {
        let mut pairs = self.grid.values().iter().zip(other.grid.values());
        self.grid.shape().side() == other.grid.shape().side()
            && pairs.all(|(&value, &clue)| clue == 0 || clue == value)
    }
}

impl VariantRecord {
    pub(super) fn new(line: u64, variant: Variant) -> Self {
        Self { line, variant: variant.into(), columns: Columns::default() }
    }

    /// The line on which the puzzle starts, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The clues and rules.
    #[must_use]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The [`variant`](Self::variant), owned.
    #[must_use]
    pub fn into_variant(self) -> Variant {
        *self.variant
    }

    /// As [`Record::columns`].
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.columns.iter()
    }

    /// As [`Record::column`].
    #[must_use]
    pub fn column(&self, name: &str) -> Option<&str> {
        self.columns.get(name)
    }
}
