use experiment_kit::Shard;

use super::error::CampaignError;

/// This task's shard of a Slurm job array, or `None` outside one.
///
/// The array must be a range with any start and step, such as `--array=0-9` or `--array=1-20:2%4`.
///
/// # Errors
/// If a `SLURM_ARRAY_TASK_*` variable is not a number, the array is a list with gaps, or it is a
/// single task other than 0: `--array=3` repeats one task of an array whose size is unknown.
pub fn slurm_shard() -> Result<Option<Shard>, CampaignError> {
    parse_shard(|name| std::env::var(name).ok())
}

fn parse_shard(
    get_variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<Shard>, CampaignError> {
    if get_variable("SLURM_ARRAY_TASK_ID").is_none() {
        return Ok(None);
    }
    let [id, min, max, count] = ["ID", "MIN", "MAX", "COUNT"].map(|suffix| {
        let name = format!("SLURM_ARRAY_TASK_{suffix}");
        let text = get_variable(&name).unwrap_or_default();
        text.parse::<u32>()
            .map_err(|_| CampaignError::Slurm(format!("`{name}` must be an integer, got {text:?}")))
    });
    let (id, min, max, count) = (id?, min?, max?, count?);
    if count == 1 && id != 0 {
        return Err(CampaignError::Slurm(format!(
            "`--array={id}` is one task of an array of unknown size; give the shard as I/N, \
             submit a range, or use `--array=0` to run every instance in one task"
        )));
    }
    let step = get_variable("SLURM_ARRAY_TASK_STEP").and_then(|text| text.parse().ok());
    let step: u32 = step.unwrap_or(1).max(1);
    let get_index = |id: u32| id.checked_sub(min).filter(|n| n % step == 0).map(|n| n / step);
    let index = get_index(id).filter(|_| get_index(max) == count.checked_sub(1));
    index.and_then(|index| Shard::new(index, count).ok()).map(Some).ok_or_else(|| {
        CampaignError::Slurm(format!(
            "`--array` must be a range, got task {id} of {count} tasks from {min} to {max}"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `values` holds the task's ID, MIN, MAX, COUNT and STEP.
    fn parse_values(values: &str) -> Result<Option<String>, String> {
        let get_variable = |name: &str| {
            let mut pairs =
                ["ID", "MIN", "MAX", "COUNT", "STEP"].iter().zip(values.split_whitespace());
            pairs.find(|(suffix, _)| name.ends_with(*suffix)).map(|(_, value)| value.to_owned())
        };
        let shard = parse_shard(get_variable).map_err(|error| error.to_string())?;
        Ok(shard.map(|shard| shard.to_string()))
    }

    #[test]
    fn range_with_any_start_and_step_gives_shard() {
        assert_eq!(parse_values(""), Ok(None));
        for (values, expected) in
            [("0 0 3 4 1", "0/4"), ("4 1 4 4", "3/4"), ("5 1 7 4 2", "2/4"), ("0 0 0 1 1", "0/1")]
        {
            assert_eq!(parse_values(values), Ok(Some(expected.into())));
        }
    }

    #[test]
    fn other_arrays_are_rejected() {
        for (values, expected) in [
            ("x 0 3 4 1", "`SLURM_ARRAY_TASK_ID` must be an integer, got \"x\""),
            ("1", "SLURM_ARRAY_TASK_MIN"),
            ("3 3 3 1 1", "`--array=3` is one task"),
            ("2 1 7 3 1", "must be a range"),
            ("9 0 3 4 1", "must be a range"),
            ("0 1 3 3 1", "must be a range"),
            ("0 0 0 0 1", "must be a range"),
        ] {
            assert!(parse_values(values).unwrap_err().contains(expected), "{values}");
        }
    }
}
