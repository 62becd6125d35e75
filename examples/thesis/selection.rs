//! Beyond the thesis: selection among our own solvers too, scored by PAR10 instead of accuracy.

use algo_select::selectors;
use algo_select::statistics::{Bootstrap, mean, quantile, stratified_k_fold};
use algo_select::{Budget, Evaluation, Scenario, Seed};

use crate::boards::BoardClass;
use crate::runs::{count_wins, filter_boards, report_wins};
use crate::table::Table;

const FAMILIES: [&str; 5] = ["lewis", "sparse", "unsolvable", "empty", "extra"];

/// Selection with and without our best solver, on Lewis's boards and on all.
pub(crate) fn report_selection(
    scenario: &Scenario,
    fold_count: usize,
    table: &mut Table,
) -> anyhow::Result<()> {
    // The default is a schedule of the others, and so is no single solver.
    let mut names: Vec<&String> =
        scenario.solvers().iter().filter(|&name| name != "auto").collect();
    let singles = scenario.with_solvers(&names)?;
    for family in FAMILIES {
        let subset = filter_boards(&singles, |class| class.family == family);
        if !subset.instances().is_empty() {
            report_wins("Fastest by family", family, &subset, table);
        }
    }
    let best = names.remove(singles.single_best());
    for (portfolio, scenario) in [("with", &singles), ("without", &scenario.with_solvers(&names)?)]
    {
        for (scope, only_lewis) in [("Lewis's boards", true), ("All boards", false)] {
            let subset = filter_boards(scenario, |class| !only_lewis || class.family == "lewis");
            report_scores(
                &format!("{scope} {portfolio} {best}"),
                &subset,
                fold_count.min(5),
                table,
            )?;
        }
    }
    Ok(())
}

fn report_scores(
    data_set: &str,
    scenario: &Scenario,
    fold_count: usize,
    table: &mut Table,
) -> anyhow::Result<()> {
    let splits = stratified_k_fold(&scenario.best_solvers(), fold_count, Seed(7))?;
    let win_counts = count_wins(scenario);
    let board_count = win_counts.iter().sum::<usize>() as f64;
    let majority = win_counts.into_iter().fold(0, usize::max) as f64;
    table.add_value(data_set, "majority class", "accuracy", majority / board_count);
    for (name, seed) in [("classification", Seed(0)), ("default", Seed(7))] {
        let selector = selectors::by_name(name, seed)?;
        let scores = Evaluation::on_splits(&*selector, scenario, &splits, &Budget::unlimited())?;
        let correct_count = scores.outcomes.iter().filter(|i| i.fastest == Some(i.choice)).count();
        let single = format!("single best ({})", scenario.solvers()[scenario.single_best()]);
        if name == "classification" {
            table.add_value(data_set, &single, "par10", scores.single_best);
            table.add_value(data_set, "virtual best", "par10", scores.virtual_best);
        }
        table.add_value(data_set, name, "accuracy", correct_count as f64 / board_count);
        table.add_value(data_set, name, "par10", scores.par10);
        table.add_value(data_set, name, "gap_closed", scores.gap_closed.map(|gap| gap.estimate));
        table.add_value(data_set, name, "low", scores.gap_closed.map(|gap| gap.low));
        table.add_value(data_set, name, "high", scores.gap_closed.map(|gap| gap.high));
    }
    Ok(())
}

/// The solver `learned` beside the others, from real runs on boards that it was not trained on.
pub(crate) fn report_fresh(scenario: &Scenario, table: &mut Table) -> anyhow::Result<()> {
    let get_par10s = |scenario: &Scenario, solver: usize| -> Vec<f64> {
        scenario.instances().iter().map(|i| i.runs[solver].par10(scenario.cutoff())).collect()
    };
    let learned = get_par10s(&scenario.with_solvers(&["learned"])?, 0);
    let data_set = format!("{} fresh boards", learned.len());
    for (index, solver) in scenario.solvers().iter().enumerate() {
        let par10s = get_par10s(scenario, index);
        table.add_value(
            &data_set,
            solver,
            "solved",
            par10s.iter().filter(|&&t| t <= scenario.cutoff()).count() as f64,
        );
        table.add_value(&data_set, solver, "par10", mean(&par10s)?);
        let clamp_time = |time: f64| time.clamp(1e-7, scenario.cutoff());
        let difference = Bootstrap::default().interval(par10s.len(), |rows| {
            mean(&rows.iter().map(|&row| par10s[row] - learned[row]).collect::<Vec<_>>())
        })?;
        table.add_value(&data_set, solver, "behind_low", difference.low);
        table.add_value(&data_set, solver, "behind_high", difference.high);
        let is_large =
            |&row: &usize| BoardClass::from_instance(&scenario.instances()[row]).order > 4;
        let compute_log_ratio =
            |row: usize| (clamp_time(par10s[row]) / clamp_time(learned[row])).ln();
        let ratios: Vec<f64> = (0..par10s.len()).filter(is_large).map(compute_log_ratio).collect();
        table.add_value(&data_set, solver, "time_ratio_past_16", mean(&ratios)?.exp());
        table.add_value(&data_set, solver, "median_ratio", quantile(&ratios, 0.5)?.exp());
    }
    for family in FAMILIES {
        let subset = filter_boards(scenario, |class| class.family == family);
        for (solver, par10) in subset.solvers().iter().zip(subset.par10s()) {
            table.add_value("PAR10 by family", solver, family, (par10 > 0.0).then_some(par10));
        }
    }
    Ok(())
}
