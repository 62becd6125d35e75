//! The search loop: decide, propagate, learn, restart and reduce the clause database.

use experiment_kit::{Meter, Stop};
use sudoku_core::Candidates;

use super::analysis::Analysis;
use super::assignment::{Assignment, OPEN, Reason, TRUE, unpack_activity, unpack_size};
use super::clauses::{ClauseId, Literal, variable};
use crate::complete::exact_cover::Cover;
use crate::interface::resumable::{Resumable, SliceEnd};

/// The activity increment grows from this to 64 times this, and then all activities are rescaled.
/// So older conflicts weigh less, and a group's sum fits in 32 bits.
const INITIAL_BUMP: u32 = 1 << 10;
const BUMP_SHIFT: u32 = 6;
/// The bump grows by one part in this many with each conflict.
const BUMP_GROWTH_DIVISOR: u32 = 100;
/// Conflicts between restarts, as a multiple of Luby's sequence.
const RESTART_UNIT: u64 = 500;
/// Conflicts until the first database reduction, and the growth of each later interval.
const FIRST_REDUCTION: u64 = 2000;
const REDUCTION_INTERVAL_GROWTH: u64 = 200;
/// The database is also reduced when it exceeds this many words.
const MAX_LEARNT_WORDS: usize = 4 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Engine {
    cover: Cover,
    state: Assignment,
    analysis: Analysis,
    /// What a group's activity is multiplied by, for each size.
    scale: [f32; 256],
    bump: u32,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    reduction_count: u64,
    next_reduction: u64,
    /// The levels up to this one have a solution beneath them, and are left only when exhausted.
    committed_level: usize,
    has_solved: bool,
    exhausted: bool,
}

impl Engine {
    /// Singles must have been propagated on the board.
    pub(super) fn new(board: &Candidates, meter: &mut Meter) -> Result<Self, Stop> {
        let cover = Cover::new(board, meter)?;
        Ok(Self {
            state: Assignment::new(&cover, meter)?,
            analysis: Analysis::new(cover.variables().len(), cover.group_count()),
            cover,
            scale: std::array::from_fn(|n| if n < 2 { 0.0 } else { 1.0 / n.pow(3) as f32 }),
            bump: INITIAL_BUMP,
            conflicts: 0,
            restarts: 1,
            next_restart: RESTART_UNIT,
            reduction_count: 0,
            next_reduction: FIRST_REDUCTION,
            committed_level: 0,
            has_solved: false,
            exhausted: false,
        })
    }

    /// The most active open variable of the best group, or `None` if every group is assigned.
    fn select_literal(&self) -> Option<Literal> {
        let (mut best, mut best_score) = (None, 0.0);
        for (group, &packed_sum) in self.state.group_sums.iter().enumerate() {
            let score = unpack_activity(packed_sum) as f32 * self.scale[unpack_size(packed_sum)];
            if score > best_score {
                (best, best_score) = (Some(group), score);
            }
        }
        let members = self.state.clauses.literals(self.state.clauses.groups[best?]).iter().copied();
        let open = members.filter(|&literal| self.state.values[literal as usize] == OPEN);
        open.max_by_key(|&literal| self.state.activity(variable(literal)))
    }

    fn learn_clause(&mut self, conflict: ClauseId) {
        self.conflicts += 1;
        self.analysis.learn_clause(&mut self.state, conflict, self.bump, self.conflicts as u32);
        self.assert_clause(false);
        self.bump += self.bump / BUMP_GROWTH_DIVISOR;
        if self.bump >= INITIAL_BUMP << BUMP_SHIFT {
            self.bump >>= BUMP_SHIFT;
            self.state.rescale_activities(BUMP_SHIFT, 1);
        }
    }

