//! Players who go through the digits in order, again and again.
//!
//! ```text
//! until a whole pass shows no single:
//!     for each digit, from 1 up, that is not complete:                    a visit
//!         fill the hidden singles of that digit that the player notices
//!         look again, until that fills nothing
//!     if the pass filled nothing, fill every naked single
//! ```

use experiment_kit::{Meter, Stop};
use fearless_simd::{Level, dispatch};
use sudoku_core::Shape;

use super::blanks::{BOX, CELL, COLUMN, Owners, ROW};
use super::{Blanks, LANES, Lanes, Stall, Strategy};

/// The players who notice a single of each kind. A mask is rotated by a different amount for each
/// cell and pass, which acts as a random draw for each player but keeps the total exact.
const BOX_DETECTION_MASK: Lanes = 0xebef_ffff_ffb7_efd7;
const LINE_DETECTION_MASK: Lanes = 0x8f69_f6ed_dfad_98e4;

const _: () = assert!(BOX_DETECTION_MASK.count_ones() == 56);
const _: () = assert!(LINE_DETECTION_MASK.count_ones() == 40);

/// Who notices one cell in one pass, by box and by line. It depends on nothing else, so puzzles
/// that differ by a clue get the same draws, and a generator that steers by the rating sees less
/// noise.
#[inline]
pub(super) fn get_detection_masks(cell: u16, pass: u64) -> [Lanes; 2] {
    let key = (pass << 16 | u64::from(cell)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let rotations = ((key ^ key >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 52) as u32;
    [BOX_DETECTION_MASK.rotate_left(rotations >> 6), LINE_DETECTION_MASK.rotate_left(rotations)]
}

/// What it took simulated players to fill a puzzle's singles: the mean of 64 players.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effort {
    /// Passes through the digits.
    pub passes: f64,
    /// Visits to a digit that is not complete.
    pub visits: f64,
    /// Visits that filled nothing.
    pub fruitless_visits: f64,
    /// Boxes that lack the digit, summed over the visits.
    pub boxes_searched: f64,
    /// Looks at a digit that filled something. One visit may have several.
    pub finds: f64,
    /// Cells filled as hidden singles in a row or column.
    pub line_singles: f64,
    /// Cells filled as naked singles.
    pub naked_singles: f64,
}

/// The mean over the players of one bit each. These are multiples of 1/64, so sums are exact.
#[inline]
fn to_lane_mean(players: u32) -> f64 {
    f64::from(players) / LANES as f64
}

/// A wrong candidate as its digit's visit sees it: the blank that it lies in, and the indices among
/// the digit's own blanks of the owners of its row, column and box.
#[derive(Clone, Copy, Debug)]
struct WrongCandidate {
    cell: u16,
    owners: [u8; 3],
}

impl WrongCandidate {
    fn new(owners: Owners, first_blank: usize) -> Self {
        let local = |kind: usize| (usize::from(owners[kind]) - first_blank) as u8;
        Self { cell: owners[CELL], owners: [ROW, COLUMN, BOX].map(local) }
    }
}

/// One of the visited digit's blanks.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct BlankMasks {
    empty: Lanes,
    /// The players who have a wrong candidate in its row, its column and its box.
    contested: [Lanes; 3],
    box_detection: Lanes,
    line_detection: Lanes,
    filled_in_line: Lanes,
}

pub(crate) struct Sweep {
    effort: Effort,
    wrong_candidates: Vec<WrongCandidate>,
    /// For each blank, the players who filled it from a line.
    by_line: Vec<Lanes>,
    has_multiple: Vec<Lanes>,
    digit_blanks: [BlankMasks; Shape::MAX_SIDE],
}

/// The players who had a single, and those who filled one.
#[derive(Clone, Copy, Default)]
struct SingleMasks {
    available: Lanes,
    filled: Lanes,
}

impl Sweep {
    /// Plays the puzzle.
    pub(crate) fn effort(
        blanks: Blanks<'_>,
        meter: &mut Meter,
    ) -> Result<(Effort, Vec<Stall>), Stop> {
        let mut sweep = Self {
            effort: Effort::default(),
            wrong_candidates: Vec::with_capacity(blanks.wrong_candidates.len()),
            by_line: Vec::new(),
            has_multiple: Vec::new(),
            digit_blanks: [BlankMasks::default(); Shape::MAX_SIDE],
        };
        let stalls = super::simulate(blanks, &mut sweep, meter)?;
        Ok((sweep.effort, stalls))
    }

