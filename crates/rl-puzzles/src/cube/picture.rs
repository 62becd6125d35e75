use std::fmt::Write;

use super::Cube;

/// The usual colours of U, R, F, D, L and B: white, red, green, yellow, orange and blue.
const COLOURS: [&str; 6] = ["#ffffff", "#c41e3a", "#009e60", "#ffd500", "#ff7a1a", "#0051ba"];
/// The letter on each colour, for those who cannot tell the colours apart.
const TEXT_COLOURS: [&str; 6] = ["#000", "#fff", "#fff", "#000", "#000", "#fff"];
/// Each face's column and row on the unfolded cube.
const LAYOUT: [(usize, usize); 6] = [(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (3, 1)];
const STICKER_SIZE: usize = 30;
const FACE_SIZE: usize = 3 * STICKER_SIZE + 6;

impl Cube {
    /// A picture of the unfolded cube, as SVG, with white on top and green in front.
    #[must_use]
    pub fn to_svg(&self) -> String {
        let (width, height) = (4 * FACE_SIZE, 3 * FACE_SIZE);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\" \
             text-anchor=\"middle\">\n<title>{self}</title>\n"
        );
        for (index, face) in self.facelets().into_iter().enumerate() {
            let (column, row) = LAYOUT[index / 9];
            let x = 3 + column * FACE_SIZE + index % 3 * STICKER_SIZE;
            let y = 3 + row * FACE_SIZE + index % 9 / 3 * STICKER_SIZE;
            let (fill, text_colour, letter) =
                (COLOURS[face as usize], TEXT_COLOURS[face as usize], face.letter());
            let (text_x, text_y) = (x + STICKER_SIZE / 2, y + STICKER_SIZE / 2 + 4);
            writeln!(
                svg,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{STICKER_SIZE}\" height=\"{STICKER_SIZE}\" rx=\"3\" \
                 fill=\"{fill}\" stroke=\"#222\" stroke-width=\"2\"/>\
                 <text x=\"{text_x}\" y=\"{text_y}\" fill=\"{text_colour}\">{letter}</text>"
            )
            .expect("writing to a string");
        }
        svg + "</svg>\n"
    }
}
