//! Generated inputs, written to files that every form and peer reads.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;

use algo_select::{Instance, Run, Scenario};
use experiment_kit::{Budget, Seed, SeededRng};
use rand::RngExt;
use rl_puzzles::cube::Cube;
use sudoku_core::{Grid, Shape};
use sudoku_gen::{Board, Builder, Generator, Level, Lewis};
use tempfile::TempDir;

use super::task::Task;

/// The columns of a table or a scenario.
pub(crate) const FEATURE_COUNT: usize = 36;
pub(crate) const CLASS_COUNT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// The job needs only a count and a seed.
    None,
    /// Puzzles of this side from the default generator: minimal ones, at 9×9.
    Sparse(usize),
    /// Puzzles of this side for people, of medium level.
    Medium(usize),
    /// Lewis's boards of this side, from a random grid, with this percentage given.
    Lewis(usize, u8),
    /// Lines of features and then a class, which depends on them.
    Table,
    /// An ASlib directory with this many solvers.
    Scenario(usize),
    /// Random states of Rubik's Cube.
    Cubes,
}

pub(crate) struct Inputs {
    seed: Seed,
    directory: TempDir,
    /// The puzzles of each kind so far, since making them takes longer than most jobs.
    cache: HashMap<Input, Vec<Grid>>,
}

impl Inputs {
    pub(crate) fn new(seed: Seed) -> anyhow::Result<Self> {
        Ok(Self { seed, directory: tempfile::tempdir()?, cache: HashMap::new() })
    }

    pub(crate) fn create_task(&mut self, input: Input, count: usize) -> anyhow::Result<Task> {
        let file = self.directory.path().join(format!("{input:?}-{count}"));
        let (rng, builder) = (&mut self.seed.rng(), Builder::default());
        match input {
            _ if file.exists() => {}
            Input::None => {}
            Input::Sparse(side) => {
                let generator = builder.shape(Shape::from_side(side)?).build()?;
                fs::write(&file, self.generate_lines(input, &generator, count)?)?;
            }
            Input::Medium(side) => {
                let generator =
                    builder.shape(Shape::from_side(side)?).level(Level::Medium).build()?;
                fs::write(&file, self.generate_lines(input, &generator, count)?)?;
            }
            Input::Lewis(side, percent) => {
                let lewis = Lewis::new(Shape::from_side(side)?, f64::from(percent) / 100.0)?;
                fs::write(&file, self.generate_lines(input, &lewis.board(Board::Random), count)?)?;
            }
            Input::Cubes => {
                let line = |index| format!("{}\n", Cube::random(self.seed.child(index)));
                fs::write(&file, (0..count as u64).map(line).collect::<String>())?;
            }
            Input::Table => fs::write(&file, generate_table(count, rng)?)?,
            Input::Scenario(solvers) => {
                generate_scenario(count, solvers, rng)?.write_aslib(&file)?
            }
        }
        Ok(Task { file, count, seed: self.seed })
    }

    fn generate_lines(
        &mut self,
        input: Input,
        generator: &dyn Generator,
        count: usize,
    ) -> anyhow::Result<String> {
        let (cache, budget) = (self.cache.entry(input).or_default(), Budget::unlimited());
        let missing = cache.len() as u64..count as u64;
        for puzzle in sudoku_gen::puzzles(generator, self.seed, missing, &budget) {
            cache.push(puzzle?.clues);
        }
        Ok(cache[..count].iter().map(|grid| format!("{grid}\n")).collect())
    }
}

/// A random row, and a score for each of `choices` that depends on three of its features.
fn generate_scored_row(choices: usize, rng: &mut SeededRng) -> (Vec<f64>, Vec<f64>) {
    let row: Vec<f64> = (0..FEATURE_COUNT).map(|_| rng.random_range(-1.0..1.0)).collect();
    let at = |index: usize| row[index % FEATURE_COUNT];
    let score = |choice| at(choice) + at(choice + 1) * at(choice + 7) + rng.random_range(-0.2..0.2);
    let scores = (0..choices).map(score).collect();
    (row, scores)
}

fn generate_table(count: usize, rng: &mut SeededRng) -> anyhow::Result<String> {
    let mut text = String::new();
    for _ in 0..count {
        let (row, scores) = generate_scored_row(CLASS_COUNT, rng);
        row.iter().try_for_each(|value| write!(text, "{value:.5} "))?;
        let class = (0..CLASS_COUNT).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
        writeln!(text, "{}", class.unwrap_or_default())?;
    }
    Ok(text)
}

fn generate_scenario(
    count: usize,
    solvers: usize,
    rng: &mut SeededRng,
) -> anyhow::Result<Scenario> {
    const CUTOFF: f64 = 100.0;
    let names = |kind: &'static str, count| (0..count).map(move |index| format!("{kind}{index}"));
    let mut scenario =
        Scenario::new("fresh", CUTOFF, names("solver", solvers), names("feature", FEATURE_COUNT))?;
    for name in names("instance", count) {
        let (row, scores) = generate_scored_row(solvers, rng);
        let run = |score: f64| match (4.0 + 4.0 * score).exp() {
            time if time < CUTOFF => Run::ok(time),
            _ => Run::timeout(CUTOFF),
        };
        scenario.push(Instance::new(name, row, scores.into_iter().map(run).collect()))?;
    }
    Ok(scenario)
}

/// The rows and classes of an [`Input::Table`].
pub(crate) fn read_table(task: &Task) -> anyhow::Result<(Vec<Vec<f64>>, Vec<usize>)> {
    let parse_row = |line: &str| {
        let mut row = line.split(' ').map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let class = row.pop().unwrap_or_default() as usize;
        Ok((row, class))
    };
    fs::read_to_string(&task.file)?.lines().map(parse_row).collect()
}
