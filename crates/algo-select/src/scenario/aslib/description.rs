//! ASlib's `description.txt`.

use std::collections::BTreeSet;
use std::path::Path;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use super::arff::read_text;
use crate::names::find_indices;
use crate::{Error, Scenario};

/// The name of the only feature step in a scenario that this crate writes.
pub(super) const STEP_NAME: &str = "all";

pub(super) struct Description {
    pub(super) name: String,
    /// `algorithm_cutoff_time`, or `None` for `?`.
    pub(super) cutoff: Option<f64>,
    /// `features_cutoff_time`, or `None` for `?`.
    pub(super) feature_cutoff: Option<f64>,
    /// The attribute of `algorithm_runs.arff` that holds the run time.
    pub(super) measure: String,
    /// The selected instance feature steps, and those that they require.
    pub(super) steps: Vec<String>,
    pub(super) features: BTreeSet<String>,
}

impl Description {
    /// Reads the file at `path`. With no `steps`, the scenario's default steps are selected.
    pub(super) fn read(path: &Path, steps: Option<Vec<String>>) -> Result<Self, Error> {
        Self::parse(&read_text(path)?, steps).map_err(|reason| Error::file(path, None, reason))
    }

    fn parse(text: &str, steps: Option<Vec<String>>) -> Result<Self, String> {
        let yaml = load_yaml(&quote_missing_values(text))?;
        let get_first = |key: &str| to_list(&yaml[key]).into_iter().next();
        let require = |key: &str| get_first(key).ok_or_else(|| format!("`{key}` is missing"));
        let (measure, kind) = (require("performance_measures")?, require("performance_type")?);
        if !kind.eq_ignore_ascii_case("runtime") {
            return Err(format!("`performance_type` of {measure:?} must be runtime, got {kind}"));
        }
        // Scenarios are written as YAML 1.1, in which all of these are false.
        let is_false = |text: &str| ["false", "no", "n", "off", "0"].contains(&text);
        if let Some(value) = get_first("maximize").filter(|text| !is_false(&text.to_lowercase())) {
            return Err(format!(
                "`maximize` of the run time {measure:?} must be false, got {value}"
            ));
        }
        let parse_seconds = |key: &str| {
            let parse = |text: String| {
                text.parse().map_err(|_| format!("`{key}` must be a number or ?, got {text:?}"))
            };
            get_first(key).filter(|text| text != "?").map(parse).transpose()
        };
        let (steps, features) = resolve_steps(&yaml, steps)?;
        Ok(Self {
            name: get_first("scenario_id").unwrap_or_default(),
            cutoff: parse_seconds("algorithm_cutoff_time")?,
            // Only the cost of a step that timed out depends on this, so any text is tolerated.
            feature_cutoff: parse_seconds("features_cutoff_time").unwrap_or_default(),
            measure,
            steps,
            features,
        })
    }
}

/// The `selected` steps with their requirements, and the features that they provide.
fn resolve_steps(
    yaml: &Yaml,
    selected: Option<Vec<String>>,
) -> Result<(Vec<String>, BTreeSet<String>), String> {
    let table = yaml["feature_steps"].as_hash().ok_or("`feature_steps` is missing")?;
    let (names, definitions): (Vec<String>, Vec<&Yaml>) =
        table.iter().filter_map(|(name, body)| Some((to_scalar(name)?, body))).unzip();
    let algorithm_steps = yaml["algorithm_feature_steps"].as_hash().into_iter().flatten();
    let algorithm_steps: Vec<_> = algorithm_steps.filter_map(|(name, _)| to_scalar(name)).collect();
    let mut pending = selected.unwrap_or_else(|| match &yaml["default_steps"] {
        Yaml::BadValue => names.clone(),
        // These may include steps that describe the algorithms, which no selector here uses.
        steps => (to_list(steps).into_iter())
            .filter(|step| names.contains(step) || !algorithm_steps.contains(step))
            .collect(),
    });
    let (mut steps, mut features) = (Vec::new(), BTreeSet::new());
    while let Some(step) = pending.pop() {
        let indices = find_indices("feature step", &names, &[&step]).map_err(|e| e.to_string())?;
        if !steps.contains(&step) {
            features.extend(to_list(&definitions[indices[0]]["provides"]));
            pending.extend(to_list(&definitions[indices[0]]["requires"]));
            steps.push(step);
        }
    }
    Ok((steps, features))
}

