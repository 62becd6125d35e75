//! Solvers by name, for command lines and configuration files.

use experiment_kit::format_unknown_name;

use crate::{Counter, Solver};

fn create_counters() -> Vec<Box<dyn Counter>> {
    vec![
        Box::new(crate::Auto),
        Box::new(crate::Search),
        Box::new(crate::ClauseLearning),
        Box::new(crate::Sat),
    ]
}

fn create_solvers() -> Vec<Box<dyn Solver>> {
    let others: Vec<Box<dyn Solver>> = vec![
        Box::new(crate::BeliefPropagation::default()),
        Box::new(crate::SwapSearch::default()),
        Box::new(crate::Annealing::default()),
        Box::new(crate::IteratedLocalSearch::default()),
        #[cfg(feature = "lcg")]
        Box::new(crate::LazyClauseGeneration),
        #[cfg(all(feature = "external", not(target_family = "wasm")))]
        Box::new(crate::External::cadical()),
        #[cfg(all(feature = "external", not(target_family = "wasm")))]
        Box::new(crate::External::cbc()),
        #[cfg(all(feature = "external", not(target_family = "wasm")))]
        Box::new(crate::External::minizinc("gecode")),
        Box::new(crate::human::TechniqueSolver::default()),
    ];
    create_counters().into_iter().map(|counter| counter as Box<dyn Solver>).chain(others).collect()
}

/// A name that no solver has, or none that counts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name(kind, name, known))]
pub struct UnknownSolver {
    kind: &'static str,
    name: String,
    known: Vec<String>,
}

/// The name of each solver that comes with this crate.
#[must_use]
pub fn names() -> Vec<String> {
    create_solvers().iter().map(|solver| solver.name().to_owned()).collect()
}

/// The solver with that [`name`](Solver::name), with its default settings. Any solver that
/// MiniZinc drives can be named too, as in `minizinc:chuffed`.
///
/// # Errors
/// [`UnknownSolver`] if `name` is not among [`names`].
pub fn by_name(name: &str) -> Result<Box<dyn Solver>, UnknownSolver> {
    let found = create_solvers().into_iter().find(|solver| solver.name() == name);
    #[cfg(all(feature = "external", not(target_family = "wasm")))]
    let found = found.or_else(|| {
        let solver = name.strip_prefix("minizinc:")?;
        Some(Box::new(crate::External::minizinc(solver)))
    });
    found.ok_or_else(|| UnknownSolver { kind: "solver", name: name.to_owned(), known: names() })
}

/// As [`by_name`], among the solvers that can count solutions and so prove uniqueness.
///
/// # Errors
/// [`UnknownSolver`] if no such solver is called `name`.
pub fn counter_by_name(name: &str) -> Result<Box<dyn Counter>, UnknownSolver> {
    create_counters().into_iter().find(|counter| counter.name() == name).ok_or_else(|| {
        UnknownSolver {
            kind: "solver that counts solutions",
            name: name.to_owned(),
            known: create_counters().iter().map(|counter| counter.name().to_owned()).collect(),
        }
    })
}
