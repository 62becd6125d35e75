//! The paper's two tables.

use std::io::Write;

use puzzlekit::{Csv, progress_bar};
use rayon::prelude::*;
use rl_puzzles::Seed;
use rl_puzzles::queens::{Attempt, Board, Method, PaperLearner, Summary};

use crate::Args;

pub(crate) const COLUMNS: [&str; 5] = ["n", "method", "placements", "squares_tested", "solution"];
const SIDES: [usize; 15] = [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 20, 50, 100];

/// Table 1, in both units and with more methods.
pub(crate) fn print_comparison(args: &Args) -> anyhow::Result<()> {
    let sides = args.n.map_or(SIDES.to_vec(), |n| vec![n]);
    let others = Method::ALL.into_iter().filter(|&method| method != Method::Auto);
    let methods = args.method.map_or(others.collect(), |method| vec![method]);
    let limit = args.limit.unwrap_or(250_000);
    let budget = args.timeout.budget().steps(limit);
    let bar = progress_bar(Some((sides.len() * methods.len()) as u64));
    let mut rows = Vec::new();
    for &n in &sides {
        let board = Board::empty(n)?;
        for &method in &methods {
            let seeds = if method == Method::Backtracking { 1 } else { args.seeds };
            let solve = |index| method.solve(&board, Seed(args.seed).child(index), &budget);
            let attempts: Vec<_> =
                (0..seeds).into_par_iter().map(solve).collect::<Result<_, _>>()?;
            let solution = attempts.iter().find_map(Attempt::solution).cloned();
            rows.push((n, method, attempts.into_iter().collect::<Summary>(), solution));
            bar.inc(1);
        }
    }
    bar.finish_and_clear();

    if args.csv {
        let extra_columns =
            ["mean_placements", "mean_squares_tested", "mean_episodes", "runs", "gave_up"];
        let mut csv = Csv::stdout(COLUMNS.into_iter().chain(extra_columns));
        for (n, method, summary, solution) in rows {
            csv.number(n).text(method.name());
            csv.field(summary.median_placements)
                .field(summary.median_squares_tested)
                .optional(solution);
            csv.field(summary.mean_placements).field(summary.mean_squares_tested);
            csv.field(summary.mean_episodes)
                .number(summary.attempts)
                .number(summary.gave_up)
                .end_row()?;
        }
        return Ok(csv.finish()?);
    }
    let mut out = puzzlekit::stdout();
    let units = [
        ("Placements", (|summary| summary.median_placements) as fn(&Summary) -> f64),
        ("Squares tested", |summary| summary.median_squares_tested),
    ];
    for (unit, median) in units {
        write!(out, "{unit}, median of {} seeds\n{:>4}", args.seeds, "n")?;
        let width = |method: Method| method.name().len().max(10) + 1;
        methods.iter().try_for_each(|&method| write!(out, "{method:>0$}", width(method)))?;
        for row in rows.chunks(methods.len()) {
            write!(out, "\n{:>4}", row[0].0)?;
            for (_, method, summary, _) in row {
                let sign = if 2 * summary.gave_up >= summary.attempts { ">" } else { "" };
                write!(out, "{:>1$}", format!("{sign}{:.0}", median(summary)), width(*method))?;
            }
        }
        writeln!(out, "\n")?;
    }
    writeln!(
        out,
        "> marks a lower bound: at least half the runs gave up (limit: {limit} placements)."
    )?;
    Ok(out.flush()?)
}

/// Table 2: a line for each column of the board.
pub(crate) fn print_q_table() -> anyhow::Result<()> {
    let mut out = puzzlekit::stdout();
    for values in PaperLearner::table_2().q_table() {
        let cells: Vec<_> = values.iter().map(|value| format!("{value:.3}")).collect();
        writeln!(out, "{}", cells.join(" "))?;
    }
    Ok(out.flush()?)
}
