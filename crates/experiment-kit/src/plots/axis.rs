use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

/// An axis that fits any finite data, one value and the largest floats included, which plotters'
/// own axes do not.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    log: bool,
    /// The ends, as positions.
    low: f64,
    high: f64,
}

/// Linear positions are shrunk by this much, so that their differences cannot overflow.
const LINEAR_SCALE_DIVISOR: f64 = 4.0;

impl Axis {
    /// The axis that holds `values` with a small margin.
    pub(super) fn fit_to(values: impl Iterator<Item = f64>, log: bool) -> Self {
        let mut axis = Self { log, low: f64::INFINITY, high: f64::NEG_INFINITY };
        for value in values {
            let position = axis.position(value);
            (axis.low, axis.high) = (axis.low.min(position), axis.high.max(position));
        }
        let (span, size) = (axis.high - axis.low, axis.low.abs().max(axis.high.abs()));
        let is_degenerate = span <= size * 1e-9 || span < 1e-300;
        let margin = if is_degenerate { (size * 0.05).max(0.25) } else { span * 0.03 };
        Self { log, low: axis.low - margin, high: axis.high + margin }
    }

    fn position(&self, value: f64) -> f64 {
        if self.log { value.log10() } else { value / LINEAR_SCALE_DIVISOR }
    }

    fn value(&self, position: f64) -> f64 {
        let value = if self.log { 10_f64.powf(position) } else { position * LINEAR_SCALE_DIVISOR };
        value.clamp(if self.log { f64::from_bits(1) } else { f64::MIN }, f64::MAX)
    }

    /// Round values along the axis.
    pub(super) fn ticks(&self) -> Vec<f64> {
        let Range { start, end } = self.range();
        let decades = self.high - self.low;
        let mut ticks: Vec<f64> = if !self.log || decades < 1.0 {
            compute_round_ticks(start, end)
        } else {
            let multiples: &[f64] = if decades < 3.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            (self.low.floor() as i32..=self.high.ceil() as i32)
                .step_by((decades / 9.0).ceil() as usize)
                .flat_map(|power| multiples.iter().map(move |m| m * 10_f64.powf(power.into())))
                .collect()
        };
        ticks.retain(|tick| (start..=end).contains(tick));
        ticks
    }
}

/// Three to eight multiples of 1, 2 or 5 times a power of ten.
fn compute_round_ticks(start: f64, end: f64) -> Vec<f64> {
    let min_step = end / 8.0 - start / 8.0;
    let power = 10_f64.powf(min_step.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= min_step).unwrap_or(10.0) * power;
    let first = (start / step).ceil();
    (0..=8).map(|index| (first + f64::from(index)) * step).collect()
}

/// The shortest text of `value` rounded to `digits` significant digits.
pub(super) fn format_number(value: f64, digits: usize) -> String {
    let rounded = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e7 => format!("{rounded}"),
        _ => format!("{rounded:e}"),
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (self.position(*value) - self.low) / (self.high - self.low);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks() }
    }

    fn range(&self) -> Range<f64> {
        self.value(self.low)..self.value(self.high)
    }
}

impl ValueFormatter<f64> for Axis {
    fn format(value: &f64) -> String {
        format_number(*value, 12)
    }
}
