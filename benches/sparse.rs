//! The slowest 9×9 inputs: sparse grids with no visible clash, on which weak propagation thrashes.

use std::hint::black_box;
use std::time::{Duration, Instant};

use experiment_kit::Seed;
use rand::RngExt;
use sudoku_core::{Digit, Grid, Shape, Symmetry};

const ADVERSARIAL_PUZZLES: [(&str, &str); 2] = [
    (
        "adversarial, no solution",
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ),
    (
        "adversarial, many solutions",
        ".....6....59.....82....8....45........3........6..3.54...325..6..................",
    ),
];

fn main() -> anyhow::Result<()> {
    let seed = Seed(std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1));
    print_timings(
        "random, 5-25 clues",
        (0..1_000_000).map(|index| generate_sparse_grid(seed.child(index))),
    );
    for (name, text) in ADVERSARIAL_PUZZLES {
        let puzzle: Grid = text.parse()?;
        let isomorph =
            |index| Symmetry::random(Shape::NINE, &mut seed.child(index).rng()).apply(&puzzle);
        print_timings(name, (0..2000).map(isomorph).collect::<Result<Vec<_>, _>>()?.into_iter());
    }
    Ok(())
}

fn generate_sparse_grid(seed: Seed) -> Grid {
    let (mut rng, mut grid) = (seed.rng(), Grid::empty(Shape::NINE));
    let clues = rng.random_range(5..=25);
    while grid.clue_count() < clues {
        let (cell, digit) =
            (Shape::NINE.cell(rng.random_range(0..81)), Digit::new(rng.random_range(1..=9)));
        if Shape::NINE.peers(cell).all(|peer| grid.get(peer) != digit) {
            grid.set(cell, digit).expect("a cell and a digit of the grid");
        }
    }
    grid
}

/// Prints the mean and worst time of one call, and the worst as a batch of one. A new worst is
/// timed twice more, to exclude scheduling noise.
fn print_timings(name: &str, grids: impl Iterator<Item = Grid>) {
    let calls: [fn(&Grid); 2] = [
        |grid| drop(black_box(solvers::uniqueness(grid))),
        |grid| drop(black_box(solvers::uniqueness_batch([grid]))),
    ];
    let (mut total, mut count, mut worst) = (Duration::ZERO, 0, [Duration::ZERO; 2]);
    for grid in grids {
        for (call, (run, worst)) in calls.iter().zip(&mut worst).enumerate() {
            let time_call = || {
                let start = Instant::now();
                run(&grid);
                start.elapsed()
            };
            let first = time_call();
            if first > *worst {
                *worst = first.min(time_call()).min(time_call()).max(*worst);
            }
            total += if call == 0 { first } else { Duration::ZERO };
        }
        count += 1;
    }
    println!(
        "{name:27} mean {:8.1?}  worst {:8.1?}  worst in a batch {:8.1?}",
        total / count,
        worst[0],
        worst[1]
    );
}
