//! The jobs of experiment-kit. An item is a row or a point.

use std::io::{Write, sink};

use experiment_kit::csv;
use experiment_kit::plots::Chart;
use experiment_kit::statistics::{Scaler, spearman, stratified_k_fold};

use super::inputs::{FEATURE_COUNT, Input, read_table};
use super::job::Job;
use super::task::{create_routine, drain_results};

pub(super) fn list_jobs() -> Vec<Job> {
    vec![
        Job::new("write CSV", 4000, Input::Table).batch(|task| {
            let (rows, _) = read_table(task)?;
            create_routine(move || write_table(sink(), &rows))
        }),
        Job::new("read CSV", 4000, Input::Table).batch(|task| {
            let mut bytes = Vec::new();
            write_table(&mut bytes, &read_table(task)?.0)?;
            create_routine(move || drain_results(csv::Reader::new(&bytes[..])?))
        }),
        Job::new("scale features", 4000, Input::Table).batch(|task| {
            let (rows, _) = read_table(task)?;
            create_routine(move || {
                let scaler = Scaler::fit(&rows)?;
                drain_results(rows.iter().map(|row| scaler.transform(row)))
            })
        }),
        Job::new("rank correlation", 4000, Input::Table).batch(|task| {
            let (xs, ys): (Vec<_>, Vec<_>) =
                read_table(task)?.0.iter().map(|row| (row[0], row[1])).unzip();
            create_routine(move || Ok(spearman(&xs, &ys)?))
        }),
        Job::new("stratified folds", 4000, Input::Table).batch(|task| {
            let ((_, classes), seed) = (read_table(task)?, task.seed);
            create_routine(move || Ok(stratified_k_fold(&classes, 10, seed)?))
        }),
        Job::new("draw a chart", 1000, Input::None).batch(|task| {
            let points = (0..task.count).map(|x| (x as f64, (x as f64).sqrt()));
            let chart = Chart::new("Square root").steps("y", points);
            create_routine(move || Ok(chart.to_svg()?))
        }),
    ]
}

fn write_table(output: impl Write, rows: &[Vec<f64>]) -> anyhow::Result<()> {
    let names = (0..FEATURE_COUNT).map(|column| format!("feature{column}"));
    let mut writer = csv::Writer::new(output, names);
    for row in rows {
        row.iter().fold(&mut writer, |writer, value| writer.field(value)).end_row()?;
    }
    Ok(writer.finish()?)
}
