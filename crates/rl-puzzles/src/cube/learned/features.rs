//! The network's one-hot encoding of a cube.
//!
//! ```text
//! singles    where each of the 20 pieces is, and which way up
//! pairs      for each of 60 pairs that are neighbours when solved, where the two are together
//! inverse    the same pairs in the inverse cube
//! ```
//!
//! What a short scramble leaves behind is mostly pairs that are still joined, or a move or two
//! from it, and a small network is slow to find those among singles. Whether two positions are joined
//! does not depend on the colours, so all pairs of one kind share their inputs.

use std::sync::LazyLock;

use foldhash::HashMap;
use neuro_evo::OneHot;

use crate::cube::geometry::{
    CORNER_COUNT, PIECE_COUNT, PIECE_NAMES, advance_sticker, get_first_sticker, list_pairs,
    split_sticker,
};
use crate::cube::symmetry::Symmetry;
use crate::cube::{Cube, Face};

const POSITION_COUNT: usize = 24;
const SINGLE_INPUT_COUNT: usize = PIECE_COUNT * POSITION_COUNT;
/// Corner and edge 24 times, two edges 24 times, and two corners 12 times.
const PAIR_COUNT: usize = 60;
const ACTIVE_INPUT_COUNT: usize = PIECE_COUNT + 2 * PAIR_COUNT;

pub(super) static FEATURES: LazyLock<Features> = LazyLock::new(Features::new);

/// A sticker, and where it is.
type Placement = (u8, u8);

pub(super) struct Features {
    pairs: Vec<Pair>,
    /// For each input of the pairs, two placements that set it.
    representatives: Vec<[Placement; 2]>,
}

struct Pair {
    pieces: [usize; 2],
    /// The input for each position of the first piece and of the second.
    inputs: [[u16; POSITION_COUNT]; POSITION_COUNT],
}

/// The inputs of some cubes.
pub(super) struct Inputs(Vec<[u16; ACTIVE_INPUT_COUNT]>);

impl Inputs {
    pub(super) fn from_cubes(cubes: impl IntoIterator<Item = Cube>) -> Self {
        let features = &*FEATURES;
        Self(cubes.into_iter().map(|cube| features.encode_cube(&cube)).collect())
    }

    pub(super) fn one_hot(&self) -> OneHot<'_> {
        OneHot::new(self.0.as_flattened(), ACTIVE_INPUT_COUNT).expect("whole rows")
    }
}

impl Features {
    fn new() -> Self {
        let rotations = Symmetry::list_rotations();
        let (mut representatives, mut input_by_class) = (Vec::new(), HashMap::default());
        let mut input = |placements: [Placement; 2]| {
            let recoloured = rotations.iter().map(|rotation| {
                encode_singles(
                    placements
                        .map(|(sticker, location)| (rotation[usize::from(sticker)], location)),
                )
            });
            *input_by_class.entry(recoloured.min()).or_insert_with(|| {
                representatives.push(placements);
                (SINGLE_INPUT_COUNT + representatives.len() - 1) as u16
            })
        };
        let pairs =
            list_pairs(PIECE_COUNT).filter(are_neighbours).map(|pieces @ [first, second]| {
                let row = |a| {
                    std::array::from_fn(|b| {
                        input([get_placement(first, a), get_placement(second, b)])
                    })
                };
                Pair { pieces, inputs: std::array::from_fn(row) }
            });
        Self { pairs: pairs.collect(), representatives }
    }

    pub(super) fn count_inputs(&self) -> usize {
        SINGLE_INPUT_COUNT + 2 * self.representatives.len()
    }

