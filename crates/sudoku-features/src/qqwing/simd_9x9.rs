//! The grade of a 9×9 puzzle. It applies each technique everywhere at once, and records nothing.
//!
//! The board is three vectors. Each holds three digits in blocks of four lanes, and a lane holds
//! one digit's positions in one band of three rows:
//!
//! ```text
//!  block  first digit   second digit   third digit   unused
//!  lane   band 0, band 1, band 2, unused                           unused lanes stay clear
//!  bit    26 ...... 18   17 ....... 9   8 7 6   5 4 3   2 1 0
//!         third row      second row     first row, in stacks
//! ```
//!
//! So a cell has four coordinates, each from 0 to 2, and a unit is what two of them sweep. A filled
//! cell keeps its digit as its only candidate.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64, u32x16};

use super::Grade;

const BAND: u32 = 0o777_777_777;

type Cells<S> = u32x16<S>;
type Board<S> = [Cells<S>; 3];

#[derive(Clone, Copy)]
enum Axis {
    ColumnInBox,
    Stack,
    RowInBox,
    Band,
    DigitInVector,
}

type UnitKind = (Axis, Axis);
const ROWS: UnitKind = (Axis::ColumnInBox, Axis::Stack);
const COLUMNS: UnitKind = (Axis::RowInBox, Axis::Band);
const BOXES: UnitKind = (Axis::ColumnInBox, Axis::RowInBox);

/// `[f(ROWS), f(COLUMNS), f(BOXES)]`. A closure might be built without the caller's instruction
/// set.
macro_rules! by_unit {
    ($f:ident($($argument:expr),*)) => {
        [$f(ROWS, $($argument),*), $f(COLUMNS, $($argument),*), $f(BOXES, $($argument),*)]
    };
}

pub(super) fn grade(puzzle: &[u8; 81]) -> Grade {
    grade_at(Level::new(), puzzle)
}

pub(super) fn grade_at(level: Level, puzzle: &[u8; 81]) -> Grade {
    dispatch!(level, simd => grade_with(simd, puzzle))
}

/// Each pass uses the techniques of the grade so far, and the grade rises when a pass does nothing.
#[inline(always)]
fn grade_with<S: Simd>(simd: S, puzzle: &[u8; 81]) -> Grade {
    let mut board = load_board(simd, puzzle);
    let mut grade = Grade::Simple;
    loop {
        let before = board;
        if grade >= Grade::Easy {
            apply_hidden_singles(&mut board);
        }
        apply_naked_singles(&mut board);
        if grade == Grade::Intermediate {
            apply_locked_candidates(&mut board);
        }
        if boards_differ(&board, &before) {
            continue;
        }
        let [once, twice, _] = count_candidates(&board);
        if is_empty(twice) {
            // Clashing singles remove each other, so a full board that has settled is a solution.
            return if once.to_array()[..3] == [BAND; 3] { grade } else { Grade::Expert };
        }
        if grade == Grade::Intermediate {
            apply_naked_pairs(&mut board);
            if !boards_differ(&board, &before) {
                apply_hidden_pairs(&mut board);
                if !boards_differ(&board, &before) {
                    return Grade::Expert;
                }
            }
        } else {
            grade = Grade::ALL[grade.index() + 1];
        }
    }
}

#[inline(always)]
fn load_board<S: Simd>(simd: S, puzzle: &[u8; 81]) -> Board<S> {
    let mut words = [[0; 16]; 3];
    for (band, (start, skipped)) in [(0, 0), (27, 0), (49, 5)].into_iter().enumerate() {
        let values = u8x32::from_slice(simd, &puzzle[start..start + 32]);
        let blanks = values.simd_eq(0).to_bitmask();
        for digit in 0..9 {
            let positions = blanks | values.simd_eq(digit as u8 + 1).to_bitmask();
            words[digit / 3][digit % 3 * 4 + band] = (positions >> skipped) as u32 & BAND;
        }
    }
    let [a, b, c] = words;
    [u32x16::simd_from(simd, a), u32x16::simd_from(simd, b), u32x16::simd_from(simd, c)]
}

