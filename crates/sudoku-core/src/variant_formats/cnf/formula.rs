//! The clauses of the three primitives: all-different, a relation of two cells, and an automaton.

use crate::{Cell, Shape};

pub(super) const MAX_SIZE: usize = 1 << 25;

/// One literal for each value of an unknown, of which exactly one is true. For a cell, the literal
/// at index `i` is the digit `i + 1`.
pub(super) type Unknown = Vec<i32>;

/// Appends the successors of a state, given the index of an unknown and its value from 1.
pub(super) type Step<'a> = &'a dyn Fn(usize, i64, i64, &mut Vec<i64>);

pub(super) struct Formula {
    shape: Shape,
    variable_count: i32,
    literals: Vec<i32>,
    /// The literal under which new clauses hold, inside an `Or`.
    guard: Option<i32>,
    /// The size of the work that produced no literals.
    overhead: usize,
}

/// A transition between two layers, with the states as indices into their layers.
#[derive(Clone, Copy)]
struct Edge {
    source: u32,
    value: u8,
    target: u32,
}

impl Formula {
    pub(super) fn new(shape: Shape) -> Self {
        let variable_count = shape.side().pow(3) as i32;
        Self { shape, variable_count, literals: Vec::new(), guard: None, overhead: 0 }
    }

    pub(super) fn finish(self) -> (usize, Vec<i32>) {
        (self.variable_count as usize, self.literals)
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.literals.len().max(self.overhead) > MAX_SIZE
    }

    pub(super) fn charge(&mut self, size: usize) {
        self.overhead = self.overhead.saturating_add(size);
    }

    pub(super) fn add_variable(&mut self) -> i32 {
        self.variable_count += 1;
        self.variable_count
    }

    /// The literal that says `cell` holds `digit`.
    pub(super) fn literal(&self, cell: Cell, digit: u8) -> i32 {
        (self.shape.index(cell) * self.shape.side()) as i32 + i32::from(digit)
    }

    pub(super) fn digits(&self) -> std::ops::RangeInclusive<u8> {
        1..=self.shape.side() as u8
    }

    pub(super) fn to_unknowns(&self, cells: &[Cell]) -> Vec<Unknown> {
        cells.iter().map(|&cell| self.digits().map(|d| self.literal(cell, d)).collect()).collect()
    }

    /// Makes the clauses that `encode` adds hold only if `guard` is true.
    pub(super) fn with_guard(&mut self, guard: i32, encode: impl FnOnce(&mut Self)) {
        let outer = self.guard.replace(guard);
        encode(self);
        self.guard = outer;
    }

    pub(super) fn add_clause(&mut self, literals: &[i32]) {
        if self.is_too_large() {
            return;
        }
        self.literals.extend(self.guard.map(|guard| -guard));
        self.literals.extend(literals);
        if literals.is_empty() && self.guard.is_none() {
            // Not every solver reads an empty clause.
            self.literals.extend([1, 0, -1]);
        }
        self.literals.push(0);
    }

    /// Adds that `premise` implies one of `conclusions`.
    fn add_implication(&mut self, premise: i32, conclusions: impl Iterator<Item = i32>) {
        let mut clause: Vec<_> = conclusions.chain([-premise]).collect();
        clause.sort_unstable();
        clause.dedup();
        self.add_clause(&clause);
    }

    fn add_at_most_one(&mut self, literals: &[i32]) {
        for (index, first) in literals.iter().enumerate() {
            literals[index + 1..].iter().for_each(|second| self.add_clause(&[-first, -second]));
        }
    }

    /// Adds that `cell` holds exactly one digit, which is in `mask`.
    pub(super) fn add_cell(&mut self, cell: Cell, mask: u16) {
        self.add_restriction(cell, &|digit| mask >> (digit - 1) & 1 == 1);
        self.add_at_most_one(&self.to_unknowns(&[cell])[0]);
    }

    pub(super) fn add_restriction(&mut self, cell: Cell, allows: &dyn Fn(u8) -> bool) {
        let allowed = self.digits().filter(|&digit| allows(digit));
        self.add_clause(&allowed.map(|digit| self.literal(cell, digit)).collect::<Vec<_>>());
        for digit in self.digits().filter(|&digit| !allows(digit)) {
            self.add_clause(&[-self.literal(cell, digit)]);
        }
    }

    pub(super) fn add_all_different(&mut self, cells: &[Cell]) {
        for digit in self.digits() {
            let literals: Vec<_> = cells.iter().map(|&cell| self.literal(cell, digit)).collect();
            self.add_at_most_one(&literals);
            if cells.len() == self.shape.side() {
                self.add_clause(&literals);
            }
        }
    }

