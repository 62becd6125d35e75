//! Chapter 6: predicting each solver's time.

use algo_select::models::{Boosting, DecisionTree, LinearSvm, RandomForest, Regressor, Ridge};
use algo_select::statistics::{k_fold, stratified_split};
use algo_select::transforms::{Pipeline, Step, rank_features};
use algo_select::validation::cross_validate;
use algo_select::{Budget, RunTimeForest, Scenario, Seed, TimeAccuracy};

use crate::boards::BoardClass;
use crate::runs::{THESIS_SOLVERS, filter_boards, filter_solved};
use crate::table::Table;

const SEED: Seed = Seed(6);
/// The minimum number of boards for which a correlation is reported.
const MIN_BOARD_COUNT: usize = 10;

/// `kumar` has the thesis's features, and `full` has ours as well.
pub(crate) fn report_regressors(
    kumar: &Scenario,
    full: &Scenario,
    fold_count: usize,
    table: &mut Table,
) -> anyhow::Result<()> {
    let [kumar, full] =
        [kumar, full].map(|all| filter_boards(all, |class| class.family == "lewis"));
    for (solver, name) in THESIS_SOLVERS.into_iter().zip(["CHUF39", "ORTL39", "HYILS39", "SIMA39"])
    {
        report_thesis_protocol(name, &filter_solved(&kumar.with_solvers(&[solver])?), table)?;
    }
    let mut learner = RunTimeForest { rounds: 1, ..RunTimeForest::default() };
    learner.forest.trees = 30;
    learner.forest.features_per_split = Some(full.features().len() / 8);
    let splits = k_fold(full.instances().len(), fold_count.min(5), SEED)?;
    let estimates = learner.cross_validate(&full, &splits, &Budget::unlimited())?;
    for (data_set, only_solved) in
        [("Log time of all runs", false), ("Log time of solved runs", true)]
    {
        for (index, solver) in full.solvers().iter().enumerate() {
            let compute_pearson = |order: Option<usize>| {
                let runs: Vec<_> = (full.instances().iter().zip(&estimates))
                    .filter(|(i, _)| order.is_none_or(|n| BoardClass::from_instance(i).order == n))
                    .map(|(instance, estimates)| (instance.runs[index], estimates[index]))
                    .filter(|(run, _)| !only_solved || run.solved(full.cutoff()))
                    .collect();
                TimeAccuracy::new(&full, &runs).pearson.filter(|_| runs.len() >= MIN_BOARD_COUNT)
            };
            table.add_value(data_set, solver, "pearson", compute_pearson(None));
            for order in 3..=9 {
                let metric = format!("order_{order}");
                table.add_value(data_set, solver, &metric, compute_pearson(Some(order)));
            }
        }
    }
    Ok(())
}

/// Solved boards only, and a 30% hold-out. Unlike the thesis, it keeps outliers in the test rows.
fn report_thesis_protocol(
    data_set: &str,
    data: &Scenario,
    table: &mut Table,
) -> anyhow::Result<()> {
    let rows = data.feature_rows();
    if rows.len() < 2 * MIN_BOARD_COUNT {
        puzzlekit::note(format_args!("{data_set} is left out: too few boards were solved"));
        return Ok(());
    }
    let regressors: [(&str, &Regressor); 6] = [
        ("random forest", &RandomForest::default()),
        ("decision tree", &DecisionTree { max_depth: Some(3), ..DecisionTree::default() }),
        ("linear svr", &LinearSvm::default()),
        ("xgboost", &Boosting::xgboost()),
        ("ridge", &Ridge::default()),
        ("gradient boosting", &Boosting::gradient()),
    ];
    let millis: Vec<f64> = data.instances().iter().map(|i| 1e3 * i.runs[0].time).collect();
    let log_times: Vec<f64> =
        data.instances().iter().map(|i| i.runs[0].time.max(1e-7).log10()).collect();
    let hold_out = [stratified_split(&vec![(); rows.len()], 0.3, SEED)?];
    for (name, regressor) in regressors {
        let pipeline = Pipeline::new([Step::LOCAL_OUTLIERS], regressor);
        for (targets, rmse, pearson) in
            [(&millis, "rmse_ms", "pearson"), (&log_times, "log_rmse", "log_pearson")]
        {
            let held_out =
                cross_validate(&pipeline, &rows, targets, &hold_out, &Budget::unlimited())?;
            table.add_value(data_set, name, rmse, held_out.rmse()?);
            table.add_value(data_set, name, pearson, held_out.pearson().ok());
        }
    }
    if data_set == "CHUF39" {
        for (feature, score) in rank_features(&rows, &millis)?.into_iter().take(25) {
            table.add_value("CHUF39 ranking", &data.features()[feature], "information", score);
        }
    }
    Ok(())
}
