//! Régin's all-different filter, on bit sets.

use crate::propagation::bit_set::BitSet;

/// Scratch space for filtering one unit, which has as many digits as cells.
#[derive(Clone, Debug)]
pub(super) struct Matcher<W> {
    sets: Vec<W>,
    /// The cell that each matched digit is given to.
    owners: Vec<u8>,
    matched: W,
}

impl<W: BitSet> Matcher<W> {
    pub(super) fn new() -> Self {
        Self { sets: Vec::new(), owners: Vec::new(), matched: W::EMPTY }
    }

    /// What the last [`filter`](Self::filter) left in the cell at `index`.
    pub(super) fn candidates(&self, index: usize) -> W {
        self.sets[index]
    }

    /// Keeps the candidates that lie in a perfect matching of cells to digits, and says whether
    /// any other was removed. `None` if there is no such matching.
    pub(super) fn filter(&mut self, sets: impl Iterator<Item = W>) -> Option<bool> {
        self.sets.clear();
        self.sets.extend(sets);
        self.owners.resize(self.sets.len(), 0);
        self.matched = W::EMPTY;
        for cell in 0..self.sets.len() {
            self.augment(cell, &mut { W::EMPTY }).then_some(())?;
        }
        // Each digit has an edge to the other candidates of its owner. A cell can change its digit
        // only along a cycle, so it keeps the digits of one strongly connected component.
        let (mut remaining, mut changed) = (self.matched, false);
        while !remaining.is_empty() {
            let component = self.find_component(remaining.first(), remaining);
            for digit in component.members() {
                let set = &mut self.sets[usize::from(self.owners[digit])];
                changed |= *set & component != *set;
                *set &= component;
            }
            remaining &= !component;
        }
        Some(changed)
    }

    fn successors(&self, digit: usize) -> W {
        self.sets[usize::from(self.owners[digit])]
    }

    /// Matches `cell` to a digit, along an augmenting path if necessary.
    fn augment(&mut self, cell: usize, tried: &mut W) -> bool {
        let free = self.sets[cell] & !self.matched;
        let digit = if free.is_empty() {
            let untried = self.sets[cell] & !*tried;
            *tried |= untried;
            untried.members().find(|&digit| self.augment(self.owners[digit].into(), tried))
        } else {
            self.matched |= W::bit(free.first());
            Some(free.first())
        };
        digit.inspect(|&digit| self.owners[digit] = cell as u8).is_some()
    }

    /// The digits of `within` that `root` reaches and that reach it back.
    fn find_component(&self, root: usize, within: W) -> W {
        let (mut reached, mut expanded) = (W::bit(root), W::EMPTY);
        while reached != expanded && reached != within {
            let digit = (reached & !expanded).first();
            expanded |= W::bit(digit);
            reached |= self.successors(digit) & within;
        }
        let mut component = W::bit(root);
        loop {
            let before = component;
            for digit in (reached & !component).members() {
                if !(self.successors(digit) & component).is_empty() {
                    component |= W::bit(digit);
                }
            }
            if component == before {
                return component;
            }
        }
    }
}
