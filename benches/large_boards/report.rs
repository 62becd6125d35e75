//! Tables and pictures. Times are in the suite's order, with `None` for an unsolved board.

use anyhow::Result;
use experiment_kit::plots::{Chart, HeatMap};
use sudoku_gen::LewisSuite;

const CLASSES: usize = LewisSuite::CLASSES as usize;
/// The orders and percentages of clues at which no published solver solves any board.
const OPEN_CLASSES: [(usize, u32); 4] = [(7, 55), (8, 55), (9, 55), (9, 60)];
/// Where the cactus plot starts.
const MIN_PLOTTED_SECONDS: f64 = 1e-5;

/// The boards of one order and percentage of clues.
struct Class {
    order: usize,
    percent: u32,
    /// Ascending, and infinite where unsolved.
    times: Vec<f64>,
}

fn group_by_class(times: &[Option<f64>]) -> Result<Vec<Class>> {
    let class = |index: usize| {
        let lewis = LewisSuite::default().class(index as u64)?;
        let own = times[index..].iter().step_by(CLASSES);
        let mut times: Vec<f64> = own.map(|time| time.unwrap_or(f64::INFINITY)).collect();
        times.sort_by(f64::total_cmp);
        let percent = (100.0 * lewis.p()).round() as u32;
        Ok(Class { order: lewis.shape().box_rows(), percent, times })
    };
    (0..CLASSES).map(class).collect()
}

/// How many boards were solved within each of several times: in all, outside the open classes,
/// and in each class with a board that took over a second.
pub(crate) fn print_table(solver: &str, times: &[Option<f64>], limit: f64) -> Result<()> {
    let mut thresholds: Vec<f64> =
        [0.1, 1.0, 3.0, 10.0].into_iter().filter(|&m| m < limit).collect();
    thresholds.push(limit);
    let header: String =
        thresholds.iter().map(|threshold| format!("{:>8}", format!("{threshold} s"))).collect();
    println!("{solver:20}  boards{header}");
    let row = |name: &str, classes: &mut dyn Iterator<Item = &Class>| {
        let times: Vec<f64> = classes.flat_map(|class| &class.times).copied().collect();
        let within =
            |threshold| format!("{:8}", times.iter().filter(|&time| time <= threshold).count());
        println!(
            "  {name:18}{:8}{}",
            times.len(),
            thresholds.iter().map(within).collect::<String>()
        );
    };
    let classes = group_by_class(times)?;
    row("all", &mut classes.iter());
    let is_regular = |class: &&Class| !OPEN_CLASSES.contains(&(class.order, class.percent));
    row("outside the four", &mut classes.iter().filter(is_regular));
    for class in classes.iter().filter(|class| class.times.last() > Some(&1.0)) {
        row(&format!("{}/{}", class.order, class.percent), &mut [class].into_iter());
    }
    Ok(())
}

/// The median time of each class in log₁₀ microseconds, blank where half the boards or more were not solved.
pub(crate) fn draw_heat_map(times: &[Option<f64>], limit: f64, kind: &str) -> Result<String> {
    let classes = group_by_class(times)?;
    let orders: Vec<&[Class]> = classes.chunk_by(|a, b| a.order == b.order).collect();
    let median = |class: &Class| {
        let time = class.times[class.times.len() / 2];
        if time.is_finite() {
            (10.0 * (1e6 * time).max(1.0).log10()).round() / 10.0
        } else {
            f64::NAN
        }
    };
    let values = orders.iter().map(|row| row.iter().map(median));
    let title =
        format!("Median time on {kind} boards: 3 is 1 ms, 6 is 1 s, blank is over {limit} s");
    let map = HeatMap::new(title, values)
        .rows("order", orders.iter().map(|row| row[0].order))
        .columns("percentage of cells given", orders[0].iter().map(|class| class.percent));
    Ok(map.to_svg()?)
}

pub(crate) fn draw_cactus_plot(
    results: &[(&str, Vec<Option<f64>>)],
    limit: f64,
    kind: &str,
) -> Result<String> {
    let title = format!("Solvers on {} {kind} boards of orders 3 to 9", results[0].1.len());
    let mut chart = Chart::new(title).x_label("CPU seconds a board").y_label("solved").log_x();
    for (name, times) in results {
        let mut times: Vec<f64> =
            times.iter().flatten().map(|time| time.max(MIN_PLOTTED_SECONDS)).collect();
        times.sort_by(f64::total_cmp);
        let end = (limit, times.len() as f64);
        chart = chart.steps(*name, times.into_iter().zip((1..).map(f64::from)).chain([end]));
    }
    Ok(chart.to_svg()?)
}
