use std::fmt;
use std::ops::Range;

use sudoku_core::{Candidates, Cell, Clash, Digit, DigitSet, Grid, Shape, Unit};

use super::geometry::{Geometry, Slot, bits, digit, make_bit_run};
use super::{Candidate, Requirement, Step};

/// The count of a slot that a placed digit satisfies. It stays above 1 while the slot is drained.
const SATISFIED: u8 = u8::MAX;

/// A puzzle part of the way to its solution: the filled cells, and the candidates of the others.
///
/// Candidates are indexed four ways (by cell, and by digit in each row, column and box), so
/// [`candidates`](Self::candidates) and [`places`](Self::places) are both one look-up.
/// `clone_from` reuses memory.
pub struct Position {
    pub(super) geometry: &'static Geometry,
    grid: Grid,
    empty_cells: usize,
    /// The options of each slot, low word first.
    masks: Vec<[u64; 2]>,
    /// The number of options of each slot; then the number of empty cells of each unit.
    counts: Vec<u8>,
}

impl Position {
    /// The position at the start of a puzzle, with every candidate that the clues allow.
    ///
    /// # Errors
    /// [`Clash`] if two clues of `puzzle` conflict.
    pub fn new(puzzle: &Grid) -> Result<Self, Clash> {
        let shared = Geometry::of(puzzle.shape());
        let geometry = *shared;
        let (side, slots) = (geometry.side, geometry.slot_count());
        let (mut masks, mut counts) = (vec![[0; 2]; slots], vec![0; slots + 3 * side]);
        counts[slots..].fill(side as u8);
        let mut tables = Tables::new(geometry, &mut masks, &mut counts);

        // Each row's blanks as a mask, since a branch on each cell could not be predicted.
        let blanks =
            |row: &[u8]| row.iter().rev().fold(0, |mask, &v| mask << 1 | u128::from(v == 0));
        let rows = puzzle.values().chunks_exact(side).enumerate();
        let mut used = vec![0u128; 3 * side];
        let (mut empty_cells, mut clashes) = (geometry.cell_count(), 0);
        for (row, values) in rows.clone() {
            for column in bits(!blanks(values) & make_bit_run(0, side)) {
                let clue =
                    Candidate::new(Cell::new(row, column), digit(usize::from(values[column]) - 1));
                for unit in geometry.units_of(clue.cell) {
                    let used = &mut used[geometry.unit_index(unit)];
                    clashes |= *used & 1 << clue.digit.index();
                    *used |= 1 << clue.digit.index();
                }
                tables.mark_satisfied(clue);
                empty_cells -= 1;
            }
        }
        if clashes != 0 {
            puzzle.validate()?;
        }
        for (row, values) in rows {
            for cell in bits(blanks(values)).map(|column| Cell::new(row, column)) {
                let units = geometry.units_of(cell).into_iter();
                let taken = units.fold(0, |taken, unit| taken | used[geometry.unit_index(unit)]);
                tables.add(cell, !taken & make_bit_run(0, side));
            }
        }
        Ok(Self { geometry: shared, grid: puzzle.clone(), empty_cells, masks, counts })
    }

    /// The position whose empty cells keep only the candidates that are also in `marks`.
    ///
    /// An empty cell with no mark counts as not marked yet, and keeps all its candidates.
    ///
    /// # Errors
    /// [`Clash`] if two filled cells of `grid` conflict.
    pub fn with_marks(grid: &Grid, marks: &Candidates) -> Result<Self, Clash> {
        let mut position = Self::new(grid)?;
        for cell in grid.shape().cells().filter(|&cell| !marks.get(cell).is_empty()) {
            for digit in position.candidates(cell) - marks.get(cell) {
                position.eliminate(Candidate::new(cell, digit));
            }
        }
        Ok(position)
    }

