//! The partial assignment, its trail, and unit propagation.

use experiment_kit::{Meter, Stop};

use super::clauses::{ClauseId, Clauses, Literal, Watch, is_elimination, variable};
use crate::complete::exact_cover::Cover;

pub(super) const TRUE: i8 = 1;
pub(super) const OPEN: i8 = 0;
pub(super) const FALSE: i8 = -1;

const INITIAL_ACTIVITY: u32 = 256;

/// Why a variable has its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// A variable of the same group was placed. This is that variable's false literal.
    AtMostOne(Literal),
    /// Every other literal of a group or a learnt clause is false.
    Clause(ClauseId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Implication {
    pub(super) level: u32,
    pub(super) reason: Reason,
}

/// A sum over variables, so that one subtraction takes a variable out of a group:
///
/// ```text
/// bits 63..32 activity | 31..8 index | 7..0 one
/// ```
///
/// The low byte counts a group's variables, and when one is left the middle field is its index.
/// Until then the indices may carry into the activity, which only perturbs the heuristic.
pub(super) type PackedSum = u64;

#[inline]
pub(super) fn unpack_size(packed_sum: PackedSum) -> usize {
    usize::from(packed_sum as u8)
}

#[inline]
pub(super) fn unpack_activity(packed_sum: PackedSum) -> u32 {
    (packed_sum >> 32) as u32
}

#[derive(Clone, Copy, Debug)]
struct Variable {
    packed_sum: PackedSum,
    groups: [u16; 4],
}

#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub(super) clauses: Clauses,
    /// By literal.
    pub(super) values: Vec<i8>,
    pub(super) implications: Vec<Implication>,
    /// The true literals, oldest first.
    pub(super) trail: Vec<Literal>,
    /// The trail index of each decision.
    pub(super) decisions: Vec<usize>,
    /// For each group, the sum over its variables that are not eliminated.
    pub(super) group_sums: Vec<PackedSum>,
    variables: Vec<Variable>,
    /// The length of the trail prefix whose watches have been visited.
    watched: usize,
    /// `forced[next_forced..end_forced]` are groups that are down to one variable, or none.
    forced: Vec<u16>,
    next_forced: usize,
    end_forced: usize,
    open_members: Vec<Literal>,
}

impl Assignment {
    /// Each group must have at least two variables. Spends no steps, but checks `meter` between
    /// allocations, each of which is tens of megabytes on the largest boards.
    pub(super) fn new(cover: &Cover, meter: &mut Meter) -> Result<Self, Stop> {
        let count = cover.variables().len();
        let variable = |index| Variable {
            packed_sum: (index as u64) << 8 | 1,
            groups: cover.groups_of(index),
        };
        let clauses = Clauses::new(cover);
        meter.spend(0)?;
        let implications = vec![Implication { level: 0, reason: Reason::Decision }; count];
        meter.spend(0)?;
        let variables = (0..count).map(variable).collect();
        meter.spend(0)?;
        let mut assignment = Self {
            clauses,
            values: vec![OPEN; 2 * count],
            implications,
            trail: Vec::with_capacity(count),
            decisions: Vec::new(),
            group_sums: vec![0; cover.group_count()],
            variables,
            watched: 0,
            forced: vec![0; cover.group_count() + 1],
            next_forced: 0,
            end_forced: 0,
            open_members: vec![0; sudoku_core::Shape::MAX_SIDE + 1],
        };
        assignment.rescale_activities(0, INITIAL_ACTIVITY);
        Ok(assignment)
    }

    #[inline]
    pub(super) fn level(&self) -> usize {
        self.decisions.len()
    }

    #[inline]
    pub(super) fn activity(&self, variable: usize) -> u32 {
        unpack_activity(self.variables[variable].packed_sum)
    }

    #[inline]
    pub(super) fn groups_of(&self, variable: usize) -> [u16; 4] {
        self.variables[variable].groups
    }

    #[inline]
    pub(super) fn bump_activity(&mut self, variable: usize, amount: u32) {
        let (amount, entry) = (PackedSum::from(amount) << 32, &mut self.variables[variable]);
        entry.packed_sum += amount;
        if self.values[2 * variable] != FALSE {
            entry.groups.iter().for_each(|&group| self.group_sums[usize::from(group)] += amount);
        }
    }

