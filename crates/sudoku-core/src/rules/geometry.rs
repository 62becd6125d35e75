//! The cells that named constraints refer to, shared by checkers, solvers and drawing.

use super::{Constraint, Direction, Edge, IndexingKind, NO_REGION, Regions, Rules};
use crate::Cell;

impl Rules {
    /// The index of the region that holds `cell`, if there is one.
    #[inline]
    #[must_use]
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        let on_grid = self.shape.contains(cell);
        let index = if on_grid { self.region_indices[self.shape.index(cell)] } else { NO_REGION };
        (index != NO_REGION).then_some(usize::from(index))
    }

    /// The cells of each box or jigsaw region, in the order of [`region_of`](Self::region_of).
    #[must_use]
    pub fn region_cells(&self) -> Vec<Vec<Cell>> {
        match &self.regions {
            Regions::Boxes(shape) => {
                let boxes = shape.units().skip(2 * shape.side());
                boxes.map(|unit| shape.cells_of(unit).collect()).collect()
            }
            Regions::Jigsaw(regions) => regions.clone(),
            Regions::None => Vec::new(),
        }
    }

    /// The cell at `offset` (rows down, columns right) from `cell`, if it is on the grid.
    #[inline]
    #[must_use]
    pub fn offset_cell(&self, cell: Cell, offset: (isize, isize)) -> Option<Cell> {
        let row = cell.row().checked_add_signed(offset.0)?;
        let column = cell.column().checked_add_signed(offset.1)?;
        (row < self.side() && column < self.side()).then(|| Cell::new(row, column))
    }

    /// The cells from `start` to the edge of the grid in `direction`, as of a little killer.
    pub fn diagonal_cells(
        &self,
        start: Cell,
        direction: Direction,
    ) -> impl Iterator<Item = Cell> + Clone {
        let start = self.shape.contains(start).then_some(start);
        std::iter::successors(start, move |&cell| self.offset_cell(cell, direction.offset()))
    }

    /// The cells of row or column `index`, from 0, starting at `edge`.
    pub fn cells_from_edge(
        &self,
        edge: Edge,
        index: u8,
    ) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        let (side, index) = (self.side(), usize::from(index));
        (0..side).map(move |distance| match edge {
            Edge::Left => Cell::new(index, distance),
            Edge::Right => Cell::new(index, side - 1 - distance),
            Edge::Top => Cell::new(distance, index),
            Edge::Bottom => Cell::new(side - 1 - distance, index),
        })
    }

    /// The 2×2 block at `top_left` in reading order, as of a quadruple.
    #[must_use]
    pub fn quadruple_cells(top_left: Cell) -> [Cell; 4] {
        [0, 1, 2, 3].map(|i| Cell::new(top_left.row() + i / 2, top_left.column() + i % 2))
    }

    /// The maximal runs of `cells` within one region, as of a region sum line. Successive cells
    /// in no region form a run too.
    pub fn split_by_region<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
        cells.chunk_by(|&first, &second| self.region_of(first) == self.region_of(second))
    }

    /// Regions of the size of a box of the [`shape`](Self::shape), one cell from each other and at
    /// least one from the edges: at 9×9, those at r2c2, r2c6, r6c2 and r6c6.
    #[must_use]
    pub fn windoku_regions(&self) -> Vec<Vec<Cell>> {
        let (side, height, width) = (self.side(), self.shape.box_rows(), self.shape.box_columns());
        let starts = |length: usize| (1..side - length).step_by(length + 1);
        let corners = starts(height).flat_map(|top| starts(width).map(move |left| (top, left)));
        corners
            .map(|(top, left)| (0..side).map(move |i| Cell::new(top + i / width, left + i % width)))
            .map(Iterator::collect)
            .collect()
    }

    /// For each position in a box of the [`shape`](Self::shape), the cells at that position in all
    /// boxes.
    #[must_use]
    pub fn disjoint_groups(&self) -> Vec<Vec<Cell>> {
        let (side, height, width) = (self.side(), self.shape.box_rows(), self.shape.box_columns());
        let cell_at = |box_index: usize, position: usize| {
            let row = box_index / height * height + position / width;
            Cell::new(row, box_index % height * width + position % width)
        };
        (0..side).map(|position| (0..side).map(|i| cell_at(i, position)).collect()).collect()
    }

    /// The full regions that `constraint` adds: one for a diagonal, several for windoku and
    /// disjoint groups, and none for any other constraint.
    #[must_use]
    pub fn added_regions(&self, constraint: &Constraint) -> Vec<Vec<Cell>> {
        let diagonal = |row, direction| self.diagonal_cells(Cell::new(row, 0), direction).collect();
        match constraint {
            Constraint::Diagonal => vec![diagonal(0, Direction::DownRight)],
            Constraint::AntiDiagonal => vec![diagonal(self.side() - 1, Direction::UpRight)],
            Constraint::Windoku => self.windoku_regions(),
            Constraint::DisjointGroups => self.disjoint_groups(),
            _ => Vec::new(),
        }
    }

    /// What an indexing `cell` means: a list of cells and a digit. If `cell` holds `v`, the `v`th
    /// cell of the list holds that digit. The list includes `cell`.
    pub fn indexing_targets(
        &self,
        kind: IndexingKind,
        cell: Cell,
    ) -> (impl ExactSizeIterator<Item = Cell> + Clone + use<>, u8) {
        let [row, column, block] = self.shape.units_of(cell);
        let (height, width) = (self.shape.box_rows(), self.shape.box_columns());
        let (unit, position) = match kind {
            IndexingKind::Row => (column, cell.row()),
            IndexingKind::Column => (row, cell.column()),
            IndexingKind::Box => (block, cell.row() % height * width + cell.column() % width),
        };
        (self.shape.cells_of(unit), (position as u8).saturating_add(1))
    }

    /// The pairs of cells that `constraint` relates without listing them, each pair once:
    ///
    /// | Constraint | Pairs |
    /// |---|---|
    /// | `AntiKnight`, `AntiKing` | A knight's move apart; touching at a corner |
    /// | `NonConsecutive` | Adjacent |
    /// | `NegativeKropki`, `NegativeXv` | Adjacent, with no dot (no X or V) in these rules |
    /// | `Minimum`, `Maximum` | One of its cells, then an adjacent cell that is not |
    /// | Any other | None |
    #[must_use]
    pub fn implied_pairs(&self, constraint: &Constraint) -> Vec<[Cell; 2]> {
        const ADJACENT: &[(isize, isize)] = &[(0, 1), (1, 0)];
        match constraint {
            Constraint::AntiKnight => self.pairs_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            Constraint::AntiKing => self.pairs_at(&[(1, -1), (1, 1)]),
            Constraint::NonConsecutive => self.pairs_at(ADJACENT),
            Constraint::NegativeKropki { .. } | Constraint::NegativeXv { .. } => {
                let mut is_marked = [[false; 2]; Self::MAX_SIDE * Self::MAX_SIDE];
                self.mark_edges(constraint, &self.constraints, &mut is_marked);
                let mut pairs = self.pairs_at(ADJACENT);
                pairs.retain(|&[first, second]| {
                    !is_marked[self.shape.index(first)][second.row() - first.row()]
                });
                pairs
            }
            Constraint::Minimum { cells } | Constraint::Maximum { cells } => {
                let pairs = cells.iter().flat_map(|&cell| {
                    let offsets = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
                    offsets.filter_map(move |offset| Some([cell, self.offset_cell(cell, offset)?]))
                });
                pairs.filter(|[_, neighbour]| !cells.contains(neighbour)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// All pairs whose second cell is at one of `offsets`, none of them upwards, from the first.
    fn pairs_at(&self, offsets: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let side = self.side();
        let mut pairs = Vec::with_capacity(side * side * offsets.len());
        for &(down, right) in offsets {
            let (down, shift) = (down.unsigned_abs(), right.unsigned_abs());
            let (from, to) = if right < 0 { (shift, 0) } else { (0, shift) };
            for row in 0..side - down {
                let pair_at = |c| [Cell::new(row, c + from), Cell::new(row + down, c + to)];
                pairs.extend((0..side - shift).map(pair_at));
            }
        }
        pairs
    }

    /// Sets `is_marked[cell]`, right edge then lower edge, where `negative` does not apply.
    fn mark_edges(&self, negative: &Constraint, list: &[Constraint], is_marked: &mut [[bool; 2]]) {
        for constraint in list {
            if let Constraint::And(members) = constraint {
                self.mark_edges(negative, members, is_marked);
            } else if let Some([a, b]) = find_marked_pair(negative, constraint)
                && are_adjacent(a, b)
            {
                is_marked[self.shape.index(a.min(b))][a.row().abs_diff(b.row())] = true;
            }
        }
    }

    /// The cells on which `constraint` is drawn, in the order of its fields and with any repeats.
    /// The constraints that apply to the whole grid, such as anti-knight, have none.
    #[must_use]
    pub fn cells_of(&self, constraint: &Constraint) -> Vec<Cell> {
        let (mut cells, mut stack) = (Vec::new(), vec![constraint]);
        while let Some(constraint) = stack.pop() {
            match constraint {
                Constraint::Or(members) | Constraint::And(members) => {
                    stack.extend(members.iter().rev());
                }
                Constraint::Quadruple { top_left, .. } => {
                    cells.extend(Self::quadruple_cells(*top_left));
                }
                Constraint::Clone { cells: first, clone_cells: second }
                | Constraint::PillArrow { pill: first, cells: second } => {
                    cells.extend(first.iter().chain(second));
                }
                Constraint::Arrow { circle: first, cells: rest }
                | Constraint::CountDistinct { control: first, cells: rest } => {
                    cells.extend([first].into_iter().chain(rest));
                }
                Constraint::SameValues { sets: lists }
                | Constraint::EqualSum { segments: lists }
                | Constraint::Automaton { segments: lists, .. } => {
                    cells.extend(lists.iter().flatten());
                }
                Constraint::Sum { terms, .. } => cells.extend(terms.iter().map(|term| term.0)),
                Constraint::LittleKiller { start, direction, .. } => {
                    cells.extend(self.diagonal_cells(*start, *direction));
                }
                Constraint::Sandwich { edge, index, .. }
                | Constraint::XSum { edge, index, .. }
                | Constraint::Skyscraper { edge, index, .. }
                | Constraint::NumberedRoom { edge, index, .. } => {
                    cells.extend(self.cells_from_edge(*edge, *index));
                }
                _ => match constraint.as_cell_list() {
                    Some(list) => cells.extend(list),
                    None => cells.extend(self.added_regions(constraint).concat()),
                },
            }
        }
        cells
    }
}

/// Whether two cells share an edge.
pub(crate) fn are_adjacent(first: Cell, second: Cell) -> bool {
    first.row().abs_diff(second.row()) + first.column().abs_diff(second.column()) == 1
}

/// The cells of `constraint`, if it is a mark that exempts them from `negative`.
pub(super) fn find_marked_pair(
    negative: &Constraint,
    constraint: &Constraint,
) -> Option<[Cell; 2]> {
    use Constraint::{BlackDot, NegativeKropki, NegativeXv, WhiteDot, Xv};
    match (negative, constraint) {
        (NegativeKropki { .. }, WhiteDot { cells, .. } | BlackDot { cells, .. })
        | (NegativeXv { .. }, Xv { cells, .. }) => Some(*cells),
        _ => None,
    }
}
