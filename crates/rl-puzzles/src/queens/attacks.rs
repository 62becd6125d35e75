/// The rows and diagonals that queens hold, a bit each: 2 MB for three million queens.
///
/// Both kinds of diagonal are numbered so that they ascend with the row. The squares of a column
/// are then a run of bits in each of the three sets.
#[derive(Clone, Debug)]
pub(super) struct Attacks {
    n: usize,
    rows: BitSet,
    rising: BitSet,
    falling: BitSet,
}

impl Attacks {
    pub(super) fn new(n: usize) -> Self {
        Self { n, rows: BitSet::new(n), rising: BitSet::new(2 * n), falling: BitSet::new(2 * n) }
    }

    /// The two diagonals through a square, each below `2n`.
    #[inline]
    pub(super) fn get_diagonals(&self, column: usize, row: usize) -> [usize; 2] {
        [row + column, row + self.n - column]
    }

    #[inline]
    pub(super) fn is_row_attacked(&self, row: usize) -> bool {
        self.rows.get(row)
    }

    #[inline]
    pub(super) fn is_diagonal_attacked(&self, column: usize, row: usize) -> bool {
        let [rising, falling] = self.get_diagonals(column, row);
        self.rising.get(rising) | self.falling.get(falling)
    }

    /// Adds a queen on a safe square, or removes one that is there.
    #[inline]
    pub(super) fn toggle(&mut self, column: usize, row: usize) {
        self.rows.toggle(row);
        self.toggle_diagonals(column, row);
    }

    /// The same for a search that keeps rows apart by other means.
    #[inline]
    pub(super) fn toggle_diagonals(&mut self, column: usize, row: usize) {
        let [rising, falling] = self.get_diagonals(column, row);
        self.rising.toggle(rising);
        self.falling.toggle(falling);
    }

    /// How many words hold a set of rows.
    #[inline]
    pub(super) fn count_words(&self) -> usize {
        self.n.div_ceil(64)
    }

    /// Writes the safe rows of a column to a set of [`count_words`](Self::count_words) words.
    #[inline]
    pub(super) fn safe_rows(&self, column: usize, set: &mut [u64]) {
        for (index, word) in set.iter_mut().enumerate() {
            let first = 64 * index;
            let [rising, falling] = self.get_diagonals(column, first);
            let attacked =
                self.rows.0[index] | self.rising.get_word(rising) | self.falling.get_word(falling);
            *word = !attacked & (u64::MAX >> (first + 64).saturating_sub(self.n));
        }
    }
}

/// The rows in a set, in ascending order.
#[inline]
pub(super) fn iterate_rows(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| {
        let nonzero = |word: u64| (word != 0).then_some(word);
        std::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
            .map(move |word| 64 * index + word.trailing_zeros() as usize)
    })
}

/// One of the rows in a set, each as likely as another.
#[inline]
pub(super) fn sample_row(set: &[u64], rng: &mut crate::SeededRng) -> Option<usize> {
    let count: u32 = set.iter().map(|word| word.count_ones()).sum();
    iterate_rows(set).nth(if count > 1 {
        rand::RngExt::random_range(rng, 0..count) as usize
    } else {
        0
    })
}

#[derive(Clone, Debug)]
struct BitSet(Vec<u64>);

impl BitSet {
    /// The spare word lets a run start at any bit.
    fn new(length: usize) -> Self {
        Self(vec![0; length / 64 + 2])
    }

    #[inline]
    fn get(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn toggle(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    /// The 64 bits from `bit` on.
    #[inline]
    fn get_word(&self, bit: usize) -> u64 {
        let pair = u128::from(self.0[bit / 64 + 1]) << 64 | u128::from(self.0[bit / 64]);
        (pair >> (bit % 64)) as u64
    }
}
