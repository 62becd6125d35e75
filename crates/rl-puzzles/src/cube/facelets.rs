//! The cube as its 54 stickers.

use std::fmt;

use super::geometry::{
    FACELET_COUNT, GEOMETRY, PIECE_COUNT, PIECE_NAMES, STICKER_COUNT, advance_sticker,
    split_sticker,
};
use super::{Cube, CubeError, Face};

impl Cube {
    /// The length of [`one_hot`](Self::one_hot): six colours for each of 54 stickers.
    pub const ONE_HOT_INPUTS: usize = 6 * FACELET_COUNT;

    /// Reads a facelet string: the faces U, R, F, D, L and B, each row by row as it lies here.
    ///
    /// ```text
    ///     U
    /// L   F   R   B
    ///     D
    /// ```
    ///
    /// Any six characters may stand for the colours, and white space is skipped. The centres say
    /// which colour belongs to which face, so the cube may be held any way up.
    ///
    /// # Errors
    /// If `text` does not have 54 stickers, or describes a cube that cannot be built or solved.
    pub fn from_facelets(text: &str) -> Result<Self, CubeError> {
        let colours: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        let faces = assign_faces_by_centre(&colours)?;
        let facelet = |sticker: u8| usize::from(GEOMETRY.facelets[usize::from(sticker)]);
        let mut positions = [None; PIECE_COUNT];
        for (first, place) in Self::SOLVED.positions.into_iter().zip(PIECE_NAMES) {
            let sides = || 0..place.len() as u8;
            let fits = |&sticker: &u8| {
                let face = |steps| GEOMETRY.faces[usize::from(advance_sticker(sticker, steps))];
                (sticker < 24) == (first < 24)
                    && sides().all(|steps| face(steps) == faces[facelet(first + steps)])
            };
            let Some(sticker) = (0..STICKER_COUNT as u8).find(fits) else {
                let colours = sides().map(|steps| colours[facelet(first + steps)]).collect();
                return Err(CubeError::NoSuchPiece { place, colours });
            };
            let (piece, steps) = split_sticker(sticker);
            if let Some(earlier) = positions[piece].replace(advance_sticker(first, 6 - steps)) {
                let first = PIECE_NAMES[split_sticker(earlier).0];
                return Err(CubeError::RepeatedPiece { first, second: place });
            }
        }
        Self::from_positions(positions.map(|place| place.expect("20 different pieces")))
    }

    /// For each sticker of a facelet string, the face to which it belongs.
    #[must_use]
    pub fn facelets(&self) -> [Face; FACELET_COUNT] {
        let geometry = &*GEOMETRY;
        let mut facelets = std::array::from_fn(|index| Face::ALL[index / 9]);
        for (sticker, face) in (0..).zip(geometry.faces) {
            facelets[usize::from(geometry.facelets[usize::from(self.locate_sticker(sticker))])] =
                face;
        }
        facelets
    }

    /// The indices of the 54 ones in [`one_hot`](Self::one_hot), in rising order.
    #[must_use]
    pub fn stickers(&self) -> [u16; FACELET_COUNT] {
        let facelets = self.facelets();
        std::array::from_fn(|index| 6 * index as u16 + facelets[index] as u16)
    }

    /// The inputs of Irpan's networks: for each sticker, a 1 at its colour and five 0s.
    #[must_use]
    pub fn one_hot(&self) -> [f32; Self::ONE_HOT_INPUTS] {
        let mut inputs = [0.0; Self::ONE_HOT_INPUTS];
        self.stickers().into_iter().for_each(|index| inputs[usize::from(index)] = 1.0);
        inputs
    }
}

fn assign_faces_by_centre(colours: &[char]) -> Result<Vec<Face>, CubeError> {
    if colours.len() != FACELET_COUNT {
        return Err(CubeError::Length(colours.len()));
    }
    let centres = Face::ALL.map(|face| colours[9 * face as usize + 4]);
    if let Some(face) = (0..6).find(|&face| centres[..face].contains(&centres[face])) {
        return Err(CubeError::RepeatedCentre(centres[face]));
    }
    let faces = (1..).zip(colours).map(|(sticker, &found)| {
        let face = centres.iter().position(|&centre| centre == found);
        face.map(|face| Face::ALL[face]).ok_or(CubeError::UnknownColour { sticker, found })
    });
    let faces = faces.collect::<Result<_, _>>()?;
    for colour in centres {
        let count = colours.iter().filter(|&&other| other == colour).count();
        if count != 9 {
            return Err(CubeError::ColourCount { colour, count });
        }
    }
    Ok(faces)
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.facelets().into_iter().map(Face::letter).collect::<String>())
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cube({self})")
    }
}
