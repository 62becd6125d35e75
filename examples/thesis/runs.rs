//! Chapter 4: which solver solves what, and which is fastest.

use algo_select::{Instance, Scenario};

use crate::boards::BoardClass;
use crate::table::Table;

/// Our substitutes for Chuffed, CP-SAT, the hybrid local search and simulated annealing.
pub(crate) const THESIS_SOLVERS: [&str; 4] = ["lcg", "sat", "ils", "annealing"];

fn filter_instances(scenario: &Scenario, predicate: impl Fn(&Instance) -> bool) -> Scenario {
    let rows = (0..scenario.instances().len()).filter(|&row| predicate(&scenario.instances()[row]));
    scenario.subset(&rows.collect::<Vec<_>>())
}

pub(crate) fn filter_boards(
    scenario: &Scenario,
    predicate: impl Fn(BoardClass) -> bool,
) -> Scenario {
    filter_instances(scenario, |instance| predicate(BoardClass::from_instance(instance)))
}

/// The boards that some solver solves. The others have no fastest solver.
pub(crate) fn filter_solved(scenario: &Scenario) -> Scenario {
    let cutoff = scenario.cutoff();
    filter_instances(scenario, |instance| instance.runs.iter().any(|run| run.solved(cutoff)))
}

/// For each solver, the number of boards on which it is the fastest.
pub(crate) fn count_wins(scenario: &Scenario) -> Vec<usize> {
    let mut win_counts = vec![0; scenario.solvers().len()];
    filter_solved(scenario).best_solvers().into_iter().for_each(|solver| win_counts[solver] += 1);
    win_counts
}

pub(crate) fn report_runs(scenario: &Scenario, table: &mut Table) -> anyhow::Result<()> {
    let lewis = filter_boards(scenario, |class| class.family == "lewis");
    for order in 3..=9 {
        let subset = filter_boards(&lewis, |class| class.order == order);
        report_solved(&format!("order_{order}"), &subset, table);
    }
    report_solved("all", &lewis, table);
    let thesis = filter_boards(&lewis, |class| class.order <= 7).with_solvers(&THESIS_SOLVERS)?;
    for band in ["easy", "hard", "medium"] {
        let subset = filter_boards(&thesis, |class| class.get_band() == band);
        report_wins("Fastest at orders 3-7", band, &subset, table);
    }
    Ok(())
}

fn report_solved(column: &str, scenario: &Scenario, table: &mut Table) {
    let (data_set, board_count) = ("Solved by order", scenario.instances().len() as f64);
    table.add_value(data_set, "boards", column, board_count);
    for (index, solver) in scenario.solvers().iter().enumerate() {
        let solved =
            scenario.instances().iter().filter(|i| i.runs[index].solved(scenario.cutoff()));
        table.add_value(data_set, solver, column, solved.count() as f64 / board_count);
    }
}

pub(crate) fn report_wins(data_set: &str, column: &str, scenario: &Scenario, table: &mut Table) {
    let win_counts = count_wins(scenario);
    let board_count = win_counts.iter().sum::<usize>() as f64;
    table.add_value(data_set, "boards", column, board_count);
    for (solver, win_count) in scenario.solvers().iter().zip(win_counts) {
        table.add_value(data_set, solver, column, win_count as f64 / board_count);
    }
}
