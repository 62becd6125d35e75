//! Wang's method: from a game's play log to each puzzle's difficulty.

use std::path::PathBuf;

use anyhow::Context;
use experiment_kit::saved::replace_file;
use experiment_kit::statistics::pearson;
use puzzlekit::{Csv, note};
use sudoku_features::{HumanData, PlayLog, Rater, ScanCost, SimulatedPlayers, Study, Wang};

pub(crate) const METRICS_HEADER: &str = "puzzle,D_TO,D_TR,completion_rate,players";

/// How to read a play log.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The CSV has a row for each game, with player, puzzle and seconds
    #[arg(long)]
    pub(crate) play_log: bool,
    /// How many of each player's first games to ignore
    #[arg(long, value_name = "N", default_value_t = Wang::default().warm_up)]
    warm_up: usize,
    /// The valid games that a player needs
    #[arg(long, value_name = "N", default_value_t = Wang::default().player_threshold)]
    player_threshold: usize,
    /// The valid games that a puzzle needs
    #[arg(long, value_name = "N", default_value_t = Wang::default().puzzle_threshold)]
    puzzle_threshold: usize,
    /// Also tries Wang's range of both thresholds on the play log
    #[arg(long)]
    sweep: bool,
    /// Saves the play log's puzzle,D_TO,D_TR,completion_rate,players
    #[arg(long, value_name = "PATH")]
    pub(crate) metrics: Option<PathBuf>,
}

impl Options {
    pub(crate) fn requests_output(&self) -> bool {
        self.sweep || self.metrics.is_some()
    }

    pub(crate) fn simulate(&self) -> anyhow::Result<HumanData> {
        note(
            "No file was given, so the players are simulated, and their true times follow scan cost.",
        );
        note("The scores show how a study works, and say nothing about people.");
        let mut puzzles = Vec::new();
        for line in include_str!("puzzles.txt").lines() {
            puzzles.push((line.to_owned(), ScanCost.rate(&line.parse()?)?.sqrt() / 2.0));
        }
        let study = self.run_study(&SimulatedPlayers::default().play(&puzzles)?)?;
        let (truth, measured): (Vec<f64>, Vec<f64>) = puzzles
            .iter()
            .filter_map(|(name, truth)| {
                Some((
                    *truth,
                    study.puzzles.iter().find(|metrics| metrics.puzzle == *name)?.time_only,
                ))
            })
            .unzip();
        note(format_args!("D_TO against the true times: {:.4}", pearson(&truth, &measured)?));
        Ok(study.human_data()?)
    }

    pub(crate) fn run_study(&self, log: &PlayLog) -> anyhow::Result<Study> {
        let Self { warm_up, player_threshold, puzzle_threshold, .. } = *self;
        let wang = Wang { warm_up, player_threshold, puzzle_threshold, ..Wang::default() };
        note(format_args!(
            "{} games. Each player's correlation with the metrics, averaged:",
            log.records().len()
        ));
        note("Th_vp  Th_qp  players  records  puzzles    D_TO    D_TR  others' D_TO");
        if self.sweep {
            wang.sweep(log, &[20, 30, 40, 50], &[5, 10, 15, 20])?.iter().for_each(print_summary);
        }
        let study = wang.study(log)?;
        print_summary(&study);
        if let Some(path) = &self.metrics {
            let mut table = Vec::new();
            let mut csv = Csv::new(&mut table, METRICS_HEADER.split(','));
            for metrics in &study.puzzles {
                csv.text(&metrics.puzzle).field(metrics.time_only).field(metrics.time_and_rate);
                csv.field(metrics.completion_rate).number(metrics.players).end_row()?;
            }
            csv.finish()?;
            replace_file(path, table).with_context(|| format!("cannot write {path:?}"))?;
        }
        Ok(study)
    }
}

fn print_summary(study: &Study) {
    let [time_only, time_and_rate, others] = [
        study.mean_correlation(|player| player.time_only),
        study.mean_correlation(|player| player.time_and_rate),
        study.mean_correlation(|player| player.time_only_of_others),
    ]
    .map(|mean| mean.map_or("-".into(), |mean| format!("{mean:.4}")));
    let Wang { player_threshold, puzzle_threshold, .. } = study.method;
    let (players, records, puzzles) =
        (study.players.len(), study.valid_records, study.puzzles.len());
    note(format_args!(
        "{player_threshold:5}{puzzle_threshold:7}{players:9}{records:9}{puzzles:9}\
         {time_only:>8}{time_and_rate:>8}{others:>14}"
    ));
}
