//! The crate's one parallel loop. Each rayon iterator chain instantiates thousands of lines of
//! code, so callers share this one through a trait object.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::Error;

/// Calls `compute_item` for each index in `0..count` in parallel, and returns the results in order.
pub(crate) fn map_indices<T: Send>(
    count: usize,
    compute_item: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let slots: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
    visit_indices(count, &|index| {
        let item = compute_item(index)?;
        *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(item);
        Ok(())
    })?;
    let take_item =
        |slot: Mutex<Option<T>>| slot.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(slots.into_iter().filter_map(take_item).collect())
}

fn visit_indices(
    count: usize,
    visit_index: &(dyn Fn(usize) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    (0..count).into_par_iter().try_for_each(visit_index)
}
