//! The encoding of each named constraint in the primitives of a `Formula`.

use super::formula::{Formula, Unknown};
use crate::variant_formats::relation::find_relation;
use crate::{Automaton, Cell, Constraint, CustomConstraint, Digit, Rules};

pub(super) fn encode(formula: &mut Formula, rules: &Rules, constraint: &Constraint) {
    use Constraint::*;
    if formula.is_too_large() {
        return;
    }
    if let Some((pairs, table)) = find_relation(rules, constraint) {
        let allows = |first, second| table.allows(first, second);
        return pairs.into_iter().for_each(|pair| formula.add_relation(pair, &allows));
    }
    let drawn_cells = || rules.cells_of(constraint);
    match constraint {
        Diagonal | AntiDiagonal | Windoku | DisjointGroups => {
            rules.added_regions(constraint).iter().for_each(|r| formula.add_all_different(r));
        }
        ExtraRegion { cells } => formula.add_all_different(cells),
        Given { cell, digits } => {
            formula.add_restriction(*cell, &|digit| digits.bits() >> (digit - 1) & 1 == 1);
        }
        Odd { cell } => formula.add_restriction(*cell, &|digit| digit % 2 == 1),
        Even { cell } => formula.add_restriction(*cell, &|digit| digit % 2 == 0),
        Indexing { kind, cells } => {
            for &cell in cells {
                let (targets, digit) = rules.indexing_targets(*kind, cell);
                add_lookup(formula, cell, &targets.collect::<Vec<_>>(), digit);
            }
        }
        NumberedRoom { digit, .. } => add_lookup(formula, drawn_cells()[0], &drawn_cells(), *digit),
        Cage { cells, sum } => {
            formula.add_all_different(cells);
            sum.iter().for_each(|&sum| add_sum(formula, &weigh(cells, 1), sum.into()));
        }
        Sum { terms, total } => add_sum(formula, terms, (*total).into()),
        LittleKiller { sum, .. } => add_sum(formula, &weigh(&drawn_cells(), 1), (*sum).into()),
        Arrow { circle, cells } => add_equal_sums(formula, &[&[*circle][..], cells]),
        PillArrow { pill, cells } => {
            pill[1..].iter().for_each(|&cell| formula.add_restriction(cell, &|digit| digit <= 9));
            let mut terms = weigh(cells, 1);
            terms.extend(pill.iter().rev().copied().zip([-1, -10, -100, -1000]));
            add_sum(formula, &terms, 0);
        }
        DoubleArrow { cells } => {
            let last = cells.len() - 1;
            add_equal_sums(formula, &[&[cells[0], cells[last]][..], &cells[1..last]]);
        }
        EqualSum { segments } => add_equal_sums(formula, segments),
        RegionSumLine { cells } => {
            add_equal_sums(formula, &rules.split_by_region(cells).collect::<Vec<_>>());
        }
        Zipper { cells } => {
            let last = cells.len() - 1;
            let mirror =
                |i| if 2 * i == last { vec![cells[i]] } else { vec![cells[i], cells[last - i]] };
            add_equal_sums(formula, &(0..=last / 2).map(mirror).collect::<Vec<_>>());
        }
        Between { cells } => add_ends_rule(formula, cells, |low, v, high| low < v && v < high),
        Lockout { cells, difference } => {
            let ends = [cells[0], cells[cells.len() - 1]];
            formula.add_relation(ends, &|a, b| a.abs_diff(b) >= *difference);
            add_ends_rule(formula, cells, |low, value, high| value < low || high < value);
        }
        Sandwich { sum, .. } => {
            // The state is the sum so far, plus 256 for each of 1 and N that has been read.
            let is_crust = |digit| digit == 1 || digit == rules.side() as i64;
            let step = |_, state: i64, digit| match state / 256 {
                2 if is_crust(digit) => None,
                _ if is_crust(digit) => Some(state + 256),
                1 => Some(state + digit).filter(|next| next % 256 <= i64::from(*sum).min(200)),
                _ => Some(state),
            };
            add_fold(formula, &drawn_cells(), &step, &|state| state == 512 + i64::from(*sum));
        }
        XSum { sum, .. } => {
            // The state is the sum so far, plus 512 times the first digit.
            let step = |index, state: i64, digit| match index {
                0 => Some(513 * digit),
                _ => Some(state + if (index as i64) < state / 512 { digit } else { 0 }),
            };
            add_fold(formula, &drawn_cells(), &step, &|state| state % 512 == i64::from(*sum));
        }
        Skyscraper { count, .. } => {
            // The state is the tallest digit so far, plus 32 for each visible digit.
            let step = |_, state: i64, digit| {
                Some(if digit > state % 32 { state / 32 * 32 + 32 + digit } else { state })
            };
            add_fold(formula, &drawn_cells(), &step, &|state| state / 32 == i64::from(*count));
        }
        Quadruple { digits, .. } | ContainsAtLeast { digits, .. } => {
            add_contains(formula, &drawn_cells(), digits, i64::ge);
        }
        ContainsExactly { cells, digits } => add_contains(formula, cells, digits, i64::eq),
        CountingCircles { cells } => {
            for digit in formula.digits() {
                add_count(formula, &weigh(cells, 1), digit, &|n| n == 0 || n == i64::from(digit));
            }
        }
        SameValues { sets } => {
            for [first, second] in sets.array_windows() {
                let terms = [weigh(first, 1), weigh(second, -1)].concat();
                formula.digits().for_each(|digit| add_count(formula, &terms, digit, &|n| n == 0));
            }
        }
        CountDistinct { control, cells } => add_count_distinct(formula, *control, cells),
        Automaton { automaton, segments, .. } => add_user_automaton(formula, automaton, segments),
        Custom(custom) => add_custom(formula, rules.side(), &**custom),
        And(members) => members.iter().for_each(|member| encode(formula, rules, member)),
        Or(members) => {
            let guards: Vec<_> = members.iter().map(|_| formula.add_variable()).collect();
            formula.add_clause(&guards);
            for (member, guard) in members.iter().zip(guards) {
                formula.with_guard(guard, |formula| encode(formula, rules, member));
            }
        }
        AntiKnight
        | AntiKing
        | NonConsecutive
        | NegativeKropki { .. }
        | NegativeXv { .. }
        | Minimum { .. }
        | Maximum { .. }
        | WhiteDot { .. }
        | BlackDot { .. }
        | Xv { .. }
        | GreaterThan { .. }
        | Clone { .. }
        | Thermometer { .. }
        | SlowThermometer { .. }
        | Whisper { .. }
        | Renban { .. }
        | Nabner { .. }
        | Palindrome { .. }
        | Entropic { .. }
        | Modular { .. }
        | Pair { .. }
        | AllPairs { .. } => unreachable!("encoded as a relation"),
    }
}

