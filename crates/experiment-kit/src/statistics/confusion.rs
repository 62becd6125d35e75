use std::fmt;

use super::StatisticsError;

/// How often each class was predicted as each other. Classes are numbered from 0.
///
/// ```
/// use experiment_kit::statistics::ConfusionMatrix;
///
/// let matrix = ConfusionMatrix::new(2, &[0, 0, 1, 1], &[0, 1, 1, 1])?;
/// assert_eq!((matrix.accuracy(), matrix.recall(0)), (0.75, Some(0.5)));
/// # Ok::<(), experiment_kit::statistics::StatisticsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfusionMatrix {
    rows: Vec<Vec<usize>>,
}

impl ConfusionMatrix {
    /// The most classes that a matrix may have.
    pub const MAX_CLASSES: usize = 4096;

    /// Counts the pairs of true and predicted labels.
    ///
    /// # Errors
    /// If `actual` and `predicted` are empty or differ in length, a label is not below `classes`,
    /// or `classes` exceeds [`MAX_CLASSES`](Self::MAX_CLASSES).
    pub fn new(
        classes: usize,
        actual: &[usize],
        predicted: &[usize],
    ) -> Result<Self, StatisticsError> {
        if classes > Self::MAX_CLASSES {
            let (name, range) = ("classes", "at most 4096");
            return Err(StatisticsError::Setting { name, value: classes as f64, range });
        }
        StatisticsError::check_paired(actual.len(), predicted.len())?;
        StatisticsError::check_count(actual.len(), 1)?;
        let mut rows = vec![vec![0; classes]; classes];
        for (row, (&actual, &predicted)) in actual.iter().zip(predicted).enumerate() {
            let label = actual.max(predicted);
            if label >= classes {
                return Err(StatisticsError::Label { row, label, classes });
            }
            rows[actual][predicted] += 1;
        }
        Ok(Self { rows })
    }

    /// The counts: a row for each true class, and a column for each predicted one.
    #[must_use]
    pub fn rows(&self) -> &[Vec<usize>] {
        &self.rows
    }

    /// How many items of class `actual` were called `predicted`.
    #[must_use]
    pub fn count(&self, actual: usize, predicted: usize) -> usize {
        self.rows.get(actual).and_then(|row| row.get(predicted)).copied().unwrap_or(0)
    }

    /// How many items were predicted rightly.
    #[must_use]
    pub fn correct(&self) -> usize {
        (0..self.rows.len()).map(|class| self.count(class, class)).sum()
    }

    /// How many items there are.
    #[must_use]
    pub fn total(&self) -> usize {
        self.rows.iter().flatten().sum()
    }

    /// The share of items predicted rightly.
    #[must_use]
    pub fn accuracy(&self) -> f64 {
        self.correct() as f64 / self.total() as f64
    }

    /// The share of the predictions of `class` that were right, if there were any.
    #[must_use]
    pub fn precision(&self, class: usize) -> Option<f64> {
        let predicted_count = (0..self.rows.len()).map(|actual| self.count(actual, class)).sum();
        self.compute_correct_fraction(class, predicted_count)
    }

    /// The share of the items of `class` that were found, if there were any.
    #[must_use]
    pub fn recall(&self, class: usize) -> Option<f64> {
        self.compute_correct_fraction(class, self.rows.get(class)?.iter().sum())
    }

    fn compute_correct_fraction(&self, class: usize, total: usize) -> Option<f64> {
        (total > 0).then(|| self.count(class, class) as f64 / total as f64)
    }
}

impl fmt::Display for ConfusionMatrix {
    /// One line for each true class, in aligned columns.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows.iter().flatten().max().map_or(1, |most| most.to_string().len());
        for row in &self.rows {
            let cells: Vec<String> = row.iter().map(|count| format!("{count:>width$}")).collect();
            writeln!(f, "{}", cells.join(" "))?;
        }
        Ok(())
    }
}
