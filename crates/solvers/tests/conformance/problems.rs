//! Pencil marks and batches through `dyn Solver` and `dyn Counter`.

use solvers::{Auto, Budget, Capability, Counter, GaveUp, Outcome, Problem, Report, Solver};
use solvers::{Uniqueness, by_name, counter_by_name};
use sudoku_core::{Candidates, Cell, Digit, DigitSet, Grid, Shape, Variant};

const UNSUPPORTED: GaveUp = GaveUp::Unsupported(Capability::PencilMarks);
const SOLUTION: &str =
    "872519364359647182146823597421765938793184256568932741287396415635471829914258673";

/// Implements only the required methods.
struct CluesOnly;

impl Solver for CluesOnly {
    fn name(&self) -> &str {
        "clues only"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        Auto.solve(puzzle, budget)
    }
}

impl Counter for CluesOnly {
    fn count(&self, puzzle: &Grid, limit: u64, budget: &Budget) -> Result<u64, GaveUp> {
        Auto.count(puzzle, limit, budget)
    }
}

/// Marks with no clue: each cell has its digit in `SOLUTION` and one other.
fn create_marks_without_clues() -> Candidates {
    let solution: Grid = SOLUTION.parse().unwrap();
    let sets = solution.clues().map(|(cell, digit)| {
        let offset = 1 + (cell.row() * 5 + cell.column() * cell.column()) % 8;
        DigitSet::from(digit) | Digit::from_index((digit.index() + offset) % 9).unwrap().into()
    });
    Candidates::from_sets(Shape::NINE, sets.collect()).unwrap()
}

#[test]
fn built_in_methods_solve_marks_without_clues() {
    let marks = create_marks_without_clues();
    let mut impossible = marks.clone();
    impossible.set(Cell::new(4, 4), DigitSet::EMPTY).unwrap();
    let names = ["auto", "search", "learning", "sat", "belief", "swap", "ils", "techniques"];
    for name in names.into_iter().chain(cfg!(feature = "lcg").then_some("lcg")) {
        let problems = [(&marks).into(), (&impossible).into()];
        let outcomes = by_name(name).unwrap().solve_batch(&problems, &Budget::unlimited());
        let [Outcome::Solved(solution), Outcome::Unsolvable] = &outcomes[..] else {
            panic!("{name}: {outcomes:?}")
        };
        assert_eq!(marks.check_solution(solution), Ok(()), "{name}");
    }
}

#[test]
fn local_search_stays_within_loose_marks() {
    let mut marks = Candidates::all(Shape::NINE);
    for (cell, digit) in SOLUTION.parse::<Grid>().unwrap().clues() {
        marks.remove(cell, digit);
    }
    let report = by_name("ils").unwrap().solve_problem((&marks).into(), &Budget::unlimited());
    assert_eq!(marks.check_solution(&report.outcome.solution().unwrap()), Ok(()));
}

#[test]
fn built_in_counters_apply_marks() {
    let empty = Grid::empty(Shape::from_side(4).unwrap());
    let solution: Grid = SOLUTION.parse().unwrap();
    let problems = [
        Problem::Excluding(&empty, Cell::new(0, 0), Digit::new(1).unwrap()),
        Problem::Excluding(&solution, Cell::new(0, 0), Digit::new(8).unwrap()),
        Problem::Grid(&solution),
    ];
    for name in ["auto", "search", "learning", "sat"] {
        let (counter, budget) = (counter_by_name(name).unwrap(), Budget::unlimited());
        assert_eq!(counter.count_batch(&problems, 999, &budget), [Ok(216), Ok(0), Ok(1)], "{name}");
        assert!(matches!(
            counter.uniqueness_batch(&problems, &budget)[..],
            [Uniqueness::Multiple(_), Uniqueness::Unsolvable, Uniqueness::Unique(_)]
        ));
    }
}

#[test]
fn provided_methods_never_ignore_marks() {
    let (counter, budget): (&dyn Counter, _) = (&CluesOnly, Budget::unlimited());
    let empty = Grid::empty(Shape::from_side(4).unwrap());
    let first = counter.solve(&empty, &budget).outcome.solution().unwrap();
    let cell = Cell::new(0, 0);
    let exclude = |source| Problem::Excluding(&empty, cell, first.get(source).unwrap());
    let (violated, satisfied) = (exclude(cell), exclude(Cell::new(0, 1)));
    assert_eq!(
        counter.solve_batch(&[violated, satisfied], &budget),
        [Outcome::GaveUp(UNSUPPORTED), Outcome::Solved(first.clone())]
    );
    assert_eq!(counter.count_problem(satisfied, 999, &budget), Err(UNSUPPORTED));
    assert_eq!(counter.uniqueness_problem(satisfied, &budget), Uniqueness::GaveUp(UNSUPPORTED));

    let redundant = Candidates::from(&empty);
    assert_eq!(counter.count_batch(&[(&redundant).into()], 999, &budget), [Ok(288)]);
}

#[test]
fn grids_of_prime_side_are_solved_as_latin_squares() {
    for side in [5, 7, 11, 13] {
        let empty = Grid::empty(sudoku_core::Rules::builder(side).build().unwrap().shape());
        let Outcome::Solved(solution) = solvers::solve(&empty) else { panic!("side {side}") };
        assert_eq!(empty.check_solution(&solution), Ok(()));
    }
}

#[test]
fn only_the_default_solver_accepts_variant_rules() {
    let variant: Variant = ".AntiKnight.~R1C1_5".parse().unwrap();
    let (problem, budget) = (Problem::from(&variant), Budget::unlimited());
    let refusal = GaveUp::Unsupported(Capability::VariantRules);
    for name in solvers::names().into_iter().filter(|name| name != "auto") {
        let outcomes = by_name(&name).unwrap().solve_batch(&[problem], &budget);
        assert_eq!(outcomes, [Outcome::GaveUp(refusal.clone())], "{name}");
        if let Ok(counter) = counter_by_name(&name) {
            assert_eq!(counter.count_problem(problem, 2, &budget), Err(refusal.clone()));
            assert_eq!(
                counter.uniqueness_problem(problem, &budget),
                Uniqueness::GaveUp(refusal.clone())
            );
        }
    }
    assert_eq!(CluesOnly.solve_problem(problem, &budget).outcome, Outcome::GaveUp(refusal.clone()));
    assert_eq!(CluesOnly.count_problem(problem, 2, &budget), Err(refusal));
    let solution = Auto.solve_problem(problem, &budget).outcome.solution().unwrap();
    assert_eq!(variant.check_solution(&solution), Ok(()));
}
