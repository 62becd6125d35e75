//! Singles and locked candidates for all digits at once.
//!
//! A board is one vector for each row. Each lane is a digit, and each bit a column:
//!
//! ```text
//!            lane 0 (digit 1)   lane 1 (digit 2)
//! row 0      0000100000010010   0000000000000100   ...
//! row 1      0110000000000000   0000100100000000   ...
//! ```
//!
//! So everything about one digit is shifts and logic inside its lane, whatever the box shape. Only
//! counting the digits of a cell crosses lanes. Rows, lanes and bits past the side are zero.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use sudoku_core::Shape;

/// The candidates: `rows[row][digit]` is a set of columns.
pub(super) type Rows = [[u16; 16]; 16];

/// A set of cells: a set of columns for each row.
pub(super) type Cells = [u16; 16];

/// The masks of one shape. A segment is the part of a row that lies in one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    height: usize,
    width: usize,
    /// Every column.
    full: u16,
    /// The first bit of each segment.
    segment_starts: u16,
    /// All ones in the lanes up to the side.
    lanes: [u16; 16],
}

impl Geometry {
    pub(super) const SIXTEEN: Self = Self::from_box_size(4, 4);

    pub(super) const fn new(shape: Shape) -> Self {
        match shape.box_rows() {
            // The boxes of a prime side are its rows, which would exceed 8 bands. Its columns
            // impose the same rule in one band.
            1 => Self::from_box_size(shape.side(), 1),
            height => Self::from_box_size(height, shape.box_columns()),
        }
    }

    const fn from_box_size(height: usize, width: usize) -> Self {
        let full = u16::MAX >> (16 - height * width);
        let (mut lanes, mut lane) = ([0; 16], 0);
        while lane < height * width {
            lanes[lane] = u16::MAX;
            lane += 1;
        }
        Self { height, width, full, segment_starts: full / ((1 << width) - 1), lanes }
    }

    /// The last bit of each segment of `x` that is not empty.
    #[inline(always)]
    fn find_occupied_segments<S: Simd>(&self, x: u16x16<S>) -> u16x16<S> {
        let segment_ends = self.segment_starts << (self.width - 1);
        let rest = self.full & !segment_ends;
        (((x & rest) + rest) | x) & segment_ends
    }

    /// Every bit of each segment whose last bit is in `segment_ends`.
    #[inline(always)]
    fn fill_segments<S: Simd>(&self, segment_ends: u16x16<S>) -> u16x16<S> {
        (segment_ends + segment_ends) - (segment_ends >> (self.width as u32 - 1))
    }
}

/// `x` in the lanes where it has one bit, and zero elsewhere.
#[inline(always)]
fn keep_if_single<S: Simd>(x: u16x16<S>) -> u16x16<S> {
    (x & (x - 1)).simd_eq(0).select(x, u16x16::splat(x.simd, 0))
}

/// Folds the 16 lanes of each of 16 rows into one lane of the result, in 15 merges. A row is `N`
/// vectors, and `merge` combines two halves of its lanes.
#[inline(always)]
fn fold_lanes<S: Simd, const N: usize>(
    row: impl Fn(usize) -> [u16x16<S>; N],
    merge: impl Fn([u16x16<S>; N], [u16x16<S>; N]) -> [u16x16<S>; N],
) -> [u16x16<S>; N] {
    macro_rules! join {
        ($a:expr, $b:expr) => {{
            let (mut a, mut b) = ($a, $b);
            for i in 0..N {
                (a[i], b[i]) = a[i].deinterleave(b[i]);
            }
            merge(a, b)
        }};
    }
    macro_rules! four {
        ($first:expr) => {
            join!(join!(row($first), row($first + 1)), join!(row($first + 2), row($first + 3)))
        };
    }
    join!(join!(four!(0), four!(4)), join!(four!(8), four!(12)))
}

/// `x` in the lanes where it has two bits, and zero elsewhere.
#[inline(always)]
pub(super) fn keep_if_pair<S: Simd>(x: u16x16<S>) -> u16x16<S> {
    keep_if_single(x & (x - 1)).simd_eq(0).select(u16x16::splat(x.simd, 0), x)
}

/// The cells to branch on: those of `open` with the fewest candidates, and those that are one of
/// two cells for a digit in their row.
#[inline(always)]
pub(super) fn find_branching_cells<S: Simd>(simd: S, rows: &Rows, open: &Cells) -> Cells {
    let zero = u16x16::splat(simd, 0);
    // Each cell's count in binary, one vector for each bit.
    let planes = fold_lanes(
        #[inline(always)]
        |row| [u16x16::load_array(simd, rows[row]), zero, zero, zero, zero],
        #[inline(always)]
        |mut a, b| {
            let mut carry = zero;
            for (a, b) in a.iter_mut().zip(b) {
                (*a, carry) = (*a ^ b ^ carry, *a & b | carry & (*a | b));
            }
            a
        },
    );
    let mut smallest = u16x16::load_array(simd, *open);
    for plane in planes.into_iter().rev() {
        let smaller = smallest & !plane;
        if smaller.simd_eq(0).any_false() {
            smallest = smaller;
        }
    }
    let [paired] = fold_lanes(
        #[inline(always)]
        |row| [keep_if_pair(u16x16::load_array(simd, rows[row]))],
        #[inline(always)]
        |[a], [b]| [a | b],
    );
    (smallest | paired).to_array()
}

