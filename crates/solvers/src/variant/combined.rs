//! Sums of several equations that are tighter than their parts.
//!
//! Two little killers with low sums that cross the same boxes compete for the low digits. Neither
//! sees that alone, but their sum does, since its cells fall into larger groups of distinct digits.

use super::balance::Balance;
use super::cell_set::CellSet;
use super::model::Model;
use super::propagators::{Propagator, Sum};
use super::schedule::BUCKET_COUNT;

/// An equation takes part if its [tightness](measure_tightness) is above this.
const MIN_TIGHTNESS: f32 = 0.25;
const MAX_PARTS: usize = 32;
/// A sum is added if its squared tightness exceeds that of its parts together by this much.
const MIN_GAIN: f32 = 1.0;
const MAX_SUMS: usize = 16;

/// Splits `cells` into parts of houses, as few and as large as possible. It tries the largest part
/// first, then rows, columns and regions.
fn split_by_houses(model: &Model, cells: CellSet) -> Vec<CellSet> {
    let intersect = |houses: &[CellSet]| {
        let parts = houses.iter().map(|&house| house & cells);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>()
    };
    let (mut best, mut parts) = (Vec::new(), intersect(&model.houses.sets));
    while let Some(&largest) = parts.iter().max_by_key(|part| part.len()) {
        best.push(largest);
        parts.retain_mut(|part| {
            *part = *part - largest;
            !part.is_empty()
        });
    }
    let score = |parts: &[CellSet]| parts.iter().map(|part| part.len().pow(2)).sum::<usize>();
    for parts in model.houses.sets.chunks_exact(model.layout.side).take(3).map(intersect) {
        let is_partition = parts.iter().map(CellSet::len).sum::<usize>() == cells.len()
            && parts.iter().fold(CellSet::EMPTY, |union, &part| union | part) == cells;
        if is_partition && score(&parts) > score(&best) {
            best = parts;
        }
    }
    best
}

/// How many standard deviations the total lies below the mean of the sum, if each part of a house
/// were a random set of digits.
fn measure_tightness(model: &Model, balance: &Balance) -> f32 {
    let side = model.layout.side;
    let parts = balance.cells.iter().flat_map(|&cells| split_by_houses(model, cells));
    let variance = parts.map(|part| part.len() * (side - part.len()) * (side + 1)).sum::<usize>()
        as f32
        / 12.0;
    let [added_count, subtracted_count] = balance.cells.map(|cells| cells.len() as f32);
    let mean = (added_count - subtracted_count) * (side + 1) as f32 / 2.0;
    (mean - balance.total as f32) / libm::sqrtf(variance + 1.0)
}

/// Starts from each tight equation, and greedily adds others while the sum is tighter than the two
/// would be if they were independent.
pub(super) fn add_combined_sums(model: &mut Model) {
    let oriented = model.balances.iter().flat_map(|&balance| [balance, balance.negate()]);
    let mut parts: Vec<_> = oriented.map(|part| (measure_tightness(model, &part), part)).collect();
    parts.retain(|&(tightness, _)| tightness > MIN_TIGHTNESS);
    parts.sort_by(|a, b| b.0.total_cmp(&a.0));
    parts.truncate(MAX_PARTS);
    // A long equation gains from being split by houses, even alone.
    let long = parts.iter().filter(|(_, part)| part.len() > model.layout.side);
    let mut found: Vec<_> = long.map(|&(tightness, part)| (tightness * tightness, part)).collect();
    for &(mut tightness, mut sum) in &parts {
        let mut total_gain = 0.0;
        loop {
            let extensions = parts.iter().filter_map(|&(part_tightness, part)| {
                let extended = sum.add(part).filter(|extended| extended.len() > 0)?;
                let new = measure_tightness(model, &extended);
                Some((
                    new * new.abs() - tightness * tightness - part_tightness * part_tightness,
                    new,
                    extended,
                ))
            });
            match extensions.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((gain, new, extended))
                    if gain > 0.0 && found.iter().all(|known| known.1 != extended) =>
                {
                    (total_gain, tightness, sum) = (total_gain + gain, new, extended);
                    found.push((total_gain, sum));
                }
                _ => break,
            }
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let room = MAX_SUMS.min(BUCKET_COUNT - model.schedule.implied().len());
    for (_, sum) in found.into_iter().take(room).take_while(|&(gain, _)| gain >= MIN_GAIN) {
        let mut groups = Vec::new();
        for (cells, sign) in sum.cells.into_iter().zip([1, -1]) {
            groups.extend(split_by_houses(model, cells).into_iter().map(|part| (part, sign)));
        }
        model.add_implied(Propagator::from_sum(Sum::from_groups(
            &groups,
            sum.total,
            &model.layout,
        )));
    }
}
