use super::{StatisticsError, mean};

/// Pearson's correlation: how near the pairs lie to a straight line, from −1 to 1.
///
/// # Errors
/// If `xs` and `ys` differ in length, have fewer than two values or one that is not finite, or if
/// either is constant.
pub fn pearson(xs: &[f64], ys: &[f64]) -> Result<f64, StatisticsError> {
    StatisticsError::check_paired(xs.len(), ys.len())?;
    StatisticsError::check_count(xs.len(), 2)?;
    let (xs, ys) = (normalize_deviations(xs)?, normalize_deviations(ys)?);
    Ok(xs.iter().zip(&ys).map(|(x, y)| x * y).sum::<f64>().clamp(-1.0, 1.0))
}

/// Deviations from the mean, as a vector of length 1.
fn normalize_deviations(values: &[f64]) -> Result<Vec<f64>, StatisticsError> {
    let centre = mean(values)?;
    // A rounded mean leaves equal values with deviations that are not quite zero.
    if values.iter().all(|&value| value == values[0]) {
        return Err(StatisticsError::Constant);
    }
    let largest = values.iter().fold(0.0, |most: f64, value| most.max((value - centre).abs()));
    let scaled = values.iter().map(|value| (value - centre) / largest);
    let length = StatisticsError::check_result(scaled.clone().map(|x| x * x).sum::<f64>().sqrt())?;
    Ok(scaled.map(|x| x / length).collect())
}

/// Spearman's correlation: Pearson's, of the [`ranks`].
///
/// # Errors
/// As for [`pearson`].
pub fn spearman(xs: &[f64], ys: &[f64]) -> Result<f64, StatisticsError> {
    pearson(&ranks(xs)?, &ranks(ys)?)
}

/// Each value's rank in ascending order, from 1. Equal values share the mean of their ranks.
///
/// # Errors
/// If one of `values` is not finite.
pub fn ranks(values: &[f64]) -> Result<Vec<f64>, StatisticsError> {
    StatisticsError::check_values(values, 0)?;
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        for &index in tied {
            ranks[index] = below as f64 + (tied.len() + 1) as f64 / 2.0;
        }
        below += tied.len();
    }
    Ok(ranks)
}

/// The root of the mean squared difference.
///
/// # Errors
/// If `predicted` and `actual` differ in length, are empty, or have a value that is not finite.
pub fn rmse(predicted: &[f64], actual: &[f64]) -> Result<f64, StatisticsError> {
    StatisticsError::check_paired(predicted.len(), actual.len())?;
    StatisticsError::check_values(predicted, 1)?;
    StatisticsError::check_values(actual, 1)?;
    let squares: f64 = predicted.iter().zip(actual).map(|(p, a)| (p - a) * (p - a)).sum();
    StatisticsError::check_result((squares / actual.len() as f64).sqrt())
}
