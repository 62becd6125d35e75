//! Variant rules and their formats.

mod arbitrary;
mod checker;
mod iss;
#[cfg(feature = "json")]
mod json_formats;
mod one_line;
mod properties;
#[cfg(feature = "json")]
mod public_data;
mod sat;
mod validation;

use sudoku_core::{Cell, Constraint, Grid, Rules, Variant};

/// Reads cells such as `"11 12 2a"`: a row and a column from 1, each as one base-17 character.
fn parse_cells(text: &str) -> Vec<Cell> {
    let to_cell = |name: &str| {
        let number = usize::from_str_radix(name, 17).unwrap();
        Cell::new(number / 17 - 1, number % 17 - 1)
    };
    text.split_whitespace().map(to_cell).collect()
}

fn parse_cell(text: &str) -> Cell {
    parse_cells(text)[0]
}

fn parse_pair(text: &str) -> [Cell; 2] {
    parse_cells(text).try_into().unwrap()
}

fn parse_variant(text: &str) -> Variant {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn get_parse_error(text: &str) -> String {
    text.parse::<Variant>().expect_err(text).to_string()
}

fn build_variant(side: usize, constraints: impl IntoIterator<Item = Constraint>) -> Variant {
    Variant::new(Rules::builder(side).constraints(constraints).build().unwrap())
}

/// Reads one base-17 character for each cell, with `.` for a blank, as a grid for `puzzle`.
fn parse_grid(puzzle: &Variant, text: &str) -> Grid {
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    let values: Vec<_> = symbols.map(|symbol| symbol.to_digit(17).unwrap_or(0) as u8).collect();
    Grid::from_values(puzzle.rules().shape(), &values).unwrap()
}
