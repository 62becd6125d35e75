//! The result of one search, as text or CSV.

use std::io::{self, Write};

use neuro_evo::{Blueprint, Found, Measure, Run};
use puzzlekit::Csv;

use crate::args::Args;
use crate::evaluation::Evaluation;
use crate::splits::Splits;

pub(crate) fn write_report(
    args: &Args,
    splits: &Splits,
    found: &Found,
    evaluation: &Evaluation,
) -> anyhow::Result<()> {
    let mut out: Box<dyn Write> =
        if args.csv { Box::new(io::stderr()) } else { Box::new(puzzlekit::stdout()) };
    let (run, best) = (&found.outcome.run, &found.outcome.best);
    let [train, validation, test] =
        [&splits.train, &splits.validation, &splits.test].map(|data| data.rows());
    writeln!(out, "{} inputs: {}", splits.train.columns(), args.get_inputs())?;
    writeln!(out, "{train} puzzles to train, {validation} to validate, {test} to test\n")?;
    if args.paper {
        write_paper_tables(&mut out, run)?;
    } else {
        writeln!(out, "Best validation accuracy on each island")?;
        for (generation, islands) in run.history().iter().enumerate() {
            let scores: String =
                islands.iter().map(|i| format!("  {:.3}", i.best.score.0)).collect();
            writeln!(out, "generation {generation}{scores}")?;
        }
    }
    let Blueprint { learning_rate, weight_decay, .. } = best.genome;
    writeln!(out, "\nBest of {} designs: {}", run.evaluations(), found.network.architecture())?;
    writeln!(out, "Learning rate {learning_rate}, weight decay {weight_decay}\n")?;
    let measure = |measure| found.fitness.measure(&best.genome, measure);
    writeln!(out, "Training accuracy    {:.3}", measure(Measure::TrainingAccuracy)?)?;
    writeln!(out, "Validation accuracy  {:.3}", measure(Measure::ValidationAccuracy)?)?;
    write_evaluation(&mut out, evaluation)?;
    out.flush()?;
    if args.csv { write_csv(args, found, evaluation.accuracy.estimate) } else { Ok(()) }
}

fn write_evaluation(out: &mut dyn Write, evaluation: &Evaluation) -> io::Result<()> {
    let Evaluation { confusion, row_names, column_names, .. } = evaluation;
    writeln!(out, "Test accuracy        {:.3}", evaluation.accuracy)?;
    if let Some(accuracy) = evaluation.intermediate_expert_accuracy {
        writeln!(out, "  on intermediate and expert puzzles  {accuracy:.3}")?;
    }
    let majority_count =
        confusion.rows().iter().map(|row| row.iter().sum()).max().unwrap_or(0_usize);
    let baseline = majority_count as f64 / confusion.total() as f64;
    writeln!(out, "  of the majority-class baseline      {baseline:.3}")?;

    let width =
        column_names.iter().map(|name| name.chars().count()).fold(6, usize::max).min(40) + 1;
    let header: String = column_names.iter().map(|name| format!("{name:>width$}")).collect();
    writeln!(
        out,
        "\nTest puzzles by label (rows) and prediction (columns)\n{:width$}{header}",
        ""
    )?;
    for (name, row) in row_names.iter().zip(confusion.rows()) {
        let counts: String = row.iter().map(|count| format!("{count:>width$}")).collect();
        writeln!(out, "{name:width$}{counts}")?;
    }
    Ok(())
}

fn write_paper_tables(out: &mut dyn Write, run: &Run<Blueprint>) -> io::Result<()> {
    writeln!(out, "Table 2: the networks after the last migration interval")?;
    writeln!(out, "  {:13} HLN1 {:13} HLN2 {:13} OLA", "ILA", "HLA1", "HLA2")?;
    for (number, island) in (1..).zip(run.islands()) {
        writeln!(out, "Population {number}")?;
        for Blueprint { hidden, output, .. } in island.iter().map(|member| &member.genome) {
            let layers: String =
                hidden[1..].iter().map(|(n, f)| format!(" {n:4} {f:13}")).collect();
            writeln!(out, "  {:13}{layers} {output}", hidden[0].1)?;
        }
    }
    writeln!(out, "\nTable 3: training accuracy after each migration interval, by population")?;
    let ends: Vec<_> = run.history().chunks(5).filter_map(<[_]>::last).collect();
    let titles: Vec<_> = (1..=ends.len()).map(|number| format!("Interval {number:<14}")).collect();
    writeln!(out, "{}", titles.join(" | ").trim_end())?;
    for index in 0..run.islands()[0].len() {
        let scores = ends.iter().map(|islands| {
            Vec::from_iter(islands.iter().map(|i| format!("{:.3}", i.scores[index].0))).join(" ")
        });
        writeln!(out, "{}", Vec::from_iter(scores).join(" | "))?;
    }
    Ok(())
}

/// A row for each island's best member in each generation. The last row also has the test accuracy
/// of the best network of the whole run.
fn write_csv(args: &Args, found: &Found, test_accuracy: f64) -> anyhow::Result<()> {
    let mut csv = Csv::stdout(["generation", "island", "validation_accuracy", "test_accuracy"]);
    let history = found.outcome.run.history();
    for (generation, islands) in history.iter().enumerate() {
        for (island, record) in islands.iter().enumerate() {
            let accuracy = match args.paper {
                true => {
                    found.fitness.measure(&record.best.genome, Measure::ValidationAccuracy).ok()
                }
                false => Some(record.best.score.0),
            };
            let is_last = (generation + 1, island + 1) == (history.len(), islands.len());
            csv.number(generation).number(island).optional(accuracy);
            csv.optional(is_last.then_some(test_accuracy)).end_row()?;
        }
    }
    Ok(csv.finish()?)
}
