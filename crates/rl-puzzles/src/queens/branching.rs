//! Complete search that may put its next queen on any free square.
//!
//! ```text
//! if some column or row that needs a queen has no free square:
//!     take the last queen back, and rule its square out
//! otherwise: place a queen on the chosen square
//! ```

use rand::RngExt;

use super::free_squares::FreeSquares;
use super::search::{Instance, SearchContext, SearchResult};

/// Searches to the end. `choose` gets the fewest free squares of an open line, which is above 0.
pub(super) fn search(
    instance: &Instance,
    context: &mut SearchContext,
    choose: impl FnMut(&FreeSquares, u32, &mut SearchContext) -> u32,
) -> SearchResult {
    let mut squares = FreeSquares::new(instance, &mut context.tested);
    search_within(&mut squares, u64::MAX, context, choose).unwrap_or(Err(crate::Stop::Steps))
}

/// The same, but `None` once it has made this many placements.
pub(super) fn search_within(
    squares: &mut FreeSquares,
    placements: u64,
    context: &mut SearchContext,
    mut choose: impl FnMut(&FreeSquares, u32, &mut SearchContext) -> u32,
) -> Option<SearchResult> {
    let end = context.meter.steps().saturating_add(placements);
    loop {
        match squares.find_min_count() {
            None => return Some(Ok(Some(squares.build_solution()))),
            Some(0) => match squares.undo_placement() {
                Some(square) => squares.remove(square),
                None => return Some(Ok(None)),
            },
            Some(_) if context.meter.steps() == end => return None,
            Some(min_count) => {
                // One choice on a large board takes as long as thousands on a small one.
                let is_slow = squares.get_free_squares().len() > 4096;
                let checked = if is_slow { context.meter.check() } else { Ok(()) };
                if let Err(stop) = checked.and_then(|()| context.meter.step()) {
                    return Some(Err(stop));
                }
                let square = choose(squares, min_count, context);
                squares.place_queen(square, &mut context.tested);
            }
        }
    }
}

/// A random square of a random one of the columns and rows with the fewest.
pub(super) fn select_most_constrained(
    squares: &FreeSquares,
    min_count: u32,
    context: &mut SearchContext,
) -> u32 {
    let most_constrained_lines =
        || squares.iterate_open_lines().filter(|&(_, count)| count == min_count);
    let line =
        most_constrained_lines().nth(context.rng.random_range(0..most_constrained_lines().count()));
    let index = context.rng.random_range(0..min_count) as usize;
    let square =
        line.and_then(|(line, _)| squares.find_nth_free_square(line, index, &mut context.tested));
    square.expect("the line has that many free squares")
}
