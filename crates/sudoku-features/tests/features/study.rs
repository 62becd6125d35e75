use experiment_kit::statistics::{mean, pearson};
use solvers::Seed;
use sudoku_features::*;

use crate::{assert_near, load_graded_puzzles};

/// With one warm-up game, Ann's valid times are 100, 200 and 300, and Bob's are 200, 600 and 400.
/// Cy has one valid game, too few, and only c has been given up.
const LOG: &str = "\
player,puzzle,seconds,longest_pause,valid
ann,a,999,,
bob,b,999,0,true
ann,a,100,60,
ann,b,200,,
ann,c,300,,
ann,d,5000,61,
bob,c,,,
bob,a,200,,
bob,b,600,,
bob,c,400,,
bob,d,7,,false
cy,a,10,,
cy,c,10,,
";
const RULES: Wang =
    Wang { warm_up: 1, longest_pause: 60.0, player_threshold: 2, puzzle_threshold: 2 };

fn log(text: &str) -> PlayLog {
    PlayLog::read(text.as_bytes()).unwrap()
}

#[test]
fn study_matches_worked_example() {
    let study = RULES.study(&log(LOG)).unwrap();
    let metrics =
        study.puzzles.iter().map(|p| (&*p.puzzle, p.time_only, p.completion_rate, p.time_and_rate));
    assert_eq!(
        Vec::from_iter(metrics),
        [("a", 0.5, 1.0, 0.5), ("b", 1.25, 1.0, 1.25), ("c", 1.25, 0.75, 1.25 / 0.75)]
    );
    assert_eq!(
        (study.valid_records, study.players.len(), study.players[1].mean_seconds),
        (6, 2, 400.0)
    );
    assert_near(study.mean_correlation(|player| player.time_only).unwrap(), 0.75f64.sqrt());
    assert_near(study.mean_correlation(|player| player.time_only_of_others).unwrap(), 0.5);
    assert!(matches!(study.human_data(), Err(StudyError::NotAGrid(_))));

    let sweep = RULES.sweep(&log(LOG), &[1, 3, 4], &[2, 3]).unwrap();
    let sizes = sweep.iter().map(|s| {
        (s.method.player_threshold, s.method.puzzle_threshold, s.players.len(), s.puzzles.len())
    });
    assert_eq!(Vec::from_iter(sizes), [(1, 2, 3, 3), (1, 3, 3, 1), (3, 2, 2, 3)]);
    assert!(matches!(
        Wang::default().study(&log(LOG)),
        Err(StudyError::NoQualifiedPuzzle { needed: 20, valid_players: 0 })
    ));
}

#[test]
fn log_reads_spreadsheet_and_database_exports() {
    let plain = log("player,puzzle,seconds\na,1.3..4.22.4..3.1,1.5\na,x,2\n");
    let text = "\u{feff}Games\r\n\r\nrecordPlayer;recordSudoku;recordTime;recordCompleteTime;\r\n\
                a; x ;2;2024-10-01 09:00:00;\r\n;;;;\r\na;1030040220400301;1,5;2024-9-30 21:00:00;\r\n";
    assert_eq!(log(text), plain);
    let [spaced, no_break] =
        [" ", "\u{a0}"].map(|space| log(&format!("player,puzzle,seconds\na{space}b,x,1")));
    assert_eq!(spaced, no_break);
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(PlayLog::read(&utf16[..]).unwrap(), plain);
}

