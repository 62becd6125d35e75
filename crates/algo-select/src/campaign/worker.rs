//! Parent-side handle to the worker process. `worker_process` is the child side.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use experiment_kit::process::Confined;
use experiment_kit::program::describe_exit;
use experiment_kit::{Meter, Stop};
use tempfile::TempDir;

use super::cpu_time::read_tree_time;
use super::error::CampaignError;
use super::portfolio::{PortfolioManifest, Task};
use super::program::split_command;
use super::record::{Measurement, Verdict};
use super::worker_process::{REPLY_PREFIX, Reply, WORKER_VARIABLE};

/// A longer line is read in chunks, so that a solver's output takes bounded memory.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// The timeout for a worker to start, and to verify a claim.
const WORKER_TIMEOUT: Duration = Duration::from_secs(120);
const STDERR_FILE: &str = "stderr";

/// The CPU time and wall-clock time at which a run is killed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) cpu: Duration,
    pub(super) wall: Duration,
}

/// A running worker. Dropping it kills its process group.
pub(super) struct Worker {
    process: Confined,
    stdin: ChildStdin,
    replies: Receiver<Reply>,
    /// The worker's `TMPDIR`. The parent owns it, since a killed worker cannot clean up.
    temp_directory: TempDir,
}

pub(super) enum TaskResult {
    /// The run's result, and the worker if it can be reused.
    Measured(Measurement, Option<Box<Worker>>),
    /// The solver's program did not start, for this reason.
    StartFailed(String),
}

enum Event {
    Reply(Reply),
    TimedOut { note: String },
    Exited,
}

impl Worker {
    /// Starts `command`, by default this program with its own arguments, and waits until it reports
    /// a portfolio equal to `manifest`.
    pub(super) fn start(
        command: Option<&[OsString]>,
        manifest: &PortfolioManifest,
        meter: &mut Meter,
    ) -> Result<Box<Self>, CampaignError> {
        let spawned = match command {
            Some(command) => Self::spawn(command),
            None => get_own_command().and_then(|command| Self::spawn(&command)),
        };
        let mut worker = spawned.map_err(|e| CampaignError::Worker { reason: e.to_string() })?;
        let limits = Limits { cpu: WORKER_TIMEOUT, wall: WORKER_TIMEOUT };
        let reason = match worker.wait_for_event(limits, None, meter)? {
            Event::Reply(Reply::Ready(found)) if found == *manifest => return Ok(Box::new(worker)),
            Event::Reply(_) => "its portfolio has other solvers or features".into(),
            Event::TimedOut { .. } | Event::Exited => {
                format!("it never called `Portfolio::serve_if_worker` ({})", worker.kill_process())
            }
        };
        Err(CampaignError::Worker { reason })
    }