fn weigh(cells: &[Cell], coefficient: i32) -> Vec<(Cell, i32)> {
    cells.iter().map(|&cell| (cell, coefficient)).collect()
}

/// Adds that if `selector` holds `v`, the `v`th of `targets` holds `digit`.
fn add_lookup(formula: &mut Formula, selector: Cell, targets: &[Cell], digit: u8) {
    for (value, &target) in (1..).zip(targets) {
        let (selected, holds) = (formula.literal(selector, value), formula.literal(target, digit));
        formula.add_clause(&[-selected, holds]);
        // The targets are a row, a column or a box, so only one of them holds the digit.
        formula.add_clause(&[selected, -holds]);
    }
}

/// Adds that folding the digits of `cells` with `step`, from 0, gives an accepting state.
fn add_fold(
    formula: &mut Formula,
    cells: &[Cell],
    step: &dyn Fn(usize, i64, i64) -> Option<i64>,
    is_accepting: &dyn Fn(i64) -> bool,
) {
    let step = |index, state, digit, next: &mut Vec<i64>| next.extend(step(index, state, digit));
    formula.add_automaton(&formula.to_unknowns(cells), vec![0], &step, is_accepting);
}

fn add_sum(formula: &mut Formula, terms: &[(Cell, i32)], total: i64) {
    let side = i64::from(*formula.digits().end());
    // The least and the greatest sum of the terms after each one.
    let mut remaining = vec![(0, 0); terms.len()];
    for index in (1..terms.len()).rev() {
        let (coefficient, (min, max)) = (i64::from(terms[index].1), remaining[index]);
        let extremes = (coefficient.min(coefficient * side), coefficient.max(coefficient * side));
        remaining[index - 1] = (min + extremes.0, max + extremes.1);
    }
    let step = |index: usize, sum, digit: i64| {
        let (next, (min, max)) = (sum + digit * i64::from(terms[index].1), remaining[index]);
        (min..=max).contains(&(total - next)).then_some(next)
    };
    let cells: Vec<_> = terms.iter().map(|term| term.0).collect();
    add_fold(formula, &cells, &step, &|sum| sum == total);
}

/// Compares each segment with the shortest.
fn add_equal_sums(formula: &mut Formula, segments: &[impl AsRef<[Cell]>]) {
    let mut segments: Vec<_> = segments.iter().map(AsRef::as_ref).collect();
    segments.sort_by_key(|cells| cells.len());
    for cells in &segments[1..] {
        add_sum(formula, &[weigh(cells, 1), weigh(segments[0], -1)].concat(), 0);
    }
}

