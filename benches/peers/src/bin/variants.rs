//! CPU time to parse a variant, build its solver and prove uniqueness, on one thread, beside a peer
//! that stays running so that its JIT compiler is warm.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Parser;
use cpu_time::ThreadTime;
use solvers::Budget;
use sudoku_core::Variant;

/// The peer's time that separates the quick puzzles from the slow ones.
const QUICK_LIMIT_MS: f64 = 10.0;
/// A puzzle that takes longer than this is timed once, since noise matters little there.
const REPEAT_LIMIT_MS: f64 = 100.0;

#[derive(Parser)]
struct Arguments {
    /// A file with an id, a tab and an ISS constraint string on each line.
    puzzles: PathBuf,
    /// Time the candidates that occur in some solution, not uniqueness.
    #[arg(long)]
    candidates: bool,
    /// The time limit of each run, in seconds.
    #[arg(long, default_value_t = 60.0)]
    timeout: f64,
    /// Both sides run each puzzle this many times in turn, and the best time counts.
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// The peer's command. For each line `unique|candidates <tab> TIMEOUT_MS <tab> STRING` it prints
    /// `MILLISECONDS <tab> ANSWER`: the solutions up to 2, the number of candidates, or `timeout`.
    #[arg(last = true, required = true)]
    peer: Vec<String>,
}

#[derive(Clone, Copy)]
struct Run {
    milliseconds: f64,
    /// `None` at the timeout.
    answer: Option<u64>,
}

fn run_ours(text: &str, arguments: &Arguments) -> anyhow::Result<Run> {
    let budget = Budget::unlimited().time(Duration::from_secs_f64(arguments.timeout));
    let start = ThreadTime::now();
    let (puzzle, within) = (text.parse::<Variant>()?, solvers::within(&budget));
    let answer = if arguments.candidates {
        let count =
            |found: sudoku_core::Candidates| found.sets().iter().map(|set| set.len() as u64).sum();
        within.solution_candidates(&puzzle).ok().map(|found| found.map_or(0, count))
    } else {
        match within.uniqueness(&puzzle) {
            solvers::Uniqueness::Unsolvable => Some(0),
            solvers::Uniqueness::Unique(_) => Some(1),
            solvers::Uniqueness::Multiple(_) => Some(2),
            solvers::Uniqueness::GaveUp(_) => None,
        }
    };
    Ok(Run { milliseconds: start.elapsed().as_secs_f64() * 1e3, answer })
}

fn run_peer(peer: &mut Child, text: &str, arguments: &Arguments) -> anyhow::Result<Run> {
    let mode = if arguments.candidates { "candidates" } else { "unique" };
    let stdin = peer.stdin.as_mut().context("the peer has no standard input")?;
    writeln!(stdin, "{mode}\t{}\t{text}", arguments.timeout * 1e3)?;
    let mut line = String::new();
    BufReader::new(peer.stdout.as_mut().context("the peer has no output")?).read_line(&mut line)?;
    let (time, answer) = line.trim_end().split_once('\t').context("the peer printed no tab")?;
    let answer = (answer != "timeout").then(|| answer.parse()).transpose().context(line.clone())?;
    Ok(Run { milliseconds: time.parse()?, answer })
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let text = std::fs::read_to_string(&arguments.puzzles)?;
    let puzzles: Vec<_> = text.lines().filter_map(|line| line.split_once('\t')).collect();
    let mut command = Command::new(&arguments.peer[0]);
    command.args(&arguments.peer[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut peer = command.spawn()?;

    // The peer's best run of each puzzle, and ours.
    let mut best = vec![[None::<Run>; 2]; puzzles.len()];
    for _ in 0..arguments.rounds {
        for (&(id, text), runs) in puzzles.iter().zip(&mut best) {
            for (side, best) in runs.iter_mut().enumerate() {
                if best.is_none_or(|best| best.milliseconds < REPEAT_LIMIT_MS) {
                    let run = if side == 0 {
                        run_peer(&mut peer, text, &arguments)
                    } else {
                        run_ours(text, &arguments)
                    };
                    let run = run.with_context(|| id.to_owned())?;
                    *best = best.filter(|best| best.milliseconds < run.milliseconds).or(Some(run));
                }
            }
        }
    }
    drop(peer.stdin.take());
    peer.wait()?;

    println!("id,peer_ms,our_ms,ratio,peer_answer,our_answer");
    // For the quick and the slow puzzles: their number, the peer's time and ours.
    let mut totals = [(0, 0.0, 0.0); 2];
    for (&(id, _), runs) in puzzles.iter().zip(best) {
        let [Some(peer), Some(ours)] = runs else { continue };
        let [peer_answer, our_answer] =
            [peer, ours].map(|run| run.answer.map_or("timeout".into(), |n| n.to_string()));
        let (peer_ms, our_ms) = (peer.milliseconds, ours.milliseconds);
        println!(
            "{id},{peer_ms:.3},{our_ms:.3},{:.2},{peer_answer},{our_answer}",
            peer_ms / our_ms
        );
        ensure!(
            peer.answer.zip(ours.answer).is_none_or(|(a, b)| a == b),
            "{id}: the answers differ"
        );
        if peer.answer.is_some() {
            let total = &mut totals[usize::from(peer_ms >= QUICK_LIMIT_MS)];
            *total = (total.0 + 1, total.1 + peer_ms, total.2 + our_ms);
        }
    }
    for (name, (count, peer_ms, our_ms)) in ["quick", "slow"].into_iter().zip(totals) {
        eprintln!(
            "{count} {name} puzzles: the peer {peer_ms:.1} ms, we {our_ms:.1} ms, {:.1}x",
            peer_ms / our_ms
        );
    }
    Ok(())
}
