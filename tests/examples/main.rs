//! The example programs, run as users run them.

#[cfg(all(unix, feature = "selection"))]
mod campaign;
mod convert;
#[cfg(feature = "puzzles")]
mod cube;
#[cfg(feature = "puzzles")]
mod cube_train;
#[cfg(feature = "learning")]
mod evolve;
mod executable;
mod explain;
#[cfg(feature = "generation")]
mod generate;
#[cfg(feature = "rating")]
mod human_study;
#[cfg(feature = "puzzles")]
mod queens;
#[cfg(feature = "rating")]
mod rate;
#[cfg(feature = "selection")]
mod select;
#[cfg(feature = "puzzles")]
mod sliding_tiles;
mod solve;

use std::io::Write;
use std::process::{Command, Stdio};

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// One column of the CSV on standard output.
    fn column(&self, name: &str) -> Vec<&str> {
        let mut rows = self.out.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let column = rows.next().and_then(|header| header.iter().position(|&field| field == name));
        let column = column.unwrap_or_else(|| panic!("no column {name}: {}{}", self.out, self.err));
        rows.map(|row| row[column]).collect()
    }
}

/// The example that a command line names, with its arguments.
fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(executable::build_example(words.next().unwrap()));
    command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(line: &str, input: &str) -> Run {
    let mut child = command(line).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its arguments does not read.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn each_example_shows_something_with_no_arguments() {
    let mut names = vec!["solve", "convert", "explain"];
    if cfg!(feature = "generation") {
        names.extend(["generate", "data_set", "rate", "features", "human_study"]);
    }
    for name in names {
        let run = run(name, "");
        assert!(run.status == 0 && run.out.len() > 80, "{name}: {}", run.err);
    }
}
