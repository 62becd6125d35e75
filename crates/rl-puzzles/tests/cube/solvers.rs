use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rl_puzzles::cube::Metric::{HalfTurn, QuarterTurn};
use rl_puzzles::cube::{
    self, Cube, CubeSolver, Move, Moves, NearGoal, NetworkSolver, OrTwoPhase, Solution, TwoPhase,
};
use rl_puzzles::{Budget, GaveUp, Seed, Stop};

fn random_cubes(count: u64) -> Vec<Cube> {
    (0..count).map(|index| Cube::random(Seed(5).child(index))).collect()
}

fn narrow(width: usize) -> NetworkSolver {
    NetworkSolver::default().beam(width).unwrap()
}

fn quarter_turns(solver: &dyn CubeSolver, cubes: &[Cube]) -> Vec<usize> {
    let solutions = solver.solve_batch(cubes, &Budget::unlimited());
    let length = |(cube, solution): (&Cube, Result<Solution, _>)| {
        let solution = solution.unwrap();
        assert!(cube.after(solution.moves()).is_solved());
        solution.moves().length(QuarterTurn)
    };
    cubes.iter().zip(solutions).map(length).collect()
}

#[test]
fn a_solved_cube_needs_no_moves() {
    assert!(cube::solve(&Cube::SOLVED).moves().is_empty());
    assert!(TwoPhase.solve(&Cube::SOLVED, &Budget::unlimited()).unwrap().moves().is_empty());
}

#[test]
fn cubes_near_the_goal_get_shortest_solutions() {
    let (exact, mut rng) = (NearGoal::new(QuarterTurn, 6), Seed(1).rng());
    for length in (1..=6).cycle().take(120) {
        let turns = (0..length).map(|_| *Move::QUARTER_TURNS.choose(&mut rng).unwrap());
        let cube = Cube::SOLVED.after(&turns.collect::<Moves>());
        assert_eq!(Some(cube::solve(&cube).moves().length(QuarterTurn)), exact.distance(&cube));
    }
}

#[test]
fn a_wider_beam_is_shorter_and_both_beat_two_phase() {
    let cubes = random_cubes(8);
    let solvers: [&dyn CubeSolver; 3] = [&narrow(2400), &narrow(150), &TwoPhase];
    let [wide, narrow, two_phase] = solvers.map(|solver| quarter_turns(solver, &cubes));
    // The wide search begins with the narrow one.
    assert!(wide.iter().zip(&narrow).all(|(wide, narrow)| wide <= narrow));
    let [wide, narrow, two_phase] = [wide, narrow, two_phase].map(|all| all.iter().sum::<usize>());
    assert!(wide <= 24 * cubes.len() && wide < narrow && narrow < two_phase);
}

#[test]
fn two_phase_needs_at_most_21_half_turns() {
    let patterns = [
        "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2",
        "U2 D2 F2 B2 L2 R2",
        "U R2 F2 D' L2 B2 U2 R2 D F2 U' L2 D2 B2 U R2 F2 D'",
    ];
    let cubes = random_cubes(200).into_iter().chain(patterns.map(|text| text.parse().unwrap()));
    let lengths = cubes.map(|cube| {
        let solution = TwoPhase.solve(&cube, &Budget::unlimited()).unwrap();
        assert!(cube.after(solution.moves()).is_solved());
        solution.moves().length(HalfTurn)
    });
    let lengths: Vec<usize> = lengths.collect();
    assert_eq!(lengths.iter().max(), Some(&21));
    assert!(lengths[..200].iter().sum::<usize>() <= 4140, "the mean exceeds 20.7");
}

#[test]
fn two_phase_is_optimal_near_the_goal() {
    let table = NearGoal::new(HalfTurn, 4);
    for seed in 0..500 {
        let cube = Cube::SOLVED.after(&crate::state::scramble(seed, 1 + seed as usize % 4));
        let solution = TwoPhase.solve(&cube, &Budget::unlimited()).unwrap();
        assert_eq!(Some(solution.moves().len()), table.distance(&cube), "{cube}");
    }
}

#[test]
fn two_phase_stops_at_the_budget() {
    let cube = Cube::random(Seed(2));
    let solve = |budget: Budget| TwoPhase.solve(&cube, &budget).unwrap_err();
    assert_eq!(solve(Budget::unlimited().steps(10)), Stop::Steps.into());
    assert_eq!(solve(Budget::unlimited().time(Duration::ZERO)), Stop::Time.into());
}

/// The network's arithmetic is exact, so this holds on every CPU until the model changes.
#[test]
fn network_solution_matches_golden_moves() {
    let (cubes, solver) = (random_cubes(2), narrow(300));
    let batch = solver.solve_batch(&cubes, &Budget::unlimited());
    assert!(cubes.iter().map(|cube| solver.solve(cube, &Budget::unlimited())).eq(batch.clone()));
    assert_eq!(
        batch[0].as_ref().unwrap().moves().to_string(),
        "R D2 U L U' D R D2 B D' R F D B' D2 F' B R B' L F' U'"
    );
}

#[test]
fn an_ended_budget_gives_the_best_so_far_or_the_fallback() {
    let cube = Cube::random(Seed(2));
    let spent = [
        Budget::unlimited().steps(10),
        Budget::unlimited().time(Duration::ZERO),
        Budget::unlimited().cancel(Arc::new(AtomicBool::new(true))),
    ];
    for budget in &spent {
        let alone = NetworkSolver::default().solve(&cube, budget);
        assert!(matches!(alone, Err(GaveUp::Stopped(_))), "{alone:?}");
        let solution = cube::solve_within(&cube, budget);
        assert!(solution.method() == TwoPhase::METHOD && cube.after(solution.moves()).is_solved());
    }
    // Enough for the first of this solver's searches, and nowhere near the last.
    let early = narrow(1 << 20).solve(&cube, &Budget::unlimited().steps(20_000)).unwrap();
    assert_eq!(early.method(), NetworkSolver::METHOD);
}

#[test]
fn wrong_moves_and_invalid_width_are_rejected() {
    let cube: Cube = "R U".parse().unwrap();
    assert_eq!(Solution::replayed(&cube, &"R' U'".parse().unwrap(), "guess"), None);
    for width in [0, NetworkSolver::MAX_BEAM + 1] {
        let get_error = NetworkSolver::default().beam(width).unwrap_err().to_string();
        assert!(get_error.contains("`width` must be in"), "{get_error}");
    }
}

#[test]
fn two_phase_replaces_an_answer_that_is_far_too_long() {
    struct LongSolver;

    impl CubeSolver for LongSolver {
        fn solve(&self, cube: &Cube, _: &Budget) -> Result<Solution, GaveUp> {
            Solution::replayed(cube, &"(R U)104".parse().unwrap(), "detour").ok_or(GaveUp::DeadEnd)
        }
    }

    let (cube, budget) = ("R U".parse().unwrap(), Budget::unlimited());
    assert_eq!(LongSolver.solve(&cube, &budget).unwrap().method(), "detour");
    assert_eq!(OrTwoPhase(LongSolver).solve(&cube, &budget).unwrap().method(), TwoPhase::METHOD);
}
