//! A Markov chain move on full grids.
//!
//! Each move is its own inverse and has the same probability in every grid. So the chain preserves
//! the uniform distribution, and brings any other closer to it.

use experiment_kit::SeededRng;
use rand::RngExt;
use sudoku_core::Shape;

/// Swaps a cycle of cells between two rows of one band, or two columns of one stack.
#[inline(always)]
pub(crate) fn swap_cycle(shape: Shape, values: &mut [u8], rng: &mut SeededRng) {
    let side = shape.side();
    // One draw for all four choices, since drawing would cost more than swapping.
    let bits: u64 = rng.random();
    let draw_below =
        |field: u32, count: usize| (((bits >> (21 * field)) & 0x1f_ffff) as usize * count) >> 21;
    let (group_size, line_stride, cell_stride) =
        if bits >> 63 == 0 { (shape.box_rows(), side, 1) } else { (shape.box_columns(), 1, side) };
    let line = draw_below(0, side);
    let first = line - line % group_size;
    let other = first + draw_below(1, group_size - 1);
    let (a, b) = (line * line_stride, (other + usize::from(other >= line)) * line_stride);

    let mut position_in_a = [0; Shape::MAX_SIDE + 1];
    for position in 0..side {
        position_in_a[usize::from(values[a + position * cell_stride])] = position as u8;
    }
    // Each swap gives line a a second copy of some digit, so the first copy is swapped next.
    let start = draw_below(2, side);
    let mut position = start;
    loop {
        values.swap(a + position * cell_stride, b + position * cell_stride);
        position = position_in_a[usize::from(values[a + position * cell_stride])].into();
        if position == start {
            break;
        }
    }
}
