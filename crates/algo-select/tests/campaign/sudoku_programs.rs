//! The output of installed Sudoku solvers.

use std::time::Duration;

use algo_select::campaign::{Campaign, CampaignError, Portfolio, Verdict};
use solvers::{External, Language};
use sudoku_core::Grid;
use tempfile::tempdir;

use crate::set_worker;

/// Each shell script, with its verdicts on a solvable and on an unsolvable puzzle.
const CASES: [(&str, [Verdict; 2]); 11] = {
    use Verdict::{Crashed, Solved, Unsolvable, Wrong};
    [
        ("echo 'note: warm start not possible'; exit 3", [Crashed, Crashed]),
        ("echo 'no solution found within the time limit'", [Crashed, Crashed]),
        ("echo unsolvable; exit 3", [Crashed, Crashed]),
        ("echo unsolvable; kill -s SEGV $$", [Crashed, Crashed]),
        ("echo 'Puzzle has no solution.'", [Wrong, Unsolvable]),
        ("cat; echo 'No solution'", [Wrong, Unsolvable]),
        ("printf 's UNSATISFIABLE\\r\\n'; exit 20", [Wrong, Unsolvable]),
        ("cat", [Crashed, Crashed]),
        ("cat; echo 1234341221434321", [Solved, Wrong]),
        ("cat; printf '1 2 3 4\\n3 4 1 2\\n2 1 4 3\\n4 3 2 1\\n'", [Solved, Wrong]),
        ("echo \"Input: $(cat)\"; printf '1234\\n3412\\n2143\\n4321\\n'; exit 10", [Solved, Wrong]),
    ]
};

/// `name` is the index of one of [`CASES`], or the script of an [`External`] SAT solver.
fn build_portfolio(name: &str) -> Portfolio<Grid, Grid> {
    match name.parse::<usize>() {
        Ok(index) => Portfolio::sudoku().sudoku_program("mine", ["sh", "-c", CASES[index].0]),
        Err(_) => {
            let solver = External::new("mine", Language::Dimacs, "sh").args(["-c", name]);
            Portfolio::sudoku().sudoku_solver(Box::new(solver))
        }
    }
}

#[test]
#[ignore = "not a test, but the worker process of a Sudoku campaign"]
fn sudoku_worker() {
    build_portfolio(&std::env::args().next_back().unwrap()).serve_if_worker();
}

fn run_puzzles(name: &str, puzzles: &[&str]) -> Result<Vec<Verdict>, CampaignError> {
    let instances = puzzles.iter().map(|&text| (text, text.parse::<Grid>().unwrap()));
    let campaign = Campaign::new(&build_portfolio(name), instances, Duration::from_secs(10))?;
    let results =
        set_worker(campaign, "sudoku_programs::sudoku_worker", name).run(tempdir().unwrap())?;
    Ok(results.runs("mine").map(|(_, run)| run.verdict).collect())
}

#[test]
fn status_lines_exit_codes_and_echoes_get_their_verdicts() {
    for (index, (script, expected)) in CASES.into_iter().enumerate() {
        let verdicts = run_puzzles(&index.to_string(), &["1.3..4.22.4..3.1", "12....3..4......"]);
        assert_eq!(verdicts.unwrap(), expected, "{script}");
    }
}

#[test]
fn external_solver_is_checked_like_a_program() {
    let empty = ["................"];
    assert_eq!(run_puzzles("echo s UNSATISFIABLE", &empty).unwrap(), [Verdict::Wrong]);
    assert!(matches!(run_puzzles("./no_such_solver", &empty), Err(CampaignError::Program { .. })));
}
