//! Solves Rubik's Cubes, given as scrambles or facelet strings.
//!
//! `echo "R U2 F' L D" | cargo run --release --features puzzles --example cube -- -`

mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, ValueEnum};
use experiment_kit::output::{OutputCheck, Overwrite};
use experiment_kit::saved::{Saved, replace_file};
use puzzlekit::{Threads, Timeout};
use rl_puzzles::cube::{Cube, CubeModel, CubeSolver, NetworkSolver, OrTwoPhase, TwoPhase};

use crate::report::Report;

const BUILT_IN: &str = "\
R U R' U' R' F R2 U' R' U' R U R' F'
D2 F' L2 U B R' D F2 L' B2 U' R F D' L U2 B' R2 D L2 F U' B D2 R'
UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";

/// Solves Rubik's Cubes.
#[derive(Parser)]
struct Args {
    /// Scrambles or facelets as text, CSV or JSON, or - for standard input [default: built in]
    file: Option<PathBuf>,
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: SolverKind,
    /// The network's beam width. Time grows in proportion, and solutions get shorter
    #[arg(long, value_name = "W", default_value_t = NetworkSolver::DEFAULT_BEAM)]
    beam: usize,
    /// A model from `cube_train --out` [default: the shipped model]
    #[arg(long)]
    model: Option<PathBuf>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    /// Draws each cube, unfolded, as INDEX.svg in this directory
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
    /// Writes index,status,moves,method,quarter_turns,half_turns
    #[arg(long)]
    csv: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SolverKind {
    /// The network, or two-phase if that finds nothing in time or only a far too long solution
    Auto,
    /// The network alone
    Network,
    /// Kociemba's method: instant, in few half turns but more quarter turns
    #[value(alias = "kociemba", alias = "min2phase")]
    TwoPhase,
}

fn build_solver(args: &Args) -> anyhow::Result<Box<dyn CubeSolver>> {
    if args.solver == SolverKind::TwoPhase {
        return Ok(Box::new(TwoPhase));
    }
    let model = args.model.as_ref().map(CubeModel::load).transpose()?.unwrap_or_default();
    let network = NetworkSolver::new(&model).beam(args.beam)?;
    Ok(if args.solver == SolverKind::Auto {
        Box::new(OrTwoPhase(network))
    } else {
        Box::new(network)
    })
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let args = Args::parse();
        let (threads, solver, budget) =
            (args.threads.install()?, build_solver(&args)?, args.timeout.budget());
        let cubes = puzzlekit::read_cubes(args.file.as_deref(), BUILT_IN)?;
        if let Some(directory) = &args.svg {
            write_pictures(
                directory,
                &cubes,
                OutputCheck::new(args.file.iter().chain(&args.model)),
            )?;
        }

        let mut report = Report::new(args.csv);
        let bar = puzzlekit::progress_bar(Some(cubes.len() as u64));
        let batch_size = if args.solver == SolverKind::TwoPhase { 256 } else { 4 } * threads;
        for batch in cubes.chunks(batch_size) {
            let valid: Vec<Cube> = batch.iter().flatten().copied().collect();
            let mut answers = solver.solve_batch(&valid, &budget).into_iter();
            bar.inc(batch.len() as u64);
            bar.suspend(|| {
                report.write_rows(batch.iter().map(|cube| cube.and_then(|_| answers.next())))
            })?;
        }
        drop(bar);
        report.print_means();
        Ok(if cubes.contains(&None) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    })
}

fn write_pictures(
    directory: &Path,
    cubes: &[Option<Cube>],
    mut outputs: OutputCheck,
) -> anyhow::Result<()> {
    let sample = Cube::SOLVED.to_svg();
    let svg_header = sample.split_inclusive("<title>").next().unwrap_or(&sample);
    let pictures = cubes
        .iter()
        .enumerate()
        .filter_map(|(index, cube)| Some((directory.join(format!("{index}.svg")), (*cube)?)));
    outputs.check_directory(directory, Overwrite::If(&|_| true))?;
    for (path, _) in pictures.clone() {
        outputs.check_file(path, Overwrite::StartsWith(svg_header))?;
    }
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    for (path, cube) in pictures {
        replace_file(&path, cube.to_svg())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