/// ASlib marks an unset limit with `?`, which is not valid YAML without quotes.
fn quote_missing_values(text: &str) -> String {
    let quote_line = |line: &str| match line.split_once(':') {
        Some((key, value))
            if key.contains("_cutoff_") && value.split('#').next().map(str::trim) == Some("?") =>
        {
            format!("{key}: '?'\n")
        }
        _ => format!("{line}\n"),
    };
    text.lines().map(quote_line).collect()
}

/// The loader recurses on nesting and copies each alias, so both are bounded before it runs.
fn load_yaml(text: &str) -> Result<Yaml, String> {
    const MAX_DEPTH: usize = 32;
    const MAX_ALIASES: usize = 16;
    let (mut parser, mut depth, mut alias_count) = (Parser::new_from_str(text), 0_usize, 0);
    loop {
        match parser.next_token().map_err(|error| error.to_string())?.0 {
            Event::StreamEnd => break,
            Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
            Event::SequenceEnd | Event::MappingEnd => depth = depth.saturating_sub(1),
            Event::Alias(_) => alias_count += 1,
            _ => {}
        }
        if depth > MAX_DEPTH || alias_count > MAX_ALIASES {
            return Err(format!("the YAML exceeds {MAX_DEPTH} levels or {MAX_ALIASES} aliases"));
        }
    }
    let documents = YamlLoader::load_from_str(text).map_err(|error| error.to_string())?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

fn to_scalar(yaml: &Yaml) -> Option<String> {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// A list's items. A scalar is a list of one.
fn to_list(yaml: &Yaml) -> Vec<String> {
    match yaml {
        Yaml::Array(items) => items.iter().filter_map(to_scalar).collect(),
        other => to_scalar(other).into_iter().collect(),
    }
}

/// The scenario's name, if `text` starts as the output of [`format_description`] does.
pub(super) fn parse_generated_name(text: &str) -> Option<String> {
    let (name, rest) = text.strip_prefix("scenario_id: ")?.split_once('\n')?;
    let is_generated = rest.starts_with("performance_measures: [runtime]\nmaximize: [false]\n");
    serde_json::from_str(name).ok().filter(|_| is_generated)
}

pub(super) fn format_description(scenario: &Scenario) -> String {
    // JSON's strings and lists are YAML too.
    let to_json = |text: &str| serde_json::Value::from(text).to_string();
    let features = serde_json::Value::from(scenario.features()).to_string();
    let format_solver = |name: &String| {
        // YAML needs a `?` before a key of more than 1,024 characters.
        let key = Some(to_json(name)).filter(|key| key.len() < 1000);
        let key = key.unwrap_or_else(|| format!("? {}\n  ", to_json(name)));
        format!("  {key}:\n    configuration: ''\n    deterministic: true\n")
    };
    let solvers: String = scenario.solvers().iter().map(format_solver).collect();
    format!(
        "scenario_id: {}\n\
         performance_measures: [runtime]\n\
         maximize: [false]\n\
         performance_type: [runtime]\n\
         algorithm_cutoff_time: {}\n\
         algorithm_cutoff_memory: '?'\n\
         features_cutoff_time: '?'\n\
         features_cutoff_memory: '?'\n\
         features_deterministic: {features}\n\
         features_stochastic: null\n\
         number_of_feature_steps: 1\n\
         default_steps: [{STEP_NAME}]\n\
         feature_steps:\n  {STEP_NAME}:\n    provides: {features}\n\
         metainfo_algorithms:\n{solvers}",
        to_json(scenario.name()),
        scenario.cutoff(),
    )
}
