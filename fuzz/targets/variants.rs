//! Any text, read as a variant puzzle.

#![no_main]

use sudoku_core::{Format, Variant};

/// A longer ISS string is not read back, since it may exceed a limit that the input did not.
const MAX_ROUND_TRIP_BYTES: usize = 20_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for result in [text.parse(), Variant::parse_as(text, Format::Jigsaw)] {
        match result {
            Ok(puzzle) => check_writers(&puzzle),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});

fn check_writers(puzzle: &Variant) {
    _ = puzzle.validate().map_err(|violation| violation.to_string());
    let Ok(iss) = puzzle.to_text(Format::Iss) else { return };
    if iss.len() > MAX_ROUND_TRIP_BYTES {
        return;
    }
    let link = puzzle.to_text(Format::FPuzzles).ok();
    for text in link.iter().chain([&iss]) {
        let copy: Variant = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(copy.rules().side(), puzzle.rules().side());
        // A full grid is checked completely, so both spellings must agree on it.
        if puzzle.givens().is_full() {
            assert_eq!(copy.validate().is_ok(), puzzle.validate().is_ok(), "{text}");
        }
    }
    if puzzle.rules().side() == 4 && iss.len() < 300 {
        _ = puzzle.to_text(Format::Dimacs);
    }
}
