use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Distinct states in insertion order. They are contiguous, so a slice of them goes to
/// a policy without a copy, and the hash affects no result.
#[derive(Clone, Debug)]
pub(crate) struct StateSet<S> {
    states: Vec<S>,
    indices: HashTable<u32>,
}

fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}

impl<S> StateSet<S> {
    pub(crate) const fn new() -> Self {
        Self { states: Vec::new(), indices: HashTable::new() }
    }

    pub(crate) fn as_slice(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }
}

impl<S: Eq + Hash> StateSet<S> {
    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        let index = self.indices.find(hash(state), |&index| self.states[index as usize] == *state);
        index.map(|&index| index as usize)
    }

    /// The state's index, and whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, state: S) -> (usize, bool) {
        let states = &self.states;
        let is_equal = |&index: &u32| states[index as usize] == state;
        match self.indices.entry(hash(&state), is_equal, |&index| hash(&states[index as usize])) {
            Entry::Occupied(entry) => (*entry.get() as usize, false),
            Entry::Vacant(entry) => {
                let index = states.len();
                entry.insert(u32::try_from(index).expect("the state count is below 2^32"));
                self.states.push(state);
                (index, true)
            }
        }
    }

    /// Removes the oldest `evicted_count` states, and reserves capacity for `additional` states.
    pub(crate) fn evict_and_reserve(&mut self, evicted_count: usize, additional: usize) {
        self.states.drain(..evicted_count);
        let capacity = self.states.len() + additional;
        if evicted_count == 0 && capacity <= self.indices.capacity() {
            return;
        }
        // Left to grow by itself, the table would visit the states in hash order and miss the
        // cache on each.
        let states = &self.states;
        let rehash = |&index: &u32| hash(&states[index as usize]);
        self.indices.clear();
        self.indices.reserve(capacity, rehash);
        for index in 0..states.len() as u32 {
            self.indices.insert_unique(rehash(&index), index, rehash);
        }
    }
}
