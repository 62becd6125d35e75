use std::time::Duration;

use sudoku_core::{Reader, Shape};
use sudoku_features::{Difficulty, Level, unique_solution};
use sudoku_gen::{Budget, ClueSymmetry, Generator, Seed, UniquePuzzles};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::Game;

/// Changing this changes every daily puzzle.
const SEED: Seed = Seed(2027);
const GENERATION_TIMEOUT: Duration = Duration::from_secs(60);
/// Past this, pencil marks cannot be read on a screen.
const MAX_SIDE: usize = 16;

/// The names of the levels, easiest first.
#[wasm_bindgen]
pub fn levels() -> Vec<String> {
    Level::ALL.map(|level| level.to_string()).to_vec()
}

/// A saved game of puzzle number `index` at this size and level. `name` begins its title.
#[wasm_bindgen]
pub fn generate(name: &str, side: usize, level: &str, index: u32) -> Result<String, JsError> {
    let (shape, level): (_, Level) = (check_side(Shape::from_side(side)?)?, level.parse()?);
    let builder =
        UniquePuzzles::builder().shape(shape).level(level).symmetry(ClueSymmetry::Rotate180);
    // With one seed for all levels, a day's easy puzzle could give away its hard one.
    let (seed, budget) = (SEED.child(level as u64), Budget::unlimited().time(GENERATION_TIMEOUT));
    let puzzle = builder.build()?.generate(seed, index.into(), &budget)?;
    Game::new(format!("{name}, {level}"), puzzle.clues).save()
}

/// A saved game of the one puzzle in `text`, with its pencil marks if it has them.
#[wasm_bindgen]
pub fn read(text: &str) -> Result<String, JsError> {
    let record = Reader::new(text.as_bytes()).single()?;
    let clues = record.grid();
    check_side(clues.shape())?;
    let title = match Difficulty::default().assess_with_solution(clues, &unique_solution(clues)?) {
        Ok(rating) => format!("Your puzzle, {}", rating.level()),
        Err(_) => "Your puzzle, too hard to rate".to_owned(),
    };
    let mut game = Game::new(title, clues.clone());
    if let Some(marks) = record.candidates() {
        game.set_candidates(marks);
    }
    game.save()
}

fn check_side(shape: Shape) -> Result<Shape, JsError> {
    match shape.side() {
        ..=MAX_SIDE => Ok(shape),
        side => Err(JsError::new(&format!(
            "the puzzle is {side}×{side}, and this page plays up to {MAX_SIDE}×{MAX_SIDE}"
        ))),
    }
}
