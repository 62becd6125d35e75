//! JSON objects with a known schema: ipuz, GNOME Sudoku's saved games, f-puzzles and SudokuMaker.

use serde_json::Value;

use crate::read::cells::notation::Notation;
use crate::read::error::{Problem, ReadError, ReadResult, truncate_text};
use crate::read::field::FieldParser;
use crate::read::options::Options;
use crate::read::record::Record;
use crate::read::structured::tagged::{convert_variant, get_default_alphabet};
use crate::variant_formats::{detect_json, parse_json};
use crate::{Cell, Digit, Grid, Shape};

/// Objects larger than this are not one puzzle, so they are not converted to a [`Value`].
const MAX_OBJECT_BYTES: usize = 16 << 20;

/// The record of `object`, whose members are `entries`, if it has one of these schemas.
pub(super) fn parse_dialect(
    line_number: u64,
    object: &str,
    entries: &[(String, &str)],
    options: Options,
) -> Option<ReadResult> {
    let contains = |key: &str, pattern: &str| {
        entries.iter().any(|(name, text)| name == key && text.contains(pattern))
    };
    let is_ipuz = contains("kind", "ipuz.org/");
    let is_gnome = contains("cells", "\"position\"") && contains("cells", "\"fixed\"");
    let may_be_variant =
        contains("grid", "{") && contains("size", "") || contains("puzzle", "\"constraints\"");
    if !(is_ipuz || is_gnome || may_be_variant) || object.len() > MAX_OBJECT_BYTES {
        return None;
    }
    let value: Value = serde_json::from_str(object).ok()?;
    let grid = if is_ipuz {
        parse_ipuz(&value)
    } else if is_gnome {
        parse_gnome_save(&value)
    } else {
        return Some(convert_variant(line_number, parse_json(&value, detect_json(&value)?)));
    };
    let build_record = |grid: Grid| -> Record {
        let stated_shape = options.shape.filter(|shape| shape.side() == grid.shape().side());
        let shape = stated_shape.unwrap_or(grid.shape());
        let (alphabet, is_shape_stated) = (get_default_alphabet(shape), stated_shape.is_some());
        let notation = Notation { alphabet, is_shape_stated, ..Notation::decimal(shape) };
        notation.build_record(line_number, Grid::from_values(shape, grid.values()).unwrap_or(grid))
    };
    Some(grid.map(build_record).map_err(|problem| ReadError::new(line_number, problem)))
}

/// The record of `array` if it is a grid of cell objects with a `value`, as apps save their state.
/// If cells are flagged as givens, the others are a player's entries.
pub(super) fn parse_cell_objects(
    line_number: u64,
    array: &str,
    options: Options,
) -> Option<ReadResult> {
    const GIVEN_FLAGS: [&str; 8] =
        ["given", "isGiven", "fixed", "isFixed", "readonly", "readOnly", "prefilled", "locked"];
    if !array[1..].trim_start().starts_with('[') || array.len() > MAX_OBJECT_BYTES {
        return None;
    }
    let rows: Vec<Vec<serde_json::Map<String, Value>>> = serde_json::from_str(array).ok()?;
    let cells = || rows.iter().flatten();
    let is_scalar = |value: &Value| value.to_string().len() <= 4;
    let is_square = rows.len() >= 4 && rows.iter().all(|row| row.len() == rows.len());
    if !is_square || !cells().any(|cell| cell.get("value").is_some_and(is_scalar)) {
        return None;
    }
    let flag = GIVEN_FLAGS.into_iter().find(|&flag| cells().any(|cell| cell.contains_key(flag)));
    let format_cell = |cell: &serde_json::Map<String, Value>| {
        let is_given = flag.is_none_or(|flag| cell.get(flag).is_some_and(|value| *value == true))
            && cell.get("editable").is_none_or(|value| *value == false);
        cell.get("value").filter(|_| is_given).unwrap_or(&Value::Null).clone()
    };
    let rows = rows.iter().map(|row| row.iter().map(format_cell).collect::<Value>());
    Some(FieldParser::new(options).parse(line_number, &rows.collect::<Value>().to_string()))
}

