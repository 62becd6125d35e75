//! One solver's runs on one suite, as lines of `index,solved,seconds`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) solved: bool,
    /// The time taken, or the limit if the board was not solved.
    pub(crate) seconds: f64,
}

pub(crate) struct Log {
    file: File,
    /// The last run on each board.
    runs: BTreeMap<u64, Run>,
}

impl Log {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        let runs = text.lines().zip(1..).map(|(line, number)| {
            parse_line(line)
                .with_context(|| format!("{}: line {number} is not a run", path.display()))
        });
        Ok(Self { runs: runs.collect::<Result<_>>()?, file })
    }

    /// The run on a board, if it tells what would happen within `limit` seconds.
    pub(crate) fn find_conclusive_run(&self, index: u64, limit: f64) -> Option<Run> {
        self.runs.get(&index).copied().filter(|run| run.solved || run.seconds >= limit)
    }

    pub(crate) fn append_run(&mut self, index: u64, run: Run) -> Result<Run> {
        // One write, so that an interruption leaves no half line.
        self.file.write_all(format!("{index},{},{}\n", run.solved, run.seconds).as_bytes())?;
        self.runs.insert(index, run);
        Ok(run)
    }
}

fn parse_line(line: &str) -> Option<(u64, Run)> {
    let (index, rest) = line.split_once(',')?;
    let (solved, seconds) = rest.split_once(',')?;
    Some((
        index.parse().ok()?,
        Run { solved: solved.parse().ok()?, seconds: seconds.parse().ok()? },
    ))
}
