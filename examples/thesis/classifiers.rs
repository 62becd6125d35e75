//! Chapter 5: picking the fastest solver.

use algo_select::models::{Classifier, DecisionTree, Knn, LinearSvm, Mlp, RandomForest};
use algo_select::statistics::{Interval, Split, stratified_k_fold, stratified_split};
use algo_select::transforms::{Pipeline, Step, rank_features};
use algo_select::validation::{cross_validate, cross_validate_k_best};
use algo_select::{Budget, Scenario, Seed};

use crate::runs::{THESIS_SOLVERS, count_wins, filter_boards, filter_solved};
use crate::table::Table;

const SEED: Seed = Seed(5);
const FEATURE_COUNTS: [usize; 3] = [5, 15, 25];
const TREE: DecisionTree = DecisionTree { max_depth: Some(3), min_leaf: 1 };

/// `kumar` has the thesis's features, and `full` has ours as well.
pub(crate) fn report_classifiers(
    kumar: &Scenario,
    full: &Scenario,
    fold_count: usize,
    table: &mut Table,
) -> anyhow::Result<()> {
    let ([c, o, h, s], forest, budget) =
        (THESIS_SOLVERS, RandomForest::default(), Budget::unlimited());
    // Each data set has the model whose hold-out accuracy the thesis quotes.
    let data_sets: [(_, &[&str], _, &Classifier); 4] = [
        ("COH37", &[c, o, h], 7, &forest),
        ("COS36", &[c, o, s], 6, &TREE),
        ("COHS37", &[c, o, h, s], 7, &DecisionTree { max_depth: Some(5), ..TREE }),
        ("HardSet", &[c, o, h], 7, &forest),
    ];
    for (name, solvers, max_order, quoted_model) in data_sets {
        let select_boards = |scenario: &Scenario| {
            let subset = filter_boards(scenario, |class| {
                let is_in_band = name != "HardSet" || class.get_band() == "hard";
                class.family == "lewis" && class.order <= max_order && is_in_band
            });
            anyhow::Ok(filter_solved(&subset.with_solvers(solvers)?))
        };
        let data = select_boards(kumar)?;
        let (rows, labels) = (data.feature_rows(), data.best_solvers());
        if labels.len() < 2 * fold_count {
            puzzlekit::note(format_args!("{name} is left out: too few boards were solved"));
            continue;
        }
        let splits = stratified_k_fold(&labels, fold_count, SEED)?;
        report_grid(name, &data, &splits, table)?;

        let hold_out = [stratified_split(&labels, 0.3, SEED)?];
        let quoted =
            cross_validate(quoted_model, &rows, &labels, &hold_out, &budget)?.confusion()?;
        let full_rows = select_boards(full)?.feature_rows();
        let best = cross_validate(&forest, &full_rows, &labels, &splits, &budget)?.confusion()?;
        let data_set = format!("{name} summary");
        for (model, correct, total) in [
            ("majority class", count_wins(&data).into_iter().fold(0, usize::max), labels.len()),
            ("quoted model on hold-out", quoted.correct(), quoted.total()),
            ("forest on all features", best.correct(), best.total()),
        ] {
            let interval = Interval::proportion(correct, total)?;
            table.add_value(&data_set, model, "accuracy", correct as f64 / total as f64);
            table.add_value(&data_set, model, "low", interval.low);
            table.add_value(&data_set, model, "high", interval.high);
            table.add_value(&data_set, model, "boards", total as f64);
        }
        let data_set = format!("{name} confusion");
        for (class, (solver, counts)) in solvers.iter().zip(quoted.rows()).enumerate() {
            for (predicted, &count) in solvers.iter().zip(counts) {
                table.add_value(&data_set, solver, &format!("as_{predicted}"), count as f64);
            }
            table.add_value(&data_set, solver, "precision", quoted.precision(class));
            table.add_value(&data_set, solver, "recall", quoted.recall(class));
        }
        if name == "COHS37" {
            for (feature, score) in rank_features(&rows, &labels)?.into_iter().take(15) {
                table.add_value("COHS37 ranking", &data.features()[feature], "information", score);
            }
        }
    }
    Ok(())
}

/// Five classifiers by three numbers of features, with and without 15 bins.
fn report_grid(
    data_set: &str,
    data: &Scenario,
    splits: &[Split],
    table: &mut Table,
) -> anyhow::Result<()> {
    let classifiers: [(&str, &Classifier); 5] = [
        ("random forest", &RandomForest::default()),
        ("decision tree", &TREE),
        ("knn", &Knn { neighbours: 3 }),
        ("mlp", &Mlp::default()),
        ("linear svc", &LinearSvm::default()),
    ];
    let (mut names, mut pipelines) = (Vec::new(), Vec::new());
    for (model, classifier) in classifiers {
        for (suffix, step) in [("", None), ("_binned", Some(Step::Bins(15)))] {
            names.push((model, suffix));
            pipelines.push(Pipeline::new(step, classifier));
        }
    }
    let (rows, labels, budget) = (data.feature_rows(), data.best_solvers(), Budget::unlimited());
    let grid = cross_validate_k_best(&pipelines, &FEATURE_COUNTS, &rows, &labels, splits, &budget)?;
    for ((model, suffix), results) in names.into_iter().zip(grid) {
        for (count, held_out) in FEATURE_COUNTS.into_iter().zip(results) {
            let accuracy = held_out.confusion()?.accuracy();
            table.add_value(data_set, model, &format!("accuracy_{count}{suffix}"), accuracy);
        }
    }
    Ok(())
}
