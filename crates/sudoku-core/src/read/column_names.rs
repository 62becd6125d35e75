//! What the name of a CSV column or a JSON member says about its content.

/// How strongly a name suggests puzzles, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameKind {
    Solution,
    Other,
    MentionsPuzzle,
    Puzzle,
}

/// Names without a plural `s`.
const PUZZLE_NAMES: [&str; 12] = [
    "puzzle",
    "sudokupuzzle",
    "quiz",
    "quizze",
    "question",
    "sudoku",
    "grid",
    "board",
    "problem",
    "mission",
    "unsolved",
    "initial",
];

pub(super) fn classify_name(name: &str) -> NameKind {
    let letters = name.chars().filter(char::is_ascii_alphanumeric);
    let name: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    if PUZZLE_NAMES.contains(&name.trim_end_matches('s')) {
        NameKind::Puzzle
    } else if is_solution_name(&name) {
        NameKind::Solution
    } else if PUZZLE_NAMES.iter().any(|word| name.contains(word)) {
        NameKind::MentionsPuzzle
    } else {
        NameKind::Other
    }
}

pub(super) fn is_solution_name(name: &str) -> bool {
    ["solution", "solutions", "answer", "answers"]
        .iter()
        .any(|word| name.eq_ignore_ascii_case(word))
}
