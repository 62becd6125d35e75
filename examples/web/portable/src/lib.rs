//! Lets `tests/portable.test.js` run, on wasm32, code that the workspace runs on the host.

#[path = "../../../../crates/sudoku-gen/tests/generation/golden.rs"]
mod golden;
#[path = "../../../../tests/transcript/results.rs"]
mod results;

use wasm_bindgen::prelude::wasm_bindgen;

/// The puzzles that `golden.txt` pins.
#[wasm_bindgen]
pub fn golden_puzzles() -> String {
    golden::puzzles()
}

/// The results that must equal the host's.
#[wasm_bindgen]
pub fn transcript() -> String {
    results::transcript()
}
