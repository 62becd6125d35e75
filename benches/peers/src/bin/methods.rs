//! The figures of docs/solvers.md that need no other program.

use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::{Parser, ValueEnum};
use experiment_kit::{Budget, Seed};
use rand::seq::SliceRandom;
use solvers::{GaveUp, Outcome, Problem, Solver};
use sudoku_core::{Cell, Digit, Grid, Shape, Symmetry};
use sudoku_gen::{Generator, Lewis};

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// The time to ask whether one clue can go, while minimising a puzzle.
    Checks,
    /// The time to prove that a pigeonhole board has no solution.
    Pigeonhole,
    /// How long each solver runs on past its deadline.
    Stopping,
    /// How many of Lewis's boards each solver finishes in a quarter of a second.
    Portfolio,
}

#[derive(Parser)]
struct Arguments {
    table: Table,
    /// The solvers to run; all by default.
    #[arg(long, value_delimiter = ',', default_values_t = solvers::names())]
    solvers: Vec<String>,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let solvers = arguments.solvers.iter().map(|name| Ok(solvers::by_name(name)?));
    let each = |row: fn(&dyn Solver) -> anyhow::Result<()>| {
        solvers.clone().try_for_each(|solver: anyhow::Result<_>| row(&*solver?))
    };
    match arguments.table {
        Table::Checks => time_uniqueness_checks(),
        Table::Pigeonhole => time_pigeonholes(),
        Table::Stopping => each(time_stopping),
        Table::Portfolio => each(count_solved_boards),
    }
}

fn generate_lewis_board(side: usize, p: f64, index: u64) -> anyhow::Result<Grid> {
    let generator = Lewis::new(Shape::from_side(side)?, p)?;
    Ok(generator.generate(Seed(1), index, &Budget::unlimited())?.clues)
}

fn time_uniqueness_checks() -> anyhow::Result<()> {
    for (side, puzzles) in [(4, 2000), (6, 1000), (8, 500), (12, 100), (16, 30)] {
        let (shape, mut time) = (Shape::from_side(side)?, Duration::ZERO);
        for seed in (0..puzzles).map(Seed) {
            let mut puzzle = sudoku_gen::full_grid(shape, seed, &Budget::unlimited())?;
            let mut clues: Vec<_> = puzzle.clues().collect();
            clues.shuffle(&mut seed.rng());
            let started = Instant::now();
            for (cell, digit) in clues {
                puzzle.set(cell, None)?;
                if solvers::solve(Problem::Excluding(&puzzle, cell, digit)) != Outcome::Unsolvable {
                    puzzle.set(cell, digit)?;
                }
            }
            time += started.elapsed();
        }
        println!("{side}x{side}: {:.2?} a check", time / (puzzles as usize * side * side) as u32);
    }
    Ok(())
}

/// A board whose first row has `2 * order` places for one more digit than that. Those digits stand
/// lower down in all but two boxes of the first band, so only matching shows the fault.
fn build_pigeonhole_board(order: usize) -> anyhow::Result<Grid> {
    let mut board = Grid::empty(Shape::new(order, order)?);
    for block in 0..order - 2 {
        for pigeon in 0..=2 * order {
            let row = 1 + (pigeon + block) % (order - 1);
            let cell = Cell::new(row, block * order + pigeon / (order - 1));
            board.set(cell, Digit::from_index(pigeon))?;
        }
    }
    solvers::propagate(&mut (&board).into(), solvers::Strength::LockedCandidates)?;
    Ok(board)
}

fn time_pigeonholes() -> anyhow::Result<()> {
    for order in 4..=9 {
        let (board, mut worst) = (build_pigeonhole_board(order)?, Duration::ZERO);
        for seed in (0..20).map(Seed) {
            let board = Symmetry::random(board.shape(), &mut seed.rng()).apply(&board)?;
            let started = Instant::now();
            ensure!(solvers::solve(&board) == Outcome::Unsolvable);
            worst = worst.max(started.elapsed());
        }
        println!("order {order}: at worst {worst:.2?}");
    }
    Ok(())
}

fn time_stopping(solver: &dyn Solver) -> anyhow::Result<()> {
    print!("{:<10}", solver.name());
    for (side, p) in [(49, 0.05), (81, 0.05), (81, 0.4), (128, 0.0)] {
        let (board, mut worst, mut refused) =
            (generate_lewis_board(side, p, 0)?, Duration::ZERO, "");
        for limit in [1, 30, 1500].map(Duration::from_millis) {
            let started = Instant::now();
            let outcome = solver.solve(&board, &Budget::unlimited().time(limit)).outcome;
            worst = worst.max(started.elapsed().saturating_sub(limit));
            if let Outcome::GaveUp(GaveUp::TooLarge { .. }) = outcome {
                refused = " (refused)";
            }
        }
        print!(" | {side}/{p}: {:.0} ms{refused}", worst.as_secs_f64() * 1e3);
    }
    println!();
    Ok(())
}

fn count_solved_boards(solver: &dyn Solver) -> anyhow::Result<()> {
    print!("{:<10}", solver.name());
    for (side, p) in [(9, 0.3), (16, 0.1), (16, 0.45), (25, 0.1), (25, 0.45)] {
        let mut solved = 0;
        for index in 0..5 {
            let board = generate_lewis_board(side, p, index)?;
            let budget = Budget::unlimited().time(Duration::from_millis(250));
            if let Outcome::Solved(solution) = solver.solve(&board, &budget).outcome {
                board.check_solution(&solution)?;
                solved += 1;
            }
        }
        print!(" | {side}/{p}: {solved} of 5");
    }
    println!();
    Ok(())
}