#[inline(always)]
fn apply_naked_singles<S: Simd>(board: &mut Board<S>) {
    let [_, twice, _] = count_candidates(board);
    for positions in board {
        let [row, column, in_box] = by_unit!(find_peers(*positions & !twice));
        *positions &= !(row | column | in_box);
    }
}

#[inline(always)]
fn apply_hidden_singles<S: Simd>(board: &mut Board<S>) {
    let mut kept = *board;
    for positions in &mut kept {
        let [row, column, in_box] = by_unit!(find_peers(*positions));
        *positions &= !(row & column & in_box);
    }
    keep_only(board, &kept);
}

#[inline(always)]
fn apply_locked_candidates<S: Simd>(board: &mut Board<S>) {
    for positions in board {
        let across =
            find_locked_eliminations(*positions, Axis::ColumnInBox, Axis::Stack, Axis::RowInBox);
        let down =
            find_locked_eliminations(*positions, Axis::RowInBox, Axis::Band, Axis::ColumnInBox);
        *positions &= !(across | down);
    }
}

/// What pointing and claiming remove, for the segments where lines in one direction cross boxes.
#[inline(always)]
fn find_locked_eliminations<S: Simd>(
    positions: Cells<S>,
    segment: Axis,
    line: Axis,
    in_box: Axis,
) -> Cells<S> {
    let segments = positions | spread_along(segment, positions);
    let pointing = segments & !spread_along(in_box, segments);
    let claiming = segments & !spread_along(line, segments);
    spread_along(line, pointing) | spread_along(in_box, claiming)
}

/// Each pair of digits once, as `(a, b, offset)`: those of vector `a`, each beside the digit of
/// vector `b` that is `offset` blocks on.
const PAIRS: [(usize, usize, usize); 12] = [
    (0, 0, 1),
    (1, 1, 1),
    (2, 2, 1),
    (0, 1, 0),
    (0, 1, 1),
    (0, 1, 2),
    (0, 2, 0),
    (0, 2, 1),
    (0, 2, 2),
    (1, 2, 0),
    (1, 2, 1),
    (1, 2, 2),
];

#[inline(always)]
fn apply_naked_pairs<S: Simd>(board: &mut Board<S>) {
    let [_, _, thrice] = count_candidates(board);
    let before = *board;
    for (a, b, offset) in PAIRS {
        let both = before[a] & rotate_digits(before[b], offset) & !thrice;
        let [row, column, in_box] = by_unit!(find_units_with_two(both));
        let removed = (row | column | in_box) & !both;
        board[a] &= !removed;
        board[b] &= !rotate_digits(removed, 3 - offset);
    }
}

#[inline(always)]
fn apply_hidden_pairs<S: Simd>(board: &mut Board<S>) {
    let [a, b, c] = *board;
    let rare = [
        by_unit!(filter_at_most_two(a)),
        by_unit!(filter_at_most_two(b)),
        by_unit!(filter_at_most_two(c)),
    ];
    let [mut once, mut twice] = [[u32x16::splat(a.simd, 0); 3]; 2];
    for (a, b, offset) in PAIRS {
        let pairs = find_paired(ROWS, rare[a][0] & rotate_digits(rare[b][0], offset))
            | find_paired(COLUMNS, rare[a][1] & rotate_digits(rare[b][1], offset))
            | find_paired(BOXES, rare[a][2] & rotate_digits(rare[b][2], offset));
        for (vector, pairs) in [(a, pairs), (b, rotate_digits(pairs, 3 - offset))] {
            twice[vector] |= once[vector] & pairs;
            once[vector] |= pairs;
        }
    }
    keep_only(board, &once);
    // A cell in two different pairs keeps only the digit that they share.
    keep_only(board, &twice);
}

/// In each cell where `kept` has any digit, removes the other digits.
#[inline(always)]
fn keep_only<S: Simd>(board: &mut Board<S>, kept: &Board<S>) {
    let [decided, _, _] = count_candidates(kept);
    for (positions, &kept) in board.iter_mut().zip(kept) {
        *positions &= kept | !decided;
    }
}