    #[inline]
    fn encode_cube(&self, cube: &Cube) -> [u16; ACTIVE_INPUT_COUNT] {
        let positions = |cube: &Cube| {
            cube.positions.map(|location| location.min(location.wrapping_sub(POSITION_COUNT as u8)))
        };
        let (direct, inverse) = (positions(cube), positions(&cube.inverse()));
        let mut active_inputs = [0; ACTIVE_INPUT_COUNT];
        for (piece, position) in direct.into_iter().enumerate() {
            active_inputs[piece] = (piece * POSITION_COUNT) as u16 + u16::from(position);
        }
        for (active_inputs, Pair { pieces: [first, second], inputs }) in
            active_inputs[PIECE_COUNT..].as_chunks_mut::<2>().0.iter_mut().zip(&self.pairs)
        {
            let input = |location: &[u8; PIECE_COUNT]| {
                inputs[usize::from(location[*first])][usize::from(location[*second])]
            };
            active_inputs[0] = input(&direct);
            active_inputs[1] = input(&inverse) + self.representatives.len() as u16;
        }
        active_inputs
    }

    /// Where `symmetry` sends each input.
    pub(super) fn permute_inputs(&self, symmetry: &Symmetry) -> Vec<usize> {
        let moved = |sticker: u8| symmetry.stickers[usize::from(sticker)];
        let image = |(sticker, location): Placement| (moved(sticker), moved(location));
        let permute_single = |input: usize| {
            let (sticker, location) =
                image(get_placement(input / POSITION_COUNT, input % POSITION_COUNT));
            encode_single(if symmetry.inverts { (location, sticker) } else { (sticker, location) })
        };
        let permute_pair = |placements: &[Placement; 2], inverse: bool| {
            let [a, b] = encode_singles(placements.map(image));
            let pair = self
                .pairs
                .iter()
                .find(|pair| pair.pieces == [a / POSITION_COUNT, b / POSITION_COUNT]);
            let input = pair.expect("neighbours stay neighbours").inputs[a % POSITION_COUNT]
                [b % POSITION_COUNT];
            usize::from(input)
                + self.representatives.len() * usize::from(inverse != symmetry.inverts)
        };
        let pairs = |inverse| {
            self.representatives.iter().map(move |placements| permute_pair(placements, inverse))
        };
        (0..SINGLE_INPUT_COUNT).map(permute_single).chain(pairs(false)).chain(pairs(true)).collect()
    }
}

/// Two pieces are neighbours if they differ in one face, and for two edges, meet at a corner.
fn are_neighbours(pieces: &[usize; 2]) -> bool {
    let [first, second] = pieces.map(|piece| PIECE_NAMES[piece]);
    let shared = first.chars().filter(|&face| second.contains(face)).count();
    let mut faces = first.chars().filter_map(Face::from_letter);
    let is_opposite = faces.any(|face| second.contains(face.opposite().letter()));
    shared == 2 || (pieces[0] >= CORNER_COUNT && shared == 1 && !is_opposite)
}

fn get_placement(piece: usize, position: usize) -> Placement {
    (
        get_first_sticker(piece),
        (position + if piece < CORNER_COUNT { 0 } else { POSITION_COUNT }) as u8,
    )
}

/// The input that says the same of the piece's first sticker.
fn encode_single((sticker, location): Placement) -> usize {
    let (piece, steps) = split_sticker(sticker);
    piece * POSITION_COUNT + usize::from(advance_sticker(location, 6 - steps)) % POSITION_COUNT
}

fn encode_singles(placements: [Placement; 2]) -> [usize; 2] {
    let [a, b] = placements.map(encode_single);
    [a.min(b), a.max(b)]
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;

    use super::super::walks::LabelledWalk;
    use super::*;

    #[test]
    fn a_symmetry_of_the_scramble_permutes_the_inputs() {
        assert_eq!(FEATURES.pairs.len(), PAIR_COUNT);
        for (seed, symmetry) in (0..).zip(Symmetry::list_generators()) {
            let cube = LabelledWalk::sample(30, &mut Seed(seed).rng()).cube;
            let permutation = FEATURES.permute_inputs(&symmetry);
            let mut expected =
                FEATURES.encode_cube(&cube).map(|input| permutation[usize::from(input)]);
            let mut found = FEATURES.encode_cube(&symmetry.map_cube(&cube)).map(usize::from);
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}
