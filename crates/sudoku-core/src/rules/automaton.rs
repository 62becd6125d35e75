use std::sync::Arc;

/// A nondeterministic finite automaton over digits. Clones share their storage.
///
/// States are numbered from 0. A set of symbols is a bit mask: bit `d - 1` is the digit `d`, and
/// [`SEPARATOR`](Self::SEPARATOR) is the symbol between two segments.
///
/// ```
/// use sudoku_core::{Automaton, Transition};
///
/// // The state is the parity of the sum so far.
/// let (odd, even) = (0b1_0101_0101, 0b0_1010_1010);
/// let transitions = [(0, even, 0), (0, odd, 1), (1, even, 1), (1, odd, 0)]
///     .map(|(source, symbols, target)| Transition { source, symbols, target });
/// let even_sum = Automaton::new(&[0], &[0], transitions.to_vec());
/// assert!(even_sum.accepts([3, 4, 5].map(|digit| 1 << (digit - 1))));
/// assert!(!even_sum.accepts([3, 4].map(|digit| 1 << (digit - 1))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton(Arc<Tables>);

#[derive(Debug, PartialEq, Eq)]
struct Tables {
    start_states: Vec<u16>,
    accepting_states: Vec<u16>,
    transitions: Vec<Transition>,
    state_count: usize,
}

/// An edge of an [`Automaton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transition {
    /// The state before the symbol.
    pub source: u16,
    /// The symbols that take this edge, as a bit mask.
    pub symbols: u32,
    /// The state after the symbol.
    pub target: u16,
}

impl Automaton {
    /// The bit of the symbol that is read between two segments.
    pub const SEPARATOR: u32 = 1 << 16;

    /// The automaton with these states and edges, each in any order.
    #[must_use]
    pub fn new(
        start_states: &[u16],
        accepting_states: &[u16],
        mut transitions: Vec<Transition>,
    ) -> Self {
        transitions.retain(|transition| transition.symbols != 0);
        transitions.sort_by_key(|edge| u32::from(edge.source) << 16 | u32::from(edge.target));
        transitions.dedup_by(|next, kept| {
            let is_parallel = (next.source, next.target) == (kept.source, kept.target);
            kept.symbols |= if is_parallel { next.symbols } else { 0 };
            is_parallel
        });
        let [start_states, accepting_states] = [start_states, accepting_states].map(|states| {
            let mut states = states.to_vec();
            states.sort_unstable();
            states.dedup();
            states
        });
        let endpoints = transitions.iter().map(|edge| edge.source.max(edge.target));
        let states = endpoints.chain(start_states.iter().chain(&accepting_states).copied());
        let state_count = states.max().map_or(0, |last| usize::from(last) + 1);
        Self(Arc::new(Tables { start_states, accepting_states, transitions, state_count }))
    }

    /// One more than the greatest state.
    #[inline]
    #[must_use]
    pub fn state_count(&self) -> usize {
        self.0.state_count
    }

    /// The start states, ascending.
    #[inline]
    #[must_use]
    pub fn start_states(&self) -> &[u16] {
        &self.0.start_states
    }

    /// The accepting states, ascending.
    #[inline]
    #[must_use]
    pub fn accepting_states(&self) -> &[u16] {
        &self.0.accepting_states
    }

    /// All edges, sorted by source and then target, with at most one for each such pair. Clones
    /// return the same slice, so its address identifies the automaton in a cache.
    #[inline]
    #[must_use]
    pub fn transitions(&self) -> &[Transition] {
        &self.0.transitions
    }

    /// The edges whose source is `state`.
    #[inline]
    #[must_use]
    pub fn transitions_from(&self, state: u16) -> &[Transition] {
        let start = self.transitions().partition_point(|edge| edge.source < state);
        let rest = &self.transitions()[start..];
        &rest[..rest.iter().take_while(|edge| edge.source == state).count()]
    }

    /// Whether the automaton accepts a sequence with one symbol from each mask of `symbol_masks`.
    #[must_use]
    pub fn accepts(&self, symbol_masks: impl IntoIterator<Item = u32>) -> bool {
        let (mut states, mut next_states) = (self.start_states().to_vec(), Vec::new());
        for mask in symbol_masks {
            for &state in &states {
                let edges = self.transitions_from(state).iter();
                next_states.extend(edges.filter(|e| e.symbols & mask != 0).map(|e| e.target));
            }
            next_states.sort_unstable();
            next_states.dedup();
            std::mem::swap(&mut states, &mut next_states);
            next_states.clear();
        }
        states.iter().any(|state| self.accepting_states().binary_search(state).is_ok())
    }
}
