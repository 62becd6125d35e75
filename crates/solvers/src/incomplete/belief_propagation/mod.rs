//! Belief propagation, run as a search.

mod decimation;
mod graph;
mod messages;
mod parameter_schedule;
#[cfg(test)]
mod tests;

use experiment_kit::{Budget, Meter, Seed, SeededRng, Stop};
use fearless_simd::Level;
use sudoku_core::{Candidates, Grid};

use crate::{Problem, Report, Solver, Strength, propagate};
use graph::Graph;
use messages::Messages;
use parameter_schedule::ParameterSchedule;

/// The limit on a graph's candidates, which keeps the messages under about 130 MB.
const MAX_CANDIDATES: usize = 600_000;
/// The minimum sweep limit of an attempt.
const MIN_SWEEP_LIMIT: u32 = 300;
/// Sweeps between recomputations of the message totals.
const SUM_PERIOD: u32 = 16;

/// Fractional belief propagation with momentum: the fastest method on large boards.
///
/// Each digit that a box lacks sends messages to the cells, rows and columns that it could use, and
/// its belief shifts toward those with the least competing messages. The messages do not converge
/// while there is a conflict, so the search continues until the most probable cells form a
/// solution. Sixteen replicas run at once in SIMD lanes, and the result is the same on every
/// processor. On a board with very few clues, some cells are first assigned at random.
///
/// A step is one sweep over the board. The method never proves that there is no solution, so
/// unless [`propagate`] does, it runs until the budget ends.
///
/// ```
/// use solvers::{BeliefPropagation, Budget, Solver};
/// use sudoku_core::{Grid, Shape};
///
/// let empty = Grid::empty(Shape::new(5, 7)?);
/// let report = BeliefPropagation::default().solve(&empty, &Budget::unlimited().steps(10_000));
/// empty.check_solution(&report.outcome.solution().unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct BeliefPropagation {
    seed: Seed,
}

impl BeliefPropagation {
    /// Sets the seed of the guesses and the first beliefs.
    #[must_use]
    pub const fn seed(mut self, seed: Seed) -> Self {
        self.seed = seed;
        self
    }
}

impl Solver for BeliefPropagation {
    fn name(&self) -> &str {
        "belief"
    }

    fn solve(&self, puzzle: &Grid, budget: &Budget) -> Report {
        self.solve_problem(puzzle.into(), budget)
    }

    fn solve_problem(&self, problem: Problem<'_>, budget: &Budget) -> Report {
        Report::measure(budget, |meter| {
            let mut board = problem.to_candidates()?.into_owned();
            if propagate(&mut board, Strength::Matching).is_err() {
                return Ok(None);
            }
            let mut search = BeliefSearch::new(board, self.seed, Level::new());
            loop {
                if let Some(solution) = search.run_sweep(meter)? {
                    return Ok(Some(solution));
                }
            }
        })
    }
}

/// A search in progress: a series of attempts, each from new guesses and beliefs.
#[derive(Debug)]
pub(crate) struct BeliefSearch {
    board: Candidates,
    level: Level,
    rng: SeededRng,
    failures: u32,
    candidate_count: usize,
    attempt: Option<Attempt>,
}

#[derive(Debug)]
struct Attempt {
    graph: Graph,
    messages: Messages,
    schedule: ParameterSchedule,
    sweeps: u32,
    sweep_limit: u32,
}

/// The size of the undecided part of a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenCounts {
    /// The cells with several candidates.
    cell_count: usize,
    /// Their candidates.
    pub(crate) candidate_count: usize,
}

impl OpenCounts {
    pub(crate) fn from_board(board: &Candidates) -> Self {
        let open = || board.sets().iter().map(|set| set.len()).filter(|&len| len > 1);
        Self { cell_count: open().count(), candidate_count: open().sum() }
    }
}

impl BeliefSearch {
    /// Singles must have been propagated on `board`.
    pub(crate) fn new(board: Candidates, seed: Seed, level: Level) -> Self {
        let candidate_count = OpenCounts::from_board(&board).candidate_count;
        Self { board, level, rng: seed.rng(), failures: 0, candidate_count, attempt: None }
    }

    pub(crate) fn board(&self) -> &Candidates {
        &self.board
    }

    /// How many candidates a sweep currently visits, which is a measure of its cost.
    pub(crate) fn candidate_count(&self) -> usize {
        self.candidate_count
    }

    /// Runs one sweep. After a solution the search restarts, and may find the same one again.
    pub(crate) fn run_sweep(&mut self, meter: &mut Meter) -> Result<Option<Grid>, Stop> {
        meter.spend(1)?;
        if self.attempt.is_none() {
            self.attempt = self.start_attempt(meter)?;
        }
        let found = self.attempt.as_mut().and_then(|attempt| attempt.run_sweep(self.level));
        if found.is_some() {
            self.attempt = None;
        } else if self.attempt.as_ref().is_none_or(|attempt| attempt.sweeps >= attempt.sweep_limit)
        {
            self.attempt = None;
            self.failures = self.failures.saturating_add(1);
        }
        Ok(found)
    }

    /// A new attempt, or `None` if propagation refutes its decimation. Each failure reduces the
    /// number of assigned cells, eventually to none, unless [`MAX_CANDIDATES`] requires them.
    fn start_attempt(&mut self, meter: &mut Meter) -> Result<Option<Attempt>, Stop> {
        let mut board = self.board.clone();
        let OpenCounts { cell_count, candidate_count } = OpenCounts::from_board(&board);
        // About three times the candidates to a cell at which solutions run out.
        let target_density = 8 + board.shape().side() / 4;
        let failures = self.failures;
        let max_candidates = (target_density * (4 + failures.min(1000) as usize) / 4)
            .min(MAX_CANDIDATES / cell_count.max(1));
        let needs_decimation = candidate_count > max_candidates * cell_count;
        if needs_decimation {
            decimation::assign_random_cells(&mut board, max_candidates, &mut self.rng);
            if propagate(&mut board, Strength::LockedCandidates).is_err() {
                return Ok(None);
            }
        }
        meter.spend(0)?;
        let graph = Graph::new(&board);
        self.candidate_count = graph.candidates.len().max(1);
        let messages = Messages::new(&graph, &mut self.rng, meter)?;
        let d = graph.candidates.len() as f32 / graph.variables.len().max(1) as f32;
        let schedule = ParameterSchedule::new(d, failures == 0, &mut self.rng);
        // Attempts double in length, then alternate between eight and sixteen times the first.
        let first = MIN_SWEEP_LIMIT.max(board.shape().cell_count() as u32 / 16);
        let sweep_limit = first << if failures < 4 { failures } else { 3 + failures % 2 };
        Ok(Some(Attempt { graph, messages, schedule, sweeps: 0, sweep_limit }))
    }
}

impl Attempt {
    fn run_sweep(&mut self, level: Level) -> Option<Grid> {
        if self.sweeps.is_multiple_of(SUM_PERIOD) {
            self.messages.recompute_totals(level, &self.graph);
        }
        self.sweeps += 1;
        let settings = self.schedule.compute_settings(self.sweeps - 1, self.sweep_limit);
        let polarisation = self.messages.sweep(level, &self.graph, &settings);
        self.schedule.update_boost(polarisation);
        // The check ends at the first conflict in every replica, which is slow near a solution.
        let period = if self.sweeps <= MIN_SWEEP_LIMIT { 2 } else { 10 };
        self.sweeps
            .is_multiple_of(period)
            .then(|| self.messages.decode_solution(level, &self.graph))?
    }
}
