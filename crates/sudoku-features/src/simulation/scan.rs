//! Players who see every single, and fill one at random at each step.

use experiment_kit::{Meter, Seed, SeededRng, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u16x32};
use rand::RngExt;

use super::blanks::{BOX, CELL, COLUMN, ROW, get_alive_lanes};
use super::{Blanks, LANES, Lanes, Strategy};

/// How easily a full house, a hidden single in a box, one in a line, and a naked single are seen.
const VISIBILITY: [f64; 4] = [2.0, 1.0, 0.5, 0.25];
/// The visibility of a position with no single.
const STALL_VISIBILITY: f64 = 0.25;
/// Pelánek's dependency counts the singles of the first 25 steps of a 9×9 grid.
const EARLY_SHARE: f64 = 25.0 / 81.0;

/// Among which singles a player chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    /// Those of the most visible class that has any.
    Easiest,
    /// Any, and only for the early steps.
    Any,
}

/// A number for each player.
type Numbers = [u16; LANES];

/// Sums over the steps, each a mean of the players.
#[derive(Debug)]
pub(crate) struct Scan {
    choice: Choice,
    rng: SeededRng,
    steps: usize,
    /// The share of the grid that is empty, over the visibility of the singles.
    pub(crate) cost: f64,
    early_singles: f64,
    early_steps: usize,
    /// Steps at which there is exactly one single.
    pub(crate) bottlenecks: f64,
    /// Cells filled by each class of single.
    pub(crate) filled: [f64; 4],
}

impl Scan {
    /// Plays the puzzle, always with a single of the most visible class.
    pub(crate) fn easiest_first(blanks: Blanks<'_>, meter: &mut Meter) -> Result<Self, Stop> {
        Self::simulate(blanks, Choice::Easiest, meter)
    }

    /// The mean number of singles in the early steps of filling them at random.
    pub(crate) fn dependency(blanks: Blanks<'_>, meter: &mut Meter) -> Result<f64, Stop> {
        let scan = Self::simulate(blanks, Choice::Any, meter)?;
        Ok(scan.early_singles / scan.early_steps.max(1) as f64)
    }

    fn simulate(blanks: Blanks<'_>, choice: Choice, meter: &mut Meter) -> Result<Self, Stop> {
        let mut scan = Self::new(choice);
        super::simulate(blanks, &mut scan, meter)?;
        Ok(scan)
    }

    fn new(choice: Choice) -> Self {
        Self {
            choice,
            rng: Seed(0).rng(),
            steps: 0,
            cost: 0.0,
            early_singles: 0.0,
            early_steps: 0,
            bottlenecks: 0.0,
            filled: [0.0; 4],
        }
    }

    fn is_early(&self, cells: usize) -> bool {
        self.steps < (cells as f64 * EARLY_SHARE).round() as usize
    }

    fn record_step(&mut self, cells: usize, singles: f64) {
        if self.is_early(cells) {
            self.early_singles += singles;
            self.early_steps += 1;
        }
        self.steps += 1;
    }

    /// Adds the cost of a step at which the players have `counts` singles of each class.
    #[inline(always)]
    fn add_step_cost(&mut self, counts: &[Numbers; 4], left: usize, cells: usize) {
        let empty_share = left as f64 / cells as f64;
        let (mut costs, mut all_singles, mut bottlenecks) = ([0.0; LANES], 0, 0);
        for (lane, cost) in costs.iter_mut().enumerate() {
            let (mut visibility, mut singles) = (STALL_VISIBILITY, 0);
            for (counts, seen) in counts.iter().zip(VISIBILITY) {
                visibility += f64::from(counts[lane]) * seen;
                singles += u32::from(counts[lane]);
            }
            *cost = empty_share / visibility / LANES as f64;
            all_singles += singles;
            bottlenecks += u32::from(singles == 1);
        }
        self.cost = costs.iter().fold(self.cost, |total, cost| total + cost);
        self.bottlenecks += f64::from(bottlenecks) / LANES as f64;
        self.record_step(cells, f64::from(all_singles) / LANES as f64);
    }

    /// The players who fill a single of each class, and which of those each fills.
    #[inline(always)]
    fn choose(&mut self, counts: &[Numbers; 4]) -> ([Lanes; 4], Numbers) {
        let (mut choosers, mut ranks) = ([0; 4], [0; LANES]);
        for (lane, rank) in ranks.iter_mut().enumerate() {
            let [a, b, c, d] = [0, 1, 2, 3].map(|class| u32::from(counts[class][lane]));
            let before = [0, a, a + b, a + b + c];
            let class_at = |rank| before[1..].iter().filter(|&&start| rank >= start).count();
            let choices = match self.choice {
                Choice::Easiest => [a, b, c, d][class_at(0)],
                Choice::Any => a + b + c + d,
            };
            let drawn = self.rng.random_range(0..choices.max(1));
            let class = class_at(drawn);
            choosers[class] |= 1 << lane;
            *rank = (drawn - before[class]) as u16;
        }
        for (filled, choosers) in self.filled.iter_mut().zip(choosers) {
            *filled += f64::from(Lanes::count_ones(choosers)) / LANES as f64;
        }
        (choosers, ranks)
    }

