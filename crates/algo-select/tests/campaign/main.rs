//! Campaigns over a toy problem, whose solvers fail in every way: find a number's double.
//!
//! The worker is this test program, told to run the test [`worker`] alone.

#![cfg(unix)]

mod faults;
mod fingerprints;
#[cfg(feature = "sudoku")]
mod learned;
mod logs;
mod outputs;
#[cfg(feature = "sudoku")]
mod scheduled;
#[cfg(feature = "sudoku")]
mod sudoku_programs;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use algo_select::campaign::{Campaign, Claim, Portfolio};

const LIMIT: Duration = Duration::from_millis(100);

fn spin_forever() -> ! {
    loop {
        std::hint::spin_loop();
    }
}

fn parse_claim(_: &u64, output: &str) -> Option<Claim<u64>> {
    match output.trim() {
        "unsolvable" => Some(Claim::Unsolvable),
        text => text.parse().ok().map(Claim::Solution),
    }
}

fn build_portfolio(solvers: &str) -> Portfolio<u64, u64> {
    let verify =
        |n: &u64, double: &u64| (*double == 2 * n).then_some(()).ok_or("not double".into());
    let portfolio = Portfolio::new(verify).features("size", ["value", "inverse"], |&n| {
        assert_ne!(n, 13, "feature step panicked");
        Ok(vec![n as f64, 1.0 / n as f64])
    });
    solvers.split(',').fold(portfolio, |portfolio, name| {
        let add_script = |portfolio: Portfolio<u64, u64>, script: &str| {
            let command = ["sh", "-c", script, "sh", Portfolio::<u64, u64>::INSTANCE];
            portfolio.program(name, command, |n| format!("{n}\n"), parse_claim)
        };
        match name {
            "correct" => portfolio.solver(name, |n| Claim::Solution(2 * n)),
            "verbose" => portfolio.solver(name, |n| {
                print!("{}", "no newline ".repeat(20_000));
                Claim::Solution(2 * n)
            }),
            "wrong" => portfolio.solver(name, |n| Claim::Solution(n + 1)),
            "claims_unsolvable" => portfolio.solver(name, |_| Claim::Unsolvable),
            "gives_up" => portfolio.solver(name, |_| Claim::GaveUp("too hard".into())),
            "panics" => portfolio.solver(name, |_| panic!("solver panicked")),
            "exits" => portfolio.solver(name, |_| std::process::exit(0)),
            "aborts" => portfolio.solver(name, |_| std::process::abort()),
            "spins" => portfolio.solver(name, |_| spin_forever()),
            "sleeps_briefly" => portfolio.solver(name, |n| {
                std::thread::sleep(3 * LIMIT);
                Claim::Solution(2 * n)
            }),
            "hangs" => portfolio.solver(name, |_| {
                std::thread::sleep(Duration::from_secs(600));
                Claim::Unsolvable
            }),
            "stdin" => add_script(portfolio, "read n; echo $((2 * n))"),
            "file" => add_script(portfolio, "read n <$1; echo $((2 * n)); exit 10"),
            "busy_script" => add_script(
                portfolio,
                "read n; i=0; while [ $((i += 1)) -lt 30000 ]; do :; done; echo $((2 * n))",
            ),
            "no_output" => add_script(portfolio, "echo licence expired >&2; exit 3"),
            "forks" => add_script(portfolio, "while :; do :; done & wait"),
            "exit_3" => add_script(portfolio, "echo unsolvable; exit 3"),
            "exit_127" => add_script(portfolio, "./no_such_solver"),
            // `NAME=PROGRAM ARGS`, as on the command line.
            _ => {
                let (name, command) = name.split_once('=').unwrap_or((name, "true"));
                portfolio.program(name, command.split(' '), |n| format!("{n}\n"), parse_claim)
            }
        }
    })
}

/// Does nothing in an ordinary test run. A worker finds its solvers in its last argument, which the
/// test harness takes for a filter that matches no test.
#[test]
#[ignore = "not a test, but the other tests' worker process"]
fn worker() {
    build_portfolio(&std::env::args().next_back().unwrap()).serve_if_worker();
}

fn name_instances(numbers: impl IntoIterator<Item = u64>) -> Vec<(String, u64)> {
    numbers.into_iter().map(|n| (format!("n{n}"), n)).collect()
}

fn build_campaign_with(solvers: &str, instances: Vec<(String, u64)>, limit: Duration) -> Campaign {
    set_worker(
        Campaign::new(&build_portfolio(solvers), instances, limit).unwrap(),
        "worker",
        solvers,
    )
}

/// Makes the ignored test `test_name` the worker of `campaign`, with `argument` as its last one.
fn set_worker(campaign: Campaign, test_name: &str, argument: &str) -> Campaign {
    let program = std::env::current_exe().unwrap();
    let command =
        [program.to_str().unwrap(), "--exact", "--ignored", "--nocapture", test_name, argument];
    campaign.worker(command).wall_limit(Duration::from_secs(120))
}

/// The text of each log in `output_directory`, in order of file name.
fn read_logs(output_directory: &Path) -> Vec<String> {
    list_logs(output_directory).iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn list_logs(output_directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(output_directory.join("log")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "jsonl");
    paths.sort();
    paths
}

/// The number of complete run records in the logs.
fn count_runs(output_directory: &Path) -> usize {
    let text = read_logs(output_directory).join("\r");
    let lines = text.split_inclusive(['\n', '\r']);
    lines.filter(|line| line.starts_with("{\"instance\"") && line.ends_with('\n')).count()
}

fn build_campaign(solvers: &str, numbers: impl IntoIterator<Item = u64>) -> Campaign {
    build_campaign_with(solvers, name_instances(numbers), LIMIT)
}
