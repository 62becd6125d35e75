use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use experiment_kit::Stop;
use solvers::human::TechniqueSolver;
use sudoku_core::{Cell, Grid, Shape};
use sudoku_features::{RateError, Rater, rate};
use sudoku_gen::{
    Budget, BuildError, ClueSymmetry, DataSet, DataSetError, GenerateError, Generator, Grade,
    Level, Seed, Technique, Wang,
};

use crate::{create_builder, generate_checked, is_unique, shape};

fn is_minimal(clues: &Grid) -> bool {
    clues.clues().all(|(cell, _)| {
        let mut fewer = clues.clone();
        fewer.set(cell, None).unwrap();
        !is_unique(&fewer)
    })
}

#[test]
fn minimal_puzzles_have_no_redundant_clue() {
    let minimal = || create_builder().minimal(true);
    for (request, count) in [
        (create_builder(), 40),
        (minimal().shape(shape(2, 2)), 10),
        (minimal().shape(shape(3, 2)), 10),
        (minimal().shape(shape(3, 4)), 1),
        (minimal().symmetry(ClueSymmetry::Rotate180), 10),
        (minimal().grade(Grade::Simple), 10),
        (minimal().clues(27..), 3),
    ] {
        assert!(generate_checked(request, count).iter().all(|puzzle| is_minimal(&puzzle.clues)));
    }
}

#[test]
fn clues_have_requested_symmetry() {
    type Map = fn(usize, usize, usize) -> (usize, usize);
    let (half, quarter): (Map, Map) = (|n, r, c| (n - r, n - c), |n, r, c| (c, n - r));
    let (mirror, flip): (Map, Map) = (|n, r, c| (r, n - c), |n, r, c| (n - r, c));
    let (diagonal, anti): (Map, Map) = (|_, r, c| (c, r), |n, r, c| (n - c, n - r));
    for (name, maps) in [
        ("rotate180", vec![half]),
        ("rotate90", vec![quarter]),
        ("mirror", vec![mirror]),
        ("flip", vec![flip]),
        ("both-mirrors", vec![mirror, flip]),
        ("diagonal", vec![diagonal]),
        ("Anti-Diagonal", vec![anti]),
        ("both-diagonals", vec![diagonal, anti]),
        ("full", vec![quarter, mirror]),
    ] {
        for shape in [Shape::NINE, shape(2, 3)] {
            for puzzle in
                generate_checked(create_builder().shape(shape).symmetry(name.parse().unwrap()), 30)
            {
                for ((cell, _), map) in
                    puzzle.clues.clues().flat_map(|clue| maps.iter().map(move |map| (clue, map)))
                {
                    let (row, column) = map(shape.side() - 1, cell.row(), cell.column());
                    assert!(puzzle.clues.get(Cell::new(row, column)).is_some(), "{name}");
                }
            }
        }
    }
}

#[test]
fn clue_counts_cover_requested_range() {
    let counts = |request, count| -> std::collections::BTreeSet<_> {
        generate_checked(request, count).iter().map(|puzzle| puzzle.clues.clue_count()).collect()
    };
    assert_eq!(counts(create_builder().clues(30..34), 60), [30, 31, 32, 33].into());
    assert_eq!(counts(create_builder().clues(21..=21), 3), [21].into());
    assert_eq!(counts(create_builder().clues(81..), 1), [81].into());
    assert_eq!(
        counts(create_builder().clues(32..=32).symmetry(ClueSymmetry::Rotate90), 20),
        [32].into()
    );
    assert_eq!(
        counts(create_builder().clues(31..=31).symmetry(ClueSymmetry::Rotate180), 20),
        [31].into()
    );
    assert_eq!(counts(create_builder().clues(35..=35).grade(Grade::Expert), 10), [35].into());
}

#[test]
fn each_grade_is_met_at_several_shapes() {
    for (shape, count) in [(Shape::NINE, 20), (shape(2, 4), 3), (shape(4, 4), 1)] {
        for grade in Grade::ALL {
            for puzzle in generate_checked(create_builder().shape(shape).grade(grade), count) {
                assert_eq!(Grade::of(&puzzle.clues), Ok(grade));
            }
        }
    }
}

