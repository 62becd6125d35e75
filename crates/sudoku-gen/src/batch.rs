//! Ordered parallel generation in bounded memory.

use std::ops::Range;

use experiment_kit::{Budget, Seed};

use crate::generator::{GenerateError, Generator, Puzzle};

/// The number of blocks for each thread between two synchronization barriers.
const BLOCKS_PER_THREAD: u64 = 8;

/// One attempt for each grade of a balanced data set.
const MAX_INITIAL_FAILURES: u64 = 4;

/// The items of `indices`, in order: the fast way to generate many.
///
/// They are made a few thousand ahead at most, on the current rayon pool if the `parallel` feature
/// is on. Each gets the whole budget, and is what [`Generator::generate`] gives for its index.
///
/// ```
/// use sudoku_gen::{Budget, Generator, Seed, Wang};
///
/// let (wang, budget) = (Wang::default(), Budget::unlimited());
/// let all: Vec<_> = sudoku_gen::puzzles(&wang, Seed(1), 0..1000, &budget).collect::<Result<_, _>>()?;
/// assert_eq!(all[700], wang.generate(Seed(1), 700, &budget)?);
/// # Ok::<(), sudoku_gen::GenerateError>(())
/// ```
pub fn puzzles<'a>(
    generator: &'a dyn Generator,
    seed: Seed,
    indices: Range<u64>,
    budget: &'a Budget,
) -> impl Iterator<Item = Result<Puzzle, GenerateError>> + 'a {
    map_blocks(indices, generator.block_size(), move |block| {
        generator.generate_block(seed, block, budget)
    })
}

/// Passes `results` through, but ends after four errors in a row at the start. A failed puzzle then
/// does not end a run, and a request that no puzzle meets does not fail once for every index.
///
/// ```
/// use sudoku_gen::stop_if_unreachable;
///
/// let failures = || std::iter::repeat_n(Err(()), 100);
/// assert_eq!(stop_if_unreachable(failures()).count(), 4);
/// assert_eq!(stop_if_unreachable([Ok(())].into_iter().chain(failures())).count(), 101);
/// ```
pub fn stop_if_unreachable<T, E>(
    mut results: impl Iterator<Item = Result<T, E>>,
) -> impl Iterator<Item = Result<T, E>> {
    let (mut has_success, mut count) = (false, 0_u64);
    std::iter::from_fn(move || {
        let result = (has_success || count < MAX_INITIAL_FAILURES).then(|| results.next())??;
        (has_success, count) = (has_success || result.is_ok(), count + 1);
        Some(result)
    })
}

/// The results of `work` on each block of `indices`, concatenated in order.
pub(crate) fn map_blocks<T: Send>(
    mut indices: Range<u64>,
    max_block_size: u64,
    work: impl Fn(Range<u64>) -> Vec<T> + Sync,
) -> impl Iterator<Item = T> {
    // Blocks start small, so that the first item or error has a low latency.
    let (mut block_size_limit, mut block_count) = (1, get_thread_count());
    let batches = std::iter::from_fn(move || {
        let remaining =
            indices.end.checked_sub(indices.start).filter(|&remaining| remaining > 0)?;
        let block = block_size_limit.min(remaining.div_ceil(block_count));
        let take_block = |_| {
            let start = indices.start;
            indices.start += block.min(indices.end - start);
            start..indices.start
        };
        let blocks: Vec<_> = (0..block_count).map(take_block).collect();
        if block_size_limit < max_block_size {
            block_size_limit = max_block_size.min(16 * block_size_limit);
        } else {
            block_count = BLOCKS_PER_THREAD * get_thread_count();
        }
        Some(map_in_parallel(blocks, &work))
    });
    batches.flatten().flatten()
}

fn get_thread_count() -> u64 {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads() as u64;
    #[cfg(not(feature = "parallel"))]
    1
}

fn map_in_parallel<T: Send>(
    blocks: Vec<Range<u64>>,
    work: &(impl Fn(Range<u64>) -> T + Sync),
) -> Vec<T> {
    #[cfg(feature = "parallel")]
    if get_thread_count() > 1 {
        use rayon::prelude::*;
        return blocks.into_par_iter().with_max_len(1).map(work).collect();
    }
    blocks.into_iter().map(work).collect()
}
