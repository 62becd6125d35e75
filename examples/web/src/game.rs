use experiment_kit::saved::Saved;
use serde::{Deserialize, Serialize};
use sudoku_core::{Candidates, Cell, Digit, DigitSet, Grid, Role, Svg};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::cell_state::CellState;

/// The cells that one move wrote in, by their index in reading order, and what it wrote.
type Move = Vec<(usize, CellState)>;

/// A puzzle and the moves made in it. A cell is named by its index in reading order.
#[wasm_bindgen]
#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    title: String,
    clues: Grid,
    moves: Vec<Move>,
    /// Moves that were taken back, the latest last.
    undone: Vec<Move>,
}

impl Saved for Game {
    const KIND: &'static str = "game";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        let digits = self.clues.shape().digits();
        for &(index, state) in self.moves.iter().chain(&self.undone).flatten() {
            let written = state.digit().map_or(state.marks(), DigitSet::from);
            if self.clues.values().get(index) != Some(&0) || !(written - digits).is_empty() {
                return Err(format!("cell {index} cannot hold {state:?}"));
            }
        }
        Ok(())
    }
}

#[wasm_bindgen]
impl Game {
    /// The game that [`save`](Self::save) wrote.
    pub fn restore(saved: &str) -> Result<Game, JsError> {
        Ok(Self::from_saved_str(saved)?)
    }

    /// The whole game as text, with what can be undone and redone.
    pub fn save(&self) -> Result<String, JsError> {
        Ok(self.to_saved_string()?)
    }

    /// Where the puzzle came from, and its level.
    pub fn title(&self) -> String {
        self.title.clone()
    }

    /// The number of rows.
    pub fn side(&self) -> usize {
        self.clues.shape().side()
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Whether a move has just been taken back.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Whether the grid is full and keeps the rules.
    pub fn is_solved(&self) -> bool {
        self.clues.check_solution(&self.filled()).is_ok()
    }

    /// Writes a digit and removes the marks that it rules out. The same digit again erases it.
    pub fn enter(&mut self, index: usize, digit: u8) {
        if let Some((cell, digit)) = self.parse_input(index, digit) {
            match self.replay_moves()[index] == CellState::Digit(digit) {
                true => self.erase(index),
                false => self.apply_move(self.list_placement_writes(cell, digit)),
            }
        }
    }

    /// Adds a pencil mark, or removes it.
    pub fn pencil(&mut self, index: usize, digit: u8) {
        if let Some((cell, digit)) = self.parse_input(index, digit) {
            let state = self.replay_moves()[index];
            self.apply_move([(cell, state.with_mark(digit, !state.marks().contains(digit)))]);
        }
    }

    /// Clears a cell that is not a clue.
    pub fn erase(&mut self, index: usize) {
        self.apply_move(self.find_editable_cell(index).map(|cell| (cell, CellState::Blank)));
    }

    /// Pencils in every digit that each empty cell could take.
    pub fn fill_marks(&mut self) {
        self.set_candidates(&Candidates::from_grid(&self.filled()));
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        self.undone.extend(self.moves.pop());
    }

    /// Makes again the move that was last taken back.
    pub fn redo(&mut self) {
        self.moves.extend(self.undone.pop());
    }

    /// The board as SVG.
    pub fn picture(&self) -> String {
        self.svg().to_string()
    }

    /// Each cell in words, for a screen reader.
    pub fn labels(&self) -> Vec<String> {
        let clashing = self.find_clashing_cells();
        let label = |(cell, state): (Cell, CellState)| {
            let marks: Vec<_> = state.marks().iter().map(|mark| mark.to_string()).collect();
            let content = match (self.clues.get(cell), state) {
                (Some(clue), _) => format!("clue {clue}"),
                (_, CellState::Digit(digit)) => digit.to_string(),
                (_, CellState::Blank) => "empty".to_owned(),
                _ => format!("marks {}", marks.join(" ")),
            };
            let clash = if clashing.contains(&cell) { ", clashes" } else { "" };
            format!("{cell}: {content}{clash}")
        };
        self.clues.shape().cells().zip(self.replay_moves()).map(label).collect()
    }
}

impl Game {
    pub(crate) fn new(title: String, clues: Grid) -> Self {
        Self { title, clues, moves: Vec::new(), undone: Vec::new() }
    }

    pub(crate) fn clues(&self) -> &Grid {
        &self.clues
    }

    /// The clues and the player's digits.
    pub(crate) fn filled(&self) -> Grid {
        let mut grid = self.clues.clone();
        for (cell, state) in grid.shape().cells().zip(self.replay_moves()) {
            grid.set(cell, self.clues.get(cell).or(state.digit())).expect("moves are checked");
        }
        grid
    }

    /// One kind of pencil mark, for every cell.
    pub(crate) fn marks(&self, kind: fn(CellState) -> DigitSet) -> Candidates {
        let sets = self.replay_moves().into_iter().map(kind).collect();
        Candidates::from_sets(self.clues.shape(), sets).expect("moves are checked")
    }

    pub(crate) fn svg(&self) -> Svg {
        let svg = Svg::new(&self.clues).solved(&self.filled());
        let svg = svg.pencil_marks(&self.marks(CellState::marks));
        self.find_clashing_cells()
            .into_iter()
            .fold(svg, |svg, cell| svg.cell(cell, Role::Elimination))
    }

    /// Gives every empty cell these candidates, as one move.
    pub(crate) fn set_candidates(&mut self, candidates: &Candidates) {
        let filled = self.filled();
        let empty = filled.shape().cells().filter(|&cell| filled.get(cell).is_none());
        self.apply_move(empty.map(|cell| (cell, CellState::from_candidates(candidates.get(cell)))));
    }

    /// What placing a digit writes: the digit, and its peers' marks without it.
    pub(crate) fn list_placement_writes(&self, cell: Cell, digit: Digit) -> Vec<(Cell, CellState)> {
        let (shape, states) = (self.clues.shape(), self.replay_moves());
        let without_mark = |peer| (peer, states[shape.index(peer)].with_mark(digit, false));
        shape.peers(cell).map(without_mark).chain([(cell, CellState::Digit(digit))]).collect()
    }

    /// Makes one move. A move that changes nothing is not one to undo.
    pub(crate) fn apply_move(&mut self, writes: impl IntoIterator<Item = (Cell, CellState)>) {
        let (shape, states) = (self.clues.shape(), self.replay_moves());
        let writes = writes.into_iter().map(|(cell, state)| (shape.index(cell), state));
        let changes: Move = writes.filter(|&(index, state)| states[index] != state).collect();
        if !changes.is_empty() {
            self.moves.push(changes);
            self.undone.clear();
        }
    }

    fn replay_moves(&self) -> Vec<CellState> {
        let mut states = vec![CellState::Blank; self.clues.shape().cell_count()];
        self.moves.iter().flatten().for_each(|&(index, state)| states[index] = state);
        states
    }

    fn find_clashing_cells(&self) -> Vec<Cell> {
        let filled = self.filled();
        let mut cells: Vec<_> = filled.clashes().flat_map(|c| [c.first, c.second]).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn find_editable_cell(&self, index: usize) -> Option<Cell> {
        (self.clues.values().get(index) == Some(&0)).then(|| self.clues.shape().cell(index))
    }

    fn parse_input(&self, index: usize, digit: u8) -> Option<(Cell, Digit)> {
        let digit = Digit::new(digit).filter(|&digit| self.clues.shape().digits().contains(digit));
        self.find_editable_cell(index).zip(digit)
    }
}
