//! A sequence of cells that an automaton accepts.

use std::collections::btree_map::{BTreeMap, Entry};
use std::mem::replace;

use sudoku_core::{Automaton, Transition};

use crate::variant::board::{Board, Conflict, Pruned};
use crate::variant::cell_set::CellIndex;
use crate::variant::mask::Mask;

/// An edge that the candidates allow.
#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    source: u16,
    target: u16,
    symbols: u32,
}

/// Buffers that all automata share. The loops write an entry always and count it sometimes, since
/// a branch there cannot be predicted, so each buffer is longer than its contents.
#[derive(Clone, Debug, Default)]
pub(in crate::variant) struct Workspace {
    /// For each state, the last layer that marked it. Layers are numbered across calls, so the
    /// marks never need clearing.
    marks: Vec<u64>,
    layer: u64,
    states: Vec<u16>,
    edges: Vec<Edge>,
    /// The edges of symbol `i` are `edges[offsets[i]..offsets[i + 1]]`.
    offsets: Vec<usize>,
}

impl Workspace {
    /// Lists the edges that can be reached from a start state.
    fn follow_edges(
        &mut self,
        board: &Board,
        automaton: &Automaton,
        sequence: &[Option<CellIndex>],
    ) {
        let Self { marks, layer, states, edges, offsets } = self;
        marks.resize(marks.len().max(automaton.state_count()), 0);
        states.resize(marks.len() + 1, 0);
        let (mut state_count, mut edge_count) = (automaton.start_states().len(), 0);
        states[..state_count].copy_from_slice(automaton.start_states());
        offsets.clear();
        offsets.push(0);
        for cell in sequence {
            let (symbols, start) =
                (cell.map_or(Automaton::SEPARATOR, |cell| board[cell].into()), edge_count);
            for &source in &states[..state_count] {
                let transitions = automaton.transitions_from(source);
                if edges.len() < edge_count + transitions.len() {
                    edges.resize(2 * (edge_count + transitions.len()), Edge::default());
                }
                for edge in transitions {
                    edges[edge_count] =
                        Edge { source, target: edge.target, symbols: edge.symbols & symbols };
                    edge_count += usize::from(edge.symbols & symbols != 0);
                }
            }
            offsets.push(edge_count);
            (*layer, state_count) = (*layer + 1, 0);
            for edge in &edges[start..edge_count] {
                states[state_count] = edge.target;
                state_count +=
                    usize::from(replace(&mut marks[usize::from(edge.target)], *layer) != *layer);
            }
        }
    }
}

/// Keeps the digits of the edges on a path from a start state to an accepting state. `None` in
/// `sequence` is the separator.
pub(super) fn propagate_automaton(
    board: &mut Board,
    automaton: &Automaton,
    sequence: &[Option<CellIndex>],
    workspace: &mut Workspace,
) -> Pruned {
    if sequence.is_empty() {
        return automaton.accepts([]).then_some(false).ok_or(Conflict);
    }
    workspace.follow_edges(board, automaton, sequence);
    let Workspace { marks, layer, edges, offsets, .. } = workspace;
    *layer += 1;
    automaton.accepting_states().iter().for_each(|&state| marks[usize::from(state)] = *layer);
    let mut removed = 0;
    for (cell, bounds) in sequence.iter().zip(offsets.windows(2)).rev() {
        let (edges, mut live_count, mut support) = (&mut edges[bounds[0]..bounds[1]], 0, 0);
        for index in 0..edges.len() {
            let edge = edges[index];
            edges[live_count] = edge;
            live_count += usize::from(marks[usize::from(edge.target)] == *layer);
        }
        *layer += 1;
        for edge in &edges[..live_count] {
            marks[usize::from(edge.source)] = *layer;
            support |= edge.symbols;
        }
        if support == 0 {
            return Err(Conflict);
        }
        removed |= cell.map_or(0, |cell| board.restrict(cell, support as Mask));
    }
    Ok(removed != 0)
}

/// An automaton that accepts the same digits of `board` along `sequence`, with separate states for
/// each position. It has no dead end, and no two states with the same edges. `None` if it would
/// have too many states.
pub(in crate::variant) fn unroll_automaton(
    board: &Board,
    automaton: &Automaton,
    sequence: &[Option<CellIndex>],
    workspace: &mut Workspace,
) -> Option<Automaton> {
    const ACCEPTING_STATE: u16 = 0;
    workspace.follow_edges(board, automaton, sequence);
    // For each old state, its new state at the current position.
    let mut new_states = vec![None; automaton.state_count()];
    automaton
        .accepting_states()
        .iter()
        .for_each(|&state| new_states[usize::from(state)] = Some(ACCEPTING_STATE));
    let (mut transitions, mut last_state) = (Vec::new(), ACCEPTING_STATE);
    for bounds in workspace.offsets.windows(2).rev() {
        let targets = replace(&mut new_states, vec![None; automaton.state_count()]);
        let mut states_by_edges = BTreeMap::new();
        for edges in workspace.edges[bounds[0]..bounds[1]].chunk_by(|a, b| a.source == b.source) {
            let live = edges
                .iter()
                .filter_map(|edge| Some((targets[usize::from(edge.target)]?, edge.symbols)));
            let mut live: Vec<_> = live.collect();
            live.sort_unstable();
            live.dedup_by(|next, kept| {
                kept.1 |= if next.0 == kept.0 { next.1 } else { 0 };
                next.0 == kept.0
            });
            new_states[usize::from(edges[0].source)] = match states_by_edges.entry(live) {
                Entry::Vacant(entry) if entry.key().is_empty() => None,
                Entry::Vacant(entry) => {
                    last_state = last_state.checked_add(1)?;
                    let source = last_state;
                    transitions.extend(entry.key().iter().map(|&(target, symbols)| Transition {
                        source,
                        symbols,
                        target,
                    }));
                    Some(*entry.insert(source))
                }
                Entry::Occupied(entry) => Some(*entry.get()),
            };
        }
    }
    let start_states =
        automaton.start_states().iter().filter_map(|&state| new_states[usize::from(state)]);
    Some(Automaton::new(&start_states.collect::<Vec<_>>(), &[ACCEPTING_STATE], transitions))
}
