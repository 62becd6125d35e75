//! A minimal set of constraints and clues that has no solution.

use experiment_kit::Meter;
use sudoku_core::{Cell, Variant};

use super::create_search;
use super::mask::up_to;
use crate::GaveUp;

/// Constraints and clues of a puzzle that no grid with its rows, columns and regions satisfies.
/// Without any one of them, some grid does. See [`find_conflict`](crate::find_conflict).
///
/// If both lists are empty, the regions alone cannot be filled. A negative constraint keeps the
/// exceptions of all dots and marks of the puzzle, whether they are in the set or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConflictSet {
    /// Indices into [`Rules::constraints`](sudoku_core::Rules::constraints), ascending.
    pub constraints: Vec<usize>,
    /// The cells whose givens or pencil marks take part, in reading order.
    pub clues: Vec<Cell>,
}

impl ConflictSet {
    /// The members with their names and cells, given the `puzzle` that they are from.
    #[must_use]
    pub fn describe(&self, puzzle: &Variant) -> String {
        let rules = puzzle.rules();
        let constraints = self.constraints.iter().filter_map(|&index| {
            let constraint = rules.constraints().get(index)?;
            let cells: Vec<_> = rules.cells_of(constraint).iter().map(Cell::to_string).collect();
            let position =
                if cells.is_empty() { String::new() } else { format!(" at {}", cells.join(" ")) };
            Some(format!("constraint {index} ({}){position}", constraint.name()))
        });
        let members: Vec<_> = constraints
            .chain(self.clues.iter().map(|cell| format!("the clue at {cell}")))
            .collect();
        if members.is_empty() { "the regions alone".to_owned() } else { members.join("; ") }
    }
}

#[derive(Clone, Copy)]
enum Member {
    Constraint(usize),
    Clue(usize),
}

fn is_solvable<'a>(
    variant: &Variant,
    members: impl Iterator<Item = &'a Member>,
    meter: &mut Meter,
) -> Result<bool, GaveUp> {
    let (rules, clues) = (variant.rules(), variant.candidate_masks());
    let (mut constraints, mut masks) = (Vec::new(), vec![up_to(rules.side()); clues.len()]);
    for &member in members {
        match member {
            Member::Constraint(index) => constraints.push(&rules.constraints()[index]),
            Member::Clue(index) => masks[index] = clues[index],
        }
    }
    Ok(create_search(rules, &mut constraints.into_iter(), &masks)?.next_solution(meter)?.is_some())
}

/// Drops members while the rest has no solution, in runs that halve down to one member.
pub(crate) fn find_conflict_set(
    variant: &Variant,
    meter: &mut Meter,
) -> Result<Option<ConflictSet>, GaveUp> {
    let (rules, masks) = (variant.rules(), variant.candidate_masks());
    let clues =
        (0..masks.len()).filter(|&index| masks[index] != up_to(rules.side())).map(Member::Clue);
    let mut members: Vec<_> =
        clues.chain((0..rules.constraints().len()).map(Member::Constraint)).collect();
    if is_solvable(variant, members.iter(), meter)? {
        return Ok(None);
    }
    let mut run_len = members.len().next_power_of_two();
    while run_len > 0 {
        let mut start = 0;
        while start < members.len() {
            let end = members.len().min(start + run_len);
            if is_solvable(variant, members[..start].iter().chain(&members[end..]), meter)? {
                start = end;
            } else {
                members.drain(start..end);
            }
        }
        run_len /= 2;
    }
    let mut set = ConflictSet::default();
    for member in members {
        match member {
            Member::Constraint(index) => set.constraints.push(index),
            Member::Clue(index) => set.clues.push(rules.shape().cell(index)),
        }
    }
    Ok(Some(set))
}
