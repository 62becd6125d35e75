//! The rules of the puzzle. This file is all that a puzzle of your own needs.

use rl_puzzles::boosting::Encoding;
use rl_puzzles::{Environment, Reversible, SeededRng};

/// The 8-puzzle at side 3, and the 15-puzzle at side 4.
pub(crate) struct Tiles {
    pub(crate) side: usize,
}

/// The tile in each cell, four bits each. Tile 0 is the blank, and tile `i` belongs in cell `i`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    tiles: u64,
    blank: usize,
}

impl Layout {
    fn get_tile(self, cell: usize) -> usize {
        (self.tiles >> (4 * cell) & 15) as usize
    }
}

impl Tiles {
    fn count_cells(&self) -> usize {
        self.side * self.side
    }

    /// The sum of each tile's distance from its cell. No solution is shorter.
    pub(crate) fn compute_manhattan_distance(&self, layout: &Layout) -> f32 {
        let side = self.side;
        let distance =
            |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
        let tiles = (0..self.count_cells()).filter(|&cell| cell != layout.blank);
        tiles.map(|cell| distance(cell, layout.get_tile(cell))).sum::<usize>() as f32
    }
}

/// The actions move the blank up, down, left and right.
impl Environment for Tiles {
    type State = Layout;

    fn action_count(&self) -> usize {
        4
    }

    fn start(&self, rng: &mut SeededRng) -> Layout {
        self.scramble(500, rng)
    }

    fn is_legal(&self, layout: &Layout, action: usize) -> bool {
        let (row, column) = (layout.blank / self.side, layout.blank % self.side);
        [row > 0, row + 1 < self.side, column > 0, column + 1 < self.side][action]
    }

    fn apply(&self, layout: &Layout, action: usize) -> Layout {
        let side = self.side as isize;
        let blank = layout.blank.wrapping_add_signed([-side, side, -1, 1][action]);
        let tile = layout.get_tile(blank) as u64;
        Layout { tiles: layout.tiles ^ (tile << (4 * blank)) ^ (tile << (4 * layout.blank)), blank }
    }

    fn is_goal(&self, layout: &Layout) -> bool {
        *layout == self.goal()
    }
}

/// This gives scrambles for a curriculum, and labelled walks for boosting.
impl Reversible for Tiles {
    fn goal(&self) -> Layout {
        Layout {
            tiles: 0xfedc_ba98_7654_3210 & (u64::MAX >> (64 - 4 * self.count_cells())),
            blank: 0,
        }
    }

    fn inverse(&self, action: usize) -> usize {
        action ^ 1
    }
}

/// Boosting's learners see one input for each cell of the blank, other cell, and tile there.
impl Encoding for Tiles {
    fn input_count(&self) -> usize {
        self.count_cells().pow(3)
    }

    fn active_inputs(&self, layout: &Layout) -> impl AsRef<[u16]> {
        let input = |cell| {
            (layout.blank * self.count_cells() + cell) * self.count_cells() + layout.get_tile(cell)
        };
        (0..self.count_cells()).map(|cell| input(cell) as u16).collect::<Vec<_>>()
    }
}
