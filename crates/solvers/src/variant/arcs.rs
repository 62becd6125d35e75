//! Arc consistency for all relations between two cells.

use sudoku_core::PairTable;

use super::board::Board;
use super::cell_set::{CellIndex, CellSet, MAX_CELLS};
use super::propagators::SupportTable;

/// A new table is compared with this many earlier ones, so that building stays linear.
const TABLE_SEARCH_LIMIT: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Arc {
    source: CellIndex,
    target: CellIndex,
    table: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arcs {
    /// The cells that have an arc.
    pub(super) cells: CellSet,
    /// The arcs from cell `c` are `arcs[offsets[c]..offsets[c + 1]]`.
    offsets: Vec<u32>,
    arcs: Vec<Arc>,
    tables: Vec<SupportTable>,
}

impl Arcs {
    pub(super) fn degree(&self, cell: CellIndex) -> u32 {
        self.offsets
            .get(usize::from(cell)..)
            .map_or(0, |rest| rest.get(1).map_or(0, |end| end - rest[0]))
    }

    /// Propagates from the `changed` cells to a fixed point, and says whether anything was pruned.
    ///
    /// # Errors
    /// The two cells of an arc that left one of them empty.
    #[inline(always)]
    pub(super) fn propagate(
        &self,
        board: &mut Board,
        mut changed: CellSet,
    ) -> Result<bool, CellSet> {
        let mut any_removed = 0;
        while !changed.is_empty() {
            for word in 0..4 {
                while changed.0[word] != 0 {
                    let source = 64 * word + changed.0[word].trailing_zeros() as usize;
                    changed.0[word] &= changed.0[word] - 1;
                    let mask = board[source as CellIndex];
                    for arc in
                        &self.arcs[self.offsets[source] as usize..self.offsets[source + 1] as usize]
                    {
                        let removed = board.restrict(
                            arc.target,
                            self.tables[arc.table as usize].find_support(mask),
                        );
                        changed.0[usize::from(arc.target / 64)] |=
                            u64::from(removed != 0) << (arc.target % 64);
                        any_removed |= removed;
                        if board[arc.target] == 0 {
                            return Err(CellSet::from_cells(&[arc.source, arc.target]));
                        }
                    }
                }
            }
        }
        Ok(any_removed != 0)
    }
}

pub(super) struct ArcsBuilder {
    side: usize,
    /// Each relation, and the indices of its support tables in both directions.
    relations: Vec<(PairTable, [u32; 2])>,
    arcs: Arcs,
}

impl ArcsBuilder {
    pub(super) fn new(side: usize) -> Self {
        Self { side, relations: Vec::new(), arcs: Arcs::default() }
    }

    pub(super) fn add(&mut self, [first, second]: [CellIndex; 2], table: &PairTable) {
        let mut recent = self.relations.iter().rev().take(TABLE_SEARCH_LIMIT);
        let [forward, backward] =
            recent.find(|known| known.0 == *table).map(|known| known.1).unwrap_or_else(|| {
                let (tables, transposed) = (&mut self.arcs.tables, table.transpose());
                let forward = tables.len() as u32;
                tables.push(SupportTable::new(table, self.side));
                if transposed != *table {
                    tables.push(SupportTable::new(&transposed, self.side));
                }
                self.relations.push((*table, [forward, tables.len() as u32 - 1]));
                [forward, tables.len() as u32 - 1]
            });
        self.arcs.arcs.push(Arc { source: first, target: second, table: forward });
        self.arcs.arcs.push(Arc { source: second, target: first, table: backward });
    }

    pub(super) fn build(self) -> Arcs {
        let mut arcs = self.arcs;
        if arcs.arcs.is_empty() {
            return arcs;
        }
        // A counting sort by source. Each offset starts at its list's end and ends at its start.
        arcs.offsets = vec![0; MAX_CELLS + 1];
        for arc in &arcs.arcs {
            arcs.offsets[usize::from(arc.source)] += 1;
            arcs.cells.insert(arc.source);
        }
        (0..MAX_CELLS).for_each(|cell| arcs.offsets[cell + 1] += arcs.offsets[cell]);
        for arc in arcs.arcs.clone() {
            arcs.offsets[usize::from(arc.source)] -= 1;
            arcs.arcs[arcs.offsets[usize::from(arc.source)] as usize] = arc;
        }
        arcs
    }
}
