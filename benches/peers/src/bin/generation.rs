//! 9×9 puzzles of each grade on one thread, beside qqwing, which also checks the grade and the
//! uniqueness of each puzzle that we make.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use sudoku_core::Grid;
use sudoku_gen::{Budget, Builder, Grade, Seed};

const SEED: Seed = Seed(31_415);

fn main() -> anyhow::Result<()> {
    for (grade, count) in Grade::ALL.into_iter().zip([40, 300, 200, 300]) {
        let (ours, puzzles) = time_generation(Builder::default().grade(grade), 1000)?;
        let start = Instant::now();
        let text =
            run_qqwing(&["--generate", &count.to_string(), "--difficulty", grade.name()], "")?;
        let peer = start.elapsed().as_secs_f64() / f64::from(count);
        let theirs = text.lines().map(str::parse).collect::<Result<Vec<Grid>, _>>()?;
        verify_grades(grade, &puzzles)?;
        println!(
            "{grade:13} {:8.0}/s  qqwing {:5.1}/s  {:.0}x  clues {:.1} against {:.1}  {} confirmed",
            1.0 / ours,
            1.0 / peer,
            peer / ours,
            mean_clues(&puzzles),
            mean_clues(&theirs),
            puzzles.len(),
        );
    }
    Ok(())
}

/// Seconds per puzzle, and the puzzles.
fn time_generation(builder: Builder, count: u32) -> anyhow::Result<(f64, Vec<Grid>)> {
    let (start, generator, budget) = (Instant::now(), builder.build()?, Budget::unlimited());
    let made = sudoku_gen::puzzles(&generator, SEED, 0..count.into(), &budget);
    let puzzles = made.map(|puzzle| Ok(puzzle?.clues)).collect::<anyhow::Result<_>>()?;
    Ok((start.elapsed().as_secs_f64() / f64::from(count), puzzles))
}

fn mean_clues(puzzles: &[Grid]) -> f64 {
    puzzles.iter().map(Grid::clue_count).sum::<usize>() as f64 / puzzles.len() as f64
}

fn verify_grades(grade: Grade, puzzles: &[Grid]) -> anyhow::Result<()> {
    let lines: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    let report = run_qqwing(&["--solve", "--stats", "--count-solutions"], &lines)?.to_lowercase();
    for verdict in [&format!("difficulty: {grade}"), "the solution to the puzzle is unique"] {
        let count = report.matches(verdict).count();
        ensure!(count == puzzles.len(), "qqwing says {verdict:?} of only {count}");
    }
    Ok(())
}

fn run_qqwing(arguments: &[&str], input: &str) -> anyhow::Result<String> {
    let mut command = Command::new("qqwing");
    command.args(arguments).arg("--one-line").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().context("cannot run qqwing")?;
    let mut stdin = child.stdin.take().context("qqwing has no input")?;
    let output = std::thread::scope(|scope| {
        // If this fails, the output is short, and the caller says so.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output()
    })?;
    Ok(String::from_utf8(output.stdout)?)
}
