//! The operators of Mullin's algorithms A.7 to A.9.

use experiment_kit::SeededRng;

use super::operators::{Elitism, Migration, Origin, Selection, rank_origins};
use super::score::Score;

/// Mullin's selection and breeding, to be used as both [`Elitism`] and [`Selection`]. Adjacent
/// members compete in pairs, and a tie goes to the second. Each winner survives, and has one child with the
/// next winner. On an island that migration has halved, every member is a winner.
#[derive(Clone, Copy, Debug)]
pub struct PairWinners;

impl Elitism for PairWinners {
    fn survivors(&self, scores: &[Score], size: usize) -> Vec<usize> {
        if scores.len() <= size / 2 {
            return (0..scores.len()).collect();
        }
        let select_winner = |first: usize| first + usize::from(scores[first] <= scores[first + 1]);
        (0..scores.len().min(size) / 2).map(|pair| select_winner(2 * pair)).collect()
    }
}

impl Selection for PairWinners {
    fn parents(&self, scores: &[Score], children: usize, _: &mut SeededRng) -> Vec<[usize; 2]> {
        let is_halved = scores.len() <= children;
        let winners = self.survivors(scores, if is_halved { usize::MAX } else { scores.len() });
        let ring = winners.iter().cycle();
        ring.clone().zip(ring.skip(1)).take(children).map(|(&one, &next)| [one, next]).collect()
    }
}

/// Mullin's migration: each island keeps its best quarter, and receives the worst quarter of the
/// next island. The middle half is dropped. A quarter is rounded down, but is at least one member.
#[derive(Clone, Copy, Debug)]
pub struct WorstQuarterMigrates;

impl Migration for WorstQuarterMigrates {
    fn migrate(&self, scores: &[Vec<Score>], _: &mut SeededRng) -> Vec<Vec<Origin>> {
        let build_island = |island: usize| {
            let quarter = (scores[island].len() / 4).max(1);
            let best = rank_origins(scores, island).into_iter().take(quarter);
            let next = rank_origins(scores, (island + 1) % scores.len());
            best.chain(next.into_iter().rev().take(quarter)).collect()
        };
        (0..scores.len()).map(build_island).collect()
    }
}
