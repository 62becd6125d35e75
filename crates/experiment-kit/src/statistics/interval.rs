use std::fmt;

use rand::RngExt;

use super::{StatisticsError, pick, quantile};
use crate::Seed;

/// An estimate with a confidence interval. It prints as `0.85 [0.81, 0.88]`, and takes a precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The statistic of the data itself.
    pub estimate: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// The share of trials that succeeded, with Wilson's 95% interval.
    ///
    /// # Errors
    /// If `trials` is 0, or less than `successes`.
    pub fn proportion(successes: usize, trials: usize) -> Result<Self, StatisticsError> {
        const Z: f64 = 1.959_963_984_540_054;
        StatisticsError::check_count(trials, successes.max(1))?;
        let (n, estimate) = (trials as f64, successes as f64 / trials as f64);
        let centre = (successes as f64 + Z * Z / 2.0) / (n + Z * Z);
        let half_width = Z * (n * estimate * (1.0 - estimate) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        let (low, high) = (centre - half_width, centre + half_width);
        Ok(Self { estimate, low: low.clamp(0.0, estimate), high: high.clamp(estimate, 1.0) })
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { estimate, low, high }, digits) = (self, f.precision().unwrap_or(2));
        write!(f, "{estimate:.digits$} [{low:.digits$}, {high:.digits$}]")
    }
}

/// The percentile bootstrap: an interval for any statistic, from resampling the rows.
///
/// ```
/// use experiment_kit::statistics::{Bootstrap, mean, pick};
///
/// let times = [3.0, 5.0, 4.0, 9.0, 4.0, 5.0];
/// let interval = Bootstrap::default().interval(times.len(), |rows| mean(&pick(&times, rows)))?;
/// assert!(interval.low < 5.0 && interval.estimate == 5.0 && interval.high > 5.0);
/// # Ok::<(), experiment_kit::statistics::StatisticsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bootstrap {
    /// How many resamples to draw; 1,000 by default.
    pub resamples: usize,
    /// The share of the resamples that the interval covers; 0.95 by default.
    pub confidence: f64,
    /// The seed of the draws.
    pub seed: Seed,
}

impl Default for Bootstrap {
    fn default() -> Self {
        Self { resamples: 1000, confidence: 0.95, seed: Seed(0) }
    }
}

impl Bootstrap {
    /// The interval of `statistic`, which is given the indices of the rows to use. A resample on
    /// which it fails, such as a constant one for a correlation, is left out.
    ///
    /// # Errors
    /// If `statistic` fails on the data itself or on every resample, `rows` is 0, or `confidence`
    /// is not strictly between 0 and 1.
    pub fn interval(
        &self,
        rows: usize,
        mut statistic: impl FnMut(&[usize]) -> Result<f64, StatisticsError>,
    ) -> Result<Interval, StatisticsError> {
        StatisticsError::check_fraction("confidence", self.confidence)?;
        StatisticsError::check_count(rows, 1)?;
        let mut indices: Vec<usize> = (0..rows).collect();
        let estimate = statistic(&indices)?;
        let mut rng = self.seed.rng();
        let resample = |_| {
            indices.fill_with(|| rng.random_range(0..rows));
            statistic(&indices).ok().filter(|value| value.is_finite())
        };
        let values: Vec<f64> = (0..self.resamples).filter_map(resample).collect();
        let tail = (1.0 - self.confidence) / 2.0;
        Ok(Interval {
            estimate,
            low: quantile(&values, tail)?,
            high: quantile(&values, 1.0 - tail)?,
        })
    }

    /// The interval of a statistic of two paired lists, such as [`spearman`](super::spearman).
    ///
    /// # Errors
    /// If `xs` and `ys` differ in length, and as for [`interval`](Self::interval).
    pub fn paired(
        &self,
        xs: &[f64],
        ys: &[f64],
        statistic: impl Fn(&[f64], &[f64]) -> Result<f64, StatisticsError>,
    ) -> Result<Interval, StatisticsError> {
        StatisticsError::check_paired(xs.len(), ys.len())?;
        self.interval(xs.len(), |rows| statistic(&pick(xs, rows), &pick(ys, rows)))
    }
}