    fn spawn(command: &[OsString]) -> io::Result<Self> {
        let temp_directory = tempfile::tempdir()?;
        let (program, arguments) = split_command(command)?;
        let mut process = Confined::spawn(
            Command::new(program)
                .args(arguments)
                .env(WORKER_VARIABLE, "1")
                .env("TMPDIR", temp_directory.path())
                .env("RUST_BACKTRACE", "0")
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(File::create(temp_directory.path().join(STDERR_FILE))?),
        )?;
        let child = process.child();
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, replies) = mpsc::channel();
        std::thread::Builder::new().spawn(move || forward_replies(stdout, &sender))?;
        Ok(Self { process, stdin, replies, temp_directory })
    }

    pub(super) fn run_task(
        mut self: Box<Self>,
        task: Task,
        instance_json: &str,
        limits: Limits,
        meter: &mut Meter,
    ) -> Result<TaskResult, Stop> {
        let cpu_start = read_tree_time(self.process.child().id());
        let task = serde_json::to_string(&task).expect("a task is a name and a number");
        // If the worker has exited, `wait_for_event` reports that.
        _ = self.stdin.write_all(format!("[{task},{instance_json}]\n").as_bytes());
        let mut event = self.wait_for_event(limits, cpu_start, meter)?;
        let is_verifying = matches!(event, Event::Reply(Reply::Finished));
        if is_verifying {
            let wall = WORKER_TIMEOUT.max(limits.wall);
            event = self.wait_for_event(Limits { cpu: wall, wall }, None, meter)?;
        }
        let limit = limits.cpu.as_secs_f64();
        let (measurement, worker) = match event {
            Event::Reply(Reply::StartFailed(reason)) => return Ok(TaskResult::StartFailed(reason)),
            Event::Reply(Reply::Measured(measurement)) if measurement.seconds > limit => {
                (Measurement::new(Verdict::Timeout, limit, ""), Some(self))
            }
            Event::Reply(Reply::Measured(measurement)) => (measurement, Some(self)),
            Event::TimedOut { note } if !is_verifying => {
                (Measurement::new(Verdict::Timeout, limit, note), None)
            }
            _ => {
                let seconds = self.read_cpu_time_since(cpu_start).unwrap_or_default().as_secs_f64();
                let phase = if is_verifying { "during verification: " } else { "" };
                let note = format!("{phase}{}", self.kill_process());
                (Measurement::new(Verdict::Crashed, seconds.min(limit), note), None)
            }
        };
        Ok(TaskResult::Measured(measurement, worker))
    }

    /// Wall-clock time is the sum of the poll intervals, not a clock reading, so time during which
    /// the job is suspended does not count.
    fn wait_for_event(
        &mut self,
        limits: Limits,
        cpu_start: Option<Duration>,
        meter: &mut Meter,
    ) -> Result<Event, Stop> {
        let (mut wall_time, mut cpu_time) = (Duration::ZERO, Duration::ZERO);
        loop {
            let poll_interval =
                (limits.cpu - cpu_time).clamp(Duration::from_millis(2), Duration::from_millis(50));
            match self.replies.recv_timeout(poll_interval) {
                Ok(reply) => return Ok(Event::Reply(reply)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Event::Exited),
                Err(RecvTimeoutError::Timeout) => wall_time += poll_interval,
            }
            meter.spend(0)?;
            if !matches!(self.process.child().try_wait(), Ok(None)) {
                return Ok(Event::Exited);
            }
            cpu_time = self.read_cpu_time_since(cpu_start).unwrap_or(wall_time);
            if cpu_time >= limits.cpu {
                return Ok(Event::TimedOut { note: String::new() });
            } else if wall_time >= limits.wall {
                let note = format!("hung, after {:.3} CPU seconds", cpu_time.as_secs_f64());
                return Ok(Event::TimedOut { note });
            }
        }
    }

    fn read_cpu_time_since(&mut self, cpu_start: Option<Duration>) -> Option<Duration> {
        let cpu_start = cpu_start?;
        Some(read_tree_time(self.process.child().id())?.saturating_sub(cpu_start))
    }

    /// Kills the worker if it is still running, and describes how it exited.
    fn kill_process(&mut self) -> String {
        let child = self.process.child();
        _ = child.kill();
        let status = match child.wait() {
            Ok(status) => status,
            Err(error) => return error.to_string(),
        };
        if has_termination_signal(status) {
            // A scheduler signals every process of a job that it cancels. Wait for that signal to
            // reach this process, so that the run is not logged as a crash.
            std::thread::sleep(Duration::from_secs(1));
        }
        describe_exit(status, &[("stderr", &self.temp_directory.path().join(STDERR_FILE))])
    }
}

/// Sends each reply on `stdout` to `sender`, and discards all other output.
fn forward_replies(stdout: ChildStdout, sender: &Sender<Reply>) {
    let (mut reader, mut line) = (BufReader::new(stdout), Vec::new());
    while reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|n| n > 0) {
        let json = line.strip_prefix(REPLY_PREFIX);
        let reply = json.and_then(|json| serde_json::from_slice(json).ok());
        if reply.is_some_and(|reply| sender.send(reply).is_err()) {
            break;
        }
        line.clear();
    }
}

fn get_own_command() -> io::Result<Vec<OsString>> {
    // This link resolves to the running executable even after the file is rebuilt.
    let link = format!("/proc/{}/exe", std::process::id());
    let has_link = cfg!(target_os = "linux") && Path::new(&link).exists();
    let program = if has_link { link.into() } else { std::env::current_exe()?.into() };
    Ok(std::iter::once(program).chain(std::env::args_os().skip(1)).collect())
}

#[cfg(unix)]
fn has_termination_signal(status: ExitStatus) -> bool {
    use nix::libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
    use std::os::unix::process::ExitStatusExt;

    matches!(status.signal(), Some(SIGHUP | SIGINT | SIGKILL | SIGTERM))
}

#[cfg(not(unix))]
fn has_termination_signal(_: ExitStatus) -> bool {
    false
}
