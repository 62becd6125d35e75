//! The moves, coordinates and pruning tables of each phase.
//!
//! | Phase | Moves | Row coordinates | Column coordinates |
//! |---|---|---|---|
//! | 1 | all 18 | corner twists; edge flips | positions of the slice edges; edge flips |
//! | 2 | U, D and half turns | permutation of the U and D edges; of the corners | permutation of the slice edges; positions of the U corners, with parity |
//!
//! The slice is the layer between U and D. A phase's goal is 0 in all four coordinates.

use std::ops::Range;

use super::coordinate::{
    ColumnCoordinate, Coordinate, Group, KeyFunction, PruningTable, RowCoordinate,
};
use crate::cube::geometry::{CORNER_COUNT, PIECE_COUNT, split_sticker};
use crate::cube::symmetry::Symmetry;
use crate::cube::{Cube, Face, Move};

const FIRST_SLICE_EDGE: usize = 16;
/// The (row, column) coordinates of each pruning table, strongest table first.
const TABLE_COORDINATES: [(usize, usize); 3] = [(0, 3), (1, 2), (0, 2)];

/// The values of the two row coordinates, then of the two column coordinates.
pub(super) type State = [u16; 4];

/// The tables of a phase with `N` moves and `S` symmetries.
pub(super) struct Phase<const N: usize, const S: usize> {
    pub(super) moves: [Move; N],
    /// For each face, a bit for each move that may follow a turn of that face. Turns of opposite
    /// faces commute, so only one of their two orders is allowed.
    successor_masks: [u32; 6],
    coordinates: [Coordinate<N>; 4],
    tables: [PruningTable<S>; 3],
}

impl Phase<18, 8> {
    pub(super) fn build_first() -> Self {
        let keys = [encode_twists, encode_flips, encode_slice_positions, encode_flips];
        Self::build([1; 6], &list_generators()[..3], keys, [7, 7, 7])
    }
}

impl Phase<10, 16> {
    pub(super) fn build_second() -> Self {
        let keys: [KeyFunction; 4] = [
            |cube| rank_permutation(cube, CORNER_COUNT..FIRST_SLICE_EDGE),
            |cube| rank_permutation(cube, 0..CORNER_COUNT),
            |cube| rank_permutation(cube, FIRST_SLICE_EDGE..PIECE_COUNT),
            encode_corner_layers,
        ];
        Self::build([1, 2, 2, 1, 2, 2], &list_generators(), keys, [10, 11, 10])
    }
}

impl<const N: usize, const S: usize> Phase<N, S> {
    /// Each face turns by multiples of its entry in `strides`, in quarter turns.
    fn build(
        strides: [usize; 6],
        generators: &[Symmetry],
        keys: [KeyFunction; 4],
        max_depths: [u8; 3],
    ) -> Self {
        let mut turns = Face::ALL.into_iter().zip(strides).flat_map(|(face, stride)| {
            (0..4).step_by(stride).filter_map(move |quarters| Move::new(face, quarters))
        });
        let moves = std::array::from_fn(|_| turns.next().expect("`strides` gives N moves"));
        let successor_masks = Face::ALL.map(|previous| {
            let may_follow = |face: Face| face.axis() != previous.axis() || face > previous;
            (0..N).filter(|&index| may_follow(moves[index].face())).map(|index| 1 << index).sum()
        });
        let group = Group::generate(moves, generators);
        let rows = [keys[0], keys[1]].map(|key| RowCoordinate::build(key, &group));
        let columns = [keys[2], keys[3]].map(|key| ColumnCoordinate::build(key, &group));
        let tables = std::array::from_fn(|index| {
            let (row, column) = TABLE_COORDINATES[index];
            PruningTable::build(&rows[row], &columns[column - 2], max_depths[index])
        });
        let ([a, b], [c, d]) = (rows.map(|row| row.values), columns.map(|column| column.values));
        Self { moves, successor_masks, coordinates: [a, b, c, d], tables }
    }

    pub(super) fn encode_state(&self, cube: &Cube) -> State {
        self.coordinates.each_ref().map(|coordinate| coordinate.get_value(cube))
    }

    #[inline]
    pub(super) fn is_goal(&self, state: State) -> bool {
        usize::from(state[0].max(state[1])) < S && state[2..] == [0, 0]
    }