    #[inline(always)]
    fn visit(
        &mut self,
        blanks: &Blanks<'_>,
        digit: usize,
        pass: u64,
        active: Lanes,
        empty: &mut [Lanes],
    ) -> SingleMasks {
        let (ranges, mut masks) = (&blanks.digits[digit], SingleMasks::default());
        let own = ranges.blanks.clone();
        let (mut visitors, mut boxes) = (0, 0);
        for ((blank_masks, &empty), location) in self
            .digit_blanks
            .iter_mut()
            .zip(&empty[own.clone()])
            .zip(&blanks.locations[own.clone()])
        {
            visitors |= empty & active;
            boxes += (empty & active).count_ones();
            blank_masks.empty = empty;
            blank_masks.filled_in_line = 0;
            [blank_masks.box_detection, blank_masks.line_detection] =
                get_detection_masks(location.cell, pass);
        }
        if visitors == 0 {
            return masks;
        }
        let wrong_candidates = &self.wrong_candidates[ranges.wrong_candidates.clone()];
        loop {
            for wrong in wrong_candidates {
                // The remainder changes nothing, and spares the bounds checks.
                let owners = wrong.owners.map(|owner| usize::from(owner) % Shape::MAX_SIDE);
                let players = owners.iter().fold(empty[usize::from(wrong.cell)], |all, &owner| {
                    all & self.digit_blanks[owner].empty
                });
                for (kind, owner) in owners.into_iter().enumerate() {
                    self.digit_blanks[owner].contested[kind] |= players;
                }
            }
            let (mut finders, mut unfinished) = (0, 0);
            for blank_masks in &mut self.digit_blanks[..own.len()] {
                let [row, column, box_index] = std::mem::take(&mut blank_masks.contested);
                let (in_box, in_line) =
                    (blank_masks.empty & !box_index, blank_masks.empty & !(row & column));
                let (seen_in_box, seen_in_line) =
                    (in_box & blank_masks.box_detection, in_line & blank_masks.line_detection);
                masks.available |= in_box | in_line;
                blank_masks.filled_in_line |= seen_in_line & !seen_in_box;
                finders |= seen_in_box | seen_in_line;
                blank_masks.empty &= !(seen_in_box | seen_in_line);
                unfinished |= blank_masks.empty;
            }
            masks.filled |= finders;
            self.effort.finds += to_lane_mean(finders.count_ones());
            if finders & unfinished == 0 {
                break;
            }
        }

        if masks.filled != 0 {
            for ((blank_masks, empty), by_line) in
                self.digit_blanks.iter().zip(&mut empty[own.clone()]).zip(&mut self.by_line[own])
            {
                *empty = blank_masks.empty;
                *by_line |= blank_masks.filled_in_line;
            }
        }
        self.effort.visits += to_lane_mean(visitors.count_ones());
        self.effort.fruitless_visits += to_lane_mean((visitors & !masks.filled).count_ones());
        self.effort.boxes_searched += to_lane_mean(boxes);
        masks
    }

    /// Fills naked singles for the `idle` players, and returns those who had one.
    #[inline(always)]
    fn fill_naked_singles(
        &mut self,
        blanks: &Blanks<'_>,
        idle: Lanes,
        empty: &mut [Lanes],
    ) -> Lanes {
        self.has_multiple.clear();
        self.has_multiple.resize(empty.len(), 0);
        for ranges in &blanks.digits {
            let own = &empty[ranges.blanks.clone()];
            for wrong in &self.wrong_candidates[ranges.wrong_candidates.clone()] {
                let owners = wrong.owners.iter().map(|&owner| own[usize::from(owner)]);
                self.has_multiple[usize::from(wrong.cell)] |=
                    owners.fold(idle, |all, empty| all & empty);
            }
        }
        let (mut available, mut filled) = (0, 0);
        for (empty, has_multiple) in empty.iter_mut().zip(&self.has_multiple) {
            let naked = *empty & idle & !has_multiple;
            available |= naked;
            filled += naked.count_ones();
            *empty &= !naked;
        }
        self.effort.naked_singles += to_lane_mean(filled);
        available
    }

    #[inline(always)]
    fn pass_until_stalled(
        &mut self,
        blanks: &Blanks<'_>,
        empty: &mut [Lanes],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.wrong_candidates.clear();
        for ranges in &blanks.digits {
            let wrong_candidates = blanks.wrong_candidates[ranges.wrong_candidates.clone()].iter();
            self.wrong_candidates.extend(
                wrong_candidates.map(|&owners| WrongCandidate::new(owners, ranges.blanks.start)),
            );
        }
        self.by_line.clear();
        self.by_line.resize(blanks.len(), 0);
        let mut active = Lanes::MAX;
        for pass in 0.. {
            active &= empty.iter().fold(0, |any, &lanes| any | lanes);
            if active == 0 {
                break;
            }
            meter.spend((blanks.len() + blanks.wrong_candidates.len()) as u64)?;
            self.effort.passes += to_lane_mean(active.count_ones());
            let (mut available, mut idle) = (0, active);
            for digit in 0..blanks.digits.len() {
                let masks = self.visit(blanks, digit, pass, active, empty);
                available |= masks.available;
                idle &= !masks.filled;
            }
            if idle != 0 {
                available |= self.fill_naked_singles(blanks, idle, empty);
            }
            active &= available;
        }
        self.effort.line_singles +=
            to_lane_mean(self.by_line.iter().map(|players| players.count_ones()).sum());
        Ok(())
    }
}

impl Strategy for Sweep {
    fn fill_singles(
        &mut self,
        blanks: &Blanks<'_>,
        empty: &mut [Lanes],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // No vectors are named, but the baseline of x86 cannot even count bits in one instruction.
        dispatch!(Level::new(), _ => self.pass_until_stalled(blanks, empty, meter))
    }
}
