//! Solves puzzles as a person would, and says why each step is right.
//!
//! `cargo run --release --example explain -- puzzles.txt --svg pictures`

mod pictures;

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use puzzlekit::{Csv, Input, note};
use solvers::Budget;
use solvers::human::{Ending, Explanation, Position, Technique, TechniqueSolver};
use sudoku_core::{Detected, Grid};

const BUILT_IN: &str =
    "8....6..1...2...4..43..9..64......8.2.96.5.......97......3..892..25...........7..";

/// Solves puzzles as a person would, and says why each step is right.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    input: Input,
    /// Draws each step as DIR/INDEX-STEP.svg
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
    /// Tries only these, in this order, such as naked-single,x-wing [default: all, easiest first]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    techniques: Option<Vec<Technique>>,
    /// Gives up on a puzzle after this long
    #[arg(long, value_name = "SECS", default_value = "60", value_parser = puzzlekit::seconds)]
    timeout: Duration,
    /// Writes index,step,technique,placements,eliminations,sentence
    #[arg(long)]
    csv: bool,
}

fn main() -> ExitCode {
    puzzlekit::run(|| {
        let args = Args::parse();
        let solver = TechniqueSolver::new(args.techniques.as_deref().unwrap_or(Technique::ALL))
            .budget(Budget::unlimited().time(args.timeout));
        if let Some(directory) = &args.svg {
            pictures::check_directory(directory, args.input.file.as_deref())?;
        }
        let mut puzzles = args.input.open(BUILT_IN)?;
        if let Some(Detected { alphabet, side: Some(side), .. }) = puzzles.detected()
            && alphabet.range(side) != format!("1-{side}")
        {
            note(format_args!("the steps write {} as 1-{side}", alphabet.range(side)));
        }
        let header = ["index", "step", "technique", "placements", "eliminations", "sentence"];
        let mut csv = args.csv.then(|| Csv::stdout(header));
        let mut out = puzzlekit::stdout();
        while let Some(entry) = puzzles.next() {
            let mut explanation = None;
            if let Some(record) = &entry.record {
                let start = Position::with_marks(record.grid(), &record.to_candidates())?;
                let explanation = explanation.insert(solver.explain_from(start));
                let message = format!("line {}: {}", record.line(), explanation.ending());
                match explanation.ending() {
                    Ending::Solved => {}
                    Ending::NoSolution | Ending::SeveralSolutions => puzzles.report(message),
                    _ => note(format_args!("{}: {message}", puzzles.name())),
                }
                if let Some(directory) = &args.svg {
                    pictures::write_steps(directory, entry.index, record.grid(), explanation)?;
                }
                if !args.csv {
                    write_text(&mut out, entry.index, record.grid(), explanation)?;
                }
            }
            if let Some(csv) = &mut csv {
                write_csv_rows(csv, entry.index, explanation.as_ref())?;
            }
        }
        out.flush()?;
        csv.map(Csv::finish).transpose()?;
        puzzles.finish()
    })
}

fn write_text(
    out: &mut impl Write,
    index: u64,
    puzzle: &Grid,
    explanation: &Explanation,
) -> anyhow::Result<()> {
    writeln!(out, "Puzzle {index}: {puzzle}")?;
    for (number, step) in explanation.steps().iter().enumerate() {
        writeln!(out, "{:4}. [{}] {step}", number + 1, step.name())?;
    }
    let hardest = explanation.hardest().map_or("none", Technique::name);
    writeln!(out, "Result: {}. Hardest technique: {hardest}.", explanation.ending())?;
    writeln!(out, "{}\n", explanation.end().grid())?;
    Ok(out.flush()?)
}

/// A record with no steps keeps one row, which has only its index.
fn write_csv_rows(
    csv: &mut Csv,
    index: u64,
    explanation: Option<&Explanation>,
) -> anyhow::Result<()> {
    let steps = explanation.map_or(&[][..], Explanation::steps);
    if steps.is_empty() {
        csv.number(index).empty().empty().empty().empty().empty().end_row()?;
    }
    let mut text = String::new();
    for (number, step) in steps.iter().enumerate() {
        csv.number(index).number(number + 1).text(step.name());
        for moves in [step.placements(), step.eliminations()] {
            moves.iter().try_for_each(|candidate| write!(text, " {candidate}"))?;
            csv.text(text.trim_start());
            text.clear();
        }
        write!(text, "{step}")?;
        csv.text(&text).end_row()?;
        text.clear();
    }
    Ok(())
}
