//! Coordinates, which number one component of the cube's state, and pruning tables over pairs.
//!
//! `N` is the number of moves of a phase, and `S` the number of symmetries that preserve its goal.
//! Symmetric states are equally far from the goal, so a pruning table has one row for each
//! symmetry class. That divides its size and build time by almost `S`.

use std::array;

use crate::cube::symmetry::{Symmetry, compute_orbit};
use crate::cube::{Cube, Move};

/// Maps a cube to a sparse integer that identifies one component of its state.
pub(super) type KeyFunction = fn(&Cube) -> u16;

const UNASSIGNED: u16 = u16::MAX;

/// The moves of a phase and its symmetry group. Symmetry 0 is the identity.
pub(super) struct Group<const N: usize, const S: usize> {
    moves: [Move; N],
    symmetries: Vec<Symmetry>,
    /// `products[s][t]` is the symmetry that applies `t`, then `s`.
    products: [[usize; S]; S],
    /// `move_preimages[s][m]` is the move that symmetry `s` maps to move `m`.
    move_preimages: [[usize; N]; S],
}

impl<const N: usize, const S: usize> Group<N, S> {
    pub(super) fn generate(moves: [Move; N], generators: &[Symmetry]) -> Self {
        let symmetries =
            compute_orbit(Symmetry::from_isometry(|point| point), generators, Symmetry::compose);
        let products = array::from_fn(|outer| {
            array::from_fn(|inner| {
                let product = symmetries[outer].compose(&symmetries[inner]);
                symmetries.iter().position(|other| *other == product).expect("a group is closed")
            })
        });
        let cubes = moves.map(|turn| Cube::SOLVED.turned(turn));
        let move_preimages = array::from_fn(|index| {
            let images = cubes.map(|cube| symmetries[index].map_cube(&cube));
            cubes.map(|cube| {
                images
                    .iter()
                    .position(|&image| image == cube)
                    .expect("symmetries permute the moves")
            })
        });
        Self { moves, symmetries, products, move_preimages }
    }

    fn find_inverse(&self, symmetry: usize) -> usize {
        self.products[symmetry]
            .iter()
            .position(|&product| product == 0)
            .expect("a group has inverses")
    }
}

/// A coordinate's values and its move table. The solved cube has the value 0.
pub(super) struct Coordinate<const N: usize> {
    compute_key: KeyFunction,
    value_by_key: Vec<u16>,
    /// For each value, the value after each move.
    pub(super) successors: Vec<[u16; N]>,
}

impl<const N: usize> Coordinate<N> {
    #[inline]
    pub(super) fn get_value(&self, cube: &Cube) -> u16 {
        self.value_by_key[usize::from((self.compute_key)(cube))]
    }

    /// Numbers the classes under `symmetries` in breadth-first order. The image of a class's
    /// representative under symmetry `s` has the value `class * symmetries.len() + s`, and
    /// `successors` has one row for each class.
    fn enumerate(
        compute_key: KeyFunction,
        moves: &[Move; N],
        symmetries: &[Symmetry],
    ) -> (Self, Vec<Class>) {
        let (mut value_by_key, mut classes) = (vec![UNASSIGNED; 1 << 16], Vec::new());
        let mut intern_cube = |representative: Cube, classes: &mut Vec<Class>| {
            let key = usize::from(compute_key(&representative));
            if value_by_key[key] == UNASSIGNED {
                let (first_value, mut stabilizer) = (classes.len() * symmetries.len(), Vec::new());
                for (index, symmetry) in symmetries.iter().enumerate().skip(1) {
                    let image_key = usize::from(compute_key(&symmetry.map_cube(&representative)));
                    value_by_key[image_key] = (first_value + index) as u16;
                    stabilizer.extend((image_key == key).then_some(index));
                }
                value_by_key[key] = first_value as u16;
                classes.push(Class { representative, stabilizer });
            }
            value_by_key[key]
        };
        intern_cube(Cube::SOLVED, &mut classes);
        let mut successors = Vec::new();
        while let Some(cube) = classes.get(successors.len()).map(|class| class.representative) {
            successors.push(moves.map(|turn| intern_cube(cube.turned(turn), &mut classes)));
        }
        (Self { compute_key, value_by_key, successors }, classes)
    }
}

/// The values of a coordinate that the symmetries map to each other.
struct Class {
    representative: Cube,
    /// The symmetries other than the identity that preserve the representative's value.
    stabilizer: Vec<usize>,
}

