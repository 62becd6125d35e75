//! The front door on the public 9×9 corpora.

use std::fs::File;
use std::path::Path;

use solvers::Uniqueness;
use sudoku_core::{Grid, Reader};

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn every_puzzle_gets_its_known_verdict_alone_and_in_a_batch() {
    let data = std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA names the data directory");
    for name in ["kaggle", "17clue", "top1465", "hardest11plus", "serg_multi"] {
        let file = File::open(Path::new(&data).join(format!("nine/{name}.txt"))).unwrap();
        let puzzles: Vec<Grid> =
            Reader::new(file).map(|record| record.unwrap().into_grid()).collect();
        assert!(puzzles.len() > 1000);
        for (puzzle, in_batch) in puzzles.iter().zip(solvers::uniqueness_batch(&puzzles)) {
            for verdict in [in_batch, solvers::uniqueness(puzzle)] {
                match (name == "serg_multi", verdict) {
                    (false, Uniqueness::Unique(solution))
                    | (true, Uniqueness::Multiple(solution)) => {
                        assert_eq!(puzzle.check_solution(&solution), Ok(()));
                    }
                    (_, verdict) => panic!("{name}: {verdict:?} for {puzzle}"),
                }
            }
        }
    }
}
