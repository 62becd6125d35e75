//! Each step as one English sentence.

use std::fmt::{self, Display, Write};

use sudoku_core::Unit;

use super::step::{Body, Pattern, Reason, RectangleType, cells_of, digits_of};
use super::{Candidate, Refutation, Requirement, Step, Technique};

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.body {
            &Body::Single(Candidate { cell, digit }, unit) => match unit {
                Some(unit) if self.technique() == Technique::FullHouse => {
                    write!(f, "The last empty cell of {unit} is {cell}, so it must be {digit}.")
                }
                Some(unit) => write!(f, "The only place for {digit} in {unit} is {cell}."),
                None => write!(f, "The only digit that fits in {cell} is {digit}."),
            },
            Body::Pattern(pattern) => f.write_str(&format_sentence(pattern)),
        }
    }
}

fn format_sentence(pattern: &Pattern) -> String {
    let Pattern { reason, units, groups, .. } = pattern;
    let cells = |group: usize| join_and(cells_of(&groups[group]));
    let digits = |group: usize| digits_of(&groups[group]);
    let argument = match reason {
        Reason::Locked => {
            format!("In {}, every place for {} is in {}", units[0], join_and(digits(0)), units[1])
        }
        Reason::NakedSubset => {
            format!("In {}, {} must hold {} between them", units[0], cells(0), join_and(digits(0)))
        }
        Reason::HiddenSubset => {
            format!("In {}, {} fit only in {}", units[0], join_and(digits(0)), cells(0))
        }
        &Reason::Fish { base } => {
            let (digit, (base, cover)) = (join_and(digits(0)), units.split_at(base));
            let fins = groups.get(1).map(|fins| format!(" or at {}", join_or(cells_of(fins))));
            let fins = fins.unwrap_or_default();
            format!(
                "In {}, every place for {digit} is in {}{fins}",
                format_lines(base),
                format_lines(cover)
            )
        }
        Reason::TurbotFish => format!(
            "The digit {} has only two places in {} and two in {}, and cannot be in both {} and {}, which leaves it in {} or {}",
            join_and(digits(0)),
            units[0],
            units[1],
            cells(1),
            cells(2),
            cells(0),
            cells(3),
        ),
        Reason::Wing => {
            let shared = digits(1) & digits(2);
            let holders = (0..3).filter(|&group| !(digits(group) & shared).is_empty()).map(cells);
            let [pivot, left, right] = [0, 1, 2].map(|group| format_with_digits(&groups[group]));
            format!(
                "The cell {pivot} sees {left} and {right}, and whichever digit it takes leaves {} in {}",
                join_and(shared),
                join_or(holders)
            )
        }
        Reason::WWing => format!(
            "If {} and {} were both {}, {} would have no place for it, which leaves {} in one of them",
            cells(0),
            cells(5),
            join_and(digits(1)),
            units[0],
            join_and(digits(0)),
        ),
        Reason::Colouring { clash } => {
            let contradiction = match clash {
                Some([a, b]) => format!("{a} and {b} of the first set see each other"),
                None => "a cell that sees both sets cannot hold it".to_owned(),
            };
            format!(
                "The digit {} fills either {} or else {}, and {contradiction}",
                join_and(digits(0)),
                cells(0),
                cells(1)
            )
        }
        &Reason::Rectangle(rectangle_type) => {
            let deadly_pattern = format!(
                "The puzzle would have two solutions if {} held only {}",
                cells(0),
                join_and(digits(0))
            );
            match rectangle_type {
                RectangleType::Corner => deadly_pattern,
                RectangleType::Digit => format!(
                    "{deadly_pattern}, which leaves {} in {}",
                    join_and(digits(1)),
                    join_or(cells_of(&groups[1]))
                ),
                RectangleType::Subset => format!(
                    "{deadly_pattern}, which locks {} into {} in {}",
                    join_and(digits(1)),
                    cells(1),
                    units[0]
                ),
                RectangleType::Confined | RectangleType::Hidden => {
                    format!(
                        "{deadly_pattern}, and in {} the digit {} fits only in those cells",
                        join_and(units),
                        join_and(digits(1))
                    )
                }
            }
        }
        Reason::BugPlusOne => format!(
            "Without {} in {}, every empty cell would have two candidates and every digit two places in each unit, which never gives exactly one solution",
            pattern.placements[0].digit,
            cells(0),
        ),
        &Reason::Chain { closed } => {
            let rest = groups
                .iter()
                .enumerate()
                .skip(1)
                .map(|(index, node)| format_node(node, index % 2 == 1));
            let ending = if closed { ", which closes a loop" } else { "" };
            format!(
                "Either {}, or else in turn {}{ending}",
                format_node(&groups[0], true),
                join_and(rest)
            )
        }
        &Reason::AlmostLocked { restricted } => {
            let outcome = match restricted.single() {
                Some(_) => {
                    format!("leaves {} in one of them", join_and(digits_of(&pattern.eliminations)))
                }
                None => "locks both sets".to_owned(),
            };
            let [a, b] = [0, 1].map(|group| format_with_digits(&groups[group]));
            format!(
                "The set {a} and the set {b} each hold all but one of their digits and cannot both hold {}, which {outcome}",
                join_or(restricted)
            )
        }
        Reason::Refutation(proof) => format_refutation(proof),
        Reason::Custom { sentence, .. } => return sentence.clone(),
    };
    format!("{argument}, so {}.", format_conclusion(pattern))
}

