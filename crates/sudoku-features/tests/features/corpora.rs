//! Checks on public data, in the directory that `PUZZLEKIT_DATA` names.

use std::fs::File;
use std::path::PathBuf;

use experiment_kit::statistics::pearson;
use solvers::Seed;
use sudoku_features::*;

use crate::difficulty::add_random_clues;

fn load_human_data(name: &str) -> HumanData {
    let directory = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("set PUZZLEKIT_DATA"));
    HumanData::read(File::open(directory.join("human").join(name)).unwrap()).unwrap()
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn completion_rate_correlation_matches_paper() {
    let data = load_human_data("20240415.csv");
    let found = pearson(data.values(Metric::TimeOnly).unwrap(), &data.completion_rates().unwrap());
    assert_eq!((data.puzzles().len(), format!("{:.4}", found.unwrap())), (344, "-0.5872".into()));
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn default_model_equals_fit_and_passes_cross_validation() {
    let data = load_human_data("20240415.csv");
    assert_eq!(Difficulty::fit(&data).unwrap(), Difficulty::default());
    for seed in 0..5 {
        let scores =
            data.agreement(&Difficulty::cross_validate(&data, Seed(seed)).unwrap()).unwrap();
        assert!(scores[0].spearman.estimate > 0.90 && scores[1].spearman.estimate > 0.74);
    }
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn default_model_correlates_on_unseen_puzzles() {
    let scores = load_human_data("times_2025.csv").score(&Difficulty::default()).unwrap();
    assert!(scores[0].spearman.estimate > 0.69, "{}", scores[0].spearman);
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn sixty_clues_rate_below_all_wang_puzzles() {
    let (data, model) = (load_human_data("20240415.csv"), Difficulty::default());
    let easiest =
        data.puzzles().iter().map(|puzzle| model.rate(puzzle).unwrap()).fold(9.0, f64::min);
    for (seed, puzzle) in (0..20_000).zip(data.puzzles().iter().cycle()) {
        let filled = add_random_clues(puzzle, 60, Seed(seed));
        assert!(model.rate(&filled).unwrap() < easiest, "{filled}");
    }
}
