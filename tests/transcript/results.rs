//! Results of the four Sudoku crates that must be the same on every platform.

use solvers::human::TechniqueSolver;
use sudoku_core::{Format, Grid, Shape, Symmetry, Variant};
use sudoku_features::{FEATURE_SETS, Grade, Qqwing, Rater, TechniqueRating, feature_set, rate};
use sudoku_gen::{Budget, DataSet, Generator, Level, Lewis, Seed, UniquePuzzles};

/// Past 32 bits, so that a seed or an index cut to `usize` shows.
const SEED: Seed = Seed(0x5eed_0000_0000_2027);
const INDEX: u64 = 1 << 40;

/// The solvers that need no feature.
const SOLVERS: &str = "annealing auto belief ils learning sat search swap techniques";

/// Variants of several sides. The last has no solution.
const VARIANTS: [&str; 4] = [
    ".AntiKnight.AntiKing.AntiConsecutive",
    ".Shape~7x7.Sandwich~9~R2.Skyscraper~C3~4~.Renban~R1C1~R2C2~R3C3.Arrow~R7C7~R6C6~R5C5",
    ".Shape~12x12.Cage~30~R1C1~R1C2~R2C1.Cage~9~R1C3~R1C4~R2C4.LittleKiller~20~R5C1",
    ".Cage~3~R1C1~R1C2.Thermo~R5C5~R6C6.Cage~4~R1C4~R1C5",
];

/// One line for each result. Floats are written in full, so equal lines mean equal bits.
pub(crate) fn transcript() -> String {
    let mut lines = Vec::new();
    let nines = Level::ALL.map(|level| UniquePuzzles::builder().level(level));
    let others = [4, 6, 16].map(|side| {
        UniquePuzzles::builder().shape(Shape::from_side(side).unwrap()).grade(Grade::Simple)
    });
    for (index, order) in (INDEX..).zip(nines.into_iter().chain(others)) {
        let puzzle = order.build().unwrap().generate(SEED, index, &Budget::unlimited()).unwrap();
        lines.extend(forms(&puzzle.clues));
        lines.extend(answers(&puzzle.clues));
        lines.extend(numbers(&puzzle.clues));
    }
    // A set of digits fits in 32 bits, in 64, and in neither.
    for (side, given) in [(25, 0.6), (49, 0.8), (81, 0.9)] {
        let boards = Lewis::new(Shape::from_side(side).unwrap(), given).unwrap();
        let board = boards.generate(SEED, INDEX, &Budget::unlimited()).unwrap();
        lines.push(format!("solve {:?}", solvers::solve(&board.clues)));
    }
    let data = DataSet::by_grade(UniquePuzzles::builder(), 8).unwrap().seed(SEED).label(Qqwing);
    let data = data.distinct(true).variants(2).split(0.3, 0.3);
    lines.extend(data.rows().unwrap().map(|row| format!("row {:?}", row.unwrap())));
    lines.extend(VARIANTS.into_iter().flat_map(solve_variant));
    lines.join("\n")
}

fn solve_variant(text: &str) -> [String; 4] {
    let puzzle: Variant = text.parse().unwrap();
    [
        format!("variant {puzzle} {:?}", solvers::uniqueness(&puzzle)),
        format!("listed {:?}", solvers::solutions(&puzzle).take(40).last()),
        format!("candidates {:?}", solvers::solution_candidates(&puzzle)),
        format!("conflict {:?}", solvers::find_conflict(&puzzle)),
    ]
}

fn forms(puzzle: &Grid) -> Vec<String> {
    let disguised = Symmetry::random(puzzle.shape(), &mut SEED.rng()).apply(puzzle).unwrap();
    let mut lines = vec![format!("puzzle {puzzle}"), format!("disguised {disguised}")];
    lines.push(format!("canonical {:?}", puzzle.canonical()));
    for text in Format::ALL.map(|format| puzzle.to_text(format)) {
        lines.push(format!("format {text:?} {:?}", text.parse::<Grid>()));
    }
    lines
}

fn answers(puzzle: &Grid) -> Vec<String> {
    let mut loose = puzzle.clone();
    puzzle.clues().take(3).for_each(|(cell, _)| loose.set(cell, None).unwrap());
    let mut lines = vec![format!("count {:?}", solvers::count(&loose, 100))];
    lines.push(format!("batch {:?}", solvers::uniqueness_batch(&[puzzle.clone(), loose.clone()])));
    for name in SOLVERS.split(' ') {
        let report = solvers::by_name(name).unwrap().solve(&loose, &Budget::unlimited().steps(300));
        lines.push(format!("{name} {report:?}"));
    }
    let explanation = TechniqueSolver::default().explain(puzzle).unwrap();
    lines.extend(explanation.steps().iter().map(|step| format!("step {step}")));
    let hardest = explanation.replay().max_by_key(|(_, step)| step.technique());
    lines.extend(hardest.map(|(position, step)| step.picture(puzzle, &position).to_string()));
    lines
}

fn numbers(puzzle: &Grid) -> Vec<String> {
    let mut lines = vec![format!("rating {:?}", rate(puzzle))];
    lines.push(format!("grades {:?} {:?}", Grade::of(puzzle), TechniqueRating.rate(puzzle)));
    for name in FEATURE_SETS {
        lines.push(format!("{name} {:?}", feature_set(name).unwrap().extract(puzzle)));
    }
    lines
}
