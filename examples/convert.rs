//! Rewrites a file of puzzles in another format, or in canonical form.
//!
//! ```text
//! cargo run --release --example convert -- puzzles.sdk --to line
//! cargo run --release --example convert -- puzzles.txt --canonical --csv
//! cargo run --release --example convert -- killer.txt --to fpuzzles
//! ```

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use puzzlekit::{Entry, Input, note};
use sudoku_core::{Alphabet, Format, Grid, Record, VariantRecord, Writer};

const BUILT_IN: &str = "\
+-------+-------+-------+
| . 7 . | . . 9 | . . 4 |
| 3 . . | 6 . . | . . . |
| . 4 6 | . . . | . . . |
+-------+-------+-------+
| 4 2 . | . . . | 9 . . |
| . . 3 | . 8 4 | . . . |
| . . 8 | 9 3 . | 7 . . |
+-------+-------+-------+
| 2 8 . | . . . | . . . |
| . . . | . 7 . | . . . |
| . . . | . 5 . | 6 7 3 |
+-------+-------+-------+";

/// Rewrites a file of puzzles in another format, or in canonical form.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    input: Input,
    /// The output's format: line, block, boxed, numbers, candidates, csv, minizinc, dimacs, iss or
    /// fpuzzles [default: line, or iss if the first puzzle is a variant]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The output's symbols, such as 1-G, 0-F, A-P or decimal [default: the input's]
    #[arg(long, value_name = "ALPHABET")]
    to_alphabet: Option<Alphabet>,
    /// Write each 9x9 puzzle's canonical form, which is the same for all that differ by a symmetry
    #[arg(long)]
    canonical: bool,
    /// Write CSV with the columns index, side and puzzle, whatever --to says
    #[arg(long)]
    csv: bool,
}

fn main() -> ExitCode {
    puzzlekit::run(|| convert(&Args::parse()))
}

fn convert(args: &Args) -> anyhow::Result<ExitCode> {
    let mut puzzles = args.input.open_with_columns(BUILT_IN)?.with_variants();
    if let Some(detected) = puzzles.detected() {
        note(format_args!("{}: {detected}", puzzles.name()));
    }
    let mut next_entry = puzzles.next();
    let has_variant = next_entry.as_ref().is_some_and(|entry| entry.variant().is_some());
    let default_format = if has_variant { Format::Iss } else { Format::Line };
    let format = if args.csv { Format::Csv } else { args.to.unwrap_or(default_format) };
    let mut writer = Writer::new(puzzlekit::stdout(), format).alphabet(args.to_alphabet);

    while let Some(entry) = next_entry {
        let result = match (&entry.record, entry.variant()) {
            (None, None) => writer.skip(),
            _ if args.canonical => canonicalize(&entry).and_then(|grid| writer.write(&grid)),
            (Some(record), _) => writer.write_record(record),
            (None, Some(record)) => writer.write_variant(record.variant()),
        };
        match result {
            Err(error) if error.kind() == ErrorKind::InvalidInput => {
                let line = entry
                    .record
                    .as_ref()
                    .map(Record::line)
                    .or(entry.variant().map(VariantRecord::line));
                puzzles.report(format_args!("line {}: {error}", line.unwrap_or_default()));
                writer.skip()?;
            }
            result => result?,
        }
        next_entry = puzzles.next();
    }
    writer.finish()?;
    puzzles.finish()
}

fn canonicalize(entry: &Entry) -> io::Result<Grid> {
    let refuse = |message: String| io::Error::new(ErrorKind::InvalidInput, message);
    match entry.record.as_ref().filter(|record| record.candidates().is_none()) {
        Some(record) => record.grid().canonical().map_err(|error| refuse(error.to_string())),
        None => Err(refuse("pencil marks and variants have no canonical form".to_owned())),
    }
}
