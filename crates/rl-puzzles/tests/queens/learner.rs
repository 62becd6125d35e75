use rl_puzzles::queens::{Method, SquareTraining, SquareValues};
use rl_puzzles::{Saved, Stop};

use crate::{UNLIMITED, summary};

#[test]
fn the_shipped_weights_are_what_training_gives() {
    assert_eq!(&SquareTraining::new().fit(&UNLIMITED).unwrap(), SquareValues::shipped());
}

#[test]
fn training_on_small_boards_halves_the_placements_on_large_ones() {
    for (n, seeds) in [(20, 200), (50, 50), (100, 30)] {
        // A run that gives up counts as no more than the limit, which only helps the others.
        let median = |method| summary(method, n, seeds, &UNLIMITED.steps(2000)).median_placements;
        let learned = median(Method::Learned);
        assert!(learned < 2.0 * n as f64, "n = {n}: {learned}");
        assert!(2.0 * learned <= median(Method::RandomOrder).min(median(Method::Untrained)));
    }
}

#[test]
fn invalid_training_and_corrupt_files_are_rejected() {
    for sides in [0..=8, 8..=usize::MAX, std::ops::RangeInclusive::new(9, 8)] {
        assert!(SquareTraining::new().sides(sides).fit(&UNLIMITED).is_err());
    }
    assert_eq!(SquareTraining::new().fit(&UNLIMITED.steps(10)), Err(Stop::Steps.into()));
    let text = SquareValues::UNTRAINED.to_saved_string().unwrap();
    assert!(SquareValues::from_saved_str(&text.replacen("0.0", "1e30", 1)).is_err());
    assert!(SquareValues::from_saved_str(&text.replacen("0.0,", "", 1)).is_err());
}
