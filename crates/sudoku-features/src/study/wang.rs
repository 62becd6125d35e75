//! Sheng-Wei Wang, "A Dataset of Sudoku Puzzles With Difficulty Metrics Experienced by Human
//! Players", sections III-A-4, III-B and IV.

use std::collections::BTreeMap;

use experiment_kit::statistics::{mean, pearson};

use super::{HumanData, Metric, PlayLog, StudyError};
use crate::unique_solution;

/// Wang's method of measuring difficulty from a play log. The default has his settings.
///
/// ```
/// use sudoku_features::{PlayLog, Wang};
///
/// let csv = "player,puzzle,seconds\nfast,a,100\nfast,b,300\nslow,a,400\nslow,b,1200\nthird,b,\n";
/// let wang = Wang { warm_up: 0, player_threshold: 2, puzzle_threshold: 2, ..Wang::default() };
/// let study = wang.study(&PlayLog::read(csv.as_bytes())?)?;
/// let b = &study.puzzles[1];
/// assert_eq!((b.time_only, b.completion_rate, b.time_and_rate), (1.5, 2.0 / 3.0, 2.25));
/// # Ok::<(), sudoku_features::StudyError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wang {
    /// How many of each player's first solved games are invalid; 20.
    pub warm_up: usize,
    /// The longest pause in a valid game, in seconds; 60.
    pub longest_pause: f64,
    /// Th_vp, the valid records that make a valid player; 50.
    pub player_threshold: usize,
    /// Th_qp, the valid records from valid players that qualify a puzzle; 20.
    pub puzzle_threshold: usize,
}

impl Default for Wang {
    fn default() -> Self {
        Self { warm_up: 20, longest_pause: 60.0, player_threshold: 50, puzzle_threshold: 20 }
    }
}

/// What a play log says about its puzzles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Study {
    /// The settings used.
    pub method: Wang,
    /// How many valid records the valid players have.
    pub valid_records: usize,
    /// The qualified puzzles, in order of name.
    pub puzzles: Vec<PuzzleMetrics>,
    /// The valid players, in order of name.
    pub players: Vec<PlayerCheck>,
}

/// One qualified puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PuzzleMetrics {
    /// Its name in the log.
    pub puzzle: String,
    /// How many valid players solved it validly.
    pub players: usize,
    /// The share of all attempts, valid or not, that solved it.
    pub completion_rate: f64,
    /// D_TO: the mean over those players of their time over their own mean time. A player who
    /// solved it twice counts once, with the mean of the two.
    pub time_only: f64,
    /// D_TR: D_TO over the completion rate.
    pub time_and_rate: f64,
}

/// How one valid player's times on qualified puzzles follow the metrics, by Pearson's
/// correlation. One is `None` with fewer than three puzzles, or with constant values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerCheck {
    /// The player's name in the log.
    pub player: String,
    /// The mean time of the player's valid records.
    pub mean_seconds: f64,
    /// The correlation with D_TO.
    pub time_only: Option<f64>,
    /// The correlation with D_TR.
    pub time_and_rate: Option<f64>,
    /// The correlation with the other players' D_TO. Wang's check counts the player's own time
    /// in the metric, which inflates it when a puzzle has few records.
    pub time_only_of_others: Option<f64>,
}

/// One valid player's mean time, and the indicator d_ij of each valid game, by puzzle.
struct Player<'a> {
    name: &'a str,
    mean_seconds: f64,
    games: BTreeMap<&'a str, Vec<f64>>,
}

#[derive(Default)]
struct PuzzleTotals {
    attempts: usize,
    completions: usize,
    valid_records: usize,
    players: usize,
    indicators: f64,
}

impl Wang {
    /// Applies the validity rules and both thresholds, and computes the metrics.
    ///
    /// # Errors
    /// If no puzzle of `log` reaches `puzzle_threshold`, or the sum of its times overflows.
    pub fn study(&self, log: &PlayLog) -> Result<Study, StudyError> {
        let players = self.find_valid_players(log)?;
        let mut totals_by_puzzle = BTreeMap::<&str, PuzzleTotals>::new();
        for (record, &is_completed) in log.records.iter().zip(&log.is_completed) {
            let totals = totals_by_puzzle.entry(&record.puzzle).or_default();
            totals.attempts += 1;
            totals.completions += usize::from(is_completed);
        }
        for (puzzle, indicators) in players.iter().flat_map(|player| &player.games) {
            let totals = totals_by_puzzle.entry(puzzle).or_default();
            totals.valid_records += indicators.len();
            totals.players += 1;
            totals.indicators += mean(indicators)?;
        }
        let valid_records = totals_by_puzzle.values().map(|totals| totals.valid_records).sum();
        let needed = self.puzzle_threshold.max(1);
        totals_by_puzzle.retain(|_, totals| totals.valid_records >= needed);
        if totals_by_puzzle.is_empty() {
            return Err(StudyError::NoQualifiedPuzzle { needed, valid_players: players.len() });
        }
        let puzzles: Vec<_> =
            totals_by_puzzle.iter().map(|(puzzle, totals)| totals.to_metrics(puzzle)).collect();
        let players =
            players.iter().map(|player| player.correlate(&puzzles)).collect::<Result<_, _>>()?;
        Ok(Study { method: *self, valid_records, puzzles, players })
    }

