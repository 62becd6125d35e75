use std::path::Path;
use std::{fs, io};

use experiment_kit::output::{OutputCheck, Overwrite};
use experiment_kit::saved::replace_file;

use super::arff::{format_preamble, format_table, quote_token};
use super::description::{STEP_NAME, format_description, parse_generated_name};
use super::{COSTS_FILE, DESCRIPTION_FILE, FOLDS_FILE, RUNS_FILE, STATUS_FILE, VALUES_FILE};
use crate::scenario::format_number;
use crate::{Error, FeatureStatus, RunStatus, Scenario};

/// Which existing scenario in a directory may be replaced. None may that this crate did not write.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "campaign"), expect(dead_code))]
pub(crate) enum Replace<'a> {
    Nothing,
    /// The scenario with this name. Its `cv.arff` is neither checked nor changed.
    Named(&'a str),
    /// A scenario with any name, or the files of an interrupted write of the one with this name.
    Any(&'a str),
}

impl Replace<'_> {
    /// Checks that `directory` is writable, and has no scenario file that must be kept.
    pub(crate) fn check(self, directory: &Path) -> Result<(), Error> {
        let description = fs::read_to_string(directory.join(DESCRIPTION_FILE));
        let existing_name = description.ok().and_then(|text| parse_generated_name(&text));
        let names: Vec<&str> = match self {
            Self::Nothing => Vec::new(),
            Self::Named(name) => vec![name],
            Self::Any(name) => existing_name.as_deref().into_iter().chain([name]).collect(),
        };
        let is_own_description =
            |_: &Path| existing_name.as_deref().is_some_and(|name| names.contains(&name));
        let is_own_table = |path: &Path| {
            names.iter().any(|name| Overwrite::StartsWith(&format_preamble(name)).allows_file(path))
        };
        let mut outputs = OutputCheck::default();
        outputs.check_directory(directory, Overwrite::If(&|_| true))?;
        outputs.check_file(directory.join(DESCRIPTION_FILE), Overwrite::If(&is_own_description))?;
        let folds_file = (!matches!(self, Self::Named(_))).then_some(FOLDS_FILE);
        for file in [RUNS_FILE, VALUES_FILE, COSTS_FILE, STATUS_FILE].into_iter().chain(folds_file)
        {
            outputs.check_file(directory.join(file), Overwrite::If(&is_own_table))?;
        }
        Ok(())
    }
}

impl Scenario {
    /// Writes an ASlib directory with one feature step, creating `directory` if necessary.
    ///
    /// A scenario that this function wrote there earlier is replaced, each file atomically, and its
    /// `cv.arff` is removed if there are now no folds. ASlib counts folds from 1, so if there is a
    /// fold 0, each is written plus 1.
    ///
    /// # Errors
    /// If `directory` cannot be written or has a scenario file from another source, or a feature
    /// is called `instance_id` or `repetition`.
    pub fn write_aslib(&self, directory: impl AsRef<Path>) -> Result<(), Error> {
        self.write_aslib_files(directory.as_ref(), Replace::Any(&self.name))
    }

    pub(crate) fn write_aslib_files(
        &self,
        directory: &Path,
        replace: Replace,
    ) -> Result<(), Error> {
        let is_reserved = |name: &&String| ["instance_id", "repetition"].contains(&name.as_str());
        if let Some(name) = self.features.iter().find(is_reserved) {
            return Err(Error::Name { what: "column", name: name.clone() });
        }
        replace.check(directory)?;
        fs::create_dir_all(directory).map_err(Error::io(directory))?;
        let write_file = |file: &str, text: String| {
            let path = directory.join(file);
            replace_file(&path, text).map_err(Error::io(&path))
        };
        let write_table = |file, attributes: &[_], get_fields: &dyn Fn(usize) -> Vec<String>| {
            let mut rows = (0..).zip(&self.instances).map(|(i, it)| (&*it.name, get_fields(i)));
            write_file(file, format_table(&self.name, attributes, &mut rows))
        };
        let format_all = |values: &[f64]| values.iter().map(|&x| format_number(x, "?")).collect();
        let features: Vec<_> = self.features.iter().map(|name| (&**name, "NUMERIC")).collect();
        let statuses = format!("{{{}}}", FeatureStatus::ALL.map(FeatureStatus::name).join(", "));

        write_file(RUNS_FILE, self.format_runs())?;
        write_table(VALUES_FILE, &features, &|i| format_all(&self.instances[i].features))?;
        write_table(COSTS_FILE, &[(STEP_NAME, "NUMERIC")], &|i| {
            format_all(&[self.instances[i].feature_cost])
        })?;
        write_table(STATUS_FILE, &[(STEP_NAME, &statuses)], &|i| {
            vec![self.feature_statuses[i].to_string()]
        })?;
        let folds: Vec<usize> = self.instances.iter().filter_map(|it| it.fold).collect();
        if !folds.is_empty() {
            let offset = usize::from(folds.contains(&0));
            write_table(FOLDS_FILE, &[("fold", "NUMERIC")], &|i| {
                vec![folds[i].saturating_add(offset).to_string()]
            })?;
        } else if matches!(replace, Replace::Any(_))
            && let Err(cause) = fs::remove_file(directory.join(FOLDS_FILE))
            && cause.kind() != io::ErrorKind::NotFound
        {
            return Err(Error::io(&directory.join(FOLDS_FILE))(cause));
        }
        write_file(DESCRIPTION_FILE, format_description(self))
    }

    fn format_runs(&self) -> String {
        let statuses = format!("{{{}}}", RunStatus::ALL.map(RunStatus::name).join(", "));
        let attributes =
            [("algorithm", "STRING"), ("runtime", "NUMERIC"), ("runstatus", &statuses)];
        let mut rows = self.instances.iter().flat_map(|instance| {
            self.solvers.iter().zip(&instance.runs).map(|(solver, run)| {
                let time = format_number(run.time, "?");
                (&*instance.name, vec![quote_token(solver), time, run.status.to_string()])
            })
        });
        format_table(&self.name, &attributes, &mut rows)
    }
}
