use experiment_kit::Budget;
use fearless_simd::dispatch;
use sudoku_core::{Candidates, Cell, Digit, Grid, Shape};

use super::filter::{self, Geometry};
use super::*;
use crate::complete::backtracking::DepthFirst;
use crate::kernels::levels::detect_levels;
use crate::{Strength, oracle, propagate};

fn create_enumerator(
    level: Level,
    problem: ClassicProblem<'_>,
    conflict_limit: u32,
) -> Enumerator<DepthFirst<u32>> {
    Enumerator { tree: Tree::new(level, problem, conflict_limit), fallback: None }
}

fn list_small_shapes() -> impl Iterator<Item = Shape> {
    let all = (2..=8).flat_map(|rows| (2..=8).map(move |columns| (rows, columns)));
    all.filter(|(rows, columns)| rows * columns <= MAX_SIDE).map(|(r, c)| Shape::new(r, c).unwrap())
}

#[test]
fn filter_matches_singles_and_locked_candidates() {
    let sparse = list_small_shapes().flat_map(|shape| {
        (0..12).map(move |seed| {
            Candidates::from(&oracle::generate_puzzle(shape, 0.05 * seed as f64, seed))
        })
    });
    for board in
        oracle::generate_boards().filter(|board| board.shape().side() <= MAX_SIDE).chain(sparse)
    {
        let mut expected = board.clone();
        let is_consistent = propagate(&mut expected, Strength::LockedCandidates).is_ok();
        let expected = ClassicProblem::from(&expected);
        for level in detect_levels() {
            let geometry = Geometry::new(board.shape());
            dispatch!(level, simd => {
                let mut rows = tree::load_rows(simd, (&board).into());
                assert_eq!(filter::propagate(simd, &geometry, &mut rows, &mut [0; 16]), is_consistent);
                assert!(!is_consistent || rows == tree::load_rows(simd, expected), "{:?}", board.to_grid());
            });
        }
    }
}

#[test]
fn enumeration_matches_oracle_at_any_conflict_limit() {
    for (level, conflict_limit) in
        detect_levels().into_iter().cycle().zip([u32::MAX, 1, 2, u32::MAX])
    {
        oracle::assert_matches_oracle(|board| {
            (board.shape().side() <= MAX_SIDE)
                .then(|| create_enumerator(level, board.into(), conflict_limit))
        });
    }
}

#[test]
fn empty_grid_solution_is_independent_of_simd_level() {
    for shape in list_small_shapes() {
        let empty = Grid::empty(shape);
        let fill = |level| {
            create_enumerator(level, ClassicProblem::Grid(&empty), 1000)
                .next_solution(&mut Budget::unlimited().start())
        };
        let grids: Vec<Grid> =
            detect_levels().into_iter().map(|l| fill(l).unwrap().unwrap()).collect();
        assert_eq!(empty.check_solution(&grids[0]), Ok(()));
        assert!(grids.iter().all(|grid| *grid == grids[0]));
    }
}

#[test]
fn out_of_range_exclusion_is_ignored() {
    let empty = Grid::empty(Shape::from_side(4).unwrap());
    for (row, digit, expected) in [(3, 4, 216), (4, 4, 288), (200, 1, 288), (0, 100, 288)] {
        let problem =
            ClassicProblem::Excluding(&empty, Cell::new(row, 1), Digit::new(digit).unwrap());
        let mut meter = Budget::unlimited().start();
        assert_eq!(
            create_enumerator(Level::new(), problem, 9).visit_solutions(999, &mut meter, drop),
            Ok(expected)
        );
    }
}