/// Adds that `allows` accepts the sum of the coefficients of the cells that hold `digit`.
fn add_count(
    formula: &mut Formula,
    terms: &[(Cell, i32)],
    digit: u8,
    allows: &dyn Fn(i64) -> bool,
) {
    let holds = terms.iter().map(|&(cell, _)| formula.literal(cell, digit));
    let unknowns: Vec<Unknown> = holds.map(|literal| vec![-literal, literal]).collect();
    let step = |index: usize, count, value: i64, next: &mut Vec<i64>| {
        next.push(count + (value - 1) * i64::from(terms[index].1));
    };
    formula.add_automaton(&unknowns, vec![0], &step, allows);
}

fn add_contains(
    formula: &mut Formula,
    cells: &[Cell],
    digits: &[u8],
    compare: fn(&i64, &i64) -> bool,
) {
    for digit in formula.digits().filter(|digit| digits.contains(digit)) {
        let listed_count = digits.iter().filter(|&&other| other == digit).count() as i64;
        add_count(formula, &weigh(cells, 1), digit, &|count| compare(&count, &listed_count));
    }
}

fn add_count_distinct(formula: &mut Formula, control: Cell, cells: &[Cell]) {
    let mut unknowns = formula.to_unknowns(&[control]);
    for digit in formula.digits() {
        let occurs = formula.add_variable();
        let mut holders: Vec<_> = cells.iter().map(|&cell| formula.literal(cell, digit)).collect();
        holders.iter().for_each(|holder| formula.add_clause(&[-holder, occurs]));
        holders.push(-occurs);
        formula.add_clause(&holders);
        unknowns.push(vec![-occurs, occurs]);
    }
    let step = |index, missing_count: i64, value: i64, next: &mut Vec<i64>| {
        next.push(if index == 0 { value } else { missing_count - (value - 1) });
    };
    formula.add_automaton(&unknowns, vec![0], &step, &|missing_count| missing_count == 0);
}

/// Adds that `allows(lesser end, digit, greater end)` holds for each cell between the ends.
fn add_ends_rule(formula: &mut Formula, cells: &[Cell], allows: fn(i64, i64, i64) -> bool) {
    let mut ends_first = cells.to_vec();
    ends_first.rotate_right(1);
    // After both ends, the state is the greater one plus 32 times the lesser.
    let step = |index, state: i64, digit: i64| match index {
        0 => Some(digit),
        1 => Some(32 * state.min(digit) + state.max(digit)),
        _ => allows(state / 32, digit, state % 32).then_some(state),
    };
    add_fold(formula, &ends_first, &step, &|_| true);
}

fn add_user_automaton(formula: &mut Formula, automaton: &Automaton, segments: &[Vec<Cell>]) {
    // A separator is an unknown with one value.
    let always = formula.add_variable();
    formula.add_clause(&[always]);
    let lines: Vec<_> = segments.iter().map(|cells| formula.to_unknowns(cells)).collect();
    let unknowns = lines.join(&vec![always]);
    let step = |index: usize, state: i64, digit: i64, next: &mut Vec<i64>| {
        let symbol =
            if unknowns[index].len() == 1 { Automaton::SEPARATOR } else { 1 << (digit - 1) };
        let edges = automaton.transitions_from(state as u16).iter();
        next.extend(edges.filter(|e| e.symbols & symbol != 0).map(|e| i64::from(e.target)));
    };
    let start_states = automaton.start_states().iter().map(|&state| state.into()).collect();
    let is_accepting = |state| automaton.accepting_states().binary_search(&(state as u16)).is_ok();
    formula.add_automaton(&unknowns, start_states, &step, &is_accepting);
}

/// Adds the trie of the satisfying assignments. A state is the digits so far, in base 16.
fn add_custom(formula: &mut Formula, side: usize, custom: &dyn CustomConstraint) {
    let cells = custom.cells();
    formula.charge(side.saturating_pow(cells.len() as u32));
    let step = |index, prefix: i64, digit: i64| {
        let state = prefix | (digit - 1) << (4 * index);
        if index + 1 < cells.len() {
            return Some(state);
        }
        let to_digit = |index| Digit::from_index((state >> (4 * index) & 15) as usize);
        let digits: Option<Vec<_>> = (0..cells.len()).map(to_digit).collect();
        custom.is_satisfied(&digits?).then_some(0)
    };
    if !formula.is_too_large() {
        add_fold(formula, cells, &step, &|_| true);
    }
}
