use std::cell::Cell;

use super::policy::{Policy, Slice};
use crate::{Error, Instance, Run};

/// Solves an instance as `policy` says: its pre-solvers, then the `features`, then its schedule.
///
/// `attempt` runs one solver for one slice, and gives `None` if that failed. The last slice has
/// no timeout, so end it at your own deadline. The result is the first success, if there is one.
///
/// ```
/// use algo_select::selectors::{Combined, Selector, Slice, execute};
/// use algo_select::{Instance, Run, Scenario};
///
/// let mut scenario = Scenario::new("sorting", 10.0, ["insertion", "merge"], ["length"])?;
/// scenario.push(Instance::new("long", vec![1e6], vec![Run::timeout(10.0), Run::ok(2.0)]))?;
/// let selector = Combined::default().fit(&scenario)?;
///
/// let attempt = |slice: Slice| (slice.solver == 1).then_some("sorted");
/// assert_eq!(execute(&selector, || [2e6], attempt)?, Some("sorted"));
/// # Ok::<(), algo_select::Error>(())
/// ```
///
/// # Errors
/// If `policy` fails, as when `features` returns the wrong number of values.
pub fn execute<T, F: AsRef<[f64]>>(
    policy: &(impl Policy + ?Sized),
    features: impl FnOnce() -> F,
    mut attempt: impl FnMut(Slice) -> Option<T>,
) -> Result<Option<T>, Error> {
    if let Some(answer) = policy.presolve().iter().copied().find_map(&mut attempt) {
        return Ok(Some(answer));
    }
    let mut schedule = policy.schedule(features().as_ref())?;
    if let Some(last) = schedule.last_mut() {
        last.seconds = f64::INFINITY;
    }
    Ok(schedule.into_iter().find_map(attempt))
}

/// What [`execute`] would have done on `instance`, by its recorded runs and its features' cost. A
/// slice that fails is charged in full, even if its solver crashed sooner.
///
/// # Errors
/// If `policy` fails, or gives a slice with an unknown `solver` or negative `seconds`.
pub fn simulate(
    policy: &(impl Policy + ?Sized),
    instance: &Instance,
    cutoff: f64,
) -> Result<Run, Error> {
    simulate_run(policy, instance, cutoff, false)
}

/// As [`simulate`]. If `is_presolved`, computing the features solves the instance.
pub(crate) fn simulate_run(
    policy: &(impl Policy + ?Sized),
    instance: &Instance,
    cutoff: f64,
    is_presolved: bool,
) -> Result<Run, Error> {
    let (elapsed, is_solved_by_features) = (Cell::new(0.0), Cell::new(false));
    let compute_features = || {
        if policy.needs_features() {
            elapsed.update(|seconds| seconds + instance.feature_cost);
            is_solved_by_features.set(is_presolved);
        }
        &instance.features
    };
    let run_slice = |slice: Slice| {
        if is_solved_by_features.get() {
            return Some(Ok(()));
        }
        let Some(run) = instance.runs.get(slice.solver).filter(|_| slice.seconds >= 0.0) else {
            let solver_count = instance.runs.len();
            return Some(Err(Error::Model(format!(
                "`solver` must be in 0..{solver_count} and `seconds` at least 0, got {slice:?}"
            ))));
        };
        let is_solved = run.solved(slice.seconds);
        elapsed.update(|seconds| seconds + if is_solved { run.time } else { slice.seconds });
        is_solved.then_some(Ok(()))
    };
    let is_solved = execute(policy, compute_features, run_slice)?.transpose()?.is_some();
    let seconds = elapsed.get();
    Ok(if is_solved && seconds <= cutoff { Run::ok(seconds) } else { Run::timeout(cutoff) })
}
