use sudoku_core::{Grid, Shape};

use crate::{FeatureError, FeatureSet};

/// Mullin's inputs: the number of clues in each column, each row and each box, and of each digit.
/// That is 36 counts at 9×9, which is the default.
///
/// It accepts any grid of its side, even one with clashes.
#[derive(Clone, Copy, Debug)]
pub struct Mullin {
    side: usize,
}

impl Mullin {
    /// The counts for grids with the side of `shape`.
    #[must_use]
    pub const fn new(shape: Shape) -> Self {
        Self { side: shape.side() }
    }
}

impl Default for Mullin {
    fn default() -> Self {
        Self::new(Shape::NINE)
    }
}

impl FeatureSet for Mullin {
    fn names(&self) -> Vec<String> {
        let numbered = |kind| (1..=self.side).map(move |number| format!("{kind}_{number}"));
        ["column", "row", "box", "digit"].into_iter().flat_map(numbered).collect()
    }

    fn extract(&self, puzzle: &Grid) -> Result<Vec<f64>, FeatureError> {
        let shape = puzzle.shape();
        if shape.side() != self.side {
            return Err(FeatureError::Side { found: shape, expected: self.side });
        }
        // Blanks add 0 to their units, and count as a digit 0: a branch would be mispredicted.
        let (side, height, width) = (self.side, shape.box_rows(), shape.box_columns());
        let [mut columns, mut rows, mut boxes] = [[0_u16; Shape::MAX_SIDE]; 3];
        let mut values = [0_u16; 256];
        for (row, cells) in puzzle.values().chunks_exact(side).enumerate() {
            let band = &mut boxes[row / height * height..];
            for (stack, segment) in cells.chunks_exact(width).enumerate() {
                let mut clues = 0;
                for (column, &value) in columns[stack * width..].iter_mut().zip(segment) {
                    *column += u16::from(value != 0);
                    clues += u16::from(value != 0);
                    values[usize::from(value)] += 1;
                }
                rows[row] += clues;
                band[stack] += clues;
            }
        }
        let mut counts = Vec::with_capacity(4 * side);
        for kind in [&columns[..], &rows, &boxes, &values[1..]] {
            counts.extend(kind[..side].iter().map(|&count| f64::from(count)));
        }
        Ok(counts)
    }
}
