//! Pins the wording. Each line of `sentences.txt` is a puzzle and one sentence of its explanation.

use solvers::human::TechniqueSolver;
use sudoku_core::Grid;

#[test]
fn sentences_and_pictures_match_golden_file() {
    for line in include_str!("sentences.txt").lines() {
        let (puzzle, sentence) = line.split_once(' ').unwrap();
        let puzzle: Grid = puzzle.parse().unwrap();
        let explanation = TechniqueSolver::default().explain(&puzzle).unwrap();
        let found = explanation.replay().find(|(_, step)| step.to_string() == sentence);
        let (position, step) = found.unwrap_or_else(|| panic!("{line}"));

        let picture = step.picture(&puzzle, &position).to_string();
        let marks = step.groups().flatten().chain(step.placements()).chain(step.eliminations());
        assert_eq!(picture.matches("<circle").count(), marks.count(), "{line}");
        if let Some(strong) = step.strong_links() {
            let weak = strong - 1 + usize::from(step.is_loop());
            assert_eq!(picture.matches("stroke-dasharray").count(), weak, "{line}");
        }
    }
}
