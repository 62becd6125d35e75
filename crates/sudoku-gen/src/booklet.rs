use std::fmt;
use std::path::Path;

use experiment_kit::output::Overwrite;
use experiment_kit::{format_unknown_name, impl_name_traits};
use sudoku_core::{Escaped, Svg};
use sudoku_features::{Difficulty, Level, RateError, Rater};

use crate::Puzzle;

/// Millimetres of the sheet that printers may not reach.
const MARGIN: f64 = 14.0;
/// Millimetres for a page's heading, and for a puzzle's label.
const HEADING: f64 = 12.0;
const LABEL: f64 = 7.0;
/// Millimetres between grids.
const GAP: f64 = 8.0;

/// A size of sheet. It parses from `a4` or `letter`, in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

/// A name that no [`Paper`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("paper", .0, Paper::ALL))]
pub struct UnknownPaper(pub String);

impl_name_traits!(Paper, UnknownPaper, UnknownPaper);

impl Paper {
    const ALL: [Self; 2] = [Self::A4, Self::Letter];

    fn name(self) -> &'static str {
        ["a4", "letter"][self as usize]
    }

    /// The name in CSS, and the width and height inside the margins. The height is a little short,
    /// since a page that overflows by a rounding error is followed by a blank one.
    fn layout(self) -> (&'static str, f64, f64) {
        let (name, width, height) = match self {
            Self::A4 => ("A4", 210.0, 297.0),
            Self::Letter => ("letter", 216.0, 279.0),
        };
        (name, width - 2.0 * MARGIN, height - 2.0 * MARGIN - 2.0)
    }
}

/// Numbered puzzles with their levels, then their answers. `Display` writes one HTML file that a
/// browser prints, or saves as PDF.
///
/// ```
/// use sudoku_gen::{Booklet, Paper, Wang};
///
/// let mut booklet = Booklet::new("Rainy days").paper(Paper::Letter);
/// booklet.push(Wang::default().game(1)?)?;
/// assert!(booklet.to_string().contains("Rainy days: answers"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    entries: Vec<(Puzzle, String)>,
}

impl Booklet {
    /// An empty booklet on A4, with `title` at the head of each page.
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), paper: Paper::A4, per_page: None, entries: Vec::new() }
    }

    /// Sets the size of the sheets.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.paper = paper;
        self
    }

    /// Sets how many puzzles share a page, which is brought within 1 to 20. By default it is six
    /// up to 9×9, two up to 16×16, and one above that.
    pub fn per_page(mut self, puzzles: usize) -> Self {
        self.per_page = Some(puzzles.clamp(1, 20));
        self
    }

    /// Adds a puzzle that has one solution, under its level of human difficulty.
    ///
    /// # Errors
    /// If `puzzle` cannot be rated.
    pub fn push(&mut self, puzzle: Puzzle) -> Result<(), RateError> {
        let level =
            Level::of(Difficulty::default().rate_with_solution(&puzzle.clues, &puzzle.solution)?);
        self.push_labelled(puzzle, &level.to_string());
        Ok(())
    }

    /// Adds a puzzle under a label of the caller's.
    pub fn push_labelled(&mut self, puzzle: Puzzle, label: &str) {
        self.entries.push((puzzle, label.to_owned()));
    }

    /// Whether the file at `path` is a booklet, for [`Overwrite::If`].
    #[must_use]
    pub fn is_output_file(path: &Path) -> bool {
        Overwrite::Contains("figcaption { height: 7mm; line-height: 7mm;").allows_file(path)
    }

    fn write_pages(
        &self,
        f: &mut fmt::Formatter<'_>,
        per_page: usize,
        answers: bool,
    ) -> fmt::Result {
        let (_, width, height) = self.paper.layout();
        let grid_width = |columns: usize| {
            let rows = per_page.div_ceil(columns) as f64;
            let across = (width + GAP) / columns as f64 - GAP;
            across.min((height - HEADING + GAP) / rows - GAP - LABEL).floor()
        };
        let columns =
            (1..=per_page).min_by(|&a, &b| grid_width(b).total_cmp(&grid_width(a))).unwrap_or(1);
        let size = grid_width(columns);
        for (page, entries) in self.entries.chunks(per_page).enumerate() {
            let suffix = if answers { ": answers" } else { "" };
            writeln!(f, "<section><h1>{}{suffix}</h1>", Escaped(&self.title))?;
            writeln!(f, r#"<div style="grid-template-columns:repeat({columns},{size}mm)">"#)?;
            for ((puzzle, label), number) in entries.iter().zip(page * per_page + 1..) {
                let picture = Svg::new(&puzzle.clues);
                let picture = if answers { picture.solved(&puzzle.solution) } else { picture };
                let label = Escaped(label);
                writeln!(
                    f,
                    "<figure><figcaption><b>{number}</b> <span>{label}</span></figcaption>{picture}</figure>"
                )?;
            }
            writeln!(f, "</div></section>")?;
        }
        Ok(())
    }
}

impl fmt::Display for Booklet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (paper, width, height) = self.paper.layout();
        write!(
            f,
            r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{}</title><style>
@page {{ size: {paper}; margin: {MARGIN}mm }}
body {{ margin: 0; font: 10pt sans-serif }}
section {{ width: {width}mm; height: {height}mm; margin: auto }}
section + section {{ break-before: page }}
h1, figcaption {{ margin: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }}
h1 {{ height: {HEADING}mm; font-size: 15pt; text-align: center }}
div {{ display: grid; gap: {GAP}mm; justify-content: center }}
figure {{ margin: 0 }}
figcaption {{ height: {LABEL}mm; line-height: {LABEL}mm; padding: 0 1mm }}
span {{ margin-left: 1mm }}
svg {{ display: block; width: 100%; height: auto }}
@media screen {{ section {{ padding: {MARGIN}mm }} }}
</style></head><body>
"#,
            Escaped(&self.title)
        )?;
        let (puzzles, answers) =
            match self.entries.iter().map(|(puzzle, _)| puzzle.clues.shape().side()).max() {
                None | Some(..=9) => (6, 12),
                Some(10..=16) => (2, 6),
                Some(_) => (1, 2),
            };
        let puzzles = self.per_page.unwrap_or(puzzles);
        self.write_pages(f, puzzles, false)?;
        self.write_pages(f, answers.max(puzzles), true)?;
        writeln!(f, "</body></html>")
    }
}
