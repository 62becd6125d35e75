//! Turns of any layers, and their conversion to face turns about fixed centres.

use super::geometry::{find_face_by_normal, get_normal, rotate_clockwise};
use super::{Cube, Face, Metric, Move, Moves};

/// A turn of some of the three layers behind a face, in that face's direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayerTurn {
    pub(super) face: Face,
    /// For the near, middle and far layer: 1 if it turns, else 0.
    pub(super) layers: [i8; 3],
    pub(super) quarters: i8,
}

impl LayerTurn {
    pub(super) fn is_rotation(self) -> bool {
        self.layers == [1; 3]
    }

    pub(super) fn invert(self) -> Self {
        Self { quarters: -self.quarters, ..self }
    }
}

/// Parsed notation with all groups expanded.
#[derive(Clone, Debug, Default)]
pub(super) struct Scramble {
    pub(super) turns: Vec<LayerTurn>,
}

impl Scramble {
    /// The face turns, named as the cube is held at the start.
    pub(super) fn to_moves(&self) -> Moves {
        self.track_centres().0
    }

    /// A solved cube after the scramble, as it is held at the end.
    pub(super) fn to_cube(&self) -> Cube {
        let (moves, centres) = self.track_centres();
        let mut final_faces = Face::ALL;
        for (centre, face) in centres.into_iter().zip(Face::ALL) {
            final_faces[centre as usize] = face;
        }
        let rename_turn =
            |turn: &Move| Move::new(final_faces[turn.face() as usize], turn.clockwise_quarters());
        moves.iter().filter_map(rename_turn).fold(Cube::SOLVED, |cube, turn| cube.turned(turn))
    }

    /// The length in the half-turn, quarter-turn, slice-turn and execution-turn metrics.
    pub(super) fn compute_lengths(&self) -> [usize; 4] {
        let moves = self.to_moves();
        let slice_length = self.turns.iter().filter(|turn| !turn.is_rotation()).count();
        [moves.len(), moves.length(Metric::QuarterTurn), slice_length, self.turns.len()]
    }

    /// The turns about fixed centres, and the centre that each face shows at the end.
    fn track_centres(&self) -> (Moves, [Face; 6]) {
        let (mut centres, mut moves) = (Face::ALL, Vec::new());
        for &LayerTurn { face, layers: [near, middle, far], quarters } in &self.turns {
            let centre = centres[face as usize];
            moves.extend(Move::new(centre, ((near - middle) * quarters).into()));
            moves.extend(Move::new(centre.opposite(), ((middle - far) * quarters).into()));
            for _ in 0..(middle * quarters).rem_euclid(4) {
                let find_source = |to| {
                    find_face_by_normal(rotate_clockwise(
                        get_normal(to),
                        get_normal(face.opposite()),
                    ))
                };
                centres = Face::ALL.map(|to| centres[find_source(to) as usize]);
            }
        }
        (moves.into_iter().collect(), centres)
    }
}
