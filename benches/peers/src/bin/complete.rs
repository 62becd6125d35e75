//! The complete methods on hard 16×16 and 25×25 boards, on one thread, beside CaDiCaL.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use clap::{Parser, ValueEnum};
use experiment_kit::{Budget, Seed};
use rand::seq::IndexedRandom;
use solvers::{Outcome, Solver, Strength, Uniqueness};
use sudoku_core::{Candidates, Cnf, Grid, Symmetry};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Task {
    /// Find a solution.
    Solve,
    /// Find the solution and prove it unique. CaDiCaL only finds it.
    Unique,
    /// Prove that there is no solution, once a wrong clue is added that propagation lets pass.
    WrongClue,
}

#[derive(Parser)]
struct Arguments {
    /// A file of puzzles with one solution each, one a line.
    file: PathBuf,
    task: Task,
    /// The solvers to time. Only `auto` proves uniqueness.
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    solvers: Vec<String>,
    /// Random isomorphs of each puzzle.
    #[arg(long, default_value_t = 1)]
    isomorphs: u64,
    /// Chooses the isomorphs and the wrong clues.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Seconds for each board. A run that is cut off counts as this long.
    #[arg(long, default_value_t = 60)]
    timeout: u64,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let text = std::fs::read_to_string(&arguments.file);
    let mut boards = Vec::new();
    for (line, index) in
        text.with_context(|| arguments.file.display().to_string())?.lines().zip(0..)
    {
        let puzzle: Grid = line.parse()?;
        let solution =
            (arguments.task == Task::WrongClue).then(|| solvers::solve(&puzzle).solution());
        for isomorph in 0..arguments.isomorphs {
            let mut rng = Seed(arguments.seed).child(index).child(isomorph).rng();
            let mut board = puzzle.clone();
            if let Some(solution) = &solution {
                add_wrong_clue(&mut board, solution.as_ref().context("no solution")?, &mut rng)?;
            }
            boards.push(Symmetry::random(board.shape(), &mut rng).apply(&board)?);
        }
    }

    println!(
        "{:<10} {:>10} {:>10} {:>8} {:>9}",
        "solver", "mean ms", "worst ms", "cut off", "speed-up"
    );
    let file = std::env::temp_dir().join(format!("puzzlekit-complete-{}.cnf", std::process::id()));
    let peer =
        measure_boards("cadical", &boards, None, |board| time_cadical(board, &file, &arguments))?;
    std::fs::remove_file(&file)?;
    for name in &arguments.solvers {
        let solver = solvers::by_name(name)?;
        measure_boards(name, &boards, Some(peer), |board| {
            time_solver(&*solver, board, &arguments)
        })?;
    }
    Ok(())
}

fn add_wrong_clue(
    board: &mut Grid,
    solution: &Grid,
    rng: &mut impl rand::Rng,
) -> anyhow::Result<()> {
    let mut marks = Candidates::from(&*board);
    solvers::propagate(&mut marks, Strength::Matching)?;
    let all = board.shape().cells().flat_map(|cell| marks.get(cell).iter().map(move |d| (cell, d)));
    let wrong: Vec<_> = all.filter(|&(cell, digit)| solution.get(cell) != Some(digit)).collect();
    let &(cell, digit) = wrong.choose(rng).context("propagation solves the puzzle")?;
    Ok(board.set(cell, digit)?)
}

/// Prints a row, and returns the mean time. `run` gives a board's time, and whether it finished.
fn measure_boards(
    name: &str,
    boards: &[Grid],
    peer: Option<f64>,
    run: impl Fn(&Grid) -> anyhow::Result<(Duration, bool)>,
) -> anyhow::Result<f64> {
    let runs = boards.iter().map(run).collect::<anyhow::Result<Vec<_>>>()?;
    let times = || runs.iter().map(|(time, _)| time.as_secs_f64() * 1e3);
    let (mean, worst) = (times().sum::<f64>() / runs.len() as f64, times().fold(0.0, f64::max));
    let cut = runs.iter().filter(|(_, finished)| !finished).count();
    println!("{name:<10} {mean:>10.2} {worst:>10.1} {cut:>8} {:>9.1}", peer.unwrap_or(mean) / mean);
    Ok(mean)
}

fn time_solver(
    solver: &dyn Solver,
    board: &Grid,
    arguments: &Arguments,
) -> anyhow::Result<(Duration, bool)> {
    let budget = Budget::unlimited().time(Duration::from_secs(arguments.timeout));
    let started = Instant::now();
    let outcome = if arguments.task == Task::Unique && solver.name() == "auto" {
        match solvers::within(&budget).uniqueness(board) {
            Uniqueness::Unique(solution) => Outcome::Solved(solution),
            Uniqueness::GaveUp(reason) => Outcome::GaveUp(reason),
            _ => bail!("the puzzle does not have one solution"),
        }
    } else {
        solver.solve(board, &budget).outcome
    };
    let time = started.elapsed();
    match &outcome {
        Outcome::Solved(solution) => board.check_solution(solution)?,
        Outcome::Unsolvable => ensure!(arguments.task == Task::WrongClue, "a solution was denied"),
        Outcome::GaveUp(_) => return Ok((time, false)),
    }
    Ok((time, true))
}

/// Times the process alone, on a formula that holds only the candidates that the clues leave.
fn time_cadical(
    board: &Grid,
    file: &Path,
    arguments: &Arguments,
) -> anyhow::Result<(Duration, bool)> {
    Cnf::from(board).write_dimacs(File::create(file)?)?;
    let mut command = Command::new("cadical");
    command
        .args(["-q", "-n", "-t", &arguments.timeout.to_string()])
        .arg(file)
        .stdout(Stdio::null());
    let started = Instant::now();
    let code = command.status().context("cadical")?.code();
    let expected = if arguments.task == Task::WrongClue { 20 } else { 10 };
    ensure!(code == Some(expected) || code == Some(0), "cadical ended with {code:?}");
    Ok((started.elapsed(), code == Some(expected)))
}
