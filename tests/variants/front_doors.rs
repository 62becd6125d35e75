//! Variants go through the same calls as classic puzzles.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use solvers::{Budget, Capability, GaveUp, Outcome, Problem, Stop, Uniqueness};
use sudoku_core::{Cell, DigitSet, Grid, Variant};

/// Anti-knight, anti-king and non-consecutive leave 72 grids, a number that is widely published.
const MIRACLE_RULES: &str = ".AntiKnight.AntiKing.AntiConsecutive";

fn parse(text: &str) -> Variant {
    text.parse().unwrap()
}

#[test]
fn counts_match_known_values() {
    assert_eq!(solvers::count(&parse(MIRACLE_RULES), u64::MAX), Ok(72));
    assert_eq!(solvers::count(&parse(".Shape~5x5"), u64::MAX), Ok(161_280));
    assert_eq!(solvers::count(&parse(".Shape~4x4.Diagonal~1.Diagonal~-1"), u64::MAX), Ok(48));
}

#[test]
fn batch_mixes_variants_and_classic_puzzles() {
    let (variant, unsolvable) = (parse(MIRACLE_RULES), parse(".Cage~3~R1C1~R1C2.Cage~4~R1C4~R1C5"));
    let classic: Grid =
        ".7...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673"
            .parse()
            .unwrap();
    let problems: [Problem<'_>; 3] = [(&variant).into(), (&classic).into(), (&unsolvable).into()];
    let batch: Vec<_> = problems.into_iter().cycle().take(48).collect();
    assert_eq!(solvers::count_batch(batch.clone(), 5), vec![[5, 1, 0].map(Ok); 16].concat());
    assert_eq!(solvers::uniqueness_batch(batch)[..3], problems.map(solvers::uniqueness));
}

#[test]
fn budget_ends_with_gave_up() {
    let puzzle = parse(MIRACLE_RULES);
    let cancelled = Budget::unlimited().cancel(Arc::new(AtomicBool::new(true)));
    for (budget, stop) in
        [(Budget::unlimited().steps(2), Stop::Steps), (cancelled, Stop::Cancelled)]
    {
        let within = solvers::within(&budget);
        assert_eq!(within.uniqueness(&puzzle), Uniqueness::GaveUp(stop.into()));
        assert_eq!(within.solution_candidates(&puzzle), Err(stop.into()));
        assert_eq!(within.find_conflict(&puzzle), Err(stop.into()));
    }
}

#[test]
fn classic_methods_refuse_a_variant() {
    let (variant, classic) = (parse(".Diagonal~1"), parse(".~R1C1_5"));
    let refusal = Outcome::GaveUp(GaveUp::Unsupported(Capability::VariantRules));
    for name in solvers::names().into_iter().filter(|name| name != "auto") {
        let solver = solvers::by_name(&name).unwrap();
        let solve = |puzzle: &Variant| {
            solver.solve_problem(puzzle.into(), &Budget::unlimited().steps(10)).outcome
        };
        assert_eq!(solve(&variant), refusal, "{name}");
        assert_ne!(solve(&classic), refusal, "{name}");
    }
}

#[test]
fn classic_candidates_are_the_union_of_the_solutions() {
    let puzzle: Grid =
        "6..27.49...9.8..3.73...6..2.473.8.653..4...799....7.....3...9.7.7256.3....47.2.5."
            .parse()
            .unwrap();
    let solutions: Vec<_> = solvers::solutions(&puzzle).map(Result::unwrap).collect();
    let candidates = solvers::solution_candidates(&puzzle).unwrap().unwrap();
    assert_eq!(solutions.len(), 5);
    for cell in puzzle.shape().cells() {
        let expected: DigitSet = solutions.iter().filter_map(|grid| grid.get(cell)).collect();
        assert_eq!(candidates.get(cell), expected, "{cell}");
    }
}

#[test]
fn conflict_set_names_clues() {
    let puzzle = parse(".~R1C1_9~R5C5_1.Diagonal~1.Thermo~R1C1~R1C2");
    let set = solvers::find_conflict(&puzzle).unwrap().unwrap();
    assert_eq!((&set.constraints[..], &set.clues[..]), (&[1][..], &[Cell::new(0, 0)][..]));
    assert_eq!(set.describe(&puzzle), "constraint 1 (thermometer) at r1c1 r1c2; the clue at r1c1");
}
