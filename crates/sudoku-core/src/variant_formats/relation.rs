//! The constraints that are one relation over pairs of cells, for the writers of tables.

use crate::{Cell, Constraint, PairTable, Rules};

/// The pairs of cells and the table that each must satisfy, if `constraint` has that form.
pub(super) fn find_relation(
    rules: &Rules,
    constraint: &Constraint,
) -> Option<(Vec<[Cell; 2]>, PairTable)> {
    use Constraint::*;
    let tabulate = |allows: &dyn Fn(u8, u8) -> bool| PairTable::from_fn(rules.side(), allows);
    let implied =
        |allows: &dyn Fn(u8, u8) -> bool| (rules.implied_pairs(constraint), tabulate(allows));
    let within = |cells: &[Cell], distance: usize, allows: &dyn Fn(u8, u8) -> bool| {
        let pairs = cells.iter().enumerate().flat_map(|(index, &first)| {
            cells[index + 1..].iter().take(distance).map(move |&second| [first, second])
        });
        (pairs.collect(), tabulate(allows))
    };
    let equate = |pairs: &mut dyn Iterator<Item = (&Cell, &Cell)>| {
        (pairs.map(|(&first, &second)| [first, second]).collect(), tabulate(&|a, b| a == b))
    };
    let has_ratio = |a: u8, b: u8, ratio: u8| a.max(b) == a.min(b).saturating_mul(ratio);
    let third = rules.side() as u8 / 3;
    Some(match constraint {
        AntiKnight | AntiKing => implied(&|a, b| a != b),
        NonConsecutive => implied(&|a, b| a.abs_diff(b) != 1),
        NegativeKropki { differences, ratios } => implied(&|a, b| {
            !differences.contains(&a.abs_diff(b)) && !ratios.iter().any(|&r| has_ratio(a, b, r))
        }),
        NegativeXv { sums } => implied(&|a, b| !sums.contains(&(a + b))),
        Minimum { .. } => implied(&|a, b| a < b),
        Maximum { .. } => implied(&|a, b| a > b),
        WhiteDot { cells, difference } => within(cells, 1, &|a, b| a.abs_diff(b) == *difference),
        BlackDot { cells, ratio } => within(cells, 1, &|a, b| has_ratio(a, b, *ratio)),
        Xv { cells, sum } => within(cells, 1, &|a, b| a + b == *sum),
        GreaterThan { cells } => within(cells, 1, &|a, b| a > b),
        Clone { cells, clone_cells } => equate(&mut cells.iter().zip(clone_cells)),
        Palindrome { cells } => {
            equate(&mut cells.iter().zip(cells.iter().rev()).take(cells.len() / 2))
        }
        Thermometer { cells } => within(cells, 1, &|a, b| a < b),
        SlowThermometer { cells } => within(cells, 1, &|a, b| a <= b),
        Whisper { cells, difference } => within(cells, 1, &|a, b| a.abs_diff(b) >= *difference),
        Renban { cells } => {
            within(cells, cells.len(), &|a, b| (1..cells.len()).contains(&a.abs_diff(b).into()))
        }
        Nabner { cells } => within(cells, cells.len(), &|a, b| a.abs_diff(b) > 1),
        Entropic { cells } => within(cells, 2, &|a, b| (a - 1) / third != (b - 1) / third),
        Modular { cells, modulus } => {
            within(cells, usize::from(*modulus) - 1, &|a, b| a % modulus != b % modulus)
        }
        Pair { table, cells, .. } => within(cells, 1, &|a, b| table.allows(a, b)),
        AllPairs { table, cells, .. } => within(cells, cells.len(), &|a, b| table.allows(a, b)),
        _ => return None,
    })
}
