//! The oracles of chains, almost locked sets and trials.

use std::collections::BTreeSet;

use solvers::human::{Candidate, Technique};
use sudoku_core::{Cell, DigitSet};

use super::{CandidateSet, Node, Oracle, list_combinations};

impl Oracle<'_> {
    /// What chains of at most `max_link_count` strong links remove.
    pub(crate) fn find_chains(&self, technique: Technique, max_link_count: usize) -> CandidateSet {
        use Technique::*;
        let mut nodes: Vec<Node> = self.all.iter().map(|&c| vec![c]).collect();
        let requirements = self.requirements();
        if matches!(technique, GroupedXChain | GroupedAic) {
            for options in requirements
                .iter()
                .filter(|options| options.len() > 1 && options[0].digit == options[1].digit)
            {
                let part = |c: &Candidate, key: fn(Cell) -> usize| {
                    let key = |o: &Candidate| (self.shape.box_of(o.cell), key(o.cell));
                    self.all
                        .iter()
                        .copied()
                        .filter(|o| o.digit == c.digit && key(o) == key(c))
                        .collect::<Node>()
                };
                nodes.extend(
                    options.iter().flat_map(|c| [part(c, Cell::row), part(c, Cell::column)]),
                );
            }
            nodes.sort();
            nodes.dedup();
        }
        let mut strong = vec![Vec::new(); nodes.len()];
        for options in requirements.iter().filter(|options| options.len() > 1) {
            let in_cell = options[0].cell == options[1].cell;
            if if in_cell {
                matches!(technique, XChain | GroupedXChain)
            } else {
                technique == XyChain
            } {
                continue;
            }
            let is_part = |&n: &usize| {
                nodes[n].len() < options.len() && nodes[n].iter().all(|c| options.contains(c))
            };
            for pair in list_combinations(&Vec::from_iter((0..nodes.len()).filter(is_part)), 2) {
                if options.iter().all(|c| pair.iter().any(|&n| nodes[n].contains(c))) {
                    strong[pair[0]].push(pair[1]);
                    strong[pair[1]].push(pair[0]);
                }
            }
        }
        let excludes = |n: usize, c: Candidate| {
            nodes[n].iter().all(|&m| {
                (matches!(technique, Aic | GroupedAic) || m.digit == c.digit) && self.conflict(m, c)
            })
        };
        let weak: Vec<Vec<usize>> = (0..nodes.len())
            .map(|a| {
                (0..nodes.len()).filter(|&b| nodes[b].iter().all(|&c| excludes(a, c))).collect()
            })
            .collect();
        let mut found = CandidateSet::new();
        for start in 0..nodes.len() {
            let mut ends = BTreeSet::from_iter(strong[start].iter().copied());
            for _ in 1..max_link_count {
                let further: Vec<usize> = ends
                    .iter()
                    .flat_map(|&e| &weak[e])
                    .flat_map(|&w| &strong[w])
                    .copied()
                    .collect();
                if further.into_iter().filter(|&end| ends.insert(end)).count() == 0 {
                    break;
                }
            }
            found.extend(self.filter_candidates(|c| {
                excludes(start, c) && ends.iter().any(|&end| excludes(end, c))
            }));
        }
        found
    }

    pub(super) fn find_almost_locked_sets(
        &self,
        first_sizes: &[usize],
        second_sizes: &[usize],
    ) -> CandidateSet {
        let sets = |sizes: &[usize]| -> BTreeSet<(Vec<Cell>, u128)> {
            let of_unit = |unit| {
                sizes.iter().flat_map(move |&size| list_combinations(&self.empty(unit), size))
            };
            let sets =
                self.shape.units().flat_map(of_unit).map(|cells| (self.union(&cells), cells));
            let sets = sets.filter(|(digits, cells)| digits.len() == cells.len() + 1);
            let sets =
                sets.filter(|(_, cells)| cells.iter().all(|&cell| self.digits(cell).len() > 1));
            sets.map(|(digits, cells)| (cells, digits.bits())).collect()
        };
        let holders = |cells: &[Cell], digit| -> Vec<Cell> {
            cells.iter().copied().filter(|&cell| self.digits(cell).contains(digit)).collect()
        };
        let (mut found, seconds) = (CandidateSet::new(), sets(second_sizes));
        for (a, left) in &sets(first_sizes) {
            for (b, right) in &seconds {
                let shared = DigitSet::from_bits(left & right);
                let has = |cell: &&Cell, digit| self.digits(**cell).contains(digit);
                let restricted: DigitSet = shared
                    .iter()
                    .filter(|&x| {
                        a.iter().filter(|p| has(p, x)).all(|&p| {
                            b.iter().filter(|q| has(q, x)).all(|&q| self.shape.sees(p, q))
                        })
                    })
                    .collect();
                let both = |z| self.find_common_peers(z, &[holders(a, z), holders(b, z)].concat());
                match restricted.len() {
                    0 => {}
                    1 => found.extend((shared - restricted).iter().flat_map(both)),
                    _ => {
                        found.extend(restricted.iter().flat_map(both));
                        for set in [a, b] {
                            found.extend(
                                (self.union(set) - restricted)
                                    .iter()
                                    .flat_map(|z| self.find_common_peers(z, &holders(set, z))),
                            );
                        }
                    }
                }
            }
        }
        found
    }

    /// Whether assuming `start` exhausts a requirement.
    pub(super) fn leads_to_contradiction(
        &self,
        start: Candidate,
        technique: Technique,
        requirements: &[Node],
    ) -> bool {
        let number = |c: Candidate| self.shape.index(c.cell) * self.shape.side() + c.digit.index();
        let mut state = vec![None; self.shape.cell_count() * self.shape.side()];
        let cells = self.all.chunk_by(|a, b| a.cell == b.cell).count();
        let mut next = Some(start);
        while let Some(placed) = next.take() {
            state[number(placed)] = Some(true);
            for conflicting in self.all.iter().filter(|&&c| self.conflict(c, placed)) {
                state[number(*conflicting)] = Some(false);
            }
            for (at, options) in requirements.iter().enumerate() {
                let one_digit = at >= cells && options.iter().all(|c| c.digit == start.digit);
                let mut left = options.iter().filter(|&&c| state[number(c)] != Some(false));
                match (left.next(), left.next()) {
                    _ if technique == Technique::Nishio && !one_digit => {}
                    (None, _) => return true,
                    (Some(&only), None)
                        if state[number(only)].is_none()
                            && options.len() > 1
                            && (technique != Technique::ForcingChain || options.len() == 2) =>
                    {
                        next = Some(only)
                    }
                    _ => {}
                }
            }
        }
        false
    }
}
