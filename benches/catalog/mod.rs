//! The public jobs of every crate, and their inputs. The `library` benchmark times their library
//! calls with criterion, and the `jobs` benchmark runs them as processes beside their peers.

mod experiment_kit;
pub(crate) mod inputs;
pub(crate) mod job;
mod learning;
mod puzzles;
mod sudoku;
pub(crate) mod task;
mod variants;

pub(crate) fn list_jobs() -> Vec<job::Job> {
    let groups = [
        sudoku::list_jobs,
        variants::list_jobs,
        learning::list_jobs,
        puzzles::list_jobs,
        experiment_kit::list_jobs,
    ];
    groups.into_iter().flat_map(|list_group| list_group()).collect()
}
