//! Reads a campaign's logs, and checks that their runs were made with the current inputs.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use experiment_kit::saved::{SavedError, check_header};

use super::error::CampaignError;
use super::fingerprint::Fingerprint;
use super::log::{Header, Input, InputRecord, KIND, RunRecord, VERSION, list_logs};
use super::plan::Plan;
use super::record::{Measurement, Subject, Verdict};

/// An instance's index in the campaign, and what was run on it.
pub(super) type RunKey = (usize, Subject);

/// The contents of the logs.
#[derive(Default)]
pub(super) struct History {
    pub(super) runs: HashMap<RunKey, Measurement>,
    /// Runs of programs in version 1 logs that must be repeated: that version logged a start
    /// failure as a crash, and did not check a claim of "unsolvable".
    unreliable_runs: HashSet<RunKey>,
    inputs: BTreeMap<Input, InputHistory>,
}

#[derive(Default)]
struct InputHistory {
    /// Each logged fingerprint, with its log and line number.
    fingerprints: Vec<(Fingerprint, PathBuf, usize)>,
    /// A log with a run whose files were fingerprinted, if they existed.
    fingerprinted_log: Option<PathBuf>,
    has_success: bool,
}

impl History {
    /// Reads every log in `directories`. Runs on instances outside `plan` are ignored. Of two
    /// records of one run, the first by file name counts.
    pub(super) fn read(directories: &[&Path], plan: &Plan) -> Result<Self, CampaignError> {
        let mut history = Self::default();
        for directory in directories {
            for path in list_logs(directory)? {
                history.read_log(&path, plan)?;
            }
        }
        for (input, logged) in &history.inputs {
            if let Some(current) = plan.compute_fingerprint(input) {
                logged.check_unchanged(input, &current)?;
            }
        }
        Ok(history)
    }

    pub(super) fn is_pending(&self, key: &RunKey) -> bool {
        !self.runs.contains_key(key) || self.unreliable_runs.contains(key)
    }

    /// Whether `input` has runs, and only in version 1 logs.
    pub(super) fn lacks_fingerprint(&self, input: &Input) -> bool {
        let logged = self.inputs.get(input);
        logged.is_some_and(|it| it.fingerprints.is_empty() && it.fingerprinted_log.is_none())
    }

    fn read_log(&mut self, path: &Path, plan: &Plan) -> Result<(), CampaignError> {
        let mut reader = BufReader::new(File::open(path).map_err(CampaignError::from_io(path))?);
        let (mut text, mut version) = (Vec::new(), VERSION);
        for line in 1.. {
            text.clear();
            reader.read_until(b'\n', &mut text).map_err(CampaignError::from_io(path))?;
            // A last line without its newline was truncated by a kill, and is ignored.
            if !text.ends_with(b"\n") {
                break;
            }
            let damaged = |reason| CampaignError::Damaged { path: path.into(), line, reason };
            let mismatch = |reason| CampaignError::OtherCampaign { path: path.into(), reason };
            if line == 1 {
                let header = parse_header(&text).map_err(mismatch)?;
                plan.build_header().check_compatible(&header).map_err(mismatch)?;
                version = header.version;
            } else if text.starts_with(InputRecord::PREFIX) {
                let InputRecord { input, fingerprint } =
                    serde_json::from_slice(&text).map_err(|error| damaged(error.to_string()))?;
                let fingerprints = &mut self.inputs.entry(input).or_default().fingerprints;
                fingerprints.push((fingerprint, path.into(), line));
            } else if !text.trim_ascii().is_empty() {
                let record: RunRecord =
                    serde_json::from_slice(&text).map_err(|error| damaged(error.to_string()))?;
                let seconds = record.measurement.seconds;
                if seconds < 0.0 {
                    return Err(damaged(format!("`seconds` must be at least 0, got {seconds}")));
                }
                self.add_run(record, version, path, plan).map_err(mismatch)?;
            }
        }
        Ok(())
    }

    fn add_run(
        &mut self,
        record: RunRecord,
        version: u32,
        path: &Path,
        plan: &Plan,
    ) -> Result<(), String> {
        let RunRecord { instance, json_hash, subject, measurement } = record;
        let Some(&index) = plan.instance_indices.get(&instance) else { return Ok(()) };
        if plan.instances[index].json_hash != json_hash {
            return Err(format!("its instance {instance:?} differs"));
        }
        let is_unreliable = version == 1
            && plan.find_program(&subject).is_some()
            && (measurement.verdict == Verdict::Unsolvable
                || measurement.note.contains("could not be run: "));
        for input in plan.list_inputs(index, &subject) {
            let logged = self.inputs.entry(input).or_default();
            logged.has_success |= measurement.verdict.is_success();
            if version > 1 {
                logged.fingerprinted_log.get_or_insert_with(|| path.into());
            }
        }
        let key = (index, subject);
        if self.is_pending(&key) {
            if is_unreliable {
                self.unreliable_runs.insert(key.clone());
            } else {
                self.unreliable_runs.remove(&key);
            }
            self.runs.insert(key, measurement);
        }
        Ok(())
    }
}

impl InputHistory {
    /// A file that no longer exists is not compared, so logs can be merged on another machine.
    fn check_unchanged(&self, input: &Input, current: &Fingerprint) -> Result<(), CampaignError> {
        let fail = |path: &Path, change: String| {
            let (kind, name) = match input {
                Input::Solver(name) => ("solver", name),
                Input::Instance(name) => ("instance", name),
            };
            let remedy = format!("rename the {kind} or use another output directory");
            let reason = format!("{kind} {name:?} has changed: {change}; {remedy}");
            Err(CampaignError::OtherCampaign { path: path.into(), reason })
        };
        if let Some(path) = &self.fingerprinted_log
            && current.command.is_some()
            && self.fingerprints.is_empty()
        {
            return fail(path, "its runs were not made by a program".into());
        }
        for (logged, path, line) in &self.fingerprints {
            if logged.command != current.command {
                return fail(path, format!("its command differs from that of line {line}"));
            }
        }
        for (file, hash) in &current.files {
            let logged_hashes = self
                .fingerprints
                .iter()
                .filter_map(|(logged, path, line)| Some((logged.files.get(file)?, path, line)));
            let logged_hashes: Vec<_> = logged_hashes.collect();
            let is_output = logged_hashes.iter().any(|(logged, ..)| logged.is_none());
            if let Some((_, path, line)) = logged_hashes.iter().find(|(logged, ..)| *logged != hash)
                && !is_output
            {
                return fail(path, format!("the file {file:?} differs from that of line {line}"));
            } else if let Some(path) = &self.fingerprinted_log
                && logged_hashes.is_empty()
                && !self.has_success
            {
                return fail(path, format!("the file {file:?} did not exist when its runs failed"));
            }
        }
        Ok(())
    }
}

fn parse_header(json: &[u8]) -> Result<Header, String> {
    match check_header(json, KIND, VERSION) {
        Ok(()) | Err(SavedError::WrongVersion { found: 1, .. }) => {
            serde_json::from_slice(json).map_err(|error| format!("invalid header: {error}"))
        }
        Err(error) => Err(error.to_string()),
    }
}