    /// A lower bound on the moves from `state` to the goal, which is 0 only at the goal.
    #[inline]
    pub(super) fn get_lower_bound(&self, state: State) -> u8 {
        let pairs = self.tables.iter().zip(TABLE_COORDINATES);
        pairs.fold(0, |bound, (table, (row, column))| {
            bound.max(table.get_distance(state[row], state[column]))
        })
    }

    /// Each coordinate's value after each move, and a bit for each move that may follow
    /// `previous` and leaves a lower bound below `depth`.
    #[inline]
    pub(super) fn expand(
        &self,
        state: State,
        previous: Option<&Move>,
        depth: u8,
    ) -> ([&[u16; N]; 4], u32) {
        let successors: [_; 4] = std::array::from_fn(|index| {
            &self.coordinates[index].successors[usize::from(state[index])]
        });
        let exceeds = |table: usize, index: usize| {
            let (row, column) = TABLE_COORDINATES[table];
            let (row, column) = (successors[row][index], successors[column][index]);
            u32::from(self.tables[table].get_distance(row, column) >= depth) << index
        };
        let mut move_mask =
            previous.map_or((1 << N) - 1, |turn| self.successor_masks[turn.face() as usize]);
        // No branch depends on a lookup in the first table, so those loads overlap.
        move_mask &= !(0..N).fold(0, |mask, index| mask | exceeds(0, index));
        for index in iterate_bits(move_mask) {
            move_mask ^= exceeds(1, index) | exceeds(2, index);
        }
        (successors, move_mask)
    }
}

/// The indices of the set bits of `mask`, ascending.
#[inline]
pub(super) fn iterate_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}

/// Three reflections, which generate the 8 symmetries that preserve edge flips, and a fourth, which
/// extends them to the 16 that preserve the U-D axis.
fn list_generators() -> [Symmetry; 4] {
    [
        Symmetry::from_isometry(|[x, y, z]| [-x, y, z]),
        Symmetry::from_isometry(|[x, y, z]| [x, -y, z]),
        Symmetry::from_isometry(|[x, y, z]| [x, y, -z]),
        Symmetry::from_isometry(|[x, y, z]| [z, y, x]),
    ]
}

/// Two bits for the twist at each corner position.
fn encode_twists(cube: &Cube) -> u16 {
    let corners = cube.positions[..CORNER_COUNT].iter().map(|&sticker| split_sticker(sticker));
    corners.map(|(position, twist)| u16::from(twist) << (2 * position)).sum()
}

/// One bit for the flip at each edge position.
fn encode_flips(cube: &Cube) -> u16 {
    let edges = cube.positions[CORNER_COUNT..].iter().map(|&sticker| split_sticker(sticker));
    edges.map(|(position, flip)| u16::from(flip) << (position - CORNER_COUNT)).sum()
}

/// One bit for each edge position that holds a slice edge.
fn encode_slice_positions(cube: &Cube) -> u16 {
    let edges = cube.positions[FIRST_SLICE_EDGE..].iter();
    edges.map(|&sticker| 1 << (split_sticker(sticker).0 - CORNER_COUNT)).sum()
}

/// One bit for each position that holds a U corner, then the parity of the corner permutation.
fn encode_corner_layers(cube: &Cube) -> u16 {
    let upper: u16 = cube.positions[..4].iter().map(|&sticker| 1 << split_sticker(sticker).0).sum();
    let inversions: u16 =
        (0..CORNER_COUNT).map(|index| count_inversions(&cube.positions, index)).sum();
    upper | (inversions % 2) << CORNER_COUNT
}

/// The Lehmer rank of the positions of at most eight `pieces`.
#[inline]
fn rank_permutation(cube: &Cube, pieces: Range<usize>) -> u16 {
    let positions = &cube.positions[pieces];
    (0..positions.len())
        .rfold(0, |rank, index| rank * (index as u16 + 1) + count_inversions(positions, index))
}

/// The number of entries before `index` that exceed the entry at `index`.
#[inline]
fn count_inversions(positions: &[u8], index: usize) -> u16 {
    positions[..index].iter().map(|&earlier| u16::from(earlier > positions[index])).sum()
}
