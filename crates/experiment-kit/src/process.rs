//! Running a program so that it, and all that it starts, ends with the budget.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::{Meter, Stop};

/// The time between SIGTERM and SIGKILL. MiniZinc uses this time to end its
/// own solver, which is in another process group.
const GRACE_PERIOD: Duration = Duration::from_millis(500);

/// Runs `command` until it ends or the budget does.
///
/// # Errors
/// If `command` cannot be spawned.
pub fn run(command: &mut Command, meter: &mut Meter) -> io::Result<Result<ExitStatus, Stop>> {
    let mut program = Confined::spawn(command)?;
    wait_until(program.child(), || meter.spend(0))
}

/// A running program that is ended when this value is dropped. On Unix so is its whole process
/// group, and that also happens if this process is killed.
#[derive(Debug)]
pub struct Confined {
    child: Child,
    group: ProcessGroup,
}

impl Confined {
    /// Starts `command`.
    ///
    /// # Errors
    /// If `command` cannot be spawned.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let group = ProcessGroup::attach_to(command)?;
        Ok(Self { child: command.spawn()?, group })
    }

    /// The program's own process.
    pub fn child(&mut self) -> &mut Child {
        &mut self.child
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(Some(_))) {
            return;
        }
        if self.group.send_next_signal() {
            let signalled_at = Instant::now();
            let check_timeout =
                || if signalled_at.elapsed() < GRACE_PERIOD { Ok(()) } else { Err(Stop::Time) };
            _ = wait_until(&mut self.child, check_timeout);
        }
        // These fail only if the program has already ended.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn wait_until(
    child: &mut Child,
    mut check: impl FnMut() -> Result<(), Stop>,
) -> io::Result<Result<ExitStatus, Stop>> {
    let started = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Ok(status));
        } else if let Err(stop) = check() {
            return Ok(Err(stop));
        }
        // This polling interval adds at most 2% to a run's time.
        let poll_interval = started.elapsed() / 50;
        std::thread::sleep(
            poll_interval.clamp(Duration::from_micros(50), Duration::from_millis(5)),
        );
    }
}

/// A process group of its own, led by a shell that signals the group when told to. If this process
/// dies instead, the shell's input closes, and it ends the group all the same.
#[cfg(unix)]
#[derive(Debug)]
struct ProcessGroup(Child);

#[cfg(unix)]
impl ProcessGroup {
    const SCRIPT: &str = "trap '' TERM; read x; kill -s TERM 0; read x || sleep 1; kill -s KILL 0";

    fn attach_to(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", Self::SCRIPT]).process_group(0);
        let leader =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(leader.id() as i32);
        Ok(Self(leader))
    }

    /// Sends SIGTERM on the first call and SIGKILL on the second. Returns whether it was sent.
    fn send_next_signal(&mut self) -> bool {
        self.0.stdin.as_mut().is_some_and(|input| io::Write::write_all(input, b"\n").is_ok())
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        _ = self.send_next_signal() && self.send_next_signal();
        _ = self.0.wait();
    }
}

/// Elsewhere only the program itself can be ended.
#[cfg(not(unix))]
#[derive(Debug)]
struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    fn attach_to(_: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }

    fn send_next_signal(&mut self) -> bool {
        false
    }
}