fn parse_ipuz(document: &Value) -> Result<Grid, Problem> {
    let syntax = |message| Problem::Syntax { format: "ipuz", message };
    let kinds =
        document["kind"].as_array().map_or(std::slice::from_ref(&document["kind"]), Vec::as_slice);
    let kinds = kinds.iter().filter_map(|kind| kind.as_str()?.split_once("ipuz.org/"));
    for kind in kinds.filter_map(|(_, path)| path.split('#').next()) {
        match kind.strip_prefix("sudoku").map(|subkind| subkind.trim_matches('/')) {
            Some("" | "wordoku") => {}
            Some(subkind) => return Err(Problem::UnsupportedRule(truncate_text(subkind))),
            None => {
                return Err(syntax(format!(
                    "`kind` must be sudoku, got {:?}",
                    truncate_text(kind)
                )));
            }
        }
    }
    let is_set = |key: &&str| {
        document[*key] == true || document[*key].as_array().is_some_and(|items| !items.is_empty())
    };
    if let Some(key) = ["zones", "cages", "diagonal"].into_iter().find(is_set) {
        return Err(Problem::UnsupportedRule(key.to_owned()));
    }
    if document["boxes"] == false {
        return Err(Problem::UnsupportedRule("no boxes".to_owned()));
    }

    let rows = document["puzzle"]
        .as_array()
        .ok_or_else(|| syntax("`puzzle` must be an array of rows".into()))?;
    let side = rows.first().and_then(Value::as_array).map_or(0, Vec::len);
    if rows.len() != side {
        return Err(Problem::Rows { found: rows.len(), expected: side });
    }
    let mut grid = Grid::empty(Shape::from_side(side)?);
    let charset = document["charset"].as_str().unwrap_or("123456789");
    for (row_index, row) in rows.iter().enumerate() {
        let row = row.as_array().map_or(&[][..], Vec::as_slice);
        if row.len() != side {
            return Err(Problem::Cells { found: row.len(), expected: side });
        }
        for (column_index, entry) in row.iter().enumerate() {
            let cell = Cell::new(row_index, column_index);
            let given = if entry.is_object() {
                entry.get("given").unwrap_or(&entry["value"])
            } else {
                entry
            };
            let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
            let position = text
                .parse()
                .ok()
                .and_then(|symbol: char| charset.chars().position(|c| c == symbol));
            let is_blank = given.is_null() || *given == document["empty"] || *given == 0;
            let value = match position {
                _ if is_blank => continue,
                Some(index) => Some(index + 1),
                None if matches!(&*text, "" | "0" | ".") => continue,
                None => text.parse().ok(),
            };
            let digit =
                value.filter(|&value| value <= side).and_then(|value| Digit::new(value as u8));
            let out_of_range = || Problem::Value { cell, value: truncate_text(&text), side };
            grid.set(cell, digit.ok_or_else(out_of_range)?).map_err(|_| out_of_range())?;
        }
    }
    Ok(grid)
}

/// The fixed cells of a saved game.
fn parse_gnome_save(document: &Value) -> Result<Grid, Problem> {
    let mut grid = Grid::empty(Shape::NINE);
    for entry in
        document["cells"].as_array().into_iter().flatten().filter(|entry| entry["fixed"] == true)
    {
        let get_number = |value: &Value| u8::try_from(value.as_u64()?).ok();
        let mut set_cell = || {
            let (row, column) =
                (get_number(&entry["position"][0])?, get_number(&entry["position"][1])?);
            grid.set(
                Cell::new(row.into(), column.into()),
                Digit::new(get_number(&entry["value"])?)?,
            )
            .ok()
        };
        set_cell().ok_or_else(|| Problem::Syntax {
            format: "GNOME Sudoku saved game",
            message: format!(
                "a cell needs a `position` in 0..9 and a `value` in 1..=9, got {}",
                truncate_text(&entry.to_string())
            ),
        })?;
    }
    Ok(grid)
}
