//! The poster networks' one-hot encodings of a cube.

use std::sync::LazyLock;

use experiment_kit::{RangeError, SeededRng};
use neuro_evo::SequenceArchitecture;

use super::ACTION_COUNT;
use crate::Environment;
use crate::boosting::Encoding;
use crate::cube::geometry::{FACELET_COUNT, GEOMETRY, STICKER_COUNT, list_pairs};
use crate::cube::symmetry::Symmetry;
use crate::cube::{Cube, CubeEnvironment};
use crate::error::check_equal;

/// The 72 pairs of stickers that meet on a face of the solved cube, at a side or at a point.
static NEIGHBOURS: LazyLock<Vec<[u8; 2]>> = LazyLock::new(|| {
    let are_adjacent = |pair: &[u8; 2]| {
        let [a, b] = pair.map(|sticker| GEOMETRY.facelets[usize::from(sticker)]);
        a / 9 == b / 9 && (a / 3).abs_diff(b / 3) <= 1 && (a % 3).abs_diff(b % 3) <= 1
    };
    list_sticker_pairs().filter(are_adjacent).collect()
});

/// The one-hot inputs of a network. Its number of inputs says which it takes.
///
/// Each is also the cube in quarter turns, as an [`Environment`] with that [`Encoding`]. So a
/// trained network can be boosted, or guide [`Greedy`](crate::Greedy) and [`Beam`](crate::Beam).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inputs {
    /// The poster's 324: the colour of each [sticker](Cube::stickers).
    Stickers,
    /// Those, and 1,128 more: for each two positions, whether their stickers are neighbours on the
    /// solved cube. A short scramble parts few neighbours, and not by far.
    Neighbours,
}

impl Inputs {
    /// The inputs of `shape`, if it is a network for the cube.
    pub(super) fn from_architecture(shape: &SequenceArchitecture) -> Result<Self, RangeError> {
        let (inputs, classes) = (shape.inputs(), shape.classes());
        check_equal("shape.classes()", classes, ACTION_COUNT)?;
        let kind = if inputs == Cube::ONE_HOT_INPUTS { Self::Stickers } else { Self::Neighbours };
        if inputs == kind.input_count() {
            Ok(kind)
        } else {
            Err(RangeError::new("shape.inputs()", inputs, "324 or 1452"))
        }
    }

    /// Where `symmetry` sends each input. It moves a sticker, and recolours it as it moves the faces.
    pub(super) fn permute_inputs(self, symmetry: &Symmetry) -> Vec<usize> {
        let (mut facelets, mut faces) = ([0; FACELET_COUNT], [0; 6]);
        for (from, to) in symmetry.stickers.into_iter().map(usize::from).enumerate() {
            let (face, image) = (GEOMETRY.faces[from] as usize, GEOMETRY.faces[to] as usize);
            facelets[usize::from(GEOMETRY.facelets[from])] = usize::from(GEOMETRY.facelets[to]);
            // The centre is the fifth of a face's nine.
            (faces[face], facelets[9 * face + 4]) = (image, 9 * image + 4);
        }
        let stickers = facelets.iter().flat_map(|facelet| faces.map(|colour| 6 * facelet + colour));
        let moved = |pair: [u8; 2]| {
            encode_pair(pair.map(|location| symmetry.stickers[usize::from(location)]))
        };
        stickers
            .chain(list_sticker_pairs().map(moved).map(usize::from))
            .take(self.input_count())
            .collect()
    }
}

impl Encoding for Inputs {
    fn input_count(&self) -> usize {
        Cube::ONE_HOT_INPUTS
            + if *self == Self::Stickers { 0 } else { STICKER_COUNT * (STICKER_COUNT - 1) / 2 }
    }

    fn active_inputs(&self, cube: &Cube) -> impl AsRef<[u16]> {
        let neighbours = if *self == Self::Stickers { &[][..] } else { &NEIGHBOURS };
        let pairs = neighbours.iter().map(|pair| encode_pair(pair.map(|s| cube.locate_sticker(s))));
        cube.stickers().into_iter().chain(pairs).collect::<Vec<_>>()
    }
}

impl Environment for Inputs {
    type State = Cube;

    fn action_count(&self) -> usize {
        ACTION_COUNT
    }

    fn start(&self, rng: &mut SeededRng) -> Cube {
        super::Scrambles::Uniform.cube(super::LENGTH, rng)
    }

    fn apply(&self, cube: &Cube, action: usize) -> Cube {
        CubeEnvironment::default().apply(cube, action)
    }

    fn is_goal(&self, cube: &Cube) -> bool {
        cube.is_solved()
    }
}

impl Encoding for CubeEnvironment {
    fn input_count(&self) -> usize {
        Cube::ONE_HOT_INPUTS
    }

    fn active_inputs(&self, cube: &Cube) -> impl AsRef<[u16]> {
        cube.stickers()
    }
}

/// Each two of the stickers that move, in the order of their inputs.
fn list_sticker_pairs() -> impl Iterator<Item = [u8; 2]> {
    list_pairs(STICKER_COUNT).map(|pair| pair.map(|sticker| sticker as u8))
}

fn encode_pair([a, b]: [u8; 2]) -> u16 {
    let (low, high) = (u16::from(a.min(b)), u16::from(a.max(b)));
    Cube::ONE_HOT_INPUTS as u16 + high * (high - 1) / 2 + low
}
