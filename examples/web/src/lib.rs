//! The engine of the Sudoku page. Every rule of the game is here, and the page only shows it.
//!
//! [`generate`], [`read`] and [`hint`] may search for long, so the page calls them in a worker.
//! They take and return a [`Game`] as its saved text. A `Game`'s own methods are instant.

mod cell_state;
mod game;
mod hints;
mod new_game;

pub use game::Game;
pub use hints::{Help, hint};
pub use new_game::{generate, levels, read};
