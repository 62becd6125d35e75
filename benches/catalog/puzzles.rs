//! The jobs of rl-puzzles. An item is a queen, a board, an episode, a cube or a scramble.

use anyhow::Context;
use rl_puzzles::cube::{Cube, CubeSolver, CubeTraining, NetworkSolver, Plan, TwoPhase};
use rl_puzzles::queens::{Board, Method, Queens, SquareTraining};
use rl_puzzles::{Budget, QLearning, Seed};

use super::inputs::Input;
use super::job::Job;
use super::task::{Task, create_routine, drain_results, for_each_item};

pub(super) fn list_jobs() -> Vec<Job> {
    [list_queens_jobs(), list_cube_jobs()].into_iter().flatten().collect()
}

fn solve_queens(method: Method, side: usize, seed: Seed) -> anyhow::Result<usize> {
    let attempt = method.solve(&Board::empty(side)?, seed, &Budget::unlimited())?;
    attempt.solution().map(Board::side).context("the board was not solved")
}

fn list_queens_jobs() -> Vec<Job> {
    vec![
        Job::new("place queens on one board", 300_000, Input::None)
            .call(|&Task { count, seed, .. }| {
                create_routine(move || solve_queens(Method::Auto, count, seed))
            })
            .example("queens --n {count} --seed {seed} --csv"),
        Job::new("20 queens by the learner", 500, Input::None).call(|task| {
            task.for_each_index(|seed, index| solve_queens(Method::Learned, 20, seed.child(index)))
        }),
        Job::new("train the queens learner", 2000, Input::None).call(|task| {
            let training = SquareTraining::new().episodes(task.count as u64).seed(task.seed);
            create_routine(move || Ok(training.fit(&Budget::unlimited())?))
        }),
        Job::new("Q-learning on 8 queens", 20_000, Input::None).call(|task| {
            let learning = QLearning::new().episodes(task.count as u64).seed(task.seed);
            create_routine(move || Ok(learning.fit(&Queens::new(8)?, &Budget::unlimited())?))
        }),
    ]
}

fn list_cube_jobs() -> Vec<Job> {
    let create_network_solver = || Ok(NetworkSolver::default().beam(1024)?);
    vec![
        create_cube_job("cube by two-phase", 50, "--solver two-phase", || Ok(TwoPhase)),
        create_cube_job(
            "cube by the network, beam 1024",
            5,
            "--solver network --beam 1024",
            create_network_solver,
        ),
        Job::new("train the cube's network", 10_240, Input::None).call(|task| {
            let mut training = CubeTraining::new(Plan::default().seed(task.seed))?;
            let budget = Budget::unlimited().steps(task.count as u64);
            create_routine(move || Ok(training.epoch(&budget)?))
        }),
    ]
}

fn read_cubes(task: &Task) -> anyhow::Result<Vec<Cube>> {
    std::fs::read_to_string(&task.file)?.lines().map(|line| Ok(line.parse()?)).collect()
}

fn create_cube_job<S: CubeSolver + 'static>(
    name: &str,
    item_count: usize,
    options: &str,
    create_solver: fn() -> anyhow::Result<S>,
) -> Job {
    Job::new(name, item_count, Input::Cubes)
        .call(move |task| {
            let (solver, budget) = (create_solver()?, Budget::unlimited());
            for_each_item(read_cubes(task)?, move |cube| Ok(solver.solve(cube, &budget)?))
        })
        .batch(move |task| {
            let (solver, cubes) = (create_solver()?, read_cubes(task)?);
            create_routine(move || drain_results(solver.solve_batch(&cubes, &Budget::unlimited())))
        })
        .example(format!("cube {{file}} --csv {options}"))
}