    /// The grid's geometry.
    #[inline]
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.geometry.shape
    }

    /// The filled cells.
    #[inline]
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many cells are empty.
    #[inline]
    #[must_use]
    pub fn empty_cells(&self) -> usize {
        self.empty_cells
    }

    /// Whether every cell is filled. Filled cells never clash.
    #[inline]
    #[must_use]
    pub fn is_solved(&self) -> bool {
        self.empty_cells == 0
    }

    /// A requirement that no candidate can meet, which proves that there is no solution.
    #[must_use]
    pub fn contradiction(&self) -> Option<Requirement> {
        let slot = self.slots_with(0, 0..self.geometry.slot_count()).next()?;
        Some(self.geometry.requirement(slot))
    }

    /// The candidates of `cell`; none if it is filled or off the grid.
    #[inline]
    #[must_use]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        if self.shape().contains(cell) { self.digits(cell) } else { DigitSet::EMPTY }
    }

    /// The empty cells of `unit` where `digit` is a candidate, in reading order.
    #[inline]
    pub fn places(&self, unit: Unit, digit: Digit) -> impl Iterator<Item = Cell> + Clone + use<> {
        let geometry = self.geometry;
        let on_grid = unit.index() < geometry.side && digit.index() < geometry.side;
        let mask = if on_grid { self.cell_mask(unit, digit) } else { 0 };
        bits(mask).map(move |bit| geometry.cells_of(unit)[bit])
    }

    /// The open candidates that could meet `requirement`.
    #[must_use]
    pub fn options_for(&self, requirement: Requirement) -> Vec<Candidate> {
        match requirement {
            Requirement::Cell(cell) => {
                self.candidates(cell).iter().map(|d| Candidate::new(cell, d)).collect()
            }
            Requirement::Unit(unit, d) => {
                self.places(unit, d).map(|c| Candidate::new(c, d)).collect()
            }
        }
    }

    /// Whether `candidate` is still open.
    #[inline]
    #[must_use]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.candidates(candidate.cell).contains(candidate.digit)
    }

    /// Every open candidate, in reading order.
    pub fn all_candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.geometry.cells().iter().flat_map(|&cell| self.options(Requirement::Cell(cell)))
    }

    /// Each filled cell's digit, and each empty cell's candidates.
    #[must_use]
    pub fn to_candidates(&self) -> Candidates {
        let set = |&cell| self.grid.get(cell).map_or(self.digits(cell), DigitSet::from);
        Candidates::from_sets(self.shape(), self.geometry.cells().iter().map(set).collect())
            .expect("there is one set of the shape's digits for each cell")
    }

    /// Fills a cell and removes the candidates that this rules out. Does nothing, and returns
    /// `false`, unless `candidate` is open.
    #[inline]
    pub fn place(&mut self, candidate: Candidate) -> bool {
        let open = self.has(candidate);
        if open {
            self.assign_candidate(candidate, |_, _| ());
        }
        open
    }

    /// Removes a candidate, and says whether it was open.
    #[inline]
    pub fn eliminate(&mut self, candidate: Candidate) -> bool {
        let open = self.has(candidate);
        if open {
            self.tables().remove(candidate.cell, candidate.digit.index(), &mut |_, _| ());
        }
        open
    }

    /// Makes a step's eliminations and placements, and says whether anything changed.
    #[inline]
    pub fn apply(&mut self, step: &Step) -> bool {
        let eliminated = step.eliminations().iter().fold(false, |any, &c| any | self.eliminate(c));
        step.placements().iter().fold(eliminated, |any, &c| any | self.place(c))
    }

    /// Places an open candidate, and calls `on_shrink` with each slot that loses an option and its
    /// remaining count.
    #[inline]
    pub(super) fn assign_candidate(
        &mut self,
        candidate: Candidate,
        mut on_shrink: impl FnMut(Slot, u8),
    ) {
        let (cell, placed) = (candidate.cell, candidate.digit.index());
        let mut tables = self.tables();
        let geometry = tables.geometry;
        let slots = geometry.slots(cell, placed);
        tables.remove(cell, placed, &mut |_, _| ());
        tables.mark_satisfied(candidate);
        for other in bits(join_words(tables.masks[slots[0].0])) {
            tables.remove(cell, other, &mut on_shrink);
        }
        for (unit, &(slot, _)) in geometry.units_of(cell).into_iter().zip(&slots[1..]) {
            let cells = geometry.cells_of(unit);
            for bit in bits(join_words(tables.masks[slot])) {
                tables.remove(cells[bit], placed, &mut on_shrink);
            }
        }
        self.empty_cells -= 1;
        self.grid.set(cell, candidate.digit).expect("an open candidate is on the grid");
    }

    #[inline(always)]
    fn tables(&mut self) -> Tables<'_> {
        Tables::new(*self.geometry, &mut self.masks, &mut self.counts)
    }

    #[inline]
    pub(super) fn mask(&self, slot: Slot) -> u128 {
        join_words(self.masks[slot])
    }

    /// How many options an open slot has. A satisfied slot's count is 128 or more.
    #[inline]
    pub(super) fn count(&self, slot: Slot) -> usize {
        usize::from(self.counts[slot])
    }

    /// The slots in `range` that have exactly `count` options.
    #[inline]
    pub(super) fn slots_with(&self, count: u8, range: Range<Slot>) -> impl Iterator<Item = Slot> {
        let start = range.start;
        memchr::memchr_iter(count, &self.counts[range]).map(move |offset| start + offset)
    }

    /// The [`count`](Self::count) of each slot in `range`.
    #[inline]
    pub(super) fn counts(&self, range: Range<Slot>) -> &[u8] {
        &self.counts[range]
    }

    /// How many cells of each unit are empty, in the order of [`Shape::units`].
    #[inline]
    pub(super) fn empty_cell_counts(&self) -> &[u8] {
        &self.counts[self.geometry.slot_count()..]
    }

    /// [`candidates`](Self::candidates) of a cell that is on the grid.
    #[inline]
    pub(super) fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.mask(self.geometry.index(cell)))
    }

    /// [`places`](Self::places) as a mask over the unit's cells.
    #[inline]
    pub(super) fn cell_mask(&self, unit: Unit, digit: Digit) -> u128 {
        self.mask(self.geometry.slot(unit, digit))
    }

    /// [`options_for`](Self::options_for) a requirement that is on the grid.
    #[inline]
    pub(super) fn options(
        &self,
        requirement: Requirement,
    ) -> impl Iterator<Item = Candidate> + Clone + use<> {
        let geometry = self.geometry;
        let mask = match requirement {
            Requirement::Cell(cell) => self.digits(cell).bits(),
            Requirement::Unit(unit, digit) => self.cell_mask(unit, digit),
        };
        bits(mask).map(move |bit| geometry.option(requirement, bit))
    }

    /// The candidates of `cells` that are among `digits`.
    pub(super) fn collect_candidates(
        &self,
        cells: impl IntoIterator<Item = Cell>,
        digits: DigitSet,
    ) -> Vec<Candidate> {
        let mut marks = Vec::with_capacity(8);
        for cell in cells {
            for digit in self.digits(cell) & digits {
                marks.push(Candidate::new(cell, digit));
            }
        }
        marks
    }

    /// The candidates for `digit` that see every one of `cells`, each once.
    #[inline]
    pub(super) fn find_common_peers(
        &self,
        digit: Digit,
        cells: &[Cell],
    ) -> impl Iterator<Item = Candidate> {
        let geometry = self.geometry;
        let first = cells[0];
        let [row, column, box_unit] = geometry.units_of(first);
        let places = |unit| {
            bits(self.cell_mask(unit, digit)).map(move |index| geometry.cells_of(unit)[index])
        };
        let off_lines = move |c: &Cell| c.row() != first.row() && c.column() != first.column();
        let peers = places(row).chain(places(column)).chain(places(box_unit).filter(off_lines));
        peers
            .filter(move |&peer| cells.iter().all(|&cell| geometry.sees(peer, cell)))
            .map(move |cell| Candidate::new(cell, digit))
    }
}

