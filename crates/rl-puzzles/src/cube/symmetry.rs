//! The 96 maps of cubes to cubes that keep the distance to the goal: 24 rotations, each mirrored
//! or not, each inverted or not.

#![cfg_attr(not(feature = "networks"), expect(dead_code, reason = "only networks use all 96"))]

use crate::cube::geometry::{
    GEOMETRY, StickerMap, Vector, advance_sticker, get_normal, rotate_clockwise, split_sticker,
};
use crate::cube::{Cube, Face, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry {
    pub(super) stickers: StickerMap,
    pub(super) inverts: bool,
}

impl Symmetry {
    /// Two rotations, a mirror and inversion, from which the others follow.
    pub(super) fn list_generators() -> [Self; 4] {
        [
            Self::from_isometry(|point| rotate_clockwise(point, get_normal(Face::U))),
            Self::from_isometry(|[x, y, z]| [y, z, x]),
            Self::from_isometry(|[x, y, z]| [-x, y, z]),
            Self { inverts: true, ..Self::from_isometry(|point| point) },
        ]
    }

    /// The 24 rotations.
    pub(super) fn list_rotations() -> Vec<StickerMap> {
        let [first, second, ..] = Self::list_generators();
        compute_orbit(first, &[first, second], Self::compose)
            .iter()
            .map(|rotation| rotation.stickers)
            .collect()
    }

    /// The symmetry that an orthogonal `map` of the coordinates induces.
    pub(super) fn from_isometry(map: impl Fn(Vector) -> Vector) -> Self {
        Self { stickers: GEOMETRY.build_sticker_map(map), inverts: false }
    }

    /// The symmetry that applies `inner`, then `self`.
    pub(super) fn compose(&self, inner: &Self) -> Self {
        let stickers = inner.stickers.map(|sticker| self.stickers[usize::from(sticker)]);
        Self { stickers, inverts: self.inverts != inner.inverts }
    }

    /// The cube that the image of `cube`'s scramble produces.
    #[inline]
    pub(super) fn map_cube(&self, cube: &Cube) -> Cube {
        let mut image = Cube::SOLVED;
        for (home, position) in Cube::SOLVED.positions.into_iter().zip(cube.positions) {
            let (piece, steps) = split_sticker(self.stickers[usize::from(home)]);
            image.positions[piece] =
                advance_sticker(self.stickers[usize::from(position)], 6 - steps);
        }
        if self.inverts { image.inverse() } else { image }
    }

    /// What a quarter turn becomes. Actions from 12 on are turns of the inverse cube.
    pub(super) fn map_action(&self, action: usize) -> usize {
        let (turns, moves) = (&GEOMETRY.turns, Move::QUARTER_TURNS.len());
        let turned_first =
            turns[action % moves].map(|location| self.stickers[usize::from(location)]);
        let is_image = |turn: &StickerMap| {
            self.stickers.map(|location| turn[usize::from(location)]) == turned_first
        };
        let image = turns.iter().position(is_image).expect("a turn's image is a turn");
        image + moves * usize::from((action >= moves) != self.inverts)
    }
}

/// The permutation of a hidden layer of `width` units under a symmetry. The layer is a sequence of
/// blocks with one unit for each of `labels`, which `map_label` permutes.
pub(super) fn permute_units<T: PartialEq>(
    labels: &[T],
    map_label: impl Fn(&T) -> T,
    width: usize,
) -> Vec<usize> {
    let find_index =
        |image| labels.iter().position(|label| *label == image).expect("`labels` is an orbit");
    let block: Vec<usize> = labels.iter().map(map_label).map(find_index).collect();
    (0..width).map(|unit| unit - unit % block.len() + block[unit % block.len()]).collect()
}

/// The orbit of `first` under the group that `generators` generate, in breadth-first order.
pub(super) fn compute_orbit<T: PartialEq>(
    first: T,
    generators: &[Symmetry],
    image: impl Fn(&Symmetry, &T) -> T,
) -> Vec<T> {
    let (mut found, mut next) = (vec![first], 0);
    while next < found.len() {
        for generator in generators {
            let image = image(generator, &found[next]);
            if !found.contains(&image) {
                found.push(image);
            }
        }
        next += 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;

    use super::*;

    #[test]
    fn group_has_96_elements_that_permute_actions() {
        let (cube, generators) = (Cube::random(Seed(1)), Symmetry::list_generators());
        assert_eq!(compute_orbit(cube, &generators, Symmetry::map_cube).len(), 96);
        assert_eq!(Symmetry::list_rotations().len(), 24);
        let apply = |cube: Cube, action: usize| match Move::QUARTER_TURNS[action % 12] {
            turn if action < 12 => cube.turned(turn),
            turn => cube.inverse().turned(turn).inverse(),
        };
        for (symmetry, action) in generators.iter().flat_map(|s| (0..24).map(move |a| (s, a))) {
            let image = apply(symmetry.map_cube(&cube), symmetry.map_action(action));
            assert_eq!(image, symmetry.map_cube(&apply(cube, action)));
        }
    }
}
