//! The best network's results on the test set.

use experiment_kit::statistics::{ConfusionMatrix, Interval};
use neuro_evo::{Dataset, Found};
use sudoku_features::Grade;

pub(crate) struct Evaluation {
    pub(crate) confusion: ConfusionMatrix,
    /// The names of the true classes, which are the first rows of `confusion`.
    pub(crate) row_names: Vec<String>,
    /// With a single output, the last column counts the outputs that round to no class.
    pub(crate) column_names: Vec<String>,
    pub(crate) accuracy: Interval,
    /// Present if the labels are QQWing's grades. Singles alone decide the other two grades.
    pub(crate) intermediate_expert_accuracy: Option<Interval>,
}

impl Evaluation {
    pub(crate) fn new(found: &Found, test: &Dataset, classes: &[String]) -> anyhow::Result<Self> {
        let confusion = found.confusion(test)?;
        let is_single_output = found.network.outputs() == 1;
        let row_count = confusion.rows().len() - usize::from(is_single_output);
        let row_names = Vec::from_iter(classes.iter().take(row_count).cloned());
        let column_names =
            row_names.iter().cloned().chain(is_single_output.then(|| "none".into())).collect();

        let accuracy = test.estimate_proportion(confusion.correct(), confusion.total())?;
        let is_graded = classes == Grade::ALL.map(Grade::name) || classes == ["1", "2", "3", "4"];
        let hard_rows = confusion.rows().get(2..4).filter(|_| is_graded);
        let intermediate_expert_accuracy = hard_rows.and_then(|rows| {
            let correct = confusion.count(2, 2) + confusion.count(3, 3);
            test.estimate_proportion(correct, rows.iter().flatten().sum()).ok()
        });
        Ok(Self { confusion, row_names, column_names, accuracy, intermediate_expert_accuracy })
    }
}
