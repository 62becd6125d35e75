//! CPU time of the current process, and of a worker's process tree.

use std::time::Duration;

/// Calls `work`, and returns its result with the CPU seconds that this process and its reaped
/// children used meanwhile.
#[cfg(unix)]
pub(super) fn measure_seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    use nix::time::ClockId;

    let get_own_time =
        || ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map_or(Duration::ZERO, Duration::from);
    let get_child_micros = || {
        getrusage(UsageWho::RUSAGE_CHILDREN)
            .map_or(0, |usage| (usage.user_time() + usage.system_time()).num_microseconds())
    };
    let (child_start, own_start) = (get_child_micros(), get_own_time());
    let result = work();
    let own_seconds = get_own_time().saturating_sub(own_start).as_secs_f64();
    (result, own_seconds + (get_child_micros() - child_start) as f64 / 1e6)
}

/// Other platforms measure wall-clock time.
#[cfg(not(unix))]
pub(super) fn measure_seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = std::time::Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The CPU time of process `pid` and all its descendants, running or reaped.
#[cfg(target_os = "linux")]
pub(super) fn read_tree_time(pid: u32) -> Option<Duration> {
    use std::fs;

    use nix::time::clock_getcpuclockid;
    use nix::unistd::Pid;

    /// `USER_HZ`, the unit of times in `/proc`, which is independent of the kernel's tick rate.
    const TICK: Duration = Duration::from_millis(10);

    let own_time = clock_getcpuclockid(Pid::from_raw(pid.try_into().ok()?)).ok()?.now().ok()?;
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // Field 2 is in parentheses and may contain any character. Field 3 follows the last `)`.
    let cutime_and_cstime = stat.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    let reaped_ticks: u32 = cutime_and_cstime.filter_map(|ticks| ticks.parse::<u32>().ok()).sum();
    let mut total = Duration::from(own_time) + TICK * reaped_ticks;
    for thread in fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten() {
        let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        let child_pids = children.split_whitespace().filter_map(|child| child.parse().ok());
        total += child_pids.filter_map(read_tree_time).sum::<Duration>();
    }
    Some(total)
}

/// Other platforms do not expose the CPU time of a running process tree.
#[cfg(not(target_os = "linux"))]
pub(super) fn read_tree_time(_: u32) -> Option<Duration> {
    None
}