/// A position's masks and counts, borrowed for a run of writes.
struct Tables<'a> {
    geometry: Geometry,
    masks: &'a mut [[u64; 2]],
    counts: &'a mut [u8],
    empty_cell_counts: &'a mut [u8],
}

impl<'a> Tables<'a> {
    /// Masks and counts come out equally long, so that one bounds check serves both.
    #[inline(always)]
    fn new(geometry: Geometry, masks: &'a mut [[u64; 2]], counts: &'a mut [u8]) -> Self {
        let (counts, empty_cell_counts) = counts.split_at_mut(masks.len());
        Self { geometry, masks, counts, empty_cell_counts }
    }

    /// Initialises the candidates of a cell that has none.
    #[inline(always)]
    fn add(&mut self, cell: Cell, digits: u128) {
        let [(own, _), units @ ..] = self.geometry.slots(cell, 0);
        let mut count = 0;
        for digit in bits(digits) {
            for (first, bit) in units {
                self.masks[first + digit][bit / 64 % 2] |= 1 << (bit % 64);
                self.counts[first + digit] += 1;
            }
            count += 1;
        }
        (self.masks[own], self.counts[own]) = ([digits as u64, (digits >> 64) as u64], count);
    }

    #[inline(always)]
    fn remove(&mut self, cell: Cell, digit: usize, on_shrink: &mut impl FnMut(Slot, u8)) {
        for (slot, bit) in self.geometry.slots(cell, digit) {
            self.masks[slot][bit / 64 % 2] ^= 1 << (bit % 64);
            self.counts[slot] -= 1;
            on_shrink(slot, self.counts[slot]);
        }
    }

    #[inline(always)]
    fn mark_satisfied(&mut self, Candidate { cell, digit }: Candidate) {
        for (slot, _) in self.geometry.slots(cell, digit.index()) {
            self.counts[slot] = SATISFIED;
        }
        for unit in self.geometry.units_of(cell) {
            self.empty_cell_counts[self.geometry.unit_index(unit)] -= 1;
        }
    }
}

#[inline]
fn join_words([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl Clone for Position {
    fn clone(&self) -> Self {
        let (masks, counts) = (self.masks.clone(), self.counts.clone());
        Self { grid: self.grid.clone(), masks, counts, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.geometry = source.geometry;
        self.grid.clone_from(&source.grid);
        self.empty_cells = source.empty_cells;
        self.masks.clone_from(&source.masks);
        self.counts.clone_from(&source.counts);
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.masks == other.masks
    }
}

impl Eq for Position {}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let candidates: Vec<_> = self.all_candidates().collect();
        f.debug_struct("Position")
            .field("grid", &self.grid)
            .field("candidates", &candidates)
            .finish()
    }
}
