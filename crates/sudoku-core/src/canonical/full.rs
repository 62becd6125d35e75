//! The first two rows of a full grid's form.
//!
//! The first row is `123456789` whatever the order of the columns, so a digit's label is the position
//! of its column there. A box's three digits in the second row come from the other two boxes of
//! the first: all from one, and the row can begin `456`, or two and one, and it can begin `457`.
//! Either start, with an order of the first stack, determines all the other columns but two at most.

use super::{Arrangement, Orientations, Permutation};

const PERMUTATIONS_OF_THREE: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Two rows of one band.
struct Pair {
    transposed: bool,
    rows: [u8; 2],
    /// For each column, the column in which the first row has the second row's digit.
    sources: [u8; 16],
}

impl Pair {
    #[inline]
    fn get_source(&self, column: u8) -> u8 {
        self.sources[usize::from(column & 15)]
    }

    /// Whether each box's digits come from one box. What holds of the first holds of all three.
    fn is_pure(&self) -> bool {
        let [a, b, c] = [0, 1, 2].map(|column| self.get_source(column) / 3);
        a == b && b == c
    }

    /// The orders that begin the second row `456789`.
    fn list_pure_permutations(&self, stack: u8) -> [Permutation; 6] {
        PERMUTATIONS_OF_THREE.map(|order| {
            let [a, b, c] = order.map(|position| 3 * stack + position);
            let [d, e, f] = [a, b, c].map(|column| self.get_source(column));
            [a, b, c, d, e, f, self.get_source(d), self.get_source(e), self.get_source(f)]
        })
    }

    /// The orders that begin the second row `457`.
    fn list_mixed_permutations(&self, stack: u8) -> [Permutation; 4] {
        let from = |position| self.get_source(3 * stack + position) / 3;
        let single = 3 * stack + u8::from(from(0) == from(2)) + 2 * u8::from(from(0) == from(1));
        let ([a, b], g) = (get_stack_neighbours(single), self.get_source(single));
        let (d, e, [h, i]) = (self.get_source(a), self.get_source(b), get_stack_neighbours(g));
        let f = d / 3 * 9 + 3 - d - e;
        [
            [a, b, single, d, e, f, g, h, i],
            [a, b, single, d, e, f, g, i, h],
            [b, a, single, e, d, f, g, h, i],
            [b, a, single, e, d, f, g, i, h],
        ]
    }

    /// The second row under an order of the columns, four bits a position with the first highest.
    #[inline]
    fn compute_key(&self, columns: Permutation) -> u64 {
        let positions = (0_u64..)
            .zip(columns)
            .fold(0, |all, (position, column)| all | position << (4 * column));
        let label = |column| positions >> (4 * self.get_source(column)) & 15;
        columns.into_iter().fold(0, |key, column| key << 4 | label(column))
    }
}

/// The other two columns of a stack, or rows of a band.
#[inline]
fn get_stack_neighbours(column: u8) -> [u8; 2] {
    [[1, 2], [0, 2], [0, 1]][usize::from(column % 3)].map(|position| column / 3 * 3 + position)
}

/// Fills `tied` with every arrangement that has the minimal first two rows.
pub(super) fn arrange_first_two_rows(orientations: &Orientations, tied: &mut Vec<Arrangement>) {
    let mut pairs = Vec::with_capacity(36);
    for (transposed, view) in [false, true].into_iter().zip(orientations) {
        for (first, digits) in (0..).zip(view) {
            let mut column_of = [0; 16];
            (0..9)
                .zip(digits)
                .for_each(|(index, digit)| column_of[usize::from(digit & 15)] = index);
            pairs.extend(get_stack_neighbours(first).map(|second| {
                let sources = view[usize::from(second)].map(|d| column_of[usize::from(d & 15)]);
                Pair { transposed, rows: [first, second], sources }
            }));
        }
    }

    let (any_pure, mut minimum) = (pairs.iter().any(Pair::is_pure), u64::MAX);
    for pair in pairs.iter().filter(|pair| !any_pure || pair.is_pure()) {
        let mut consider = |columns: Permutation| {
            let key = pair.compute_key(columns);
            if key < minimum {
                minimum = key;
                tied.clear();
            }
            if key == minimum {
                let start = Arrangement::new(pair.transposed);
                let one_row = start.with_row(orientations, 0, pair.rows[0], columns);
                tied.push(one_row.with_row(orientations, 1, pair.rows[1], columns));
            }
        };
        for stack in 0..3 {
            if any_pure {
                pair.list_pure_permutations(stack).into_iter().for_each(&mut consider);
            } else {
                pair.list_mixed_permutations(stack).into_iter().for_each(&mut consider);
            }
        }
    }
}
