//! Decides whether a line such as `---------` or `,,,,,,,,` is a row of blanks or a separator.

use super::classification::EMPTY_FIELD;
use super::layout::BlockLayout;
use super::rows::{Gap, Row, has_clash};
use crate::read::cells::inference::Context;

/// `piece` without the rows whose mark is not a blank in any of `recent_rows`.
pub(super) fn remove_rules(piece: &[Row], recent_rows: &[Row], layout: BlockLayout) -> Vec<Row> {
    let clue_rows = || recent_rows.iter().filter(|row| !row.is_ambiguous());
    let is_rule = |&mark: &char| match mark {
        _ if clue_rows().next().is_none() => {
            piece.len() == 1 || mark == EMPTY_FIELD && piece.len() != layout.side
        }
        EMPTY_FIELD => !clue_rows().any(|row| layout.split.split_cells(&row.text).contains(&"")),
        _ => !clue_rows().any(|row| row.text.contains(mark)),
    };
    let rule_marks: Vec<_> = ['-', '*', '_', EMPTY_FIELD].into_iter().filter(is_rule).collect();
    remove_rows(piece, &|_, row| row.ambiguous_mark.is_some_and(|mark| rule_marks.contains(&mark)))
}

/// Rows of blanks may also separate grids or bands, as in a spreadsheet. Returns the only reading
/// of `piece` without such spacers that gives whole grids, if it needs one.
pub(super) fn remove_spacers(
    piece: &[Row],
    layout: BlockLayout,
    context: Context,
) -> Option<Vec<Row>> {
    let (side, length) = (layout.side, piece.len());
    let has_empty_grid = |rows: &[Row]| rows.chunks(side).any(|g| g.iter().all(Row::is_ambiguous));
    let is_periodic = piece.iter().skip(side).step_by(side + 1).all(Row::is_ambiguous);
    if length <= side || length.is_multiple_of(side) && !is_periodic && !has_empty_grid(piece) {
        return None;
    }
    let end = (piece.iter().rposition(|row| !row.is_ambiguous())? + 1).next_multiple_of(side);
    let mut readings = vec![
        remove_rows(piece, &|index, _| index % (side + 1) == side),
        remove_rows(piece, &|index, _| index >= end),
        remove_rows(piece, &|_, row| row.is_ambiguous()),
        remove_rows(piece, &|index, _| index % (side + 1) == 0),
    ];
    let count_clue_rows = |rows: &[Row]| rows.iter().filter(|row| !row.is_ambiguous()).count();
    readings.retain(|rows| {
        rows.len().is_multiple_of(side)
            && count_clue_rows(rows) == count_clue_rows(piece)
            && !has_empty_grid(rows)
    });
    let is_same = |a: &mut Vec<Row>, b: &mut Vec<Row>| {
        a.iter().map(|row| &row.text).eq(b.iter().map(|row| &row.text))
    };
    readings.dedup_by(is_same);
    // A repeated row beside a row of blanks has the same length, but it clashes.
    let is_sheet =
        piece[side].ambiguous_mark == Some(EMPTY_FIELD) && is_periodic && length > 2 * side;
    if readings.len() > 1 || !is_sheet {
        readings.retain(|rows| !rows.chunks(side).any(|grid| has_clash(grid, layout, context)));
        readings.dedup_by(is_same);
    }
    readings.pop().filter(|_| readings.is_empty())
}

/// `rows` without those that `is_removed` selects. Each becomes a rule above the next row.
fn remove_rows(rows: &[Row], is_removed: &dyn Fn(usize, &Row) -> bool) -> Vec<Row> {
    let (mut kept, mut gap) = (Vec::with_capacity(rows.len()), None::<Gap>);
    for (index, row) in rows.iter().enumerate() {
        if is_removed(index, row) {
            gap.get_or_insert(row.gap_above).push(Some(&row.text));
        } else {
            kept.push(Row { gap_above: gap.take().unwrap_or(row.gap_above), ..row.clone() });
        }
    }
    kept
}