#[test]
fn each_level_and_narrow_range_is_met() {
    for level in Level::ALL {
        assert!(
            generate_checked(create_builder().level(level), 3).iter().all(|puzzle| rate(
                &puzzle.clues
            )
            .unwrap()
            .level()
                == level)
        );
    }
    for puzzle in generate_checked(create_builder().difficulty(1.0..1.01), 10) {
        assert!((1.0..1.01).contains(&rate(&puzzle.clues).unwrap().difficulty()));
    }
}

#[test]
fn required_technique_is_necessary() {
    let solves = |techniques, clues: &Grid| {
        TechniqueSolver::new(techniques).explain(clues).unwrap().is_solved()
    };
    for technique in [Technique::NakedSingle, Technique::NakedPair, Technique::XWing] {
        let (_, easier) = technique.and_easier().split_last().unwrap();
        for puzzle in generate_checked(create_builder().needs(technique), 3) {
            assert!(
                solves(technique.and_easier(), &puzzle.clues) && !solves(easier, &puzzle.clues)
            );
        }
    }
    let easiest = Technique::HiddenSingleInBox;
    assert!(
        generate_checked(create_builder().hardest(easiest), 5)
            .iter()
            .all(|puzzle| solves(easiest.and_easier(), &puzzle.clues))
    );
}

#[test]
fn rare_technique_combines_with_other_constraints() {
    for technique in [Technique::XWing, Technique::UniqueRectangle, Technique::XyChain] {
        let symmetric =
            create_builder().needs(technique).symmetry(ClueSymmetry::Rotate180).clues(30..=32);
        for puzzle in generate_checked(symmetric, 2) {
            let explanation = TechniqueSolver::default().explain(&puzzle.clues).unwrap();
            assert_eq!(explanation.hardest(), Some(technique));
            assert!((30..=32).contains(&puzzle.clues.clue_count()));
        }
    }
    assert!(is_minimal(
        &generate_checked(create_builder().needs(Technique::XWing).minimal(true), 1)[0].clues
    ));

    let x_wing = create_builder().needs(Technique::XWing).build().unwrap();
    let within = |steps, index| x_wing.generate(Seed(1), index, &Budget::unlimited().steps(steps));
    assert!((0..20).all(|index| within(30_000, index).is_ok()));
    let error = (0..20).find_map(|index| within(100, index).err()).unwrap();
    assert!(matches!(error, GenerateError::Unreached { .. }), "{error}");
}

#[test]
fn clues_match_pattern() {
    for shape in [Shape::NINE, shape(2, 3)] {
        let model =
            &generate_checked(create_builder().shape(shape).symmetry(ClueSymmetry::Rotate180), 1)
                [0]
            .clues;
        let cells = |grid: &Grid| grid.clues().map(|(cell, _)| cell).collect::<Vec<_>>();
        for puzzle in generate_checked(
            create_builder().shape(shape).pattern(cells(model)).grade(Grade::Easy),
            3,
        ) {
            assert_eq!(cells(&puzzle.clues), cells(model));
            assert_eq!(Grade::of(&puzzle.clues), Ok(Grade::Easy));
        }
    }
}

struct Blanks;

impl Rater for Blanks {
    fn name(&self) -> &str {
        "blanks"
    }

    fn version(&self) -> u32 {
        1
    }

    fn rate_with_solution(&self, puzzle: &Grid, _: &Grid) -> Result<f64, RateError> {
        let blanks = 81 - puzzle.clue_count();
        Ok(if blanks > 55 { f64::NAN } else { blanks as f64 })
    }
}

#[test]
fn custom_rater_may_return_nan() {
    assert!(
        generate_checked(create_builder().rated(Blanks, 7.0..=7.0), 5)
            .iter()
            .all(|puzzle| puzzle.clues.clue_count() == 74)
    );
}

#[test]
fn unreachable_grade_reports_closest_puzzle() {
    let generator = create_builder().shape(shape(2, 2)).grade(Grade::Expert).build().unwrap();
    let error = generator.generate(Seed(1), 0, &Budget::unlimited()).unwrap_err();
    let text = error.to_string();
    assert!(
        text.contains("cannot reach")
            && text.contains("grade expert")
            && text.contains("had grade"),
        "{text}"
    );
    let GenerateError::Unreached { closest, .. } = error else { panic!("{error:?}") };
    assert!(is_unique(&closest.clues));
}

