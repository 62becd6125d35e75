use std::path::PathBuf;

use experiment_kit::statistics::spearman;

use super::*;
use crate::Grade;

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

#[test]
fn rating_is_within_range_of_grade() {
    for line in include_str!("../../tests/data/qqwing_grades.txt").lines().step_by(8) {
        let (puzzle, grade) = line.split_once(' ').unwrap();
        let range = match grade.parse().unwrap() {
            Grade::Simple | Grade::Easy => 1.0..=2.3,
            Grade::Intermediate => 1.7..=3.4,
            Grade::Expert => 2.5..=12.0,
        };
        let rating = TechniqueRating.rate(&grid(puzzle)).unwrap();
        assert!(range.contains(&rating), "{line} rates {rating}");
    }
}

#[test]
fn hardest_step_matches_rating() {
    let puzzle =
        "...3.6...7..9...5.4.....9.2....651..5.4.2....28.........9..1....5....69.6...9.34.";
    let hardest = TechniqueRating::hardest_step(&grid(puzzle), &Budget::unlimited()).unwrap();
    assert_eq!((hardest.rating, hardest.step.unwrap().technique()), (4.0, Technique::Skyscraper));
    assert_eq!(TechniqueRating.rate(&grid("1234341221434321")), Ok(0.0));
}

#[test]
fn rate_length_adds_one_tenth_per_limit() {
    assert_eq!([4, 5, 6, 7, 8, 9, 12, 13, 17, 25].map(rate_length), [0, 1, 1, 2, 2, 3, 3, 4, 5, 6]);
}

#[test]
fn pencil_marks_are_rated_from_their_candidates() {
    let rate = |marks: &Candidates| {
        TechniqueRating::hardest_step_from_candidates(marks, &Budget::unlimited())
            .map(|step| step.rating)
    };
    let puzzle =
        grid("...3.6...7..9...5.4.....9.2....651..5.4.2....28.........9..1....5....69.6...9.34.");
    let mut marks = Candidates::from_grid(&puzzle);
    assert_eq!(rate(&marks), Ok(4.0));

    // With its eliminations already made, the skyscraper is not needed.
    let hardest = TechniqueRating::hardest_step(&puzzle, &Budget::unlimited()).unwrap();
    for removed in hardest.step.unwrap().eliminations() {
        marks.set(removed.cell, marks.get(removed.cell) - removed.digit.into()).unwrap();
    }
    assert!(rate(&marks).unwrap() < 4.0);
    let empty = Candidates::from_grid(&Grid::empty(puzzle.shape()));
    assert_eq!(rate(&empty), Err(RateError::ManySolutions));
}

#[test]
fn unratable_puzzle_is_error() {
    let four = "895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5";
    assert_eq!(TechniqueRating.rate(&grid(four)), Err(RateError::ManySolutions));
    let unchecked = |text, budget| TechniqueRating::hardest_step(&grid(text), &budget);
    assert_eq!(unchecked(four, Budget::unlimited()), Err(RateError::ManySolutions));
    assert_eq!(unchecked("12.....3...4....", Budget::unlimited()), Err(RateError::NoSolution));
    let spent = RateError::GaveUp(Stop::Steps.into());
    assert_eq!(unchecked(four, Budget::unlimited().steps(3)), Err(spent));
}

/// The deduction order was adjusted on the odd lines of the file, so this scores the even ones.
#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn held_out_ratings_correlate_with_sukaku_explainer() {
    let directory =
        PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    let text = std::fs::read_to_string(directory.join("grades/explainer_rated.txt")).unwrap();
    let rate = |line: &str| {
        let (puzzle, rating) = line.split_once(' ').unwrap();
        (rating.parse::<f64>().unwrap(), TechniqueRating.rate(&grid(puzzle)).unwrap())
    };
    let pairs: Vec<_> = text.lines().skip(1).step_by(2).map(rate).collect();
    for (from, least) in [(0.0, 0.95), (5.0, 0.85)] {
        let (theirs, ours): (Vec<_>, Vec<_>) =
            pairs.iter().filter(|p| p.0 >= from).copied().unzip();
        let correlation = spearman(&theirs, &ours).unwrap();
        let equal = theirs.iter().zip(&ours).filter(|(a, b)| a == b).count();
        println!("from {from}: Spearman {correlation:.3}, {equal} of {} equal", ours.len());
        assert!(correlation >= least);
    }
}
