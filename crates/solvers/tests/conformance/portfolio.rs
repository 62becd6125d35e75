//! The complete methods and the thesis's portfolio.

use solvers::conformance::{Failure, check, check_counter};
use solvers::{Annealing, Budget, ClauseLearning, GaveUp, IteratedLocalSearch, Outcome, Sat};
use solvers::{Counter, Search, Seed, Solver};
use sudoku_core::{Grid, Shape};

fn create_empty_grid(side: usize) -> Grid {
    Grid::empty(Shape::from_side(side).unwrap())
}

fn is_too_large(solver: &dyn Solver, side: usize) -> bool {
    let outcome = solver.solve(&create_empty_grid(side), &Budget::unlimited()).outcome;
    matches!(outcome, Outcome::GaveUp(GaveUp::TooLarge { size, limit, .. }) if size > limit)
}

#[test]
fn clause_learning_conforms() -> Result<(), Failure> {
    check_counter(&ClauseLearning)
}

#[test]
fn sat_conforms() -> Result<(), Failure> {
    assert!(is_too_large(&Sat, 81));
    check_counter(&Sat)
}

#[cfg(feature = "lcg")]
#[test]
fn lcg_conforms() -> Result<(), Failure> {
    assert!(is_too_large(&solvers::LazyClauseGeneration, 81));
    solvers::conformance::check_complete(&solvers::LazyClauseGeneration)
}

#[test]
fn annealing_conforms() -> Result<(), Failure> {
    check(&Annealing::default())
}

#[test]
fn iterated_local_search_conforms() -> Result<(), Failure> {
    check(&IteratedLocalSearch::default())
}

#[test]
fn local_search_solution_depends_on_seed() {
    let seeded: [fn(Seed) -> Box<dyn Solver>; 2] = [
        |seed| Box::new(Annealing::default().seed(seed)),
        |seed| Box::new(IteratedLocalSearch::default().seed(seed)),
    ];
    for solver in seeded {
        let budget = Budget::unlimited().steps(50_000_000);
        let [first, second] = [1, 2].map(|seed| {
            solver(Seed(seed)).solve(&create_empty_grid(10), &budget).outcome.solution().unwrap()
        });
        assert_eq!(create_empty_grid(10).check_solution(&first), Ok(()));
        assert_ne!(first, second);
    }
}

/// Row 1 of a 16×16 board has eight cells for nine digits, which no single or locked candidate
/// detects. The SIMD search must use its fallback.
#[test]
fn pigeonhole_conflict_is_refuted_within_step_limit() {
    let mut values = [0; 256];
    for (block, digit) in (0..2).flat_map(|block| (0..9).map(move |digit| (block, digit))) {
        values[16 * (1 + (digit + block) % 3) + 4 * block + digit / 3] = digit as u8 + 1;
    }
    let board = Grid::from_values(Shape::from_side(16).unwrap(), &values).unwrap();
    assert_eq!(
        solvers::propagate(&mut (&board).into(), solvers::Strength::LockedCandidates),
        Ok(())
    );
    for solver in [&solvers::Auto as &dyn Solver, &Search, &ClauseLearning, &Sat] {
        assert_eq!(
            solver.solve(&board, &Budget::unlimited().steps(30_000)).outcome,
            Outcome::Unsolvable
        );
    }
}

#[test]
#[ignore = "reads PUZZLEKIT_DATA"]
fn every_counter_proves_hard_16x16_puzzles_unique() {
    let data_directory = std::path::PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").unwrap());
    let text = std::fs::read_to_string(data_directory.join("large/top44.txt")).unwrap();
    assert_ne!(text.lines().count(), 0);
    for puzzle in text.lines().map(|line| line.parse::<Grid>().unwrap()) {
        for counter in [&solvers::Auto as &dyn Counter, &Search, &ClauseLearning, &Sat] {
            assert_eq!(
                counter.count(&puzzle, 2, &Budget::unlimited()),
                Ok(1),
                "{}",
                counter.name()
            );
        }
    }
}
