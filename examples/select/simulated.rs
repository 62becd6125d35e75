//! A simulated scenario, so that the example runs without data.

use algo_select::{Error, Instance, Run, Scenario, Seed};
use rand::RngExt;

const CUTOFF: f64 = 100.0;

/// Three solvers whose times grow with size: one suits tight instances, one loose ones, and one
/// has a high start-up cost but does not depend on tightness.
pub(crate) fn create_scenario() -> Result<Scenario, Error> {
    let solvers = ["backtracking", "local search", "clause learning"];
    let mut scenario = Scenario::new("simulated", CUTOFF, solvers, ["size", "tightness", "noise"])?;
    let mut rng = Seed(0).rng();
    for index in 0..400 {
        let features @ [size, tightness, _]: [f64; 3] = rng.random();
        let log_times = [
            14.0 * size * (1.0 - tightness) - 2.0,
            14.0 * size * tightness - 2.0,
            1.0 + 4.0 * size,
        ];
        let runs = log_times.map(|log_time| match (log_time + rng.random_range(-1.5..1.5)).exp() {
            time if time < CUTOFF => Run::ok(time),
            _ => Run::timeout(CUTOFF),
        });
        let instance = Instance::new(index.to_string(), features.to_vec(), runs.to_vec());
        scenario.push(Instance { feature_cost: 0.1, ..instance })?;
    }
    Ok(scenario)
}
