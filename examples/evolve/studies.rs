//! Comparisons of many searches. Each prints a row as soon as it is complete.

use std::io::{self, Write};

use anyhow::ensure;
use experiment_kit::statistics::{Bootstrap, mean, pick};
use neuro_evo::{Seed, random_search};
use puzzlekit::{Csv, note};

use crate::args::{Args, Study};
use crate::evaluation::Evaluation;
use crate::labelled::LabelledPuzzles;
use crate::splits::{Splits, create_spinner_budget};

/// From the paper's inputs to those that restate the grade's definition.
const INPUT_SETS: [&str; 6] = [
    "mullin",
    "candidates",
    "singles",
    "singles+refutation",
    "singles+refutation+techniques",
    "singles+closure",
];
const SEED_COUNT: u64 = 10;

pub(crate) fn compare_inputs(args: &Args, puzzles: &mut LabelledPuzzles) -> anyhow::Result<()> {
    ensure!(args.inputs.is_none(), "--study inputs cannot be used with --inputs");
    let header = "inputs columns validation_accuracy test_accuracy intermediate_expert";
    write_row(args, header.split(' ').map(String::from))?;
    for inputs in INPUT_SETS {
        let splits = Splits::new(puzzles, inputs)?;
        let found = splits.run_search(&args.build_search(args.seed))?;
        let test = Evaluation::new(&found, &splits.test, &puzzles.classes)?;
        let accuracies = [
            Some(found.confusion(&splits.validation)?.accuracy()),
            Some(test.accuracy.estimate),
            test.intermediate_expert_accuracy.map(|interval| interval.estimate),
        ];
        let accuracies = accuracies.map(|value| value.map(format_accuracy).unwrap_or_default());
        let cells = [inputs.into(), splits.train.columns().to_string()];
        write_row(args, cells.into_iter().chain(accuracies))?;
    }
    Ok(())
}

pub(crate) fn compare_with_random_search(
    args: &Args,
    puzzles: &mut LabelledPuzzles,
) -> anyhow::Result<()> {
    ensure!(!args.paper, "--study random cannot be used with --paper");
    let splits = Splits::new(puzzles, args.get_inputs())?;
    let header = "seed trainings evolved_validation random_validation evolved_test random_test";
    write_row(args, header.split(' ').map(String::from))?;
    let mut differences = [Vec::new(), Vec::new()];
    for seed in (0..SEED_COUNT).map(|offset| args.seed.wrapping_add(offset)) {
        let search = args.build_search(seed);
        let found = splits.run_search(&search)?;
        // With a shared fitness, a blueprint that both methods try has the same score in both.
        let (fitness, count) = (&found.fitness, found.fitness.trainings());
        let budget = create_spinner_budget("sampling");
        let random =
            &random_search(search.evolution.space(), fitness, count, Seed(seed), &budget)?[0];
        drop(budget);
        let validation = [found.outcome.best.score.0, random.score.0];
        let random_network = fitness.network(&random.genome)?;
        let test = [found.network.accuracy(&splits.test)?, random_network.accuracy(&splits.test)?];
        let accuracies = validation.into_iter().chain(test).map(format_accuracy);
        write_row(args, [seed.to_string(), count.to_string()].into_iter().chain(accuracies))?;
        differences[0].push(validation[0] - validation[1]);
        differences[1].push(test[0] - test[1]);
    }
    for (split, values) in ["validation", "test"].into_iter().zip(differences) {
        let lead =
            Bootstrap::default().interval(values.len(), |seeds| mean(&pick(&values, seeds)))?;
        let [wins, losses] =
            [1.0, -1.0].map(|sign| values.iter().filter(|&x| sign * x > 0.0).count());
        note(format_args!(
            "On {split} data, evolution leads by {lead:.4}, winning {wins} and losing {losses}."
        ));
    }
    Ok(())
}

fn format_accuracy(value: f64) -> String {
    format!("{value:.4}")
}

fn write_row(args: &Args, cells: impl Iterator<Item = String>) -> io::Result<()> {
    if args.csv {
        return Csv::stdout(cells).finish();
    }
    let first_width = if args.study == Some(Study::Inputs) { 40 } else { 6 };
    let widths = [first_width, 10].into_iter().chain(std::iter::repeat(21));
    let line: String = widths.zip(cells).map(|(width, cell)| format!("{cell:width$}")).collect();
    let mut output = puzzlekit::stdout();
    writeln!(output, "{}", line.trim_end()).and_then(|()| output.flush())
}