/// Filters to a fixed point, and returns whether the board may still have a solution. `open` is
/// left with the cells that had several candidates when they were last counted.
#[inline(always)]
pub(super) fn propagate<S: Simd>(
    simd: S,
    geometry: &Geometry,
    rows: &mut Rows,
    open: &mut Cells,
) -> bool {
    let load = u16x16::load_array;
    let lanes = load(simd, geometry.lanes);
    loop {
        let (changed, conflict) = filter_digits(simd, geometry, rows);
        if (conflict & lanes).simd_eq(0).any_false() {
            return false;
        }

        // A cell is `taken` if it is the only cell for some digit in its row.
        let [once, twice, taken] = fold_lanes(
            #[inline(always)]
            |row| {
                let x = load(simd, rows[row]);
                [x, u16x16::splat(simd, 0), keep_if_single(x)]
            },
            #[inline(always)]
            |[a1, a2, a], [b1, b2, b]| [a1 | b1, a2 | b2 | a1 & b1, a | b],
        );
        *open = twice.to_array();
        if once.simd_eq(lanes & geometry.full).any_false() {
            return false;
        }
        let (naked, hidden) = (once & !twice & !taken, taken & twice);
        if (naked | hidden).simd_eq(0).all_true() {
            if changed.simd_eq(0).all_true() {
                return true;
            }
            continue;
        }
        let (naked, hidden) = (naked.to_array(), hidden.to_array());
        let mut changed = u16x16::splat(simd, 0);
        for row in 0..geometry.height * geometry.width {
            let old = load(simd, rows[row]);
            let x = old & !u16x16::splat(simd, hidden[row]) | keep_if_single(old);
            // Keeping only the lower of two naked singles empties the other cell, which the next
            // pass detects.
            let forced = x & naked[row];
            let x = forced.simd_eq(0).select(x, forced & !(forced - 1));
            changed |= x ^ old;
            rows[row] = x.to_array();
        }
        // Nothing changes only if two digits have taken one cell.
        if changed.simd_eq(0).all_true() {
            return false;
        }
    }
}

/// One round of locked candidates, which also spreads each placed digit. Returns the candidates
/// that it removed, and a vector that is not zero for a digit that cannot be placed.
#[inline(always)]
fn filter_digits<S: Simd>(simd: S, geometry: &Geometry, rows: &mut Rows) -> (u16x16<S>, u16x16<S>) {
    let &Geometry { height, width: bands, full, segment_starts, .. } = geometry;
    let load = u16x16::load_array;
    let zero = u16x16::splat(simd, 0);
    let (mut changed, mut conflict) = (zero, zero);
    // For each band, the columns that hold the digit, and those that are alone in their box.
    let (mut present, mut pointing) = ([zero; 8], [zero; 8]);
    let (mut columns_once, mut columns_twice, mut pointed) = (zero, zero, zero);

    for band in 0..bands {
        let band_rows = &mut rows[band * height..][..height];
        let (mut once, mut twice, mut claimed) = (zero, zero, zero);
        for row in band_rows.iter() {
            let boxes = geometry.find_occupied_segments(load(simd, *row));
            let claim = keep_if_single(boxes);
            conflict |= claimed & claim;
            claimed |= claim;
            twice |= once & boxes;
            once |= boxes;
        }
        let mut columns = zero;
        for row in band_rows.iter_mut() {
            let old = load(simd, *row);
            let boxes = geometry.find_occupied_segments(old);
            let kept = boxes & !claimed | keep_if_single(boxes);
            let only_here = kept & !twice;
            let kept = only_here.simd_eq(0).select(kept, only_here & !(only_here - 1));
            let x = old & geometry.fill_segments(kept);
            conflict |= x.simd_eq(0).select(!zero, zero);
            changed |= x ^ old;
            columns |= x;
            *row = x.to_array();
        }
        conflict |=
            geometry.find_occupied_segments(columns) ^ (segment_starts << (geometry.width - 1));
        let shared = geometry
            .fill_segments(geometry.find_occupied_segments(columns & (columns - segment_starts)));
        (present[band], pointing[band]) = (columns, columns & !shared);
        conflict |= pointed & pointing[band];
        pointed |= pointing[band];
        columns_twice |= columns_once & columns;
        columns_once |= columns;
    }
    conflict |= columns_once ^ full;

    for band in 0..bands {
        let only_here = present[band] & !columns_twice;
        let claimed = geometry.fill_segments(geometry.find_occupied_segments(only_here));
        // Two columns claim one box.
        conflict |= only_here & (only_here - (claimed & segment_starts));
        let kept = (!pointed | pointing[band]) & (!claimed | only_here);
        changed |= present[band] & !kept;
        for row in &mut rows[band * height..][..height] {
            *row = (load(simd, *row) & kept).to_array();
        }
    }
    (changed, conflict)
}
