//! Learning a clause from a conflict.

use super::assignment::{Assignment, Implication, Reason, TRUE};
use super::clauses::{ClauseId, Literal, is_elimination, variable};

/// The recursion limit of clause minimisation.
const MAX_DEPTH: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or implied by it.
    Implied,
    NotImplied,
}

#[derive(Clone, Debug)]
pub(super) struct Analysis {
    /// The last clause learnt. Only its first literal is of the conflict's level.
    pub(super) clause: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// For each placed variable, how many of the clause's literals it eliminated.
    elimination_counts: Vec<u8>,
    /// For each group, whether the clause contains the negation of its placed variable.
    has_negated_literal: Vec<bool>,
}

impl Analysis {
    pub(super) fn new(variables: usize, groups: usize) -> Self {
        Self {
            clause: Vec::new(),
            marks: vec![Mark::None; variables],
            marked: Vec::new(),
            elimination_counts: vec![0; variables],
            has_negated_literal: vec![false; groups],
        }
    }

    /// Learns a clause, and adds `bump` to the activity of each variable in the conflict. Placed
    /// variables, and those of the clause, get more.
    pub(super) fn learn_clause(
        &mut self,
        state: &mut Assignment,
        conflict: ClauseId,
        bump: u32,
        conflict_index: u32,
    ) {
        self.resolve_to_first_uip(state, conflict, conflict_index);
        for &variable in &self.marked {
            let placed = state.values[2 * variable as usize] == TRUE;
            state.bump_activity(variable as usize, if placed { 3 * bump } else { bump });
        }
        self.clause.iter().for_each(|&literal| state.bump_activity(variable(literal), 2 * bump));
        self.minimise_clause(state);
        self.marked.drain(..).for_each(|variable| self.marks[variable as usize] = Mark::None);
        self.remove_subsumed_literals(state);
        self.merge_eliminations(state);
    }

    #[inline]
    fn set_mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable as u32);
    }

    /// Replaces literals of the current level by their reasons, newest first, until one is left.
    fn resolve_to_first_uip(
        &mut self,
        state: &mut Assignment,
        conflict: ClauseId,
        conflict_index: u32,
    ) {
        self.clause.clear();
        self.clause.push(0);
        let level = state.level() as u32;
        let (mut reason, mut unresolved, mut position) =
            (Reason::Clause(conflict), 0, state.trail.len());
        loop {
            let literals = match &reason {
                Reason::Decision => &[],
                Reason::AtMostOne(literal) => std::slice::from_ref(literal),
                &Reason::Clause(clause) => {
                    state.clauses.record_use(clause, conflict_index);
                    state.clauses.literals(clause)
                }
            };
            for &literal in literals {
                let literal_level = state.implications[variable(literal)].level;
                if self.marks[variable(literal)] == Mark::None && literal_level > 0 {
                    self.set_mark(variable(literal), Mark::Implied);
                    if literal_level == level {
                        unresolved += 1;
                    } else {
                        self.clause.push(literal);
                    }
                }
            }
            let is_marked = |&literal: &Literal| self.marks[variable(literal)] != Mark::None;
            position = state.trail[..position]
                .iter()
                .rposition(is_marked)
                .expect("a conflict has a literal of its own level");
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = state.trail[position] ^ 1;
                return;
            }
            reason = state.implications[variable(state.trail[position])].reason;
        }
    }

    /// Removes the literals that the others imply.
    fn minimise_clause(&mut self, state: &Assignment) {
        let level = |literal| state.implications[variable(literal)].level;
        let levels =
            self.clause[1..].iter().fold(0, |set, &literal| set | 1 << (level(literal) % 64));
        let mut clause = std::mem::take(&mut self.clause);
        let first = clause[0];
        clause.retain(|&literal| {
            literal == first || !self.is_implied(state, variable(literal), levels, 0)
        });
        self.clause = clause;
    }

    /// Whether all of the variable's reason is implied by the clause, whose levels are `levels`.
    fn is_implied(
        &mut self,
        state: &Assignment,
        implied_variable: usize,
        levels: u64,
        depth: u32,
    ) -> bool {
        let literals = match &state.implications[implied_variable].reason {
            Reason::Decision => return false,
            Reason::AtMostOne(literal) => std::slice::from_ref(literal),
            &Reason::Clause(clause) => state.clauses.literals(clause),
        };
        literals.iter().map(|&literal| variable(literal)).all(|cause| {
            let level = state.implications[cause].level;
            if cause == implied_variable || level == 0 {
                return true;
            } else if self.marks[cause] == Mark::None {
                let implied = depth < MAX_DEPTH
                    && levels >> (level % 64) & 1 == 1
                    && self.is_implied(state, cause, levels, depth + 1);
                self.set_mark(cause, if implied { Mark::Implied } else { Mark::NotImplied });
            }
            self.marks[cause] == Mark::Implied
        })
    }

    /// `¬x ∨ y` is equivalent to `¬x` when `x` and `y` share a group, so `y` is removed.
    fn remove_subsumed_literals(&mut self, state: &Assignment) {
        let groups = |literal| state.groups_of(variable(literal)).map(usize::from);
        let mark_groups = |has_negated_literal: &mut [bool], clause: &[Literal], value| {
            let negated = clause.iter().filter(|&&literal| is_elimination(literal));
            negated
                .flat_map(|&literal| groups(literal))
                .for_each(|group| has_negated_literal[group] = value);
        };
        mark_groups(&mut self.has_negated_literal, &self.clause, true);
        let first = self.clause[0];
        self.clause.retain(|&literal| {
            literal == first
                || is_elimination(literal)
                || !groups(literal).iter().any(|&group| self.has_negated_literal[group])
        });
        mark_groups(&mut self.has_negated_literal, &self.clause, false);
    }

    /// Replaces several candidates that one placement eliminated by that placement. The clause is
    /// slightly weaker, and about half as long.
    fn merge_eliminations(&mut self, state: &Assignment) {
        const MERGED: u8 = u8::MAX;
        let find_eliminator = |literal| match state.implications[variable(literal)] {
            Implication { reason: Reason::AtMostOne(eliminator), .. } => Some(eliminator),
            _ => None,
        };
        for eliminator in self.clause[1..].iter().filter_map(|&literal| find_eliminator(literal)) {
            let count = &mut self.elimination_counts[variable(eliminator)];
            *count = (*count + 1).min(2);
            self.marked.push(variable(eliminator) as u32);
        }
        // The eliminator is not already in the clause, or its eliminations would have been removed.
        // The first literal is alone at its level, so its eliminator's count is zero.
        self.clause.retain_mut(|literal| {
            let Some(eliminator) = find_eliminator(*literal) else { return true };
            match &mut self.elimination_counts[variable(eliminator)] {
                &mut MERGED => return false,
                count if *count == 2 => (*count, *literal) = (MERGED, eliminator),
                _ => {}
            }
            true
        });
        self.marked
            .drain(..)
            .for_each(|eliminator| self.elimination_counts[eliminator as usize] = 0);
    }
}