/// The cells with at least one, two and three candidates, in every digit's block.
#[inline(always)]
fn count_candidates<S: Simd>(&[a, b, c]: &Board<S>) -> [Cells<S>; 3] {
    let [one, two, three] = count_set_bits(a, b, c);
    let [next, last] = rotate_along(Axis::DigitInVector, one);
    let [two_next, two_last] = rotate_along(Axis::DigitInVector, two);
    let [any, several, all] = count_set_bits(one, next, last);
    let doubled = two | two_next | two_last;
    let tripled = three | spread_along(Axis::DigitInVector, three);
    [any, several | doubled, all | several & doubled | tripled]
}

/// Where at least one, two and three of the arguments are set.
#[inline(always)]
fn count_set_bits<S: Simd>(a: Cells<S>, b: Cells<S>, c: Cells<S>) -> [Cells<S>; 3] {
    [a | b | c, a & (b | c) | b & c, a & b & c]
}

#[inline(always)]
fn rotate_digits<S: Simd>(cells: Cells<S>, offset: usize) -> Cells<S> {
    let [next, last] = rotate_along(Axis::DigitInVector, cells);
    [cells, next, last][offset % 3]
}

/// The cells that share a unit of this kind with one of `cells` other than themselves.
#[inline(always)]
fn find_peers<S: Simd>((inner, outer): UnitKind, cells: Cells<S>) -> Cells<S> {
    let near = spread_along(inner, cells);
    near | spread_along(outer, cells | near)
}

/// Those of `cells` that share a unit of this kind with another.
#[inline(always)]
fn find_paired<S: Simd>(kind: UnitKind, cells: Cells<S>) -> Cells<S> {
    cells & find_peers(kind, cells)
}

/// The units of this kind that hold at least two of `cells`.
#[inline(always)]
fn find_units_with_two<S: Simd>(kind: UnitKind, cells: Cells<S>) -> Cells<S> {
    find_peers(kind, find_paired(kind, cells))
}

/// Those of `cells` whose unit of this kind holds at most two of them.
#[inline(always)]
fn filter_at_most_two<S: Simd>((inner, outer): UnitKind, cells: Cells<S>) -> Cells<S> {
    // A unit is three segments. Count each cell's own segment, then the other two.
    let [a, b] = rotate_along(inner, cells);
    let [one, two, three] = count_set_bits(cells, a, b);
    let [next, last] = rotate_along(outer, one);
    cells & !(three | two & (next | last) | next & last | spread_along(outer, two))
}

/// The cells that differ from one of `cells` in this coordinate alone.
#[inline(always)]
fn spread_along<S: Simd>(axis: Axis, cells: Cells<S>) -> Cells<S> {
    let [next, last] = rotate_along(axis, cells);
    next | last
}

/// `cells` moved one and two positions along an axis, wrapping round.
#[inline(always)]
fn rotate_along<S: Simd>(axis: Axis, cells: Cells<S>) -> [Cells<S>; 2] {
    let (stride, first): (u32, u32) = match axis {
        Axis::ColumnInBox => (1, 0o111_111_111),
        Axis::Stack => (3, 0o007_007_007),
        Axis::RowInBox => (9, 0o000_000_777),
        Axis::DigitInVector => {
            let (low, high) = cells.split();
            let ((a, b), (c, unused)) = (low.split(), high.split());
            return [
                b.combine(c).combine(a.combine(unused)),
                c.combine(a).combine(b.combine(unused)),
            ];
        }
        Axis::Band => {
            let next = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15];
            let next = u8x64::block_splat(u8x16::simd_from(cells.simd, next));
            let once = cells.swizzle_dyn_within_blocks(next);
            return [once, once.swizzle_dyn_within_blocks(next)];
        }
    };
    let (second, third) = (first << stride, first << (2 * stride));
    [
        (cells >> stride) & (first | second) | (cells << (2 * stride)) & third,
        (cells >> (2 * stride)) & first | (cells << stride) & (second | third),
    ]
}

#[inline(always)]
fn boards_differ<S: Simd>(a: &Board<S>, b: &Board<S>) -> bool {
    !is_empty((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]))
}

#[inline(always)]
fn is_empty<S: Simd>(cells: Cells<S>) -> bool {
    cells.simd_eq(0).all_true()
}
