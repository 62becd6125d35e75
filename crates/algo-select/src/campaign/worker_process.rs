//! The child side of the worker protocol.
//!
//! The campaign writes one line of JSON for each task. Solvers may print to standard output too, so
//! each reply starts with [`REPLY_PREFIX`].

use std::io::{self, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::portfolio::{Portfolio, PortfolioManifest, Task};
use super::record::Measurement;

/// The environment variable that marks a process as a worker.
pub(super) const WORKER_VARIABLE: &str = "ALGO_SELECT_WORKER";
pub(super) const REPLY_PREFIX: &[u8] = b"\x1ecampaign ";

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Ready(PortfolioManifest),
    /// The timed part is over, and the answer is being verified.
    Finished,
    Measured(Measurement),
    /// The solver's program did not start, for this reason.
    StartFailed(String),
}

pub(super) fn is_worker() -> bool {
    std::env::var_os(WORKER_VARIABLE).is_some()
}

fn send_reply(reply: &Reply) -> io::Result<()> {
    let line = [&b"\n"[..], REPLY_PREFIX, &serde_json::to_vec(reply)?, b"\n"].concat();
    io::stdout().write_all(&line).and_then(|()| io::stdout().flush())
}

impl<I: DeserializeOwned, S> Portfolio<I, S> {
    /// In a campaign's worker, runs the tasks that the campaign sends and then exits the process.
    /// In any other process, returns at once.
    ///
    /// A worker is the running program, started again with the same arguments. So call this early in
    /// `main`, before reading any input or writing any file.
    pub fn serve_if_worker(&self) {
        if is_worker() {
            let result = self.serve_tasks();
            if let Err(error) = &result {
                // The campaign captures this stream, and quotes it in the run's note.
                _ = writeln!(io::stderr(), "{error}");
            }
            std::process::exit(result.is_err().into());
        }
    }

    fn serve_tasks(&self) -> io::Result<()> {
        send_reply(&Reply::Ready(self.manifest.clone()))?;
        for line in io::stdin().lines() {
            let (task, instance): (Task, I) = serde_json::from_str(&line?)?;
            let result = match task {
                Task::Extract(index) => Ok(self.run_step(index, &instance)),
                Task::Solve(index) => {
                    self.run_solver(index, &instance, || _ = send_reply(&Reply::Finished))
                }
            };
            send_reply(
                &result.map_or_else(|e| Reply::StartFailed(e.to_string()), Reply::Measured),
            )?;
        }
        Ok(())
    }
}