#[test]
fn table_errors_name_line_and_value() {
    let log_error = |text: &str| PlayLog::read(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(log_error(""), "no header line has the columns player, puzzle and seconds");
    for (rows, expected) in [
        ("\r\n\r\na,b,x", "line 3: column \"seconds\" must be a number, got \"x\""),
        ("\na,b,0", "line 2: column \"seconds\" must be a positive number, got \"0\""),
        ("\na,b,1,5", "line 2: expected 3 fields as in the header, got 4"),
        (",timestamp\na,b,1,01/02/2024", "2024-04-15"),
        (",Seconds\na,b,1,2", "more than one column"),
    ] {
        let message = log_error(&format!("player,puzzle,seconds{rows}"));
        assert!(message.contains(expected), "{message}");
    }
    let data_error = |text: &str| HumanData::read(text.as_bytes()).unwrap_err().to_string();
    assert!(data_error("puzzle,D_TO\n123,1").starts_with("line 2: "));
    assert!(data_error("puzzle,D_TO\n").contains("no puzzles"));
}

#[test]
fn missing_time_counts_as_completion_without_time() {
    let text =
        "player,puzzle,seconds,completed\na,x,NA,true\na,x,100,\na,y,300,\nb,x,,true\nb,x,NA,\n";
    let study =
        Wang { player_threshold: 1, puzzle_threshold: 1, ..RULES }.study(&log(text)).unwrap();
    assert_eq!((study.puzzles[0].time_only, study.puzzles[0].completion_rate), (0.5, 0.75));
}

#[test]
fn read_ratable_skips_and_reports_invalid_rows() {
    let (unique, multiple) = ("1.3..4.22.4..3.1", "1...............");
    let text = format!(
        "puzzle;D_TO;D_TR\n{unique};1,5;\n{multiple};1;\n{unique};NA;\nx;1;\n{unique};2;\n"
    );
    let mut messages = Vec::new();
    let data =
        HumanData::read_ratable(text.as_bytes(), |error| messages.push(error.to_string())).unwrap();
    assert_eq!(data.values(Metric::TimeOnly), Some(&[1.5, 2.0][..]));
    assert_eq!(data.values(Metric::TimeAndRate), None);
    assert!(messages.iter().map(|message| &message[..7]).eq(["line 3:", "line 4:", "line 5:"]));

    let grouped = format!("puzzle;mean_seconds\n{unique};389\n{unique};1.042\n");
    let message = HumanData::read_ratable(grouped.as_bytes(), drop).unwrap_err().to_string();
    assert!(message.starts_with("line 3: \"1.042\" in column \"mean_seconds\" is ambiguous"));
}

fn simulate_study(truth: impl Fn(&sudoku_core::Grid) -> f64, step: usize) -> (Vec<f64>, Study) {
    let mut puzzles = Vec::from_iter(
        load_graded_puzzles(step).iter().map(|(grid, _)| (grid.to_string(), truth(grid))),
    );
    puzzles.sort_by(|a, b| a.0.cmp(&b.0));
    let log =
        SimulatedPlayers { games: 250, ..SimulatedPlayers::default() }.play(&puzzles).unwrap();
    (puzzles.into_iter().map(|(_, truth)| truth).collect(), Wang::default().study(&log).unwrap())
}

#[test]
fn study_recovers_simulated_difficulties() {
    let (truth, study) = simulate_study(|grid| ScanCost.rate(grid).unwrap().sqrt() / 2.0, 50);
    let data = study.human_data().unwrap();
    let measured = data.values(Metric::TimeOnly).unwrap();
    assert!(pearson(&truth, measured).unwrap() > 0.98);
    assert!(pearson(measured, &data.completion_rates().unwrap()).unwrap() < -0.5);
    let (own, others) = (
        study.mean_correlation(|p| p.time_only),
        study.mean_correlation(|p| p.time_only_of_others),
    );
    assert!(own > others && others > Some(0.5));
    let score = &data.score(&ScanCost).unwrap()[0];
    assert!(score.spearman.low > 0.95 && score.spearman.low < score.spearman.high);
}

#[test]
fn refit_learns_weights_of_simulated_players() {
    // These players are slowed by the search for singles alone, and not at all by chains.
    let (_, study) = simulate_study(|grid| rate(grid).unwrap().effort().visits.sqrt() / 8.0, 50);
    let data = study.human_data().unwrap();
    let (fitted, times) = (Difficulty::fit(&data).unwrap(), data.values(Metric::TimeOnly).unwrap());
    assert!(fitted.weights()[5] < 0.03, "{fitted:?}");
    let held_out = Difficulty::cross_validate(&data, Seed(1)).unwrap();
    let shipped = data.score(&Difficulty::default()).unwrap()[0].pearson.estimate;
    assert!(pearson(&held_out, times).unwrap() > shipped.max(0.97));
    assert!((mean(&held_out).unwrap() / mean(times).unwrap() - 1.0).abs() < 0.02);
}

#[test]
fn held_out_rating_ignores_own_time() {
    let puzzles = Vec::from_iter(load_graded_puzzles(100).into_iter().map(|(grid, _)| grid));
    let mut times = Vec::from_iter(puzzles.iter().map(|grid| ScanCost.rate(grid).unwrap()));
    let ratings = |times: &[f64]| {
        let data = HumanData::new(puzzles.clone(), Metric::TimeOnly, times.to_vec()).unwrap();
        Difficulty::cross_validate(&data, Seed(0)).unwrap()
    };
    let before = ratings(&times);
    times[7] *= 5.0;
    let after = ratings(&times);
    assert!(before[7] == after[7] && before != after);
}
