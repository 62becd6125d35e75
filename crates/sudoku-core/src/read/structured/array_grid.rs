//! Builds a grid from the tokens of an array literal.

use std::mem;

use crate::read::cells::cell_list::{CellList, Token};
use crate::read::cells::inference::{Context, RecordLayout};
use crate::read::cells::tokenizer::Split;
use crate::read::error::{Problem, ReadError, ReadResult};

pub(super) fn parse_flat_grid(
    tokens: Vec<Token>,
    side: usize,
    context: &mut Context,
) -> ReadResult {
    let (line_number, mut cells) = (tokens[0].line_number, CellList::default());
    let mut row_line_number = line_number;
    for token in tokens {
        if token.line_number != row_line_number {
            cells.end_row(mem::replace(&mut row_line_number, token.line_number));
        }
        cells.push(token);
    }
    cells.end_row(row_line_number);
    parse_cell_list(line_number, &cells, side, context)
}

pub(super) fn parse_nested_grid(
    rows: Vec<Vec<Token>>,
    side: usize,
    context: &mut Context,
) -> ReadResult {
    let line_number = rows[0][0].line_number;
    if let Some(row) = rows.iter().find(|row| row.len() != side) {
        let problem = Problem::Cells { found: row.len(), expected: side };
        return Err(ReadError::new(row[0].line_number, problem).with_column(row[0].column));
    }
    if rows.len() != side {
        return Err(ReadError::new(
            line_number,
            Problem::Rows { found: rows.len(), expected: side },
        ));
    }
    let mut cells = CellList::default();
    rows.into_iter().flatten().for_each(|token| cells.push(token));
    parse_cell_list(line_number, &cells, side, context)
}

fn parse_cell_list(
    line_number: u64,
    cells: &CellList,
    side: usize,
    context: &mut Context,
) -> ReadResult {
    let side = context.options.side().unwrap_or(side);
    if cells.tokens().iter().any(|token| token.text == "...") {
        let message = "`...` stands for omitted values; print the whole array".into();
        return Err(ReadError::new(line_number, Problem::Syntax { format: "array", message }));
    }
    let tokens: Vec<_> = cells.tokens().iter().map(|token| token.text.as_str()).collect();
    let layout = RecordLayout { line_number, side, shape: None, split: Split::Spaced };
    let size = format!("side {side}");
    context.parse_record(layout, &tokens, &|notation| cells.parse(line_number, notation, &size))
}
