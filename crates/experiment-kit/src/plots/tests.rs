use super::axis::{Axis, format_number};
use super::*;

#[test]
fn user_text_is_escaped() {
    let text = "<script>&\"\u{1}";
    let chart = Chart::new(text).x_label(text).y_label(text).line(text, [(0.0, 1.0), (1.0, 2.0)]);
    let map = HeatMap::new(text, [[1.0]]).rows(text, [text]).columns(text, [text]);
    for (svg, uses) in [(chart.to_svg().unwrap(), 4), (map.to_svg().unwrap(), 5)] {
        assert_eq!(svg.matches("&lt;script&gt;&amp;&quot; ").count(), uses);
        assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
    }
}

#[test]
fn ticks_are_round() {
    let ticks = |values: [f64; 2], log| {
        let ticks = Axis::fit_to(values.into_iter(), log).ticks();
        ticks.iter().map(|&tick| format_number(tick, 12)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(ticks([0.0, 0.7], false), "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7");
    assert_eq!(ticks([-10.0, 10.0], false), "-10 -5 0 5 10");
    assert_eq!(ticks([1e-5, 10.0], true), "1e-5 0.0001 0.001 0.01 0.1 1 10");
    assert_eq!(ticks([1.0, 20.0], true), "1 2 5 10 20");
}

#[test]
fn extreme_ranges_are_drawn() {
    let tiny = f64::from_bits(1);
    let ranges =
        [(1.0, 1.0), (f64::MIN, f64::MAX), (tiny, f64::MAX), (tiny, tiny), (1.0, 1.0 + 1e-15)];
    for (low, high) in ranges {
        let chart = Chart::new("").scatter("", [(low, low), (high, high)]);
        assert_eq!(chart.to_svg().unwrap().matches("<circle").count(), 2);
        if low > 0.0 {
            assert_eq!(chart.log_x().log_y().to_svg().unwrap().matches("<circle").count(), 2);
        }
    }
}

#[test]
fn step_series_adds_corner_points() {
    let corners = |chart: Chart| {
        let svg = chart.to_svg().unwrap();
        svg.lines().find(|line| line.contains("#0072B2")).unwrap().matches(',').count()
    };
    let points = [(0.0, 0.0), (1.0, 1.0), (2.0, 3.0)];
    assert_eq!(corners(Chart::new("").line("", points)), 3);
    assert_eq!(corners(Chart::new("").steps("", points)), 5);
}

#[test]
fn invalid_data_is_typed_error() {
    assert_eq!(Chart::new("").line("a", []).to_svg(), Err(PlotError::Empty));
    assert_eq!(
        Chart::new("").log_y().line("a", [(0.0, 1.0), (1.0, 0.0)]).to_svg(),
        Err(PlotError::BadPoint { series: "a".into(), index: 1, value: 0.0 })
    );
    assert!(Chart::new("").line("a", [(f64::NAN, 1.0)]).to_svg().is_err());
    assert_eq!(HeatMap::new("", [[]]).to_svg(), Err(PlotError::Empty));
    let ragged = HeatMap::new("", [vec![1.0, 2.0], vec![3.0]]).to_svg().unwrap_err();
    assert_eq!(ragged.to_string(), "expected 2 values in row 1, found 1");
    assert!(HeatMap::new("", [[1.0]]).rows("", ["a", "b"]).to_svg().is_err());
}

#[test]
fn cells_show_exact_counts_and_omit_nan() {
    let svg = HeatMap::new("", [[12345.0, 0.123_456, f64::NAN]]).to_svg().unwrap();
    assert!(svg.contains("\n12345\n") && svg.contains("\n0.123\n") && !svg.contains("NaN"));
}
