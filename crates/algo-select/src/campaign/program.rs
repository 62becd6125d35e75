//! Running a solver that is installed as a program.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use experiment_kit::program::{
    describe_exit, is_start_failure, is_unsolvable_exit, read_output, substitute_paths,
};

use super::record::Claim;

pub(super) const INSTANCE_PLACEHOLDER: &str = "{instance}";

/// Runs `command` on `input`, and passes its standard output to `parse_output`. An error means
/// that the program did not start, and so says nothing about the solver.
pub(super) fn run_program<S>(
    command: &[OsString],
    input: &str,
    parse_output: impl FnOnce(&str) -> Option<Claim<S>>,
) -> io::Result<Claim<S>> {
    let (program, arguments) = split_command(command)?;
    let temp_directory = tempfile::tempdir()?;
    let [instance, stdout, stderr] =
        ["instance", "stdout", "stderr"].map(|name| temp_directory.path().join(name));
    fs::write(&instance, input)?;
    let placeholders = [(INSTANCE_PLACEHOLDER, &*instance)];
    // The program stays in the worker's process group, so it is killed with the worker.
    let status = Command::new(program)
        .args(arguments.iter().map(|argument| substitute_paths(argument, &placeholders)))
        .stdin(File::open(&instance)?)
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .status()?;
    let describe = || describe_exit(status, &[("stdout", &stdout), ("stderr", &stderr)]);
    Ok(match parse_output(&read_output(&stdout)?) {
        Some(Claim::Solution(solution)) => Claim::Solution(solution),
        _ if is_start_failure(status) => return Err(io::Error::other(describe())),
        Some(Claim::Unsolvable) if !is_unsolvable_exit(status) => Claim::Failed(format!(
            "reported no solution, which requires exit code 0 or 20 ({})",
            describe()
        )),
        Some(claim) => claim,
        None => Claim::Failed(format!("gave no answer ({})", describe())),
    })
}

pub(super) fn split_command(command: &[OsString]) -> io::Result<(&OsString, &[OsString])> {
    command.split_first().ok_or_else(|| io::Error::other("`command` is empty"))
}

/// The file that `program` names, directly or through `PATH`.
pub(super) fn find_executable(program: &OsStr) -> io::Result<PathBuf> {
    let path = Path::new(program);
    if program.to_string_lossy().contains(std::path::is_separator) {
        return check_executable(path.to_owned());
    }
    let search_path = env::var_os("PATH").unwrap_or_else(|| "/bin:/usr/bin".into());
    let candidates = env::split_paths(&search_path).map(|directory| directory.join(path));
    let found = candidates.filter_map(|candidate| check_executable(candidate).ok()).next();
    found.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "not found in `PATH`"))
}

fn check_executable(mut path: PathBuf) -> io::Result<PathBuf> {
    if !path.exists() {
        path.as_mut_os_string().push(env::consts::EXE_SUFFIX);
    }
    let metadata = path.metadata()?;
    #[cfg(unix)]
    let is_executable = std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 != 0;
    #[cfg(not(unix))]
    let is_executable = true;
    if metadata.is_file() && is_executable {
        Ok(path)
    } else {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "not an executable file"))
    }
}