    /// Adds the support clauses of a relation: each digit of either cell implies one that `allows`
    /// accepts in the other.
    pub(super) fn add_relation(
        &mut self,
        [first, second]: [Cell; 2],
        allows: &dyn Fn(u8, u8) -> bool,
    ) {
        for (from, to, is_reversed) in [(first, second, false), (second, first, true)] {
            for digit in self.digits().filter(|_| !self.is_too_large()).collect::<Vec<_>>() {
                let is_support =
                    |&d: &u8| if is_reversed { allows(d, digit) } else { allows(digit, d) };
                let base = self.literal(to, 0);
                let supports = self.digits().filter(is_support).map(|d| base + i32::from(d));
                self.add_implication(self.literal(from, digit), supports);
            }
        }
    }

    /// Adds that a nondeterministic automaton accepts the values of `unknowns`.
    ///
    /// The automaton is unrolled into one layer of states for each prefix of `unknowns`. Each state
    /// on an accepting run gets a variable, which says that the chosen run passes through it.
    pub(super) fn add_automaton(
        &mut self,
        unknowns: &[Unknown],
        start_states: Vec<i64>,
        step: Step<'_>,
        is_accepting: &dyn Fn(i64) -> bool,
    ) {
        let (mut states, mut layers) = (start_states, Vec::new());
        for (index, unknown) in unknowns.iter().enumerate() {
            let Some((edges, next_states)) = self.expand_layer(&states, index, unknown.len(), step)
            else {
                return;
            };
            layers.push((states.len(), edges));
            states = next_states;
        }
        // The variables of the states of the later layer, with 0 for a state on no accepting run.
        let mut targets: Vec<_> =
            states.iter().map(|&s| if is_accepting(s) { self.add_variable() } else { 0 }).collect();
        for (unknown, (state_count, mut edges)) in unknowns.iter().zip(layers).rev() {
            edges.retain(|edge| targets[edge.target as usize] != 0);
            let mut sources = vec![0; state_count];
            for outgoing in edges.chunk_by(|a, b| a.source == b.source) {
                sources[outgoing[0].source as usize] = self.add_variable();
            }
            self.add_layer_clauses(unknown, &sources, &targets, edges);
            targets = sources;
        }
        targets.retain(|&variable| variable != 0);
        self.add_clause(&targets);
    }

    /// The edges out of `states`, sorted by source and value, and the states that they reach.
    fn expand_layer(
        &mut self,
        states: &[i64],
        index: usize,
        value_count: usize,
        step: Step<'_>,
    ) -> Option<(Vec<Edge>, Vec<i64>)> {
        let (mut edges, mut targets) = (Vec::new(), Vec::new());
        for (source, &state) in (0..).zip(states) {
            for value in 1..=value_count as u8 {
                step(index, state, value.into(), &mut targets);
                // An edge costs about as much time and memory as several literals.
                self.charge(1 + 4 * (targets.len() - edges.len()));
                edges.resize(targets.len(), Edge { source, value, target: 0 });
            }
            if self.is_too_large() {
                return None;
            }
        }
        let mut next_states = targets.clone();
        next_states.sort_unstable();
        next_states.dedup();
        for (edge, target) in edges.iter_mut().zip(targets) {
            edge.target = next_states.partition_point(|&state| state < target) as u32;
        }
        Some((edges, next_states))
    }

    /// Only the first kind of clause is needed. The others make unit propagation stronger.
    fn add_layer_clauses(
        &mut self,
        unknown: &Unknown,
        sources: &[i32],
        targets: &[i32],
        mut edges: Vec<Edge>,
    ) {
        let source_of = |edge: &Edge| sources[edge.source as usize];
        let target_of = |edge: &Edge| targets[edge.target as usize];
        for outgoing in edges.chunk_by(|a, b| a.source == b.source) {
            let source = source_of(&outgoing[0]);
            for (value, &literal) in (1..).zip(unknown) {
                let reached = outgoing.iter().filter(|edge| edge.value == value).map(target_of);
                self.add_implication(source, reached.chain([-literal]));
            }
            self.add_implication(source, outgoing.iter().map(target_of));
        }
        for (value, &literal) in (1..).zip(unknown) {
            let readers = edges.iter().filter(|edge| edge.value == value);
            self.add_implication(literal, readers.clone().map(source_of));
            self.add_implication(literal, readers.map(target_of));
        }
        edges.sort_by_key(|edge| edge.target);
        for incoming in edges.chunk_by(|a, b| a.target == b.target) {
            self.add_implication(target_of(&incoming[0]), incoming.iter().map(source_of));
        }
    }
}
