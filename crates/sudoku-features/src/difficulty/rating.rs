use std::fmt;

use sudoku_core::Shape;

use super::Level;
use crate::simulation::{Effort, Reasoning, Stall};

/// How hard a puzzle is for people, and why. It prints as `1.23 (hard)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub(super) difficulty: f64,
    pub(super) shape: Shape,
    pub(super) clues: usize,
    pub(super) effort: Effort,
    pub(super) stalls: Vec<Stall>,
}

impl Rating {
    /// The time that a player will take, as a multiple of that player's usual time: Wang's D_TO.
    /// Once chains are needed it only orders puzzles, and sizes other than 9×9 were not checked
    /// against people.
    #[must_use]
    pub fn difficulty(&self) -> f64 {
        self.difficulty
    }

    /// The name of the band that the difficulty is in.
    #[must_use]
    pub fn level(&self) -> Level {
        Level::of(self.difficulty)
    }

    /// The hardest reasoning that the puzzle needs.
    #[must_use]
    pub fn reasoning(&self) -> Reasoning {
        self.stalls.iter().map(|stall| stall.reasoning).max().unwrap_or(Reasoning::Singles)
    }

    /// What finding the singles took.
    #[must_use]
    pub fn effort(&self) -> &Effort {
        &self.effort
    }

    /// Each position with no single, in order.
    #[must_use]
    pub fn stalls(&self) -> &[Stall] {
        &self.stalls
    }

    /// What the rating rests on, weightiest first.
    #[must_use]
    pub fn reasons(&self) -> Vec<Reason> {
        let (blanks, effort) = (self.shape.cell_count() - self.clues, &self.effort);
        let hardest = self.stalls.iter().rev().max_by_key(|stall| (stall.reasoning, stall.depth));
        let mut reasons = vec![match hardest {
            Some(&hardest) => Reason::Stalls { count: self.stalls.len(), hardest },
            None => Reason::SinglesSuffice { blanks },
        }];
        if effort.visits > 0.0 {
            reasons.push(Reason::Scanning {
                passes: effort.passes,
                fruitless: effort.fruitless_visits / effort.visits,
            });
        }
        let (in_lines, naked) =
            (effort.line_singles.round() as usize, effort.naked_singles.round() as usize);
        if in_lines > 0 {
            reasons.push(Reason::LineSingles(in_lines));
        }
        if naked > 0 {
            reasons.push(Reason::NakedSingles(naked));
        }
        reasons
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} ({})", self.difficulty, self.level())
    }
}

/// One ground for a [`Rating`]. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// No technique beyond singles is needed.
    SinglesSuffice {
        /// How many cells there are to fill.
        blanks: usize,
    },
    /// The singles run out.
    Stalls {
        /// How often.
        count: usize,
        /// The first of the hardest stalls.
        hardest: Stall,
    },
    /// How long the search for singles goes on.
    Scanning {
        /// Passes through the digits.
        passes: f64,
        /// The share of visits to a digit that fill nothing.
        fruitless: f64,
    },
    /// About this many cells are found in a row or column, which is harder than in a box.
    LineSingles(usize),
    /// About this many cells are found only by listing their candidates.
    NakedSingles(usize),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells_are = |count| if count == 1 { "cell is" } else { "cells are" };
        match *self {
            Self::SinglesSuffice { blanks: 0 } => write!(f, "The grid is already full."),
            Self::SinglesSuffice { blanks: 1 } => write!(f, "Only one cell is empty."),
            Self::SinglesSuffice { blanks } => write!(f, "Singles fill all {blanks} empty cells."),
            Self::Stalls { count, hardest: Stall { blanks, reasoning, depth } } => {
                match count {
                    1 => write!(f, "The singles run out once")?,
                    _ => write!(f, "The singles run out {count} times, at worst")?,
                }
                write!(f, " with {blanks} cells empty, where it takes {reasoning}")?;
                match reasoning {
                    Reasoning::Chains => write!(f, ", {depth} rounds of singles deep."),
                    _ => write!(f, "."),
                }
            }
            Self::Scanning { passes, fruitless } => write!(
                f,
                "It takes {passes:.1} passes through the digits, and {:.0}% of the visits to a digit find nothing.",
                100.0 * fruitless
            ),
            Self::LineSingles(count) => {
                write!(f, "About {count} {} found by searching a row or column.", cells_are(count))
            }
            Self::NakedSingles(count) => {
                write!(f, "About {count} {} found only by listing candidates.", cells_are(count))
            }
        }
    }
}
