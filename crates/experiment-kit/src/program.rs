//! Conventions for calling a solver that is installed as a program: placeholders in its arguments,
//! its captured output, its status lines and its exit codes.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::ExitStatus;

/// Output past this size is ignored.
const MAX_OUTPUT_BYTES: u64 = 256 << 20;
/// The size of the excerpt that an error message quotes.
const TAIL_BYTES: u64 = 300;
/// Success, and the SAT competition's code for "unsatisfiable".
const UNSOLVABLE_EXIT_CODES: [i32; 2] = [0, 20];
/// "Not executable" and "not found", from a POSIX shell, `env` or the dynamic loader.
const START_FAILURE_EXIT_CODES: [i32; 2] = [126, 127];

/// Replaces each occurrence in `argument` of each placeholder with its path.
#[must_use]
pub fn substitute_paths(argument: &OsStr, placeholders: &[(&str, &Path)]) -> OsString {
    let (Some(text), [(placeholder, path), remaining @ ..]) = (argument.to_str(), placeholders)
    else {
        return argument.to_owned();
    };
    let parts = text.split(placeholder).map(|part| substitute_paths(part.as_ref(), remaining));
    parts.collect::<Vec<_>>().join(path.as_os_str())
}

/// Reads the first 256 MiB of the output captured at `path`. Invalid UTF-8 is replaced.
///
/// # Errors
/// If `path` cannot be read.
pub fn read_output(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Describes a finished process by its `status` and the tail of each non-empty stream. `streams`
/// pairs a label, such as `"stderr"`, with the file that captured it.
#[must_use]
pub fn describe_exit(status: ExitStatus, streams: &[(&str, &Path)]) -> String {
    let tails = streams.iter().filter_map(|(label, path)| {
        let tail = read_tail(path).ok().filter(|tail| !tail.is_empty())?;
        Some(format!("; {label}: {tail:?}"))
    });
    std::iter::once(status.to_string()).chain(tails).collect()
}

fn read_tail(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    file.take(TAIL_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
}

/// Whether one of `lines` is, as a whole, one of `status_lines`. Letter case, surrounding white
/// space and a final `.` or `!` are ignored.
///
/// ```
/// use experiment_kit::program::has_status_line;
///
/// assert!(has_status_line("searching\nNo solution.\n".lines(), &["no solution"]));
/// assert!(!has_status_line("no solution within the limit".lines(), &["no solution"]));
/// ```
pub fn has_status_line<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    status_lines: &[&str],
) -> bool {
    lines.any(|line| {
        let line = line.trim();
        let line = line.strip_suffix(['.', '!']).unwrap_or(line);
        status_lines.iter().any(|status_line| line.eq_ignore_ascii_case(status_line))
    })
}

/// Whether a program that ended with `status` may claim that there is no solution: the exit code
/// must be 0 or 20.
#[must_use]
pub fn is_unsolvable_exit(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| UNSOLVABLE_EXIT_CODES.contains(&code))
}

/// Whether `status` is exit code 126 or 127, by which a wrapper script or the dynamic loader
/// reports that the solver could not be started.
#[must_use]
pub fn is_start_failure(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| START_FAILURE_EXIT_CODES.contains(&code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn substitute_paths_replaces_every_occurrence_once() {
        let placeholders = [("{a}", Path::new("/x/{b}")), ("{b}", Path::new("/y"))];
        let argument = substitute_paths("{a},{b},{a}.log".as_ref(), &placeholders);
        assert_eq!(argument, "/x/{b},/y,/x/{b}.log");
    }
}
