//! Branching cell selection, for every lane at once.
//!
//! It selects a cell with the fewest candidates and, among those, the most open peers, since a
//! guess there propagates furthest. All 81 scores are computed with bit-sliced adders, so there is
//! no loop over cells.
//!
//! Here a word describes cells, not candidates: there is one for each row of a box, and its three
//! fields are the three columns.

use fearless_simd::prelude::*;

use super::filter::Board;
use super::word::{
    ALL, Axis, BANDS, FIELD, FIELDS, STACKS, Words, any, at_least_two, build_array, parity,
};

const PLANE_COUNT: usize = 5;

/// A number for each bit position, least significant plane first. Planes that are always zero
/// cost nothing once inlined.
type BitSlicedNumber<V> = [V; PLANE_COUNT];

/// The best cells of each lane.
#[inline(always)]
pub(super) fn select_branch_cells<S: Simd, V: Words<S>>(board: &impl Board<S, V, 3>) -> [V; 3] {
    let counts =
        [count_candidates(board, 0), count_candidates(board, 1), count_candidates(board, 2)];
    let open = build_array!(r < 3 => (counts[r][1] | counts[r][2] | counts[r][3]) & ALL);
    let mut best = open;
    for plane in (0..4).rev() {
        narrow_if_nonempty(&mut best, build_array!(r < 3 => !counts[r][plane]));
    }
    let scores = sum_over_peers(build_array!(r < 3 => make_number(open[r], board.zero())));
    for plane in (0..PLANE_COUNT).rev() {
        narrow_if_nonempty(&mut best, build_array!(r < 3 => scores[r][plane]));
    }
    best
}

/// Intersects `cells` with `preferred`, in each lane where the result is not empty.
#[inline(always)]
fn narrow_if_nonempty<S: Simd, V: Words<S>>(cells: &mut [V; 3], preferred: [V; 3]) {
    let narrowed = build_array!(r < 3 => cells[r] & preferred[r]);
    let none = any(narrowed).simd_eq(0);
    *cells = build_array!(r < 3 => none.select(cells[r], narrowed[r]));
}

#[inline(always)]
fn count_candidates<S: Simd, V: Words<S>>(
    board: &impl Board<S, V, 3>,
    r: usize,
) -> BitSlicedNumber<V> {
    let ones = transpose(build_array!(c < 3 => parity(board.cells(r, c))));
    let twos = transpose(build_array!(c < 3 => at_least_two(board.cells(r, c))));
    sum(build_array!(digit < 3 => make_number(ones[digit], twos[digit])))
}

/// Field `j` of word `i` becomes field `i` of word `j`.
#[inline(always)]
fn transpose<S: Simd, V: Words<S>>([a, b, c]: [V; 3]) -> [V; 3] {
    [
        merge_fields(a, b << 9, c << 18),
        merge_fields(a >> 9, b, c << 9),
        merge_fields(a >> 18, b >> 9, c),
    ]
}

#[inline(always)]
fn merge_fields<S: Simd, V: Words<S>>(low: V, middle: V, high: V) -> V {
    let upper = (middle & (FIELD << 9)) | (high & !(FIELD << 9));
    (low & FIELD) | (upper & !FIELD)
}

/// For each cell, the sum over its box and over the rest of its row and column.
#[inline(always)]
fn sum_over_peers<S: Simd, V: Words<S>>(
    weights: [BitSlicedNumber<V>; 3],
) -> [BitSlicedNumber<V>; 3] {
    let compute_column_segments = sum(weights);
    let boxes = sum_along(compute_column_segments, FIELDS);
    let shared = add(boxes, sum_neighbours(compute_column_segments, BANDS));
    [add_row(shared, weights[0]), add_row(shared, weights[1]), add_row(shared, weights[2])]
}

#[inline(always)]
fn add_row<S: Simd, V: Words<S>>(
    total: BitSlicedNumber<V>,
    weights: BitSlicedNumber<V>,
) -> BitSlicedNumber<V> {
    add(total, sum_neighbours(sum_along(weights, FIELDS), STACKS))
}

#[inline(always)]
fn sum_along<S: Simd, V: Words<S>>(n: BitSlicedNumber<V>, axis: Axis) -> BitSlicedNumber<V> {
    sum([n, rotate(n, axis, 1), rotate(n, axis, 2)])
}

#[inline(always)]
fn sum_neighbours<S: Simd, V: Words<S>>(n: BitSlicedNumber<V>, axis: Axis) -> BitSlicedNumber<V> {
    add(rotate(n, axis, 1), rotate(n, axis, 2))
}

#[inline(always)]
fn rotate<S: Simd, V: Words<S>>(n: BitSlicedNumber<V>, axis: Axis, by: u32) -> BitSlicedNumber<V> {
    build_array!(plane < PLANE_COUNT => axis.rotate(n[plane], by))
}

#[inline(always)]
fn make_number<S: Simd, V: Words<S>>(ones: V, twos: V) -> BitSlicedNumber<V> {
    let zero = V::splat(ones.token(), 0);
    [ones, twos, zero, zero, zero]
}

#[inline(always)]
fn sum<S: Simd, V: Words<S>>([a, b, c]: [BitSlicedNumber<V>; 3]) -> BitSlicedNumber<V> {
    let zero = V::splat(a[0].token(), 0);
    let carries = build_array!(p < PLANE_COUNT => if p == 0 { zero } else { at_least_two([a[p - 1], b[p - 1], c[p - 1]]) });
    add(build_array!(p < PLANE_COUNT => parity([a[p], b[p], c[p]])), carries)
}

#[inline(always)]
fn add<S: Simd, V: Words<S>>(
    mut a: BitSlicedNumber<V>,
    b: BitSlicedNumber<V>,
) -> BitSlicedNumber<V> {
    let mut carry = V::splat(a[0].token(), 0);
    for (a, b) in a.iter_mut().zip(b) {
        (*a, carry) = (parity([*a, b, carry]), at_least_two([*a, b, carry]));
    }
    a
}
