use solvers::human::{Edit, Stage, TechniqueSolver};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::Game;
use crate::cell_state::CellState;

/// A hint, in stages that give more and more away.
#[wasm_bindgen(getter_with_clone)]
pub struct Help {
    /// What each stage says.
    pub texts: Vec<String>,
    /// The board at each stage, as SVG.
    pub pictures: Vec<String>,
    /// The saved game once the hint has been followed.
    pub followed: String,
}

/// The player's mistakes in a saved game, or else the easiest step.
#[wasm_bindgen]
pub fn hint(saved: &str) -> Result<Help, JsError> {
    let mut game = Game::restore(saved)?;
    let candidates = game.marks(CellState::candidates);
    let hint = TechniqueSolver::default().hint(game.clues(), &game.filled(), Some(&candidates))?;
    let texts = Stage::ALL.map(|stage| hint.text(stage)).to_vec();
    // The page displays the text itself, so the pictures have no caption.
    let draw = |stage| hint.picture_on(game.svg(), stage).caption("").to_string();
    let pictures = Stage::ALL.map(draw).to_vec();
    let to_writes = |edit| match edit {
        Edit::Place(placed) => game.list_placement_writes(placed.cell, placed.digit),
        Edit::SetMarks(cell, marks) => vec![(cell, CellState::from_candidates(marks))],
        Edit::Erase(cell) => vec![(cell, CellState::Blank)],
    };
    let writes: Vec<_> = hint.edits().into_iter().flat_map(to_writes).collect();
    game.apply_move(writes);
    Ok(Help { texts, pictures, followed: game.save()? })
}
