//! The crate's only use of rayon.

use std::sync::OnceLock;

/// The results of `compute` for each index below `count`, in order.
pub(crate) fn map_indices<T: Send + Sync>(
    count: usize,
    compute: &(dyn Fn(usize) -> T + Sync),
) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    run_tasks(count, &|index| _ = results[index].set(compute(index)));
    results.into_iter().map(|result| result.into_inner().expect("every task has run")).collect()
}

/// Each index is a task of its own, since one puzzle can take as long as all the others. This is
/// not generic, so rayon's iterator is compiled once.
fn run_tasks(count: usize, run_task: &(dyn Fn(usize) + Sync)) {
    #[cfg(feature = "parallel")]
    if count > 1 {
        use rayon::prelude::*;
        return (0..count).into_par_iter().with_max_len(1).for_each(run_task);
    }
    (0..count).for_each(run_task);
}
