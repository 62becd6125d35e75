//! CPU time and peak memory.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fmt};

use anyhow::{Context, ensure};
use cpu_time::ProcessTime;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::catalog::job::{Job, Peer};
use crate::catalog::task::{Routine, Task};
use crate::executable::build_example;

/// The ways to run a job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Call,
    Batch,
    Example,
}

impl Form {
    pub(crate) const ALL: [Self; 3] = [Self::Call, Self::Batch, Self::Example];
}

/// Displayed as `seconds` and `megabytes`, separated by a space.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.seconds, self.megabytes)
    }
}

/// The cost of one call of `routine` in this process. Memory that was in use before is not counted.
pub(crate) fn measure_routine(mut routine: Routine) -> anyhow::Result<Cost> {
    fs::write("/proc/self/clear_refs", "5").context("cannot reset the peak memory")?;
    let (before, start) = (read_peak_megabytes()?, ProcessTime::now());
    routine()?;
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), megabytes: read_peak_megabytes()? - before })
}

fn read_peak_megabytes() -> anyhow::Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    Ok(peak.context("no peak memory")?.parse::<f64>()? / 1024.0)
}

/// The cost of a whole program, which must be this process's only child. A child starts with its
/// parent's peak memory, which is why the parent does nothing else.
pub(crate) fn measure_program(words: &[String]) -> anyhow::Result<Cost> {
    let status = Command::new(&words[0]).args(&words[1..]).stdout(Stdio::null()).status()?;
    ensure!(status.success(), "{} ended with {status}", words[0]);
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let seconds = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    Ok(Cost { seconds, megabytes: usage.max_rss() as f64 / 1024.0 })
}

/// `None` if the job has no such form.
pub(crate) fn measure_form(job: &Job, form: Form, task: &Task) -> anyhow::Result<Option<Cost>> {
    let mut this_benchmark = Command::new(env::current_exe()?);
    match (form, &job.example) {
        (Form::Call, _) if job.call.is_some() => {
            this_benchmark.args(["--library", &job.name, "call"])
        }
        (Form::Batch, _) if job.batch.is_some() => {
            this_benchmark.args(["--library", &job.name, "batch"])
        }
        (Form::Example, Some(example)) => {
            let words = expand_command(&format!("{{examples}}/{example}"), task, Path::new(""));
            return run_and_parse_cost(this_benchmark.arg("--program").args(words)).map(Some);
        }
        _ => return Ok(None),
    };
    this_benchmark
        .arg(task.count.to_string())
        .arg(&task.file)
        .arg(format!("--seed={}", task.seed.0));
    run_and_parse_cost(&mut this_benchmark).map(Some)
}

/// `None` if the peer cannot be run, which is noted on standard error.
pub(crate) fn measure_peer(
    peer: &Peer,
    task: &Task,
    peers: Option<&Path>,
) -> anyhow::Result<Option<Cost>> {
    let piped = peer.command.strip_prefix('<');
    let peers = std::path::absolute(peers.unwrap_or(Path::new("benches/peers/target/best")))?;
    let words = expand_command(piped.unwrap_or(&peer.command), task, &peers);
    let mut command =
        Command::new(if peer.reports_time { (&words[0]).into() } else { env::current_exe()? });
    if peer.reports_time {
        command.args(&words[1..])
    } else {
        command.arg("--program").args(&words)
    };
    if piped.is_some() {
        command.stdin(File::open(&task.file)?);
    }
    let skip = |error| eprintln!("{} is left out: {error:#}", peer.name);
    Ok(run_and_parse_cost(&mut command).map_err(skip).ok())
}

fn expand_command(command: &str, task: &Task, peers: &Path) -> Vec<String> {
    let placeholders = [
        ("{count}", task.count.to_string()),
        ("{seed}", task.seed.0.to_string()),
        ("{source}", env!("CARGO_MANIFEST_DIR").to_owned()),
        ("{peers}", peers.display().to_string()),
        ("{file}", task.file.display().to_string()),
    ];
    let substitute = |word: &str| match word.strip_prefix("{examples}/") {
        Some(name) => build_example(name).display().to_string(),
        None => placeholders
            .iter()
            .fold(word.to_owned(), |word, (placeholder, text)| word.replace(placeholder, text)),
    };
    command.split_whitespace().map(substitute).collect()
}

/// Runs a command that prints a cost, in an empty directory.
fn run_and_parse_cost(command: &mut Command) -> anyhow::Result<Cost> {
    let directory = tempfile::tempdir()?;
    let output = command.current_dir(&directory).env("RAYON_NUM_THREADS", "1").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    let text = String::from_utf8(output.stdout)?;
    let mut numbers = text.split_whitespace().map(str::parse::<f64>);
    let seconds = numbers.next().context("no time was printed")??;
    Ok(Cost { seconds, megabytes: numbers.next().transpose()?.unwrap_or_default() })
}
