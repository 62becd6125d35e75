//! Both layouts, at every SIMD level that this machine has, against the oracle.

use experiment_kit::{Budget, Seed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use sudoku_core::{Digit, DigitSet, Shape, Symmetry};

use super::*;
use crate::complete::cdcl;
use crate::kernels::levels::detect_levels;
use crate::oracle;

const NO_SOLUTION: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const MANY_SOLUTIONS: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";

fn count_single(level: Level, problem: Problem<'_>, request: CountRequest) -> SolutionCount {
    count_solutions::<cdcl::Enumerator>(level, &problem, request, &mut Budget::unlimited().start())
        .unwrap()
        .unwrap()
}

/// Checks every entry point, and that the levels agree on which solution comes first.
fn assert_matches_oracle(problems: &[Problem<'_>]) {
    let request = CountRequest { limit: u64::MAX, keep_first: true };
    let expected: Vec<_> =
        problems.iter().map(|p| oracle::enumerate_solutions(&p.to_candidates().unwrap())).collect();
    let run = |level| {
        let batch = batch::count_solutions(level, problems, request, None);
        let single_counts: Vec<_> =
            problems.iter().map(|&p| Some(count_single(level, p, request))).collect();
        for (index, all) in expected.iter().enumerate() {
            for found in [&batch[index], &single_counts[index]].into_iter().flatten() {
                assert_eq!(found.count, all.len() as u64, "{:?}", problems[index]);
                assert!(found.first.as_ref().map_or(all.is_empty(), |first| all.contains(first)));
            }
            assert!(batch[index].is_some() || all.len() > 100);

            let mut search =
                Enumerator::<cdcl::Enumerator>::from_problem(level, &problems[index]).unwrap();
            let meter = &mut Budget::unlimited().start();
            let mut listed: Vec<_> =
                std::iter::from_fn(|| search.next_solution(meter).unwrap()).collect();
            listed.sort();
            assert_eq!(&listed, all);
        }
        (batch, single_counts)
    };
    let runs: Vec<_> = detect_levels().into_iter().map(run).collect();
    assert!(runs.iter().all(|run| *run == runs[0]));
}

/// Clues of a full grid, a few of them overwritten at random.
fn generate_grid(seed: u64, density: f64, overwrite_count: usize) -> Grid {
    let mut rng = Seed(seed).child(0).rng();
    let symmetry = Symmetry::random(Shape::NINE, &mut rng);
    let mut grid = symmetry.apply(&oracle::generate_puzzle(Shape::NINE, density, seed)).unwrap();
    for _ in 0..overwrite_count {
        let cell = Shape::NINE.cell(rng.random_range(0..81));
        grid.set(cell, Digit::new(rng.random_range(1..=9))).unwrap();
    }
    grid
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(9), ..Default::default() })]

    #[test]
    fn grids_match_oracle(
        kinds in prop::collection::vec((any::<u64>(), 0.45..1.0, 0..2usize), 0..40),
    ) {
        let grids: Vec<_> = kinds.iter().map(|&(seed, density, overwrite_count)| generate_grid(seed, density, overwrite_count)).collect();
        assert_matches_oracle(&grids.iter().map(Problem::from).collect::<Vec<_>>());
    }

    #[test]
    fn excluded_digit_matches_oracle(seed: u64) {
        let grid = generate_grid(seed, 0.5, 0);
        let digits = (1..=10).filter_map(Digit::new);
        let cells = digits.map(|digit| (Shape::NINE.cell(digit.index() * 9 + seed as usize % 9), digit));
        assert_matches_oracle(&cells.map(|(cell, digit)| Problem::Excluding(&grid, cell, digit)).collect::<Vec<_>>());
    }

    #[test]
    fn pencil_marks_without_clues_match_oracle(seed: u64) {
        let mut rng = Seed(seed).rng();
        let mut extra = || DigitSet::from_bits(1 << rng.random_range(0..9));
        let sets = generate_grid(seed, 1.0, 0).clues().map(|(_, d)| DigitSet::from(d) | extra() | extra()).collect();
        assert_matches_oracle(&[(&Candidates::from_sets(Shape::NINE, sets).unwrap()).into()]);
    }
}

#[test]
fn invalid_full_grids_have_no_solution() {
    let full = generate_grid(1, 1.0, 0);
    let swapped = |(a, b)| {
        let mut values = *full.as_nine().unwrap();
        values.swap(a, b);
        Grid::from_nine(values).unwrap()
    };
    let pairs = (0..81).flat_map(|a| (0..a).map(move |b| (a, b)));
    let grids: Vec<_> = pairs.map(swapped).collect();
    assert_matches_oracle(&grids.iter().map(Problem::from).collect::<Vec<_>>());
}

#[test]
fn adversarial_sparse_grids_stay_within_step_limit() {
    let budget = Budget::unlimited().steps(20_000);
    for (text, count) in [(NO_SOLUTION, 0), (MANY_SOLUTIONS, 2)] {
        let puzzle: Grid = text.parse().unwrap();
        let isomorph = |seed| Symmetry::random(Shape::NINE, &mut Seed(seed).rng()).apply(&puzzle);
        let grids: Vec<_> = (0..40).map(|seed| isomorph(seed).unwrap()).collect();
        let within = crate::within(&budget);
        assert!(grids.iter().all(|grid| within.count(grid, 2) == Ok(count)));
        assert!(within.count_batch(&grids, 2).iter().all(|found| *found == Ok(count)));
    }
}

#[test]
fn fallback_enumerates_each_solution_once() {
    let grid = (0..).map(|seed| generate_grid(seed, 0.33, 0)).find(|grid| {
        (200..2000).contains(
            &count_single(Level::new(), grid.into(), CountRequest::with_limit(2000)).count,
        )
    });
    let grid = grid.unwrap();
    let mut search =
        Enumerator::<cdcl::Enumerator>::from_problem(Level::new(), &(&grid).into()).unwrap();
    let meter = &mut Budget::unlimited().start();
    let mut listed: Vec<_> =
        (0..50).map(|_| search.next_solution(meter).unwrap().unwrap()).collect();
    search.fallback = Some((search.tree.collect_frontier().into_iter(), None));
    listed.extend(std::iter::from_fn(|| search.next_solution(meter).unwrap()));
    listed.sort();
    assert_eq!(listed, oracle::enumerate_solutions(&(&grid).into()));
}

#[test]
fn batch_result_is_independent_of_other_puzzles() {
    let grids: Vec<_> = (0..100)
        .map(|seed| generate_grid(seed, 0.25 + 0.1 * (seed % 4) as f64, seed as usize % 3 / 2))
        .collect();
    let together = crate::solve_batch(&grids);
    for (grid, outcome) in grids.iter().zip(together) {
        assert_eq!(crate::solve_batch([grid]), [outcome]);
    }
}