    /// Divides every activity by `2^shift`, with a lower bound of `minimum`.
    pub(super) fn rescale_activities(&mut self, shift: u32, minimum: u32) {
        self.group_sums.fill(0);
        for (Variable { packed_sum, groups }, values) in
            self.variables.iter_mut().zip(self.values.chunks(2))
        {
            *packed_sum = PackedSum::from((unpack_activity(*packed_sum) >> shift).max(minimum))
                << 32
                | PackedSum::from(*packed_sum as u32);
            if values[0] != FALSE {
                groups.iter().for_each(|&group| self.group_sums[usize::from(group)] += *packed_sum);
            }
        }
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.trail.len());
        self.assign(literal, Reason::Decision);
    }

    /// Makes an open literal true. A placement immediately eliminates the other members of its
    /// groups, so no group ever has two placed variables.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        if is_elimination(literal) {
            self.eliminate(literal, reason)
        } else {
            self.place(literal, reason)
        }
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, reason: Reason) {
        self.values[literal as usize] = TRUE;
        self.values[literal as usize ^ 1] = FALSE;
        self.implications[variable(literal)] = Implication { level: self.level() as u32, reason };
        self.trail.push(literal);
    }

    #[inline(always)]
    fn eliminate(&mut self, literal: Literal, reason: Reason) {
        self.record(literal, reason);
        let Variable { packed_sum, groups } = self.variables[variable(literal)];
        let (group_sums, forced, mut end) =
            (&mut self.group_sums[..], &mut self.forced[..], self.end_forced);
        for group in groups {
            let left = &mut group_sums[usize::from(group)];
            *left -= packed_sum;
            // An unconditional write with a conditional increment avoids an unpredictable branch.
            forced[end] = group;
            end += usize::from(unpack_size(*left) == 1);
        }
        self.end_forced = end;
    }

    fn place(&mut self, literal: Literal, reason: Reason) {
        self.record(literal, reason);
        for group in self.variables[variable(literal)].groups.map(usize::from) {
            if unpack_size(self.group_sums[group]) > 1 {
                let mut count = 0;
                for &member in self.clauses.literals(self.clauses.groups[group]) {
                    self.open_members[count] = member;
                    count += usize::from(self.values[member as usize] == OPEN);
                }
                for index in 0..count {
                    self.eliminate(self.open_members[index] ^ 1, Reason::AtMostOne(literal ^ 1));
                }
            }
        }
    }

    /// Propagates to a fixed point, groups before learnt clauses.
    ///
    /// # Errors
    /// The `ClauseId` of a group or clause whose literals are all false.
    pub(super) fn propagate(&mut self) -> Result<(), ClauseId> {
        loop {
            while self.next_forced < self.end_forced {
                let group = usize::from(self.forced[self.next_forced]);
                self.next_forced += 1;
                let last = (self.group_sums[group] as u32 >> 8) * 2;
                if unpack_size(self.group_sums[group]) == 0 {
                    return Err(self.clauses.groups[group]);
                } else if self.values[last as usize] == OPEN {
                    self.place(last, Reason::Clause(self.clauses.groups[group]));
                }
            }
            (self.next_forced, self.end_forced) = (0, 0);
            let Some(&literal) = self.trail.get(self.watched) else { return Ok(()) };
            self.watched += 1;
            if !self.clauses.watches(literal ^ 1).is_empty() {
                self.visit_watches(literal ^ 1)?;
            }
        }
    }

    fn visit_watches(&mut self, falsified: Literal) -> Result<(), ClauseId> {
        let mut watches = std::mem::take(self.clauses.watches(falsified));
        let (mut read, mut write, mut result) = (0, 0, Ok(()));
        while let Some(&watch) = watches.get(read) {
            watches[write] = watch;
            (read, write) = (read + 1, write + 1);
            if self.values[watch.blocker as usize] == TRUE {
                continue;
            }
            let literals = self.clauses.literals_mut(watch.clause);
            let other = literals[0] ^ literals[1] ^ falsified;
            if self.values[other as usize] == TRUE {
                watches[write - 1].blocker = other;
                continue;
            }
            match literals[2..].iter_mut().find(|literal| self.values[**literal as usize] != FALSE)
            {
                Some(&mut literal) if self.values[literal as usize] == TRUE => {
                    watches[write - 1].blocker = literal;
                }
                Some(slot) => {
                    let literal = std::mem::replace(slot, falsified);
                    (literals[0], literals[1]) = (other, literal);
                    self.clauses.add_watch(literal, Watch { blocker: other, ..watch });
                    write -= 1;
                }
                None if self.values[other as usize] == OPEN => {
                    self.assign(other, Reason::Clause(watch.clause));
                }
                None => {
                    result = Err(watch.clause);
                    break;
                }
            }
        }
        watches.drain(write..read);
        *self.clauses.watches(falsified) = watches;
        result
    }

    /// Undoes every level above `level`.
    pub(super) fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.decisions.get(level) else { return };
        let (values, group_sums) = (&mut self.values[..], &mut self.group_sums[..]);
        for &literal in &self.trail[start..] {
            values[2 * variable(literal)..][..2].fill(OPEN);
            let Variable { packed_sum, groups } = self.variables[variable(literal)];
            let restored = packed_sum * PackedSum::from(is_elimination(literal));
            groups.iter().for_each(|&group| group_sums[usize::from(group)] += restored);
        }
        self.trail.truncate(start);
        self.decisions.truncate(level);
        (self.watched, self.next_forced, self.end_forced) = (start, 0, 0);
    }

    pub(super) fn reduce_clause_database(&mut self, conflict_index: u32) {
        let moved = self.clauses.reduce_database(conflict_index, |clause, literals| {
            let implies = |&literal: &Literal| {
                self.values[literal as usize] == TRUE
                    && self.implications[variable(literal)].reason == Reason::Clause(clause)
            };
            literals[..2].iter().copied().find(implies).map(variable)
        });
        for (variable, clause) in moved {
            self.implications[variable].reason = Reason::Clause(clause);
        }
    }
}
