//! Alternating inference chains, and their one-digit and two-candidate-cell forms.
//!
//! A chain `A = B - C = D` that starts and ends with a strong link makes `A` or `D` true, which
//! removes whatever conflicts with both. The search is breadth first over strong links. It runs
//! from 64 starts at once, a bit for each, and only a start that leads somewhere is then followed
//! alone to list its chains.

use std::collections::BTreeSet;
use std::ops::Range;

use super::links::Links;
use crate::human::geometry::{bits, digit};
use crate::human::search::{SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Candidate, Position, Step, Technique};

/// One bit for each start of a block.
type StartSet = u64;
const BLOCK_SIZE: usize = StartSet::BITS as usize;

pub(in crate::human) fn find(
    position: &Position,
    kind: Technique,
    search: &mut SearchContext,
) -> SearchResult {
    let links = Links::new(position, kind);
    let ends = links.nodes.len();
    let mut chain_search = ChainSearch::new(position, &links, search.collects_all());
    for first in (0..ends).step_by(BLOCK_SIZE) {
        let block = first..ends.min(first + BLOCK_SIZE);
        block.clone().try_for_each(|_| search.spend())?;
        chain_search.set_goals(block.clone());
        for lane in bits(chain_search.find_productive_starts(block).into()) {
            chain_search.collect_chains(first + lane);
        }
    }

    chain_search.chains.sort_by_key(Vec::len);
    let mut moves = BTreeSet::new();
    for step in chain_search.chains.iter().map(|chain| build_step(position, &links, kind, chain)) {
        if moves.insert((step.placements().to_vec(), step.eliminations().to_vec())) {
            search.report(step)?;
        }
    }
    Ok(())
}

/// One end's search state for the starts of a block.
#[derive(Clone, Copy, Default)]
struct EndState {
    /// The starts with which it excludes some candidate.
    goal: StartSet,
    /// The starts from which it is reached as true: so far, and by the newest link.
    reached: StartSet,
    arriving: StartSet,
}

struct ChainSearch<'a> {
    links: &'a Links,
    collects_all: bool,
    /// Only chains with at most this many strong links are collected.
    max_link_count: usize,
    states: Vec<EndState>,
    /// For each candidate, the starts that exclude it. All zero between blocks.
    excluders: Vec<StartSet>,
    /// For each end that [`collect_chains`](Self::collect_chains) reaches: from which start, and after which end.
    predecessors: Vec<(usize, usize)>,
    chains: Vec<Vec<usize>>,
}

impl<'a> ChainSearch<'a> {
    fn new(position: &Position, links: &'a Links, collects_all: bool) -> Self {
        let ends = links.nodes.len();
        Self {
            links,
            collects_all,
            max_link_count: usize::MAX,
            states: vec![EndState::default(); ends],
            excluders: vec![0; position.geometry.cell_count() * position.geometry.side],
            predecessors: vec![(usize::MAX, 0); ends],
            chains: Vec::new(),
        }
    }

    fn set_goals(&mut self, block: Range<usize>) {
        let excluded = |end| self.links.excluded.of(end).iter().map(|&target| target as usize);
        for start in block.clone() {
            excluded(start).for_each(|target| self.excluders[target] |= 1 << (start % BLOCK_SIZE));
        }
        self.states.fill(EndState::default());
        // A chain read backwards is the same chain, so no end is a goal of a later start.
        for end in block.start..self.states.len() {
            let not_later = StartSet::MAX >> (BLOCK_SIZE - 1).saturating_sub(end - block.start);
            let common_starts = excluded(end).fold(0, |any, target| any | self.excluders[target]);
            self.states[end].goal = common_starts & not_later;
        }
        block.flat_map(excluded).for_each(|target| self.excluders[target] = 0);
    }

    /// The starts that have a chain or, unless all chains are collected, those with the shortest.
    fn find_productive_starts(&mut self, block: Range<usize>) -> StartSet {
        let states = &mut self.states[..];
        let mut frontier: Vec<_> =
            block.map(|start| (start ^ 1, 1 << (start % BLOCK_SIZE))).collect();
        frontier.iter().for_each(|&(end, starts)| states[end].reached = starts);
        let (mut heads, mut productive) = (vec![0; states.len() + 1], 0);
        for _ in 1..self.max_link_count {
            let mut count = 0;
            for (end, starts) in frontier.drain(..) {
                for &head in self.links.implied.of(end) {
                    let arriving = &mut states[head as usize].arriving;
                    heads[count] = head as usize;
                    count += usize::from(*arriving == 0);
                    *arriving |= starts;
                }
            }
            for &head in &heads[..count] {
                let states = &mut states[head];
                let new = std::mem::take(&mut states.arriving) & !states.reached;
                states.reached |= new;
                productive |= new & states.goal;
                if new != 0 {
                    frontier.push((head, new));
                }
            }
            if frontier.is_empty() || (productive != 0 && !self.collects_all) {
                break;
            }
        }
        productive
    }

    /// Collects the chains from one start of the current block.
    fn collect_chains(&mut self, start: usize) {
        let (mut queue, mut next) = (vec![(start ^ 1, 1)], 0);
        self.predecessors[start ^ 1] = (start, start);
        while let Some(&(end, links)) =
            queue.get(next).filter(|entry| entry.1 < self.max_link_count)
        {
            next += 1;
            for head in self.links.implied.of(end).iter().map(|&head| head as usize) {
                if self.predecessors[head].0 == start || links >= self.max_link_count {
                    continue;
                }
                self.predecessors[head] = (start, end);
                queue.push((head, links + 1));
                if self.states[head].goal >> (start % BLOCK_SIZE) & 1 == 0 {
                    continue;
                }
                let heads =
                    std::iter::successors(Some(head), |&head| Some(self.predecessors[head].1));
                let mut chain: Vec<_> = heads.take(links + 1).flat_map(|h| [h, h ^ 1]).collect();
                chain.reverse();
                self.chains.push(chain);
                if !self.collects_all {
                    self.max_link_count = links;
                }
            }
        }
    }
}

fn build_step(position: &Position, links: &Links, kind: Technique, chain: &[usize]) -> Step {
    let geometry = position.geometry;
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let closed = links.nodes.of(first).iter().all(|member| {
        let number = geometry.index(member.cell) * geometry.side + member.digit.index();
        links.excluded.of(last).contains(&(number as u32))
    });
    let nodes = chain.iter().map(|&end| links.nodes.of(end).to_vec());
    let pattern = Pattern::new(Reason::Chain { closed }).groups(nodes);
    if let &[only] = links.nodes.of(first)
        && links.nodes.of(last) == [only]
    {
        return pattern.into_placement(kind, only);
    }
    let between = |a, b| {
        let both = links.excluded.of(a).iter().filter(move |n| links.excluded.of(b).contains(n));
        both.map(|&number| {
            let (cell, index) = (number as usize / geometry.side, number as usize % geometry.side);
            Candidate::new(geometry.cells()[cell], digit(index))
        })
    };
    let mut eliminations: Vec<_> = between(first, last).collect();
    if closed {
        // A loop can be opened at any of its weak links.
        eliminations.extend(
            chain[1..].as_chunks::<2>().0.iter().flat_map(|link| between(link[0], link[1])),
        );
    }
    pattern.into_eliminations(kind, eliminations)
}
