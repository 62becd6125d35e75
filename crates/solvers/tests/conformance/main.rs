//! Every solver against the conformance suite, and the suite against faulty solvers.

use solvers::Auto;
use solvers::conformance::{Failure, check, check_counter};

#[cfg(all(feature = "external", unix))]
mod external;
mod faulty_solvers;
mod large;
mod portfolio;
mod problems;

#[test]
fn auto_conforms() -> Result<(), Failure> {
    check_counter(&Auto)
}

#[test]
fn search_conforms() -> Result<(), Failure> {
    check_counter(&solvers::Search)
}

#[test]
fn belief_propagation_conforms() -> Result<(), Failure> {
    check(&solvers::BeliefPropagation::default())
}

#[test]
fn swap_search_conforms() -> Result<(), Failure> {
    check(&solvers::SwapSearch::default())
}

#[test]
fn technique_solver_conforms() -> Result<(), Failure> {
    check(&solvers::human::TechniqueSolver::default())
}

#[test]
fn by_name_finds_each_listed_solver() {
    for name in solvers::names() {
        assert_eq!(solvers::by_name(&name).unwrap().name(), name);
    }
    let error = solvers::by_name("guess").err().unwrap().to_string();
    assert!(error.contains("\"guess\"") && error.contains("auto"), "{error}");
}