fn format_refutation(proof: &Refutation) -> String {
    let forced = proof.forced.iter().map(|(c, _)| format!("{} in {}", c.digit, c.cell));
    let forced = match proof.forced.len() {
        0 => String::new(),
        _ => format!("force {}, and ", join_and(forced)),
    };
    let cases = proof.cases.iter().map(|case| case.assumed);
    let end = match (proof.exhausted, proof.cases.is_empty()) {
        (Requirement::Cell(cell), true) => format!("no digit for {cell}"),
        (Requirement::Unit(unit, digit), true) => format!("no place for {digit} in {unit}"),
        (Requirement::Cell(cell), false) => {
            format!("only {} for {cell}", join_or(cases.map(|c| c.digit)))
        }
        (Requirement::Unit(unit, digit), false) => {
            format!("only {} for the {digit} of {unit}", join_or(cases.map(|c| c.cell)))
        }
    };
    let further = match proof.cases.len() {
        0 => String::new(),
        _ => format!(", where every choice fails too ({} dead ends in all)", proof.dead_ends()),
    };
    let Candidate { cell, digit } = proof.assumed;
    format!("Putting {digit} in {cell} would {forced}leave {end}{further}")
}

/// That a node of a chain is true, or false.
fn format_node(node: &[Candidate], holds: bool) -> String {
    let (cells, digit) = (cells_of(node), node[0].digit);
    match (cells.len(), holds) {
        (1, true) => format!("{} is {digit}", cells[0]),
        (1, false) => format!("{} is not {digit}", cells[0]),
        (_, true) => format!("one of {} is {digit}", join_with(cells, "/")),
        (_, false) => format!("none of {} is {digit}", join_with(cells, "/")),
    }
}

/// "r1c1 (2/5)", or "r1c1, r1c2 (2/5/7)".
fn format_with_digits(group: &[Candidate]) -> String {
    format!("{} ({})", join_with(cells_of(group), ", "), join_with(digits_of(group), "/"))
}

fn join_with(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    join_list(items, separator, separator)
}

/// "r1c1 must be 4", or "5 can be removed from r1c1 and r1c2, and 6 from r1c2".
fn format_conclusion(pattern: &Pattern) -> String {
    if let Some(Candidate { cell, digit }) = pattern.placements.first() {
        return format!("{cell} must be {digit}");
    }
    // Digits that leave the same cells share a clause.
    let mut clauses: Vec<(Vec<_>, Vec<_>)> = Vec::new();
    for digit in digits_of(&pattern.eliminations) {
        let cells = cells_of(pattern.eliminations.iter().filter(|c| c.digit == digit));
        match clauses.iter_mut().find(|clause| clause.1 == cells) {
            Some(clause) => clause.0.push(digit),
            None => clauses.push((vec![digit], cells)),
        }
    }
    let clauses = clauses.iter().enumerate().map(|(index, (digits, cells))| {
        let verb = if index == 0 { " can be removed" } else { "" };
        format!("{}{verb} from {}", join_and(digits), join_and(cells))
    });
    join_list(clauses, ", ", ", and ")
}

/// "rows 2 and 5", of units of one kind.
fn format_lines(units: &[Unit]) -> String {
    match units {
        [unit] => unit.to_string(),
        _ => {
            format!("{}s {}", units[0].kind(), join_and(units.iter().map(|unit| unit.index() + 1)))
        }
    }
}

pub(super) fn join_and(items: impl IntoIterator<Item: Display>) -> String {
    join_list(items, ", ", " and ")
}

fn join_or(items: impl IntoIterator<Item: Display>) -> String {
    join_list(items, ", ", " or ")
}

fn join_list(
    items: impl IntoIterator<Item: Display>,
    separator: &str,
    last_separator: &str,
) -> String {
    let mut list = ListWriter { text: String::new(), separator, last_separator_at: None };
    for item in items {
        list.push_item(&item);
    }
    list.finish(last_separator)
}

/// The non-generic part of [`join_list`], which is instantiated for many iterator types.
struct ListWriter<'a> {
    text: String,
    separator: &'a str,
    last_separator_at: Option<usize>,
}

impl ListWriter<'_> {
    #[inline(never)]
    fn push_item(&mut self, item: &dyn Display) {
        if !self.text.is_empty() {
            self.last_separator_at = Some(self.text.len());
            self.text.push_str(self.separator);
        }
        write!(self.text, "{item}").expect("writing to a String cannot fail");
    }

    #[inline(never)]
    fn finish(mut self, last_separator: &str) -> String {
        if let Some(start) = self.last_separator_at {
            self.text.replace_range(start..start + self.separator.len(), last_separator);
        }
        self.text
    }
}
