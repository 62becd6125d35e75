use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Runs a program's body. An error is printed and gives status 1; a closed pipe ends it quietly.
pub fn run(body: impl FnOnce() -> anyhow::Result<ExitCode>) -> ExitCode {
    body().unwrap_or_else(|error| {
        let mut failures = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if failures.any(|failure| failure.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        // Some errors both print their source and return it from `source()`.
        let causes = error.chain().skip(1).map(|cause| cause.to_string());
        let message = causes.fold(error.to_string(), |message, cause| {
            if message.ends_with(&cause) { message } else { format!("{message}: {cause}") }
        });
        note(format_args!("error: {message}"));
        ExitCode::FAILURE
    })
}

/// Buffered standard output. Unlike `println!`, writing to it does not panic on a closed pipe.
#[must_use]
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure to.
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// A bar for `length` steps, or a spinner for `None`. It shows only when standard error is a
/// terminal, and clears itself when dropped.
#[must_use]
pub fn progress_bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {percent:>3}%, {eta} left {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {elapsed} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
