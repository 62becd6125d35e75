//! The public ASlib scenarios, under `PUZZLEKIT_DATA`.

use std::path::PathBuf;

use algo_select::selectors::{Combined, SingleBest};
use algo_select::{Scenario, evaluate};

/// Each scenario's published single best and virtual best.
const PUBLISHED: [(&str, f64, f64); 5] = [
    ("SAT11-HAND", 25589.0, 13361.0),
    ("SAT11-RAND", 19916.0, 9186.0),
    ("MAXSAT12-PMS", 4893.0, 3127.0),
    ("CSP-2010", 7202.0, 6344.0),
    ("QBF-2011", 15330.0, 8337.0),
];

fn read_scenario(name: &str) -> Scenario {
    let data =
        PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is not set"));
    Scenario::read_aslib(data.join("aslib").join(name)).unwrap()
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn baselines_are_the_published_ones() {
    for (name, single_best, virtual_best) in PUBLISHED {
        let scores = evaluate(&SingleBest, &read_scenario(name)).unwrap();
        assert_eq!(
            (scores.single_best.round(), scores.virtual_best.round()),
            (single_best, virtual_best),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn par10_scenario_round_trips_through_aslib() {
    let (scenario, directory) = (read_scenario("MIP-2016"), tempfile::tempdir().unwrap());
    assert_eq!(
        (scenario.instances().len(), scenario.solvers().len(), scenario.features().len()),
        (218, 5, 143)
    );
    scenario.write_aslib(&directory).unwrap();
    assert_eq!(format!("{:?}", Scenario::read_aslib(&directory).unwrap()), format!("{scenario:?}"));
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn the_default_closes_most_of_the_gap() {
    let compute_gap =
        |name| evaluate(&Combined::default(), &read_scenario(name)).unwrap().gap_closed.unwrap();
    let gaps = PUBLISHED.map(|(name, ..)| compute_gap(name).estimate);
    assert!(gaps.iter().sum::<f64>() / 5.0 >= 0.85, "{gaps:?}");
}
