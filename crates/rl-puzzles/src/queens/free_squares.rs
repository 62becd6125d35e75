use super::search::Instance;

/// The lines through a square: its column, its row and its two diagonals. With `m` open columns,
/// lines `0..m` are those columns, `m..2m` the open rows, and the rest diagonals.
pub(super) type Lines = [u32; 4];

/// The squares that no queen attacks, with the number of them on every line.
///
/// Only open columns and rows exist here, so a huge board with few queens missing is small.
///
/// ```text
/// order: [ free squares, in any order | removed squares, the latest first ]
///                                     ^ free
/// ```
#[derive(Clone)]
pub(super) struct FreeSquares {
    /// The board's number for each open row.
    rows: Vec<u32>,
    lines: Vec<Lines>,
    on_line: Vec<Vec<u32>>,
    counts: Vec<u32>,
    order: Vec<u32>,
    index_in_order: Vec<u32>,
    free: usize,
    /// Whether each column and row has a queen.
    taken: Vec<bool>,
    /// Each queen's square, and `free` before it was placed.
    queens: Vec<(u32, usize)>,
}

impl FreeSquares {
    /// The most open columns. Memory grows with their square, to 200 MB.
    pub(super) const MAX_MISSING: usize = 2000;

    pub(super) fn new(instance: &Instance, tested: &mut u64) -> Self {
        let (rows, m) = (instance.list_open_rows(), instance.columns.len());
        let mut on_line = vec![Vec::new(); 2 * m];
        let mut lines = Vec::new();
        let mut diagonals = foldhash::HashMap::<usize, u32>::default();
        for (i, &column) in instance.columns.iter().enumerate() {
            for (j, &row) in rows.iter().enumerate() {
                if instance.attacks.is_diagonal_attacked(column as usize, row as usize) {
                    continue;
                }
                let [rising, falling] =
                    instance.attacks.get_diagonals(column as usize, row as usize);
                let [rising, falling] = [2 * rising, 2 * falling + 1].map(|diagonal| {
                    *diagonals.entry(diagonal).or_insert_with(|| {
                        on_line.push(Vec::new());
                        on_line.len() as u32 - 1
                    })
                });
                let through = [i as u32, (m + j) as u32, rising, falling];
                through.iter().for_each(|&line| on_line[line as usize].push(lines.len() as u32));
                lines.push(through);
            }
        }
        *tested += (m * m) as u64;
        let order: Vec<u32> = (0..lines.len() as u32).collect();
        Self {
            rows,
            counts: on_line.iter().map(|squares| squares.len() as u32).collect(),
            free: lines.len(),
            index_in_order: order.clone(),
            order,
            lines,
            on_line,
            taken: vec![false; 2 * m],
            queens: Vec::new(),
        }
    }

    pub(super) fn get_free_squares(&self) -> &[u32] {
        &self.order[..self.free]
    }

    pub(super) fn count_placed(&self) -> usize {
        self.queens.len()
    }

    pub(super) fn count_missing(&self) -> usize {
        self.rows.len() - self.queens.len()
    }

    /// The free squares on each line through a square, itself among them.
    #[inline]
    pub(super) fn get_line_counts(&self, square: u32) -> [u32; 4] {
        self.lines[square as usize].map(|line| self.counts[line as usize])
    }

    /// The columns and rows that need a queen, each with its number of free squares.
    pub(super) fn iterate_open_lines(&self) -> impl Iterator<Item = (usize, u32)> {
        (0..self.taken.len())
            .filter(|&line| !self.taken[line])
            .map(|line| (line, self.counts[line]))
    }

    /// The fewest free squares of a line that needs a queen: 0 at a dead end, `None` when solved.
    pub(super) fn find_min_count(&self) -> Option<u32> {
        self.iterate_open_lines().map(|(_, count)| count).min()
    }

    /// Free square `index` of a line.
    pub(super) fn find_nth_free_square(
        &self,
        line: usize,
        index: usize,
        tested: &mut u64,
    ) -> Option<u32> {
        let squares = self.on_line[line].iter().copied().inspect(|_| *tested += 1);
        squares.filter(|&square| self.is_free(square)).nth(index)
    }

    pub(super) fn place_queen(&mut self, square: u32, tested: &mut u64) {
        self.queens.push((square, self.free));
        self.set_taken(square, true);
        for line in self.lines[square as usize].map(|line| line as usize) {
            let mut index = 0;
            while self.counts[line] > 0 {
                let other = self.on_line[line][index];
                if self.is_free(other) {
                    self.remove(other);
                }
                index += 1;
            }
            *tested += index as u64;
        }
    }

    /// Takes back the last queen and all that followed from it, and returns its square.
    pub(super) fn undo_placement(&mut self) -> Option<u32> {
        let (square, free) = self.queens.pop()?;
        self.set_taken(square, false);
        self.restore_squares(free);
        Some(square)
    }

    /// Returns to the given board.
    pub(super) fn reset(&mut self) {
        self.queens.clear();
        self.taken.fill(false);
        self.restore_squares(self.order.len());
    }

    /// Rules out a free square, until the queen placed before now is taken back.
    #[inline]
    pub(super) fn remove(&mut self, square: u32) {
        self.free -= 1;
        let (index, last) = (self.index_in_order[square as usize], self.order[self.free]);
        self.order.swap(index as usize, self.free);
        self.index_in_order.swap(square as usize, last as usize);
        self.lines[square as usize].iter().for_each(|&line| self.counts[line as usize] -= 1);
    }

    /// The row of each open column, once all have a queen.
    pub(super) fn build_solution(&self) -> Vec<u32> {
        let mut rows = self.rows.clone();
        for &(square, _) in &self.queens {
            let [column, row, ..] = self.lines[square as usize].map(|line| line as usize);
            rows[column] = self.rows[row - self.rows.len()];
        }
        rows
    }

    #[inline]
    fn is_free(&self, square: u32) -> bool {
        (self.index_in_order[square as usize] as usize) < self.free
    }

    fn set_taken(&mut self, square: u32, taken: bool) {
        self.lines[square as usize][..2].iter().for_each(|&line| self.taken[line as usize] = taken);
    }

    fn restore_squares(&mut self, free: usize) {
        for &square in &self.order[self.free..free] {
            self.lines[square as usize].iter().for_each(|&line| self.counts[line as usize] += 1);
        }
        self.free = free;
    }
}
