//! Derives further solutions from a known one, without search.
//!
//! Swapping the digits of two rows of a band in some columns keeps every column and box valid. The
//! rows stay valid if those columns form a cycle of the permutation between the rows. The same
//! holds for two columns of a stack.
//!
//! ```text
//! 1 · 2 · 3        2 · 3 · 1
//! 2 · 3 · 1   →    1 · 2 · 3
//! ```

use sudoku_core::{Candidates, Cell, Digit, Grid, Shape, Unit};

/// The solutions of `board` that differ from `solution` in one such cycle.
pub(super) fn find_neighbours<'a>(
    solution: &'a Grid,
    board: &'a Candidates,
) -> impl Iterator<Item = Grid> {
    let shape = board.shape();
    let pairs = move |line: fn(u8) -> Unit, group: usize| {
        let pairs_with = move |a: usize| (a / group * group..a).map(move |b| [a, b]);
        (0..shape.side()).flat_map(pairs_with).map(move |pair| pair.map(|index| line(index as u8)))
    };
    let lines = pairs(Unit::Row, shape.box_rows()).chain(pairs(Unit::Column, shape.box_columns()));
    lines.flat_map(move |lines| find_cycle_swaps(solution, board, lines))
}

fn find_cycle_swaps<'a>(
    solution: &'a Grid,
    board: &'a Candidates,
    [first, second]: [Unit; 2],
) -> impl Iterator<Item = Grid> {
    let shape = board.shape();
    // Indexed by the first line's digit: the two aligned cells and their digits, if `board` allows
    // the swap.
    let mut links: [Option<([Cell; 2], [Digit; 2])>; Shape::MAX_SIDE] = [None; Shape::MAX_SIDE];
    for (a, b) in shape.cells_of(first).zip(shape.cells_of(second)) {
        if let (Some(x), Some(y)) = (solution.get(a), solution.get(b))
            && board.get(a).contains(y)
            && board.get(b).contains(x)
        {
            links[x.index()] = Some(([a, b], [x, y]));
        }
    }
    (0..shape.side()).filter_map(move |start| {
        let (mut cycle, mut next) = (Vec::new(), start);
        while let Some((cells, digits)) = links[next].take() {
            cycle.push((cells, digits));
            next = digits[1].index();
        }
        (next == start && !cycle.is_empty()).then(|| {
            let mut grid = solution.clone();
            for ([a, b], [x, y]) in cycle {
                grid.set(a, y).and(grid.set(b, x)).expect("candidates of this board");
            }
            grid
        })
    })
}
