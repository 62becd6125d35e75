//! The `--svg` directory.

use std::fs;
use std::path::Path;

use anyhow::Context;
use experiment_kit::output::{OutputCheck, Overwrite};
use solvers::human::Explanation;
use sudoku_core::Grid;

const SVG_PREFIX: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#;

/// Checks that `directory` is writable, and that any file that a picture could replace is an
/// earlier picture and not `input`.
pub(crate) fn check_directory(directory: &Path, input: Option<&Path>) -> anyhow::Result<()> {
    let mut outputs = OutputCheck::new(input);
    outputs.check_directory(directory, Overwrite::If(&|_| true))?;
    for entry in fs::read_dir(directory).into_iter().flatten() {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_picture_name) {
            outputs.check_file(entry.path(), Overwrite::StartsWith(SVG_PREFIX))?;
        }
    }
    Ok(())
}

fn is_picture_name(name: &str) -> bool {
    let numbers = name.strip_suffix(".svg").and_then(|stem| stem.split_once('-'));
    numbers.is_some_and(|(index, step)| index.parse::<u64>().and(step.parse::<u64>()).is_ok())
}

/// Writes each step of `explanation` as `INDEX-STEP.svg`.
pub(crate) fn write_steps(
    directory: &Path,
    index: u64,
    puzzle: &Grid,
    explanation: &Explanation,
) -> anyhow::Result<()> {
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    for (number, (position, step)) in explanation.replay().enumerate() {
        let path = directory.join(format!("{index}-{:03}.svg", number + 1));
        fs::write(&path, step.picture(puzzle, &position).to_string())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
