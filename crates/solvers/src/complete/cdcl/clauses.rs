//! Literals, and the store of groups and learnt clauses.

/// Variable `v` is placed (`2v`) or eliminated (`2v + 1`).
pub(super) type Literal = u32;

#[inline]
pub(super) fn variable(literal: Literal) -> usize {
    literal as usize / 2
}

#[inline]
pub(super) fn is_elimination(literal: Literal) -> bool {
    literal & 1 == 1
}

/// The index of a clause's length word in the store.
pub(super) type ClauseId = u32;

/// A clause to visit when a literal becomes false, unless `blocker` is true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    pub(super) clause: ClauseId,
    pub(super) blocker: Literal,
}

/// Words before a learnt clause's length.
const HEADER_WORDS: usize = 2;
/// Added to a clause's age in conflicts, so that recently used clauses are ranked by their levels
/// alone.
const AGE_OFFSET: u64 = 200;

/// All clauses in one array, the groups first. A learnt clause watches its first two literals.
///
/// ```text
/// group:   length | literals
/// learnt:  levels | conflict of last use | length | literals
/// ```
///
/// `levels` is the number of decision levels that the clause spanned (its LBD), or 0 if it is
/// permanent.
#[derive(Clone, Debug)]
pub(super) struct Clauses {
    words: Vec<u32>,
    first_learnt: usize,
    pub(super) groups: Vec<ClauseId>,
    /// Each literal's index in `lists`, or 0 until it is first watched. On a large board most never
    /// are, and an empty list for each would dominate initialisation.
    list_indices: Vec<u32>,
    lists: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(super) fn new(cover: &crate::complete::exact_cover::Cover) -> Self {
        let mut words = Vec::with_capacity(4 * cover.variables().len() + cover.group_count());
        let mut groups = Vec::with_capacity(cover.group_count());
        for group in cover.groups() {
            groups.push(words.len() as ClauseId);
            words.push(group.len() as u32);
            words.extend(group.iter().map(|&variable| 2 * variable));
        }
        let list_indices = vec![0; 2 * cover.variables().len()];
        Self { first_learnt: words.len(), words, groups, list_indices, lists: vec![Vec::new()] }
    }

    #[inline]
    pub(super) fn watches(&mut self, literal: Literal) -> &mut Vec<Watch> {
        &mut self.lists[self.list_indices[literal as usize] as usize]
    }

    #[inline]
    pub(super) fn add_watch(&mut self, literal: Literal, watch: Watch) {
        if self.list_indices[literal as usize] == 0 {
            self.list_indices[literal as usize] = self.lists.len() as u32;
            self.lists.push(Vec::new());
        }
        self.watches(literal).push(watch);
    }

    #[inline]
    pub(super) fn literals(&self, clause: ClauseId) -> &[Literal] {
        &self.words[clause as usize + 1..][..self.words[clause as usize] as usize]
    }

    #[inline]
    pub(super) fn literals_mut(&mut self, clause: ClauseId) -> &mut [Literal] {
        let length = self.words[clause as usize] as usize;
        &mut self.words[clause as usize + 1..][..length]
    }

    pub(super) fn learnt_words(&self) -> usize {
        self.words.len() - self.first_learnt
    }

    /// Adds a clause of two or more literals.
    pub(super) fn add_clause(
        &mut self,
        literals: &[Literal],
        levels: u32,
        conflict_index: u32,
    ) -> ClauseId {
        let clause = (self.words.len() + HEADER_WORDS) as ClauseId;
        self.words.extend([levels, conflict_index, literals.len() as u32]);
        self.words.extend_from_slice(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.add_watch(watched, Watch { clause, blocker });
        }
        clause
    }

    /// Records that `clause` was used in conflict `conflict_index`.
    #[inline]
    pub(super) fn record_use(&mut self, clause: ClauseId, conflict_index: u32) {
        if clause as usize >= self.first_learnt {
            self.words[clause as usize - 1] = conflict_index;
        }
    }

    /// Deletes the less useful half of the learnt clauses. `reason_of` returns the variable, if
    /// any, of which a clause is the reason. Such a clause is kept, and returned with its new id.
    pub(super) fn reduce_database(
        &mut self,
        conflict_index: u32,
        reason_of: impl Fn(ClauseId, &[Literal]) -> Option<usize>,
    ) -> Vec<(usize, ClauseId)> {
        let old = self.words.split_off(self.first_learnt);
        self.lists.iter_mut().for_each(Vec::clear);
        let mut learnt = Vec::new();
        let mut start = 0;
        while let [levels, used, length, ..] = old[start..] {
            let literals = &old[start + HEADER_WORDS + 1..][..length as usize];
            let age = u64::from(conflict_index.wrapping_sub(used));
            let cost = (age + AGE_OFFSET) * u64::from(levels.min(100)).pow(4);
            learnt.push((
                cost,
                (self.first_learnt + start + HEADER_WORDS) as ClauseId,
                levels,
                used,
                literals,
            ));
            start += HEADER_WORDS + 1 + literals.len();
        }
        // The best clauses come first in each watch list, and so give the reasons.
        learnt.sort_unstable_by_key(|&(cost, clause, ..)| (cost, clause));
        let mut moved = Vec::new();
        for (rank, &(_, clause, levels, used, literals)) in learnt.iter().enumerate() {
            let implied = reason_of(clause, literals);
            if rank < learnt.len() / 2 || levels == 0 || implied.is_some() {
                let clause = self.add_clause(literals, levels, used);
                moved.extend(implied.map(|variable| (variable, clause)));
            }
        }
        moved
    }
}