    /// Fills one single for each player, if they have any. Each has filled as many cells as the
    /// others, so all run out together.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        classes: &[[Lanes; 4]],
        (left, cells): (usize, usize),
        empty: &mut [Lanes],
    ) -> bool {
        let mut counts = [[0; LANES]; 4];
        for (class, counts) in counts.iter_mut().enumerate() {
            for first in [0, HALF] {
                let mut count = u16x32::splat(simd, 0);
                for players in classes {
                    count = select_half(simd, players[class], first).select(count + 1, count);
                }
                count.store_slice(&mut counts[first..][..HALF]);
            }
        }
        if counts.iter().all(|counts| counts[0] == 0) {
            return false;
        }
        self.add_step_cost(&counts, left, cells);
        let (choosers, ranks) = self.choose(&counts);
        for first in [0, HALF] {
            let mut countdown = u16x32::from_slice(simd, &ranks[first..][..HALF]);
            for (classes, empty) in classes.iter().zip(&mut *empty) {
                let able = (0..4).fold(0, |any, class| any | classes[class] & choosers[class]);
                *empty &= !(able & countdown.simd_eq(0).to_bitmask() << first);
                countdown = select_half(simd, able, first).select(countdown - 1, countdown);
            }
        }
        true
    }
}

/// The players whose numbers fill one vector.
const HALF: usize = LANES / 2;

#[inline(always)]
fn select_half<S: Simd>(simd: S, players: Lanes, first: usize) -> mask16x32<S> {
    mask16x32::from_bitmask(simd, players >> first & Lanes::from(u32::MAX))
}

/// For each blank, the players for whom it is a single, under the first class that fits.
fn classify(blanks: &Blanks<'_>, empty: &[Lanes], classes: &mut [[Lanes; 4]]) {
    let side = blanks.digits.len();
    let units = |blank: usize| {
        let location = blanks.locations[blank];
        [
            usize::from(location.row),
            side + usize::from(location.column),
            2 * side + location.box_index(),
        ]
    };
    let mut has_multiple = vec![(0, 0); 3 * side];
    for (blank, &players) in empty.iter().enumerate() {
        for unit in units(blank) {
            let (once, twice) = has_multiple[unit];
            has_multiple[unit] = (once | players, twice | once & players);
        }
    }
    classes.fill([0; 4]);
    for &wrong in &blanks.wrong_candidates {
        let players = get_alive_lanes(wrong, empty);
        (0..4).for_each(|kind| classes[usize::from(wrong[kind])][kind] |= players);
    }
    for (blank, slot) in classes.iter_mut().enumerate() {
        let not_last =
            units(blank).iter().fold(Lanes::MAX, |all, &unit| all & has_multiple[unit].1);
        let mut left = empty[blank];
        *slot = [not_last, slot[BOX], slot[ROW] & slot[COLUMN], slot[CELL]].map(|contested| {
            let singles = left & !contested;
            left &= contested;
            singles
        });
    }
}

impl Strategy for Scan {
    fn fill_singles(
        &mut self,
        blanks: &Blanks<'_>,
        empty: &mut [Lanes],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let cells = blanks.solution.values().len();
        let mut classes = vec![[0; 4]; blanks.len()];
        for left in (1..=blanks.len()).rev() {
            if self.choice == Choice::Any && !self.is_early(cells) {
                empty.fill(0);
                break;
            }
            meter.spend((8 * blanks.len() + blanks.wrong_candidates.len()) as u64)?;
            classify(blanks, empty, &mut classes);
            if !dispatch!(Level::new(), simd => self.step(simd, &classes, (left, cells), empty)) {
                break;
            }
        }
        Ok(())
    }

    fn record_stall(&mut self, blanks: &Blanks<'_>) {
        let cells = blanks.solution.values().len();
        self.cost += blanks.len() as f64 / cells as f64 / STALL_VISIBILITY;
        self.record_step(cells, 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn step_matches_scalar_oracle() {
        const BLANKS: usize = 300;
        let mut rng = Seed(1).rng();
        // Each player's class for each blank. Most are no single, and easy ones are rare.
        let mut class = |_| [0, 1, 2, 2, 2, 3, 3, 3, 3, 3].get(rng.random_range(0..200)).copied();
        let table: Vec<[Option<usize>; LANES]> =
            (0..BLANKS).map(|_| std::array::from_fn(&mut class)).collect();
        let players = |row: &[Option<usize>; LANES], class| {
            (0..LANES).map(|lane| Lanes::from(row[lane] == Some(class)) << lane).sum()
        };
        let classes =
            Vec::from_iter(table.iter().map(|row| [0, 1, 2, 3].map(|class| players(row, class))));

        for choice in [Choice::Easiest, Choice::Any] {
            let (mut draws, mut expected) = (Seed(0).rng(), vec![Lanes::MAX; BLANKS]);
            for lane in 0..LANES {
                let single =
                    |(blank, row): (usize, &[Option<usize>; LANES])| Some((row[lane]?, blank));
                let mut singles = Vec::from_iter(table.iter().enumerate().filter_map(single));
                singles.sort_unstable();
                let easiest = singles[0].0;
                singles.retain(|single| choice == Choice::Any || single.0 == easiest);
                expected[singles[draws.random_range(0..singles.len() as u32) as usize].1] ^=
                    1 << lane;
            }
            for level in [Level::new(), Level::baseline()] {
                let (mut scan, mut empty) = (Scan::new(choice), vec![Lanes::MAX; BLANKS]);
                assert!(
                    dispatch!(level, simd => scan.step(simd, &classes, (BLANKS, 625), &mut empty))
                );
                assert_eq!(empty, expected);
            }
        }
    }
}
