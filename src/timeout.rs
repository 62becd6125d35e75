use std::time::Duration;

use experiment_kit::Budget;

/// The `--timeout` option.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Timeout {
    /// The time limit for each puzzle, in seconds
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
}

/// Parses an option that is a number of seconds.
///
/// # Errors
/// If `text` is not a number, or is negative or too large for a [`Duration`].
pub fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Timeout {
    /// The budget of one puzzle.
    #[must_use]
    pub fn budget(self) -> Budget {
        self.timeout.map_or_else(Budget::unlimited, |time| Budget::unlimited().time(time))
    }
}