    /// A study for each pair of thresholds under which any puzzle qualifies. Wang's figures 3
    /// and 4 take players from 20 to 50, and puzzles from 5 to 20.
    ///
    /// # Errors
    /// If the sum of the times in `log` overflows.
    pub fn sweep(
        &self,
        log: &PlayLog,
        player_thresholds: &[usize],
        puzzle_thresholds: &[usize],
    ) -> Result<Vec<Study>, StudyError> {
        let pairs = player_thresholds.iter().flat_map(|&player_threshold| {
            puzzle_thresholds.iter().map(move |&puzzle_threshold| Self {
                player_threshold,
                puzzle_threshold,
                ..*self
            })
        });
        let studies = pairs.map(|method| method.study(log));
        studies
            .filter(|study| !matches!(study, Err(StudyError::NoQualifiedPuzzle { .. })))
            .collect()
    }

    fn find_valid_players<'a>(&self, log: &'a PlayLog) -> Result<Vec<Player<'a>>, StudyError> {
        let mut histories = BTreeMap::<&str, (usize, Vec<(&str, f64)>)>::new();
        for (record, _) in log.records.iter().zip(&log.is_completed).filter(|pair| *pair.1) {
            let (solved, valid) = histories.entry(&record.player).or_default();
            *solved += 1;
            if let Some(seconds) = record.seconds
                && *solved > self.warm_up
                && record.valid
                && record.longest_pause <= self.longest_pause
            {
                valid.push((&record.puzzle, seconds));
            }
        }
        histories.retain(|_, (_, valid)| valid.len() >= self.player_threshold.max(1));
        let mut players = Vec::new();
        for (name, (_, valid)) in histories {
            let mean_seconds =
                mean(&valid.iter().map(|&(_, seconds)| seconds).collect::<Vec<_>>())?;
            let mut games = BTreeMap::<_, Vec<_>>::new();
            for (puzzle, seconds) in valid {
                // The paper's equation 1 prints t_j where its text defines the player's mean, t_i.
                games.entry(puzzle).or_default().push(seconds / mean_seconds);
            }
            players.push(Player { name, mean_seconds, games });
        }
        Ok(players)
    }
}

impl PuzzleTotals {
    fn to_metrics(&self, puzzle: &str) -> PuzzleMetrics {
        let time_only = self.indicators / self.players as f64;
        let completion_rate = self.completions as f64 / self.attempts as f64;
        let time_and_rate = time_only / completion_rate;
        PuzzleMetrics {
            puzzle: puzzle.into(),
            players: self.players,
            completion_rate,
            time_only,
            time_and_rate,
        }
    }
}

impl Player<'_> {
    fn correlate(&self, puzzles: &[PuzzleMetrics]) -> Result<PlayerCheck, StudyError> {
        let mut played = Vec::new();
        for (&name, indicators) in &self.games {
            if let Ok(index) = puzzles.binary_search_by_key(&name, |metrics| &metrics.puzzle) {
                played.push((mean(indicators)?, &puzzles[index]));
            }
        }
        let correlation = |metric: fn(f64, &PuzzleMetrics) -> Option<f64>| {
            let pairs =
                played.iter().filter_map(|&(own, puzzle)| Some((own, metric(own, puzzle)?)));
            let (own, metric): (Vec<f64>, Vec<f64>) = pairs.unzip();
            pearson(&own, &metric).ok().filter(|_| own.len() >= 3)
        };
        Ok(PlayerCheck {
            player: self.name.into(),
            mean_seconds: self.mean_seconds,
            time_only: correlation(|_, puzzle| Some(puzzle.time_only)),
            time_and_rate: correlation(|_, puzzle| Some(puzzle.time_and_rate)),
            time_only_of_others: correlation(|own, puzzle| {
                let all = puzzle.players as f64;
                (all > 1.0).then(|| (puzzle.time_only * all - own) / (all - 1.0))
            }),
        })
    }
}

impl Study {
    /// The mean over the players of one of their correlations, if any has it. Wang's 0.7663 is
    /// `study.mean_correlation(|player| player.time_only)`.
    pub fn mean_correlation(&self, which: impl Fn(&PlayerCheck) -> Option<f64>) -> Option<f64> {
        mean(&self.players.iter().filter_map(which).collect::<Vec<_>>()).ok()
    }

    /// The puzzles with both metrics, for scoring raters and for
    /// [`Difficulty::fit`](crate::Difficulty::fit).
    ///
    /// # Errors
    /// If the log names a puzzle by something other than its grid.
    pub fn human_data(&self) -> Result<HumanData, StudyError> {
        let grid = |metrics: &PuzzleMetrics| {
            metrics.puzzle.parse().map_err(|_| StudyError::NotAGrid(metrics.puzzle.clone()))
        };
        let grids = self.puzzles.iter().map(grid).collect::<Result<_, _>>()?;
        let (time_only, time_and_rate) =
            self.puzzles.iter().map(|metrics| (metrics.time_only, metrics.time_and_rate)).unzip();
        HumanData::new(grids, Metric::TimeOnly, time_only)?.with(Metric::TimeAndRate, time_and_rate)
    }

    /// [`human_data`](Self::human_data) without the puzzles that are not grids with exactly one
    /// solution. Each of those is passed to `on_skipped`.
    ///
    /// # Errors
    /// If no puzzle is left.
    pub fn ratable_human_data(
        &self,
        mut on_skipped: impl FnMut(StudyError),
    ) -> Result<HumanData, StudyError> {
        let check_puzzle = |name: &String| {
            let grid = name.parse().map_err(|_| StudyError::NotAGrid(name.clone()))?;
            unique_solution(&grid).map_err(|source| StudyError::Unratable {
                line: None,
                puzzle: name.clone(),
                source,
            })
        };
        let mut study = self.clone();
        study
            .puzzles
            .retain(|metrics| check_puzzle(&metrics.puzzle).map_err(&mut on_skipped).is_ok());
        study.human_data()
    }
}