#[test]
fn budget_ends_search() {
    let cancelled = Budget::unlimited().cancel(Arc::new(AtomicBool::new(true)));
    let generator = create_builder().build().unwrap();
    let mut generated = sudoku_gen::puzzles(&generator, Seed(1), 0..100, &cancelled);
    assert!(generated.all(|result| result == Err(Stop::Cancelled.into())));

    let two_rows = create_builder().pattern(Shape::NINE.cells().take(18)).build().unwrap();
    let error = two_rows.generate(Seed(1), 0, &Budget::unlimited().steps(50)).unwrap_err();
    assert!(error.to_string().contains("more than one solution"), "{error}");
}

/// Sets the flag, then runs until its budget ends.
struct BlockingRater(Arc<AtomicBool>);

impl Rater for BlockingRater {
    fn name(&self) -> &str {
        "blocking"
    }

    fn version(&self) -> u32 {
        1
    }

    fn rate_with_solution(&self, _: &Grid, _: &Grid) -> Result<f64, RateError> {
        panic!("the caller must pass its budget")
    }

    fn rate_with_solution_within(
        &self,
        _: &Grid,
        _: &Grid,
        budget: &Budget,
    ) -> Result<f64, RateError> {
        self.0.store(true, Ordering::Relaxed);
        let mut meter = budget.clone().steps(10_000).start();
        loop {
            meter.spend(1)?;
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

#[test]
fn rater_obeys_timeout_and_cancel_flag() {
    let flag = Arc::new(AtomicBool::new(false));
    let generator = create_builder().rated(BlockingRater(flag.clone()), 1.0..).build().unwrap();
    for (budget, expected) in [
        (Budget::unlimited().cancel(flag.clone()), Stop::Cancelled),
        (Budget::unlimited().time(Duration::from_millis(100)), Stop::Time),
    ] {
        assert_eq!(generator.generate(Seed(1), 0, &budget), Err(expected.into()));
    }

    flag.store(false, Ordering::Relaxed);
    let data = DataSet::new(Wang::default(), 1).label(BlockingRater(flag.clone()));
    let error = data.budget(Budget::unlimited().cancel(flag)).write_csv(std::io::sink());
    let Err(DataSetError::Label { source, .. }) = error else { panic!("{error:?}") };
    assert_eq!(source, Stop::Cancelled.into());
}

#[test]
fn build_rejects_contradictory_constraints() {
    let error = |request: sudoku_gen::Builder| request.build().unwrap_err();
    assert_eq!(error(create_builder().shape(shape(7, 7))), BuildError::TooLarge(49));
    for request in [
        create_builder().clues(..17),
        create_builder().clues(82..),
        create_builder().clues(30..30),
        create_builder().pattern([]),
    ] {
        assert_eq!(error(request), BuildError::Clues { fewest: 17, most: 81 });
    }
    for range in [2.0..1.0, 1.0..1.0, f64::NAN..1.0, 0.0..f64::NAN] {
        assert!(matches!(error(create_builder().difficulty(range)), BuildError::EmptyRange { .. }));
    }
    assert_eq!(
        error(create_builder().pattern([Cell::new(9, 0)])),
        BuildError::OffGrid(Cell::new(9, 0))
    );
    assert_eq!(
        error(create_builder().pattern([Cell::new(0, 0)]).symmetry(ClueSymmetry::Rotate180)),
        BuildError::Asymmetric(Cell::new(0, 0), Cell::new(8, 8))
    );
    let too_hard = create_builder().needs(Technique::XWing).hardest(Technique::NakedPair);
    assert!(matches!(error(too_hard), BuildError::NeedsTooHard { .. }));
    for conflicting in [
        create_builder().grade(Grade::Easy).needs(Technique::Pointing),
        create_builder().grade(Grade::Intermediate).needs(Technique::XWing),
        create_builder().grade(Grade::Intermediate).hardest(Technique::NakedSingle),
    ] {
        assert!(matches!(error(conflicting), BuildError::GradeAndTechnique { .. }));
    }
    assert!(
        create_builder().grade(Grade::Intermediate).needs(Technique::HiddenPair).build().is_ok()
    );
    assert_eq!(error(create_builder().needs(Technique::Custom)), BuildError::CustomTechnique);
}
