//! Statistics of the candidates of a position.

use sudoku_core::{Candidates, Grid};

use super::{ColumnSink, divide_or_zero};

/// The last bin of each histogram holds this many and more.
const BIN_COUNT: usize = 5;

/// Writes the statistics of the blanks of `filled`, each name starting with `stage`. They are
/// defined on [`StartingCandidates`](super::StartingCandidates).
pub(super) fn write_candidate_statistics(
    stage: &str,
    filled: &Grid,
    candidates: &Candidates,
    out: &mut ColumnSink,
) {
    let (shape, side) = (filled.shape(), filled.shape().side());
    let mut sizes = vec![0; side + 1];
    let mut position_counts = vec![0u8; 3 * side * side];
    let cells = shape.cells().zip(filled.values()).zip(candidates.sets());
    for ((cell, _), set) in cells.filter(|((_, value), _)| **value == 0) {
        sizes[set.len()] += 1;
        let units = shape.units_of(cell).map(|unit| shape.unit_index(unit) * side);
        for digit in set.iter() {
            units.iter().for_each(|unit| position_counts[unit + digit.index()] += 1);
        }
    }
    let total = |weight: fn(usize) -> usize| -> usize {
        sizes.iter().enumerate().map(|(size, cells)| weight(size) * cells).sum()
    };
    let (blanks, all) = (total(|_| 1), total(|size| size));
    let mean = divide_or_zero(all, blanks);
    let variance = (divide_or_zero(total(|size| size * size), blanks) - mean * mean).max(0.0);
    let bits = sizes
        .iter()
        .zip(0..)
        .skip(2)
        .map(|(&cells, size)| cells as f64 * libm::log2(f64::from(size)));
    out.push_count(format_args!("{stage}_blanks"), blanks);
    out.push_value(format_args!("{stage}_blank_share"), divide_or_zero(blanks, shape.cell_count()));
    out.push_count(format_args!("{stage}_candidates"), all);
    out.push_value(format_args!("{stage}_mean"), mean);
    out.push_value(format_args!("{stage}_deviation"), variance.sqrt());
    out.push_count(
        format_args!("{stage}_most"),
        sizes.iter().rposition(|&cells| cells > 0).unwrap_or(0),
    );
    out.push_value(format_args!("{stage}_bits"), bits.sum());

    let (in_lines, in_boxes) = position_counts.split_at(2 * side * side);
    let histogram = |position_counts: &[u8]| {
        let mut counts = vec![0; side + 1];
        position_counts.iter().for_each(|&count| counts[usize::from(count)] += 1);
        counts
    };
    for (kind, counts) in
        [("cells", sizes), ("boxes", histogram(in_boxes)), ("lines", histogram(in_lines))]
    {
        let open: usize = counts[1..].iter().sum();
        for (size, &count) in counts.iter().enumerate().take(BIN_COUNT).skip(1) {
            out.push_value(format_args!("{stage}_{kind}_{size}"), divide_or_zero(count, open));
        }
        out.push_value(
            format_args!("{stage}_{kind}_more"),
            divide_or_zero(counts[BIN_COUNT..].iter().sum(), open),
        );
    }
}
