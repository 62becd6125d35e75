use experiment_kit::{Seed, SeededRng};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{PlayLog, PlayRecord, StudyError};

/// Made-up players on puzzles of known difficulty: a way to test a study, or to see how many games
/// one needs.
///
/// Players differ in speed by a factor of about two, are slow in their first twenty games, are
/// interrupted in one game of twenty, and give up on hard puzzles more often.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SimulatedPlayers {
    /// How many players there are; 60.
    pub players: usize,
    /// How many games each attempts, drawn at random; 150.
    pub games: usize,
    /// The standard deviation of the logarithm of one game's time; 0.25.
    pub noise: f64,
    /// The seed of every draw.
    pub seed: Seed,
}

impl Default for SimulatedPlayers {
    fn default() -> Self {
        Self { players: 60, games: 150, noise: 0.25, seed: Seed(0) }
    }
}

impl SimulatedPlayers {
    /// Plays puzzles, each given as a name and a true relative time.
    ///
    /// # Errors
    /// If a time in `puzzles` is not positive, or `noise` is so large that a time overflows.
    pub fn play(&self, puzzles: &[(String, f64)]) -> Result<PlayLog, StudyError> {
        for (index, (_, difficulty)) in puzzles.iter().enumerate() {
            StudyError::check_positive(index, "difficulty", *difficulty)?;
        }
        let mut records = Vec::new();
        for player in 0..self.players {
            let rng = &mut self.seed.child(player as u64).rng();
            let mean_seconds = 300.0 * sample_log_normal(0.5, rng);
            for game in 0..self.games {
                let Some((puzzle, difficulty)) = puzzles.choose(rng) else { break };
                let warm_up_factor = 1.0 + 20usize.saturating_sub(game) as f64 / 10.0;
                let pause =
                    if rng.random_ratio(1, 20) { rng.random_range(61.0..3600.0) } else { 0.0 };
                let seconds =
                    mean_seconds * difficulty * warm_up_factor * sample_log_normal(self.noise, rng)
                        + pause;
                let solved = rng.random::<f64>() * (1.0 + 0.3 * difficulty) < 1.0;
                let record =
                    PlayRecord::new(format!("player {player}"), puzzle, solved.then_some(seconds));
                records.push(PlayRecord { longest_pause: pause, ..record });
            }
        }
        PlayLog::new(records)
    }
}

/// By Box and Muller's method.
fn sample_log_normal(deviation: f64, rng: &mut SeededRng) -> f64 {
    let radius = (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt();
    libm::exp(deviation * radius * libm::cos(std::f64::consts::TAU * rng.random::<f64>()))
}
