//! A puzzle that the libraries know nothing of gets every generic learner and search.
//!
//! ```text
//! cargo run --release --features puzzles --example sliding_tiles
//! ```

mod tiles;

use std::io::Write;
use std::process::ExitCode;

use anyhow::ensure;
use clap::Parser;
use rl_puzzles::boosting::{RefreshedAdaBoost, Stumps};
use rl_puzzles::{
    Beam, Budget, Curriculum, Environment, Greedy, Heuristic, Policy, QLearning, Reversible, Seed,
};
use tiles::Tiles;

/// Trains each learner on sliding tiles, and solves 100 random boards with each search.
#[derive(Parser)]
struct Args {
    /// The side of the board
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(2..=4))]
    side: u8,
    /// The steps of each run of Q-learning
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    steps: u64,
    /// The same seed gives the same result
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

fn main() -> ExitCode {
    puzzlekit::run(|| compare_policies(&Args::parse()))
}

fn compare_policies(args: &Args) -> anyhow::Result<ExitCode> {
    let (puzzle, seed) = (Tiles { side: args.side.into() }, Seed(args.seed));
    let (steps, unlimited) = (Budget::unlimited().steps(args.steps), Budget::unlimited());

    let learner = QLearning::new().episodes(u64::MAX).max_steps(40).seed(seed.child(0));
    let plain_table = learner.fit(&puzzle, &steps)?.table;
    let mut curriculum = Curriculum::new(1..=60)?;
    let curriculum_table =
        learner.fit_curriculum(&puzzle, &mut curriculum, Tiles::scramble, &steps)?.table;

    let boosting = RefreshedAdaBoost::new().episodes(500).rounds(200).seed(seed.child(1));
    let boosted = boosting.fit(
        &puzzle,
        |rng| puzzle.walk(rng).take(20).collect(),
        &mut Stumps,
        &unlimited,
    )?;

    let policies: [(_, &dyn Policy<Tiles>); 5] = [
        ("none", &Heuristic(|_: &_| 0.0)),
        ("q-learning", &plain_table),
        ("q-learning+curriculum", &curriculum_table),
        ("boosted-stumps", &boosted),
        ("manhattan", &Heuristic(|layout: &_| puzzle.compute_manhattan_distance(layout))),
    ];
    let mut rng = seed.child(2).rng();
    let boards: Vec<_> = (0..100).map(|_| puzzle.start(&mut rng)).collect();
    let (greedy, beam) = (Greedy::new().max_depth(100), Beam::new(30).max_depth(100));
    let mut out = puzzlekit::stdout();
    writeln!(out, "{:<22} search  solved  mean moves", "policy")?;
    for (name, policy) in policies {
        let greedy_results = greedy.solve_batch(&puzzle, policy, &boards, &unlimited);
        let beam_results =
            boards.iter().map(|board| beam.solve(&puzzle, policy, board, &unlimited));
        for (search, results) in [("greedy", greedy_results), ("beam", beam_results.collect())] {
            let (mut solved, mut moves) = (0, 0.0);
            for (board, result) in boards.iter().zip(results) {
                let Ok(actions) = result.actions else { continue };
                ensure!(puzzle.is_goal(&puzzle.replay(board, &actions)?), "a solution is wrong");
                (solved, moves) = (solved + 1, moves + actions.len() as f64);
            }
            let mean = (solved > 0).then(|| format!("{:.1}", moves / f64::from(solved)));
            writeln!(out, "{name:<22} {search:<7} {solved:>6} {:>11}", mean.unwrap_or_default())?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