/// A coordinate whose value is `class * S + symmetry`. It selects a pruning table's row.
pub(super) struct RowCoordinate<const N: usize> {
    pub(super) values: Coordinate<N>,
    classes: Vec<Class>,
}

impl<const N: usize> RowCoordinate<N> {
    pub(super) fn build<const S: usize>(compute_key: KeyFunction, group: &Group<N, S>) -> Self {
        let (mut values, classes) =
            Coordinate::enumerate(compute_key, &group.moves, &group.symmetries);
        let mut successors = Vec::with_capacity(S * classes.len());
        for row in &values.successors {
            for (preimages, products) in group.move_preimages.iter().zip(&group.products) {
                successors.push(preimages.map(|preimage| {
                    let value = usize::from(row[preimage]);
                    (value - value % S + products[value % S]) as u16
                }));
            }
        }
        values.successors = successors;
        Self { values, classes }
    }
}

/// A coordinate with consecutive values. It selects a pruning table's column.
pub(super) struct ColumnCoordinate<const N: usize, const S: usize> {
    pub(super) values: Coordinate<N>,
    /// For each value, the value that each symmetry maps to it.
    preimages: Vec<[u16; S]>,
}

impl<const N: usize, const S: usize> ColumnCoordinate<N, S> {
    pub(super) fn build(compute_key: KeyFunction, group: &Group<N, S>) -> Self {
        let (values, classes) =
            Coordinate::enumerate(compute_key, &group.moves, &group.symmetries[..1]);
        let inverses: [_; S] = array::from_fn(|s| group.symmetries[group.find_inverse(s)]);
        let find_preimages = |class: &Class| {
            inverses.each_ref().map(|s| values.get_value(&s.map_cube(&class.representative)))
        };
        Self { preimages: classes.iter().map(find_preimages).collect(), values }
    }
}

/// The number of moves that bring a pair of coordinates to (0, 0): a lower bound for the phase.
pub(super) struct PruningTable<const S: usize> {
    column_preimages: Vec<[u16; S]>,
    /// Two entries in a byte, so that a phase's tables fit in the L2 cache.
    packed_distances: Vec<u8>,
}

impl<const S: usize> PruningTable<S> {
    /// A breadth-first search to `max_depth`. Deeper entries get `max_depth + 1`.
    pub(super) fn build<const N: usize>(
        rows: &RowCoordinate<N>,
        columns: &ColumnCoordinate<N, S>,
        max_depth: u8,
    ) -> Self {
        let (preimages, column_count) = (&columns.preimages, columns.preimages.len());
        let mut distances = vec![max_depth + 1; rows.classes.len() * column_count];
        distances[0] = 0;
        let mut frontier = vec![&[0; N]; column_count];
        for depth in 0..max_depth {
            for (class, next_rows) in rows.values.successors.iter().step_by(S).enumerate() {
                let entries = &distances[class * column_count..][..column_count];
                if !entries.contains(&depth) {
                    continue;
                }
                let mut frontier_size = 0;
                for (&distance, next_columns) in entries.iter().zip(&columns.values.successors) {
                    frontier[frontier_size] = next_columns;
                    frontier_size += usize::from(distance == depth);
                }
                // One move at a time, so that consecutive writes go to one row.
                for (move_index, next_row) in next_rows.map(usize::from).into_iter().enumerate() {
                    let entries = &mut distances[next_row / S * column_count..][..column_count];
                    for next_columns in &frontier[..frontier_size] {
                        let column = preimages[usize::from(next_columns[move_index])][next_row % S];
                        let entry = &mut entries[usize::from(column)];
                        if *entry > depth + 1 {
                            *entry = depth + 1;
                        }
                    }
                }
            }
            // In the row of a self-symmetric class, symmetric columns are one state.
            for (entries, class) in distances.chunks_mut(column_count).zip(&rows.classes) {
                for &symmetry in &class.stabilizer {
                    for (column, preimages) in preimages.iter().enumerate() {
                        entries[column] =
                            entries[column].min(entries[usize::from(preimages[symmetry])]);
                    }
                }
            }
        }
        let packed_distances =
            distances.chunks(2).map(|pair| pair[0] | pair[pair.len() - 1] << 4).collect();
        Self { column_preimages: preimages.clone(), packed_distances }
    }

    #[inline]
    pub(super) fn get_distance(&self, row: u16, column: u16) -> u8 {
        let (class, symmetry) = (usize::from(row) / S, usize::from(row) % S);
        let column = self.column_preimages[usize::from(column)][symmetry];
        let index = class * self.column_preimages.len() + usize::from(column);
        self.packed_distances[index / 2] >> (index % 2 * 4) & 15
    }
}
