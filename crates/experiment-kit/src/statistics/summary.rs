use super::StatisticsError;

/// The arithmetic mean.
///
/// # Errors
/// If `values` is empty, or a value is not finite.
pub fn mean(values: &[f64]) -> Result<f64, StatisticsError> {
    StatisticsError::check_values(values, 1)?;
    StatisticsError::check_result(values.iter().sum::<f64>() / values.len() as f64)
}

/// The sample standard deviation, which divides by one less than the number of values.
///
/// # Errors
/// If `values` has fewer than two items, or one is not finite.
pub fn standard_deviation(values: &[f64]) -> Result<f64, StatisticsError> {
    StatisticsError::check_count(values.len(), 2)?;
    let centre = mean(values)?;
    let squares: f64 = values.iter().map(|value| (value - centre) * (value - centre)).sum();
    StatisticsError::check_result((squares / (values.len() - 1) as f64).sqrt())
}

/// The value below which `share` of the values lie, interpolated between neighbours as numpy
/// does. A share of 0.5 gives the median.
///
/// # Errors
/// If `values` is empty, a value is not finite, or `share` is outside `0..=1`.
pub fn quantile(values: &[f64], share: f64) -> Result<f64, StatisticsError> {
    StatisticsError::check_values(values, 1)?;
    if !(0.0..=1.0).contains(&share) {
        return Err(StatisticsError::Setting { name: "share", value: share, range: "in 0..=1" });
    }
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    StatisticsError::check_result(below + (above - below) * rank.fract())
}
