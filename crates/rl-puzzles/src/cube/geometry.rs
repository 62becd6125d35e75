//! Where the stickers are. Every table of the cube follows from the coordinates here.
//!
//! The 48 stickers that move are numbered piece by piece:
//!
//! ```text
//!  0..24   corner c has 3c, 3c + 1 and 3c + 2, clockwise
//! 24..48   edge e has 24 + 2e and 24 + 2e + 1
//! ```

use std::sync::LazyLock;

use super::{Face, Move};

pub(super) const CORNER_COUNT: usize = 8;
pub(super) const PIECE_COUNT: usize = 20;
pub(super) const STICKER_COUNT: usize = 48;
pub(super) const FACELET_COUNT: usize = 54;

/// x points right, y up and z to the front.
pub(super) type Vector = [i8; 3];
/// Where each sticker goes.
pub(super) type StickerMap = [u8; STICKER_COUNT];

/// Each piece, named by its faces: clockwise for a corner.
pub(super) const PIECE_NAMES: [&str; PIECE_COUNT] = [
    "URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB", "UR", "UF", "UL", "UB", "DR", "DF",
    "DL", "DB", "FR", "FL", "BL", "BR",
];

/// The positions that piece notation lists, in Michael Reid's order.
pub(super) const PIECE_ORDER: [&str; 20] = [
    "UF", "UR", "UB", "UL", "DF", "DR", "DB", "DL", "FR", "FL", "BR", "BL", "UFR", "URB", "UBL",
    "ULF", "DRF", "DFL", "DLB", "DBR",
];

pub(super) static GEOMETRY: LazyLock<Geometry> = LazyLock::new(Geometry::new);

pub(super) struct Geometry {
    /// The face on which each sticker lies.
    pub(super) faces: [Face; STICKER_COUNT],
    /// Each sticker's position in a facelet string.
    pub(super) facelets: StickerMap,
    /// For each of [`Move::ALL`].
    pub(super) turns: [StickerMap; 18],
    /// Twice the centre of the sticker's piece, plus its face's normal.
    points: [Vector; STICKER_COUNT],
}

impl Geometry {
    fn new() -> Self {
        let (mut faces, mut points) = ([Face::U; STICKER_COUNT], [[0; 3]; STICKER_COUNT]);
        let mut facelets = [0; STICKER_COUNT];
        for (piece, name) in PIECE_NAMES.iter().enumerate() {
            let touched = || name.chars().filter_map(Face::from_letter);
            let centre = touched().map(get_normal).fold([0; 3], add);
            for (sticker, face) in (usize::from(get_first_sticker(piece))..).zip(touched()) {
                faces[sticker] = face;
                points[sticker] = add(add(centre, centre), get_normal(face));
                let down = get_row_direction(face);
                let (row, column) = (dot(centre, down), dot(centre, cross(get_normal(face), down)));
                facelets[sticker] = (9 * face as i8 + 3 * (row + 1) + column + 1) as u8;
            }
        }
        let mut geometry = Self { faces, facelets, turns: [[0; STICKER_COUNT]; 18], points };
        geometry.turns = Move::ALL.map(|turn| {
            let axis = get_normal(turn.face());
            geometry.build_sticker_map(|point| match dot(point, axis) {
                2.. => (0..turn.clockwise_quarters()).fold(point, |p, _| rotate_clockwise(p, axis)),
                _ => point,
            })
        });
        geometry
    }

    /// What a map of space that takes stickers to stickers does to their numbers.
    pub(super) fn build_sticker_map(&self, map: impl Fn(Vector) -> Vector) -> StickerMap {
        self.points.map(|point| {
            let image = map(point);
            self.points.iter().position(|&other| other == image).expect("a sticker's position")
                as u8
        })
    }
}

pub(super) const fn get_first_sticker(piece: usize) -> u8 {
    (if piece < CORNER_COUNT { 3 * piece } else { 2 * piece + CORNER_COUNT }) as u8
}

/// A sticker's piece, and its number within that piece.
#[inline]
pub(super) fn split_sticker(sticker: u8) -> (usize, u8) {
    const PIECE_AND_OFFSET: [(u8, u8); 64] = {
        let (mut table, mut sticker) = ([(0, 0); 64], 0);
        while sticker < STICKER_COUNT as u8 {
            table[sticker as usize] = if sticker < 24 {
                (sticker / 3, sticker % 3)
            } else {
                (sticker / 2 - 4, sticker % 2)
            };
            sticker += 1;
        }
        table
    };
    let (piece, number) = PIECE_AND_OFFSET[usize::from(sticker % 64)];
    (piece.into(), number)
}

/// The sticker that lies `steps` further round the same piece. Six steps lead back on any piece.
#[inline]
pub(super) fn advance_sticker(sticker: u8, steps: u8) -> u8 {
    const SUCCESSORS: [[u8; 8]; 64] = {
        let (mut table, mut index) = ([[0; 8]; 64], 0);
        while index < 8 * STICKER_COUNT {
            let (sticker, steps) = (index / 8, index % 8);
            let sides = if sticker < 24 { 3 } else { 2 };
            table[sticker][steps] = (sticker - sticker % sides + (sticker + steps) % sides) as u8;
            index += 1;
        }
        table
    };
    SUCCESSORS[usize::from(sticker % 64)][usize::from(steps % 8)]
}

pub(super) fn get_normal(face: Face) -> Vector {
    [[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, -1, 0], [-1, 0, 0], [0, 0, -1]][face as usize]
}

pub(super) fn find_face_by_normal(direction: Vector) -> Face {
    Face::ALL.into_iter().find(|&face| get_normal(face) == direction).expect("a unit vector")
}

/// The direction in which a face's rows follow each other on the unfolded cube.
fn get_row_direction(face: Face) -> Vector {
    get_normal(match face {
        Face::U => Face::F,
        Face::D => Face::B,
        _ => Face::D,
    })
}

/// Each pair `[low, high]` with `low < high < count`, ordered by `high` and then by `low`.
#[cfg(feature = "networks")]
pub(super) fn list_pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|high| (0..high).map(move |low| [low, high]))
}

/// A quarter turn, clockwise as seen from the tip of `axis`.
pub(super) fn rotate_clockwise(point: Vector, axis: Vector) -> Vector {
    add(axis.map(|x| x * dot(point, axis)), cross(point, axis))
}

fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

fn dot(a: Vector, b: Vector) -> i8 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
