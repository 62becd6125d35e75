//! The format of the run logs in a campaign's output directory, and their writer.
//!
//! Each start of a shard appends to a file of its own: a header, then one JSON record on each line.
//! Nothing is rewritten. The field names below are part of the format.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use experiment_kit::Shard;
use serde::{Deserialize, Serialize};

use super::error::CampaignError;
use super::fingerprint::Fingerprint;
use super::record::{Measurement, Subject};

const LOG_DIRECTORY: &str = "log";
pub(super) const KIND: &str = "campaign log";
/// Version 1 has no [`InputRecord`]s.
pub(super) const VERSION: u32 = 2;
/// A killed process loses no written record. A power failure loses those of about this period.
const SYNC_PERIOD: Duration = Duration::from_secs(5);

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Header {
    kind: String,
    pub(super) version: u32,
    time_limit: f64,
    steps: Vec<(String, Vec<String>)>,
}

impl Header {
    pub(super) fn new(time_limit: Duration, steps: Vec<(String, Vec<String>)>) -> Self {
        Self { kind: KIND.into(), version: VERSION, time_limit: time_limit.as_secs_f64(), steps }
    }

    /// Checks that runs under the `logged` header can be merged with runs under this one.
    pub(super) fn check_compatible(&self, logged: &Self) -> Result<(), String> {
        if logged.time_limit != self.time_limit {
            let (logged, current) = (logged.time_limit, self.time_limit);
            return Err(format!("its time limit is {logged} s, not {current} s"));
        }
        let is_changed = |(step, features): &&(String, Vec<String>)| {
            self.steps.iter().any(|current| current.0 == *step && current.1 != *features)
        };
        match logged.steps.iter().find(is_changed) {
            Some((step, _)) => Err(format!("its step {step:?} has other features")),
            None => Ok(()),
        }
    }
}

/// The result of one run.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct RunRecord {
    pub(super) instance: String,
    /// The hash of the instance's JSON.
    #[serde(rename = "fingerprint")]
    pub(super) json_hash: String,
    #[serde(rename = "run")]
    pub(super) subject: Subject,
    #[serde(rename = "result")]
    pub(super) measurement: Measurement,
}

/// The fingerprint under which the runs of a program or on an instance were made.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct InputRecord {
    pub(super) input: Input,
    #[serde(flatten)]
    pub(super) fingerprint: Fingerprint,
}

impl InputRecord {
    /// The start of a line that holds this kind of record.
    pub(super) const PREFIX: &[u8] = b"{\"input\"";
}

/// Something that has a [`Fingerprint`], by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Input {
    #[serde(rename = "solver")]
    Solver(String),
    #[serde(rename = "instance")]
    Instance(String),
}

/// The paths of the logs in `output_directory`, sorted.
pub(super) fn list_logs(output_directory: &Path) -> Result<Vec<PathBuf>, CampaignError> {
    let directory = output_directory.join(LOG_DIRECTORY);
    let paths = fs::read_dir(&directory)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(CampaignError::from_io(&directory))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    paths.sort();
    Ok(paths)
}

/// Appends to one shard's log. It holds a file lock, which the system releases if the process dies.
pub(super) struct LogWriter {
    path_stem: PathBuf,
    header: Header,
    lock: File,
    /// Created at the first record, so that a start with nothing to log leaves no file.
    log: Option<(File, PathBuf)>,
    last_sync: Instant,
}

impl LogWriter {
    pub(super) fn lock_shard(
        output_directory: &Path,
        shard: Shard,
        header: Header,
    ) -> Result<Self, CampaignError> {
        let directory = output_directory.join(LOG_DIRECTORY);
        fs::create_dir_all(&directory).map_err(CampaignError::from_io(&directory))?;
        let path_stem = directory.join(format!("shard-{shard}").replace('/', "-of-"));
        let path = path_stem.with_extension("lock");
        let lock = File::options().create(true).append(true).open(&path);
        let lock = lock.map_err(CampaignError::from_io(&path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(CampaignError::Busy { folder: directory, shard }),
            // Some cluster file systems have no locks. The reader ignores a duplicate run.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Ok(Self { path_stem, header, lock, log: None, last_sync: Instant::now() })
            }
        }
    }

    pub(super) fn append(&mut self, record: &impl Serialize) -> Result<(), CampaignError> {
        let (file, path) = match &mut self.log {
            Some(log) => log,
            empty => empty.insert(create_log(&self.path_stem, &self.header)?),
        };
        write_line(file, record).map_err(CampaignError::from_io(path))?;
        if self.last_sync.elapsed() >= SYNC_PERIOD { self.sync() } else { Ok(()) }
    }

    pub(super) fn sync(&mut self) -> Result<(), CampaignError> {
        self.last_sync = Instant::now();
        let Some((file, path)) = &self.log else { return Ok(()) };
        file.sync_data().map_err(CampaignError::from_io(path))
    }
}

impl Drop for LogWriter {
    fn drop(&mut self) {
        // Closing the file is not enough: a child that another thread has just forked shares the
        // lock until it calls `exec`.
        _ = self.lock.unlock();
    }
}

fn create_log(path_stem: &Path, header: &Header) -> Result<(File, PathBuf), CampaignError> {
    let mut sequence_number = 0_u64;
    loop {
        let path = path_stem.with_extension(format!("{sequence_number:03}.jsonl"));
        match File::options().append(true).create_new(true).open(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => sequence_number += 1,
            result => {
                let mut file = result.map_err(CampaignError::from_io(&path))?;
                write_line(&mut file, header).map_err(CampaignError::from_io(&path))?;
                return Ok((file, path));
            }
        }
    }
}

fn write_line(file: &mut File, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    file.write_all(&line)
}
