//! The inputs of a campaign, without the portfolio's type parameters.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::time::Duration;

use experiment_kit::Shard;

use super::error::CampaignError;
use super::fingerprint::{Fingerprint, hash_bytes};
use super::log::{Header, Input};
use super::portfolio::PortfolioManifest;
use super::record::Subject;
use crate::names::check_names;

#[derive(Clone, Debug)]
pub(super) struct SerializedInstance {
    pub(super) name: String,
    pub(super) json: String,
    pub(super) json_hash: String,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) manifest: PortfolioManifest,
    /// The command of each solver that is a program, by the solver's name.
    pub(super) commands: BTreeMap<String, Vec<OsString>>,
    pub(super) instances: Vec<SerializedInstance>,
    pub(super) instance_indices: HashMap<String, usize>,
    pub(super) time_limit: Duration,
}

impl Plan {
    /// `instances` pairs each name with the instance's JSON.
    pub(super) fn new(
        manifest: PortfolioManifest,
        commands: BTreeMap<String, Vec<OsString>>,
        instances: Vec<(String, String)>,
        time_limit: Duration,
    ) -> Result<Self, CampaignError> {
        for (is_invalid, message) in [
            (manifest.solvers.is_empty(), "`portfolio` needs at least 1 solver, got 0"),
            (instances.is_empty(), "`instances` needs at least 1 instance, got 0"),
            (time_limit.is_zero(), "`time_limit` needs to be positive, got 0 s"),
        ] {
            if is_invalid {
                return Err(CampaignError::Plan(message.into()));
            }
        }
        check_names("solver", &manifest.solvers)
            .and(check_names("feature step", manifest.steps.iter().map(|(step, _)| step)))
            .and(check_names("feature", manifest.steps.iter().flat_map(|(_, names)| names)))
            .and(check_names("instance", instances.iter().map(|(name, _)| name)))
            .map_err(|error| CampaignError::Plan(error.to_string()))?;
        let instance_indices = instances.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        let add_hash = |(name, json): (String, String)| SerializedInstance {
            name,
            json_hash: hash_bytes(json.as_bytes()),
            json,
        };
        let instances = instances.into_iter().map(add_hash).collect();
        Ok(Self { manifest, commands, instances, instance_indices, time_limit })
    }

    pub(super) fn build_header(&self) -> Header {
        Header::new(self.time_limit, self.manifest.steps.clone())
    }

    /// The indices of the instances of `shard`, ascending.
    pub(super) fn select_shard(&self, shard: Shard) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..self.instances.len()).collect();
        indices.sort_by_key(|&i| (&self.instances[i].json_hash, &self.instances[i].name));
        let range = shard.range(indices.len() as u64);
        let mut selected = indices[range.start as usize..range.end as usize].to_vec();
        selected.sort_unstable();
        selected
    }

    /// The solver's name and its command, if `subject` is a program.
    pub(super) fn find_program(&self, subject: &Subject) -> Option<(&String, &Vec<OsString>)> {
        let Subject::Solver(name) = subject else { return None };
        self.commands.get_key_value(name)
    }

    /// The fingerprinted inputs of the run of `subject` on instance `index`.
    pub(super) fn list_inputs(&self, index: usize, subject: &Subject) -> Vec<Input> {
        let program = self.find_program(subject).map(|(name, _)| Input::Solver(name.clone()));
        program.into_iter().chain([Input::Instance(self.instances[index].name.clone())]).collect()
    }

    /// The current fingerprint of `input`, or `None` if it is not part of this campaign.
    pub(super) fn compute_fingerprint(&self, input: &Input) -> Option<Fingerprint> {
        Some(match input {
            Input::Solver(name) => match self.commands.get(name) {
                Some(command) => Fingerprint::from_command(command),
                None => self.manifest.solvers.contains(name).then(Fingerprint::default)?,
            },
            Input::Instance(name) => {
                Fingerprint::from_instance(&self.instances[*self.instance_indices.get(name)?].json)
            }
        })
    }
}