    /// Stores the analysis's clause, and jumps back to where it forces its first literal.
    fn assert_clause(&mut self, permanent: bool) {
        let (state, clause) = (&mut self.state, &mut self.analysis.clause);
        let level = |literal: Literal| state.implications[variable(literal)].level;
        clause[1..].sort_unstable_by_key(|&literal| (!level(literal), literal));
        let levels = clause.chunk_by(|&a, &b| level(a) == level(b)).count() as u32;
        let target = clause.get(1).map_or(0, |&literal| level(literal) as usize);
        state.backtrack(target.max(self.committed_level));
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => Reason::Clause(state.clauses.add_clause(
                clause,
                if permanent { 0 } else { levels },
                self.conflicts as u32,
            )),
        };
        state.assign(clause[0], reason);
    }

    /// Replaces the last decision by its negation, permanently.
    fn flip_decision(&mut self) {
        let Some(&position) = self.state.decisions.last() else {
            self.exhausted = true;
            return;
        };
        let decision = self.state.trail[position];
        self.committed_level = self.state.level() - 1;
        self.state.backtrack(self.committed_level);
        self.state.assign(decision ^ 1, Reason::Decision);
    }

    /// A clause blocks the first solution, so that a proof of uniqueness can still restart. Later
    /// solutions are blocked by flipping a decision, which takes no memory.
    fn block_solution(&mut self) {
        if std::mem::replace(&mut self.has_solved, true) || self.state.level() == 0 {
            return self.flip_decision();
        }
        let decisions = self.state.decisions.iter().rev();
        self.analysis.clause = decisions.map(|&position| self.state.trail[position] ^ 1).collect();
        self.assert_clause(true);
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.next_restart = self.conflicts + compute_luby_term(self.restarts) * RESTART_UNIT;
        self.state.backtrack(self.committed_level);
    }

    fn reduce_clauses(&mut self) {
        self.reduction_count += 1;
        self.next_reduction =
            self.conflicts + FIRST_REDUCTION + self.reduction_count * REDUCTION_INTERVAL_GROWTH;
        self.state.reduce_clause_database(self.conflicts as u32);
    }
}

impl Resumable for Engine {
    fn advance(&mut self, steps: u64, meter: &mut Meter) -> Result<SliceEnd, Stop> {
        for _ in 0..steps {
            if self.exhausted {
                break;
            }
            meter.spend(1)?;
            if let Err(conflict) = self.state.propagate() {
                if self.state.level() == self.committed_level {
                    self.flip_decision()
                } else {
                    self.learn_clause(conflict)
                }
                continue;
            }
            if self.conflicts >= self.next_restart {
                self.restart();
            }
            if self.conflicts >= self.next_reduction
                || self.state.clauses.learnt_words() > MAX_LEARNT_WORDS
            {
                self.reduce_clauses();
            }
            let Some(literal) = self.select_literal() else {
                let solution =
                    self.cover.decode(|variable| self.state.values[2 * variable] == TRUE);
                self.block_solution();
                return Ok(SliceEnd::Solution(solution));
            };
            self.state.decide(literal);
        }
        Ok(if self.exhausted { SliceEnd::Exhausted } else { SliceEnd::Paused })
    }
}

/// Term `index`, from 1, of Luby's sequence 1, 1, 2, 1, 1, 2, 4, ….
fn compute_luby_term(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use experiment_kit::Budget;
    use sudoku_core::{Grid, Shape};

    use super::*;
    use crate::{Counter, Search, Strength, oracle, propagate};

    /// Enumerates the solutions, with a restart, a reduction and a rescale after every slice.
    fn enumerate_with_restarts(mut board: Candidates) -> (Vec<Grid>, u64) {
        let (mut found, meter) = (Vec::new(), &mut Budget::unlimited().start());
        if propagate(&mut board, Strength::Singles).is_err() {
            return (found, 0);
        }
        let mut engine = Engine::new(&board, meter).unwrap();
        for steps in 5.. {
            match engine.advance(steps, meter).unwrap() {
                SliceEnd::Solution(solution) => found.push(solution),
                SliceEnd::Exhausted => break,
                SliceEnd::Paused => {
                    (engine.next_restart, engine.bump) = (0, INITIAL_BUMP << BUMP_SHIFT)
                }
            }
            engine.next_reduction = 0;
        }
        (found, engine.conflicts)
    }

    #[test]
    fn restarts_and_reductions_preserve_solution_set() {
        let (shape, mut conflicts) = (Shape::new(4, 4).unwrap(), 0);
        let count = |puzzle: &Grid| Search.count(puzzle, 100, &Budget::unlimited()).unwrap();
        for seed in 0..6 {
            let sparse = oracle::generate_puzzle(shape, 0.1, seed);
            let mut puzzle = crate::solve(&sparse).solution().unwrap();
            for cell in (0..256).map(|index| shape.cell(index * 101 % 256)) {
                let digit = puzzle.get(cell);
                puzzle.set(cell, None).unwrap();
                if count(&puzzle) == 100 {
                    puzzle.set(cell, digit).unwrap();
                }
            }
            let (mut found, conflict_count) = enumerate_with_restarts((&puzzle).into());
            assert!(found.iter().all(|grid| puzzle.check_solution(grid).is_ok()));
            assert_eq!(found.len() as u64, count(&puzzle));
            found.sort();
            assert!(found.is_sorted_by(|a, b| a < b));
            conflicts += conflict_count;
        }
        assert!(conflicts > 1000, "only {conflicts} conflicts");
    }

    #[test]
    fn luby_terms_match_published_sequence() {
        let terms: Vec<u64> = (1..=15).map(compute_luby_term).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
